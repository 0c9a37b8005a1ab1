package rules

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"hadvise/advisor"
	"hadvise/advisor/query"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

var suspectPredicate = advisor.Rule{
	ID: "suspect-predicate", Category: advisor.Wrong, Severity: advisor.Warning,
	Summary: "A condition that cannot mean what it says, or a write of arbitrary rows",
	Check: func(p *advisor.Pass) {
		inspectQueries(p, func(node ast.Node) {
			switch node := node.(type) {
			case *ast.Filter:
				checkConditions(p, node)
			case *ast.Binary:
				if node.Op.IsComparison() {
					checkUnquotedDates(p, node.Left, node.Right)
				}
			case *ast.Between:
				checkUnquotedDates(p, node.Low, node.High)
			case *ast.In:
				checkUnquotedDates(p, node.List...)
			}
		})
		checkUnorderedLimit(p)
	},
}

func checkConditions(p *advisor.Pass, clause *ast.Filter) {
	ranges := map[string]*columnRange{}
	for _, condition := range ast.Operands(clause.Cond, ast.OpAnd) {
		var message, cause string
		switch c := condition.(type) {
		case *ast.Binary:
			if c.Op == ast.OpEq && sameColumn(c.Left, c.Right) {
				message = fmt.Sprintf("This compares %s with itself, so it only drops NULL values. One side was probably meant to be another table's.", columnText(c.Left))
				cause = causeOfJoinOn(p, clause)
			} else if column, always := excludesTwoValues(c); always {
				message = fmt.Sprintf("No value equals both, so this holds for every %s that is not NULL. Use AND, or NOT IN.", column)
			} else {
				message = narrow(p, ranges, c.Left, c.Op, c.Right)
			}
		case *ast.Between:
			if !c.Not {
				message = narrow(p, ranges, c.X, ast.OpGe, c.Low) + narrow(p, ranges, c.X, ast.OpLe, c.High)
			}
		}
		if message != "" && !hasVariable(p, condition.Span()) {
			p.Report(advisor.Finding{Span: condition.Span(), Subject: message, Cause: cause, Message: message})
		}
	}
}

// causeOfJoinOn ties a fault in an ON clause to the cross product that it makes. It is "" for any other clause.
func causeOfJoinOn(p *advisor.Pass, clause *ast.Filter) string {
	if p.Query == nil {
		return ""
	}
	for join := range ownOps[*query.Join](p) {
		if node, ok := join.Node.(*ast.Join); ok && node.On == clause && len(join.Keys) == 0 {
			return joinCause(join)
		}
	}
	return ""
}

// columnText returns a column's dotted name, or "" for any other expression.
func columnText(e ast.Expr) string {
	column, ok := ast.Unparen(e).(*ast.Column)
	if !ok {
		return ""
	}
	names := make([]string, len(column.Parts))
	for i, part := range column.Parts {
		names[i] = part.Name
	}
	return strings.Join(names, ".")
}

// excludesTwoValues recognises a <> 1 OR a <> 2.
func excludesTwoValues(or *ast.Binary) (column string, always bool) {
	excluded := map[string]*ast.Literal{}
	for _, operand := range ast.Operands(or, ast.OpOr) {
		test, ok := operand.(*ast.Binary)
		if !ok || test.Op != ast.OpNe {
			continue
		}
		column, value := columnText(test.Left), plainLiteral(test.Right)
		if column == "" || value == nil {
			continue
		}
		if other := excluded[column]; other != nil {
			if order, ordered := compareLiterals(other, value); ordered && order != 0 {
				return column, true
			}
		}
		excluded[column] = value
	}
	return "", false
}

// columnRange holds the tightest literal bounds that a clause has put on a column so far.
type columnRange struct {
	low, high bound
	empty     bool
}

type bound struct {
	value  *ast.Literal
	strict bool
}

