package advisor

import (
	"cmp"
	"slices"

	"hadvise/advisor/analysis"
	"hadvise/advisor/policy"
)

// maxSingleTrials is how many findings of one rule in one statement have each option tried alone.
// Each trial reads the whole statement again, so beyond that their first options are tried together.
const maxSingleTrials = 8

// tryOptions finds the options that make their finding go away and bring no error, and judges their safety.
func (sc *Script) tryOptions(drafts []*draft) {
	type ruleOnStatement struct {
		statement *step
		rule      string
	}
	for _, group := range groupBy(sc.worthTrying(drafts), func(d *draft) (ruleOnStatement, bool) { return ruleOnStatement{d.on, d.Rule}, true }) {
		if len(group) > maxSingleTrials && sc.tryTogether(group) {
			continue
		}
		for _, d := range group[:min(len(group), maxSingleTrials)] {
			sc.tryEach(d)
		}
	}
}

// worthTrying returns the findings whose options will be shown, as their own or through a merge.
func (sc *Script) worthTrying(drafts []*draft) []*draft {
	shownFaults := map[fault]bool{}
	for _, d := range drafts {
		if d.Fault != "" && sc.showsOptions(d) {
			shownFaults[d.fault()] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(drafts), func(d *draft) bool {
		return len(d.Options) == 0 || !sc.showsOptions(d) && !shownFaults[d.fault()]
	})
}

func (sc *Script) showsOptions(d *draft) bool {
	a := sc.advisor
	return !a.skipsOptions && (a.config.Detail > Terse || a.config.Settings.Severity(d.Finding) > policy.Info)
}

// triesOptionsOn reports whether the options of a statement's findings are likely to be tried.
func (sc *Script) triesOptionsOn(s *step) bool {
	return !s.summary.crashed && slices.ContainsFunc(s.reported, func(d *draft) bool { return len(d.Options) > 0 && sc.showsOptions(d) })
}

func (sc *Script) tryEach(d *draft) {
	for _, offered := range d.Options {
		for option := &offered; option != nil; option = option.Fallback {
			if t, ok := sc.resolves(*option, d); ok {
				d.tried = append(d.tried, t.describe(*option, t.doubt(d, *option)))
				break
			}
		}
	}
	safeFirst(d.tried)
}

// tryTogether lets a doubt about one of the options hold for all.
func (sc *Script) tryTogether(drafts []*draft) bool {
	var all analysis.Option
	for _, d := range drafts {
		all.Edits, all.Safe = append(all.Edits, d.Options[0].Edits...), all.Safe || d.Options[0].Safe
	}
	t, ok := sc.resolves(all, drafts...)
	if ok {
		for _, d := range drafts {
			d.tried = []Option{t.describe(d.Options[0], t.doubt(d, all))}
		}
	}
	return ok
}

// resolves tries an option against findings of one rule in one statement.
func (sc *Script) resolves(option analysis.Option, drafts ...*draft) (*trial, bool) {
	t, ok := sc.try(drafts[0].on, option, drafts[0].Category)
	t.plan = sc.advisor.config.Detail.keep(t.plan)
	sc.Failure = cmp.Or(sc.Failure, t.failure)
	if rule, _ := sc.advisor.rule(drafts[0].Rule); rule == nil || rule.Check == nil {
		return t, ok
	}
	wanted := map[kind]int{}
	for _, d := range drafts {
		wanted[d.kind()]++
		if t.gone[d.kind()] < wanted[d.kind()] {
			return t, false
		}
	}
	return t, ok
}

// Try applies an option that the user asked for to a copy of the script, and plans target again. The
// result is safe if it is shown to keep the rows. Try reports false when the edits cannot be made, leave
// a statement unreadable, bring an error or set a value that an operator would refuse.
func (sc *Script) Try(target *analysis.Statement, option analysis.Option) (Option, bool) {
	t, ok := sc.try(sc.steps[target.Index], option, analysis.Slow)
	if !ok || sc.writesSecret(target, option) {
		return Option{}, false
	}
	return t.describe(option, t.change.RowDoubt()), true
}

// describe returns an option as it is shown. This is the only place where one is found to be safe.
func (t *trial) describe(option analysis.Option, doubt string) Option {
	option.Edits, _ = t.script.spelt(option.Edits)
	option = option.Doubted(doubt)
	if option.Manual == "" && t.script.insertsIntoBlock(option.Edits) {
		option.Manual = "part of it would land inside a block of the template"
	}
	option.Safe, option.Fallback = option.Safe && option.Manual == "", nil
	return Option{Option: option, Plan: t.plan, Costs: t.costs}
}
