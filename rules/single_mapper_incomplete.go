package rules

import (
	"fmt"
	"slices"

	"hadvise/advisor/analysis"
	"hadvise/advisor/estimate"
	"hadvise/advisor/plan/scan"
	"hadvise/advisor/recipe"
	"hadvise/advisor/session"
	"hadvise/advisor/session/key"
)

// The recipe for one mapper is passed on as 2147483648 or 2000000000. Smaller sizes are ordinary tuning.
var oneMapperSize = analysis.Threshold{Name: "split-size", Default: 2_000_000_000, Bytes: true}

var singleMapperIncomplete = analysis.Rule{
	ID:         "single-mapper-incomplete",
	Summary:    "A huge split size that will not give the one mapper it is meant to",
	Category:   analysis.Noop,
	Harm:       analysis.Certain,
	Thresholds: []analysis.Threshold{oneMapperSize},
	Check:      checkSingleMapperIncomplete,
}

func checkSingleMapperIncomplete(p *analysis.Pass) {
	if len(plannedStages(p)) == 0 {
		return
	}
	var size int64
	var hugeKeys []string
	for _, name := range [...]string{key.SplitMax, key.SplitMin, key.TezGroupingMin} {
		if setting := p.Session.Get(name); setting.Origin.Kind >= session.FromFlag && settingValue(p, name) >= p.Threshold(oneMapperSize) {
			size, hugeKeys = max(size, settingValue(p, name)), append(hugeKeys, name)
		}
	}
	if size == 0 {
		return
	}
	reads := slices.Collect(splitCalculations(p))
	if len(reads) != 1 || len(reads[0].Result.Parts) != 1 {
		return
	}
	result := reads[0].Result
	if result.Rejected != nil || result.Bytes.Expected > size || !mayExceedOneMapper(p, result, size) {
		return
	}
	why := "each node that holds some of the blocks makes a split of its own, unless split.minsize.per.node and .per.rack are as large as split.maxsize"
	options := []analysis.Option{p.Correct(recipe.Filled(p.Session, size)...)}
	switch result.Format {
	case scan.Plain:
		why, options = "HiveInputFormat never puts two files into one split", []analysis.Option{p.Set(recipe.Filled(p.Session, size)...)}
	case scan.Grouped:
		why = "Tez regroups the splits by its own settings, one node at a time"
		options = []analysis.Option{p.Set(recipe.Matched(p.Session, size)...), p.Set(recipe.Filled(p.Session, size)...)}
	}
	expect := ""
	if result.Mappers.Known {
		if expect = " Expect " + result.Mappers.Count("mapper") + "."; result.Mappers.Expected == 1 {
			expect = " There may be up to " + estimate.Count(result.Mappers.Max, "mapper") + "."
		}
	}
	p.ReportOnEngine(analysis.Finding{
		Span: lastSetSpan(p, reads[0].Scans[0].Span, hugeKeys...), Fault: faultSplitSize, Cause: "huge splits", Options: options,
		Message: fmt.Sprintf("Splits of %s are not enough for one mapper: %s.%s", estimate.Rate(size), why, expect),
	})
}

func mayExceedOneMapper(p *analysis.Pass, result *scan.Result, size int64) bool {
	part := &result.Parts[0]
	switch {
	case part.Format != result.Format || part.Format == scan.Foreign || part.Format == scan.Bucketized:
		return false // no setting would help
	case result.Mappers.Known && (part.Located || part.Format == scan.Grouped):
		return result.Mappers.Expected > 1
	case result.Mappers.Known:
		return result.Mappers.Max > 1
	case part.Format == scan.Grouped:
		return settingValue(p, key.TezGroupingMin) < size && !setsAny(p, key.TezGroupingCount)
	case part.Format == scan.Plain:
		return true
	}
	// With floors of their own, the sizes are a considered choice and no half-copied recipe.
	return !setsAny(p, key.SplitMinPerNode) || !setsAny(p, key.SplitMinPerRack)
}
