package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hadvise/sqlsets/host"
	"hadvise/sqlsets/source"
)

func (in *interpreter) hereDocument(r *syntax.Redirect) host.Text {
	if r.Hdoc == nil {
		return host.Text{}
	}
	masked, delimiter := in.script.masked, in.script.written(r.Word)
	body := source.Span{Start: strings.LastIndexByte(masked[:in.script.offset(r.Hdoc.Pos())], '\n') + 1, End: len(masked)}
	at := body.Start
	for line := range strings.Lines(masked[body.Start:]) {
		bare := strings.TrimRight(line, "\r\n")
		if r.Op == syntax.DashHdoc {
			bare = strings.TrimLeft(bare, "\t")
		}
		if bare == strings.Trim(delimiter, "\\'\"\r") {
			body.End = at
			break
		}
		at += len(line)
	}
	q := hereDocumentText
	if strings.ContainsAny(delimiter, `\'"`) {
		q = verbatim
	}
	var fields splitter
	in.quoted(&fields, body, r.Hdoc.Parts, q)
	fields.end()
	text := in.joinWithSpaces(fields.fields)
	if in.spend(text.Cost()); r.Op == syntax.DashHdoc {
		return withoutTabs(text)
	}
	return text
}

// withoutTabs takes the tabs from the start of each line.
func withoutTabs(text host.Text) host.Text {
	var lines []host.Text
	at := 0
	for line := range strings.Lines(text.Masked()) {
		start := at + len(line) - len(strings.TrimLeft(line, "\t"))
		if start > at {
			lines = append(lines, text.Slice(at, start).Decode("", host.Verbatim))
		}
		at += len(line)
		lines = append(lines, text.Slice(start, at))
	}
	return host.Join(lines...)
}
