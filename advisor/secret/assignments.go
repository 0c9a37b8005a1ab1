package secret

import (
	"strings"
)

// assignments finds name=value, 'name'='value' and "name": "value" where the name is a secret's.
func (s *scan) assignments() {
	for at := 0; at < len(s.text); at++ {
		if c := s.text[at]; c != '=' && c != ':' {
			continue
		}
		left := strings.TrimRight(s.text[:at], " \t\r\n")
		unquoted := strings.TrimRight(left, "'\"`\\")
		before := strings.TrimRightFunc(unquoted, isKeyByte)
		name := unquoted[len(before):]
		if name == "" || !IsName(name) && (!s.carriers[name] || !definesVariable(before, s.text[len(unquoted):])) {
			continue
		}
		start, end := s.valueAt(at, name, followsSet(before), len(unquoted) < len(left))
		if end > start {
			s.mark(start, end)
			at = end - 1
		}
	}
}

var variableOption = compileOnce(`(?:hivevar|hiveconf|define|-d|export)[ \t]+['"]?$`)

// definesVariable tells a name that is given a value, by Hive or a shell, from a column of that name.
func definesVariable(before, after string) bool {
	const longestOption = 20
	startsLine := before == "" || before[len(before)-1] == '\n'
	return followsSet(before) || startsLine && after[0] == '=' || variableOption().MatchString(before[max(0, len(before)-longestOption):])
}

// followsSet reports whether a key that comes after this text belongs to a set command.
func followsSet(before string) bool {
	if namespace, ok := strings.CutSuffix(before, ":"); ok {
		before = strings.TrimRightFunc(namespace, isKeyByte)
	}
	before = strings.TrimRight(before, " \t\r\n")
	return strings.EqualFold(before[max(0, len(before)-len("set")):], "set")
}

// valueAt returns the value after the = or : at sign, or an empty span when what follows is SQL.
func (s *scan) valueAt(sign int, name string, inSet, quotedName bool) (start, end int) {
	rest := strings.TrimLeft(s.text[sign+1:], " \t\r\n")
	start = len(s.text) - len(rest)
	spaced, colon := start > sign+1, s.text[sign] == ':'
	quoted := opensQuote(strings.TrimPrefix(rest, `\`))
	switch {
	case inSet && !colon:
		return start, start + setValueLength(rest)
	case colon && !quotedName && !spaced:
		return start, start // a type such as struct<token:string>
	case quoted:
		open := strings.IndexAny(rest, `'"`)
		return start + open + 1, start + open + 1 + quotedLength(rest[open+1:], rest[open], open > 0)
	case spaced && strings.Count(name, ".") < 2 && (!colon || !strings.EqualFold(name, "password")):
		return start, start // a comparison of columns
	}
	length := bareLength(rest)
	if strings.Count(name, ".") == 1 && strings.HasSuffix(strings.TrimRight(rest[:length], ",)"), name[strings.IndexByte(name, '.'):]) {
		return start, start // a join such as a.token=b.token
	}
	return start, start + length
}

// bareLength returns the length of a value without quotes. JDBC and ODBC put braces around one
// that holds a separator, and double a closing brace inside it.
func bareLength(value string) int {
	at := 0
	if strings.HasPrefix(value, "{") {
		for ; at < len(value) && !strings.ContainsRune("\r\n'\"", rune(value[at])); at++ {
			if strings.HasPrefix(value[at:], "}}") && !strings.HasPrefix(value, "{{") {
				at++
			} else if value[at] == '}' {
				break
			}
		}
	}
	if length := strings.IndexAny(value[at:], " \t\r\n;&'\""); length >= 0 {
		return at + length
	}
	return len(value)
}

func opensQuote(text string) bool { return text != "" && (text[0] == '\'' || text[0] == '"') }

// setValueLength stops at the line's end, or at a semicolon that seems to end the command.
// A password that holds one is a mistake, but still a secret.
func setValueLength(value string) int {
	at := 0
	if opensQuote(value) {
		at = 1 + quotedLength(value[1:], value[0], false)
	}
	for ; at < len(value) && value[at] != '\n' && value[at] != '\r'; at++ {
		if value[at] != ';' || at > 0 && value[at-1] == '\\' {
			continue
		}
		next := strings.ToLower(value[at+1 : min(len(value), at+5)])
		if next == "" || next[0] <= ' ' || next == "set " || strings.HasPrefix(next, "--") {
			break
		}
	}
	return at
}

// quotedLength returns the length of a string's content. An unclosed one ends with its line.
func quotedLength(content string, quote byte, escapedQuotes bool) int {
	for at := 0; at < len(content); at++ {
		switch c := content[at]; {
		case c == quote, c == '\n', c == '\r', escapedQuotes && c == '\\':
			return at
		case c == '\\':
			at++
		}
	}
	return len(content)
}

func isKeyByte(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '.' || r == '_' || r == '-'
}
