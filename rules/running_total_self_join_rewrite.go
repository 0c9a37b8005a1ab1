package rules

import (
	"fmt"
	"slices"
	"strings"

	"hadvise/advisor/analysis"
	"hadvise/advisor/query"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

// asWindow returns the option that drops the join, and runs a window over the groups. It keeps what the join
// does to rows with a NULL key, which it drops, and to a group of several rows, whose totals it multiplies.
func (t runningTotal) asWindow(p *analysis.Pass) (analysis.Option, bool) {
	sel := selectAround(p, t.join.Span)
	if t.join.View != nil || sel == nil || !t.isPlain(p, sel) {
		return analysis.Option{}, false
	}
	tables := [...]ast.Relation{sel.From.First, sel.From.Joins[0].Right}
	kept, dropped := tables[t.kept].(*ast.Table), tables[1-t.kept].(*ast.Table)
	filters, ok := t.filters(p)
	edits, rewritten := t.windowCalls(p, sel, kept, dropped)
	if !ok || !rewritten {
		return analysis.Option{}, false
	}
	clauses := source.Span{Start: sel.From.First.Span().Start, End: sel.From.Span().End}
	if sel.Where != nil {
		clauses.End = sel.Where.Span().End
	}
	text := p.File.Slice(kept.Span()) + commentsIn(p, clauses, source.Span{}) + " WHERE " + strings.Join(filters, " AND ")
	return analysis.Option{
		Title: "drop the join, and add up the groups " + t.over(p),
		Edits: append(edits, source.Replace(clauses, text)),
		Risk:  "it rewrites the query, and sums of decimals get another type",
	}, true
}

// isPlain reports an inner join of two aliases of one table by <= or >=, which is grouped by its keys and by nothing of the other side.
func (t runningTotal) isPlain(p *analysis.Pass, sel *ast.Select) bool {
	if sel.From == nil || len(sel.From.Joins) != 1 || sel.From.Joins[0].Using != nil || sel.Having != nil || sel.Distinct || len(sel.Hints) > 0 ||
		t.join.Kind != query.Inner || t.group.GroupingSets > 0 || t.group.KeysUnknown || t.order.Func != "<=" && t.order.Func != ">=" {
		return false
	}
	left, _ := sel.From.First.(*ast.Table)
	right, _ := sel.From.Joins[0].Right.(*ast.Table)
	if left == nil || right == nil || left.Alias == nil || right.Alias == nil || left.Sample != nil || right.Sample != nil ||
		left.Name.Name != right.Name.Name || left.Name.Database != right.Name.Database {
		return false
	}
	isCall := func(node ast.Node) bool { _, ok := node.(*ast.Call); return ok }
	ordersByTotal := func(node ast.Node) bool {
		q, ok := node.(*ast.Query)
		return ok && q.Body == ast.QueryBody(sel) && (len(q.Holes) > 0 || q.OrderBy != nil && ast.Any(q.OrderBy, isCall))
	}
	ungrouped := func(key *query.Expr) bool { return key.Node == nil || !slices.ContainsFunc(t.group.Keys, key.Equal) }
	return !slices.ContainsFunc(p.Nodes(), ordersByTotal) && !slices.ContainsFunc(t.partition(), ungrouped) &&
		!slices.ContainsFunc(t.join.Keys, func(k query.JoinKey) bool { return k.NullSafe }) &&
		!slices.ContainsFunc(t.group.Keys, func(key *query.Expr) bool { return t.uses(key, 1-t.kept) })
}

// uses reports whether an expression may read a column of one input.
func (t runningTotal) uses(e *query.Expr, side int) (found bool) {
	e.EachColumn(func(c *query.Column) { found = found || c.Op == nil || t.sideOf(c) == side })
	return found
}

// filters returns the conditions of the new WHERE. It reports false unless both sides are filtered alike.
func (t runningTotal) filters(p *analysis.Pass) (texts []string, ok bool) {
	var sides [2][]*query.Expr
	for _, cond := range t.conditions {
		isKey := slices.ContainsFunc(t.join.Keys, func(k query.JoinKey) bool { return k.Condition == cond })
		switch own, other := t.uses(cond, t.kept), t.uses(cond, 1-t.kept); {
		case isKey || cond == t.order:
		case own == other || cond.Node == nil:
			return nil, false
		case own:
			text := p.File.Slice(cond.Node.Span())
			if cond.Func == "or" {
				text = "(" + text + ")"
			}
			sides[0], texts = append(sides[0], cond), append(texts, text)
		default:
			sides[1] = append(sides[1], cond)
		}
	}
	for i, side := range sides {
		for _, cond := range side {
			if !slices.ContainsFunc(sides[1-i], func(twin *query.Expr) bool { return sameValue(cond, twin) }) {
				return nil, false
			}
		}
	}
	for _, key := range append(t.partition(), t.sortExpr()) {
		texts = append(texts, p.File.Slice(key.Node.Span())+" IS NOT NULL")
	}
	return texts, true
}

func (t runningTotal) sortExpr() *query.Expr {
	return t.order.Args[slices.IndexFunc(t.order.Args, func(e *query.Expr) bool { return e.Column == t.sortKey })]
}

// over writes the window. Where no two groups tie, it says ROWS, which Hive can stream.
func (t runningTotal) over(p *analysis.Pass) string {
	var keys []string
	for _, key := range t.partition() {
		keys = append(keys, p.File.Slice(key.Node.Span()))
	}
	text := "ORDER BY " + p.File.Slice(t.sortExpr().Node.Span())
	if len(keys) > 0 {
		text = "PARTITION BY " + strings.Join(keys, ", ") + " " + text
	}
	if (t.order.Func == "<=") == (t.order.Args[0].Column == t.sortKey) {
		text += " DESC"
	}
	if len(t.group.Keys) == len(keys)+1 {
		text += " ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW"
	}
	return "OVER (" + text + ")"
}

// windowForms gives each aggregate of the pairs from the groups' own. %[1]s is the argument and %[2]s the window.
// min and max have none: with min(min(x)) OVER and max(max(x)) OVER in its list, the query fails on Hive 3.1.
var windowForms = map[string]string{
	"count": "count(*) * sum(count(%[1]s)) %[2]s",
	"sum":   "count(*) * sum(sum(%[1]s)) %[2]s",
	"avg":   "sum(sum(%[1]s)) %[2]s / sum(count(%[1]s)) %[2]s",
}

// windowCalls returns the edits of the select list. It reports false for an aggregate that has no such form.
func (t runningTotal) windowCalls(p *analysis.Pass, sel *ast.Select, kept, dropped *ast.Table) (edits []source.Edit, ok bool) {
	ok = !slices.ContainsFunc(t.group.Calls, func(call *query.Expr) bool {
		return windowForms[call.Func] == "" || call.Distinct || len(call.Args) > 1 || t.uses(call, t.kept)
	})
	for _, item := range sel.Items {
		ast.Inspect(item, func(node ast.Node) bool {
			call, isCall := node.(*ast.Call)
			if !isCall || windowForms[call.Name] == "" && call.Over == nil {
				return true
			}
			if ok = ok && call.Over == nil; !ok {
				return false
			}
			argument := "*"
			if len(call.Args) > 0 {
				argument = requalified(p, call.Args[0], dropped.Alias, kept.Alias)
			}
			text := fmt.Sprintf(windowForms[call.Name], argument, t.over(p))
			if item.Expr != ast.Expr(call) {
				text = "(" + text + ")"
			}
			edits = append(edits, source.Replace(call.Span(), text))
			return false
		})
	}
	return edits, ok
}

// requalified returns an expression's text with one alias in place of another.
func requalified(p *analysis.Pass, e ast.Expr, from, to *ast.Ident) string {
	var edits []source.Edit
	ast.Inspect(e, func(node ast.Node) bool {
		if column, ok := node.(*ast.Column); ok && len(column.Parts) > 1 && column.Parts[0].Name == from.Name {
			edits = append(edits, source.Replace(column.Parts[0].Span(), p.File.Slice(to.Span())))
		}
		return true
	})
	return p.File.Apply(e.Span(), source.SortEdits(edits))
}
