package syntax

import (
	"cmp"
	"strings"
)

// block parses the lines that are indented further than outer.
func (p *parser) block(outer int) (body []Stmt) {
	p.enter()
	defer p.leave()
	for p.more && p.line.indent > outer {
		if p.depth > maxDepth {
			p.advance()
			continue
		}
		body = append(body, p.statement()...)
	}
	return body
}

// suite parses the colon that ends a header, and the block under it.
func (p *parser) suite() []Stmt {
	indent := p.line.indent
	if p.expect(":"); p.peek().kind != endToken {
		return p.simpleLine()
	}
	p.advance()
	return p.block(indent)
}

// clause takes a keyword, such as else, that continues the statement at an indent.
func (p *parser) clause(indent int, word string) bool {
	return p.more && p.line.indent == indent && p.accept(word)
}

func (p *parser) statement() []Stmt {
	var decorators []Expr
	for p.accept("@") {
		decorators = append(decorators, p.expression())
		p.advance()
	}
	indent := p.line.indent
	p.accept("async")
	switch {
	case p.accept("if"):
		return p.ifStatement(indent)
	case p.accept("for"):
		loop := &Loop{Target: p.targets()}
		p.expect("in")
		return p.loop(indent, loop)
	case p.accept("while"):
		return p.loop(indent, &Loop{})
	case p.accept("try"):
		return p.try(indent)
	case p.accept("with"):
		return p.with()
	case p.accept("def"):
		return p.def(decorators)
	case p.accept("class"):
		class := &Class{Name: p.name()}
		if p.accept("(") {
			class.Bases = p.arguments()
		}
		class.Body = p.suite()
		return []Stmt{class}
	case p.peek().text == "match" && p.line.tokens[len(p.line.tokens)-1].text == ":":
		p.advance()
		return p.cases(indent)
	}
	return p.simpleLine()
}

// ifStatement loops over the elifs, since a chain of them may be longer than blocks may be deep.
func (p *parser) ifStatement(indent int) []Stmt {
	first := &If{Test: p.expression(), Then: p.suite()}
	last := first
	for count := 0; count < maxLinks && p.clause(indent, "elif"); count++ {
		next := &If{Test: p.expression(), Then: p.suite()}
		last.Else, last = []Stmt{next}, next
	}
	if p.clause(indent, "else") {
		last.Else = p.suite()
	}
	return []Stmt{first}
}

// cases reads the cases of a match statement as a chain of ifs with unknown conditions.
func (p *parser) cases(outer int) (body []Stmt) {
	next := &body
	for count := 0; count < maxLinks && p.more && p.line.indent > outer && p.accept("case"); count++ {
		test := &Opaque{p.placeSince(p.line.tokens[0].span.Start)}
		for depth := 0; !p.failed && (depth > 0 || p.peek().text != ":"); {
			depth += p.take().nesting()
		}
		branch := &If{Test: test, Then: p.suite()}
		*next, next = []Stmt{branch}, &branch.Else
	}
	return body
}

func (p *parser) loop(indent int, loop *Loop) []Stmt {
	loop.Source = p.expressions()
	if loop.Body = p.suite(); p.clause(indent, "else") {
		return append([]Stmt{loop}, p.suite()...)
	}
	return []Stmt{loop}
}

func (p *parser) try(indent int) []Stmt {
	try := &Try{Body: p.suite()}
	for p.clause(indent, "except") {
		for !p.failed && p.peek().text != ":" {
			p.take()
		}
		try.Handlers = append(try.Handlers, p.suite())
	}
	for p.clause(indent, "else") || p.clause(indent, "finally") {
		try.After = append(try.After, p.suite()...)
	}
	return []Stmt{try}
}

// with reads "with x as y" as an assignment, which the block follows.
func (p *parser) with() (body []Stmt) {
	item := func() {
		manager := p.expression()
		assign := &Assign{Value: &Unary{place{manager.Span()}, "with", manager}}
		if p.accept("as") {
			assign.Targets = []Expr{p.binary(bitLevel)}
		}
		body = append(body, assign)
	}
	if start := p.next; p.accept("(") {
		if p.commaList(")", item); p.peek().text == ":" {
			return append(body, p.suite()...)
		}
		p.next, p.failed, body = start, false, nil
	}
	for item(); p.accept(","); {
		item()
	}
	return append(body, p.suite()...)
}

