package query

import (
	"fmt"
	"slices"

	"hadvise/advisor/estimate"
	"hadvise/advisor/hive"
	"hadvise/advisor/session"
	"hadvise/sqlsets/ast"
)

// enclosing holds the aggregate call and the window call whose parts are being bound.
type enclosing struct{ aggregate, window *ast.Call }

// checkCall rejects a call that stands where its kind of function cannot.
func (b *block) checkCall(call *ast.Call, kind hive.FunctionKind) {
	switch {
	case call.Over != nil:
		b.checkWindowPlace(call, kind)
	case call.WithinGroup != nil:
		b.checkWithinGroup(call, kind)
		b.checkAggregatePlace(call)
	case kind == hive.Aggregate:
		b.checkAggregatePlace(call)
	case kind == hive.Window:
		b.checkMissingOver(call)
	case kind == hive.Table:
		b.refuse(call, call.Name, "Hive accepts the table function "+call.Name+"() only in LATERAL VIEW, or as the whole of a select list. "+
			"Move it to a LATERAL VIEW, and use its column here.")
	case call.Distinct && kind != "":
		b.refuse(call, call.Name, "Hive rejects DISTINCT in "+call.Name+"(), which is not an aggregate. Remove it, or write SELECT DISTINCT.")
	}
	if call.Distinct && call.Star || kind == hive.Aggregate && slices.ContainsFunc(call.Args, ast.IsStar) {
		b.refuse(call, call.Name, "Hive rejects this * as an argument of "+call.Name+"(). Name the columns.")
	}
}

func (b *block) checkAggregatePlace(call *ast.Call) {
	switch {
	case b.inside.aggregate != nil:
		b.refuse(call, call.Name, fmt.Sprintf("Hive rejects the aggregate %s() inside the aggregate %s(). Compute the inner one in a subquery.",
			call.Name, b.inside.aggregate.Name))
	case b.at == inOn, b.at == inLateralView, b.at == inGroupBy, b.at == inSortBy, b.at == inWhere && (b.scope.nesting.at == inWhere || b.scope.nesting.at == inSelect):
		b.refuseIn(call, "aggregate")
	}
}

func (b *block) refuseIn(call *ast.Call, kind string) {
	advice := "Compute it in a subquery."
	if b.at == inSortBy {
		advice = "Select it, and use its alias here."
	}
	b.refuse(call, call.Name, fmt.Sprintf("Hive rejects the %s %s() in %s. %s", kind, call.Name, b.at, advice))
}

func (b *block) checkWindowPlace(call *ast.Call, kind hive.FunctionKind) {
	switch {
	case kind != "" && kind != hive.Aggregate && kind != hive.Window:
		b.refuse(call, call.Name, "Hive rejects OVER after "+call.Name+"(), which is neither an aggregate nor a window function. Put OVER after the call that it belongs to.")
	case b.inside.aggregate != nil:
		b.refuse(call, call.Name, fmt.Sprintf("Hive rejects the window function %s() inside the aggregate %s(). Compute the window in a subquery.",
			call.Name, b.inside.aggregate.Name))
	case b.at == inOn, b.at == inLateralView, b.at == inGroupBy, b.at == inHaving, b.at == inSortBy:
		b.refuseIn(call, "window function")
	case call.IgnoreNulls && kind != "" && call.Name != "first_value" && call.Name != "last_value":
		b.refuseOn(since(hive.V40), call, call.Name, "Hive rejects IGNORE NULLS after "+call.Name+"(). Only first_value() and last_value() take it.")
	}
}

func (b *block) checkMissingOver(call *ast.Call) {
	if isOffsetCall(call) && (b.inside.window != nil || b.at != inSelect && b.at != inHaving) {
		return // it takes the window of the call around it, or Hive does not look
	}
	if b.scope.hidden || b.sel != nil && slices.ContainsFunc(b.sel.Items, hasHoleForAlias) {
		return // a variable may hold the OVER clause
	}
	// Hive 4 takes these for aggregates, so it rejects them only beside an ungrouped column.
	passes := ranksHypothetically(call) && b.sel != nil && (b.sel.GroupBy != nil || len(b.sel.Items) == 1)
	b.refuseOn(func(s session.Session) bool { return !passes || s.Version() < hive.V40 }, call, call.Name,
		"Hive rejects the window function "+call.Name+"() without OVER. Add OVER (PARTITION BY ... ORDER BY ...).")
}

