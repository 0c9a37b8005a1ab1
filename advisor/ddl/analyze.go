package ddl

import (
	"slices"

	"hadvise/advisor/catalog"
	"hadvise/advisor/hive"
	"hadvise/advisor/session"
	"hadvise/sqlsets/ast"
)

func (c *checker) analyze(stmt *ast.Analyze) {
	t := c.table(stmt.Table)
	switch {
	case t.IsView:
		c.reject(stmt.Table, "kind", "%s is a view, so Hive refuses to analyze it. Analyze the tables behind it.", stmt.Table).on(t).
			where(func(s session.Session) bool { return !stmt.ForColumns || s.Version() >= hive.V30 })
	case hasLimitedHandler(t) && stmt.NoScan:
		c.reject(stmt.Table, "kind", "%s has a storage handler, so Hive has no files to count with NOSCAN. Remove that word.", stmt.Table).on(t)
	case stmt.Partition == nil && t.Partitioned == catalog.Yes && c.isNative(t) && !stmt.ForColumns:
		c.reject(stmt.Table, "partition", "%s is partitioned, and Hive refuses to analyze it without a PARTITION clause. Add one that names its partition columns.", stmt.Table).
			on(t).before(hive.V30)
	case c.partitionSpec(stmt.Partition, t, anyColumns):
		if stmt.Partition != nil && !stmt.ForColumns {
			c.staticFirst(stmt.Partition, t)
		}
		c.analyzeColumns(stmt, t)
	}
}

// staticFirst rejects a partition column with a value that follows one without a value.
func (c *checker) staticFirst(spec *ast.PartitionSpec, t *catalog.Table) {
	open := ""
	for _, name := range partitionNames(t) {
		at := slices.IndexFunc(spec.Values, func(v *ast.PartitionValue) bool { return v.Column.Name == name })
		switch {
		case at < 0:
		case spec.Values[at].Value == nil:
			open = name
		case open != "":
			c.reject(spec, "partition", "%s has a value, but %s above it has none, so Hive rejects this PARTITION clause. Give both a value, or neither.", name, open).on(t)
		}
	}
}

func (c *checker) analyzeColumns(stmt *ast.Analyze, t *catalog.Table) {
	if !c.needColumns("FOR COLUMNS", stmt.Columns, stmt.Table.String()+" outside its partition columns", columnNames(t.Columns), t) {
		return
	}
	isComplex := func(name *ast.Ident) bool {
		column, _ := t.Column(name.Name)
		return hive.ParseType(column.Type).IsComplex()
	}
	if at := slices.IndexFunc(stmt.Columns, isComplex); at >= 0 {
		found := c.reject(stmt.Columns[at], "complex column", "Hive gathers no statistics for %s, whose type is not primitive. Leave it out.", stmt.Columns[at].Name).on(t)
		if slices.ContainsFunc(stmt.Columns, func(name *ast.Ident) bool { return !isComplex(name) }) {
			found.before(hive.V20) // later releases skip it, as long as another is left
		}
	}
}
