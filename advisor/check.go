package advisor

import (
	"hadvise/advisor/analysis"
	"hadvise/advisor/policy"
	"hadvise/advisor/safety"
	"hadvise/sqlsets"
)

// ruleCheck is a function of a rule that runs on each statement.
type ruleCheck struct {
	rule       *analysis.Rule
	thresholds map[string]int64
	// tracks tells the rule's Track, which remembers the statements that it has seen, from its Check.
	tracks bool
}

func checksOf(rules []*analysis.Rule, settings policy.Config) (checks []ruleCheck) {
	for _, rule := range rules {
		if rule.Check != nil {
			checks = append(checks, ruleCheck{rule, settings[rule.ID].Thresholds, false})
		}
		if rule.Track != nil {
			checks = append(checks, ruleCheck{rule, settings[rule.ID].Thresholds, true})
		}
	}
	return checks
}

// trackers holds what each rule's Track has returned for one script. It is nil for a part of a script, which they skip.
type trackers map[*analysis.Rule]func(*analysis.Pass)

func (a *Advisor) newTrackers() trackers {
	all := trackers{}
	for _, c := range a.checks {
		if c.tracks {
			all[c.rule] = c.rule.Track()
		}
	}
	return all
}

// pass returns a view of a statement that still lacks its rule.
func (sc *Script) pass(planned *analysis.Planned) *analysis.Pass {
	return &analysis.Pass{
		Planned: planned, Move: sc.advisor.config.Move,
		Emit: func(s *analysis.Statement, f analysis.Finding) { sc.record(sc.steps[s.Index], f) },
	}
}

// check plans each statement and runs the rules on it, before it goes on to the next. Only one
// statement's query is in memory at a time.
func (sc *Script) check(tracking trackers) {
	for _, s := range sc.steps {
		sc.readDirectives(s, s.Comments)
		s.Catalog = sc.catalog
		planned := &analysis.Planned{Statement: s.Statement}
		if s.Node != nil && s.Kind != analysis.KindSet {
			sc.plan(s, planned)
		} else if s.Intent != nil {
			// Later statements are written for what this one should have done, so an older schema would accuse them.
			sc.catalog = sc.catalog.Apply(s.Session.Database(), s.Intent)
		}
		s.summary.describe(planned, sc.advisor.config.Detail)
		if s.Node != nil {
			sc.runChecks(s, planned, tracking)
		}
		if planned.Query != nil && sc.triesOptionsOn(s) {
			sc.keepTraits(s, planned)
		}
		for _, alternative := range s.Alternatives {
			sc.checkAlternative(s, alternative)
		}
	}
	sc.readDirectives(nil, sc.trailing)
}

// checkAlternative runs the rules on another reading of a statement, such as another branch of its
// template, and keeps the findings that are new. They get no options, since no edit is tried on it.
func (sc *Script) checkAlternative(s *step, parsed *sqlsets.Statement) {
	defer sc.survive(s, "planning")
	alternative := &analysis.Statement{
		Statement: parsed, File: s.File, Secrets: s.Secrets, Kind: analysis.KindOf(parsed.Node), Session: s.Session, Catalog: s.Catalog,
		Index: s.Index, Prev: s.Prev, Next: s.Next, NextJob: s.NextJob, Via: s.Via, HasCallers: s.HasCallers,
	}
	known := len(s.reported)
	sc.runChecks(s, alternative.Resolve(), nil)
	// What the readings share starts at the same place, though it may end at another.
	type place struct {
		kind
		start int
	}
	seen, kept := map[place]bool{}, s.reported[:0]
	for i, d := range s.reported {
		if at := (place{d.kind(), d.Span.Start}); i < known {
			seen[at], kept = true, append(kept, d)
		} else if !seen[at] {
			d.Options, kept = nil, append(kept, d)
		}
	}
	s.reported = kept
}

// plan fills in a statement's query and plan, and moves the catalog past it.
func (sc *Script) plan(s *step, planned *analysis.Planned) {
	defer sc.survive(s, "planning")
	*planned = *s.Resolve()
	if s.Conditional {
		sc.catalog = sc.catalog.ApplyMaybe(s.Session.Database(), planned.Node)
	} else {
		sc.catalog = sc.catalog.Apply(s.Session.Database(), planned.Node)
	}
	if planned.Query == nil {
		return
	}
	for _, read := range planned.Query.Reads {
		if table := read.Scan.Table; table != nil {
			s.ReadsUncombined = s.ReadsUncombined || table.StorageHandler != "" || table.ACID.Transactional()
		}
	}
	if !planned.Query.Explained {
		sc.catalog = planned.Plan.Record(sc.catalog)
	}
}

// keepTraits spares the trial of an option the planning of the statement as it was.
func (sc *Script) keepTraits(s *step, planned *analysis.Planned) {
	defer sc.survive(s, "planning")
	s.traits = safety.Describe(planned)
}

func (sc *Script) runChecks(s *step, planned *analysis.Planned, tracking trackers) {
	pass := sc.pass(planned)
	for _, c := range sc.advisor.checks {
		pass.Rule, pass.Thresholds = c.rule, c.thresholds
		if !c.tracks {
			sc.run(s, pass, c.rule.Check)
		} else if tracking != nil {
			sc.run(s, pass, tracking[c.rule])
		}
	}
}

func (sc *Script) run(s *step, pass *analysis.Pass, check func(*analysis.Pass)) {
	defer sc.survive(s, pass.Rule.ID)
	check(pass)
}

func (sc *Script) checkScript(statements []*analysis.Statement) {
	for _, rule := range sc.advisor.active {
		if rule.CheckScript != nil {
			sc.runOnScript(rule, statements)
		}
	}
}

func (sc *Script) runOnScript(rule *analysis.Rule, statements []*analysis.Statement) {
	defer sc.survive(nil, rule.ID)
	rule.CheckScript(&analysis.ScriptPass{
		File: sc.File, Statements: statements, TrailingComments: sc.trailing,
		At: func(s *analysis.Statement) *analysis.Pass {
			pass := sc.pass(&analysis.Planned{Statement: s})
			pass.Rule, pass.Thresholds = rule, sc.advisor.config.Settings[rule.ID].Thresholds
			return pass
		},
	})
}
