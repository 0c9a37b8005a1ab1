package ddl

import (
	"slices"
	"strings"

	"hadvise/advisor/catalog"
	"hadvise/advisor/hive"
	"hadvise/advisor/session"
	"hadvise/sqlsets/ast"
)

// This file checks TRUNCATE, CONCATENATE and COMPACT.

func (c *checker) truncate(stmt *ast.Truncate) {
	t := c.table(stmt.Table)
	switch {
	case isAnyView(t):
		c.reject(stmt.Table, "kind", "%s is a %s, and Hive truncates only managed tables. Truncate a table behind it.", stmt.Table, kindOf(t)).on(t)
	case hasLimitedHandler(t):
		c.reject(stmt.Table, "kind", "%s has a storage handler, so Hive cannot truncate it. Remove its rows in the system that holds them.", stmt.Table).on(t)
	case t.External == catalog.Yes && c.isNative(t) && !stmt.Force:
		purge := t.Properties["external.table.purge"]
		c.reject(stmt.Table, "kind", "%s is external, so Hive refuses to truncate it. Overwrite it with no rows or, on Hive 4, set its property external.table.purge to true.", stmt.Table).
			on(t).where(func(s session.Session) bool {
			mayPurge := purge != "" && !strings.EqualFold(purge, "false") || purge == "" && s.On("hive.external.table.purge.default")
			return !mayPurge || predates(s, hive.V32)
		})
	case c.partitionSpec(stmt.Partition, t, anyColumns) && stmt.Columns != nil:
		c.truncateColumns(stmt, t)
	}
}

func (c *checker) truncateColumns(stmt *ast.Truncate, t *catalog.Table) {
	const clearColumns = "Write the rows again with INSERT OVERWRITE, with NULL in those columns."
	refuse := func(at ast.Node, format string, args ...any) { c.reject(at, "columns", format, args...).on(t) }
	bucketed, skewed := firstAmong(stmt.Columns, t.BucketColumns), firstAmong(stmt.Columns, t.Skew.Columns)
	switch {
	case t.ACID == catalog.InsertOnly:
		refuse(stmt.Columns[0], "%s is an insert-only transactional table, so Hive cannot truncate its columns. "+clearColumns, stmt.Table)
	case stmt.Partition == nil && t.Partitioned == catalog.Yes:
		refuse(stmt.Columns[0], "%s is partitioned, and Hive refuses to truncate its columns without a PARTITION clause. Add one.", stmt.Table)
	case stmt.Partition == nil && c.storedAsNoneOf(&t.Schema, catalog.RCFile):
		refuse(stmt.Columns[0], "Hive truncates columns only in a table that is stored as RCFILE, and %s is not. "+clearColumns, stmt.Table)
	case !c.needColumns("TRUNCATE", stmt.Columns, stmt.Table.String()+" outside its partition columns", columnNames(t.Columns), t):
	case bucketed != nil:
		refuse(bucketed, "%s is bucketed by %s, so Hive cannot truncate that column. Leave it out.", stmt.Table, bucketed.Name)
	case skewed != nil && t.Skew.Directories:
		refuse(skewed, "%s is stored in directories by %s, so Hive cannot truncate that column. Leave it out.", stmt.Table, skewed.Name)
	}
}

func (c *checker) concatenate(stmt *ast.AlterTable, t *catalog.Table) {
	refuse := func(reason, next string) rejection {
		return c.reject(stmt.Table, "concatenate", "%s %s, so Hive refuses to concatenate its files. %s", stmt.Table, reason, next).on(t)
	}
	const rewrite = "Write them again with INSERT OVERWRITE."
	switch {
	case !c.isNative(t) || t.ACID.Transactional():
	case t.External == catalog.Yes && !c.Session.On("hive.concatenate.external.table"):
		refuse("is external", rewrite).since(hive.V30)
	case !c.lacksTransactions(t):
	case t.Partitioned == catalog.Yes && stmt.Partition == nil:
		refuse("is partitioned and the statement names no partition", "Add a PARTITION clause.")
	case c.storedAsNoneOf(&t.Schema, catalog.ORC, catalog.RCFile):
		found := refuse("is not stored as ORC or RCFILE", rewrite)
		found.Possible = stmt.Partition != nil && t.Origin != catalog.FromScript // a partition has a format of its own
	case t.Bucketed == catalog.Yes:
		refuse("has buckets", rewrite)
	}
}

func (c *checker) compact(stmt *ast.AlterTable, t *catalog.Table) {
	if kind := stmt.Compaction; !kind.Hole && !slices.Contains([]string{"major", "minor", "rebalance", "abort_txn_cleanup", "smart_optimize"}, strings.ToLower(kind.Value)) {
		c.reject(kind, "compaction", "Hive has no such kind of compaction. Write 'major' or 'minor'.")
	}
	if c.isNative(t) && c.lacksTransactions(t) {
		c.reject(stmt.Table, "compact", "%s is not transactional, so Hive cannot compact it. For ORC files, use CONCATENATE.", stmt.Table).on(t).whenRun().since(hive.V20)
	} else if c.isNative(t) && t.Partitioned == catalog.Yes && stmt.Partition == nil {
		c.reject(stmt.Table, "compact", "%s is partitioned, and Hive compacts one partition at a time. Add a PARTITION clause.", stmt.Table).on(t).whenRun().since(hive.V20).before(hive.V40)
	}
}
