package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hadvise/sqlsets/host"
)

type function struct {
	body   *syntax.Stmt
	script *script
}

// defineFunction records a function. If the script never calls it, its body is followed at the end.
func (in *interpreter) defineFunction(declared *syntax.FuncDecl) {
	if declared.Name == nil {
		return
	}
	in.functions[declared.Name.Value] = &function{declared.Body, in.script}
	if in.script.name == in.file.Name {
		uncalled := unreachedList{in.frame, []*syntax.Stmt{declared.Body}}
		uncalled.scope = nil // It sees the variables as they are at the end of the script.
		in.unreached = append(in.unreached, uncalled)
	}
}

// mayBeSQL reports an argument with which a function's caller decides what Hive runs.
func mayBeSQL(word host.Text) bool {
	return isCode(word) || word.IsHole() && mentionsSQL(strings.ToLower(word.String()))
}

// callFunction follows a call. It does not enter a function that is already running, so a recursion counts once.
func (in *interpreter) callFunction(f *function, words []host.Text) status {
	if in.running[f.body] {
		return unknown
	}
	in.running[f.body] = true
	defer delete(in.running, f.body)
	given := argumentsOf(words)
	given.guessed = in.guessed
	return in.inFrame(func() status {
		in.script, in.locals = f.script, map[string]*value{argumentsVariable: in.scope.get(argumentsVariable)}
		in.keepsSite = in.keepsSite || slices.ContainsFunc(words, mayBeSQL)
		in.scope.set(argumentsVariable, given)
		in.list([]*syntax.Stmt{f.body})
		for name, v := range in.locals {
			in.scope.set(name, v)
		}
		if in.leaving != leavesScript {
			in.leaving = staying
		}
		return unknown
	})
}

// argumentsOf returns the value that holds $1, $2 and so on.
func argumentsOf(words []host.Text) *value {
	v := &value{texts: words, keys: make([]string, len(words)), open: slices.ContainsFunc(words, host.Text.IsHole)}
	for i := range words {
		v.keys[i] = strconv.Itoa(i + 1)
	}
	return v
}

// changeArguments follows shift and `set --`.
func (in *interpreter) changeArguments(command string, words []host.Text) {
	given := in.scope.get(argumentsVariable)
	switch {
	case command == "set" && len(words) > 0 && words[0].String() == "--":
		in.scope.set(argumentsVariable, argumentsOf(words[1:]))
	case command == "shift" && given != nil:
		count := 1
		if len(words) > 0 {
			count, _ = strconv.Atoi(words[0].String())
		}
		rest := argumentsOf(given.texts[min(max(count, 0), len(given.texts)):])
		rest.open, rest.guessed = given.open, given.guessed
		in.scope.set(argumentsVariable, rest)
	}
}

// alias defines each alias as a function that passes its arguments on.
func (in *interpreter) alias(words []host.Text) {
	for _, word := range words {
		if name, _, ok := strings.Cut(word.Masked(), "="); ok {
			line := parse(host.Join(word.Slice(len(name)+1, word.Len()), in.made(` "$@"`)), in.script.name)
			if len(line.tree.Stmts) == 1 {
				in.functions[name] = &function{line.tree.Stmts[0], line}
			}
		}
	}
}
