package sqlsets

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"hadvise/sqlsets/internal/parse"
	"hadvise/sqlsets/source"
	"hadvise/sqlsets/token"
)

// A stray quote or a missing semicolon makes one statement swallow the next. The functions here
// name that cause, and return the offset at which the next statement really starts, or zero.

const (
	missingSemicolon = "a semicolon is missing before the next statement"
	strayProperties  = "Hive accepts WITH SERDEPROPERTIES only after ROW FORMAT SERDE or STORED BY"
)

// explain turns the parser's error into the statement's.
func (r *Reader) explain(s *Statement, err *parse.Error) (resume int) {
	s.Err = &Error{Span: err.Span, Message: err.Message, Definite: err.Definite, Foreign: err.Foreign, PastLimit: err.PastLimit}
	if err.PastLimit {
		return 0
	}
	if startsPlaceholder(r.text[err.Span.Start:]) {
		s.Err.Message = "this is not HiveQL, but may be a placeholder that another program fills; hadvise reads variables written as ${name}"
		s.Err.Definite, s.Err.Foreign = false, true
		return 0
	}
	if rest := r.text[min(err.Span.Start, s.Span.End):s.Span.End]; strings.HasPrefix(rest, "${") && strings.Contains(rest, "}") {
		s.Err.Message = "Hive does not substitute this, but it may be an expression that a scheduler evaluates first"
		s.Err.Definite, s.Err.Foreign = false, true
		return 0
	}
	if resume = r.strayQuote(s, err.Span.End); resume > 0 {
		return resume
	}
	if resume = r.semicolonInComment(s, err.Span.Start); resume > 0 {
		return resume
	}
	// The failure may lie a token late, as the USE of "select * from t use db" reads as an alias.
	failure := r.tokenAt(err.Span.Start)
	slip := ""
	if err.Complete {
		slip = r.createTableSlip(failure)
		s.Err.Message = cmp.Or(slip, s.Err.Message)
	}
	if slip == strayProperties {
		return 0 // this WITH starts no statement
	}
	for i := min(failure, len(r.tokens)-1); i > 0 && i >= failure-1; i-- {
		word := r.tokens[i].Word
		if (err.Complete || word == "use") && word != "from" && r.startsStatementLine(i, word) {
			s.Err.Span, s.Err.Message = r.tokens[i-1].Span, cmp.Or(slip, missingSemicolon)
			return r.tokens[i-1].Span.End
		}
	}
	return 0
}

// semicolonInComment looks, before an offset, for a comment that ends in the semicolon of its statement.
func (r *Reader) semicolonInComment(s *Statement, before int) (resume int) {
	for _, comment := range r.comments {
		if comment.Span.Start < s.Span.Start || comment.Span.Start > before || !comment.endsStatement(r.text) {
			continue
		}
		next := r.tokenAt(comment.Span.End)
		if next == 0 || next == len(r.tokens) || !startsStatement(r.tokens[next].Word) {
			continue
		}
		last := r.tokens[next-1].Span
		end := token.Token{Span: source.Span{Start: last.End, End: last.End}}
		if _, _, err := r.parser.Parse(append(r.tokens[:next:next], end)); err != nil {
			return 0 // it fails wherever it is cut
		}
		s.Err = &Error{Span: last, Message: "the semicolon is inside the comment, where the Hive CLI " +
			"sees it and Beeline does not; put one before the comment"}
		return last.End
	}
	return 0
}

// tokenAt returns the index of the first token that starts at or after an offset.
func (r *Reader) tokenAt(offset int) int {
	index, _ := slices.BinarySearchFunc(r.tokens, offset, func(t token.Token, offset int) int { return t.Span.Start - offset })
	return index
}

// createTableSlip explains a CREATE TABLE that goes on at tokens[next] as other engines allow, or returns "".
func (r *Reader) createTableSlip(next int) string {
	has := func(words ...string) bool {
		return slices.ContainsFunc(r.tokens[:next], func(t token.Token) bool { return slices.Contains(words, t.Word) })
	}
	if next+1 >= len(r.tokens) || r.tokens[0].Word != "create" || !has("table") || has("select") {
		return ""
	}
	switch word := r.tokens[next].Word; {
	case word == "with" && r.tokens[next+1].Word == "serdeproperties":
		return strayProperties
	case (word == "select" || word == "with") && !has("(", "like"):
		return "Hive needs AS between CREATE TABLE and its query"
	}
	return ""
}

