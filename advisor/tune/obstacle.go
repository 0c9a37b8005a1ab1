package tune

import (
	"cmp"
	"fmt"
	"strings"

	"hadvise/advisor/catalog"
	"hadvise/advisor/estimate"
	"hadvise/advisor/plan"
	"hadvise/advisor/plan/scan"
	"hadvise/advisor/query"
	"hadvise/advisor/safety"
)

// missingFact says what must be known or chosen before the goal can be counted. It is empty when nothing is missing.
func (v *solver) missingFact() string {
	stage, writes := v.goal.stageIn(v.Plan), v.goal.writesIn(v.Plan)
	switch {
	case v.Plan.Unsupported:
		return whyUnknown(v.Plan)
	case v.goal.Quantity == Mappers && stage != nil && !v.splitInput(stage).Known:
		return whyUnknown(v.Plan)
	case v.goal.Quantity != Files || len(writes) == 0:
		return ""
	case len(writes) > 1:
		return fmt.Sprintf("The statement has %d inserts, which share its settings. Pick one with --table.", len(writes))
	case writes[0].Buckets > 0:
		return ""
	case writes[0].Dynamic && !writes[0].Partitions.Known:
		return fmt.Sprintf("The number of partitions is not known; give it with --size %s=0,partitions=N.", writes[0].Target)
	case !writes[0].Files.Known:
		return whyUnknown(v.Plan)
	}
	return ""
}

// whyUnknown says why a plan's counts are not known.
func whyUnknown(p *plan.Plan) string {
	tables := p.Unsized
	switch {
	case p.Unsupported:
		return "There is no planner for Hive on Spark."
	case p.Truncated:
		return "The statement has more than " + estimate.Count(plan.MaxStages, "stage") + ", and the rest are not planned."
	case len(p.Uncounted) > 0:
		return plan.UncountedNote(p.Uncounted[0])
	case len(tables) == 0:
		return "The count depends on a size or setting that is not known before the run."
	}
	flags := make([]string, len(tables))
	for i, table := range tables {
		flags[i] = "--size " + catalog.ParseName(table).ForFlag() + "=SIZE"
	}
	return fmt.Sprintf("The size of %s is not known; give %s, or --catalog.", strings.Join(tables, " and "), strings.Join(flags, " "))
}

// obstacle says why Hive does not allow the goal.
func (v *solver) obstacle() string {
	if why := v.excessReason(); why != "" {
		return why
	}
	switch v.goal.Quantity {
	case Mappers:
		return v.mapperObstacle()
	case Reducers:
		return v.reducerObstacle(v.goal.stageIn(v.Plan))
	}
	return v.fileObstacle()
}

// excessReason says why a goal takes a value that an operator would refuse, or is empty.
func (v *solver) excessReason() string {
	if v.goal.Quantity == Reducers && v.goal.Count > safety.MostReducers {
		return "hadvise never asks a cluster for more than " + estimate.Count(safety.MostReducers, "reducer") + "."
	}
	if stage := v.goal.stageIn(v.Plan); v.goal.Quantity == Mappers && stage != nil && safety.CutsTooFine(v.splitInput(stage).Expected, v.goal.Count) {
		return "That count needs splits under 1 MB, whose tasks spend nearly all their time starting, so hadvise does not offer them."
	}
	return ""
}

func (v *solver) mapperObstacle() string {
	stage := v.goal.stageIn(v.Plan)
	switch {
	case len(v.Plan.Stages) == 0:
		return "Hive answers this statement without a job, so it has no mappers."
	case stage == nil:
		return "The statement reads no table, so there is nothing to split."
	case stage.Mappers.Is(0):
		return fmt.Sprintf("Stage %d has no mappers: its reducers read from those of earlier stages.", stage.Number)
	case v.onlyLoads(stage):
		return fmt.Sprintf("%s has no mappers of its own: each mapper of stage %d loads it for a map join.", v.goal.Table, stage.Number)
	}
	var parts int64
	for _, read := range v.goal.readsIn(stage) {
		for i := range read.Result.Parts {
			if why := v.partObstacle(&read.Result.Parts[i]); why != "" {
				return why
			}
			parts++
		}
	}
	if v.goal.Count < parts {
		return fmt.Sprintf("The stage reads %d inputs, and a mapper never reads more than one.", parts)
	}
	return "Splits are made of whole pieces of blocks and files, and no size was found that makes exactly that many."
}

