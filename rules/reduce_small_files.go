package rules

import (
	"hadvise/advisor/analysis"
	"hadvise/advisor/plan"
	"hadvise/advisor/recipe"
	"hadvise/advisor/session/key"
)

// filesWorthAJob is the fewest small files for which a further job pays.
const filesWorthAJob = 20

var reduceSmallFiles = analysis.Rule{
	ID:         "reduce-small-files",
	Summary:    "Many reducers that each write a small file, with merging off",
	Category:   analysis.Slow,
	Harm:       analysis.Certain,
	Thresholds: []analysis.Threshold{manyOutputFiles, smallOutputFile},
	Check:      checkReduceSmallFiles,
}

func checkReduceSmallFiles(p *analysis.Pass) {
	for _, w := range plannedWrites(p) {
		if w.MapOnly || !w.Mergeable || !leavesSmallFiles(p, w) {
			continue
		}
		finding := smallFilesFinding(p, w, "reducer")
		finding.Fault = faultReducerCount
		if shuffle := w.Stages[0].Shuffle; shuffle != nil && shuffle.Decision == plan.BySetting {
			finding.Options = append(finding.Options, p.Set(recipe.Number(-1, key.Reduces)...))
		} else if _, own := p.Thresholds[manyOutputFiles.Name]; !own && filesWithRows(w) < filesWorthAJob {
			finding.Harm, finding.Message = analysis.Harmless, finding.Message+" For so few files, the job that merges them costs about what it saves."
		}
		p.Report(finding)
	}
}
