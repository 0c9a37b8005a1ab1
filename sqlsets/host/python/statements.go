package python

import (
	"slices"
	"strings"

	"hadvise/sqlsets/host/python/syntax"
)

// blockEnd is how a block ends.
type blockEnd uint8

const (
	atEndOfBlock blockEnd = iota
	nextRound
	outOfLoop
	outOfFunction
)

func (in *interpreter) block(body []syntax.Stmt) blockEnd {
	for _, s := range body {
		if !in.spend(1) {
			return outOfFunction
		}
		if end := in.statement(s); end != atEndOfBlock {
			return end
		}
	}
	return atEndOfBlock
}

func (in *interpreter) statement(s syntax.Stmt) blockEnd {
	switch s := s.(type) {
	case *syntax.Assign:
		in.assignment(s)
	case *syntax.Update:
		in.update(s.Binary)
	case *syntax.If:
		return in.ifStatement(s)
	case *syntax.Loop:
		return in.loop(s)
	case *syntax.Try:
		return in.try(s)
	case *syntax.Def:
		in.setVariable(s.Name, in.define(s.Function))
	case *syntax.Class:
		in.defineClass(s)
	case *syntax.Import:
		in.importName(s)
	case *syntax.Global:
		if in.frame.outer != nil {
			in.frame.shared = append(in.frame.shared, s.Names...)
		}
	case *syntax.Jump:
		return in.jump(s)
	}
	return atEndOfBlock
}

func (in *interpreter) jump(s *syntax.Jump) blockEnd {
	switch s.Word {
	case "continue":
		return nextRound
	case "break":
		return outOfLoop
	}
	if s.Value != nil {
		if v := in.eval(s.Value); s.Word == "return" {
			in.frame.result = v
		}
	}
	return outOfFunction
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

func (in *interpreter) ifStatement(s *syntax.If) (end blockEnd) {
	condition := in.eval(s.Test)
	if _, known := truth(condition); !known {
		switch {
		case givesUp(s.Then):
			in.runAndUndo(func() { in.block(s.Then) })
			return in.block(s.Else)
		case givesUp(s.Else):
			in.runAndUndo(func() { in.block(s.Else) })
			return in.block(s.Then)
		}
	}
	changed, returns := in.effects(s.Then)
	count := 2
	if len(s.Else) == 0 && len(changed) == 0 && !returns {
		count = 1
	}
	for _, name := range changed {
		in.noteStray(in.frame.vars[name], anyEngine) // Perhaps no run reaches a call with this value.
	}
	choices := in.choices
	in.decide(s, condition, count, func(index int) {
		if index == 1 && len(s.Else) == 0 && in.choices > choices {
			// This path may be impossible: of several ifs that set a string, a real run may always take one.
			for _, name := range changed {
				t := in.frame.vars[name].(text)
				t.guessed = true
				in.frame.vars[name] = t
			}
		}
		end = in.block([][]syntax.Stmt{s.Then, s.Else}[index])
	})
	return end
}

// effects returns the string variables that a block assigns, and whether the block may jump out.
func (in *interpreter) effects(block []syntax.Stmt) (changed []string, returns bool) {
	for _, s := range block {
		var targets []syntax.Expr
		switch s := s.(type) {
		case *syntax.Assign:
			targets = s.Targets
		case *syntax.Update:
			targets = []syntax.Expr{s.X}
		case *syntax.Jump:
			returns = true
		case *syntax.If:
			inner, innerReturns := in.effects(slices.Concat(s.Then, s.Else))
			changed, returns = append(changed, inner...), returns || innerReturns
		case *syntax.Try:
			inner, innerReturns := in.effects(s.Body)
			changed, returns = append(changed, inner...), returns || innerReturns
		}
		for _, target := range targets {
			if _, isText := in.frame.vars[syntax.LastName(target)].(text); isText {
				changed = append(changed, syntax.LastName(target))
			}
		}
	}
	in.spend(len(block))
	return changed, returns
}

func (in *interpreter) loop(s *syntax.Loop) (end blockEnd) {
	items := in.eval(s.Source)
	if s.Target == nil {
		items = &list{open: true}
	}
	round := func(item value) bool {
		in.assign(s.Target, item)
		end = in.block(s.Body)
		return end < outOfLoop
	}
	if !in.iterate(s, items, s.Source, round) {
		// Code that was not followed may fill the list.
		in.runAndUndo(func() { round(in.unknownAt(s.Source)) })
		return atEndOfBlock
	}
	if end == outOfFunction {
		return end
	}
	return atEndOfBlock
}

// iterate calls round for each known item until round reports false, or once with an unknown item if none is
// known. It reports whether it called round.
func (in *interpreter) iterate(node any, v value, x syntax.Expr, round func(item value) bool) bool {
	items, open := itemsOf(v)
	if len(items) > maxRounds {
		items, open = items[:maxRounds], true
	}
	if open {
		f := in.frame
		f.openLoops++
		defer func() { f.openLoops-- }()
		if len(items) == 0 {
			items = []value{in.derivedUnknown(v, x)}
		}
	}
	more := true
	for i := 0; i < len(items) && more && in.spend(1); i++ {
		in.inContext(node, i, func() { more = round(items[i]) })
	}
	return len(items) > 0
}

func (in *interpreter) try(s *syntax.Try) blockEnd {
	end := in.block(s.Body)
	for _, handler := range s.Handlers {
		in.runAndUndo(func() { in.block(handler) })
	}
	return max(end, in.block(s.After))
}

func (in *interpreter) define(node *syntax.Function) *function {
	f := &function{Function: node, outer: in.frame.scope}
	if _, listed := in.entered[node]; !listed && node.Name != "" && in.frame.module == in.main {
		in.entered[node], in.defined = false, append(in.defined, f)
	}
	return f
}

func (in *interpreter) defineClass(s *syntax.Class) {
	outer := in.frame
	c := &class{name: s.Name, body: newScope(outer.scope, outer.module)}
	for _, base := range s.Bases {
		if base.Name == "" && !strings.EqualFold(syntax.LastName(base.Value), "object") {
			c.bases = append(c.bases, in.eval(base.Value))
		}
	}
	in.frame = &frame{scope: c.body, caller: outer, call: in.at(s.Name.Span()), depth: outer.depth}
	in.block(s.Body)
	in.frame = outer
	for _, member := range c.body.vars {
		if f, ok := member.(*function); ok && f.outer == c.body {
			f.owner, f.outer = c, outer.scope
		}
	}
	if in.setVariable(s.Name.Text, c); c.engine() != otherEngine {
		in.noteStrayVariables(c.body)
	}
}
