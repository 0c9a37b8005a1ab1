package sqlsets

import (
	"fmt"
	"slices"
	"strings"

	"hadvise/advisor/hive"
	"hadvise/sqlsets/source"
	"hadvise/sqlsets/token"
)

// cut finds the next statement's extent, as the newest Beeline would, and collects its tokens.
func (r *Reader) cut() (*Statement, bool) {
	r.tokens, r.tags = r.tokens[:0], r.tags[:0]
	first := r.significant(false)
	for first.Kind == token.Semicolon {
		first = r.significant(false)
	}
	if first.Kind == token.EOF {
		return nil, false
	}
	s := &Statement{Span: first.Span, Conditional: r.template.encloses(first.Span.Start), Words: Words{isCommand: r.startsCommand(first)}}
	r.tokens = r.tokens[:1]
	switch {
	case first.Text == "!":
		r.cutLine(s)
	case first.Kind == token.Hole && r.standsAlone():
		s.End = first.Span.End
	default:
		r.cutAtSemicolon(s)
	}
	s.Conditional = s.Conditional || len(r.tags) > 0
	for _, reference := range r.lexer.References {
		s.Variables = append(s.Variables, VariableUse{Name: reference.Name, Span: reference.Span, Style: reference.Style})
	}
	r.lexer.References = r.lexer.References[:0]
	return s, true
}

// significant returns the next token that is no comment and no part of a template's logic.
// It lies just past the end of r.tokens, so that keeping it copies nothing.
func (r *Reader) significant(raw bool) *token.Token {
	if len(r.tokens) == cap(r.tokens) {
		// Left to append, a long buffer grows by a quarter, and is copied five times over.
		r.tokens = append(make([]token.Token, 0, min(2*len(r.tokens), MaxTokens)+1), r.tokens...)
	}
	t := &r.tokens[:len(r.tokens)+1][len(r.tokens)]
	for {
		if raw {
			r.lexer.ReadRaw(t)
		} else {
			r.lexer.Read(t)
		}
		switch {
		case t.Kind == token.Comment:
			r.comments = append(r.comments, Comment{Span: t.Span, Text: t.Text})
			continue
		case t.Kind != token.Tag, r.takeInclusion(t):
			return t
		case r.follow(t, len(r.tokens) > 0):
			t.Kind = token.EOF
			return t
		}
		if len(r.tokens) > 0 {
			r.tags = append(r.tags, source.Span{Start: t.Span.Start, End: r.lexer.Pos})
		}
	}
}

func (r *Reader) cutAtSemicolon(s *Statement) {
	t := r.significant(s.isCommand)
	for ; t.Kind != token.Semicolon && t.Kind != token.EOF; t = r.significant(s.isCommand) {
		r.keep(s, t)
		s.Span.End = t.Span.End
	}
	s.End, s.Terminated = s.Span.End, t.Kind == token.Semicolon
	if s.Terminated {
		s.End = t.Span.End
	}
}

// keep adds a token to the statement's or, past the limit, drops it.
func (r *Reader) keep(s *Statement, t *token.Token) {
	if len(r.tokens) >= MaxTokens {
		r.lexer.References = r.lexer.References[:0]
		if s.Err == nil {
			s.Err = &Error{Span: t.Span, PastLimit: true, Message: fmt.Sprintf("the statement has more than %d tokens, which is past hadvise's limit", MaxTokens)}
		}
		return
	}
	r.tokens = r.tokens[:len(r.tokens)+1]
}

// cutLine cuts a ! command. Beeline ends it with the line and the Hive CLI at a semicolon, so it
// ends at either, except at a semicolon inside a word, as in a JDBC URL.
func (r *Reader) cutLine(s *Statement) {
	end := s.Span.End
	for ; end < len(r.text) && r.text[end] != '\n' && r.text[end] != '\r'; end++ {
		if r.text[end] == ';' && (end+1 == len(r.text) || r.text[end+1] <= ' ') {
			s.Terminated = true
			break
		}
	}
	s.Span.End = s.Span.Start + len(strings.TrimRight(r.text[s.Span.Start:end], " \t"))
	if s.End = s.Span.End; s.Terminated {
		s.End = end + 1
	}
	line := r.wrapping.lexer(r.text[s.Span.Start:s.Span.End])
	for t := (token.Token{Kind: token.Raw}); t.Kind != token.EOF; {
		line.ReadRaw(&t)
	}
	for _, reference := range line.References {
		reference.Span = source.Span{Start: s.Span.Start + reference.Span.Start, End: s.Span.Start + reference.Span.End}
		r.lexer.References = append(r.lexer.References, reference)
	}
	r.lexer.Pos = s.End
}

