package query

import (
	"slices"

	"hadvise/sqlsets/ast"
)

// CallsUserCode reports whether e itself calls a function that is not among the common built-in ones,
// or calls Java through reflect.
func (e *Expr) CallsUserCode() bool {
	if node, ok := e.Node.(*ast.Call); ok && e.Kind == Call {
		if _, builtIn := resultType(node.Name, e.Args); !builtIn || node.Name == "reflect" || node.Name == "java_method" {
			return true
		}
	}
	return slices.ContainsFunc(e.Args, (*Expr).CallsUserCode)
}
