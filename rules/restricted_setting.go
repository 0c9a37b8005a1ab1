package rules

import (
	"strings"

	"hadvise/advisor/analysis"
	"hadvise/advisor/session"
	"hadvise/advisor/session/key"
	"hadvise/sqlsets/ast"
)

var restrictedSetting = analysis.Rule{
	ID:       "restricted-setting",
	Summary:  "A setting that the cluster does not let a script change",
	Category: analysis.Fails,
	Harm:     analysis.Certain,
	Check:    checkRestrictedSetting,
}

func checkRestrictedSetting(p *analysis.Pass) {
	set, ok := p.Node.(*ast.Set)
	if !ok || !set.HasValue {
		return
	}
	c := setCommand{p.Statement, set, strings.TrimPrefix(set.Key, "hiveconf:")}
	list := func(name string) string { return name + " (" + p.Session.Get(name).Origin.String() + ")" }
	finding := analysis.Finding{Span: set.KeySpan, Subject: c.name}
	risk := "the script runs with the cluster's value"
	verdict := c.verdictOn(plannedRelease(p.Session.Profile()))
	if verdict < session.Locked && p.Session.Profile().IsAny() && c.verdictOn(session.Hive41) == session.Locked {
		verdict = session.Locked
	}
	switch {
	case verdict == session.Restricted && strings.HasPrefix(c.name, "env:"):
		finding.Message = "A script cannot set an env: variable, and Hive stops it here. Use set hivevar:NAME."
		p.Report(finding)
		return
	case verdict == session.Restricted:
		finding.Message = c.name + " is in " + list(key.RestrictedList) + ", so Hive stops the script here."
	case verdict == session.NotAllowed:
		finding.Message = c.name + " does not match " + list(key.AllowList) + ", so HiveServer2 stops the script here."
		if _, known := session.Any.Lookup(c.name); !known {
			finding.Message += " For a variable, use set hivevar:NAME."
		}
	case verdict == session.Locked:
		finding.Message = c.name + " is in " + list(key.LockedList) + ", so Hive drops the change."
		finding.Harm, finding.Category, risk = analysis.Possible, analysis.Noop, ""
		if c.verdict() != session.Locked {
			risk = "a release before Hive 4 makes the change"
		}
	default:
		return
	}
	finding.Options = []analysis.Option{c.deleted(risk)}
	p.ReportWhere(func(s session.Session) bool { return c.verdictOn(s.Profile()) >= session.Locked }, finding)
}
