package ddl

import (
	"slices"
	"strings"

	"hadvise/advisor/catalog"
	"hadvise/sqlsets/ast"
)

// This file says what is surely known of a table. Each test is false where the catalog does not say.

const defaultHandlerSetting = "hive.default.storage.handler.class"

// table returns what is known of a table, which may be only its name. It ignores a table of the same name in another database.
func (c *checker) table(name *ast.TableName) *catalog.Table {
	table, _ := c.Catalog.Lookup(c.Session.Database(), catalog.NameOf(name))
	if name.Meta != "" || table.Loose {
		return &catalog.Table{Name: table.Name}
	}
	return table
}

// schemaAfter returns a table's definition as an ALTER TABLE leaves it.
func (c *checker) schemaAfter(stmt *ast.AlterTable) *catalog.Schema {
	database := c.Session.Database()
	return catalog.SchemaOf(c.Catalog.Apply(database, stmt).Find(database, catalog.NameOf(stmt.Table)))
}

func isAnyView(t *catalog.Table) bool { return t.IsView || t.Materialized }

// isStoredTable reports what is known to be a table, and not a view.
func isStoredTable(t *catalog.Table) bool { return !isAnyView(t) && t.External != catalog.Unknown }

func kindOf(t *catalog.Table) string {
	switch {
	case t.IsView:
		return "view"
	case t.Materialized:
		return "materialized view"
	}
	return "table"
}

// isNative reports a table that no storage handler manages.
func (c *checker) isNative(t *catalog.Table) bool {
	_, typed := t.Properties["table_type"]
	return isStoredTable(t) && t.StorageHandler == "" && !typed && t.Partitioned != catalog.Unknown && !c.Session.IsSet(defaultHandlerSetting)
}

// hasLimitedHandler reports one of Hive's storage handlers, such as HBase's, whose tables support few commands.
// Iceberg's supports most of them, and so may a handler that we do not know.
func hasLimitedHandler(t *catalog.Table) bool { return isLimitedHandler(t.StorageHandler) }

func isLimitedHandler(class string) bool {
	switch strings.TrimPrefix(class, "org.apache.hadoop.hive.") {
	case "ql.metadata.DefaultStorageHandler", "hbase.HBaseStorageHandler", "accumulo.AccumuloStorageHandler",
		"druid.DruidStorageHandler", "kafka.KafkaStorageHandler", "kudu.KuduStorageHandler",
		"org.apache.hive.storage.jdbc.JdbcStorageHandler":
		return true
	}
	return false
}

// storedAsNoneOf reports a table or definition whose format is known, and is none of these.
func (c *checker) storedAsNoneOf(s *catalog.Schema, formats ...catalog.Format) bool {
	format := s.Format
	if s.DefaultFormat && s.SerDe == "" && !c.Session.Profile().IsAny() && !c.Session.IsSet(defaultHandlerSetting) {
		if managed := c.Session.Get("hive.default.fileformat.managed").Value; managed == "" || strings.EqualFold(managed, "none") {
			format, _ = catalog.ParseFormat(c.Session.Get("hive.default.fileformat").Value)
		}
	}
	return format != "" && format != catalog.OtherFormat && !slices.Contains(formats, format)
}
