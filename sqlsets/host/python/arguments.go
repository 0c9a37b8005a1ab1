package python

import (
	"slices"

	"hadvise/sqlsets/host/python/syntax"
)

// arguments are those of one call.
type arguments struct {
	node       syntax.Expr
	positional []value
	keywords   *dict
	// open is set when *x or **x may pass more than these.
	open bool
	// fromOutside is set for a call that the interpreter makes up. Its real arguments are checked in the real callers.
	fromOutside bool
}

// find returns the argument at a position or under one of the names, or nil.
func (a arguments) find(position int, names ...string) value {
	if 0 <= position && position < len(a.positional) {
		return a.positional[position]
	}
	return a.keyword(names...)
}

func (a arguments) keyword(names ...string) value {
	if a.keywords == nil {
		return nil
	}
	return a.keywords.field(names...)
}

// value returns the argument at a position, or an unknown.
func (a arguments) value(position int) value {
	if v := a.find(position); v != nil {
		return v
	}
	return &unknown{}
}

func (a arguments) all() *list {
	if a.keywords == nil {
		return &list{items: a.positional}
	}
	return &list{items: slices.Concat(a.positional, a.keywords.values)}
}

func (a arguments) keywordsBut(names []string) *dict {
	rest := &dict{}
	for i, key := range a.keywords.keys {
		if name, _ := knownString(key); !slices.Contains(names, name) {
			rest.set(key, a.keywords.values[i])
		}
	}
	return rest
}

func (in *interpreter) argumentsOf(x *syntax.Call) arguments {
	args := arguments{node: x, keywords: &dict{}}
	for _, arg := range x.Args {
		switch v := in.eval(arg.Value); arg.Name {
		case "":
			args.positional = append(args.positional, v)
		case "*":
			more := &list{}
			in.spread(more, v)
			args.positional, args.open = append(args.positional, more.items...), args.open || more.open
		case "**":
			_, isUnknown := v.(*unknown)
			in.merge(args.keywords, v)
			args.open = args.open || isUnknown
		default:
			args.keywords.set(in.made(arg.Name, x), v)
		}
	}
	return args
}
