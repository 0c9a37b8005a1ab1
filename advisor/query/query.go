// Package query resolves a statement's names and types, and says what it reads, joins, groups and writes.
//
// The result is a graph of logical operators, close to the one that Hive builds. Resolving never fails:
// a table without a schema has whatever columns the statement asks of it, and what Hive would reject is
// listed as a Problem or a Rejection.
package query

import (
	"slices"

	"hadvise/advisor/catalog"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

// Query is a resolved statement.
type Query struct {
	// Stmt is the statement, or the one inside an EXPLAIN.
	Stmt ast.Stmt
	// Explained reports that the statement is only compiled, and does not run.
	Explained bool
	// Sinks are where the branches end, in the order written. Most statements have one.
	Sinks []*Sink
	// Ops holds every operator once, inputs first.
	Ops []Op
	// Reads holds one Read for each path from a sink to a scan. Hive expands a CTE or view wherever it
	// is used, so one Scan can be read several times, under different filters.
	Reads []*Read
	// Root is the frame of the statement's own operators.
	Root *Frame
	// Truncated reports that a limit was reached, so that some Reads or their conditions are missing.
	Truncated bool
	// Problems are the mistakes in names and grouping that rules explain and mend. Rejections are all others.
	Problems   []Problem
	Rejections []Rejection
	// ForeignCalls are those in the statement's own text of functions that neither Hive nor the session has.
	ForeignCalls []*ast.Call

	obstacles obstacles
	// columnCount is the greatest id of a column.
	columnCount int32
}

// Columns returns the columns that a SELECT or CTAS yields, or false when a `*` or a hole hides some, or
// a Problem leaves in doubt which were meant.
func (q *Query) Columns() ([]catalog.Column, bool) {
	fields := q.Sinks[0].Fields
	uneven := slices.ContainsFunc(q.Problems, func(p Problem) bool { return p.Kind == UnevenBranches })
	if HasStar(fields) || uneven || slices.ContainsFunc(fields, Field.misnamed) {
		return nil, false
	}
	columns := make([]catalog.Column, len(fields))
	for i, field := range fields {
		columns[i] = catalog.Column{Name: field.Name, Type: typeText(field.Column.Type)}
	}
	return columns, true
}

// Emptied reports whether every path from a sink to its rows passes a condition that is always false.
// Only the statement's own conditions count, and of those the ones whose text is fixed.
func (q *Query) Emptied(isFixed func(source.Span) bool) bool {
	empty := make([]bool, len(q.Ops))
	hasRows := func(op Op) bool { return !empty[op.Info().ID] }
	for id, op := range q.Ops {
		inputs := op.Info().Inputs
		empty[id] = len(inputs) > 0 && !slices.ContainsFunc(inputs, hasRows)
		if filter, ok := op.(*Filter); ok && filter.View == nil && !empty[id] {
			empty[id] = slices.ContainsFunc(filter.Conditions, func(e *Expr) bool {
				return e.Constant() && e.Node != nil && neverHolds(e) && isFixed(e.Node.Span())
			})
		}
	}
	return !slices.ContainsFunc(q.Sinks, func(sink *Sink) bool { return hasRows(sink) })
}

// ProblemKind is a reason for Hive to reject a statement.
type ProblemKind uint8

// The kinds of problem.
const (
	// UnknownColumn has the names in scope as Candidates.
	UnknownColumn ProblemKind = iota
	// AmbiguousColumn has the aliases that hold the name as Candidates.
	AmbiguousColumn
	// UngroupedColumn is a column that is neither in GROUP BY nor inside an aggregate.
	UngroupedColumn
	// GroupedByAlias is an ungrouped select item whose alias stands in GROUP BY, where Hive does not see it.
	GroupedByAlias
	// UnselectedKey is a column in SORT BY, DISTRIBUTE BY or CLUSTER BY that the select list lacks.
	UnselectedKey
	// MisplacedCall is an aggregate or window call in WHERE.
	MisplacedCall
	// UnevenBranches is a branch of a set operation with another number of columns than the first.
	// Name gives the two numbers.
	UnevenBranches
	// Cycle is a CTE or view that uses itself.
	Cycle
)

// Problem is something in the statement's own text that Hive would reject.
type Problem struct {
	Kind       ProblemKind
	Node       ast.Node
	Name       string
	Candidates []string
	// RepeatedAlias marks an UnknownColumn whose qualifier is the name of several relations.
	RepeatedAlias bool
	// Basis is the least trusted table on whose schema the problem rests. It is nil when the statement
	// alone shows the problem.
	Basis *catalog.Table
}

// Frame is one expansion of a CTE or view, or the statement itself. To follow Hive's plan, walk down from
// a sink with Query.Root, and change frame with Enter at each Ref.
type Frame struct {
	// Ref is the use that the frame expands, and Parent holds that use. Both are nil for the root.
	Ref    *Ref
	Parent *Frame

	frames map[*Ref]*Frame
	reads  map[*Scan]*Read
}

// Enter returns the frame of a Ref in f. It is nil when the query is Truncated there.
func (f *Frame) Enter(ref *Ref) *Frame { return f.frames[ref] }

// Read returns how a scan in f is read.
func (f *Frame) Read(scan *Scan) *Read {
	if len(scan.Reads) > 0 && scan.Reads[0].Frame == f {
		return scan.Reads[0]
	}
	return f.reads[scan]
}

// Read is a scan with the conditions that Hive pushes down to it. They are written in the scan's columns.
type Read struct {
	Scan  *Scan
	Frame *Frame
	// Conditions are all that reach the scan.
	Conditions []*Expr
	// Partition holds what they imply about partition columns alone, which is what Hive prunes by.
	Partition []*Expr
	// Empty reports a condition that no row can meet, such as 1 = 0, so that Hive reads nothing.
	Empty bool
	// RowFilter reports that a condition remains to be tested on each row.
	RowFilter bool
	// Hidden reports that a hole, or a limit of ours, may hide any further condition.
	Hidden bool
	// Unplaced reports a condition on a name that may be a column of this table, whose schema is unknown.
	Unplaced bool
	// Joined reports that a partition column is compared with another table's rows, by which Tez can
	// prune while the query runs.
	Joined bool
	// Starves reports a multi-insert in which some branches prune partitions and another has no filter.
	// Hive prunes for all of them, so that one silently loses rows.
	Starves bool
	// Missed are the conditions that use a partition column and yet prune nothing.
	Missed []Missed
}

// Missed is a condition on a partition column that does not prune.
type Missed struct {
	// Written is the condition where it stands, in Clause, and Pushed is the same in the scan's columns.
	Written, Pushed *Expr
	// Clause is a Filter or a Join.
	Clause Op
	// Barrier is the operator that Hive does not push the condition through, or into. When it is nil, the
	// condition reaches the scan, but also needs other columns or is not deterministic.
	Barrier Op
}
