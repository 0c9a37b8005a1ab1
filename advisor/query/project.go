package query

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"hadvise/advisor/catalog"
	"hadvise/advisor/hive"
	"hadvise/sqlsets/ast"
)

// selectList is a bound select list whose operator is yet to be added.
type selectList struct {
	fields []Field
	// values holds each field's expression, or nil for a column that a star brings.
	values []*Expr
	basis  *catalog.Table
	// generator is set when the list is one call of a table function.
	generator *LateralView
}

func (b *block) selectList(sel *ast.Select) (list selectList) {
	b.project, b.clause = &Project{}, sel.GroupBy
	b.enter(inSelect)
	list.fields, list.values = make([]Field, 0, len(sel.Items)), make([]*Expr, 0, len(sel.Items))
	if sel.Transform != nil {
		list.values = b.bindAll(sel.Transform.Args)
		return list
	}
	for _, item := range sel.Items {
		b.checkAliasList(item)
		if call, ok := ast.Unparen(item.Expr).(*ast.Call); ok && len(sel.Items) == 1 && (len(item.Aliases) > 0 || kindOf(call.Name, b.session) == hive.Table) {
			b.checkGenerator(call)
			list.generator = &LateralView{Call: b.scalarCall(call), InSelect: true}
			list.values = append(list.values, list.generator.Call)
		} else if fields, basis, ok := b.manyColumns(item); ok {
			b.addStar(&list, item, fields, basis)
		} else {
			b.addItem(&list, item)
		}
	}
	return list
}

func (b *block) addItem(list *selectList, item *ast.SelectItem) {
	b.item = ast.Unparen(item.Expr)
	e := b.bind(item.Expr)
	field := Field{Name: itemName(item, len(list.fields)), Column: e.Column, Node: item}
	if e.Kind != ColumnRef {
		if name := castColumn(e); name != "" && item.Alias == nil && b.clause == nil {
			field.Name = name
		}
		field.Column = b.computed(field.Name, e, b.project)
	} else if b.aggregate != nil && e.Column.Op == b.aggregate {
		if b.aliased == nil {
			b.aliased = map[string]*Column{}
		}
		b.aliased[field.Name] = e.Column
	}
	list.fields, list.values = append(list.fields, field), append(list.values, e)
}

// castColumn returns the name of the column that e casts, which Hive gives to the result too.
func castColumn(e *Expr) string {
	if len(e.Args) != 1 || e.Args[0].Kind != ColumnRef || e.Func != "cast" && e.Func != e.Type.String() {
		return ""
	}
	if name, ok := e.Args[0].Node.(*ast.Column); ok {
		return name.BareName()
	}
	return ""
}

func (b *block) addStar(list *selectList, item *ast.SelectItem, fields []Field, basis *catalog.Table) {
	if b.starColumns += len(fields); b.starColumns > maxStarColumns {
		fields, b.query.Truncated = []Field{{Column: b.newStar(b.project)}}, true
	}
	start := len(list.fields)
	list.fields, list.values = append(list.fields, fields...), append(list.values, make([]*Expr, len(fields))...)
	for i := range fields {
		list.fields[start+i].Node = item
	}
	list.basis = lessTrusted(list.basis, basis)
	if ast.IsStar(item.Expr) {
		b.project.Stars = append(b.project.Stars, Star{Node: item.Expr, Fields: fields})
	}
}

// itemName returns the name that Hive gives the item at a position.
func itemName(item *ast.SelectItem, position int) string {
	if item.Alias != nil {
		return item.Alias.Name
	}
	switch node := ast.Unparen(item.Expr).(type) {
	case *ast.Column:
		return node.BareName()
	case *ast.Field:
		return node.Name.Name
	}
	return "_c" + strconv.Itoa(position)
}

// manyColumns expands an item that may stand for several columns: a star, a pattern or a hole.
func (b *block) manyColumns(item *ast.SelectItem) (fields []Field, basis *catalog.Table, ok bool) {
	switch node := item.Expr.(type) {
	case *ast.Star:
		fields, basis = b.expand(node)
		return fields, basis, true
	case *ast.Column:
		last := len(node.Parts) - 1
		if b.isPattern(node.Parts[last]) && item.Alias == nil && !b.scope.knows(node.Parts[last].Name) {
			fields, basis = b.expand(&ast.Star{Qualifier: node.Parts[:last]})
			return b.matching(fields, node.Parts[last], basis), basis, true
		}
		if !node.Parts[last].Hole {
			return nil, nil, false
		}
	case *ast.Hole:
	default:
		return nil, nil, false
	}
	return []Field{{Column: b.newStar(b.project)}}, nil, item.Alias == nil
}

