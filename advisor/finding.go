package advisor

import (
	"hadvise/advisor/analysis"
	"hadvise/advisor/plan"
	"hadvise/advisor/policy"
)

// Finding is a rule's facts, with the policy's verdict on them and the options that held up.
type Finding struct {
	analysis.Finding
	Severity policy.Severity
	// WaitsForSize reports that it is info only because a size is not known.
	WaitsForSize bool
	// Options are those of the rule's options that resolved the finding when they were tried.
	Options []Option
	// Statement is the one that was judged, which for a finding on a set may be a later query.
	// It is nil for a finding about the whole file.
	Statement *Statement
	// Fingerprint survives moved lines, reformatting and edits to other statements.
	Fingerprint string

	// in is the statement that it points at.
	in *Statement
	// failure is set when the finding is about text that is PastLimit.
	failure Failure
	// saved weighs the work that mending a slow finding saves.
	saved float64
}

// Option is a change that has been tried, and resolves its finding.
type Option struct {
	analysis.Option
	// Plan is that of the judged statement after the edits, if it has one.
	Plan *plan.Plan
	// Costs are the findings that the option brings.
	Costs []Cost
}

// Cost is a finding that appears once an option is applied.
type Cost struct {
	Rule     string
	Severity policy.Severity
	Message  string
}

// Fix returns the option that --fix applies: the first safe one or, failing that
// and when allowed, the first unsafe one.
func (f *Finding) Fix(allowUnsafe bool) (Option, bool) {
	for _, wantSafe := range [...]bool{true, false} {
		for _, option := range f.Options {
			if option.Manual == "" && option.Safe == wantSafe && (wantSafe || allowUnsafe) {
				return option, true
			}
		}
	}
	return Option{}, false
}
