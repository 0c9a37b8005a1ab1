package dbt

import (
	"slices"
	"strings"

	"hadvise/sqlsets/host/jinja"
	"hadvise/sqlsets/source"
)

// maxHooks bounds the hooks of each kind that one model runs.
const maxHooks = 100

// config is a node's dbt config, merged from dbt_project.yml, its .yml file and its calls of config().
type config struct {
	values              map[string]jinja.Value
	preHooks, postHooks []jinja.Value
	// at is the file's first call of config(), if it has one.
	at source.Location
}

func (c *config) get(key string) jinja.Value { return c.values[key] }

// set overrides a value. Hooks add up instead.
func (c *config) set(key string, value jinja.Value) {
	switch strings.ReplaceAll(key, "-", "_") {
	case "pre_hook":
		c.preHooks = withHooks(c.preHooks, value)
	case "post_hook":
		c.postHooks = withHooks(c.postHooks, value)
	default:
		c.values[key] = value
	}
}

func withHooks(hooks []jinja.Value, more jinja.Value) []jinja.Value {
	for _, hook := range asList(more) {
		if sql := valueAt(hook, "sql"); sql != nil {
			hook = sql
		}
		if len(hooks) == maxHooks {
			hooks[maxHooks-1] = jinja.Unknown("more_hooks()")
			break
		}
		hooks = append(hooks, hook)
	}
	return hooks
}

// configure does what dbt's parser does: it reads dbt_project.yml from the top to the node's folder,
// then the node's properties, and then renders the template, if there is one, for its calls of config().
func (p *project) configure(n node, template *jinja.Template) *config {
	e := p.newEnvironment(n, &config{values: map[string]jinja.Value{}}, nil)
	set := func(key string, value jinja.Value) {
		if !strings.HasSuffix(key, "hook") { // Hooks are rendered when they run.
			value = e.rendered(value)
		}
		e.config.set(key, value)
	}
	level := valueAt(p.projectYAML, n.kind)
	for _, next := range slices.Concat([]string{textAt(p.projectYAML, "name")}, n.path, []string{""}) {
		for _, key := range asDict(level).Keys {
			name, isMarked := strings.CutPrefix(key, "+")
			if _, isFolder := valueAt(level, key).(*jinja.Dict); isMarked || !isFolder && valueAt(level, key) != nil {
				set(strings.TrimSpace(name), valueAt(level, key))
			}
		}
		level = valueAt(level, next)
	}
	own := asDict(valueAt(p.index().properties[n.name()], "config"))
	for _, key := range own.Keys {
		set(key, own.Values[key])
	}
	if template != nil {
		_, _ = template.Render(e.lookup, nil) // model.compile reports any failure.
	}
	return e.config
}
