package change

import (
	"slices"
	"strconv"

	"hadvise/advisor/query"
	"hadvise/sqlsets/ast"
)

// stringValue returns the value of a string literal that has no variable in it.
func stringValue(e *query.Expr) (string, bool) {
	e = e.Source()
	return e.Text, e.Kind == query.Literal && e.Type.IsString() && !e.HasHole()
}

// possibleResults returns the operands one of which is the result of a CASE, if, coalesce or the like. It is nil for any other expression.
func possibleResults(e *query.Expr) (results []*query.Expr) {
	switch e.Func {
	case "coalesce", "nvl", "greatest", "least":
		return e.Args
	case "if":
		return e.Args[min(1, len(e.Args)):]
	case "case":
		results = e.Thens()
		if node, ok := e.Node.(*ast.Case); ok && node.Else != nil {
			results = append(results, e.Args[len(e.Args)-1])
		}
	}
	return results
}

// comparedSides returns the two sides of each test that a comparison, BETWEEN or IN makes.
func comparedSides(e *query.Expr) (left *query.Expr, right []*query.Expr) {
	switch e.Func {
	case "=", "<>", "<=>", "<", "<=", ">", ">=", "between":
		return e.Args[0], e.Args[1:]
	case "in":
		return e.Args[0], e.Args[1].Args
	}
	return nil, nil
}

// intOf returns the value of a run of digits, or 0 for any other text.
func intOf(digits string) int {
	n, _ := strconv.Atoi(digits) // too many digits give the greatest int
	return n
}

func isArithmetic(e *query.Expr) bool {
	return len(e.Args) == 2 && slices.Contains([]string{"+", "-", "*", "/", "%", "pmod"}, e.Func)
}
