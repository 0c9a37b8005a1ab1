// Package sqlsets reads HiveQL scripts, one statement at a time.
package sqlsets

import (
	"iter"
	"strings"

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

	text       string
	wrapping   wrapping
	isCommand  bool
	tokenCount int
	guards     []guard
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

// Normalized returns the tokens as written, before substitution, in lower case outside strings
// and one space apart, without comments. It may hold secrets: hash it, never print it.
func (s *Statement) Normalized() string { return s.NormalizedWithout(nil, "") }

// TokenCount returns about how many tokens the statement has.
func (s *Statement) TokenCount() int { return s.tokenCount }

// SameWords reports whether two statements differ only in layout, comments and letter case.
func (s *Statement) SameWords(other *Statement) bool {
	return s.text == other.text || s.tokenCount == other.tokenCount && s.Normalized() == other.Normalized()
}

// NormalizedWithout is Normalized with a mask for what lies in the hidden spans, which are in order.
// Of SQL that parses, it masks only strings.
func (s *Statement) NormalizedWithout(hidden []source.Span, mask string) string {
	var text strings.Builder
	text.Grow(len(s.text) * 5 / 4)
	for t := range s.Tokens() {
		if text.Len() > 0 {
			text.WriteByte(' ')
		}
		for len(hidden) > 0 && hidden[0].End <= t.Span.Start {
			hidden = hidden[1:]
		}
		if t.Kind == token.String || s.isCommand || s.Err != nil {
			t = masked(t, hidden, mask)
		}
		switch t.Kind {
		case token.Word:
			text.WriteString(t.Word)
		case token.String:
			text.WriteString(strings.ReplaceAll(t.Text, "\r\n", "\n"))
		case token.Hint, token.Tag:
			text.WriteString(strings.Join(strings.Fields(token.Lower(t.Text)), ""))
		default:
			text.WriteString(token.Lower(t.Text))
		}
	}
	return text.String()
}

// Tokens reads the statement as written once more, without its comments.
func (s *Statement) Tokens() iter.Seq[token.Token] {
	return func(yield func(token.Token) bool) {
		// The semicolon keeps a # that followed one from reading as a comment at the start of a line.
		lexer := s.wrapping.lexer(";" + s.text)
		lexer.Pos = 1
		for t := (token.Token{}); ; {
			if s.isCommand {
				lexer.ReadRaw(&t)
			} else {
				lexer.Read(&t)
			}
			t.Span = source.Span{Start: t.Span.Start + s.Span.Start - 1, End: t.Span.End + s.Span.Start - 1}
			if t.Kind == token.EOF || t.Kind != token.Comment && !yield(t) {
				return
			}
		}
	}
}

// masked returns a token with a mask for its hidden parts.
func masked(t token.Token, hidden []source.Span, mask string) token.Token {
	var text strings.Builder
	start, copied := t.Span.Start, 0
	for _, span := range hidden {
		if span.Start >= t.Span.End {
			break
		}
		text.WriteString(t.Text[copied:max(copied, span.Start-start)] + mask)
		copied = min(span.End-start, len(t.Text))
	}
	if copied > 0 {
		t.Text, t.Word = text.String()+t.Text[copied:], mask
	}
	return t
}
