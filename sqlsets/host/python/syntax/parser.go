package syntax

import (
	"sort"
	"strings"

	"hadvise/sqlsets/source"
)

// The limits keep the parser, and whatever walks its tree, within the stack. A line past one is left out.
const (
	maxDepth = 200
	// maxLinks bounds the operators, calls and attributes in one expression, which nest without brackets.
	maxLinks = 5000
)

type parser struct {
	file  *File
	lexer lexer
	// line is being parsed, up to the token at next.
	line         line
	more         bool
	next         int
	depth, links int
	failed       bool
	// spans has the span of each line so far.
	spans []source.Span
}

// Parse parses a module.
func Parse(text string) *File {
	file := &File{Code: maskSecondBytes(text), Called: map[string]bool{}, Globals: map[string]bool{}}
	shebang, _, _ := strings.Cut(text, "\n")
	file.Python2 = strings.HasPrefix(shebang, "#!") && strings.Contains(shebang, "python2")
	p := parser{file: file, lexer: lexer{code: file.Code, at: len(text) - len(strings.TrimPrefix(text, source.BOM))}}
	p.advance()
	file.Body = p.block(-1)
	for _, span := range p.lexer.comments {
		comment := Comment{span, span}
		i := sort.Search(len(p.spans), func(i int) bool { return p.spans[i].End > span.Start })
		if i > 0 && !strings.ContainsAny(text[p.spans[i-1].End:span.Start], "\r\n") {
			i--
		}
		if i < len(p.spans) {
			comment.Covers = p.spans[i]
		}
		file.Comments = append(file.Comments, comment)
	}
	return file
}

// advance moves to the next line.
func (p *parser) advance() {
	p.next, p.links, p.failed = 0, 0, false
	if p.line, p.more = p.lexer.nextLine(); p.more {
		p.spans = append(p.spans, p.line.tokens[0].span.Join(p.line.tokens[len(p.line.tokens)-1].span))
	}
}

func (p *parser) peekAt(ahead int) token {
	if p.failed || p.next+ahead >= len(p.line.tokens) {
		return token{}
	}
	return p.line.tokens[p.next+ahead]
}

func (p *parser) peek() token { return p.peekAt(0) }

func (p *parser) take() token {
	t := p.peek()
	if p.failed = t.kind == endToken; !p.failed {
		p.next++
	}
	return t
}

func (p *parser) accept(text string) bool {
	if p.peek().text != text {
		return false
	}
	p.next++
	return true
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.failed = true
	}
}

// placeSince returns the place from an offset to the end of the last token taken.
func (p *parser) placeSince(start int) place {
	if p.next == 0 {
		return place{}
	}
	return place{source.Span{Start: start, End: p.line.tokens[p.next-1].span.End}}
}

func (p *parser) name() *Name {
	t := p.take()
	p.failed = p.failed || t.kind != nameToken
	return &Name{place{t.span}, t.text}
}

// enter counts one more level of nesting. The caller defers leave.
func (p *parser) enter() {
	p.depth++
	p.failed = p.failed || p.depth > maxDepth
}

func (p *parser) leave() { p.depth-- }

func (p *parser) countLink() {
	p.links++
	p.failed = p.failed || p.links > maxLinks
}
