package rules

import (
	"fmt"
	"strings"

	"hadvise/advisor/analysis"
	"hadvise/advisor/hive/dates"
	"hadvise/advisor/query"
)

// datedSide is one side of a comparison, with the format of its dates.
type datedSide struct {
	*query.Expr
	dateSample
	form string
}

func (c *dateCheck) sideOf(call, e *query.Expr) datedSide {
	sample := c.sampleIn(call, e)
	return datedSide{e, sample, dates.FormOf(sample.text)}
}

func (c *dateCheck) checkComparison(call *query.Expr, op string, x, y *query.Expr) {
	left := c.sideOf(call, x)
	if left.form == "" || x.Node == nil || y.Node == nil {
		return
	}
	right := c.sideOf(call, y)
	if right.form == "" && (!left.typed || !isImpossibleDate(right.text)) || left.typed && right.typed || left.written && right.written {
		return
	}
	if right.typed || left.written {
		left, right, op = right, left, strings.NewReplacer("<", ">", ">", "<").Replace(op)
	}
	if message := c.comparisonMessage(op, left, right); message != "" {
		finding := findingAt(c.p, right.Expr, message)
		finding.Subject, finding.Options = "compared with "+subjectAt(c.p, left.Node.Span()), c.inFormatOf(left, right)
		if left.typed && left.Source().Kind == query.ColumnRef {
			finding = assumingSchema(finding, typingTable(left.Expr))
		}
		c.found.add(finding)
	}
}

// comparisonMessage says what is wrong with a comparison, or returns "". If one side is a DATE, a TIMESTAMP
// or not a literal, it must be the left one.
func (c *dateCheck) comparisonMessage(op string, left, right datedSide) string {
	ordering, leftShape, rightShape := strings.ContainsAny(op, "<>") && op != "<>" && op != "<=>", dates.Shape(left.text), dates.Shape(right.text)
	switch {
	case left.typed && isImpossibleDate(right.text):
		return fmt.Sprintf("There is no date %s. Hive rolls it over into a later one, or takes it as NULL and matches no row.", right.text)
	case left.typed && !readsPlainly(right.text):
		return fmt.Sprintf("%s, but %s is a date, which Hive can compare only with text in the format yyyy-MM-dd. The test matches no row, or the wrong ones.",
			c.describe(right.Expr, right.dateSample), excerpt(c.p, left.Node.Span()))
	case op == "<=" && left.text == sampleTime && right.form == "yyyy-MM-dd" && right.written && left.Source().Kind == query.Call:
		return fmt.Sprintf("%s has a time of day, so this bound leaves out the rest of its last day. Compare with < and the next day.",
			excerpt(c.p, left.Node.Span()))
	case left.typed:
		return ""
	case ordering && !strings.HasPrefix(left.form, "y"):
		return fmt.Sprintf("%s, which does not sort by date as text, so this test picks the wrong rows. Compare in the format yyyy-MM-dd.",
			c.describe(left.Expr, left.dateSample))
	case leftShape == rightShape, ordering && (strings.HasPrefix(leftShape, rightShape) || strings.HasPrefix(rightShape, leftShape)):
		return ""
	}
	harm := "the two are never equal"
	if ordering {
		harm = "this test picks the wrong rows"
	}
	return fmt.Sprintf("%s, but %s. So %s. Use the same format on both sides.", c.describe(left.Expr, left.dateSample), c.describe(right.Expr, right.dateSample), harm)
}

// inFormatOf returns the option that writes the right side, if it is a literal, in the left side's format.
func (c *dateCheck) inFormatOf(left, right datedSide) []analysis.Option {
	const dashed, compact = "yyyy-MM-dd", "yyyyMMdd"
	switch text, span := right.text, right.Node.Span(); {
	case right.Kind != query.Literal || !right.written:
		return nil
	case right.form == dashed && left.form == compact:
		return rewriting(span, stringLiteral(strings.ReplaceAll(text, "-", "")))
	case right.form == compact && (left.form == dashed || left.typed):
		return rewriting(span, stringLiteral(withDashes(text)))
	}
	return nil
}
