package advisor

import (
	"slices"

	"hadvise/advisor/analysis"
	"hadvise/advisor/policy"
	"hadvise/sqlsets/source"
)

// This file narrows a script's findings to those that a move to another cluster brings.

// beforeMove reads the same file on the cluster that is left, and notes in each statement what it does there.
func (sc *Script) beforeMove() *Script {
	old := *sc.advisor
	old.start.session, old.config.Move = old.config.Move.Before(old.start.session), nil
	old.chooseRules()
	before := old.Read(sc.File)
	for _, s := range sc.own {
		if was := before.stepAt(s.Span); was != nil {
			s.summary.Before = was.summary
			s.summary.FailsBefore = slices.ContainsFunc(before.unsilenced(slices.Clone(was.reported)), failsAnywhere)
		}
	}
	return before
}

// stepAt returns the script's own statement that starts where span does, or nil.
func (sc *Script) stepAt(span source.Span) *step {
	if len(sc.own) == 0 {
		return nil
	}
	if s := sc.own[indexAt(sc.own, span.Start)]; s.Span.Start == span.Start {
		return s
	}
	return nil
}

// failsAnywhere reports a failure that no setting of the cluster could prevent.
func failsAnywhere(d *draft) bool {
	return d.Category == analysis.Fails && policy.Default.Severity(d.Finding) == policy.Error && !d.ByDefault()
}

// broughtByMove returns all the drafts unless there is a move.
func (sc *Script) broughtByMove(drafts []*draft) []*draft {
	if sc.advisor.config.Move == nil {
		return drafts
	}
	sc.before = sc.beforeMove()
	had := map[place]policy.Severity{}
	for _, d := range sc.before.reported() {
		had[d.place()] = max(had[d.place()], policy.Default.Severity(d.Finding))
	}
	explained := map[*step][]analysis.Finding{}
	for _, d := range drafts {
		if sc.aboutMove(d) {
			explained[d.on] = append(explained[d.on], d.Finding)
		}
	}
	return slices.DeleteFunc(drafts, func(d *draft) bool {
		failedBefore, severity := d.on != nil && d.on.summary.FailsBefore, policy.Default.Severity(d.Finding)
		switch {
		case d.Rule == InternalError.ID || d.Rule == UnreadableScript.ID || d.failure.Happened():
			return false
		case sc.aboutMove(d):
			return failedBefore && d.Category != analysis.Fails
		case failedBefore || severity == policy.Info || had[d.place()] > policy.Info:
			return true
		}
		return slices.ContainsFunc(explained[d.on], d.restates)
	})
}

// place is what makes a finding the same one on both sides.
type place struct {
	rule  string
	start int
}

// place is the whole statement for a failure, since a release may notice another fault of it first.
func (d *draft) place() place {
	if d.Category == analysis.Fails && d.on != nil && !d.ByDefault() {
		return place{d.Rule, d.on.Span.Start}
	}
	return place{d.Rule, d.Span.Start}
}

// aboutMove reports a finding of a rule that sees both sides.
func (sc *Script) aboutMove(d *draft) bool {
	rule, _ := sc.advisor.rule(d.Rule)
	return rule != nil && rule.OnMove
}

// restates reports whether another finding tells of the same kind of harm in the same text.
func (d *draft) restates(other analysis.Finding) bool {
	if other.Harm == analysis.Harmless && d.Category >= analysis.Wrong {
		return false
	}
	return d.Category == other.Category && d.Span.Start < other.Span.End && other.Span.Start < d.Span.End
}

// doubt says, in a clause, why a tried option is no safe answer to a finding. It is empty for a safe one.
// In a move, a safe option can be merged today: it suits the old cluster too.
func (t *trial) doubt(d *draft, option analysis.Option) string {
	before := t.script.before
	if before == nil {
		return t.change.Doubt(d.Finding)
	}
	from := before.advisor.start.session.Profile().Title()
	if was := before.stepAt(d.on.Span); was != nil && option.Safe {
		if _, ok := before.try(was, option, d.Category); !ok {
			return "it fails on " + from + ", so it has to wait for the move"
		}
	}
	switch {
	case !t.script.aboutMove(d) && t.change.Deletes:
		return from + " still reads the setting"
	case !t.script.aboutMove(d):
		return t.change.Doubt(d.Finding)
	case t.change.Text == "" && t.change.BringsFinding:
		return "it causes a new finding"
	}
	// Such an option only spells out what the statement meant before, which recordings of Hive show.
	return t.change.Text
}
