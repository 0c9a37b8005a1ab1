package stats

import (
	"cmp"
	"math"
	"slices"

	"hadvise/advisor/estimate"
	"hadvise/advisor/query"
)

// filter keeps the rows that meet all the tests.
func (e *Estimator) filter(in *Relation, tests []Term) *Relation {
	if len(tests) == 0 {
		return in
	}
	var shares []Amount
	var narrowed []*column
	out := in
	for _, test := range tests {
		if top, ok := e.topRanks(out, test); ok {
			out = top
			continue
		}
		shares = append(shares, e.share(in, test))
		if c := e.narrow(in, test, shares[len(shares)-1]); c != nil {
			narrowed = append(narrowed, c)
		}
	}
	share := allOf(shares)
	if share == one {
		return out.with(cellsOf(narrowed...))
	}
	if share.Mid < 1 {
		share = share.Times(modelError)
	}
	rows := out.rows.Times(share).AtMost(out.rows)
	if share.High > 0 {
		rows = rows.AtLeast(out.rows.AtMost(one))
	}
	return out.reduced(rows).with(cellsOf(narrowed...))
}

// allOf returns the share that meets several tests. Columns are often correlated, so each further default
// counts by a higher root: the exponential back-off of SQL Server's optimizer.
func allOf(shares []Amount) Amount {
	slices.SortStableFunc(shares, func(a, b Amount) int { return cmp.Compare(a.Mid, b.Mid) })
	all, root := one, 1.0
	for _, share := range shares {
		if share.Basis == estimate.Assumed {
			share, root = share.Map(func(s float64) float64 { return math.Pow(s, root) }), root/2
		}
		all = all.Times(share)
	}
	return all.AtMost(one)
}

// share returns the part of the rows that meets a test.
func (e *Estimator) share(in *Relation, t Term) Amount {
	test := t.Expr
	operand := func(i int) Term { return Term{t.Frame, test.Args[i]} }
	switch {
	case test.Constant():
		return one // a false one has emptied the scan
	case test.Func == "and":
		shares := make([]Amount, len(test.Args))
		for i := range shares {
			shares[i] = e.share(in, operand(i))
		}
		return allOf(shares)
	case test.Func == "or":
		none := one
		for i := range test.Args {
			none = none.Times(e.share(in, operand(i)).Rest())
		}
		return none.Rest()
	case test.Func == "not" && len(test.Args) == 1:
		return opposite(e.share(in, operand(0)))
	case len(test.Args) == 0:
		return otherShare
	}
	subject := e.value(in, Term{t.Frame, subjectOf(test)})
	switch test.Func {
	case "isnull":
		return subject.nulls.OrElse(nullShare.lacking(subject.lacks(Nulls)))
	case "isnotnull":
		return subject.nulls.OrElse(nullShare.lacking(subject.lacks(Nulls))).Rest()
	}
	return e.comparison(in, t, subject).Scaled(1 - subject.nulls.Mid)
}

// opposite returns the share of rows that fail a test. Unless the share is exact, some rows are always left.
func opposite(share Amount) Amount {
	rest := share.Rest()
	if share.Low < share.High {
		rest = rest.AtLeast(Exactly(unmatchedShare.Low))
	}
	return rest
}

// subjectOf returns the operand of a comparison that is not constant.
func subjectOf(test *query.Expr) *query.Expr {
	if len(test.Args) == 2 && test.Args[0].Constant() {
		return test.Args[1]
	}
	return test.Args[0]
}

// comparison returns the share of the values other than NULL that meet a test.
func (e *Estimator) comparison(in *Relation, t Term, subject *column) Amount {
	switch test := t.Expr; test.Func {
	case "=", "<=>", "<>":
		share := subject.equalTo(1)
		if len(test.Args) == 2 && !test.Args[0].Constant() && !test.Args[1].Constant() {
			share = equalColumns(subject, e.value(in, Term{t.Frame, test.Args[1]}))
		}
		if test.Func == "<>" {
			// A value that a query excludes is usually a rare one.
			return opposite(share.AtMost(Assume(0.01, 0.15, 0.6)).Or(share))
		}
		return share
	case "in":
		return subject.equalTo(float64(len(test.Args[len(test.Args)-1].Args)))
	case "<", "<=", ">", ">=":
		return rangeShare
	case "between":
		return betweenShare
	case "like", "rlike":
		return likeShare
	}
	return otherShare
}

// equalTo returns the share of a column's values that are among count given ones. A query asks for a value
// about as often as the rows hold it, so the most frequent one weighs more.
func (c *column) equalTo(count float64) Amount {
	count = max(count, 1)
	if !c.values.Known || c.values.Basis == estimate.Assumed && c.values.High > 2*c.values.Low {
		return equalShare.Map(func(s float64) float64 { return 1 - math.Pow(1-s, math.Sqrt(count)) }).lacking(c.lacks(Distinct))
	}
	values := max(c.values.Mid, 1)
	if values <= count {
		return one.On(c.values.Basis)
	}
	even := count / values
	if !c.top.Known {
		return Exactly(even).Within(even/3, min(even*3, 1)).On(max(c.values.Basis, estimate.Statistics))
	}
	top := min(max(c.top.Mid/max(1-c.nulls.Mid, c.top.Mid, 1e-9), 1/values), 1)
	other := (1 - top) / (values - 1)
	with, without := top+other*(count-1), other*count
	asked := 1 - math.Pow(1-top, count)
	return Exactly(asked*with+(1-asked)*without).Within(without*0.7, with).On(max(c.values.Basis, estimate.Statistics))
}

func equalColumns(a, b *column) Amount {
	if !a.counted() || !b.counted() {
		return equalShare
	}
	// Columns that a query compares are seldom independent.
	share := 1 / max(a.values.Mid, b.values.Mid, 1)
	return Assume(share, math.Sqrt(share), 1)
}

// narrow returns the tested column as the test leaves it, or nil.
func (e *Estimator) narrow(in *Relation, t Term, share Amount) *column {
	test := t.Expr
	if len(test.Args) == 0 || subjectOf(test).Kind != query.ColumnRef {
		return nil
	}
	id, read := e.IDOf(t.Frame, subjectOf(test).Column)
	if !read || !in.has(id) {
		return nil
	}
	c := *in.find(id)
	constants := len(test.Args) == 2 && (test.Args[0].Constant() || test.Args[1].Constant())
	switch {
	case test.Func == "isnull":
		c.values, c.nulls, c.top, c.plain = zero, one, zero, zero
		return &c
	case test.Func == "=" && constants:
		c.values, c.top = one, one
	case test.Func == "in" && constants:
		listed := Exactly(float64(len(test.Args[1].Args)))
		c.values, c.top = c.values.OrElse(listed).AtMost(listed), Amount{}
	case test.Func == "<>" && constants:
		// The value that a query leaves out is most likely the placeholder that is too frequent.
		c.top, c.defaulted = Amount{}, false
	case slices.Contains([]string{"<", "<=", ">", ">=", "between", "like", "rlike"}, test.Func):
		c.values, c.top, c.defaulted = c.values.Scaled(share.Mid).AtLeast(one), Amount{}, false
	case test.Func != "isnotnull":
		return nil
	}
	c.population *= share.Mid
	c.nulls, c.paddedBy = zero, nil
	return &c
}
