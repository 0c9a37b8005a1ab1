package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/fatih/color"

	"hadvise/advisor/diagnose"
	"hadvise/advisor/estimate"
	"hadvise/advisor/observed"
	"hadvise/advisor/policy"
	"hadvise/advisor/session"
)

// mostDrawn is how many statements of one log get a timeline: those that failed, and then the longest.
const mostDrawn = 10

// Diagnoses is everything that one run of diagnose has to say.
type Diagnoses struct {
	Logs []*diagnose.Diagnosis
	// MinSeverity hides lesser findings, except in JSON.
	MinSeverity policy.Severity
	Color       bool
}

// Reaches reports whether any finding is at least as grave as severity.
func (d *Diagnoses) Reaches(severity policy.Severity) bool {
	return slices.ContainsFunc(d.Logs, func(log *diagnose.Diagnosis) bool {
		return slices.ContainsFunc(log.Findings, func(f *diagnose.Finding) bool { return f.Severity >= severity })
	})
}

// Text writes the timelines and findings for a person at a terminal. It quotes nothing from a log,
// which may hold rows and secrets.
func (d *Diagnoses) Text(w io.Writer) error {
	out := bufio.NewWriter(w)
	t := textWriter{out, &Report{Color: d.Color}}
	for _, log := range d.Logs {
		t.statements(log)
		for _, f := range log.Findings {
			if f.Severity >= d.MinSeverity {
				t.runFinding(log, f)
			}
		}
		for _, note := range log.Notes {
			t.line(t.paint(log.Path+": "+note, color.Faint))
		}
	}
	t.line(t.paint(d.summary(), color.Bold))
	return out.Flush()
}

// summary returns the closing line: "1 warning in 2 statements of 1 log".
func (d *Diagnoses) summary() string {
	counts, statements := severityCounts{}, 0
	for _, log := range d.Logs {
		statements += len(log.Matches)
		for _, f := range log.Findings {
			counts[f.Severity]++
		}
	}
	shown, hidden := describeCounts(counts, d.MinSeverity, "")
	summary := fmt.Sprintf("%s in %s of %s", shown, estimate.Count(int64(statements), "statement"), estimate.Count(int64(len(d.Logs)), "log"))
	if hidden != "" {
		summary += "; " + hidden
	}
	return summary
}

// drawnMatches returns the statements that failed and then the longest, up to a number, in the order of the log.
func drawnMatches(log *diagnose.Diagnosis, most int) []diagnose.Match {
	drawn := slices.SortedStableFunc(slices.Values(log.Matches), func(a, b diagnose.Match) int {
		return diagnose.ByInterest(a.Ran, b.Ran)
	})[:min(len(log.Matches), most)]
	slices.SortStableFunc(drawn, func(a, b diagnose.Match) int { return cmp.Compare(a.Ran.Line, b.Ran.Line) })
	return drawn
}

const doubtfulMatch = "hadvise is not sure that this is the statement that ran. A log that echoes its statements (hive -v) would show which one did."

func (t textWriter) statements(log *diagnose.Diagnosis) {
	drawn := drawnMatches(log, mostDrawn)
	if len(log.Matches) > 1 {
		heading, rows := wholeLog(log, drawn)
		t.line(t.paint(log.Path, color.Bold), "  ", heading)
		t.table(each(rows, func(row timedStatement) []string {
			return []string{fmt.Sprint("line ", row.Ran.Line), row.bar.String(), diagnose.Duration(diagnose.Length(row.Ran).Value)}
		}))
		t.line()
	}
	hasBars := false
	for _, match := range drawn {
		t.line(t.paint(fmt.Sprintf("%s:%d", log.Path, match.Ran.Line), color.Bold), "  ", Printable(runHeading(log, match)))
		rows, bars := stageRows(log, match)
		t.table(rows)
		if hasBars = hasBars || bars; match.Doubtful {
			t.line("  ", t.paint(doubtfulMatch, color.Faint))
		}
		t.line()
	}
	if hasBars {
		t.line(t.paint(legend(), color.Faint))
		t.line()
	}
}

