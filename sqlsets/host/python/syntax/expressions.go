package syntax

// How tightly the operators bind. Those of arithmetic and bits need no finer order here.
const (
	orLevel = iota + 1
	andLevel
	notLevel
	comparisonLevel
	bitLevel
	sumLevel
	productLevel
	signLevel
)

func levelOf(operator string) int {
	switch operator {
	case "or":
		return orLevel
	case "and":
		return andLevel
	case "==", "!=", "<>", "<", ">", "<=", ">=", "in", "is", "not":
		return comparisonLevel
	case "|", "^", "&", "<<", ">>":
		return bitLevel
	case "+", "-":
		return sumLevel
	case "*", "/", "//", "%", "@":
		return productLevel
	case "**":
		return signLevel
	}
	return 0
}

func (p *parser) startsExpression() bool {
	switch t := p.peek(); t.text {
	case "(", "[", "{", "-", "+", "~", "*", "**", "`", ".":
		return true
	case "in", "for", "if", "else", "as", "from":
		return false
	default:
		return t.kind != operatorToken && t.kind != endToken
	}
}

// expressions parses one expression, or a tuple without brackets.
func (p *parser) expressions() Expr { return p.tupleOf(p.expression) }

// targets parses what stands between for and in.
func (p *parser) targets() Expr { return p.tupleOf(func() Expr { return p.binary(bitLevel) }) }

func (p *parser) tupleOf(item func() Expr) Expr {
	first := item()
	if p.peek().text != "," {
		return first
	}
	items := []Expr{first}
	for p.accept(",") && p.startsExpression() {
		items = append(items, item())
	}
	return &List{p.placeSince(first.Span().Start), items, true}
}

func (p *parser) expression() Expr {
	p.enter()
	defer p.leave()
	start := p.peek().span.Start
	switch {
	case p.accept("lambda"):
		params := p.params(":")
		body := []Stmt{&Jump{Word: "return", Value: p.expression()}}
		return &Function{place: p.placeSince(start), Params: params, Body: body}
	case p.accept("yield"):
		if p.accept("from"); !p.startsExpression() {
			return &Opaque{p.placeSince(start)}
		}
		x := p.expressions()
		return &Unary{p.placeSince(start), "yield", x}
	}
	x := p.binary(orLevel)
	switch {
	case p.accept("if"):
		test := p.binary(orLevel)
		p.expect("else")
		otherwise := p.expression()
		return &Conditional{p.placeSince(start), test, x, otherwise}
	case p.accept(":="):
		y := p.expression()
		return &Binary{p.placeSince(start), ":=", x, y}
	}
	return x
}

// binary parses the operators that bind at least as tightly as level.
func (p *parser) binary(level int) Expr {
	p.enter()
	defer p.leave()
	start := p.peek().span.Start
	x := p.unary()
	for levelOf(p.peek().text) >= level {
		p.countLink()
		operator := p.take().text
		negated := operator == "not" || operator == "is" && p.accept("not")
		if operator == "not" {
			operator = p.take().text
		}
		y := p.binary(max(levelOf(operator), level) + 1)
		if x = (&Binary{p.placeSince(start), operator, x, y}); negated {
			x = &Unary{p.placeSince(start), "not", x}
		}
	}
	return x
}

func (p *parser) unary() Expr {
	level := signLevel
	switch p.peek().text {
	case "not":
		level = notLevel
	case "*", "**":
		level = bitLevel
	case "-", "+", "~", "await":
	default:
		return p.postfix()
	}
	operator := p.take()
	x := p.binary(level)
	return &Unary{p.placeSince(operator.span.Start), operator.text, x}
}

func (p *parser) postfix() Expr {
	start := p.peek().span.Start
	for x := p.atom(); ; p.countLink() {
		switch {
		case p.accept("."):
			name := p.name()
			x = &Attribute{p.placeSince(start), x, name.Text}
		case p.accept("("):
			p.file.Called[LastName(x)] = true
			args := p.arguments()
			x = &Call{p.placeSince(start), x, args}
		case p.accept("["):
			x = p.subscript(start, x)
		default:
			return x
		}
	}
}

// LastName returns the name that ends a.b.c or a.b.c(), or "" for any other expression.
func LastName(x Expr) string {
	switch x := x.(type) {
	case *Name:
		return x.Text
	case *Attribute:
		return x.Name
	case *Call:
		return LastName(x.Func)
	}
	return ""
}

func (p *parser) atom() Expr {
	t := p.take()
	switch {
	case t.kind == nameToken:
		return &Name{place{t.span}, t.text}
	case t.kind == numberToken:
		return &Number{place{t.span}}
	case t.kind == stringToken:
		parts := []Literal{p.literal(t)}
		for p.peek().kind == stringToken {
			parts = append(parts, p.literal(p.take()))
		}
		s := &String{p.placeSince(t.span.Start), parts}
		p.file.Literals = append(p.file.Literals, s)
		return s
	case t.nesting() > 0:
		return p.bracketed(t)
	case t.text == "`":
		p.expressions()
		p.expect("`")
	case t.text != "." || !p.accept(".") || !p.accept("."):
		p.failed = true
	}
	return &Opaque{p.placeSince(t.span.Start)}
}
