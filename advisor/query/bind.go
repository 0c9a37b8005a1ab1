package query

import (
	"slices"
	"strconv"
	"strings"

	"hadvise/advisor/hive"
	"hadvise/sqlsets/ast"
)

func (b *block) bindAll(nodes []ast.Expr) []*Expr {
	exprs := make([]*Expr, len(nodes))
	for i, node := range nodes {
		exprs[i] = b.bind(node)
	}
	return exprs
}

// conditions binds each operand of a chain of ANDs.
func (b *block) conditions(node ast.Expr) []*Expr {
	return b.withFactors(b.bindAll(ast.Operands(node, ast.OpAnd)))
}

func (b *block) withFactors(conditions []*Expr) []*Expr {
	for _, cond := range conditions {
		if factors := commonFactors(cond); len(factors) > 0 && b.costBased() {
			conditions = append(conditions, factors...)
		}
	}
	return conditions
}

func (b *block) bind(node ast.Expr) *Expr {
	switch node := ast.Unparen(node).(type) {
	case *ast.Literal:
		return b.literal(node)
	case *ast.Column:
		return b.column(node)
	case *ast.Call:
		return b.function(node)
	case *ast.Hole:
		return holeAt(node, node.Text)
	case *ast.Binary:
		return b.binary(node)
	case *ast.Unary:
		return b.unary(node)
	case *ast.Is:
		if node.What == "null" && node.Not {
			return callAt(node, "isnotnull", hive.Boolean.Type(), b.bind(node.X))
		}
		return negated(node.Not, b.test(node, "is"+node.What, b.bind(node.X)))
	case *ast.Between:
		return negated(node.Not, b.test(node, "between", b.bind(node.X), b.bind(node.Low), b.bind(node.High)))
	case *ast.In:
		if node.Query != nil {
			return b.subqueryValue(node)
		}
		return negated(node.Not, b.inList(node))
	case *ast.Quantified:
		if node.Query != nil {
			return b.subqueryValue(node)
		}
		return b.likeAny(node)
	case *ast.Exists, *ast.Subquery:
		return b.subqueryValue(node)
	default:
		return b.construct(node)
	}
}

// construct binds the forms that build, convert or take apart a value.
func (b *block) construct(node ast.Expr) *Expr {
	switch node := node.(type) {
	case *ast.Case:
		return b.choice(node)
	case *ast.Cast:
		return b.cast(node, b.bind(node.X))
	case *ast.Tuple:
		return b.operation(node, "struct", b.bindAll(node.Items)...)
	case *ast.Index:
		return b.operation(node, "index", b.bind(node.X), b.bind(node.Index))
	case *ast.Field:
		return b.field(node, b.bind(node.X), node.Name.Name)
	case *ast.Interval:
		return b.interval(node, b.bind(node.Value))
	case *ast.Star:
		fields, _ := b.expand(node)
		return callAt(node, "list", hive.Type{}, valuesOf(fields)...)
	}
	return holeAt(node, "")
}

func valuesOf(fields []Field) []*Expr {
	exprs := make([]*Expr, len(fields))
	for i, field := range fields {
		exprs[i] = field.Column.Value()
	}
	return exprs
}

func negated(not bool, e *Expr) *Expr {
	if not {
		return callAt(e.Node, "not", hive.Boolean.Type(), e)
	}
	return e
}

func holeAt(node ast.Expr, text string) *Expr {
	return (&Expr{Kind: Hole, Node: node, Text: text, traits: usesVariable | usesBareHole}).seal()
}

func (b *block) column(node *ast.Column) *Expr {
	if e := b.alias(node); e != nil {
		return e
	}
	if key := b.keyNamed(node); key != nil {
		c, _, _ := b.lookup(b.scope, key)
		return refer(c, node)
	}
	problems := len(b.query.Problems)
	c, parts, outer := b.lookup(b.scope, node)
	if b.selected != nil && b.selected.isOpen() && !b.scope.knows(node.Parts[0].Name) {
		// The name may be one of the select list's unknown columns.
		b.query.Problems = b.query.Problems[:problems]
	}
	e := refer(c, node)
	if outer {
		e.traits |= usesOuter
	}
	b.checkName(node, c, outer)
	if node.Parts[parts-1].Hole {
		e.traits |= usesVariable
	}
	for _, part := range node.Parts[parts:] {
		e = b.field(node, e, part.Name)
	}
	return e
}

func (b *block) unary(node *ast.Unary) *Expr {
	x := b.bind(node.X)
	switch {
	case node.Op == ast.OpNot:
		return b.test(node, "not", x)
	case node.Op == ast.OpSub && x.Kind == Literal && x.Type.IsNumeric() && !strings.HasPrefix(x.Text, "-"):
		x.Node, x.Text = node, "-"+x.Text
		return x.seal()
	case node.Op == ast.OpSub:
		return b.applied(callAt(node, "-", hive.Type{}, x), hive.LookupFunction("negative"), []*Expr{x})
	case node.Op == ast.OpAdd:
		return b.applied(callAt(node, "+", hive.Type{}, x), hive.LookupFunction("positive"), []*Expr{x})
	}
	return b.operation(node, node.Op.String(), x)
}

