package rules

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"hadvise/advisor/analysis"
	"hadvise/advisor/session"
	"hadvise/advisor/session/key"
	"hadvise/sqlsets/ast"
)

var overriddenSetting = analysis.Rule{
	ID:          "overridden-setting",
	Summary:     "A setting that no query runs under",
	Category:    analysis.Noop,
	Harm:        analysis.Harmless,
	CheckScript: checkOverriddenSettings,
}

func checkOverriddenSettings(p *analysis.ScriptPass) {
	// unread holds the sets that nothing has had a chance to read, by key.
	unread := map[string]setCommand{}
	inForceForJob, ranJob := map[string]bool{}, false
	for _, s := range p.Statements {
		for _, use := range s.Variables {
			delete(unread, session.Canonical(strings.TrimPrefix(use.Name, "hiveconf:")))
		}
		if c, ok := acceptedSet(s); ok && !s.Conditional && !governsCommands(c.name) {
			name := session.Canonical(c.name)
			if earlier, ok := unread[name]; ok {
				reportOverridden(p, earlier, c)
			}
			unread[name] = c
		} else if mayReadSettings(s) && len(unread) > 0 {
			for name := range unread {
				inForceForJob[name] = true
			}
			clear(unread)
		}
		ranJob = ranJob || s.MayRunJob()
	}
	// A file without queries is there to be sourced, and a last set may restore an earlier value.
	maps.DeleteFunc(unread, func(name string, c setCommand) bool { return inForceForJob[name] || c.Via != nil })
	if ranJob && len(unread) > 0 {
		reportTrailing(p, slices.SortedFunc(maps.Values(unread), func(a, b setCommand) int { return a.End - b.End }))
	}
}

func reportTrailing(p *analysis.ScriptPass, sets []setCommand) {
	finding := analysis.Finding{
		Span: sets[0].Statement.Span, Subject: "trailing",
		Message: "No query follows this set, so it has no effect. Move it above the query that it is meant for.",
	}
	option := sets[0].deleted("")
	for _, c := range sets[1:] {
		option.Edits = append(option.Edits, c.Delete())
	}
	if len(sets) > 1 {
		option.Title += "s"
		finding.Message = fmt.Sprintf("No query follows this set and %d more, so they have no effect. Move them above the query that they are meant for.", len(sets)-1)
	}
	finding.Options = []analysis.Option{option}
	p.At(sets[0].Statement).Report(finding)
}

// governsCommands reports whether a setting changes how the next set is read.
func governsCommands(name string) bool {
	return name == key.Validation || name == key.IgnoreErrors || strings.HasPrefix(name, key.SubstituteVariable)
}

// mayReadSettings is true of more than queries: DDL, dfs and a set that prints all read some.
func mayReadSettings(s *analysis.Statement) bool {
	switch node := s.Node.(type) {
	case *ast.Set:
		return !node.HasValue
	case *ast.Use:
		return false
	}
	return true
}

func reportOverridden(p *analysis.ScriptPass, earlier, later setCommand) {
	again := "is set again"
	if later.name != earlier.name {
		again += ", as " + later.name + ","
	}
	p.At(earlier.Statement).Report(analysis.Finding{
		Span: earlier.Statement.Span, Subject: session.Canonical(earlier.name),
		Message: fmt.Sprintf("%s %s before any query (%s), so this has no effect.", earlier.name, again, placeOf(later.after().Origin, p.File)),
		Options: []analysis.Option{earlier.deleted("")},
	})
}
