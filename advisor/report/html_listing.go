package report

import (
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
	quoter
	id string
	// anchored holds the lines that already have an HTML id, which must not repeat when two statements share a line.
	anchored map[int]bool
}

func newListing(file *source.File, id string) *listing {
	return &listing{*quoterOf(file), id, map[int]bool{}}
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
		g.Map(notes.stages, func(stage stageLabel) g.Node {
			return h.B(g.If(stage.bottleneck, h.Class("bottleneck")), escaped(stage.name))
		}),
	)
}

// marked returns a line's text with the place of its first finding marked.
func (l *listing) marked(line source.Span, findings []findingNote) g.Node {
	var first findingNote
	if len(findings) > 0 {
		first = findings[0]
	}
	window := line
	if line.End-line.Start > longestLine {
		window.Start = max(line.Start, startOn(line, first.span)-longestLine/4)
		window.End = window.Start + longestLine
	}
	q := l.quote(line, window, first.span, first.message)
	code := func(text string) g.Node { return escaped(strings.ReplaceAll(text, "\t", "    ")) }
	if len(findings) == 0 {
		return code(q.whole)
	}
	return g.Group{
		code(q.beforeMark),
		h.Mark(h.Class(first.severity.String()), code(strings.TrimPrefix(q.throughMark, q.beforeMark))),
		code(strings.TrimPrefix(q.whole, q.throughMark)),
	}
}
