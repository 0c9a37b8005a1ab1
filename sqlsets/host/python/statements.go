package python

import (
	"maps"
	"slices"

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

// runAndUndo runs a block that the program does not come back from, such as an error handler, and then undoes its
// assignments.
func (in *interpreter) runAndUndo(run func()) {
	f := in.frame
	if !in.spend(len(f.vars) / bytesPerStep) {
		return
	}
	vars, result := maps.Clone(f.vars), f.result
	in.runAndRewind(run)
	f.vars, f.result = vars, result
}

// givesUp reports a block that ends the program, the function or the round without a result.
func givesUp(block []syntax.Stmt) bool {
	if len(block) == 0 {
		return false
	}
	switch last := block[len(block)-1].(type) {
	case *syntax.Assign:
		return isExit(last.Value)
	case *syntax.Jump:
		switch result := last.Value.(type) {
		case nil, *syntax.Number, *syntax.Unary:
			return true
		case *syntax.Name:
			return last.Word == "raise" || result.Text == "None" || result.Text == "False"
		}
		return last.Word == "raise"
	}
	return false
}

func isExit(x syntax.Expr) bool {
	call, ok := x.(*syntax.Call)
	if !ok {
		return false
	}
	name := syntax.LastName(call.Func)
	return name == "exit" || name == "_exit" || name == "quit"
}
