// Package plan cuts a resolved query into the stages that Hive will run, and sizes each.
package plan

import (
	"hadvise/advisor/catalog"
	"hadvise/advisor/estimate"
	"hadvise/advisor/plan/scan"
	"hadvise/advisor/query"
	"hadvise/advisor/stats"
	"hadvise/sqlsets/source"
)

// MaxStages is the number of stages at which planning stops and the plan is Truncated.
const MaxStages = 2000

// Plan is what Hive will do for one statement. Treat it as read-only.
type Plan struct {
	// Engine is "mr", "tez" or "spark".
	Engine string
	// Unsupported reports an engine that has no planner. The plan then holds no stages.
	Unsupported bool
	// Stages are in run order. A query that Hive answers without a job has none.
	Stages []*Stage
	// Vertices is the graph that Tez runs, inputs first. It is empty on MapReduce.
	Vertices []*Vertex
	// Writes has an entry for each table or directory written, and from Hive 4 two for an update.
	Writes []*Write
	// Merge reports that a merge of small files follows some write, if its files turn out small.
	Merge bool
	// OutputFiles counts the files of all Writes before any merge. Where only the number of dynamic
	// partitions is unknown, it reaches up to what Hive's limits allow.
	OutputFiles estimate.Estimate
	// GathersStats reports a further reducer or job that gathers column statistics. It is no stage.
	GathersStats bool
	// Truncated reports that stages were left out, past MaxStages.
	Truncated bool
	// Unsized names, sorted, the tables whose size would have sharpened the plan.
	Unsized []string
	// Uncounted names those of them that have a size, and lack the number of partitions to divide it by.
	Uncounted []string
	// Bottleneck is the stage whose busiest task has the most to read. It is nil when a size is missing.
	Bottleneck *Stage
	// Missing is the one fact that would sharpen the plan most, or nil.
	Missing *stats.Fact

	query     *query.Query
	estimates func() *stats.Estimator
	reasons
}

// Stage is one job on MapReduce. On Tez it is a reducer vertex together with the map vertices that
// shuffle into it, or a map vertex that shuffles into none.
type Stage struct {
	// Number counts from 1 in run order.
	Number int
	// Name is "stage 2" on MapReduce, and on Tez lists the vertices: "Map 1, Reducer 2".
	Name string
	// Span is the clause that causes the stage: its shuffle's, else its last join's, else its first table's.
	Span source.Span
	// Line is where Span starts, once the plan has been located.
	Line int
	// Tables names the stored tables that the mappers scan, sorted and each once.
	Tables []string
	// SideTables names the tables that each mapper loads whole, or by bucket, for a join.
	SideTables []string
	// Scans are the operators behind Tables.
	Scans []*query.Scan
	// Inputs are the earlier stages whose output this one reads.
	Inputs []Edge
	// InputBytes is the size of Tables on disk, plus that of the Inputs that are not broadcast.
	InputBytes estimate.Estimate
	// Scanned is the size of the largest table from which its rows come, through any earlier stages.
	Scanned estimate.Estimate
	// InputRows counts the rows in InputBytes.
	InputRows estimate.Estimate
	// Busiest is the mapper or reducer that has the most to read.
	Busiest Task
	// Reads says how the stored tables are split: one entry on MapReduce, and one for each map vertex
	// on Tez. It is empty when the stage scans no table.
	Reads []Read
	// Mappers is exactly 0 for a Tez stage that only reads other reducers.
	Mappers estimate.Estimate
	// Reduce reports a reduce phase. Without one, Reducers is exactly 0 and Shuffle is nil.
	Reduce   bool
	Reducers estimate.Estimate
	Shuffle  *Shuffle
	// Joins are the joins that the stage performs, in any manner.
	Joins []*Join
	// Conditional reports a shuffle join that Hive replaces by a map join if a side turns out small.
	// When that is expected, so are 0 Reducers, and the Join is a MapJoin.
	Conditional bool
	// Writes are those of Plan.Writes to which this stage's tasks write.
	Writes []*Write

	hasTask bool
	reasons
}

// Read is one split calculation.
type Read struct {
	Scans  []*query.Scan
	Result *scan.Result
}

// Movement is how rows get from one stage or vertex to the next.
type Movement string

// The movements.
const (
	// ByFiles is a temporary folder that the next job's mappers split.
	ByFiles Movement = "files"
	// ByShuffle sends each row to one reducer.
	ByShuffle Movement = "shuffle"
	// ByBroadcast sends every row to every task, for a map join.
	ByBroadcast Movement = "broadcast"
)

// Edge leads from an earlier stage.
type Edge struct {
	From *Stage
	Kind Movement
}

// Vertex is a set of like tasks in a Tez graph.
type Vertex struct {
	// Name is "Map 1" or "Reducer 2". Hive's own numbers may differ.
	Name    string
	Reducer bool
	// Table is the stored table that a map vertex scans, if any.
	Table  string
	Tasks  estimate.Estimate
	Inputs []VertexEdge
	// Span is the table or clause with which it starts, and Order that one's place in the tree of joins, from the left.
	Span  source.Span
	Order int
	// Stage is the first stage that holds the vertex.
	Stage *Stage
}

// VertexEdge leads from an earlier vertex.
type VertexEdge struct {
	From *Vertex
	Kind Movement
}

// Purpose is what a shuffle is for, in words that follow "shuffle for".
type Purpose string

