package query

import (
	"fmt"
	"slices"

	"hadvise/advisor/hive"
	"hadvise/advisor/session"
	"hadvise/sqlsets/ast"
)

// nesting says where a subquery in an expression stands in its outer block, and how it refers to that block.
type nesting struct {
	// at is the outer block's clause. It is empty in any other scope.
	at clause
	// byQualifier reports a use of the outer block's column under its qualifier. Without the optimizer, Hive sees no other.
	byQualifier bool
	// hidden reports a variable in WHERE, which may be such a use.
	hidden bool
}

var subqueryAsValue = grammar{"a subquery as a value", hive.V20}

func (r *resolver) refuseSubquery(where sessionTest, node ast.Node, subject, message string) {
	r.reject(Rejection{Topic: Subqueries, Span: node.Span(), Subject: subject, Message: message, Where: where})
}

// checkSubquery checks a subquery once it is bound. node is the whole test or value, and inner the subquery's scope.
func (b *block) checkSubquery(join *Join, node ast.Expr, q *ast.Query, inner *scope, out output) {
	operand := operandOf(node)
	switch {
	case b.refuseSubqueryPlace(node):
	case len(items(operand)) > 1:
		b.refuseSubquery(nil, operand, "columns", "Hive rejects several values before a subquery, which can have only one column. Write EXISTS, with a condition for each.")
	case join.Subquery != Exists && join.Subquery != NotExists && len(out.fields) > 1 && !HasStar(out.fields):
		b.reject(Rejection{Topic: Subqueries, Span: q.Span(), Subject: "columns", Basis: out.basis,
			Message: fmt.Sprintf("This subquery can have only one column, and has %d, so Hive rejects it. Select just the one to compare.", len(out.fields))})
	case isSubquery(ast.Unparen(operand)):
		b.refuseSubquery(nil, operand, "operand", "Hive rejects a subquery on the left of IN, ANY or ALL. Join it to the outer query, and test its column.")
	default:
		if sel, ok := q.Body.(*ast.Select); ok {
			b.checkSubqueryBody(join, node, q, sel, inner)
		}
		if need := b.subqueryNeed(join, node, q, inner); need.what != "" {
			need.since = max(need.since, hive.V22)
			b.needOptimizer(Subqueries, node, need)
		}
	}
	b.subqueryCount++
}

// operandOf returns the value that a subquery's rows are compared with, or nil.
func operandOf(node ast.Expr) ast.Expr {
	switch node := node.(type) {
	case *ast.Unary:
		return operandOf(ast.Unparen(node.X))
	case *ast.In:
		return node.X
	case *ast.Quantified:
		return node.Left
	}
	return nil
}

func isSubquery(node ast.Expr) bool {
	switch node := node.(type) {
	case *ast.Subquery, *ast.Exists:
		return true
	case *ast.In:
		return node.Query != nil
	}
	return false
}

// refuseSubqueryPlace rejects a subquery where no release takes one, and reports whether it did.
func (b *block) refuseSubqueryPlace(node ast.Expr) bool {
	var place string
	switch {
	case b.inside.aggregate != nil:
		place = "inside the aggregate " + b.inside.aggregate.Name + "()"
	case b.inside.window != nil:
		place = "inside the window function " + b.inside.window.Name + "()"
	case b.at == inSelect && b.sel.Distinct:
		place = "in SELECT DISTINCT"
	case b.at == inOn, b.at == inLateralView, b.at == inGroupBy, b.at == inOrderBy, b.at == inSortBy:
		place = "in " + string(b.at)
	default:
		return false
	}
	b.refuseSubquery(nil, node, "place", "Hive rejects a subquery "+place+". Select it in a subquery in FROM, and use that column here.")
	return true
}

// checkSubqueryBody rejects what the optimizer cannot turn into a join.
func (b *block) checkSubqueryBody(join *Join, node ast.Expr, q *ast.Query, sel *ast.Select, inner *scope) {
	exists, correlated := join.Subquery == Exists || join.Subquery == NotExists, len(inner.correlated) > 0
	aggregatesAll := inner.aggregates && sel.GroupBy == nil && !inner.hidden
	untilHive4 := func(s session.Session) bool { return s.Version() < hive.V40 || !b.query.Optimized(s) }
	if correlated && inner.callsWindow {
		b.refuseSubquery(func(s session.Session) bool { return !exists || untilHive4(s) }, node, "window",
			"Hive rejects a window function in a correlated subquery. Compute the window in a subquery in FROM.")
	}
	if correlated && exists && aggregatesAll {
		b.refuseSubquery(untilHive4, node, "aggregate",
			"Hive rejects EXISTS over an aggregate without GROUP BY, which always yields a row. Select 1 in place of the aggregate.")
	}
	if correlated && exists && q.Limit != nil && limitValue(q.Limit.Offset) > 0 {
		b.refuseSubquery(b.optimizerIsFinal, q.Limit, "offset", "Hive rejects an offset in a correlated EXISTS. Count the matching rows, and compare the count.")
	}
	test, ok := node.(*ast.Quantified)
	switch {
	case !ok:
	case test.All && test.Op == ast.OpEq, !test.All && test.Op == ast.OpNe:
		b.refuseSubquery(b.optimizedHive4, node, "operator", "Hive rejects = ALL and <> ANY. Compare with the subquery's min() and max().")
	case correlated && aggregatesAll && test.Op != ast.OpEq && test.Op != ast.OpNe:
		b.refuseSubquery(b.optimizedHive4, node, "aggregate",
			"Hive rejects ANY or ALL over a correlated aggregate without GROUP BY. That yields one value, so leave out ANY or ALL.")
	}
}

