package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hadvise/advisor"
	"hadvise/advisor/delta"
	"hadvise/sqlsets/source"
)

// Remark is a finding as the formats for CI give it: at one place, in words that stand alone.
type Remark struct {
	*advisor.Finding
	Script *advisor.Result
	// At is the finding's place or, when Moved, the changed line that brought it about.
	At    source.Location
	Moved bool
	// Path is that of At from the top of the repository.
	Path string
	// Text is the message, which names the finding's own place when it has moved.
	Text string

	quoter *quoter
}

// Remarks returns the findings that reach MinSeverity, gravest first, because services show only so many.
func (r *Report) Remarks() []Remark {
	var remarks []Remark
	var q *quoter
	for file, finding := range r.Shown() {
		if q == nil || q.file != file.File {
			q = quoterFor(file)
		}
		remark := Remark{Finding: finding, Script: file, Path: file.Name, Text: finding.Message, quoter: q}
		remark.At = source.Location{File: file.File, Span: finding.Span}
		switch cause := r.cause(finding); {
		case cause == nil:
		case cause.Deleted:
			remark.Text += " This comes from deleting " + cause.Name + "."
		default:
			remark.Text = fmt.Sprintf("This change affects %s. %s", place(file.Name, remark.At), finding.Message)
			remark.At, remark.Path, remark.Moved = cause.Location, cause.Name, true
		}
		remarks = append(remarks, remark)
	}
	slices.SortStableFunc(remarks, func(a, b Remark) int { return cmp.Compare(b.Severity, a.Severity) })
	return remarks
}

func (r *Report) cause(finding *advisor.Finding) *delta.Cause {
	if r.Since == nil {
		return nil
	}
	return r.Since.Causes[finding]
}

func place(path string, at source.Location) string {
	return fmt.Sprintf("%s:%d", path, at.File.LineOf(at.Span.Start))
}

// firstLine returns the part of At on its first line. Services show a finding on a
// pull request only if all its lines are in the diff.
func (m Remark) firstLine() source.Span {
	span, file := m.At.Span, m.At.File
	span.End = max(span.Start, min(span.End, file.Line(file.LineOf(span.Start)).End))
	return span
}

// advice returns Text and then a line for each option.
func (m Remark) advice() []string {
	lines := []string{Printable(m.Text)}
	for i, option := range m.Options {
		lines = append(lines, Printable(optionLabel(i)+option.Title+m.outcome(option)))
	}
	return lines
}

func optionLabel(i int) string {
	if i == 0 {
		return "Fix: "
	}
	return "Or: "
}

// outcome returns what follows an option's title: its effect on the plan and its caveats.
func (m Remark) outcome(option advisor.Option) (text string) {
	if effect := Effect(m.Statement.Plan, option.Plan); effect != "" {
		text = " → " + effect
	}
	if caveats := Caveats(option); len(caveats) > 0 {
		text += " (" + strings.Join(caveats, "; ") + ")"
	}
	return text
}
