package ddl

import (
	"hadvise/advisor/catalog"
	"hadvise/advisor/hive"
	"hadvise/sqlsets/ast"
)

func (c *checker) load(stmt *ast.Load) {
	if scheme := schemeOf(stmt.Path); stmt.Local && scheme != "" && scheme != "file" && len(scheme) > 1 {
		c.reject(stmt.Path, "path", "LOCAL reads the client's own disk, so Hive rejects a path that starts with %s:. Remove LOCAL.", scheme)
	}
	t := c.table(stmt.Table)
	switch {
	case !c.needTable(stmt.Table, t, "LOAD"):
	case hasLimitedHandler(t):
		c.reject(stmt.Table, "kind", "%s has a storage handler, so Hive cannot LOAD files into it. Load a plain table, and INSERT from that.", stmt.Table).on(t)
	case t.Skew.Directories:
		c.reject(stmt.Table, "kind", "%s is stored as directories, so Hive cannot LOAD files into it. Load a plain table, and INSERT from that.", stmt.Table).on(t)
	case stmt.Partition == nil && t.Partitioned == catalog.Yes && c.isNative(t):
		c.reject(stmt.Table, "partition", "%s is partitioned, and Hive rejects a LOAD into it without a PARTITION clause. Add one.", stmt.Table).on(t).before(hive.V30)
	case c.partitionSpec(stmt.Partition, t, loadExtent(t)):
		c.newPartition(stmt.Partition, t)
	}
}

// loadExtent says how much a LOAD must name. Hive 3 turns a LOAD into a bucketed table into an INSERT, which may have dynamic partitions.
func loadExtent(t *catalog.Table) extent {
	if t.Bucketed == catalog.No && t.StorageHandler == "" {
		return everyValue
	}
	return anyColumns
}
