package rules

import (
	"slices"
	"strings"

	"hadvise/advisor/analysis"
	"hadvise/advisor/catalog"
	"hadvise/advisor/hive"
	"hadvise/advisor/query"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

// This file has the triggers of the known bugs in filters, aggregates, windows and limits.

func unorderedRowNumber(p *analysis.Pass) (source.Span, bool) {
	return firstIn(p, func(window *query.Window) *query.Expr {
		sameKey := func(order query.SortKey, partition *query.Expr) bool { return order.Expr.Equal(partition) }
		if len(window.Order) > 0 && !slices.EqualFunc(window.Order, window.Partition, sameKey) {
			return nil
		}
		return firstWhere(window.Calls, func(call *query.Expr) bool { return call.Func == "row_number" })
	})
}

func distinctOverWindow(p *analysis.Pass) (source.Span, bool) {
	return firstIn(p, func(window *query.Window) *query.Expr {
		return firstWhere(window.Calls, func(call *query.Expr) bool {
			node, ok := call.Node.(*ast.Call)
			return ok && node.Distinct && slices.Contains([]string{"count", "sum", "avg"}, call.Func)
		})
	})
}

func limitWithOffset(p *analysis.Pass) (source.Span, bool) {
	return firstOp(p, func(limit *query.Limit) bool { return limit.Offset > 0 && len(p.Plan.Stages) > 0 })
}

func unorderedOffsetInSubquery(p *analysis.Pass) (source.Span, bool) {
	return firstOp(p, func(limit *query.Limit) bool {
		_, sorted := limit.Input().(*query.Sort)
		return limit.Offset > 0 && limit.Nested && !sorted
	})
}

func isDistinctCount(call *query.Expr) bool { return call.Func == "count" && call.Distinct }

// manyDistinctCounts finds the counts that Hive rewrites into grouping sets, whose IDs then overflow an INT.
func manyDistinctCounts(p *analysis.Pass) (source.Span, bool) {
	const bitsOfAnInt = 31
	return firstIn(p, func(group *query.Aggregate) *query.Expr {
		other := func(call *query.Expr) bool { return !isDistinctCount(call) }
		if len(group.Calls) <= bitsOfAnInt || group.GroupingSets > 0 || slices.ContainsFunc(group.Calls, other) {
			return nil
		}
		return group.Calls[0]
	})
}

func countBesideDistinctCount(p *analysis.Pass) (source.Span, bool) {
	return firstIn(p, func(group *query.Aggregate) *query.Expr {
		at := slices.IndexFunc(group.Calls, func(call *query.Expr) bool { return call.Distinct })
		if len(group.Keys) > 0 || at < 0 || !isDistinctCount(group.Calls[at]) || len(group.Calls[at].Args) != 1 ||
			slices.ContainsFunc(group.Calls[at+1:], func(call *query.Expr) bool { return call.Distinct }) {
			return nil
		}
		return firstWhere(group.Calls, func(call *query.Expr) bool { return call.Func == "count" && !call.Distinct })
	})
}

func distinctAggregateInUnion(p *analysis.Pass) (source.Span, bool) {
	return firstIn(p, func(union *query.SetOp) *query.Expr {
		for _, branch := range union.Inputs {
			for staysInTask(branch) {
				branch = branch.Info().Input()
			}
			if group, ok := branch.(*query.Aggregate); ok && len(group.Keys) > 0 && group.HasDistinctCall() && group.View == nil {
				return firstWhere(group.Calls, func(call *query.Expr) bool { return call.Distinct })
			}
		}
		return nil
	})
}

func disjointLists(p *analysis.Pass) (source.Span, bool) {
	return firstIn(p, func(filter *query.Filter) *query.Expr {
		var lists map[*query.Column][]*ast.Literal
		return firstWhere(filter.Conditions, func(cond *query.Expr) bool {
			if cond.Func != "in" || cond.Args[0].Kind != query.ColumnRef || cond.Node == nil {
				return false
			}
			column, values := cond.Args[0].Column, testOf(cond.Node).values
			if len(values) < 2 { // one value is an equality
				return false
			}
			if earlier := lists[column]; earlier != nil {
				return disjoint(earlier, values)
			}
			if lists == nil {
				lists = map[*query.Column][]*ast.Literal{}
			}
			lists[column] = values
			return false
		})
	})
}

func textInNumberExclusion(p *analysis.Pass) (source.Span, bool) {
	for _, call := range p.Calls() {
		if call.Func != "not" || call.Args[0].Func != "in" || !call.Args[0].Args[0].Type.IsNumeric() {
			continue
		}
		if item := firstWhere(call.Args[0].Args[1].Args, func(item *query.Expr) bool {
			text, known := plainText(item)
			return known && !hive.IsNumber(text)
		}); item != nil {
			return item.Node.Span(), true
		}
	}
	return source.Span{}, false
}

// filterOnRandomColumn finds a filter on a subquery's rand() whose value is also read further on.
func filterOnRandomColumn(p *analysis.Pass) (source.Span, bool) {
	return firstIn(p, func(filter *query.Filter) *query.Expr {
		return firstWhere(filter.Conditions, func(cond *query.Expr) (found bool) {
			cond.EachColumn(func(c *query.Column) {
				_, selected := c.Origin().Op.(*query.Project)
				found = found || selected && c.Origin().Expr != nil && !c.Origin().Expr.Deterministic() && isReadAfter(p, filter, c)
			})
			return found
		})
	})
}

// isReadAfter reports whether the select list or the aggregate above a filter reads a column.
func isReadAfter(p *analysis.Pass, filter *query.Filter, column *query.Column) bool {
	return anyReadAfter(p, filter, func(value *query.Expr) bool { return usesColumn(value, column) })
}

// castEqualToConstant finds CAST(c AS type) = constant, where the cast cuts c, and c is read further on.
func castEqualToConstant(p *analysis.Pass) (source.Span, bool) {
	return firstIn(p, func(filter *query.Filter) *query.Expr {
		return firstWhere(filter.Conditions, func(cond *query.Expr) bool {
			if cond.Func != "=" || cond.Args[0].Func != "cast" || cond.Args[1].Kind != query.Literal {
				return false
			}
			to, value := cond.Args[0].Type, cond.Args[0].Args[0]
			cuts := to.Kind == hive.Date && value.Type.Kind != hive.Date || to.IsInteger() && value.Type.IsNumeric() && !value.Type.IsInteger()
			return cuts && value.Kind == query.ColumnRef && isReadAfter(p, filter, value.Column)
		})
	})
}

func filterOnGroupingSetKey(p *analysis.Pass) (source.Span, bool) {
	return firstIn(p, func(filter *query.Filter) *query.Expr {
		below := filter.Input()
		if project, ok := below.(*query.Project); ok {
			below = project.Input()
		}
		group, ok := below.(*query.Aggregate)
		if !ok || group.GroupingSets == 0 {
			return nil
		}
		return firstWhere(filter.Conditions, group.TestsOptionalKey)
	})
}

// groupsBySortedBuckets finds a GROUP BY of just the columns by which a table is bucketed and sorted.
func groupsBySortedBuckets(p *analysis.Pass) (source.Span, bool) {
	return firstOp(p, func(group *query.Aggregate) bool {
		below := group.Input()
		if filter, ok := below.(*query.Filter); ok {
			below = filter.Input()
		}
		scan, ok := below.(*query.Scan)
		if !ok || scan.Table == nil || len(group.Keys) == 0 || group.GroupingSets > 0 || group.HasDistinctCall() {
			return false
		}
		sorted := scan.Table.SortColumns
		return len(sorted) == len(group.Keys) && len(scan.Table.BucketColumns) <= len(sorted) && !slices.ContainsFunc(group.Keys, func(key *query.Expr) bool {
			return key.Kind != query.ColumnRef || !slices.ContainsFunc(sorted, func(c catalog.SortColumn) bool { return c.Name == key.Column.Name })
		})
	})
}

// writeOfExplodedUnion finds a LATERAL VIEW that stands between a UNION ALL and a write, with no shuffle on either side.
func writeOfExplodedUnion(p *analysis.Pass) (source.Span, bool) {
	for _, sink := range p.Query.Sinks {
		var view *query.LateralView
		for op := sink.Input(); sink.Kind != query.ToClient && staysInTask(op); op = op.Info().Input() {
			if lateral, ok := op.(*query.LateralView); ok && !lateral.InSelect {
				view = lateral
			}
			if union, ok := op.Info().Input().(*query.SetOp); ok && union.Kind == query.Union && view != nil {
				return view.Span, true
			}
		}
	}
	return source.Span{}, false
}

func staysInTask(op query.Op) bool {
	switch op.(type) {
	case *query.Project, *query.Filter, *query.Ref, *query.LateralView:
		return true
	}
	return false
}

func aggregatesDifferingInCase(p *analysis.Pass) (source.Span, bool) {
	return firstIn(p, func(group *query.Aggregate) *query.Expr {
		if len(group.Calls) < 2 {
			return nil
		}
		// The calls all differ, so two that are alike in lower case differ in their strings.
		seen := map[string]bool{}
		return firstWhere(group.Calls, func(call *query.Expr) bool {
			if group.View != nil || call.Node == nil || p.HasVariableIn(call.Node.Span()) {
				return false
			}
			text := p.File.Slice(call.Node.Span())
			if !strings.ContainsAny(text, `'"`) {
				return false
			}
			text = strings.ToLower(text)
			repeated := seen[text]
			seen[text] = true
			return repeated
		})
	})
}
