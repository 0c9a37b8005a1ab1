package ddl

import (
	"strings"

	"hadvise/advisor/hive"
	"hadvise/advisor/session"
	"hadvise/sqlsets/ast"
)

const ignoreMissingKey = "hive.exec.drop.ignorenonexistent"

func (c *checker) createFunction(stmt *ast.CreateFunction) {
	if stmt.Temporary && stmt.Name.Database != "" {
		c.reject(stmt.Name, "name", "A temporary function belongs to no database, so Hive rejects this name. Remove the database, or TEMPORARY.")
	}
}

func (c *checker) createMacro(stmt *ast.CreateMacro) {
	if !stmt.Name.Hole && strings.Contains(stmt.Name.Name, ".") {
		c.reject(stmt.Name, "name", "A macro belongs to no database, so Hive rejects a dot in its name. Rename it.")
	}
	params, used := identsOf(stmt.Params), columnsIn(stmt.Body)
	c.columnDefs(stmt.Params)
	if c.HasVariableIn(c.Span) {
		return
	}
	if name := repeated(params); name != nil {
		c.reject(name, "parameter", "The macro has two parameters called %s, so Hive rejects it. Rename one.", name.Name)
	} else if name := firstWhere(used, setOf(textsOf(params)), false); name != nil {
		c.reject(name, "parameter", "The macro has no parameter %s, so Hive rejects it. Add that to its parameters.", name.Name)
	} else if name := firstWhere(params, setOf(textsOf(used)), false); name != nil {
		c.reject(name, "parameter", "The macro never uses its parameter %s, and Hive rejects that. Remove the parameter.", name.Name)
	}
}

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
	case !stmt.IfExists && c.Session.Off(ignoreMissingKey):
		found := c.reject(name, "function", "Nothing in this script creates the function %s, and Hive refuses to drop an unknown one while %s is false. Add IF EXISTS.", name, ignoreMissingKey)
		found.Possible = !stmt.Temporary
	}
}
