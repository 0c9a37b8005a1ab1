package diagnose

import (
	"slices"
	"sync"
	"time"

	"hadvise/advisor"
	"hadvise/advisor/analysis"
	"hadvise/advisor/catalog"
	"hadvise/advisor/observed"
	"hadvise/advisor/plan"
	"hadvise/advisor/policy"
	"hadvise/advisor/session"
)

// mostReplanned is the longest script, in statements, that is planned again with the sizes of the run.
const mostReplanned = 500

// adviser adds the script's own findings and options to those about a run. It analyses the script again, with the
// sizes that the log shows, when a finding first needs that.
type adviser struct {
	result   func() *advisor.Result
	sessions func() []*advisor.Script
}

func newAdviser(log *observed.Log, script *advisor.Result, matches []Match, skipped map[*observed.Statement]bool) *adviser {
	result := sync.OnceValue(func() *advisor.Result {
		if len(script.Statements) > mostReplanned {
			return script
		}
		sized := script.Under(func(c catalog.Catalog) catalog.Catalog {
			for _, fact := range observedSizes(matches) {
				c = c.WithFact(fact)
			}
			return c
		})
		runs := learn(log, sized, time.Time{}, skipped)
		return sized.Under(func(c catalog.Catalog) catalog.Catalog { return c.WithRuns(runs) })
	})
	return &adviser{result, sync.OnceValue(func() []*advisor.Script { return result().Sessions() })}
}

// locate puts a finding on the clause of a stage, or else on its statement.
func locate(f *Finding, match Match, stage *observed.Stage) *plan.Stage {
	if match.Statement == nil {
		return nil
	}
	whole := match.Statement.File.Written(match.Statement.Span)
	f.File, f.Clause, f.Doubtful = whole.File, whole.Span, match.Doubtful
	at := slices.IndexFunc(match.Pairs, func(pair Pair) bool { return pair.Ran == stage && pair.Planned != nil })
	if at < 0 {
		return nil
	}
	planned := match.Pairs[at].Planned
	f.Clause, f.Doubtful = match.Statement.File.Written(planned.Clause()).Span, f.Doubtful || match.Pairs[at].Doubtful
	return planned.Stage
}

// explain adds the script's own finding about the same stage, with its options.
func (a *adviser) explain(f *Finding, match Match, d delay) {
	stage := locate(f, match, d.stage)
	if f.File == nil || match.Statement.Via != nil {
		return
	}
	for _, rule := range d.check.related {
		for _, own := range a.result().Findings {
			if own.Rule == rule && isOn(own, match.Statement) && concerns(own, stage, match.Statement) {
				f.Advice, f.Options, f.Before = own.Message, own.Options, own.Statement.Plan
				return
			}
		}
	}
}

func isOn(f *advisor.Finding, s *analysis.Planned) bool {
	return f.Statement != nil && f.Statement.Span == s.File.Written(s.Span).Span
}

// concerns reports whether a finding may be about a stage: it lies in that stage's clause, or in that of none.
func concerns(f *advisor.Finding, stage *plan.Stage, in *analysis.Planned) bool {
	within := func(s *plan.Stage) bool { return in.File.Written(s.Span).Span.Contains(f.Span) }
	return stage == nil || within(stage) || !slices.ContainsFunc(in.Plan.Stages, within)
}

// failsWhileRunning are the rules that foretell the failure of a job. The other failures that rules find come before
// any job starts, so they cannot be what stopped one.
var failsWhileRunning = []string{
	"dynamic-partition-fanout", "invalid-setting-value", "known-bug", "map-join-size", "memory-mismatch",
	"multi-insert-hash-tables", "non-boolean-condition", "split-size-mismatch",
}

// mend offers the settings that a failure asks for, or the script's own finding that foretold it.
func (a *adviser) mend(f *Finding, match Match, failure *observed.Failure) {
	if locate(f, match, failure.Stage); f.File == nil || match.Statement.Via != nil {
		return
	}
	for _, own := range a.result().Findings {
		mayBeCause := len(match.Ran.Stages) == 0 || slices.Contains(failsWhileRunning, own.Rule)
		if own.Category == analysis.Fails && own.Severity >= policy.Warning && mayBeCause && isOn(own, match.Statement) {
			f.Advice, f.Options, f.Before = own.Message, own.Options, own.Statement.Plan
			return
		}
	}
	settings := failure.Settings()
	if len(settings) == 0 && failure.Cause == observed.Heap {
		settings = twiceTheMemory(failure, match.Statement.Session)
	}
	if len(settings) == 0 {
		return
	}
	var assignments []analysis.Assignment
	for _, setting := range settings {
		assignments = append(assignments, analysis.Assignment(setting))
	}
	sessions := a.sessions()
	script := sessions[max(0, slices.IndexFunc(sessions, func(sc *advisor.Script) bool { return sc.File.Text == match.Statement.File.Text }))]
	for s := range script.Planned() {
		if s.Index == match.Statement.Index {
			if option, ok := script.Try(s.Statement, s.Set(assignments...).Doubted("the log does not show how much is enough")); ok {
				f.Options, f.Before = []advisor.Option{script.Written(option)}, s.Plan
			}
			return
		}
	}
}

// twiceTheMemory doubles a task's container, if the script or the site says how large it was.
func twiceTheMemory(failure *observed.Failure, s session.Session) []observed.Assignment {
	container := failure.ContainerKey()
	megabytes, _ := s.Int(container)
	if !s.IsSet(container) || megabytes <= 0 || failure.Side == observed.Client || failure.Side == observed.Master {
		return nil
	}
	return failure.WithMemory(2 * megabytes)
}
