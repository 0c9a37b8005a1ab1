package stats

import (
	"math"
	"slices"
	"strconv"

	"hadvise/advisor/estimate"
	"hadvise/advisor/hive"
	"hadvise/advisor/query"
)

// column describes a column among the rows of in. One that in does not carry is described as it was made.
func (e *Estimator) column(in *Relation, frame *query.Frame, c *query.Column) *column {
	at := resolve(frame, c)
	if id, ok := e.ids.Find(at.frame, at.column); ok {
		if found := in.find(id); found != nil {
			return found
		}
		if born := e.uses[id].born; born != nil {
			return born.column()
		}
		if at.column.Expr != nil {
			return e.value(in, Term{at.frame, at.column.Expr})
		}
	}
	return unknownColumn(c.Type, in)
}

// value describes an expression among the rows of in.
func (e *Estimator) value(in *Relation, t Term) *column {
	switch expr := t.Expr; {
	case expr == nil:
		return computed(hive.Double.Type(), in, in.rows)
	case expr.Kind == query.ColumnRef:
		return e.column(in, t.Frame, expr.Column)
	case expr.Constant():
		return constant(expr)
	case expr.Type.Kind == hive.Boolean:
		return computed(expr.Type, in, Exactly(2))
	case expr.Is("coalesce"):
		return e.coalesce(in, t)
	case branches(expr) != nil:
		return e.choice(in, t)
	}
	return e.call(in, t)
}

func constant(expr *query.Expr) *column {
	c := &column{typ: expr.Type, values: one, domain: one, source: -1, slice: 1, nulls: zero, top: one, plain: typeWidth(expr.Type)}
	switch {
	case expr.IsNull(), expr.Func == "cast" && len(expr.Args) == 1 && expr.Args[0].IsNull():
		c.values, c.nulls, c.top, c.plain = zero, one, zero, zero
	case expr.Kind == query.Literal:
		c.plain = Exactly(float64(len(expr.Text)))
	}
	return c
}

// computed describes a result with so many values, of which none is more frequent than another.
func computed(typ hive.Type, in *Relation, values Amount) *column {
	return &column{typ: typ, values: values, domain: values, population: in.rows.Mid, origin: in.rows.Mid, source: -1, slice: 1, plain: typeWidth(typ)}
}

// calendarValues bounds what the functions on dates return.
var calendarValues = map[string]Amount{
	"year": Assume(1, 3, 20), "quarter": Assume(1, 4, 4), "month": Assume(1, 12, 12), "weekofyear": Assume(4, 53, 53),
	"day": Assume(7, 31, 31), "dayofweek": Exactly(7), "hour": Exactly(24),
	"minute": Exactly(60), "second": Exactly(60), "to_date": Assume(7, 100, 2000), "date_format": Assume(7, 100, 2000),
	"trunc": Assume(1, 12, 100), "last_day": Assume(1, 12, 100), "datediff": Assume(7, 100, 2000),
}

// call describes a function's result, which has no more values than its arguments together.
func (e *Estimator) call(in *Relation, t Term) *column {
	var args []*column
	for _, arg := range t.Expr.Args {
		if !arg.Constant() {
			args = append(args, e.value(in, Term{t.Frame, arg}))
		}
	}
	c := computed(t.Expr.Type, in, in.rows)
	if len(args) == 1 {
		*c = *args[0]
		if c.typ, c.rank, c.packed = t.Expr.Type, nil, (Amount{}); in.find(c.id) == args[0] {
			c.decidedBy = append(slices.Clip(c.decidedBy), c.id)
		}
	} else if len(args) > 1 {
		c.values = in.combinations(args)
	}
	if bound := resultValues(t.Expr, c.values); bound.Known {
		c.values = c.values.OrElse(bound).AtMost(bound)
	}
	if !keepsValues(t.Expr) {
		c.domain = c.values
	}
	c.plain = resultWidth(t.Expr, args)
	return c
}

// resultValues returns the bound that a function puts on its results, if any.
func resultValues(call *query.Expr, arguments Amount) Amount {
	switch call.UsualFunc() {
	case "pmod", "%":
		if n, ok := number(call.Args[len(call.Args)-1]); ok && n > 0 {
			return Exactly(n)
		}
	case "floor", "ceil", "round", "cast", "int", "bigint":
		switch {
		case call.Func == "cast" && call.Type.Kind == hive.Date:
			return calendarValues["to_date"]
		case call.Func == "cast" && !call.Type.IsInteger(), len(call.Args) == 0, keepsValues(call):
			return Amount{}
		}
		return wholeNumbers(call.Args[0]).OrElse(coarser(arguments))
	case "substr", "div", "length", "size":
		return coarser(arguments)
	}
	return calendarValues[call.UsualFunc()]
}

// coarser is for a function that puts many values into one: anything from a few to all of them may be left.
func coarser(values Amount) Amount {
	if !values.Known {
		return values
	}
	return Assume(math.Pow(values.Low, 0.2), math.Sqrt(values.Mid), math.Pow(values.High, 0.8))
}

