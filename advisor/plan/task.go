package plan

import (
	"hadvise/advisor/estimate"
	"hadvise/advisor/query"
	"hadvise/sqlsets/source"
)

// Task is the task of a stage or phase that has the most to read.
type Task struct {
	// Reducer tells a reducer from a mapper.
	Reducer bool
	// Bytes and Rows are its input, and unknown without sizes.
	Bytes, Rows estimate.Estimate
	// Share is the part of its phase's bytes that it is expected to get, or 0 when unknown.
	Share float64
	// Cause says why it gets that much. It needs no sizes, except where it compares with the number of reducers.
	Cause Cause
	// Keys are the keys behind ConstantKey and the causes after it, in the input that brings the rows.
	Keys []Key
	// Values counts the different keys of that input.
	Values estimate.Estimate
	// Join is the outer join behind OuterJoinNulls, and behind a DefaultKey that stands in for its NULLs.
	Join *query.Join
}

// Cause says why a task gets as much as it does.
type Cause string

// The causes.
const (
	// EvenShare is a task like the others of its phase.
	EvenShare Cause = ""
	// WholeFile is a mapper with a file that cannot be cut.
	WholeFile Cause = "a file that cannot be cut"
	// OneReducer is a phase with a single reducer. Shuffle.Decision and Shuffle.Purpose say what makes it so.
	OneReducer     Cause = "a single reducer"
	ConstantKey    Cause = "a constant key"
	FewKeys        Cause = "a key with few values"
	OuterJoinNulls Cause = "NULL keys from an outer join"
	NullKeys       Cause = "NULL keys"
	DefaultKey     Cause = "a default that stands in for NULL keys"
	HotKey         Cause = "a frequent key"
)

// Key is one expression that rows are shuffled by.
type Key struct {
	Expr *query.Expr
	// Span is where the script spells the key. It is empty in a view, and for a key that Hive adds.
	Span source.Span
	// name is the column's or function's name, for a key without a Span. In a located plan it is the key's text,
	// and mask hides the secrets in one that is no plain column.
	name string
	mask func(string) string
}

// Name returns the text of a key in a located plan, with any secret masked. The search for secrets is slow, and
// waits until here because most keys are never shown.
func (k Key) Name() string {
	if k.mask != nil {
		return k.mask(k.name)
	}
	return k.name
}

// Text returns the key as written in the statement's file. It may hold a secret, so a report prints Name.
func (k Key) Text(file *source.File) string {
	if k.Span.End > k.Span.Start {
		return file.Slice(k.Span)
	}
	return k.name
}
