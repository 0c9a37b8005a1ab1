package report

import (
	"fmt"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"hadvise/advisor/delta"
	"hadvise/advisor/estimate"
	"hadvise/advisor/policy"
)

// mostPlaces bounds the links under one row of the overview. The files below have every finding.
const mostPlaces = 200

func (p page) overviewSection() g.Node {
	o := p.overview
	changes := each(p.planChanges(), func(c *delta.PlanChange) string { return changeSentence(c, asTyped, Printable, Printable) })
	return g.Group{
		h.Div(h.Class("pair"), p.tallySection("findings by rule", o.rules), g.If(len(o.folders) > 1, p.tallySection("findings by folder", o.folders))),
		g.If(len(changes) > 0, titled("plans that change", bullets(changes))),
		g.Iff(len(o.heaviest) > 0, func() g.Node {
			return titled(o.heaviestTitle(), h.Table(g.Map(o.heaviest, func(l load) g.Node {
				return h.Tr(
					h.Td(p.link(l.file, l.Line(), fmt.Sprintf("%s:%d", l.File.Path, l.Line()))),
					h.Td(escaped(Heading(l.Statement))),
					h.Td(escaped(l.work())),
				)
			})))
		}),
	}
}

func (p page) tallySection(title string, tallies []tally) g.Node {
	if len(tallies) == 0 {
		return nil
	}
	var severities []policy.Severity
	for severity := policy.Error; severity >= p.MinSeverity; severity-- {
		severities = append(severities, severity)
	}
	return titled(title, h.Table(
		h.Tr(h.Th(), g.Map(severities, func(s policy.Severity) g.Node { return numberHeading(severityHeading(s)) }), numberHeading("files")),
		g.Map(tallies, func(t tally) g.Node {
			return h.Tr(
				h.Td(p.places(escaped(t.name), t.places)),
				g.Map(severities, func(s policy.Severity) g.Node { return numberCell(t.counts[s]) }),
				numberCell(t.files),
			)
		}),
	))
}

func numberHeading(label string) g.Node { return h.Th(h.Class("number"), escaped(label)) }

// places is a label that opens into links to findings.
func (p page) places(label g.Node, places []placed) g.Node {
	more := int64(len(places) - mostPlaces)
	return h.Details(h.Summary(label), h.Ul(h.Class("places"),
		g.Map(places[:min(len(places), mostPlaces)], func(at placed) g.Node {
			line := at.file.File.LineOf(at.Span.Start)
			return h.Li(p.link(at.file, line, fmt.Sprintf("%s:%d", at.file.File.Path, line)))
		}),
		g.If(more > 0, h.Li(escaped("and "+estimate.Number(more)+" more"))),
	))
}

// limitsSection says what was skipped, and what else limits the advice.
func (p page) limitsSection() g.Node {
	skips, notes := p.skipsByReason(), p.Notes()
	if len(skips)+len(notes) == 0 {
		return nil
	}
	return titled("limits of this report",
		g.Map(notes, func(note string) g.Node { return h.P(withCommands(note)) }),
		g.Map(skips, func(group []Skip) g.Node {
			return h.Details(h.Summary(escaped(strings.TrimSuffix(skipHeading(group), ":"))), bullets(each(group, func(s Skip) string { return s.withLine(s.Path) })))
		}),
	)
}
