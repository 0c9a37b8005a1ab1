package ddl

import (
	"slices"
	"strings"

	"hadvise/advisor/catalog"
	"hadvise/advisor/hive"
	"hadvise/advisor/query"
	"hadvise/advisor/session"
	"hadvise/advisor/session/key"
	"hadvise/sqlsets/ast"
)

func (c *checker) alterTable(stmt *ast.AlterTable) {
	t := c.table(stmt.Table)
	if stmt.Action == ast.ChangeColumn {
		c.found = append(c.found, query.CheckType(stmt.Columns[0].Type)...)
	} else {
		c.columnDefs(stmt.Columns)
	}
	c.format(&stmt.Format)
	c.location(stmt.Location)
	if stmt.Action == ast.AlterUnknown || !c.alterable(stmt, t) {
		return
	}
	c.alteredPartition(stmt, t)
	c.alterPartitions(stmt, t)
	c.evolution(stmt, t)
	switch stmt.Action {
	case ast.RenameTable:
		c.objectName(stmt.NewName, stmt.NewName.Name)
	case ast.AddColumns, ast.ReplaceColumns, ast.ChangeColumn, ast.ChangePartitionColumn:
		c.alterColumns(stmt, t)
	case ast.AddConstraint:
		if stmt.Constraint.Kind != ast.Check { // Hive stores an added CHECK without checking it
			c.constraint(stmt.Constraint, nil, constrainedTable{stmt.Table.String(), &t.Schema, t})
		}
	case ast.SetProperties, ast.UpdateStatistics:
		c.setProperties(stmt, t)
	case ast.UnsetProperties:
		c.unsetProperties(stmt, t)
	case ast.ExchangePartition:
		c.exchangePartition(stmt, t)
	case ast.Archive, ast.Unarchive:
		c.archive(stmt)
	default:
		c.alterStorage(stmt, t)
	}
}

// alterable rejects a statement that does not suit this kind of table, and reports whether to check it further.
func (c *checker) alterable(stmt *ast.AlterTable, t *catalog.Table) bool {
	switch action := stmt.Action; {
	case t.IsView && !stmt.View && action != ast.AlterOther:
		c.reject(stmt.Table, "kind", "%s is a view, so Hive rejects ALTER TABLE. Write ALTER VIEW.", stmt.Table).on(t)
	case isStoredTable(t) && stmt.View:
		c.reject(stmt.Table, "kind", "%s is a table, so Hive rejects ALTER VIEW. Write ALTER TABLE.", stmt.Table).on(t)
	case hasLimitedHandler(t) && slices.Contains([]ast.AlterAction{ast.SetProperties, ast.UnsetProperties, ast.AddColumns}, action):
		c.reject(stmt.Table, "kind", "%s has a storage handler, so Hive rejects this ALTER TABLE. Create the table again.", stmt.Table).on(t).before(hive.V30)
		return true
	case hasLimitedHandler(t) && !slices.Contains([]ast.AlterAction{ast.UpdateStatistics, ast.AddConstraint, ast.AlterOther}, action):
		c.reject(stmt.Table, "kind", "%s has a storage handler, so Hive rejects this ALTER TABLE. Create the table again.", stmt.Table).on(t)
	case c.isNative(t) && (action == ast.ChangeSnapshots || action == ast.SetPartitionSpec):
		c.reject(stmt.Table, "kind", "%s is not an Iceberg table, so Hive rejects this ALTER TABLE. Convert the table to Iceberg first, or remove the statement.", stmt.Table).on(t).where(func(s session.Session) bool {
			return action == ast.ChangeSnapshots || s.Version() >= hive.V41
		})
	default:
		return true
	}
	return false
}

// alteredPartition checks the clause that limits the statement to some partitions.
func (c *checker) alteredPartition(stmt *ast.AlterTable, t *catalog.Table) {
	need := everyValue
	switch stmt.Action {
	case ast.AddColumns, ast.ReplaceColumns, ast.ChangeColumn, ast.SetProperties, ast.UnsetProperties, ast.SetFormat,
		ast.UnsetSerDeProperties, ast.UpdateColumns, ast.UpdateStatistics, ast.AlterOther:
		need = anyColumns
	}
	spec := stmt.Partition
	if !c.partitionSpec(spec, t, need) || spec == nil || !c.Session.Off(key.DynamicPartition) {
		return
	}
	if slices.ContainsFunc(spec.Values, func(v *ast.PartitionValue) bool { return v.Value == nil && !v.Column.Hole }) {
		c.reject(spec, "partition", "Hive refuses to alter several partitions at once while %s is false. Turn it on, or give every value.", key.DynamicPartition)
	}
}

