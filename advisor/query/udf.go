package query

import (
	"slices"

	"hadvise/advisor/hive"
	"hadvise/advisor/session"
	"hadvise/sqlsets/ast"
)

// CallsUserCode reports whether e itself calls a function that is not built in, or calls Java through reflect.
func (e *Expr) CallsUserCode() bool {
	return e.IsUserCode() || slices.ContainsFunc(e.Args, (*Expr).CallsUserCode)
}

// IsUserCode is CallsUserCode for the outermost call alone.
func (e *Expr) IsUserCode() bool {
	return e.own || e.BuiltIn.RunsJava()
}

// IsSurelyDeterministic reports a call that gives the same result whenever its arguments are the same. It does
// not look at the arguments. A user's function may not, nor may one that depends on the order of rows.
func IsSurelyDeterministic(call *ast.Call, s session.Session) bool {
	return isSurelyDeterministic(call, findBuiltIn(call.Name, s))
}

func isSurelyDeterministic(call *ast.Call, builtIn *hive.Function) bool {
	readsClock := call.Name == "unix_timestamp" && len(call.Args) == 0
	return builtIn.Repeatable() && !readsClock && call.Over == nil
}

// SurelyDeterministic reports that a task which runs again computes the same value from the same rows. Unlike
// Deterministic, which is what Hive believes, it follows columns to their tables and takes any doubt for a no.
func (e *Expr) SurelyDeterministic() bool { return sureColumns{}.expr(e) }

// sureColumns holds the columns that need no second look.
type sureColumns map[*Column]bool

func (seen sureColumns) expr(e *Expr) bool {
	return e.traits&(mayVary|usesBareHole) == 0 && e.allColumns(seen.column)
}

func (seen sureColumns) column(c *Column) bool {
	if seen[c] {
		return true
	}
	seen[c] = true
	switch op := c.Op.(type) {
	case *Scan:
		return true
	case *Transform, *Window, *Join:
		return false
	case *LateralView:
		return seen.expr(op.Call)
	case *Values:
		return op.literal
	}
	if c.Expr != nil {
		return seen.expr(c.Expr)
	}
	return len(c.From) > 0 && !slices.ContainsFunc(c.From, func(from *Column) bool { return !seen.column(from) })
}
