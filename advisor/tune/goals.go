package tune

import (
	"cmp"
	"slices"

	"hadvise/advisor"
	"hadvise/advisor/analysis"
	"hadvise/advisor/estimate"
	"hadvise/advisor/plan"
)

// Solve looks for the smallest change that gives a statement of the script all the wanted counts. The
// statement must have a plan that passes the aim's Check, and only reducers may be 0.
func Solve(script *advisor.Script, s *analysis.Planned, aim Aim, goals ...Goal) Answer {
	p := problem{scale: scaleOf(s), origin: s.Plan}
	answer := Answer{Work: p.work(s.Plan)}
	for _, goal := range goals {
		t := aim.target(goal, s.Plan)
		p.targets, answer.Goals = append(p.targets, t), append(answer.Goals, t.Aimed)
	}
	start := revision{script, s, unchanged(s)}
	var found []Solution
	// One goal's recipe may stand in the way of another's, so each goal in turn gets to go first.
	for first := range goals {
		if !slices.ContainsFunc(found, p.reaches) {
			found = append(found, p.solveInTurn(start, nil, slices.Concat(p.targets[first:], p.targets[:first]))...)
		}
	}
	found = rank(found, p.targets, func(s Solution) Solution { return s })
	if answer.Reached = len(found) > 0 && p.reaches(found[0]); !answer.Reached {
		if answer.Reason, answer.Undecided = p.explain(start, found); answer.Undecided {
			return answer
		}
	}
	answer.Solutions = found
	return answer
}

// problem is what stays the same while the script is revised.
type problem struct {
	scale
	origin  *plan.Plan
	targets []target
}

// solveInTurn solves the goals in rest one at a time, each on the script that the one before leaves.
// No change may undo a goal in kept.
func (p *problem) solveInTurn(r revision, kept, rest []target) (found []Solution) {
	v := solver{problem: p, revision: r, goal: rest[0], kept: kept}
	for _, c := range v.solve() {
		if len(rest) == 1 {
			found = append(found, c.Solution)
		} else if next, ok := r.after(c.step); ok {
			found = append(found, p.solveInTurn(next, v.judged(), rest[1:])...)
		}
	}
	return found
}

// solution counts and weighs what an option makes of the statement. Only the judged goals add to its spread.
func (p *problem) solution(option advisor.Option, judged []target) Solution {
	s := Solution{Option: option, Work: p.work(option.Plan)}
	for _, t := range p.targets {
		s.Counts = append(s.Counts, t.in(option.Plan))
	}
	for _, t := range judged {
		s.spread = estimate.Add(s.spread, t.spread(option.Plan))
	}
	costs, count := p.setbacks(p.origin, option.Plan, p.targets)
	s.Costs, s.Setbacks = slices.Concat(costs, s.Costs), count
	s.Costs = append(s.Costs, sharedCount(p.origin, s.Option)...)
	return s
}

// miss returns how far the expected count is from the wanted one.
func (t target) miss(p *plan.Plan) int64 {
	count := t.in(p).Expected
	return max(count-t.Count, t.Count-count)
}

// met reports whether the expected count is the wanted one. Mappers and merged files depend on sizes at run time,
// so for them it is enough to be within 5%, if the wanted count lies in the range.
func (t target) met(p *plan.Plan) bool {
	merged := slices.ContainsFunc(t.writesIn(p), func(w *plan.Write) bool { return w.FinalFiles.Expected < w.Files.Expected })
	miss := t.miss(p)
	return t.in(p).Contains(t.Count) && (miss == 0 || miss <= t.Count/20 && (t.Quantity == Mappers || t.Quantity == Files && merged))
}

// spread measures how far the real count may be from the expected one. Files that a merge has
// yet to join add to it too, since it runs only if they turn out small.
func (t target) spread(p *plan.Plan) int64 {
	count := t.in(p)
	spread := count.Max - count.Min
	if t.Quantity != Files {
		return spread
	}
	writes := t.writesIn(p)
	if !slices.ContainsFunc(writes, func(w *plan.Write) bool { return w.MapOnly || w.Merge }) {
		spread = count.Max - count.Expected // reducers write fewer only for want of rows
	}
	if slices.ContainsFunc(writes, func(w *plan.Write) bool { return w.Files != w.FinalFiles }) {
		spread = estimate.Add(spread, 1)
	}
	return spread
}

// missed returns how many goals a solution misses. distance adds up each miss as a share of its wanted count.
func missed(s Solution, goals []target) (count int, distance float64) {
	for _, t := range goals {
		if distance += float64(t.miss(s.Plan)) / float64(max(t.Count, 1)); !t.met(s.Plan) {
			count++
		}
	}
	return count, distance
}

func (p *problem) reaches(s Solution) bool {
	count, _ := missed(s, p.targets)
	return count == 0
}

// order sorts solutions by goals missed, distance from them, spread, stages made worse and number of changes.
func order(goals []target) func(a, b Solution) int {
	return func(a, b Solution) int {
		aCount, aDistance := missed(a, goals)
		bCount, bDistance := missed(b, goals)
		return cmp.Or(aCount-bCount, cmp.Compare(aDistance, bDistance), cmp.Compare(a.spread, b.spread), a.Setbacks-b.Setbacks, a.Changes()-b.Changes())
	}
}

// rank returns the best solution first. It keeps another only if that reaches the goals too, and makes fewer
// stages worse or needs fewer changes.
func rank[T any](found []T, goals []target, solution func(T) Solution) []T {
	if len(found) == 0 {
		return nil
	}
	slices.SortStableFunc(found, func(a, b T) int { return order(goals)(solution(a), solution(b)) })
	kept := found[:1:1]
	for _, f := range found[1:] {
		best, last, other := solution(kept[0]), solution(kept[len(kept)-1]), solution(f)
		if count, _ := missed(other, goals); count > 0 {
			break
		}
		switch spares := other.Setbacks < last.Setbacks; {
		case spares && other.Work.Known && other.Work.Total < best.Work.Total/2:
			kept = slices.Insert(kept, 0, f) // a sure count is not worth twice the work
		case spares && other.Setbacks < best.Setbacks,
			other.Setbacks <= last.Setbacks && other.Changes() < last.Changes() && other.spread/2 <= best.spread:
			kept = append(kept, f)
		}
	}
	return kept
}

// explain says why the goals are out of reach. undecided reports that only a missing fact is in the way.
func (p *problem) explain(start revision, nearest []Solution) (reason string, undecided bool) {
	var unmet []solver
	for _, t := range p.targets {
		if len(nearest) == 0 || !t.met(nearest[0].Plan) {
			unmet = append(unmet, solver{problem: p, revision: start, goal: t})
		}
	}
	for _, v := range unmet {
		if reason := v.missingFact(); reason != "" {
			return reason, true
		}
	}
	for _, v := range unmet {
		if alone := v.solve(); len(alone) == 0 || !v.goal.met(alone[0].Plan) {
			return v.obstacle(), false
		}
	}
	return "Each count can be reached by itself, but every change that gives " + estimate.Count(unmet[0].goal.Count, string(unmet[0].goal.Quantity)) +
		" also changes one of the others.", false
}
