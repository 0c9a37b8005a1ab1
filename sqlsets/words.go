package sqlsets

import (
	"iter"
	"sort"
	"strings"

	"hadvise/sqlsets/source"
	"hadvise/sqlsets/token"
)

// Words is a statement's text, from which its tokens can be read again. It holds no tree, so it costs little to keep.
type Words struct {
	text string
	// start is the offset of the text in its file.
	start, tokenCount int
	wrapping          wrapping
	isCommand, failed bool
}

// Normalized returns the tokens as written, before substitution, in lower case outside strings
// and one space apart, without comments. It may hold secrets: hash it, never print it.
func (w Words) Normalized() string { return w.NormalizedWithout(nil, "") }

// TokenCount returns about how many tokens the statement has.
func (w Words) TokenCount() int { return w.tokenCount }

// SameWords reports whether two statements differ only in layout, comments and letter case.
func (w Words) SameWords(other Words) bool {
	return w.text == other.text || w.tokenCount == other.tokenCount && w.Normalized() == other.Normalized()
}

// NormalizedWithout is Normalized with a mask for what lies in the hidden spans, which are in order.
// Of SQL that parses, it masks only strings.
func (w Words) NormalizedWithout(hidden []source.Span, mask string) string {
	hidden = hidden[sort.Search(len(hidden), func(i int) bool { return hidden[i].End > w.start }):]
	var text strings.Builder
	text.Grow(len(w.text) * 5 / 4)
	for t := range w.Tokens() {
		if text.Len() > 0 {
			text.WriteByte(' ')
		}
		for len(hidden) > 0 && hidden[0].End <= t.Span.Start {
			hidden = hidden[1:]
		}
		if t.Kind == token.String || w.isCommand || w.failed {
			t = masked(t, hidden, mask)
		}
		switch t.Kind {
		case token.Word:
			text.WriteString(t.Word)
		case token.String:
			text.WriteString(strings.ReplaceAll(t.Text, "\r\n", "\n"))
		case token.Hint, token.Tag:
			text.WriteString(strings.Join(strings.Fields(token.Lower(t.Text)), ""))
		default:
			text.WriteString(token.Lower(t.Text))
		}
	}
	return text.String()
}

// Tokens reads the statement as written once more, without its comments.
func (w Words) Tokens() iter.Seq[token.Token] {
	return func(yield func(token.Token) bool) {
		// The semicolon keeps a # that followed one from reading as a comment at the start of a line.
		lexer := w.wrapping.lexer(";" + w.text)
		lexer.Pos = 1
		for t := (token.Token{}); ; {
			if w.isCommand {
				lexer.ReadRaw(&t)
			} else {
				lexer.Read(&t)
			}
			t.Span = source.Span{Start: t.Span.Start + w.start - 1, End: t.Span.End + w.start - 1}
			if t.Kind == token.EOF || t.Kind != token.Comment && !yield(t) {
				return
			}
		}
	}
}

// masked returns a token with a mask for its hidden parts.
func masked(t token.Token, hidden []source.Span, mask string) token.Token {
	var text strings.Builder
	start, copied := t.Span.Start, 0
	for _, span := range hidden {
		if span.Start >= t.Span.End {
			break
		}
		text.WriteString(t.Text[copied:max(copied, span.Start-start)] + mask)
		copied = min(span.End-start, len(t.Text))
	}
	if copied > 0 {
		t.Text, t.Word = text.String()+t.Text[copied:], mask
	}
	return t
}
