package dbt

import (
	"strings"
	"unicode"

	"hadvise/sqlsets/host/jinja"
)

// run is one way in which dbt may run a model, and what its templates asked for on the way.
type run struct {
	isIncremental bool
	// isOverridden stands for a run with other --vars or another target, whose values are unknown.
	isOverridden bool

	// askedIncremental and askedOverridable are set once a template has depended on the fields above.
	askedIncremental, askedOverridable bool
	// ephemerals are the models that become CTEs, each after those that it reads.
	ephemerals []ephemeral
	// included has the names of the models that are already part of the query.
	included map[string]bool
	sources  map[relation]bool
	// queries are those that the templates send themselves.
	queries []jinja.String
}

// environment holds dbt's globals for the templates of one node.
type environment struct {
	*project
	node   node
	config *config
	// run is nil during dbt's parsing pass, when no table has its name yet.
	run  *run
	this relation
	vars map[string]jinja.Value
}

func (p *project) newEnvironment(n node, c *config, r *run) *environment {
	return &environment{project: p, node: n, config: c, run: r, vars: map[string]jinja.Value{}}
}

const unknown = jinja.Unknown("")

func (e *environment) lookup(name string) (jinja.Value, bool) {
	if function := e.function(name); function != nil {
		return function, true
	}
	switch name {
	case "execute":
		return e.run != nil, true
	case "this", "schema":
		if e.run == nil {
			return unknown, true
		}
		return map[string]jinja.Value{"this": e.this.value(), "schema": stringOf(e.this.schema)}[name], true
	case "target":
		return e.targetValue(), true
	case "project_name":
		return valueAt(e.projectYAML, "name"), true
	case "model":
		return object("name", jinja.NewString(e.node.name()), "resource_type", jinja.NewString(e.node.kind[:max(len(e.node.kind)-1, 0)]), "version", nil), true
	case "config":
		config := object("get", jinja.Function(e.getConfig), "require", jinja.Function(e.getConfig))
		config.Call = e.setConfig
		return config, true
	case "adapter":
		return object("dispatch", jinja.Function(e.dispatch), "quote", jinja.Function(quote), "type", constant(jinja.NewString(hiveAdapter))), true
	case "exceptions":
		return object("warn", constant(jinja.String{}), "raise_compiler_error", constant(jinja.String{})), true
	case textAt(e.projectYAML, "name"):
		return &jinja.Dict{Open: true, Values: e.index().macros}, true
	}
	macro, ok := e.index().macros[name]
	return macro, ok
}

func (e *environment) function(name string) jinja.Function {
	switch name {
	case "ref":
		return e.ref
	case "source":
		return e.source
	case "var":
		return e.variable
	case "env_var":
		return func(c jinja.Call) jinja.Value { return holeFor(textAt(argument(c, 0, "var"))) }
	case "is_incremental":
		return e.isIncremental
	case "run_query", "statement":
		return e.query
	case "log", "print":
		return constant(jinja.String{})
	case "before_begin", "in_transaction", "after_commit":
		return func(c jinja.Call) jinja.Value { return argument(c, 0, "sql") }
	}
	return nil
}

// object returns an open Dict of names and values, given in turn.
func object(pairs ...jinja.Value) *jinja.Dict {
	d := &jinja.Dict{Open: true}
	for i := 0; i < len(pairs); i += 2 {
		d.Set(pairs[i].(string), pairs[i+1])
	}
	return d
}

func constant(v jinja.Value) jinja.Function { return func(jinja.Call) jinja.Value { return v } }

func argument(c jinja.Call, position int, name string) jinja.Value {
	value, _ := c.Argument(position, name)
	return value
}

// isPlainName reports a name of letters, digits and underscores.
func isPlainName(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(c rune) bool { return c != '_' && !unicode.IsLetter(c) && !unicode.IsDigit(c) })
}

// holeFor returns an unknown value with a variable's name, so that --hivevar can give it.
func holeFor(name string) jinja.Value {
	if !isPlainName(name) {
		return unknown
	}
	return jinja.Unknown(name)
}