func (v *solver) partObstacle(part *scan.Part) string {
	more := v.goal.Count > part.Mappers.Expected
	switch {
	case part.Format == scan.Foreign:
		return part.Name + " is split by its own input format or storage handler."
	case part.Format == scan.Bucketized:
		return "The plan relies on the buckets of " + part.Name + ", so each of its files gets one mapper."
	case more && part.Whole.Size > 0:
		return fmt.Sprintf("%s cannot be split, because %s. One mapper reads such a file whole.",
			cmp.Or(part.Whole.Path, "A file of "+part.Name), part.Whole.Why())
	case !more && part.Transactional():
		return part.Name + " is transactional, so its files are never combined; compact it to have fewer."
	}
	return ""
}

func (v *solver) reducerObstacle(stage *plan.Stage) string {
	switch {
	case stage == nil:
		return "The statement has no shuffle, and DISTRIBUTE BY cannot be added to it without changing its rows."
	case !stage.Shuffles() && (stage.Reduce || len(stage.Joins) > 0):
		return fmt.Sprintf("Stage %d is expected to join in its mappers, and then has no reducers.", stage.Number)
	case !stage.Shuffles():
		return fmt.Sprintf("Stage %d has no shuffle, and DISTRIBUTE BY cannot add one there without changing the rows.", stage.Number)
	case v.goal.Count < 1:
		return fmt.Sprintf("The shuffle for %s needs a reducer.", stage.Shuffle.Purpose)
	case stage.Shuffle.Decision != plan.Forced:
		return fmt.Sprintf("With that count Hive plans the statement differently, or fails, so the shuffle for %s never gets that many reducers.", stage.Shuffle.Purpose)
	case stage.Shuffle.Purpose == plan.ForBuckets:
		return "An insert into buckets runs as many reducers as there are buckets, or a divisor of that."
	case stage.Shuffle.Purpose == plan.ForGroup && countsDistinct(stage.Shuffle.Op):
		return "A DISTINCT aggregate without GROUP BY runs in one reducer. Aggregate a SELECT DISTINCT subquery instead, which many reducers can share."
	case stage.Shuffle.Purpose == plan.ForGroup:
		return "An aggregate without GROUP BY ends in one reducer, whatever the settings say."
	}
	return fmt.Sprintf("Hive fixes the shuffle for %s at %s, whatever the settings say.", stage.Shuffle.Purpose, stage.Reducers.Count("reducer"))
}

func countsDistinct(op query.Op) bool {
	aggregate, ok := op.(*query.Aggregate)
	return ok && aggregate.HasDistinctCall()
}

func (v *solver) fileObstacle() string {
	if len(v.Plan.Writes) == 0 {
		return "The statement returns its rows to the client, and writes no files."
	}
	w := v.goal.writesIn(v.Plan)[0]
	switch {
	case w.Buckets > 0:
		return fmt.Sprintf("%s is bucketed, which fixes %s in each partition.", w.Target, estimate.Count(int64(w.Buckets), "file"))
	case w.Dynamic && !v.distributable(w):
		return "DISTRIBUTE BY, which decides each partition's files, cannot be added to this statement without changing its rows."
	case w.Dynamic:
		return fmt.Sprintf("The statement writes %s, and each gets the same whole number of files.", w.Partitions.Count("partition"))
	case !w.MapOnly && len(w.Stages) > 0 && w.Stages[0].Shuffles():
		return v.reducerObstacle(w.Stages[0]) + " Each reducer writes one file."
	}
	return "Each task writes one file, and no setting gives that many tasks."
}
