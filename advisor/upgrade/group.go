// Package upgrade sums up the findings of a move between clusters: which scripts are ready, and what holds up the others.
package upgrade

import (
	"cmp"
	"strings"

	"hadvise/advisor"
	"hadvise/advisor/analysis"
	"hadvise/advisor/upgrade/change"
)

// Group is the way in which a move affects a statement.
type Group int

// The groups, gravest first.
const (
	StopsWorking Group = iota
	GivesOtherRows
	MeansSomethingElse
	RunsDifferently
	GroupCount
)

// Title returns the group's heading.
func (g Group) Title() string {
	return [...]string{"Stops working", "Gives other rows", "Means something else", "Runs differently"}[g]
}

// String returns the name that JSON has.
func (g Group) String() string { return strings.ReplaceAll(strings.ToLower(g.Title()), " ", "-") }

// GroupOf returns a finding's group.
func GroupOf(f *advisor.Finding) Group {
	switch {
	case f.Rule == change.TableType.ID || f.Rule == change.ServerSidePath.ID:
		return MeansSomethingElse
	case f.Category == analysis.Fails:
		return StopsWorking
	case f.Category == analysis.Wrong:
		return GivesOtherRows
	}
	return RunsDifferently
}

// usualCauses names the cause of a finding from a rule that also runs outside upgrade. It is indexed by the rule,
// or by the rule and the subject.
var usualCauses = map[string]string{
	"invalid-argument":        "a function or cast that no longer takes these types",
	"invalid-ddl":             "a definition or command that is now refused",
	"invalid-ddl orc":         "a change to the columns or the format of an ORC table",
	"invalid-ddl type change": "an incompatible change of a column's type",
	"invalid-query":           "a query that is now refused",
	"invalid-setting-value":   "a value of a setting that is gone, such as an engine",
	"invalid-write":           "a write whose target or values are now refused",
	"strict-check":            "a strict check that is now on",
	"unknown-function":        "a function that is gone",
	"unknown-setting":         "a setting that is gone",
	"unsupported-subquery":    "a subquery that is now refused",
}

// causeOf names the change behind a finding, for the summary. In upgrade's own rules that is Cause up to any colon.
func causeOf(f *advisor.Finding, rule *analysis.Rule) string {
	switch {
	case rule.OnMove:
		cause, _, _ := strings.Cut(f.Cause, ": ")
		return cause
	case f.Rule == "unsupported-syntax":
		return cmp.Or(f.Cause, "syntax that is now refused")
	}
	summary := rule.Summary
	if !strings.HasPrefix(summary, "Hive") {
		summary = strings.ToLower(summary[:1]) + summary[1:]
	}
	return cmp.Or(usualCauses[f.Rule+" "+f.Subject], usualCauses[f.Rule], summary)
}
