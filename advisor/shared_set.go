package advisor

import (
	"cmp"
	"slices"

	"hadvise/advisor/session"
)

// serveAll returns the options of kept, widened to every statement in group, all of which blame the same set.
// An option for one of them alone would leave the finding where it is.
func (r *Result) serveAll(kept *Finding, group []*Finding) []Option {
	options := slices.Clone(kept.Options)
	for i, option := range options {
		if !option.onlySets(kept.Statement) {
			continue
		}
		var first, previous *Statement
		served, joint := 0, Option{Title: option.Title, Safe: option.Safe, Risk: option.Risk}
		for _, f := range group {
			at := slices.IndexFunc(f.Options, func(o Option) bool { return slices.Equal(o.assignments, option.assignments) })
			if at < 0 || f.Statement == previous || !f.Options[at].onlySets(f.Statement) {
				continue
			}
			first, previous, served = cmp.Or(first, f.Statement), f.Statement, served+1
			joint.Edits, joint.Manual = append(joint.Edits, f.Options[at].Edits...), cmp.Or(joint.Manual, f.Options[at].Manual)
		}
		if served < 2 {
			continue
		}
		if blamed, ok := blamedSetting(kept, option.assignments); ok && served == jobsUnder(r.StatementOf(kept), blamed) {
			corrected := first.Correct(option.assignments...)
			joint.Edits, joint.Manual = corrected.Edits, corrected.Manual
		}
		options[i] = joint
	}
	return options
}

// onlySets reports whether the option is still just what Set made for s.
func (o Option) onlySets(s *Statement) bool {
	return len(o.assignments) > 0 && slices.Equal(o.Edits, s.Set(o.assignments...).Edits)
}

// blamedSetting returns the setting whose set the finding points at, if the assignments can change it in place.
func blamedSetting(f *Finding, assignments []Assignment) (session.Setting, bool) {
	for _, a := range assignments {
		if setting := f.Statement.Session.Get(a.Key); setting.Origin.Location.Span == f.Span && f.Statement.canRewrite(setting) {
			return setting, true
		}
	}
	return session.Setting{}, false
}

// jobsUnder counts the queries that run under the value that set gave.
func jobsUnder(set *Statement, setting session.Setting) (count int) {
	for job := set.NextJob; job != nil && job.Session.Get(setting.Key).Origin == setting.Origin; job = job.NextJob {
		count++
	}
	return count
}
