package advisor

import (
	"slices"

	"hadvise/advisor/analysis"
	"hadvise/advisor/policy"
	"hadvise/advisor/safety"
	"hadvise/advisor/session"
	"hadvise/sqlsets/ast"
)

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
