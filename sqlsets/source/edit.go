package source

import (
	"cmp"
	"slices"
	"strings"
)

// Edit replaces a span with text. An empty span inserts.
type Edit struct {
	Span Span
	Text string
}

// Insert returns the edit that puts text at offset.
func Insert(offset int, text string) Edit { return Edit{Span{offset, offset}, text} }

// Replace returns the edit that puts text in place of span.
func Replace(span Span, text string) Edit { return Edit{span, text} }

// SortEdits orders edits by place. Insertions at one offset keep their order.
func SortEdits(edits []Edit) []Edit {
	sorted := slices.Clone(edits)
	slices.SortStableFunc(sorted, func(a, b Edit) int {
		return cmp.Or(a.Span.Start-b.Span.Start, a.Span.End-b.Span.End)
	})
	return sorted
}

// Apply returns the text of window after the edits, which lie inside it and do not overlap.
func (f *File) Apply(window Span, edits []Edit) string {
	var out strings.Builder
	at := window.Start
	for _, edit := range SortEdits(edits) {
		out.WriteString(f.Text[at:edit.Span.Start])
		out.WriteString(edit.Text)
		at = edit.Span.End
	}
	out.WriteString(f.Text[at:window.End])
	return out.String()
}

// Whole returns the span of all the file's bytes.
func (f *File) Whole() Span { return Span{0, len(f.Text)} }
