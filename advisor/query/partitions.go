package query

import (
	"math"
	"slices"
	"strings"

	"hadvise/advisor/catalog"
	"hadvise/advisor/estimate"
)

// Facts returns the size, files and rows that are left of the table once its partitions are pruned. They
// are all unknown when the catalog lacks the table. A TABLESAMPLE is not applied.
// They may be the table's own, so never change them.
func (r *Read) Facts() *catalog.Facts {
	switch zero := estimate.Exactly(0); {
	case r.Empty:
		return &catalog.Facts{Size: zero, FileCount: zero, Rows: zero, Partitions: zero}
	case r.Scan.Table == nil:
		return &noFacts
	case !r.MayPrune():
		return &r.Scan.Table.Facts
	}
	return new(r.prunedFacts(r.Scan.Table))
}

var noFacts catalog.Facts

func (r *Read) prunedFacts(table *catalog.Table) catalog.Facts {
	if written := r.writtenPartition(table); written != nil && written.Size.Known {
		return *written
	}
	selected, listed := table.Select(r.Matcher())
	if !listed {
		return table.Share(r.PartitionCount())
	}
	if len(selected.PerPartition) == 0 {
		// The filter may name partitions that are newer than the facts.
		n, _ := r.shareOf(&table.Facts)
		return table.Share(estimate.Between(0, n, n))
	}
	if n, bounded := r.shareOf(&selected); bounded {
		return selected.Share(estimate.Exactly(n))
	}
	return selected
}

// MayPrune reports whether the read may leave out some of the table's partitions.
func (r *Read) MayPrune() bool {
	table := r.Scan.Table
	return len(r.Partition) > 0 || r.Hidden && IsPartitioned(table) ||
		partitionColumnsUnknown(table) && (r.Unplaced || len(r.Conditions) > 0)
}

// shareOf returns how many of the listed partitions are read, when the conditions allow fewer values of
// a column than the list has. Otherwise it returns 1 and false.
func (r *Read) shareOf(facts *catalog.Facts) (n int64, bounded bool) {
	count := float64(facts.Partitions.Expected)
	for _, c := range r.Scan.Columns {
		if !c.Partition {
			continue
		}
		limit, ok := allowed(r.Partition, c)
		if !ok {
			continue
		}
		if values := distinctIn(facts, c.Name); limit < values {
			count, bounded = count*float64(limit)/float64(values), true
		}
	}
	if !bounded {
		return 1, false
	}
	return max(int64(math.Round(count)), 1), true
}

// distinctIn counts a column's values. A summary that leaves the column out gives its largest group instead.
func distinctIn(facts *catalog.Facts, column string) int64 {
	values, largest := map[string]bool{}, int64(0)
	for _, partition := range facts.PerPartition {
		if value, ok := partition.Spec.Value(column); ok {
			values[value] = true
		} else {
			largest = max(largest, partition.Count)
		}
	}
	return max(int64(len(values)), largest)
}

// PartitionCount returns how many partitions are read, from the conditions and the table's count alone. It
// assumes that the partitions which the conditions name exist.
func (r *Read) PartitionCount() estimate.Estimate {
	var total estimate.Estimate
	if r.Scan.Table != nil {
		total = r.Scan.Table.Partitions
	}
	if !r.MayPrune() {
		return total
	}
	var partitionColumns []*Column
	for _, c := range r.Scan.Columns {
		if c.Partition {
			partitionColumns = append(partitionColumns, c)
		}
	}
	columns := len(partitionColumns)
	named, free := combinations(r.Partition, partitionColumns)
	if n, ok := calendarPartitions(r.Partition, partitionColumns); ok && free > 0 && total.Known && n <= total.Expected {
		const shortestMonth = 28
		return estimate.Between(estimate.Mul(n, shortestMonth)/daysPerMonth, n, n)
	}
	switch {
	case columns > 0 && free == 0 && total.Known:
		return estimate.Exactly(named).AtMost(total)
	case columns > 0 && free == 0:
		return estimate.Exactly(named)
	case !total.Known:
		return total
	case columns == 0:
		return estimate.Between(min(1, total.Min), r.datesNamed(total.Expected), total.Max)
	}
	// With nothing else to go on, each partition column has as many values as the others.
	expected := float64(named) * math.Pow(float64(total.Expected), float64(free)/float64(columns))
	return estimate.Between(min(named, total.Min), int64(min(math.Round(expected), math.MaxInt64/2)), total.Max)
}

