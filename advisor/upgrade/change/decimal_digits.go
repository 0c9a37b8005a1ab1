package change

import (
	"slices"
	"strings"

	"hadvise/advisor/analysis"
	"hadvise/advisor/hive"
	"hadvise/advisor/query"
	"hadvise/advisor/session"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

var (
	paddedOutput = difference{
		cause: "the zeros at the end of a printed decimal", isNew: since(hive.V20),
		older: "prints a decimal without zeros at its end, as 19.9", newer: "prints all its scale, as 19.90",
		advice: "That matters to a program that compares the output as text.",
	}
	paddedText = difference{
		cause: "the zeros at the end of a decimal as a string", isNew: sinceOrBackported(hive.V40),
		older: "makes '19.9' of a decimal", newer: "keeps all its scale, as in '19.90'", advice: "Keys and comparisons that are built on the text change.",
	}
	floatResult = difference{
		cause: "arithmetic on a decimal and a float", isNew: since(hive.V22),
		older: "computes this with doubles", newer: "computes with floats, which have seven digits", advice: "Cast the float to double.",
	}
	averageScale = difference{
		cause: "the scale of an average of decimals", isNew: func(s session.Session) bool { return behavesAs(s) == hive.V31 },
		older: "gives this four more digits after the point than its argument has", newer: "gives it many more",
	}
	wideResult = difference{
		cause: "the scale of a decimal of more than 38 digits", isNew: since(hive.V22),
		older: "keeps this result's scale and gives NULL when it overflows", newer: "cuts the scale, to as little as 6",
		advice: "Cast the operands to narrower decimals.",
	}
)

func isLiteral(e *query.Expr) bool { return e.Kind == query.Literal }

func hasKinds(args []*query.Expr, a, b hive.Kind) bool {
	return args[0].Type.Kind == a && args[1].Type.Kind == b || args[0].Type.Kind == b && args[1].Type.Kind == a
}

func hasFraction(t hive.Type) bool { return t.Kind == hive.Decimal && t.Scale > 0 }

// textArguments returns the operands that a call converts to text.
func textArguments(e *query.Expr) []*query.Expr {
	switch {
	case e.Func == "cast" && e.Type.Kind == hive.String, e.Is("concat", "lpad", "rpad", "substr", "repeat", "reverse",
		"upper", "lower", "hex", "split", "regexp_replace", "regexp_extract", "like", "rlike", "md5", "sha1", "sha2", "crc32"):
		return e.Args
	case e.Func == "cast" && e.Type.IsString() && int(e.Type.Length) > int(e.Args[0].Type.Scale)+2:
		return e.Args
	}
	if e.Type.IsString() {
		return possibleResults(e)
	}
	return nil
}

func (s sides) checkDecimalDigits() {
	if s.differs(paddedText.isNew) || s.differs(wideResult.isNew) || s.differs(averageScale.isNew) {
		s.eachCall(func(e *query.Expr) {
			switch {
			case slices.ContainsFunc(textArguments(e), isPadded):
				s.reportDifference(paddedText, e.Node.Span(), analysis.Finding{})
			case e.Func == "avg" && len(e.Args) == 1 && e.Args[0].Type.Kind == hive.Decimal:
				s.reportDifference(averageScale, e.Node.Span(), analysis.Finding{Harm: analysis.Harmless})
			case !isArithmetic(e) || e.Constant():
			case e.Func != "/" && hasKinds(e.Args, hive.Decimal, hive.Float) && !slices.ContainsFunc(e.Args, isLiteral):
				s.reportDifference(floatResult, e.Node.Span(), analysis.Finding{})
			case e.Type.Kind == hive.Decimal && hive.LosesScale(e.Func, e.Args[0].Type, e.Args[1].Type) && !holdsPointLiteral(e):
				s.reportDifference(wideResult, e.Node.Span(), analysis.Finding{})
			}
		})
	}
	if s.differs(paddedText.isNew) {
		s.eachStored(func(value *query.Expr, column hive.Type, at source.Span, f analysis.Finding) {
			if column.IsString() && isPadded(value) {
				s.reportDifference(paddedText, at, f)
			}
		})
	}
	if s.differs(paddedOutput.isNew) || s.differs(since(hive.V40)) {
		s.eachOutput(printsRows, func(sink *query.Sink, field query.Field, e *query.Expr) {
			c, at := paddedOutput, sink.Span
			if e.Constant() { // the compiler folds it into a literal
				c.isNew = since(hive.V40)
			}
			if field.Node != nil {
				at = field.Node.Span()
			}
			if isPadded(e) {
				s.reportDifference(c, at, analysis.Finding{Harm: analysis.Harmless})
			}
		})
	}
}

// isPadded reports a decimal that may print with zeros at its end. A literal never does, since its scale is just its own digits.
func isPadded(e *query.Expr) bool {
	if e = e.Source(); !hasFraction(e.Type) || e.Kind == query.Literal {
		return false
	}
	value := e
	if e.Is("/", "%") && e.Args[len(e.Args)-1].Text == "0" {
		return false
	}
	if e.Func == "cast" {
		value = e.Args[0]
	}
	if c, known := evaluate(value); known {
		digits := c.exact.FloatString(int(e.Type.Scale))
		return strings.HasSuffix(digits, "0") && len(strings.TrimPrefix(digits, "-")) <= int(e.Type.Precision)+len("0.")
	}
	written, isText := stringValue(value)
	return !value.IsNull() && (!isText || hive.IsNumber(written))
}

// holdsPointLiteral reports arithmetic with a number such as 1.5, which the older release computes with doubles.
func holdsPointLiteral(e *query.Expr) bool {
	if literal, ok := e.Node.(*ast.Literal); ok {
		return literal.Kind == ast.Decimal && literal.Suffix == ""
	}
	return isArithmetic(e) && slices.ContainsFunc(e.Args, holdsPointLiteral)
}