// wholeNumbers counts those that lie in the range of an expression such as rand() * 10 or t % 86400 / 3600.
func wholeNumbers(e *query.Expr) Amount {
	if e.Func == "rand" {
		return one
	}
	if len(e.Args) != 2 {
		return Amount{}
	}
	operand, constant := e.Args[0], e.Args[1]
	if e.Func == "*" && operand.Constant() {
		operand, constant = constant, operand
	}
	switch n, ok := number(constant); {
	case !ok || n <= 0:
	case e.Func == "%", e.Func == "pmod":
		return Exactly(n)
	case e.Func == "*":
		return wholeNumbers(operand).Scaled(n)
	case e.Func == "/":
		return wholeNumbers(operand).Scaled(1 / n).AtLeast(one)
	}
	return Amount{}
}

func resultWidth(call *query.Expr, args []*column) Amount {
	const md5Length = 32
	switch {
	case textWidth(call.Type) > 0 || len(args) == 0:
		return typeWidth(call.Type)
	case call.Func == "md5":
		return Exactly(md5Length)
	case call.Func == "concat", call.Func == "concat_ws", call.Type.IsComplex():
		width := Exactly(float64(len(call.Args) - len(args)))
		for _, arg := range args {
			width = width.Plus(arg.plain)
		}
		return width
	case keepsValues(call):
		return args[0].plain
	case call.Is("substr") && len(call.Args) == 3:
		if n, ok := number(call.Args[2]); ok && n >= 0 {
			return args[0].plain.AtMost(Exactly(n))
		}
	}
	return typeWidth(call.Type).AtMost(args[0].plain.AtLeast(Exactly(plainString / 2)))
}

// keepsValues reports a column, or a function that only respells one.
func keepsValues(e *query.Expr) bool {
	switch e.UsualFunc() {
	case "cast", "trim", "ltrim", "rtrim", "lower", "upper", "coalesce", "string", "bigint", "int":
		return len(e.Args) > 0 && keepsValues(e.Args[0])
	}
	return e.Kind == query.ColumnRef
}

// coalesce puts the next argument where one is NULL. A constant thus becomes a frequent value.
func (e *Estimator) coalesce(in *Relation, t Term) *column {
	c := *e.value(in, Term{t.Frame, t.Expr.Args[0]})
	c.typ, c.rank = t.Expr.Type, nil
	for _, arg := range t.Expr.Args[1:] {
		next, nulls := e.value(in, Term{t.Frame, arg}), c.nulls.OrElse(nullShare.lacking(c.lacks(Nulls)))
		if !arg.Constant() {
			c.values, c.domain = c.values.AtLeast(next.values), c.domain.AtLeast(next.domain)
			c.plain, c.nulls, c.paddedBy = c.plain.AtLeast(next.plain), nulls.Times(next.nulls.OrElse(zero)), nil
			if next.source != c.source {
				c.population = in.rows.Mid
			}
			continue
		}
		if nulls.Mid > c.top.Mid {
			c.top, c.defaulted = nulls, true
		}
		c.values, c.nulls = c.values.Plus(Exactly(min(math.Ceil(nulls.Mid), 1))), zero
		c.plain = c.plain.Plus(next.plain.Scaled(nulls.Mid))
	}
	return &c
}

// choice describes IF or CASE, which takes the values of all its branches.
func (e *Estimator) choice(in *Relation, t Term) *column {
	results := branches(t.Expr)
	c := computed(t.Expr.Type, in, zero)
	c.plain = zero
	for _, result := range results {
		branch := e.value(in, Term{t.Frame, result})
		c.values = c.values.Plus(in.distinct(branch).OrElse(branch.values))
		c.plain = c.plain.Plus(branch.plain.Scaled(1 / float64(len(results))))
	}
	c.domain = c.values
	// CASE WHEN k IS NULL THEN 0 ELSE k END is coalesce(k, 0).
	if test := t.Expr.Args[0]; len(results) == 2 && test.Func == "isnull" && results[0].Constant() && !results[0].IsNull() {
		tested := e.value(in, Term{t.Frame, test.Args[0]})
		c.top, c.defaulted, c.paddedBy = tested.nulls.OrElse(nullShare.lacking(tested.lacks(Nulls))), true, tested.paddedBy
	}
	return c
}

// branches returns the results of an IF or CASE, and nil for anything else.
func branches(e *query.Expr) []*query.Expr {
	if e.Func == "if" && len(e.Args) == 3 {
		return e.Args[1:]
	}
	results := e.Thens()
	if results == nil {
		return nil
	}
	if last := e.Args[len(e.Args)-1]; !slices.Contains(results, last) {
		results = append(results, last)
	}
	return results
}

// lacks names a statistic of the stored column behind c, or returns nil.
func (c *column) lacks(kind FactKind) *Fact {
	if c.stored == nil {
		return nil
	}
	return &Fact{kind, c.stored.Table, c.stored.Column}
}

// counted reports that statistics or the query give the number of values.
func (c *column) counted() bool { return c.domain.Known && c.domain.Basis < estimate.Assumed }

func number(e *query.Expr) (float64, bool) {
	if e.Kind != query.Literal {
		return 0, false
	}
	n, err := strconv.ParseFloat(e.Text, 64)
	return n, err == nil && math.Abs(n) < largest
}
