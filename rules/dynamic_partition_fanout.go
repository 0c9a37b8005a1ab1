package rules

import (
	"fmt"
	"slices"
	"strings"

	"hadvise/advisor/analysis"
	"hadvise/advisor/estimate"
	"hadvise/advisor/plan"
	"hadvise/advisor/query"
	"hadvise/advisor/recipe"
	"hadvise/advisor/session"
	"hadvise/advisor/session/key"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

// A partition of several gigabytes is too much for the one reducer that gets it.
var largePartition = analysis.Threshold{Name: "partition", Default: 4 << 30, Bytes: true}

var dynamicPartitionFanout = analysis.Rule{
	ID:         "dynamic-partition-fanout",
	Summary:    "Every task writes a file into every dynamic partition",
	Category:   analysis.Slow,
	Harm:       analysis.Certain,
	Thresholds: []analysis.Threshold{manyOutputFiles, smallOutputFile, largePartition},
	Check:      checkDynamicPartitionFanout,
}

func checkDynamicPartitionFanout(p *analysis.Pass) {
	for _, w := range plannedWrites(p) {
		if w.Dynamic && readsOnlyUnfilled(p.Query) {
			w = ofUnknownSize(w)
		}
		if !spansPartitions(w) {
			continue
		}
		finding, fansOut := fanout(p, w)
		overLimit, raised := partitionLimits(p, w)
		switch {
		case fansOut:
			finding.Options = clusteringOptions(p, w, raised)
		case overLimit != "":
			finding.Options = []analysis.Option{p.Set(raised...)}
		default:
			continue
		}
		if overLimit != "" {
			finding.Message = strings.TrimSpace(finding.Message + " " + overLimit)
			finding.Category, finding.Harm, finding.Assumes = analysis.Fails, analysis.Possible, 0
			finding = assumingDefault(finding, p.Session, raised[0].Key)
		}
		finding.Span, finding.Subject = partitionClause(w), w.Target
		p.Report(finding)
	}
}

// ofUnknownSize returns a copy of the write without the counts that follow from an empty input.
func ofUnknownSize(w *plan.Write) *plan.Write {
	unsized, unknown := *w, estimate.Estimate{}
	unsized.Writers, unsized.Files, unsized.Bytes, unsized.Partitions = unknown, unknown, unknown, estimate.Exactly(1)
	unsized.Clustered = w.Clustered && !w.MapOnly // Hive 1.2 gives an empty input its one mapper
	for _, column := range w.Sink.Partitions {
		if !column.Dynamic {
			continue
		}
		values := unknown
		if column.Value != nil {
			if n, bounded := query.DistinctValues(w.Sink.Input(), column.Value); bounded {
				values = estimate.Between(1, n, n)
			}
		}
		unsized.Partitions = unsized.Partitions.Times(values)
	}
	return &unsized
}

// spansPartitions reports a write that may reach more than one partition.
func spansPartitions(w *plan.Write) bool {
	return w.Dynamic && (!w.Partitions.Known || w.Partitions.Expected > 1)
}

func partitionClause(w *plan.Write) source.Span {
	if target, ok := w.Sink.Node.(*ast.Target); ok && target.Partition != nil {
		return target.Partition.Span()
	}
	return w.Sink.Span
}

func fanoutText(w *plan.Write) string {
	task, partitions := "reducer", "every partition"
	if w.MapOnly {
		task = "mapper"
	}
	if w.Partitions.Known {
		partitions = estimate.Count(w.Partitions.Expected, "partition")
	}
	writers := "Each " + task
	switch stage := w.Stages[0]; {
	case w.Writers.Known:
		writers = "Each of " + estimate.Count(w.Writers.Expected, task)
	case stage.Reduce && stage.Shuffle.BytesPerReducer > 0:
		writers += " (1 per " + estimate.Rate(stage.Shuffle.BytesPerReducer) + ")"
	case len(stage.Reads) > 0 && stage.Reads[0].Result.RateText() != "":
		writers += " (" + strings.Replace(stage.Reads[0].Result.RateText(), " mapper per", " per", 1) + ")"
	}
	return writers + " may write to " + partitions + "."
}

// fanout returns the finding about writers that are not clustered by partition. It reports false when they do no harm.
func fanout(p *analysis.Pass, w *plan.Write) (finding analysis.Finding, ok bool) {
	if w.Clustered || w.Sorted || w.Buckets > 0 || saltedByPartition(w) || w.Writers.Known && w.Writers.Expected <= 1 {
		return finding, false
	}
	const multiply = "The number of files is then the number of tasks times the number of partitions"
	engine, _ := p.Session.Engine()
	limit, _ := p.Session.Int(key.MaxCreatedFiles)
	var effect string
	switch many := p.Threshold(manyOutputFiles); {
	case engine == session.MR && limit > 0 && w.Files.Expected > limit:
		effect = "Hive stops the job at " + estimate.Count(limit, "file")
	case w.Files.Known && w.Bytes.Known:
		each := meanSize(w.Bytes, w.Files)
		if w.Files.Expected < many*w.Partitions.Expected/2 || each >= p.Threshold(smallOutputFile) {
			return finding, false
		}
		if effect = fmt.Sprintf("That makes up to %s of about %s", estimate.Count(w.Files.Expected, "file"), estimate.Size(each)); w.Merge {
			effect += ", which a further job must then merge"
		}
	case w.Writers.Known && w.Writers.Expected < many/2:
		return finding, false
	case w.Partitions.Known && w.Partitions.Max < many:
		effect, finding.Harm = multiply+", though the partitions are few", analysis.Harmless
	case w.MapOnly && copiesPartitions(w):
		effect, finding.Harm = multiply+", though the input has the same partitions", analysis.Harmless
	default:
		if effect, finding.Harm = multiply+", unless the input is already grouped by partition", analysis.Possible; !w.Writers.Known {
			finding.Assumes = analysis.Size
		}
	}
	finding.Message = fanoutText(w) + " " + effect + "."
	return finding, true
}

// partitionLimits says which of Hive's limits on partitions the write may pass, and returns the
// settings that lift them however the rows are distributed.
func partitionLimits(p *analysis.Pass, w *plan.Write) (sentence string, raised recipe.Settings) {
	count := w.Partitions.Expected
	if limit, ok := w.Sink.Input().(*query.Limit); ok && limit.Count == count {
		return "", nil // a count of rows, which only bounds the partitions
	}
	total, totalKnown := p.Session.Int(key.MaxDynamicPartitions)
	perTask, perTaskKnown := p.Session.Int(key.MaxPartitionsPerTask)
	room := estimate.Mul(estimate.CeilDiv(count, 100), 200)
	// Hive checks before it adds a partition, so a task may open one more than the limit.
	if perTaskKnown && count-1 > perTask {
		raised = recipe.Number(room, key.MaxPartitionsPerTask)
		if w.PartitionsPerWriter.Expected-1 > perTask {
			sentence = fmt.Sprintf("One task may write to %s, and fails when it exceeds %s=%d.",
				estimate.Count(w.PartitionsPerWriter.Expected, "partition"), key.MaxPartitionsPerTask, perTask)
		}
	}
	if totalKnown && count > total {
		raised = raised.And(recipe.Number(room, key.MaxDynamicPartitions))
		sentence = fmt.Sprintf("If it writes all %s, the statement fails on %s=%d.", estimate.Count(count, "partition"), key.MaxDynamicPartitions, total)
	}
	return sentence, raised
}

// clusteringOptions returns the ways to group the rows by partition. Each has a fallback that also raises
// the limits on partitions, for when grouping alone does not keep within them.
func clusteringOptions(p *analysis.Pass, w *plan.Write, raised recipe.Settings) []analysis.Option {
	large := p.Threshold(largePartition)
	ways := []int64{1}
	if each := meanSize(w.Bytes, w.Partitions); w.Partitions.Known && each > large {
		ways = []int64{estimate.CeilDiv(each, max(large/4, 1)), 1}
	}
	var options []analysis.Option
	for _, n := range ways {
		if clause, ok := recipe.ByPartition(p.Planned, w.Sink, n); ok {
			if len(raised) > 0 {
				clause.Fallback = new(recipe.Together(clause, p.Set(raised...)))
			}
			options = append(options, clause)
		}
	}
	sorted := recipe.SortedPartitions(p.Planned, w.Sink, nil)
	if len(raised) > 0 {
		sorted.Fallback = new(recipe.SortedPartitions(p.Planned, w.Sink, raised))
	}
	if p.Session.Profile().IsAny() {
		return append(options, sorted)
	}
	return slices.Insert(options, 0, sorted)
}

// copiesPartitions reports whether each dynamic value is a partition column of the input.
func copiesPartitions(w *plan.Write) bool {
	return !slices.ContainsFunc(w.Sink.Partitions, func(value query.PartitionValue) bool {
		return value.Dynamic && (value.Value == nil || value.Value.Column == nil || !value.Value.Column.Origin().Partition)
	})
}

// saltedByPartition reports a last shuffle on the partition columns and more, which bounds the files of each partition.
func saltedByPartition(w *plan.Write) bool {
	shuffle := w.Stages[0].Shuffle
	if shuffle == nil {
		return false
	}
	for _, use := range usesOf(shuffle) {
		sort, ok := use.Op.(*query.Sort)
		if ok && len(sort.Distribute) > 0 && !slices.ContainsFunc(w.Sink.Partitions, func(value query.PartitionValue) bool {
			return value.Dynamic && value.Value != nil && !slices.ContainsFunc(sort.Distribute, func(e *query.Expr) bool {
				return e.Source().Equal(value.Value.Source())
			})
		}) {
			return true
		}
	}
	return false
}
