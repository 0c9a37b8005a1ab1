package host

import (
	"slices"
	"strings"

	"hadvise/sqlsets/source"
)

// The limits on one text. They stop a host that doubles a string again and again.
const (
	// MaxText is the most bytes that a text may have.
	MaxText   = 4 << 20
	maxPieces = 1 << 16
)

// Text is a string that knows where in a host each of its bytes was written. It is immutable,
// and the zero value is the empty string.
type Text struct {
	pieces []piece
	// tooLong marks a text that passed a limit, and has become a hole.
	tooLong bool
}

type pieceKind uint8

const (
	// copied is text that is written at its place byte for byte.
	copied pieceKind = iota
	// decoded is what one escape sequence stands for.
	decoded
	// made is known text that is not written at its place.
	made
	// hole is known only to a run.
	hole
)

type piece struct {
	kind pieceKind
	text string
	// end is the offset in the Text after the piece.
	end int
	at  source.Location
	// escape is nil where nothing may be written.
	escape Escape
}

// showAt moves a piece to a place where it is not written, so no fix may edit it.
func (p *piece) showAt(at source.Location) { p.kind, p.at, p.escape = max(p.kind, made), at, nil }

func single(p piece) Text {
	p.end = len(p.text)
	return Text{pieces: []piece{p}}
}

// Copy returns the bytes at a place. escape is applied to what a fix writes there, and nil forbids fixes. An empty
// copy is kept, because one at either end of a string lets a fix write beside a hole.
func Copy(at source.Location, escape Escape) Text {
	return single(piece{kind: copied, text: at.File.Slice(at.Span), at: at, escape: escape})
}

// Decoded returns the text that the escape sequence at a place stands for, which may be empty.
func Decoded(text string, at source.Location, escape Escape) Text {
	return single(piece{kind: decoded, text: text, at: at, escape: escape})
}

// Made returns text that is not written in the host, such as the INSERT around a dbt model or the semicolon
// between two statements. Findings in it are shown at the given place, and no fix edits it.
func Made(text string, at source.Location) Text { return single(piece{kind: made, text: text, at: at}) }

// Hole returns a value that only a run knows. It reads as ${name}, so that --hivevar can give the value.
func Hole(name string, at source.Location) Text {
	return single(piece{kind: hole, text: "${" + holeName(name) + "}", at: at})
}

// holeName makes any expression a name that the lexer reads as one variable.
func holeName(name string) string {
	const longest = 60
	words := strings.FieldsFunc(name[:min(len(name), longest)], func(r rune) bool { return r >= 0x80 || !IsNameByte(byte(r)) && r != '.' })
	if name = strings.Trim(strings.Join(words, "_"), "._"); name == "" {
		return "value"
	}
	return name
}

// Join returns the texts one after another. Past the limits, it returns a hole that is TooLong.
func Join(texts ...Text) Text {
	if len(texts) == 1 {
		return texts[0]
	}
	length, count := 0, 0
	for _, t := range texts {
		if length, count = length+t.Len(), count+len(t.pieces); t.tooLong || length > MaxText || count > maxPieces {
			return Text{pieces: Hole("text", t.pieces[0].at).pieces, tooLong: true}
		}
	}
	joined := Text{pieces: make([]piece, 0, count)}
	for _, t := range texts {
		for _, p := range t.pieces {
			joined.add(p)
		}
	}
	return joined
}

func (t *Text) add(p piece) {
	if n := len(t.pieces); n > 0 && p.kind == copied && p.text == "" && t.pieces[n-1].text == "" && t.pieces[n-1].escape != nil {
		return // One empty piece is enough for a fix to write at.
	}
	p.end = t.Len() + len(p.text)
	t.pieces = append(t.pieces, p)
}

// Len returns the length of String.
func (t Text) Len() int {
	if len(t.pieces) == 0 {
		return 0
	}
	return t.pieces[len(t.pieces)-1].end
}

// TooLong reports that the text, or a part of it, passed MaxText.
func (t Text) TooLong() bool { return t.tooLong }

// Known reports that the text has no hole.
func (t Text) Known() bool {
	return !slices.ContainsFunc(t.pieces, func(p piece) bool { return p.kind == hole })
}

// Cost returns about how many bytes a copy of the text takes, for the readers' limits on work.
func (t Text) Cost() int {
	const pieceSize = 64
	return t.Len() + len(t.pieces)*pieceSize
}

// IsHole reports that nothing of the text is known.
func (t Text) IsHole() bool {
	return !t.Known() && !slices.ContainsFunc(t.pieces, func(p piece) bool { return p.kind != hole && p.text != "" })
}

// String returns the text, with ${name} for each hole.
func (t Text) String() string { return t.format(func(hole string) string { return hole }) }

// Masked is String with an underscore for each byte of a hole. A reader that must parse the text once more parses
// this, and cuts out what it finds with Slice.
func (t Text) Masked() string {
	return t.format(func(hole string) string { return strings.Repeat("_", len(hole)) })
}

func (t Text) format(spellHole func(string) string) string {
	if len(t.pieces) == 1 && t.pieces[0].kind != hole {
		return t.pieces[0].text
	}
	var text strings.Builder
	text.Grow(t.Len())
	for _, p := range t.pieces {
		if p.kind == hole {
			p.text = spellHole(p.text)
		}
		text.WriteString(p.text)
	}
	return text.String()
}

// Slice returns the bytes from start to end. A hole is never cut: it goes with its first byte.
func (t Text) Slice(start, end int) Text {
	part := Text{tooLong: t.tooLong && start == 0 && end > 0}
	for _, p := range t.pieces[t.firstReaching(start):] {
		if p.start() > end {
			break
		}
		from, to := max(start-p.start(), 0), min(end-p.start(), len(p.text))
		switch {
		case from == 0 && to == len(p.text), p.kind == hole && from == 0 && to > 0:
		case p.kind == copied && (from < to || start == end):
			p.text, p.at.Span = p.text[from:to], source.Span{Start: p.at.Span.Start + from, End: p.at.Span.Start + to}
		case p.kind != hole && from < to:
			p.kind, p.text, p.escape = made, p.text[from:to], nil
		default:
			continue
		}
		part.add(p)
	}
	return part
}

// Trim returns the text without the leading characters at its start and the trailing ones at its end.
func (t Text) Trim(leading, trailing string) Text {
	masked := strings.TrimRight(t.Masked(), trailing)
	return t.Slice(len(masked)-len(strings.TrimLeft(masked, leading)), len(masked))
}

// TrimSpace returns the text without the white space at its ends.
func (t Text) TrimSpace() Text {
	const space = " \t\f\r\n"
	return t.Trim(space, space)
}

func (t Text) withEachPiece(change func(*piece)) Text {
	t.pieces = slices.Clone(t.pieces)
	for i := range t.pieces {
		change(&t.pieces[i])
	}
	return t
}
