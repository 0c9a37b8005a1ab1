package tune

import (
	"cmp"
	"math"
	"slices"

	"hadvise/advisor"
	"hadvise/advisor/analysis"
	"hadvise/advisor/plan"
	"hadvise/advisor/policy"
)

const (
	// leastGain is the part of the work that each change must save. Less is within the error of the estimates.
	leastGain = 0.1
	// mendedGain is the share of the work that a safe change is credited for each warning about speed that it mends.
	// Any change is charged as much for one that it brings. The rules know of costs that the measure of work does
	// not see, such as what small files do to later readers.
	mendedGain = 0.25
	// settingCost makes the simpler of two changes win when their plans are much alike.
	settingCost = 1.04
	// The search follows so many plans at once, through so many changes.
	beam, mostSteps = 3, 6
)

// Improve searches the settings and the rules' safe options together for the plan with the least work: that of
// the whole statement, or of the stage aimed at. The statement must have a plan that passes the aim's Check.
func Improve(script *advisor.Script, s *analysis.Planned, aim Aim) Answer {
	im := improver{problem: problem{scale: scaleOf(s), origin: s.Plan}, stage: aim.stage(s.Plan)}
	answer := Answer{Work: im.work(s.Plan)}
	if !answer.Work.Known {
		answer.Reason, answer.Undecided = whyUnknown(s.Plan), true
		return answer
	}
	start := revision{script, s, unchanged(s)}
	best := im.search(start, false)
	answer.Reached, answer.Left = true, slowWarnings(best)
	if len(best.made.Edits) == 0 {
		answer.Reason = "No setting or safe rewrite saves a tenth of the work, or fixes a warning at little cost."
		if len(s.Plan.Stages) == 0 {
			answer.Reason = "Hive answers this statement without a job."
		}
		return answer
	}
	answer.Solutions = []Solution{im.improvement(start, best)}
	answer.Left = slices.DeleteFunc(answer.Left, func(o advisor.Offer) bool {
		return slices.ContainsFunc(answer.Solutions[0].Costs, func(c advisor.Cost) bool { return c.Message == o.Message })
	})
	if best.made.Risk != "" {
		if safe := im.search(start, true); len(safe.made.Edits) > 0 {
			answer.Solutions = append(answer.Solutions, im.improvement(start, safe))
		}
	}
	return answer
}

func (im *improver) improvement(start, end revision) Solution {
	offers := end.script.Offers(end.Statement)
	end.made.Costs = slices.DeleteFunc(slices.Clone(end.made.Costs), func(c advisor.Cost) bool { // a later step has mended it
		return c.Severity > policy.Info && !slices.ContainsFunc(offers, func(o advisor.Offer) bool { return o.Rule == c.Rule })
	})
	s, left := im.solution(end.made, nil), slowWarnings(end)
	for _, was := range slowWarnings(start) {
		if !slices.ContainsFunc(left, func(o advisor.Offer) bool { return o.Rule == was.Rule }) && !slices.Contains(s.Mends, was.Rule) {
			s.Mends = append(s.Mends, was.Rule)
		}
	}
	return s
}

type improver struct {
	problem
	// stage is the one aimed at, or nil.
	stage *plan.Stage
}

// weigh returns the work of the whole plan, or of the stage aimed at. It is infinite when a size is unknown, or
// when that stage gains at the cost of the whole.
func (im *improver) weigh(p *plan.Plan) float64 {
	work := im.work(p)
	if work.Known && im.stage == nil {
		return float64(work.Total)
	}
	if work.Known && work.Total <= im.work(im.origin).Total {
		if stage := counterpart(im.stage, im.origin, p); stage != nil {
			return float64(im.workOf(p, []*plan.Stage{stage}, stage.Writes).Total)
		}
	}
	return math.Inf(1)
}

// state is a revision that the search has reached.
type state struct {
	revision
	// credit scales the work for the warnings mended and the keys set so far, and score is the result.
	credit, score float64
}

// step is a change to a state, with the credit and score that it leads to.
type step struct {
	state
	option advisor.Option
}

// search is a beam search. A step that saves little or nothing stays in the beam, since a rewrite may pay
// only once a setting follows, but the result must have saved leastGain for each of its steps.
func (im *improver) search(start revision, onlySafe bool) revision {
	best, toBeat := start, im.weigh(start.Plan)
	front := []state{{start, 1, toBeat}}
	for range mostSteps {
		var steps []step
		for _, from := range front {
			steps = append(steps, im.stepsFrom(from, onlySafe)...)
		}
		slices.SortStableFunc(steps, func(a, b step) int {
			return cmp.Or(cmp.Compare(a.score, b.score), len(a.option.Risk)-len(b.option.Risk), len(a.option.Title)-len(b.option.Title))
		})
		steps = slices.CompactFunc(steps, func(a, b step) bool { return a.score == b.score })
		toBeat, front = toBeat*(1-leastGain), nil
		for _, s := range steps[:min(len(steps), beam)] {
			if r, ok := s.after(s.option); ok {
				if front = append(front, state{r, s.credit, s.score}); s.score <= toBeat {
					best, toBeat = r, s.score
				}
			}
		}
	}
	return best
}

// stepsFrom returns the settings that gain something, and every rewrite.
func (im *improver) stepsFrom(from state, onlySafe bool) (steps []step) {
	before := im.weigh(from.Plan)
	for _, move := range im.moves(from.revision) {
		work, credit := im.weigh(move.Plan), from.credit*math.Pow(settingCost, float64(len(move.Assignments)))
		if move.Mends < 0 || move.Risk == "" && im.stage == nil {
			credit *= math.Pow(1-mendedGain, float64(move.Mends))
		}
		rewrites := len(move.Assignments) == 0 && !math.IsInf(work, 1)
		if (work*credit < from.score || work < before || rewrites) && (!onlySafe || move.Risk == "") {
			steps = append(steps, step{state{from.revision, credit, work * credit}, move.Option})
		}
	}
	return steps
}

// moves tries the rules' options and settingsToTry on a revision. It skips any that changes a setting a second time.
func (im *improver) moves(r revision) (tried []advisor.SpeedTrial) {
	try := func(option analysis.Option) bool {
		again := slices.ContainsFunc(option.Assignments, func(a analysis.Assignment) bool {
			return slices.ContainsFunc(r.made.Assignments, func(made analysis.Assignment) bool { return made.Key == a.Key })
		})
		if again || len(option.Edits) == 0 {
			return false
		}
		move, ok := r.script.TryForSpeed(r.Statement, option)
		if ok = ok && move.Plan != nil; ok {
			tried = append(tried, move)
		}
		return ok
	}
	for _, offer := range r.script.Offers(r.Statement) {
		for _, offered := range offer.Options {
			// An option that mends wrong rows gives other rows, which is not for a search to decide.
			for option := &offered; offer.Category != analysis.Wrong && option != nil && !try(*option); {
				option = option.Fallback
			}
		}
	}
	for _, settings := range im.settingsToTry(r.Planned) {
		try(r.Set(settings...))
	}
	return tried
}

func slowWarnings(r revision) []advisor.Offer {
	return slices.DeleteFunc(r.script.Offers(r.Statement), func(o advisor.Offer) bool { return !o.SlowWarning() })
}
