package rules

import (
	"fmt"
	"slices"

	"hadvise/advisor/analysis"
	"hadvise/advisor/query"
	"hadvise/sqlsets/ast"
)

var outerJoinUndone = analysis.Rule{
	ID: "outer-join-undone", Category: analysis.Wrong, Harm: analysis.Possible,
	Summary: "A filter outside a subquery drops the rows that an outer join inside it kept",
	Check:   checkOuterJoinUndone,
}

func checkOuterJoinUndone(p *analysis.Pass) {
	reported := map[*query.Join]bool{}
	for filter := range compiledOps[*query.Filter](p) {
		for _, cond := range filter.Conditions {
			undone := query.JoinUndoneBy(filter, cond)
			// IS NOT NULL says outright that unmatched rows are unwanted.
			if undone == nil || reported[undone.Join] || cond.Node == nil || cond.Func == "isnotnull" {
				continue
			}
			reported[undone.Join] = true
			node := undone.Node.(*ast.Join)
			finding := analysis.Finding{
				Span: cond.Node.Span(), Subject: subjectAt(p, cond.Node.Span()), Options: keepingUnmatched(p, cond),
				Message: fmt.Sprintf("This test is never true of NULL, so it drops every row that the %s on line %d kept without a match. "+
					"Let NULL pass to keep those rows, or write JOIN.", node.Kind, p.File.LineOf(node.Keyword.Start)),
			}
			if undone.BothSides && (len(reported) > maxRewrites || !expectsUnmatched(p, undone)) {
				finding.Harm = analysis.Harmless // probably a join condition that was written outside the join
			}
			p.Report(finding)
		}
	}
}

// expectsUnmatched reports a statement that looks for NULL, or replaces it, in a value that unmatched rows lack.
func expectsUnmatched(p *analysis.Pass, undone *query.UndoneJoin) bool {
	return slices.ContainsFunc(p.Calls(), func(call *query.Expr) bool {
		return slices.Contains([]string{"isnull", "isnotnull", "nvl", "coalesce", "count"}, call.Func) && len(call.Args) > 0 && undone.IsNull(call.Args[0])
	})
}

// keepingUnmatched returns the option that lets a test of one column pass NULL.
func keepingUnmatched(p *analysis.Pass, cond *query.Expr) []analysis.Option {
	if len(cond.Args) == 0 {
		return nil
	}
	column := cond.Args[0]
	for _, other := range cond.Args[1:] {
		if !other.Constant() {
			return nil
		}
	}
	if column.Kind != query.ColumnRef || column.Node == nil {
		return nil
	}
	options := wrapping(p, cond.Node.Span(), "(", " OR "+p.File.Slice(column.Node.Span())+" IS NULL)")
	options[0].Risk = "rows without a match are then kept"
	return options
}
