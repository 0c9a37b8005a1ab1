package rules

import (
	"fmt"
	"slices"
	"strings"

	"hadvise/advisor/analysis"
	"hadvise/advisor/hive"
	"hadvise/advisor/session"
	"hadvise/advisor/typo"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

var unknownFunction = analysis.Rule{
	ID:       "unknown-function",
	Summary:  "A call of a function that this Hive does not have",
	Category: analysis.Fails, Harm: analysis.Certain,
	Check: checkUnknownFunction,
}

func checkUnknownFunction(p *analysis.Pass) {
	q := p.Compiled()
	if q == nil || len(q.ForeignCalls) == 0 {
		return
	}
	// Each name is reported once, at its first call, with an option that mends them all.
	calls, seen := map[string][]*ast.Call{}, map[*ast.Call]bool{}
	for _, call := range q.ForeignCalls {
		if !seen[call] { // a named window is bound at each use
			calls[call.Name], seen[call] = append(calls[call.Name], call), true
		}
	}
	for _, call := range q.ForeignCalls {
		if all := calls[call.Name]; all != nil && !p.Catalog.HasFunction(p.Session.Database(), call.Name) {
			reportUnknownFunction(p, all)
		}
		delete(calls, call.Name)
	}
}

func reportUnknownFunction(p *analysis.Pass, calls []*ast.Call) {
	name := calls[0].Name
	advice, meant := functionMeant(p, name)
	_, listed := p.Catalog.ClusterFunctions()
	if advice == "" && !listed {
		return // most likely a permanent function of the cluster's
	}
	finding := analysis.Finding{Span: calls[0].NameSpan, Subject: name, Cause: "function " + name}
	switch release := releaseTitle(p.Session.Profile()); {
	case !listed:
		finding.Harm = analysis.Possible
		finding.Message = fmt.Sprintf("%s has no function %s, so it rejects the statement unless your cluster defines one.", release, name)
	case p.AfterUnseenFunctions:
		finding.Harm = analysis.Possible
		finding.Message = fmt.Sprintf("Neither %s nor the catalog has a function %s, so Hive rejects the statement unless a part of the script that was not read creates it.", release, name)
	default:
		finding.Message = fmt.Sprintf("Neither %s nor the catalog has a function %s, and the project does not create it, so Hive rejects the statement.", release, name)
	}
	if advice == "" {
		advice = "Create it, or pull the catalog again if it is new."
	}
	finding.Message += " " + advice
	if meant != "" {
		option := analysis.Option{Title: meant, Risk: "it may not be the function that was meant"}
		for _, call := range calls {
			option.Edits = append(option.Edits, source.Replace(call.NameSpan, meant))
		}
		finding.Options = []analysis.Option{option}
	}
	p.Report(finding)
}

func releaseTitle(profile session.Profile) string {
	if profile.IsAny() {
		return "Hive"
	}
	return profile.Title()
}

// functionMeant returns a sentence about what a name was meant to be, or "" if nothing suggests a mistake.
// Where another name would do in its place, it returns that too.
func functionMeant(p *analysis.Pass, name string) (advice, meant string) {
	if f := hive.LookupFunction(name); f != nil {
		first, last := f.Releases()
		if first > p.Session.Version() {
			return "Hive " + first.String() + " is the first release that has it.", ""
		}
		return "Hive " + last.String() + " was the last release that had it.", ""
	}
	if foreign, ok := foreignFunction(name); ok {
		if hive.LookupFunction(foreign.equivalent) != nil {
			meant = foreign.equivalent
		}
		return "The name is from " + foreign.engine + "; in Hive, use " + foreign.equivalent + ".", meant
	}
	listed, _ := p.Catalog.ClusterFunctions()
	if at := slices.IndexFunc(listed, func(other string) bool { return strings.HasSuffix(other, "."+name) }); at >= 0 {
		return "It is in another database; call it as " + listed[at] + ".", listed[at]
	}
	if meant = nearestFunction(name, slices.Concat(hive.FunctionNames(p.Session.Version()), listed)); meant != "" {
		return "Did you mean " + meant + "?", meant
	}
	return "", ""
}

// nearestFunction returns the known name of which name is a typo, or "". It is strict,
// because people name their own functions after Hive's: md5x, to_date2, fsplit.
func nearestFunction(name string, known []string) string {
	const shortest, long = 3, 10
	if last := name[len(name)-1]; len(name) < shortest || last >= '0' && last <= '9' {
		return ""
	}
	for _, near := range typo.Nearest(name, slices.Values(known), 2) {
		swapped := typo.LetterGap(name, near) == 0
		prefixed := name[1:] == near && name[0] != name[1]
		oneTypo := len(name) > shortest && !prefixed && typo.Nearest(name, slices.Values([]string{near}), 1) != nil
		if swapped || oneTypo || len(name) >= long && !strings.Contains(name, near) {
			return near
		}
	}
	return ""
}
