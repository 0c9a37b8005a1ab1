// Package ast is the syntax tree of HiveQL.
//
// Every node has a span in the file as written, before variables are substituted. A node that
// came out of a variable has the span of the variable's reference. Optional parts are nil, and
// the span of an absent keyword is the zero Span. Trees are never changed once they are read.
package ast

import (
	"strings"

	"hadvise/sqlsets/source"
)

// Node is any part of the tree.
type Node interface {
	Span() source.Span
	// children calls visit on each direct child.
	children(visit func(Node))
}

// Stmt is a statement or a client command.
type Stmt interface {
	Node
	stmt()
}

// Expr is an expression.
type Expr interface {
	Node
	expr()
}

// QueryBody is a *Select, *SetOp, *Values, *Hole or, in parentheses, a *Query.
type QueryBody interface {
	Node
	queryBody()
}

// Relation is a *Table, *Derived, *Lateral, *TableFunction or, in parentheses, a *From.
type Relation interface {
	Node
	relation()
}

// Base holds a node's place.
type Base struct{ At source.Span }

// Span returns the bytes that the node covers.
func (b *Base) Span() source.Span { return b.At }

// Hole is a variable or template expression of unknown value. It stands for an expression, a
// list of them, a query, a clause or whole statements.
type Hole struct {
	Base
	// Text is the reference as written, such as ${day}. Equal texts stand for equal values.
	Text string
}

// MayHoldHole reports whether a name, or other text, has the mark of a variable in it.
func MayHoldHole(text string) bool {
	for i := range len(text) {
		if text[i] == '$' || text[i] == '{' {
			return true
		}
	}
	return false
}

// Ident is one name.
type Ident struct {
	Base
	// Name is in lower case, without backquotes. With a hole it keeps the reference: raw_${day}.
	Name   string
	Quoted bool
	Hole   bool
}

// TableName is [database.]table[.meta]; it also names views and functions.
type TableName struct {
	Base
	// Database is empty when the name is not qualified.
	Database string
	Name     string
	// Meta is the third part of an Iceberg name: a metadata table, branch or tag.
	Meta string
	// Hole is set when any part holds an unknown variable.
	Hole bool
	// QuotedDot is set when a dot stands inside backquotes, as in `db.t`.
	QuotedDot bool
}

// String returns the name in lower case, qualified if it was written so.
func (n *TableName) String() string {
	if n.Database == "" {
		return n.Name
	}
	return n.Database + "." + n.Name
}

// PartitionSpec is PARTITION (a = 1, b), keyword included.
type PartitionSpec struct {
	Base
	Values []*PartitionValue
}

// PartitionValue is one item of a PartitionSpec. Where a hole stands for whole items, it is a
// Column with Hole set and no Value.
type PartitionValue struct {
	Base
	Column *Ident
	// Op is OpEq except in DROP PARTITION and the like; it is zero without a Value.
	Op Op
	// Value is nil for a dynamic partition column.
	Value Expr
}

// Property is 'key' = 'value'. Value is nil where only keys are listed.
type Property struct {
	Base
	Key, Value *Literal
}

func (*Hole) stmt()      {}
func (*Hole) expr()      {}
func (*Hole) queryBody() {}

// IsStar reports * or t.* in a select list or among a call's arguments.
func IsStar(e Expr) bool {
	_, ok := e.(*Star)
	return ok
}

// LooksLikePlaceholder reports a string such as '#DAY#', '[DAY]' or '%s', which a wrapper probably replaces before Hive sees it.
func LooksLikePlaceholder(text string) bool {
	return len(text) > 2 && (strings.ContainsAny(text, "${}#@%<_") || text[0] == '[' || text[0] == '*') || text == "?" || text == "%s"
}
