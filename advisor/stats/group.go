package stats

import (
	"cmp"
	"math"
	"slices"

	"hadvise/advisor/estimate"
	"hadvise/advisor/hive"
	"hadvise/advisor/query"
)

// groupsOf counts a column's values, with NULL as one of them.
func (r *Relation) groupsOf(c *column) Amount {
	return r.distinct(c).Plus(Exactly(min(math.Ceil(c.nulls.Mid), 1))).AtLeast(one)
}

// combinations returns how many different rows some columns make.
func (r *Relation) combinations(columns []*column) Amount {
	if r.isUnique(columns) && r.rows.Known {
		return r.rows
	}
	if columns = r.undecided(columns); len(columns) == 1 {
		return r.groupsOf(columns[0]).AtMost(r.rows.OrElse(Exactly(largest)))
	}
	if !r.rows.Known && slices.ContainsFunc(columns, func(c *column) bool { return !c.values.Known }) {
		return Amount{}
	}
	bySource := map[ID][]*column{}
	var sources []ID
	for i, c := range columns {
		source := c.source
		if source < 0 {
			source = ID(-1 - i)
		}
		if bySource[source] == nil {
			sources = append(sources, source)
		}
		bySource[source] = append(bySource[source], c)
	}
	possible, least := one, one
	for _, source := range sources {
		together := r.together(bySource[source])
		possible, least = possible.Times(together), least.AtLeast(together)
	}
	if !r.rows.Known {
		return possible
	}
	if len(columns) == 0 {
		return one
	}
	return possible.Combine(r.rows.Times(independentRows), drawn).AtLeast(least).AtMost(r.rows)
}

// undecided leaves out the columns that others among them decide, as a customer decides a city.
func (r *Relation) undecided(columns []*column) []*column {
	present := map[ID]int{}
	for _, c := range columns {
		if r.find(c.id) == c {
			present[c.id]++
		}
	}
	return slices.DeleteFunc(slices.Clone(columns), func(c *column) bool {
		decided := slices.ContainsFunc(c.decidedBy, func(id ID) bool { return present[id] > 0 && (id != c.id || r.find(id) != c) })
		if decided && r.find(c.id) == c {
			present[c.id]--
		}
		return decided
	})
}

// together counts the combinations of columns from one table. They may be independent, or the one with most
// values may decide the others.
func (r *Relation) together(columns []*column) Amount {
	counts := make([]Amount, len(columns))
	var population float64
	for i, c := range columns {
		counts[i], population = r.groupsOf(c), max(population, c.population)
	}
	slices.SortStableFunc(counts, func(a, b Amount) int { return cmp.Compare(b.Mid, a.Mid) })
	product := counts[0]
	for _, count := range counts[1:] {
		correlated := Exactly(1).Within(1/math.Sqrt(count.Mid), 1)
		product = product.Times(count).Times(correlated)
	}
	if len(columns) == 1 || population == 0 {
		return product
	}
	return product.Combine(independentRows.Scaled(population), drawn).AtLeast(counts[0])
}

// isUnique reports whether no two rows agree in all the columns.
func (r *Relation) isUnique(columns []*column) bool {
	missing := func(id ID) bool { return !slices.Contains(columns, r.find(id)) }
	return r.OneRow() || slices.ContainsFunc(r.unique, func(set []ID) bool { return !slices.ContainsFunc(set, missing) })
}

func (e *Estimator) values(in *Relation, keys []Term) []*column {
	columns := make([]*column, len(keys))
	for i, key := range keys {
		columns[i] = e.value(in, key)
	}
	return columns
}

// Group returns one row for each combination of keys in each of the grouping sets, with the columns that in has.
func (e *Estimator) Group(in *Relation, keys []Term, sets int) *Relation {
	if len(keys) == 0 {
		out := Literal(int64(max(sets, 1)))
		out.columns = in.columns
		return out
	}
	out := *in
	out.Whole, out.some, out.unique, out.rows = false, in.HasRows(), nil, e.groups(in, keys)
	if !in.rows.Known && out.rows.High > fewRows {
		out.rows = Amount{}
	}
	if out.rows.Basis < estimate.Assumed {
		out.inferred = nil
	}
	if ids, plain := e.columnsAmong(in, keys); sets == 0 && plain {
		out.unique = [][]ID{ids}
	}
	if sets > 1 {
		// Each coarser grouping has at most as many rows, and mostly far fewer.
		n := float64(sets)
		out.rows, out.most = out.rows.Times(Assume(1, math.Sqrt(n), n)), out.most*n
	}
	return &out
}

