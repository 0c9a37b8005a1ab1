package rules

import (
	"strings"

	"hadvise/advisor/analysis"
	"hadvise/sqlsets/source"
)

// This file builds the options that change an expression.

// newValuesRisk is the risk of an option that corrects an expression.
const newValuesRisk = "the values change to those that were probably meant"

// rewriting returns the option that puts text in a span's place.
func rewriting(span source.Span, text string) []analysis.Option {
	return []analysis.Option{{Title: "write " + text, Edits: []source.Edit{source.Replace(span, text)}, Risk: newValuesRisk}}
}

// wrapping returns the option that puts text on both sides of a span.
func wrapping(p *analysis.Pass, span source.Span, before, after string) []analysis.Option {
	return []analysis.Option{{
		Title: "write " + before + excerpt(p, span) + after,
		Edits: []source.Edit{source.Insert(span.Start, before), source.Insert(span.End, after)},
		Risk:  newValuesRisk,
	}}
}

// stringLiteral returns HiveQL for a string.
func stringLiteral(value string) string {
	return "'" + strings.NewReplacer(`\`, `\\`, `'`, `\'`, "\n", `\n`, "\r", `\r`, "\t", `\t`).Replace(value) + "'"
}