// PartitionValues returns how many values a partition column has in facts, which are those of the read.
func (r *Read) PartitionValues(c *Column, facts *catalog.Facts) estimate.Estimate {
	most := facts.Partitions
	if n, ok := allowed(r.Partition, c); ok {
		if !most.Known || most.Expected >= n {
			return estimate.Exactly(max(n, 1))
		}
	}
	switch listed := distinctIn(facts, c.Name); {
	case listed > 0:
		return estimate.Exactly(listed)
	case c.CalendarValues() > 0:
		return estimate.Exactly(c.CalendarValues())
	case len(catalog.SchemaOf(r.Scan.Table).PartitionColumns) > 1 && most.Known:
		return estimate.Between(1, int64(math.Sqrt(float64(most.Expected))), most.Max).On(estimate.Assumed)
	}
	return most
}

// writtenPartition returns the facts of the one partition that is read, if the script itself has filled it.
func (r *Read) writtenPartition(table *catalog.Table) *catalog.Facts {
	if table.Writes == nil {
		return nil
	}
	var spec catalog.Spec
	for _, cond := range r.Partition {
		if cond.Func != "=" || cond.Args[0].Column == nil || !cond.Args[1].Constant() {
			return nil
		}
	}
	for _, column := range table.PartitionColumns {
		at := slices.IndexFunc(r.Partition, func(cond *Expr) bool { return cond.Args[0].Column.Name == column.Name })
		if at < 0 {
			return nil
		}
		spec = spec.With(column.Name, r.Partition[at].Args[1].Text)
	}
	return table.Writes.Partition(spec)
}

// combinations counts the partitions that the conditions name, and the columns that they leave free.
func combinations(conditions []*Expr, columns []*Column) (named int64, free int) {
	named = 1
	for _, c := range columns {
		if n, ok := allowed(conditions, c); ok {
			named = estimate.Mul(named, n)
		} else {
			free++
		}
	}
	// The branches of an OR may pair the values up, so that not every combination is read.
	for _, cond := range conditions {
		if cond.Func != "or" || free > 0 || len(columns) < 2 {
			continue
		}
		var sum int64
		var seen exprSet[bool]
		for i, branch := range cond.Args {
			if _, again := seen.find(branch); !again {
				seen.add(branch, true)
				n, open := combinations(cond.Args[i:i+1], columns)
				if sum = estimate.Add(sum, n); open > 0 {
					sum = named
				}
			}
		}
		named = min(named, sum)
	}
	return named, free
}

// calendarUnits holds how many of each unit the next larger one has, by the names that partition columns use.
var calendarUnits = map[string]int64{"month": 12, "mon": 12, "day": daysPerMonth, "hour": 24, "hr": 24, "hh": 24, "minute": 60}

// CalendarValues returns the most values that a partition column has as a part of a date, such as 24 for an
// hour, or 0. A day is the day of a month only below a month.
func (c *Column) CalendarValues() int64 {
	scan, ok := c.Op.(*Scan)
	if !ok || !c.Partition || calendarUnits[c.Name] == 0 {
		return 0
	}
	at := slices.Index(scan.Columns, c)
	if at < 1 || !scan.Columns[at-1].Partition {
		return 0
	}
	switch above := scan.Columns[at-1].Name; calendarUnits[c.Name] {
	case calendarUnits["month"]:
		ok = above == "year" || above == "yr"
	case calendarUnits["day"]:
		ok = calendarUnits[above] == calendarUnits["month"]
	}
	if !ok {
		return 0
	}
	return calendarUnits[c.Name]
}

// calendarPartitions bounds the partitions when each column that the conditions leave free is a part of a date.
func calendarPartitions(conditions []*Expr, columns []*Column) (int64, bool) {
	count := int64(1)
	for _, c := range columns {
		n, ok := allowed(conditions, c)
		if !ok {
			if n = c.CalendarValues(); n == 0 {
				return 0, false
			}
		}
		count = estimate.Mul(count, n)
	}
	return count, len(columns) > 0
}

// datesNamed estimates the partitions read of a table whose partition columns are unknown. It takes a column
// that is tested against dates or variables for one of them. Without such a test it returns otherwise.
func (r *Read) datesNamed(otherwise int64) int64 {
	for _, cond := range r.Conditions {
		if c := cond.OnlyColumn(); c != nil && cond.MentionsDate() {
			if n, ok := allowed(r.Conditions, c); ok {
				return n
			}
		}
	}
	return otherwise
}

// MentionsDate reports a date, a variable or the current date in e: what partitions are usually chosen by.
func (e *Expr) MentionsDate() bool {
	if e.Kind == Literal && !e.HasHole() {
		p, ok := pointAt(e.Text, false)
		return ok && !strings.HasPrefix(p.base, "digits")
	}
	return e.HasHole() || e.Func == today || slices.ContainsFunc(e.Args, (*Expr).MentionsDate)
}
