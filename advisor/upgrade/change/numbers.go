package change

import (
	"slices"
	"strings"

	"hadvise/advisor/analysis"
	"hadvise/advisor/hive"
	"hadvise/advisor/query"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

// Numbers covers the changes to decimals.
var Numbers = analysis.Rule{
	ID: "changed-numbers", OnMove: true, Category: analysis.Wrong, Harm: analysis.Possible,
	Summary: "A number that the new release computes or prints with other digits",
	Check: onBothSides(func(s sides) {
		if s.Compiled() == nil {
			return
		}
		if s.differs(decimalLiterals.isNew) {
			s.checkDecimalLiterals()
		}
		s.checkDecimalDigits()
	}),
}

var decimalLiterals = difference{
	cause: "a number with a point is a decimal", isNew: since(hive.V22),
	older: "computes this with doubles", newer: "computes with decimals, where 1.0 / 3 is 0.333333",
}

// pointLiterals finds the expressions that are decimals only because a number with a point is one.
type pointLiterals struct {
	sides
	// literals and doubles remember the answers of literalIn and isDouble.
	literals map[*query.Expr]*query.Expr
	reported map[*query.Expr]bool
	doubles  map[*query.Expr]bool
}

// literalIn returns a literal that makes the expression a double on the older release and a decimal on the newer, or nil.
func (p pointLiterals) literalIn(e *query.Expr) *query.Expr {
	e = e.Source()
	literal, known := p.literals[e]
	if known {
		return literal
	}
	if e.Func == "/" && slices.ContainsFunc(e.Args, func(arg *query.Expr) bool { return arg.Type.Kind == hive.Float }) {
		return nil
	}
	if e.Kind == query.ColumnRef && e.Column.Expr != nil {
		literal = p.literalIn(e.Column.Expr)
	} else if operands := numericOperands(e); !slices.ContainsFunc(operands, p.isDouble) {
		for _, operand := range operands {
			if literal = p.literalIn(operand); literal != nil {
				break
			}
		}
	}
	if node, ok := pointLiteral(e); ok && node.Suffix == "" && !strings.ContainsAny(node.Value, "eE") && p.isOwn(e.Node) {
		literal = e
	}
	p.literals[e] = literal
	return literal
}

// pointLiteral returns the literal behind a number that has a point or is too large for a BIGINT. A minus sign may precede it.
func pointLiteral(e *query.Expr) (*ast.Literal, bool) {
	node := e.Node
	if sign, ok := node.(*ast.Unary); ok && e.Kind == query.Literal {
		node = ast.Unparen(sign.X)
	}
	literal, ok := node.(*ast.Literal)
	if !ok || literal.Hole {
		return nil, false
	}
	_, fits := literal.Int()
	return literal, literal.Kind == ast.Decimal || literal.Kind == ast.Integer && !fits && e.Type.Kind != hive.BigInt
}

// isDouble reports an operand that makes a double of what it is combined with, on every release.
func (p pointLiterals) isDouble(e *query.Expr) bool {
	e = e.Source()
	if node, ok := pointLiteral(e); ok {
		return node.Suffix == "d" || node.Suffix == "" && strings.ContainsAny(node.Value, "eE")
	}
	double, known := p.doubles[e]
	if !known {
		double = e.Type.IsString() || e.Type.Kind == hive.Double || slices.ContainsFunc(numericOperands(e), p.isDouble)
		p.doubles[e] = double
	}
	return double
}

// numericOperands returns the operands whose type a call's result takes.
func numericOperands(e *query.Expr) []*query.Expr {
	switch {
	case isArithmetic(e):
		return e.Args
	case len(e.Args) > 0 && slices.Contains([]string{"-", "negative", "positive", "abs", "round", "bround", "sum", "avg", "min", "max"}, e.Func):
		return e.Args[:1]
	}
	return possibleResults(e)
}

func (s sides) checkDecimalLiterals() {
	p := pointLiterals{s, map[*query.Expr]*query.Expr{}, map[*query.Expr]bool{}, map[*query.Expr]bool{}}
	// A product or a sum differs in the last bit at most, which these functions do not show.
	rounded := map[*query.Expr]bool{}
	s.eachCall(func(e *query.Expr) {
		switch {
		case rounded[e] && e.Func != "/":
		case e.Is("sqrt", "cbrt", "ln", "log", "log2", "log10", "exp", "power", "sin", "cos", "tan", "format_number"):
			for _, arg := range e.Args {
				rounded[arg] = true
			}
		case isArithmetic(e) || e.Func == "avg" || e.Func == "sum":
			p.report(e, e)
		case e.Func == "in" && e.Args[0].Type.Kind == hive.Float:
			for _, item := range e.Args[1].Args {
				p.report(item, e)
			}
		case e.Func == "stack" && len(e.Args) > 0:
			p.checkStack(e)
		default:
			p.checkArguments(e)
		}
	})
	s.eachOutput(func(sink *query.Sink) bool { return sink.Kind != query.ToTable }, func(sink *query.Sink, _ query.Field, e *query.Expr) {
		if sink.Kind == query.ToNewTable || !printsAlike(e) {
			p.report(e, nil)
		}
	})
}

var stackedDecimals = difference{
	cause: decimalLiterals.cause, isNew: decimalLiterals.isNew,
	older: "takes this for a double", newer: "rejects it, as a decimal with other digits than the value above it in stack()",
	advice: "Cast the values of that column to one type.",
}

// checkStack finds doubles that become decimals of different sizes. stack() needs exactly one type in each of its columns.
func (p pointLiterals) checkStack(call *query.Expr) {
	rows, values := intOf(call.Args[0].Text), call.Args[1:]
	if rows <= 0 || rows > len(values) || !p.gains(stackedDecimals.isNew) {
		return
	}
	columns := (len(values) + rows - 1) / rows
	for i, value := range values[columns:] {
		above := values[i]
		bothWereDoubles := (p.literalIn(above) != nil || above.Type.Kind == hive.Double) && (p.literalIn(value) != nil || value.Type.Kind == hive.Double)
		if bothWereDoubles && above.Type.Exact() && value.Type.Exact() && above.Type != value.Type {
			p.reportDifference(stackedDecimals, value.Node.Span(), analysis.Finding{Category: analysis.Fails, Subject: "stack"})
			return
		}
	}
}

// checkArguments covers the calls that show a number's type or its printed form.
func (p pointLiterals) checkArguments(call *query.Expr) {
	args := textArguments(call)
	if call.Is("hash", "sign", "array", "map") {
		args = call.Args
	}
	for _, arg := range args {
		if call.Is("hash", "sign") || !printsAlike(arg) {
			p.report(arg, call)
		}
	}
}

// report reports the literal that makes a value a decimal, once. use is the call that takes the value, or nil for a column of the result.
func (p pointLiterals) report(value, use *query.Expr) {
	literal := p.literalIn(value)
	if literal == nil || p.reported[literal] || isArithmetic(value) && (printsAlike(value) || slices.ContainsFunc(value.Args, (*query.Expr).IsNull)) {
		return
	}
	p.reported[literal] = true
	c, finding := decimalLiterals, analysis.Finding{}
	if use == nil || !isArithmetic(use) {
		c.older, c.newer = "takes this for a double", "takes it for a decimal, which prints 1.0 as 1"
	}
	if !value.Type.Known() && value.Func != "/" {
		c.advice, finding.Harm = "Nothing changes if another operand is a double or a string.", analysis.Harmless
	}
	node, _ := pointLiteral(literal)
	// Even as doubles, the items of IN take the column's type, and -0.0 loses its sign.
	negativeZero := literal.Node != ast.Expr(node) && strings.Trim(node.Value, "0.") == ""
	if !c.isNew(p.from) && (use == nil || use.Func != "in") && !negativeZero {
		finding.Options = []analysis.Option{{
			Title: node.Value + "E0, which is a double on both", Safe: true,
			Edits: []source.Edit{source.Replace(node.Span(), node.Value+"E0")},
		}}
	}
	p.reportDifference(c, literal.Node.Span(), finding)
}
