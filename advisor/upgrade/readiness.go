package upgrade

import (
	"cmp"
	"fmt"
	"slices"

	"hadvise/advisor"
	"hadvise/advisor/analysis"
	"hadvise/advisor/fix"
	"hadvise/advisor/parallel"
	"hadvise/advisor/policy"
	"hadvise/advisor/session"
)

// Status says how far a script is from running on the new cluster as it does today.
type Status int

// The statuses. A script has the last one that applies to it.
const (
	Ready Status = iota
	// Mended is ready after --fix, which has been tried on a copy.
	Mended
	// Conditional is ready, or mended, except for differences that only some values or time zones show.
	Conditional
	// Unchecked has text that was not analysed, or a statement that fails before the move.
	Unchecked
	NeedsPerson
	StatusCount
)

// String returns the name that JSON has.
func (s Status) String() string {
	return [...]string{"ready", "mended-by-fix", "conditional", "not-checked", "needs-a-person"}[s]
}

// Script is the status of one file.
type Script struct {
	Path   string
	Status Status
	// Gap says what was not checked, or is empty.
	Gap string
}

// Cause counts the scripts that one change affects.
type Cause struct {
	Group      Group
	Rule, Name string
	// Of the scripts, Fixed lose it with --fix, Left keep a warning or an error, and Noted have only info findings.
	Fixed, Left, Noted int
}

// Readiness sums up a move: the status of each script, and the causes of the work that is left.
type Readiness struct {
	From, To session.Profile
	Scripts  []Script
	// Causes are sorted by group, and then by the number of scripts that need a person.
	Causes []*Cause
	// Plans are those that change most.
	Plans []PlanChange
	// Unseen lists what no script shows.
	Unseen []string

	causes tally
}

// CauseOf returns the cause that a finding is counted under, or nil.
func (r *Readiness) CauseOf(f *advisor.Finding) *Cause { return r.causes.byName[r.causes.nameOf(f)] }

// Count returns how many scripts have a status.
func (r *Readiness) Count(status Status) (n int) {
	for _, script := range r.Scripts {
		if script.Status == status {
			n++
		}
	}
	return n
}

// Assess sums up the results of a move. It tries --fix on a copy of each script, for the findings that wanted
// selects. Findings in a baseline do not count.
func Assess(from session.Profile, move analysis.Move, results []*advisor.Result, rules []*analysis.Rule, wanted func(*advisor.Finding) bool) *Readiness {
	fixed := make([]*advisor.Result, len(results))
	parallel.For(len(results), func(i int) {
		if fixed[i] = results[i]; !fixed[i].ReadOnly {
			fixed[i], _ = fix.Apply(fixed[i], fix.Policy{Wanted: wanted})
		}
		fixed[i] = fixed[i].Beyond()
	})
	r := &Readiness{From: from, To: move.To, Plans: largestPlanChanges(results), Unseen: unseen(from, move)}
	r.causes = tally{rules: rules, byName: map[Cause]*Cause{}}
	for i, result := range results {
		if result = result.Beyond(); result.Skipped == "" && (!result.Host || len(result.Statements) > 0) {
			r.Scripts = append(r.Scripts, statusOf(result, fixed[i]))
			r.causes.add(result, fixed[i])
		}
	}
	r.Causes = r.causes.sorted()
	return r
}

func isWarningOrError(f *advisor.Finding) bool { return f.Severity > policy.Info }

func statusOf(now, fixed *advisor.Result) Script {
	script := Script{Path: now.File.Path, Gap: gapIn(now)}
	switch {
	case now.Failure.Kind == advisor.Unreadable:
		script.Status = Unchecked
	case slices.ContainsFunc(fixed.Findings, isWarningOrError):
		script.Status = NeedsPerson
	case script.Gap != "":
		script.Status = Unchecked
	case slices.ContainsFunc(fixed.Findings, func(f *advisor.Finding) bool { return GroupOf(f) != RunsDifferently }):
		script.Status = Conditional
	case slices.ContainsFunc(now.Findings, isWarningOrError):
		script.Status = Mended
	}
	return script
}

func gapIn(result *advisor.Result) string {
	for _, s := range result.Statements {
		switch {
		case !s.Analysed() || s.Before != nil && !s.Before.Analysed():
			return fmt.Sprintf("line %d could not be analysed", s.Line())
		case s.FailsBefore:
			return fmt.Sprintf("line %d fails on %s already", s.Line(), s.Before.Profile.Title())
		}
	}
	if len(result.Unread) > 0 {
		return fmt.Sprintf("the text at line %d was skipped", result.File.LineOf(result.Unread[0].Span.Start))
	}
	return result.Incomplete().Reason
}

type tally struct {
	rules  []*analysis.Rule
	byName map[Cause]*Cause
}

// nameOf returns a finding's cause, with counts of zero.
func (t tally) nameOf(f *advisor.Finding) Cause {
	rule := t.rules[slices.IndexFunc(t.rules, func(rule *analysis.Rule) bool { return rule.ID == f.Rule })]
	return Cause{Group: GroupOf(f), Rule: f.Rule, Name: causeOf(f, rule)}
}

// gravest returns the highest severity of each cause in a script.
func (t tally) gravest(result *advisor.Result) map[Cause]policy.Severity {
	found := map[Cause]policy.Severity{}
	for _, f := range result.Findings {
		name := t.nameOf(f)
		found[name] = max(found[name], f.Severity)
	}
	return found
}

func (t tally) add(now, fixed *advisor.Result) {
	left := t.gravest(fixed)
	for name, severity := range t.gravest(now) {
		if t.byName[name] == nil {
			t.byName[name] = new(name)
		}
		switch cause := t.byName[name]; {
		case left[name] > policy.Info:
			cause.Left++
		case severity > policy.Info:
			cause.Fixed++
		default:
			cause.Noted++
		}
	}
}

func (t tally) sorted() (causes []*Cause) {
	for _, cause := range t.byName {
		causes = append(causes, cause)
	}
	slices.SortFunc(causes, func(a, b *Cause) int {
		return cmp.Or(cmp.Compare(a.Group, b.Group), b.Left-a.Left, b.Fixed-a.Fixed, b.Noted-a.Noted, cmp.Compare(a.Name, b.Name), cmp.Compare(a.Rule, b.Rule))
	})
	return causes
}
