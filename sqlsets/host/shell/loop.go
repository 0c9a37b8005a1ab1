package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hadvise/sqlsets/dialect"
	"hadvise/sqlsets/host"
)

// maxRounds is the longest list of plain words whose loop is followed word by word.
const maxRounds = 64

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
