package plan

import (
	"math"
	"slices"
	"strings"

	"hadvise/advisor/catalog"
	"hadvise/advisor/estimate"
	"hadvise/advisor/query"
	"hadvise/advisor/session/key"
)

// The bounds on how data grows. No statistics say how a filter or a join will behave, so the expected
// size assumes that nothing shrinks, the least that everything does, and the greatest uses these.
const (
	// reencoded covers the same rows written again in the same kind of format.
	reencoded = 1.09
	// computedColumns covers a select list that adds columns.
	computedColumns = 2
	// joinedColumns covers a join that repeats each row of a small side for many of the large one.
	joinedColumns = 3
	// rowsPerRow covers a table function or a script.
	rowsPerRow = 100
	// usualPacking and tightPacking are the ratios of plain to compressed or columnar data.
	usualPacking, tightPacking = 4, 20
	// usualRow and longRow are the bytes of a row when the catalog has no row count.
	usualRow, longRow = 100, 10_000
	// fewRows is the most rows whose size is told from their number alone.
	fewRows = 10_000
)

// flow bounds the data that really leaves a node.
type flow struct {
	rows estimate.Estimate
	// bytes is measured as the scanned tables store it.
	bytes estimate.Estimate
	// growth is the most by which added columns multiply bytes.
	growth float64
	// packed says whether the scanned tables are compressed or columnar.
	packed catalog.Truth
	// whole reports that every task of the scan has rows here, and pruned that partitions were left out.
	whole, pruned bool
}

func (p *planner) storedFlow(src *source) flow {
	f := flow{rows: src.facts.Rows, bytes: src.facts.Size, growth: reencoded, whole: !src.facts.Empty()}
	f.packed, f.pruned = p.packed(src.schema()), len(src.read.Partition) > 0
	if len(src.facts.Files) > 0 && src.facts.Files[0].Codec() != "" || len(src.facts.Groups) > 0 && src.facts.Groups[0].Codec != "" {
		f.packed = catalog.Yes
	}
	if slices.ContainsFunc(src.scan.Columns, func(c *query.Column) bool { return c.Partition && c.Used }) {
		// The files do not hold these values.
		f.growth = computedColumns
	}
	switch {
	case src.share == 0:
		f.bytes = scaled(f.bytes, 0, 1, 1)
	case src.share < 1:
		f.bytes = scaled(f.bytes, src.share/10, src.share, 1)
	}
	return f
}

// packed says whether a table is stored compressed or columnar.
func (p *planner) packed(schema *catalog.Schema) catalog.Truth {
	switch {
	case schema.Format.Columnar(), schema.Compression != "" && schema.Compression != "none":
		return catalog.Yes
	case schema.Format == catalog.Text:
		return catalog.No
	case schema.DefaultFormat:
		return catalog.TruthOf(catalog.Format(strings.ToLower(p.s.Get(keyDefaultFormat).Value)).Columnar())
	}
	return catalog.Unknown
}

func literalFlow(rows int64) flow {
	n := estimate.Exactly(rows)
	return flow{rows: n, bytes: scaled(n, 1, usualRow, longRow), growth: 1, packed: catalog.No, whole: true}
}

func (f flow) oneRow() bool { return f.rows.Known && f.rows.Max <= 1 }

// hasRows reports whether at least one row is sure to come.
func (f flow) hasRows() bool { return f.whole || f.rows.Min > 0 || f.bytes.Min > 0 }

func (f flow) filtered() flow {
	f.rows.Min, f.bytes.Min, f.whole = 0, 0, false
	return f
}

// grouped is the flow after a GROUP BY, which keeps a row if it gets one.
func (f flow) grouped(groupingSets int) flow {
	least := min(f.bytes.Min, 1)
	sets := float64(max(groupingSets, 1))
	f.rows, f.bytes, f.whole = scaled(f.rows, 0, 1, sets), scaled(f.bytes, 0, 1, sets), false
	f.bytes.Min = least
	return f.widened(computedColumns)
}

func (f flow) widened(growth float64) flow {
	f.growth = max(f.growth, growth)
	return f
}

func (f flow) projected(op *query.Project) flow {
	if computes(op) {
		f.bytes.Min /= 10
		return f.widened(computedColumns)
	}
	return f
}

func (f flow) multiplied() flow {
	f.rows, f.bytes = scaled(f.rows, 0, 1, rowsPerRow), scaled(f.bytes, 0, 1, rowsPerRow)
	f.whole = false
	return f
}

