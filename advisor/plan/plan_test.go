package plan_test

import (
	"testing"

	"hadvise/advisor/advisortest"
	"hadvise/advisor/plan"
)

func lastPlan(tb testing.TB, script, flags string) *plan.Plan {
	tb.Helper()
	statements := advisortest.Analyze(tb, nil, script, flags).Statements
	last := statements[len(statements)-1]
	if last.Plan == nil {
		tb.Fatalf("no plan for the last statement of %q: %v", script, last.Err)
	}
	return last.Plan
}
