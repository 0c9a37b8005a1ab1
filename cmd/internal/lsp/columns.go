package lsp

import (
	"slices"
	"strings"

	"hadvise/advisor/catalog"
	"hadvise/advisor/hive"
	"hadvise/advisor/query"
	"hadvise/sqlsets"
	"hadvise/sqlsets/source"
)

// column is a column, or a field of one.
type column struct {
	name string
	typ  hive.Type
	// table is the one that stores it, or "".
	table     string
	partition bool
}

func columnOf(field query.Field) column {
	c := column{name: field.Name, typ: field.Column.Type, partition: field.Column.Origin().Partition}
	if scan := field.Column.Scan(); scan != nil {
		c.table = scan.Name
	}
	return c
}

func (c *cursor) text(s tokenRange) string {
	return c.File.Slice(c.tokens[s.from].Span.Join(c.tokens[s.to-1].Span))
}

// columnsOf returns a relation's columns. It resolves a query that selects all from that relation alone, which
// parses even when the rest of the statement does not.
func (c *cursor) columnsOf(r relation) []column {
	if r.first <= c.at && c.at < r.end {
		return nil
	}
	selection := "SELECT * FROM " + c.text(tokenRange{r.first, r.end})
	if r.aliasAt >= 0 {
		selection = strings.Replace(selection, "*", c.tokens[r.aliasAt].Text+".*", 1)
	} else if r.table.Table == "" {
		selection += " unnamed"
	}
	var ctes []string
	for _, e := range c.tokens.ctes() {
		if e.to <= c.at || e.to <= r.first && c.at < e.from {
			ctes = append(ctes, c.text(e.tokenRange))
		}
	}
	if len(ctes) > 0 {
		if columns := c.resultColumns("WITH " + strings.Join(ctes, ",\n") + "\n" + selection); columns != nil {
			return columns
		}
	}
	return c.resultColumns(selection)
}

// resultColumns returns the known columns of a query, resolved with the session and tables of the cursor's
// statement.
func (c *cursor) resultColumns(text string) []column {
	statement, ok := sqlsets.NewReader(source.NewFile("", text)).Next(c.Session.Variable)
	if !ok || statement.Node == nil {
		return nil
	}
	return outputOf(query.Resolve(statement.Node, c.Catalog, c.Session))
}

// outputOf returns the named columns of a query that has one result. The query may be nil.
func outputOf(q *query.Query) (columns []column) {
	if q == nil || len(q.Sinks) != 1 {
		return nil
	}
	for _, field := range q.Sinks[0].Fields {
		if !field.Column.Star && field.Name != "" {
			columns = append(columns, columnOf(field))
		}
	}
	return columns
}

// sortableColumns returns the columns of the statement's own select list, if the cursor is in a clause that sorts them.
func (c *cursor) sortableColumns() []column {
	clause := ""
	for i := 0; i < c.at; i = c.tokens.after(i) {
		if slices.Contains(clauseWords, c.tokens.word(i)) {
			clause = c.tokens.word(i)
		}
	}
	if c.Node == nil || !slices.Contains([]string{"order", "sort", "cluster", "distribute"}, clause) {
		return nil
	}
	return slices.DeleteFunc(outputOf(c.Resolve().Compiled()), func(found column) bool { return strings.HasPrefix(found.name, "_c") }) // Hive's own names
}

// visibleColumns returns the columns that a bare name may mean. They are those of the nearest query block, or
// outside any block those of the table that the statement changes.
func (c *cursor) visibleColumns() (columns []column) {
	scopes := c.scopes()
	if len(scopes) == 0 || c.inTarget() {
		return c.targetColumns()
	}
	for _, relations := range scopes {
		for _, r := range relations {
			columns = append(columns, c.columnsOf(r)...)
		}
		if len(columns) > 0 {
			break
		}
	}
	return columns
}

// inTarget reports a cursor between an INSERT and its query, as in a PARTITION clause.
func (c *cursor) inTarget() bool {
	for _, t := range slices.Backward(c.tokens[:c.at]) {
		if t.Word == "insert" || t.Word == "select" || t.Word == "values" {
			return t.Word == "insert"
		}
	}
	return false
}

// targetColumns returns the columns of the last table that is named before the cursor.
func (c *cursor) targetColumns() (columns []column) {
	for i := c.at - 1; i > 0; i-- {
		if word := c.tokens.word(i - 1); word != "table" && word != "into" && word != "exists" || !c.tokens.isName(i) {
			continue
		}
		if table := c.table(nameOf(c.tokens.parts(i))); table != nil {
			for _, stored := range slices.Concat(table.Columns, table.PartitionColumns) {
				columns = append(columns, storedColumn(table, stored))
			}
		}
		break
	}
	return columns
}

func storedColumn(table *catalog.Table, stored catalog.Column) column {
	return column{stored.Name, hive.ParseType(stored.Type), table.Name.String(), table.IsPartitionColumn(stored.Name)}
}

// membersOf returns what may follow some parts of a dotted name: a relation's columns, or a struct's fields.
func (c *cursor) membersOf(parts []string) []column {
	members := c.visibleColumns
	for n := min(len(parts), 2); n > 0; n-- { // The alias, or a database and a table.
		if r := c.relationNamed(parts[n-1]); r != nil && (n == 1 || r.table.DB == parts[0]) {
			members, parts = func() []column { return c.columnsOf(*r) }, parts[n:]
			break
		}
	}
	found := members()
	for _, part := range parts {
		parent, _ := columnNamed(found, part)
		if found = nil; parent.typ.Kind == hive.Array {
			parent.typ = parent.typ.Element()
		}
		for _, field := range parent.typ.Fields() {
			if parent.typ.Kind == hive.Struct {
				found = append(found, column{name: field.Name, typ: field.Type})
			}
		}
	}
	return found
}

func columnNamed(columns []column, name string) (column, bool) {
	if at := slices.IndexFunc(columns, func(c column) bool { return c.name == name }); at >= 0 {
		return columns[at], true
	}
	return column{}, false
}

// column returns the column that the cursor names.
func (c *cursor) column() (column, bool) {
	parts, first, on := c.dottedName()
	if found, ok := columnNamed(c.membersOf(parts[:on]), parts[on]); ok && c.tokens.word(first-1) != "as" || on > 0 {
		return found, ok
	}
	return c.selectItem(parts[0])
}

// selectItem returns the select list's item with a name. Of several, it takes the one at the cursor, or else the
// last.
func (c *cursor) selectItem(name string) (found column, ok bool) {
	q := c.Resolve().Compiled()
	if q == nil {
		return found, false
	}
	for _, op := range q.Ops {
		list, isList := op.(*query.Project)
		if !isList || list.View != nil {
			continue
		}
		for _, field := range list.Fields {
			if field.Name != name || field.Node == nil {
				continue
			}
			if found, ok = columnOf(field), true; field.Node.Span().Contains(c.tokens[c.at].Span) {
				return found, true
			}
		}
	}
	return found, ok
}
