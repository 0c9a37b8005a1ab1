package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"hadvise/advisor/plan"
)

// The measures of a stage graph, in pixels.
const (
	// The boxes of the widest row share pageWidth, and none is wider than widestBox.
	pageWidth, widestBox = 1200, 560
	// mostAcross is how many boxes fit in a row with legible text.
	mostAcross = 4
	boxHeight  = 92
	// letterWidth allows for a wide font.
	letterWidth        = 6.8
	gapAcross, gapDown = 20, 40
	boxPadding         = 10
	// mostBoxes is the most stages that are drawn. Nobody could follow a larger graph, so its stages are listed.
	mostBoxes = 150
)

type point struct{ x, y int }

// layout gives each stage the top left corner of its box.
type layout struct {
	at       map[*plan.Stage]point
	boxWidth int
	size     point
}

// planFigure draws a plan's stages, each as a link to its line, with the text report's notes as the caption.
func planFigure(p *plan.Plan, fileID string) g.Node {
	if len(p.Stages) == 0 || len(p.Stages) > mostBoxes {
		return bullets(each(planRows(p, PlanBrief), func(row planRow) string { return row.text }))
	}
	var caption g.Group
	if line := bottleneckLine(p); line != "" {
		caption = append(caption, h.P(h.A(h.Class("bottleneck"), h.Href("#"+lineID(fileID, p.Bottleneck.Line)), escaped(capitalized(line)+"."))))
	}
	if line := missingLine(p); line != "" {
		caption = append(caption, h.P(h.Class("faint"), withCommands(capitalized(line)+".")))
	}
	if p.Truncated {
		caption = append(caption, h.P(escaped("This plan is incomplete: "+planLimits+".")))
	}
	return h.Figure(h.FigCaption(caption), h.Div(h.Class("graph"), stageGraph(p, fileID)), g.If(len(p.Stages) > 1, h.Small(escaped(graphLegend(p)))))
}

// graphLegend explains the marks that a plan's graph has.
func graphLegend(p *plan.Plan) string {
	legend := "Rows flow downwards, and each stage links to its line."
	for _, stage := range p.Stages {
		if slices.ContainsFunc(stage.Inputs, func(input plan.Edge) bool { return input.Kind == plan.ByBroadcast }) {
			legend += " A dashed line is a broadcast."
			break
		}
	}
	if p.Bottleneck != nil {
		legend += " A bar shows how much the stage's busiest task reads."
	}
	return legend
}

func stageGraph(p *plan.Plan, fileID string) g.Node {
	l := layOut(p.Stages)
	var edges, boxes g.Group
	for _, stage := range p.Stages {
		for _, input := range stage.Inputs {
			edges = append(edges, l.edge(l.at[input.From], l.at[stage], input.Kind))
		}
		boxes = append(boxes, l.box(p, stage, fileID))
	}
	return h.SVG(h.Role("group"), h.Aria("label", "The stages of the plan"),
		g.Attr("viewBox", fmt.Sprintf("-2 -2 %d %d", l.size.x+4, l.size.y+4)),
		// In a narrow window a graph shrinks while its text stays legible, and then scrolls.
		h.Style(fmt.Sprintf("max-width:%dpx;min-width:%dpx", l.size.x+4, l.size.x*3/4)),
		edges, boxes)
}

// layOut puts each stage in the first row above its readers that is not full, and as directly above them as there
// is room for.
func layOut(stages []*plan.Stage) layout {
	height, readers := map[*plan.Stage]int{}, map[*plan.Stage][]*plan.Stage{}
	var rows [][]*plan.Stage
	for _, stage := range slices.Backward(stages) {
		for height[stage] < len(rows) && len(rows[height[stage]]) == mostAcross {
			height[stage]++
		}
		if height[stage] == len(rows) {
			rows = append(rows, nil)
		}
		rows[height[stage]] = append(rows[height[stage]], stage)
		for _, input := range stage.Inputs {
			height[input.From] = max(height[input.From], height[stage]+1)
			readers[input.From] = append(readers[input.From], stage)
		}
	}
	across := len(slices.MaxFunc(rows, func(a, b []*plan.Stage) int { return len(a) - len(b) }))
	boxWidth := min(pageWidth/across-gapAcross, widestBox)
	at, size, step := map[*plan.Stage]point{}, point{}, boxWidth+gapAcross
	wanted := func(stage *plan.Stage) (x int) {
		for _, reader := range readers[stage] {
			x += at[reader].x
		}
		return x / max(len(readers[stage]), 1)
	}
	for level, row := range rows {
		slices.SortFunc(row, func(a, b *plan.Stage) int { return cmp.Or(wanted(a)-wanted(b), a.Number-b.Number) })
		for i, stage := range row {
			// Boxes keep to a grid, whose gaps are lanes for the long edges.
			x := min(wanted(stage)/step*step, (across-len(row)+i)*step)
			if i > 0 {
				x = max(x, at[row[i-1]].x+step)
			}
			at[stage] = point{x, (len(rows) - 1 - level) * (boxHeight + gapDown)}
			size = point{max(size.x, x+boxWidth+gapAcross/2), max(size.y, at[stage].y+boxHeight)}
		}
	}
	return layout{at, boxWidth, size}
}

