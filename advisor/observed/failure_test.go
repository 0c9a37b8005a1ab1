package observed

import (
	"strings"
	"testing"
)

// A cluster's failures cannot be recorded in one process, so these logs put Hadoop's and Hive's messages together by hand.
func failedJob(side, diagnostics string) string {
	return `Starting Job = job_1580000000000_0042, Tracking URL = http://rm:8088/
Hadoop job information for Stage-2: number of mappers: 4; number of reducers: 2
2020-01-31 10:00:00,000 Stage-2 map = 0%,  reduce = 0%
2020-01-31 10:00:50,000 Stage-2 map = 100%,  reduce = 100%
Ended Job = job_1580000000000_0042 with errors
Examining task ID: task_1580000000000_0042_m_000003 (and more) from job job_1580000000000_0042
Task with the most failures(4):
Task ID:
  task_1580000000000_0042_` + side + `_000001
Diagnostic Messages for this Task:
` + diagnostics + `
FAILED: Execution Error, return code 2 from org.apache.hadoop.hive.ql.exec.mr.MapRedTask
Stage-Stage-2: Map: 4  Reduce: 2   HDFS Read: 0 HDFS Write: 0 FAIL
`
}

// failedVertex also has a vertex that dies of something else afterwards, and Beeline's repetition.
func failedVertex(diagnostics string) string {
	errors := "Vertex failed, vertexName=Map 3, vertexId=vertex_1580000000000_0042_1_00, diagnostics=[" + diagnostics + "]\n" +
		"Vertex killed, vertexName=Reducer 2, vertexId=vertex_1580000000000_0042_1_01, diagnostics=[OTHER_VERTEX_FAILURE, java.lang.OutOfMemoryError: GC overhead limit exceeded]\n"
	const verdict = "FAILED: Execution Error, return code 2 from org.apache.hadoop.hive.ql.exec.tez.TezTask. "
	return "Map 3: 0(+0,-4)/1\tReducer 2: 0/1\nStatus: Failed\n" + errors + "ERROR : " + verdict + errors + "Error: Error while processing statement: " + verdict + errors
}

func verdict(code, task string) string {
	return "FAILED: Execution Error, return code " + code + " from org.apache.hadoop.hive.ql.exec." + task + "\n"
}

const (
	beyondMemory = "Container [pid=7,containerID=container_1580000000000_0042_01_000009] is running beyond physical memory limits. Current usage: 2.1 GB of 2 GB physical memory used; 4 GB of 4.2 GB virtual memory used."
	badRow       = `Error: java.lang.RuntimeException: org.apache.hadoop.hive.ql.metadata.HiveException: Hive Runtime Error while processing row {"password":"hunter2","note":"Java heap space"}` +
		"\n\tat org.apache.hadoop.hive.ql.exec.vector.VectorMapOperator.process(VectorMapOperator.java:52)\n"
)

