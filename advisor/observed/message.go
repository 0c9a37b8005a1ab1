package observed

import (
	"fmt"
	"strconv"
	"strings"
)

// Message names the cause and what mends it, in whole sentences.
func (f *Failure) Message() string {
	sentences := f.describe()
	if settings := f.Settings(); len(settings) > 0 {
		words := make([]string, len(settings))
		for i, s := range settings {
			words[i] = s.Key + "=" + s.Value
		}
		sentences += " Try " + strings.Join(words, " and ") + "."
	}
	return sentences
}

func (f *Failure) describe() string {
	switch f.Cause {
	case Heap:
		return f.heap()
	case ContainerKilled:
		return fmt.Sprintf("YARN killed the container of %s for going beyond its physical memory limit%s. Raise %s, and keep the heap at about 80%% of it.",
			f.process(), f.figures(" (%d MB used of %d MB)"), f.memory().container)
	case VirtualMemory:
		return fmt.Sprintf("YARN killed the container of %s for going beyond its virtual memory limit. Raise %s, or have an administrator raise yarn.nodemanager.vmem-pmem-ratio.",
			f.process(), f.memory().container)
	case BadRow:
		return fmt.Sprintf("%s failed on a bad row%s. %s The log has more detail at this line.", capitalized(f.process()), f.withClass(), f.rowAdvice())
	case DynamicPartitions:
		return f.dynamicPartitions()
	case Lock:
		return "Hive could not get a lock on a table or partition, because another statement holds it. SHOW LOCKS names the holder. Run the two one after the other, or wait longer with hive.lock.numretries."
	case LocalMapJoin:
		return f.localMapJoin()
	case HashTable:
		return fmt.Sprintf("The hash table of a map join did not fit in the memory of %s, so its small table is larger than Hive estimated. Run ANALYZE TABLE on it, lower hive.auto.convert.join.noconditionaltask.size, or shuffle the join.", f.process())
	case Counters:
		return f.counters()
	case SplitGeneration:
		return fmt.Sprintf("Split generation failed%s%s, so no task could read the input. %s", f.inStage(), f.withClass(), f.splitAdvice())
	case ShuffleService:
		return "A node has no shuffle service, so no container could start there. Have an administrator add mapreduce_shuffle to yarn.nodemanager.aux-services in yarn-site.xml and restart the NodeManagers."
	case MovingOutput:
		return fmt.Sprintf("MoveTask failed to move the output into place%s. Check that you may write to the target directory, that nothing else wrote or removed it meanwhile, and that hive.exec.stagingdir is on the same file system. Hive's own log has the details.", f.withClass())
	case Vectorization:
		return fmt.Sprintf("Vectorized execution failed%s, on a type or expression that this release cannot vectorize. Switch it off for this statement.", f.inStage())
	case CreatedFiles:
		return fmt.Sprintf("The job created too many files%s. Each task writes a file for every partition that it meets, so DISTRIBUTE BY the partition columns, or else raise hive.exec.max.created.files.", f.figures(": %d, where the limit is %d"))
	case OversizedRequest:
		return f.oversizedRequest()
	case SplitMetadata:
		return fmt.Sprintf("The job's split metadata exceeded its size limit%s, because the input has too many files or splits. Merge small files or read fewer partitions, or else lift the limit.", f.limit(" of %d bytes"))
	case Syntax:
		return fmt.Sprintf("Hive could not parse the statement (ParseException%s). Run hadvise on the script to see the syntax error in place.", f.place())
	case Semantics:
		if f.variant == byRecompiling {
			return "Hive rejected the statement while compiling it, and its ReCompileException hides the reason. Run hadvise on the script, or read the log of HiveServer2."
		}
		return fmt.Sprintf("Hive rejected the statement while compiling it (SemanticException%s%s). %s", f.code(), f.place(), f.semanticAdvice())
	}
	return f.describeOutside()
}

