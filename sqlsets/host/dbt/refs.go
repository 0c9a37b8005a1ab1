package dbt

import (
	"hadvise/sqlsets"
	"hadvise/sqlsets/host"
	"hadvise/sqlsets/host/jinja"
	"hadvise/sqlsets/source"
	"hadvise/sqlsets/token"
)

type ephemeral struct {
	relation
	body jinja.String
	at   source.Location
}

func (e *environment) source(c jinja.Call) jinja.Value {
	sourceName, table := textAt(argument(c, 0, "source_name")), textAt(argument(c, 1, "table_name"))
	if e.run == nil || sourceName == "" || table == "" {
		return unknown
	}
	r := e.sourceRelation(sourceName, table)
	e.run.sources[r] = true
	return r.value()
}

func (e *environment) ref(c jinja.Call) jinja.Value {
	if e.run == nil || len(c.Positional) == 0 {
		return unknown
	}
	name := textAt(c.Positional[len(c.Positional)-1])
	for _, key := range c.Named.Keys { // v or version
		name += "_v" + printed(c.Named.Values[key])
	}
	n, isOurs := e.index().nodes[name]
	switch {
	case !isPlainName(name):
		return unknown
	case !isOurs: // It is a package's model, whose schema is set in that package.
		return relation{schema: "{{ package_schema }}", identifier: name}.value()
	}
	r := e.relationOf(n)
	if r.isEphemeral && !e.run.included[name] {
		e.run.included[name] = true
		e.includeEphemeral(n, r, c.At)
	}
	return r.value()
}

// includeEphemeral renders a model for a CTE. If it cannot, the CTE's name reads as a table of unknown columns.
func (e *environment) includeEphemeral(n node, r relation, at source.Location) {
	template := jinja.Open(e.files, n.file)
	if template == nil {
		return
	}
	inner, first := e.newEnvironment(n, &config{}, e.run), len(e.run.ephemerals)
	inner.this = r
	if rendered, err := template.Render(inner.lookup, nil); err == nil {
		e.run.ephemerals = append(e.run.ephemerals, ephemeral{relation: r, body: rendered.Output})
	}
	for i := first; i < len(e.run.ephemerals); i++ {
		e.run.ephemerals[i].at = at
	}
}

// withEphemerals puts the ephemeral models that a query reads at the start of its WITH clause.
func (m *model) withEphemerals(query jinja.String, ephemerals []ephemeral) jinja.String {
	if len(ephemerals) == 0 {
		return query
	}
	var first token.Token
	for first = range sqlsets.Tokens(source.NewFile("", query.String())) {
		break
	}
	if first.Kind != token.Word && first.Text != "(" {
		return query // The unknown start may hold a WITH, so the CTEs are left out and their names read as tables.
	}
	at, cut := query.Where(first.Span), first.Span.Start
	parts := []host.Text{query.Slice(0, cut)}
	for i, e := range ephemerals {
		if e.at.File != m.file.File {
			e.at = at
		}
		opening := ", "
		if i == 0 {
			opening = "with "
		}
		parts = append(parts, host.Made(opening+e.String()+" as (\n", at), e.body.UsedAt(e.at), host.Made("\n) ", at))
	}
	if first.Word == "with" {
		parts, cut = append(parts, host.Made(",", at)), first.Span.End
	}
	query.Text = host.Join(append(parts, query.Slice(cut, query.Len()))...)
	return query
}
