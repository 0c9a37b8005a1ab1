package parse

import (
	"slices"

	"hadvise/advisor/hive"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/internal/tidb"
	"hadvise/sqlsets/token"
)

// An expression is read in two steps. The scan functions find its extent and write its shape,
// with a node that still lacks its operands for each operator, call and bracket. The TiDB parser
// then says which operands belong to which node.

const anExpression = "an expression"

// mark is a place in the shape being written.
type mark struct{ items, nodes int }

func (p *Parser) mark() mark { return mark{len(p.shape), len(p.nodes)} }

func (p *Parser) emit(item tidb.Item) { p.shape = append(p.shape, byte(item)) }

func (p *Parser) emitNode(item tidb.Item, node ast.Expr) {
	p.emit(item)
	p.nodes = append(p.nodes, node)
}

func (p *Parser) expr() ast.Expr { return p.read((*Parser).scanExpr) }

func (p *Parser) exprs() []ast.Expr { return commaList(p, (*Parser).expr) }

// read scans a whole expression and returns its tree.
func (p *Parser) read(scan func(*Parser)) ast.Expr {
	from := p.mark()
	if from.items == 0 {
		p.operators = 0
	}
	scan(p)
	return p.build(from)
}

// scanEnclosed scans an expression that brackets, commas, AND or other keywords enclose, and writes it as one operand.
// Short shapes repeat far more often than long ones, so nearly all are in the cache.
func (p *Parser) scanEnclosed(scan func(*Parser)) {
	from := p.mark()
	scan(p)
	p.emitNode(tidb.Operand, p.build(from))
}

// build takes the shape after from off the stack, and returns its tree.
func (p *Parser) build(from mark) ast.Expr {
	shape, nodes := p.shape[from.items:], p.nodes[from.nodes:]
	p.shape, p.nodes = p.shape[:from.items], p.nodes[:from.nodes]
	if len(shape) == 1 {
		return nodes[0]
	}
	steps, err := tidb.Parse(shape)
	if err != nil {
		p.giveUp("the expression before this could not be read: %v", err)
	}
	stack := p.operands[:0]
	for _, step := range steps {
		node, first := nodes[step.Node], len(stack)-int(step.Operands)
		if step.Operands > 0 {
			attach(node, stack[first:])
		}
		stack = append(stack[:first], node)
	}
	p.operands = stack
	return stack[0]
}

// attach gives a node its operands, and widens its span over them.
func attach(node ast.Expr, operands []ast.Expr) {
	first, last := operands[0], operands[len(operands)-1]
	switch n := node.(type) {
	case *ast.Binary:
		n.Left, n.Right, n.At = first, last, first.Span().Join(last.Span())
	case *ast.Unary:
		n.X, n.At = first, n.OpSpan.Join(first.Span())
	case *ast.Is:
		n.X, n.At = first, n.OpSpan.Join(first.Span())
	case *ast.Between:
		n.X, n.Low, n.High, n.At = first, operands[1], last, first.Span().Join(last.Span())
	case *ast.In:
		n.X, n.List, n.At = first, append([]ast.Expr(nil), operands[1:]...), n.At.Join(first.Span())
	case *ast.Quantified:
		n.Left, n.List, n.At = first, append([]ast.Expr(nil), operands[1:]...), n.At.Join(first.Span())
	case *ast.Paren:
		n.X = first
	case *ast.Tuple:
		n.Items = slices.Clone(operands)
	case *ast.Call:
		n.Args = slices.Clone(operands)
	case *ast.Case:
		n.Operand, n.Else = first, last
		for pair := range slices.Chunk(operands[1:len(operands)-1], 2) {
			n.Whens = append(n.Whens, ast.When{Cond: pair[0], Result: pair[1]})
		}
	}
}

// emitBinary writes the operator that began at start and has just been taken.
func (p *Parser) emitBinary(item tidb.Item, op ast.Op, start int) {
	if p.operators++; p.operators > MaxOperators {
		p.failLimit("the expression has more than %d operators, which is past hadvise's limit", MaxOperators)
	}
	p.emitNode(item, &ast.Binary{Op: op, OpSpan: p.since(start)})
}

func (p *Parser) scanExpr() {
	for {
		depth := p.depth
		for p.at("not") {
			p.enter()
			p.emitNode(tidb.Not, &ast.Unary{Op: ast.OpNot, OpSpan: p.next().Span})
		}
		p.scanEnclosed((*Parser).scanEqualities)
		p.depth = depth
		switch p.tok.Word {
		case "and":
			p.emitBinary(tidb.And, ast.OpAnd, p.next().Span.Start)
		case "or":
			p.emitBinary(tidb.Or, ast.OpOr, p.next().Span.Start)
		default:
			return
		}
	}
}

func (p *Parser) scanEqualities() {
	for {
		p.scanPredicate()
		start := p.start()
		op := p.equalityOperator()
		if op == 0 {
			break
		}
		p.emitBinary(tidb.Equal, op, start)
	}
	if p.at("is") {
		p.emitNode(tidb.Is, p.isTest())
	}
}

// equalityOperator takes an operator of the strength of =, or returns zero.
func (p *Parser) equalityOperator() ast.Op {
	start := p.start()
	switch {
	case p.accept("="):
		return ast.OpEq
	case p.accept("<>"):
		return ast.OpNe
	case p.accept("<=>"):
		return ast.OpNullSafeEq
	case p.atBoth("is", "distinct"):
		p.expect("is", "distinct", "from")
		p.needs(hive.V30, start, "IS DISTINCT FROM")
		return ast.OpDistinct
	case p.atBoth("is", "not") && p.peek(2).Word == "distinct":
		p.expect("is", "not", "distinct", "from")
		p.needs(hive.V30, start, "IS NOT DISTINCT FROM")
		return ast.OpNullSafeEq
	}
	return 0
}

