package plan

import (
	"slices"

	"hadvise/advisor/hive"
	"hadvise/advisor/query"
)

// moveConditions applies a condition on one subquery's results before the join, where it bears on the
// optimizer's estimates.
func (p *planner) moveConditions(frame *query.Frame, where *query.Filter, inputs []*link) {
	for _, e := range p.unpushed(frame, where.Conditions) {
		info := p.info(p.valueOf(frame, e))
		at := slices.IndexFunc(inputs, func(l *link) bool { return l.firstNode <= info.first && info.last <= l.lastNode })
		if at < 0 || inputs[at].kind != query.Inner {
			continue
		}
		if p.moved == nil {
			p.moved = map[*query.Expr]bool{}
		}
		p.moved[e], inputs[at].input = true, p.filterBy(frame, where, inputs[at].input, []*query.Expr{e})
	}
}

// makeInnerJoins makes an inner join of a left join whose NULLs a later inner join would drop by its key.
func (p *planner) makeInnerJoins(links []*link) {
	var keyed []int
	for _, l := range slices.Backward(links[:min(len(links), maxFactors)]) {
		if l.kind == query.LeftOuter && l.op.Subquery == query.NoSubquery && slices.ContainsFunc(keyed, l.holds) {
			l.kind = query.Inner
		}
		if l.kind != query.Inner {
			continue
		}
		for _, k := range l.left {
			if p.info(k).column != nil {
				keyed = append(keyed, p.info(k).first)
			}
		}
	}
}

// applySemiJoinRule models HiveSemiJoinRule, for a join to a subquery's distinct keys from which nothing else is read.
// An inner join becomes a semi join, which saves the subquery's shuffle. A left join has no effect, and
// the result reports that it can be dropped.
func (p *planner) applySemiJoinRule(l *link) (needless bool) {
	n := l.input
	for n.kind == projectNode || n.kind == filterNode {
		n = n.input()
	}
	op, ok := n.op.(*query.Aggregate)
	if !ok || n.kind != groupNode || len(op.Calls) > 0 || n.grouping.sets > 0 || !p.since(hive.V23) {
		return false
	}
	if l.kind != query.LeftSemi {
		if l.swapped && !p.since(hive.V40) {
			return false
		}
		if l.op.Subquery != query.NoSubquery || l.kind != query.Inner && l.kind != query.LeftOuter ||
			!sameSet(n.grouping.keys, l.right) || !p.onlyKeysRead(l.op, op) {
			return false
		}
		if l.kind == query.LeftOuter {
			return true
		}
	}
	l.kind, l.input = query.LeftSemi, n.grouping.input
	return false
}

// onlyKeysRead reports whether nothing but the grouping and the join reads the join's right keys.
func (p *planner) onlyKeysRead(join *query.Join, grouping *query.Aggregate) bool {
	return len(join.Keys) == len(grouping.Keys) && !slices.ContainsFunc(join.Keys, func(k query.JoinKey) bool {
		c := k.Right.Column
		if c == nil {
			return true
		}
		expected := 1
		if slices.ContainsFunc(grouping.Keys, func(key *query.Expr) bool { return key.Column == c }) {
			expected++
		}
		return p.uses().readers[c] > expected
	})
}
