package ddl

import (
	"slices"
	"strings"

	"hadvise/advisor/catalog"
	"hadvise/advisor/hive"
	"hadvise/sqlsets/ast"
)

func (c *checker) setProperties(stmt *ast.AlterTable, t *catalog.Table) {
	if stmt.OldColumn != nil {
		c.needColumns("UPDATE STATISTICS", []*ast.Ident{stmt.OldColumn}, stmt.Table.String(), allColumnNames(t), t)
		return
	}
	for _, p := range stmt.Properties {
		switch isCount := p.Key.Value == "numRows" || p.Key.Value == "rawDataSize"; {
		case p.Key.Hole || p.Value == nil:
		case isCount && !p.Value.Hole && !isWholeNumber(p.Value.Value):
			c.reject(p.Value, "statistic", "Hive needs a whole number for %s, and rejects this value. Write only digits.", p.Key.Value).since(hive.V21)
		case !isCount && stmt.Action == ast.UpdateStatistics:
			c.reject(p.Key, "statistic", "UPDATE STATISTICS sets only numRows and rawDataSize, in that letter case, so Hive rejects this property. Correct its name, or use SET TBLPROPERTIES.")
		}
	}
	switch p := property(stmt.Properties, "transactional"); {
	case hasValue(stmt.Properties, "transactional", "false") && t.ACID.Transactional():
		c.reject(p, "transactional", "%s is transactional, and Hive cannot undo that. Copy its rows to a new table.", stmt.Table).on(t).whenRun().since(hive.V20)
	case hasValue(stmt.Properties, "EXTERNAL", "true") && t.ACID.Transactional():
		c.reject(stmt.Table, "transactional", externalTransactional).on(t).whenRun().since(hive.V40)
	case hasValue(stmt.Properties, "transactional", "true") && c.isNative(t) && !t.ACID.Transactional():
		c.transactionalTable(p, c.schemaAfter(stmt), t)
	}
}

// unsetProperties rejects a property that the table lacks. It checks only a table that the script made, since
// Hive and other jobs add properties to the others over time.
func (c *checker) unsetProperties(stmt *ast.AlterTable, t *catalog.Table) {
	if stmt.IfExists || t.Origin != catalog.FromScript || !t.IsView && !c.isNative(t) || c.Session.IsSet("hive.table.parameters.default") {
		return
	}
	for name := range t.Properties {
		if ast.MayHoldHole(name) {
			return
		}
	}
	for _, p := range stmt.Properties {
		name := strings.ToLower(p.Key.Value)
		if _, has := t.Properties[name]; !has && !p.Key.Hole && !isAutomaticProperty(name) {
			c.reject(p.Key, "property", "%s has no such property, so Hive refuses to unset it. Write UNSET TBLPROPERTIES IF EXISTS.", stmt.Table).on(t)
		}
	}
}

// isAutomaticProperty reports a property that Hive may give a table by itself.
func isAutomaticProperty(name string) bool {
	return slices.ContainsFunc([]string{
		"comment", "external", "transient_", "last_modified", "num", "totalsize", "rawdatasize", "column_stats", "transactional",
		"bucketing_version", "translated_to_external", "sortbucketcolsprefix", "discover.partitions", "objcapabilities", "serialization.",
	}, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// property returns the last property with exactly this name, or nil.
func property(list []*ast.Property, name string) *ast.Property {
	for _, p := range slices.Backward(list) {
		if p.Key.Value == name && p.Value != nil {
			return p
		}
	}
	return nil
}

// hasValue reports whether a property has a value, in any letter case.
func hasValue(list []*ast.Property, name, value string) bool {
	p := property(list, name)
	return p != nil && strings.EqualFold(p.Value.Value, value)
}

func hasVariableName(list []*ast.Property) bool {
	return slices.ContainsFunc(list, func(p *ast.Property) bool { return p.Key.Hole })
}
