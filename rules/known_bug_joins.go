package rules

import (
	"slices"

	"hadvise/advisor/analysis"
	"hadvise/advisor/catalog"
	"hadvise/advisor/plan"
	"hadvise/advisor/query"
	"hadvise/advisor/session/key"
	"hadvise/sqlsets/source"
)

// This file has the triggers of the known bugs in joins and subqueries.

// firstIn calls find on each operator of one type, and returns the place of the first expression that it finds.
func firstIn[T query.Op](p *analysis.Pass, find func(T) *query.Expr) (source.Span, bool) {
	for op := range operators[T](p) {
		if e := find(op); e != nil {
			return spanIn(op, e), true
		}
	}
	return source.Span{}, false
}

// firstOp returns the place of the first operator of one type that passes a test.
func firstOp[T query.Op](p *analysis.Pass, test func(T) bool) (source.Span, bool) {
	for op := range operators[T](p) {
		if test(op) {
			return op.Info().Span, true
		}
	}
	return source.Span{}, false
}

func firstWhere(exprs []*query.Expr, test func(*query.Expr) bool) *query.Expr {
	if i := slices.IndexFunc(exprs, test); i >= 0 {
		return exprs[i]
	}
	return nil
}

// antiJoinUnder returns the LEFT JOIN below a filter, and the filter's IS NULL, if Hive 4 makes an anti join of
// the two. It does when nothing else reads the right side.
func antiJoinUnder(p *analysis.Pass, filter *query.Filter) (*query.Join, *query.Expr) {
	join, ok := filter.Input().(*query.Join)
	if !ok || join.Kind != query.LeftOuter || join.Subquery != query.NoSubquery {
		return nil, nil
	}
	usesRight := func(e *query.Expr) bool { return join.Sides(e)&query.RightSide != 0 }
	isNullTest := func(e *query.Expr) bool { return e.Func == "isnull" && join.Sides(e) == query.RightSide }
	test := firstWhere(filter.Conditions, isNullTest)
	if test == nil || slices.ContainsFunc(filter.Conditions, func(e *query.Expr) bool { return usesRight(e) && !isNullTest(e) }) {
		return nil, nil
	}
	if anyReadAfter(p, filter, usesRight) {
		return nil, nil
	}
	return join, test
}

// anyReadAfter reports whether the select list or the aggregate above a filter reads a value that passes a test.
func anyReadAfter(p *analysis.Pass, filter *query.Filter, test func(*query.Expr) bool) bool {
	return slices.ContainsFunc(opsAfter(p, filter), func(op query.Op) bool {
		return len(op.Info().Inputs) > 0 && op.Info().Input() == filter && slices.ContainsFunc(valuesRead(op), test)
	})
}

func usesColumn(e *query.Expr, column *query.Column) (used bool) {
	e.EachColumn(func(c *query.Column) { used = used || c == column })
	return used
}

// valuesRead returns what a select list or an aggregate takes from its input.
func valuesRead(op query.Op) (values []*query.Expr) {
	switch op := op.(type) {
	case *query.Aggregate:
		return slices.Concat(op.Keys, op.Calls)
	case *query.Project:
		for _, field := range op.Fields {
			if field.Column.Op == op && field.Column.Expr != nil {
				values = append(values, field.Column.Expr)
			} else {
				values = append(values, field.Column.Value())
			}
		}
	}
	return values
}

func nullTestOfOtherColumn(p *analysis.Pass) (source.Span, bool) {
	return firstIn(p, func(filter *query.Filter) *query.Expr {
		join, test := antiJoinUnder(p, filter)
		if join == nil || test.Args[0].Kind != query.ColumnRef || test.Args[0].Column.Scan() == nil {
			return nil
		}
		// A column that ON tests is not NULL in a matched row.
		if slices.ContainsFunc(join.On, func(cond *query.Expr) bool { return usesColumn(cond, test.Args[0].Column) }) {
			return nil
		}
		return test
	})
}

func keptSideTestInAntiJoin(p *analysis.Pass) (source.Span, bool) {
	leftOnly := func(join *query.Join) *query.Expr {
		return firstWhere(join.On, func(cond *query.Expr) bool { return join.Sides(cond) == query.LeftSide })
	}
	for join := range operators[*query.Join](p) {
		if join.Subquery == query.NotExists && join.Kind == query.LeftAnti && leftOnly(join) != nil {
			return spanIn(join, leftOnly(join)), true
		}
	}
	return firstIn(p, func(filter *query.Filter) *query.Expr {
		if join, _ := antiJoinUnder(p, filter); join != nil {
			return leftOnly(join)
		}
		return nil
	})
}

func mapJoinOfInnerAndOuter(p *analysis.Pass) (source.Span, bool) {
	for _, stage := range p.Plan.Stages {
		for _, join := range stage.Joins {
			runsAs := func(kind query.JoinKind) int {
				return slices.IndexFunc(join.Ops, func(op *query.Join) bool { return op.RunsAs == kind && op.Subquery == query.NoSubquery })
			}
			if outer := runsAs(query.LeftOuter); outer >= 0 && runsAs(query.Inner) >= 0 && mayFitInMemory(p, join.Sides) {
				return join.Ops[outer].Span, true
			}
		}
	}
	return source.Span{}, false
}

// mayFitInMemory reports whether all sides but the largest could be a map join's hash tables. A side of unknown size counts as empty.
func mayFitInMemory(p *analysis.Pass, sides []plan.Side) bool {
	var sum, largest int64
	for _, side := range sides {
		if side.Bytes.Known {
			sum, largest = sum+side.Bytes.Expected, max(largest, side.Bytes.Expected)
		}
	}
	limit, known := p.Session.Int(key.NoConditionalTaskSize)
	return !known || sum-largest <= limit
}

func limitInExists(p *analysis.Pass) (source.Span, bool) {
	return firstOp(p, func(join *query.Join) bool {
		if join.Subquery != query.Exists && join.Subquery != query.NotExists || len(join.On) == 0 {
			return false
		}
		_, limited := join.Inputs[1].(*query.Limit)
		return limited
	})
}

func joinKeyThatReplacesNull(p *analysis.Pass) (source.Span, bool) {
	replacesNull := func(e *query.Expr) bool {
		switch e.Func {
		case "nvl", "coalesce":
			return true
		case "if", "case":
			return len(e.Args) > 0 && (e.Args[0].Func == "isnull" || e.Args[0].Func == "isnotnull")
		}
		return false
	}
	return firstIn(p, func(join *query.Join) *query.Expr {
		if join.Kind != query.Inner {
			return nil
		}
		for _, key := range join.Keys {
			if e := firstWhere([]*query.Expr{key.Left, key.Right}, replacesNull); e != nil && !key.NullSafe && !spreadsNulls(e) {
				return e
			}
		}
		return nil
	})
}

// spreadsNulls reports the key that gives NULLs a random value against skew. Those rows are meant to find no match.
func spreadsNulls(key *query.Expr) bool { return !key.Deterministic() }

func orcTableFilteredTwice(p *analysis.Pass) (source.Span, bool) {
	var filtered map[catalog.Name]bool
	for _, read := range p.Query.Reads {
		scan := read.Scan
		if catalog.SchemaOf(scan.Table).Format != catalog.ORC {
			continue
		}
		if earlier, seen := filtered[scan.Key]; seen && (earlier || read.RowFilter) {
			return scan.Span, true
		}
		if filtered == nil {
			filtered = map[catalog.Name]bool{}
		}
		filtered[scan.Key] = read.RowFilter
	}
	return source.Span{}, false
}
