package advisor

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"hadvise/advisor/plan"
	"hadvise/advisor/safety"
	"hadvise/advisor/session"
	"hadvise/advisor/session/key"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

// settingUses is what a script does with settings as text, by the keys' newest names.
type settingUses struct {
	// lastRead is the index of the last statement that reads a key as a variable, or prints it.
	lastRead map[string]int
	// fromVariable holds the keys that some set gives the value of a variable.
	fromVariable []string
	// lastUnread is the index of the last source command whose file was not read, or -1.
	lastUnread int
	// lastReadsAny is the index of the last statement that may read any key, or -1.
	lastReadsAny int
	// lastMindsFiles is the index of the last statement that depends on the files written before it, and mindsFiles says how.
	lastMindsFiles int
	mindsFiles     string
}

func (sc *Script) settingUses() *settingUses {
	if sc.uses != nil {
		return sc.uses
	}
	sc.uses = &settingUses{lastRead: map[string]int{}, lastUnread: -1, lastReadsAny: -1}
	read := func(s *step, name string) {
		sc.uses.lastRead[session.Canonical(strings.TrimPrefix(name, "hiveconf:"))] = s.Index
	}
	for _, s := range sc.steps {
		for _, use := range s.Variables {
			read(s, use.Name)
		}
		if safety.MayReadAnySetting(s.Statement) {
			sc.uses.lastReadsAny = s.Index
		}
		if how := safety.MindsFiles(s.Statement); how != "" {
			sc.uses.lastMindsFiles, sc.uses.mindsFiles = s.Index, how
		}
		if set, ok := s.Node.(*ast.Set); ok && !set.HasValue {
			read(s, set.Key)
		}
		if name, _ := assignedKey(s); name != "" && len(s.Variables) > 0 {
			sc.uses.fromVariable = append(sc.uses.fromVariable, name)
		}
		if s.Unfollowed {
			sc.uses.lastUnread = s.Index
		}
	}
	slices.Sort(sc.uses.fromVariable)
	sc.uses.fromVariable = slices.Compact(sc.uses.fromVariable)
	return sc.uses
}

// textDoubt says why the edits, which start at first, may not suit every value of the script's
// variables, every rendering of its templates and every script that shares its session.
func (t *trial) textDoubt(first *step) string {
	for _, edit := range t.edits {
		from, to := t.script.touchedBy(edit)
		for _, s := range t.script.own[from : to+1] {
			if s.Conditional || t.target.Conditional {
				return "a template's logic decides the statement's text"
			}
			if s.HasVariableIn(edit.Span) && !t.change.Deletes {
				return "it replaces text that a variable supplies"
			}
			if !t.change.Deletes && dropsComment(s, edit) {
				return "it drops a comment"
			}
		}
	}
	if len(t.keys) == 0 {
		return ""
	}
	return cmp.Or(t.readerDoubt(first), t.variableDoubt())
}

func dropsComment(s *step, edit source.Edit) bool {
	first := sort.Search(len(s.Comments), func(i int) bool { return s.Comments[i].Span.Start >= edit.Span.Start })
	for _, comment := range s.Comments[first:] {
		if !edit.Span.Contains(comment.Span) {
			break
		}
		if !strings.Contains(edit.Text, s.File.Slice(comment.Span)) {
			return true
		}
	}
	return false
}

// filesRead says how a statement after the target depends on the files that are written before it.
// An earlier one may have declared a table over a directory that the target writes.
func (t *trial) filesRead() string {
	p := t.target.summary.Plan
	exports := p != nil && slices.ContainsFunc(p.Writes, func(w *plan.Write) bool { return w.Target == "" })
	if uses := t.script.settingUses(); uses.lastMindsFiles > t.target.Index || exports {
		return uses.mindsFiles
	}
	return ""
}

// readerDoubt finds something other than a query that may read a changed setting.
func (t *trial) readerDoubt(first *step) string {
	sc, uses := t.script, t.script.settingUses()
	for _, name := range t.keys {
		if at, read := uses.lastRead[name]; read && at >= first.Index {
			return "the script reads " + name + " as a variable"
		}
		removed := slices.Contains(t.removed, name)
		if removed && uses.lastReadsAny > first.Index {
			return "a TRANSFORM script, or text that a variable or template supplies, may read the setting"
		}
		if removed && uses.lastUnread > first.Index {
			return "a sourced file that was not read may need the setting"
		}
		restored := t.session.Get(name).Value == sc.session.Get(name).Value
		if (removed || safety.Affects(name) && !restored) && t.leavesToCallers(name) && first.HasCallers != nil && first.HasCallers(sc.File) {
			return "it also affects the scripts that run this file first"
		}
	}
	return ""
}

// leavesToCallers reports whether an edit touches the command that gives a key its last value.
func (t *trial) leavesToCallers(name string) bool {
	last := t.script.session.Get(name).Origin.Location
	return last.File == t.script.File &&
		slices.ContainsFunc(t.edits, func(e source.Edit) bool { return e.Span.Start < last.Span.End && last.Span.Start < e.Span.End })
}

// variableDoubt finds a setting whose value a variable gave, and which the option overrides, copies or relies on.
func (t *trial) variableDoubt() string {
	for _, name := range t.script.settingUses().fromVariable {
		settings := t.target.Session
		if job := t.target.NextJob; job != nil && !t.target.MayRunJob() {
			settings = job.Session
		}
		given := settings.Get(name)
		if file := given.Origin.Location.File; file == nil || !ast.MayHoldHole(file.Slice(given.Origin.ValueSpan)) {
			continue
		}
		uses := func(s safety.Setting) bool { return s.After.Key == name || given.Known && s.After.Value == given.Value }
		if slices.Contains([]string{key.Engine, key.InputFormat, key.TezInputFormat}, name) && (t.idle || len(t.change.Jobs) > 0) ||
			slices.ContainsFunc(t.change.Jobs, func(j safety.Job) bool { return slices.ContainsFunc(j.Settings, uses) }) {
			return "it suits only today's value of the variable in " + given.Origin.Written
		}
	}
	return ""
}
