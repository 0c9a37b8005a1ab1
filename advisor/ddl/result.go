package ddl

import (
	"slices"

	"hadvise/advisor/hive"
	"hadvise/advisor/query"
	"hadvise/advisor/session"
	"hadvise/sqlsets/ast"
)

// This file checks a query's result as the columns of a new table or view.

func (c *checker) createAsSelect(stmt *ast.CreateTable) {
	const instead = "Create the table first, and then INSERT into it."
	switch {
	case stmt.Columns != nil:
		c.reject(stmt.Columns[0], "column list", "CREATE TABLE AS SELECT takes its columns from the query, and Hive rejects a column list. Name them with aliases, or create the table first and INSERT into it.")
		return
	case stmt.Buckets != nil:
		c.reject(stmt.Buckets, "buckets", "Hive rejects CLUSTERED BY in CREATE TABLE AS SELECT. "+instead)
	case stmt.PartitionBy != nil && stmt.PartitionBy[0].Type != nil:
		c.reject(stmt.PartitionBy[0], "partitions", "Hive rejects partition columns with types in CREATE TABLE AS SELECT. "+instead+" Hive 4 also takes their bare names.")
		return
	case stmt.External:
		c.reject(stmt.Name, "external", "Hive rejects EXTERNAL in CREATE TABLE AS SELECT. "+instead).where(refusesExternalResult)
	}
	sink := c.Query.Sinks[0]
	c.resultNames(sink, stmt.Name, func(s session.Session) bool { return !predates(s, hive.V32) && c.Query.Optimized(s) })
	c.storedResult(sink, stmt.Name, "PARTITIONED BY", identsOf(stmt.PartitionBy))
}

func refusesExternalResult(s session.Session) bool {
	return s.Off("hive.ctas.external.tables") || predates(s, hive.V32)
}

// resultNames rejects two columns of one name. In the sessions for which renames holds, Hive gives the second a suffix
// instead. It does so only in a union, in a subquery, or if the select list spells both alike: a and a, or t.a and t.a.
func (c *checker) resultNames(sink *query.Sink, name *ast.TableName, renames func(session.Session) bool) {
	first, reported := make(map[string]query.Field, len(sink.Fields)), false
	for _, field := range sink.Fields {
		if !hasSureName(field) {
			continue
		}
		earlier, seen := first[field.Name]
		if !seen {
			first[field.Name] = field
			continue
		}
		renamable := renames != nil && mayBeSpelledAlike(earlier, field)
		if renamable && reported {
			continue
		}
		if reported {
			c.found = c.found[:len(c.found)-1] // this one holds on more releases
		}
		found := c.reject(placeOf(field, name), "repeated column",
			"The query gives two columns called %s, so Hive cannot create %s from it. Give one an alias, or leave it out.", field.Name, name)
		if comesFromStar(earlier) || comesFromStar(field) {
			found.on(sink.Basis)
		}
		if reported = true; !renamable {
			return
		}
		found.where(func(s session.Session) bool { return !renames(s) })
	}
}

// hasSureName is false for a CAST without an alias, whose name depends on the release.
func hasSureName(field query.Field) bool {
	if item, ok := field.Node.(*ast.SelectItem); ok && item.Alias == nil {
		switch ast.Unparen(item.Expr).(type) {
		case *ast.Cast, *ast.Call:
			return false
		}
	}
	return !field.Column.Star && !ast.MayHoldHole(field.Name)
}

// placeOf returns the select item of a field, or else the fallback.
func placeOf(field query.Field, fallback ast.Node) ast.Node {
	if field.Node == nil {
		return fallback
	}
	return field.Node
}

// comesFromStar reports a field that no select item names by itself.
func comesFromStar(field query.Field) bool {
	item, ok := field.Node.(*ast.SelectItem)
	return !ok || ast.IsStar(item.Expr)
}

func mayBeSpelledAlike(a, b query.Field) bool {
	if _, inUnion := b.Column.Op.(*query.SetOp); inUnion || a.Node == b.Node && a.Column == b.Column {
		return true
	}
	first, second := qualifierOf(a), qualifierOf(b)
	return !comesFromStar(b) && (first == second || first == "*" && second != "" && a.Column == b.Column)
}

// qualifierOf returns the table alias with which a field is selected. It is "" for none or after AS, and "*" for a bare star.
func qualifierOf(field query.Field) string {
	item, ok := field.Node.(*ast.SelectItem)
	if !ok || item.Alias != nil {
		return ""
	}
	switch e := ast.Unparen(item.Expr).(type) {
	case *ast.Star:
		if e.Qualifier == nil {
			return "*"
		}
		return e.Qualifier[len(e.Qualifier)-1].Name
	case *ast.Column:
		if isStructField := field.Column.Expr != nil && field.Column.Expr.Node == ast.Expr(e); len(e.Parts) == 2 && !isStructField {
			return e.Parts[0].Name
		}
	}
	return ""
}

// fieldNames returns the names of a result's columns, or nil if some are unknown.
func fieldNames(fields []query.Field) (names []string) {
	for _, field := range fields {
		if field.Column.Star || ast.MayHoldHole(field.Name) {
			return nil
		}
		names = append(names, field.Name)
	}
	return names
}

// storedResult checks a result that is written to files, with some of its columns as partitions.
func (c *checker) storedResult(sink *query.Sink, name *ast.TableName, clause string, partitions []*ast.Ident) {
	names, partitionNames := fieldNames(sink.Fields), identNames(partitions)
	if c.needColumns(clause, partitions, "the query's result", names, sink.Basis) && names != nil && len(partitionNames) == len(names) {
		c.reject(partitions[0], "all partitions", "%s takes every column of the query, and Hive needs one that is not a partition column. Select one more.", clause).on(sink.Basis)
	}
	for _, field := range sink.Fields {
		switch t := field.Column.Type; {
		case slices.Contains(partitionNames, field.Name):
			c.partitionType(placeOf(field, name), field.Name, t)
		case t.Kind == hive.Void:
			c.reject(placeOf(field, name), "untyped column", "The column %s is a bare NULL, which has no type that Hive can store. Write CAST(NULL AS type).", field.Name).
				since(hive.V20)
			return
		}
	}
}
