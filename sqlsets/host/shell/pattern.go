package shell

import (
	"regexp"
	"strings"

	"mvdan.cc/sh/v3/pattern"
	"mvdan.cc/sh/v3/syntax"

	"hadvise/sqlsets/host"
)

// patternWork is what compiling a pattern counts towards maxWork.
const patternWork = 16 << 10

// regexpOf compiles a shell pattern as the first group of a regular expression, between before and after.
func (in *interpreter) regexpOf(before string, word *syntax.Word, after string) (*regexp.Regexp, bool) {
	var glob strings.Builder
	for _, part := range wordParts(word) {
		text := in.part(part)
		switch literal, isLiteral := part.(*syntax.Lit); {
		case !text.Known():
			return nil, false
		case isLiteral:
			glob.WriteString(literal.Value)
		default:
			glob.WriteString(pattern.QuoteMeta(text.String(), 0))
		}
	}
	mode := pattern.Mode(0)
	if before == shortestPrefix {
		mode = pattern.Shortest
	}
	expression, err := pattern.Regexp(glob.String(), mode)
	if err != nil || !in.spend(patternWork*(1+glob.Len()/16)) {
		return nil, false
	}
	compiled, err := regexp.Compile("(?s)" + before + "(" + expression + ")" + after)
	return compiled, err == nil
}

const shortestPrefix = `\A`

func wordParts(word *syntax.Word) []syntax.WordPart {
	if word == nil {
		return nil
	}
	return word.Parts
}

// matches reports whether a word fits a pattern of case or [[.
func (in *interpreter) matches(text host.Text, word *syntax.Word) status {
	if word.Lit() == "*" {
		return succeeds
	}
	if !text.Known() {
		return unknown
	}
	compiled, ok := in.regexpOf("^", word, "$")
	if !ok {
		return unknown
	}
	return statusOf(compiled.MatchString(text.String()))
}

// strip handles ${name#prefix} and ${name%suffix}.
func (in *interpreter) strip(e *syntax.Expansion, text host.Text) (host.Text, bool) {
	around, strips := map[syntax.ParExpOperator][2]string{
		syntax.RemSmallPrefix: {shortestPrefix, ""}, syntax.RemLargePrefix: {"^", ""},
		syntax.RemSmallSuffix: {"^.*", "$"}, syntax.RemLargeSuffix: {"", "$"},
	}[e.Op]
	if !strips {
		return text, false
	}
	compiled, ok := in.regexpOf(around[0], e.Word, around[1])
	if !ok {
		return text, false
	}
	switch match := compiled.FindStringSubmatchIndex(text.Masked()); {
	case match == nil:
		return text, true
	case around[1] == "":
		return text.Slice(match[3], text.Len()), true
	default:
		return text.Slice(0, match[2]), true
	}
}

// replace follows ${name/pattern/text}.
func (in *interpreter) replace(r *syntax.Replace, text host.Text) (host.Text, bool) {
	compiled, ok := in.regexpOf("", r.Orig, "")
	if !ok || r.Orig == nil || strings.ContainsAny(in.script.written(r.Orig), "#%") && !isPhrase(text) {
		return text, false
	}
	with, most := in.word(r.With), 1
	if r.All {
		most = -1
	}
	var parts []host.Text
	at := 0
	for _, match := range compiled.FindAllStringIndex(text.Masked(), most) {
		replaced := text.Slice(match[0], match[1])
		if !in.spend(with.Cost()) {
			return text, false
		}
		parts, at = append(parts, text.Slice(at, match[0]), with.UsedAt(replaced.Place())), match[1]
	}
	return host.Join(append(parts, text.Slice(at, text.Len()))...), true
}