// describeOutside words the causes that lie outside the query and its settings.
func (f *Failure) describeOutside() string {
	switch f.Cause {
	case Killed:
		if f.variant == byTimeout {
			return fmt.Sprintf("Hive cancelled the statement at its time limit%s. Make it faster, or raise hive.query.timeout.seconds.", f.limit(" of %d seconds"))
		}
		return "The statement was killed from outside, by a user or a scheduler, and did not fail by itself. Look for a time limit in the scheduler, or ask who ended it."
	case Permission:
		return "Permission was denied: the user who runs the statement lacks a privilege on a table or directory, which the log names at this line. Have it granted, or run as a user who has it."
	case Space:
		if f.variant == ofQuota {
			return "An HDFS quota was exceeded. Check the target and scratch directories with `hdfs dfs -count -q`, and free space or have the quota raised."
		}
		return fmt.Sprintf("A disk filled up under %s. Look for a skewed key or a join that multiplies rows, and have an administrator check the space in yarn.nodemanager.local-dirs.", f.process())
	case TimedOut:
		return fmt.Sprintf("%s timed out, after it had reported no progress%s. Look for a function that hangs or a hot key, before you raise %s.",
			capitalized(f.process()), f.limit(" for %d seconds"), f.onTez("tez.task.timeout-ms", "mapreduce.task.timeout"))
	case MissingClass:
		return fmt.Sprintf("A Java class was not found in %s. Add the jar of the function or SerDe with ADD JAR, or to hive.aux.jars.path.", f.process())
	case UserScript:
		return fmt.Sprintf("The TRANSFORM script failed in %s. Check that ADD FILE ships it and that it copes with every row. Its own errors are in the task's log: %s", f.process(), f.whereToLook())
	case Exception:
		if f.Class != "" {
			return fmt.Sprintf("%s failed%s, whose message is in the log at this line. For more, %s", capitalized(f.process()), f.withClass(), f.whereToLook())
		}
		return "The statement failed for a reason that hadvise does not know. Hive gives it at this line of the log."
	}
	subject := "The statement"
	if f.Stage != nil && f.Stage.Name != "" {
		subject = f.Stage.Name
	}
	code := ""
	if f.ReturnCode.Known {
		code = fmt.Sprintf(" with return code %d", f.ReturnCode.Value)
	}
	return fmt.Sprintf("%s failed%s, and this log holds no cause. To find it, %s", subject, code, f.whereToLook())
}

// whereToLook ends a sentence with the log that tells more.
func (f *Failure) whereToLook() string {
	switch {
	case f.Application != "" && f.Side != Client:
		return "run `yarn logs -applicationId " + f.Application + "` and look for the first `Caused by`."
	case f.Side == Client || f.Engine == "":
		return "read hive.log, or the log of HiveServer2, at the time of the failure."
	}
	return "run `yarn logs -applicationId ID`, with the job's id from the ResourceManager, and look for the first `Caused by`."
}

func (f *Failure) heap() string {
	if f.Side == Client {
		return "The Hive client or server ran out of Java heap memory. Read fewer partitions or files, or raise its heap with HADOOP_HEAPSIZE or -Xmx in HADOOP_CLIENT_OPTS."
	}
	start := capitalized(f.process()) + " ran out of Java heap memory"
	switch f.variant {
	case inShuffle:
		return start + " while it fetched its input. Let the shuffle keep less in memory."
	case inSortBuffer:
		return fmt.Sprintf("%s for its sort buffer. Lower %s to at most 40%% of the heap, or raise %s.", start, f.onTez("tez.runtime.io.sort.mb", "mapreduce.task.io.sort.mb"), f.memory().container)
	}
	m := f.memory()
	advice := fmt.Sprintf("%s. Raise %s, and -Xmx in %s to about 80%% of it.", start, m.container, m.options)
	switch f.Side {
	case MapSide:
		advice += " A mapper's heap is mostly filled by a map join's hash table, a partial aggregation, or the writers of many dynamic partitions."
	case ReduceSide:
		advice += " A reducer's heap is mostly filled by a hot key in a join, a window or collect_list, or by the writers of many dynamic partitions."
	case "":
		if f.Engine != "tez" {
			advice += " The log does not say whether it was a mapper or a reducer; for a reducer the settings are mapreduce.reduce.memory.mb and mapreduce.reduce.java.opts."
		}
	}
	return advice
}

func (f *Failure) rowAdvice() string {
	switch f.Class {
	case "ClassCastException", "UnsupportedOperationException", "ParquetDecodingException":
		return "A file's types probably differ from the columns of its table or partition, so compare them."
	case "SerDeException", "JSONException", "JsonParseException", "MalformedInputException":
		return "The SerDe could not read it, so correct or remove the malformed record."
	}
	return "Filter out or correct such rows, or make the expression or function cope with them."
}

func (f *Failure) dynamicPartitions() string {
	const check = "Check that the partition columns come last in the SELECT."
	if f.variant == inTotal {
		return fmt.Sprintf("The statement created too many dynamic partitions%s. %s If so many are meant, raise hive.exec.max.dynamic.partitions.", f.figures(": %d, where the limit is %d"), check)
	}
	return fmt.Sprintf("%s created too many dynamic partitions (error 20004)%s. %s If so many are meant, DISTRIBUTE BY them or raise hive.exec.max.dynamic.partitions.pernode.",
		capitalized(f.process()), f.limit(", beyond the limit of %d for one task"), check)
}

func (f *Failure) localMapJoin() string {
	// Hive's local task exits with 3 when its memory runs out, and with 1 or 2 for anything else.
	if f.outOfMemory || f.ReturnCode == Count(3) {
		return "The local task of a map join ran out of memory while it built the small table's hash table. Lower hive.mapjoin.smalltable.filesize and hive.auto.convert.join.noconditionaltask.size, or shuffle the join."
	}
	return fmt.Sprintf("The local task of a map join failed%s. Its reason is in the execution log that Hive names, or in hive.log. A shuffle join needs no local task.", f.withClass())
}

