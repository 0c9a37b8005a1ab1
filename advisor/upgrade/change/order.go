package change

import (
	"cmp"
	"slices"

	"hadvise/advisor/analysis"
	"hadvise/advisor/hive"
	"hadvise/advisor/query"
	"hadvise/advisor/session"
	"hadvise/advisor/session/key"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

// Order covers where NULLs sort, which sorts Hive drops, and what a number in ORDER BY means.
var Order = analysis.Rule{
	ID: "changed-order", OnMove: true, Category: analysis.Wrong, Harm: analysis.Possible,
	Summary: "A sort that puts NULLs elsewhere, or that the new release drops",
	Check: onBothSides(func(s sides) {
		if admin, ok := s.Node.(*ast.Admin); ok && admin.Kind == "show" && slices.Contains(admin.Keywords, "columns") {
			s.reportDifference(sortedColumns, s.Span, analysis.Finding{})
		}
		if s.Compiled() == nil {
			return
		}
		if s.differs(nullsAreGreatest) {
			s.checkNullOrder()
		}
		if s.gains(dropsInnerSorts) {
			s.checkInnerSorts()
		}
		s.checkPositions()
	}),
}

const removeInnerSorts = "hive.remove.orderby.in.subquery"

func dropsInnerSorts(s session.Session) bool { return s.On(removeInnerSorts) }

// seesRowOrder reports whether the order in which rows arrive can change a node's result.
func (s sides) seesRowOrder(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.Transform:
		return true
	case *ast.Call:
		return node.Name == "collect_list" || node.Name == "collect_set" || node.Over != nil && node.Over.Order == nil || !query.IsBuiltIn(node.Name, s.to)
	}
	return false
}

func (s sides) checkInnerSorts() {
	var inner []*ast.Query
	for _, node := range s.Nodes() {
		switch node := node.(type) {
		case *ast.Derived:
			inner = append(inner, node.Query)
		case *ast.CTE:
			inner = append(inner, node.Query)
		case *ast.CreateView:
			inner = append(inner, node.As)
		}
	}
	inner = slices.DeleteFunc(inner, func(q *ast.Query) bool {
		return q.OrderBy == nil && q.SortBy == nil || q.Limit != nil || len(q.Holes) > 0
	})
	if len(inner) == 0 {
		return
	}
	if !slices.ContainsFunc(s.Nodes(), s.seesRowOrder) && !s.passesOrderOn() {
		return
	}
	for _, q := range inner {
		f := analysis.Finding{
			Span: cmp.Or(q.OrderBy, q.SortBy).Span(), Subject: "subquery", Cause: "a sort in a subquery or view", Options: s.restoreOption(removeInnerSorts, "false"),
			Message: s.newName() + " drops an ORDER BY or SORT BY without LIMIT in a subquery or view, so what reads it gets the rows in any order. " +
				"Sort in the outer query, or use sort_array.",
		}
		if q.OrderBy != nil {
			f.Options = slices.Insert(f.Options, 0, analysis.Option{
				Title: "add LIMIT 2147483647, which keeps the sort", Edits: []source.Edit{source.Insert(q.Span().End, " LIMIT 2147483647")},
				Risk: "rows past the limit would vanish",
			})
		}
		s.Report(f)
	}
}

// passesOrderOn reports a statement whose reader gets the rows as an inner sort leaves them.
func (s sides) passesOrderOn() bool {
	for _, sink := range s.Compiled().Sinks {
		seen := printsRows(sink)
		for op := sink.Input(); op != nil; {
			switch step := op.(type) {
			case *query.Limit:
				seen, op = true, step.Input()
			case *query.Project, *query.Filter, *query.Ref, *query.LateralView:
				op = op.Info().Input()
			case *query.Sort:
				_, isView := s.Node.(*ast.CreateView)
				return seen && len(step.Order) > 0 && (step.Nested || isView)
			default:
				op = nil
			}
		}
	}
	return false
}

var sortedColumns = difference{
	cause: "the order of SHOW COLUMNS", isNew: func(s session.Session) bool { return behavesAs(s) == hive.V31 },
	older: "lists the columns in the table's order", newer: "lists them by name", advice: "DESCRIBE keeps the table's order.",
}

var orderPositions = difference{
	cause: "a number in ORDER BY",
	isNew: func(s session.Session) bool { return s.On(key.OrderByPositionAlias) || s.On(key.PositionAlias) },
	older: "takes this number for a constant and does not sort by it", newer: "sorts by that column", advice: "Name the column, or remove the key.",
}

func (s sides) checkPositions() {
	if !s.gains(orderPositions.isNew) {
		return
	}
	for _, node := range s.Nodes() {
		if q, ok := node.(*ast.Query); ok && q.OrderBy != nil {
			if at := slices.IndexFunc(q.OrderBy.Items, isPosition); at >= 0 {
				s.reportDifference(orderPositions, q.OrderBy.Items[at].Expr.Span(), analysis.Finding{})
			}
		}
	}
}

func isPosition(item *ast.OrderItem) bool {
	literal, ok := item.Expr.(*ast.Literal)
	return ok && literal.Kind == ast.Integer
}
