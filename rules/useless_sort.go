package rules

import (
	"slices"
	"strings"

	"hadvise/advisor/analysis"
	"hadvise/advisor/hive"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

var uselessSort = analysis.Rule{
	ID: "useless-sort", Category: analysis.Slow, Harm: analysis.Harmless,
	Summary: "An ORDER BY whose order nothing uses, or one that only draws a sample",
	Check: func(p *analysis.Pass) {
		var nested []*ast.Query
		inspectQueries(p, func(node ast.Node) {
			switch node := node.(type) {
			case *ast.Derived:
				nested = append(nested, node.Query)
			case *ast.CTE:
				nested = append(nested, node.Query)
			case *ast.Query:
				checkRandomOrder(p, node)
			}
		})
		nested = slices.DeleteFunc(nested, func(q *ast.Query) bool { return q.OrderBy == nil || q.Limit != nil || len(q.Holes) > 0 })
		if len(nested) > 0 && !slices.ContainsFunc(p.InnerNodes(), seesRowOrder) {
			for _, q := range nested {
				reportNestedOrder(p, q)
			}
		}
	},
}

// seesRowOrder reports whether the order in which rows arrive can change a node's result.
func seesRowOrder(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.Transform:
		return true
	case *ast.Call:
		return node.Name == "collect_list" || node.Name == "collect_set" || node.Over != nil && node.Over.Order == nil
	}
	return false
}

func reportNestedOrder(p *analysis.Pass, q *ast.Query) {
	message := "Hive drops a subquery's ORDER BY that has no LIMIT. Remove it, or move it to the outer query."
	if p.Session.Version() < hive.V31 {
		message = "This ORDER BY sorts every row in one reducer, and the outer query need not keep the order. Remove it, or move it to the outer query."
	}
	clause := q.OrderBy.Span()
	if before := q.Body.Span().End; strings.TrimSpace(p.File.Text[before:clause.Start]) == "" {
		clause.Start = before
	}
	p.Report(analysis.Finding{
		Span: q.OrderBy.Span(), Subject: "subquery", Message: message,
		Options: []analysis.Option{{
			Title: "remove the ORDER BY", Edits: []source.Edit{source.Replace(clause, "")},
			Risk: "an outer query may have relied on the order",
		}},
	})
}

func checkRandomOrder(p *analysis.Pass, q *ast.Query) {
	if q.OrderBy != nil && q.Limit != nil && isRandomCall(q.OrderBy.Items[0].Expr) {
		p.Report(analysis.Finding{
			Span: q.OrderBy.Span(), Subject: "rand",
			Message: "This sorts every row to draw a sample. Drop most rows first, with TABLESAMPLE or WHERE rand() < a fraction.",
		})
	}
}
