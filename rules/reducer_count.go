package rules

import (
	"fmt"
	"slices"

	"hadvise/advisor/analysis"
	"hadvise/advisor/estimate"
	"hadvise/advisor/plan"
	"hadvise/advisor/recipe"
	"hadvise/advisor/safety"
	"hadvise/advisor/session"
	"hadvise/advisor/session/key"
)

var (
	// Hive's estimate is rough, so only a count this many times off is surely wrong.
	reducerFactor = analysis.Threshold{Name: "factor", Default: 4}
	// Below this a reducer spends longer starting than working.
	lightReducer = analysis.Threshold{Name: "least-bytes-per-reducer", Default: 16_000_000, Bytes: true}
	// Above this it spills to disk many times over.
	heavyReducer = analysis.Threshold{Name: "most-bytes-per-reducer", Default: 2 << 30, Bytes: true}
)

// spareReducers is how many reducers too many go unreported.
const spareReducers = 8

var reducerCount = analysis.Rule{
	ID:         "reducer-count",
	Summary:    "Far too many or too few reducers for the input",
	Category:   analysis.Slow,
	Harm:       analysis.Certain,
	Thresholds: []analysis.Threshold{reducerFactor, lightReducer, heavyReducer},
	Check:      checkReducerCount,
}

func checkReducerCount(p *analysis.Pass) {
	if reportUnderestimate(p) {
		return
	}
	stage := largestShuffle(p)
	if stage == nil {
		return
	}
	shuffle, reducers := stage.Shuffle, stage.Reducers
	bytes, each := shuffle.Bytes, meanSize(shuffle.Bytes, stage.Reducers)
	// On Tez the bytes are only the compiler's guess, and more reducers than it would choose may be what the real rows need.
	work := each
	if p.Plan.Engine == string(session.Tez) {
		work = max(each, meanSize(shuffle.Sent, reducers))
	}
	light := scaledToMergeSize(p, lightReducer)
	name, remedy := key.Reduces, int64(-1)
	var message, note string
	var assumes analysis.Assumptions
	harm := analysis.Certain
	switch factor := max(p.Threshold(reducerFactor), 1); {
	case shuffle.Decision == plan.BySetting:
		fixed, fit := reducers.Expected, shuffle.Estimate
		tooMany := fixed >= estimate.Mul(fit.Max, factor) && fixed > fit.Max+spareReducers && each < usualSplit &&
			(work == each || work < shuffle.BytesPerReducer/factor)
		if !fit.Known || !tooMany && (estimate.Mul(fixed, factor) > fit.Min || keysAreFew(stage)) {
			return
		}
		message = fmt.Sprintf("This sets a fixed count of %s for %s, or %s each, where Hive would choose %s. A fixed count also stays the same when the data grows.",
			reducers.Count("reducer"), bytes.Size(), estimate.Size(each), fit.Count("reducer"))
	case settingValue(p, key.BytesPerReducer) < 0:
		name, remedy = key.BytesPerReducer, usualSplit
		message = fmt.Sprintf("%s must be above 0. With this value, %s gets %s.", name, bytes.Size(), reducers.Count("reducer"))
	case shuffle.BytesPerReducer < light && work < light && reducers.Min > spareReducers:
		name, remedy = key.BytesPerReducer, usualSplit
		message = fmt.Sprintf("At %s per reducer, %s takes %s, which spend longer starting than working.",
			estimate.Rate(shuffle.BytesPerReducer), bytes.Size(), reducers.Count("reducer"))
	case bytes.Min/max(reducers.Max, 1) <= p.Threshold(heavyReducer) || keysAreFew(stage):
		return
	case shuffle.Capped:
		if shuffle.Sent.Known && meanSize(shuffle.Sent, reducers) <= p.Threshold(heavyReducer) {
			note = " After filters and aggregation, though, each is expected to get only " + estimate.Size(meanSize(shuffle.Sent, reducers)) + "."
			if assumes = analysis.Size; shuffle.Sent.Max/max(reducers.Expected, 1) <= p.Threshold(heavyReducer) {
				harm, assumes = analysis.Harmless, 0
			}
		}
		name, remedy = key.MaxReducers, min(estimate.CeilDiv(bytes.Expected, p.Threshold(heavyReducer)/2), safety.MostReducers)
		message = fmt.Sprintf("%s stops at %s (%s), which leaves each %s of the %s.",
			name, reducers.Count("reducer"), p.Session.Get(name).Origin, estimate.Size(each), bytes.Size())
	default:
		name, remedy = key.BytesPerReducer, usualSplit
		message = fmt.Sprintf("At %s per reducer, only %s will share %s.", estimate.Rate(shuffle.BytesPerReducer), reducers.Count("reducer"), bytes.Size())
	}
	p.Report(analysis.Finding{
		Span: lastSetSpan(p, shuffle.Op.Info().Span, name), Subject: name, Fault: faultReducerCount, Message: message + note, Harm: harm, Assumes: assumes,
		Options: []analysis.Option{p.Set(recipe.Number(remedy, name)...)},
	})
}

// keysAreFew reports a shuffle with no more keys than reducers, or with one that outweighs the rest. More reducers would not help it.
func keysAreFew(stage *plan.Stage) bool {
	if task := stage.Shuffle.Busiest; task.Cause != plan.EvenShare && task.Cause != plan.OneReducer && !assumesFewKeys(stage, task) {
		return true
	}
	if busy := stage.Shuffle.Busy; busy.Known && busy.Max < stage.Reducers.Expected {
		return true
	}
	return slices.ContainsFunc(stage.Writes, func(w *plan.Write) bool {
		return w.Clustered && stage.Reducers.Expected > 1 && w.Partitions.Known && w.Partitions.Max <= stage.Reducers.Expected
	})
}

// largestShuffle returns the stage whose size should decide the settings, since all stages share
// them. It is nil when the size of any such stage is unknown.
func largestShuffle(p *analysis.Pass) (largest *plan.Stage) {
	engine, _ := p.Session.Engine()
	for _, stage := range plannedStages(p) {
		// Tez estimates from statistics, of which the size on disk says little.
		if engine == session.Tez && !rowsRead(stage).Known {
			return nil
		}
		if !stage.Reduce || stage.Shuffle.Decision == plan.Forced || stage.Reducers.Known && stage.Reducers.Expected == 0 {
			continue
		}
		if !stage.Shuffle.Bytes.Known || !stage.Reducers.Known {
			return nil
		}
		if largest == nil || stage.Shuffle.Bytes.Expected > largest.Shuffle.Bytes.Expected {
			largest = stage
		}
	}
	return largest
}
