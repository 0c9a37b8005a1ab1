package query

import (
	"slices"
	"strconv"

	"hadvise/advisor/hive"
	"hadvise/sqlsets/ast"
)

// setOp resolves a chain of set operations from the left. A run of unions becomes one operator, which ends
// at the last UNION DISTINCT: that one removes the duplicates of all before it.
func (r *resolver) setOp(node *ast.SetOp, in input) output {
	nested := r.nested
	branch := func(i int) output {
		r.nested = true
		s := in.scope.fork()
		out := r.body(node.Operands[i], input{op: in.op, scope: s})
		r.nested, in.scope.correlated = nested, append(in.scope.correlated, s.correlated...)
		return out
	}
	out := branch(0)
	for start := 0; start < len(node.Ops); {
		end := runEnd(node.Ops, start)
		branches := append(make([]output, 0, end-start+1), out)
		for i := start + 1; i <= end; i++ {
			next := branch(i)
			if !HasStar(out.fields) && !HasStar(next.fields) && len(next.fields) != len(out.fields) &&
				!r.mayAddColumns(node.Operands[0]) && !r.mayAddColumns(node.Operands[i]) {
				r.report(Problem{Kind: UnevenBranches, Node: node.Operands[i], Basis: lessTrusted(out.basis, next.basis),
					Name: strconv.Itoa(len(next.fields)) + " columns, and the first has " + strconv.Itoa(len(out.fields))})
			}
			branches = append(branches, next)
		}
		out, start = r.combine(node, node.Ops[end-1], branches), end
	}
	return out
}

// mayAddColumns reports a branch with a variable after an item of its select list, as in "id ${more}".
func (r *resolver) mayAddColumns(branch ast.Node) bool {
	sel, ok := branch.(*ast.Select)
	return ok && sel.From != nil && slices.ContainsFunc(r.looseHoles, func(hole *ast.Hole) bool {
		return sel.Span().Start < hole.Span().Start && hole.Span().Start < sel.From.Span().Start
	})
}

// runEnd returns the end of the run of operators from start that one SetOp can do.
func runEnd(ops []ast.SetOperator, start int) int {
	end, lastDistinct := start, 0
	for end < len(ops) && ops[end].Kind == ast.Union {
		if end++; !ops[end-1].All {
			lastDistinct = end
		}
	}
	if lastDistinct > 0 {
		return lastDistinct
	}
	return max(end, start+1)
}

// fork returns a scope with the same names, to which a branch can add its own.
func (s *scope) fork() *scope {
	return &scope{relations: slices.Clip(s.relations), using: slices.Clip(s.using), outer: s.outer, hidden: s.hidden, nesting: s.nesting, repeats: s.repeats, sharedAlias: s.sharedAlias}
}

func (r *resolver) combine(node *ast.SetOp, operator ast.SetOperator, branches []output) output {
	r.checkSetOperator(operator)
	r.checkBranchRepeats(branches)
	op := &SetOp{Kind: SetKind(operator.Kind), All: operator.All, Branches: make([][]Field, len(branches))}
	inputs := make([]Op, len(branches))
	for i, branch := range branches {
		inputs[i], op.Branches[i] = branch.op, branch.fields
	}
	first := branches[0]
	op.Fields = slices.Clone(first.fields)
	from := make([][]*Column, len(op.Fields))
	for _, branch := range branches {
		for i, c := range r.aligned(first.fields, branch.fields) {
			from[i] = append(from[i], c)
		}
	}
	for i := range op.Fields {
		op.Fields[i].Column = r.derived(op.Fields[i].Name, op, from[i]...)
		r.unite(op.Fields[i].Column, node)
	}
	out := output{op: r.add(op, node, inputs...), fields: op.Fields, basis: first.basis}
	if op.Kind == Union && !op.All {
		out.op = r.distinct(node, op, op.Fields)
	}
	return out
}

// aligned returns the branch's column for each field of the first branch. Where a star hides positions,
// it assumes that the branches use the same names.
func (r *resolver) aligned(first, branch []Field) []*Column {
	columns := make([]*Column, len(first))
	samePlaces := slices.EqualFunc(first, branch, func(a, b Field) bool { return a.Column.Star == b.Column.Star })
	var rel *relation
	for i, field := range first {
		if samePlaces {
			columns[i] = branch[i].Column
			continue
		}
		if rel == nil {
			rel = newRelation("", branch, nil)
		}
		switch columns[i] = rel.named(field.Name); {
		case columns[i] != nil && !field.Column.Star:
		case len(rel.stars) == 1 && field.Column.Star:
			columns[i] = rel.stars[0]
		case len(rel.stars) == 1:
			columns[i] = r.member(rel.stars[0], field.Name)
		default:
			columns[i] = r.newColumn(field.Name, hive.Type{}, nil)
			useFields(branch)
		}
	}
	return columns
}

func (r *resolver) valuesBody(node *ast.Values) output {
	op := &Values{Rows: len(node.Rows), literal: true}
	for _, row := range node.Rows {
		for _, item := range row.Items {
			_, isLiteral := item.(*ast.Literal)
			op.literal = op.literal && isLiteral
		}
	}
	var fields []Field
	// The first row gives the columns. A hole in it may stand for several.
	for i, item := range node.Rows[0].Items {
		c := r.newColumn("col"+strconv.Itoa(i+1), hive.Type{}, op)
		if i < len(node.Names) && node.Names[i] != nil {
			c.Name = node.Names[i].Name
		}
		if _, c.Star = item.(*ast.Hole); len(node.Rows) == 1 {
			if literal, ok := item.(*ast.Literal); ok {
				c.Expr = r.literal(literal)
				c.Type = c.Expr.Type
			}
		}
		fields = append(fields, Field{Name: c.Name, Column: c})
	}
	if len(fields) == 0 {
		fields = []Field{{Column: r.newStar(op)}}
	}
	return output{op: r.add(op, node), fields: fields}
}
