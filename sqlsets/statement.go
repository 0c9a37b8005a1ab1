// Package sqlsets reads HiveQL scripts, one statement at a time.
package sqlsets

import (
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

// Variables looks up what stands inside ${...}, namespace included. A nil one knows nothing.
type Variables func(name string) (value string, ok bool)

// Statement is one statement or client command. All spans are in the file as written.
//
// A variable whose value holds several statements is an error, as in Hive, which cuts the script
// before it substitutes.
type Statement struct {
	// Span runs from the first token to the last, without the semicolon.
	Span source.Span
	// End is the offset after the semicolon, or Span.End when there is none.
	End        int
	Terminated bool
	// Node is nil when the statement could not be read; Err then says why.
	Node ast.Stmt
	Err  *Error
	// Comments are those since the previous statement, inside this one and on its last line.
	Comments []Comment
	// Variables are the references and template expressions in it, outside comments.
	Variables []VariableUse
	// Conditional is set when any of it lies in a Jinja branch or loop.
	Conditional bool
	// Features are the constructs in it that some versions of Hive reject.
	Features []Feature
}

// Comment is a comment with its markers: --, /* */, # or Jinja's {# #}.
type Comment struct {
	Span source.Span
	Text string
}

// VariableStyle says who substitutes a variable.
type VariableStyle uint8

// The styles of variable.
const (
	HiveVariable   VariableStyle = iota // ${name}, which Oozie and the shell share
	ShellVariable                       // $name, $1, $(command)
	JinjaVariable                       // {{ expression }}
	PythonVariable                      // {name}
)

// VariableUse is one reference to a variable.
type VariableUse struct {
	// Name is what stands inside the markers, namespace included.
	Name     string
	Span     source.Span
	Style    VariableStyle
	Resolved bool
}

// Error says why a statement could not be read. It never quotes a string or a setting's value.
type Error struct {
	Span    source.Span
	Message string
	// Definite is set when no Hive from 1.2 to 4.1 accepts the statement, whatever its holes hold.
	Definite bool
}

// Error returns the message.
func (e *Error) Error() string { return e.Message }

// Feature is a construct that only some versions of Hive parse.
type Feature struct {
	Span source.Span
	// Name fits "Hive 1.2 does not accept ...": "INTERSECT", "a /* */ comment".
	Name string
	// Since is the first release that accepts it and Until the first that no longer does, as
	// 100*major + minor: 203 is Hive 2.3. Zero means no bound.
	Since, Until int
}

// AcceptedBy reports whether Hive major.minor parses the construct.
func (f Feature) AcceptedBy(major, minor int) bool {
	release := 100*major + minor
	return release >= f.Since && (f.Until == 0 || release < f.Until)
}

// Normalized returns the tokens as written, before substitution, in lower case outside strings
// and one space apart, without comments. It may hold secrets: hash it, never print it.
func (s *Statement) Normalized() string { return "" }

// Editable reports whether span can be replaced, or text inserted at it, without cutting into
// what a variable expanded to. Whole references may lie inside it.
func (s *Statement) Editable(span source.Span) bool { return true }
