// Package token cuts HiveQL, with the variables and template tags in it, into tokens.
package token

import "hadvise/sqlsets/source"

// Kind is a class of token.
type Kind uint8

// The kinds of token.
const (
	EOF       Kind = iota
	Word           // a keyword or a bare name
	Quoted         // a name in backquotes
	String         // with its quotes; strings that touch are one token
	Number         // with its suffix
	Size           // 100M, as TABLESAMPLE takes it
	Symbol         // an operator or punctuation
	Hint           // /*+ ... */
	Hole           // references with no name attached to them
	Comment        // --, /* */, a # line or {# #}
	Tag            // Jinja's {% ... %}
	Semicolon      // the end of a statement
	Raw            // a piece of a client command
	Unclosed       // the opening of a string, name or comment that never ends
	Illegal        // a character that Hive's lexer has no rule for
)

// Token is one token.
type Token struct {
	Kind Kind
	// HasHole is set when a reference lies in it.
	HasHole bool
	// Expanded is set when a variable's value supplied some of it.
	Expanded bool
	Span     source.Span
	Text     string
	// Word is what the grammar matches: a Word in lower case, or a Symbol in its usual spelling
	// (== as =, != as <>, ! as not). Other kinds have none.
	Word string
}

// Style says who substitutes a reference.
type Style uint8

// The styles of reference.
const (
	Hive   Style = iota // ${name}
	Shell               // $name, $1, $(command)
	Jinja               // {{ expression }}
	Python              // {name}, %(name)s
)

// Reference is a variable or template expression.
type Reference struct {
	Span source.Span
	// Name is what stands inside the markers.
	Name  string
	Style Style
}

// Lower returns text with its ASCII letters in lower case. Other bytes, which need not be UTF-8,
// stay where they are.
func Lower(text string) string {
	first := 0
	for first < len(text) && !isUpper(text[first]) {
		first++
	}
	if first == len(text) {
		return text
	}
	lower := []byte(text)
	for i, c := range lower {
		if isUpper(c) {
			lower[i] = c | 0x20
		}
	}
	return string(lower)
}

// StartsLine reports whether only blanks precede offset on its line.
func StartsLine(text string, offset int) bool {
	for offset > 0 && isBlank(text[offset-1]) {
		offset--
	}
	return offset == 0 || isLineEnd(text[offset-1]) || text[:offset] == source.BOM
}

func isUpper(c byte) bool   { return c-'A' < 26 }
func isLetter(c byte) bool  { return c|0x20-'a' < 26 }
func isDigit(c byte) bool   { return c-'0' < 10 }
func isName(c byte) bool    { return isLetter(c) || isDigit(c) || c == '_' }
func isBlank(c byte) bool   { return c == ' ' || c == '\t' }
func isLineEnd(c byte) bool { return c == '\n' || c == '\r' }
func isSpace(c byte) bool   { return isBlank(c) || isLineEnd(c) }
func isQuote(c byte) bool   { return c == '\'' || c == '"' }
