package ddl

import (
	"strings"

	"hadvise/sqlsets/ast"
)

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
	if name := firstRepeated(params); name != nil {
		c.reject(name, "parameter", "The macro has two parameters called %s, so Hive rejects it. Rename one.", name.Name)
	} else if name := firstWhere(used, setOf(identNames(params)), false); name != nil {
		c.reject(name, "parameter", "The macro has no parameter %s, so Hive rejects it. Add that to its parameters.", name.Name)
	} else if name := firstWhere(params, setOf(identNames(used)), false); name != nil {
		c.reject(name, "parameter", "The macro never uses its parameter %s, and Hive rejects that. Remove the parameter.", name.Name)
	}
}