// narrow adds "x op value" to the ranges, and returns a message if that empties one.
func narrow(p *advisor.Pass, ranges map[string]*columnRange, x ast.Expr, op ast.Op, value ast.Expr) string {
	literal := plainLiteral(value)
	if literal == nil {
		return ""
	}
	column := columnText(x)
	if column == "" || len(p.Variables) > 0 && hasVariable(p, literal.Span()) {
		return ""
	}
	if ranges[column] == nil {
		ranges[column] = &columnRange{}
	}
	r := ranges[column]
	if op == ast.OpEq || op == ast.OpGe || op == ast.OpGt {
		r.low.tighten(bound{literal, op == ast.OpGt}, 1)
	}
	if op == ast.OpEq || op == ast.OpLe || op == ast.OpLt {
		r.high.tighten(bound{literal, op == ast.OpLt}, -1)
	}
	if r.empty || r.low.value == nil || r.high.value == nil {
		return ""
	}
	order, ordered := compareLiterals(r.low.value, r.high.value)
	if r.empty = ordered && (order > 0 || order == 0 && (r.low.strict || r.high.strict)); !r.empty {
		return ""
	}
	return fmt.Sprintf("No value of %s meets all the conditions on it, so this clause keeps no row. Check the bounds, or use OR or IN.", column)
}

func (b *bound) tighten(other bound, direction int) {
	if b.value == nil {
		*b = other
	} else if order, ordered := compareLiterals(other.value, b.value); ordered && order == direction {
		*b = other
	}
}

func plainLiteral(e ast.Expr) *ast.Literal {
	literal, ok := ast.Unparen(e).(*ast.Literal)
	if !ok || literal.Hole || literal.Kind != ast.Integer && literal.Kind != ast.Decimal && literal.Kind != ast.String {
		return nil
	}
	return literal
}

// compareLiterals orders two literals only where the column's type cannot change the order.
func compareLiterals(a, b *ast.Literal) (order int, ordered bool) {
	x, errA := strconv.ParseFloat(a.Value, 64)
	y, errB := strconv.ParseFloat(b.Value, 64)
	byNumber, byText := cmp.Compare(x, y), strings.Compare(strings.TrimRight(a.Value, " "), strings.TrimRight(b.Value, " "))
	switch {
	case (a.Kind == ast.String) != (b.Kind == ast.String):
		return 0, false
	case a.Kind != ast.String:
		return byNumber, errA == nil && errB == nil
	case errA == nil && errB == nil:
		return byText, byNumber == byText
	}
	// Dates of different lengths may be equal as timestamps.
	return byText, len(a.Value) == len(b.Value) || !strings.ContainsAny(a.Value, "0123456789")
}

// checkUnquotedDates recognises 2024-01-31, which Hive reads as a subtraction.
func checkUnquotedDates(p *advisor.Pass, operands ...ast.Expr) {
	for _, operand := range operands {
		outer, ok := operand.(*ast.Binary)
		if !ok || outer.Op != ast.OpSub {
			continue
		}
		inner, ok := outer.Left.(*ast.Binary)
		if !ok || inner.Op != ast.OpSub {
			continue
		}
		year, month, day := intBetween(inner.Left, 1900, 2199), intBetween(inner.Right, 1, 12), intBetween(outer.Right, 1, 31)
		if year == 0 || month == 0 || day == 0 {
			continue
		}
		span := operand.Span()
		p.Report(advisor.Finding{
			Span: span, Subject: "date",
			Message: fmt.Sprintf("Without quotes this date is a subtraction, which gives %d. Put it in quotes.", year-month-day),
			Options: []advisor.Option{{
				Title: "quote the date", Risk: newRowsRisk,
				Edits: []source.Edit{source.Insert(span.Start, "'"), source.Insert(span.End, "'")},
			}},
		})
	}
}

// intBetween returns the value of an integer literal within bounds, and otherwise 0.
func intBetween(e ast.Expr, least, greatest int64) int64 {
	if literal, ok := e.(*ast.Literal); ok {
		if n, ok := literal.Int(); ok && least <= n && n <= greatest {
			return n
		}
	}
	return 0
}

// checkUnorderedLimit is a tip, since a write of any few rows is often a deliberate sample.
func checkUnorderedLimit(p *advisor.Pass) {
	for sink := range ownOps[*query.Sink](p) {
		limit, ok := sink.Input().(*query.Limit)
		if !ok || sink.Kind == query.ToClient || limit.Count <= 1 || limit.Count > largestSample {
			continue
		}
		if _, sorted := limit.Input().(*query.Sort); !sorted {
			p.Report(advisor.Finding{
				Span: limit.Span, Subject: "LIMIT", Severity: advisor.Info,
				Message: "Without ORDER BY, which rows this LIMIT writes can change from run to run. Add ORDER BY if that matters.",
			})
		}
	}
}

// largestSample separates a LIMIT that picks rows from one meant to pass them all, which is
// limit-forces-reducer's concern.
const largestSample = 100_000
