package stats

import (
	"cmp"
	"slices"

	"hadvise/advisor/catalog"
	"hadvise/advisor/estimate"
	"hadvise/advisor/hive"
	"hadvise/advisor/query"
	"hadvise/sqlsets/ast"
)

func (e *Estimator) scan(frame *query.Frame, op *query.Scan) *Relation {
	read := frame.Read(op)
	t := e.tables[read]
	if t == nil {
		return Unknown()
	}
	out := &Relation{Whole: t.whole, Pruned: t.pruned, rows: t.rows, most: t.most, inferred: t.inferred, some: t.whole && t.rows.Low > 0}
	made := e.steps.Get(frame, op).made
	complete := !slices.ContainsFunc(op.Columns, func(c *query.Column) bool { return !c.Used && !c.Partition })
	columns := e.define(made, func(id ID) *column {
		of := e.uses[id].column
		r := cmp.Or(e.roles[storedColumn{op.Key, of.Name}], &role{})
		c := t.column(of, r)
		// The columns of a plain row that is read whole must add up to it.
		if t.size(c, of, complete); r.length > 0 && c.plain.Basis == estimate.Assumed && (t.packed || !complete) {
			c.plain = c.plain.AtMost(Assume(r.length/2, 1.5*r.length, 4*r.length))
		}
		c.source = made[0]
		return c
	})
	for _, c := range columns {
		if t.rows.Mid > 1 && t.stats.Of(e.uses[c.id].column.Name).Distinct.Known && c.column().values.Mid >= nearlyUnique*t.rows.Mid {
			out.unique = append(out.unique, []ID{c.id})
		}
	}
	if ref := op.Ref; ref != nil && ref.Sample != nil && ref.Sample.Kind == ast.SampleRows && ref.Sample.Amount > 0 && t.rows.Known {
		splits := max(t.rows.Mid*t.stored/usualSplit, 1)
		out = out.reduced(out.rows.AtMost(Assume(1, splits, 4*splits).Scaled(ref.Sample.Amount))) // so many of each split
	}
	return e.filter(out.with(columns), Terms(frame, scanTests(read)))
}

// Scanned returns the rows that a read takes from its table, before any condition on them.
func (e *Estimator) Scanned(read *query.Read) Amount {
	t := e.tables[read]
	if t == nil {
		return Amount{}
	}
	return (&Relation{rows: t.rows, most: t.most, inferred: t.inferred}).Rows()
}

// StringLength returns the mean length of those of a table's strings whose length is not given.
func (e *Estimator) StringLength(read *query.Read) Amount {
	if t := e.tables[read]; t != nil {
		return t.freeWidth
	}
	return Amount{}
}

// Stored is what a metastore would hold for a stored column, as far as we can tell.
type Stored struct {
	Values, Nulls, Length Amount
	// Key reports that each row has a value of its own.
	Key bool
}

// Stored describes a column of a scan, before any filter.
func (e *Estimator) Stored(id ID) Stored {
	if e.uses[id].born == nil {
		return Stored{}
	}
	c := e.uses[id].born.column()
	rows := &Relation{rows: Exactly(c.population * c.slice)}
	if !c.counted() {
		rows.rows = Exactly(c.population)
	}
	return Stored{Values: rows.distinct(c), Nulls: c.nulls, Length: c.plain, Key: c.values.Mid >= nearlyUnique*c.population}
}

