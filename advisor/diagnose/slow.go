package diagnose

import (
	"cmp"
	"fmt"
	"slices"

	"hadvise/advisor/estimate"
	"hadvise/advisor/observed"
)

// These decide when something is worth a finding. Each delay must also be a large part of its statement.
const (
	// leastDelay is longer than a task takes to start.
	leastDelay = 10.0
	// largePart is the least share of the statement's time that a cause must account for.
	largePart = 0.25
	// longWork is the seconds from which a task, or a step between tasks, is slow whatever else the statement does.
	longWork = 300.0
	// tailPart is the least share of a phase that its tail takes. A second wave of even tasks takes up to half.
	tailPart = 0.6
	// A stage has too many short tasks when it has at least manyTasks, and each reads less than shortTaskBytes or
	// uses less than shortTaskCPU seconds.
	manyTasks, shortTaskBytes, shortTaskCPU = 100, 4 << 20, 3.0
	// heavyGC is the share of CPU time from which the heap is too small.
	heavyGC = 0.15
	// bigMapper is twice the usual split.
	bigMapper = 512 << 20
)

// delay is time that a statement lost, with its cause.
type delay struct {
	check   *Check
	seconds float64
	line    int
	// stage is nil for the statement as a whole.
	stage   *observed.Stage
	message string
}

