package python

import (
	"strings"
	"unicode/utf8"

	"hadvise/sqlsets/host"
	"hadvise/sqlsets/host/python/syntax"
)

// escapeForLiteral escapes text for a literal, and reports false if the literal cannot hold it.
func escapeForLiteral(s string, l syntax.Literal, lineEnd string) (string, bool) {
	quote, isTriple := l.Quote[:1], len(l.Quote) == 3
	// In triple quotes, a quote does harm only beside others.
	quoteHarms := strings.Contains(s, quote) && (!isTriple || strings.HasPrefix(s, quote) || strings.HasSuffix(s, quote) || strings.Contains(s, l.Quote))
	if l.Raw && (quoteHarms || strings.ContainsAny(s, "\\\r") || !isTriple && strings.Contains(s, "\n")) ||
		l.Bytes && strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf }) || strings.Contains(s, "\x00") {
		return "", false
	}
	if !isTriple {
		lineEnd = `\n`
	}
	pairs := []string{`\`, `\\`, "\r", `\r`, "\n", lineEnd}
	if quoteHarms {
		pairs = append(pairs, quote, `\`+quote)
	}
	if l.Formatted {
		pairs = append(pairs, "{", "{{", "}", "}}")
	}
	return strings.NewReplacer(pairs...).Replace(s), true
}

// escapeByDoubling returns the Escape of a format, in which the given characters are written twice.
func escapeByDoubling(characters string) host.Escape {
	return func(s string) (string, bool) {
		for _, c := range strings.Split(characters, "") {
			s = strings.ReplaceAll(s, c, c+c)
		}
		return s, true
	}
}

// refusing returns an Escape that rejects the given strings, for text that passes through code which would change
// them.
func refusing(forbidden ...string) host.Escape {
	return func(s string) (string, bool) {
		return s, !containsAny(s, forbidden...)
	}
}
