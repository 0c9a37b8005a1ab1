package rules

import (
	"slices"

	"hadvise/advisor/query"
	"hadvise/sqlsets/ast"
)

// This file holds the questions that several rules ask of the syntax tree.

func hasAggregate(e ast.Expr) bool {
	return ast.Any(e, func(node ast.Node) bool {
		call, ok := node.(*ast.Call)
		return ok && (call.Star || call.Distinct || query.IsAggregate(call.Name))
	})
}

// sameColumn reports whether both are the same column, written the same way.
func sameColumn(a, b ast.Expr) bool {
	left, leftOK := ast.Unparen(a).(*ast.Column)
	right, rightOK := ast.Unparen(b).(*ast.Column)
	return leftOK && rightOK && slices.EqualFunc(left.Parts, right.Parts, func(x, y *ast.Ident) bool { return x.Name == y.Name })
}

// columnText returns a column's dotted name, or "" for any other expression.
func columnText(e ast.Expr) string {
	column, ok := ast.Unparen(e).(*ast.Column)
	if !ok {
		return ""
	}
	return column.Dotted()
}

// intBetween returns the value of an integer literal within bounds, and otherwise 0.
func intBetween(e ast.Expr, least, greatest int64) int64 {
	if literal, ok := e.(*ast.Literal); ok {
		if n, ok := literal.Int(); ok && least <= n && n <= greatest {
			return n
		}
	}
	return 0
}

func relationName(node ast.Relation) string {
	switch node := node.(type) {
	case *ast.Table:
		return node.Name.String()
	case *ast.Derived:
		if node.Alias != nil {
			return node.Alias.Name
		}
	case *ast.Lateral:
		return relationName(node.Input)
	}
	return "this subquery"
}
