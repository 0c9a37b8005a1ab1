package parse

import (
	"strings"

	"hadvise/advisor/hive"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/internal/tidb"
	"hadvise/sqlsets/token"
)

func (p *Parser) scanOperand() {
	if operand := p.closedOperand(); operand != nil {
		p.emitNode(tidb.Operand, operand)
		return
	}
	switch {
	case p.at("("):
		p.scanParenthesised()
	case p.at("case"):
		p.scanCase()
	case p.atCall():
		p.scanCall()
	case isNumericHole(p.tok) && p.peek(1).Word != ".":
		p.emitNode(tidb.Operand, newHole(p.next()))
	default:
		p.emitNode(tidb.Operand, p.column())
	}
}

// closedOperand reads a constant, a subquery or a form with keywords inside, or returns nil.
func (p *Parser) closedOperand() ast.Expr {
	switch start := p.start(); {
	case p.at("interval"):
		return p.interval()
	case p.opensQuery(p.pos, false):
		query := p.subquery()
		p.needs(hive.V20, start, "a subquery as a value")
		return &ast.Subquery{Base: p.base(start), Query: query}
	case p.at("(") && p.peek(2).Word == ")" && timeUnit(p.peek(3).Word) != "" &&
		(p.peek(1).Kind == token.Number || p.peek(1).Kind == token.String):
		p.next()
		value := p.constant()
		p.next()
		return p.intervalOf(start, value)
	case p.tok.Kind == token.Word && p.peek(1).Word == "(":
		return p.keywordCall()
	}
	return p.constant()
}

func (p *Parser) column() *ast.Column {
	// The column and its first part are allocated at once.
	block := new(struct {
		column ast.Column
		first  ast.Ident
		parts  [2]*ast.Ident
	})
	column, start := &block.column, p.start()
	p.readName(&block.first, anExpression)
	column.Parts = append(block.parts[:0], &block.first)
	if p.accept(".") {
		column.Parts = append(column.Parts, p.columnName())
	}
	for p.accept(".") {
		column.Parts = append(column.Parts, p.name("a field name"))
	}
	column.At = p.since(start)
	return column
}

func (p *Parser) scanParenthesised() {
	start, index := p.start(), len(p.nodes)
	if p.scanList(tidb.Paren, nil) == 1 {
		p.nodes[index] = &ast.Paren{Base: p.base(start)}
	} else {
		p.nodes[index] = &ast.Tuple{Base: p.base(start)}
	}
}

// scanCase writes an absent operand or ELSE as a nil operand, so that every CASE has both.
func (p *Parser) scanCase() {
	p.enter()
	node, start := new(ast.Case), p.next().Span.Start
	p.emitNode(tidb.Case, node)
	p.scanIf(!p.at("when"))
	for more := true; more; more = p.at("when") {
		p.expect("when")
		p.emit(tidb.When)
		p.scanEnclosed((*Parser).scanExpr)
		p.expect("then")
		p.emit(tidb.Then)
		p.scanEnclosed((*Parser).scanExpr)
	}
	if !p.atAny("else", "end") {
		p.failExpected("WHEN, ELSE or END")
	}
	p.emit(tidb.Else)
	p.scanIf(p.accept("else"))
	p.expect("end")
	p.emit(tidb.End)
	node.At = p.since(start)
	p.leave()
}

func (p *Parser) scanIf(present bool) {
	if present {
		p.scanExpr()
	} else {
		p.emitNode(tidb.Operand, nil)
	}
}

func (p *Parser) atCall() bool {
	if p.peek(1).Word != "(" {
		return p.peek(1).Word == "." && p.peek(3).Word == "(" && isName(p.tok) && isName(p.peek(2))
	}
	switch p.tok.Word {
	case "if", "array", "map", "bigint", "binary", "boolean", "current_date", "current_timestamp", "double",
		"float", "grouping", "int", "smallint":
		return true
	}
	return isName(p.tok)
}

func (p *Parser) call() *ast.Call {
	if !p.atCall() {
		p.failExpected("a function call")
	}
	return p.read((*Parser).scanCall).(*ast.Call)
}

func (p *Parser) scanCall() {
	first := p.next()
	call := &ast.Call{Name: first.Name(), Hole: first.HasHole}
	if p.accept(".") {
		call.Hole = call.Hole || p.tok.HasHole
		call.Name += "." + p.next().Name()
	}
	call.NameSpan = p.since(first.Span.Start)
	p.expect("(")
	p.emitNode(tidb.Call, call)
	if p.atBoth("*", ")") {
		call.Star = p.accept("*")
	} else {
		call.Distinct = p.at("distinct")
		p.acceptAny("distinct", "all")
		if !p.at(")") {
			p.scanItems((*Parser).scanArgument)
		}
	}
	treated := p.nullTreatment(call)
	p.closeList()
	p.emit(tidb.Close)
	p.callSuffix(call, treated)
	call.At = p.since(first.Span.Start)
}

