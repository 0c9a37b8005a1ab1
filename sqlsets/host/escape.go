package host

import (
	"hadvise/sqlsets/source"
)

// Escape writes text so that the host's language reads it back unchanged, or reports that it cannot.
type Escape func(text string) (string, bool)

// Verbatim is the Escape of a place that takes any text as it is.
func Verbatim(text string) (string, bool) { return text, true }

// then returns the Escape that applies e first and outer second, for quotes inside quotes.
func (e Escape) then(outer Escape) Escape {
	if e == nil || outer == nil {
		return nil
	}
	return func(text string) (string, bool) {
		if text, ok := e(text); ok {
			return outer(text)
		}
		return "", false
	}
}

// Quoted returns the text as it stands inside one more layer of quotes. What a fix writes passes through escape
// first, and then through the escapes that the text already had.
func (t Text) Quoted(escape Escape) Text {
	return t.withEachPiece(func(p *piece) { p.escape = escape.then(p.escape) })
}

// ReadOnly returns a copy of the text that no fix may edit.
func (t Text) ReadOnly() Text { return t.Quoted(nil) }

// Decode takes the text for one escape sequence, and returns the given meaning at its place.
func (t Text) Decode(text string, escape Escape) Text {
	if len(t.pieces) == 0 {
		return Made(text, source.Location{})
	}
	at, whole := t.contiguous(0, len(t.pieces))
	if !whole {
		return Made(text, at)
	}
	return Decoded(text, at, escape.then(t.pieces[0].escape))
}