// groups counts the combinations of the keys. It describes no more of them once one makes that count unknown.
func (e *Estimator) groups(in *Relation, keys []Term) Amount {
	columns := make([]*column, len(keys))
	for i, key := range keys {
		c := e.value(in, key)
		if !in.rows.Known && !c.values.Known && len(c.decidedBy) == 0 {
			return Amount{}
		}
		columns[i] = c
	}
	return in.combinations(columns)
}

// columnsAmong returns the keys' IDs, if each is a column that the relation holds.
func (e *Estimator) columnsAmong(in *Relation, keys []Term) ([]ID, bool) {
	ids := make([]ID, len(keys))
	for i, key := range keys {
		if key.Expr == nil || key.Expr.Kind != query.ColumnRef {
			return nil, false
		}
		id, read := e.IDOf(key.Frame, key.Expr.Column)
		if ids[i] = id; !read || !in.has(id) {
			return nil, false
		}
	}
	return ids, true
}

// InEachTask returns what several tasks send on when each stops at count rows.
func InEachTask(in *Relation, count int64, tasks estimate.Estimate) *Relation {
	if !tasks.Known || count < 0 {
		return in
	}
	return in.reduced(in.rows.AtMost(Of(tasks).Scaled(float64(count))))
}

// maxBoundings limits how often the query is asked for an aggregation's greatest row count, since each answer walks it.
const maxBoundings = 32

func (e *Estimator) aggregate(s *step, op *query.Aggregate, in *Relation) *Relation {
	keys := Terms(s.frame, op.Keys)
	if op.KeysUnknown {
		keys = append(keys, Term{})
	}
	out := e.Group(in, keys, op.GroupingSets)
	if e.boundings++; e.boundings <= maxBoundings {
		if rows, ok := query.MaxRows(op); ok {
			out = out.AtMost(float64(rows))
		}
	}
	var unique []ID
	for _, key := range op.Keys {
		if key.Kind == query.ColumnRef {
			id, _ := e.IDOf(s.frame, key.Column)
			unique = append(unique, id)
		}
	}
	plainKeys := cellsFor(unique, func(id ID) *column { return asKey(id, e.column(in, e.uses[id].frame, e.uses[id].column), in, out) })
	isKey := func(id ID) bool { return slices.Contains(op.Keys, e.uses[id].column.Expr) }
	for _, id := range s.made {
		if isKey(id) {
			unique = append(unique, id)
		}
	}
	made := e.define(s.made, func(id ID) *column {
		term := Term{s.frame, e.uses[id].column.Expr}
		if isKey(id) {
			return asKey(id, e.value(in, term), in, out)
		}
		return e.result(in, out, term)
	})
	grouped := *out
	if grouped.columns, grouped.unique = nil, nil; op.KeysUnknown {
		grouped.columns = in.columns
	} else if op.GroupingSets == 0 && len(unique) == len(op.Keys) && len(unique) > 0 {
		grouped.unique = [][]ID{unique}
	}
	return grouped.with(append(plainKeys, made...))
}

// asKey describes a key among the groups, where no value is more frequent than another.
func asKey(id ID, c *column, in, out *Relation) *column {
	key := *c
	key.id, key.values, key.population = id, in.distinct(c), out.rows.Mid
	key.top, key.defaulted, key.paddedBy, key.rank = Amount{}, false, nil, nil
	if key.nulls.Known && key.values.Known {
		key.nulls = key.nulls.AtMost(Exactly(1 / (key.values.Mid + 1)))
	}
	return &key
}

// result describes an aggregate or window function's results, of which each row of out may have its own.
func (e *Estimator) result(in, out *Relation, call Term) *column {
	if call.Expr == nil {
		return unknownColumn(hive.Type{}, out)
	}
	c := computed(call.Expr.Type, out, out.rows.Times(otherShare).AtLeast(one))
	if len(call.Expr.Args) == 0 {
		return c
	}
	switch arg := e.value(in, Term{call.Frame, call.Expr.Args[0]}); call.Expr.Func {
	case "min", "max", "first_value", "last_value", "lag", "lead":
		c.plain, c.packed, c.values = arg.plain, arg.packed, c.values.AtMost(in.distinct(arg))
		c.domain, c.origin = arg.domain, arg.origin
	case "collect_list":
		c.plain = arg.plain.Plus(one).Times(in.rows.Over(out.rows).OrElse(explodedRows))
	case "collect_set":
		c.plain = arg.plain.Plus(one).Times(in.rows.Over(out.rows).AtMost(in.distinct(arg)).OrElse(explodedRows))
	}
	return c
}
