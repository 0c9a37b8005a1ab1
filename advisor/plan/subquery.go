package plan

import (
	"slices"

	"hadvise/advisor/query"
	"hadvise/advisor/session"
	"hadvise/sqlsets/ast"
)

// subqueryLinks rewrites a subquery's join as Hive does.
func (p *planner) subqueryLinks(l *link) []*link {
	op := l.op
	switch {
	case op.Subquery == query.Scalar:
		return p.scalarLinks(l)
	case l.kind == query.LeftSemi:
		if p.cbo && len(l.left) == 0 && len(op.On) == 0 {
			// Whether there are any rows is one row's worth of knowledge.
			l.input = p.group(l.input, grouping{op: op, keys: []value{p.unique()}})
			l.input.flow, l.input.guess = literalFlow(1).filtered(), literalGuess(1)
		}
		if p.cbo && !p.since(session.Version40) && op.Subquery == query.In && len(l.left) > 0 {
			p.joinDistinct(l)
		}
		return []*link{l}
	}
	links := []*link{l}
	if op.Subquery == query.NotIn || op.Subquery == query.In && p.since(session.Version31) {
		// NOT IN is false for every row once the subquery holds a NULL, so Hive counts those first.
		links = []*link{p.countingLink(l, min(1, len(l.left))), l}
	}
	if p.cbo && op.Subquery == query.NotExists && op.Kind == query.LeftAnti && p.s.On(keyAntiJoin) {
		return links
	}
	if l.kind = query.LeftOuter; p.cbo && !p.alreadyDistinct(l.input, l.right) {
		l.input = p.group(l.input, grouping{op: op, keys: slices.Clone(l.right)})
	}
	return links
}

// joinDistinct writes IN as Hive 2 and 3 do at first: an inner join to the subquery's distinct values.
// It becomes a semi join again if it stays the last join, and in Hive 2 if no key needs a cast.
func (p *planner) joinDistinct(l *link) {
	cast := !p.since(session.Version31) && slices.ContainsFunc(l.op.Keys, castsKey)
	if !cast && (!p.reordersJoins() || p.joins < 2) {
		return
	}
	rows := l.input
	if l.kind = query.Inner; !p.alreadyDistinct(rows, l.right) {
		l.input = p.group(rows, grouping{op: l.op, keys: slices.Clone(l.right)})
	}
	if !cast {
		l.input.beforeDistinct = rows
	}
}

func castsKey(k query.JoinKey) bool {
	return k.Left.Type != "" && k.Right.Type != "" && k.Left.Type != k.Right.Type
}

// scalarLinks adds the check that a scalar subquery yields one row, unless it is an aggregate.
func (p *planner) scalarLinks(l *link) []*link {
	if !p.since(session.Version31) {
		// Hive 2 checks every subquery, in outer joins.
		check := p.countingLink(l, 0)
		check.kind = query.LeftOuter
		return []*link{check, l}
	}
	if len(l.left) == 0 && l.tested {
		l.kind = query.Inner
	}
	if l.input.flow.oneRow() && (p.since(session.Version40) || l.input.kind == limitNode) || aggregatesAll(l.op.Inputs[1]) {
		return []*link{l}
	}
	check := p.countingLink(l, 0)
	l.input.flow = l.input.flow.atMost(1)
	return []*link{check, l}
}

// aggregatesAll reports a query block with aggregates and no GROUP BY of its own.
func aggregatesAll(op query.Op) bool {
	for {
		switch step := op.(type) {
		case *query.Project, *query.Filter:
			op = op.Info().Input()
		case *query.Aggregate:
			_, implied := step.Node.(*ast.Select)
			return implied && !step.Distinct
		default:
			return false
		}
	}
}

// countingLink runs the subquery once more to count its rows, for each value of its keys after the first skip.
func (p *planner) countingLink(l *link, skip int) *link {
	count := &link{op: l.op, frame: l.frame, kind: query.Inner, apart: l.apart}
	if p.cbo && len(l.left) > skip {
		count.kind, count.left, count.right = query.LeftOuter, l.left[skip:], l.right[skip:]
	}
	count.input = p.group(p.lower(l.frame, l.op.Inputs[1]), grouping{op: l.op, keys: slices.Clone(count.right)})
	return count
}
