package ddl

import (
	"hadvise/advisor/analysis"
	"hadvise/advisor/query"
	"hadvise/sqlsets/ast"
)

// Definition returns the reasons for Hive to refuse a CREATE, ALTER, DROP or other command.
func Definition(p *analysis.Planned) []query.Rejection {
	c := newChecker(p)
	switch stmt := c.stmt.(type) {
	case *ast.CreateTable:
		c.createTable(stmt)
	case *ast.CreateView:
		c.createView(stmt)
	case *ast.AlterTable:
		c.alterTable(stmt)
	case *ast.Drop:
		c.drop(stmt)
	case *ast.Truncate:
		c.truncate(stmt)
	case *ast.Analyze:
		c.analyze(stmt)
	case *ast.CreateDatabase:
		c.objectName(stmt.Name, stmt.Name.Name)
	case *ast.CreateFunction:
		c.createFunction(stmt)
	case *ast.CreateMacro:
		c.createMacro(stmt)
	case *ast.Admin:
		c.command(stmt)
	}
	return c.found
}
