package rules

import (
	"strings"

	"hadvise/advisor/analysis"
	"hadvise/advisor/session"
	"hadvise/advisor/session/key"
	"hadvise/sqlsets/ast"
)

var deprecatedSetting = analysis.Rule{
	ID:          "deprecated-setting",
	Summary:     "A setting that has been removed or renamed",
	Category:    analysis.Noop,
	Harm:        analysis.Harmless,
	CheckScript: checkDeprecatedSettings,
}

func checkDeprecatedSettings(p *analysis.ScriptPass) {
	// "reset KEY" works only with the spelling that set used.
	resetByName := map[string]bool{}
	for _, s := range p.Statements {
		if reset, ok := s.Node.(*ast.Reset); ok {
			for _, name := range reset.Keys {
				resetByName[name] = true
			}
		}
	}
	for _, s := range p.Statements {
		c, ok := asSetCommand(s)
		if !ok {
			continue
		}
		d, _ := s.Session.Profile().Lookup(c.name)
		switch {
		case d.Type == session.TypeRemoved:
			reportRemovedKey(p.At(s), c)
		case d.Successor != "" && !resetByName[c.name] && !couldBeVariable(c.name):
			reportRenamedKey(p.At(s), d.Successor)
		}
	}
}

// couldBeVariable picks out old names, such as user.name, that a script may use for its own ends.
func couldBeVariable(name string) bool {
	return strings.Count(name, ".") < 2 && !strings.HasPrefix(name, "mapred.")
}

func reportRemovedKey(p *analysis.Pass, c setCommand) {
	effect, risk := "It does nothing.", ""
	if c.name == key.EnforceBucketing || c.name == key.EnforceSorting {
		effect = "Inserts always honour the table's buckets and order."
	}
	if len(c.releasesWhere(session.Accepted)) > 0 {
		risk = "an older Hive still reads the setting"
	}
	p.ReportWhere(func(s session.Session) bool { return c.verdictOn(s.Profile()) == session.Tolerated }, analysis.Finding{
		Span: c.nameSpan(), Subject: c.name,
		Message: "Hive accepts " + c.name + " but no longer reads it. " + effect,
		Options: []analysis.Option{c.deleted(risk)},
	})
}

func reportRenamedKey(p *analysis.Pass, successor string) {
	// The map count has a finding of its own, since under either name it seldom does anything.
	if c, ok := acceptedSet(p.Statement); ok && successor != key.Maps {
		p.Report(analysis.Finding{
			Span: c.nameSpan(), Subject: c.name,
			Message: c.name + " is the old name of " + successor + ". It still works.",
			Options: []analysis.Option{withRisk(c.renamed(successor), "")},
		})
	}
}
