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
		if p.cbo && p.s.Version() == session.Version23 && slices.ContainsFunc(op.Keys, castsKey) {
			// Hive 2 joins to the distinct values, and a cast keeps it from making that a semi join.
			l.kind, l.input = query.Inner, p.group(l.input, grouping{op: op, keys: slices.Clone(l.right)})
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
	if len(l.left) == 0 {
		l.kind = query.Inner
	}
	if l.input.flow.oneRow() || aggregatesAll(l.op.Inputs[1]) {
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
	count := &link{op: l.op, frame: l.frame, kind: query.Inner, apart: l.apart, firstNode: len(p.nodes)}
	if p.cbo && len(l.left) > skip {
		count.kind, count.left, count.right = query.LeftOuter, l.left[skip:], l.right[skip:]
	}
	count.input = p.group(p.lower(l.frame, l.op.Inputs[1]), grouping{op: l.op, keys: slices.Clone(count.right)})
	return count
}