// optimizedHive4 reports a session in which the optimizer of Hive 4 runs, and its failure fails the statement.
func (r *resolver) optimizedHive4(s session.Session) bool {
	return s.Version() >= hive.V40 && r.query.Optimized(s) && !fallsBack(s, "always")
}

// optimizerIsFinal reports a session in which Hive does not try again without the optimizer once that fails.
func (r *resolver) optimizerIsFinal(s session.Session) bool {
	return r.query.Optimized(s) && fallsBack(s, "never")
}

// subqueryNeed says what keeps Hive from compiling a subquery without the optimizer. Its own rewrite takes
// one IN or EXISTS in each clause, as a condition of its own.
func (b *block) subqueryNeed(join *Join, node ast.Expr, q *ast.Query, inner *scope) (need optimizerNeed) {
	_, quantified := node.(*ast.Quantified)
	sel, _ := q.Body.(*ast.Select)
	need.advice = "Write it as a join."
	switch {
	case b.at == "":
	case b.at == inSelect && node != b.item:
		need.what, need.since = "a subquery inside an expression of the select list", hive.V30
		if join.Subquery == Scalar {
			need.grammar = subqueryAsValue
		}
	case join.Subquery == Scalar:
		need.what, need.grammar = "a subquery as a value", subqueryAsValue
	case b.at == inSelect:
		need.what = "a subquery in the select list"
	case quantified:
	case join.Kind == LeftOuter:
		need.what = "IN or EXISTS with a subquery inside OR, CASE or another expression"
	case b.subqueryCount > 0:
		need.what = "several subqueries in one clause"
	case b.scope.nesting.at != "":
		need.what = "a subquery in a condition of another subquery"
	case sel == nil || inner.hidden:
	case sel.From == nil:
		need.what = "a subquery without FROM"
	default:
		need.what, need.advice = b.correlationNeed(node, inner)
	}
	return need
}

func (b *block) correlationNeed(node ast.Expr, inner *scope) (what, advice string) {
	isOuter := func(e *Expr) bool { return e.Kind == ColumnRef && e.traits&usesOuter != 0 }
	isInner := func(e *Expr) bool { return e.Kind == ColumnRef && !isOuter(e) }
	operand := operandOf(node)
	switch {
	case operand == nil && !inner.nesting.byQualifier && !inner.nesting.hidden:
		return "EXISTS with no condition on a qualified column of the outer query", "Add a condition on a column of the outer query, and qualify that column."
	case operand != nil && b.at == inWhere && len(b.scope.relations) > 1 && !slices.ContainsFunc(b.scope.relations, isGenerated) && hasBareName(operand):
		return "a name without its qualifier before IN, after a join", "Qualify the column."
	}
	for _, cond := range inner.correlated {
		switch {
		case !cond.any(isInner):
			return "a subquery's condition on the outer query alone", "Move the condition to the outer query."
		case cond.Func == "or", slices.ContainsFunc(cond.Args, func(arg *Expr) bool { return arg.any(isInner) && arg.any(isOuter) }):
			return "a subquery's condition that mixes its columns with the outer query's", "Write it as a join."
		case !isEquality(cond):
			b.refuseSubquery(func(s session.Session) bool { return !s.Profile().Allows(session.NonEquiJoin, s.Version() >= hive.V22) }, cond.Node,
				"correlation", "Hive correlates a subquery with the outer query only by equalities. Write it as a join, and test the rest in WHERE.")
		}
	}
	return "", ""
}

func isGenerated(rel *relation) bool { return rel.generated }

// any reports whether the test holds for e or a part of it that uses columns.
func (e *Expr) any(test func(*Expr) bool) bool {
	return e.traits&usesColumn != 0 && (test(e) || slices.ContainsFunc(e.Args, func(arg *Expr) bool { return arg.any(test) }))
}

func hasBareName(e ast.Expr) bool {
	return ast.Any(e, func(node ast.Node) bool {
		name, ok := node.(*ast.Column)
		return ok && len(name.Parts) == 1 && !name.Parts[0].Hole
	})
}

// checkOuterName checks a subquery's use of a column of a block around it.
func (b *block) checkOuterName(name *ast.Column) {
	outer := b.scope.outer
	if b.scope.nesting.at == "" {
		return
	}
	first := name.Parts[0].Name
	b.scope.nesting.byQualifier = b.scope.nesting.byQualifier || len(name.Parts) > 1 && b.at == inWhere
	switch {
	case outer.relation(first) == nil && !outer.knows(first) && !outer.hidden && (len(name.Parts) > 1 || len(outer.stars()) == 0):
		b.refuseSubquery(nil, name, "outer "+name.BareName(), "A subquery sees only the query directly around it, so Hive rejects "+name.Dotted()+" here. Join the middle query to that table.")
	case b.at == inSelect, b.at == inGroupBy, b.at == inHaving, b.at == inOrderBy:
		b.refuseSubquery(nil, name, "outer "+name.BareName(), "Hive rejects the outer query's column "+name.Dotted()+" in "+string(b.at)+" of a subquery. Use it only in the subquery's WHERE.")
	case b.at == inOn && b.joining.Optional() != 0:
		b.refuseSubquery(nil, name, "outer "+name.BareName(), "Hive rejects the outer query's column "+name.Dotted()+" in ON of a subquery's outer join. Move the condition to the subquery's WHERE.")
	case b.at == inOn:
		b.refuseSubquery(before(hive.V40), name, "outer "+name.BareName(), "Hive rejects the outer query's column "+name.Dotted()+" in ON of a subquery. Move the condition to the subquery's WHERE.")
	}
}
