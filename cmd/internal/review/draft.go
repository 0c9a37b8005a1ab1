package review

import (
	"fmt"
	"strings"

	"hadvise/advisor/report"
	"hadvise/advisor/report/markup"
	"hadvise/cmd/internal/review/forge"
	"hadvise/sqlsets/source"
)

// draft returns the inline comment for a finding, or false when the diff shows no line for it.
func (j *Job) draft(m report.Remark, file *forge.File) (forge.Draft, bool) {
	if file == nil {
		return forge.Draft{}, false
	}
	text, body := m.At.File.Text, j.findingBody(m)
	line := gitLine(text, m.At.Span.Start)
	if fix, ok := m.Suggestion(); ok {
		first, last := gitLine(text, fix.Span.Start), gitLine(text, max(fix.Span.Start, fix.Span.End-1))
		// A comment shows under its last line, and one about an effect at a distance belongs under the cause.
		if lines, ok := wholeLines(text, fix); ok && file.Patch.Covers(first, last) && (!m.Moved || last == line) {
			return forge.Draft{File: file, First: first, Last: last, Body: body + "\n" + markup.Fence(j.suggestion(last-first), lines)}, true
		}
	}
	if s := m.Script.StatementOf(m.Finding); !file.Patch.Covers(line, line) && !m.Moved && s != nil {
		body += fmt.Sprintf("\nThis is about line %d, which the diff does not show.\n", line)
		line = file.Patch.Within(gitLine(text, s.Span.Start), gitLine(text, s.Span.End))
	}
	return forge.Draft{File: file, First: line, Last: line, Body: body}, file.Patch.Covers(line, line)
}

// gitLine counts lines as git does, for which a lone carriage return ends none.
func gitLine(text string, offset int) int { return 1 + strings.Count(text[:offset], "\n") }

// wholeLines returns a fix's text for a suggestion, which replaces whole lines of git's.
func wholeLines(text string, fix source.Edit) (string, bool) {
	before, after := strings.TrimPrefix(text[:fix.Span.Start], source.BOM), text[fix.Span.End:]
	lines := strings.ReplaceAll(fix.Text, "\r\n", "\n")
	if !strings.HasSuffix(text[fix.Span.Start:fix.Span.End], "\n") {
		lines += "\n"
		if after != "" && !strings.HasPrefix(strings.TrimPrefix(after, "\r"), "\n") {
			return "", false
		}
	}
	whole := func(s string) bool { return s == "" || strings.HasSuffix(s, "\n") }
	return lines, whole(before) && whole(lines) && markup.Inert(lines)
}
