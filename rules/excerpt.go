package rules

import (
	"strings"

	"hadvise/advisor/analysis"
	"hadvise/advisor/query"
	"hadvise/advisor/secret"
	"hadvise/sqlsets/source"
)

// This file locates and quotes the text that a finding is about.

// spanIn returns the span of e within op, or of op when the text lies in a view or was never written.
func spanIn(op query.Op, e *query.Expr) source.Span {
	if op.Info().View != nil || e.Node == nil {
		return op.Info().Span
	}
	return e.Node.Span()
}

// excerpt returns a span's text on one line, shortened for a message. A literal that may be a
// secret is masked, unless the span is just that literal.
func excerpt(p *analysis.Pass, span source.Span) string {
	about := ""
	if doubtful := secret.Within(p.Secrets().Doubtful, span); len(doubtful) == 1 && span.End-span.Start <= doubtful[0].End-doubtful[0].Start+len("''") {
		about = p.File.Slice(span)
	}
	return shortened(span, func(start source.Span) string { return p.Secrets().Quote(start, about) })
}

// findingAt returns a finding about an expression, with the expression's text as its subject.
func findingAt(p *analysis.Pass, e *query.Expr, message string) analysis.Finding {
	span := e.Node.Span()
	return analysis.Finding{Span: span, Subject: subjectAt(p, span), Message: message}
}

// subjectAt names a finding by the text of a span. Baselines hold its hash, so it must not change with
// what excerpt masks.
func subjectAt(p *analysis.Pass, span source.Span) string {
	return strings.ToLower(shortened(span, p.Secrets().Hashable))
}

// shortened returns the start of a span, as read gives it, on one line.
func shortened(span source.Span, read func(source.Span) string) string {
	const longest = 60
	text := []rune(strings.Join(strings.Fields(read(source.Span{Start: span.Start, End: min(span.End, span.Start+8*longest)})), " "))
	if len(text) > longest {
		return string(text[:longest]) + "..."
	}
	return string(text)
}
