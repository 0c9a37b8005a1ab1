package ddl

import (
	"hadvise/advisor/analysis"
	"hadvise/advisor/catalog"
	"hadvise/advisor/hive"
	"hadvise/advisor/query"
	"hadvise/sqlsets/ast"
)

// References returns the reasons for Hive to refuse the way in which a statement names its tables.
func References(p *analysis.Planned) []query.Rejection {
	if p.Kind == analysis.KindSet {
		return nil
	}
	c := newChecker(p)
	switch stmt := c.stmt.(type) {
	case *ast.CreateFunction:
		return nil
	case *ast.Drop:
		if !dropsRelation(stmt) {
			return nil
		}
	case *ast.Admin:
		if name := describedTable(stmt); name != nil {
			c.tableName(name)
		}
	}
	for _, node := range p.InnerNodes() {
		switch node := node.(type) {
		case *ast.TableName:
			c.tableName(node)
		case *ast.Table:
			if node.AsOf != nil && c.isNative(c.table(node.Name)) {
				c.reject(node.AsOf, node.Name.String(), "%s is not an Iceberg table, so Hive cannot read it AS OF an earlier time or version. Remove the clause.", node.Name).on(c.table(node.Name))
			}
		}
	}
	if q := p.Compiled(); q != nil {
		c.scans(q)
	}
	return c.found
}

func (c *checker) tableName(name *ast.TableName) {
	if name.QuotedDot {
		c.reject(name, name.String(), "Hive allows no dot inside the backquotes of a table's name. Quote the database and the table apart, as `db`.`t`.").since(hive.V32)
	}
	if name.Meta == "" {
		return
	}
	if t := c.table(&ast.TableName{Database: name.Database, Name: name.Name}); c.isNative(t) {
		c.reject(name, name.String(), "%s is not an Iceberg table, so Hive rejects a third part in its name. To name a column, put a space before it in place of the dot.", name).on(t).since(hive.V20)
	}
}

func (c *checker) scans(q *query.Query) {
	for _, read := range q.Reads {
		scan := read.Scan
		switch at := (&ast.Base{At: scan.Span}); {
		case scan.View != nil && isScriptView(scan.Table) && !q.Truncated: // the binder leaves a view unexpanded inside itself
			c.reject(at, "cycle", "The view %s reads itself, so Hive rejects the cycle. Give it a query that reads tables.", scan.Name).on(scan.Table)
		case c.Kind == analysis.KindQuery && scan.Table != nil && scan.Table.ACID.Transactional():
			c.needTransactions(at, "read a transactional table").on(scan.Table).since(hive.V20)
		}
	}
}

// isScriptView reports a view that this script has created.
func isScriptView(t *catalog.Table) bool {
	return t != nil && t.IsView && t.View != nil && t.Origin == catalog.FromScript
}
