package change

import (
	"slices"
	"strconv"
	"strings"

	"hadvise/advisor/analysis"
	"hadvise/advisor/hive"
	"hadvise/advisor/hive/dates"
	"hadvise/advisor/query"
	"hadvise/sqlsets/ast"
)

// comparesTimeWithText reports a comparison of a date or timestamp with a text in another form than Hive prints.
// In that one form, comparing as text and comparing as times agree.
func comparesTimeWithText(e *query.Expr) bool {
	left, right := comparedSides(e)
	return slices.ContainsFunc(right, func(other *query.Expr) bool {
		return sortsDifferentlyAsText(e.Func, left, other) || sortsDifferentlyAsText("", other, left)
	})
}

func sortsDifferentlyAsText(operator string, value, other *query.Expr) bool {
	if !value.Type.IsTime() || isDateCall(value.Source()) {
		return false
	}
	sample, known := sampleOf(other)
	switch shape := dates.Shape(sample); {
	case !known || ast.LooksLikePlaceholder(sample):
		return false
	case value.Type.Kind == hive.Date:
		return shape != dates.Shape(plainDate)
	case shape == dates.Shape(plainDate): // only midnight itself is in doubt
		return operator != ">=" && operator != "<"
	default: // a timestamp prints no zeros at the end of its fraction
		return !strings.HasPrefix(shape, "9999-99-99 99:99:99") || strings.Contains(sample, ".") && strings.HasSuffix(sample, "0")
	}
}

// comparesDateWithTimestamp reports a comparison whose result changes when the timestamp is the midnight of the date.
func comparesDateWithTimestamp(e *query.Expr) bool {
	left, right := comparedSides(e)
	return slices.ContainsFunc(right, func(other *query.Expr) bool {
		return left.Type.Kind == hive.Date && other.Type.Kind == hive.Timestamp && !e.Is("<=", ">") ||
			left.Type.Kind == hive.Timestamp && other.Type.Kind == hive.Date && !e.Is(">=", "<")
	})
}

func comparesCharWithSpaces(e *query.Expr) bool {
	left, right := comparedSides(e)
	return left != nil && left.Type.Kind == hive.Char && slices.ContainsFunc(right, func(other *query.Expr) bool {
		value, known := stringValue(other)
		return known && strings.HasSuffix(value, " ")
	})
}

var numberAgainstWord = difference{
	cause: "a comparison of a number with text that is none", isNew: since(hive.V22), older: "gives false for this", newer: "gives NULL",
}

// checkSelectedComparisons finds false turning into NULL. It skips filters, which drop the row in both cases.
func (s sides) checkSelectedComparisons() {
	equality := numberAgainstWord
	equality.isNew = since(hive.V40)
	if !s.differs(numberAgainstWord.isNew) && !s.differs(equality.isNew) {
		return
	}
	s.eachOutput(func(*query.Sink) bool { return true }, func(_ *query.Sink, _ query.Field, e *query.Expr) {
		if e.Is("=", "<>", "<", "<=", ">", ">=") && s.isOwn(e.Node) && (isNumberAndWord(e.Args[0], e.Args[1]) || isNumberAndWord(e.Args[1], e.Args[0])) {
			c := numberAgainstWord
			if e.Func == "=" {
				c = equality
			}
			s.reportDifference(c, e.Node.Span(), analysis.Finding{})
		}
	})
}

func isNumberAndWord(column, other *query.Expr) bool {
	word, known := stringValue(other)
	return column.Kind == query.ColumnRef && (column.Type.IsInteger() || column.Type.Kind == hive.Double) &&
		known && !hive.IsNumber(word) && !ast.LooksLikePlaceholder(word)
}

func mixesTextAndNumbersInList(e *query.Expr) bool {
	return e.Func == "in" && slices.ContainsFunc(e.Args[1].Args, func(item *query.Expr) bool {
		value, known := stringValue(item)
		return e.Args[0].Type.IsString() && item.Type.IsNumeric() ||
			e.Args[0].Type.IsNumeric() && item.Type.IsString() && !item.HasHole() && (!known || value != strconv.Itoa(intOf(value)))
	})
}
