// Package sqlsets reads HiveQL scripts, one statement at a time.
package sqlsets

import (
	"hadvise/advisor/hive"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
	"hadvise/sqlsets/token"
)

// Variables looks up what stands inside ${...}, namespace included, or inside the markers of
// another style. A nil one knows nothing.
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
	// Intent stands in for a CREATE or ALTER of a table or view that could not be read. It has only the name.
	Intent ast.Stmt
	// Comments are those since the previous statement, inside this one and on its last line.
	Comments []Comment
	// Variables are the references and template expressions in it, outside comments.
	Variables []VariableUse
	// Conditional is set when any of it lies in a Jinja branch or loop, so that its text, or whether
	// it runs at all, depends on the template's logic.
	Conditional bool
	// Features are the constructs in it that some versions of Hive reject.
	Features []Feature
	// Alternatives are the other ways to read it, which hold the text that Node lacks: the other branches
	// of its template or, beside an Err about the encoding, what its author meant. Each has a Node.
	Alternatives []*Statement
	// Gap is the first piece of it that neither Node nor an alternative holds, or nil.
	Gap *Gap

	Words

	guards []guard
}

// Gap is a part of a template that was not read.
type Gap struct {
	Span   source.Span
	Reason string
}

// Comment is a comment with its markers: --, /* */, # or Jinja's {# #}.
type Comment struct {
	Span source.Span
	Text string
	// Inside is set between a statement's first token and its end.
	Inside bool
}

// VariableStyle says who substitutes a variable.
type VariableStyle = token.Style

// The styles of variable that callers tell apart. token.Style lists them all.
const (
	HiveVariable  = token.Hive  // ${name}, which Oozie and the shell share
	JinjaVariable = token.Jinja // {{ expression }}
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
	// Definite is set when no Hive from 1.2 to 4.2 accepts the statement, whatever its holes hold.
	Definite bool
	// Foreign is set for what looks like the syntax of a wrapper or of a vendor's build.
	Foreign bool
	// PastLimit is set when the statement was refused for its size or depth.
	PastLimit bool
}

// Error returns the message.
func (e *Error) Error() string { return e.Message }

// Feature is a construct that only some versions of Hive parse.
type Feature struct {
	Span source.Span
	// Name fits "Hive 1.2 does not accept ...": "INTERSECT", "a /* */ comment".
	Name string
	// Since is the first release that accepts it and Until the first that no longer does.
	// Zero means no bound.
	Since, Until hive.Version
	// Again, if not zero, is the release after Until that accepts it once more.
	Again hive.Version
}

// AcceptedBy reports whether a release parses the construct.
func (f Feature) AcceptedBy(release hive.Version) bool {
	return release >= f.Since && (f.Until == 0 || release < f.Until || f.Again != 0 && release >= f.Again)
}
