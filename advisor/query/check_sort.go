package query

import (
	"slices"

	"hadvise/advisor/hive"
	"hadvise/advisor/session"
	"hadvise/sqlsets/ast"
)

// sortView is what the keys of a sort can see. Without the optimizer, that is only the select list's output,
// where a column keeps its qualifier if it is selected with one and has no alias.
type sortView struct {
	*block
	// where holds the sessions that compile the key at hand.
	where sessionTest
	// grouped reports that the block aggregates.
	grouped bool
	// reported is set once a bare key has been found missing.
	reported bool
	// kept holds the values that the select list passes on.
	kept exprSet[bool]
	// spellings holds the other ways to write a selected column than by its bare name.
	spellings map[[2]string]bool
	// qualifiers holds, for each name, the relations that it is selected from without an alias.
	qualifiers map[string][]string
}

// checkSort checks the keys of a query's sort clauses. grouped says that the block had aggregated before them.
func (b *block) checkSort(q *ast.Query, sort *Sort, grouped bool) {
	if b.selected.isOpen() || len(q.Holes) > 0 {
		return
	}
	if b.sel == nil {
		b.checkSetSort(q)
		return
	}
	if b.scope.hidden {
		return
	}
	if call := b.generatorCall(); call != nil && !sort.Global {
		b.refuseGenerator(call, string(inSortBy))
	}
	view := &sortView{block: b, grouped: grouped}
	for i, key := range sortKeys(q) {
		// The keys of ORDER BY or SORT BY come first.
		if view.where = nil; b.nested && q.Limit == nil && q.ClusterBy == nil && i < len(sort.Order) {
			view.where = keepsInnerSorts
		}
		unseen := view.firstUnseen(key)
		switch {
		case unseen == nil:
		case !sort.Global:
			view.refuseUnseen(key, unseen)
		case i < len(sort.Order) && !view.refuseLost(sort.Order[i].Expr):
			view.needOptimizerFor(unseen)
		}
	}
}

// sortKeys returns the keys of all the sort clauses, those of ORDER BY first.
func sortKeys(q *ast.Query) (keys []ast.Expr) {
	for _, order := range []*ast.Ordering{q.OrderBy, q.SortBy} {
		for i := 0; order != nil && i < len(order.Items); i++ {
			keys = append(keys, order.Items[i].Expr)
		}
	}
	for _, clause := range []*ast.Keys{q.ClusterBy, q.DistributeBy} {
		if clause != nil {
			keys = append(keys, clause.Exprs...)
		}
	}
	return keys
}

func (b *block) generatorCall() *ast.Call {
	if len(b.sel.Items) == 1 {
		if call, ok := ast.Unparen(b.sel.Items[0].Expr).(*ast.Call); ok && kindOf(call.Name, b.session) == hive.Table {
			return call
		}
	}
	return nil
}

// readList reads the select list, once. After grouping, a selected key goes by any of its names.
func (v *sortView) readList() {
	if v.spellings != nil || v.sel == nil {
		return
	}
	v.spellings, v.qualifiers = map[[2]string]bool{}, map[string][]string{}
	for _, field := range v.selected.fields {
		if v.kept.add(field.Column.Value(), true); field.Column.Expr != nil {
			v.kept.add(field.Column.Expr, true)
		}
		item, _ := field.Node.(*ast.SelectItem)
		if item == nil {
			continue
		}
		name, isColumn := ast.Unparen(item.Expr).(*ast.Column)
		switch {
		case isColumn && (v.grouped || v.sel.Distinct):
			v.spellings[[2]string{anyQualifier, name.BareName()}] = true
		case !isColumn && item.Alias == nil || isColumn && v.isPattern(name.Parts[len(name.Parts)-1]):
			v.spellings[[2]string{anyQualifier, field.Name}] = true
		}
		if qualifier := v.qualifierOf(field); qualifier != "" {
			v.spellings[[2]string{qualifier, field.Name}] = true
			if known := v.qualifiers[field.Name]; len(known) < 2 && !slices.Contains(known, qualifier) {
				v.qualifiers[field.Name] = append(known, qualifier)
			}
		}
	}
}

const anyQualifier = "*"

// qualifierOf returns the qualifier that a selected column keeps, or "".
func (b *block) qualifierOf(field Field) string {
	item := field.Node.(*ast.SelectItem)
	switch node := ast.Unparen(item.Expr).(type) {
	case *ast.Column:
		if item.Alias == nil && len(node.Parts) > 1 {
			return node.Parts[len(node.Parts)-2].Name
		}
	case *ast.Star:
		if len(node.Qualifier) > 0 {
			return node.Qualifier[len(node.Qualifier)-1].Name
		}
		for _, rel := range b.scope.holders(field.Name) {
			if rel.named(field.Name) == field.Column {
				return rel.alias
			}
		}
	}
	return ""
}

// firstUnseen returns the first name or call in a key that only the block's input could give, or nil.
func (v *sortView) firstUnseen(key ast.Expr) (unseen ast.Expr) {
	ast.Inspect(key, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Column:
			if unseen == nil && !v.sees(node) {
				unseen = node
			}
			return false
		case *ast.Call:
			if unseen == nil && (node.Over != nil || kindOf(node.Name, v.session) == hive.Aggregate) {
				unseen = node
			}
		case *ast.Query:
			return false
		}
		return unseen == nil
	})
	return unseen
}

