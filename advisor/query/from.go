package query

import (
	"slices"
	"strings"

	"hadvise/advisor/catalog"
	"hadvise/advisor/hive"
	"hadvise/sqlsets/ast"
)

// from resolves a FROM clause, and adds its names to s.
func (r *resolver) from(from *ast.From, s *scope) Op {
	first := len(s.relations)
	if len(from.Joins) > 0 {
		r.checkJoins(from)
	}
	op := r.relation(from.First, s)
	for _, join := range from.Joins {
		op = r.join(op, join, s, first)
	}
	return op
}

func (r *resolver) relation(node ast.Relation, s *scope) Op {
	switch node := node.(type) {
	case *ast.From:
		return r.from(node, s)
	case *ast.Table:
		return r.table(node, s)
	case *ast.Lateral:
		return r.lateralViews(r.relation(node.Input, s), node.Views, s)
	case *ast.TableFunction:
		return r.tableFunction(node, s)
	}
	derived := node.(*ast.Derived)
	out := r.nestedQuery(derived.Query, &scope{})
	fields := r.renamed(out, derived.Columns)
	if derived.Alias != nil {
		r.claimAlias(s, derived.Alias.Name, derived.Alias)
	}
	s.add(nameOf(derived.Alias, ""), fields, out.basis)
	r.checkRepeats(s, fields, len(derived.Columns) > 0)
	return out.op
}

func nameOf(ident *ast.Ident, otherwise string) string {
	if ident == nil {
		return otherwise
	}
	return ident.Name
}

// renamed gives the leading fields the names of a column list.
func (r *resolver) renamed(out output, names []*ast.Ident) []Field {
	if len(names) == 0 {
		return out.fields
	}
	r.checkColumnList(out, names)
	fields := slices.Clone(out.fields)
	for i, name := range names {
		if i < len(fields) && fields[i].Column.Star {
			// From here on, positions are unknown.
			star := fields[i].Column
			fields = fields[:i]
			for _, name := range names[i:] {
				c := r.newColumn(name.Name, hive.Type{}, nil)
				c.From = []*Column{star}
				fields = append(fields, Field{Name: name.Name, Column: c})
			}
			break
		} else if i < len(fields) {
			fields[i].Name = name.Name
		}
	}
	return fields
}

func (r *resolver) table(node *ast.Table, s *scope) Op {
	alias := nameOf(node.Alias, node.Name.Name)
	r.claimAlias(s, alias, node)
	if def := r.cte(node.Name); def != nil {
		op := r.use(def, node, alias, s)
		r.checkRepeats(s, def.Fields, len(def.cte.Columns) > 0)
		return op
	}
	key, table := r.find(node.Name)
	if node.Sample != nil {
		r.checkSample(node.Sample, table)
	}
	if table != nil && table.IsView {
		if def := r.viewDefinition(table, node); def != nil {
			return r.use(def, node, alias, s)
		}
	}
	return r.scan(&Scan{Name: node.Name.String(), Alias: alias, Key: key, Table: table, Ref: node}, s)
}

// find returns a table's name in the database in use, and what the catalog knows of it.
func (r *resolver) find(name *ast.TableName) (catalog.Name, *catalog.Table) {
	written := catalog.NameOf(name)
	if name.Meta != "" {
		return written.In(r.database), nil
	}
	return written.In(r.database), r.catalog.Find(r.database, written)
}

func (r *resolver) scan(scan *Scan, s *scope) Op {
	var data, partitions []catalog.Column
	if scan.Table != nil {
		data, partitions = scan.Table.Columns, scan.Table.PartitionColumns
	}
	size := len(data) + len(partitions) + 1
	fields := make([]Field, 0, size)
	scan.Columns = make([]*Column, 0, size)
	add := func(c *Column) {
		fields, scan.Columns = append(fields, Field{Name: c.Name, Column: c}), append(scan.Columns, c)
	}
	stored := make([]Column, len(data)) // one allocation, since a table may have hundreds
	for i, column := range data {
		stored[i] = Column{Name: column.Name, Type: hive.ParseType(column.Type), Op: scan}
		add(r.numbered(&stored[i]))
	}
	// A catalog file may list the data columns and say nothing of the partition columns.
	if scan.Open = len(data) == 0 || partitionColumnsUnknown(scan.Table); scan.Open {
		add(r.newStar(scan))
	}
	for _, column := range partitions {
		c := r.newColumn(column.Name, hive.ParseType(column.Type), scan)
		c.Partition, c.prunes = true, true
		add(c)
	}
	s.add(scan.Alias, fields, scan.Table).stored = true
	return r.add(scan, scan.Ref)
}

func (r *resolver) lateralViews(op Op, views []*ast.LateralView, s *scope) Op {
	for _, view := range views {
		b := block{resolver: r, scope: s, op: op}
		b.enter(inLateralView)
		r.checkLateralCall(view.Call)
		lateral := &LateralView{Call: b.scalarCall(view.Call), Outer: view.Outer}
		op = r.add(lateral, view, b.joinSubqueries())
		s.sharedAlias = s.sharedAlias || view.Alias != nil && s.relation(view.Alias.Name) != nil
		s.add(nameOf(view.Alias, ""), r.generated(lateral, view.Columns), nil).generated = true
	}
	return op
}

// generated returns the columns that a table function makes.
func (r *resolver) generated(op *LateralView, aliases []*ast.Ident) []Field {
	columns := tableFunctionColumns(op.Call)
	r.checkAliases(op.Call, aliases, len(columns))
	if len(aliases) == 0 && len(columns) == 0 {
		return []Field{{Column: r.newStar(op)}}
	}
	if len(aliases) > 0 && len(aliases) != len(columns) {
		columns = make([]hive.Field, len(aliases))
	}
	fields := make([]Field, len(columns))
	for i, column := range columns {
		if len(aliases) > 0 {
			column.Name = aliases[i].Name
		}
		fields[i] = Field{Name: column.Name, Column: r.newColumn(column.Name, column.Type, op)}
	}
	return fields
}

// tableFunction resolves a partitioned table function, which shuffles as a window does.
func (r *resolver) tableFunction(node *ast.TableFunction, s *scope) Op {
	r.checkTableFunction(node.Name)
	inner := &scope{}
	b := block{resolver: r, scope: inner, op: r.relation(node.Input, inner)}
	window := &Window{Partition: b.bindKeys(node.Partition), Order: b.bindOrder(node.Order)}
	r.add(window, node, b.joinSubqueries())
	fields, basis := b.allFields()
	if !strings.HasPrefix(node.Name.Name, "noop") {
		fields = []Field{{Column: r.newStar(window)}}
	}
	s.withdraw(inner.relations)
	s.add(nameOf(node.Alias, inner.relations[0].alias), fields, basis)
	return window
}
