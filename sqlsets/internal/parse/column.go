package parse

import (
	"math"
	"strings"

	"hadvise/advisor/hive"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/token"
)

// primitiveType returns the canonical name of the type that a word starts, or "".
func primitiveType(word string) string {
	switch word {
	case "tinyint", "smallint", "int", "bigint", "boolean", "float", "double", "date", "datetime", "timestamp",
		"string", "binary", "decimal", "varchar", "char":
		return word
	case "integer":
		return "int"
	case "real":
		return "float"
	case "dec", "numeric":
		return "decimal"
	case "timestamplocaltz":
		return "timestamp with local time zone"
	}
	return ""
}

func (p *Parser) atType() bool {
	return primitiveType(p.tok.Word) != "" || p.atComplexType() || p.tok.Kind == token.Hole
}

func (p *Parser) atComplexType() bool { return p.atAny("array", "map", "struct", "uniontype") }

func (p *Parser) dataType() *ast.Type {
	if !p.atType() {
		p.failExpected("a type")
	}
	first := p.next()
	t := &ast.Type{Name: primitiveType(first.Word), Hole: first.HasHole}
	switch {
	case t.Hole:
		t.Name = first.Name()
	case t.Name == "":
		t.Name = first.Word
		p.typeArguments(t)
	default:
		p.typeParameters(t)
	}
	t.At = p.since(first.Span.Start)
	switch first.Word {
	case "integer":
		p.needs(hive.V22, t.At.Start, "the type INTEGER")
	case "numeric", "dec":
		p.needs(hive.V30, t.At.Start, "the type NUMERIC")
	case "timestamp", "timestamplocaltz":
		if t.Name != "timestamp" {
			p.needs(hive.V30, t.At.Start, "the type TIMESTAMP WITH LOCAL TIME ZONE")
		}
	case "real":
		p.needs(hive.V40, t.At.Start, "the type REAL")
	}
	return t
}

func (p *Parser) typeParameters(t *ast.Type) {
	parameter := func() {
		t.ParamHole = t.ParamHole || p.tok.HasHole
		t.Params = append(t.Params, int(min(p.count(), math.MaxInt32)))
	}
	switch {
	case t.Name == "double":
		p.accept("precision")
	case t.Name == "timestamp" && p.atBoth("with", "local"):
		p.expect("with", "local", "time", "zone")
		t.Name = primitiveType("timestamplocaltz")
	case t.Name == "varchar", t.Name == "char":
		if !p.accept("(") {
			p.failExpected("a length in parentheses")
		}
		parameter()
		p.expect(")")
	case t.Name == "decimal" && p.accept("("):
		parameter()
		if p.accept(",") {
			parameter()
		}
		p.expect(")")
	}
}

func (p *Parser) typeArguments(t *ast.Type) {
	p.enter()
	p.expect("<")
	switch t.Name {
	case "array":
		t.Elems = []*ast.Type{p.dataType()}
	case "map":
		if p.atComplexType() {
			p.fail("the key of a map needs a primitive type")
		}
		key := p.dataType()
		p.expect(",")
		t.Elems = []*ast.Type{key, p.dataType()}
	case "struct":
		p.structFields(t)
	default:
		t.Elems = commaList(p, (*Parser).dataType)
	}
	p.expect(">")
	p.leave()
}

func (p *Parser) structFields(t *ast.Type) {
	seen := map[string]bool{}
	for more := true; more; more = p.accept(",") {
		written, name := strings.Trim(p.tok.Text, "`"), p.name("a field name")
		if seen[written] && !name.Hole && t.RepeatedField == 0 {
			t.RepeatedField = len(t.Fields)
		}
		seen[written] = true
		p.expect(":")
		t.Fields = append(t.Fields, p.typedColumn(name, false))
	}
}

// columnDef reads a name, a type and a comment.
func (p *Parser) columnDef() *ast.ColumnDef { return p.typedColumn(p.columnName(), false) }

func (p *Parser) constrainedColumn() *ast.ColumnDef { return p.typedColumn(p.columnName(), true) }

func (p *Parser) typedColumn(name *ast.Ident, mayConstrain bool) *ast.ColumnDef {
	column := &ast.ColumnDef{Name: name}
	if !name.Hole || p.atType() {
		column.Type = p.dataType()
		if mayConstrain {
			column.Constraint = p.columnConstraint()
		}
		p.stringAfter("comment")
	}
	column.At = p.since(name.At.Start)
	return column
}
