package change

import (
	"slices"
	"strings"

	"hadvise/advisor/analysis"
	"hadvise/advisor/hive"
	"hadvise/advisor/query"
	"hadvise/advisor/session"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

func nullsAreGreatest(s session.Session) bool { return s.On("hive.default.nulls.last") }

var nullOrder = difference{
	cause: "the order of NULLs", isNew: nullsAreGreatest,
	older:  "sorts NULL below every value",
	newer:  "sorts NULL above every value",
	advice: "If a key can be NULL, other rows come first.",
}

func (s sides) checkNullOrder() {
	limited, columns := s.limitsAndFilters()
	// Keys are matched by their text, since a window that several calls repeat is resolved only once.
	nullableKeys := map[string]bool{}
	note := func(keys []query.SortKey) {
		for _, k := range keys {
			if k.Expr.Node != nil && columns.mayBeNull(k.Expr) {
				nullableKeys[s.spelling(k.Expr.Node)] = true
			}
		}
	}
	seen := map[source.Span]bool{}
	innerOrderIsSeen := !dropsInnerSorts(s.to) && slices.ContainsFunc(s.Nodes(), s.seesRowOrder)
	_, isView := s.Node.(*ast.CreateView)
	outerOrderIsSeen := (!isView || !dropsInnerSorts(s.to)) && slices.ContainsFunc(s.Compiled().Sinks, printsRows)
	for op := range s.ownOps() {
		switch op := op.(type) {
		case *query.Window:
			note(op.Order)
		case *query.Sort:
			if len(op.Order) > 0 && op.Order[0].Expr.Node != nil && (limited[op] || op.Nested && innerOrderIsSeen || !op.Nested && outerOrderIsSeen) {
				seen[op.Order[0].Expr.Node.Span()] = true
				note(op.Order)
			}
		}
	}
	s.reportNullOrders(nullableKeys, seen)
}

// limitsAndFilters returns the operators that a LIMIT reads, and what the filters show about NULLs.
func (s sides) limitsAndFilters() (limited map[query.Op]bool, columns nullable) {
	limited, columns = map[query.Op]bool{}, nullable{}
	for op := range s.ownOps() {
		switch op := op.(type) {
		case *query.Limit:
			limited[op.Input()] = true
		case *query.Filter:
			columns.addFilter(op)
		}
	}
	return limited, columns
}

func (s sides) spelling(e ast.Expr) string {
	return strings.ToLower(strings.Join(strings.Fields(s.File.Slice(ast.Unparen(e).Span())), ""))
}

// reportNullOrders reports each window with a nullable key, and each such sort whose first key is in seen.
func (s sides) reportNullOrders(nullableKeys map[string]bool, seen map[source.Span]bool) {
	// needsOneKey has each window's order, and says whether Hive 1 rejects a second key in it.
	needsOneKey := map[*ast.Ordering]bool{}
	for _, node := range s.Nodes() {
		if call, ok := node.(*ast.Call); ok && call.Over != nil {
			needsOneKey[call.Over.Order] = !hive.LookupFunction(call.Name).IgnoresFrame()
		} else if named, ok := node.(*ast.NamedWindow); ok {
			needsOneKey[named.Window.Order] = true
		}
		order, ok := node.(*ast.Ordering)
		if !ok {
			continue
		}
		oneKey, inWindow := needsOneKey[order]
		if !inWindow && !seen[ast.Unparen(order.Items[0].Expr).Span()] {
			continue
		}
		var items []*ast.OrderItem
		for i, item := range order.Items {
			if item.Nulls == "" && nullableKeys[s.spelling(item.Expr)] && (i == 0 || !s.testsNull(order.Items[i-1].Expr, item.Expr)) {
				items = append(items, item)
			}
		}
		if len(items) > 0 {
			s.reportDifference(nullOrder, order.Span(), analysis.Finding{Options: s.keepNullOrder(items, !oneKey && (!inWindow || !hasCall(order)))})
		}
	}
}

// hasCall reports a call, which may be an aggregate. Hive 1 rejects IS NULL over one in a window.
func hasCall(order *ast.Ordering) bool {
	return ast.Any(order, func(node ast.Node) bool {
		_, isCall := node.(*ast.Call)
		return isCall
	})
}

// keepNullOrder returns the options that spell out the old order. NULLS FIRST came with Hive 2.1, so an older
// cluster needs an IS NULL key instead, which portableFits says that it would accept.
func (s sides) keepNullOrder(items []*ast.OrderItem, portableFits bool) []analysis.Option {
	standard := analysis.Option{Title: "add NULLS FIRST or NULLS LAST, as it is today", Safe: true}
	portable := analysis.Option{Title: "sort by KEY IS NULL before each key", Safe: true}
	for _, item := range items {
		nulls, direction := " NULLS LAST", ""
		if item.Desc == nullsAreGreatest(s.from) {
			nulls, direction = " NULLS FIRST", " DESC"
		}
		text := s.File.Slice(item.Expr.Span())
		switch item.Expr.(type) {
		case *ast.Column, *ast.Call, *ast.Cast:
		case *ast.Literal:
			portableFits = false
		default:
			text = "(" + text + ")"
		}
		standard.Edits = append(standard.Edits, source.Insert(item.Span().End, nulls))
		portable.Edits = append(portable.Edits, source.Insert(item.Span().Start, text+" IS NULL"+direction+", "))
	}
	if behavesAs(s.from) < hive.V21 && portableFits {
		return []analysis.Option{portable, standard}
	}
	return []analysis.Option{standard}
}

// testsNull reports a sort key that decides where the NULLs of the next one go.
func (s sides) testsNull(key, next ast.Expr) bool {
	test, ok := ast.Unparen(key).(*ast.Is)
	return ok && test.What == "null" && s.spelling(test.X) == s.spelling(next)
}
