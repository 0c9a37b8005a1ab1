package stats

import (
	"math"
	"slices"

	"hadvise/advisor/hive"
)

// Encoding is a way in which rows are stored or sent.
type Encoding uint8

// The encodings.
const (
	// Text is delimited text without compression.
	Text Encoding = iota
	// Packed is a columnar or compressed file.
	Packed
	// Temporary is the sequence files that one job leaves for the next, and PackedTemporary the same with compression.
	Temporary
	PackedTemporary
	// AsRead is a table of unknown format, which is taken to be stored like the tables that are read.
	AsRead
)

const (
	// sequenceRecord is the two lengths, the empty key and the value's length that a sequence file adds to a row.
	sequenceRecord = 13
	// MapReduceRecord is the lengths of key and value that each shuffled row has on MapReduce.
	MapReduceRecord = 8
	// TezRecord is what Tez counts around one.
	TezRecord = 1
)

// Bytes returns the size of the rows, with the columns that later operators read.
func (r *Relation) Bytes(as Encoding) Amount {
	if !r.rows.Known {
		return Amount{}
	}
	return r.rows.Times(r.Width(as))
}

// Width returns the mean size of a row.
func (r *Relation) Width(as Encoding) Amount {
	columns := columnsOf(r.columns)
	if r.unfinished != nil {
		columns = slices.Concat(r.unfinished.keys, r.unfinished.buffers)
	}
	width := widthOf(columns, as)
	switch as {
	case Temporary:
		return width.Plus(Exactly(sequenceRecord + nullFlags(columns))).Times(encodingError)
	case PackedTemporary:
		return width.Plus(Exactly(sequenceRecord + nullFlags(columns))).Over(packing)
	}
	return width.AtLeast(Exactly(minPacked))
}

func widthOf(columns []*column, as Encoding) Amount {
	width := zero
	for _, c := range columns {
		width = width.Plus(c.width(as))
	}
	return width
}

func nullFlags(columns []*column) float64 { return math.Ceil(float64(len(columns)) / 8) }

// Shuffled returns the size of the rows on their way to reducers, with so many bytes around each. The keys
// that they are sorted by travel in a form of their own, and not again among the values.
func (e *Estimator) Shuffled(r *Relation, sortedBy []Term, record float64) Amount {
	if !r.rows.Known {
		return Amount{}
	}
	keys := e.values(r, sortedBy)
	values := slices.DeleteFunc(columnsOf(r.columns), func(c *column) bool { return slices.Contains(keys, c) })
	if r.unfinished != nil {
		values = r.unfinished.buffers
	}
	width := widthOf(values, Temporary).Plus(Exactly(record + nullFlags(values)))
	for _, key := range keys {
		width = width.Plus(key.sortableWidth())
	}
	return r.rows.Times(width).Times(encodingError)
}

// sortableWidth follows BinarySortableSerDe: a byte for NULL, and then a number at its full width or text with an end mark.
func (c *column) sortableWidth() Amount {
	present := 1 - c.nulls.Mid
	switch c.typ.Kind {
	case hive.Boolean, hive.TinyInt:
		return Exactly(1 + present)
	case hive.SmallInt:
		return Exactly(1 + 2*present)
	case hive.Int, hive.Float, hive.Date:
		return Exactly(1 + 4*present)
	case hive.BigInt, hive.Double:
		return Exactly(1 + 8*present)
	case hive.Timestamp:
		return Exactly(1 + 11*present)
	}
	return c.plain.Plus(Exactly(1 + present))
}

// minPacked is the least that a row takes in any file.
const minPacked = 0.01

func (c *column) width(as Encoding) Amount {
	switch {
	case as == Text, as == AsRead && !c.packed.Known:
		return c.plain.Plus(one) // the delimiter
	case as == Packed, as == AsRead:
		return c.packed.OrElse(c.plain.Plus(one).Over(packing))
	}
	// LazyBinarySerDe writes nothing for a NULL.
	present := 1 - c.nulls.Mid
	switch base := c.typ.Kind; {
	case base == hive.Boolean, base == hive.TinyInt:
		return Exactly(present)
	case base == hive.Double:
		return Exactly(8 * present)
	case base == hive.Float, base == hive.Date, base == hive.Timestamp:
		return Exactly(4 * present)
	case base == hive.Decimal:
		return c.plain.Map(func(digits float64) float64 { return 2*present + digits*bytesPerDigit })
	case c.typ.IsInteger():
		return c.plain.Map(func(digits float64) float64 { return present + digits*bytesPerDigit })
	}
	return c.plain.Plus(Exactly(present))
}

// bytesPerDigit is what a decimal digit takes in a binary number.
var bytesPerDigit = math.Log2(10) / 8
