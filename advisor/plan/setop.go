package plan

import (
	"slices"

	"hadvise/advisor/query"
	"hadvise/advisor/stats"
	"hadvise/sqlsets/ast"
)

func (p *planner) lowerSetOp(frame *query.Frame, op *query.SetOp) *node {
	if op.Kind == query.Union {
		return p.lowerUnion(frame, op)
	}
	// Hive counts the rows of each branch of an INTERSECT or EXCEPT, and compares the counts after a union.
	n := p.union(frame, op, p.countedBranches(frame, op))
	p.lowered.Set(frame, op, n)
	n = p.add(filterNode, op, p.group(n, grouping{op: op, keys: p.fieldValues(frame, op.Fields)}))
	if op.Kind == query.Intersect && !op.All {
		// The test is that the count equals the number of branches.
		n.hive, n.calcite.rows = n.hive.oneValue(), min(n.calcite.rows, 1)
	}
	return n
}

// countedBranches also takes the branches of an INTERSECT on the left, which Calcite merges into op.
func (p *planner) countedBranches(frame *query.Frame, op *query.SetOp) []*node {
	var counted []*node
	for i, branch := range op.Inputs {
		if inner, ok := branch.(*query.SetOp); ok && op.Kind == query.Intersect && inner.Kind == op.Kind && inner.All == op.All {
			counted = append(counted, p.countedBranches(frame, inner)...)
			continue
		}
		input := p.lower(frame, branch)
		counted = append(counted, p.group(input, grouping{op: op, keys: p.fieldValues(frame, op.Branches[i])}))
	}
	return counted
}

// lowerUnion removes duplicates after each UNION DISTINCT in a chain. The query has an Aggregate only
// for the last.
func (p *planner) lowerUnion(frame *query.Frame, op *query.SetOp) *node {
	var operators []ast.SetOperator
	if chain, ok := op.Node.(*ast.SetOp); ok && op.Input().Info().Node != op.Node {
		operators = chain.Ops[:len(op.Inputs)-2]
	}
	p.unions++
	defer func() { p.unions-- }()
	var inputs []*node
	for i, branch := range op.Inputs {
		inputs = append(inputs, p.lower(frame, branch))
		if i > 0 && i <= len(operators) && !operators[i-1].All && p.breaks <= MaxStages {
			inputs = []*node{p.group(p.union(frame, op, slices.Clip(inputs)), grouping{op: op, keys: []value{p.unique()}})}
		}
	}
	if inputs = slices.DeleteFunc(inputs, (*node).isNothing); len(inputs) == 0 {
		return p.nothing(op)
	}
	if len(inputs) == 1 {
		return inputs[0]
	}
	return p.union(frame, op, inputs)
}

func (p *planner) union(frame *query.Frame, op query.Op, inputs []*node) *node {
	n := p.add(unionNode, op, inputs...)
	branches := make([]*stats.Relation, len(inputs))
	for i, input := range inputs {
		branches[i] = input.data
	}
	n.data = stats.Union(branches...)
	if set, ok := op.(*query.SetOp); ok && set.Kind == query.Union && len(inputs) == len(set.Inputs) {
		n.data = p.est.In(frame, op)
	}
	n.hive = p.withColumns(p.guessUnion(n), n.data)
	for _, input := range inputs[1:] {
		n.calcite = calciteEstimate{rows: n.calcite.rows + input.calcite.rows, columns: input.calcite.columns, cost: n.calcite.cost + input.calcite.cost}
	}
	return n
}

func (p *planner) fieldValues(frame *query.Frame, fields []query.Field) []value {
	list := make([]value, len(fields))
	for i, field := range fields {
		list[i] = p.valueOf(frame, field.Column.Value())
	}
	return list
}
