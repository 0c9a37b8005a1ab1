package advisor

import (
	"cmp"
	"slices"

	"hadvise/advisor/policy"
	"hadvise/sqlsets/host"
	"hadvise/sqlsets/source"
)

// result joins what the sessions found: each statement and each finding once, at its place in the file.
func (all *sessions) result(name string) *Result {
	outer := all.outer
	r := &Result{
		File: outer.File, Name: name, RecordedAs: name, Skipped: outer.Skipped,
		Host: all.hosted != nil && !all.hosted.Template, Unread: distinctSkips(all.skips), advisor: outer.advisor, kinds: map[kind]bool{},
	}
	r.Secrets = secretsOf(outer.File)
	if len(all.scripts) == 1 && all.scripts[0] == outer {
		r.Findings = outer.findings(outer.unsilencedFaults(outer.broughtByMove(outer.reported())), r.kinds)
		for _, s := range outer.own {
			r.Statements = append(r.Statements, s.summary)
			r.Secrets = s.Secrets // which may have searched already
		}
	} else {
		all.merge(r)
	}
	r.Failure = outer.Failure
	for _, sc := range all.scripts {
		r.Failure = cmp.Or(r.Failure, sc.Failure)
		for _, s := range sc.steps {
			r.Oldest = older(r.Oldest, s.summary.oldest)
		}
	}
	if len(r.Statements) == 0 && len(r.Unread) > 0 {
		r.Skipped = r.Unread[0].Reason
	}
	if r.Coverage = coverageOf(r.Statements); outer.advisor.config.Detail > Terse {
		fingerprint(r.Findings, name, all.subjectsWithoutJobs(r.Findings))
	}
	slices.SortStableFunc(r.Findings, byCost)
	if outer.advisor.config.Detail == Bare {
		r.dropPlans()
	}
	return r
}

// dropPlans keeps only the plans that options are compared with. The others would take most of a large run's memory.
func (r *Result) dropPlans() {
	compared := map[*Statement]bool{}
	for _, f := range r.Findings {
		compared[f.Statement] = compared[f.Statement] || len(f.Options) > 0
	}
	for _, s := range r.Statements {
		if !compared[s] {
			s.Plan = nil
		}
	}
}

func distinctSkips(skips []host.Skip) []host.Skip {
	slices.SortStableFunc(skips, func(a, b host.Skip) int { return a.Span.Start - b.Span.Start })
	return slices.CompactFunc(skips, func(a, b host.Skip) bool { return a.Span.Start == b.Span.Start })
}

// spot is what makes a statement or a finding the same one in two sessions.
type spot struct {
	rule string
	span source.Span
	// last is the place of a statement's last byte, which may be written elsewhere than its first.
	last int
	// nth tells apart those that one session has at one place.
	nth int
}

// spotter numbers the spots of one session.
type spotter map[spot]int

func (seen spotter) next(s spot) spot {
	seen[s]++
	s.nth = seen[s]
	return s
}

func (all *sessions) merge(r *Result) {
	drafts, listed := all.unsilenced(), all.listStatements(r)
	var order []spot
	alike := map[spot][]*Finding{}
	options := newOptionJudge(all)
	for i, sc := range slices.Concat(all.scripts, []*Script{all.outer}) {
		seen := spotter{}
		for _, f := range sc.findings(drafts[i], r.kinds) {
			f.Span, f.Statement, f.in = sc.File.Written(f.Span).Span, listed[f.Statement], listed[f.in]
			options.place(sc, f)
			at := seen.next(spot{rule: f.Rule, span: f.Span})
			if alike[at] = append(alike[at], f); len(alike[at]) == 1 {
				order = append(order, at)
			}
		}
	}
	for _, at := range order {
		kept := slices.MinFunc(alike[at], byCost)
		kept.Options = options.agreed(kept, alike[at])
		r.Findings = append(r.Findings, kept)
	}
}

