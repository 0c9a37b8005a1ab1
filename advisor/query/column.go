package query

import (
	"slices"

	"hadvise/advisor/hive"
	"hadvise/sqlsets/ast"
)

// Column is a value in a row. Two references mean the same value exactly when they point to the same
// Column: select lists, subqueries, joins, sorts and group keys pass a bare column on unchanged.
type Column struct {
	Name string
	Type hive.Type
	// Op defines the column. It is nil for a name that no known schema places in one table.
	Op Op
	// Expr computes the column from Op's input, for a Project, an Aggregate or a Window.
	Expr *Expr
	// From is the definition's column for a Ref, and each branch's for a SetOp. When Op is nil, it holds
	// the Star columns that the name may belong to.
	From []*Column
	// Partition marks a Scan's partition column.
	Partition bool
	// Star marks a stand-in for any number of columns whose names are unknown.
	Star bool
	// Used reports that the statement needs the value, so that column pruning keeps it.
	Used bool

	// prunes reports that a condition on the column may come to select partitions.
	prunes bool
	// missing marks a name that no relation has. What was meant by it may be asked for further out.
	missing bool
	id      int32
	// byRelease is as in an Expr.
	byRelease *releaseTypes
	// members are the columns that have been asked of a Star.
	members map[string]*Column
}

// Field is a column under the name that a select list or table gives it.
type Field struct {
	Name   string
	Column *Column
	// Node is the *ast.SelectItem that it comes from, if there is one.
	Node ast.Node
}

// misnamed reports a field that takes its name from a missing column.
func (f Field) misnamed() bool { return f.Column.missing && f.Column.Name == f.Name }

// Origin follows the column through CTEs and views to the one that first holds its value.
func (c *Column) Origin() *Column {
	for {
		if _, ok := c.Op.(*Ref); !ok {
			return c
		}
		c = c.From[0]
	}
}

// Scan returns the scan that reads the column unchanged, or nil. Origin is then the scan's column.
func (c *Column) Scan() *Scan {
	scan, _ := c.Origin().Op.(*Scan)
	return scan
}

// Value returns a reference to the column.
func (c *Column) Value() *Expr { return refer(c, nil) }

// HasStar reports whether the number of fields is unknown.
func HasStar(fields []Field) bool {
	for _, field := range fields {
		if field.Column.Star {
			return true
		}
	}
	return false
}

// use marks the column, and all that it is made of, as needed.
func (c *Column) use() {
	if c.Used || c.Op == nil {
		return
	}
	c.Used = true
	if c.Expr != nil {
		c.Expr.EachColumn((*Column).use)
	}
	for _, from := range c.From {
		from.use()
	}
}

// markUsed prunes columns as Hive does: a computed column counts only if something reads it.
func markUsed(ops []Op) {
	for _, op := range ops {
		eachOperand(op, func(e *Expr) { e.EachColumn((*Column).use) })
		if set, ok := op.(*SetOp); ok && set.Kind != Union {
			useFields(set.Fields)
		} else if sink, ok := op.(*Sink); ok {
			useFields(sink.Fields)
		}
	}
}

func useFields(fields []Field) {
	for _, field := range fields {
		field.Column.use()
	}
}

// Position returns the place of a column among the scan's, or 0 if it is none of them.
func (s *Scan) Position(c *Column) int {
	at, found := slices.BinarySearchFunc(s.Columns, c, func(a, b *Column) int { return int(a.id - b.id) })
	if !found {
		return 0
	}
	return at
}
