package dbt

import (
	"cmp"
	"slices"

	"hadvise/sqlsets"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/host"
	"hadvise/sqlsets/host/jinja"
	"hadvise/sqlsets/source"
	"hadvise/sqlsets/token"
)

// withEphemerals puts the ephemeral models that a query reads at the start of its WITH clause.
func (m *model) withEphemerals(query jinja.String, ephemerals []ephemeral) jinja.String {
	if len(ephemerals) == 0 {
		return query
	}
	var first token.Token
	for first = range sqlsets.Tokens(source.NewFile("", query.String())) {
		break
	}
	if first.Kind != token.Word && first.Text != "(" {
		return query // The unknown start may hold a WITH, so the CTEs are left out and their names read as tables.
	}
	at, cut := query.Where(first.Span), first.Span.Start
	parts := []host.Text{query.Slice(0, cut)}
	for i, e := range ephemerals {
		if e.at.File != m.file.File {
			e.at = at
		}
		opening := ", "
		if i == 0 {
			opening = "with "
		}
		parts = append(parts, host.Made(opening+e.String()+" as (\n", at), e.body.UsedAt(e.at), host.Made("\n) ", at))
	}
	if first.Word == "with" {
		parts, cut = append(parts, host.Made(",", at)), first.Span.End
	}
	query.Text = host.Join(append(parts, query.Slice(cut, query.Len()))...)
	return query
}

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
