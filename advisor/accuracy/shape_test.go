package accuracy

import (
	"slices"
	"strings"

	"hadvise/advisor/plan"
)

// step is a MapReduce job or a Tez reducer vertex, with the tables that feed it directly.
type step struct {
	reduce bool
	tables []string
}

// shape is a plan's structure. The order of its steps does not count.
type shape []step

// outline writes how many steps there are with and without a reduce phase.
func (s shape) outline() string {
	var phases []string
	for _, step := range s {
		phases = append(phases, step.phase())
	}
	slices.Sort(phases)
	return strings.Join(phases, " ")
}

// String also writes each step's tables.
func (s shape) String() string {
	var steps []string
	for _, step := range s {
		tables := slices.Compact(slices.Sorted(slices.Values(step.tables)))
		steps = append(steps, step.phase()+"("+strings.Join(tables, ",")+")")
	}
	slices.Sort(steps)
	return strings.Join(steps, " ")
}

func (s step) phase() string {
	if s.reduce {
		return "R"
	}
	return "M"
}

// shapeOf returns our plan's jobs or reducer vertices. A Tez graph of mappers alone is one step.
func shapeOf(p *plan.Plan) shape {
	var s shape
	if p.Engine == "mr" {
		for _, stage := range p.Stages {
			s = append(s, compiledStep(stage))
		}
		return s
	}
	for _, v := range p.Vertices {
		if v.Reducer {
			s = append(s, reducerStep(v))
		}
	}
	if len(s) == 0 && len(p.Vertices) > 0 {
		return shape{{}}
	}
	return s
}

func reducerStep(v *plan.Vertex) step {
	var tables []string
	for _, e := range v.Inputs {
		if e.Kind == plan.ByShuffle && e.From.Table != "" {
			tables = append(tables, e.From.Table)
		}
	}
	return step{true, slices.Compact(slices.Sorted(slices.Values(bare(tables...))))}
}

// compiledStep returns a job as EXPLAIN shows it, where a map join that is picked at run time is still
// a shuffle join.
func compiledStep(stage *plan.Stage) step {
	if slices.ContainsFunc(stage.Joins, func(j *plan.Join) bool { return j.AtRunTime }) {
		return step{true, bare(slices.Concat(stage.Tables, stage.SideTables)...)}
	}
	return step{stage.Reduce, bare(stage.Tables...)}
}

// bare drops the database from table names.
func bare(tables ...string) []string {
	names := make([]string, len(tables))
	for i, table := range tables {
		names[i] = table[strings.LastIndexByte(table, '.')+1:]
	}
	return names
}