func (b *block) binary(node *ast.Binary) *Expr {
	switch node.Op {
	case ast.OpAnd:
		return b.test(node, "and", b.bindAll(ast.Operands(node, node.Op))...)
	case ast.OpOr:
		return b.test(node, "or", b.bindAll(ast.Operands(node, node.Op))...)
	}
	left, right := b.bind(node.Left), b.bind(node.Right)
	switch node.Op {
	case ast.OpDistinct:
		return negated(true, b.test(node, "<=>", left, right))
	case ast.OpLike, ast.OpNotLike:
		return negated(node.Op == ast.OpNotLike, b.test(node, "like", left, right))
	case ast.OpRLike, ast.OpNotRLike:
		return negated(node.Op == ast.OpNotRLike, b.test(node, "rlike", left, right))
	case ast.OpConcat:
		e := b.operation(node, "concat", left, right)
		e.BuiltIn = hive.LookupFunction("concat")
		return e
	case ast.OpIntDiv:
		return b.operation(node, "div", left, right)
	}
	if node.Op.IsComparison() {
		return b.test(node, node.Op.String(), left, right)
	}
	return b.operation(node, node.Op.String(), left, right)
}

func (b *block) inList(node *ast.In) *Expr {
	operands := b.bindAll(slices.Concat([]ast.Expr{node.X}, node.List))
	e := callAt(node, "in", hive.Type{}, operands[0], callAt(node, "list", hive.Type{}, operands[1:]...))
	return asTest(b.applied(e, hive.LookupFunction("in"), operands))
}

func (b *block) likeAny(node *ast.Quantified) *Expr {
	patterns, left := b.bindAll(node.List), b.bind(node.Left)
	e := callAt(node, "quantified", hive.Type{}, append(patterns, left)...)
	return asTest(b.applied(e, hive.LookupFunction("likeany"), slices.Concat([]*Expr{left}, patterns)))
}

func (b *block) choice(node *ast.Case) *Expr {
	args, name := make([]*Expr, 0, 2*len(node.Whens)+2), "when"
	if node.Operand != nil {
		args, name = append(args, b.bind(node.Operand)), "case"
	}
	for _, when := range node.Whens {
		args = append(args, b.bind(when.Cond), b.bind(when.Result))
	}
	if node.Else != nil {
		args = append(args, b.bind(node.Else))
	}
	return b.applied(callAt(node, "case", hive.Type{}, args...), hive.LookupFunction(name), args)
}

func (b *block) function(node *ast.Call) *Expr {
	kind := kindOf(node.Name, b.session)
	b.checkCall(node, kind)
	switch {
	case node.Over != nil:
		return b.windowCall(node)
	case node.Distinct || node.Star && node.Name == "count" || node.WithinGroup != nil || kind == hive.Aggregate:
		// Inside an aggregate, a name means the input's column and not the select list's.
		selected, inWindow, inside := b.selected, b.inWindow, b.inside
		b.selected, b.inWindow, b.inside.aggregate = nil, false, node
		call := b.scalarCall(node)
		b.selected, b.inWindow, b.inside = selected, inWindow, inside
		return b.aggregateCall(call)
	case node.Name == "grouping" && kind != "":
		b.groupingCalls = append(b.groupingCalls, b.scalarCall(node))
		return b.groupingCalls[len(b.groupingCalls)-1]
	}
	return b.scalarCall(node)
}

func (b *block) scalarCall(node *ast.Call) *Expr {
	args := b.bindAll(node.Args)
	if node.Star && node.Name != "count" {
		fields, _ := b.allFields()
		args = valuesOf(fields)
	}
	for _, key := range b.bindOrder(node.WithinGroup) {
		args = append(args, key.Expr)
	}
	e := callAt(node, functionName(node.Name, b.session.Registers(node.Name)), hive.Type{}, args...)
	e.Distinct, e.BuiltIn = node.Distinct, findBuiltIn(node.Name, b.session)
	switch e.own = e.BuiltIn == nil; {
	case e.BuiltIn.Is(hive.Aggregate) && node.Star && node.Name != "count":
		b.checkAggregateForm(node, args)
	case !e.own && node.WithinGroup == nil:
		if b.applied(e, e.BuiltIn, args); node.Name == "count" {
			b.checkAggregateForm(node, args)
		}
	case e.own && b.session.Registers(node.Name):
		b.checkMacroCall(node, args)
	case e.own && b.view == nil && !node.Hole:
		b.query.ForeignCalls = append(b.query.ForeignCalls, node)
	}
	if !isSurelyDeterministic(node, e.BuiltIn) {
		e.traits |= mayVary
	}
	if e.BuiltIn.Varies(b.session.Version()) && node.Name != "unix_timestamp" || node.Name == "unix_timestamp" && len(args) == 0 && b.clockVaries() {
		e.traits |= varies
	}
	return e
}

func (b *block) bindKeys(keys *ast.Keys) []*Expr {
	if keys == nil {
		return nil
	}
	return b.bindAll(keys.Exprs)
}

func (b *block) bindOrder(order *ast.Ordering) []SortKey {
	if order == nil {
		return nil
	}
	keys := make([]SortKey, len(order.Items))
	for i, item := range order.Items {
		keys[i] = SortKey{Expr: b.bind(item.Expr), Descending: item.Desc}
	}
	return keys
}

// integer returns the value of an integer literal.
func (e *Expr) integer() (int64, bool) {
	if e.Kind != Literal || !e.Type.IsInteger() {
		return 0, false
	}
	n, err := strconv.ParseInt(e.Text, 10, 64)
	return n, err == nil
}
