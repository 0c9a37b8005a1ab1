package ddl

import (
	"slices"
	"strconv"
	"strings"

	"hadvise/advisor/catalog"
	"hadvise/advisor/hive"
	"hadvise/advisor/session"
	"hadvise/sqlsets/ast"
)

// extent is how much of a partition a PARTITION clause must name.
type extent uint8

const (
	anyColumns extent = iota
	// leadingColumns are the first few partition columns.
	leadingColumns
	everyValue
)

func (c *checker) hasNoPartitions(t *catalog.Table) bool {
	return t.Partitioned == catalog.No && c.isNative(t) || isScriptView(t) && t.ViewPartitions == nil
}

func partitionNames(t *catalog.Table) []string {
	if t.StorageHandler != "" {
		return nil
	}
	if t.IsView {
		return t.ViewPartitions
	}
	return columnNames(t.PartitionColumns)
}

// partitionSpec checks a PARTITION clause against its table, and reports whether it found no fault.
func (c *checker) partitionSpec(spec *ast.PartitionSpec, t *catalog.Table, need extent) bool {
	if spec == nil {
		return true
	}
	known, names := partitionNames(t), columnsOfSpec(spec)
	list, before := strings.Join(known, ", "), len(c.found)
	if c.hasNoPartitions(t) {
		c.reject(spec, "partition", "%s has no partitions, so Hive rejects this PARTITION clause. Remove it.", t.Name).on(t)
	} else if name := firstUnknown(names, known); name != nil {
		c.reject(name, "partition", "%s is partitioned by %s, not by %s, so Hive rejects this PARTITION clause. Name only partition columns.", t.Name, list, name.Name).on(t)
	} else if named := identNames(names); known != nil && named != nil {
		missing := slices.IndexFunc(known, func(name string) bool { return !slices.Contains(named, name) })
		switch {
		case need == everyValue && missing >= 0:
			c.reject(spec, "partition", "%s is partitioned by %s, and Hive rejects a PARTITION clause that leaves some out. Give each a value.", t.Name, list).on(t)
		case need == leadingColumns && missing >= 0 && missing < len(named):
			c.reject(spec, "partition", "%s is partitioned by %s, and Hive rejects a PARTITION clause that skips %s but names a later column. Add the missing one.", t.Name, list, known[missing]).on(t)
		}
	}
	for _, item := range spec.Values {
		if need == everyValue && item.Value == nil && !item.Column.Hole {
			c.reject(item, "partition", "This statement cannot take a partition from the rows, so Hive needs a value for %s. Give it one.", item.Column.Name)
		}
	}
	return len(c.found) == before
}

func columnsOfSpec(spec *ast.PartitionSpec) []*ast.Ident {
	names := make([]*ast.Ident, len(spec.Values))
	for i, item := range spec.Values {
		names[i] = item.Column
	}
	return names
}

// newPartition checks the values of a partition that a statement makes.
func (c *checker) newPartition(spec *ast.PartitionSpec, t *catalog.Table) {
	if spec == nil || t.StorageHandler != "" {
		return
	}
	for _, item := range spec.Values {
		value, ok := item.Value.(*ast.Literal)
		if !ok || value.Hole {
			continue
		}
		if value.Kind == ast.String && value.Value == "" {
			c.reject(value, "partition value", "The value of the partition column %s is empty, so Hive rejects the statement. Give it one.", item.Column.Name)
		} else {
			c.partitionValue(item, t)
		}
	}
}

func (c *checker) partitionValue(item *ast.PartitionValue, t *catalog.Table) {
	if value, ok := item.Value.(*ast.Literal); ok && !value.Hole && t.IsPartitionColumn(item.Column.Name) {
		column, _ := t.Column(item.Column.Name)
		if want := hive.ParseType(column.Type); !mayConvert(value, want, c.Session.Get(defaultPartitionSetting).Value) {
			c.reject(value, "partition value", "This value is not %s, which is the type of the partition column %s, so Hive rejects it. %s", want.WithArticle(), column.Name, formatAdvice(want)).
				on(t).where(checksPartitionTypes)
		}
	}
}

// mayConvert is false only for a literal that clearly is not a value of the type.
func mayConvert(value *ast.Literal, to hive.Type, nullPartition string) bool {
	text := strings.TrimSpace(value.Value)
	switch {
	case value.Kind == ast.Integer:
		return to.Kind != hive.Date
	case value.Kind != ast.String && value.Kind != ast.Date || text == nullPartition:
		return true
	case to.IsInteger():
		return isWholeNumber(text)
	case to.IsNumeric():
		_, err := strconv.ParseFloat(text, 64)
		return err == nil
	case to.Kind == hive.Date:
		return strings.Count(text, "-") >= 2
	}
	return true
}