func quote(c jinja.Call) jinja.Value {
	return jinja.Concat(jinja.NewString("`"), jinja.Print(argument(c, 0, "identifier"), c.At), jinja.NewString("`"))
}

// rendered returns a value from YAML with the Jinja in its strings rendered.
func (e *environment) rendered(v jinja.Value) jinja.Value {
	return mapStrings(v, func(s jinja.String) jinja.Value { return jinja.RenderString(s, e.files, e.lookup) })
}

// isOverridden reports whether this run has other variables or another target. It also notes that the template
// asked.
func (e *environment) isOverridden() bool {
	if e.run == nil {
		return false
	}
	e.run.askedOverridable = true
	return e.run.isOverridden
}

func (e *environment) targetValue() jinja.Value {
	target := object("type", jinja.NewString(hiveAdapter), "schema", e.targetSchema())
	if name := valueAt(e.target, "name"); !e.isOverridden() && name != nil {
		target.Set("name", name)
	}
	return target
}

// targetSchema returns target.schema. It is unknown if the profile takes it from the environment.
func (e *environment) targetSchema() jinja.Value {
	if schema := textAt(e.target, "schema"); schema != "" && !stringOf(schema).Partial {
		return jinja.NewString(schema)
	}
	return jinja.Unknown("target.schema")
}

func (e *environment) variable(c jinja.Call) jinja.Value {
	name := textAt(argument(c, 0, "var_name"))
	value, isKnown := e.projectVariable(name)
	if !isKnown {
		value, isKnown = c.Argument(1, "default")
	}
	switch value.(type) {
	case *jinja.List, *jinja.Dict: // These drive loops, so an unknown value would only hide their text.
	default:
		isKnown = !e.isOverridden() && isKnown
	}
	if !isKnown || name == "" {
		return holeFor(name)
	}
	return value
}

func (e *environment) projectVariable(name string) (jinja.Value, bool) {
	if value, ok := e.vars[name]; ok {
		return value, true
	}
	for _, vars := range []jinja.Value{valueAt(e.projectYAML, "vars", textAt(e.projectYAML, "name")), valueAt(e.projectYAML, "vars")} {
		if value, ok := asDict(vars).Values[name]; ok {
			e.vars[name] = unknown // This ends the rendering of a variable that refers to itself.
			e.vars[name] = e.rendered(value)
			return e.vars[name], true
		}
	}
	return nil, false
}

func (e *environment) isIncremental(jinja.Call) jinja.Value {
	if e.run == nil {
		return false
	}
	e.run.askedIncremental = true
	return e.run.isIncremental && textAt(e.config.get("materialized")) == "incremental"
}

func (e *environment) setConfig(c jinja.Call) jinja.Value {
	if e.run != nil || e.config.values == nil {
		return jinja.String{}
	}
	if e.config.at.File == nil {
		e.config.at = c.At
	}
	for _, given := range []*jinja.Dict{asDict(argument(c, 0, "")), &c.Named} {
		for _, key := range given.Keys {
			e.config.set(key, given.Values[key])
		}
	}
	return jinja.String{}
}

func (e *environment) getConfig(c jinja.Call) jinja.Value {
	if value := e.config.get(textAt(argument(c, 0, "name"))); value != nil {
		return value
	}
	return argument(c, 1, "default")
}

func (e *environment) dispatch(c jinja.Call) jinja.Value {
	for _, prefix := range []string{"hive__", "default__"} {
		if macro, ok := e.index().macros[prefix+textAt(argument(c, 0, "macro_name"))]; ok {
			return macro
		}
	}
	return unknown
}

// query follows run_query and {% call statement() %}. It keeps the query, whose rows only a run knows.
func (e *environment) query(c jinja.Call) jinja.Value {
	sql, result := argument(c, 0, "sql"), jinja.Value(unknown)
	if c.Body != nil {
		sql, result = c.Body(), jinja.String{}
	}
	if text, ok := sql.(jinja.String); ok && e.run != nil && len(e.run.queries) < maxHooks {
		e.run.queries = append(e.run.queries, text)
	}
	return result
}
