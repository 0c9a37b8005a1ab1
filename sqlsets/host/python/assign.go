package python

import (
	"strings"

	"hadvise/sqlsets/host/python/syntax"
)

func (in *interpreter) assignment(s *syntax.Assign) {
	v := in.eval(s.Value)
	first := s.Value
	for sum, ok := first.(*syntax.Binary); ok && sum.Op == "+"; sum, ok = first.(*syntax.Binary) {
		first = sum.X
	}
	code := in.frame.module
	for _, target := range s.Targets {
		if written := code.Slice(target.Span()); first != s.Value && written == code.Slice(first.Span()) {
			in.accumulate(target, v)
		} else {
			in.frame.noteFreshAssignment(written)
			in.assign(target, v)
		}
	}
}

func (in *interpreter) assign(target syntax.Expr, v value) {
	switch target := target.(type) {
	case *syntax.Name:
		in.setVariable(target.Text, in.assignedTo(v, target.Text, target))
	case *syntax.Attribute:
		switch owner := in.eval(target.X).(type) {
		case *instance:
			owner.fields[target.Name] = in.assignedTo(v, target.Name, target)
		case *class:
			owner.body.vars[target.Name] = in.assignedTo(v, target.Name, target)
		default:
			in.noteStray(v, engineNamed(target.Name))
		}
	case *syntax.Index:
		in.setItem(in.eval(target.X), in.eval(target.Key), v, target)
	case *syntax.Unary:
		in.assign(target.X, &list{open: true})
	case *syntax.List:
		given, _ := v.(*list)
		for i, part := range target.Items {
			if given != nil && !given.open && len(given.items) == len(target.Items) {
				in.assign(part, given.items[i])
			} else {
				in.assign(part, in.derivedUnknown(v, part))
			}
		}
	}
}

func (in *interpreter) update(s *syntax.Binary) {
	old, operand := in.eval(s.X), in.eval(s.Y)
	if l, ok := old.(*list); ok && s.Op == "+" && !l.isTuple {
		in.extend(l, operand)
		return
	}
	in.accumulate(s.X, in.operate(s, old, operand))
}

// accumulate assigns a value that builds on the variable's old one. In a loop of unknown length, one round stands
// for all. That suits a statement, but a list of columns would seem to have one item, so it becomes a hole.
func (in *interpreter) accumulate(target syntax.Expr, v value) {
	if in.frame.openLoops > in.frame.startedIn[in.frame.module.Slice(target.Span())] {
		switch grown := v.(type) {
		case text:
			v = in.afterUnknownRounds(grown, target)
		case int:
			v = in.unknownAt(target)
		}
	}
	in.assign(target, v)
}

// afterUnknownRounds turns a fragment of SQL into a hole. It keeps the commas and blanks at its ends, which later
// code may rely on or strip.
func (in *interpreter) afterUnknownRounds(t text, target syntax.Expr) text {
	if t.guessed = true; t.holdsSQL() {
		return t
	}
	s := t.searchable()
	end := len(strings.TrimRight(s, blanks+","))
	start := end - len(strings.TrimLeft(s[:end], blanks+","))
	tail := t.with(t.Slice(end, len(s)))
	if end == len(s) && strings.ContainsAny(s, blanks+",") {
		tail = in.made(" ", target) // A list is no part of the word that follows it.
	}
	return in.join(t.with(t.Slice(0, start)), in.toText(nil, target), tail)
}
