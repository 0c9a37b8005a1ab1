package query

import (
	"cmp"
	"slices"

	"hadvise/sqlsets/ast"
)

// grouping is a block's aggregation while it is being bound.
type grouping struct {
	aggregate *Aggregate
	clause    *ast.GroupBy
	// inKeys holds the columns that the keys use, by name.
	inKeys map[string]*Column
	// aliased holds the aggregates that the select list has named so far, which its windows may use.
	aliased  map[string]*Column
	inWindow bool
	// computesKeys is set once a key is more than a bare column.
	computesKeys bool
	// columns maps each aggregate call and computed key to the column that holds its value.
	columns exprSet[*Column]
}

// aggregateCall returns a reference to the column in which the block's Aggregate puts call's value.
func (b *block) aggregateCall(call *Expr) *Expr {
	if b.aggregate == nil {
		b.aggregate = &Aggregate{}
	}
	c, ok := b.columns.find(call)
	if !ok {
		c = b.computed(call.Func, call, b.aggregate)
		c.prunes = false
		b.columns.add(call, c)
		b.aggregate.Calls = append(b.aggregate.Calls, call)
	}
	return refer(c, call.Node)
}

// groupBy adds the Aggregate and HAVING, and makes the select list read the groups.
func (b *block) groupBy(sel *ast.Select, list *selectList) {
	listed := b.subqueries
	b.subqueries = nil
	var node ast.Node = sel
	sure := !b.scope.hidden
	if sel.GroupBy != nil {
		node, sure = sel.GroupBy, b.groupKeys(sel.GroupBy, list) && sure
		b.joinSubqueries()
	}
	b.keysSure = sure
	listAggregates := b.aggregate != nil
	if sel.Distinct {
		b.checkDistinct(listAggregates)
	}
	var having []*Expr
	if sel.Having != nil {
		b.enter(inHaving)
		b.selected = newRelation("", list.fields, nil)
		having = b.filterConditions(sel.Having.Cond)
		b.selected = nil
	}
	if sel.Distinct && b.aggregate != nil && !listAggregates {
		b.groupBySelected(list)
	}
	if sel.Having != nil {
		b.checkHaving(having, list)
	}
	for _, call := range b.groupingCalls {
		b.checkGroupingCall(call)
	}
	if b.scope.aggregates = b.aggregate != nil; b.aggregate != nil {
		for _, cond := range b.scope.correlated {
			b.groupByInnerColumns(cond)
		}
		b.op = b.add(b.aggregate, node, b.op)
		problems := len(b.query.Problems)
		b.readGroups(list)
		// One missing key is one mistake, however many clauses use it.
		b.keysSure = b.keysSure && len(b.query.Problems) == problems
		for i, cond := range having {
			having[i] = b.requireGrouped(cond, string(inHaving))
		}
		b.checkGroupedRest(list)
	}
	if sel.Having != nil {
		b.filter(sel.Having, having)
	}
	b.subqueries = listed
}

// groupBySelected serves SELECT DISTINCT with aggregates in HAVING alone, where Hive groups by the select list.
func (b *block) groupBySelected(list *selectList) {
	for i, field := range list.fields {
		b.addKey(cmp.Or(list.values[i], field.Column.Value()))
	}
	b.aggregate.KeysUnknown = b.aggregate.KeysUnknown || HasStar(list.fields)
}

// groupKeys binds GROUP BY, and reports whether the keys are surely what the author meant.
func (b *block) groupKeys(clause *ast.GroupBy, list *selectList) bool {
	if b.aggregate == nil {
		b.aggregate = &Aggregate{}
	}
	b.enter(inGroupBy)
	sure, problems := true, len(b.query.Problems)
	for _, node := range clause.Keys {
		// GROUP BY (a, b) is GROUP BY a, b.
		for _, key := range b.bindAll(items(node)) {
			if _, numbered := key.integer(); numbered {
				b.checkGroupPosition(key, list)
				field := atPosition(key, list.fields)
				if field == nil || !groupsByPosition(b.session) {
					sure = false
				} else if key = field.Column.Expr; field.Column.Op != b.project || key == nil {
					key = field.Column.Value()
				}
			}
			b.addKey(key)
		}
	}
	// A key such as upper(${column}) may be any expression of the select list.
	hasOpenKey := slices.ContainsFunc(b.aggregate.Keys, func(key *Expr) bool { return key.traits&usesBareHole != 0 })
	allKnown := func() bool {
		return sure && !b.aggregate.KeysUnknown && !hasOpenKey && len(b.query.Problems) == problems
	}
	b.keysSure = allKnown()
	b.groupingSets(clause) // which may add keys and problems
	return allKnown()
}

func items(node ast.Expr) []ast.Expr {
	if tuple, ok := node.(*ast.Tuple); ok {
		return tuple.Items
	}
	return []ast.Expr{node}
}

// addKey returns the key's column, which is new only for a computed key.
func (b *block) addKey(key *Expr) *Column {
	op := b.aggregate
	c := key.Column
	if c == nil {
		if c, _ = b.columns.find(key); c == nil {
			c, b.computesKeys = b.computed("", key, op), true
			b.columns.add(key, c)
		}
		b.noteSpelling(c, key.Node)
	}
	if op.isKey == nil {
		op.isKey, b.inKeys = map[*Column]bool{}, map[string]*Column{}
	}
	key.EachColumn(func(c *Column) { b.inKeys[c.Name] = c })
	if !op.isKey[c] {
		op.isKey[c], op.Keys = true, append(op.Keys, key)
	}
	op.KeysUnknown = op.KeysUnknown || key.Kind == Hole || key.Kind == ColumnRef && key.HasHole()
	return c
}

