package host

import (
	"slices"
	"sort"
	"strings"

	"hadvise/sqlsets/source"
)

func (p piece) start() int { return p.end - len(p.text) }

// firstReaching returns the index of the first piece that ends at or after an offset.
func (t Text) firstReaching(offset int) int {
	return sort.Search(len(t.pieces), func(i int) bool { return t.pieces[i].end >= offset })
}

// Where returns the place at which a span of the text was written. If the span was written in several
// places, it returns the first, and as much of the rest as follows that in the same file.
func (t Text) Where(span source.Span) source.Location {
	if len(t.pieces) == 0 {
		return source.Location{}
	}
	first := min(t.firstReaching(span.Start+1), len(t.pieces)-1)
	at := t.pieces[first].placeOf(span)
	for _, p := range t.pieces[first+1:] {
		if p.start() >= span.End {
			break
		}
		if next := p.placeOf(span); p.text != "" && next.File == at.File && next.Span.Start >= at.Span.Start {
			at.Span = at.Span.Join(next.Span)
		}
	}
	return at
}

// Place returns where the whole text was written.
func (t Text) Place() source.Location { return t.Where(source.Span{End: t.Len()}) }

// placeOf returns where the piece's part of a span was written.
func (p piece) placeOf(span source.Span) source.Location {
	if p.kind == copied {
		offset := func(in int) int { return p.at.Span.Start + min(max(in-p.start(), 0), len(p.text)) }
		p.at.Span = source.Span{Start: offset(span.Start), End: offset(span.End)}
	}
	return p.at
}

// contiguous returns the place of some pieces, and whether they are written there side by side and may be edited.
func (t Text) contiguous(from, to int) (at source.Location, whole bool) {
	at, whole = t.pieces[from].at, true
	at.Span.End = at.Span.Start
	for _, p := range t.pieces[from:to] {
		if whole = whole && p.escape != nil && p.at.File == at.File && p.at.Span.Start == at.Span.End; whole {
			at.Span.End = p.at.Span.End
		}
	}
	return at, whole
}

// FirstByteIn returns the first byte of the text that is copied from a file and is not white space. The value of a
// one-word variable does not count as copied. The span is empty if there is no such byte.
func (t Text) FirstByteIn(file *source.File) source.Span {
	for _, p := range t.pieces {
		if rest := strings.TrimLeft(p.text, " \t\r\n"); p.kind == copied && p.at.File == file && rest != "" {
			start := p.at.Span.End - len(rest)
			return source.Span{Start: start, End: start + 1}
		}
	}
	return source.Span{}
}

// HasWordsIn reports whether several words of the text are copied from a file.
func (t Text) HasWordsIn(file *source.File) bool {
	words := 0
	for _, p := range t.pieces {
		if p.kind == copied && p.at.File == file {
			for range strings.FieldsSeq(p.text) {
				if words++; words > 1 && (strings.ContainsAny(p.text, " \t\n") || words > 4) {
					return true
				}
			}
		}
	}
	return false
}

// UsedAt returns a variable's value as it is pasted in at a reference. A single word, and text from another file,
// are then shown at the reference and cannot be edited. Longer text stays where it was written. The reference must
// lie in the host file.
func (t Text) UsedAt(reference source.Location) Text {
	isWord := !slices.ContainsFunc(t.pieces, func(p piece) bool { return strings.ContainsAny(p.text, " \t\n") })
	return t.withEachPiece(func(p *piece) {
		if isWord || p.at.File != reference.File {
			p.showAt(reference)
		}
	})
}

// foreignShownAt returns the text with everything that other files hold shown at one place in the host.
func (t Text) foreignShownAt(at source.Location) Text {
	if !slices.ContainsFunc(t.pieces, func(p piece) bool { return p.at.File != at.File }) {
		return t
	}
	return t.withEachPiece(func(p *piece) {
		if p.at.File != at.File {
			p.showAt(at)
		}
	})
}
