package rules

import (
	"hadvise/advisor"
	"hadvise/advisor/plan"
	"hadvise/advisor/session/key"
	"hadvise/advisor/tune"
)

var reduceSmallFiles = advisor.Rule{
	ID:         "reduce-small-files",
	Summary:    "Many reducers that each write a small file, with merging off",
	Category:   advisor.Slow,
	Severity:   advisor.Warning,
	Thresholds: []advisor.Threshold{manyOutputFiles, smallOutputFile},
	Check:      checkReduceSmallFiles,
}

func checkReduceSmallFiles(p *advisor.Pass) {
	for _, w := range plannedWrites(p) {
		if w.MapOnly || !w.Mergeable || !leavesSmallFiles(p, w) {
			continue
		}
		finding := smallFilesFinding(p, w, "reducer")
		finding.Cause = causeReducerCount
		if shuffle := w.Stages[0].Shuffle; shuffle != nil && shuffle.Decision == plan.BySetting {
			finding.Options = append(finding.Options, p.Set(tune.Number(-1, key.Reduces)...))
		}
		p.Report(finding)
	}
}
