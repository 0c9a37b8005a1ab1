package jinja

import (
	"strings"

	"hadvise/sqlsets/host"
	"hadvise/sqlsets/source"
)

const space = " \t\r\n"

// Error says why a template could not be read or rendered.
type Error struct {
	Span source.Span
	// Reason is a clause, as host.Skip takes it.
	Reason string
}

// Error returns the reason.
func (e *Error) Error() string { return e.Reason }

// The kinds of chunk besides text, by the second byte of their opening marks.
const (
	textChunk    = 0
	outputChunk  = '{'
	tagChunk     = '%'
	commentChunk = '#'
)

// chunk is a run of text, or what stands between a pair of Jinja's marks.
type chunk struct {
	kind  byte
	span  source.Span
	words []word
}

// word is a name, a number, a string with its quotes, or an operator.
type word struct {
	text string
	span source.Span
}

func (c chunk) name() string {
	if c.kind != tagChunk || len(c.words) == 0 {
		return ""
	}
	return c.words[0].text
}

// scan cuts a template into chunks, without the white space that {%- and -%} remove.
func scan(text string) (chunks []chunk, err *Error) {
	pos := len(text) - len(strings.TrimPrefix(text, source.BOM))
	for isRaw := false; ; {
		start := nextMark(text, pos, isRaw)
		data := source.Span{Start: pos, End: start}
		if start+2 < len(text) && text[start+2] == '-' {
			data.End = pos + len(strings.TrimRight(text[pos:start], space))
		}
		if data.Start < data.End {
			chunks = append(chunks, chunk{span: data})
		}
		if start == len(text) {
			return chunks, nil
		}
		next, closed := scanMarks(text, start)
		if !closed {
			return nil, &Error{source.Span{Start: start, End: start + 2}, "a Jinja tag is never closed; add its }}, %} or #}"}
		}
		if pos = next.span.End; text[pos-3] == '-' {
			pos = len(text) - len(strings.TrimLeft(text[pos:], space))
		}
		if isRaw = next.name() == "raw"; !isRaw && next.name() != "endraw" {
			chunks = append(chunks, next)
		}
	}
}

// hasMark reports whether text opens a tag, an output or a comment.
func hasMark(text string) bool { return nextMark(text, 0, false) < len(text) }

// nextMark returns the offset of the next opening mark, or the length of the text.
func nextMark(text string, pos int, isRaw bool) int {
	for {
		i := strings.IndexByte(text[pos:], '{')
		if pos += i + 1; i < 0 || pos == len(text) {
			return len(text)
		}
		if isRaw && text[pos] == tagChunk && strings.HasPrefix(strings.TrimLeft(text[pos+1:], space+"-+"), "endraw") ||
			!isRaw && strings.IndexByte("{%#", text[pos]) >= 0 {
			return pos - 1
		}
	}
}

func scanMarks(text string, start int) (c chunk, closed bool) {
	c = chunk{kind: text[start+1], span: source.Span{Start: start}}
	pos, closing := start+2, "%}"
	switch c.kind {
	case commentChunk:
		length := strings.Index(text[pos:], "#}")
		c.span.End = pos + length + len("#}")
		return c, length >= 0
	case outputChunk:
		closing = "}}"
	}
	if strings.HasPrefix(text[pos:], "-") || strings.HasPrefix(text[pos:], "+") {
		pos++
	}
	for braces := 0; ; {
		rest := strings.TrimLeft(text[pos:], space)
		if rest == "" {
			return c, false
		}
		if after, ok := strings.CutPrefix(strings.TrimPrefix(strings.TrimPrefix(rest, "-"), "+"), closing); ok && braces <= 0 {
			c.span.End = len(text) - len(after)
			return c, true
		}
		next := rest[:wordLength(rest)]
		pos = len(text) - len(rest) + len(next)
		c.words = append(c.words, word{next, source.Span{Start: pos - len(next), End: pos}})
		switch next {
		case "{":
			braces++
		case "}":
			braces--
		}
	}
}

func wordLength(text string) (length int) {
	switch first := text[0]; {
	case isQuote(first):
		for length = 1; length < len(text) && text[length] != first; length++ {
			if text[length] == '\\' {
				length++
			}
		}
		return min(length+1, len(text))
	case host.IsNameByte(first):
		for length < len(text) && (host.IsNameByte(text[length]) || isDigit(first) && text[length] == '.') {
			length++
		}
		return length
	}
	switch text[:min(2, len(text))] {
	case "==", "!=", "<=", ">=", "//", "**":
		return 2
	}
	return 1
}

func isQuote(c byte) bool { return c == '\'' || c == '"' }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
