package syntax

import (
	"strings"

	"hadvise/sqlsets/source"
)

func isStringPrefix(word string) bool { return len(word) <= 2 && strings.Trim(word, "rRbBuUfF") == "" }

func quoteAt(code string) string {
	if len(code) >= 3 && code[1] == code[0] && code[2] == code[0] {
		return code[:3]
	}
	return code[:1]
}

// skipString passes the string whose opening quote is next.
func (l *lexer) skipString(hasFields bool) tokenKind {
	quote := quoteAt(l.code[l.at:])
	for l.at += len(quote); l.at < len(l.code); {
		switch rest := l.code[l.at:]; {
		case rest[0] == quote[0] && strings.HasPrefix(rest, quote):
			l.at += len(quote)
			return stringToken
		case len(quote) == 1 && lineEndLength(rest) > 0:
			return brokenToken
		case rest[0] == '\\' && len(rest) > 1 && rest[1] != '{':
			l.at += 1 + max(1, lineEndLength(rest[1:]))
		case hasFields && strings.HasPrefix(rest, "{{"):
			l.at += 2
		case hasFields && rest[0] == '{':
			// Since Python 3.12 a field may hold the string's own quote.
			_, length := scanField(rest)
			l.at, hasFields = l.at+max(length, 1), length > 0
		default:
			l.at++
		}
	}
	return brokenToken
}

// scanField returns where the expression of an f-string's field ends, and the field's length, or 0 if it is not closed.
func scanField(code string) (expressionEnd, length int) {
	const longest = 2000
	l := lexer{code: code[:min(len(code), longest)], at: 1}
	for depth := 0; l.at < len(l.code); {
		c := l.code[l.at]
		endsExpression := c == '}' || c == ':' || c == '!' && !strings.HasPrefix(l.code[l.at:], "!=")
		if expressionEnd == 0 && depth == 0 && endsExpression {
			expressionEnd = l.at
		}
		switch {
		case c == '}' && depth == 0:
			return expressionEnd, l.at + 1
		case isQuote(c) && expressionEnd == 0:
			l.skipString(false)
		default:
			depth += token{text: l.code[l.at : l.at+1]}.nesting()
			l.at++
		}
	}
	return 0, 0
}

// literal describes a string token, and parses its fields.
func (p *parser) literal(t token) Literal {
	open := strings.IndexAny(t.text, `"'`)
	has := func(letters string) bool { return strings.ContainsAny(t.text[:open], letters) }
	l := Literal{Quote: quoteAt(t.text[open:]), Raw: has("rR"), Bytes: has("bB"), Unicode: has("uU"), Formatted: has("fF")}
	l.Body = source.Span{Start: t.span.Start + open + len(l.Quote), End: t.span.End - len(l.Quote)}
	for at := l.Body.Start; l.Formatted && at < l.Body.End && !p.failed; at++ {
		switch rest := p.file.Code[at:l.Body.End]; {
		case strings.HasPrefix(rest, "{{"):
			at++
		case rest[0] == '{':
			end, length := scanField(rest)
			if p.failed = length == 0; !p.failed {
				l.Fields = append(l.Fields, Field{source.Span{Start: at, End: at + length}, p.field(at, at+end), rest[end : length-1]})
				at += length - 1
			}
		}
	}
	return l
}

// field parses the expression between the brace at open and end.
func (p *parser) field(open, end int) Expr {
	inner := parser{file: p.file, lexer: lexer{code: p.file.Code[:end], at: open}, depth: p.depth}
	inner.advance()
	inner.expect("{")
	if value := inner.expressions(); !inner.failed && inner.peek().kind == endToken {
		return value
	}
	return &Opaque{place{source.Span{Start: open + 1, End: end}}}
}
