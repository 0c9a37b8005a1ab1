package report

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"hadvise/advisor/estimate"
	"hadvise/advisor/upgrade"
)

var statusLabels = [upgrade.StatusCount]string{
	upgrade.Ready:       "ready",
	upgrade.Mended:      "mended by --fix",
	upgrade.Conditional: "depends on your data or time zone",
	upgrade.Unchecked:   "not checked in full",
	upgrade.NeedsPerson: "needs a person",
}

func (p page) upgradeSection() g.Node {
	heading, totals := p.upgradeStatuses()
	note := p.readOnlyNote()
	return g.Group{
		titled(heading,
			h.Div(h.Class("tiles"), g.Map(totals, func(t statusTotal) g.Node { return h.Div(h.B(escaped(estimate.Number(t.count))), escaped(t.label)) })),
			g.If(note != "", h.P(escaped(note))),
		),
		g.If(len(p.Upgrade.Causes) > 0, titled("scripts by cause", p.causeTable())),
		g.Map(p.upgradeLists(len(p.Upgrade.Scripts)), func(l upgradeList) g.Node {
			return titled(l.heading, h.Ul(h.Class("long"), g.Map(l.lines, func(line string) g.Node { return h.Li(withCommands(line)) })))
		}),
	}
}

// causeTable has a row for each cause, which opens into links to its findings.
func (p page) causeTable() g.Node {
	causes, places := p.Upgrade.Causes, map[*upgrade.Cause][]placed{}
	for file, f := range p.Shown() {
		cause := p.Upgrade.CauseOf(f)
		places[cause] = append(places[cause], placed{file, f})
	}
	var rows g.Group
	for i, c := range causes {
		if i == 0 || causes[i-1].Group != c.Group {
			rows = append(rows, h.Tr(h.Class("group"),
				h.Th(escaped(c.Group.Title())), numberHeading("need a person"), numberHeading("mended by --fix"), numberHeading("info")))
		}
		var label g.Node = g.Group{escaped(c.Name + " "), h.Code(h.Class("faint"), escaped(c.Rule))}
		if len(places[c]) > 0 {
			label = p.places(label, places[c])
		}
		rows = append(rows, h.Tr(h.Td(label),
			numberCell(int64(c.Left)), numberCell(int64(c.Fixed)), numberCell(int64(c.Noted))))
	}
	return h.Table(rows)
}
