package report

import (
	"strings"

	"hadvise/advisor/estimate"
	"hadvise/advisor/plan"
)

// Effect says which numbers an option changes, and to what: "1,009 reducers, 76 files of 7.5 GiB".
// It is empty when none that is known changes.
func Effect(before, after *plan.Plan) string {
	if before == nil || after == nil {
		return ""
	}
	was, now := totalsOf(before), totalsOf(after)
	var changes []string
	if len(after.Stages) != len(before.Stages) {
		changes = append(changes, estimate.Count(int64(len(after.Stages)), "stage"))
	}
	if now.mappers.Known && now.mappers != was.mappers {
		changes = append(changes, now.mappers.Count("mapper"))
	}
	switch {
	case now.reducers == was.reducers || !now.reducers.Known:
	case now.reducers.Max == 0:
		changes = append(changes, "no reducer")
	default:
		changes = append(changes, now.reducers.Count("reducer"))
	}
	if now.files.Known && now.files != was.files {
		files := fileCount(now.files)
		if now.bytes.Known && now.files.Expected > 0 && now.bytes.Expected > 0 {
			each := now.bytes.Map(func(n int64) int64 { return n / now.files.Expected })
			if each.Min > each.Max/2 && !each.Exact() {
				files += " of about " + estimate.Size(each.Expected)
			} else {
				files += " of " + each.Size()
			}
		}
		changes = append(changes, files)
	} else if !now.files.Known && !was.files.Known && len(after.Writes) == 1 && len(before.Writes) == 1 {
		if files := writtenFiles(after.Writes[0]); files != writtenFiles(before.Writes[0]) {
			changes = append(changes, files)
		}
	}
	return strings.Join(changes, ", ")
}

// totals are a plan's counts over all its stages; files are those left after any merge.
type totals struct{ mappers, reducers, files, bytes estimate.Estimate }

func totalsOf(p *plan.Plan) totals {
	zero := estimate.Exactly(0)
	sum := totals{zero, zero, zero, zero}
	for _, stage := range p.Stages {
		sum.mappers, sum.reducers = sum.mappers.Plus(stage.Mappers), sum.reducers.Plus(stage.Reducers)
	}
	for _, write := range p.Writes {
		sum.files, sum.bytes = sum.files.Plus(write.FinalFiles), sum.bytes.Plus(write.Bytes)
	}
	return sum
}
