package recipe

import (
	"slices"

	"hadvise/advisor/analysis"
	"hadvise/advisor/hive"
	"hadvise/advisor/query"
	"hadvise/advisor/session/key"
	"hadvise/sqlsets/ast"
)

// withoutOptimizer reports whether a statement still compiles once DISTRIBUTE BY makes Hive's cost-based optimizer
// give up on it. doubt says what may get worse, or is empty.
func withoutOptimizer(s *analysis.Planned) (doubt string, compiles bool) {
	if s.Session.Off(key.CBO) || hasOp(s, func(sort *query.Sort) bool { return len(sort.Distribute) > 0 }) {
		return "", true
	}
	var joins, subqueries int
	var tiedElsewhere bool
	for _, op := range s.Query.Ops {
		if needsOptimizer(op) {
			return "", false
		}
		if join, ok := op.(*query.Join); ok && join.Subquery == query.NoSubquery {
			joins++
			tiedElsewhere = tiedElsewhere || !hasOwnKey(join)
		} else if ok {
			subqueries++
		}
	}
	const givesUp = "DISTRIBUTE BY switches off the cost-based optimizer, "
	switch {
	case subqueries > 0:
		return givesUp + "without which Hive rejects many subqueries", subqueries == 1
	case joins > 1:
		return givesUp + "so the joins run in the order written", true
	case tiedElsewhere:
		return givesUp + "so a join with no equality in ON may become a cross product", true
	}
	return "", true
}

func hasOwnKey(join *query.Join) bool {
	return slices.ContainsFunc(join.On, func(cond *query.Expr) bool {
		return (cond.Func == "=" || cond.Func == "<=>") && join.Sides(cond) == query.BothSides && !slices.ContainsFunc(cond.Args, (*query.Expr).Constant)
	})
}

// generatorDoubt says whether the select list allows the clause. Hive rejects it beside a table function,
// even one in another branch of a multi-insert, and a lone call of the user's function may be one.
func generatorDoubt(s *analysis.Planned, sel *ast.Select) (doubt string, compiles bool) {
	generates := hasOp(s, func(view *query.LateralView) bool {
		return view.InSelect && view.View == nil && (len(s.Query.Sinks) > 1 || view.Call.Node != nil && sel.List.Contains(view.Call.Node.Span()))
	})
	if len(sel.Items) == 1 {
		if call, ok := ast.Unparen(sel.Items[0].Expr).(*ast.Call); ok && !query.IsBuiltIn(call.Name, s.Session) {
			doubt = "Hive rejects DISTRIBUTE BY if " + call.Name + "() is a table function"
		}
	}
	return doubt, !generates
}

// groupsStar reports a * over a GROUP BY, whose columns lose their names without the cost-based optimizer.
func groupsStar(list *query.Project) bool {
	sel, ok := list.Node.(*ast.Select)
	return ok && sel.GroupBy != nil && slices.ContainsFunc(sel.Items, func(item *ast.SelectItem) bool {
		_, isStar := item.Expr.(*ast.Star)
		return isStar
	})
}

// roundsByOrder reports a column that comes from a sum or the like of what may be floating-point numbers.
// A retry may add them in another order, and the hash of the result then differs.
func roundsByOrder(c *query.Column, seen map[*query.Column]bool) (rounds bool) {
	if seen[c] {
		return false
	}
	seen[c] = true
	if e := c.Expr; e != nil {
		rounds = e.BuiltIn.Is(hive.Aggregate) && !e.Is("count", "min", "max") &&
			(!e.Type.Known() || e.Type.Kind == hive.Float || e.Type.Kind == hive.Double)
		e.EachColumn(func(used *query.Column) { rounds = rounds || roundsByOrder(used, seen) })
	}
	return rounds || slices.ContainsFunc(c.From, func(from *query.Column) bool { return roundsByOrder(from, seen) })
}

// needsOptimizer reports an operator that only the cost-based optimizer can compile.
func needsOptimizer(op query.Op) bool {
	switch op := op.(type) {
	case *query.Join:
		node, _ := op.Node.(*ast.Join)
		return op.Subquery != query.NoSubquery && op.Kind == query.LeftOuter || node != nil && len(node.Using) > 0
	case *query.SetOp:
		return op.Kind != query.Union
	}
	node, ok := op.Info().Node.(*ast.Select)
	return ok && (node.Qualify != nil || node.Distinct && (node.GroupBy != nil || holdsCall(node, isSummary)))
}

// isSummary reports an aggregate or window call.
func isSummary(call *ast.Call) bool { return call.Over != nil || query.IsAggregate(call.Name) }

func holdsCall(sel *ast.Select, wanted func(*ast.Call) bool) bool {
	return slices.ContainsFunc(sel.Items, func(item *ast.SelectItem) bool {
		return ast.Any(item, func(n ast.Node) bool {
			call, ok := n.(*ast.Call)
			return ok && wanted(call)
		})
	})
}

func hasOp[T query.Op](s *analysis.Planned, wanted func(T) bool) bool {
	return slices.ContainsFunc(s.Query.Ops, func(op query.Op) bool {
		typed, ok := op.(T)
		return ok && wanted(typed)
	})
}

// regroups reports a query that already shuffles rows before its last step. Hive may merge an added shuffle with that one.
func regroups(s *analysis.Planned) bool {
	return hasOp(s, func(op query.Op) bool {
		switch op := op.(type) {
		case *query.Aggregate, *query.Join, *query.Window, *query.Limit:
			return true
		case *query.Sort:
			return op.Nested || len(op.Order) > 0
		}
		return false
	})
}

// orderDoubt says how a further shuffle would undo an order of the rows, or is empty. kept is a sort that stays with that shuffle.
func orderDoubt(s *analysis.Planned, kept query.Op) string {
	if hasOp(s, func(sort *query.Sort) bool { return len(sort.Order) > 0 && query.Op(sort) != kept }) {
		return "the shuffle undoes the order that the statement gives its rows"
	}
	if hasOp(s, startsWithHeading) {
		return "the first branch of the union may be a heading, which the shuffle mixes among the rows"
	}
	return ""
}

// startsWithHeading reports a union whose first branch selects only string literals, as a row of column names does.
func startsWithHeading(union *query.SetOp) bool {
	return !slices.ContainsFunc(union.Branches[0], func(f query.Field) bool {
		return f.Column.Expr == nil || f.Column.Expr.Kind != query.Literal || f.Column.Type.Kind != hive.String
	})
}

// partitionDoubt finds a dynamic partition whose value is unfit for a shuffle key.
func partitionDoubt(sink *query.Sink) string {
	for _, p := range sink.Partitions {
		if p.Dynamic && p.Value != nil && !p.Value.SurelyDeterministic() {
			return "a task that is retried may compute a different " + p.Name + ", and then lose or repeat rows"
		}
	}
	return ""
}
