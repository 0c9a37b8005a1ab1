package rules

import (
	"fmt"

	"hadvise/advisor/analysis"
	"hadvise/advisor/estimate"
	"hadvise/advisor/plan/scan"
	"hadvise/advisor/recipe"
	"hadvise/advisor/session"
	"hadvise/advisor/session/key"
)

// Fewer files than this cost little, however they are read.
var manyInputFiles = analysis.Threshold{Name: "files", Default: 100}

var uncombinedSmallFiles = analysis.Rule{
	ID:         "uncombined-small-files",
	Summary:    "A mapper for each small file, because nothing combines them",
	Category:   analysis.Slow,
	Harm:       analysis.Certain,
	Thresholds: []analysis.Threshold{manyInputFiles, lightMapper},
	Check:      checkUncombinedSmallFiles,
}

func checkUncombinedSmallFiles(p *analysis.Pass) {
	for read := range splitCalculations(p) {
		part := uncombinedPart(p, read.Result)
		if part == nil {
			continue
		}
		span := lastSetSpan(p, read.Scans[0].Span, key.InputFormat)
		why, remedy := "HiveInputFormat never combines files", recipe.Combining(p.Session)
		if read.Result.Format == scan.Combined {
			span = read.Scans[0].Span
			why, remedy = "This Hive combines no files when some are compressed text", recipe.Text("true", key.CombineCompressed)
			if engine, _ := p.Session.Engine(); engine == session.Tez {
				remedy = recipe.WithFormat(p.Session, scan.Plain) // which Tez groups; it ignores MapReduce's switch
			}
		}
		options := combiningOptions(p, read.Result, remedy)
		if len(options) == 0 {
			continue
		}
		p.ReportOnEngine(analysis.Finding{
			Span: span, Subject: part.Name, Fault: faultSplitSize, Options: options,
			Message: fmt.Sprintf("%s, so %s takes %s for files of %s on average.",
				why, part.Name, part.Mappers.Count("mapper"), estimate.Size(meanSize(part.Facts.Size, part.Facts.FileCount))),
		})
	}
}

// combiningOptions returns the changes that save a third of the mappers. Files that lie on many nodes gain much
// more when a split may span them.
func combiningOptions(p *analysis.Pass, result *scan.Result, remedy recipe.Settings) (options []analysis.Option) {
	mappers := result.Mappers.Expected
	for _, settings := range []recipe.Settings{remedy, remedy.And(recipe.Number(usualSplit, key.SplitMinPerNode, key.SplitMinPerRack))} {
		if fewer := mappersUnder(p, result, settings); fewer < mappers && fewer <= mappers-mappers/3 {
			mappers, options = fewer, append(options, p.Set(settings...))
		}
	}
	return options
}

// uncombinedPart returns an input whose many small files could be combined, and are not.
func uncombinedPart(p *analysis.Pass, result *scan.Result) *scan.Part {
	for i := range result.Parts {
		part := &result.Parts[i]
		files := part.Facts.FileCount
		if part.Format == scan.Plain && !part.Transactional() && part.Mappers.Known &&
			files.Expected >= p.Threshold(manyInputFiles) && meanSize(part.Facts.Size, files) < scaledToMergeSize(p, lightMapper) {
			return part
		}
	}
	return nil
}