func (f flow) plus(other flow) flow {
	f.rows, f.bytes = f.rows.Plus(other.rows), f.bytes.Plus(other.bytes)
	f.whole, f.pruned = f.whole && other.whole, f.pruned || other.pruned
	if f.packed != other.packed {
		f.packed = max(f.packed, other.packed)
	}
	return f.widened(other.growth)
}

// joined assumes that the key is unique on one side, as it is in nearly every join that is meant.
func (f flow) joined(right flow, kind query.JoinKind, cross bool) flow {
	if kind == query.LeftSemi || kind == query.LeftAnti {
		return f.filtered()
	}
	out := f.plus(right).filtered().widened(joinedColumns)
	if out.rows.Known {
		out.rows.Expected = max(f.rows.Expected, right.rows.Expected)
	}
	switch {
	case cross && right.oneRow():
		out.rows = scaled(f.rows, 0, 1, 1)
	case cross && !f.oneRow():
		out.rows = scaled(f.rows.Times(right.rows), 0, 1, 1)
		out.bytes = scaled(f.bytes.Times(right.rows).Plus(right.bytes.Times(f.rows)), 0, 1, 1)
	}
	if kind == query.LeftOuter || kind == query.FullOuter {
		out.rows.Min, out.bytes.Min, out.whole = min(f.rows.Min, out.rows.Expected), min(f.bytes.Min, out.bytes.Expected), f.whole
	}
	return out
}

// limitedInEachTask is the flow that several tasks send to the one reducer of a LIMIT.
func (f flow) limitedInEachTask() flow {
	f.rows.Min, f.bytes.Min = min(f.rows.Min, 1), min(f.bytes.Min, 1)
	return f
}

func (f flow) limited(count, offset int64) flow {
	if count < 0 || offset > 0 {
		f = f.filtered()
	}
	if count < 0 {
		return f
	}
	return f.atMost(count)
}

// atMost bounds the rows, and with them the bytes.
func (f flow) atMost(count int64) flow {
	bound := estimate.Exactly(count)
	if f.rows.Known && f.rows.Max <= count {
		return f
	}
	size := scaled(bound, 1, usualRow, longRow)
	if f.rows.Expected > 0 && f.bytes.Known {
		width := float64(f.bytes.Expected) / float64(f.rows.Expected)
		size = scaled(bound, width/10, width, max(10*width, usualRow))
	}
	switch {
	case f.rows.Known:
		f.rows = f.rows.AtMost(bound)
	case count <= fewRows:
		f.rows = estimate.Between(0, count, count)
	}
	switch {
	case f.bytes.Known:
		f.bytes = f.bytes.AtMost(size)
	case count <= fewRows:
		f.bytes = scaled(size, 0, 1, 1)
	}
	f.whole = f.whole && count > 0
	return f
}

// stored returns the size of the rows in files that are packed or plain. Files of unknown format are
// expected to be like the input.
func (f flow) stored(packed catalog.Truth) estimate.Estimate {
	least, expected, greatest := 1/reencoded, 1.0, f.growth
	switch {
	case f.packed == catalog.Yes && packed == catalog.No:
		expected, greatest = usualPacking, greatest*tightPacking
	case f.packed == catalog.No && packed == catalog.Yes:
		least, expected = 1.0/tightPacking, 1.0/usualPacking
	case f.packed == catalog.Yes:
		least, greatest = 1.0/usualPacking, greatest*usualPacking
	case f.packed != packed:
		least, greatest = 1.0/usualPacking, greatest*usualPacking
	}
	return scaled(f.bytes, least, expected, greatest)
}

// temporary returns the size of the rows in the sequence files that one job leaves for the next.
// Their record headers can double narrow rows.
func (p *planner) temporary(f flow) estimate.Estimate {
	return scaled(f.stored(catalog.TruthOf(p.s.On(keyCompressTemporary))), 0.5, 1, 2)
}

// written returns the size of the rows in a table with the given schema.
func (p *planner) written(f flow, schema *catalog.Schema) estimate.Estimate {
	if p.s.On(key.CompressOutput) {
		return f.stored(catalog.Yes)
	}
	return f.stored(p.packed(schema))
}

// scaled multiplies the three numbers of an estimate by a factor each.
func scaled(e estimate.Estimate, least, expected, greatest float64) estimate.Estimate {
	if !e.Known {
		return e
	}
	return estimate.Between(times(e.Min, least), times(e.Expected, expected), times(e.Max, greatest))
}

// times multiplies, rounds up and stops at the int64 limit.
func times(n int64, factor float64) int64 {
	product := math.Ceil(float64(n) * factor)
	switch {
	case factor == 1:
		return n
	case product >= math.MaxInt64:
		return math.MaxInt64
	case product > 0:
		return int64(product)
	}
	return 0
}
