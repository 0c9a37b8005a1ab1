package ddl

import (
	"slices"

	"hadvise/advisor/catalog"
	"hadvise/advisor/typo"
	"hadvise/sqlsets/ast"
)

// This file compares lists of column names. A nil list means that the names are unknown.

// columnNames returns the names of columns, or nil if they are unknown or a variable may hide one.
func columnNames(lists ...[]catalog.Column) (names []string) {
	for _, column := range slices.Concat(lists...) {
		if ast.MayHoldHole(column.Name) {
			return nil
		}
		names = append(names, column.Name)
	}
	return names
}

// allColumnNames returns a table's columns with its partition columns, or nil unless all are known.
func allColumnNames(t *catalog.Table) []string {
	if t.Columns == nil || t.Partitioned != catalog.No && t.PartitionColumns == nil {
		return nil
	}
	return columnNames(t.Columns, t.PartitionColumns)
}

// firstUnknown returns the first name that is not in known. It returns nil when known is nil.
func firstUnknown(names []*ast.Ident, known []string) *ast.Ident {
	if known == nil {
		return nil
	}
	return firstWhere(names, setOf(known), false)
}

// firstAmong returns the first name that is also one of the others.
func firstAmong(names []*ast.Ident, others []string) *ast.Ident {
	return firstWhere(names, setOf(others), true)
}

func firstWhere(names []*ast.Ident, set map[string]bool, inSet bool) *ast.Ident {
	for _, name := range names {
		if !name.Hole && set[name.Name] == inSet {
			return name
		}
	}
	return nil
}

func setOf(names []string) map[string]bool {
	set := make(map[string]bool, len(names))
	for _, name := range names {
		set[name] = true
	}
	return set
}

// firstRepeated returns the first name that stands in the list for the second time.
func firstRepeated(names []*ast.Ident) *ast.Ident {
	if len(names) < 2 {
		return nil
	}
	seen := make(map[string]bool, len(names))
	for _, name := range names {
		if seen[name.Name] && !name.Hole {
			return name
		}
		seen[name.Name] = true
	}
	return nil
}

func identsOf(columns []*ast.ColumnDef) []*ast.Ident {
	names := make([]*ast.Ident, len(columns))
	for i, column := range columns {
		names[i] = column.Name
	}
	return names
}

// identNames returns the names as text, or nil if a variable may hide one.
func identNames(names []*ast.Ident) (texts []string) {
	for _, name := range names {
		if name.Hole {
			return nil
		}
		texts = append(texts, name.Name)
	}
	return texts
}

// needColumns rejects the first of a clause's names that is not in known, and reports whether it found no fault.
// owner says in the message whose columns those are.
func (c *checker) needColumns(clause string, names []*ast.Ident, owner string, known []string, basis *catalog.Table) bool {
	name := firstUnknown(names, known)
	if name == nil {
		return true
	}
	advice := " Check the name against its columns."
	if near := typo.Nearest(name.Name, slices.Values(known), typo.AllowedSlips(name.Name)); near != nil {
		advice = " Did you mean " + near[0] + "?"
	}
	c.reject(name, clause+" "+name.Name, "%s names %s, which is not a column of %s, so Hive rejects the statement.%s", clause, name.Name, owner, advice).on(basis)
	return false
}

// columnsIn returns the first part of each column's name in an expression.
func columnsIn(e ast.Expr) (names []*ast.Ident) {
	ast.Inspect(e, func(node ast.Node) bool {
		if column, ok := node.(*ast.Column); ok && !column.Parts[0].Hole {
			names = append(names, column.Parts[0])
		}
		return true
	})
	return names
}