// peek returns the next token that is no comment, without taking it.
func (r *Reader) peek() token.Token {
	pos, references := r.lexer.Pos, len(r.lexer.References)
	t := r.lexer.Next()
	for t.Kind == token.Comment {
		t = r.lexer.Next()
	}
	r.lexer.Pos, r.lexer.References = pos, r.lexer.References[:references]
	return t
}

// startsCommand reports whether a first token starts a client command, which is not SQL.
func (r *Reader) startsCommand(first *token.Token) bool {
	switch first.Word {
	case "set":
		next := r.peek()
		isKey := strings.IndexByte(".=:_", byteAt(r.text, next.Span.End)) >= 0
		return isKey || next.Word != "role" && next.Word != "autocommit"
	case "delete":
		return resourceKind(r.peek().Word) != ""
	case "reset", "add", "list", "source", "dfs", "reload", "compile", "quit", "exit", "llap", "crypto", "erasure":
		return true
	}
	return first.Text == "!"
}

func byteAt(text string, offset int) byte {
	if offset < len(text) {
		return text[offset]
	}
	return 0
}

// standsAlone reports whether the hole just taken is whole statements with their semicolons,
// because the next line starts a statement that nothing can precede.
func (r *Reader) standsAlone() bool {
	next := r.peek()
	return token.StartsLine(r.text, next.Span.Start) && startsStatement(next.Word) &&
		!slices.Contains([]string{"select", "with", "insert", "from"}, next.Word)
}

func startsStatement(word string) bool {
	switch word {
	case "select", "with", "insert", "from", "create", "drop", "alter", "truncate", "load", "analyze", "msck", "use",
		"set", "reset", "add", "dfs", "source", "explain", "show", "describe", "merge", "update", "delete":
		return true
	}
	return false
}

// takeComments gives a statement the comments before it, in it and on its last line.
func (r *Reader) takeComments(s *Statement) {
	end := s.End
	if !s.Terminated {
		// The search for a semicolon has run past them. The tags that it has followed are done with.
		if r.lexer.Pos = end; len(r.tags) > 0 {
			r.lexer.Pos = max(end, r.tags[len(r.tags)-1].End)
		}
		r.comments = slices.DeleteFunc(r.comments, func(c Comment) bool { return c.Span.Start >= r.lexer.Pos })
	}
	for r.commentFollows() {
		pos := r.lexer.Pos
		t := r.lexer.Next()
		if t.Kind != token.Comment {
			r.lexer.Pos, r.lexer.References = pos, r.lexer.References[:0]
			break
		}
		r.comments = append(r.comments, Comment{Span: t.Span, Text: t.Text})
	}
	s.Comments, r.comments = r.comments, nil
	for i := range s.Comments {
		comment := &s.Comments[i]
		comment.Inside = s.Span.Start < comment.Span.Start && comment.Span.Start < end
		if isPlainBlockComment(comment.Text) && !s.hasFeature(blockComment) {
			s.Features = append(s.Features, Feature{Span: comment.Span, Name: blockComment, Since: hive.V23})
		}
	}
}

const blockComment = "a /* */ comment"

// isPlainBlockComment leaves out "/* + hint */", which Hive 1.2 reads as a hint.
func isPlainBlockComment(text string) bool {
	body, ok := strings.CutPrefix(text, "/*")
	return ok && !strings.HasPrefix(strings.TrimSpace(body), "+")
}

func (s *Statement) hasFeature(name string) bool {
	return slices.ContainsFunc(s.Features, func(f Feature) bool { return f.Name == name })
}

// commentFollows reports whether what comes next on this line may be a comment.
func (r *Reader) commentFollows() bool {
	rest := strings.TrimLeft(r.text[r.lexer.Pos:], " \t")
	return strings.HasPrefix(rest, "--") || strings.HasPrefix(rest, "/*") || strings.HasPrefix(rest, "{#")
}