func (b *block) expand(star *ast.Star) (fields []Field, basis *catalog.Table) {
	if len(star.Qualifier) == 0 {
		if fields, basis = b.allFields(); len(b.scope.relations) == 0 && !b.scope.hidden && b.at == inSelect {
			b.refuse(star, "*", "Hive rejects * without FROM. Name the table to read.")
		}
	} else if rel := b.scope.relation(star.Qualifier[len(star.Qualifier)-1].Name); rel != nil {
		return rel.fields, rel.basis
	} else {
		b.checkStarQualifier(star)
	}
	if len(fields) == 0 || b.scope.hidden && !HasStar(fields) {
		fields = append(fields, Field{Column: b.newStar(b.project)})
	}
	return fields, basis
}

// isPattern reports a quoted name that is a regular expression over column names, or that looks so much
// like one that the cluster must allow them.
func (r *resolver) isPattern(name *ast.Ident) bool {
	isSign := func(c rune) bool { return c != '_' && !unicode.IsLetter(c) && !unicode.IsDigit(c) }
	return name.Quoted && (strings.ContainsAny(name.Name, "*+?|[") || strings.ContainsFunc(name.Name, isSign) && r.quotesPatterns())
}

// matching keeps the fields whose names match a Java regular expression. Go lacks the possessive
// quantifier of the usual idiom, (a|b)?+.+, which means all but a and b.
func (b *block) matching(fields []Field, name *ast.Ident, basis *catalog.Table) []Field {
	pattern, exclude := strings.CutSuffix(name.Name, "?+.+")
	re, err := regexp.Compile("^(?:" + pattern + ")$")
	if err == nil {
		fields = slices.DeleteFunc(slices.Clone(fields), func(f Field) bool { return !f.Column.Star && re.MatchString(f.Name) == exclude })
	}
	if err != nil || len(fields) == 0 {
		b.checkPattern(name, err == nil, basis)
		return []Field{{Column: b.newStar(b.project)}}
	}
	return fields
}

func (b *block) addProject(sel *ast.Select, list *selectList) output {
	switch {
	case sel.Transform != nil:
		return b.addTransform(sel.Transform, list.values)
	case list.generator != nil:
		aliases := sel.Items[0].Aliases
		if sel.Items[0].Alias != nil {
			aliases = []*ast.Ident{sel.Items[0].Alias}
		}
		list.generator.Call = list.values[0]
		b.op = b.add(list.generator, sel.Items[0], b.op)
		list.fields = b.generated(list.generator, aliases)
	case len(sel.Items) == 1 && sel.Items[0].Alias == nil && sel.GroupBy == nil && list.values[0] != nil && list.values[0].own:
		// A user's function that stands alone may be a table function, with any columns. Hive allows none beside GROUP BY.
		list.fields = append(list.fields, Field{Column: b.newStar(b.project), Node: sel.Items[0]})
	}
	b.project.Fields = list.fields
	b.op = b.add(b.project, sel, b.op)
	return output{fields: list.fields, basis: list.basis}
}

func (b *block) addTransform(node *ast.Transform, args []*Expr) output {
	op := &Transform{Args: args}
	columns := node.Columns
	if len(columns) == 0 {
		columns = []*ast.ColumnDef{{Name: &ast.Ident{Name: "key"}}, {Name: &ast.Ident{Name: "value"}}}
	}
	for _, column := range columns {
		c := b.newColumn(column.Name.Name, hive.String.Type(), op)
		if c.Star = column.Name.Hole; column.Type != nil {
			b.checkType(column.Type)
			c.Type = hive.ParseType(column.Type.String())
		}
		op.Fields = append(op.Fields, Field{Name: c.Name, Column: c})
	}
	b.checkTransformColumns(node, op.Fields)
	b.op = b.add(op, node, b.op)
	return output{fields: op.Fields}
}
