package sqlsets

import (
	"strings"

	"hadvise/sqlsets/source"
	"hadvise/sqlsets/token"
)

// The functions here follow a template's logic without its values. A block around whole statements
// has every branch read, one after another. A block inside a statement has one branch chosen, so that
// the statement is one that the template can render. A loop's body is read once.

// route is the way that one reading of a statement takes through the blocks inside it.
type route struct {
	// answers are those that were given beforehand, and those chosen on the way.
	answers map[string]bool
	// asked lists the conditions met, each with its tag's offset.
	asked         []question
	taken, passed []*branch
	// approximate is set when the template may render text that no set of answers gives, as a loop does.
	approximate bool
	unread      *Gap
}

type question struct {
	text   string
	offset int
}

// follow acts on a tag that the lexer has just read, and skips the text that it leaves out.
// It reports whether the tag ends the statement.
func (r *Reader) follow(tag *token.Token, inStatement bool) (ends bool) {
	next, ended := r.template.branchAt[tag.Span.Start], r.template.blockEndingAt[tag.Span.Start]
	switch name, rest := token.SplitTag(tag.Text); {
	case name == "if" || name == "for":
		if next != nil {
			r.enter(next.block, inStatement)
		}
	case next != nil && next.block.inline:
		r.lexer.Pos = next.block.span.End
	case next != nil && inStatement:
		if r.statementEndsAt(next.block.span.End) {
			return true
		}
		r.lexer.Pos, r.route.approximate = next.block.span.End, true
		r.route.unread = &Gap{tag.Span, "this Jinja branch holds both whole statements and a part of one"}
	case ended != nil && inStatement && !ended.inline:
		r.route.approximate = r.route.approximate || ended.isLoop || !r.statementEndsAt(tag.Span.End)
	case name == "macro", name == "set" && !strings.Contains(rest, "="):
		skipDefinition(r.lexer, "end"+name)
	}
	return false
}

// enter moves to the branch of a block that is read first, or past the block.
func (r *Reader) enter(b *block, inStatement bool) {
	if b.inline = inStatement || b.hasText && !b.hasSemicolon && !r.statementEndsAt(b.span.End); !b.inline {
		return
	}
	r.lexer.Pos, r.route.approximate = b.span.End, r.route.approximate || b.isLoop
	chosen := false
	for _, next := range b.branches {
		if !chosen && r.route.takes(next) {
			chosen, r.lexer.Pos, r.route.taken = true, next.body.Start, append(r.route.taken, next)
		} else if next.hasText && (!b.branches[0].dependsOnRound() || !isSeparator(r.text[next.body.Start:next.body.End])) {
			r.route.passed = append(r.route.passed, next)
		}
	}
}

// takes answers a branch's condition: as it was answered before, or else so that the branch is read.
func (r *route) takes(b *branch) bool {
	switch {
	case b.condition == "":
		return true
	case b.dependsOnRound():
		r.approximate = true
		return !failsInOnlyRound(b.condition)
	}
	text, answer := b.test()
	r.asked = append(r.asked, question{text, b.tag.Start})
	if _, known := r.answers[text]; !known {
		if r.answers == nil {
			r.answers = map[string]bool{}
		}
		r.answers[text] = answer
	}
	return r.answers[text] == answer
}

// statementEndsAt reports whether only comments and the ends of blocks lie between an offset and the
// next semicolon or the end of the file.
func (r *Reader) statementEndsAt(offset int) bool {
	const mostTokens = 100 // keeps deep nesting linear
	lexer := *r.lexer
	lexer.Pos, lexer.References = offset, nil
	for range mostTokens {
		t := lexer.Next()
		switch next := r.template.branchAt[t.Span.Start]; {
		case t.Kind == token.Semicolon, t.Kind == token.EOF:
			return true
		case next != nil && next != next.block.branches[0]:
			lexer.Pos = next.block.span.End
		case t.Kind != token.Comment && r.template.blockEndingAt[t.Span.Start] == nil:
			return false
		}
	}
	return false
}

// skipDefinition skips a body that is not rendered where it stands.
func skipDefinition(lexer *token.Lexer, end string) {
	for tag := lexer.NextTag(); tag.Kind != token.EOF; tag = lexer.NextTag() {
		if name, _ := token.SplitTag(tag.Text); name == end {
			return
		}
	}
}

// takeInclusion makes a hole of a tag that stands for SQL from elsewhere, and reports whether it is one.
func (r *Reader) takeInclusion(tag *token.Token) bool {
	name, _ := token.SplitTag(tag.Text)
	if name != "include" && name != "extends" && name != "call" {
		return false
	}
	if name == "call" {
		skipDefinition(r.lexer, "endcall")
		r.tags = append(r.tags, source.Span{Start: tag.Span.End, End: r.lexer.Pos})
	}
	tag.Kind, tag.HasHole = token.Hole, true
	r.route.unread = &Gap{tag.Span, "this Jinja tag brings in text from elsewhere"}
	return true
}

// macroCall returns the first call of unknown value that stands outside quotes and names, or nil.
func (r *Reader) macroCall(s *Statement) *Gap {
	for _, use := range s.Variables {
		if use.Style != JinjaVariable || use.Resolved || !r.template.standsForSQL(use.Name) {
			continue
		}
		if i := r.tokenAt(use.Span.Start); i < len(r.tokens) && r.tokens[i].Span == use.Span && byteAt(r.text, use.Span.End) != '.' {
			return &Gap{use.Span, "this Jinja macro expands to SQL that hadvise cannot see"}
		}
	}
	return nil
}
