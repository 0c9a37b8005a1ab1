package report

import (
	"fmt"
	"io"
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"hadvise/advisor/diagnose"
)

// HTML writes the findings and timelines as one page. Like Text, it quotes nothing from a log.
func (d *Diagnoses) HTML(w io.Writer) error {
	title := "hadvise diagnosis"
	if len(d.Logs) == 1 {
		title += ": " + d.Logs[0].Path
	}
	var rows, sections g.Group
	for i, log := range d.Logs {
		p := logPage{log, fmt.Sprint("l", i+1)}
		rows, sections = append(rows, p.overviewRow(d)), append(sections, p.sections(d))
	}
	return writePage(w, title, d.summary(), g.If(len(d.Logs) > 1, titled("logs", h.Table(rows))), sections)
}

// mostBars is how many statements a page draws in the timeline of a whole log.
const mostBars = 100

// logPage is the part of a page that is about one log.
type logPage struct {
	*diagnose.Diagnosis
	id string
}

func (p logPage) overviewRow(all *Diagnoses) g.Node {
	var counts severityCounts
	for _, f := range p.Findings {
		if f.Severity >= all.MinSeverity {
			counts[f.Severity]++
		}
	}
	extent, _ := wholeLog(p.Diagnosis, p.Matches)
	return h.Tr(h.Td(h.A(h.Href("#"+p.id), escaped(p.Path))), h.Td(escaped(extent)), h.Td(counts.badges()))
}

// timeline has a bar for each statement. Those whose stages are drawn link to them.
func (p logPage) timeline(drawn []diagnose.Match) g.Node {
	heading, rows := wholeLog(p.Diagnosis, drawnMatches(p.Diagnosis, mostBars))
	return titled(heading, h.Table(h.Class("timeline statements"), g.Map(rows, func(row timedStatement) g.Node {
		place := escaped(fmt.Sprint("log line ", row.Ran.Line))
		if slices.ContainsFunc(drawn, func(match diagnose.Match) bool { return match.Ran == row.Ran }) {
			place = h.A(h.Href("#"+lineID(p.id, row.Ran.Line)), place)
		}
		return h.Tr(g.If(row.Ran.Failure != nil, h.Class("failed")), h.Td(place), barCell(row.bar), h.Td(escaped(runHeading(p.Diagnosis, row.Match))))
	})))
}

func (p logPage) sections(all *Diagnoses) g.Node {
	drawn := drawnMatches(p.Diagnosis, mostDrawn)
	var findings g.Group
	for i, f := range p.Findings {
		if f.Severity >= all.MinSeverity {
			findings = append(findings, p.finding(f, fmt.Sprint(p.id, "f", i)))
		}
	}
	stages := titled("stages", legendLine(), g.Map(drawn, p.statement))
	return g.Group{
		g.If(len(all.Logs) > 1, h.H1(h.ID(p.id), escaped(p.Path))),
		g.Iff(len(p.Matches) > 1, func() g.Node { return p.timeline(drawn) }),
		g.If(len(drawn) == 1, stages), // a single statement's timeline is the overview
		g.If(len(findings) > 0, titled("findings", findings)),
		g.If(len(drawn) > 1, stages),
		g.If(len(p.Notes) > 0, titled("limits of this report", bullets(p.Notes))),
	}
}

func (p logPage) finding(f *diagnose.Finding, id string) g.Node {
	place := fmt.Sprintf("%s:%d", p.Path, f.Line)
	quoted := f.File != nil && !p.Echoed
	if quoted {
		place += fmt.Sprintf(", from %s:%d", f.File.Path, f.File.LineNumber(f.Clause.Start))
	}
	if quoted && f.Doubtful {
		place += " (the match is uncertain)"
	}
	finding := card(f.Severity, f.Rule, f.Message, f.Before, f.Options, g.If(f.Advice != "", h.P(escaped(f.Advice))))
	if !quoted {
		return h.Article(h.H3(escaped(place)), finding)
	}
	at := f.File.Written(f.Clause)
	note := findingNote{span: at.Span, severity: f.Severity, card: finding}
	return h.Article(h.H3(escaped(place)), newListing(quoterOf(at.File), id).excerpt(at.Span, []findingNote{note}))
}

func (p logPage) statement(match diagnose.Match) g.Node {
	id := lineID(p.id, match.Ran.Line)
	quoted := match.Statement != nil && !p.Echoed
	heading := fmt.Sprintf("Log line %d: %s", match.Ran.Line, runHeading(p.Diagnosis, match))
	var stages []stageLabel
	rows := g.Map(match.Pairs, func(pair diagnose.Pair) g.Node {
		clause := escaped(prediction(p.Diagnosis, match, pair))
		if quoted && pair.Planned != nil {
			line := match.Statement.File.LineNumber(pair.Planned.Clause().Start)
			stages = append(stages, stageLabel{line: line, name: pair.Ran.Name})
			clause = h.A(h.Href("#"+lineID(id, line)), clause)
		}
		return h.Tr(g.If(pair.Ran.Failed, h.Class("failed")),
			h.Td(escaped(pair.Ran.Name)), barCell(barOf(pair.Ran, diagnose.Length(match.Ran).Value)),
			h.Td(h.Class("number"), g.If(pair.Ran.Seconds.Known, escaped(diagnose.Duration(pair.Ran.Seconds.Value)))),
			h.Td(h.Class("tasks"), escaped(taskCounts(pair.Ran))), h.Td(clause),
		)
	})
	return h.Article(h.ID(id),
		h.H3(escaped(heading)),
		g.If(match.Doubtful, h.P(h.Class("faint"), escaped(doubtfulMatch))),
		h.Table(h.Class("timeline"), rows),
		g.Iff(quoted, func() g.Node {
			at := match.Statement.File.Written(match.Statement.Span)
			return newListing(quoterOf(at.File), id).statement(at.Span, nil, stages)
		}),
	)
}

func barCell(b bar) g.Node {
	if len(b.spans) == 0 {
		return h.Td()
	}
	percent := func(name string, share float64) g.Node { return g.Attr(name, fmt.Sprintf("%.2f%%", 100*share)) }
	return h.Td(h.Class("bar"), h.SVG(h.Role("img"), h.Aria("label", "When it ran"), g.Map(b.spans, func(s timeSpan) g.Node {
		const thinnest = 0.003
		return g.El("rect", h.Class(s.phase.class), percent("x", min(s.from, 1-thinnest)), percent("width", max(s.to-s.from, thinnest)), h.Height("100%"))
	})))
}

func legendLine() g.Node {
	return h.P(h.Class("legend"), g.Map([]phase{waiting, mapping, reducing}, func(ph phase) g.Node {
		return h.Span(h.I(h.Class(ph.class)), escaped(ph.label))
	}))
}
