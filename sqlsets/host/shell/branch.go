package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hadvise/sqlsets/dialect"
	"hadvise/sqlsets/host"
)

// maxRounds is the longest list of plain words whose loop is followed word by word.
const maxRounds = 64

// followBranches runs each list as if it were the branch that is taken, and merges the variables that they leave.
// A nil list is a branch that does nothing.
func (in *interpreter) followBranches(lists ...[]*syntax.Stmt) {
	var branches []*scope
	least := leavesScript
	for _, list := range lists {
		in.leaving = staying
		branch, _ := in.inOwnScope(func() status { return in.list(list) })
		if least = min(least, in.leaving); in.leaving != leavesScript {
			branches = append(branches, branch)
		}
	}
	in.scope.mergeBranches(branches)
	in.leaving = least
}

// binary follows a pipe, && or ||.
func (in *interpreter) binary(command *syntax.BinaryCmd) status {
	if command.Op == syntax.Pipe || command.Op == syntax.PipeAll {
		input := in.capture(func() status { return in.statement(command.X) })
		guessed := in.guessed
		in.subshell(func() status {
			in.stdin, in.stdinGuessed = input, guessed
			return in.statement(command.Y)
		})
		return unknown
	}
	goesOn, right := statusOf(command.Op == syntax.AndStmt), []*syntax.Stmt{command.Y}
	switch left := in.statement(command.X); {
	case left == goesOn:
		return in.list(right)
	case left != unknown:
		in.noteUnreached(right)
		return left
	case command.Op == syntax.AndStmt && !isTest(command.X):
		in.list(right) // The left side is taken to succeed, since a run in which it fails runs nothing more here.
	default:
		in.followBranches(right, nil)
	}
	return unknown
}

// isTest reports a command whose failure is an answer, and not an accident.
func isTest(stmt *syntax.Stmt) bool {
	switch command := stmt.Cmd.(type) {
	case *syntax.CallExpr:
		return len(command.Args) > 0 && slices.Contains([]string{"[", "test", "grep"}, command.Args[0].Lit())
	case *syntax.DeclClause:
		return false
	}
	return true
}

func (in *interpreter) ifClause(clause *syntax.IfClause) {
	var lists [][]*syntax.Stmt
	settled := false
	for ; clause != nil; clause = clause.Else {
		condition := fails
		if !settled {
			if condition = succeeds; len(clause.Cond) > 0 {
				condition = in.list(clause.Cond)
			}
		}
		if settled = settled || condition == succeeds; condition == fails {
			in.noteUnreached(clause.Then)
		} else {
			lists = append(lists, clause.Then)
		}
	}
	if !settled {
		lists = append(lists, nil)
	}
	in.followBranches(lists...)
}

func (in *interpreter) caseClause(clause *syntax.CaseClause) {
	word := in.word(clause.Word)
	var lists [][]*syntax.Stmt
	settled := false
	for _, item := range clause.Items {
		matches := fails
		for _, pattern := range item.Patterns {
			if !settled && matches != succeeds {
				if next := in.matches(word, pattern); next != fails {
					matches = next
				}
			}
		}
		if settled = settled || matches == succeeds; matches == fails {
			in.noteUnreached(item.Stmts)
		} else {
			lists = append(lists, item.Stmts)
		}
	}
	if !settled {
		lists = append(lists, nil)
	}
	in.followBranches(lists...)
}

func (in *interpreter) forClause(clause *syntax.ForClause) {
	body := func() status { return in.list(clause.Do) }
	loop, overWords := clause.Loop.(*syntax.WordIter)
	if !overWords {
		in.followArithmetic(clause.Loop)
		in.followOneRound(body)
		return
	}
	words := in.fields(loop.Items)
	if given := in.scope.get(argumentsVariable); !loop.InPos.IsValid() && given != nil {
		words = given.texts
	}
	isOpen := func(word host.Text) bool {
		return !isCode(word) && !word.Known() || !isPhrase(word) && strings.ContainsAny(word.Masked(), "*?{")
	}
	if len(words) == 0 || slices.ContainsFunc(words, isOpen) || len(words) > maxRounds && !slices.ContainsFunc(words, isCode) {
		in.scope.set(loop.Name.Value, nil)
		in.followOneRound(body)
		return
	}
	for _, word := range words {
		in.scope.set(loop.Name.Value, &value{texts: []host.Text{word}, guessed: in.guessed})
		if in.inFrame(body); in.leaving > leavesRound {
			break
		}
		in.leaving = staying
	}
	if in.leaving == leavesLoop {
		in.leaving = staying
	}
}

