package dbt

import (
	"slices"
	"strings"

	"hadvise/sqlsets/host/jinja"
)

// nothingDefined is DDL that defines nothing. If Reading.Defines were empty, the project would take the model's
// temporary table for a definition.
const nothingDefined = ";"

// definition returns DDL that tells other models about this one's table. columns are nil unless every run agrees on them.
func (m *model) definition(c compilation, columns []string) string {
	if slices.ContainsFunc(m.config.postHooks, mayAlter) {
		return nothingDefined
	}
	switch m.materialization() {
	case "view":
		if c.run.askedOverridable && columns == nil || strings.Contains(c.Output.String(), "{%") {
			return nothingDefined
		}
		before, after := m.wrapQuery(c)
		return before + c.Output.String() + "\n" + after
	case "table", "incremental":
		return m.tableDefinition(columns)
	}
	return nothingDefined
}

// sameNamedSources returns DDL with unknown columns for each source table that has the name of a model. Where a
// schema is unknown, a table is matched by its name alone, so the source would otherwise get the model's columns.
func (m *model) sameNamedSources(c compilation) string {
	var statements []string
	for source := range c.run.sources {
		if n, ok := m.index().nodes[source.identifier]; ok && stringOf(m.relationOf(n).schema+source.schema).Partial {
			statements = append(statements, "create table "+source.String()+" ("+unknownColumns+") {{ clauses }};\n")
		}
	}
	slices.Sort(statements)
	return strings.Join(statements, "")
}

// mayAlter reports a hook that may change the table, itself or through a macro.
func mayAlter(hook jinja.Value) bool {
	text := strings.ToLower(printed(hook))
	return strings.Contains(text, "alter") || strings.HasPrefix(text, "{")
}

func (m *model) tableDefinition(columns []string) string {
	untyped := func(name string) string { return quoted(name) + " {{ type }}" }
	plain, partitions := m.splitPartitions(columns)
	definitions := commaList(plain, untyped)
	if _, contracted := m.contract(); contracted != nil {
		definitions = strings.Join(contracted, ", ")
	} else if len(plain) == 0 {
		definitions = unknownColumns
	}
	partitioning := m.configList("partition_by")
	if partitions != nil {
		partitioning = []string{commaList(partitions, untyped)}
	}
	return m.create(m.this.String()) + " (" + definitions + ")" + m.clauses(partitioning)
}
