package query

import (
	"slices"

	"hadvise/advisor/catalog"
	"hadvise/advisor/hive"
	"hadvise/sqlsets/ast"
)

// block resolves one SELECT. It binds each clause, and stacks operators on op in the order Hive runs them.
type block struct {
	*resolver
	scope *scope
	op    Op

	// selected holds the select list's names for the clauses that may use them.
	selected *relation
	project  *Project
	grouping
	checkState
	// named holds the windows of the WINDOW clause.
	named      map[string]*ast.Window
	windows    []windowCall
	subqueries []subquery
}

// input is a FROM clause that the branches of a multi-insert share.
type input struct {
	op    Op
	scope *scope
}

func (r *resolver) nestedQuery(q *ast.Query, s *scope) output {
	saved := r.nested
	r.nested = true
	out := r.resolveQuery(q, input{scope: s})
	r.nested = saved
	return out
}

func (r *resolver) resolveQuery(q *ast.Query, in input) output {
	ctes, holes := r.ctes, r.looseHoles
	defer func() { r.ctes, r.looseHoles = ctes, holes }()
	r.declare(q.With)
	r.looseHoles = q.Holes
	in.scope.hidden = in.scope.hidden || len(q.Holes) > 0

	b := block{resolver: r, scope: in.scope, op: in.op}
	var out output
	if sel, ok := q.Body.(*ast.Select); ok {
		out = b.selectBlock(sel, q.Holes)
	} else {
		out = r.body(q.Body, in)
		b.op, b.scope = out.op, &scope{relations: []*relation{newRelation("", out.fields, out.basis)}, hidden: true}
	}
	b.sort(q, out)
	if q.Limit != nil {
		b.op = r.add(&Limit{Count: limitValue(q.Limit.Count), Offset: max(limitValue(q.Limit.Offset), 0)}, q.Limit, b.op)
	}
	out.op = b.op
	return out
}

func limitValue(node ast.Expr) int64 {
	if literal, ok := node.(*ast.Literal); ok {
		if n, ok := literal.Int(); ok {
			return n
		}
	}
	return -1
}

func (r *resolver) body(node ast.QueryBody, in input) output {
	switch node := node.(type) {
	case *ast.Select:
		b := block{resolver: r, scope: in.scope, op: in.op}
		return b.selectBlock(node, nil)
	case *ast.Query:
		return r.resolveQuery(node, in)
	case *ast.SetOp:
		return r.setOp(node, in)
	case *ast.Values:
		return r.valuesBody(node)
	}
	// A hole stands for the whole query, which reads we know not what.
	table := &ast.Table{Base: ast.Base{At: node.Span()}, Name: &ast.TableName{Name: node.(*ast.Hole).Text, Hole: true}}
	s := &scope{}
	return output{op: r.scan(&Scan{Name: table.Name.Name, Ref: table}, s), fields: s.relations[0].fields}
}

func (b *block) selectBlock(sel *ast.Select, holes []*ast.Hole) output {
	b.sel = sel
	if sel.From != nil {
		b.op = b.from(sel.From, b.scope)
	} else if b.op == nil {
		b.op = b.add(&Values{Rows: 1}, sel)
	}
	b.op = b.lateralViews(b.op, sel.Views, b.scope)
	b.scope.applyHints(sel.Hints)
	b.checkHints(sel.Hints)
	for _, hole := range holes {
		b.op = b.add(&Filter{Conditions: []*Expr{holeAt(hole, hole.Text)}}, hole, b.op)
	}
	b.where(sel.Where)

	b.nameWindows(sel.Windows)
	list := b.selectList(sel)
	b.groupBy(sel, &list)
	b.joinSubqueries()
	b.addWindows()
	out := b.addProject(sel, &list)
	if sel.Qualify != nil {
		b.enter(inQualify)
		b.needOptimizer(Structure, sel.Qualify, optimizerNeed{what: "QUALIFY", advice: "Compute the window in a subquery, and filter outside.", grammar: grammar{"QUALIFY", hive.V40}})
		b.selected = newRelation("", out.fields, nil)
		conditions := b.groupedAll(b.conditions(sel.Qualify.Cond))
		b.joinSubqueries()
		b.addWindows()
		b.op = b.add(&Filter{Conditions: conditions}, sel.Qualify, b.op)
	}
	b.checkWindowClause()
	if sel.Distinct {
		b.op = b.distinct(sel, b.op, out.fields)
	}
	out.op = b.op
	return out
}

func (b *block) where(clause *ast.Filter) {
	if clause == nil {
		return
	}
	b.enter(inWhere)
	conditions := b.filterConditions(clause.Cond)
	b.scope.nesting.hidden = slices.ContainsFunc(conditions, func(cond *Expr) bool { return cond.traits&usesBareHole != 0 })
	// What Hive rejects here is still computed below, so that every column has its operator.
	if b.aggregate != nil {
		b.reportMisplaced(b.aggregate.Calls[0])
		b.op, b.grouping = b.add(b.aggregate, clause, b.op), grouping{}
	} else if len(b.windows) > 0 {
		b.reportMisplaced(b.windows[0].column.Expr)
	}
	b.addWindows()
	b.scope.noteNullRejection(conditions)
	b.filter(clause, conditions)
}

