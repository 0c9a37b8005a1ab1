package ddl

import (
	"slices"
	"strings"

	"hadvise/advisor/catalog"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

// This file keeps the records of a History up to date.

// record is what the script has surely done to a table or view.
type record struct {
	database string
	// gone marks a table that was dropped or renamed.
	gone, temporary bool
	// where is the statement that created, dropped or renamed the table. Its File is nil when nothing is known.
	where source.Location
	// enforces marks a table with a NOT NULL or DEFAULT constraint in force.
	enforces bool
	// hasPartitions marks a view to which the script has added a partition.
	hasPartitions bool
	archived      []*ast.PartitionSpec
}

func (c *historyChecker) recordOf(name *ast.TableName) *record {
	if r := c.history.tables[name.Name]; r != nil && r.database == c.keyOf(name).DB {
		return r
	}
	return &record{}
}

func (c *historyChecker) keyOf(name *ast.TableName) catalog.Name {
	return catalog.NameOf(name).In(c.Session.Database())
}

func (c *historyChecker) remember() {
	switch stmt := c.stmt.(type) {
	case *ast.CreateTable:
		if old := c.recordOf(stmt.Name); !stmt.IfNotExists || old.where.File == nil || old.gone {
			c.set(stmt.Name, &record{temporary: stmt.Temporary, enforces: slices.ContainsFunc(stmt.Columns, isEnforced)})
		}
	case *ast.CreateView:
		c.set(stmt.Name, &record{hasPartitions: c.recordOf(stmt.Name).hasPartitions})
	case *ast.Drop:
		c.rememberDrop(stmt)
	case *ast.AlterTable:
		c.rememberAlter(stmt)
	case *ast.Admin:
		if stmt.Kind == "import" || stmt.Kind == "repl" {
			c.history.tables = nil
		}
	}
}

func isEnforced(column *ast.ColumnDef) bool {
	k := column.Constraint
	return k != nil && !k.Disabled && (k.Kind == ast.NotNull || k.Kind == ast.Default)
}

// set replaces a table's record. A name with a variable in it may be any table's.
func (c *historyChecker) set(name *ast.TableName, r *record) {
	if ast.MayHoldHole(name.Name) || name.Hole && strings.Contains(name.Name, "%") {
		c.history.tables = nil
		return
	}
	if c.history.tables == nil {
		c.history.tables = map[string]*record{}
	}
	r.database, r.where = c.keyOf(name).DB, source.Location{File: c.File, Span: c.Span}
	c.history.tables[name.Name] = r
}

func (c *historyChecker) rememberDrop(stmt *ast.Drop) {
	switch t := c.table(stmt.Name); {
	case stmt.Kind == ast.DatabaseObject:
		c.history.tables = nil
	case !dropsRelation(stmt):
	case t.Origin == catalog.FromScript && !t.IsA(stmt.Kind): // Hive leaves alone what is of another kind
	case t.IsA(stmt.Kind):
		c.remove(stmt.Name)
	default: // another file defines it as another kind, so it may or may not be gone
		c.remove(stmt.Name)
		delete(c.history.tables, stmt.Name.Name)
	}
}

// remove records that a table is gone, unless it is a temporary one, which may have hidden another.
func (c *historyChecker) remove(name *ast.TableName) {
	if c.set(name, &record{gone: true}); c.table(name).Temporary {
		delete(c.history.tables, name.Name)
	}
}

func (c *historyChecker) rememberAlter(stmt *ast.AlterTable) {
	switch r := c.recordOf(stmt.Table); stmt.Action {
	case ast.RenameTable:
		temporary := c.table(stmt.Table).Temporary
		c.remove(stmt.Table)
		if c.set(stmt.NewName, &record{temporary: temporary}); stmt.NewName.Database != stmt.Table.Database {
			delete(c.history.tables, stmt.NewName.Name) // releases differ on the database that it lands in
		}
	case ast.AddPartitions, ast.DropPartitions:
		r.hasPartitions, r.archived = stmt.View && stmt.Action == ast.AddPartitions, nil
	case ast.Archive:
		if stmt.Partitions != nil {
			r.archived = append(r.archived, stmt.Partitions[0].Spec)
		}
	case ast.Unarchive:
		r.archived = nil
	case ast.AlterUnknown:
		c.history.tables = nil
	default:
		r.enforces = r.enforces && stmt.Action != ast.AlterOther && stmt.Action != ast.ReplaceColumns ||
			stmt.Action == ast.ChangeColumn && isEnforced(stmt.Columns[0])
	}
}
