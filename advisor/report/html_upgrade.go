package report

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"hadvise/advisor/estimate"
	"hadvise/advisor/upgrade"
)

func (p page) upgradeSection() g.Node {
	heading, totals := p.upgradeStatuses()
	return g.Group{
		titled(heading,
			h.Div(h.Class("tiles"), g.Map(totals, func(t statusTotal) g.Node { return h.Div(h.B(escaped(estimate.Number(t.count))), escaped(t.label)) })),
			g.If(p.readOnlyNote() != "", h.P(escaped(p.readOnlyNote()))),
		),
		g.If(len(p.Upgrade.Causes) > 0, titled("scripts by cause", causeTable(p.Upgrade.Causes))),
		g.Map(p.upgradeLists(), func(l upgradeList) g.Node {
			return titled(l.heading, h.Ul(g.Map(l.lines, func(line string) g.Node { return h.Li(withCommands(line)) })))
		}),
	}
}

func causeTable(causes []*upgrade.Cause) g.Node {
	var rows g.Group
	for i, c := range causes {
		if i == 0 || causes[i-1].Group != c.Group {
			rows = append(rows, h.Tr(h.Class("group"),
				h.Th(escaped(c.Group.Title())), numberHeading("need a person"), numberHeading("mended by --fix"), numberHeading("info")))
		}
		rows = append(rows, h.Tr(h.Td(escaped(c.Name+" "), h.Code(h.Class("faint"), escaped(c.Rule))),
			numberCell(int64(c.Left)), numberCell(int64(c.Fixed)), numberCell(int64(c.Noted))))
	}
	return h.Table(rows)
}
