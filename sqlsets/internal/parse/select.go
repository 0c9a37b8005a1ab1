package parse

import (
	"strings"

	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/token"
)

// selectClause reads from SELECT, MAP or REDUCE to the end of the list.
func (p *Parser) selectClause() *ast.Select {
	block := &ast.Select{Keyword: p.tok.Span}
	if p.acceptAny("map", "reduce") {
		block.Transform = p.transform(block.Keyword.Start, commaList(p, (*Parser).argument))
	} else {
		p.expect("select")
		p.selectList(block)
	}
	block.List = p.since(block.Keyword.Start)
	return block
}

func (p *Parser) selectList(block *ast.Select) {
	if p.tok.Kind == token.Hint {
		block.Hints = hints(p.next())
	}
	if start := p.start(); p.accept("transform") {
		block.Transform = p.transform(start, parenList(p, (*Parser).argument))
		return
	}
	if block.Distinct = p.at("distinct"); block.Distinct {
		block.DistinctSpan = p.tok.Span
	}
	p.acceptAny("distinct", "all")
	block.Items = commaList(p, (*Parser).selectItem)
	if p.tok.Kind == token.Word && p.atAlias() && !p.atAny("use", "load", "analyze", "msck", "show") {
		p.failExpected(`"," or FROM`)
	}
}

func (p *Parser) selectItem() *ast.SelectItem {
	start := p.start()
	item := &ast.SelectItem{Expr: p.argument()}
	if !ast.IsStar(item.Expr) {
		if p.atBoth("as", "(") {
			p.next()
			item.Aliases = p.columnNames()
		} else {
			item.Alias = p.alias()
		}
	}
	item.At = p.since(start)
	return item
}

// hints reads name(args), ... leniently: Hive checks a hint's text only after it has parsed.
func hints(comment *token.Token) []*ast.Hint {
	var hints []*ast.Hint
	lexer := token.NewLexer(strings.TrimSuffix(comment.Text[len("/*+"):], "*/"), false)
	depth := 0
	for t := lexer.Next(); t.Kind != token.EOF; t = lexer.Next() {
		switch {
		case t.Word == "(":
			depth++
		case t.Word == ")":
			depth--
		case t.Kind == token.Symbol:
		case depth == 0:
			hints = append(hints, &ast.Hint{Base: ast.Base{At: comment.Span}, Name: t.Name()})
		case len(hints) > 0:
			last := hints[len(hints)-1]
			last.Args = append(last.Args, t.Name())
		}
	}
	return hints
}

// transform reads what follows the arguments of TRANSFORM, MAP or REDUCE.
func (p *Parser) transform(start int, args []ast.Expr) *ast.Transform {
	transform := &ast.Transform{Args: args}
	p.rowFormat(new(ast.Format))
	p.stringAfter("recordwriter")
	p.expect("using")
	transform.Script = p.stringLiteral()
	if p.accept("as") {
		if p.at("(") {
			transform.Columns = parenList(p, (*Parser).outputColumn)
		} else {
			transform.Columns = commaList(p, (*Parser).outputColumn)
		}
	}
	p.rowFormat(new(ast.Format))
	p.stringAfter("recordreader")
	transform.At = p.since(start)
	return transform
}

func (p *Parser) outputColumn() *ast.ColumnDef {
	column := &ast.ColumnDef{Name: p.columnName()}
	if p.atType() && (!p.at("map") || p.peek(1).Word == "<") {
		column.Type = p.dataType()
		p.stringAfter("comment")
	}
	column.At = p.since(column.Name.At.Start)
	return column
}
