package query

import "slices"

// RejectsNullIn reports whether the condition cannot be true when a column is NULL.
func (e *Expr) RejectsNullIn(column *Column) bool {
	return rejectsNull(e, func(c *Column) bool { return c == column })
}

// rejectsNull reports whether cond cannot be true when the given columns are NULL.
func rejectsNull(cond *Expr, null func(*Column) bool) bool {
	switch cond.Func {
	case "and":
		return slices.ContainsFunc(cond.Args, func(arg *Expr) bool { return rejectsNull(arg, null) })
	case "or":
		return !slices.ContainsFunc(cond.Args, func(arg *Expr) bool { return !rejectsNull(arg, null) })
	case "isnotnull", "istrue", "isfalse":
		return len(cond.Args) == 1 && yieldsNull(cond.Args[0], null)
	case "not":
		if inner := cond.Args[0]; inner.Func == "isnull" {
			return len(inner.Args) == 1 && yieldsNull(inner.Args[0], null)
		}
	}
	return yieldsNull(cond, null)
}

// yieldsNull reports whether e is certain to be NULL when the given columns are.
func yieldsNull(e *Expr, null func(*Column) bool) bool {
	switch {
	case e.Kind == ColumnRef:
		return null(e.Column)
	case e.Func == "in" || e.Func == "between":
		return yieldsNull(e.Args[0], null)
	}
	return e.Kind == Call && passesNull(e.UsualFunc()) && slices.ContainsFunc(e.Args, func(arg *Expr) bool { return yieldsNull(arg, null) })
}

// hidesCondition reports whether a variable may stand for a test of any column.
func hidesCondition(cond *Expr) bool {
	if cond.traits&usesBareHole == 0 {
		return false
	}
	if cond.Func == "and" || cond.Func == "or" || cond.Func == "not" {
		return slices.ContainsFunc(cond.Args, hidesCondition)
	}
	return cond.traits&usesColumn == 0
}

// implied returns the strongest deterministic condition on the given columns alone that follows from cond
// by leaving parts out, or nil when there is none.
func implied(cond *Expr, usable func(*Column) bool) *Expr {
	if cond.Deterministic() && cond.allColumns(usable) {
		return cond
	}
	if cond.Func != "and" && cond.Func != "or" {
		return nil
	}
	var parts []*Expr
	for _, arg := range cond.Args {
		if part := implied(arg, usable); part != nil {
			parts = append(parts, part)
		} else if cond.Func == "or" {
			return nil
		}
	}
	if len(parts) == 0 {
		return nil
	}
	return joined(cond.Func, parts)
}

// commonFactors returns the conditions that every branch of an OR has, which Hive pulls out of it.
func commonFactors(or *Expr) []*Expr {
	if or.Func != "or" || or.Args[0].Func != "and" {
		return nil
	}
	common := slices.Clone(or.Args[0].Args)
	for _, branch := range or.Args[1:] {
		common = slices.DeleteFunc(common, func(factor *Expr) bool {
			return !factor.Equal(branch) && (branch.Func != "and" || !slices.ContainsFunc(branch.Args, factor.Equal))
		})
	}
	return common
}

// equatedColumns returns the two columns of a = b.
func equatedColumns(cond *Expr) (a, b *Column, ok bool) {
	if cond.Func != "=" || cond.Args[0].Kind != ColumnRef || cond.Args[1].Kind != ColumnRef {
		return nil, nil, false
	}
	return cond.Args[0].Column, cond.Args[1].Column, true
}
