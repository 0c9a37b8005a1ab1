package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"hadvise/advisor"
	"hadvise/advisor/estimate"
	"hadvise/advisor/plan"
	"hadvise/sqlsets/source"
)

const (
	// mostOpen is how many files a page may have and still show them unfolded.
	mostOpen = 3
	// mostInFolder is how many scripts are listed together. More are sorted into their folders, which unfold.
	mostInFolder = 40
)

// shownScript is a file with the parts of it that the page shows.
type shownScript struct {
	file   *advisor.Result
	blocks []*block
}

// block is a statement with its findings, or a finding that lies outside any statement.
type block struct {
	statement *advisor.Statement
	span      source.Span
	findings  []*advisor.Finding
	// drawn says that the page shows the statement's plan.
	drawn bool
}

func (p page) scriptsSection() g.Node {
	var scripts []shownScript
	var quiet []string
	for _, file := range p.unskipped() {
		if blocks := p.blocksOf(file); len(blocks) > 0 {
			scripts = append(scripts, shownScript{file, blocks})
		} else {
			quiet = append(quiet, file.File.Path)
		}
	}
	return titled("scripts", p.scriptList(scripts, 1), g.If(len(quiet) > 0, h.Details(h.Class("script"),
		h.Summary(h.Class("faint"), escaped(estimate.Count(int64(len(quiet)), "script")+" with no finding to show")), bullets(quiet),
	)))
}

// scriptList lists scripts whose paths agree above a depth. A long list is split by the folders at that depth.
func (p page) scriptList(scripts []shownScript, depth int) (list g.Group) {
	byFolder := map[string][]shownScript{}
	for _, s := range scripts {
		if folder := folderOf(s.file, depth); len(scripts) > mostInFolder && (depth == 1 || folder != folderOf(s.file, depth-1)) {
			byFolder[folder] = append(byFolder[folder], s)
		} else {
			list = append(list, onDemand(func() g.Node { return p.script(s) }))
		}
	}
	if len(byFolder) == 1 && len(list) == 0 {
		return p.scriptList(scripts, depth+1)
	}
	return append(g.Map(slices.Sorted(maps.Keys(byFolder)), func(folder string) g.Node {
		inside := byFolder[folder]
		return h.Details(h.Class("folder"),
			h.Summary(h.Span(escaped(folder)), h.Small(escaped(estimate.Count(int64(len(inside)), "script"))), findingsIn(inside...).badges()),
			h.Div(p.scriptList(inside, depth+1)))
	}), list...)
}

func findingsIn(scripts ...shownScript) (counts severityCounts) {
	for _, s := range scripts {
		for _, b := range s.blocks {
			for _, f := range b.findings {
				counts[f.Severity]++
			}
		}
	}
	return counts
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

func (p page) script(s shownScript) g.Node {
	listing := newListing(quoterFor(s.file), p.idOf(s.file))
	status, hasStatus := p.statuses[s.file.File.Path]
	return h.Details(h.Class("script"), h.ID(listing.id), g.If(len(p.Files) <= mostOpen, g.Attr("open")),
		h.Summary(h.Span(escaped(s.file.File.Path)), findingsIn(s).badges(), g.If(hasStatus, h.Small(escaped(statusLabels[status])))),
		g.Map(s.blocks, func(b *block) g.Node { return p.block(listing, b) }),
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
