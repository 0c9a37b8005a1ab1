package report

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"unicode"

	"hadvise/advisor"
	"hadvise/advisor/delta"
	"hadvise/advisor/plan"
)

// Mermaid draws one flowchart with a box for each plan: its jobs on MapReduce, and its vertices
// on Tez. After a comparison it draws the plans that changed, before and after.
func Mermaid(w io.Writer, r *Report) error {
	var chart flowchart
	for _, change := range r.planChanges() {
		chart.change(change, fmt.Sprintf("%s:%d ", change.After.File.Path, change.After.Line()))
	}
	if r.Since == nil {
		for _, file := range r.Files {
			chart.script(file)
		}
	}
	for _, s := range r.Skips() {
		chart.node("[%s]", s.withLine(s.Path), "skipped ("+s.Reason+")")
	}
	_, err := io.WriteString(w, chart.String())
	return err
}

type flowchart struct {
	body strings.Builder
	ids  int
}

func (c *flowchart) String() string { return "flowchart TB\n" + c.body.String() }

// script draws a file's plans, and a box for each file or statement that was not read.
func (c *flowchart) script(file *advisor.Result) {
	if file.Failure.Kind == advisor.Unreadable {
		c.node("[%s]", file.File.Path, "not read")
	}
	for _, s := range file.Statements {
		place := fmt.Sprintf("%s:%d", s.File.Path, s.Line())
		if s.HasQuery() {
			c.plan(place+" "+Heading(s), s.Plan)
		} else if !s.Analysed() {
			c.node("[%s]", place, "not analysed")
		}
	}
}

func (c *flowchart) change(change *delta.PlanChange, prefix string) {
	if change.Before != nil {
		c.plan(prefix+"before", change.Before.Plan)
	}
	c.plan(prefix+"after", change.After.Plan)
}

func (c *flowchart) plan(title string, p *plan.Plan) {
	c.ids++
	fmt.Fprintf(&c.body, "  subgraph n%d[%s]\n", c.ids, mermaidLabel(title))
	switch {
	case len(p.Stages) == 0:
		c.node("[%s]", planRows(p, PlanBrief)[0].text)
	case len(p.Vertices) > 0:
		c.vertices(p)
	default:
		c.stages(p)
	}
	if p.Truncated && len(p.Stages) > 0 {
		c.node("[%s]", "this plan is incomplete")
	}
	c.body.WriteString("  end\n")
}

func (c *flowchart) stages(p *plan.Plan) {
	ids := map[*plan.Stage]int{}
	for _, stage := range p.Stages {
		ids[stage] = c.node("[%s]", stage.Name, stageMappers(stage), stageReducers(stage))
		for _, table := range stage.Tables {
			c.edge(c.table(table), ids[stage], plan.ByFiles)
		}
		for _, table := range stage.SideTables {
			c.edge(c.table(table), ids[stage], plan.ByBroadcast)
		}
		for _, input := range stage.Inputs {
			c.edge(ids[input.From], ids[stage], input.Kind)
		}
	}
	c.writes(p, func(stage *plan.Stage) int { return ids[stage] })
}

func (c *flowchart) vertices(p *plan.Plan) {
	ids, last := map[*plan.Vertex]int{}, map[*plan.Stage]int{}
	for _, vertex := range p.Vertices {
		tasks := "tasks unknown"
		if vertex.Tasks.Known {
			tasks = vertex.Tasks.Count("task")
		}
		ids[vertex] = c.node("[%s]", vertex.Name, tasks)
		last[vertex.Stage] = ids[vertex]
		if vertex.Table != "" {
			c.edge(c.table(vertex.Table), ids[vertex], plan.ByFiles)
		}
		for _, input := range vertex.Inputs {
			c.edge(ids[input.From], ids[vertex], input.Kind)
		}
	}
	c.writes(p, func(stage *plan.Stage) int { return last[stage] })
}

func (c *flowchart) writes(p *plan.Plan, writer func(*plan.Stage) int) {
	for _, write := range p.Writes {
		target := c.table(cmp.Or(write.Target, "a directory"), writtenFiles(write))
		for _, stage := range write.Stages {
			c.edge(writer(stage), target, plan.ByFiles)
		}
	}
}

func (c *flowchart) table(lines ...string) int { return c.node("[(%s)]", lines...) }

func (c *flowchart) node(shape string, lines ...string) int {
	c.ids++
	fmt.Fprintf(&c.body, "    n%d"+shape+"\n", c.ids, mermaidLabel(lines...))
	return c.ids
}

func (c *flowchart) edge(from, to int, kind plan.Movement) {
	arrow := "-->"
	switch kind {
	case plan.ByBroadcast:
		arrow = "-.->|broadcast|"
	case plan.ByShuffle:
		arrow = "-->|shuffle|"
	}
	fmt.Fprintf(&c.body, "    n%d %s n%d\n", from, arrow, to)
}

// mermaidLabel quotes lines, with an entity code for each character that could be markup.
func mermaidLabel(lines ...string) string {
	return `"` + strings.Join(each(lines, func(line string) string {
		var text strings.Builder
		for _, c := range Printable(line) {
			if unicode.IsLetter(c) || unicode.IsDigit(c) || strings.ContainsRune(" .,_-/()", c) {
				text.WriteRune(c)
			} else {
				fmt.Fprintf(&text, "#%d;", c)
			}
		}
		return text.String()
	}), "<br>") + `"`
}
