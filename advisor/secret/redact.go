// Package secret keeps passwords, tokens and keys out of what hadvise prints and stores.
//
// It sorts text into three classes. Recognised text is a secret by its name, form or place, and is
// not even hashed. Likely text looks like one, and is never printed. Doubtful text is of a kind that
// often holds one, and is left out where that costs little.
package secret

import (
	"slices"
	"strings"

	"hadvise/sqlsets/source"
)

// Mask stands in for a secret. Its length says nothing about the secret's.
const Mask = "****"

// maxReferences is how many steps from variable to variable are followed.
const maxReferences = 20

// Redact returns text with every span of Spans masked.
func Redact(text string) string { return masked(text, Spans(text)) }

// Spans finds the recognised secrets in a script, a line of one or a message. The spans are in order,
// do not overlap and hold no line end. Given a whole script, it also finds the values of the
// variables that stand for secrets elsewhere in it.
func Spans(text string) []source.Span { return merged(newScan(text).recognised) }

func masked(text string, spans []source.Span) string {
	if len(spans) == 0 {
		return text
	}
	var out strings.Builder
	copied := 0
	for _, span := range spans {
		out.WriteString(text[copied:span.Start])
		out.WriteString(Mask)
		copied = span.End
	}
	return out.String() + text[copied:]
}

// merged returns the lists as one, in order and with the spans that touch joined.
func merged(lists ...[]source.Span) (all []source.Span) {
	spans := slices.Concat(lists...)
	slices.SortFunc(spans, func(a, b source.Span) int { return a.Start - b.Start })
	for _, span := range spans {
		if last := len(all) - 1; last >= 0 && span.Start <= all[last].End {
			all[last] = all[last].Join(span)
		} else {
			all = append(all, span)
		}
	}
	return all
}

type scan struct {
	text                         string
	recognised, likely, doubtful []source.Span
	// likelyInSQL are those of likely that a message or an edit might copy. A variable's value is
	// not among them, since it may well be a table's name.
	likelyInSQL []source.Span
	// carriers are the variables whose values end up in secrets, without their namespaces.
	carriers map[string]bool
}

func newScan(text string) *scan {
	s := &scan{text: text}
	s.byName()
	s.statements()
	s.followCarriers()
	return s
}

// byName finds the secrets that a name or a form gives away, in any language.
func (s *scan) byName() {
	s.assignments()
	s.shapes()
	s.defaults()
}

// followCarriers follows, with each pass, one more step of "secret=${a}", "a=${b}".
func (s *scan) followCarriers() {
	for known, pass := 0, 0; len(s.carriers) > known && pass < maxReferences; pass++ {
		known = len(s.carriers)
		s.assignments()
		s.recognised = merged(s.recognised)
	}
}

// reference matches ${namespace:name}, $name and {{ name }}.
var reference = compileOnce(`\$\{(?:\w+:)?([^${}]+)\}|\$(\w+)|\{\{\s*([\w.]+)[^{}]*\}\}`)

// mark records a secret, unless the text there only refers to a variable.
func (s *scan) mark(start, end int) {
	value := strings.Trim(s.text[start:end], `'" `)
	for _, match := range reference().FindAllStringSubmatch(value, -1) {
		if s.carriers == nil {
			s.carriers = map[string]bool{}
		}
		s.carriers[match[1]+match[2]+match[3]] = true
		if match[0] == value && match[1] != "" {
			return
		}
	}
	s.recognised = s.appendLines(s.recognised, source.Span{Start: start, End: end})
}

// appendLines adds the part of span on each line, so that masking keeps the lines of a text.
func (s *scan) appendLines(spans []source.Span, span source.Span) []source.Span {
	for start := span.Start; start < span.End; {
		line := s.text[start:span.End]
		if end := strings.IndexAny(line, "\r\n"); end >= 0 {
			line = line[:end]
		}
		if length := len(strings.TrimRight(line, " \t")); length > 0 {
			spans = append(spans, source.Span{Start: start, End: start + length})
		}
		start += len(line) + 1
	}
	return spans
}
