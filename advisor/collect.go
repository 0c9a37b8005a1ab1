package advisor

import (
	"cmp"
	"fmt"
	"slices"

	"hadvise/advisor/analysis"
	"hadvise/advisor/policy"
	"hadvise/advisor/secret"
	"hadvise/sqlsets/source"
)

// draft is a finding on its way from a rule to the Result.
type draft struct {
	analysis.Finding
	// on is the statement that was judged, or nil for the whole file.
	on *step
	// tried are the options that held up.
	tried   []Option
	failure Failure
}

// findings turns the drafts that are not silenced into the final findings: it tries their options, and keeps one
// finding for each fault. It also adds the kind of each draft to kinds, even of one that is merged into another.
func (sc *Script) findings(drafts []*draft, kinds map[kind]bool) []*Finding {
	drafts = append(sc.onePerPlace(drafts), sc.unsilenced(sc.unusedIgnores())...)
	for _, d := range drafts {
		kinds[d.kind()] = true
	}
	sc.tryOptions(drafts)
	drafts = sc.onePerFault(drafts)
	slices.SortStableFunc(drafts, func(a, b *draft) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	findings := make([]*Finding, len(drafts))
	for i, d := range drafts {
		findings[i] = d.judged(&sc.advisor.config)
		findings[i].saved = sc.workSaved(findings[i])
		if in := sc.pointedAt(d); in != nil {
			findings[i].in = in.summary
		}
	}
	return findings
}

// judged gives a finding its severity. It masks secrets, and drops an option that would write one.
func (d *draft) judged(config *Config) *Finding {
	f := &Finding{Finding: d.Finding, Severity: config.Settings.Severity(d.Finding), WaitsForSize: config.Settings.WaitsForSize(d.Finding), failure: d.failure}
	if d.on != nil {
		f.Statement = d.on.summary
	}
	if config.Detail == Bare && f.Severity == policy.Info {
		f.Message, f.Cause, f.Finding.Options = "", "", nil // which spares most scripts the search for secrets
		return f
	}
	redact := secret.Redact
	if d.on != nil {
		redact = d.on.Secrets().Redact
	}
	f.Message, f.Cause, f.Finding.Options = redact(d.Message), redact(d.Cause), nil
	f.Options = slices.DeleteFunc(d.tried, func(o Option) bool { return holdsSecret(o.Option, redact) })
	return f
}

// holdsSecret reports whether redact would mask a part of the option's title or edits.
func holdsSecret(option analysis.Option, redact func(string) string) bool {
	return redact(option.Title) != option.Title ||
		slices.ContainsFunc(option.Edits, func(e source.Edit) bool { return redact(e.Text) != e.Text })
}

// reported returns copies of the findings, since each statement keeps its own for comparison.
// Those of a sourced file move to the source command.
func (sc *Script) reported() (drafts []*draft) {
	for _, d := range sc.wholeFile.reported {
		drafts = append(drafts, new(*d))
	}
	for _, s := range sc.steps {
		for _, original := range s.reported {
			d := *original
			if s.Via != nil {
				if !concernsCallers(d.Finding) || policy.Silence(d.Rule, s.ignores) {
					continue
				}
				d.Message = fmt.Sprintf("In %s: %s", source.Location{File: s.File, Span: d.Span}, s.Secrets().Redact(d.Message))
				d.Span, d.on, d.Options = s.Via.Span, sc.steps[s.Via.Index], nil
			}
			drafts = append(drafts, &d)
		}
	}
	return drafts
}

// concernsCallers reports whether a finding matters to the scripts that run its file first:
// it stops them, or leaves what they run under unknown.
func concernsCallers(f analysis.Finding) bool {
	unread := f.Rule == UnparsedStatement.ID || f.Rule == UnreadSource.ID || f.Rule == UnreadableScript.ID
	severity := policy.Default.Severity(f)
	return severity == policy.Error || unread && severity == policy.Warning
}

// unsilenced leaves out the findings of rules that are switched off or ignored in a comment.
func (sc *Script) unsilenced(drafts []*draft) []*draft {
	return slices.DeleteFunc(drafts, func(d *draft) bool {
		if d.Rule == InternalError.ID {
			return false
		}
		if enabled := sc.advisor.config.Settings[d.Rule].Enabled; enabled != nil && !*enabled {
			return true
		}
		var around policy.Ignores
		if sc.around != nil {
			around = sc.around(d)
		}
		if d.on == nil {
			return policy.Silence(d.Rule, around, sc.wholeFile.ignores)
		}
		return policy.Silence(d.Rule, around, sc.wholeFile.ignores, d.on.ignores, sc.pointedAt(d).ignores)
	})
}

// unsilencedFaults is unsilenced, and also leaves out the slow findings about a fault whose most severe finding is
// silenced. Otherwise ignoring a cross product would only bring up the next rule that reports it.
func (sc *Script) unsilencedFaults(drafts []*draft) []*draft {
	shown := map[fault]*draft{}
	for _, d := range drafts {
		if other := shown[d.fault()]; d.Fault != "" && (other == nil || sc.mostSevereFirst(d, other) < 0) {
			shown[d.fault()] = d
		}
	}
	drafts = sc.unsilenced(drafts)
	for _, d := range drafts {
		if shown[d.fault()] == d {
			delete(shown, d.fault())
		}
	}
	return slices.DeleteFunc(drafts, func(d *draft) bool { return d.Category == analysis.Slow && shown[d.fault()] != nil })
}

// pointedAt returns the statement in which a finding's span lies, or nil.
func (sc *Script) pointedAt(d *draft) *step {
	if d.on == nil || d.on.Extent().Contains(d.Span) {
		return d.on
	}
	return sc.own[indexAt(sc.own, d.Span.Start)]
}

// onePerPlace keeps the costliest of the findings that several statements make about one set.
func (sc *Script) onePerPlace(drafts []*draft) []*draft {
	type place struct {
		kind
		span source.Span
	}
	return merge(drafts, func(d *draft) (place, bool) { return place{d.kind(), d.Span}, true }, func(group []*draft) *draft {
		kept := slices.MinFunc(group, func(a, b *draft) int { return byCost(sc.ranked(a), sc.ranked(b)) })
		kept.Options = sc.serveAll(kept, group)
		return kept
	})
}

// ranked is as much of a Finding as byCost needs.
func (sc *Script) ranked(d *draft) *Finding {
	f := &Finding{Finding: d.Finding, Severity: policy.Default.Severity(d.Finding)}
	if d.on != nil {
		f.Statement = d.on.summary
	}
	f.saved = sc.workSaved(f)
	return f
}

// fault is one mistake in a statement, which several rules may report.
type fault struct {
	statement *step
	name      string
}

func (d *draft) fault() fault { return fault{d.on, d.Fault} }

// mostSevereFirst orders by severity, then by the rank of the rule.
func (sc *Script) mostSevereFirst(a, b *draft) int {
	_, aRank := sc.advisor.rule(a.Rule)
	_, bRank := sc.advisor.rule(b.Rule)
	return cmp.Or(cmp.Compare(policy.Default.Severity(b.Finding), policy.Default.Severity(a.Finding)), aRank-bRank)
}

// onePerFault keeps the most severe of a statement's findings about one fault, and gives it the options of all.
func (sc *Script) onePerFault(drafts []*draft) []*draft {
	return merge(drafts, func(d *draft) (fault, bool) { return d.fault(), d.Fault != "" }, func(group []*draft) *draft {
		slices.SortStableFunc(group, sc.mostSevereFirst)
		kept := group[0]
		for _, other := range group[1:] {
			for _, option := range other.tried {
				if !slices.ContainsFunc(kept.tried, func(o Option) bool { return slices.Equal(o.Edits, option.Edits) }) {
					kept.tried = append(kept.tried, option)
				}
			}
		}
		safeFirst(kept.tried)
		return kept
	})
}

// merge replaces each group of several drafts with one key by the one that choose returns.
func merge[K comparable](drafts []*draft, key func(*draft) (K, bool), choose func([]*draft) *draft) []*draft {
	var merged []*draft
	for _, group := range groupBy(drafts, key) {
		if len(group) == 1 {
			merged = append(merged, group[0])
		} else {
			merged = append(merged, choose(group))
		}
	}
	return merged
}

// groupBy returns the drafts that share a key, in order of first appearance. One with no key stands alone.
func groupBy[K comparable](drafts []*draft, key func(*draft) (K, bool)) (groups [][]*draft) {
	index := map[K]int{}
	for _, d := range drafts {
		k, keyed := key(d)
		if at, seen := index[k]; keyed && seen {
			groups[at] = append(groups[at], d)
			continue
		}
		index[k], groups = len(groups), append(groups, []*draft{d})
	}
	return groups
}

func safeFirst(options []Option) {
	slices.SortStableFunc(options, func(a, b Option) int {
		switch {
		case a.Safe == b.Safe:
			return 0
		case a.Safe:
			return -1
		}
		return 1
	})
}
