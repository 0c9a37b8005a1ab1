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

// words parses what stands in one tag.
type words struct {
	rest []word
	// end is where the last word taken ends.
	end, depth int
	failed     bool
	// trailingComma tells the tuple (a,) from (a), once items has read either.
	trailingComma bool
}

func (w *words) peek() string {
	if w.failed || len(w.rest) == 0 {
		return ""
	}
	return w.rest[0].text
}

func (w *words) next() (taken word) {
	if w.peek() == "" {
		w.failed = true
		return word{span: source.Span{Start: w.end, End: w.end}}
	}
	taken, w.rest = w.rest[0], w.rest[1:]
	w.end = taken.span.End
	return taken
}

// take consumes the given words if all of them come next.
func (w *words) take(texts ...string) bool {
	if w.failed || len(w.rest) < len(texts) || !slices.EqualFunc(w.rest[:len(texts)], texts, func(a word, b string) bool { return a.text == b }) {
		return false
	}
	for range texts {
		w.next()
	}
	return true
}

func (w *words) expect(text string) { w.failed = !w.take(text) }

func (w *words) build(f form, text string, start int, operands ...*expression) *expression {
	e := &expression{form: f, text: text, span: source.Span{Start: start, End: w.end}, operands: operands}
	for _, operand := range operands {
		e.height = max(e.height, operand.height+1)
	}
	w.failed = w.failed || e.height > maxNesting
	return e
}

// whole parses all the words that are left, which may be a tuple without parentheses.
func (w *words) whole() *expression {
	all := source.Span{Start: w.end, End: w.end}
	if len(w.rest) > 0 {
		all = w.rest[0].span.Join(w.rest[len(w.rest)-1].span)
	}
	e := w.expression()
	if w.take(",") {
		e = w.build(list, "", all.Start, append([]*expression{e}, w.items("")...)...)
	}
	if w.failed || len(w.rest) > 0 {
		return &expression{span: all}
	}
	return e
}

func (w *words) expression() *expression {
	e := w.binary(0)
	if !w.take("if") {
		return e
	}
	operands := []*expression{e, w.binary(0)}
	if w.take("else") {
		operands = append(operands, w.nested(w.expression))
	}
	return w.build(choice, "", e.span.Start, operands...)
}

func (w *words) nested(parse func() *expression) *expression {
	if w.failed = w.failed || w.depth == maxNesting; w.failed {
		return w.build(opaque, "", w.end)
	}
	w.depth++
	defer func() { w.depth-- }()
	return parse()
}

// operators run from the weakest to the strongest.
var operators = [...][]string{{"or"}, {"and"}, {"==", "!=", "<", "<=", ">", ">=", "in"}, {"+", "-"}, {"~"}, {"*", "/", "//", "%", "**"}}

const comparisons = 2

func (w *words) binary(level int) *expression {
	if level == len(operators) {
		return w.postfix()
	}
	if level == comparisons && w.peek() == "not" {
		start := w.next().span.Start
		return w.build(operation, "not", start, w.nested(func() *expression { return w.binary(level) }))
	}
	left := w.binary(level + 1)
	for start := left.span.Start; ; {
		switch {
		case level == comparisons && w.take("not", "in"):
			left = w.build(operation, "not", start, w.build(operation, "in", start, left, w.binary(level+1)))
		case slices.Contains(operators[level], w.peek()):
			left = w.build(operation, w.next().text, start, left, w.binary(level+1))
		default:
			return left
		}
	}
}

func (w *words) postfix() *expression {
	e := w.primary()
	for start := e.span.Start; ; {
		switch {
		case w.take("."):
			name := w.next()
			e = w.build(index, "", start, e, w.build(literal, "'"+name.text+"'", name.span.Start))
		case w.take("["):
			e = w.subscript(e)
		case w.take("("):
			e = w.build(call, "", start, append([]*expression{e}, w.items(")")...)...)
		case w.take("|"):
			e = w.applied(filter, e)
		case w.take("is", "not"):
			e = w.build(operation, "not", start, w.applied(test, e))
		case w.take("is"):
			e = w.applied(test, e)
		default:
			return e
		}
	}
}

func (w *words) applied(f form, input *expression) *expression {
	name, operands := w.next().text, []*expression{input}
	if w.take("(") {
		operands = append(operands, w.items(")")...)
	}
	return w.build(f, name, input.span.Start, operands...)
}

func (w *words) subscript(of *expression) *expression {
	f, operands := index, []*expression{of}
	for !w.failed && !w.take("]") {
		if w.take(":") {
			f = opaque
		} else {
			operands = append(operands, w.nested(w.expression))
		}
	}
	w.failed = w.failed || f == index && len(operands) != 2
	return w.build(f, "", of.span.Start, operands...)
}

func (w *words) primary() *expression {
	first := w.next()
	switch start := first.span.Start; {
	case first.text == "(":
		items := w.items(")")
		if len(items) == 1 && !w.trailingComma {
			return w.build(operation, "(", start, items...)
		}
		return w.build(list, "", start, items...)
	case first.text == "[":
		return w.build(list, "", start, w.items("]")...)
	case first.text == "{":
		return w.build(dict, "", start, w.items("}")...)
	case first.text == "-":
		return w.build(operation, "-", start, w.build(literal, "0", start), w.nested(w.primary))
	case w.failed:
	case isQuote(first.text[0]) || isDigit(first.text[0]):
		return w.build(literal, first.text, start)
	case host.IsNameByte(first.text[0]):
		return w.build(variable, first.text, start)
	}
	w.failed = true
	return w.build(opaque, "", first.span.Start)
}

// items parses up to a closing bracket, or with "" to the last word. A dict gives keys and values in turn.
func (w *words) items(closing string) (items []*expression) {
	for !w.failed && w.peek() != closing {
		keyword := ""
		if len(w.rest) > 1 && w.rest[1].text == "=" {
			keyword = w.next().text
			w.next()
		}
		item := w.nested(w.expression)
		item.keyword, items = keyword, append(items, item)
		if closing == "}" {
			w.expect(":")
			items = append(items, w.nested(w.expression))
		}
		if w.trailingComma = w.take(","); !w.trailingComma {
			break
		}
	}
	if closing != "" {
		w.expect(closing)
	}
	return items
}
