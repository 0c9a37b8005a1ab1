package rules

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"hadvise/advisor/analysis"
	"hadvise/advisor/hive"
	"hadvise/advisor/hive/dates"
	"hadvise/advisor/query"
	"hadvise/advisor/session"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

var lossyConversion = analysis.Rule{
	ID: "lossy-conversion", Category: analysis.Wrong, Harm: analysis.Possible,
	Summary: "A comparison, sum, cast or insert whose conversion gives NULL or cuts the value",
	Check: func(p *analysis.Pass) {
		c := conversionCheck{p: p}
		for _, call := range p.Calls() {
			switch call.Func {
			case "+", "-":
				c.checkArithmetic(call)
			case "cast":
				c.checkCast(call)
			case "in":
				c.checkList(call)
			default:
				eachComparison(call, func(op string, left, right *query.Expr) {
					c.checkComparison(call, op, left, right)
					c.checkComparison(call, op, right, left)
				})
			}
		}
		for sink := range inserts(p) {
			c.checkInsert(sink)
		}
		c.found.report(p)
	},
}

type conversionCheck struct {
	p       *analysis.Pass
	samples dateSamples
	found   findingGroup
}

// plainText returns a string literal's value, unless it looks like a placeholder that a wrapper script fills in.
func plainText(e *query.Expr) (string, bool) {
	text, known := textOf(e)
	return text, known && e.Node != nil && !ast.LooksLikePlaceholder(text)
}

// cannotHold reports whether a text becomes NULL in a numeric or date type. It leaves dates in another format
// to date-format-mismatch.
func cannotHold(t hive.Type, text string) bool {
	if t.IsNumeric() {
		return !hive.IsNumber(text)
	}
	return t.IsTime() && dates.FormOf(text) == "" && dates.ReadPlain(text) == dates.Unreadable
}

func typeName(t hive.Type) string { return strings.ToUpper(t.String()) }

func (c *conversionCheck) checkComparison(call *query.Expr, op string, value, literal *query.Expr) {
	if literal.Kind != query.Literal || value.Kind == query.Literal || value.Node == nil || literal.Node == nil {
		return
	}
	span := call.Node.Span()
	finding := analysis.Finding{Span: span}
	if !c.p.Session.Profile().IsAny() { // if a strict check refuses the comparison, one finding is enough
		finding.Fault = comparisonFault(span.Start)
	}
	switch text, known := plainText(literal); {
	case known && op != "<=>" && cannotHold(value.Type, text):
		finding.Subject = op + " " + subjectAt(c.p, literal.Node.Span())
		finding.Message = fmt.Sprintf("%s has the type %s, and %s is NULL in that type, so this test is true of no row.",
			excerpt(c.p, value.Node.Span()), typeName(value.Type), excerpt(c.p, literal.Node.Span()))
		addComparisonAdvice(&finding, call, op, literal)
	case value.Type.IsString() && literal.Type.IsInteger() && len(literal.Text) > exactDigits:
		finding.Subject, finding.Options = "long number", wrapping(c.p, literal.Node.Span(), "'", "'")
		finding.Message = fmt.Sprintf("%s is a string, so Hive compares it with this number as a DOUBLE, which keeps about 15 digits. "+
			"Neighbouring values match too. Put the number in quotes.", excerpt(c.p, value.Node.Span()))
	default:
		return
	}
	c.found.add(assumingSchema(finding, typingTable(value)))
}

// addComparisonAdvice adds the next step to a finding about a comparison with a text that becomes NULL.
func addComparisonAdvice(finding *analysis.Finding, call *query.Expr, op string, literal *query.Expr) {
	test, isOperator := call.Node.(*ast.Binary)
	switch {
	case !isBlank(literal.Text):
		finding.Message += " Compare it with a value of its own type."
	case op == "<>" && isOperator && literal == call.Args[1]:
		finding.Message += " Write IS NOT NULL."
		edit := source.Replace(source.Span{Start: test.Left.Span().End, End: test.Right.Span().End}, " IS NOT NULL")
		finding.Options = []analysis.Option{{Title: "write IS NOT NULL", Edits: []source.Edit{edit}, Risk: newRowsRisk}}
	case op == "=":
		finding.Message += " IS NULL finds the missing values."
		finding.Harm = analysis.Harmless // no value is blank, so the test has nothing to find
	}
}

func isBlank(text string) bool {
	text = strings.TrimSpace(text)
	return text == "" || text == `\N` || strings.EqualFold(text, "null")
}

