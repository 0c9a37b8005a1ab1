package ddl

import (
	"slices"

	"hadvise/advisor/catalog"
	"hadvise/advisor/hive"
	"hadvise/advisor/query"
	"hadvise/sqlsets/ast"
)

// This file checks UPDATE, DELETE and MERGE.

// updateTarget checks the table of an UPDATE, DELETE or MERGE, and returns it. For a view it returns nil.
func (c *checker) updateTarget(name *ast.TableName) *catalog.Table {
	t := c.table(name)
	switch {
	case isAnyView(t):
		c.reject(name, "view", "%s is a %s, so Hive refuses to update or delete its rows. Change a table behind it.", name, kindOf(t)).on(t)
		return nil
	case hasLimitedHandler(t):
		c.reject(name, "kind", "%s has a storage handler without transactions, so Hive refuses to update or delete its rows. Change them in the system that holds them.", name).on(t)
	case t.StorageHandler == "":
		found := c.needTransactions(name, "update or delete rows")
		if !c.isNative(t) { // it may be an Iceberg table, which needs no manager
			found.before(hive.V40)
		}
	}
	return t
}

func (c *checker) assignments(set []*ast.Assignment, sink *query.Sink, t *catalog.Table) {
	values := make(map[string]*query.Column, len(sink.Fields))
	for _, field := range sink.Fields {
		values[field.Name] = field.Column
	}
	for _, assignment := range set {
		switch name := assignment.Column; {
		case t.StorageHandler != "":
		case t.IsPartitionColumn(name.Name):
			c.reject(name, "set "+name.Name, "%s is a partition column, which Hive cannot update. Insert the rows again, and delete the old ones.", name.Name).on(t)
		case slices.Contains(t.BucketColumns, name.Name):
			c.reject(name, "set "+name.Name, "%s is bucketed by %s, so Hive cannot update that column. Insert the rows again, and delete the old ones.", t.Name, name.Name).on(t)
		case values[name.Name] != nil:
			column, _ := t.Column(name.Name)
			c.fits(assignment.Value, values[name.Name], column, t)
		}
	}
}

// changeRows checks each branch of an UPDATE or MERGE that gives rows new values.
func (c *checker) changeRows(t *catalog.Table) {
	for _, sink := range c.Query.Sinks {
		switch clause, isMerge := sink.Node.(*ast.MergeClause); {
		case !isMerge && sink.Change == query.Update:
			c.assignments(c.stmt.(*ast.Update).Set, sink, t)
		case isMerge && clause.Action == ast.MergeUpdate:
			c.assignments(clause.Set, sink, t)
		case isMerge && clause.Action == ast.MergeInsert:
			c.mergeInsert(clause, sink, t)
		}
	}
}

func (c *checker) merge(stmt *ast.Merge) {
	c.mergeClauses(stmt)
	if t := c.updateTarget(stmt.Target.Name); t != nil && stmt.Clauses != nil {
		c.changeRows(t)
	}
}

func (c *checker) mergeClauses(stmt *ast.Merge) {
	if stmt.Clauses == nil && !c.HasVariableIn(c.Span) {
		c.reject(stmt.On, "clauses", "This MERGE has no WHEN clause, so Hive rejects it. Add WHEN MATCHED or WHEN NOT MATCHED.")
	}
	var seen [ast.MergeInsert + 1]bool
	for i, clause := range stmt.Clauses {
		switch {
		case seen[clause.Action]:
			c.reject(clause, "clauses", "Hive allows a MERGE only one WHEN MATCHED clause that updates, and one that deletes. Join the two, with CASE or OR.")
		case i == 1 && clause.Action != ast.MergeInsert && stmt.Clauses[0].Cond == nil:
			c.reject(stmt.Clauses[0], "clauses", "The first of two WHEN MATCHED clauses needs a condition, or Hive rejects the statement. Add AND and a condition, or swap them.")
		}
		seen[clause.Action] = true
	}
}

func (c *checker) mergeInsert(clause *ast.MergeClause, sink *query.Sink, t *catalog.Table) {
	if query.HasStar(sink.Fields) || clause.Columns != nil && identNames(clause.Columns) == nil {
		return
	}
	switch known := allColumnNames(t); {
	case clause.Columns != nil && len(clause.Columns) != len(clause.Values):
		c.reject(clause, "values", "The column list and VALUES have %d and %d items, so Hive rejects the statement. Give one value for each column.", len(clause.Columns), len(clause.Values))
	case clause.Columns == nil && known != nil && len(known) != len(clause.Values):
		c.reject(clause, "values", "%s and VALUES have %d and %d columns, so Hive rejects the statement. Give a value for each, with the partition columns last.",
			t.Name, len(known), len(clause.Values)).on(t)
	case c.needColumns("INSERT", clause.Columns, t.Name.String(), known, t):
		c.insertedTypes(clause, sink, t)
	}
}
