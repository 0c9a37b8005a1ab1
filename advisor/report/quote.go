package report

import (
	"sync"
	"unicode/utf8"

	"hadvise/advisor"
	"hadvise/advisor/secret"
	"hadvise/sqlsets/source"
)

// quoter quotes a file's lines with its secrets masked.
type quoter struct {
	file *source.File
	// secrets are those of the whole file, because the name that marks a value as a secret may stand on another line.
	secrets func() *secret.Script
}

func quoterOf(file *source.File) *quoter {
	return &quoter{file, sync.OnceValue(func() *secret.Script { return secret.ScanFile(file) })}
}

func quoterFor(result *advisor.Result) *quoter { return &quoter{result.File, result.Secrets} }

// quotation is a line with a marked part. Each text starts with the one before it, since a mask covers its whole
// secret wherever the line is cut.
type quotation struct {
	beforeMark, throughMark, whole string
}

// quote returns a line with span marked. Of the line it keeps only the part in window, and shows … for the rest.
// It shows a value that may be a secret only if the message is about it.
func (q *quoter) quote(line, window, span source.Span, message string) quotation {
	from, to := q.charStart(max(line.Start, window.Start)), q.charStart(min(line.End, window.End))
	start := startOn(line, span)
	lead, tail := "", ""
	if from > line.Start {
		lead = "…"
	}
	if to < line.End {
		tail = "…"
	}
	upTo := func(end int) string { return lead + q.secrets().Quote(source.Span{Start: from, End: end}, message) }
	return quotation{upTo(start), upTo(max(min(span.End, to), start)), upTo(to) + tail}
}

// startOn returns the offset on a line that is nearest to the start of a span.
func startOn(line, span source.Span) int { return min(max(span.Start, line.Start), line.End) }

func (q *quoter) charStart(offset int) int {
	for back := range min(utf8.UTFMax, offset) {
		if offset == len(q.file.Text) || utf8.RuneStart(q.file.Text[offset-back]) {
			return offset - back
		}
	}
	return offset
}
