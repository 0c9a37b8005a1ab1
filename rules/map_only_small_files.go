package rules

import (
	"fmt"

	"hadvise/advisor/analysis"
	"hadvise/advisor/estimate"
	"hadvise/advisor/plan"
	"hadvise/advisor/plan/scan"
	"hadvise/advisor/query"
	"hadvise/advisor/recipe"
	"hadvise/advisor/session/key"
)

var (
	// A handful of small files burdens neither the name node nor the next reader.
	manyOutputFiles = analysis.Threshold{Name: "files", Default: 10}
	// This is the mean size below which Hive itself merges.
	smallOutputFile = analysis.Threshold{Name: "file-size", Default: 16_000_000, Bytes: true}
)

// statusRows is the most rows of a write that only records totals or a status.
const statusRows = 100

var mapOnlySmallFiles = analysis.Rule{
	ID:         "map-only-small-files",
	Summary:    "A write without reducers that leaves many small files",
	Category:   analysis.Slow,
	Harm:       analysis.Certain,
	Thresholds: []analysis.Threshold{manyOutputFiles, smallOutputFile},
	Check:      checkMapOnlySmallFiles,
}

func checkMapOnlySmallFiles(p *analysis.Pass) {
	for _, w := range plannedWrites(p) {
		if !w.MapOnly || !leavesSmallFiles(p, w) {
			continue
		}
		finding := smallFilesFinding(p, w, "mapper")
		if size, ok := tinySplits(p, w); ok {
			// The splits are then the one cause of both the mappers and the files, and a merge would mend only the files.
			finding.Fault, finding.Options = faultSplitSize, append(fewerMapperOptions(p, w), finding.Options...)
			finding.Message += " There are so many mappers because the splits are " + estimate.Rate(size) + "."
		} else {
			finding.Options = append(finding.Options, fewerMapperOptions(p, w)...)
		}
		if option, ok := recipe.ByRow(p.Planned, w.Sink); ok {
			finding.Options = append(finding.Options, option)
		}
		if option, ok := recipe.OneReducerByLimit(p.Planned, w); ok {
			finding.Options = append(finding.Options, option)
		}
		p.Report(finding)
	}
}

// tinySplits returns the split size of a write's input, if it is one that gives too many mappers.
func tinySplits(p *analysis.Pass, w *plan.Write) (int64, bool) {
	for _, read := range w.Stages[0].Reads {
		if result := read.Result; len(read.Scans) > 0 && result.Rate > 0 && result.Rate < lightMapper.Default &&
			result.Mappers.Expected > manyMappers.Default && setsAny(p, sizingKeys(result.Format)...) {
			return result.Rate, true
		}
	}
	return 0, false
}

// fewerMapperOptions offers larger splits and, for an input that one task can read, a single mapper.
func fewerMapperOptions(p *analysis.Pass, w *plan.Write) []analysis.Option {
	const oneMapper = 2 << 30
	options := []analysis.Option{p.Set(recipe.Matched(p.Session, usualSplit)...)}
	if scan.FormatOf(p.Session) != scan.Grouped {
		options = append(options, p.Set(recipe.Filled(p.Session, usualSplit)...))
	}
	if input := w.Stages[0].InputBytes; len(w.Stages) == 1 && input.Max > usualSplit && input.Max <= oneMapper {
		options = append(options, p.Set(recipe.Filled(p.Session, oneMapper)...))
	}
	return options
}

// leavesSmallFiles reports a write of one file a task, where nothing merges them and a merge is expected to leave
// far fewer. Those that fan out over partitions belong to dynamic-partition-fanout.
func leavesSmallFiles(p *analysis.Pass, w *plan.Write) bool {
	return !w.Merge && w.Buckets == 0 && w.Bytes.Known && !spansPartitions(w) && w.Files.Expected > int64(len(w.Stages)) &&
		filesWithRows(w) >= p.Threshold(manyOutputFiles) && w.Bytes.Expected/max(filesWithRows(w), 1) < scaledToMergeSize(p, smallOutputFile)
}

// filesWithRows is the expected files of a write. On Tez a task without rows leaves none.
func filesWithRows(w *plan.Write) int64 {
	files := w.Files.Expected
	if w.MergeKey != key.MergeTezFiles {
		return files
	}
	if last := w.Stages[0].Shuffle; len(w.Stages) == 1 && !w.MapOnly && last != nil && last.Busiest.Values.Known {
		files = min(files, last.Busiest.Values.Expected)
	}
	if w.Rows.Known {
		files = min(files, w.Rows.Expected)
	}
	return files
}

// surelySmallFiles reports small files that do not depend on a guess: they stay many when the tasks are as few as their
// range allows, and small when the output is as large.
func surelySmallFiles(p *analysis.Pass, w *plan.Write) bool {
	small, fewest := scaledToMergeSize(p, smallOutputFile), min(w.Writers.Min, filesWithRows(w))
	if w.MapOnly && len(w.Stages[0].Inputs) == 0 {
		fewest = filesWithRows(w) // that range comes from where the blocks lie, and not of a guess at the rows
	}
	return fewest >= p.Threshold(manyOutputFiles) && w.Bytes.Max/max(w.Files.Max, 1) < small
}

func smallFilesFinding(p *analysis.Pass, w *plan.Write, task string) analysis.Finding {
	finding := analysis.Finding{
		Span: w.Sink.Span, Subject: w.Target,
		Message: fmt.Sprintf("Each %s writes a file of its own, which leaves %s of about %s.",
			task, w.Files.Count("file"), estimate.Size(meanSize(w.Bytes, w.Files))),
	}
	if rows, bounded := query.MaxRows(w.Sink.Input()); bounded && rows <= statusRows {
		finding.Harm = analysis.Harmless
	}
	if !surelySmallFiles(p, w) {
		finding.Assumes |= analysis.Size
		finding.Message += wideRangeNote
	}
	if w.Mergeable {
		finding.Message += " Nothing merges them, because " + w.MergeKey + " is off."
		finding.Options = []analysis.Option{p.Set(recipe.Merged(w)...)}
	}
	return finding
}
