package advisor

import (
	"cmp"
	"slices"

	"hadvise/advisor/analysis"
	"hadvise/advisor/plan"
	"hadvise/advisor/policy"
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
	failure string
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

// window is a run of neighbouring statements that is read again, with its edits.
type window struct {
	// first is the place of its first statement among the script's own.
	first      int
	statements []*step
	span       source.Span
	edits      []source.Edit
}

// unedited returns the place in the file of an offset in the window's edited text. New text stands where its edit does.
func (w window) unedited(offset int) int {
	at := w.span.Start + offset
	for _, edit := range w.edits {
		if at < edit.Span.Start+len(edit.Text) {
			return min(at, edit.Span.Start)
		}
		at += edit.Span.End - edit.Span.Start - len(edit.Text)
	}
	return at
}

// prepare groups the target and the statements that the edits touch.
func (t *trial) prepare(edits []source.Edit) (_ []window, ok bool) {
	sc := t.script
	if t.edits, ok = sc.spelt(edits); !ok {
		return nil, false
	}
	touched := []int{indexAt(sc.own, t.target.Span.Start)}
	for _, edit := range t.edits {
		first, last := sc.touchedBy(edit)
		for i := first; i <= last; i++ {
			if !sc.own[i].Editable(edit.Span) {
				return nil, false
			}
			touched = append(touched, i)
		}
	}
	slices.Sort(touched)
	return sc.windows(slices.Compact(touched), t.edits), true
}

// spelt sorts edits, and escapes their text for a file that a shell reads first. It reports false
// unless there are some, and they can all be made.
func (sc *Script) spelt(edits []source.Edit) ([]source.Edit, bool) {
	edits, end := slices.Clone(source.SortEdits(edits)), 0
	for i, edit := range edits {
		if edit.Span.Start < end || edit.Span.End < edit.Span.Start || edit.Span.End > len(sc.File.Text) {
			return nil, false
		}
		first, _ := sc.touchedBy(edit)
		text, fits := sc.own[first].Escape(edit.Text)
		if edits[i].Text, end = text, edit.Span.End; !fits {
			return nil, false
		}
	}
	return edits, len(edits) > 0
}

// touchedBy returns the first and last of the script's own statements that an edit touches.
func (sc *Script) touchedBy(edit source.Edit) (first, last int) {
	first, last = indexAt(sc.own, edit.Span.Start), indexAt(sc.own, max(edit.Span.Start, edit.Span.End-1))
	if first < last && edit.Span.Start >= sc.own[first].Extent().End {
		first++ // only blanks of the earlier statement are touched
	}
	return first, last
}

func (sc *Script) deletesSet(edit source.Edit) bool {
	first, _ := sc.touchedBy(edit)
	return edit.Text == "" && sc.own[first].Kind == analysis.KindSet && edit.Span.Contains(sc.own[first].Span)
}

func (sc *Script) windows(touched []int, edits []source.Edit) (windows []window) {
	for n, i := range touched {
		s := sc.own[i]
		if n == 0 || touched[n-1] != i-1 {
			windows = append(windows, window{first: i, span: s.Extent()})
		}
		w := &windows[len(windows)-1]
		w.statements, w.span = append(w.statements, s), w.span.Join(s.Extent())
		for len(edits) > 0 && indexAt(sc.own, max(edits[0].Span.Start, edits[0].Span.End-1)) <= i {
			w.edits, w.span, edits = append(w.edits, edits[0]), w.span.Join(edits[0].Span), edits[1:]
		}
	}
	return windows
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
		advisor: sc.advisor.At(WholePlans), state: state{session: t.session, catalog: first.Catalog}, inTrial: true,
	}
	edited.read(edited.File, nil)
	analysis.Link(first.Prev, edited.statements(), before[len(before)-1].Next)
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

// assignedKey returns the newest name of the key that a statement sets, and the name as written.
func assignedKey(s *step) (canonical, written string) {
	if set, ok := s.Node.(*ast.Set); ok {
		if name, assigns := session.KeyOf(set); assigns {
			return session.Canonical(name), name
		}
	}
	return "", ""
}

// noteSets finds the keys whose set commands differ between the two texts of a window.
func (t *trial) noteSets(before, after []*step) {
	type command struct{ canonical, text string }
	commands, spellings := map[command]int{}, map[string]int{}
	for sign, steps := range map[int][]*step{-1: before, 1: after} {
		for _, s := range steps {
			if canonical, written := assignedKey(s); canonical != "" {
				commands[command{canonical, s.File.Slice(s.Span)}] += sign
				spellings[written] += sign
			}
		}
	}
	for c, change := range commands {
		if change != 0 {
			t.keys = append(t.keys, c.canonical)
		}
	}
	for written, change := range spellings {
		if change < 0 {
			t.removed = append(t.removed, session.Canonical(written))
		}
	}
	slices.Sort(t.keys)
	slices.Sort(t.removed)
	t.keys = slices.Compact(t.keys)
}

// pairJobs matches each query with its edited self. Edits add statements only ahead of the one
// that they serve, so it counts from the end.
func (t *trial) pairJobs(before, after []*step, hasEdits bool) {
	noJob := func(s *step) bool { return !s.MayRunJob() }
	before, after = slices.DeleteFunc(slices.Clone(before), noJob), slices.DeleteFunc(slices.Clone(after), noJob)
	if len(after) < len(before) {
		t.change.Unseen = "it removes a query"
		return
	}
	for i, was := range before {
		now := after[len(after)-len(before)+i]
		job := safety.Job{Settings: t.changedSettings(was.Session, now.Session), Edited: hasEdits && !was.SameWords(now.Words)}
		if was == t.target {
			t.plan = now.summary.Plan
		} else if len(job.Settings) == 0 && !job.Edited {
			continue
		}
		job.Before, job.After = was.described(), safety.Costs(now.summary.Plan)
		t.change.Jobs = append(t.change.Jobs, job)
	}
}

func (s *step) described() *safety.Traits {
	if s.traits == nil {
		planned := &analysis.Planned{Statement: s.Statement}
		if !s.summary.crashed {
			planned = s.Resolve()
		}
		s.traits = safety.Describe(planned)
	}
	return s.traits
}

func (t *trial) changedSettings(before, after session.Session) (changed []safety.Setting) {
	if t.idle {
		return nil
	}
	for _, name := range t.keys {
		if was, now := before.Get(name), after.Get(name); was.Value != now.Value || was.Known != now.Known {
			changed = append(changed, safety.Setting{Before: was, After: now})
		}
	}
	return changed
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

// compare counts the findings that go and lists those that come. It reports false if one is grave.
func (t *trial) compare() bool {
	t.gone = map[kind]int{}
	gravest := map[kind]policy.Severity{}
	for _, s := range t.before {
		for _, f := range s.reported {
			t.gone[f.kind()]++
			gravest[f.kind()] = max(gravest[f.kind()], policy.Default.Severity(f.Finding))
		}
	}
	ok := true
	for _, s := range t.after {
		for _, f := range s.reported {
			t.gone[f.kind()]--
			severity := policy.Default.Severity(f.Finding)
			if s.Via != nil || t.gone[f.kind()] >= 0 && severity <= gravest[f.kind()] {
				continue
			}
			ok = ok && severity < policy.Error && s.Node != nil
			if !slices.ContainsFunc(t.costs, func(c Cost) bool { return c.Rule == f.Rule }) {
				t.costs = append(t.costs, Cost{Rule: f.Rule, Severity: severity, Message: s.Secrets().Redact(f.Message)})
			}
		}
	}
	return ok
}
