package jinja

import (
	"slices"

	"hadvise/sqlsets/host"
	"hadvise/sqlsets/source"
)

// maxNesting is how deep blocks, or the operations of an expression, may nest.
const maxNesting = 100

type form uint8

const (
	// opaque is an expression that could not be parsed, or a slice. Its value is unknown.
	opaque form = iota
	variable
	literal
	list
	dict
	// operation applies the operator in text to one or two operands.
	operation
	// choice is operands[0] if operands[1] else operands[2].
	choice
	// index is both a.b and a[b].
	index
	// A call's first operand is what is called. That of a filter or a test is its input, and text is its name.
	call
	filter
	test
)

type expression struct {
	form     form
	span     source.Span
	text     string
	operands []*expression
	// keyword is set on an argument that is passed by name.
	keyword string
	height  int
}

// tagParser parses the words in one tag.
type tagParser struct {
	rest []word
	// end is where the last word taken ends.
	end, depth int
	failed     bool
	// trailingComma tells the tuple (a,) from (a), once items has read either.
	trailingComma bool
}

func (p *tagParser) peek() string {
	if p.failed || len(p.rest) == 0 {
		return ""
	}
	return p.rest[0].text
}

func (p *tagParser) next() (taken word) {
	if p.peek() == "" {
		p.failed = true
		return word{span: source.Span{Start: p.end, End: p.end}}
	}
	taken, p.rest = p.rest[0], p.rest[1:]
	p.end = taken.span.End
	return taken
}

// take consumes the given words if all of them come next.
func (p *tagParser) take(texts ...string) bool {
	if p.failed || len(p.rest) < len(texts) || !slices.EqualFunc(p.rest[:len(texts)], texts, func(a word, b string) bool { return a.text == b }) {
		return false
	}
	for range texts {
		p.next()
	}
	return true
}

func (p *tagParser) expect(text string) { p.failed = !p.take(text) }

func (p *tagParser) build(f form, text string, start int, operands ...*expression) *expression {
	e := &expression{form: f, text: text, span: source.Span{Start: start, End: p.end}, operands: operands}
	for _, operand := range operands {
		e.height = max(e.height, operand.height+1)
	}
	p.failed = p.failed || e.height > maxNesting
	return e
}

// parseAll parses all the words that are left, which may be a tuple without parentheses.
func (p *tagParser) parseAll() *expression {
	all := source.Span{Start: p.end, End: p.end}
	if len(p.rest) > 0 {
		all = p.rest[0].span.Join(p.rest[len(p.rest)-1].span)
	}
	e := p.expression()
	if p.take(",") {
		e = p.build(list, "", all.Start, append([]*expression{e}, p.items("")...)...)
	}
	if p.failed || len(p.rest) > 0 {
		return &expression{span: all}
	}
	return e
}

func (p *tagParser) expression() *expression {
	e := p.binary(0)
	if !p.take("if") {
		return e
	}
	operands := []*expression{e, p.binary(0)}
	if p.take("else") {
		operands = append(operands, p.nested(p.expression))
	}
	return p.build(choice, "", e.span.Start, operands...)
}

func (p *tagParser) nested(parse func() *expression) *expression {
	if p.failed = p.failed || p.depth == maxNesting; p.failed {
		return p.build(opaque, "", p.end)
	}
	p.depth++
	defer func() { p.depth-- }()
	return parse()
}

// operators run from the weakest to the strongest.
var operators = [...][]string{{"or"}, {"and"}, {"==", "!=", "<", "<=", ">", ">=", "in"}, {"+", "-"}, {"~"}, {"*", "/", "//", "%", "**"}}

const comparisons = 2

func (p *tagParser) binary(level int) *expression {
	if level == len(operators) {
		return p.postfix()
	}
	if level == comparisons && p.peek() == "not" {
		start := p.next().span.Start
		return p.build(operation, "not", start, p.nested(func() *expression { return p.binary(level) }))
	}
	left := p.binary(level + 1)
	for start := left.span.Start; ; {
		switch {
		case level == comparisons && p.take("not", "in"):
			left = p.build(operation, "not", start, p.build(operation, "in", start, left, p.binary(level+1)))
		case slices.Contains(operators[level], p.peek()):
			left = p.build(operation, p.next().text, start, left, p.binary(level+1))
		default:
			return left
		}
	}
}

func (p *tagParser) postfix() *expression {
	e := p.primary()
	for start := e.span.Start; ; {
		switch {
		case p.take("."):
			name := p.next()
			e = p.build(index, "", start, e, p.build(literal, "'"+name.text+"'", name.span.Start))
		case p.take("["):
			e = p.subscript(e)
		case p.take("("):
			e = p.build(call, "", start, append([]*expression{e}, p.items(")")...)...)
		case p.take("|"):
			e = p.filterOrTest(filter, e)
		case p.take("is", "not"):
			e = p.build(operation, "not", start, p.filterOrTest(test, e))
		case p.take("is"):
			e = p.filterOrTest(test, e)
		default:
			return e
		}
	}
}

func (p *tagParser) filterOrTest(f form, input *expression) *expression {
	name, operands := p.next().text, []*expression{input}
	if p.take("(") {
		operands = append(operands, p.items(")")...)
	}
	return p.build(f, name, input.span.Start, operands...)
}

func (p *tagParser) subscript(of *expression) *expression {
	f, operands := index, []*expression{of}
	for !p.failed && !p.take("]") {
		if p.take(":") {
			f = opaque
		} else {
			operands = append(operands, p.nested(p.expression))
		}
	}
	p.failed = p.failed || f == index && len(operands) != 2
	return p.build(f, "", of.span.Start, operands...)
}

func (p *tagParser) primary() *expression {
	first := p.next()
	switch start := first.span.Start; {
	case first.text == "(":
		items := p.items(")")
		if len(items) == 1 && !p.trailingComma {
			return p.build(operation, "(", start, items...)
		}
		return p.build(list, "", start, items...)
	case first.text == "[":
		return p.build(list, "", start, p.items("]")...)
	case first.text == "{":
		return p.build(dict, "", start, p.items("}")...)
	case first.text == "-":
		return p.build(operation, "-", start, p.build(literal, "0", start), p.nested(p.primary))
	case p.failed:
	case isQuote(first.text[0]) || isDigit(first.text[0]):
		return p.build(literal, first.text, start)
	case host.IsNameByte(first.text[0]):
		return p.build(variable, first.text, start)
	}
	p.failed = true
	return p.build(opaque, "", first.span.Start)
}

// items parses up to a closing bracket, or with "" to the last word. A dict gives keys and values in turn.
func (p *tagParser) items(closing string) (items []*expression) {
	for !p.failed && p.peek() != closing {
		keyword := ""
		if len(p.rest) > 1 && p.rest[1].text == "=" {
			keyword = p.next().text
			p.next()
		}
		item := p.nested(p.expression)
		item.keyword, items = keyword, append(items, item)
		if closing == "}" {
			p.expect(":")
			items = append(items, p.nested(p.expression))
		}
		if p.trailingComma = p.take(","); !p.trailingComma {
			break
		}
	}
	if closing != "" {
		p.expect(closing)
	}
	return items
}
