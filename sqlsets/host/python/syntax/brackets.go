package syntax

var closers = map[string]string{"(": ")", "[": "]", "{": "}"}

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
