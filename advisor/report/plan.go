package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hadvise/advisor"
	"hadvise/advisor/analysis"
	"hadvise/advisor/estimate"
	"hadvise/advisor/plan"
	"hadvise/advisor/stats"
)

// A brief plan of more than longPlan stages shows only the heaviestShown.
const longPlan, heaviestShown = 10, 6

const planLimits = "the statement has too many stages or nested views, or takes too much work to resolve"

// Heading says in a few words what a statement with a query does: "INSERT into by_day".
func Heading(s *advisor.Statement) string { return actionText(s.Verb, s.Targets) }

// queryHeading is Heading for a statement that still has its query.
func queryHeading(s *analysis.Planned) string { return actionText(advisor.Action(s.Query)) }

func actionText(verb string, targets []string) string {
	return strings.TrimSpace(verb + " " + abridge(targets))
}

// planBasis names the release and engine that a plan is for.
func planBasis(s *advisor.Statement) string {
	release := s.Profile.String()
	if s.Profile.IsAny() {
		release = "any release, planned as Hive 3.1"
	}
	if s.EngineAssumed {
		return fmt.Sprintf("(%s; %s assumed)", release, s.Engine.Title())
	}
	return fmt.Sprintf("(%s, %s)", release, s.Engine.Title())
}

// planRow is a line of a plan, and the sentences that explain it.
type planRow struct {
	text    string
	reasons func() []string
}

func planRows(p *plan.Plan, detail PlanDetail) []planRow {
	switch {
	case p.Unsupported:
		return []planRow{{text: "no plan: hadvise plans for MapReduce and Tez"}}
	case len(p.Stages) == 0 && !p.Truncated:
		return []planRow{{"no job: Hive fetches the rows directly", p.Reasons}}
	}
	var rows []planRow
	stages := p.Stages
	if detail != PlanFull && len(stages) > longPlan && p.Bottleneck != nil {
		stages = heaviestFirst(stages)[:heaviestShown]
		rows = append(rows, planRow{text: fmt.Sprintf("the %d heaviest of %s stages (--plan full lists all, in run order):",
			heaviestShown, estimate.Number(int64(len(p.Stages))))})
	}
	for _, stage := range stages {
		rows = append(rows, planRow{stageLine(stage), func() []string { return stageReasons(p, stage) }})
	}
	if p.Truncated {
		rows = append(rows, planRow{text: "this plan is incomplete: " + planLimits})
	}
	for _, text := range []string{bottleneckLine(p), missingLine(p)} {
		if text != "" {
			rows = append(rows, planRow{text: text})
		}
	}
	return rows
}

func heaviestFirst(stages []*plan.Stage) []*plan.Stage {
	return slices.SortedStableFunc(slices.Values(stages), func(a, b *plan.Stage) int {
		return cmp.Compare(b.Busiest.Bytes.Expected, a.Busiest.Bytes.Expected)
	})
}

// bottleneckLine names the stage whose busiest task has the most to read. A single stage of like
// mappers needs no such line.
func bottleneckLine(p *plan.Plan) string {
	stage := p.Bottleneck
	if stage == nil || stage.Busiest.Bytes.Expected == 0 || len(p.Stages) == 1 && !stage.Reduce && stage.Busiest.Cause == plan.EvenShare {
		return ""
	}
	task := stage.Busiest
	text := fmt.Sprintf("bottleneck: stage %d, whose busiest %s reads %s", stage.Number, taskName(task), task.Bytes.Size())
	because := " because of "
	if task.Bytes.Basis == estimate.Assumed && task.Reducer && task.Cause != plan.ConstantKey {
		because = ", probably because of "
	}
	switch {
	case task.Cause == plan.OneReducer:
		return strings.Replace(text, "busiest", "only", 1)
	case task.Cause != plan.EvenShare && len(task.Keys) > 0:
		return text + because + string(task.Cause) + " (" + abridge(keyTexts(task.Keys)) + ")"
	case task.Cause != plan.EvenShare:
		return text + because + string(task.Cause)
	}
	return text
}

func taskName(task plan.Task) string {
	if task.Reducer {
		return "reducer"
	}
	return "mapper"
}

// missingLine names the fact that would sharpen a plan most. It leaves a missing size to sizeNote.
func missingLine(p *plan.Plan) string {
	fact := p.Missing
	if fact == nil || fact.Kind == stats.Size || !slices.ContainsFunc(p.Stages, inDoubt) {
		return ""
	}
	how := fmt.Sprintf("--stats %s.%s,%s=N", fact.Table, fact.Column, fact.Kind)
	switch fact.Kind {
	case stats.Rows:
		how = "rows=N beside its size"
	case stats.Columns:
		how = "its CREATE TABLE"
	}
	return "for a more precise plan, give " + fact.String() + ": " + how + ", or `hadvise catalog pull`"
}

// inDoubt reports a stage whose counts or busiest task another fact could change by much.
func inDoubt(stage *plan.Stage) bool {
	wide := func(e estimate.Estimate) bool { return e.Known && e.Max > 2*max(e.Min, 1) }
	return wide(stage.Reducers) || len(stage.Inputs) > 0 && wide(stage.Mappers) || stage.Busiest.Reducer && wide(stage.Busiest.Bytes)
}

// stageReasons explains a stage; the last one also explains the plan as a whole.
func stageReasons(p *plan.Plan, stage *plan.Stage) []string {
	reasons := stage.Reasons()
	for _, write := range stage.Writes {
		if write.Stages[len(write.Stages)-1] == stage {
			reasons = append(reasons, write.Reasons()...)
		}
	}
	if stage == p.Stages[len(p.Stages)-1] {
		reasons = append(reasons, p.Reasons()...)
	}
	return reasons
}
