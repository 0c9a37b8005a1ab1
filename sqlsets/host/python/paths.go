package python

import (
	"hadvise/sqlsets/source"
)

// maxRuns bounds the runs of one program or function.
const maxRuns = 100

// paths decides the conditions that only a real run knows. The code runs again and again until every branch has
// been taken. Each run follows one path, on which the same question always gets the same answer.
type paths struct {
	// context identifies the calls and loop rounds that lead to the running code. Each context has branches of its
	// own.
	context  int
	contexts map[fork]int
	// finished has each branch that was taken. Its value is true once all the branches inside it have been taken too.
	finished map[branch]bool
	// latest is the branch last taken at each fork. It is taken again when all are finished, since later forks may
	// depend on it.
	latest map[fork]int
	// postponed counts how often a branch was left for a later run.
	postponed int
	// answers and equalTo hold this run's decisions. requests name the branch that the next run must take at a fork,
	// so as to reach a branch that depends on it. requested has the branches that have made their one request.
	answers   map[question]answer
	equalTo   map[*unknown]question
	requests  map[fork]int
	requested map[branch]bool
	// onePathOnly is set in code whose other branches are of no interest. choices counts the branches taken.
	onePathOnly bool
	choices     int
}

// fork is a node of the tree in one context.
type fork struct {
	node           any
	context, round int
}

type branch struct {
	fork
	index int
}

// question asks whether an unknown is true, or how it compares with a constant.
type question struct {
	subject           *unknown
	operator, operand string
	negated           bool
}

type answer struct {
	isTrue bool
	// fork is where it was given, and index the branch taken there.
	branch
}

func newPaths() paths {
	return paths{contexts: map[fork]int{}, finished: map[branch]bool{}, latest: map[fork]int{}, requests: map[fork]int{}, requested: map[branch]bool{}}
}

// explore runs code until all its branches are taken, or until a few runs in a row bring nothing new. It starts no
// run after a quarter of the steps are spent, so that other code gets some.
func (in *interpreter) explore(run func()) {
	const patience = 3
	reserve := max(in.steps*3/4, 0)
	for count, idle := 0, 0; count < maxRuns && idle < patience && in.steps > reserve; count++ {
		in.answers, in.equalTo, in.holes = map[question]answer{}, map[*unknown]question{}, map[string]map[source.Location]int{}
		in.written = nil
		postponed, taken, calls := in.postponed, len(in.finished), len(in.calls)
		in.runAndRewind(run)
		if in.postponed == postponed {
			return
		}
		if idle++; len(in.calls) > calls || len(in.finished) > taken && len(in.pending) > 0 {
			idle = 0
		}
	}
}

// inContext runs code in the context of a call or of a loop's round.
func (in *interpreter) inContext(node any, round int, run func()) {
	outer := in.context
	here := fork{node, outer, round}
	if in.contexts[here] == 0 {
		in.contexts[here] = len(in.contexts) + 1
	}
	in.context = in.contexts[here]
	run()
	in.context = outer
}

// choose runs the first of some branches that is not finished.
func (in *interpreter) choose(node any, count int, run func(index int)) {
	at := fork{node: node, context: in.context}
	in.take(branch{at, in.unfinished(at, count)}, count, run)
}

func (in *interpreter) unfinished(at fork, count int) int {
	for index := 0; index < count && !in.onePathOnly; index++ {
		if !in.finished[branch{at, index}] {
			return index
		}
	}
	return in.latest[at] % count
}

// take runs one of count branches, and notes whether any other is left.
func (in *interpreter) take(chosen branch, count int, run func(index int)) {
	in.choices++
	postponed := in.postponed
	if run(chosen.index); in.onePathOnly {
		return
	}
	in.finished[chosen], in.latest[chosen.fork] = in.postponed == postponed, chosen.index
	for index := 0; index < count && in.spend(1); index++ {
		if !in.finished[branch{chosen.fork, index}] {
			in.postponed++
			return
		}
	}
}

// decide runs branch 0 if a condition holds, and branch 1 if it does not. A count of 1 says that branch 1 is not
// worth a run of its own.
func (in *interpreter) decide(node any, condition value, count int, run func(index int)) {
	if isTrue, known := truth(condition); known {
		run(branchOf(isTrue))
		return
	}
	at := fork{node: node, context: in.context}
	asked, negated := questionOf(condition)
	if given, exists := in.answerTo(asked); exists {
		index := branchOf(given.isTrue != negated)
		if other := (branch{at, 1 - index}); other.index < count && !in.onePathOnly && !in.finished[other] && !in.requested[other] {
			in.requested[other], in.requests[given.fork] = true, 1-given.index
			in.postponed++
		}
		in.take(branch{at, index}, 0, run)
		return
	}
	index, isRequested := in.requests[at]
	if delete(in.requests, at); !isRequested {
		index = in.unfinished(at, count)
	}
	if isTrue := (index == 0) != negated; asked.subject != nil {
		if in.answers[asked] = (answer{isTrue, branch{at, index}}); isTrue && asked.operator == "==" {
			in.equalTo[asked.subject] = asked
		}
	}
	in.take(branch{at, index}, count, run)
}

// answerTo returns this run's answer to a question. A value that equals one constant equals no other.
func (in *interpreter) answerTo(asked question) (answer, bool) {
	if given, exists := in.answers[asked]; exists {
		return given, true
	}
	equal, exists := in.equalTo[asked.subject]
	return answer{false, in.answers[equal].branch}, exists && asked.operator == "=="
}

// branchOf returns the index of the branch that a condition leads to.
func branchOf(isTrue bool) int {
	if isTrue {
		return 0
	}
	return 1
}

func questionOf(condition value) (asked question, negated bool) {
	u, _ := condition.(*unknown)
	if u == nil || u.question == nil {
		return question{subject: u}, false
	}
	asked = *u.question
	negated, asked.negated = asked.negated, false
	return asked, negated
}
