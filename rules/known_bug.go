package rules

import (
	"fmt"
	"slices"

	"hadvise/advisor/analysis"
	"hadvise/advisor/hive"
	"hadvise/advisor/session"
	"hadvise/advisor/session/key"
	"hadvise/sqlsets/source"
)

var knownBug = analysis.Rule{
	ID: "known-bug", Category: analysis.Wrong, Harm: analysis.Possible,
	Summary: "A query that meets a known bug of this Hive release",
	Check: func(p *analysis.Pass) {
		if p.Query == nil || p.Query.Explained {
			return
		}
		for i := range releaseBugs {
			releaseBugs[i].check(p)
		}
	},
}

// releaseBug is a bug in some releases of Hive, with what brings it out.
type releaseBug struct {
	ticket string
	// releases are those on which it was reproduced, and withoutCBO those that have it only with the cost-based optimizer off.
	releases, withoutCBO []hive.Version
	// engine is the only engine that has the bug, or "" if all do.
	engine session.Engine
	// needs are the settings that must all be true. Turning off the first avoids the bug.
	needs []string
	// trigger returns the first place in a query that brings it out.
	trigger func(*analysis.Pass) (source.Span, bool)
	// dormant, if set, is for a bug with one more condition. It returns a sentence that names the condition,
	// or "" when the condition is known to be met.
	dormant func(*analysis.Pass) string
	// harm is a clause that says what Hive does, and advice a sentence for a bug that no setting avoids.
	harm, advice string
	// bySize marks a bug in a plan that Hive chooses by the tables' sizes.
	bySize bool
	// category is Wrong when left zero.
	category analysis.Category
}

func (b *releaseBug) inRelease(s session.Session) bool {
	return slices.Contains(b.releases, s.Version()) || slices.Contains(b.withoutCBO, s.Version()) && s.Off(key.CBO)
}

// occursIn reports whether the bug is there under a release's settings. An engine that was only assumed may be either.
func (b *releaseBug) occursIn(s session.Session) bool {
	engine, assumed := s.Engine()
	return b.inRelease(s) && (b.engine == "" || assumed || engine == b.engine) && !slices.ContainsFunc(b.needs, s.Off)
}

func (b *releaseBug) check(p *analysis.Pass) {
	profile := p.Session.Profile()
	if !profile.IsAny() && !b.inRelease(p.Session) {
		return
	}
	span, triggered := b.trigger(p)
	if !triggered {
		return
	}
	finding := analysis.Finding{
		Span: span, Subject: b.ticket, Cause: b.ticket, Category: b.category,
		Message: fmt.Sprintf("Hive %s (%s). %s", b.harm, b.ticket, b.advice),
	}
	if len(b.needs) > 0 {
		option := p.Set(analysis.Assignment{Key: b.needs[0], Value: "false"})
		finding.Options = []analysis.Option{option.Doubted("the rows change to the right ones, and the query may run slower")}
		finding.Message += "Set " + b.needs[0] + "=false."
	}
	if b.dormant != nil {
		if condition := b.dormant(p); condition != "" {
			finding.Message += " " + condition
			finding.Harm = analysis.Harmless
		}
	}
	if b.bySize && len(p.Plan.Unsized) > 0 {
		finding.Assumes |= analysis.Size
	}
	// Most users do not run the one release that has a given bug. A build that borrows from a later release has most of its fixes.
	if _, borrows := profile.Borrows(); borrows || profile.IsAny() {
		finding.Harm = analysis.Harmless
	}
	if profile.IsVendor() {
		finding.Message += " Your vendor's build may have the fix."
	}
	if _, assumed := p.Session.Engine(); assumed && b.engine != "" {
		finding.Assumes |= analysis.Engine
		finding.Message += " This holds on " + b.engine.Title() + ". Name your engine with --engine."
	}
	p.ReportWhere(b.occursIn, finding)
}
