package rules

import (
	"strings"

	"hadvise/advisor/hive"
	"hadvise/advisor/query"
	"hadvise/sqlsets/ast"
)

// This file reads the values of string literals.

// stringAt returns a call's argument if it is a string whose value is known, and otherwise nil.
func stringAt(call *ast.Call, i int) *ast.Literal {
	if i >= len(call.Args) {
		return nil
	}
	return knownString(call.Args[i])
}

func knownString(e ast.Expr) *ast.Literal {
	if literal, ok := ast.Unparen(e).(*ast.Literal); ok && literal.Kind == ast.String && !literal.Hole {
		return literal
	}
	return nil
}

// textOf returns the value of a string literal that has no unknown variable in it.
func textOf(e *query.Expr) (string, bool) {
	return e.Text, e.Kind == query.Literal && e.Type.Kind == hive.String && !e.HasHole()
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
