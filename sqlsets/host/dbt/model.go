package dbt

import (
	"slices"
	"strings"

	"hadvise/sqlsets/host"
	"hadvise/sqlsets/host/jinja"
	"hadvise/sqlsets/source"
)

// model is a model, or another of dbt's files that holds a query.
type model struct {
	*project
	node     node
	file     host.File
	template *jinja.Template
	config   *config
	this     relation
}

func newModel(p *project, n node, file host.File, template *jinja.Template) *model {
	c := p.configure(n, template)
	if c.at.File != file.File {
		start := len(file.Text) - len(strings.TrimLeft(strings.TrimPrefix(file.Text, source.BOM), " \t\r\n"))
		c.at = file.At(start, start)
	}
	return &model{p, n, file, template, c, p.relationFor(n, c)}
}

// compilation is a model as dbt compiles it for one run.
type compilation struct {
	*environment
	jinja.Rendering
	// columns are the names in the query's result, or nil if they are not all known. Finding them takes a parse, so
	// read sets them only for the runs that it keeps.
	columns []string
}

const byHand = "in a dbt model, put a setting in pre_hook, a table's format and partitions in config(), and any other change in the query"

func (m *model) read() host.Reading {
	if m.config.get("enabled") == false {
		return skipped(m.config.at.Span, "this dbt model is disabled")
	}
	usual, err := m.compile(run{isIncremental: true})
	if err != nil {
		return skipped(err.Span, err.Reason)
	}
	if reason := m.otherAdapter(usual); reason != "" {
		return skipped(source.Span{}, reason)
	}
	compilations := append([]compilation{usual}, m.otherRuns(usual)...)
	for i, c := range compilations {
		compilations[i].columns = columnsOf(c.Output.String())
	}
	columns := compilations[0].columns
	if slices.ContainsFunc(compilations, func(c compilation) bool { return !slices.Equal(c.columns, columns) }) {
		columns = nil
	}
	reading := host.Reading{Template: true, ByHand: byHand, Defines: m.sameNamedSources(usual) + m.definition(usual, columns)}
	for _, c := range compilations {
		if c.run.askedIncremental || c.run.askedOverridable {
			// An edit that suits this run may not suit another.
			c.Output.Text = c.Output.ReadOnly()
		}
		reading.Calls = append(reading.Calls, host.Call{At: m.config.at.Span, Text: m.script(c)})
	}
	for _, query := range usual.run.queries {
		reading.Calls = append(reading.Calls, host.Call{At: m.config.at.Span, Text: query.UsedAt(m.config.at).ReadOnly()})
	}
	return reading
}

func (m *model) compile(r run) (compilation, *jinja.Error) {
	r.included, r.sources = map[string]bool{m.node.name(): true}, map[relation]bool{}
	e := m.newEnvironment(m.node, m.config, &r)
	e.this = m.this
	rendered, err := m.template.Render(e.lookup, escapeInModel)
	if err != nil {
		return compilation{}, err
	}
	rendered.Output = m.withEphemerals(rendered.Output, r.ephemerals)
	return compilation{environment: e, Rendering: rendered}, nil
}

// escapeInModel refuses a semicolon, since a model is one query. A setting belongs in a hook.
func escapeInModel(text string) (string, bool) {
	if strings.Contains(text, ";") {
		return "", false
	}
	return jinja.Verbatim(text)
}

// otherRuns compiles the model's first build, and a run with other variables. It keeps each only if it reaches
// text that the usual run does not. A first build that merely lacks the incremental filter reads everything on
// purpose.
func (m *model) otherRuns(usual compilation) (others []compilation) {
	var runs []run
	if usual.run.askedIncremental {
		runs = append(runs, run{})
	}
	if usual.run.askedOverridable {
		runs = append(runs, run{isIncremental: true, isOverridden: true})
	}
	for _, r := range runs {
		other, _ := m.compile(r)
		for offset := range other.Reached {
			if !usual.Reached[offset] {
				others = append(others, other)
				break
			}
		}
	}
	return others
}