// runHeading says which statement it is, how it ended and where its time went.
func runHeading(log *diagnose.Diagnosis, match diagnose.Match) string {
	ran := match.Ran
	var parts []string
	switch s := match.Statement; {
	case s != nil && log.Echoed:
		parts = append(parts, queryHeading(s))
	case s != nil:
		parts = append(parts, fmt.Sprintf("%s (%s:%d)", queryHeading(s), s.File.Path, s.Line()))
	case log.Script != nil && !log.Echoed:
		parts = append(parts, "not found in "+log.Script.Path)
	}
	if ran.Engine != "" {
		parts = append(parts, session.Engine(ran.Engine).Title())
	}
	if length := diagnose.Length(ran); length.Known {
		parts = append(parts, diagnose.Duration(length.Value))
	}
	if queued := diagnose.Queued(ran); queued >= 1 {
		parts = append(parts, diagnose.Duration(queued)+" of it waiting to start")
	}
	switch {
	case ran.Failure != nil:
		parts = append(parts, "failed")
	case ran.Explained:
		parts = append(parts, "explained, not run")
	case ran.Unfinished:
		parts = append(parts, "the log ends before the statement does")
	}
	return strings.Join(parts, ", ")
}

// prediction says which clause a stage is, and what the plan expected of it.
func prediction(log *diagnose.Diagnosis, match diagnose.Match, pair diagnose.Pair) string {
	planned := pair.Planned
	switch {
	case pair.Ran.Role == observed.Merge:
		return "merges small files"
	case pair.Ran.Role == observed.Statistics:
		return "gathers statistics"
	case planned == nil && match.Statement != nil:
		return "not in the plan"
	case planned == nil:
		return ""
	}
	line := match.Statement.File.LineNumber(planned.Clause().Start)
	if log.Echoed {
		line -= match.Statement.Line() - 1
	}
	text := fmt.Sprintf("line %d: %s", line, stagePurpose(planned))
	var counts []string
	if pair.Ran.Mappers.Known && planned.Mappers.Known {
		counts = append(counts, planned.Mappers.Expect("mapper"))
	}
	if pair.Ran.Reducers.Known && planned.Reducers.Known && (planned.Reducers.Expected > 0 || pair.Ran.Reducers.Value > 0) {
		counts = append(counts, planned.Reducers.Expect("reducer"))
	}
	if len(counts) > 0 && match.RestsOnFacts() {
		text += "; predicted " + strings.Join(counts, ", ")
	}
	if pair.Doubtful {
		text += " (uncertain match)"
	}
	return text
}

func stagePurpose(p *diagnose.Planned) string {
	switch stage := p.Stage; {
	case p.Vertex != nil && !p.Vertex.Reducer:
		return "reads " + cmp.Or(p.Vertex.Table, "constant rows")
	case stage.Reduce && len(stage.Shuffle.Keys) > 0:
		return string(stage.Shuffle.Purpose) + " on " + abridge(keyTexts(stage.Shuffle.Keys))
	case stage.Reduce:
		return string(stage.Shuffle.Purpose)
	case len(stage.Joins) > 0:
		return "a map join"
	default:
		return "reads " + cmp.Or(abridge(stage.Tables), "an earlier stage")
	}
}

func (t textWriter) runFinding(log *diagnose.Diagnosis, f *diagnose.Finding) {
	t.line(t.paint(fmt.Sprintf("%s:%d", log.Path, f.Line), color.Bold), "  ", t.paint(f.Severity.String(), hueOf(f.Severity), color.Bold), "  ", f.Rule)
	t.line("  ", Printable(f.Message))
	if f.File != nil && !log.Echoed {
		lead := "It comes from "
		if f.Doubtful {
			lead = "The match is uncertain, but it seems to come from "
		}
		t.line("  ", lead, Printable(fmt.Sprintf("%s:%d:", f.File.Path, f.File.LineOf(f.Clause.Start))))
		t.quoted(quoterOf(f.File), f.Clause, "", hueOf(f.Severity))
	}
	if f.Advice != "" {
		t.line("  ", Printable(f.Advice))
	}
	t.options(f.Before, f.Options)
	t.line()
}
