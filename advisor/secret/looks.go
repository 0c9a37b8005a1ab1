package secret

import (
	"iter"
	"strings"

	"hadvise/sqlsets/source"
)

const (
	// shortestSecret is the least length of a password that is told by its looks alone.
	shortestSecret = 6
	// longLiteral is the length of the shortest AES key.
	longLiteral = 16
)

func hasIn(text string, low, high rune) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return low <= r && r <= high })
}

// looksMadeUp reports one word of capitals, small letters and digits that is no path, class or pattern.
func looksMadeUp(text string) bool {
	return len(text) >= shortestSecret && hasIn(text, '0', '9') && hasIn(text, 'a', 'z') && hasIn(text, 'A', 'Z') &&
		!strings.ContainsAny(text, " \t\r\n[({\\") && text[0] != '/' && !strings.Contains(text, "://") && strings.Count(text, ".") < 2
}

// mixesDigitsIn reports text that is long enough for a password, and has both letters and digits.
func mixesDigitsIn(text string) bool {
	return len(text) >= shortestSecret && hasIn(text, '0', '9') && (hasIn(text, 'a', 'z') || hasIn(text, 'A', 'Z'))
}

// isHarmless reports a switch, a short number, a separator, a time or the format of one, a JSON path, and variables.
func isHarmless(value string) bool {
	if strings.ContainsAny(value, "${") {
		value = reference().ReplaceAllString(value, "")
	}
	isTime := strings.ContainsAny(value, "-:/") && strings.Trim(value, "0123456789yMdHhmsSTZ-:/. ") == ""
	isJSONPath := strings.HasPrefix(value, "$.") && !strings.ContainsFunc(value[1:], func(r rune) bool { return !isKeyByte(r) && !strings.ContainsRune("[*]", r) })
	return len(value) <= len(`\001`) || strings.EqualFold(value, "false") || isTime || isJSONPath
}

func endsWord(r rune) bool {
	switch r {
	case ' ', '\t', '\r', '\n', '\'', '"', '`', ',', ';', '(', ')', '=', ':', '：':
		return true
	}
	return false
}

// words yields the stretches of text between blanks, quotes and the punctuation of SQL and sentences.
func words(text string) iter.Seq2[source.Span, string] {
	return func(yield func(source.Span, string) bool) {
		for start := 0; start < len(text); {
			length := strings.IndexFunc(text[start:], endsWord)
			if length < 0 {
				length = len(text) - start
			}
			word := strings.TrimRight(text[start:start+length], ".?…")
			if word != "" && !yield(source.Span{Start: start, End: start + len(word)}, word) {
				return
			}
			if start += length; strings.HasPrefix(text[start:], "：") {
				start += len("：")
			} else {
				start++
			}
		}
	}
}