func (l layout) edge(from, to point, kind plan.Movement) g.Node {
	x0, y0, x1, y1 := from.x+l.boxWidth/2, from.y+boxHeight, to.x+l.boxWidth/2, to.y
	path := fmt.Sprintf("M%d %dC%d %d %d %d %d %d", x0, y0, x0, y0+gapDown, x1, y1-gapDown, x1, y1)
	if y1-y0 > gapDown { // it passes other rows, so it goes down beside the boxes
		side := from.x + l.boxWidth + gapAcross/2
		path = fmt.Sprintf("M%d %dQ%d %d %d %dV%dQ%d %d %d %d", x0, y0, side, y0+gapDown/3, side, y0+gapDown, y1-gapDown, side, y1-gapDown/3, x1, y1)
	}
	return g.El("path", h.Class("edge "+string(kind)), g.Attr("d", path), g.El("title", escaped(string(kind))))
}

func (l layout) box(p *plan.Plan, stage *plan.Stage, fileID string) g.Node {
	at, room := l.at[stage], int(float64(l.boxWidth-2*boxPadding)/letterWidth)
	class, title := "stage", fmt.Sprintf("Stage %d · line %d", stage.Number, stage.Line)
	if stage == p.Bottleneck {
		class, title = "stage bottleneck", title+" · bottleneck"
	}
	counts, purpose, _ := strings.Cut(stageReducers(stage), " for ")
	if !stage.Mappers.Is(0) || len(stage.Inputs) == 0 {
		counts = stageMappers(stage) + " → " + counts
	}
	if displayWidth(counts) > room && stage.Mappers.Known && stage.Reducers.Known {
		counts = stage.Mappers.Expect("mapper") + " → " + stage.Reducers.Expect("reducer") // the tooltip has the ranges
	}
	if displayWidth(counts) > room {
		counts = strings.ReplaceAll(counts, "about ", "~")
	}
	var lines g.Group
	for i, line := range []string{title, stageInput(stage), counts, purpose} {
		lines = append(lines, g.El("text", pixels("x", boxPadding), pixels("y", 20+18*i), escaped(clip(line, room))))
	}
	return g.El("a", h.Class(class), h.Href("#"+lineID(fileID, stage.Line)),
		g.El("title", escaped(stageLine(stage))),
		g.El("g", g.Attr("transform", fmt.Sprintf("translate(%d %d)", at.x, at.y)),
			g.El("rect", pixels("width", l.boxWidth), pixels("height", boxHeight), pixels("rx", 6)),
			lines, l.loadBar(p, stage)))
}

// loadBar shows what a stage's busiest task reads, as a share of what the bottleneck's does.
func (l layout) loadBar(p *plan.Plan, stage *plan.Stage) g.Node {
	if p.Bottleneck == nil || p.Bottleneck.Busiest.Bytes.Expected == 0 || len(p.Stages) == 1 {
		return nil
	}
	share := min(float64(stage.Busiest.Bytes.Expected)/float64(p.Bottleneck.Busiest.Bytes.Expected), 1)
	bar := func(class string, share float64) g.Node {
		return g.El("rect", h.Class(class), pixels("x", boxPadding), pixels("y", boxHeight-boxPadding), pixels("height", 4),
			pixels("width", max(2, int(share*float64(l.boxWidth-2*boxPadding)))))
	}
	return g.Group{bar("track", 1), bar("load", share)}
}

func pixels(name string, n int) g.Node { return g.Attr(name, strconv.Itoa(n)) }
