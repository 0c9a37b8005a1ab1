package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"hadvise/advisor/policy"
	"hadvise/sqlsets/source"
)

const (
	// longestStatement is the most lines that a statement may have and still be shown whole.
	longestStatement = 300
	// linesAround are shown before and after an annotated line.
	linesAround = 3
	// A long line is cut to this many bytes, from a little before its first finding.
	longestLine = 600
	// mostLabels is how many stages are named at the end of one line.
	mostLabels = 3
)

// findingNote is a finding whose card stands beside its line.
type findingNote struct {
	span     source.Span
	severity policy.Severity
	message  string
	card     g.Node
}

// stageLabel names a stage at the end of its line.
type stageLabel struct {
	line       int
	name       string
	bottleneck bool
}

// lineNotes are what is shown with one line.
type lineNotes struct {
	findings []findingNote
	stages   []stageLabel
}

// listing shows the lines of one file, with its secrets masked.
type listing struct {
	*quoter
	id string
	// anchored holds the lines that already have an HTML id, which must not repeat when two statements share a line.
	anchored map[int]bool
}

func newListing(q *quoter, id string) *listing {
	return &listing{q, id, map[int]bool{}}
}

func (l *listing) anchor(line int) g.Node {
	if l.anchored[line] {
		return nil
	}
	l.anchored[line] = true
	return h.ID(lineID(l.id, line))
}

// excerpt shows the lines around some findings in a span.
func (l *listing) excerpt(span source.Span, findings []findingNote) g.Node {
	return l.render(l.annotatedLines(span, findings, nil), len(findings) > 0)
}

// statement shows all the lines of a statement. Of a very long one it shows those around its findings and stages.
func (l *listing) statement(span source.Span, findings []findingNote, stages []stageLabel) g.Node {
	lines := l.annotatedLines(span, findings, stages)
	if first, last := l.linesOf(span); last-first < longestStatement {
		addLines(lines, first, last)
	}
	return l.render(lines, len(findings) > 0)
}

func (l *listing) linesOf(span source.Span) (first, last int) {
	return l.file.LineOf(span.Start), l.file.LineOf(max(span.Start, span.End-1))
}

// annotatedLines returns, by number, the lines with a finding or a stage, and their neighbours within the span.
func (l *listing) annotatedLines(span source.Span, findings []findingNote, stages []stageLabel) map[int]*lineNotes {
	first, last := l.linesOf(span)
	lines := map[int]*lineNotes{}
	notesOn := func(line int) *lineNotes {
		addLines(lines, line, line)
		addLines(lines, max(first, line-linesAround), min(last, line+linesAround))
		return lines[line]
	}
	for _, finding := range findings {
		notes := notesOn(l.file.LineOf(finding.span.Start))
		notes.findings = append(notes.findings, finding)
	}
	for _, stage := range stages {
		if 0 < stage.line && stage.line <= l.file.LineOf(len(l.file.Text)) {
			notes := notesOn(stage.line)
			notes.stages = append(notes.stages, stage)
		}
	}
	return lines
}

func addLines(lines map[int]*lineNotes, first, last int) {
	for line := first; line <= last; line++ {
		if lines[line] == nil {
			lines[line] = &lineNotes{}
		}
	}
}

// render lays lines out in rows of code and cards. A finding starts a new row where that keeps its card near its line.
func (l *listing) render(lines map[int]*lineNotes, hasCards bool) g.Node {
	var rows, code, cards g.Group
	endRow := func() {
		if len(code) > 0 {
			rows = append(rows, h.Div(h.Class("code"), code), h.Div(h.Class("cards"), cards))
		}
		code, cards = nil, nil
	}
	numbers := slices.Sorted(maps.Keys(lines))
	for i, number := range numbers {
		if i > 0 && numbers[i-1] < number-1 {
			code = append(code, h.Div(h.Class("line faint"), h.Span(escaped("⋮"))))
		}
		notes := lines[number]
		if len(notes.findings) > 0 && (len(cards) > 0 || len(code) > linesAround) {
			endRow()
		}
		code = append(code, l.line(number, notes))
		cards = append(cards, each(notes.findings, func(note findingNote) g.Node { return note.card })...)
	}
	endRow()
	class := "listing"
	if hasCards {
		class += " beside"
	}
	return h.Div(h.Class(class), rows)
}

func (l *listing) line(number int, notes *lineNotes) g.Node {
	return h.Div(h.Class("line"), l.anchor(number),
		h.Span(escaped(strconv.Itoa(number))),
		h.Code(l.marked(l.file.Line(number), notes.findings)),
		g.Map(fewLabels(notes.stages), func(stage stageLabel) g.Node {
			return h.B(g.If(stage.bottleneck, h.Class("bottleneck")), escaped(stage.name))
		}),
	)
}

// fewLabels counts the stages of a line that has too many to name. The bottleneck keeps its name.
func fewLabels(stages []stageLabel) []stageLabel {
	if len(stages) <= mostLabels {
		return stages
	}
	if at := slices.IndexFunc(stages, func(stage stageLabel) bool { return stage.bottleneck }); at >= 0 {
		return []stageLabel{stages[at], {name: fmt.Sprintf("and %d more", len(stages)-1)}}
	}
	return []stageLabel{{name: fmt.Sprintf("%d stages", len(stages))}}
}

// marked returns a line's text with the places of its findings marked.
func (l *listing) marked(line source.Span, findings []findingNote) (parts g.Group) {
	window := line
	if line.End-line.Start > longestLine {
		if len(findings) > 0 {
			window.Start = max(line.Start, startOn(line, findings[0].span)-longestLine/4)
		}
		window.End = window.Start + longestLine
	}
	marks := markable(line, window, findings)
	messages := strings.Join(each(marks, func(mark findingNote) string { return mark.message }), "\n")
	written := ""
	upTo := func(text string) g.Node {
		rest := strings.TrimPrefix(text, written)
		written = text
		return escaped(strings.ReplaceAll(rest, "\t", "    "))
	}
	for _, mark := range marks {
		q := l.quote(line, window, mark.span, messages)
		parts = append(parts, upTo(q.beforeMark), h.Mark(h.Class(mark.severity.String()), upTo(q.throughMark)))
	}
	return append(parts, upTo(l.quote(line, window, window, messages).whole))
}

// markable returns, from left to right, the findings that start in a window of a line. Of two that overlap, it keeps
// the one that is listed first.
func markable(line, window source.Span, findings []findingNote) (marks []findingNote) {
	for _, f := range findings {
		overlaps := func(mark findingNote) bool {
			return mark.span.Start == f.span.Start || mark.span.Start < f.span.End && f.span.Start < mark.span.End
		}
		if start := startOn(line, f.span); window.Start <= start && start <= window.End && !slices.ContainsFunc(marks, overlaps) {
			marks = append(marks, f)
		}
	}
	slices.SortFunc(marks, func(a, b findingNote) int { return cmp.Compare(a.span.Start, b.span.Start) })
	return marks
}