// delays returns the causes of a statement's slowness, the costliest first.
func delays(s *observed.Statement) []delay {
	if s.Explained {
		return nil
	}
	all := slices.Concat(queueWait(s), slowCompile(s), slowFinish(s))
	for _, stage := range s.Stages {
		for _, find := range []func(*observed.Statement, *observed.Stage) []delay{slowMerge, longTail, oneReducer, fewReducers, shortTasks, fewMappers, retries, garbage} {
			for _, d := range find(s, stage) {
				d.stage, d.line = stage, cmp.Or(d.line, stage.Line)
				all = append(all, d)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b delay) int { return cmp.Compare(b.seconds, a.seconds) })
	return all
}

// matters reports whether a delay is long enough, by itself and as a share of its statement, for a finding.
func matters(s *observed.Statement, seconds float64) bool {
	return seconds >= leastDelay && seconds >= largePart*Length(s).Value
}

func slowMerge(s *observed.Statement, stage *observed.Stage) []delay {
	seconds, others := stage.Seconds.Value, 0.0
	for _, other := range s.Stages {
		if other.Role == observed.Rows {
			others += other.Seconds.Value
		}
	}
	if stage.Role != observed.Merge || seconds <= others || !matters(s, seconds) {
		return nil
	}
	return []delay{{check: &SlowMerge, seconds: seconds + 1, message: fmt.Sprintf("%s only merges the small files that the query wrote, and took %s against the query's %s. "+
		"Write fewer files: DISTRIBUTE BY the partition columns, or use fewer tasks.", stage.Name, Duration(seconds), Duration(others))}}
}

func longTail(s *observed.Statement, stage *observed.Stage) (found []delay) {
	for _, side := range []struct {
		tasks       int64
		phase       observed.Phase
		pace        pace
		noun, cause string
	}{
		{stage.Reducers.Value, stage.Reduce, reducing(s, stage), "reducer", "That is the sign of a skewed key: a NULL, a default or a frequent value sends its rows to one reducer."},
		{stage.Mappers.Value, stage.Map, mapping(s, stage), "mapper", "The usual causes are one split that is far larger than the others, such as a gzip file, rows that cost more, or a slow node."},
	} {
		whole, tail := side.pace.whole, side.pace.tail
		switch {
		case side.tasks >= 2 && tail >= tailPart*whole && matters(s, tail):
			found = append(found, delay{check: &LongTail, seconds: tail, line: side.phase.StallLine, message: fmt.Sprintf(
				"%s has a long tail: it waited %s for the last of its %s, out of %s for them all. %s",
				stage.Name, Duration(tail), estimate.Count(side.tasks, side.noun), Duration(whole), side.cause)})
		case side.phase.Reports == 0 && whole >= longWork && matters(s, whole) && mostlyIdle(s, stage):
			found = append(found, delay{check: &LongTail, seconds: whole, message: fmt.Sprintf(
				"%s seems to have a long tail: it took %s, and on average only %.0f of its %ss worked at a time. %s",
				stage.Name, Duration(stage.Seconds.Value), max(averageBusyTasks(stage), 1), side.noun, side.cause)})
		}
	}
	return found
}

// averageBusyTasks is how many tasks of a summary's vertex worked on average.
func averageBusyTasks(stage *observed.Stage) float64 {
	return stage.CPU.Value / max(stage.Seconds.Value, 1)
}

// mostlyIdle reports a vertex that kept few of its tasks busy, although another vertex shows that the cluster had room.
func mostlyIdle(s *observed.Statement, stage *observed.Stage) bool {
	var room float64
	for _, other := range s.Stages {
		room = max(room, averageBusyTasks(other))
	}
	if tasks := cmp.Or(stage.Mappers, stage.Reducers); tasks.Known {
		room = min(room, float64(tasks.Value))
	} else if workedAlone(stage) || !stage.IsReducer() {
		return false
	}
	return stage.CPU.Value > 0 && 10*averageBusyTasks(stage) <= room && room > 1
}

func oneReducer(s *observed.Statement, stage *observed.Stage) []delay {
	seconds, maps := reducing(s, stage).whole, longestMapping(s, stage)
	alone := stage.Reducers.Value == 1 || !stage.Reducers.Known && workedAlone(stage) && seconds >= 6*leastDelay
	if !alone || !matters(s, seconds) || seconds < longWork && seconds < maps || seconds < 6*leastDelay && seconds < 3*maps {
		return nil
	}
	why := map[observed.Choice]string{
		observed.ByCompiler: "The compiler fixed that count, as it does for ORDER BY, count(DISTINCT) without GROUP BY, a LIMIT, or a join without a key.",
		observed.BySetting:  "mapreduce.job.reduces fixed that count. Set it to -1 to let Hive choose.",
		observed.Estimated:  "Hive estimated that count from a small input: lower hive.exec.reducers.bytes.per.reducer.",
		"":                  "The usual causes are ORDER BY, count(DISTINCT) without GROUP BY, a window without PARTITION BY, a join without a key, and statistics that are missing or stale.",
	}[stage.Choice]
	what := "sent all its rows through a single reducer"
	if !stage.Reducers.Known {
		what = "used so little CPU that a single reducer must have done nearly all its work"
	}
	return []delay{{check: &OneReducer, seconds: seconds, message: fmt.Sprintf("%s %s, which took %s. %s", stage.Name, what, Duration(seconds), why)}}
}

// fewReducers finds reducers that share the work evenly, and are too few for it.
func fewReducers(s *observed.Statement, stage *observed.Stage) []delay {
	p, tasks, mappers := reducing(s, stage), stage.Reducers.Value, stage.Mappers.Value
	for _, other := range s.Stages {
		if other.IsVertex() {
			mappers = max(mappers, other.Mappers.Value)
		}
	}
	if tasks < 2 || 20*tasks > mappers || p.whole < max(2*longWork, 3*longestMapping(s, stage)) || !matters(s, p.whole) || len(longTail(s, stage)) > 0 {
		return nil
	}
	remedy := "Lower hive.exec.reducers.bytes.per.reducer, and check hive.exec.reducers.max and mapreduce.job.reduces."
	if stage.Choice == observed.BySetting {
		remedy = "mapreduce.job.reduces fixed that count. Set it to -1 to let Hive choose."
	}
	return []delay{{check: &FewReducers, seconds: p.whole, message: fmt.Sprintf("%s had only %s after %s, and reducing took %s. %s",
		stage.Name, estimate.Count(tasks, "reducer"), estimate.Count(mappers, "mapper"), Duration(p.whole), remedy)}}
}

func shortTasks(s *observed.Statement, stage *observed.Stage) []delay {
	tasks, noun, remedy := stage.Mappers.Value, "mapper", "The input has many small files, or the split size is tiny: merge the files, or raise the split size."
	if stage.Reducers.Value > tasks {
		tasks, noun, remedy = stage.Reducers.Value, "reducer", "Use fewer: set mapreduce.job.reduces to -1, or raise hive.exec.reducers.bytes.per.reducer."
	}
	if tasks < manyTasks || stage.Seconds.Known && stage.Seconds.Value < largePart*Length(s).Value {
		return nil
	}
	var evidence string
	seconds := cmp.Or(stage.Seconds.Value, mapping(s, stage).whole+reducing(s, stage).whole, Length(s).Value)
	// Without times, the whole statement's is the most that the vertex took.
	each := cmp.Or(stage.Seconds, s.Seconds).Value * float64(stage.MostRunning) / float64(tasks)
	switch cpu := stage.CPU.Value / float64(tasks); {
	case stage.CPU.Known && cpu > 3*shortTaskCPU:
		return nil
	case stage.ReadBytes.Value > 0 && stage.ReadBytes.Value/tasks < shortTaskBytes:
		evidence = "had " + estimate.Size(stage.ReadBytes.Value/tasks) + " of input each"
	case stage.CPU.Value > 0 && cpu < shortTaskCPU:
		evidence = fmt.Sprintf("used %.1f s of CPU each", cpu)
	case stage.InputRecords.Known && stage.InputRecords.Value/tasks < shortTaskBytes/1000:
		evidence = "had " + estimate.Count(stage.InputRecords.Value/tasks, "row") + " each"
	case tasks >= 10*manyTasks && each > 0 && each < 3*shortTaskCPU && matters(s, seconds):
		evidence = "took " + Duration(each) + " each at most"
	default:
		return nil
	}
	return []delay{{check: &ShortTasks, seconds: seconds, message: fmt.Sprintf(
		"%s ran too many short tasks: its %s %s, and spent longer starting than working. %s", stage.Name, estimate.Count(tasks, noun), evidence, remedy)}}
}

func fewMappers(s *observed.Statement, stage *observed.Stage) []delay {
	seconds, tasks := mapping(s, stage).whole, stage.Mappers.Value
	if tasks == 0 || stage.Role != observed.Rows || seconds < 6*leastDelay || !matters(s, seconds) {
		return nil
	}
	var message string
	switch each := stage.ReadBytes.Value / tasks; {
	case each >= 2*bigMapper && (tasks < manyTasks || stage.CPU.Value/float64(tasks) >= longWork):
		message = fmt.Sprintf("%s had only %s, with %s each, and mapping took %s. Either the files cannot be split, as with gzip, or the split size is too large.",
			stage.Name, estimate.Count(tasks, "mapper"), estimate.Size(each), Duration(seconds))
	case tasks <= manyTasks/10 && seconds >= 2*longWork && (stage.MostRunning == 0 || stage.MostRunning == tasks):
		message = fmt.Sprintf("%s had only %s, and mapping took %s. Either the files cannot be split, as with gzip, or each row costs so much that the splits should be smaller.",
			stage.Name, estimate.Count(tasks, "mapper"), Duration(seconds))
	default:
		return nil
	}
	return []delay{{check: &FewMappers, seconds: seconds / 2, message: message}}
}

func retries(s *observed.Statement, stage *observed.Stage) []delay {
	const manyRetries = 10
	tasks := stage.Mappers.Value + stage.Reducers.Value
	seconds := cmp.Or(stage.Seconds.Value, mapping(s, stage).whole+reducing(s, stage).whole)
	message := fmt.Sprintf("%s of %s failed and ran again.", estimate.Count(stage.FailedAttempts, "attempt"), stage.Name)
	switch failed := stage.FailedAttempts; {
	case s.Failure != nil: // its own finding tells of that
		return nil
	// A large job loses a few attempts on any cluster.
	case failed >= manyRetries && failed*100 >= tasks || failed > 0 && failed*manyRetries >= tasks:
	case (stage.Setbacks > 1 || stage.Setbacks == 1 && tasks < manyTasks) && matters(s, seconds):
		message = "The progress of " + stage.Name + " fell back " + estimate.Count(stage.Setbacks, "time") + ", so tasks failed and were retried."
	default:
		return nil
	}
	return []delay{{check: &Retries, seconds: seconds / 2, message: message +
		" The cause is too little memory, preemption or a bad node. The log of a failed attempt says which."}}
}

func garbage(s *observed.Statement, stage *observed.Stage) []delay {
	share := stage.GC.Value / max(stage.CPU.Value, stage.GC.Value, 1)
	if stage.GC.Value < leastDelay || share < heavyGC || !matters(s, stage.Seconds.Value) {
		return nil
	}
	return []delay{{check: &Garbage, seconds: stage.Seconds.Value * share, message: fmt.Sprintf(
		"%s spent %s on garbage collection, against %s of CPU. Its heap is too small: raise hive.tez.container.size, or lower the map join limit.",
		stage.Name, Duration(stage.GC.Value), Duration(stage.CPU.Value))}}
}
