package upgrade_test

import (
	"fmt"
	"slices"
	"testing"

	"hadvise/advisor"
	"hadvise/advisor/analysis"
	"hadvise/advisor/session"
	"hadvise/advisor/upgrade"
	"hadvise/rules"
)

func TestCausesNameWhatChanged(t *testing.T) {
	t.Parallel()
	analyze := mover(t, "cdh-5", "cdp-7", "UTC")
	for statement, want := range map[string]string{
		"ALTER TABLE shop CHANGE city city int": "an incompatible change of a column's type",
		"DROP INDEX by_city ON shop":            "an index",
		"SELECT '${env:DAY}'":                   "an environment variable under Beeline",
	} {
		results := []*advisor.Result{analyze(recorded{statements: []string{statement}})}
		readiness := upgrade.Assess(session.CDH5, analysis.Move{To: session.CDP7}, results, rules.All(), func(*advisor.Finding) bool { return true })
		var got []string
		for _, cause := range readiness.Causes {
			got = append(got, cause.Name)
		}
		if !slices.Equal(got, []string{want}) {
			t.Errorf("%s: got the causes %q, want %q", statement, got, want)
		}
	}
}

// Each subquery reads the one before it twice, so a check that followed every path would take 2^60 steps.
func TestAChainOfSubqueriesIsFollowedOnce(t *testing.T) {
	t.Parallel()
	chain := "WITH c0 AS (SELECT count(*) AS a FROM shop)"
	for i := range 60 {
		chain += fmt.Sprintf(", c%d AS (SELECT a + a AS a FROM c%d)", i+1, i)
	}
	analyze := mover(t, "hive-3.1", "hive-4.0", "Asia/Shanghai")
	result := analyze(recorded{statements: []string{chain + " SELECT a, from_unixtime(a) FROM c60 ORDER BY a"}})
	// A count is never NULL, so the order of NULLs does not matter.
	if len(result.Findings) != 1 || result.Findings[0].Rule != "changed-time-zone" {
		t.Errorf("got %q, want one finding about the time zone", messages(result.Findings))
	}
}
