package sqlsets

import (
	"unicode/utf8"

	"hadvise/sqlsets/source"
)

// Hive reads a script as UTF-8, and a byte that does not fit costs it only that byte. In Big5, GBK and
// Shift-JIS a character's second byte may be that of \ or `, which Hive then takes for an escape or a
// quote. The lexer does the same. The functions here name that cause where it breaks a statement.

// hideSecondBytes returns the text with another byte for each \ or ` that ends a character of two bytes.
func hideSecondBytes(text string) (hidden string, differs bool) {
	if utf8.ValidString(text) {
		return text, false
	}
	bytes, run := []byte(text), 0
	for i, c := range []byte(text) {
		if c >= utf8.RuneSelf {
			run++
			continue
		}
		if (c == '\\' || c == '`') && run%2 == 1 && !utf8.ValidString(text[i-run:i]) {
			bytes[i], differs = 0xFF, true
		}
		run = 0
	}
	return string(bytes), differs
}

// blameEncoding reads the statement that was just read, from start, as its author meant it. If the
// encoding is what breaks it, it returns a statement that says so, and moves to that one's end.
func (r *Reader) blameEncoding(start bookmark, s *Statement, vars Variables) *Statement {
	at := r.firstSecondByte(s)
	if at < 0 || s.Err != nil && s.Err.PastLimit || r.branchBudget < 0 {
		return s
	}
	r.asMeant.rewind(start)
	meant, ok := r.asMeant.Next(vars)
	r.branchBudget -= r.asMeant.lexer.Pos - start.offset
	if !ok || at >= meant.Span.End || !readsFurther(meant, s) {
		return s
	}
	r.rewind(r.asMeant.mark())
	blamed := *meant
	blamed.Node, blamed.Err = nil, &Error{Span: source.Span{Start: at - 1, End: at + 1}, Definite: true,
		Message: "the file is not UTF-8, so Hive takes the second byte of this character for " + map[byte]string{'\\': "a backslash", '`': "a backquote"}[r.text[at]] +
			", as happens with Big5, GBK and Shift-JIS; save the file as UTF-8"}
	blamed.failed = true
	if meant.Node != nil {
		blamed.Alternatives = meant.Alternatives
		blamed.Alternatives, meant.Alternatives = append(blamed.Alternatives, meant), nil
	}
	return &blamed
}

// firstSecondByte returns the offset of the first hidden byte in a statement, outside its comments, or -1.
func (r *Reader) firstSecondByte(s *Statement) int {
	comments := s.Comments
	for at := s.Span.Start; at < s.End; at++ {
		for len(comments) > 0 && comments[0].Span.End <= at {
			comments = comments[1:]
		}
		if r.text[at] != r.asMeant.text[at] && (len(comments) == 0 || at < comments[0].Span.Start) {
			return at
		}
	}
	return -1
}

// readsFurther reports whether meant is sound where written fails or takes in the next statement.
func readsFurther(meant, written *Statement) bool {
	if written.Err == nil {
		return meant.Err == nil && meant.End < written.End
	}
	return meant.Err == nil || meant.Err.Span.Start > written.Err.Span.Start
}