// listStatements gives the result its statements, and returns the one that stands for each of a session's.
func (all *sessions) listStatements(r *Result) map[*Statement]*Statement {
	listed, bySpot := map[*Statement]*Statement{}, map[spot]*Statement{}
	for _, sc := range all.scripts {
		seen := spotter{}
		for _, s := range sc.own {
			written := s.summary.written()
			at := spot{span: written.Span, last: sc.File.Written(source.Span{Start: max(s.Span.End-1, 0), End: s.Span.End}).Span.Start}
			if all.hosted != nil && all.hosted.Template { // Its renderings may end a statement in different branches.
				at.span.End, at.last = 0, 0
			}
			at = seen.next(at)
			if bySpot[at] == nil {
				bySpot[at], r.Statements = written, append(r.Statements, written)
			} else if bySpot[at].Analysed() && !written.Analysed() {
				bySpot[at].unread = true
			}
			listed[s.summary] = bySpot[at]
		}
	}
	slices.SortStableFunc(r.Statements, func(a, b *Statement) int { return a.Span.Start - b.Span.Start })
	return listed
}

// written returns a copy of the statement at the place where people see it.
func (s *Statement) written() *Statement {
	written, at := *s, s.File.Written(s.Span)
	written.File, written.Span, written.extent = at.File, at.Span, at.Span.Join(s.File.Written(s.extent).Span)
	if s.Err != nil {
		written.Err = new(*s.Err)
		written.Err.Span = s.File.Written(s.Err.Span).Span
	}
	return &written
}

// unsilenced returns the findings of each session that are not silenced, and last those on the file itself.
// An ignore comment is in use if any session needs it.
func (all *sessions) unsilenced() (drafts [][]*draft) {
	wholeFile := slices.Clone(all.outer.wholeFile.ignores)
	for _, sc := range all.scripts {
		wholeFile = append(wholeFile, sc.wholeFile.ignores...)
	}
	for i, sc := range all.scripts {
		sc.around = func(d *draft) policy.Ignores { return append(all.covering(i, d), wholeFile...) }
		drafts = append(drafts, sc.unsilencedFaults(sc.broughtByMove(sc.reported())))
	}
	used := map[spot]bool{}
	all.eachIgnore(func(at spot, ignore *policy.Ignore) { used[at] = used[at] || ignore.Used })
	all.eachIgnore(func(at spot, ignore *policy.Ignore) { ignore.Used = used[at] })
	return append(drafts, all.onHostComments())
}

// onHostComments returns the findings on the comments in the host's own language.
func (all *sessions) onHostComments() []*draft {
	outer := all.outer
	drafts, ignores := outer.unsilenced(outer.reported()), slices.Clone(outer.wholeFile.ignores)
	for _, c := range all.covers {
		ignores = append(ignores, c.ignores...)
	}
	drafts = append(drafts, outer.unsilenced(outer.unused(nil, ignores, slices.ContainsFunc(all.scripts, (*Script).lacksSizes)))...)
	outer.wholeFile.ignores = nil // they are accounted for
	return drafts
}

// covering returns the ignores of the host's comments on the call of a session, or on where a finding is written.
func (all *sessions) covering(session int, d *draft) (ignores policy.Ignores) {
	if len(all.covers) == 0 {
		return nil
	}
	file := all.scripts[session].File
	offsets := []int{all.calls[session].At.Start, file.Written(d.Span).Span.Start}
	if d.on != nil {
		offsets = append(offsets, file.Written(d.on.Span).Span.Start)
	}
	for _, c := range all.covers {
		if slices.ContainsFunc(offsets, func(offset int) bool { return c.span.Start <= offset && offset < c.span.End }) {
			ignores = append(ignores, c.ignores...)
		}
	}
	return ignores
}

func (all *sessions) eachIgnore(visit func(spot, *policy.Ignore)) {
	for _, sc := range all.scripts {
		ignores := slices.Clone(sc.wholeFile.ignores)
		for _, s := range sc.own {
			ignores = append(ignores, s.ignores...)
		}
		for _, ignore := range ignores {
			visit(spot{rule: ignore.Rule.ID, span: sc.File.Written(ignore.Comment).Span}, ignore)
		}
	}
}

// subjectsWithoutJobs returns the subjects that a script's findings have when no job gives its variables
// values. Fingerprints use those, so that a baseline outlives a change to the jobs.
func (all *sessions) subjectsWithoutJobs(findings []*Finding) map[spot]string {
	if len(findings) == 0 || all.hosted != nil || all.scripts[0] == all.outer {
		return nil
	}
	subjects, seen := map[spot]string{}, spotter{}
	for _, d := range all.outer.advisor.Read(all.outer.File).reported() {
		subjects[seen.next(spot{rule: d.Rule, span: d.Span})] = d.Subject
	}
	return subjects
}
