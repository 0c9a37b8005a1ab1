package report

import (
	"bufio"
	_ "embed"
	"fmt"
	"io"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"hadvise/advisor"
	"hadvise/advisor/estimate"
	"hadvise/advisor/plan"
	"hadvise/advisor/policy"
	"hadvise/advisor/upgrade"
)

//go:embed html.css
var styleSheet string

// HTML writes one page that needs no network and runs no script: the overview, and then each file.
func HTML(w io.Writer, r *Report) error {
	p := newPage(r)
	title, opening := "hadvise report", p.overviewSection()
	if r.Upgrade != nil {
		title, opening = "hadvise upgrade", g.Group{p.upgradeSection(), opening}
	}
	if len(r.Files) == 1 {
		title += ": " + r.Files[0].File.Path
	}
	return writePage(w, title, r.Summary(), opening, p.limitsSection(), g.If(!r.OnlyOverview, p.scriptsSection()))
}

// page is a report with what its parts need to link to each other.
type page struct {
	*Report
	overview overview
	numbers  map[*advisor.Result]int
	// statuses has the status of each script in an upgrade, by its path.
	statuses map[string]upgrade.Status
}

func newPage(r *Report) page {
	p := page{r, r.overview(), map[*advisor.Result]int{}, map[string]upgrade.Status{}}
	if r.Upgrade != nil {
		p.overview.heaviest = nil // the heaviest statements say nothing about an upgrade
		for _, script := range r.Upgrade.Scripts {
			p.statuses[script.Path] = script.Status
		}
	}
	for i, file := range r.Files {
		p.numbers[file] = i + 1
	}
	return p
}

func (p page) idOf(file *advisor.Result) string { return fmt.Sprint("f", p.numbers[file]) }

// link leads to a line of a file. On a page with only the overview, it is plain text.
func (p page) link(file *advisor.Result, line int, label string) g.Node {
	if p.OnlyOverview {
		return escaped(label)
	}
	return h.A(h.Href("#"+lineID(p.idOf(file), line)), escaped(label))
}

func lineID(fileID string, line int) string { return fmt.Sprint(fileID, "-", line) }

func writePage(w io.Writer, title, summary string, sections ...g.Node) error {
	out := bufio.NewWriterSize(w, 64<<10)
	err := h.Doctype(h.HTML(h.Lang("en"),
		h.Head(
			h.Meta(h.Charset("utf-8")),
			// Should escaping ever fail, the browser still runs and fetches nothing.
			h.Meta(g.Attr("http-equiv", "Content-Security-Policy"), h.Content("default-src 'none'; style-src 'unsafe-inline'; img-src data:")),
			h.Meta(h.Name("viewport"), h.Content("width=device-width, initial-scale=1")),
			h.Link(h.Rel("icon"), h.Href("data:,")),
			h.TitleEl(escaped(title)),
			h.StyleEl(g.Raw(styleSheet)),
		),
		h.Body(h.Header(h.H1(escaped(title)), h.P(escaped(summary))), h.Main(sections...)),
	)).Render(out)
	if err != nil {
		return err
	}
	_, _ = out.WriteString("\n")
	return out.Flush()
}

// escaped turns text into a node. It is the only way in which text gets onto a page.
func escaped(words string) g.Node { return g.Text(Printable(words)) }

// withCommands shows a sentence, with the parts in backquotes as code.
func withCommands(sentence string) g.Node {
	var parts g.Group
	for i, part := range strings.Split(sentence, "`") {
		if i%2 == 1 {
			parts = append(parts, h.Code(escaped(part)))
		} else {
			parts = append(parts, escaped(part))
		}
	}
	return parts
}

// onDemand builds a node only while it is written, so that a large page is never in memory whole.
func onDemand(build func() g.Node) g.Node {
	return g.NodeFunc(func(w io.Writer) error { return build().Render(w) })
}

func titled(title string, parts ...g.Node) g.Node {
	return h.Section(h.H2(escaped(capitalized(title))), g.Group(parts))
}

func capitalized(words string) string { return strings.ToUpper(words[:1]) + words[1:] }

func bullets(lines []string) g.Node {
	return h.Ul(g.Map(lines, func(line string) g.Node { return h.Li(escaped(line)) }))
}

func badge(severity policy.Severity, label string) g.Node {
	return h.Span(h.Class("badge "+severity.String()), escaped(label))
}

func (counts severityCounts) badges() (badges g.Group) {
	for severity := policy.Error; severity >= policy.Info; severity-- {
		if counts[severity] > 0 {
			badges = append(badges, badge(severity, countFindings(counts[severity], "", severity)))
		}
	}
	return badges
}

// card is a finding with its options. extra comes after the message.
func card(severity policy.Severity, rule, message string, before *plan.Plan, options []advisor.Option, extra ...g.Node) g.Node {
	return h.Div(h.Class("card "+severity.String()),
		h.Div(badge(severity, severity.String()), h.Code(escaped(rule))),
		h.P(escaped(message)),
		g.Group(extra),
		g.Group(each(options, func(option advisor.Option) g.Node {
			effect := Effect(before, option.Plan)
			return h.Div(h.Class("option"),
				h.Code(escaped(option.Title)), g.If(effect != "", h.Span(escaped(" → "+effect))),
				g.Map(Caveats(option), func(caveat string) g.Node { return h.Small(escaped(caveat)) }),
			)
		})),
	)
}

func numberCell(n int64) g.Node {
	if n == 0 {
		return h.Td(h.Class("number faint"), escaped("–"))
	}
	return h.Td(h.Class("number"), escaped(estimate.Number(n)))
}
