// Package markup writes users' text into Markdown so that GitHub and GitLab show it as text.
//
// Backslashes would not do: both services look for @name, #1 and :emoji: after they have
// rendered the Markdown, and pass over code only.
package markup

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// oneLine returns text as valid UTF-8 with a space for each line end or other control character.
func oneLine(text string) string {
	return breakTags(strings.Map(func(c rune) rune {
		if isControl(c) {
			return ' '
		}
		return c
	}, text))
}

// Defuse puts a zero-width space into what GitHub's runner would obey in a line of a log:
// "::" at its start, blanks aside, and "##[" anywhere.
func Defuse(line string) string {
	if strings.HasPrefix(strings.TrimSpace(line), "::") {
		line = strings.Replace(line, "::", ":\u200b:", 1)
	}
	return breakTags(line)
}

func breakTags(text string) string { return strings.ReplaceAll(text, "##[", "##\u200b[") }

func isControl(c rune) bool {
	return unicode.In(c, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control)
}

// Text returns prose on one line, with each run of words that could be markup set as code.
// It must follow something else on its line.
func Text(prose string) string {
	var words, code []string
	flush := func() {
		if len(code) > 0 {
			run := strings.Join(code, " ")
			inside := strings.TrimRight(run, ".,")
			words, code = append(words, Code(inside)+run[len(inside):]), nil
		}
	}
	for word := range strings.FieldsSeq(oneLine(prose)) {
		if plain(word) {
			flush()
			words = append(words, word)
		} else {
			code = append(code, word)
		}
	}
	flush()
	return strings.Join(words, " ")
}

func plain(word string) bool {
	word = strings.TrimRight(word, ":.,")
	if lower := strings.ToLower(word); strings.Contains(lower, "www.") || strings.Contains(lower, "gh-") {
		return false
	}
	for i, c := range word {
		switch {
		case c == '_' && i > 0 && i+1 < len(word) && isWordByte(word[i-1]) && isWordByte(word[i+1]):
		case c == '%' && i > 0 && isWordByte(word[i-1]): // GitLab reads %name as a milestone.
		case !unicode.IsLetter(c) && !unicode.IsDigit(c) && !strings.ContainsRune(`.,;'"()=+-?→`, c):
			return false
		}
	}
	return true
}

func isWordByte(c byte) bool {
	return c < utf8.RuneSelf && (unicode.IsLetter(rune(c)) || unicode.IsDigit(rune(c)))
}

// Code returns text as a code span on one line.
func Code(text string) string {
	text = oneLine(text)
	ticks := strings.Repeat("`", longestTicks(text)+1)
	if text == "" || len(ticks) > 1 {
		text = " " + text + " "
	}
	return ticks + text + ticks
}

// Fence returns whole lines as a code block that they cannot close. They must be Inert.
func Fence(info, lines string) string {
	ticks := strings.Repeat("`", max(3, longestTicks(lines)+1))
	return ticks + info + "\n" + lines + ticks + "\n"
}

// Inert reports whether lines can stand in a fence byte for byte. Some cannot, because their
// readers know nothing of fences: GitHub's runner obeys "::" and "##[" in a log, and older GitLab
// runs a quick action such as /merge after any line of three backticks.
func Inert(lines string) bool {
	for line := range strings.Lines(lines) {
		if Defuse(line) != line || len(line) > 1 && line[0] == '/' && isWordByte(line[1]) {
			return false
		}
	}
	return utf8.ValidString(lines) && !strings.ContainsFunc(lines, func(c rune) bool { return c != '\n' && c != '\t' && isControl(c) })
}

func longestTicks(text string) (longest int) {
	for run := range strings.FieldsFuncSeq(text, func(c rune) bool { return c != '`' }) {
		longest = max(longest, len(run))
	}
	return longest
}

// Clip cuts text to at most limit bytes and an ellipsis, between characters.
func Clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}
