package ddl

import (
	"slices"
	"strings"

	"hadvise/advisor/catalog"
	"hadvise/advisor/estimate"
	"hadvise/advisor/hive"
	"hadvise/advisor/query"
	"hadvise/advisor/session"
	"hadvise/advisor/session/key"
	"hadvise/sqlsets/ast"
)

func (c *checker) createView(stmt *ast.CreateView) {
	c.objectName(stmt.Name, stmt.Name.Name)
	switch old := c.table(stmt.Name); {
	case stmt.Replace && stmt.IfNotExists:
		c.reject(stmt.Name, "replace", "Hive rejects OR REPLACE together with IF NOT EXISTS. Keep one of them.")
	case stmt.Replace && (isStoredTable(old) || old.Materialized):
		found := c.reject(stmt.Name, "replace", "%s is a %s, and Hive replaces only a view with a view. Drop it first, or choose another name.", stmt.Name, kindOf(old)).on(old)
		if stmt.Altered {
			found.before(hive.V40) // later releases turn the table into a view
		}
	}
	q := c.Compiled()
	if q == nil {
		return
	}
	sink := q.Sinks[0]
	c.resultNames(sink, stmt.Name, nil)
	c.viewSources(stmt, q)
	if stmt.Materialized {
		c.materializedView(stmt, q)
		return
	}
	names := fieldNames(sink.Fields)
	if listed := identNames(stmt.Columns); stmt.Columns != nil {
		c.distinctColumns(stmt.Columns)
		if listed != nil && !query.HasStar(sink.Fields) && len(listed) != len(sink.Fields) {
			c.reject(stmt.Columns[0], "column list", "The view's column list names %s, but the query gives %d, so Hive rejects the statement. Give one name for each column.",
				estimate.Count(int64(len(listed)), "column"), len(sink.Fields)).on(sink.Basis)
		}
		names = listed
	}
	c.viewPartitions(stmt.PartitionOn, names, sink.Basis)
}

func (c *checker) viewPartitions(partitions []*ast.Ident, columns []string, basis *catalog.Table) {
	names := identNames(partitions)
	switch {
	case names == nil || columns == nil:
	case len(names) > len(columns) || !slices.Equal(names, columns[len(columns)-len(names):]):
		c.reject(partitions[0], "partitions", "Hive needs the columns of PARTITIONED ON to be the view's last, in the same order. End the select list with %s.",
			strings.Join(names, ", ")).on(basis)
	case len(names) == len(columns):
		c.reject(partitions[0], "partitions", "PARTITIONED ON takes every column of the view, and Hive needs one that is not a partition column. Select one more.").on(basis)
	}
}

// viewSources checks what a new view reads.
func (c *checker) viewSources(stmt *ast.CreateView, q *query.Query) {
	old := c.table(stmt.Name)
	replacesView := stmt.Replace && old.IsView && old.Name == catalog.NameOf(stmt.Name).In(c.Session.Database())
	for _, op := range q.Ops {
		switch op := op.(type) {
		case *query.Scan:
			if table := op.Table; table != nil && op.View == nil && table.Temporary {
				c.reject(op.Ref, "source", "%s is a temporary table, and Hive allows no view of one. Make it a permanent table, or use a CTE in place of the view.", op.Name).
					on(table).where(func(s session.Session) bool { return !op.Nested || s.Version() >= hive.V40 })
			} else if table != nil && op.View == nil && table.Materialized {
				c.reject(op.Ref, "source", "%s is a materialized view, and Hive allows no view of one. Read its source tables.", op.Name).on(table).since(hive.V30)
			}
		case *query.Ref:
			if replacesView && op.Def.IsView && op.Def.Name == old.Name.String() {
				c.reject(&ast.Base{At: op.Span}, "cycle", "The new query of %s reads %[1]s itself, so Hive rejects the cycle. Read the tables behind it.", stmt.Name).on(old)
			}
		}
	}
}

func (c *checker) materializedView(stmt *ast.CreateView, q *query.Query) {
	sink := q.Sinks[0]
	c.format(&stmt.Format)
	c.storedResult(sink, stmt.Name, "PARTITIONED ON", stmt.PartitionOn)
	c.needColumns("The order of the view's rows", stmt.ClusterOn, "the query's result", fieldNames(sink.Fields), sink.Basis)
	if name := firstAmong(stmt.ClusterOn, identNames(stmt.PartitionOn)); name != nil {
		c.reject(name, "partitions", "%s is a partition column, so Hive refuses to cluster or sort the view by it too. Remove it here.", name.Name)
	}
	if len(q.Reads) == 0 && !q.Truncated && !c.HasVariableIn(stmt.As.At) {
		c.reject(stmt.As, "no table", "The query reads no table, and Hive allows no materialized view of that. Use a plain view.")
	}
	if stmt.NoRewrite {
		return
	}
	c.rewritable(stmt.Name, q)
	if c.Session.Off(key.CBO) {
		c.reject(stmt.Name, "rewrite", "Hive cannot rewrite queries to use a materialized view while %s is false. Turn that on, or add DISABLE REWRITE.", key.CBO).since(hive.V30)
	}
}

// rewritable checks the tables of a materialized view that Hive is to use in other queries.
func (c *checker) rewritable(at ast.Node, q *query.Query) {
	for _, read := range q.Reads {
		switch scan := read.Scan; {
		case scan.Ref.AsOf != nil:
			c.reject(at, "rewrite", "Hive cannot rewrite queries to use a materialized view that reads %s AS OF an earlier time. Add DISABLE REWRITE.", scan.Name)
		case scan.Table != nil && !scan.Table.Temporary && c.isNative(scan.Table) && c.lacksTransactions(scan.Table):
			c.reject(at, "rewrite", "%s is not transactional, so Hive cannot rewrite queries to use a materialized view of it. Write DISABLE REWRITE.", scan.Name).
				on(scan.Table).since(hive.V30)
		}
	}
}