// checkList reports an IN list in which no item can match. One such item among good ones does no harm.
func (c *conversionCheck) checkList(in *query.Expr) {
	value, items := in.Args[0], in.Args[1].Args
	for _, item := range items {
		if text, known := plainText(item); !known || !cannotHold(value.Type, text) || isBlank(text) {
			return
		}
	}
	if len(items) > 0 {
		c.checkComparison(in, "in", value, items[0])
	}
}

// checkArithmetic reports + that was meant to join strings, and + or - on a date that is a string.
func (c *conversionCheck) checkArithmetic(call *query.Expr) {
	if len(call.Args) != 2 || call.Args[0].Node == nil || call.Args[1].Node == nil {
		return
	}
	left, right := call.Args[0], call.Args[1]
	finding := analysis.Finding{Span: call.Node.Span()}
	isText := func(e *query.Expr) bool {
		text, known := plainText(e)
		return known && !hive.IsNumber(text) && dates.FormOf(text) == ""
	}
	switch {
	case call.Func == "+" && (isText(left) || isText(right)):
		finding.Subject, finding.Message = "+", "In Hive + adds numbers and does not join strings, so this is NULL. Use concat."
	case right.Kind == query.Literal && right.Type.IsInteger() && left.Type.IsString():
		if sample := c.samples.of(left); dates.FormOf(sample.text) == "" || hive.IsNumber(sample.text) {
			return
		}
		finding.Subject = "days"
		finding.Message = fmt.Sprintf("%s is a string, which Hive converts to a number for this sum, so the result is NULL. Use date_add or date_sub.",
			excerpt(c.p, left.Node.Span()))
	default:
		return
	}
	c.found.add(finding)
}

func (c *conversionCheck) checkCast(cast *query.Expr) {
	value := cast.Args[0]
	if span := cast.Node.Span(); cast.Type.Kind == hive.Boolean && value.Type.IsString() {
		c.found.addWhere(func(s session.Session) bool { return s.Version() < hive.V30 }, analysis.Finding{
			Span: span, Subject: "BOOLEAN",
			Message: "Every string but the empty one is TRUE as a BOOLEAN, 'false' and '0' included. Compare it with the text that means true.",
		})
	}
	// A cast is how people cut a value on purpose, and date-format-mismatch checks casts to dates.
	if !cast.Type.IsNumeric() {
		return
	}
	if harm := c.valueLoss(value, cast.Type); harm != "" {
		span := cast.Node.Span()
		c.found.add(analysis.Finding{Span: span, Subject: subjectAt(c.p, span), Message: fmt.Sprintf("As %s, %s", typeName(cast.Type), harm)})
	}
}

// valueLoss says what becomes of a literal, or of a date of known format, in another type. It returns "" if all is well.
func (c *conversionCheck) valueLoss(value *query.Expr, to hive.Type) string {
	if value = value.Source(); value.Kind == query.Literal && !value.HasHole() && !value.Type.IsTime() {
		return literalLoss(value.Text, value.Type.IsString(), to)
	}
	if !value.Type.IsString() {
		return ""
	}
	sample := c.samples.of(value)
	dropsTime := sample.text == sampleTime && int(to.Length) == len(sampleDay)
	if form := dates.FormOf(sample.text); form != "" && !dropsTime && literalLoss(sample.text, true, to) != "" {
		return fmt.Sprintf("a date in the format %s is NULL or is cut. Give it a format that fits the type.", form)
	}
	return ""
}

func literalLoss(text string, quoted bool, to hive.Type) string {
	number, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	switch {
	case isBlank(text) || ast.LooksLikePlaceholder(text): // a way to write NULL
		return ""
	case to.IsString() && to.Length > 0 && len([]rune(strings.TrimRight(text, " "))) > int(to.Length):
		return fmt.Sprintf("this value is cut to its first %d characters. Make the type longer.", to.Length)
	case quoted && to.IsNumeric() && err != nil:
		return "this text is NULL, since it is not a number. Write only digits and a decimal point."
	case quoted && to.IsTime() && !readsPlainly(text):
		return "this text is NULL or another date. Write a date in the format yyyy-MM-dd."
	case err == nil && max(number, -number) > greatestOf(to):
		return "this number does not fit, so it becomes NULL or wraps round. Use a wider type."
	}
	return ""
}

// greatestOf returns a number that no value of the type exceeds, in either direction.
func greatestOf(t hive.Type) float64 {
	switch {
	case t.IsInteger():
		return math.Exp2(float64(int(8)<<(t.Kind-hive.TinyInt) - 1))
	case t.Kind == hive.Decimal && t.Precision > 0:
		return math.Pow10(int(t.Precision-t.Scale)) - math.Pow10(-int(t.Scale))/2
	}
	return math.Inf(1)
}
