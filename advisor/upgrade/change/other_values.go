package change

import (
	"slices"
	"strings"

	"hadvise/advisor/analysis"
	"hadvise/advisor/hive"
	"hadvise/advisor/query"
	"hadvise/sqlsets/ast"
)

// This file has the parts of changed-function that concern literals, GROUPING__ID, SHOW and printed maps.

var unicodeEscape = difference{
	cause: `a \u escape in a string`, isNew: since(hive.V21),
	older: `reads the digits of \u as if they were decimal`, newer: "reads them as hexadecimal, which gives another character",
}

func (s sides) checkEscapes() {
	if !s.differs(unicodeEscape.isNew) {
		return
	}
	for _, node := range s.Nodes() {
		if literal, ok := node.(*ast.Literal); ok && literal.Kind == ast.String {
			// Up to \u000f the two readings agree.
			if written := strings.ReplaceAll(s.File.Slice(literal.Span()), `\\`, ""); strings.Count(written, `\u`) > strings.Count(written, `\u000`) {
				s.reportDifference(unicodeEscape, literal.Span(), analysis.Finding{})
			}
		}
	}
}

var groupingID = difference{
	cause: "the bits of GROUPING__ID", isNew: since(hive.V23),
	older:  "sets a bit of GROUPING__ID for each key that the row is grouped by, the first key lowest",
	newer:  "sets one for each key that it is not grouped by, the first key highest",
	advice: "Every test of its value has to change at the move.",
}

func (s sides) checkGroupingID() {
	if !s.differs(groupingID.isNew) {
		return
	}
	for _, node := range s.Nodes() {
		if column, ok := node.(*ast.Column); ok && len(column.Parts) == 1 && column.BareName() == "grouping__id" {
			s.reportDifference(groupingID, column.Span(), analysis.Finding{Harm: analysis.Certain})
			return
		}
	}
}

var showPattern = difference{
	cause: "the pattern of a SHOW command", isNew: since(hive.V40),
	older: "takes * for a wildcard here", newer: "takes % and _, as LIKE does", advice: "Change the pattern at the move.",
}

func (s sides) checkShowPattern() {
	show, ok := s.Node.(*ast.Admin)
	lists := func(word string) bool {
		return slices.Contains([]string{"tables", "views", "databases", "schemas", "functions"}, word)
	}
	if !ok || show.Kind != "show" || !slices.ContainsFunc(show.Keywords, lists) {
		return
	}
	for _, pattern := range ast.PartsOf[*ast.Literal](show.Parts) {
		if strings.ContainsAny(pattern.Value, "*%") {
			s.reportDifference(showPattern, pattern.Span(), analysis.Finding{Harm: analysis.Certain})
		}
	}
}

var keyOrder = difference{
	cause: "the order of the keys from str_to_map", isNew: since(hive.V30),
	older: "orders the keys of str_to_map by their hash", newer: "keeps the text's order",
}

func (s sides) checkPrintedMaps() {
	if !s.differs(keyOrder.isNew) {
		return
	}
	s.eachOutput(printsRows, func(_ *query.Sink, _ query.Field, e *query.Expr) {
		if e.Func != "str_to_map" || len(e.Args) == 0 || !s.isOwn(e.Node) {
			return
		}
		if value, known := stringValue(e.Args[0]); !known || strings.ContainsAny(value, ",&;") {
			s.reportDifference(keyOrder, e.Node.Span(), analysis.Finding{Harm: analysis.Harmless})
		}
	})
}
