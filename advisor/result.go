package advisor

import (
	"cmp"
	"iter"
	"slices"
	"sort"

	"hadvise/advisor/analysis"
	"hadvise/advisor/catalog"
	"hadvise/advisor/policy"
	"hadvise/advisor/secret"
	"hadvise/sqlsets/host"
	"hadvise/sqlsets/source"
)

// Result is the advice on one script. It holds no syntax tree, so a run can keep thousands.
// Treat it as read-only.
type Result struct {
	File *source.File
	// Secrets returns those of File, and searches for them at most once.
	Secrets func() *secret.Script
	// Name is the script's path within its project.
	Name string
	// Baseline, if not nil, holds the accepted findings. RecordedAs is the name in it and in the
	// fingerprints, which differs from Name once the project has moved within or out of its repository.
	Baseline   *policy.Baseline
	RecordedAs string
	// Statements are the script's own, without those of sourced files.
	Statements []*Statement
	Coverage   Coverage
	// Findings come costliest first.
	Findings []*Finding
	// Oldest is the table with the oldest facts of those that the script reads, or nil when none has a date.
	Oldest *catalog.Table
	// Skipped, when set, says why the file was not analysed: it is no HiveQL. It has no findings then.
	Skipped string
	// Host reports a file in another language that holds the HiveQL. Unread are its pieces that could not be read.
	Host   bool
	Unread []host.Skip
	// ReadOnly reports that --fix leaves the file alone, since nobody asked for it by name.
	ReadOnly bool
	// Failure is that of the whole file, or a bug. A finding reports it too.
	Failure Failure

	advisor *Advisor
	// kinds holds each finding that is not silenced, even one that was merged into another.
	kinds map[kind]bool
}

// Coverage says how much of a script the advice rests on.
type Coverage struct {
	Statements, Analysed int64
	// OnSpark reports a query that has no plan, since it runs on Spark.
	OnSpark bool
	// Unsized names the tables whose sizes would sharpen the advice, in the order of first use.
	Unsized []string
	// Uncounted names those of them that lack only their number of partitions.
	Uncounted []string
}

func coverageOf(statements []*Statement) Coverage {
	c, seen := Coverage{Statements: int64(len(statements))}, map[string]bool{}
	for _, s := range statements {
		if s.Analysed() {
			c.Analysed++
		}
		if s.Plan == nil {
			continue
		}
		c.OnSpark = c.OnSpark || s.Plan.Unsupported
		for _, name := range s.Plan.Unsized {
			if !seen[name] {
				c.Unsized, seen[name] = append(c.Unsized, name), true
				if slices.Contains(s.Plan.Uncounted, name) {
					c.Uncounted = append(c.Uncounted, name)
				}
			}
		}
	}
	return c
}

// Incomplete returns the file's Failure, or else the first of a statement. That counts for as long as its
// finding does, so an ignore comment or a baseline accepts it.
func (r *Result) Incomplete() Failure {
	if r.Failure.Old {
		return Failure{}
	}
	failure := r.Failure
	for _, f := range r.Findings {
		failure = cmp.Or(failure, f.failure)
	}
	return failure
}

// Only returns a copy that has just the chosen findings.
func (r *Result) Only(chosen func(*Finding) bool) *Result {
	only := *r
	only.Findings = slices.DeleteFunc(slices.Clone(r.Findings), func(f *Finding) bool { return !chosen(f) })
	return &only
}

// Beyond returns the result without the findings that its baseline holds. A failed analysis keeps all
// its findings, since they say why it failed.
func (r *Result) Beyond() *Result {
	accepted := r.Baseline.Entries(r.RecordedAs)
	if r.Failure.Happened() || len(accepted) == 0 {
		return r
	}
	return r.Only(func(f *Finding) bool { return accepted[f.Fingerprint] == "" })
}

// Entries returns what a baseline records of the findings.
func (r *Result) Entries() policy.Entries {
	entries := policy.Entries{}
	for _, f := range r.Findings {
		entries[f.Fingerprint] = f.Rule
	}
	return entries
}

// StatementOf returns the statement that a finding points at, or nil.
func (r *Result) StatementOf(f *Finding) *Statement { return cmp.Or(f.in, f.Statement) }

// indexAt returns the last statement that starts, comments included, at or before offset.
func indexAt[S interface{ Extent() source.Span }](statements []S, offset int) int {
	after := sort.Search(len(statements), func(i int) bool { return statements[i].Extent().Start > offset })
	return max(after-1, 0)
}

// Adds reports whether the result has a finding that an earlier text of the script had not.
func (r *Result) Adds(earlier *Result) bool {
	for k := range r.kinds {
		if !earlier.kinds[k] {
			return true
		}
	}
	return false
}

// Again analyses the same script with another text.
func (r *Result) Again(text string) *Result {
	again := r.advisor.Analyze(source.NewFile(r.File.Path, text), r.RecordedAs)
	again.Name, again.Baseline, again.ReadOnly = r.Name, r.Baseline, r.ReadOnly
	return again
}

// Under analyses the same script with a changed catalog, and keeps whole plans.
func (r *Result) Under(change func(catalog.Catalog) catalog.Catalog) *Result {
	other := r.advisor.At(WholePlans)
	other.start.catalog = change(other.start.catalog)
	return other.Analyze(r.File, r.RecordedAs)
}

// Sessions reads the file again, for a caller that needs its trees or wants to try edits. It returns
// a script for each call of a host, and for each job that runs a script. Any other has just one.
func (r *Result) Sessions() []*Script { return r.advisor.sessionsOf(r.File).scripts }

// Script returns the first of the Sessions, which is the only one of a script that no host runs.
func (r *Result) Script() *Script {
	if sessions := r.Sessions(); len(sessions) > 0 {
		return sessions[0]
	}
	return &Script{File: r.File, advisor: r.advisor}
}

// Planned yields the statements of all the Sessions.
func (r *Result) Planned() iter.Seq[*analysis.Planned] {
	return func(yield func(*analysis.Planned) bool) {
		for _, sc := range r.Sessions() {
			for s := range sc.Planned() {
				if !yield(s) {
					return
				}
			}
		}
	}
}
