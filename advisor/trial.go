package advisor

import (
	"cmp"
	"slices"

	"hadvise/advisor/analysis"
	"hadvise/advisor/plan"
	"hadvise/advisor/safety"
	"hadvise/advisor/session"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

// maxFollowers is how many statements a changed setting is followed through, beyond the edited ones.
const maxFollowers = 500

// trial reads, plans and checks a copy of the statements that edits affect, from the state that they ran under.
type trial struct {
	script *Script
	target *step
	// edits are sorted, and spelt as the file needs them.
	edits []source.Edit
	// idle marks edits that delete settings which, by the rule's word, nothing reads.
	idle bool

	// session is the edited script's, at the statement that the trial has reached.
	session session.Session
	// keys are those of the set commands that the edits add, change or remove; removed are the last kind.
	keys, removed []string
	before, after []*step
	change        safety.Change

	// plan is the target's after the edits, if it has one.
	plan *plan.Plan
	// costs are the findings that appear, and gone counts those that go away.
	costs   []Cost
	gone    map[kind]int
	failure Failure
}

// kind is what makes a finding the same one before and after an edit.
type kind struct{ rule, subject string }

func (d *draft) kind() kind { return kind{d.Rule, d.Subject} }

// try tries an option that serves target. It reports false when the edits cannot be made, leave
// a statement unreadable, bring an error or set a value that an operator would refuse.
func (sc *Script) try(target *step, option analysis.Option, category analysis.Category) (*trial, bool) {
	t := &trial{script: sc, target: target}
	windows, ok := t.prepare(option.Edits)
	if !ok {
		return t, false
	}
	t.change.OnlyOutput = option.OnlyOutput
	t.change.Deletes = !slices.ContainsFunc(t.edits, func(e source.Edit) bool { return !sc.deletesSet(e) })
	t.idle = t.change.Deletes && category == analysis.Noop
	t.change.OwnKey, _ = assignedKey(target)
	t.session = windows[0].statements[0].Session
	for i, w := range windows {
		t.replay(w)
		end := len(sc.own)
		if i+1 < len(windows) {
			end = windows[i+1].first
		}
		t.follow(sc.own[w.first+len(w.statements):end], option.Safe && option.Manual == "", i+1 < len(windows))
	}
	ok = t.compare() && !t.change.Refused()
	t.change.BringsFinding = len(t.costs) > 0
	t.change.Text, t.change.FilesRead = t.textDoubt(windows[0].statements[0]), t.filesRead()
	return t, ok
}

// withSourced returns the steps from first to last, and those of a file that last sources.
func (sc *Script) withSourced(first, last *step) []*step {
	end := last.Index + 1
	for end < len(sc.steps) && sc.steps[end].Via != nil {
		end++
	}
	return sc.steps[first.Index:end]
}

// replay runs a window's edited text.
func (t *trial) replay(w window) {
	sc, first := t.script, w.statements[0]
	before := sc.withSourced(first, w.statements[len(w.statements)-1])
	edited := &Script{
		File:    source.NewFile(sc.File.Path, sc.File.Apply(w.span, w.edits)),
		advisor: sc.advisor.At(WholePlans).WithoutOptions(), state: state{session: t.session, catalog: first.Catalog},
	}
	edited.read(edited.File, nil)
	analysis.Link(first.Prev, edited.Statements(), before[len(before)-1].Next)
	edited.check(nil)
	for _, s := range edited.own {
		if s.summary.Plan != nil {
			s.summary.Plan.Renumber(func(offset int) int { return sc.File.LineNumber(w.unedited(offset)) })
		}
	}
	t.failure, t.session = cmp.Or(t.failure, edited.Failure), edited.session
	t.before, t.after = append(t.before, before...), append(t.after, edited.steps...)
	if len(w.edits) > 0 {
		t.noteSets(w.statements, edited.own)
	}
	t.pairJobs(before, edited.steps, len(w.edits) > 0)
}

// follow goes through the statements after a window. When safety is at stake, it replays the
// queries that now run under other settings. Only a further window needs it to go on beyond those.
func (t *trial) follow(statements []*step, forSafety, toTheEnd bool) {
	for n, s := range statements {
		affected := forSafety && len(t.changedSettings(s.Session, t.session)) > 0
		if affected && n >= maxFollowers {
			affected, t.change.Unseen = false, "it affects more statements than hadvise checked"
		}
		_, sources := s.Node.(*ast.Source)
		switch {
		case affected && (s.MayRunJob() || sources):
			t.replay(window{statements: []*step{s}, span: s.Extent()})
		case affected || toTheEnd:
			for _, passed := range t.script.withSourced(s, s) {
				t.session = passed.SessionAfter(t.session)
			}
		default:
			return
		}
	}
}
