package token

import (
	"strconv"
	"strings"
)

// Name returns the name that a Word, Quoted or Hole stands for, in lower case.
func (t *Token) Name() string {
	switch t.Kind {
	case Word:
		return t.Word
	case Quoted:
		name := t.Text[1 : len(t.Text)-1]
		if t.Text[0] == '\\' {
			name = strings.TrimSuffix(name[1:], `\`)
		}
		quote := t.Text[len(t.Text)-1:]
		return Lower(strings.ReplaceAll(name, quote+quote, quote))
	}
	return Lower(t.Text)
}

// Value returns the content of a String, with escapes read as Hive's unescapeSQLString reads
// them. One with a hole keeps its text, because a template may hold quotes of its own.
func (t *Token) Value() string {
	text := t.Text
	if text[0] == '\\' && len(text) >= 4 { // \"escaped for a shell\"
		text = `"` + text[2:len(text)-2] + `"`
	}
	body := text[1 : len(text)-1]
	if t.HasHole || strings.IndexByte(body, '\\') < 0 && strings.IndexByte(body, text[0]) < 0 {
		return body
	}
	var value strings.Builder
	var quote byte
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case quote == 0:
			quote = c
		case c == quote:
			quote = 0
		case c == '\\' && i+1 < len(text):
			i += writeEscape(&value, text[i+1:])
		default:
			value.WriteByte(c)
		}
	}
	return value.String()
}

// writeEscape writes what follows a backslash stands for, and returns how many bytes it read.
func writeEscape(value *strings.Builder, rest string) int {
	if len(rest) > 5 && rest[0] == 'u' {
		if code, err := strconv.ParseUint(rest[1:5], 16, 16); err == nil {
			value.WriteRune(rune(code))
			return 5
		}
	}
	if len(rest) > 3 {
		if code, err := strconv.ParseUint(rest[:3], 8, 7); err == nil {
			value.WriteByte(byte(code))
			return 3
		}
	}
	if i := strings.IndexByte("0bnrtZ", rest[0]); i >= 0 {
		value.WriteByte("\x00\b\n\r\t\x1a"[i])
		return 1
	}
	if rest[0] == '%' || rest[0] == '_' { // LIKE needs the backslash
		value.WriteByte('\\')
	}
	value.WriteByte(rest[0])
	return 1
}
