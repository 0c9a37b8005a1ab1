package jinja

import "cmp"

// maxCalls is how deep macros and includes may call each other. A deeper call stays a hole.
const maxCalls = 30

// frame is the state of one call of a macro.
type frame struct {
	// uncertainty is the renderer's at the call. A return under more of it has an unknown value.
	uncertainty int
	returned    Value
}

// call evaluates a call. body is that of a {% call %} block, or nil.
func (r *renderer) call(e *expression, body func() String) Value {
	var callee Value
	var c Call
	if named := e.operands[0]; named.form == index {
		receiver, key := r.evaluate(named.operands[0]), r.evaluate(named.operands[1])
		callee, c = r.element(receiver, key), r.arguments(e, 1)
		if name, _ := Known(key); !isCallable(callee) {
			return r.method(receiver, name, c)
		}
	} else {
		callee, c = r.evaluate(named), r.arguments(e, 1)
	}
	c.Body = body
	switch callee := callee.(type) {
	case Function:
		return callee(c)
	case *macro:
		return r.callMacro(callee, c)
	case *Dict:
		if callee.Call != nil {
			return callee.Call(c)
		}
	}
	return unknown
}

func isCallable(v Value) bool {
	switch v.(type) {
	case Function, *macro:
		return true
	}
	return false
}

func (r *renderer) callMacro(m *macro, c Call) Value {
	if r.calls == maxCalls {
		return unknown
	}
	caller := r.position
	defer func() { r.position = caller }()
	r.position = position{file: m.file, scope: m.scope.child(), frame: &frame{uncertainty: r.uncertainty}, calls: r.calls + 1}
	r.expanded = true
	for i, parameter := range m.parameters {
		name := cmp.Or(parameter.keyword, parameter.text)
		value, given := c.Argument(i, name)
		if !given && parameter.keyword != "" {
			value = r.evaluate(parameter)
		} else if !given {
			value = undefined{}
		}
		r.scope.values[name] = value
	}
	if c.Body != nil {
		r.scope.values["caller"] = Function(func(Call) Value { return c.Body() })
	}
	text := r.capture(m.parts[0].body)
	if r.jump == returning {
		r.jump = running
		return r.frame.returned
	}
	return text
}

// builtin returns Jinja's own global functions, and the return of dbt's macros.
func (r *renderer) builtin(name string) Value {
	switch name {
	case "range":
		return Function(r.rangeOf)
	case "namespace", "dict":
		return Function(func(c Call) Value {
			c.Named.uncertainty = r.uncertainty
			return ifKnown(&c.Named, len(c.Positional) == 0)
		})
	case "return":
		return Function(func(c Call) Value {
			if r.frame != nil && r.jump == running {
				value, _ := c.Argument(0, "data")
				r.frame.returned, r.jump = ifKnown(value, r.uncertainty == r.frame.uncertainty), returning
			}
			return undefined{}
		})
	}
	return unknown
}

// rangeOf is range, without a step.
func (r *renderer) rangeOf(c Call) Value {
	const most = 10_000
	bounds := append([]Value{0}, c.Positional...)
	if len(bounds) != 2 && len(bounds) != 3 {
		return unknown
	}
	from, knowsFrom := bounds[len(bounds)-2].(int)
	to, knowsTo := bounds[len(bounds)-1].(int)
	if !knowsFrom || !knowsTo || from < -most || to > max(from, 0)+most {
		return unknown
	}
	var items []Value
	for i := from; i < to; i++ {
		items = append(items, i)
	}
	return r.newList(items)
}
