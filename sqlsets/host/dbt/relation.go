package dbt

import (
	"cmp"
	"strings"

	"hadvise/sqlsets/host"
	"hadvise/sqlsets/host/jinja"
	"hadvise/sqlsets/source"
)

// ephemeralPrefix starts the name of the CTE that stands for an ephemeral model.
const ephemeralPrefix = "tmp__dbt__cte__"

// relation is a table's name. Its parts may hold Jinja for what only a run knows.
type relation struct {
	schema, identifier string
	isEphemeral        bool
}

func (r relation) String() string {
	if r.isEphemeral {
		return ephemeralPrefix + r.identifier
	}
	return r.schema + "." + r.identifier
}

// value returns the relation as a template sees it.
func (r relation) value() jinja.Value {
	identifier := stringOf(r.identifier)
	return &jinja.Dict{Open: true, Shown: stringOf(r.String()), Values: map[string]jinja.Value{
		"database": nil, "schema": stringOf(r.schema), "identifier": identifier, "name": identifier, "table": identifier,
		"render": jinja.Function(func(jinja.Call) jinja.Value { return stringOf(r.String()) }),
	}}
}

// stringOf returns a String for text that may still hold Jinja.
func stringOf(text string) jinja.String {
	return jinja.String{Text: jinja.NewString(text).Text, Partial: strings.Contains(text, "{{")}
}

// printed returns a value's text, trimmed.
func printed(v jinja.Value) string {
	return strings.TrimSpace(jinja.Print(v, source.Location{}).String())
}

// relationOf returns the table of a node that the model being read refers to.
func (p *project) relationOf(n node) relation {
	type key string
	return host.Memo(p.files, key(n.file), func() relation {
		if n.kind == seeds {
			return p.relationFor(n, p.configure(n, nil))
		}
		return p.relationFor(n, p.configure(n, jinja.Open(p.files, n.file)))
	})
}

// relationFor returns the table that a config gives a node, by dbt's rules or by the project's macros for them.
func (p *project) relationFor(n node, c *config) relation {
	e := p.newEnvironment(n, c, nil)
	r := relation{printed(e.targetSchema()), n.name(), textAt(c.get("materialized")) == "ephemeral"}
	if custom := c.get("schema"); custom != nil {
		r.schema += "_" + printed(custom)
	}
	if alias := c.get("alias"); alias != nil {
		r.identifier = printed(alias)
	}
	r.schema = cmp.Or(e.generatedName("generate_schema_name", c.get("schema")), r.schema)
	r.identifier = cmp.Or(e.generatedName("generate_alias_name", c.get("alias")), r.identifier)
	if fixed := c.get("target_schema"); fixed != nil {
		r.schema = printed(fixed)
	}
	return r
}

// generatedName returns what a naming macro gives, or "" if the project has none.
func (e *environment) generatedName(macro string, custom jinja.Value) string {
	if e.index().macros[macro] == nil {
		return ""
	}
	name := printed(jinja.RenderString(jinja.NewString("{{ "+macro+"(custom_name, model) }}"), e.files, func(name string) (jinja.Value, bool) {
		if name == "custom_name" {
			return custom, true
		}
		return e.lookup(name)
	}))
	if strings.Contains(name, "{%") || strings.Contains(name, "(") {
		// The name depends on the run. Nodes with the same custom name get the same hole.
		return "{{ " + strings.TrimPrefix(macro, "generate_") + "_" + cmp.Or(textAt(custom), "default") + " }}"
	}
	return name
}

// sourceRelation returns a source's table. If no .yml file lists it, the arguments of source() are its schema and
// name.
func (p *project) sourceRelation(sourceName, table string) relation {
	type key [3]string
	return host.Memo(p.files, key{p.root, sourceName, table}, func() relation {
		e, listed := p.newEnvironment(node{path: []string{table}}, &config{}, nil), p.index().sources[[2]string{sourceName, table}]
		r := relation{schema: sourceName, identifier: table}
		if schema := valueAt(listed.source, "schema"); schema != nil {
			r.schema = printed(e.rendered(schema))
		}
		if identifier := valueAt(listed.table, "identifier"); identifier != nil {
			r.identifier = printed(e.rendered(identifier))
		}
		return r
	})
}
