package report

import (
	"cmp"
	"fmt"
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"hadvise/advisor"
	"hadvise/advisor/estimate"
	"hadvise/advisor/plan"
	"hadvise/advisor/policy"
	"hadvise/sqlsets/source"
)

// mostOpen is how many files a page may have and still show them unfolded.
const mostOpen = 3

// block is a statement with its findings, or a finding that lies outside any statement.
type block struct {
	statement *advisor.Statement
	span      source.Span
	findings  []*advisor.Finding
	// drawn says that the page shows the statement's plan.
	drawn bool
}

func (p page) scriptsSection() g.Node {
	var files []g.Node
	var quiet []string
	for _, file := range p.unskipped() {
		if blocks := p.blocksOf(file); len(blocks) > 0 {
			files = append(files, onDemand(func() g.Node { return p.script(file, blocks) }))
		} else {
			quiet = append(quiet, file.File.Path)
		}
	}
	return titled("scripts", g.Group(files), g.If(len(quiet) > 0, h.Details(h.Class("script"),
		h.Summary(h.Class("faint"), escaped(estimate.Count(int64(len(quiet)), "script")+" with no finding to show")), bullets(quiet),
	)))
}

// blocksOf chooses what to show of a file. If the report leaves out plans, a graph is still drawn for the heaviest statements.
func (p page) blocksOf(file *advisor.Result) (blocks []*block) {
	of := map[*advisor.Statement]*block{}
	for _, s := range file.Statements {
		heavy := slices.ContainsFunc(p.overview.heaviest, func(l load) bool { return l.Statement == s })
		of[s] = &block{statement: s, span: s.Span, drawn: s.HasQuery() && (p.Plan != PlanNone || heavy)}
		blocks = append(blocks, of[s])
	}
	for _, f := range file.Findings {
		if f.Severity < p.MinSeverity && !p.showsAsWaiting(f) {
			continue
		}
		b := of[f.Statement]
		if b == nil || !b.span.Contains(f.Span) {
			b = &block{span: f.Span}
			blocks = append(blocks, b)
		}
		b.findings = append(b.findings, f)
	}
	blocks = slices.DeleteFunc(blocks, func(b *block) bool { return !b.drawn && len(b.findings) == 0 })
	slices.SortStableFunc(blocks, func(a, b *block) int { return cmp.Compare(a.span.Start, b.span.Start) })
	return blocks
}

func (p page) script(file *advisor.Result, blocks []*block) g.Node {
	var counts [policy.Error + 1]int64
	for _, b := range blocks {
		for _, f := range b.findings {
			counts[f.Severity]++
		}
	}
	var badges g.Group
	for severity := policy.Error; severity >= policy.Info; severity-- {
		if counts[severity] > 0 {
			badges = append(badges, badge(severity, countFindings(counts[severity], "", severity)))
		}
	}
	listing := newListing(file.File, p.idOf(file))
	return h.Details(h.Class("script"), h.ID(listing.id), g.If(len(p.Files) <= mostOpen, g.Attr("open")),
		h.Summary(h.Span(escaped(file.File.Path)), badges),
		g.Map(blocks, func(b *block) g.Node { return p.block(listing, b) }),
	)
}

func (p page) block(listing *listing, b *block) g.Node {
	var notes []findingNote
	for _, f := range b.findings {
		waits := g.If(p.showsAsWaiting(f), h.P(h.Class("faint"), escaped("This matters only if the tables are large or skewed. Give their sizes or column statistics to find out.")))
		note := findingNote{span: f.Span, severity: f.Severity, message: f.Message}
		note.card = card(f.Severity, f.Rule, f.Message, planOf(f), f.Options, waits)
		if f.Rule == advisor.UnreadableScript.ID {
			return h.Article(h.ID(lineID(listing.id, listing.file.LineOf(f.Span.Start))), note.card)
		}
		notes = append(notes, note)
	}
	if !b.drawn {
		return h.Article(listing.excerpt(b.span, notes))
	}
	s := b.statement
	stages := each(s.Plan.Stages, func(stage *plan.Stage) stageLabel {
		return stageLabel{line: stage.Line, name: fmt.Sprint("stage ", stage.Number), bottleneck: stage == s.Plan.Bottleneck}
	})
	return h.Article(
		h.H3(listing.anchor(s.Line()), escaped(fmt.Sprintf("Line %d: %s ", s.Line(), Heading(s))), h.Span(h.Class("faint"), escaped(planBasis(s)))),
		planFigure(s.Plan, listing.id),
		listing.statement(b.span, notes, stages),
	)
}

func planOf(f *advisor.Finding) *plan.Plan {
	if f.Statement == nil {
		return nil
	}
	return f.Statement.Plan
}
