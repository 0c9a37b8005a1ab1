package ast

import "hadvise/sqlsets/source"

// Insert is [WITH ...] INSERT ..., or [WITH ...] FROM ... INSERT ... INSERT ....
type Insert struct {
	Base
	With *With
	// From is set when FROM comes first. Every branch then reads it, and has no FROM of its own.
	From     *From
	Branches []*InsertBranch
}

// InsertBranch is one destination with its query.
type InsertBranch struct {
	Base
	// Target is nil for a bare SELECT among the branches of FROM ....
	Target *Target
	Query  *Query
}

// Target is INSERT INTO|OVERWRITE and where to: a Table or a Directory.
type Target struct {
	Base
	Overwrite   bool
	Table       *TableName
	Partition   *PartitionSpec
	IfNotExists bool
	Columns     []*Ident
	Directory   *Literal
	Local       bool
	// Format is a directory's ROW FORMAT and STORED AS.
	Format Format
	// Hole stands where the PARTITION clause or the column list could.
	Hole *Hole
}

// Assignment is Column = Value.
type Assignment struct {
	Base
	Column *Ident
	Value  Expr
}

// Update is UPDATE Table SET ... [WHERE ...].
type Update struct {
	Base
	Table *TableName
	Set   []*Assignment
	Where *Filter
}

// Delete is DELETE FROM Table [WHERE ...].
type Delete struct {
	Base
	Table *TableName
	Where *Filter
}

// Merge is MERGE INTO Target USING Source ON ... WHEN ....
type Merge struct {
	Base
	Target  *Table
	Source  Relation
	On      *Filter
	Clauses []*MergeClause
}

// MergeAction is what a MergeClause does.
type MergeAction uint8

// The actions of MERGE. MergeInsert is the one for rows that are NOT MATCHED.
const (
	MergeUpdate MergeAction = iota
	MergeDelete
	MergeInsert
)

// MergeClause is WHEN [NOT] MATCHED [AND Cond] THEN ....
type MergeClause struct {
	Base
	Action  MergeAction
	Cond    Expr
	Set     []*Assignment
	Columns []*Ident
	Values  []Expr
}

// Load is LOAD DATA [LOCAL] INPATH Path [OVERWRITE] INTO TABLE Table [Partition].
type Load struct {
	Base
	Local     bool
	Path      *Literal
	Overwrite bool
	Table     *TableName
	Partition *PartitionSpec
}

// Explain is EXPLAIN [Options] Stmt.
type Explain struct {
	Base
	// Prefix covers EXPLAIN and its options.
	Prefix source.Span
	// Options are in lower case. With "analyze" the statement really runs.
	Options []string
	Stmt    Stmt
}

func (*Insert) stmt()  {}
func (*Update) stmt()  {}
func (*Delete) stmt()  {}
func (*Merge) stmt()   {}
func (*Load) stmt()    {}
func (*Explain) stmt() {}
