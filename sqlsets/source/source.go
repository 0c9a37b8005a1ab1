// Package source holds a script's text as written, and places within it.
package source

import (
	"fmt"
	"sort"
	"strings"
	"sync"
	"unicode/utf8"
)

// BOM is the UTF-8 byte-order mark. It stays in the text, so that offsets are the file's own.
const BOM = "\uFEFF"

// Span is a run of bytes in a file. End is exclusive.
type Span struct{ Start, End int }

// Contains reports whether inner lies wholly inside s.
func (s Span) Contains(inner Span) bool { return s.Start <= inner.Start && inner.End <= s.End }

// Join returns the smallest span that covers both.
func (s Span) Join(other Span) Span { return Span{min(s.Start, other.Start), max(s.End, other.End)} }

// Position is a place as people count it: both numbers start at 1, and Column counts characters.
type Position struct{ Line, Column int }

// File is a script's bytes, which need not be valid UTF-8. It is safe for concurrent use.
type File struct {
	Path string
	Text string
	// Origin is set for a text that was taken from a host, and Embedded for a host.
	Origin   Origin
	Embedded *Embedded

	shared *shared

	indexOnce  sync.Once
	lineStarts []int

	milestonesOnce sync.Once
	milestones     []milestone
}

// milestone is the start of a character, with the number of characters before it in the file.
type milestone struct{ offset, characters int }

// milestoneGap is the most bytes that are counted for one column, so that a long line costs no more than a short one.
const milestoneGap = 256

// NewFile returns the file with the given text.
func NewFile(path, text string) *File { return &File{Path: path, Text: text} }

// Slice returns the text of a span.
func (f *File) Slice(s Span) string { return f.Text[s.Start:s.End] }

// LineOf returns the number of the line that holds offset.
func (f *File) LineOf(offset int) int {
	return max(1, sort.SearchInts(f.starts(), offset+1))
}

// Position returns the line and column of offset.
func (f *File) Position(offset int) Position {
	line := f.LineOf(offset)
	start := min(f.starts()[line-1], offset)
	if offset-start <= milestoneGap {
		return Position{line, utf8.RuneCountInString(f.Text[start:offset]) + 1}
	}
	return Position{line, f.charactersBefore(offset) - f.charactersBefore(start) + 1}
}

func (f *File) charactersBefore(offset int) int {
	f.milestonesOnce.Do(func() {
		characters := 0
		for at := range f.Text {
			if at >= len(f.milestones)*milestoneGap {
				f.milestones = append(f.milestones, milestone{at, characters})
			}
			characters++
		}
	})
	last := f.milestones[sort.Search(len(f.milestones), func(i int) bool { return f.milestones[i].offset > offset })-1]
	return last.characters + utf8.RuneCountInString(f.Text[last.offset:offset])
}

// Line returns the span of a line without its line end or byte-order mark.
func (f *File) Line(number int) Span {
	starts := f.starts()
	span := Span{starts[number-1], len(f.Text)}
	if number < len(starts) {
		span.End = starts[number]
	}
	span.End = span.Start + len(strings.TrimRight(f.Slice(span), "\r\n"))
	return span
}

// Indent returns the blanks that start the line of offset, up to offset.
func (f *File) Indent(offset int) string {
	line := f.Text[min(f.Line(f.LineOf(offset)).Start, offset):offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// LineEnd returns the line end that new lines in this file should have.
func (f *File) LineEnd() string {
	if starts := f.starts(); len(starts) > 1 {
		return f.Text[f.Line(1).End:starts[1]]
	}
	return "\n"
}

// starts indexes lines as Java's BufferedReader cuts them: at LF, CRLF or a lone CR.
func (f *File) starts() []int {
	f.indexOnce.Do(func() {
		text := f.Text
		f.lineStarts = append(make([]int, 0, strings.Count(text, "\n")+1), len(text)-len(strings.TrimPrefix(text, BOM)))
		end := 0
		for line := range strings.Lines(text) {
			for body := strings.TrimSuffix(line, "\r\n"); strings.Contains(body, "\r"); {
				cut := strings.IndexByte(body, '\r') + 1
				body, line, end = body[cut:], line[cut:], end+cut
				f.lineStarts = append(f.lineStarts, end)
			}
			if end += len(line); strings.HasSuffix(line, "\n") {
				f.lineStarts = append(f.lineStarts, end)
			}
		}
	})
	return f.lineStarts
}

// Location is a span in a particular file.
type Location struct {
	File *File
	Span Span
}

// String returns path:line.
func (l Location) String() string {
	return fmt.Sprintf("%s:%d", l.File.Path, l.File.LineNumber(l.Span.Start))
}
