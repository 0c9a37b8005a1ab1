package host

import (
	"hadvise/sqlsets/source"
)

// Script returns a call's text as a script whose places are shown in the host file. in is the file that the call
// was read from. shown has the same text, and is the file that findings point to.
func Script(call Call, in, shown *source.File) *source.File {
	script := source.NewFile(shown.Path, call.Text.String())
	script.Origin = origin{call.Text.foreignShownAt(source.Location{File: in, Span: call.At}), in, shown}
	return script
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
