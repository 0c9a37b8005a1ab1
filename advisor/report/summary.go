package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hadvise/advisor"
	"hadvise/advisor/catalog"
	"hadvise/advisor/estimate"
	"hadvise/advisor/plan"
	"hadvise/advisor/policy"
)

// severityCounts holds the number of findings of each severity.
type severityCounts [policy.Error + 1]int64

func (counts severityCounts) none() bool { return counts == severityCounts{} }

// Summary returns the closing line: "1 warning in 1 file; 2 of 2 statements analysed".
func (r *Report) Summary() string {
	var counts severityCounts
	var statements, analysed, unread, waiting int64
	for _, file := range r.Files {
		for _, finding := range file.Findings {
			if r.showsAsWaiting(finding) {
				waiting++
			} else {
				counts[finding.Severity]++
			}
		}
		if file.Failure.Kind == advisor.Unreadable {
			unread++
		}
		statements, analysed = statements+file.Coverage.Statements, analysed+file.Coverage.Analysed
	}
	age := ""
	if r.Since != nil || r.Baselined > 0 {
		age = "new "
	}
	shown, hidden := describeCounts(counts, r.MinSeverity, age)
	if counts.none() && waiting > 0 {
		shown = noFindingsAt(r.MinSeverity, age)
	}
	parts := []string{
		shown + " in " + estimate.Count(int64(len(r.unskipped())), "file"),
		estimate.Number(analysed) + " of " + estimate.Count(statements, "statement") + " analysed",
	}
	if unread += int64(r.Unread); unread > 0 {
		parts = append(parts, estimate.Count(unread, "file")+" not read")
	}
	if skips := r.Skips(); len(skips) > 0 {
		parts = append(parts, countSkips(skips)+" skipped")
	}
	parts = append(parts, r.comparisonCounts()...)
	if waiting > 0 {
		parts = append(parts, estimate.Count(waiting, age+"info finding")+" waiting for sizes")
	}
	if hidden != "" {
		parts = append(parts, hidden)
	}
	return strings.Join(parts, "; ")
}

// describeCounts words the number of findings that a report shows, and of those that it hides, if there are any.
// age is "new " or empty.
func describeCounts(counts severityCounts, least policy.Severity, age string) (shown, hidden string) {
	if counts.none() {
		return "no " + age + "findings", ""
	}
	var above, below []string
	for severity := policy.Error; severity >= policy.Info; severity-- {
		switch n := counts[severity]; {
		case n == 0:
		case severity >= least:
			above = append(above, countFindings(n, age, severity))
		default:
			below = append(below, countFindings(n, age, severity))
		}
	}
	if len(below) > 0 {
		hidden = strings.Join(below, ", ") + " hidden (--min-severity info shows all)"
	}
	return cmp.Or(strings.Join(above, ", "), noFindingsAt(least, age)), hidden
}

func noFindingsAt(severity policy.Severity, age string) string {
	return "no " + age + severity.String() + "s"
}

func countFindings(n int64, age string, severity policy.Severity) string {
	if severity == policy.Info {
		return estimate.Count(n, age+"info finding")
	}
	return estimate.Count(n, age+severity.String())
}

// Notes returns a line for each thing that limits the advice as a whole.
func (r *Report) Notes() []string {
	notes := []string{r.uncomparedNote(), r.sparkNote(), r.truncatedNote(), r.staleNote(), r.sizeNote()}
	return slices.DeleteFunc(notes, func(note string) bool { return note == "" })
}

func (r *Report) sparkNote() string {
	for _, file := range r.Files {
		if file.Coverage.OnSpark {
			return "There is no plan for Hive on Spark (" + file.File.Path + "), so only the rules that need no plan were run."
		}
	}
	return ""
}

func (r *Report) truncatedNote() string {
	for _, file := range r.Files {
		for _, s := range file.Statements {
			if s.Totals.Truncated {
				return fmt.Sprintf("The plan of %s:%d, and of any statement like it, is incomplete: %s.", file.File.Path, s.Line(), planLimits)
			}
		}
	}
	return ""
}

func (r *Report) staleNote() string {
	var oldest string
	var age int
	for _, file := range r.Files {
		if table := file.Oldest; table != nil {
			if days, stale := table.Stale(r.Today); stale && days > age {
				age, oldest = days, fmt.Sprintf("The facts about %s are stale: they date from %s, %s ago. `hadvise catalog pull` refreshes them.",
					table.Name, table.AsOf.Format("2006-01-02"), estimate.Count(int64(days), "day"))
			}
		}
	}
	return oldest
}

func (r *Report) sizeNote() string {
	var names, uncounted []string
	for _, file := range r.Files {
		names, uncounted = append(names, file.Coverage.Unsized...), append(uncounted, file.Coverage.Uncounted...)
	}
	if len(names) == 0 {
		return ""
	}
	first := names[0]
	if slices.Contains(uncounted, first) {
		return plan.UncountedNote(first)
	}
	slices.Sort(names)
	tables := first
	if others := int64(len(slices.Compact(names)) - 1); others > 0 {
		tables += " and " + estimate.Count(others, "other table")
	}
	example := catalog.ParseName(first).ForFlag()
	purpose := "To count mappers, reducers and files"
	if r.Upgrade != nil {
		purpose = "To see which plans change most"
	}
	return "No size is known for " + tables + ". " + purpose + ", add --size " + example + "=10GiB or a --catalog from `hadvise catalog pull`."
}
