package rules

import (
	"fmt"

	"hadvise/advisor/analysis"
	"hadvise/advisor/query"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

var suspectPredicate = analysis.Rule{
	ID: "suspect-predicate", Category: analysis.Wrong, Harm: analysis.Possible,
	Summary: "A condition that cannot mean what it says, or a write of arbitrary rows",
	Check: func(p *analysis.Pass) {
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

func checkConditions(p *analysis.Pass, clause *ast.Filter) {
	ranges := map[string]*columnRange{}
	conditions := ast.Operands(clause.Cond, ast.OpAnd)
	for _, condition := range conditions {
		var message, fault string
		switch c := condition.(type) {
		case *ast.Binary:
			if c.Op == ast.OpEq && sameColumn(c.Left, c.Right) {
				message = fmt.Sprintf("This compares %s with itself, so it only drops NULL values. One side was probably meant to be another table's.", columnText(c.Left))
				fault = faultOfJoinOn(p, clause)
			} else if column, always := excludesTwoValues(c); always {
				message = fmt.Sprintf("No value equals both, so this holds for every %s that is not NULL. Use AND, or NOT IN.", column)
			} else if len(conditions) > 1 {
				message = narrowRange(p, ranges, c.Left, c.Op, c.Right)
			}
		case *ast.Between:
			if !c.Not {
				message = narrowRange(p, ranges, c.X, ast.OpGe, c.Low) + narrowRange(p, ranges, c.X, ast.OpLe, c.High)
			}
		}
		if message != "" && !p.HasVariableIn(condition.Span()) {
			// The message is also the Subject, so rewording one changes the fingerprints in baselines.
			p.Report(analysis.Finding{Span: condition.Span(), Subject: message, Fault: fault, Message: message})
		}
	}
}

// faultOfJoinOn ties a fault in an ON clause to the cross product that it makes. It is "" for any other clause.
func faultOfJoinOn(p *analysis.Pass, clause *ast.Filter) string {
	if p.Query == nil {
		return ""
	}
	for join := range ownOps[*query.Join](p) {
		if node, ok := join.Node.(*ast.Join); ok && node.On == clause && len(join.Keys) == 0 {
			return joinFault(join)
		}
	}
	return ""
}

// checkUnquotedDates recognises 2024-01-31, which Hive reads as a subtraction.
func checkUnquotedDates(p *analysis.Pass, operands ...ast.Expr) {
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
		p.Report(analysis.Finding{
			Span: span, Subject: "date",
			Message: fmt.Sprintf("Without quotes this date is a subtraction, which gives %d. Put it in quotes.", year-month-day),
			Options: []analysis.Option{{
				Title: "quote the date", Risk: newRowsRisk,
				Edits: []source.Edit{source.Insert(span.Start, "'"), source.Insert(span.End, "'")},
			}},
		})
	}
}

// checkUnorderedLimit is a precaution, since a write of any few rows is often a deliberate sample.
func checkUnorderedLimit(p *analysis.Pass) {
	for sink := range ownOps[*query.Sink](p) {
		limit, ok := sink.Input().(*query.Limit)
		if !ok || sink.Kind == query.ToClient || limit.Count <= 1 || limit.Count > largestSample {
			continue
		}
		if _, sorted := limit.Input().(*query.Sort); !sorted {
			p.Report(analysis.Finding{
				Span: limit.Span, Subject: "LIMIT", Harm: analysis.Harmless,
				Message: "Without ORDER BY, which rows this LIMIT writes can change from run to run. Add ORDER BY if that matters.",
			})
		}
	}
}

// largestSample separates a LIMIT that picks rows from one meant to pass them all, which is
// limit-forces-reducer's concern.
const largestSample = 100_000
