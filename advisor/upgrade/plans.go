package upgrade

import (
	"cmp"
	"slices"

	"hadvise/advisor"
	"hadvise/advisor/delta"
	"hadvise/advisor/estimate"
	"hadvise/advisor/plan"
)

const (
	plansShown = 5
	// leastFactor is the smallest change that the error of the estimates does not explain.
	leastFactor = 2
	// fewTasks stands in for any lower count, since a change among such counts costs nothing.
	fewTasks = 4
)

// PlanChange is a statement whose counts the move changes by Factor.
type PlanChange struct {
	*delta.PlanChange
	Factor float64
}

func largestPlanChanges(results []*advisor.Result) (changes []PlanChange) {
	for _, result := range results {
		for _, s := range result.Statements {
			if s.Plan == nil || s.Before == nil || s.Before.Plan == nil {
				continue
			}
			if factor := factorBetween(s.Before.Plan, s.Plan); factor >= leastFactor {
				changes = append(changes, PlanChange{&delta.PlanChange{Script: result, Before: s.Before, After: s}, factor})
			}
		}
	}
	slices.SortStableFunc(changes, func(a, b PlanChange) int { return cmp.Compare(b.Factor, a.Factor) })
	return changes[:min(len(changes), plansShown)]
}

// factorBetween returns the most that the mappers, the reducers or the files written grow or shrink by.
func factorBetween(before, after *plan.Plan) (factor float64) {
	was, is := totals(before), totals(after)
	for i := range was {
		if was[i].Known && is[i].Known {
			a, b := max(was[i].Expected, fewTasks), max(is[i].Expected, fewTasks)
			factor = max(factor, float64(max(a, b))/float64(min(a, b)))
		}
	}
	return factor
}

func totals(p *plan.Plan) [3]estimate.Estimate {
	if p.Unsupported {
		return [3]estimate.Estimate{}
	}
	mappers, reducers := estimate.Exactly(0), estimate.Exactly(0)
	for _, stage := range p.Stages {
		mappers, reducers = mappers.Plus(stage.Mappers), reducers.Plus(stage.Reducers)
	}
	return [...]estimate.Estimate{mappers, reducers, p.OutputFiles}
}
