package host

import (
	"slices"

	"hadvise/sqlsets/source"
)

// Script returns a call's text as a script whose places are shown in the host file. in is the file that the call
// was read from. shown has the same text, and is the file that findings point to.
func Script(call Call, in, shown *source.File) *source.File {
	script := source.NewFile(shown.Path, call.Text.String())
	script.Origin = origin{call.Text.foreignShownAt(source.Location{File: in, Span: call.At}), in, shown}
	return script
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

// origin maps the places and edits of a call's script back to its host file.
type origin struct {
	text      Text
	in, shown *source.File
}

func (o origin) Where(span source.Span) source.Location {
	return source.Location{File: o.shown, Span: o.text.Where(span).Span}
}

func (o origin) Edit(edit source.Edit) (source.Edit, bool) { return o.text.Edit(o.in, edit) }

// Usage counts how often the calls of a host use each of its bytes. A fix to shared text must suit all its uses.
type Usage struct{ starts, ends []int }

// NewUsage returns the usage of the file that the calls were read from.
func NewUsage(in *source.File, calls []Call) (u Usage) {
	for _, call := range calls {
		for _, p := range call.Text.pieces {
			if p.kind <= decoded && p.at.File == in {
				u.starts, u.ends = append(u.starts, p.at.Span.Start), append(u.ends, p.at.Span.End)
			}
		}
	}
	slices.Sort(u.starts)
	slices.Sort(u.ends)
	return u
}

// Of returns how often the text at the start of a span is used.
func (u Usage) Of(span source.Span) int {
	count := func(offset int) int {
		started, _ := slices.BinarySearch(u.starts, offset+1)
		ended, _ := slices.BinarySearch(u.ends, offset+1)
		return started - ended
	}
	if span.Start == span.End {
		return max(count(span.Start-1), count(span.Start))
	}
	return count(span.Start)
}
