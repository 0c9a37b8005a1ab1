package python

import (
	"slices"
	"strings"

	"hadvise/sqlsets/host/python/syntax"
)

func (in *interpreter) call(x *syntax.Call) value {
	method, isMethod := x.Func.(*syntax.Attribute)
	if !isMethod {
		return in.apply(in.eval(x.Func), in.argumentsOf(x))
	}
	receiver, args := in.eval(method.X), in.argumentsOf(x)
	switch receiver := receiver.(type) {
	case text:
		return in.stringMethod(receiver, method.Name, args)
	case template:
		return in.render(receiver.text, method.Name, args)
	case *list:
		return in.listMethod(receiver, method.Name, args)
	case *dict:
		return in.dictMethod(receiver, method.Name, args)
	}
	if callee := in.member(receiver, method); callee != nil {
		return in.apply(callee, args)
	}
	return in.callExternal(in.unknownAt(method).member(method.Name), args)
}

func (in *interpreter) apply(callee value, args arguments) value {
	switch callee := callee.(type) {
	case *function:
		return in.callFunction(callee, args)
	case *class:
		self := &instance{class: callee, fields: map[string]value{}}
		in.construct(self, args)
		return self
	case *unknown:
		if result := in.builtin(callee, args); result != nil {
			return result
		}
		return in.callExternal(callee, args)
	}
	return in.callExternal(in.unknownAt(args.node), args)
}

// callFunction follows a function of the project. It may lose track of the SQL that the function gets, so it also
// notes that SQL as a stray, with the engine that the function's name suggests.
func (in *interpreter) callFunction(f *function, args arguments) (result value) {
	choices := in.choices
	if given := args.all(); in.holdsSQL(given) || f.outer.module == in.main || f.outer.module == in.host || in.keepsSQL(f.self) {
		result = in.invoke(f, args)
		if !in.holdsSQL(result) && !onlyShowsArguments(f.Name) {
			in.noteStray(given, f.engine())
		}
	} else if !in.runOnSmallBudget(func() { result = in.invoke(f, args) }) {
		result = nil
	} else if _, known := keyOf(result); known && in.choices > choices && !in.holdsSQL(result) {
		result = nil // Another branch may return something else.
	}
	if u, ok := result.(*unknown); ok && u.engine == anyEngine && u.importer == nil {
		u.engine = max(f.engine(), in.engineAmong(args))
	}
	if result == nil {
		u := in.unknownAt(args.node)
		u.engine = max(f.engine(), in.engineAmong(args))
		return u
	}
	return result
}

// keepsSQL reports an object that keeps SQL in a field for a later call.
func (in *interpreter) keepsSQL(self value) bool {
	object, ok := self.(*instance)
	if !ok {
		return false
	}
	found := false
	for _, v := range object.fields {
		found = in.holdsSQL(v) || found
	}
	return found
}

// invoke runs a function's body, and returns nil if that gives no result.
func (in *interpreter) invoke(f *function, args arguments) value {
	caller := in.frame
	for running := caller; running != nil; running = running.caller {
		if running.function != nil && running.function.Function == f.Function || caller.depth >= maxCallDepth {
			return nil
		}
	}
	in.entered[f.Function] = true
	callee := &frame{scope: newScope(f.outer, f.outer.module), function: f, caller: caller, call: in.at(args.node.Span()), depth: caller.depth + 1}
	in.frame = callee
	in.bind(f, args)
	in.inContext(args.node, 0, func() { in.block(f.Body) })
	switch in.frame = caller; {
	case callee.yielded == nil:
		return callee.result
	case f.isDecorated("contextmanager"):
		return callee.yielded.items[0]
	}
	return callee.yielded
}

// bind gives the parameters their values.
func (in *interpreter) bind(f *function, args arguments) {
	var taken []string
	rest := args.positional
	if f.self != nil {
		rest = slices.Concat([]value{f.self}, rest)
	}
	for _, param := range f.Params {
		name := param.Name.Text
		v := args.keyword(name)
		switch taken = append(taken, name); {
		case param.Stars == "*":
			v, rest = &list{items: slices.Clip(rest), open: args.open || args.fromOutside, isTuple: true}, nil
		case param.Stars == "**" && args.keywords != nil:
			v = args.keywordsBut(taken)
		case v == nil && len(rest) > 0:
			v, rest = rest[0], rest[1:]
		case v == nil && param.Default != nil:
			if v = in.eval(param.Default); (args.fromOutside || args.open) && !in.holdsSQL(v) {
				v = nil
			}
		}
		if v == nil {
			u := in.unknownAt(param.Name)
			u.path, u.checkedElsewhere = name, args.fromOutside
			v = u
		}
		in.frame.vars[name] = in.assignedTo(v, name, param.Name)
	}
}

func (f *function) isDecorated(suffix string) bool {
	return slices.ContainsFunc(f.Decorators, func(d syntax.Expr) bool { return strings.HasSuffix(syntax.LastName(d), suffix) })
}

func (f *function) engine() engine {
	if f.owner == nil {
		return engineNamed(f.Name)
	}
	return max(engineNamed(f.Name), f.owner.engine())
}