func (f *Failure) counters() string {
	what, key := "counters", f.onTez("tez.counters.max", "mapreduce.job.counters.max")
	if f.variant == inGroups {
		what, key = "counter groups", f.onTez("tez.counters.max.groups", "mapreduce.job.counters.groups.max")
	}
	return fmt.Sprintf("The job has too many %s%s. Split the statement, or raise %s in %s, since the limit is read when a process starts.",
		what, f.figures(": %d, where the limit is %d"), key, f.onTez("tez-site.xml", "mapred-site.xml"))
}

func (f *Failure) splitAdvice() string {
	switch f.Class {
	case "FileNotFoundException", "InvalidInputException":
		return "An input file or directory is missing, so check for a dropped location or for a job that rewrote the table meanwhile."
	case "FileFormatException":
		return "A file is not in its table's format, so remove it or load it into a table of its own format."
	}
	return "Check that the input's directories exist and hold only files of the table's format. For the details, " + f.whereToLook()
}

func (f *Failure) oversizedRequest() string {
	if f.variant == ofCores {
		return "YARN refused a resource request for more virtual cores than a container may have. Lower " + f.onTez("hive.tez.cpu.vcores", "mapreduce.map.cpu.vcores or mapreduce.reduce.cpu.vcores") + ", or have yarn.scheduler.maximum-allocation-vcores raised."
	}
	keys := f.memory().container
	if f.Side != MapSide && f.Side != ReduceSide {
		keys = f.onTez("tez.am.resource.memory.mb or hive.tez.container.size", "yarn.app.mapreduce.am.resource.mb, mapreduce.map.memory.mb or mapreduce.reduce.memory.mb")
	}
	return fmt.Sprintf("YARN refused a resource request for more memory than a container may have%s. Lower %s, or have yarn.scheduler.maximum-allocation-mb raised.", f.figures(" (%d MB, where the limit is %d MB)"), keys)
}

// semanticErrors are the commonest of Hive's compile errors.
var semanticErrors = map[int64]string{
	10001: "A table was not found, so check its name and the current database.",
	10002: "A column reference is invalid, so check its name and alias.",
	10004: "A table alias or column is unknown, so check its name.",
	10007: "A column reference is ambiguous, so qualify it with its table's alias.",
	10011: "A function is unknown, so check its name or create it first.",
	10025: "An expression is not in the GROUP BY, so add it there or aggregate it.",
	10041: "Strict mode requires a filter on a partition column, so add one.",
	10044: "The SELECT has a different number of columns from the target table, so make them agree.",
	10072: "A database does not exist, so check its name.",
	10096: "Every partition column is dynamic, which strict mode forbids.",
}

func (f *Failure) semanticAdvice() string {
	if advice, ok := semanticErrors[f.Code.Value]; ok {
		return advice
	}
	return "The log gives Hive's reason at this line, and hadvise may find it in the script."
}

// process names who failed, as in "a reducer of Stage-2".
func (f *Failure) process() string {
	named := f.Stage != nil && f.Stage.Name != ""
	who := "a task"
	switch {
	case f.Side == Client:
		return "the Hive client or server"
	case f.Side == Master:
		return "the application master"
	case f.Engine == "" && !named && f.Side == "":
		return "the statement"
	case f.Engine == "tez" && named:
	case f.Side == MapSide:
		who = "a mapper"
	case f.Side == ReduceSide:
		who = "a reducer"
	}
	if named {
		return who + " of " + f.Stage.Name
	}
	return who
}

func (f *Failure) inStage() string {
	if f.Stage == nil || f.Stage.Name == "" {
		return ""
	}
	return " in " + f.Stage.Name
}

// withClass gives " with" and the exception, unless that only wraps a cause which we name.
func (f *Failure) withClass() string {
	if f.Class == "" || wrappers[f.Class] && f.Cause != Exception {
		return ""
	}
	return " with " + f.Class
}

func (f *Failure) code() string {
	if !f.Code.Known {
		return ""
	}
	return ", error " + strconv.FormatInt(f.Code.Value, 10)
}

func (f *Failure) place() string {
	if !f.QueryLine.Known || !f.QueryColumn.Known {
		return ""
	}
	return fmt.Sprintf(", at %d:%d of the statement", f.QueryLine.Value, f.QueryColumn.Value)
}

// figures formats what was reached and the limit, or is empty when the log lacks one.
func (f *Failure) figures(format string) string {
	if !f.Reached.Known || !f.Limit.Known {
		return ""
	}
	return fmt.Sprintf(format, f.Reached.Value, f.Limit.Value)
}

func (f *Failure) limit(format string) string {
	if !f.Limit.Known {
		return ""
	}
	return fmt.Sprintf(format, f.Limit.Value)
}

func (f *Failure) onTez(tez, mapReduce string) string {
	if f.Engine == "tez" {
		return tez
	}
	return mapReduce
}

func capitalized(words string) string { return strings.ToUpper(words[:1]) + words[1:] }
