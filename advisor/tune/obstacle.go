package tune

import (
	"cmp"
	"fmt"
	"strings"

	"hadvise/advisor/estimate"
	"hadvise/advisor/plan"
	"hadvise/advisor/plan/scan"
)

// obstacle says why the goal is out of reach.
func (v *solver) obstacle() string {
	switch {
	case v.Plan.Unsupported:
		return "There is no planner for Hive on Spark."
	case v.goal.Quantity == Mappers:
		return v.mapperObstacle()
	case v.goal.Quantity == Reducers:
		return v.reducerObstacle(firstShuffle(v.Plan))
	}
	return v.fileObstacle()
}

func (v *solver) unsized() string {
	if len(v.Plan.Unsized) == 0 {
		return "The count depends on a size or setting that is not known before the run."
	}
	return fmt.Sprintf("The size of %s is not known; give it with --size %s=SIZE or --catalog.",
		strings.Join(v.Plan.Unsized, ", "), v.Plan.Unsized[0])
}

func (v *solver) mapperObstacle() string {
	stage := firstScan(v.Plan)
	switch {
	case len(v.Plan.Stages) == 0:
		return "Hive answers this statement without a job, so it has no mappers."
	case stage == nil:
		return "The statement reads no table, so there is nothing to split."
	case !stage.InputBytes.Known:
		return v.unsized()
	case v.goal.Count < 1:
		return "A job that reads a table needs a mapper."
	}
	var parts int64
	for _, read := range stage.Reads {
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
		return fmt.Sprintf("%s cannot be cut, because %s. A file that cannot be cut goes to one mapper.",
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
	case v.goal.Count < 1:
		return fmt.Sprintf("The shuffle for %s needs a reducer.", stage.Shuffle.Purpose)
	case stage.Shuffle.Purpose == plan.ForBuckets:
		return "An insert into buckets runs as many reducers as there are buckets, or a divisor of that."
	case stage.Shuffle.Purpose == plan.ForGroup:
		return "An aggregate without GROUP BY ends in one reducer, whatever the settings say."
	}
	return fmt.Sprintf("Hive fixes the shuffle for %s at %s, whatever the settings say.", stage.Shuffle.Purpose, stage.Reducers.Count("reducer"))
}

func (v *solver) fileObstacle() string {
	if len(v.Plan.Writes) != 1 {
		return fmt.Sprintf("The statement has %s; files can be tuned for exactly one.", estimate.Count(int64(len(v.Plan.Writes)), "write"))
	}
	w := v.Plan.Writes[0]
	switch {
	case w.Buckets > 0:
		return fmt.Sprintf("%s is bucketed, which fixes %s in each partition.", w.Target, estimate.Count(int64(w.Buckets), "file"))
	case w.Dynamic && !w.Partitions.Known:
		return fmt.Sprintf("The number of partitions is not known; give it with --size %s=0,partitions=N.", w.Target)
	case w.Dynamic:
		return fmt.Sprintf("The statement writes %s, and each gets the same whole number of files.", w.Partitions.Count("partition"))
	case !w.MapOnly && len(w.Stages) > 0 && w.Stages[0].Reduce:
		return v.reducerObstacle(w.Stages[0]) + " Each reducer writes one file."
	case !w.Files.Known:
		return v.unsized()
	}
	return "Each task writes one file, and no setting gives that many tasks."
}