var failures = []struct {
	name, log string
	cause     Cause
	// words must all be in the message.
	words []string
}{
	{"no cause", failedJob("m", ""), NoCause, []string{"Stage-2 failed with return code 2", "`yarn logs -applicationId application_1580000000000_0042`"}},
	{"no cause on Tez", failedVertex("Container failed. "), NoCause, []string{"Map 3 failed", "application_1580000000000_0042"}},
	{"a scheduler's exception", failedJob("m", "") + "Job run failed!\njava.lang.RuntimeException: azkaban.ProcessFailureException\nCaused by: azkaban.ProcessFailureException: exit 2\n", NoCause, []string{"holds no cause"}},
	{"only Beeline's last word", "Error: Error while processing statement: " + verdict("2", "tez.TezTask. Vertex failed, vertexName=Map 1, diagnostics=[java.lang.RuntimeException: x") +
		"\tat a.B.c(B.java:1)\nCaused by: java.io.EOFException: hunter2\n", Exception, []string{"Map 1 failed with EOFException"}},
	{"no valid id", "Ended Job = job_1$(hunter2) with errors\n", NoCause, []string{"-applicationId ID"}},
	{"mapper's heap", failedJob("m", "Error: Java heap space"), Heap, []string{"A mapper of Stage-2", "mapreduce.map.memory.mb", "mapreduce.map.java.opts"}},
	{"reducer's heap", failedJob("r", "Error: GC overhead limit exceeded"), Heap, []string{"A reducer of Stage-2", "mapreduce.reduce.memory.mb"}},
	{"heap under a row", failedVertex(badRow + "Caused by: java.lang.OutOfMemoryError: Java heap space"), Heap, []string{"Map 3", "hive.tez.container.size"}},
	{"heap in the shuffle", failedJob("r", "Error: a.Shuffle$ShuffleError: error in shuffle in fetcher#3\nCaused by: java.lang.OutOfMemoryError: Java heap space"), Heap, []string{"mapreduce.reduce.shuffle.memory.limit.percent=0.1"}},
	{"heap in split generation", failedVertex("killed/failed due to:ROOT_INPUT_INIT_FAILURE, java.lang.OutOfMemoryError: Java heap space"), Heap, []string{"application master", "tez.am.resource.memory.mb"}},
	{"client's heap", "Query ID = etl_1\nException in thread \"main\" java.lang.OutOfMemoryError: Java heap space\n", Heap, []string{"HADOOP_HEAPSIZE"}},
	{"container", failedJob("r", beyondMemory), ContainerKilled, []string{"2150 MB used of 2048 MB", "mapreduce.reduce.memory.mb=4096 and mapreduce.reduce.java.opts=-Xmx3276m"}},
	{"container on Hadoop 3", failedVertex("is running 1024B beyond the 'PHYSICAL' memory limit. Current usage: 513 MB of 512 MB physical"), ContainerKilled, []string{"hive.tez.container.size=1024"}},
	{"master's container", "Status: Running (x)\nStatus: Failed\nfailed 2 times due to AM Container for appattempt_1\n" + beyondMemory + "\n" + verdict("2", "tez.TezTask"), ContainerKilled, []string{"tez.am.resource.memory.mb=4096"}},
	{"virtual memory", failedJob("m", strings.Replace(beyondMemory, "physical", "virtual", 1)), VirtualMemory, []string{"vmem-pmem-ratio"}},
	{"bad row", failedJob("m", badRow+"Caused by: a.HiveException: x\nCaused by: java.lang.NumberFormatException: For input string: \"hunter2\""), BadRow, []string{"bad row with NumberFormatException"}},
	{"partitions of a task", failedJob("r", badRow+"Caused by: a.HiveFatalException: [Error 20004]: Fatal error occurred when node tried to create too many dynamic partitions. Maximum was set to: 100"), DynamicPartitions, []string{"limit of 100", "hive.exec.max.dynamic.partitions.pernode=1000"}},
	{"partitions in all", "Failed with exception Number of dynamic partitions created is 1500, which is more than 1000. To solve\n" + verdict("1", "MoveTask"), DynamicPartitions, []string{"1500, where the limit is 1000", "hive.exec.max.dynamic.partitions=3000"}},
	{"lock", "FAILED: Error in acquiring locks: Locks on the underlying objects cannot be acquired. retry after some time\n", Lock, []string{"SHOW LOCKS"}},
	{"local map join", verdict("3", "mr.MapredLocalTask"), LocalMapJoin, []string{"ran out of memory", "hive.auto.convert.join=false"}},
	{"hash table", failedVertex("a.MapJoinMemoryExhaustionError: Hash table loading exceeded memory limits"), HashTable, []string{"noconditionaltask.size"}},
	{"counters", failedVertex("a.LimitExceededException: Too many counters: 1201 max=1200"), Counters, []string{"1201, where the limit is 1200", "tez.counters.max in"}},
	{"counters of a job", failedJob("m", "Too many counters: 121 max=120"), Counters, []string{"mapreduce.job.counters.max"}},
	{"splits", failedVertex("ROOT_INPUT_INIT_FAILURE, Vertex Input: t initializer failed, java.io.FileNotFoundException: s3a://key:hunter2@bucket/t"), SplitGeneration, []string{"in Map 3 with FileNotFoundException", "missing"}},
	{"shuffle service", failedJob("m", "InvalidAuxServiceException: The auxService:mapreduce_shuffle does not exist"), ShuffleService, []string{"yarn.nodemanager.aux-services"}},
	{"moving", ranJob("Stage-1", 1, 0) + verdict("1", "MoveTask. Unable to move source s3a://key:hunter2@bucket/t"), MovingOutput, []string{"MoveTask"}},
	{"vectorization", failedVertex("java.lang.ClassCastException: a.VectorizedRowBatch cannot be cast to a.Text"), Vectorization, []string{"hive.vectorized.execution.enabled=false"}},
	{"vector column", failedVertex("a.HiveException: Cannot allocate vector column for None"), Vectorization, []string{"in Map 3"}},
	{"created files", "Total jobs = 1\n" + ranJob("Stage-1", 9, 0) + "[Fatal Error] total number of created files now is 100385, which exceeds 100000. Killing the job.\nJob received Kill while in RUNNING state.\n" + verdict("2", "mr.MapRedTask"), CreatedFiles, []string{"100385, where the limit is 100000", "DISTRIBUTE BY"}},
	{"request", "Job Submission failed with exception 'java.io.IOException(a.InvalidResourceRequestException: Invalid resource request, requested memory < 0, or requested memory > max configured, requestedMemory=9216, maxMemory=8192\n" + verdict("1", "mr.MapRedTask"), OversizedRequest, []string{"9216 MB, where the limit is 8192 MB", "yarn.app.mapreduce.am.resource.mb"}},
	{"reducer's request", failedJob("r", "REDUCE capability required is more than the supported max container capability in the cluster. Killing the Job. reduceResourceRequest: <memory:9000, vCores:1> maxContainerCapability:<memory:8000, vCores:4>"), OversizedRequest, []string{"mapreduce.reduce.memory.mb=8000"}},
	{"split metadata", failedJob("m", "java.io.IOException: Split metadata size exceeded 10000000. Aborting job"), SplitMetadata, []string{"of 10000000 bytes", "mapreduce.job.split.metainfo.maxsize=-1"}},
	{"syntax", "FAILED: ParseException line 3:14 cannot recognize input near 'hunter2' 'Too many counters'\n", Syntax, []string{"at 3:14"}},
	{"semantics", "Error: Error while compiling statement: FAILED: SemanticException [Error 10004]: Line 2:7 Invalid table alias or column reference 'hunter2' (state=42000,code=10004)\n", Semantics, []string{"error 10004, at 2:7"}},
	{"strict partitions", "FAILED: SemanticException [Error 10096]: Dynamic partition strict mode requires at least one static partition column.\n", Semantics, []string{"hive.exec.dynamic.partition.mode=nonstrict"}},
	{"killed", "Map 1: 0(+1)/1\nStatus: Killed\nApplication application_1580000000000_0042 was killed by user hunter2 at 10.0.0.1\n" + verdict("2", "tez.TezTask"), Killed, []string{"killed from outside"}},
	{"interrupted", ranJob("Stage-1", 1, 1) + "Interrupting... Be patient, this might take some time.\n", Killed, []string{"killed from outside"}},
	{"time limit", "Map 1: 0(+1)/1\nError: Query timed out after 60 seconds (state=,code=0)\n", Killed, []string{"of 60 seconds", "hive.query.timeout.seconds"}},
	{"permission", "FAILED: HiveAccessControlException Permission denied: user [hunter2] does not have [SELECT] privilege\n", Permission, []string{"Permission was denied"}},
	{"permission under a move", "Failed with exception Permission denied: user=hunter2, access=WRITE\n" + verdict("1", "MoveTask"), Permission, []string{"Permission was denied"}},
	{"quota", failedJob("r", badRow+"Caused by: a.DSQuotaExceededException: The DiskSpace quota of /hunter2 is exceeded"), Space, []string{"HDFS quota"}},
	{"task timeout", failedJob("r", "AttemptID:attempt_1580000000000_0042_r_000001_3 Timed out after 600 secs"), TimedOut, []string{"for 600 seconds", "mapreduce.task.timeout"}},
	{"missing class", failedJob("m", "Caused by: java.lang.ClassNotFoundException: a.Udf"), MissingClass, []string{"ADD JAR"}},
	{"script", verdict("20001", "mr.MapRedTask. An error occurred while reading or writing to your custom script."), UserScript, []string{"TRANSFORM"}},
	{"another exception", failedVertex("Exception in VertexManager, java.lang.IllegalStateException: hunter2"), Exception, []string{"Map 3 failed with IllegalStateException"}},
	{"a task's exception", verdict("1", "DDLTask. MetaException(message:hunter2)"), Exception, []string{"with MetaException"}},
	{"reading a result", "OK\nFailed with exception java.io.IOException:java.lang.ClassCastException: hunter2\nTime taken: 0.2 seconds\n", Exception, []string{"with ClassCastException"}},
	{"no connection", "Error: Could not open client transport with JDBC Uri: jdbc:hive2://h;password=hunter2 (state=08S01,code=0)\n", Exception, []string{"at this line"}},
	{"a reason in words", verdict("1", "DDLTask. Database hunter2 is in use"), Exception, []string{"at this line"}},
}

