package dbt

import (
	"slices"
	"strings"
)

// incrementalStatement returns the statement that moves an incremental run's rows into the model's table.
func (m *model) incrementalStatement(c compilation) string {
	table, columns := m.this.String(), []string{unknownColumns}
	if plain, partitions := m.splitPartitions(c.columns); c.columns != nil {
		columns = slices.Concat(plain, partitions)
	}
	list := commaList(columns, quoted)
	switch textAt(m.config.get("incremental_strategy")) {
	case "insert_overwrite", "microbatch":
		if partitions := m.configList("partition_by"); partitions != nil {
			table += " partition (" + strings.Join(partitions, ", ") + ")"
		}
		return "insert overwrite table " + table + " select " + list + " from " + m.this.String() + temporarySuffix
	case "merge":
		return m.merge(columns)
	}
	return "insert into " + table + " (" + list + ") (select " + list + " from " + table + temporarySuffix + ")"
}

func (m *model) merge(columns []string) string {
	const from, into = "DBT_INTERNAL_SOURCE", "DBT_INTERNAL_DEST"
	text := "merge into " + m.this.String() + " as " + into + " using " + m.this.String() + temporarySuffix + " as " + from + " on "
	var conditions []string
	for _, key := range m.configList("unique_key") {
		conditions = append(conditions, "("+from+"."+key+" = "+into+"."+key+")")
	}
	if conditions == nil {
		text += "(FALSE)"
	} else {
		text += strings.Join(conditions, " and ") + " when matched then update set " +
			commaList(m.mergedColumns(columns), func(name string) string { return name + " = " + from + "." + name })
	}
	return text + " when not matched then insert (" + strings.Join(columns, ", ") + ") values (" +
		commaList(columns, func(name string) string { return from + "." + name }) + ")"
}

func (m *model) mergedColumns(columns []string) (names []string) {
	if names = m.configList("merge_update_columns"); names != nil {
		return names
	}
	excluded := m.configList("merge_exclude_columns")
	for _, name := range columns {
		if !slices.ContainsFunc(excluded, func(other string) bool { return strings.EqualFold(name, other) }) {
			names = append(names, quoted(name))
		}
	}
	return names
}