func (p *Parser) callSuffix(call *ast.Call, treated bool) {
	if start := p.start(); p.atBoth("within", "group") {
		p.expect("within", "group", "(")
		call.WithinGroup = p.ordering("order", false)
		p.expect(")")
		p.needs(hive.V40, start, "WITHIN GROUP")
	} else if treated || p.nullTreatment(call) || p.at("over") {
		p.expect("over")
		call.Over = p.window()
	}
}

func (p *Parser) nullTreatment(call *ast.Call) bool {
	if !p.atBoth("ignore", "nulls") && !p.atBoth("respect", "nulls") {
		return false
	}
	start := p.start()
	call.IgnoreNulls = p.next().Word == "ignore"
	p.next()
	p.needs(hive.V40, start, "IGNORE NULLS or RESPECT NULLS")
	return true
}

// scanArgument scans an expression, * or t.*.
func (p *Parser) scanArgument() {
	qualifiers := 0
	for qualifiers < 3 && p.peek(2*qualifiers+1).Word == "." && isName(p.peek(2*qualifiers)) {
		qualifiers++
	}
	if p.peek(2*qualifiers).Word != "*" {
		p.scanExpr()
		return
	}
	star, start := new(ast.Star), p.start()
	for range qualifiers {
		star.Qualifier = append(star.Qualifier, p.name("a table name"))
		p.next()
	}
	p.next()
	star.At = p.since(start)
	p.emitNode(tidb.Operand, star)
}

func (p *Parser) argument() ast.Expr { return p.read((*Parser).scanArgument) }

// keywordCall reads CAST, EXTRACT, FLOOR or TRIM with keywords inside, or returns nil.
func (p *Parser) keywordCall() ast.Expr {
	closer := int(p.closers[p.pos+1])
	switch {
	case p.at("cast"):
		return p.cast()
	case p.at("extract") && p.peek(3).Word == "from":
		return p.namedCall(hive.V22, "EXTRACT", (*Parser).extractArguments)
	case p.at("floor") && closer > p.pos+4 && p.tokens[closer-2].Word == "to" && !p.endsInterval(closer):
		return p.namedCall(hive.V22, "FLOOR with TO", (*Parser).floorArguments)
	case p.at("trim") && p.holdsFrom(p.pos+1):
		return p.namedCall(hive.V40, "TRIM with FROM", (*Parser).trimArguments)
	}
	return nil
}

// endsInterval reports whether '1-2' YEAR TO MONTH or the like stands before an index.
func (p *Parser) endsInterval(index int) bool {
	return timeUnit(p.tokens[index-3].Word) != "" && p.tokens[index-4].Kind == token.String
}

// holdsFrom reports whether FROM stands directly in the parentheses that open at an index.
func (p *Parser) holdsFrom(open int) bool {
	for i := open + 1; i < int(p.closers[open]); i++ {
		switch p.tokens[i].Word {
		case "(":
			i = int(p.closers[i])
		case "from":
			return p.tokens[i-1].Word != "distinct"
		}
	}
	return false
}

func (p *Parser) namedCall(release hive.Version, feature string, arguments func(*Parser) (string, []ast.Expr)) *ast.Call {
	call := &ast.Call{NameSpan: p.next().Span}
	p.expect("(")
	call.Name, call.Args = arguments(p)
	p.expect(")")
	call.At = p.since(call.NameSpan.Start)
	p.needs(release, call.At.Start, feature)
	return call
}

func (p *Parser) datePart() string {
	part := strings.TrimSuffix(p.tok.Word, "s")
	if timeUnit(part) == "" && part != "quarter" && part != "week" && part != "dayofweek" {
		p.failExpected("a part of a date, such as YEAR")
	}
	p.next()
	return part
}

func (p *Parser) extractArguments() (string, []ast.Expr) {
	name := p.datePart()
	if name == "week" {
		name = "weekofyear"
	}
	p.expect("from")
	return name, []ast.Expr{p.expr()}
}

func (p *Parser) floorArguments() (string, []ast.Expr) {
	value := p.expr()
	p.expect("to")
	return "floor_" + p.datePart(), []ast.Expr{value}
}

func (p *Parser) trimArguments() (string, []ast.Expr) {
	name := "trim"
	switch {
	case p.accept("leading"):
		name = "ltrim"
	case p.accept("trailing"):
		name = "rtrim"
	default:
		p.accept("both")
	}
	var characters []ast.Expr
	if !p.at("from") {
		characters = append(characters, p.argument())
	}
	p.expect("from")
	return name, append([]ast.Expr{p.argument()}, characters...)
}

func (p *Parser) cast() *ast.Cast {
	start := p.next().Span.Start
	p.expect("(")
	cast := &ast.Cast{X: p.expr()}
	p.expect("as")
	isComplex := p.atComplexType()
	if cast.Type = p.dataType(); isComplex {
		p.needs(hive.V40, start, "CAST to a complex type")
	}
	if cast.Format = p.stringAfter("format"); cast.Format != nil {
		p.needs(hive.V40, start, "CAST with FORMAT")
	}
	p.expect(")")
	cast.At = p.since(start)
	return cast
}
