package syntax

import (
	"strings"

	"hadvise/sqlsets/host"
	"hadvise/sqlsets/source"
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	nameToken
	numberToken
	stringToken
	operatorToken
	// brokenToken is a string that is never closed.
	brokenToken
)

type token struct {
	kind tokenKind
	text string
	span source.Span
}

// line is a logical line: brackets and backslashes join it to the lines that follow.
type line struct {
	indent int
	tokens []token
}

type lexer struct {
	code     string
	at       int
	comments []source.Span
}

// nextLine returns the next line that has a token, and false at the end.
func (l *lexer) nextLine() (line, bool) {
	var found line
	for depth, lineStart := 0, l.at; l.at < len(l.code); {
		switch l.code[l.at] {
		case '\n', '\r':
			l.at++
			if lineStart = l.at; len(found.tokens) > 0 && (depth <= 0 || startsDefinition(l.code[l.at:])) {
				return found, true
			}
		case ' ', '\t', '\f':
			l.at++
		case '\\':
			l.at += 1 + lineEndLength(l.code[l.at+1:])
		case '#':
			l.skipComment()
		default:
			if len(found.tokens) == 0 {
				found.indent = indentWidth(l.code[lineStart:l.at])
			}
			t := l.token()
			found.tokens, depth = append(found.tokens, t), depth+t.nesting()
		}
	}
	return found, len(found.tokens) > 0
}

// startsDefinition reports a line that starts with def or class. It ends any open bracket, so that a missing one
// spoils only its own function.
func startsDefinition(code string) bool {
	code = strings.TrimLeft(code, " \t")
	return strings.HasPrefix(code, "def ") || strings.HasPrefix(code, "class ")
}

func (t token) nesting() int {
	switch t.text {
	case "(", "[", "{":
		return 1
	case ")", "]", "}":
		return -1
	}
	return 0
}

func (l *lexer) skipComment() {
	start := l.at
	for l.at < len(l.code) && l.code[l.at] != '\n' && l.code[l.at] != '\r' {
		l.at++
	}
	l.comments = append(l.comments, source.Span{Start: start, End: l.at})
}

func lineEndLength(code string) int {
	switch {
	case strings.HasPrefix(code, "\r\n"):
		return 2
	case code != "" && (code[0] == '\n' || code[0] == '\r'):
		return 1
	}
	return 0
}

// indentWidth measures an indent as Python 2 does, where tabs and spaces may be mixed.
func indentWidth(indent string) (columns int) {
	for _, c := range []byte(indent) {
		if columns++; c == '\t' {
			columns = (columns + 7) / 8 * 8
		}
	}
	return columns
}

func (l *lexer) token() token {
	start, kind := l.at, operatorToken
	switch c := l.code[start]; {
	case isDigit(c) || c == '.' && start+1 < len(l.code) && isDigit(l.code[start+1]):
		for kind = numberToken; l.at < len(l.code) && (host.IsNameByte(l.code[l.at]) || l.code[l.at] == '.'); {
			l.at++
		}
	case host.IsNameByte(c) || isQuote(c):
		for kind = nameToken; l.at < len(l.code) && host.IsNameByte(l.code[l.at]); {
			l.at++
		}
		if prefix := l.code[start:l.at]; l.at < len(l.code) && isQuote(l.code[l.at]) && isStringPrefix(prefix) {
			kind = l.skipString(strings.ContainsAny(prefix, "fF"))
		}
	default:
		l.at += operatorLength(l.code[start:])
	}
	return token{kind, l.code[start:l.at], source.Span{Start: start, End: l.at}}
}

func operatorLength(code string) int {
	length := 1
	if len(code) > 1 && (code[0] == code[1] && strings.ContainsAny(code[:1], "*/<>") || code[:2] == "->" || code[:2] == "<>") {
		length++
	}
	if len(code) > length && code[length] == '=' && strings.ContainsAny(code[:1], "+-*/%&|^@<>=!:") {
		length++
	}
	return length
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
func isQuote(c byte) bool { return c == '"' || c == '\'' }

// maskSecondBytes changes the second bytes of characters in a file that declares GBK or Big5, since they can look
// like a backslash or a brace.
func maskSecondBytes(text string) string {
	const head = 200
	_, coding, _ := strings.Cut(strings.ToLower(text[:min(len(text), head)]), "coding")
	coding = strings.TrimLeft(coding, ":= ")
	if !strings.HasPrefix(coding, "gb") && !strings.HasPrefix(coding, "big5") && !strings.HasPrefix(coding, "cp936") {
		return text
	}
	code := []byte(text)
	for i := 0; i+1 < len(code); i++ {
		if code[i] >= 0x80 && code[i+1] >= '@' {
			i++
			code[i] |= 0x80
		}
	}
	return string(code)
}
