package ddl

import (
	"fmt"
	"slices"
	"strings"

	"hadvise/advisor/catalog"
	"hadvise/advisor/hive"
	"hadvise/advisor/session"
	"hadvise/sqlsets/ast"
)

// This file checks the alterations after which a table's files could no longer be read.

func (c *checker) evolution(stmt *ast.AlterTable, t *catalog.Table) {
	if stmt.Partition != nil || !c.isNative(t) {
		return
	}
	if stmt.Action == ast.ChangeColumn || stmt.Action == ast.ReplaceColumns {
		c.changedTypes(stmt, t)
	}
	if t.Format != catalog.ORC {
		return
	}
	refuse := func(change string) {
		c.reject(stmt.Table, "orc", "%s is stored as ORC, so Hive refuses to %s. Create a new table, and copy the rows.", stmt.Table, change).
			on(t).whenRun().where(evolvesSchemas)
	}
	switch format := stmt.Format.StoredAs; {
	case stmt.Action == ast.ReplaceColumns && identNames(identsOf(stmt.Columns)) != nil && len(stmt.Columns) < len(t.Columns):
		refuse("drop its columns")
	case stmt.First || stmt.After != nil:
		refuse("move its columns")
	case format != nil && !format.Hole && !strings.HasPrefix(format.Name, "orc"):
		refuse("change its format")
	}
}

func evolvesSchemas(s session.Session) bool {
	return s.Version() >= hive.V21 && s.On("hive.exec.schema.evolution")
}

// typedColumn is a column as an ALTER TABLE leaves it.
type typedColumn struct {
	name string
	hive.Type
	// at is the part of the statement that gives the column its type or its place.
	at ast.Node
}

// columnsAfter returns the columns in their new order, or nil if that is not known.
func columnsAfter(stmt *ast.AlterTable, t *catalog.Table) []typedColumn {
	var written, columns []typedColumn
	for _, column := range stmt.Columns {
		if column.Type == nil {
			return nil
		}
		written = append(written, typedColumn{column.Name.Name, hive.ParseType(column.Type.String()), column.Type})
	}
	if stmt.Action == ast.ReplaceColumns {
		return written
	}
	for _, column := range t.Columns {
		columns = append(columns, typedColumn{column.Name, hive.ParseType(column.Type), stmt.Columns[0]})
	}
	find := func(name *ast.Ident) int {
		return slices.IndexFunc(columns, func(c typedColumn) bool { return strings.EqualFold(c.name, name.Name) })
	}
	place := find(stmt.OldColumn)
	if place < 0 {
		return nil
	}
	columns = slices.Delete(columns, place, place+1)
	if stmt.First {
		place = 0
	} else if stmt.After != nil {
		if place = find(stmt.After) + 1; place == 0 {
			return nil
		}
	}
	return slices.Insert(columns, place, written...)
}

// changedTypes compares the columns by position, as the metastore does. The failure is only possible, since the
// metastore has its own value of the setting.
func (c *checker) changedTypes(stmt *ast.AlterTable, t *catalog.Table) {
	const setting = "hive.metastore.disallow.incompatible.col.type.changes"
	if c.Session.Off(setting) || c.Session.Off("metastore.disallow.incompatible.col.type.changes") {
		return
	}
	columns := columnsAfter(stmt, t)
	first, place := hive.Version(0), 0
	for i, column := range columns[:min(len(columns), len(t.Columns))] {
		if release := firstReleaseToRefuse(hive.ParseType(t.Columns[i].Type), column.Type); release != 0 && (first == 0 || release < first) {
			first, place = release, i
		}
	}
	if first == 0 {
		return
	}
	old, column := t.Columns[place], columns[place]
	change := fmt.Sprintf("change %s from %s to %s", old.Name, hive.ParseType(old.Type), column.Type)
	if stmt.Action == ast.ReplaceColumns || stmt.First || stmt.After != nil {
		change = fmt.Sprintf("put the %s column %s in the place of the %s column %s", column.Type, column.name, hive.ParseType(old.Type), old.Name)
	}
	found := c.reject(column.at, "type change", "The metastore refuses to %s, unless %s is false there. Add a column of the new type, or copy the rows to a new table.",
		change, setting).on(t).whenRun().since(first)
	found.Possible = true
}

// firstReleaseToRefuse returns the release from which the metastore refuses a change of type, or zero if none does.
func firstReleaseToRefuse(from, to hive.Type) hive.Version {
	switch {
	case !from.Known() || !to.Known() || from.Kind == to.Kind:
		return 0
	case from.IsString() && to.Kind == hive.Double:
		return hive.V40
	case from.IsNumeric() && to.IsNumeric() && to.Kind < from.Kind,
		from.IsString() && (to.IsNumeric() || to.IsTime() || to.Kind == hive.Boolean),
		from.IsComplex() || to.IsComplex():
		return hive.V20
	}
	return 0
}
