package rules

import (
	"fmt"

	"hadvise/advisor/analysis"
	"hadvise/advisor/estimate"
	"hadvise/advisor/plan"
	"hadvise/advisor/recipe"
	"hadvise/advisor/session"
	"hadvise/advisor/session/key"
)

// reportUnderestimate reports the vertex whose reducers get most because Tez's compiler expects too little,
// as after a join that widens or multiplies the rows. Tez never adds reducers later. It returns whether it
// gave a warning.
func reportUnderestimate(p *analysis.Pass) bool {
	if p.Plan == nil || p.Plan.Engine != string(session.Tez) {
		return false
	}
	var worst *plan.Stage
	for _, stage := range p.Plan.Stages {
		if isUnderestimated(p, stage) && (worst == nil || meanSize(stage.Shuffle.Sent, stage.Reducers) > meanSize(worst.Shuffle.Sent, worst.Reducers)) {
			worst = stage
		}
	}
	if worst == nil {
		return false
	}
	shuffle := worst.Shuffle
	wanted := min(significant(estimate.CeilDiv(shuffle.Sent.Expected, shuffle.BytesPerReducer), 1), settingValue(p, key.MaxReducers))
	rate := max(significant(shuffle.Bytes.Expected/max(wanted, 1), 1), 1)
	finding := analysis.Finding{
		Span: worst.Span, Subject: "Tez's estimate", Fault: faultReducerCount,
		Message: fmt.Sprintf("Tez plans %s for this shuffle, because its compiler expects %s. The rows are likely to take %s, which leaves each reducer %s.",
			worst.Reducers.Count("reducer"), shuffle.Bytes.Roughly(), shuffle.Sent.Roughly(), estimate.Size(meanSize(shuffle.Sent, worst.Reducers))),
		Options: []analysis.Option{
			p.Set(recipe.Number(rate, key.BytesPerReducer)...).Doubted("the statement's other shuffles get more reducers in the same proportion"),
			p.Set(recipe.Number(wanted, key.Reduces)...).Doubted("every shuffle of the statement gets that count, however the data grows"),
		},
	}
	// It is a warning only if the reducers get too much even with the fewest bytes, and with the most reducers.
	if min(shuffle.Sent.Min/max(worst.Reducers.Expected, 1), shuffle.Sent.Expected/max(worst.Reducers.Max, 1)) <= shuffle.BytesPerReducer {
		finding.Assumes, finding.Message = analysis.Size, finding.Message+wideRangeNote
	}
	p.ReportOnEngine(finding)
	return finding.Assumes == 0
}

// isUnderestimated reports reducers that are expected to get several times what was asked for. The
// setting may have been lowered to make up for the guess, so they must also get more than
// half of the largest Tez split.
func isUnderestimated(p *analysis.Pass, stage *plan.Stage) bool {
	s := stage.Shuffle
	if s == nil || s.Decision != plan.Estimated || s.Capped || s.BytesPerReducer <= 0 || !s.Sent.Known || !s.Bytes.Known || !stage.Reducers.Known {
		return false
	}
	heavy := max(estimate.Mul(s.BytesPerReducer, max(p.Threshold(reducerFactor), 1)), settingValue(p, key.TezGroupingMax)/2)
	return !keysAreFew(stage) && stage.Reducers.Expected < settingValue(p, key.MaxReducers) &&
		meanSize(s.Sent, stage.Reducers) > heavy
}