// isPhrase reports text of several words.
func isPhrase(text host.Text) bool {
	return strings.ContainsAny(strings.TrimSpace(text.Masked()), " \t\n")
}

// followOneRound follows one round of a loop whose length only a run knows. Of the variables that the round sets,
// it keeps only those with SQL. The others become unknown: a list of columns would lack those of the other rounds.
func (in *interpreter) followOneRound(body func() status) {
	round, _ := in.inOwnScope(body)
	in.leaving = staying
	for name, v := range round.own {
		if v != nil && slices.ContainsFunc(v.texts, func(t host.Text) bool { return in.namesScript(t) || dialect.StartsAsSQL(t.String()) }) {
			in.scope.set(name, &value{texts: v.texts, keys: v.keys, guessed: true})
		} else {
			in.scope.set(name, nil)
		}
	}
}

// followArithmetic runs the commands inside an arithmetic expression, and makes the variables that it assigns
// unknown.
func (in *interpreter) followArithmetic(node syntax.Node) {
	forget := func(target syntax.ArithmExpr) {
		if word, ok := target.(*syntax.Word); ok {
			in.scope.set(word.Lit(), nil)
		}
	}
	syntax.Walk(node, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.UnaryArithm:
			forget(node.X)
		case *syntax.BinaryArithm:
			if op := node.Op.String(); strings.HasSuffix(op, "=") && !slices.Contains([]string{"==", "!=", "<=", ">="}, op) {
				forget(node.X)
			}
		case *syntax.CmdSubst:
			in.substitute(node, false)
			return false
		case *syntax.DblQuoted: // let "n=n+1"
			name, _, _ := strings.Cut(strings.Trim(in.script.written(node), `" `), "=")
			in.scope.set(strings.Trim(name, "+- "), nil)
		}
		return in.spend(1)
	})
}

// testClause follows [[ ... ]].
func (in *interpreter) testClause(expression syntax.TestExpr) status {
	operand := func(e syntax.TestExpr) host.Text {
		if word, ok := e.(*syntax.Word); ok {
			return in.word(word)
		}
		in.inFrame(func() status { return in.testClause(e) })
		return in.hole("test")
	}
	switch e := expression.(type) {
	case *syntax.ParenTest:
		operand(e.X)
	case *syntax.Word:
		operand(e)
	case *syntax.UnaryTest:
		return evaluateTest([]host.Text{in.made(e.Op.String()), operand(e.X)})
	case *syntax.BinaryTest:
		left := operand(e.X)
		if pattern, ok := e.Y.(*syntax.Word); ok && (e.Op == syntax.TsMatch || e.Op == syntax.TsMatchShort) {
			return in.matches(left, pattern)
		} else if ok && e.Op == syntax.TsNoMatch {
			return in.matches(left, pattern).negated()
		}
		return evaluateTest([]host.Text{left, in.made(e.Op.String()), operand(e.Y)})
	}
	return unknown
}

// evaluateTest answers a comparison of the test command, if its operands are known.
func evaluateTest(words []host.Text) status {
	if len(words) == 2 && !words[1].IsHole() {
		return map[string]status{"-z": statusOf(words[1].Len() == 0), "-n": statusOf(words[1].Len() > 0)}[words[0].String()]
	}
	if len(words) != 3 || !words[0].Known() || !words[2].Known() {
		return unknown
	}
	left, operator, right := words[0].String(), words[1].String(), words[2].String()
	if operator == "=" || operator == "==" || operator == "!=" {
		return statusOf((left == right) == (operator != "!="))
	}
	a, errA := strconv.Atoi(left)
	b, errB := strconv.Atoi(right)
	holds, compares := map[string]bool{"-eq": a == b, "-ne": a != b, "-lt": a < b, "-le": a <= b, "-gt": a > b, "-ge": a >= b}[operator]
	if errA != nil || errB != nil || !compares {
		return unknown
	}
	return statusOf(holds)
}
