package python

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"hadvise/sqlsets/host/python/syntax"
)

// builtin follows the functions of Python and its libraries that build strings and lists. It returns nil for any
// other.
func (in *interpreter) builtin(callee *unknown, args arguments) value {
	first := args.value(0)
	switch callee.path {
	case "str", "unicode":
		if _, isUnknown := first.(*unknown); isUnknown {
			return first
		}
		return in.toText(first, args.node)
	case "int":
		if number, err := strconv.Atoi(in.toText(first, args.node).String()); err == nil {
			return number
		}
		return in.derivedUnknown(first, args.node)
	case "list", "tuple", "set", "sorted", "iter", "tqdm.tqdm":
		copied := &list{isTuple: callee.path == "tuple"}
		if len(args.positional) > 0 {
			in.spread(copied, first)
		}
		return sortedIf(callee.path == "sorted", copied)
	case "dict", "collections.OrderedDict", "copy.copy", "copy.deepcopy":
		return in.newDict(args)
	case "len":
		if items, open := itemsOf(first); !open {
			return len(items)
		}
		return in.unknownAt(args.node)
	case "range", "xrange":
		return rangeOf(args)
	case "enumerate":
		start, _ := args.find(1, "start").(int)
		return in.zip(rangeOf(arguments{positional: []value{start, start + maxRounds}}), first)
	case "zip":
		return in.zip(args.positional...)
	case "locals", "vars", "globals":
		return in.variables(callee.path, args)
	case "re.sub":
		// People use it to tidy statements, which seldom changes their meaning.
		if t, ok := args.find(2, "string").(text); ok && t.holdsSQL() {
			t.guessed = true
			return t.with(t.ReadOnly())
		}
	case "super":
		return in.super()
	}
	if t, ok := first.(text); ok {
		return in.textFunction(callee.path, t, args)
	}
	return nil
}

func (in *interpreter) textFunction(path string, t text, args arguments) value {
	switch path {
	case "sqlalchemy.text", "sqlalchemy.sql.text", "sqlalchemy.sql.expression.text":
		return t
	case "textwrap.dedent":
		return in.dedent(t)
	case "inspect.cleandoc":
		return in.strip(in.dedent(t), "strip", "\n")
	case "string.Template", "jinja2.Template", "jinja2.Environment.from_string":
		return template{t}
	case "shlex.quote", "pipes.quote":
		quote := in.made("'", args.node)
		return in.join(quote, in.requote(t), quote)
	case "shlex.split":
		return in.shellWords(t)
	case "os.path.join":
		parts := &list{items: args.positional}
		return in.joinItems(in.made("/", args.node), parts, args.node)
	}
	return nil
}

// sortedIf sorts a list of known strings if sorts is set. A list with other items becomes open, since its order is
// unknown.
func sortedIf(sorts bool, l *list) *list {
	if sorts {
		slices.SortStableFunc(l.items, func(a, b value) int {
			left, leftIsKnown := knownString(a)
			right, rightIsKnown := knownString(b)
			l.open = l.open || !leftIsKnown || !rightIsKnown
			return strings.Compare(left, right)
		})
	}
	return l
}

func rangeOf(args arguments) *list {
	bounds := []int{0, 0, 1}
	for i, v := range args.positional[:min(len(args.positional), len(bounds))] {
		number, known := v.(int)
		if bounds[i] = number; !known {
			return &list{open: true}
		}
	}
	if len(args.positional) == 1 {
		bounds[0], bounds[1] = 0, bounds[0]
	}
	numbers := &list{}
	for n := bounds[0]; n != bounds[1] && n < bounds[1] == (bounds[2] > 0); n += bounds[2] {
		if numbers.items = append(numbers.items, n); len(numbers.items) > maxRounds {
			return &list{open: true}
		}
	}
	return numbers
}

// variables follows locals(), globals() and vars(object).
func (in *interpreter) variables(name string, args arguments) value {
	s := in.frame.scope
	for name == "globals" && s.outer != nil {
		s = s.outer
	}
	if object, ok := args.find(0).(*instance); ok {
		s = &scope{vars: object.fields}
	} else if len(args.positional) > 0 {
		return nil
	}
	d := &dict{}
	in.spend(len(s.vars))
	for _, key := range slices.Sorted(maps.Keys(s.vars)) {
		d.set(in.made(key, args.node), in.lookup(s, key))
	}
	return d
}

func (in *interpreter) super() value {
	if f := in.frame.function; f != nil && f.owner != nil && len(f.Params) > 0 {
		return parent{f.owner, in.frame.vars[f.Params[0].Name.Text]}
	}
	return nil
}

// undefined returns the value of a name that the module never assigns: a name from "import *", or a built-in.
func (in *interpreter) undefined(x *syntax.Name) value {
	m := in.frame.module
	if v := in.starred(m, x.Text); v != nil {
		return v
	}
	if m.undefined[x.Text] == nil {
		m.undefined[x.Text] = &unknown{name: x.Text, hasFinalName: true, path: x.Text, at: in.at(x.Span()), engine: engineNamed(x.Text)}
	}
	return m.undefined[x.Text]
}