func (c *checker) alterColumns(stmt *ast.AlterTable, t *catalog.Table) {
	names := identsOf(stmt.Columns)
	c.distinctColumns(names)
	switch {
	case stmt.Cascade && stmt.Partition != nil:
		c.reject(stmt.Partition, "cascade", "CASCADE alters every partition, so Hive rejects it together with a PARTITION clause. Remove one of them.")
	case stmt.Cascade && c.hasNoPartitions(t):
		c.reject(stmt.Table, "cascade", "%s has no partitions, so Hive rejects CASCADE. Remove it.", stmt.Table).on(t)
	}
	if stmt.Action == ast.ChangePartitionColumn {
		if c.hasNoPartitions(t) || firstUnknown(names, partitionNames(t)) != nil {
			c.reject(names[0], "partition column", "%s has no partition column %s, so Hive rejects the statement. To alter another column, use CHANGE.", stmt.Table, names[0].Name).on(t)
		}
		return
	}
	if k := stmt.Columns[0].Constraint; k != nil {
		c.constraint(k, stmt.Columns[0], constrainedTable{stmt.Table.String(), c.schemaAfter(stmt), t})
	}
	if old := stmt.OldColumn; old != nil && slices.Contains(t.Skew.Columns, old.Name) {
		c.reject(old, "skewed column", "%s is skewed by %s, so Hive refuses to change that column. Run ALTER TABLE ... NOT SKEWED first.", stmt.Table, old.Name).on(t)
	} else if old != nil && t.IsPartitionColumn(old.Name) {
		c.reject(old, "partition column", "%s is a partition column, which CHANGE cannot alter. For another type, use ALTER TABLE ... PARTITION COLUMN.", old.Name).on(t).whenRun()
	} else if name := firstAmong(names, partitionNames(t)); name != nil {
		c.reject(name, "partition column", "%s is already a partition column of %s, so Hive rejects the statement. Choose another name.", name.Name, stmt.Table).on(t).whenRun()
	} else if c.runs && stmt.Partition == nil && t.Origin == catalog.FromScript && c.isNative(t) {
		c.changedColumns(stmt, t)
	}
}

// changedColumns compares the statement's columns with the table's. It suits only a table that the script made,
// because a definition from elsewhere may already include this change.
func (c *checker) changedColumns(stmt *ast.AlterTable, t *catalog.Table) {
	names, known := identsOf(stmt.Columns), columnNames(t.Columns)
	if stmt.Action == ast.ChangeColumn {
		if !c.needColumns("CHANGE", []*ast.Ident{stmt.OldColumn}, stmt.Table.String(), known, t) || stmt.OldColumn.Hole {
			return
		}
		if stmt.After != nil {
			c.needColumns("AFTER", []*ast.Ident{stmt.After}, stmt.Table.String(), known, t)
		}
		known = slices.DeleteFunc(known, func(name string) bool { return name == stmt.OldColumn.Name })
	}
	if name := firstAmong(names, known); name != nil && stmt.Action != ast.ReplaceColumns {
		c.reject(name, "repeated column", "%s already has a column %s, so Hive rejects the statement. Choose another name.", stmt.Table, name.Name).on(t)
	}
}

func (c *checker) alterStorage(stmt *ast.AlterTable, t *catalog.Table) {
	name := stmt.Table.String()
	switch clause := stmt.Buckets; stmt.Action {
	case ast.SetBuckets:
		if clause != nil && clause.Columns == nil && t.Bucketed == catalog.No && stmt.Partition == nil {
			c.reject(clause, "buckets", "%s has no buckets, so Hive cannot change their number. Write CLUSTERED BY (...) before INTO.", name).on(t)
		} else if clause != nil && clause.Columns != nil && clause.Count == 0 && !c.HasVariableIn(clause.At) {
			c.reject(clause, "buckets", "Hive needs at least one bucket here. To remove them, write NOT CLUSTERED.")
		}
		c.buckets(clause, name, columnNames(t.Columns), t)
	case ast.SetSkew:
		c.skew(stmt.Skew, name, columnNames(t.Columns), t)
	case ast.NotStoredAsDirectories:
		if t.Skew.Columns == nil && t.Origin == catalog.FromScript && c.isNative(t) {
			c.reject(stmt.Table, "skew", "%s is not skewed, so Hive rejects NOT STORED AS DIRECTORIES. Remove the statement.", name).on(t)
		}
	case ast.SetLocation:
		if c.isRelative(stmt.Location) {
			c.reject(stmt.Location, "location", relativeLocation).whenRun()
		} else if strings.HasPrefix(stmt.Location.Value, "/") {
			c.reject(stmt.Location, "location", "Hive 1 needs a scheme in SET LOCATION. Write the path as hdfs:///path.").whenRun().before(hive.V20)
		}
	case ast.Concatenate:
		c.concatenate(stmt, t)
	case ast.Compact:
		c.compact(stmt, t)
	}
}
