package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"hadvise/advisor"
	"hadvise/advisor/analysis"
	"hadvise/advisor/estimate"
	"hadvise/advisor/plan"
	"hadvise/advisor/tune"
)

// Tuning is tune's answer for one statement.
type Tuning struct {
	// Statement must have been through advisor.Locate.
	Statement *analysis.Planned
	tune.Answer
	// Written, if not nil, gives an option the edits that make it in the statement's host file.
	Written func(advisor.Option) advisor.Option
}

// tuningText gathers the lines of an answer.
type tuningText struct {
	Tuning
	strings.Builder
}

// Text writes the lines to paste and the plan that they lead to.
func (t Tuning) Text(w io.Writer) error {
	out := &tuningText{Tuning: t}
	out.line("%s:%d  %s", t.Statement.File.Path, t.Statement.Line(), queryHeading(t.Statement))
	if len(t.Goals) == 0 {
		out.improvements()
	} else {
		out.counts()
	}
	_, err := io.WriteString(w, out.String())
	return err
}

func (t *tuningText) line(format string, args ...any) {
	t.WriteString(Printable(t.Statement.Secrets().Redact(fmt.Sprintf(format, args...))) + "\n")
}

func (t *tuningText) paragraph(format string, args ...any) {
	t.line("")
	t.line(format, args...)
}

// counts writes the answer to some goals.
func (t *tuningText) counts() {
	wanted := t.listed(func(_ int, g tune.Aimed) string { return estimate.Count(g.Count, string(g.Quantity)) })
	t.line("  now: %s", t.listed(func(_ int, g tune.Aimed) string { return g.Now.Count(string(g.Quantity)) + t.placeOfGoal(g) }))
	if t.Undecided {
		t.paragraph("The changes for %s cannot be worked out. %s", wanted, t.Reason)
	} else if !t.Reached {
		t.paragraph("%s cannot be reached. %s", wanted, t.Reason)
	}
	for i, s := range t.Solutions {
		lead := t.lead(i)
		if len(s.Edits) == 0 {
			t.paragraph("%s: keep the statement as it is.", lead)
			continue
		}
		t.paragraph("%s:", lead)
		t.edits(s)
		t.stages(s.Plan)
		t.caveats(s)
	}
}

// listed joins a phrase for each goal.
func (t *tuningText) listed(phrase func(int, tune.Aimed) string) string {
	phrases := make([]string, len(t.Goals))
	for i, g := range t.Goals {
		phrases[i] = phrase(i, g)
	}
	if last := len(phrases) - 1; last > 0 {
		return strings.Join(phrases[:last], ", ") + " and " + phrases[last]
	}
	return phrases[0]
}

func (t *tuningText) placeOfGoal(g tune.Aimed) (place string) {
	if g.Table != "" {
		place = " for " + g.Table
	}
	if g.Stage != nil && len(t.Statement.Plan.Stages) > 1 {
		place += fmt.Sprint(" in stage ", g.Stage.Number)
	}
	return place
}

// lead introduces a solution by its counts, or by what it has over the one before.
func (t *tuningText) lead(at int) string {
	s := t.Solutions[at]
	span := func(count estimate.Estimate) string {
		if count.Exact() {
			return ""
		}
		return fmt.Sprintf(" (%s to %s, depending on the run)", estimate.Number(count.Min), estimate.Number(count.Max))
	}
	counts := t.listed(func(i int, g tune.Aimed) string {
		return estimate.Count(s.Counts[i].Expected, string(g.Quantity)) + span(s.Counts[i])
	})
	switch {
	case !t.Reached:
		return "The nearest is " + counts
	case at == 0:
		return "For " + counts
	}
	lead := "Or, with fewer changes"
	if before := t.Solutions[at-1]; s.Setbacks < before.Setbacks {
		lead = "Or, with less harm to the other stages"
	} else if s.Setbacks > before.Setbacks {
		lead = "Or, with a more certain count but far more work"
	}
	if len(t.Goals) > 1 {
		return lead + ", for " + counts
	}
	return lead + span(s.Counts[0])
}

// improvements writes the answer of a search without a goal.
func (t *tuningText) improvements() {
	if len(t.Solutions) > 0 {
		t.paragraph("Before:")
	}
	t.stages(t.Statement.Plan)
	if t.Undecided {
		t.paragraph("The work cannot be measured. %s", t.Reason)
	} else if len(t.Solutions) == 0 {
		t.paragraph("hadvise found no better plan. %s", t.Reason)
	}
	for i, s := range t.Solutions {
		lead := "The best plan found"
		if i > 0 {
			lead = "Or, with safe changes only"
		}
		t.paragraph("%s, which %s:", lead, t.gain(s))
		t.edits(s)
		t.line("After:")
		t.stages(s.Plan)
		t.caveats(s)
		t.comparison(s.Work)
	}
	if len(t.Left) > 0 {
		t.paragraph("These warnings about speed remain. To see their options, run plain `hadvise` on the script, with the same sizes and settings:")
	}
	for _, left := range t.Left {
		t.line("  %s (%s)", left.Message, left.Rule)
	}
}

// gain says what a solution saves and fixes.
func (t *tuningText) gain(s tune.Solution) string {
	var gains []string
	if len(s.Mends) > 0 {
		gains = append(gains, "fixes "+strings.Join(s.Mends, ", "))
	}
	switch saved := int(100 * (1 - float64(s.Work.Total)/float64(max(t.Work.Total, 1)))); {
	case saved > 0:
		gains = append(gains, fmt.Sprintf("takes %d%% less work", saved))
	case saved < 0:
		gains = append(gains, fmt.Sprintf("takes %d%% more work", -saved))
	default:
		gains = append(gains, "takes about the same work")
	}
	return strings.Join(gains, " and ")
}

func (t *tuningText) comparison(after tune.Work) {
	cells := func(w tune.Work) []string {
		busiest := estimate.Size(w.BusiestBytes) + ", " + estimate.Count(w.BusiestRows, "row")
		return []string{busiest, estimate.Size(w.Shuffled), estimate.Number(w.Tasks), estimate.Number(w.Files), estimate.Size(w.Total)}
	}
	was, now := cells(t.Work), cells(after)
	width := len(slices.MaxFunc(was, func(a, b string) int { return len(a) - len(b) }))
	t.paragraph("  %-12s  %-*s  %s", "expected", width, "before", "after")
	for i, name := range []string{"busiest task", "shuffled", "tasks", "files", "work"} {
		t.line("  %-12s  %-*s  %s", name, width, was[i], now[i])
	}
	t.line("  Work is the bytes that the busiest task or slot reads in each phase, plus a fixed cost for each task and file.")
}

func (t *tuningText) stages(p *plan.Plan) {
	for _, stage := range p.Stages {
		t.line("  %s", stageLine(stage))
	}
}

func (t *tuningText) caveats(s tune.Solution) {
	for _, caveat := range Caveats(advisor.Option{Option: analysis.Option{Safe: s.Safe || s.Manual != "", Risk: s.Risk}, Costs: s.Costs}) {
		t.line("  %s", caveat)
	}
	if s.Manual != "" {
		t.line("  note: %s", s.Manual)
	}
}
