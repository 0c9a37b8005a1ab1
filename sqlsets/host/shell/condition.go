package shell

import (
	"slices"
	"strconv"

	"mvdan.cc/sh/v3/syntax"

	"hadvise/sqlsets/host"
)

// status is what is known of a command's exit status.
type status uint8

const (
	unknown status = iota
	succeeds
	fails
)

func statusOf(success bool) status {
	if success {
		return succeeds
	}
	return fails
}

func (s status) negated() status { return [...]status{unknown, fails, succeeds}[s] }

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
