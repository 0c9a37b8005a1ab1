package plan

import (
	"slices"

	"hadvise/advisor/hive"
	"hadvise/advisor/query"
	"hadvise/advisor/session/key"
)

// spareNodes is how many nodes the expansion of CTEs and views may add to a statement's own.
const spareNodes = 50 * MaxStages

// lower builds the nodes for op, as Hive's SemanticAnalyzer does, and returns the last.
func (p *planner) lower(frame *query.Frame, op query.Op) *node {
	if op.Info().Consumers > 1 && frame == p.q.Root {
		if n := p.lowered.Get(frame, op); n != nil {
			return n
		}
		defer func(cbo bool) { p.cbo = cbo }(p.cbo)
		p.cbo = p.optimized
	}
	if frame == nil || p.breaks > MaxStages || len(p.nodes) > spareNodes+4*len(p.q.Ops) {
		p.plan.Truncated = true
		return p.add(truncatedNode, op)
	}
	n := p.lowerOnce(frame, op)
	if !n.shared && !n.empty && n.kind != truncatedNode {
		p.settle(n, frame, op)
	}
	p.lowered.Set(frame, op, n)
	n.shared = n.shared || op.Info().Consumers > 1 && frame == p.q.Root
	return n
}

// settle notes that a node yields just what an operator does.
func (p *planner) settle(n *node, frame *query.Frame, op query.Op) {
	n.data = p.est.In(frame, op)
	n.hive = p.withColumns(n.hive, n.data)
}

func (p *planner) lowerOnce(frame *query.Frame, op query.Op) *node {
	switch op := op.(type) {
	case *query.Scan:
		return p.lowerScan(frame, op)
	case *query.Values:
		n := p.add(valuesNode, op)
		n.hive = literalGuess(int64(op.Rows))
		n.calcite.rows = float64(op.Rows)
		return n
	case *query.Ref:
		return p.lowerRef(frame, op)
	case *query.Join:
		return p.lowerJoins(frame, op)
	case *query.SetOp:
		return p.lowerSetOp(frame, op)
	case *query.Aggregate:
		return p.lowerAggregate(frame, op)
	}
	if filter, ok := op.(*query.Filter); ok {
		if join, ok := filter.Input().(*query.Join); ok && join.Consumers == 1 {
			p.above = filter
		}
	}
	input := p.lower(frame, op.Info().Input())
	if p.yieldsNothing(op, input) {
		return p.nothing(op)
	}
	switch op := op.(type) {
	case *query.Filter:
		return p.filter(frame, op, input)
	case *query.Window:
		return p.lowerWindow(frame, op, input)
	case *query.Sort:
		return p.lowerSort(frame, op, input)
	case *query.Limit:
		return p.lowerLimit(op, input)
	case *query.LateralView:
		n := p.add(explodeNode, op, input)
		n.hive = n.hive.exploded(op)
		return n
	case *query.Transform:
		return p.add(scriptNode, op, input)
	}
	return p.add(projectNode, op, input)
}

func (p *planner) lowerRef(frame *query.Frame, ref *query.Ref) *node {
	if !p.materializes(ref.Def) {
		return p.lower(frame.Enter(ref), ref.Input())
	}
	if p.materialized[ref.Def] == nil {
		written := p.lower(frame.Enter(ref), ref.Input())
		if p.materialized == nil {
			p.materialized = map[*query.Definition]*node{}
		}
		p.materialized[ref.Def] = written
	}
	p.breaks++
	return p.add(rereadNode, ref, p.materialized[ref.Def])
}

// materializes reports whether Hive writes a CTE to a temporary table in place of expanding it.
func (p *planner) materializes(def *query.Definition) bool {
	threshold, known := p.s.Int(key.MaterializeCTE)
	if def.IsView || !known || threshold < 0 || int64(len(def.Refs)) < threshold {
		return false
	}
	if !p.s.On(keyMaterializeGrouped) {
		return true
	}
	for op := def.Root; len(op.Info().Inputs) == 1; op = op.Info().Input() {
		if _, ok := op.(*query.Aggregate); ok {
			return true
		}
	}
	return false
}

// filter adds a node unless partition pruning has done all the work.
func (p *planner) filter(frame *query.Frame, op *query.Filter, input *node) *node {
	if !slices.ContainsFunc(op.Conditions, testsRows) {
		return input
	}
	var conditions []*query.Expr
	if input.shared {
		conditions = op.Conditions // what one branch of a multi-insert asks for reaches no scan
	} else if p.tez || input.calcite.rows > 0 {
		conditions = slices.DeleteFunc(p.unpushed(frame, op.Conditions), func(e *query.Expr) bool { return p.moved[e] })
	}
	return p.filterBy(frame, op, input, conditions)
}