func formatAdvice(t hive.Type) string {
	if t.Kind == hive.Date {
		return "Write it as yyyy-MM-dd."
	}
	return "Give a value of that type."
}

// reservedValues rejects a value that holds the name under which Hive keeps rows with a NULL partition value.
func (c *checker) reservedValues(spec *ast.PartitionSpec) {
	reserved := c.Session.Get(defaultPartitionSetting).Value
	for _, item := range spec.Values {
		if value, ok := item.Value.(*ast.Literal); ok && reserved != "" && strings.Contains(value.Value, reserved) {
			c.reject(value, "partition value", "Hive reserves %s for the partition of NULL values, and rejects it here. Choose another value.", reserved)
		}
	}
}

const defaultPartitionSetting = "hive.exec.default.partition.name"

func (c *checker) alterPartitions(stmt *ast.AlterTable, t *catalog.Table) {
	for _, partition := range stmt.Partitions {
		switch spec := partition.Spec; stmt.Action {
		case ast.AddPartitions, ast.RenamePartition:
			if c.partitionSpec(spec, t, everyValue) {
				c.newPartition(spec, t)
				c.reservedValues(spec)
			}
			if c.location(partition.Location); stmt.View && partition.Location != nil {
				c.reject(partition.Location, "location", "A view stores no rows, so Hive rejects a LOCATION for its partition. Remove it.")
			}
		case ast.DropPartitions:
			c.partitionSpec(spec, t, anyColumns)
			c.droppedValues(spec, t)
		case ast.Touch:
			c.partitionSpec(spec, t, everyValue)
		default:
			c.partitionSpec(spec, t, leadingColumns)
		}
	}
}

func (c *checker) droppedValues(spec *ast.PartitionSpec, t *catalog.Table) {
	for _, item := range spec.Values {
		if item.Op == ast.OpEq {
			c.partitionValue(item, t)
		}
		if value, ok := item.Value.(*ast.Literal); ok && item.Op != ast.OpEq && item.Op != ast.OpNe && value.Value == c.Session.Get(defaultPartitionSetting).Value {
			c.reject(item, "partition value", "Hive compares the default partition's name only with = and !=, and rejects %s here. Use one of those.", item.Op).since(hive.V23)
		}
	}
}

func (c *checker) exchangePartition(stmt *ast.AlterTable, t *catalog.Table) {
	from := c.table(stmt.NewName)
	for _, table := range []*catalog.Table{t, from} {
		if table.ACID.Transactional() {
			c.reject(stmt.NewName, "exchange", "%s is transactional, and Hive exchanges no partition of such a table. Use INSERT OVERWRITE.", table.Name).on(table).since(hive.V30)
		}
	}
	if columnsDiffer(t.Columns, from.Columns) || columnsDiffer(t.PartitionColumns, from.PartitionColumns) {
		basis := t
		if from.Origin != catalog.FromScript {
			basis = from
		}
		c.reject(stmt.NewName, "exchange", "%s and %s have different columns, and Hive exchanges partitions only between tables that have the same. Copy the rows with INSERT OVERWRITE.", stmt.Table, stmt.NewName).on(basis)
	}
}

// columnsDiffer reports two lists of columns that are both known and are not the same.
func columnsDiffer(a, b []catalog.Column) bool {
	return columnNames(a) != nil && columnNames(b) != nil && !slices.EqualFunc(a, b, func(a, b catalog.Column) bool {
		return a.Name == b.Name && (a.Type == "" || b.Type == "" || hive.ParseType(a.Type) == hive.ParseType(b.Type))
	})
}

func (c *checker) archive(stmt *ast.AlterTable) {
	c.reject(stmt.Table, "archiving", "Hive refuses to archive or unarchive while hive.archive.enabled is false. Set it to true first.").whileOff("hive.archive.enabled")
	if n := len(stmt.Partitions); n > 1 || n == 0 && !c.HasVariableIn(c.Span) {
		c.reject(stmt.Table, "archive", "Hive archives or unarchives exactly one PARTITION clause at a time, and this statement has %d. Write one statement for each partition.", n)
	}
}

func checksPartitionTypes(s session.Session) bool { return s.On("hive.typecheck.on.insert") }

func isWholeNumber(text string) bool {
	_, err := strconv.ParseInt(text, 10, 64)
	return err == nil
}
