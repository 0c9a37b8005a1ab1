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
			s = append(s, step{stage.Reduce, bare(stage.Tables...)})
		}
		return s
	}
	for _, v := range p.Vertices {
		if !v.Reducer {
			continue
		}
		reducer := step{reduce: true}
		for _, e := range v.Inputs {
			if e.Kind == plan.ByShuffle && e.From.Table != "" {
				reducer.tables = append(reducer.tables, bare(e.From.Table)...)
			}
		}
		s = append(s, reducer)
	}
	if len(s) == 0 && len(p.Vertices) > 0 {
		return shape{{}}
	}
	return s
}

// bare drops the database from table names.
func bare(tables ...string) []string {
	names := make([]string, len(tables))
	for i, table := range tables {
		names[i] = table[strings.LastIndexByte(table, '.')+1:]
	}
	return names
}