func (p *planner) filterBy(frame *query.Frame, op query.Op, input *node, conditions []*query.Expr) *node {
	n := p.add(filterNode, op, input)
	n.conditions = conditions
	n.hive, n.calcite = p.withColumns(p.guessFilter(n.hive, frame, conditions), n.data), n.calcite.filtered(conditions, n.calcite.rows)
	return n
}

// testsRows reports whether a condition needs more than partition columns.
func testsRows(condition *query.Expr) bool {
	partitions, others := false, !condition.Deterministic()
	condition.EachColumn(func(c *query.Column) {
		if c.Origin().Partition {
			partitions = true
		} else {
			others = true
		}
	})
	return others || !partitions && !alwaysTrue(condition)
}

// alwaysTrue recognises the TRUE and 1=1 with which generated SQL starts a WHERE clause.
func alwaysTrue(e *query.Expr) bool {
	return e.Kind == query.Literal && e.Text == "true" || e.Func == "=" && e.Args[0].Equal(e.Args[1])
}

func (p *planner) lowerWindow(frame *query.Frame, op *query.Window, input *node) *node {
	if p.cbo && !p.uses().needs(frame, op) && (frame.Ref == nil || !p.materializes(frame.Ref.Def)) {
		return input
	}
	partition := distinct(p.valuesOf(frame, op.Partition))
	if len(partition) == 0 {
		partition = []value{p.values.add(valueInfo{first: -1, last: -1, constant: true})}
	}
	shuffled := p.shuffle(input, exchange{
		Use:       Use{ForWindow, op},
		sort:      distinct(slices.Concat(partition, p.sortValues(frame, op.Order))),
		partition: partition,
		oneKey:    p.allConstant(partition),
	})
	return p.add(windowNode, op, shuffled)
}

func (p *planner) sortValues(frame *query.Frame, keys []query.SortKey) []value {
	list := make([]value, len(keys))
	for i, k := range keys {
		list[i] = p.valueOf(frame, k.Expr)
	}
	return list
}

func (p *planner) lowerSort(frame *query.Frame, op *query.Sort, input *node) *node {
	ex := exchange{Use: Use{ForSort, op}, sort: p.sortValues(frame, op.Order), partition: p.valuesOf(frame, op.Distribute)}
	switch {
	case len(op.Distribute) > 0:
		ex.Purpose, ex.oneKey = ForDistribute, p.allConstant(ex.partition)
		if op.Nested && p.s.On(keyDropSubqueryOrder) && !p.limited(op) && !slices.Equal(ex.sort, ex.partition) {
			ex.sort = nil
		}
	case len(op.Order) == 1 && op.Order[0].Expr.Column != nil && op.Order[0].Expr.Column.Name == "row__id" && !op.Global:
		// UPDATE and DELETE sort by it, in the shuffle that the sink adds.
		return input
	case p.dropsSort(op, input, ex.sort):
		return input
	case op.Global:
		ex.Purpose, ex.reducers = ForOrder, 1
		if !p.tez && p.s.On(keyParallelOrder) && p.number(key.Reduces) > 1 && input.plainScan() != nil {
			ex.reducers = 0
		}
	}
	return p.shuffle(input, ex)
}

// dropsSort reports whether Hive finds a sort needless.
func (p *planner) dropsSort(op *query.Sort, input *node, keys []value) bool {
	if p.dropsOrder(op) {
		return true
	}
	varies := func(k value) bool { return !p.isConstant(k) && (!p.since(hive.V31) || !p.pinned(input, k)) }
	return p.cbo && (p.since(hive.V23) && op.Global && !slices.ContainsFunc(keys, varies) || p.since(hive.V40) && input.data.OneRow())
}

// dropsOrder reports whether Hive ignores a subquery's order, which from Hive 4 on only Calcite does.
func (p *planner) dropsOrder(op *query.Sort) bool {
	return op.Nested && p.s.On(keyDropSubqueryOrder) && (p.cbo || !p.since(hive.V40)) && !p.limited(op)
}

// limited reports whether a LIMIT belongs to the sort. It would be the next operator.
func (p *planner) limited(op *query.Sort) bool {
	limit, ok := p.q.Ops[op.ID+1].(*query.Limit)
	return ok && sortBelow(limit) == op
}

// sortBelow returns the sort of the same query block as a LIMIT, or nil.
func sortBelow(limit *query.Limit) *query.Sort {
	sort, _ := limit.Input().(*query.Sort)
	return sort
}

// computes reports whether a select list does more than pass columns on.
func computes(op *query.Project) bool {
	return slices.ContainsFunc(op.Fields, func(field query.Field) bool { return field.Column.Op == op && field.Column.Used })
}
