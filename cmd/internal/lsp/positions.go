package lsp

import (
	"unicode/utf16"
	"unicode/utf8"

	"hadvise/sqlsets/source"
)

// textPositions converts between the offsets in a text and the protocol's positions. It is not safe for concurrent
// use.
type textPositions struct {
	*source.File
	// last is the position of lastOffset. Counting on from there keeps a long line with many findings linear.
	last       position
	lastOffset int
}

func newTextPositions(text string) *textPositions {
	return &textPositions{File: source.NewFile("", text)}
}

// lineSpan returns a line by its index from 0. The first includes the byte-order mark, since an editor that sends
// one also counts it.
func (r *textPositions) lineSpan(index int) source.Span {
	span := r.Line(index + 1)
	if index == 0 {
		span.Start = 0
	}
	return span
}

// offsetOf returns the offset of a position. A position beyond the text or its line gives the nearest end.
func (r *textPositions) offsetOf(at position) int {
	switch {
	case at.Line < 0:
		return 0
	case at.Line >= r.LineOf(len(r.Text)):
		return len(r.Text)
	}
	line, units := r.lineSpan(at.Line), 0
	for i, c := range r.Slice(line) {
		if units += utf16.RuneLen(c); units > at.Character {
			return line.Start + i
		}
	}
	return line.End
}

func (r *textPositions) spanOf(at textRange) source.Span {
	start, end := r.offsetOf(at.Start), r.offsetOf(at.End)
	return source.Span{Start: min(start, end), End: max(start, end)}
}

func (r *textPositions) positionOf(offset int) position {
	offset = min(offset, len(r.Text))
	for back := 1; back < utf8.UTFMax && offset > 0 && offset < len(r.Text) && !utf8.RuneStart(r.Text[offset]); back++ {
		offset--
	}
	index := r.LineOf(offset) - 1
	line := r.lineSpan(index)
	offset = min(offset, line.End)
	if r.last.Line != index {
		r.last, r.lastOffset = position{Line: index}, line.Start
	}
	if offset >= r.lastOffset {
		r.last.Character += unitsIn(r.Text[r.lastOffset:offset])
	} else {
		r.last.Character -= unitsIn(r.Text[offset:r.lastOffset])
	}
	r.lastOffset = offset
	return r.last
}

func unitsIn(text string) (units int) {
	for _, c := range text {
		units += utf16.RuneLen(c)
	}
	return units
}

func (r *textPositions) rangeOf(span source.Span) textRange {
	return textRange{r.positionOf(span.Start), r.positionOf(span.End)}
}