func (p *Parser) isTest() *ast.Is {
	start := p.next().Span.Start
	test := &ast.Is{Not: p.accept("not"), What: p.expectAny("null", "true", "false", "unknown")}
	test.OpSpan = p.since(start)
	switch test.What {
	case "unknown":
		test.What = "null"
		p.needs(hive.V40, start, "IS UNKNOWN")
	case "true", "false":
		p.needs(hive.V30, start, "IS TRUE or IS FALSE")
	}
	return test
}

func comparison(word string) ast.Op {
	switch word {
	case "<":
		return ast.OpLt
	case "<=":
		return ast.OpLe
	case ">":
		return ast.OpGt
	case ">=":
		return ast.OpGe
	case "like":
		return ast.OpLike
	case "rlike", "regexp":
		return ast.OpRLike
	}
	return 0
}

// startsPredicate reports whether the operator at an offset has the strength of <.
func (p *Parser) startsPredicate(ahead int) bool {
	word := p.peek(ahead).Word
	if word == "not" {
		word = p.peek(ahead + 1).Word
		return word == "in" || word == "between" || comparison(word) >= ast.OpLike
	}
	if comparison(word) == ast.OpRLike { // before Hive 2 it can be an alias
		next := p.peek(ahead + 1)
		return next.Word != "," && next.Word != "from" && next.Kind != token.EOF
	}
	return word == "in" || word == "between" || comparison(word) != 0
}

func (p *Parser) scanPredicate() {
	if p.atBoth("exists", "(") {
		start := p.next().Span.Start
		query := p.subquery()
		p.emitNode(tidb.Operand, &ast.Exists{Base: p.base(start), Query: query})
		return
	}
	p.scanArithmetic()
	switch {
	case p.atQuantifier():
		p.scanQuantified()
	case p.startsPredicate(0):
		p.scanPredicateTail()
	default:
		return
	}
	if p.startsPredicate(0) {
		// MySQL would nest these to the right. Only Hive before 2.2 reads them, and to the left.
		p.giveUp("comparisons cannot be chained; join them with AND, or add parentheses")
	}
}

func (p *Parser) scanPredicateTail() {
	start := p.start()
	not := p.accept("not")
	switch word := p.next().Word; {
	case word == "between":
		p.emitNode(tidb.Between, &ast.Between{Not: not, OpSpan: p.since(start)})
		p.scanArithmetic()
		p.expect("and")
		p.emit(tidb.Bound)
		p.scanArithmetic()
	case word == "in":
		p.scanIn(&ast.In{Not: not, OpSpan: p.since(start)})
	case word == "like" && p.atAny("any", "all") && p.peek(1).Word == "(":
		node := &ast.Quantified{Op: negated(ast.OpLike, not), All: p.next().Word == "all"}
		p.needs(hive.V30, start, "LIKE ANY or LIKE ALL")
		p.scanList(tidb.In, node)
		node.At = p.since(start)
	default:
		p.emitBinary(tidb.Compare, negated(comparison(word), not), start)
		p.scanArithmetic()
	}
}

func negated(op ast.Op, not bool) ast.Op {
	switch {
	case !not:
		return op
	case op == ast.OpLike:
		return ast.OpNotLike
	}
	return ast.OpNotRLike
}

func (p *Parser) scanIn(in *ast.In) {
	switch {
	case p.opensQuery(p.pos, false):
		p.emitNode(tidb.InQuery, in)
		in.Query = p.subquery()
	case p.tok.Kind == token.Hole:
		p.emitNode(tidb.In, in)
		p.emitNode(tidb.Operand, newHole(p.next()))
		p.emit(tidb.Close)
	default:
		p.scanList(tidb.In, in)
	}
	in.At = p.since(in.OpSpan.Start)
}

// selector returns the operator that a quantifier or a partition's value may follow, or zero.
func selector(word string) ast.Op {
	switch word {
	case "=":
		return ast.OpEq
	case "<>":
		return ast.OpNe
	case "<", "<=", ">", ">=":
		return comparison(word)
	}
	return 0
}

func (p *Parser) atQuantifier() bool {
	if selector(p.tok.Word) == 0 {
		return false
	}
	word := p.peek(1).Word
	return (word == "any" || word == "some" || word == "all") && p.opensQuery(p.pos+2, false)
}

func (p *Parser) scanQuantified() {
	start := p.start()
	node := &ast.Quantified{Op: selector(p.next().Word), All: p.next().Word == "all"}
	p.needs(hive.V40, start, "a comparison with ANY, SOME or ALL")
	p.emitNode(tidb.InQuery, node)
	node.Query = p.subquery()
	node.At = p.since(start)
}

// scanList writes a node and the list in parentheses that follows, and returns the list's length.
func (p *Parser) scanList(item tidb.Item, node ast.Expr) int {
	p.expect("(")
	p.emitNode(item, node)
	length := p.scanItems((*Parser).scanExpr)
	p.closeList()
	p.emit(tidb.Close)
	return length
}

func (p *Parser) scanItems(scan func(*Parser)) int {
	for length := 1; ; length++ {
		p.scanEnclosed(scan)
		if !p.accept(",") {
			return length
		}
		p.emit(tidb.Comma)
	}
}
