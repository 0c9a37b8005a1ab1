package change

import (
	"hadvise/advisor/analysis"
	"hadvise/advisor/hive"
	"hadvise/advisor/hive/dates"
	"hadvise/advisor/query"
	"hadvise/sqlsets/ast"
)

// Dates covers how text is read as a date, how patterns work, and which functions give a DATE.
var Dates = analysis.Rule{
	ID: "changed-dates", OnMove: true, Category: analysis.Wrong, Harm: analysis.Certain,
	Summary: "A date that the new release reads, prints or compares in another way",
	Check: onBothSides(func(s sides) {
		s.eachCall(func(e *query.Expr) {
			if len(e.Args) > 0 {
				s.checkDateText(e)
				s.checkPattern(e)
				s.checkDateResultIn(e)
			}
		})
		s.checkDateLiterals()
		s.checkNewDateColumns()
		s.checkDateAgainstColumns()
	}),
}

var invalidLiteral = difference{
	cause: impossibleDates, isNew: sinceOrBackported(hive.V40),
	older: "rolls this day over into the next month", newer: "rejects it", advice: "Write the date that you mean.",
}

func (s sides) checkDateLiterals() {
	if !s.gains(invalidLiteral.isNew) {
		return
	}
	for _, node := range s.Nodes() {
		literal, ok := node.(*ast.Literal)
		if ok && (literal.Kind == ast.Date || literal.Kind == ast.Timestamp) && !literal.Hole && dates.ReadPlain(literal.Value) == dates.Misread {
			s.reportDifference(invalidLiteral, literal.Span(), analysis.Finding{Category: analysis.Fails})
		}
	}
}
