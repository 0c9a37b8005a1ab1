package analysis

import (
	"hadvise/advisor/session"
	"hadvise/sqlsets"
	"hadvise/sqlsets/source"
)

// Pass is one rule's view of one statement. It is valid only during the call that receives it.
type Pass struct {
	*Planned
	Rule *Rule
	// Thresholds are those that the project has changed for the rule.
	Thresholds map[string]int64
	// Move is nil except in an upgrade.
	Move *Move
	// Emit receives each finding. Rules call Report.
	Emit func(*Statement, Finding)
}

// Report states a finding. One that points at an earlier set is shown once, however many
// statements it affects.
func (p *Pass) Report(finding Finding) {
	finding = p.Rule.Complete(finding)
	if finding.Category == Slow && finding.Harm != Harmless && p.Emptied() {
		finding.Harm = Harmless
		finding.Message += " It does no harm while a WHERE that is always false leaves this query no rows."
	}
	if finding.Cause == "" && p.Kind == KindSet {
		finding.Cause = finding.Message // a header that is copied from script to script
	}
	p.Emit(p.Statement, finding)
}

// ReportWhere states a finding for the releases where it holds. When the profile leaves the
// release open and it holds on only some, it assumes one of those, and names them. It also
// assumes the release where a backport to a vendor's build would end it.
func (p *Pass) ReportWhere(holds func(session.Session) bool, finding Finding) {
	candidates := p.Session.Profile().Candidates()
	var affected []session.Profile
	for _, profile := range candidates {
		if holds(p.Session.As(profile)) {
			affected = append(affected, profile)
		}
	}
	if len(affected) == 0 {
		return
	}
	if len(affected) < len(candidates) {
		finding = finding.On(affected)
		finding.Message += " This holds on " + session.Describe(affected) + ". Name your release with --profile."
	}
	if later, borrows := p.Session.WithBackports(); borrows && !holds(later) {
		finding.Assumes |= Release
		finding.Message += " Hive " + later.Version().String() + " changed this, and your build of " + later.Profile().Title() + " may have that change."
	}
	p.Report(finding)
}

// On returns the finding as one that holds on only some of the releases that the user may run.
func (f Finding) On(releases []session.Profile) Finding {
	f.Assumes, f.Releases = f.Assumes|Release, releases
	return f
}

// ReportOnEngine states a finding that holds on the statement's engine only, and says so when
// the engine was assumed.
func (p *Pass) ReportOnEngine(finding Finding) {
	if engine, assumed := p.Session.Engine(); assumed {
		finding.Assumes |= Engine
		finding.Message += " This holds on " + engine.Title() + ". Name your engine with --engine."
	}
	p.Report(finding)
}

// Threshold returns the value in force of one of the rule's thresholds.
func (p *Pass) Threshold(t Threshold) int64 {
	if value, ok := p.Thresholds[t.Name]; ok {
		return value
	}
	return t.Default
}

// SetSpan returns the set command that gave a key its value, if it lies in the statement's file.
func (p *Pass) SetSpan(key string) (source.Span, bool) {
	location := p.Session.Get(key).Origin.Location
	return location.Span, location.File == p.File
}

// ScriptPass is one rule's view of a whole script.
type ScriptPass struct {
	File *source.File
	// Statements are in run order, with unread ones and those of sourced files among them.
	Statements []*Statement
	// TrailingComments follow the last statement.
	TrailingComments []sqlsets.Comment
	// At returns the pass through which to report on a statement. It has no query or plan.
	At func(*Statement) *Pass
}
