package query

import (
	"fmt"
	"slices"
	"strings"

	"hadvise/advisor/estimate"
	"hadvise/advisor/hive"
	"hadvise/advisor/session"
	"hadvise/advisor/session/key"
	"hadvise/sqlsets/ast"
)

// requireGrouped rejects the first column that e uses outside the keys and aggregates.
func (b *block) requireGrouped(e *Expr, place string) *Expr {
	return b.eachUngrouped(b.grouped(e), func(ref *Expr) {
		if name, ok := ref.Node.(*ast.Column); ok && !b.isSelectAlias(name) {
			b.refuseUngrouped(nil, name, name.BareName(), place)
		}
	})
}

// isSelectAlias reports a name that is an alias of the select list. Without a schema, it may have been taken for a column.
func (b *block) isSelectAlias(name *ast.Column) bool {
	if b.itemAliases == nil {
		b.itemAliases = map[string]bool{}
		for _, item := range b.sel.Items {
			b.itemAliases[nameOf(item.Alias, "")] = true
		}
	}
	return len(name.Parts) == 1 && b.itemAliases[name.BareName()]
}

func (b *block) refuseUngrouped(where sessionTest, node ast.Node, name, place string) {
	b.refuseOn(where, node, "ungrouped "+name, "Hive rejects "+name+" in "+place+", because it is not in GROUP BY. Group by it, or put it in an aggregate such as max().")
}

func (b *block) noteSpelling(key *Column, node ast.Expr) {
	if b.keySpellings == nil {
		b.keySpellings = map[*Column][]ast.Expr{}
	}
	if node != nil {
		b.keySpellings[key] = append(b.keySpellings[key], node)
	}
}

// checkSpelling rejects the use of a computed key with other qualifiers than in GROUP BY. Hive finds a key by its text.
func (b *block) checkSpelling(use *Expr) {
	key := use.Column.Expr
	if !b.keysSure || use.Node == nil || key.HasHole() || !slices.ContainsFunc(key.Args, func(arg *Expr) bool { return b.grouped(arg).anyColumn(b.ungrouped) }) {
		return
	}
	used := qualifiersIn(use.Node)
	if !slices.ContainsFunc(b.keySpellings[use.Column], func(node ast.Expr) bool { return slices.Equal(qualifiersIn(node), used) }) {
		b.refuse(use.Node, "key's spelling", "Hive finds a computed key by its text, and GROUP BY qualifies the columns of this one differently. "+
			"So it rejects this as not in GROUP BY. Write it the same way in both places.")
	}
}

// qualifiersIn returns the number of parts in each name of an expression.
func qualifiersIn(node ast.Expr) (parts []int) {
	ast.Inspect(node, func(node ast.Node) bool {
		name, isName := node.(*ast.Column)
		if isName {
			parts = append(parts, len(name.Parts))
		}
		return !isName
	})
	return parts
}

// checkGroupedRest checks that the stars and windows of a select list use only keys and aggregates.
func (b *block) checkGroupedRest(list *selectList) {
	if !b.keysSure {
		return
	}
	if b.aggregate.GroupingSets > 0 {
		b.checkAggregatedKeys()
	}
	for i, field := range list.fields {
		if c := field.Column; list.values[i] == nil && !c.Star && b.ungrouped(c) && !b.mayBeKey(c) {
			b.reject(Rejection{Topic: Structure, Span: field.Node.Span(), Subject: "ungrouped *", Basis: list.basis,
				Message: "This stands for " + field.Name + " too, which is not in GROUP BY, so Hive rejects it. Select only keys and aggregates."})
			break
		}
	}
	for _, call := range b.windows {
		operands := slices.Concat(call.column.Expr.Args, call.partition)
		for _, key := range call.order {
			operands = append(operands, key.Expr)
		}
		for _, e := range operands {
			if !e.CallsUserCode() {
				b.requireGrouped(e, "this window")
			}
			b.checkWindowAlias(e)
		}
	}
}

// checkWindowAlias rejects an aggregate's alias as a window's key. Hive accepts it only in a block with HAVING.
func (b *block) checkWindowAlias(key *Expr) {
	name, ok := key.Node.(*ast.Column)
	if ok && b.sel.Having == nil && key.Kind == ColumnRef && b.aliased[name.BareName()] == key.Column && b.inKeys[name.BareName()] == nil {
		b.refuse(name, "ungrouped "+name.BareName(), "Hive does not know the select alias "+name.BareName()+" in a window of the same list, and rejects it. Repeat the aggregate here.")
	}
}

