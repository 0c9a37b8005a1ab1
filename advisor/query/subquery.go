package query

import (
	"hadvise/advisor/hive"
	"hadvise/sqlsets/ast"
)

// subquery is a bound subquery that is yet to be joined to its block.
type subquery struct {
	join  *Join
	node  ast.Expr
	right Op
}

// subqueryCondition lowers node to a semi or anti join if it is [NOT] IN or [NOT] EXISTS.
func (b *block) subqueryCondition(node ast.Expr) bool {
	inner, not := node, false
	if unary, ok := node.(*ast.Unary); ok && unary.Op == ast.OpNot {
		inner, not = ast.Unparen(unary.X), true
	}
	join := &Join{Kind: LeftSemi}
	if in, ok := inner.(*ast.In); ok && in.Query != nil {
		if not = not != in.Not; not {
			join.Kind, join.Subquery = LeftAnti, NotIn
		} else {
			join.Subquery = In
		}
		b.lower(join, node, in.Query, in.X, "=")
		return true
	}
	if exists, ok := inner.(*ast.Exists); ok {
		if join.Subquery = Exists; not {
			join.Kind, join.Subquery = LeftAnti, NotExists
		}
		b.lower(join, node, exists.Query, nil, "")
		return true
	}
	return false
}

// subqueryValue lowers a subquery to an outer join, and returns a reference to its result.
func (b *block) subqueryValue(node ast.Expr) *Expr {
	join := &Join{Kind: LeftOuter, Subquery: In}
	result := b.newColumn("", hive.Boolean.Type(), join)
	switch node := node.(type) {
	case *ast.In:
		if node.Not {
			join.Subquery = NotIn
		}
		b.lower(join, node, node.Query, node.X, "=")
	case *ast.Quantified:
		b.lower(join, node, node.Query, node.Left, node.Op.String())
	case *ast.Exists:
		join.Subquery = Exists
		b.lower(join, node, node.Query, nil, "")
	case *ast.Subquery:
		join.Subquery = Scalar
		if fields := b.lower(join, node, node.Query, nil, ""); len(fields) > 0 {
			result.Type, result.From = fields[0].Column.Type, []*Column{fields[0].Column}
		}
	}
	return refer(result, node)
}

// lower resolves a subquery, and queues its join. operand, if any, is compared with the subquery's columns.
func (b *block) lower(join *Join, node ast.Expr, q *ast.Query, operand ast.Expr, comparison string) []Field {
	var operands []*Expr
	if operand != nil {
		operands = b.bindAll(items(operand))
	}
	inner := &scope{outer: b.scope, nesting: nesting{at: b.at}}
	join.firstRight = len(b.query.Ops)
	out := b.nestedQuery(q, inner)
	b.checkSubquery(join, node, q, inner, out)
	for i, left := range operands[:min(len(operands), len(out.fields))] {
		join.On = append(join.On, b.test(node, comparison, left, out.fields[i].Column.Value()))
	}
	join.On = append(join.On, inner.correlated...)
	// Without a schema, the outer block's columns pass for the subquery's own.
	join.KeysUnknown = join.Subquery != Scalar && len(join.On) == 0 && len(inner.stars()) > 0
	b.subqueries = append(b.subqueries, subquery{join, node, out.op})
	return out.fields
}

// joinSubqueries joins the pending subqueries to the block's rows, and returns the block's operator.
func (b *block) joinSubqueries() Op {
	for _, pending := range b.subqueries {
		b.groupedAll(pending.join.On)
		b.addJoin(pending.join, pending.node, b.op, pending.right)
		b.op = pending.join
	}
	b.subqueries = nil
	return b.op
}
