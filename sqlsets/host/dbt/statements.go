package dbt

import (
	"cmp"
	"slices"
	"strings"

	"hadvise/sqlsets/host"
	"hadvise/sqlsets/host/jinja"
)

// temporarySuffix marks the table that dbt-hive fills before it renames or copies it.
const temporarySuffix = "__dbt_tmp"

// unknownColumns stands for a list of columns that dbt-hive gets from the metastore.
const unknownColumns = "{{ columns }}"

// script returns what a run sends for a model, without the statements that only look up, drop and rename tables.
func (m *model) script(c compilation) host.Text {
	before, after := m.wrapQuery(c)
	end := c.Output.Trimmed().Place()
	end.Span.Start = end.Span.End
	if end.File != m.file.File {
		end = m.config.at
	}
	parts := append(m.hooks(c, m.config.preHooks), host.Made(before, m.config.at), c.Output.Text, host.Made("\n"+after+";\n", end))
	if m.materialization() == "incremental" && c.run.isIncremental {
		parts = append(parts, host.Made(m.incrementalStatement(c)+";\n", m.config.at))
	}
	return host.Join(append(parts, m.hooks(c, m.config.postHooks)...)...)
}

func (m *model) hooks(c compilation, hooks []jinja.Value) (parts []host.Text) {
	for _, hook := range hooks {
		text := jinja.RenderString(jinja.Print(hook, m.config.at), m.files, c.lookup).Trimmed()
		if text.Len() == 0 {
			continue
		}
		text.Text = text.UsedAt(m.config.at)
		at := text.Place()
		parts = append(parts, text.Text, host.Made("\n;\n", at))
	}
	return parts
}

// materialization returns how dbt builds a model. It is empty for a file that is only a query, such as a test.
func (m *model) materialization() string {
	if m.node.kind != models {
		return ""
	}
	if given := m.config.get("materialized"); given != nil {
		return textAt(given)
	}
	return "view"
}

// wrapQuery returns the text before and after a model's query in the statement that holds it.
func (m *model) wrapQuery(c compilation) (before, after string) {
	table := m.this.String()
	contract, definitions := m.contract()
	if contract != nil {
		before, after = "select "+strings.Join(contract, ", ")+" from (\n", ") as model_subq"
	}
	switch kind := m.materialization(); {
	case kind == "view":
		return "create or replace view " + table + " as\n" + before, after
	case kind == "materialized_view":
		return "create materialized view if not exists " + table + " as\n", ""
	case kind == "table" && !m.isIceberg(), kind == "incremental" && c.run.isIncremental:
		table += temporarySuffix
	case kind != "table" && kind != "incremental":
		return "", ""
	}
	clauses := m.clauses(m.configList("partition_by"))
	if contract != nil {
		return m.create(table) + " (" + strings.Join(definitions, ", ") + ")" + clauses + ";\n" +
			"insert into " + table + " (" + strings.Join(contract, ", ") + ") " + before, after
	}
	return m.create(table) + clauses + " as\n", ""
}

func (m *model) create(table string) string {
	if external, _ := jinja.Truth(m.config.get("external")); external {
		return "create external table " + table
	}
	return "create table " + table
}

func (m *model) isIceberg() bool {
	return strings.EqualFold(textAt(m.config.get("table_type")), "iceberg")
}

func (m *model) configList(key string) (items []string) {
	for _, item := range asList(m.config.get(key)) {
		items = append(items, printed(item))
	}
	return items
}

// clauses returns what follows the name and columns of the model's table.
func (m *model) clauses(partitions []string) (text string) {
	add := func(before string, items []string, after string) {
		if len(items) > 0 {
			text += " " + before + strings.Join(items, ", ") + after
		}
	}
	if m.isIceberg() {
		add("partitioned by spec (", partitions, ")")
	} else {
		add("partitioned by (", partitions, ")")
	}
	if buckets := m.config.get("buckets"); buckets != nil {
		add("clustered by (", m.configList("clustered_by"), ") into "+printed(buckets)+" buckets")
	}
	add("stored by ", m.configList("table_type"), "")
	add("stored as ", m.configList("file_format"), "")
	add("location '", m.configList("location_root"), "/"+m.this.identifier+"'")
	var pairs []string
	properties := asDict(m.config.get("tbl_properties"))
	for _, key := range properties.Keys {
		pairs = append(pairs, `"`+key+`" = "`+printed(properties.Values[key])+`"`)
	}
	add("tblproperties (", pairs, ")")
	return text
}

// contract returns the names and the definitions of the columns of a model whose contract is enforced.
func (m *model) contract() (names, definitions []string) {
	if valueAt(m.config.get("contract"), "enforced") != true {
		return nil, nil
	}
	for _, column := range asList(valueAt(m.index().properties[m.node.name()], "columns")) {
		name := textAt(column, "name")
		if valueAt(column, "quote") == true {
			name = "`" + name + "`"
		}
		definition := name + " " + cmp.Or(textAt(column, "data_type"), "{{ type }}")
		if slices.ContainsFunc(asList(valueAt(column, "constraints")), func(c jinja.Value) bool { return textAt(c, "type") == "not_null" }) {
			definition += " not null"
		}
		names, definitions = append(names, name), append(definitions, definition)
	}
	return names, definitions
}

// splitPartitions separates a query's plain columns from its table's partition columns.
func (m *model) splitPartitions(columns []string) (plain, partitions []string) {
	if m.isIceberg() {
		return columns, nil
	}
	for _, item := range m.configList("partition_by") {
		for name := range strings.SplitSeq(item, ",") {
			partitions = append(partitions, strings.ToLower(strings.Trim(name, "` ")))
		}
	}
	return slices.DeleteFunc(slices.Clone(columns), func(name string) bool { return slices.Contains(partitions, name) }), partitions
}

func quoted(column string) string {
	if column == unknownColumns {
		return column
	}
	return "`" + column + "`"
}

// commaList formats each name, and joins them with commas.
func commaList(names []string, spell func(string) string) string {
	spelt := make([]string, len(names))
	for i, name := range names {
		spelt[i] = spell(name)
	}
	return strings.Join(spelt, ", ")
}
