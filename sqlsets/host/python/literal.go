package python

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"hadvise/sqlsets/host"
	"hadvise/sqlsets/host/python/syntax"
	"hadvise/sqlsets/source"
)

// stringOf evaluates adjacent literals.
func (in *interpreter) stringOf(s *syntax.String) text {
	var parts []text
	for _, l := range s.Parts {
		decoder := in.frame.module.decoder(l)
		from := l.Body.Start
		var pieces []host.Text
		var whole text
		for _, field := range l.Fields {
			filled := in.formatted(in.eval(field.Value), field.Format, field.Value)
			whole.absorb(filled)
			in.spendOn(filled)
			pieces, from = append(pieces, decoder.decode(from, field.Span.Start), filled.Text), field.Span.End
		}
		parts = append(parts, whole.with(host.Join(append(pieces, decoder.decode(from, l.Body.End))...)))
	}
	joined := in.join(parts...)
	if in.frame.module.statements[s] {
		joined.absorb(text{literals: []source.Location{in.at(s.Span())}})
	}
	return joined
}

// decoder reads the text of one literal.
type decoder struct {
	syntax.Literal
	module *module
	escape host.Escape
}

func (m *module) decoder(l syntax.Literal) decoder {
	return decoder{l, m, func(s string) (string, bool) { return escapeForLiteral(s, l, m.LineEnd()) }}
}

// decode returns the value of the code between two offsets.
func (d decoder) decode(from, to int) host.Text {
	var pieces []host.Text
	for at := from; at < to; {
		length, meaning := d.special(d.module.tree.Code[at:to])
		if length == 0 {
			at++
			continue
		}
		pieces = append(pieces, host.Copy(d.module.At(from, at), d.escape), host.Decoded(meaning, d.module.At(at, at+length), d.escape))
		at += length
		from = at
	}
	return host.Join(append(pieces, host.Copy(d.module.At(from, to), d.escape))...)
}

// special returns the length and meaning of the escape sequence, line end or doubled brace that starts code, or 0.
func (d decoder) special(code string) (length int, meaning string) {
	switch {
	case strings.HasPrefix(code, "\r\n"):
		return 2, "\n"
	case code[0] == '\r':
		return 1, "\n"
	case d.Formatted && (strings.HasPrefix(code, "{{") || strings.HasPrefix(code, "}}")):
		return 2, code[:1]
	case code[0] != '\\' || len(code) == 1 || d.Raw:
		return 0, ""
	case strings.HasPrefix(code, "\\\r\n"):
		return 3, ""
	case code[1] == '\n' || code[1] == '\r':
		return 2, ""
	}
	if i := strings.IndexByte(`\'"abfnrtv`, code[1]); i >= 0 {
		return 2, "\\'\"\a\b\f\n\r\t\v"[i : i+1]
	}
	if length, meaning = d.numbered(code); length > 0 || code[1] >= utf8.RuneSelf || code[1] == '{' || code[1] == '}' {
		return length, meaning
	}
	// Python keeps an unknown sequence such as \d. It is one piece, so that no fix writes into the middle.
	return 2, code[:2]
}

// numbered reads a sequence that gives a character by its number.
func (d decoder) numbered(code string) (length int, meaning string) {
	isUnicode := d.Unicode || !d.Bytes && !d.module.tree.Python2
	start, base := 2, 16
	switch {
	case code[1] == 'x':
		length = 4
	case code[1] == 'u' && isUnicode:
		length = 6
	case code[1] == 'U' && isUnicode:
		length = 10
	default:
		digits := code[1:min(len(code), 4)]
		start, base, length = 1, 8, 1+len(digits)-len(strings.TrimLeft(digits, "01234567"))
	}
	number, err := strconv.ParseUint(code[start:min(length, len(code))], base, 31)
	switch {
	case err != nil || length > len(code):
		return 0, ""
	case isUnicode:
		return length, string(rune(number))
	}
	return length, string([]byte{byte(number)})
}
