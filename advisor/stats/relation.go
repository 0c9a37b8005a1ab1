package stats

import (
	"cmp"
	"math"
	"slices"

	"hadvise/advisor/estimate"
	"hadvise/advisor/hive"
	"hadvise/advisor/query"
)

// Relation describes the rows that leave an operator. It is never changed, but serves one goroutine.
type Relation struct {
	// Whole reports that no row of the scans has been dropped, and Pruned that partitions were left out.
	Whole, Pruned bool

	rows Amount
	// most is the count that the rows cannot exceed, and some reports that there is at least one.
	most float64
	some bool
	// inferred is set when rows follows from a size and an assumed width.
	inferred *Fact
	// columns are those that later operators read, in the order of their ids.
	columns []*cell
	// unique holds the sets of columns in which no two rows agree.
	unique [][]ID
	// unfinished is set on the way from a partial aggregation to its shuffle, when the rows hold that and not the columns.
	unfinished *unfinished
}

// ID stands for a column in one expansion of its CTE or view.
type ID int32

// column describes one column's values.
type column struct {
	id  ID
	typ hive.Type
	// stored names the stored column that the values come from, or is nil.
	stored *Fact
	// values counts the distinct ones, NULL aside, among population rows.
	values     Amount
	population float64
	// domain counts the values before any filter: those that a join's other side may ask for.
	domain Amount
	// source is the same for the columns that one table's or grouping's row decides together.
	source ID
	// factor tells apart the tables of a cross product that no key has tied together yet.
	factor ID
	// decidedBy holds columns each of whose values goes with just one of this column's, as joins have shown.
	decidedBy []ID
	// origin is the rows that were read of the stored table, and slice their share of it.
	origin, slice float64
	// nulls and top are the shares of NULL and of the most frequent value. Either may be unknown.
	nulls, top Amount
	// paddedBy is the outer join that brings most of the NULLs, and defaulted reports that top stands in for NULLs.
	paddedBy  *query.Join
	defaulted bool
	// plain and packed are the mean bytes as text, and in a compressed or columnar file.
	plain, packed Amount
	// rank is set on the result of row_number() and its like.
	rank *ranking
}

// Unknown returns rows of which nothing is known.
func Unknown() *Relation { return unknown }

var unknown = &Relation{most: math.Inf(1)}

// Literal returns so many short rows.
func Literal(rows int64) *Relation {
	return &Relation{Whole: rows > 0, rows: Exactly(float64(rows)), most: float64(rows), some: rows > 0}
}

// Rows returns the number of rows.
func (r *Relation) Rows() Amount {
	if r.inferred != nil {
		return r.rows.Times(inferredRows.lacking(r.inferred)).AtMost(Exactly(r.most))
	}
	return r.rows
}

// MaxRows returns the count that the query or a table's row count proves the rows not to exceed.
func (r *Relation) MaxRows() estimate.Estimate {
	if r.most > largest {
		return estimate.Estimate{}
	}
	return estimate.Exactly(int64(r.most))
}

// OneRow reports that there is certainly no more than one row.
func (r *Relation) OneRow() bool { return r.most <= 1 }

// HasRows reports that at least one row is sure to come.
func (r *Relation) HasRows() bool { return r.Whole || r.some }

// Columns returns the columns that later operators read.
func (r *Relation) Columns() []ID {
	ids := make([]ID, len(r.columns))
	for i, c := range r.columns {
		ids[i] = c.id
	}
	return ids
}

func (r *Relation) has(id ID) bool { return cellIn(r.columns, id) != nil }

func (r *Relation) find(id ID) *column {
	if c := cellIn(r.columns, id); c != nil {
		return c.column()
	}
	return nil
}

// with returns r with more columns, which replace any of the same id.
func (r *Relation) with(columns []*cell) *Relation {
	if len(columns) == 0 {
		return r
	}
	out := *r
	byID := func(a, b *cell) int { return cmp.Compare(a.id, b.id) }
	if !slices.IsSortedFunc(columns, byID) {
		columns = slices.Clone(columns)
		slices.SortStableFunc(columns, byID)
	}
	out.columns = make([]*cell, 0, len(columns)+len(r.columns))
	old := r.columns
	for _, c := range columns {
		for ; len(old) > 0 && old[0].id < c.id; old = old[1:] {
			out.columns = append(out.columns, old[0])
		}
		out.columns = append(out.columns, c)
	}
	out.columns = append(out.columns, old...)
	out.columns = slices.CompactFunc(out.columns, func(a, b *cell) bool { return a.id == b.id })
	return &out
}

// keeping returns r with only some of its columns.
func (r *Relation) keeping(keep func(ID) bool) *Relation {
	dropped := func(c *cell) bool { return !keep(c.id) }
	if !slices.ContainsFunc(r.columns, dropped) {
		return r
	}
	out := *r
	out.columns = slices.DeleteFunc(slices.Clone(r.columns), dropped)
	return &out
}

// reduced returns r with other rows, of which there may be none.
func (r *Relation) reduced(rows Amount) *Relation {
	out := *r
	out.rows, out.Whole, out.some = rows, false, false
	return &out
}

// Copied returns r with each row so many times.
func (r *Relation) Copied(times float64) *Relation {
	out := *r
	out.rows, out.most, out.unique = r.rows.Scaled(times), r.most*times, nil
	return &out
}

// AtMost returns r cut down to count rows.
func (r *Relation) AtMost(count float64) *Relation {
	if r.most <= count {
		return r
	}
	out := *r
	out.most, out.rows = count, r.rows.AtMost(Exactly(count))
	if !r.rows.Known && count <= fewRows {
		out.rows = Assume(min(count, 1), count, count)
	}
	if out.rows.Low == count {
		out.inferred = nil
	}
	out.Whole, out.some = r.Whole && count > 0, r.some && count > 0
	return &out
}

// distinct returns how many values a column has among the rows, NULL aside.
func (r *Relation) distinct(c *column) Amount {
	if !r.rows.Known || !c.values.Known {
		if c.values.Basis == estimate.Assumed && c.values.High > fewRows {
			return Amount{}
		}
		return c.values
	}
	return c.values.Combine(r.rows, func(values, rows float64) float64 { return sampled(values, c.population, rows) })
}

// sampled is Yao's formula: the values that are left when rows are picked from a population that holds each equally often.
func sampled(values, population, rows float64) float64 {
	if values <= 0 || rows >= population {
		return min(values, rows)
	}
	return min(-values*math.Expm1(max(population/values, 1)*math.Log1p(-rows/population)), rows, values)
}

// drawn is Cardenas' formula: the different values among rows that each take one at random.
func drawn(values, rows float64) float64 {
	if values <= 0 {
		return 0
	}
	return min(max(-values*math.Expm1(-rows/values), 1), rows, values)
}