func (v *sortView) sees(name *ast.Column) bool {
	first := name.Parts[0].Name
	if len(v.scope.relations) < 2 && v.selected.named(first) != nil {
		return true
	}
	v.readList()
	if holders := v.qualifiers[first]; len(name.Parts) == 1 && len(holders) > 1 {
		v.reject(Rejection{Topic: Structure, Span: name.Span(), Subject: "ambiguous " + first, Basis: v.selected.basis, Where: v.where,
			Message: first + " is selected from both " + holders[0] + " and " + holders[1] + ", so Hive rejects it as an ambiguous key. Put the table's alias before it."})
	}
	if slices.ContainsFunc(name.Parts, func(part *ast.Ident) bool { return part.Hole || isVirtual(part.Name) }) || v.selected.named(first) != nil || v.spellings[[2]string{anyQualifier, first}] {
		return true
	}
	return len(name.Parts) > 1 && (v.spellings[[2]string{first, name.Parts[1].Name}] || v.spellings[[2]string{anyQualifier, name.Parts[1].Name}])
}

// refuseUnseen rejects a key of SORT BY, DISTRIBUTE BY or CLUSTER BY that the select list does not pass on.
func (v *sortView) refuseUnseen(key, unseen ast.Expr) {
	name, ok := unseen.(*ast.Column)
	if !ok {
		return // checkCall has reported it
	}
	if len(name.Parts) == 1 && ast.Unparen(key) == unseen {
		if !v.reported && (v.where == nil || v.where(v.session)) {
			v.reported = true
			v.report(Problem{Kind: UnselectedKey, Node: name, Name: name.BareName()})
		}
		return
	}
	advice := "Select it, or use its alias."
	if v.selected.named(name.BareName()) != nil {
		advice = "Write " + name.BareName() + " without its qualifier."
	}
	v.refuseOn(v.where, name, "unselected "+name.BareName(), "Hive sorts and distributes the select list's output, which has no column "+name.Dotted()+", so it rejects this key. "+advice)
}

// refuseLost rejects an ORDER BY key with a column that the rows have lost by then, and reports whether it did.
func (v *sortView) refuseLost(key *Expr) bool {
	rejections := len(v.query.Rejections)
	key.rewrite(func(part *Expr) *Expr {
		name, isName := part.Node.(*ast.Column)
		switch _, isKept := v.kept.find(part); {
		case isKept || part.own:
			return part
		case !isName || part.Kind != ColumnRef || part.Column.Op == nil:
		case v.sel.Distinct || v.sel.Transform != nil || v.generatorCall() != nil:
			v.refuseOn(v.where, name, "unselected "+name.BareName(), "The rows no longer have "+name.Dotted()+" when they are sorted, so Hive rejects it in ORDER BY. Select it, or use its alias.")
		case v.grouped && v.keysSure && v.ungrouped(part.Column) && !v.mayBeKey(part.Column):
			v.refuseUngrouped(v.where, name, name.BareName(), string(inOrderBy))
		}
		return nil
	})
	return len(v.query.Rejections) > rejections
}

func (v *sortView) needOptimizerFor(unseen ast.Expr) {
	need := optimizerNeed{what: "an ORDER BY key that is not in the select list's output", advice: "Select it, and use its alias.", since: hive.V30, where: v.where}
	switch node := unseen.(type) {
	case *ast.Column:
		if v.selected.named(node.BareName()) != nil {
			need.advice = "Write " + node.BareName() + " without its qualifier."
		}
	case *ast.Call:
		if node.Over == nil && !v.grouped && slices.ContainsFunc(v.selected.fields, func(f Field) bool { return f.Column.Expr == nil || !f.Column.Expr.Constant() }) {
			v.refuseOn(v.where, node, node.Name, "Hive rejects the aggregate "+node.Name+"() in ORDER BY, because the select list is not in GROUP BY. Add GROUP BY.")
			return
		}
	}
	v.needOptimizer(Structure, unseen, need)
}

// checkSetSort checks the keys that sort a set operation, which see only its columns.
func (b *block) checkSetSort(q *ast.Query) {
	if _, ok := q.Body.(*ast.SetOp); !ok {
		return
	}
	for _, key := range sortKeys(q) {
		if name, ok := (&sortView{block: b}).firstUnseen(key).(*ast.Column); ok {
			// On Hive 1.1 the clause belongs to the last branch.
			b.reject(Rejection{Topic: Structure, Span: name.Span(), Subject: "unselected " + name.BareName(), Basis: b.selected.basis,
				Where:   func(s session.Session) bool { return s.Profile().ForkedFrom() > hive.V11 },
				Message: "This clause sorts the whole set operation, whose output has no column " + name.Dotted() + ", so Hive rejects it. Use a name from the first branch."})
		}
	}
}

// checkOrderPosition checks a number in ORDER BY. From Hive 3 positions are left to the optimizer while
// that is switched on, and Hive 3 takes a number that is out of range for a constant.
func (b *block) checkOrderPosition(key *Expr, fields []Field) {
	early := func(s session.Session) bool {
		return ordersByPosition(s) && (s.Version() < hive.V30 || optimizerOff(s))
	}
	b.checkPosition(key, fields, func(s session.Session) bool { return early(s) || ordersByPosition(s) && b.optimizedHive4(s) })
	if b.sel != nil && slices.ContainsFunc(b.sel.Items, func(item *ast.SelectItem) bool { return ast.IsStar(item.Expr) }) {
		b.refuseOn(early, key.Node, "position "+key.Text, "Hive rejects a position in ORDER BY after a * in the select list. Name the key.")
	}
}
