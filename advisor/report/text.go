package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/fatih/color"

	"hadvise/advisor"
	"hadvise/advisor/estimate"
	"hadvise/advisor/parallel"
	"hadvise/advisor/plan"
	"hadvise/advisor/policy"
	"hadvise/sqlsets/source"
)

// Text writes the report for a person at a terminal.
func Text(w io.Writer, r *Report) error {
	if r.Quiet && !r.Reaches(r.MinSeverity) {
		_, err := io.WriteString(w, r.SkipNotes())
		return err
	}
	out := bufio.NewWriterSize(w, 64<<10)
	t := textWriter{out, r}
	if r.Upgrade != nil {
		t.upgradeText()
	} else if !r.OnlyOverview {
		t.files()
	}
	if r.Overview {
		t.overview()
	}
	_, _ = out.WriteString(r.SkipNotes())
	for _, note := range r.Notes() {
		t.line(t.paint(note, color.Faint))
	}
	t.line(t.paint(r.Summary(), color.Bold))
	return out.Flush()
}

type textWriter struct {
	io.StringWriter
	report *Report
}

// line writes parts that are painted or otherwise printable. Flush reports any error.
func (t textWriter) line(parts ...string) {
	for _, part := range parts {
		_, _ = t.WriteString(part)
	}
	_, _ = t.WriteString("\n")
}

func (t textWriter) paint(text string, style ...color.Attribute) string {
	text = Printable(text)
	if !t.report.Color {
		return text
	}
	brush := color.New(style...)
	brush.EnableColor()
	return brush.Sprint(text)
}

func (t textWriter) files() {
	r := t.report
	shown, waiting := r.entries(func(f *advisor.Finding) bool { return f.Severity >= r.MinSeverity }), r.entries(r.showsAsWaiting)
	files := make([]strings.Builder, len(r.Files))
	parallel.For(len(files), func(i int) { textWriter{&files[i], r}.file(r.Files[i], shown[i], waiting[i]) })
	t.planChanges()
	for i := range files {
		_, _ = t.WriteString(files[i].String())
	}
}

func (t textWriter) file(file *advisor.Result, shown, waiting []*entry) {
	t.plans(file)
	quoter := quoterFor(file)
	for _, e := range shown {
		t.entry(quoter, e)
	}
	if len(waiting) > 0 {
		t.line(t.paint("The findings below matter only if the tables are large or skewed. Give their sizes or column statistics to find out.", color.Bold))
		t.line()
	}
	for _, e := range waiting {
		t.entry(quoter, e)
	}
}

func (t textWriter) plans(file *advisor.Result) {
	if t.report.Plan == PlanNone || t.report.Since != nil {
		return
	}
	for _, s := range file.Statements {
		if !s.HasQuery() {
			continue
		}
		t.line(t.paint(fmt.Sprintf("%s:%d", s.File.Path, s.Line()), color.Bold), "  ", Printable(Heading(s)), "  ", t.paint(planBasis(s), color.Faint))
		t.rows("  ", s.Plan)
		t.line()
	}
}

func (t textWriter) rows(indent string, p *plan.Plan) {
	for _, row := range planRows(p, t.report.Plan) {
		t.line(indent, Printable(row.text))
		if t.report.Plan == PlanFull && row.reasons != nil {
			for _, reason := range row.reasons() {
				t.line("    ", t.paint(reason, color.Faint))
			}
		}
	}
}

func (t textWriter) planChanges() {
	for _, change := range t.report.planChanges() {
		t.line(t.paint(changeSentence(change, asTyped, Printable, Printable), color.Bold))
		if t.report.Plan != PlanNone {
			if change.Before != nil {
				t.rows("  was  ", change.Before.Plan)
			}
			t.rows("  now  ", change.After.Plan)
		}
		t.line()
	}
}

func (t textWriter) entry(q *quoter, e *entry) {
	f := e.Finding
	hue := hueOf(f.Severity)
	own := lineAndColumn(source.Location{File: q.file, Span: f.Span})
	where, trace := own, ""
	if cause := t.report.cause(f); cause != nil && cause.Deleted {
		trace = "This comes from deleting " + cause.File.Path + "."
	} else if cause != nil {
		where, trace = cause.String()+":1", "This change affects "+own+":"
	}
	t.line(t.paint(where, color.Bold), "  ", t.paint(f.Severity.String(), hue, color.Bold), "  ", f.Rule)
	if trace != "" {
		t.line("  ", Printable(trace))
	}
	if f.Rule != advisor.UnreadableScript.ID {
		t.quoted(q, f.Span, f.Message, hue)
	}
	t.line("  ", Printable(f.Message))
	if len(f.Options) > 0 {
		t.options(f.Statement.Plan, f.Options)
	}
	if len(e.repeats) > 0 {
		t.line("  The same cause shows at ", estimate.Count(int64(len(e.repeats)), "more place"), ":")
	}
	for _, repeat := range e.repeats {
		t.line("    ", Printable(lineAndColumn(repeat)))
	}
	t.line()
}

func hueOf(severity policy.Severity) color.Attribute {
	return [...]color.Attribute{policy.Info: color.FgCyan, policy.Warning: color.FgYellow, policy.Error: color.FgRed}[severity]
}

// A long line is cut to this many bytes before the mark's start, and after it.
const quoteBefore, quoteAfter = 70, 100

// quoted writes the line on which a span starts, and marks the span.
func (t textWriter) quoted(q *quoter, span source.Span, message string, hue color.Attribute) {
	number := q.file.LineOf(span.Start)
	line, gutter := q.file.Line(number), fmt.Sprint(number)
	start := startOn(line, span)
	quoted := q.quote(line, source.Span{Start: start - quoteBefore, End: start + quoteAfter}, span, message)
	indent := displayWidth(Printable(quoted.beforeMark))
	width := max(1, displayWidth(Printable(quoted.throughMark))-indent)
	t.line("  ", t.paint(gutter+" | ", color.Faint), Printable(quoted.whole))
	t.line("  ", t.paint(strings.Repeat(" ", len(gutter))+" | ", color.Faint), strings.Repeat(" ", indent), t.paint(strings.Repeat("^", width), hue))
}

func (t textWriter) options(before *plan.Plan, options []advisor.Option) {
	for i, option := range options {
		label := "fix:"
		if i > 0 {
			label = " or:"
		}
		effect := Effect(before, option.Plan)
		if effect != "" {
			effect = "   → " + effect
		}
		t.line("  ", t.paint(label, color.FgGreen), " ", Printable(option.Title), effect)
		for _, caveat := range Caveats(option) {
			t.line("       ", t.paint(caveat, color.Faint))
		}
	}
}

func lineAndColumn(at source.Location) string {
	position := at.File.Position(at.Span.Start)
	return fmt.Sprintf("%s:%d:%d", at.File.Path, position.Line, position.Column)
}
