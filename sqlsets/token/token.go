// Package token cuts HiveQL, with the variables and template tags in it, into tokens.
package token

import (
	"encoding/binary"
	"strings"

	"hadvise/sqlsets/source"
)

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
	Hive    Style = iota // ${name}
	Shell                // $name, $1, $(command), $[yyyyMMdd-1]
	Jinja                // {{ expression }}
	Python               // {name}, %(name)s
	Wrapper              // #{name}, @{name}, #name#, $name$, <?= code ?>, <%= code %>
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
	var lower strings.Builder
	lower.Grow(len(text))
	var chunk [256]byte
	for text != "" {
		n := copy(chunk[:], text)
		for at := 0; at < n; at += 8 {
			binary.LittleEndian.PutUint64(chunk[at:], lowerEight(binary.LittleEndian.Uint64(chunk[at:])))
		}
		lower.Write(chunk[:n])
		text = text[n:]
	}
	return lower.String()
}

// lowerEight puts eight bytes in lower case at once. Each sum sets a byte's top bit from one letter on.
func lowerEight(bytes uint64) uint64 {
	const each, top = 0x0101010101010101, 0x80
	low := bytes &^ (each * top)
	fromA, pastZ := low+each*(top-'A'), low+each*(top-'Z'-1)
	return bytes | (fromA&^pastZ&^bytes&(each*top))>>2
}

// StartsLine reports whether only blanks precede offset on its line.
func StartsLine(text string, offset int) bool {
	for offset > 0 && isBlank(text[offset-1]) {
		offset--
	}
	return offset == 0 || isLineEnd(text[offset-1]) || text[:offset] == source.BOM
}