func (b *block) reportMisplaced(call *Expr) {
	// In a subquery, an aggregate may belong to the outer block's HAVING.
	if call.traits&usesOuter == 0 && b.scope.outer == nil {
		b.report(Problem{Kind: MisplacedCall, Node: call.Node, Name: call.Func})
	}
}

// filterConditions binds WHERE or HAVING. It leaves out what becomes a join: subqueries that are whole
// conditions, and a subquery's own conditions on the outer block.
func (b *block) filterConditions(node ast.Expr) []*Expr {
	var conditions []*Expr
	for _, operand := range ast.Operands(node, ast.OpAnd) {
		if !b.subqueryCondition(operand) {
			conditions = append(conditions, b.bind(operand))
		}
	}
	return slices.DeleteFunc(b.withFactors(conditions), func(cond *Expr) bool {
		if cond.traits&usesOuter != 0 {
			b.scope.correlated = append(b.scope.correlated, cond)
		}
		return cond.traits&usesOuter != 0
	})
}

func (b *block) filter(clause ast.Node, conditions []*Expr) {
	b.joinSubqueries()
	if len(conditions) > 0 {
		b.op = b.add(&Filter{Conditions: conditions}, clause, b.op)
	}
}

func (r *resolver) distinct(node ast.Node, input Op, fields []Field) Op {
	op := &Aggregate{Keys: valuesOf(fields), Distinct: true, KeysUnknown: HasStar(fields), isKey: make(map[*Column]bool, len(fields))}
	for _, field := range fields {
		op.isKey[field.Column] = true
	}
	return r.add(op, node, input)
}

// alias returns the select list's column of that name, in a clause that may use it.
func (b *block) alias(node *ast.Column) *Expr {
	if c := b.aliased[node.Parts[0].Name]; c != nil && b.inWindow && len(node.Parts) == 1 {
		return refer(c, node)
	}
	if b.selected == nil {
		return nil
	}
	if len(node.Parts) > 1 {
		return b.aliasField(node)
	}
	c := b.selected.named(node.Parts[0].Name)
	if c == nil {
		return nil
	}
	value := refer(c, node)
	if b.at == inHaving {
		if c.Op == b.project && c.Expr != nil {
			// HAVING runs before the select list does.
			value = c.Expr
		}
		b.havingAliases = append(b.havingAliases, aliasUse{node, value})
	}
	return value
}

// aliasField binds a sort key such as z.x, where z is the alias of a selected struct.
func (b *block) aliasField(node *ast.Column) *Expr {
	first := node.Parts[0].Name
	c := b.selected.named(first)
	if c == nil || b.at == inHaving || b.scope.relation(first) != nil {
		return nil
	}
	e := refer(c, node)
	for _, part := range node.Parts[1:] {
		e = b.field(node, e, part.Name)
	}
	return e
}

func (b *block) sort(q *ast.Query, out output) {
	if q.OrderBy == nil && q.SortBy == nil && q.ClusterBy == nil && q.DistributeBy == nil {
		return
	}
	b.selected = newRelation("", out.fields, out.basis)
	grouped, problems := b.aggregate != nil, len(b.query.Problems)
	b.enter(inSortBy)
	sort := &Sort{Global: q.OrderBy != nil, Distribute: b.groupedAll(b.bindKeys(q.DistributeBy))}
	var node ast.Node = q.DistributeBy
	switch {
	case q.OrderBy != nil:
		b.enter(inOrderBy)
		node, sort.Order = q.OrderBy, b.bindOrder(q.OrderBy)
	case q.ClusterBy != nil:
		node, sort.Distribute = q.ClusterBy, b.groupedAll(b.bindKeys(q.ClusterBy))
		for _, key := range sort.Distribute {
			sort.Order = append(sort.Order, SortKey{Expr: key})
		}
	case q.SortBy != nil:
		if sort.Order = b.bindOrder(q.SortBy); q.DistributeBy == nil {
			node = q.SortBy
		}
	}
	for i, key := range sort.Order {
		if _, numbered := key.Expr.integer(); numbered && sort.Global {
			b.checkOrderPosition(key.Expr, out.fields)
		}
		if field := atPosition(key.Expr, out.fields); field != nil && sort.Global && ordersByPosition(b.session) {
			key.Expr = refer(field.Column, key.Expr.Node)
		}
		sort.Order[i].Expr = b.grouped(key.Expr)
	}
	if len(b.query.Problems) == problems {
		b.checkSort(q, sort, grouped)
	}
	b.joinSubqueries()
	b.addWindows()
	b.op = b.add(sort, node, b.op)
}

// atPosition returns the field that an integer literal numbers, or nil.
func atPosition(e *Expr, fields []Field) *Field {
	if n, ok := e.integer(); ok && n >= 1 && n <= int64(len(fields)) && !HasStar(fields[:n]) {
		return &fields[n-1]
	}
	return nil
}

// allFields returns what `*` stands for.
func (b *block) allFields() (fields []Field, basis *catalog.Table) {
	fields = slices.Clone(b.scope.using)
	for _, rel := range b.scope.relations {
		basis = lessTrusted(basis, rel.basis)
		fields = append(fields, rel.fields...)
	}
	if shared := len(b.scope.using); shared > 0 {
		rest := slices.DeleteFunc(fields[shared:], func(f Field) bool {
			return slices.ContainsFunc(b.scope.using, func(using Field) bool { return using.Name == f.Name })
		})
		fields = fields[:shared+len(rest)]
	}
	return fields, basis
}