func TestFailures(t *testing.T) {
	for _, c := range failures {
		t.Run(c.name, func(t *testing.T) {
			for _, log := range []string{c.log, eachLine(c.log, prefixes["Airflow 1"])} {
				f := only(t, log).Failure
				if f == nil {
					t.Fatal("no failure")
				}
				equal(t, "cause", f.Cause, c.cause)
				message := f.Message()
				for _, words := range c.words {
					if !strings.Contains(message, words) {
						t.Errorf("no %q in: %s", words, message)
					}
				}
				if strings.Contains(message, "hunter2") {
					t.Errorf("the log's text is in: %s", message)
				}
			}
		})
	}
}

func TestFailedJobDoesNotReachItsEnd(t *testing.T) {
	s := only(t, failedJob("m", "Error: Java heap space"))
	stage := s.Stages[0]
	equal(t, "stage", s.Failure.Stage, stage)
	equal(t, "line", s.Failure.Line, 11)
	equal(t, "done", [2]Seconds{stage.Map.Done, stage.Reduce.Done}, [2]Seconds{})
	equal(t, "attempts", stage.FailedAttempts, 4)
	equal(t, "bytes", stage.ReadBytes, Number{})
}

func TestFailureEndsItsStatement(t *testing.T) {
	const refused = "FAILED: ParseException line 1:0 cannot recognize input\n"
	log := failedJob("m", "") + done + refused + "Error: Error while compiling statement: " + strings.Replace(refused, "\n", " (state=42000,code=40000)\n", 1) +
		"FAILED: SemanticException [Error 10001]: Line 1:14 Table not found 't'\n" + skewedJob
	statements := read(t, log)
	equal(t, "outline", outline(statements...), "Stage-2 4/2, failed | failed syntax | failed semantics | Stage-1 40/9")
	equal(t, "the next statement's time", statements[0].Seconds, Seconds{})
}
