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

// command checks SHOW, DESCRIBE, EXPORT and the other statements without a tree of their own.
func (c *checker) command(stmt *ast.Admin) {
	switch name := stmt.Table(); stmt.Kind {
	case "show":
		c.show(stmt, name)
	case "describe":
		c.describe(stmt)
	case "export":
		c.export(stmt, name)
	case "import":
		c.transferPath(stmt)
	case "msck":
		if stmt.Parts == nil {
			c.reject(stmt, "table", "MSCK names no table, so Hive rejects it. Write MSCK REPAIR TABLE and a name.").since(hive.V40)
		} else if name != nil && name.Meta == "" {
			c.eachSpec(stmt, c.table(name), anyColumns)
		}
	case "alter materialized":
		c.alterMaterializedView(stmt, name)
	case "optimize":
		if t := c.table(name); c.isNative(t) && c.lacksTransactions(t) {
			c.reject(name, "kind", "%s is neither an Iceberg table nor transactional, so Hive cannot optimize it. To merge its files, write them again with INSERT OVERWRITE.", name).on(t).whenRun()
		}
	}
}

func (c *checker) eachSpec(stmt *ast.Admin, t *catalog.Table, need extent) {
	for _, spec := range ast.PartsOf[*ast.PartitionSpec](stmt.Parts) {
		c.partitionSpec(spec, t, need)
	}
}

func (c *checker) show(stmt *ast.Admin, name *ast.TableName) {
	has := func(keyword string) bool { return slices.Contains(stmt.Keywords, keyword) }
	names := ast.PartsOf[*ast.Ident](stmt.Parts)
	switch {
	case has("partitions"):
		c.showPartitions(stmt, name)
	case has("columns") && name.Database != "" && countKeywords(stmt.Keywords, "from", "in") > 1:
		c.reject(names[0], "database", "The table's name already gives its database, so Hive rejects a second one. Remove one of them.")
	case has("tables") && has("where"):
		if column := names[countKeywords(stmt.Keywords, "from", "in")]; column.Name != "table_type" && !column.Hole {
			c.reject(column, "filter", "SHOW TABLES can filter only by table_type, so Hive rejects %s here. For names, write LIKE 'pattern'.", column.Name)
		}
	case has("table") && has("extended") && has("like") && len(names) == 1 && !has("in") && !has("from"):
		c.eachSpec(stmt, c.table(&ast.TableName{Name: names[0].Name}), everyValue)
	}
}

func countKeywords(keywords []string, wanted ...string) (n int) {
	for _, keyword := range keywords {
		if slices.Contains(wanted, keyword) {
			n++
		}
	}
	return n
}

func (c *checker) showPartitions(stmt *ast.Admin, name *ast.TableName) {
	t := c.table(name)
	if c.hasNoPartitions(t) && len(stmt.Parts) == 1 {
		c.reject(name, "partition", "%s has no partitions, so SHOW PARTITIONS fails. Remove the statement.", name).on(t).whenRun()
	}
	c.eachSpec(stmt, t, anyColumns)
	var used []*ast.Ident
	for _, filter := range ast.PartsOf[*ast.Filter](stmt.Parts) {
		used = append(used, columnsIn(filter.Cond)...)
	}
	for _, order := range ast.PartsOf[*ast.Ordering](stmt.Parts) {
		for _, item := range order.Items {
			used = append(used, columnsIn(item.Expr)...)
		}
	}
	if known := partitionNames(t); known != nil {
		if column := firstUnknown(used, append(slices.Clip(known), name.Name)); column != nil {
			c.reject(column, "filter", "SHOW PARTITIONS can use only partition columns, and %s is not one in %s. Use a partition column, or SELECT DISTINCT from the table.", column.Name, name).on(t)
		}
	}
}

// describedTable returns the table of a DESCRIBE, or nil. It reads a.b as a database and a table, as Hive does from 2.0.
func describedTable(stmt *ast.Admin) *ast.TableName {
	paths := ast.PartsOf[*ast.Column](stmt.Parts)
	if stmt.Kind != "describe" || paths == nil {
		return nil
	}
	parts := identNames(paths[0].Parts)
	switch name := (ast.TableName{Base: paths[0].Base}); len(parts) {
	case 1:
		if database, table, ok := strings.Cut(parts[0], "."); ok {
			name.Database, name.Name, name.QuotedDot = database, table, true
		} else {
			name.Name = parts[0]
		}
		return &name
	case 2, 3:
		name.Database, name.Name, name.Meta = parts[0], parts[1], strings.Join(parts[2:], "")
		return &name
	}
	return nil
}

func (c *checker) describe(stmt *ast.Admin) {
	name := describedTable(stmt)
	if name == nil {
		return
	}
	t := c.table(name)
	c.eachSpec(stmt, t, everyValue)
	if paths := ast.PartsOf[*ast.Column](stmt.Parts); len(paths) > 1 && c.runs && t.SerDe == "" {
		c.needColumns("DESCRIBE", paths[1].Parts[:1], name.String(), allColumnNames(t), t)
	}
}

func (c *checker) export(stmt *ast.Admin, name *ast.TableName) {
	c.transferPath(stmt)
	switch t := c.table(name); {
	case slices.Contains(stmt.Keywords, "replication"):
	case isAnyView(t):
		c.reject(name, "kind", "%s is a %s, and Hive exports only tables. Export the tables behind it.", name, kindOf(t)).on(t).
			where(func(s session.Session) bool { return s.Version() < hive.V20 || s.Version() >= hive.V40 })
	case hasLimitedHandler(t):
		c.reject(name, "kind", "%s has a storage handler, so Hive cannot export it. Copy its rows to a plain table first.", name).on(t)
	default:
		c.eachSpec(stmt, t, anyColumns)
	}
}

// transferPath checks the folder of EXPORT or IMPORT.
func (c *checker) transferPath(stmt *ast.Admin) {
	const schemesSetting = "hive.exim.uri.scheme.whitelist"
	path := ast.PartsOf[*ast.Literal](stmt.Parts)[0]
	scheme := schemeOf(path)
	if scheme == "" {
		return
	}
	found := c.reject(path, "path", "Hive does not export to or import from %s: paths, because %s does not list that scheme. Use a path on HDFS.", scheme, schemesSetting)
	found.Setting = schemesSetting
	found.where(func(s session.Session) bool {
		allowed := s.Get(schemesSetting)
		return allowed.Known && !slices.Contains(strings.Split(strings.ReplaceAll(allowed.Value, " ", ""), ","), scheme)
	})
}

func (c *checker) alterMaterializedView(stmt *ast.Admin, name *ast.TableName) {
	switch t := c.table(name); {
	case isStoredTable(t) || t.IsView:
		c.reject(name, "kind", "%s is a %s, so Hive rejects ALTER MATERIALIZED VIEW. Name a materialized view, or use ALTER TABLE or ALTER VIEW.", name, kindOf(t)).on(t)
	case t.View != nil && t.ViewDB == c.Session.Database() && countKeywords(stmt.Keywords, "enable", "enabled") > 0:
		c.rewritable(name, query.Resolve(t.View, c.Catalog, c.Session))
	}
}
