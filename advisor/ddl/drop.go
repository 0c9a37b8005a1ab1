package ddl

import (
	"strings"

	"hadvise/advisor/hive"
	"hadvise/advisor/session"
	"hadvise/sqlsets/ast"
)

const ignoreMissingSetting = "hive.exec.drop.ignorenonexistent"

func (c *checker) drop(stmt *ast.Drop) {
	switch {
	case stmt.Kind == ast.FunctionObject || stmt.Kind == ast.MacroObject:
		c.dropRoutine(stmt)
	case dropsRelation(stmt) && !stmt.IfExists:
		t := c.table(stmt.Name)
		if kind := kindOf(t); (isAnyView(t) || isStoredTable(t)) && kind != relationKinds[stmt.Kind] {
			c.reject(stmt.Name, "kind", "%s is a %s, so Hive refuses DROP %s. Write DROP %s.",
				stmt.Name, kind, strings.ToUpper(relationKinds[stmt.Kind]), strings.ToUpper(kind)).on(t).whenRun()
		}
	}
}

var relationKinds = [...]string{ast.TableObject: "table", ast.ViewObject: "view", ast.MaterializedViewObject: "materialized view"}

// dropsRelation reports a DROP of a table or of either kind of view.
func dropsRelation(stmt *ast.Drop) bool { return int(stmt.Kind) < len(relationKinds) }

func (c *checker) dropRoutine(stmt *ast.Drop) {
	name := stmt.Name
	if name.Hole || c.Session.Registers(name.Name) {
		return
	}
	function := hive.LookupFunction(name.Name)
	switch {
	case function != nil && name.Database == "" && stmt.Kind == ast.FunctionObject:
		c.reject(name, "function", "%s is built into Hive, which refuses to drop it. Remove the statement.", name).
			where(func(s session.Session) bool { return function.In(s.Version()) })
	case !stmt.IfExists && c.Session.Off(ignoreMissingSetting):
		found := c.reject(name, "function", "Nothing in this script creates the function %s, and Hive refuses to drop an unknown one while %s is false. Add IF EXISTS.", name, ignoreMissingSetting)
		found.Possible = !stmt.Temporary
	}
}
