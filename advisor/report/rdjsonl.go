package report

import (
	"bufio"
	"io"
	"strings"

	"hadvise/sqlsets/source"
)

// RDJSONL writes reviewdog's diagnostics, one a line. reviewdog posts a message as Markdown.
func RDJSONL(w io.Writer, r *Report) error {
	out := bufio.NewWriter(w)
	encoder := jsonEncoder(out)
	for _, m := range r.Remarks() {
		diagnostic := object{
			"message":  strings.TrimSpace(m.markdown("")),
			"location": object{"path": m.Path, "range": byteRange(m.At.File, m.firstLine())},
			"severity": strings.ToUpper(m.Severity.String()),
			"source":   object{"name": "hadvise"},
			"code":     object{"value": m.Rule},
		}
		if fix, ok := m.Suggestion(); ok {
			diagnostic["suggestions"] = []object{{"range": byteRange(m.Script.File, fix.Span), "text": fix.Text}}
		}
		if err := encoder.Encode(diagnostic); err != nil {
			return err
		}
	}
	return out.Flush()
}

// byteRange counts columns in bytes of the file as it is stored, with any byte-order mark.
func byteRange(file *source.File, span source.Span) object {
	position := func(offset int) object {
		line := file.LineOf(offset)
		if line > 1 {
			offset -= file.Line(line).Start
		}
		return object{"line": line, "column": offset + 1}
	}
	return object{"start": position(span.Start), "end": position(span.End)}
}
