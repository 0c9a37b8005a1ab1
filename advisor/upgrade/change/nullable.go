package change

import (
	"slices"

	"hadvise/advisor/query"
	"hadvise/sqlsets/ast"
)

// nullable records which columns may hold NULL. Remembering each answer keeps a chain of subqueries from doubling
// the work at every step. It ignores the NULLs that an outer join adds to a count or to a filtered column.
type nullable map[*query.Column]bool

// mayBeNull reports whether a value can be NULL in some rows. It is false for a bare NULL, which sorts no row apart.
func (known nullable) mayBeNull(e *query.Expr) bool {
	switch e.Kind {
	case query.Literal:
		return false
	case query.Hole:
		return true
	case query.ColumnRef:
		return known.column(e.Column)
	}
	switch e.Func {
	case "count", "rand", "row_number", "rank", "dense_rank", "ntile", "isnull", "isnotnull", "hash", "size", "concat_ws", "current_date", "current_timestamp":
		return false
	case "coalesce", "nvl":
		return !slices.ContainsFunc(e.Args, func(arg *query.Expr) bool { return !known.isOrMayBeNull(arg) })
	}
	args := e.Args
	if results := possibleResults(e); results != nil {
		if node, ok := e.Node.(*ast.Case); ok && node.Else == nil {
			return true
		}
		args = results
	}
	return slices.ContainsFunc(args, known.isOrMayBeNull)
}

func (known nullable) isOrMayBeNull(e *query.Expr) bool { return e.IsNull() || known.mayBeNull(e) }

func (known nullable) column(c *query.Column) bool {
	may, seen := known[c]
	if !seen {
		if origin := c.Origin(); origin != c {
			may = known.column(origin)
		} else {
			may = !c.Partition && (c.Expr == nil || known.mayBeNull(c.Expr))
		}
		known[c] = may
	}
	return may
}

// addFilter records the columns in which a filter lets no NULL through.
func (known nullable) addFilter(filter *query.Filter) {
	for _, condition := range filter.Conditions {
		tried := map[*query.Column]bool{} // a long OR may name one column thousands of times
		condition.EachColumn(func(c *query.Column) {
			if !tried[c] && condition.RejectsNullIn(c) {
				known[c] = false
			}
			tried[c] = true
		})
	}
}