func (p *parser) def(decorators []Expr) []Stmt {
	name := p.name()
	p.expect("(")
	function := &Function{place: name.place, Name: name.Text, Params: p.params(")"), Decorators: decorators}
	if p.accept("->") {
		p.expression()
	}
	function.Body = p.suite()
	return []Stmt{&Def{Function: function}}
}

// simpleLine parses the statements in the rest of the line, and moves to the next.
func (p *parser) simpleLine() (body []Stmt) {
	for p.peek().kind != endToken {
		if body = append(body, p.simple()...); p.peek().kind != endToken {
			p.expect(";")
		}
	}
	if p.failed {
		body = nil
		p.keepLiterals()
	}
	p.advance()
	return body
}

// keepLiterals lists the strings in the rest of a line that is left out, so that none goes unnoticed.
func (p *parser) keepLiterals() {
	for _, t := range p.line.tokens[p.next:] {
		if t.kind == stringToken {
			p.file.Literals = append(p.file.Literals, &String{place{t.span}, []Literal{p.literal(t)}})
		}
	}
}

func (p *parser) simple() []Stmt {
	switch word := p.peek().text; word {
	case "return", "raise", "break", "continue":
		p.take()
		jump := &Jump{Word: word}
		if p.startsExpression() {
			jump.Value = p.expressions()
		}
		if p.accept("from") {
			p.expression()
		}
		return []Stmt{jump}
	case "import", "from":
		return p.imports()
	case "global", "nonlocal":
		global := &Global{}
		for p.take(); len(global.Names) == 0 || p.accept(","); {
			name := p.name().Text
			global.Names, p.file.Globals[name] = append(global.Names, name), true
		}
		return []Stmt{global}
	case "print", "assert", "del", "exec":
		if next := p.peekAt(1); next.kind != endToken && next.text != "(" && next.text != "=" && next.text != "." && next.text != ";" {
			return p.wordAsCall()
		}
	}
	return p.assignment()
}

// wordAsCall reads "print x" as print(x).
func (p *parser) wordAsCall() []Stmt {
	word := p.name()
	p.file.Python2 = p.file.Python2 || word.Text == "print"
	p.accept(">>")
	args := []Argument{{Value: p.expressions()}}
	return []Stmt{&Assign{Value: &Call{p.placeSince(word.span.Start), word, args}}}
}

func (p *parser) assignment() []Stmt {
	x := p.expressions()
	if operator := p.peek(); operator.kind == operatorToken && len(operator.text) > 1 && strings.HasSuffix(operator.text, "=") {
		p.take()
		y := p.expressions()
		return []Stmt{&Update{Binary: &Binary{p.placeSince(x.Span().Start), strings.TrimSuffix(operator.text, "="), x, y}}}
	}
	if p.accept(":") {
		p.expression()
	}
	assign := &Assign{Value: x}
	for p.accept("=") {
		assign.Targets = append(assign.Targets, assign.Value)
		assign.Value = p.expressions()
	}
	if _, isString := x.(*String); isString && assign.Targets == nil {
		p.file.Literals = p.file.Literals[:len(p.file.Literals)-1]
		return nil
	}
	return []Stmt{assign}
}

func (p *parser) imports() (body []Stmt) {
	from := ""
	if p.accept("from") {
		from = p.dottedName()
	}
	p.expect("import")
	bracketed := p.accept("(")
	for more := true; more && p.peek().text != ")"; more = p.accept(",") {
		imported := &Import{Module: from}
		if from == "" {
			imported.Module = p.dottedName()
		} else {
			imported.Member = p.take().text
		}
		if p.accept("as") {
			imported.As = p.name().Text
		}
		imported.As = cmp.Or(imported.As, imported.Member)
		body, p.file.Imports = append(body, imported), append(p.file.Imports, imported)
	}
	if bracketed {
		p.expect(")")
	}
	return body
}

func (p *parser) dottedName() string {
	var name strings.Builder
	for t := p.peek(); t.text == "." || t.kind == nameToken && t.text != "import" && t.text != "as"; t = p.peek() {
		name.WriteString(p.take().text)
	}
	return name.String()
}