// column describes the values of a stored column.
func (t *table) column(of *query.Column, r *role) *column {
	stats := t.stats.Of(of.Name)
	c := &column{
		typ: of.Type, stored: &Fact{Distinct, t.scan.Name, of.Name},
		population: t.rows.Mid, origin: t.originRows(of.Name), slice: t.slice,
	}
	switch {
	case of.Partition && t.partitionValues[of.Name].Known:
		c.values, c.nulls = t.partitionValues[of.Name], zero
	case stats.Distinct.Known && !stats.Assumed:
		c.values = Of(stats.Distinct).On(estimate.Statistics)
		c.population /= max(t.slice, 1/float64(largest))
	case stats.Distinct.Known:
		c.values, c.stored = Of(stats.Distinct).On(estimate.Assumed), nil
	case !t.rows.Known:
	case of.Star:
		c.values = t.rows.Times(differentRows).AtLeast(one)
	case r.ranked && !r.foreign:
		c.values = t.rows.Times(rankedShare).AtLeast(one).lacking(c.stored)
	case r.domain.Known:
		c.values = r.domain.lacking(c.stored)
	default:
		c.values = defaultValues(of.Type, r.identifier, t.rows.Mid).lacking(c.stored)
	}
	if c.domain = c.values; stats.OriginRows > 0 {
		c.domain = c.values.AtLeast(r.domain.OrElse(zero))
	}
	if stats.NullShare.Known {
		c.nulls = measured(stats.NullShare.Value)
	} else if stats.Nulls.Known && t.rows.Mid > 0 {
		c.nulls = Of(stats.Nulls).Scaled(t.slice).Over(t.rows).AtMost(one)
	}
	if stats.TopShare.Known {
		c.top = measured(stats.TopShare.Value)
	}
	if stats.Assumed {
		c.nulls, c.top = c.nulls.On(estimate.Assumed), c.top.On(estimate.Assumed)
	}
	return c
}

// size gives a stored column its part of a row. When all the columns are read, their errors cancel out.
func (t *table) size(c *column, of *query.Column, complete bool) {
	width, usual := t.textWidth(of.Name, of.Type)
	described := len(catalog.SchemaOf(t.scan.Table).Columns) > 0
	switch {
	case of.Partition:
		c.plain = measured(cmp.Or(textWidth(of.Type), textWidth(hive.Date.Type())))
		return
	case of.Star && described:
		c.plain = zero
	case of.Star:
		c.plain = Exactly(max(t.plain-1, 0)).Times(columnError)
	case usual:
		c.plain = width.Scaled(t.fixedStretch).Times(columnError)
	case width.Known:
		c.plain = width
	case described:
		c.plain = t.freeWidth.On(estimate.Assumed).lacking(&Fact{AvgLength, t.scan.Name, of.Name})
	default:
		c.plain = Assume(t.unknownWidth()/3, t.unknownWidth(), t.plain/float64(max(len(t.scan.Columns)-1, 1))).lacking(&Fact{Kind: Columns, Table: t.scan.Name})
	}
	share := columnError
	if complete {
		share = rewritten
	}
	if t.packed {
		c.packed = Exactly((c.plain.Mid + 1) * t.stored / t.plain).Times(share).On(c.plain.Basis)
	} else if complete {
		c.plain = c.plain.Within(c.plain.Mid*share.Low, c.plain.Mid*share.High)
	}
}

// unknownWidth is the length of a column in a table whose columns are unknown: a tenth of the row, or less
// when the statement names more than ten. A long row more likely has many columns than long ones.
func (t *table) unknownWidth() float64 {
	const usualColumns = 10
	return min(max(t.plain/float64(max(len(t.scan.Columns), usualColumns))-1, 0), plainString)
}

// unknownColumn describes a column by its type alone.
func unknownColumn(typ hive.Type, in *Relation) *column {
	c := &column{typ: typ, population: in.rows.Mid, origin: in.rows.Mid, slice: 1, source: -1, plain: typeWidth(typ)}
	if in.rows.Known {
		c.values = defaultValues(typ, false, in.rows.Mid)
		c.domain = c.values
	}
	return c
}

func typeWidth(typ hive.Type) Amount {
	if width := textWidth(typ); width > 0 {
		return measured(width).Within(width*columnError.Low, width*columnError.High)
	}
	return Assume(plainString/4, plainString/2, plainString*2)
}

// statsOf describes a column for the catalog, so that later statements can read it.
func (r *Relation) statsOf(c *column) catalog.ColumnStats {
	values := r.distinct(c)
	mid := func(a Amount) catalog.Real { return catalog.Real{Known: a.Known, Value: a.Mid} }
	return catalog.ColumnStats{
		Distinct: values.Estimate(), Assumed: values.Basis == estimate.Assumed, OriginRows: int64(min(c.origin, largest)),
		NullShare: mid(c.nulls), TopShare: mid(c.top), AvgLength: mid(c.plain),
	}
}