// maxCubeKeys keeps the count of a cube's groupings from overflowing.
const maxCubeKeys = 30

func (b *block) groupingSets(clause *ast.GroupBy) {
	if clause.Kind == ast.Plain {
		return
	}
	op := b.aggregate
	sets := map[*Column]int{}
	var listed exprSet[*Expr]
	for _, key := range op.Keys {
		listed.add(key, key)
	}
	for _, set := range clause.Sets {
		for _, key := range b.bindAll(set.Items) {
			b.checkSetMember(key, listed)
			sets[b.addKey(key)]++
		}
	}
	switch op.GroupingSets = len(clause.Sets); clause.Kind {
	case ast.Rollup:
		op.GroupingSets = len(op.Keys) + 1
	case ast.Cube:
		op.GroupingSets = 1 << min(len(op.Keys), maxCubeKeys)
	}
	op.partial = map[*Column]bool{}
	for c := range op.isKey {
		op.partial[c] = sets[c] < op.GroupingSets
	}
	b.checkGroupingSets(clause)
}

// groupByInnerColumns makes a correlated subquery aggregate once for each value of the outer row.
func (b *block) groupByInnerColumns(cond *Expr) {
	if cond.Kind == ColumnRef && cond.traits&usesOuter == 0 && cond.Column.Op != b.aggregate {
		b.addKey(cond)
	}
	for _, arg := range cond.Args {
		b.groupByInnerColumns(arg)
	}
}

// readGroups rewrites the select list in terms of the Aggregate's columns.
func (b *block) readGroups(list *selectList) {
	for i, e := range list.values {
		if e == nil {
			continue
		}
		list.values[i] = b.grouped(e)
		if len(list.fields) == 0 {
			list.values[i] = b.requireGrouped(e, string(inSelect))
			continue
		}
		field := &list.fields[i]
		problems := len(b.query.Problems)
		e = b.eachUngrouped(list.values[i], func(ref *Expr) {
			b.report(Problem{Kind: UngroupedColumn, Node: ref.Node, Name: ref.Column.Name})
		})
		if len(b.query.Problems) > problems && b.isAliasKey(field) {
			b.query.Problems = append(b.query.Problems[:problems], Problem{Kind: GroupedByAlias, Node: field.Node, Name: field.Name})
		}
		if e.Kind == ColumnRef {
			field.Column = e.Column
		} else {
			field.Column.Expr = e
		}
	}
}

// isAliasKey reports a key that is spelled as the field's alias, and is not the field's column.
func (b *block) isAliasKey(field *Field) bool {
	key := b.inKeys[field.Name]
	item, _ := field.Node.(*ast.SelectItem)
	return key != nil && b.aggregate.isKey[key] && item != nil && item.Alias != nil
}

// keyNamed returns the qualified group key that a bare name must mean, when several relations have the name.
func (b *block) keyNamed(name *ast.Column) *ast.Column {
	if b.clause == nil || len(name.Parts) > 1 || len(b.scope.relations) < 2 {
		return nil
	}
	word := name.Parts[0].Name
	known, ambiguous := b.scope.named(word)
	if known == nil || !ambiguous && len(b.scope.stars()) == 0 {
		return nil
	}
	for _, node := range b.clause.Keys {
		for _, item := range items(node) {
			key, ok := ast.Unparen(item).(*ast.Column)
			if !ok || len(key.Parts) != 2 || key.Parts[1].Name != word {
				continue
			}
			// Where a schema is unknown, the key itself shows that its relation has the name too.
			if rel := b.scope.relation(key.Parts[0].Name); ambiguous || rel != nil && rel.isOpen() {
				return key
			}
		}
	}
	return nil
}

// grouped replaces each part of e that is a computed key by the key's column.
func (b *block) grouped(e *Expr) *Expr {
	if !b.computesKeys {
		return e
	}
	return e.rewrite(func(part *Expr) *Expr {
		if c, ok := b.columns.find(part); ok {
			return refer(c, part.Node)
		}
		return nil
	})
}

func (b *block) groupedAll(exprs []*Expr) []*Expr {
	for i, e := range exprs {
		exprs[i] = b.grouped(e)
	}
	return exprs
}

// eachUngrouped visits the columns that e uses outside the keys and aggregates. An unknown function over
// such a column must be a user's aggregate, and becomes one.
func (b *block) eachUngrouped(e *Expr, visit func(*Expr)) *Expr {
	return e.rewrite(func(part *Expr) *Expr {
		if part.own && part.anyColumn(b.ungrouped) {
			return b.aggregateCall(part)
		}
		if part.Kind == ColumnRef && b.keySpellings[part.Column] != nil {
			b.checkSpelling(part)
		}
		if part.Kind == ColumnRef && b.keysSure && part.Node != nil && !part.HasHole() && part.traits&usesOuter == 0 && b.ungrouped(part.Column) && !b.mayBeKey(part.Column) {
			visit(part)
		}
		return nil
	})
}

// ungrouped reports a column of the block's input that is no key.
func (b *block) ungrouped(c *Column) bool {
	if b.aggregate.isKey[c] || c.Op == b.aggregate || c.missing || isVirtual(c.Name) {
		return false
	}
	// Window calls and subqueries get their operators later.
	return c.Op == nil || c.Op.Info().Node != nil
}

// mayBeKey allows for one column under two spellings, as in SELECT a FROM s, t GROUP BY s.a without schemas.
func (b *block) mayBeKey(c *Column) bool {
	other := b.inKeys[c.Name]
	return other != nil && other != c && (other.Op == nil || c.Op == nil)
}
