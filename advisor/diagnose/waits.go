package diagnose

import (
	"cmp"
	"math"

	"hadvise/advisor/observed"
)

// This file finds the time in which no task of a statement ran.

// usualStart is the seconds that a job's master may take to start on an idle cluster.
const usualStart = 30

func queueWait(s *observed.Statement) []delay {
	const advice = " No change to the query helps with that: use a queue with free capacity, or run at another time."
	queued, jobs := Queued(s), 1
	if s.Engine == "mr" {
		jobs = len(s.Stages)
	}
	before, _ := aroundJobs(s)
	seconds, message := queued, "The statement waited "+Duration(queued)+" in the queue before its work started."+advice
	if before > max(queued, 4*usualStart) {
		seconds, message = queued+before, "The statement waited "+Duration(queued+before)+" before its work started, most likely in the queue."+advice+
			" The log does not rule out a slow compilation or a wait for a lock."
	}
	if seconds < usualStart*float64(jobs+1) || !matters(s, seconds) {
		return nil
	}
	return []delay{{check: &QueueWait, seconds: seconds, line: s.Line, message: message}}
}

// aroundJobs returns the time before the first job that the log does not account for, and the time after the last.
// Both are 0 unless the log has the statement's opening and the times of every job, which a paste may lack.
func aroundJobs(s *observed.Statement) (before, after float64) {
	if len(s.Stages) == 0 || s.Mixed || s.Reruns > 0 || s.Line >= s.Stages[0].Line {
		return 0, 0
	}
	first, last := math.Inf(1), 0.0
	for _, stage := range s.Stages {
		switch {
		case stage.Started.Known:
			first = min(first, cmp.Or(stage.Submitted, stage.Started).Value)
			last = max(last, cmp.Or(stage.Ended, s.Seconds).Value)
		case stage.Mappers.Value+stage.Reducers.Value > 0:
			return 0, 0
		}
	}
	if math.IsInf(first, 1) {
		return 0, 0
	}
	if s.Failure == nil {
		after = max(s.Seconds.Value-last, 0)
	}
	// A summary's wait may lie on either side of the launch.
	return max(first-s.Compiling.Value-s.Local.Value-s.Queued.Value, 0), after
}

func slowCompile(s *observed.Statement) []delay {
	seconds := s.Compiling.Value
	if seconds < 6*leastDelay || !matters(s, seconds) {
		return nil
	}
	return []delay{{check: &SlowCompile, seconds: seconds, line: s.Line, message: "Hive spent " + Duration(seconds) +
		" before the first job. That usually goes into listing many partitions or files, or into waiting for a lock: filter on the partition columns, and merge small files."}}
}

func slowFinish(s *observed.Statement) []delay {
	_, seconds := aroundJobs(s)
	if seconds < longWork || !matters(s, seconds) {
		return nil
	}
	return []delay{{check: &SlowFinish, seconds: seconds, line: s.Line, message: "Hive spent " + Duration(seconds) +
		" after the last job. That usually goes into moving many files, adding many partitions or fetching a large result: write fewer files and partitions."}}
}