// checkDistinct checks SELECT DISTINCT in a block that aggregates.
func (b *block) checkDistinct(listAggregates bool) {
	switch at := (&ast.Base{At: b.sel.DistinctSpan}); {
	case b.sel.GroupBy != nil:
		b.needOptimizer(Structure, at, optimizerNeed{what: "SELECT DISTINCT with GROUP BY", advice: "Group in a subquery.", where: since(hive.V40)})
	case listAggregates && !b.scope.hidden:
		b.refuseOn(before(hive.V40), at, "DISTINCT", "Hive rejects an aggregate in SELECT DISTINCT. Without GROUP BY there is only one row, so remove DISTINCT.")
	}
}

// checkHaving checks HAVING as a whole, once the keys and aggregates are known.
func (b *block) checkHaving(conditions []*Expr, list *selectList) {
	sel := b.sel
	switch {
	case sel.Distinct || b.scope.hidden:
	case sel.GroupBy != nil || b.aggregate != nil:
		if sel.GroupBy == nil {
			b.needOptimizer(Structure, sel.Having, optimizerNeed{what: "HAVING without GROUP BY", advice: "Aggregate in a subquery, and filter it with WHERE."})
		}
		for _, use := range b.havingAliases {
			b.checkHavingAlias(use)
		}
	case !slices.ContainsFunc(slices.Concat(conditions, list.values), mayAggregate) && !slices.ContainsFunc(sel.Items, mayHideCall):
		b.refuse(sel.Having, "HAVING", "Hive rejects HAVING without GROUP BY or an aggregate. Write WHERE, in an outer query if it tests a select alias.")
	}
}

func mayAggregate(e *Expr) bool { return e != nil && (e.CallsUserCode() || e.traits&usesBareHole != 0) }

// checkHavingAlias rejects an alias unless it names just a key or an aggregate: HAVING runs before the select list.
func (b *block) checkHavingAlias(use aliasUse) {
	name, value := use.node.BareName(), b.grouped(use.value)
	if b.sel.GroupBy == nil {
		b.refuse(use.node, "HAVING", "Hive rejects a select alias in HAVING without GROUP BY. Repeat the aggregate, or filter in an outer query.")
		return
	}
	if value.Kind == ColumnRef {
		if _, isWindow := value.Column.Op.(*Window); !isWindow || value.Column.Op.Info().Node != nil {
			return
		}
	}
	if b.keysSure && !value.own && value.Kind != Hole && b.inKeys[name] == nil {
		b.refuse(use.node, "ungrouped "+name, "Hive knows an alias in HAVING only if it names a plain key or aggregate, so it rejects "+name+
			" as not in GROUP BY. Repeat the expression, or filter in an outer query.")
	}
}

// checkPosition checks a number in GROUP BY or ORDER BY, for the sessions that read it as a position.
func (b *block) checkPosition(key *Expr, fields []Field, byPosition sessionTest) {
	n, _ := key.integer()
	if _, plain := key.Node.(*ast.Literal); plain && !HasStar(fields) && (n < 1 || n > int64(len(fields))) {
		b.refuseOn(byPosition, key.Node, "position "+key.Text, fmt.Sprintf("Hive reads %d in %s as a position, and rejects it because the select list has %s. Name the key.",
			n, b.at, estimate.Count(int64(len(fields)), "column")))
	}
}

func (b *block) checkGroupPosition(key *Expr, list *selectList) {
	n, _ := key.integer()
	if field := atPosition(key, list.fields); field == nil {
		b.checkPosition(key, list.fields, groupsByPosition)
	} else if list.values[n-1] == nil && n > int64(len(b.sel.Items)) {
		b.refuseOn(groupsByPosition, key.Node, "position "+key.Text, "Hive counts * as one position in GROUP BY, and rejects "+key.Text+". Name the keys.")
	} else if value := list.values[n-1]; value != nil && value.anyColumn(func(c *Column) bool { return c.Op == b.aggregate && !b.aggregate.isKey[c] }) {
		b.refuseOn(groupsByPosition, key.Node, "position "+key.Text, "Position "+key.Text+" holds an aggregate, which Hive rejects in GROUP BY. Leave it out.")
	}
}

// maxGroupingKeys is the number of bits in grouping__id.
const maxGroupingKeys = 64

