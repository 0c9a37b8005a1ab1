package ddl

import (
	"slices"
	"unicode/utf8"

	"hadvise/advisor/catalog"
	"hadvise/advisor/hive"
	"hadvise/advisor/query"
	"hadvise/sqlsets/ast"
)

// longestConstraint is how many characters the metastore keeps of a constraint's name or value.
const longestConstraint = 255

// constrainedTable is the table that a constraint is for.
type constrainedTable struct {
	name   string
	schema *catalog.Schema
	// basis is nil when the statement itself defines the table.
	basis *catalog.Table
}

func (c *checker) tableConstraints(stmt *ast.CreateTable) {
	columns := slices.Concat(stmt.Columns, stmt.PartitionBy)
	if stmt.Constraints == nil && !slices.ContainsFunc(columns, func(d *ast.ColumnDef) bool { return d.Constraint != nil }) {
		return
	}
	table := constrainedTable{name: stmt.Name.Name, schema: new(catalog.Declared(stmt))}
	all := slices.Clone(stmt.Constraints)
	for _, constraint := range stmt.Constraints {
		c.constraint(constraint, nil, table)
	}
	for i, column := range columns {
		k := column.Constraint
		if k == nil {
			continue
		}
		if all = append(all, k); i >= len(stmt.Columns) && (k.Kind == ast.Default || k.Kind == ast.Check || k.Kind == ast.NotNull && !k.Disabled) {
			c.reject(k, "partition constraint", "Hive allows no %s constraint on a partition column. Remove it.", k.Kind)
		} else {
			c.constraint(k, column, table)
		}
	}
	c.distinctConstraints(all)
}

func (c *checker) distinctConstraints(all []*ast.Constraint) {
	var names []*ast.Ident
	hasKey := false
	for _, k := range all {
		if k.Kind == ast.PrimaryKey && hasKey {
			c.reject(k, "primary key", "This is the table's second primary key, so Hive rejects the statement. List all its columns in one PRIMARY KEY (a, b).")
		}
		if hasKey = hasKey || k.Kind == ast.PrimaryKey; k.Name != nil {
			names = append(names, k.Name)
		}
	}
	if name := firstRepeated(names); name != nil {
		c.reject(name, "constraint name", "Two constraints are called %s, so Hive rejects the statement. Rename one.", name.Name).whenRun()
	}
}

// constraint checks a constraint of a column, or of the table when column is nil.
func (c *checker) constraint(k *ast.Constraint, column *ast.ColumnDef, table constrainedTable) {
	c.constraintOptions(k, table)
	if k.Name != nil && utf8.RuneCountInString(k.Name.Name) > longestConstraint {
		c.reject(k.Name, "constraint name", "Hive limits a constraint's name to %d characters. Shorten it.", longestConstraint)
	}
	if k.Value != nil && !c.HasVariableIn(k.At) && utf8.RuneCountInString(c.File.Slice(ast.Unparen(k.Value).Span())) > longestConstraint {
		c.reject(k.Value, "constraint length", "Hive limits the expression of %s to %d characters. Shorten it.", k.Kind, longestConstraint)
	}
	c.needColumns(k.Kind.String(), k.Columns, table.name, allColumnNames(&catalog.Table{Schema: *table.schema}), table.basis)
	switch k.Kind {
	case ast.ForeignKey:
		c.foreignKey(k)
	case ast.Default:
		c.defaultValue(k.Value, column)
	case ast.Check:
		c.checkCondition(k.Value, table)
	}
}

func (c *checker) constraintOptions(k *ast.Constraint, table constrainedTable) {
	isKey := k.Kind == ast.PrimaryKey || k.Kind == ast.Unique || k.Kind == ast.ForeignKey
	switch {
	case isKey && !k.Disabled:
		c.reject(k, "enforced", "Hive cannot enforce a %s constraint, and rejects one that is not disabled. Add DISABLE NOVALIDATE.", k.Kind)
	case k.Validate:
		c.reject(k, "validate", "Hive cannot validate a constraint against the rows that exist. Write NOVALIDATE.")
	case !isKey && table.schema.External == catalog.Yes && table.schema.StorageHandler == "" && (!k.Disabled || k.Kind != ast.NotNull):
		c.reject(k, "external", "Hive cannot enforce a %s constraint on an external table, and rejects the statement. Remove the constraint.", k.Kind).on(table.basis)
	}
}

func (c *checker) foreignKey(k *ast.Constraint) {
	if own := max(len(k.Columns), 1); own != len(k.ParentColumns) && !c.HasVariableIn(k.At) {
		c.reject(k, "foreign key", "The foreign key and the key that it refers to have %d and %d columns, so Hive rejects it. List as many on each side.", own, len(k.ParentColumns))
	} else if parent := c.table(k.Parent); c.runs {
		c.needColumns("REFERENCES", k.ParentColumns, k.Parent.String(), allColumnNames(parent), parent)
	}
}

func (c *checker) defaultValue(value ast.Expr, column *ast.ColumnDef) {
	if used := columnsIn(value); used != nil {
		c.reject(used[0], "default", "A DEFAULT cannot use a column, so Hive rejects %s here. Use a constant or a function.", used[0].Name)
		return
	}
	if call, ok := value.(*ast.Call); ok && !call.Hole && !slices.Contains([]string{"current_date", "current_timestamp", "current_user"}, call.Name) {
		c.reject(value, "default", "Hive 3 allows no function in a DEFAULT but current_date, current_timestamp and current_user. Use a constant.").before(hive.V32)
	}
	got, want := c.typeOf(value, nil), hive.ParseType(column.Type.String())
	if got.Known() && want.Known() && (got.Kind != want.Kind || got.Exact() && want.Exact() && got != want) {
		c.reject(value, "default "+column.Name.Name, "This default is %s, and Hive demands exactly the column's type. Write CAST(... AS %s).", got.WithArticle(), want)
	}
}

func (c *checker) checkCondition(condition ast.Expr, table constrainedTable) {
	columns := table.schema.Columns
	if what := c.forbiddenInCheck(condition); what != "" {
		c.reject(condition, "check", "Hive does not allow %s in a CHECK constraint. Test only the row's own columns, with built-in or permanent functions.", what)
		return
	}
	if !c.needColumns("CHECK", columnsIn(condition), table.name, columnNames(columns), table.basis) {
		return
	}
	if t := c.typeOf(condition, columns); t.Known() && t.Kind != hive.Boolean {
		c.reject(condition, "check", "This CHECK gives a value of type %s, and Hive needs a condition. Compare it with something.", t).on(table.basis)
	}
}

// typeOf returns the type of an expression over a row with these columns.
func (c *checker) typeOf(e ast.Expr, columns []catalog.Column) hive.Type {
	return query.Over(e, columns, c.Session).Sinks[0].Fields[0].Column.Type
}

// forbiddenInCheck names the first part of a condition that Hive does not allow in a CHECK, or returns "".
func (c *checker) forbiddenInCheck(condition ast.Expr) (what string) {
	ast.Inspect(condition, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Query:
			what = "a subquery"
		case *ast.Call:
			function := hive.LookupFunction(node.Name)
			switch {
			case c.Session.Registers(node.Name):
				what = "a temporary function"
			case node.Over != nil:
				what = "a window function"
			case function != nil && function.Kind == hive.Table:
				what = "a table function"
			case function != nil && function.Kind != hive.Scalar:
				what = "an aggregate"
			}
		}
		return what == ""
	})
	return what
}
