package shell

import (
	"mvdan.cc/sh/v3/syntax"
)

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