// checkGroupingSets checks ROLLUP, CUBE and GROUPING SETS, once their keys are bound.
func (b *block) checkGroupingSets(clause *ast.GroupBy) {
	op := b.aggregate
	if len(op.Keys) > maxGroupingKeys {
		b.refuseOn(since(hive.V30), clause, "grouping keys", fmt.Sprintf("Hive rejects grouping sets over more than %d keys, and these have %d. Group by fewer keys.", maxGroupingKeys, len(op.Keys)))
	}
	if len(clause.Sets) > 0 && !slices.ContainsFunc(clause.Sets, func(set *ast.Tuple) bool { return len(set.Items) > 0 }) {
		b.refuse(clause, "empty sets", "Hive rejects GROUPING SETS that are all empty. To aggregate all rows, leave out GROUP BY.")
	}
	if b.session.Off(key.MapAggregation) {
		b.refuse(clause, key.MapAggregation, "Hive rejects ROLLUP, CUBE and GROUPING SETS under "+key.MapAggregation+"=false. Set it to true for this statement.")
	}
	if limit, known := b.session.Int(key.GroupingSetsPerJob); known && int64(op.GroupingSets) > limit && b.session.On(key.SkewInData) && !op.HasDistinctCall() {
		b.reject(Rejection{Topic: Structure, Span: clause.Span(), Subject: key.SkewInData, Setting: key.GroupingSetsPerJob,
			Message: fmt.Sprintf("Hive rejects %d grouping sets under %s=true, since %s is %d. Switch the first setting off for this statement.",
				op.GroupingSets, key.SkewInData, key.GroupingSetsPerJob, limit)})
	}
}

// checkSetMember rejects a member of a grouping set that GROUP BY does not list. Hive compares their text.
func (b *block) checkSetMember(member *Expr, listed exprSet[*Expr]) {
	if len(listed) == 0 || !b.keysSure || member.HasHole() || member.anyColumn(func(c *Column) bool { return c.missing }) {
		return
	}
	if key, ok := listed.find(member); !ok || qualified(key.Node) != qualified(member.Node) {
		b.refuse(member.Node, "grouping set", "Hive rejects this member of a grouping set, because GROUP BY has no key that is spelled the same. Add it there.")
	}
}

func qualified(node ast.Expr) bool {
	name, ok := node.(*ast.Column)
	return ok && len(name.Parts) > 1
}

// checkAggregatedKeys rejects an aggregate of a key that some grouping sets leave out. The optimizer gets
// round that by computing the argument first, unless it is the key itself.
func (b *block) checkAggregatedKeys() {
	q := b.query
	for _, call := range b.aggregate.Calls {
		isKey := slices.ContainsFunc(call.Args, func(arg *Expr) bool { return b.aggregate.isKey[b.grouped(arg).Column] })
		if isKey || call.anyColumn(func(c *Column) bool { return b.inKeys[c.Name] == c }) {
			b.refuseOn(func(s session.Session) bool { return s.Version() < hive.V40 && (isKey || !q.Optimized(s)) }, call.Node, "aggregated key",
				"Hive rejects an aggregate of a key of ROLLUP, CUBE or GROUPING SETS (error 10210). Select the column twice in a subquery, and aggregate the copy.")
		}
	}
}

// checkGroupingCall checks that grouping() asks about keys.
func (b *block) checkGroupingCall(call *Expr) {
	if b.aggregate != nil && !b.keysSure || b.scope.hidden {
		return
	}
	for _, arg := range call.Args {
		if c := b.grouped(arg).Column; arg.Node != nil && (b.aggregate == nil || c != nil && !c.missing && !b.aggregate.isKey[c] && !b.mayBeKey(c)) {
			b.refuse(arg.Node, "grouping()", "Hive rejects this argument of grouping(), because it is not a key of GROUP BY. Pass one of the keys.")
		}
	}
}

// checkGroupingID rejects grouping__id in a block without grouping sets.
func (b *block) checkGroupingID(name *ast.Column) {
	if b.sel != nil && (b.sel.GroupBy == nil || b.sel.GroupBy.Kind == ast.Plain) && !b.scope.hidden && len(b.scope.stars()) == 0 {
		b.refuse(name, name.BareName(), "Hive has "+strings.ToUpper(name.BareName())+" only beside ROLLUP, CUBE or GROUPING SETS, and rejects it here. Add one of them, or remove it.")
	}
}
