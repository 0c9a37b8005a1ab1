package dbt

import (
	"cmp"
	"slices"

	"hadvise/sqlsets"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

// columnsOf returns the names of the columns that a query gives, or nil unless it names them all, in every rendering.
func columnsOf(text string) []string {
	statement, ok := sqlsets.NewReader(source.NewFile("", text)).Next(nil)
	if !ok || statement.Conditional {
		return nil
	}
	query, ok := statement.Node.(*ast.Query)
	if !ok {
		return nil
	}
	return resultColumns(query, nil)
}

// resultColumns returns the names of a query's columns, or nil. It follows a star only into a CTE, since dbt
// models often end in "select * from final".
func resultColumns(body ast.QueryBody, ctes []*ast.CTE) []string {
	switch body := body.(type) {
	case *ast.SetOp:
		return resultColumns(body.Operands[0], ctes)
	case *ast.Query:
		if body.With != nil {
			ctes = slices.Concat(ctes, body.With.CTEs)
		}
		if body.Holes == nil {
			return resultColumns(body.Body, ctes)
		}
	case *ast.Select:
		return selectedColumns(body, ctes)
	}
	return nil
}

func selectedColumns(block *ast.Select, ctes []*ast.CTE) (columns []string) {
	hasStar := false
	for _, item := range block.Items {
		names := nameOf(item)
		if _, isStar := item.Expr.(*ast.Star); isStar && !hasStar { // A second star could double the work at every level.
			names, hasStar = starColumns(block.From, ctes), true
		}
		if names == nil {
			return nil
		}
		columns = append(columns, names...)
	}
	return columns
}

func nameOf(item *ast.SelectItem) []string {
	name := item.Alias
	switch e := item.Expr.(type) {
	case *ast.Column:
		name = cmp.Or(name, e.Parts[len(e.Parts)-1])
	case *ast.Hole: // It may hold several columns.
		return nil
	}
	// A quoted name that is more than a word may be a regular expression.
	if name == nil || name.Hole || !isPlainName(name.Name) {
		return nil
	}
	return []string{name.Name}
}

func starColumns(from *ast.From, ctes []*ast.CTE) []string {
	if from == nil || from.Joins != nil {
		return nil
	}
	table, ok := from.First.(*ast.Table)
	for i := len(ctes) - 1; ok && i >= 0; i-- {
		if ctes[i].Name.Name == table.Name.String() && ctes[i].Columns == nil {
			return resultColumns(ctes[i].Query, ctes[:i])
		}
	}
	return nil
}