// The purposes.
const (
	ForJoin       Purpose = "a join"
	ForGroup      Purpose = "grouping"
	ForOrder      Purpose = "ORDER BY"
	ForSort       Purpose = "SORT BY"
	ForDistribute Purpose = "DISTRIBUTE BY"
	ForWindow     Purpose = "a window"
	ForLimit      Purpose = "LIMIT"
	ForRelay      Purpose = "a second edge between two vertices"
	ForBuckets    Purpose = "buckets"
	ForPartitions Purpose = "sorted dynamic partitions"
	ForRowIDs     Purpose = "changed rows"
)

// Decision says who chose a stage's reducer count.
type Decision uint8

// The decisions.
const (
	// Estimated is Hive's estimate from the input size.
	Estimated Decision = iota
	// Forced is a count that the compiler fixes; Shuffle.Purpose says why.
	Forced
	// BySetting is mapreduce.job.reduces.
	BySetting
)

// Use is one piece of work that a shuffle serves.
type Use struct {
	Purpose Purpose
	// Op is a *query.Join, Aggregate, SetOp, Sort, Window or Limit, or the Sink for the last three purposes.
	// For ForRelay it is any operator.
	Op query.Op
}

// Shuffle describes a stage's reduce phase.
type Shuffle struct {
	// Use is the work that the shuffle was made for.
	Use
	// Also holds later work that Hive folded into the same shuffle.
	Also     []Use
	Decision Decision
	// Bytes is the size from which Hive estimates the count: the stage's input on MapReduce, and the
	// optimizer's guess at the shuffled data on Tez.
	Bytes estimate.Estimate
	// Unaided is what Bytes would be expected to be without the log of an earlier run, or 0 when unknown.
	Unaided int64
	// Estimate is the count that Hive would estimate from Bytes, whatever Decision says.
	Estimate estimate.Estimate
	// BytesPerReducer is the rate to show when Bytes is unknown.
	BytesPerReducer int64
	// MostReducers is hive.exec.reducers.max.
	MostReducers int64
	// Capped reports that hive.exec.reducers.max lowers the expected Estimate.
	Capped bool
	// Busy is how many of the reducers can get rows: one when all rows share their key.
	Busy estimate.Estimate
	// Keys choose the reducer: for a join, those of its first input. Without any, as for ORDER BY, they are
	// the keys that the rows are sorted by.
	Keys []Key
	// Sent and Rows are what really reaches the reducers, after any grouping within the tasks before.
	Sent, Rows estimate.Estimate
	// UniqueInput reports an input of which no two rows have the same keys.
	UniqueInput bool
	// Busiest is the reducer that gets most.
	Busiest Task
}

// Method is how a join is carried out.
type Method string

// The methods.
const (
	ShuffleJoin   Method = "shuffle join"
	MapJoin       Method = "map join"
	SortMergeJoin Method = "sort-merge bucket join"
)

// Join is one join operator of Hive's, which may stand for several joins on the same key.
type Join struct {
	Ops    []*query.Join
	Method Method
	Sides  []Side
	// Cross reports that the join has no key.
	Cross bool
	// AtRunTime marks a map join that Hive picks when the job starts. EXPLAIN shows a conditional task.
	AtRunTime bool
	// Sorted reports stored inputs whose buckets and order allow a sort-merge join, whatever the settings say.
	Sorted bool
}

// Side is one input of a Join.
type Side struct {
	// Table is the stored table, when the side reads one with no shuffle or join before.
	Table string
	// Bytes is the size that Hive compares with its map join limits.
	Bytes estimate.Estimate
	// Rows is what the side really holds, and Data their size with only the columns that the statement uses.
	Rows, Data estimate.Estimate
	// Streamable reports that a map join could stream this side and hold the others in memory.
	Streamable bool
	// Streamed marks the side that the map join or sort-merge join does stream.
	Streamed bool
}

// Write is the output to one table or directory.
type Write struct {
	Sink *query.Sink
	// Target is the table's name, or "" for a directory.
	Target string
	// Stages are those whose tasks write: several after a UNION ALL on Tez.
	Stages []*Stage
	// Writers counts the tasks that write, and MapOnly reports that they are all mappers.
	Writers estimate.Estimate
	MapOnly bool
	// Dynamic reports dynamic partitions. Partitions is 1 without them.
	Dynamic    bool
	Partitions estimate.Estimate
	// Clustered reports that all rows of a partition (or of its bucket) reach one writer.
	Clustered bool
	// Sorted reports that sorted dynamic partitioning is in effect.
	Sorted bool
	// PartitionsPerWriter is the most partitions that one task opens.
	PartitionsPerWriter estimate.Estimate
	// Buckets is the number of files that bucketing fixes for each partition, or 0.
	Buckets int
	// Files is counted before the merge, and FinalFiles after it.
	Files, FinalFiles estimate.Estimate
	// Merge reports that the plan holds a conditional merge, and Mergeable that a setting could add one.
	Merge, Mergeable bool
	// MergeKey is the setting that switches the merge for this write.
	MergeKey string
	// Subdirectories reports that each branch of a UNION ALL writes into a folder of its own.
	Subdirectories bool
	// Bytes and Rows are estimates. MaxRows is what the rows cannot exceed, where the query or a row count proves it.
	Bytes, Rows, MaxRows estimate.Estimate

	// existing reports that Partitions is the target's own count, for want of one from the statement.
	existing bool
	// columns describes the rows, for the statements that read them later.
	columns catalog.Stats
	cluster catalog.Placement
	reasons
}

// UncountedNote tells the user how to complete the size of a table in Plan.Uncounted.
func UncountedNote(table string) string {
	return "A query reads only some partitions of " + table + ", and their share of its size is not known. " +
		"Add ,partitions=N to its size, where N is the number of its partitions."
}