func hasHoleForAlias(item *ast.SelectItem) bool { return item.Alias != nil && item.Alias.Hole }

func isOffsetCall(call *ast.Call) bool { return call.Name == "lag" || call.Name == "lead" }

// ranksHypothetically reports a window function that is also an aggregate, with WITHIN GROUP.
func ranksHypothetically(call *ast.Call) bool {
	return hive.LookupFunction(call.Name).Ranks()
}

func (b *block) checkWithinGroup(call *ast.Call, kind hive.FunctionKind) {
	switch keys := len(call.WithinGroup.Items); {
	case kind == "":
	case !ranksHypothetically(call) && call.Name != "percentile_cont" && call.Name != "percentile_disc":
		b.refuseOn(since(hive.V40), call, call.Name, "Hive rejects WITHIN GROUP after "+call.Name+"(). Only percentile_cont(), percentile_disc() and the ranking functions take it.")
	case keys != len(call.Args):
		b.refuseOn(since(hive.V40), call, call.Name, fmt.Sprintf("Hive needs one argument of %s() for each key in WITHIN GROUP, and finds %d for %d. Make them match.",
			call.Name, len(call.Args), keys))
	}
}

// checkGenerator checks a select list that is one call of a table function.
func (b *block) checkGenerator(call *ast.Call) {
	var beside string
	switch sel := b.sel; {
	case kindOf(call.Name, b.session) != hive.Table:
		return
	case call.Over != nil:
		beside = "OVER"
	case sel.Distinct:
		beside = "DISTINCT"
	case sel.GroupBy != nil:
		beside = "GROUP BY"
	case len(sel.Views) > 0 || sel.From != nil && isLateral(sel.From.First):
		beside = "LATERAL VIEW"
	default:
		return
	}
	b.refuseGenerator(call, beside)
}

func (b *block) refuseGenerator(call *ast.Call, beside string) {
	b.refuse(call, call.Name, "Hive rejects the table function "+call.Name+"() in a select list together with "+beside+". Move the call to a LATERAL VIEW.")
}

// checkAliases checks the names for the columns of a table function.
func (r *resolver) checkAliases(call *Expr, aliases []*ast.Ident, columns int) {
	node, ok := call.Node.(*ast.Call)
	if !ok || len(aliases) == 0 || slices.ContainsFunc(aliases, func(name *ast.Ident) bool { return name.Hole }) {
		return
	}
	if columns == 0 {
		columns = countGenerated(call)
	}
	if columns > 0 && columns != len(aliases) {
		r.reject(Rejection{Topic: Structure, Span: aliases[0].Span().Join(aliases[len(aliases)-1].Span()), Subject: node.Name, Basis: r.typeBasis(call),
			Message: fmt.Sprintf("%s() yields %s here, so Hive rejects %s. Give each column one alias.",
				node.Name, estimate.Count(int64(columns), "column"), estimate.Count(int64(len(aliases)), "name"))})
	}
}

// countGenerated returns how many columns a table function yields, or 0 when that is unknown.
func countGenerated(call *Expr) int {
	if len(call.Args) == 0 || slices.ContainsFunc(call.Args, func(arg *Expr) bool { return arg.Kind == Hole }) {
		return 0
	}
	switch call.Func {
	case "json_tuple", "parse_url_tuple":
		return len(call.Args) - 1
	case "inline":
		return len(call.Args[0].Type.Element().Fields())
	case "stack":
		if rows, ok := call.Args[0].integer(); ok && rows > 0 && rows < int64(len(call.Args)) {
			return (len(call.Args) - 2 + int(rows)) / int(rows)
		}
	}
	return 0
}

// checkAliasList rejects AS (a, b) after what yields one value.
func (b *block) checkAliasList(item *ast.SelectItem) {
	if len(item.Aliases) < 2 {
		return
	}
	if call, ok := ast.Unparen(item.Expr).(*ast.Call); ok {
		if kind := kindOf(call.Name, b.session); kind == "" || kind == hive.Table {
			return
		}
	}
	b.refuse(item, "aliases", "Hive accepts a list of aliases only after a table function. Give this value one alias.")
}
