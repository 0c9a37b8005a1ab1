package host

import (
	"strings"

	"hadvise/sqlsets/source"
)

// Edit turns an edit of the text into an edit of the host file in. It reports false unless the bytes that change
// are written there side by side, and the quotes around them can hold the new ones.
func (t Text) Edit(in *source.File, edit source.Edit) (source.Edit, bool) {
	edit = withoutUnchangedWords(edit, t.Slice(edit.Span.Start, edit.Span.End).String())
	if t.repeatsHole(edit.Text) {
		return source.Edit{}, false
	}
	if edit.Span.Start == edit.Span.End {
		return t.insertion(in, edit.Span.Start, edit.Text)
	}
	part := t.Slice(edit.Span.Start, edit.Span.End)
	from, to := 0, len(part.pieces)
	for from < to && part.pieces[from].text == "" {
		from++
	}
	for from < to && part.pieces[to-1].text == "" {
		to--
	}
	if from == to || part.Len() != edit.Span.End-edit.Span.Start {
		return source.Edit{}, false
	}
	at, whole := part.contiguous(from, to)
	if !whole || at.File != in {
		return source.Edit{}, false
	}
	text, ok := part.pieces[from].escape(edit.Text)
	return source.Replace(at.Span, text), ok
}

// insertion returns the edit that inserts text at an offset. It prefers a place beside written text to an empty
// piece.
func (t Text) insertion(in *source.File, offset int, text string) (edit source.Edit, found bool) {
	for _, p := range t.pieces[t.firstReaching(offset):] {
		if p.start() > offset {
			break
		}
		at := p.placeOf(source.Span{Start: offset, End: offset}).Span
		if offset == p.end {
			at.Start = at.End
		}
		if p.at.File != in || p.escape == nil || p.kind != copied && p.start() < offset && offset < p.end {
			continue
		}
		if spelt, ok := p.escape(text); ok && (!found || p.text != "") {
			if edit, found = source.Insert(at.Start, spelt), true; p.text != "" {
				break
			}
		}
	}
	return edit, found
}

// withoutUnchangedWords narrows an edit by the whole words at its ends that stay the same. They may be holes,
// which cannot be edited.
func withoutUnchangedWords(edit source.Edit, old string) source.Edit {
	same := 0
	for same < min(len(old), len(edit.Text)) && old[same] == edit.Text[same] {
		same++
	}
	if same < len(old) {
		same = strings.LastIndexAny(old[:same], " \n") + 1
	}
	old, edit.Text, edit.Span.Start = old[same:], edit.Text[same:], edit.Span.Start+same
	for same = 0; same < min(len(old), len(edit.Text)) && old[len(old)-1-same] == edit.Text[len(edit.Text)-1-same]; {
		same++
	}
	for same > 0 && same < len(old) && old[len(old)-same] > ' ' {
		same--
	}
	edit.Text, edit.Span.End = edit.Text[:len(edit.Text)-same], edit.Span.End-same
	return edit
}

// repeatsHole reports whether new text copies one of the holes. The host would not put the hole's value there.
func (t Text) repeatsHole(text string) bool {
	if !strings.Contains(text, "${") {
		return false
	}
	for _, p := range t.pieces {
		if p.kind == hole && strings.Contains(text, p.text) {
			return true
		}
	}
	return false
}
