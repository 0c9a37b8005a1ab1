package ddl

import (
	"slices"
	"strings"

	"hadvise/advisor/catalog"
	"hadvise/advisor/hive"
	"hadvise/advisor/query"
	"hadvise/advisor/session"
	"hadvise/sqlsets/ast"
)

func (c *checker) createTable(stmt *ast.CreateTable) {
	all := slices.Concat(stmt.Columns, stmt.PartitionBy)
	c.columnDefs(all)
	c.format(&stmt.Format)
	if c.location(stmt.Location); c.isRelative(stmt.Location) {
		c.reject(stmt.Location, "location", relativeLocation).whenRun().before(hive.V30)
	}
	c.tableConstraints(stmt)
	if stmt.IfNotExists && c.table(stmt.Name).Origin == catalog.FromScript {
		return // Hive finds the table, and reads no further
	}
	c.objectName(stmt.Name, stmt.Name.Name)
	c.tableKind(stmt)
	switch {
	case stmt.As != nil:
		c.createAsSelect(stmt)
	case stmt.LikeFile != nil:
		c.likeFile(stmt.Format.StoredAs)
	case stmt.Like == nil:
		c.columnList(stmt)
		c.partitionColumns(stmt)
		names := identNames(identsOf(stmt.Columns))
		c.buckets(stmt.Buckets, stmt.Name.Name, names, nil)
		c.skew(stmt.Skew, stmt.Name.Name, names, nil)
	}
}

// columnDefs checks each column's own name and type.
func (c *checker) columnDefs(columns []*ast.ColumnDef) {
	for _, column := range columns {
		c.found = append(c.found, query.CheckType(column.Type)...)
		switch name := column.Name; {
		case name.Hole || column.Type == nil:
		case name.Quoted && strings.ContainsAny(name.Name, ".:"):
			c.reject(name, "column name", "Hive allows no dot or colon in a column's name, even in backquotes. Rename %s.", name.Name)
		case slices.Contains(virtualColumns, name.Name):
			c.reject(name, "column name", "%s is the name of one of Hive's virtual columns, so no table can declare it. Rename the column.", name.Name).since(hive.V20)
		}
	}
}

var virtualColumns = []string{"input__file__name", "block__offset__inside__file", "grouping__id", "row__id"}

func (c *checker) distinctColumns(names []*ast.Ident) {
	if name := firstRepeated(names); name != nil {
		c.reject(name, "repeated column", "The column %s is listed twice, so Hive rejects the statement. Rename or remove one.", name.Name)
	}
}

func (c *checker) columnList(stmt *ast.CreateTable) {
	c.distinctColumns(identsOf(stmt.Columns))
	format := stmt.Format
	mayGiveColumns := format.SerDe != nil || format.StoredBy != nil || c.Session.IsSet(defaultHandlerSetting) || c.Session.IsSet("hive.default.serde") ||
		format.StoredAs != nil && !slices.Contains([]string{"textfile", "sequencefile", "rcfile", "orc", "orcfile", "parquet", "parquetfile"}, format.StoredAs.Name)
	if stmt.Columns == nil && stmt.Holes == nil && !mayGiveColumns {
		c.reject(stmt.Name, "no columns", "The statement gives %s no columns, so Hive rejects it. List them, or add AS SELECT or LIKE.", stmt.Name)
	}
}

func (c *checker) partitionColumns(stmt *ast.CreateTable) {
	if stmt.PartitionBy == nil {
		return
	}
	names := identsOf(stmt.PartitionBy)
	c.distinctColumns(names)
	if first := stmt.PartitionBy[0]; first.Type == nil && !first.Name.Hole {
		c.reject(first, "partition type", "Only CREATE TABLE AS SELECT takes partition columns without types. Give %s its type, and leave it out of the column list.", first.Name.Name).
			since(hive.V32)
	} else if name := firstAmong(names, identNames(identsOf(stmt.Columns))); name != nil {
		c.reject(name, "repeated partition column", "%s is both a column and a partition column, so Hive rejects the statement. Remove it from the column list.", name.Name)
	}
	for _, column := range stmt.PartitionBy {
		if column.Type != nil {
			c.partitionType(column, column.Name.Name, hive.ParseType(column.Type.String()))
		}
	}
}

func (c *checker) partitionType(at ast.Node, name string, t hive.Type) {
	if t.IsComplex() {
		c.reject(at, "partition type", "The partition column %s has the type %s, and Hive partitions only by primitive types. Partition by a plain value.", name, t)
	}
}

// tableKind checks that EXTERNAL, TEMPORARY and the transactional properties fit together.
func (c *checker) tableKind(stmt *ast.CreateTable) {
	if stmt.Temporary && stmt.PartitionBy != nil {
		c.reject(stmt.PartitionBy[0], "temporary", "Hive does not allow a temporary table to have partitions. Make them plain columns, or remove TEMPORARY.").before(hive.V32)
	}
	transactional, kind := property(stmt.Properties, "transactional"), property(stmt.Properties, "transactional_properties")
	switch {
	case stmt.Transactional && stmt.External:
		c.reject(stmt.Name, "transactional", externalTransactional)
	case transactional == nil && kind != nil && !hasVariableName(stmt.Properties) && !c.Session.IsSet("hive.table.parameters.default"):
		c.reject(kind, "transactional", "Hive rejects transactional_properties on a table that is not declared transactional. Add 'transactional'='true'.").since(hive.V40)
	case hasValue(stmt.Properties, "transactional", "true") && stmt.Format.StoredBy == nil && stmt.Holes == nil && stmt.Like == nil:
		c.transactionalTable(transactional, new(catalog.Declared(stmt)), nil)
	}
	if isManaged := stmt.Managed || stmt.Transactional || hasValue(stmt.Properties, "transactional", "true"); isManaged && !stmt.External && !stmt.Temporary {
		c.managedLocation(stmt.Location)
	}
}

// managedLocation reports a possible failure, since only the metastore knows in which folders managed tables may lie.
func (c *checker) managedLocation(path *ast.Literal) {
	if path == nil || path.Hole || strings.Contains(path.Value, "warehouse") || strings.Contains(path.Value, ".db/") {
		return
	}
	found := c.reject(path, "location", "Hive 4 refuses a LOCATION for a managed table, unless it lies in the warehouse or in its database's MANAGEDLOCATION. Remove the clause, or make the table external.")
	found.whenRun().since(hive.V40).Possible = true
}

func (c *checker) likeFile(format *ast.Ident) {
	if !format.Hole && !strings.HasPrefix(format.Name, "orc") && !strings.HasPrefix(format.Name, "parquet") {
		c.reject(format, "like file", "LIKE FILE reads a schema only from ORC and Parquet files, so Hive rejects it for %s. List the columns.", strings.ToUpper(format.Name))
	}
}

// objectName checks the name of a new table, view or database.
func (c *checker) objectName(at ast.Node, name string) {
	isSpecial := func(r rune) bool { return r != '_' && r != '/' && (r < 'a' || r > 'z') && (r < '0' || r > '9') }
	if ast.MayHoldHole(name) || c.HasVariableIn(at.Span()) && strings.Contains(name, "%") || !strings.ContainsFunc(name, isSpecial) {
		return
	}
	beyondASCII := strings.ContainsFunc(name, func(r rune) bool { return r > '~' })
	c.reject(at, "name", "The metastore refuses the name %s, even in backquotes. Use only the letters a to z, digits and underscores.", name).whenRun().
		where(func(s session.Session) bool {
			return beyondASCII || predates(s, hive.V40) || s.Off("hive.support.special.characters.tablename")
		})
}