// startsPlaceholder reports @name or <name>, which a wrapper may replace before Hive sees the text. They are
// not read as variables, because other engines and notes are written so too.
func startsPlaceholder(text string) bool {
	if text == "" || text[0] != '@' && text[0] != '<' {
		return false
	}
	rest := strings.TrimLeftFunc(text[1:], func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) })
	return len(rest) < len(text)-1 && (text[0] == '@' || strings.HasPrefix(rest, ">"))
}

func (r *Reader) startsStatementLine(index int, word string) bool {
	return startsStatement(word) && token.StartsLine(r.text, r.tokens[index].Span.Start)
}

// strayQuote looks, before an offset, for a string that runs over a semicolon at a line's end.
func (r *Reader) strayQuote(s *Statement, before int) (resume int) {
	for i, t := range r.tokens {
		if t.Span.Start >= before {
			break
		}
		if t.Kind != token.String && t.Kind != token.Quoted {
			continue
		}
		if semicolon := lineEndingSemicolon(t.Text); semicolon >= 0 {
			opening := r.firstOnLine(i)
			s.Err = &Error{Span: source.Span{Start: opening, End: t.Span.Start + 1},
				Message: "a quote here is not closed, so the string swallows the statements that follow", Definite: s.Err != nil && s.Err.Definite}
			return t.Span.Start + semicolon + 1
		}
	}
	return 0
}

// firstOnLine returns the start of the first string on the line of tokens[index], any of which
// may be the one that lacks its quote.
func (r *Reader) firstOnLine(index int) int {
	start := r.tokens[index].Span.Start
	for i := index; i > 0 && !token.StartsLine(r.text, r.tokens[i].Span.Start); i-- {
		if r.tokens[i-1].Kind == token.String {
			start = r.tokens[i-1].Span.Start
		}
	}
	return start
}

// lineEndingSemicolon returns the index of the first semicolon that ends a line, or -1.
func lineEndingSemicolon(text string) int {
	for i := range len(text) {
		if text[i] != ';' || i > 0 && text[i-1] == '\\' {
			continue
		}
		if rest := strings.TrimLeft(text[i+1:], " \t"); rest != "" && (rest[0] == '\n' || rest[0] == '\r') {
			return i
		}
	}
	return -1
}

// checkCommand looks for a stray quote or a missing semicolon in a command. Hive takes any text there, so neither is definite.
func (r *Reader) checkCommand(s *Statement) (resume int) {
	if resume = r.strayQuote(s, s.Span.End); resume > 0 {
		return resume
	}
	// What a value swallows is still that value to Hive, which the rules about settings judge.
	hasValue := r.tokens[0].Word == "set" && slices.ContainsFunc(r.tokens, isEquals)
	for i := 1; i < len(r.tokens); i++ {
		t := &r.tokens[i]
		if t.Kind == token.Unclosed && s.Terminated {
			s.Err = &Error{Span: t.Span, Message: parse.LexicalProblem(t)}
			return 0
		}
		if !hasValue && r.startsStatementLine(i, token.Lower(t.Text)) {
			s.Err = &Error{Span: r.tokens[i-1].Span, Message: missingSemicolon + ", which Hive takes for part of this command"}
			return r.tokens[i-1].Span.End
		}
	}
	return 0
}

// shorten ends a failed statement at an offset, from which reading goes on.
func (r *Reader) shorten(s *Statement, end int) {
	s.End, s.Span.End, s.Terminated = end, end, r.text[end-1] == ';' && s.Err.Span.End < end // not the \; at fault
	if s.Terminated {
		s.Span.End--
	}
	s.Variables = slices.DeleteFunc(s.Variables, func(use VariableUse) bool { return use.Span.End > end })
	r.comments = slices.DeleteFunc(r.comments, func(c Comment) bool { return c.Span.Start >= end })
	r.tags = slices.DeleteFunc(r.tags, func(tag source.Span) bool { return tag.Start >= end })
	r.lexer.Pos = end
}
