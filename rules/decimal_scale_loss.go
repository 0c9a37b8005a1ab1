package rules

import (
	"fmt"
	"strconv"
	"strings"

	"hadvise/advisor/analysis"
	"hadvise/advisor/hive"
	"hadvise/advisor/query"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

var decimalScaleLoss = analysis.Rule{
	ID: "decimal-scale-loss", Category: analysis.Wrong, Harm: analysis.Possible,
	Summary: "A DECIMAL result with fewer digits after the point than its operands have",
	Check:   checkDecimalScale,
}

func checkDecimalScale(p *analysis.Pass) {
	var found findingGroup
	var kept map[*query.Expr]int
	asked := askedScales{}
	for _, call := range p.Calls() {
		if call.Type.Kind != hive.Decimal {
			continue
		}
		checkBareDecimal(call, &found)
		finest := asked.operandCutBy(call)
		if finest == nil {
			continue
		}
		if kept == nil {
			kept = scalesKept(p)
		}
		if scale, rounded := kept[call]; !rounded || scale > int(call.Type.Scale) {
			found.add(assumingSchema(scaleFinding(p, call, finest), typingTable(finest)))
		}
	}
	found.report(p)
}

// askedScales holds the digits after the point that an author asked for in each expression, by a column's type, a cast
// or a literal. The longer scale of a quotient or a product is Hive's choice.
type askedScales map[*query.Expr]uint8

func (a askedScales) of(e *query.Expr) uint8 {
	if e = e.Source(); e.Kind == query.ColumnRef && e.Column.Expr != nil { // an aggregate
		e = e.Column.Expr
	}
	if e.Type.Kind != hive.Decimal || e.Kind != query.Call || e.Func == "cast" || e.Func == "round" {
		return e.Type.Scale
	}
	scale, known := a[e]
	if !known {
		for _, arg := range e.Args {
			scale = max(scale, min(a.of(arg), e.Type.Scale))
		}
		a[e] = scale
	}
	return scale
}

// operandCutBy returns the operand that loses the most digits in a call that works out its own scale, or nil.
func (a askedScales) operandCutBy(call *query.Expr) (finest *query.Expr) {
	if call.Type.Precision != hive.MaxPrecision {
		return nil
	}
	switch most := call.Type.Scale; call.Func {
	case "+", "-", "*", "/", "case", "if", "coalesce", "nvl", "greatest", "least":
		for _, arg := range call.Args {
			if scale := a.of(arg); scale > most {
				finest, most = arg, scale
			}
		}
	}
	return finest
}

// scalesKept returns, for each expression that is later rounded, cast or stored, the scale that it keeps.
func scalesKept(p *analysis.Pass) map[*query.Expr]int {
	kept := map[*query.Expr]int{}
	keep := func(e *query.Expr, t hive.Type) {
		if t.IsInteger() || t.Kind == hive.Decimal && t.Precision > 0 {
			kept[e.Source()] = int(t.Scale)
		}
	}
	for sink := range inserts(p) {
		for i, column := range columnsWritten(sink) {
			keep(sink.Fields[i].Column.Value(), hive.ParseType(column.Type))
		}
	}
	for _, call := range p.Calls() { // outermost first
		switch scale, rounded := kept[call]; {
		case call.Func == "cast":
			keep(call.Args[0], call.Type)
		case (call.Func == "round" || call.Func == "bround") && len(call.Args) > 0:
			places, _ := strconv.Atoi(call.Args[len(call.Args)-1].Text)
			kept[call.Args[0].Source()] = places
		case rounded:
			for _, arg := range call.Args {
				kept[arg.Source()] = scale
			}
		}
	}
	return kept
}

func scaleFinding(p *analysis.Pass, call, finest *query.Expr) analysis.Finding {
	span := call.Node.Span()
	finding := analysis.Finding{
		Span: span, Subject: fmt.Sprint(finest.Type, " to ", call.Type),
		Message: fmt.Sprintf("The exact result would need more than 38 digits, so Hive makes it a %s and rounds away digits of its %s operand. "+
			"Cast the operands to the smallest precision that holds their values.", typeName(call.Type), typeName(finest.Type)),
	}
	if finest.Type.Scale-call.Type.Scale == 1 {
		finding.Harm = analysis.Harmless // any sum of two such columns gives up its last digit
	}
	if product, ok := call.Node.(*ast.Binary); ok && call.Func == "*" && call.Args[1].Kind == query.Literal && call.Args[1].Text == "-1" {
		finding.Subject = "negation"
		finding.Options = []analysis.Option{{
			Title: "write -(" + excerpt(p, product.Left.Span()) + ")", Risk: newValuesRisk,
			Edits: []source.Edit{source.Insert(span.Start, "-("), source.Replace(source.Span{Start: product.Left.Span().End, End: span.End}, ")")},
		}}
	}
	return finding
}

// checkBareDecimal reports a fraction that is cast to DECIMAL without parameters, whose scale is 0.
func checkBareDecimal(call *query.Expr, found *findingGroup) {
	cast, ok := call.Node.(*ast.Cast)
	if !ok || call.Func != "cast" || strings.Contains(cast.Type.String(), "(") {
		return
	}
	value := call.Args[0].Source()
	mayHaveFraction := value.Type.Kind == hive.Float || value.Type.Kind == hive.Double || value.Type.IsString()
	if hasFraction(value) || value.Func == "/" || value.Kind == query.ColumnRef && mayHaveFraction {
		found.add(assumingSchema(analysis.Finding{
			Span: cast.Type.Span(), Subject: "DECIMAL",
			Message: "DECIMAL alone is DECIMAL(10,0), so the value is rounded to a whole number, and is NULL past ten digits. Give a precision and a scale.",
		}, typingTable(value)))
	}
}
