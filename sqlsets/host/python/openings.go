package python

import (
	"iter"
	"slices"
	"strings"

	"hadvise/sqlsets/host"
)

// openings maps the first word of each statement to the second words that may follow it. Nil allows any.
var openings = map[string][]string{
	"select": nil, "from": nil, "with": nil, "use": nil, "set": nil, "msck": nil, "describe": nil, "desc": nil, "explain": nil, "update": nil,
	"insert": {"into", "overwrite"}, "merge": {"into"}, "delete": {"from"}, "load": {"data"}, "analyze": {"table"}, "truncate": {"table"},
	"create": {"table", "external", "temporary", "view", "database", "schema", "or", "function", "materialized", "transactional"},
	"drop":   {"table", "view", "database", "schema", "function", "temporary"}, "alter": {"table", "view", "database"},
	"add": {"jar", "file", "jars", "files", "archive"}, "show": {"tables", "partitions", "databases", "create", "columns"},
}

// statementStarts yields the code from each place where the first words of a statement follow a quote, a semicolon or a line end.
func statementStarts(code string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := range len(code) {
			rest, mayBeProse := code[at+1:], true
			switch code[at] {
			case '"', '\'', ';':
				mayBeProse = false
			case '\\':
				rest = code[at:]
			case '}', '\n':
			default:
				continue
			}
			if startsStatement(rest, mayBeProse) && !yield(rest) {
				return
			}
		}
	}
}

func holdsStatement(code string) bool {
	for range statementStarts(code) {
		return true
	}
	return false
}

// holdsQuery is stricter than holdsStatement, since a whole file has many sentences that start with "use" or
// "select".
func holdsQuery(code string) bool {
	const reach = 2000
	for start := range statementStarts(code) {
		first, rest := nextWord(start)
		if first = strings.ToLower(first); openings[first] != nil {
			return true
		}
		if first == "select" && containsAny(rest[:min(len(rest), reach)], "from ", "from\n", "from\r", "from\t", "FROM", "From ") {
			return true
		}
	}
	return false
}

// startsStatement reports whether code, with its escape sequences as written, starts with a statement. Where prose
// is likely, the first word alone is not enough.
func startsStatement(code string, mayBeProse bool) bool {
	const longest = 300
	first, rest := nextWord(code[:min(len(code), longest)])
	if len(first) < len("set") || len(first) > len("describe") || rest == "" || !strings.ContainsAny(rest[:1], " \t\r\n\\*") {
		return false
	}
	first = strings.ToLower(first)
	seconds, isOpening := openings[first]
	if !isOpening {
		return false
	}
	second, after := nextWord(rest)
	switch first {
	case "select":
		return true
	case "set":
		return strings.HasPrefix(after, ".") && strings.Contains(after, "=") || strings.HasPrefix(after, ":") && strings.HasPrefix(second, "hive")
	case "with":
		third, _ := nextWord(after)
		return strings.EqualFold(third, "as") && !mayBeProse
	case "from":
		return !mayBeProse && containsAny(strings.ToLower(rest), "insert", "select")
	}
	return seconds == nil && !mayBeProse || slices.Contains(seconds, strings.ToLower(second))
}

// nextWord skips white space, also where it is written as \n or \t, and returns the word after it.
func nextWord(code string) (word, rest string) {
	start := 0
	for start < len(code) && (code[start] <= ' ' || code[start] == '\\' || code[start] == '(') {
		if start++; code[start-1] == '\\' && start < len(code) && (code[start] == 'n' || code[start] == 't') {
			start++
		}
	}
	end := start
	for end < len(code) && host.IsNameByte(code[end]) {
		end++
	}
	return code[start:end], code[end:]
}
