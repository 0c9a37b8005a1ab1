package plan

import "hadvise/advisor/estimate"

// Totals sums up a plan in a few numbers, for a report that ranks thousands.
type Totals struct {
	Stages, Reads int
	// Tasks is the expected mappers and reducers, and Largest the most that is expected to be read of one table.
	Tasks, Largest int64
	// Weight is that of the plan's Work, or 0 when no table that it reads has a size.
	Weight float64
	// LacksSizes reports a table in Plan.Unsized. Sized reports that every table has a size, even one that the script fills.
	LacksSizes, Sized bool
	Truncated         bool
}

// Totals returns zero for a nil plan.
func (p *Plan) Totals() Totals {
	if p == nil {
		return Totals{}
	}
	t := Totals{Stages: len(p.Stages), LacksSizes: len(p.Unsized) > 0, Sized: len(p.Unsized) == 0, Truncated: p.Truncated}
	for _, stage := range p.Stages {
		t.Reads += len(stage.Reads)
		t.Sized = t.Sized && (len(stage.Reads) == 0 || stage.Scanned.Known)
		t.Tasks = estimate.Add(t.Tasks, estimate.Add(stage.Mappers.Expected, stage.Reducers.Expected))
		t.Largest = max(t.Largest, stage.Scanned.Expected)
	}
	if t.Sized || t.Largest > 0 {
		t.Weight = p.Work().Weight()
	}
	return t
}
