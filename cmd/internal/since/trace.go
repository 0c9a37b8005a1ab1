package since

import (
	"slices"

	"hadvise/advisor"
	"hadvise/advisor/delta"
	"hadvise/cmd/internal/git"
	"hadvise/sqlsets/source"
)

// maxTrials bounds the analyses spent on tracing. One cause among a thousand changed lines
// takes about a dozen, and all its effects are traced together.
const maxTrials = 64

// effect is a finding or plan that changed although its own statement did not.
type effect struct {
	script string
	// fact is the one of delta.Facts that appears.
	fact string
	// own is the statement's place. A cause there needs no pointing out.
	own   source.Location
	blame func(*delta.Cause)
}

func effectsOf(path string, result *advisor.Result, script delta.Script, into *delta.Delta) (effects []*effect) {
	for _, distant := range script.Distant {
		effects = append(effects, &effect{path, delta.Fact(distant.Finding), source.Location{File: result.File, Span: distant.Statement},
			func(cause *delta.Cause) { into.Causes[distant.Finding] = cause }})
	}
	for _, change := range script.Plans {
		if !change.Edited {
			effects = append(effects, &effect{path, change.Fact, source.Location{File: result.File, Span: change.After.Span},
				func(cause *delta.Cause) { change.Cause = cause }})
		}
	}
	return effects
}

// trace finds each effect's cause by bisection: it makes the change one line after another, and
// looks for the line at which the effect appears. It so needs no knowledge of how a setting,
// variable, table or size reaches a statement.
func (c *Comparison) trace(changes []git.Change, effects []*effect) {
	if len(effects) == 0 {
		return
	}
	steps := c.steps(changes)
	// Each span's effects are absent after `from` steps and present after `to`.
	type span struct {
		from, to int
		effects  []*effect
	}
	trials := 0
	for pending := []span{{0, len(steps), effects}}; len(pending) > 0; {
		next := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		switch {
		case len(next.effects) == 0 || next.from == next.to:
		case next.to-next.from == 1:
			steps[next.from].blame(next.effects)
		case trials < maxTrials:
			trials++
			middle := cut(steps, next.from, next.to)
			present, absent := c.try(changes, steps[:middle], next.effects)
			pending = append(pending, span{middle, next.to, absent}, span{next.from, middle, present})
		}
	}
}

// try sorts effects by whether the first steps bring them about.
func (c *Comparison) try(changes []git.Change, made []step, effects []*effect) (present, absent []*effect) {
	files := c.undo(changes)
	for _, s := range made {
		files[s.edit.path] = s.text()
	}
	var scripts []string
	for _, e := range effects {
		scripts = append(scripts, e.script)
	}
	slices.Sort(scripts)
	// Half a change may leave a config that does not load. No effect has appeared then.
	results, _ := c.analyzeWith(files, slices.Compact(scripts))
	facts := map[string]map[string]bool{}
	for path, result := range results {
		facts[path] = delta.Facts(result)
	}
	for _, e := range effects {
		if facts[e.script][e.fact] {
			present = append(present, e)
		} else {
			absent = append(absent, e)
		}
	}
	return present, absent
}

// cut chooses where to halve steps[from:to]. It parts files before hunks, and hunks before
// lines, because a file that is partly changed may not parse.
func cut(steps []step, from, to int) int {
	middle := (from + to) / 2
	for _, apart := range [...]func(a, b step) bool{
		func(a, b step) bool { return a.edit != b.edit },
		func(a, b step) bool { return a.hunk != b.hunk },
	} {
		for distance := range to - middle {
			for _, at := range [...]int{middle - distance, middle + distance} {
				if at > from && apart(steps[at-1], steps[at]) {
					return at
				}
			}
		}
	}
	return middle
}
