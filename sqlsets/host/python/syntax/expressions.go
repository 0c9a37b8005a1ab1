package syntax

var closers = map[string]string{"(": ")", "[": "]", "{": "}"}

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

func (p *parser) arguments() (args []Argument) {
	p.commaList(")", func() {
		var arg Argument
		if first := p.peek(); first.text == "*" || first.text == "**" {
			arg.Name = p.take().text
		} else if first.kind == nameToken && p.peekAt(1).text == "=" {
			arg.Name, p.next = first.text, p.next+2
		}
		arg.Value = p.comprehension(nil, p.expression())
		args = append(args, arg)
	})
	return args
}

// commaList calls item for each item up to the closing token. maxLinks applies to each item on its own.
func (p *parser) commaList(closing string, item func()) {
	for links := p.links; !p.failed && !p.accept(closing); p.links = links {
		if item(); p.peek().text != closing {
			p.expect(",")
		}
	}
}

func (p *parser) subscript(start int, x Expr) Expr {
	bound := func() Expr {
		if p.startsExpression() {
			return p.expressions()
		}
		return nil
	}
	from := bound()
	if from != nil && p.accept("]") {
		return &Index{p.placeSince(start), x, from}
	}
	p.expect(":")
	if to := bound(); p.accept("]") {
		return &Slice{p.placeSince(start), x, from, to}
	}
	for depth := 1; depth > 0 && !p.failed; {
		depth += p.take().nesting()
	}
	return &Opaque{p.placeSince(start)}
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

// bracketed parses what follows an opening bracket.
func (p *parser) bracketed(open token) Expr {
	var keys, items []Expr
	isDict, hasComma := false, false
	closing := closers[open.text]
	p.commaList(closing, func() {
		var key Expr
		item := p.expression()
		if spread, ok := item.(*Unary); ok && spread.Op == "**" {
			item, isDict = spread.X, true
		} else if closing == "}" && p.accept(":") {
			key, item, isDict = item, p.expression(), true
		}
		keys, items = append(keys, key), append(items, p.comprehension(key, item))
		hasComma = hasComma || p.peek().text == ","
	})
	at := p.placeSince(open.span.Start)
	if len(items) == 1 && !hasComma {
		if _, isComprehension := items[0].(*Comprehension); isComprehension || closing == ")" {
			return items[0]
		}
	}
	if isDict || closing == "}" && len(items) == 0 {
		return &Dict{at, keys, items}
	}
	return &List{at, items, closing == ")"}
}

// comprehension parses the loops that follow an item, or returns the item if there are none.
func (p *parser) comprehension(key, item Expr) Expr {
	var loops []Generator
	for p.accept("async"); p.accept("for"); p.accept("async") {
		p.countLink()
		loop := Generator{Target: p.targets()}
		p.expect("in")
		for loop.Source = p.binary(orLevel); p.accept("if"); {
			loop.Tests = append(loop.Tests, p.binary(orLevel))
		}
		loops = append(loops, loop)
	}
	if loops == nil {
		return item
	}
	return &Comprehension{p.placeSince(item.Span().Start), key, item, loops}
}

func (p *parser) params(closing string) (params []Param) {
	p.commaList(closing, func() {
		var param Param
		if first := p.peek().text; first == "*" || first == "**" || first == "/" {
			param.Stars = p.take().text
		}
		if p.peek().kind != nameToken && param.Stars != "" {
			return
		}
		if param.Name = p.name(); closing == ")" && p.accept(":") {
			p.expression()
		}
		if p.accept("=") {
			param.Default = p.expression()
		}
		params = append(params, param)
	})
	return params
}
