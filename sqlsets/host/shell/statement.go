package shell

import (
	"path"

	"mvdan.cc/sh/v3/syntax"

	"hadvise/sqlsets/host"
)

func (in *interpreter) runScript(s *script) status {
	return in.inFrame(func() status {
		in.script = s
		if s.stop >= 0 {
			in.noteUnparsed(s)
		}
		return in.list(s.tree.Stmts)
	})
}

func (in *interpreter) list(list []*syntax.Stmt) (result status) {
	for i, stmt := range list {
		if in.leaving != staying {
			in.noteUnreached(list[i:])
			break
		}
		in.reached[stmt] = true
		result = in.statement(stmt)
	}
	return result
}

// noteUnreached keeps commands that this path does not reach. If no other path does, finish follows them.
func (in *interpreter) noteUnreached(list []*syntax.Stmt) {
	if len(list) > 0 && !in.reached[list[0]] && in.script.name == in.file.Name {
		in.unreached = append(in.unreached, unreachedList{in.frame, list})
	}
}

func (in *interpreter) statement(stmt *syntax.Stmt) (result status) {
	result = in.inFrame(func() status {
		switch stmt.Cmd.(type) {
		case *syntax.CallExpr, *syntax.DeclClause, nil:
			if at := in.script.at(stmt); at.File == in.file.File && !in.keepsSite {
				in.site = at.Span
			}
		}
		return in.eachVariant(func() status {
			in.redirect(stmt)
			return in.command(stmt.Cmd)
		})
	})
	if stmt.Negated {
		return result.negated()
	}
	return result
}

// eachVariant runs a command once for each variant of the variables that it reads.
func (in *interpreter) eachVariant(run func() status) (result status) {
	outer := in.expansion
	defer func() { in.expansion = outer }()
	var branches []*scope
	for in.variant, in.variants = 0, 1; in.variant < in.variants; in.variant++ {
		var branch *scope
		in.guessed, in.leaving = false, staying
		branch, result = in.inOwnScope(run)
		branches = append(branches, branch)
	}
	if in.scope.mergeBranches(branches); len(branches) > 1 {
		return unknown
	}
	return result
}

// textOf returns a value's text in the variant that is being run. An array stands for its first element.
func (in *interpreter) textOf(v *value) (host.Text, bool) {
	if v == nil || len(v.texts) == 0 {
		return host.Text{}, v != nil
	}
	text := v.texts[0]
	if v.keys == nil {
		in.variants, text = max(in.variants, len(v.texts)), v.texts[in.variant%len(v.texts)]
	}
	in.guessed = in.guessed || v.guessed
	return text, in.spend(text.Cost())
}

func (in *interpreter) command(command syntax.Command) status {
	switch command := command.(type) {
	case *syntax.CallExpr:
		return in.call(command)
	case *syntax.DeclClause:
		in.declare(command)
	case *syntax.Block:
		return in.list(command.Stmts)
	case *syntax.Subshell:
		return in.subshell(func() status { return in.list(command.Stmts) })
	case *syntax.BinaryCmd:
		return in.binary(command)
	case *syntax.IfClause:
		in.ifClause(command)
	case *syntax.CaseClause:
		in.caseClause(command)
	case *syntax.ForClause:
		in.forClause(command)
	case *syntax.WhileClause:
		in.list(command.Cond)
		in.followOneRound(func() status { return in.list(command.Do) })
	case *syntax.FuncDecl:
		in.defineFunction(command)
	case *syntax.TestClause:
		return in.testClause(command.X)
	case *syntax.TimeClause:
		if command.Stmt != nil {
			return in.statement(command.Stmt)
		}
	case *syntax.CoprocClause:
		in.subshell(func() status { return in.statement(command.Stmt) })
	case *syntax.ArithmCmd, *syntax.LetClause:
		in.followArithmetic(command)
	}
	return unknown
}

func (in *interpreter) call(call *syntax.CallExpr) status {
	words := in.fields(call.Args)
	if len(call.Args) == 0 {
		for _, a := range call.Assigns {
			in.assign(a)
		}
		return unknown
	}
	// Assignments before a command hold for it alone.
	for _, a := range call.Assigns {
		if a.Name != nil {
			defer in.scope.set(a.Name.Value, in.scope.get(a.Name.Value))
			in.exported[a.Name.Value] = true
			in.assign(a)
		}
	}
	return in.execute(words)
}

// execute follows a command whose words have been expanded.
func (in *interpreter) execute(words []host.Text) status {
	if len(words) == 0 || !in.spend(len(words)*commandWork/4) {
		return unknown
	}
	command, rest := words[0].String(), words[1:]
	if f := in.functions[command]; f != nil && !in.running[f.body] {
		return in.callFunction(f, rest)
	}
	name := path.Base(command)
	if result, isBuiltin := in.builtin(name, rest); isBuiltin {
		return result
	}
	switch kind := programOf(command); {
	case in.handToShell(name, rest):
		return unknown
	case kind == hiveClient:
		in.runClient(rest)
	case kind == otherEngine:
		in.noteForeign(words)
	case in.runChildScript(words[0], rest):
		return unknown
	case kind == hiveWrapper && in.runsSQL(rest):
		in.runClient(rest)
	default:
		if at := in.innerCommand(words); at > 0 {
			return in.inFrame(func() status { return in.execute(words[at:]) })
		}
		in.noteUnknown(kind, words)
	}
	in.print(in.hole("output"))
	return unknown
}
