package query

import "slices"

// These keep the time for pushing conditions down linear in the size of the statement.
// A statement gets baseSteps, and stepsPerPart for each operator and condition. A step is an operator visited or
// a condition carried through one. Once they are spent, a CTE or view that has been expanded is not expanded
// again, conditions do not leave their query block, and an operator takes no more than fewConditions.
const (
	baseSteps     = 50_000
	stepsPerPart  = 20
	fewConditions = 16
)

// budget is a number of steps.
type budget int

// spend reports whether there were steps left.
func (b *budget) spend(steps int) bool {
	*b -= budget(steps)
	return *b >= 0
}

// maxGrowth limits how many nodes a condition may gain as select lists are substituted into it.
const maxGrowth = 500

// condition is a test on its way down to the scans.
type condition struct {
	expr *Expr
	// written is the test where it stands, in clause. It is nil for one that was inferred.
	written *Expr
	clause  Op
	// barrier is the operator that stopped the test. It travels on only to explain why nothing is pruned.
	barrier Op
	// key marks no test, but an expression that a join compares with another table's.
	key bool
	// foreign marks a test from outside a CTE or view that has other uses too.
	foreign bool
	// due is the condition's place in a chain; see dueAt.
	due int
}

func (c condition) live() bool { return c.barrier == nil && !c.key }

// pushed is what reaches an operator from its consumer.
type pushed struct {
	conditions []condition
	// hidden and starves become the Read's Hidden and Starves.
	hidden, starves bool
}

// without returns p without its conditions, but with room for as many conditions.
func (p pushed) without() pushed {
	p.conditions = make([]condition, 0, len(p.conditions))
	return p
}

type pusher struct {
	query     *Query
	costBased bool
	// Inferring conditions across join keys has steps of its own, so that it cannot hold up the written ones.
	carrying, inferring budget
	expanded            map[*Definition]bool
	// waiting gathers the conditions of an operator's consumers until all have come.
	waiting map[Op][]pushed
}

// pushDown carries each condition of a bound query as far towards the scans as Hive does. It records the
// Frames and Reads, and the keys and kinds that joins get from the conditions above them.
func pushDown(q *Query, costBased bool) {
	parts := len(q.Ops)
	for _, op := range q.Ops {
		if filter, ok := op.(*Filter); ok {
			parts += len(filter.Conditions)
		}
	}
	steps := budget(baseSteps + stepsPerPart*parts)
	p := pusher{query: q, costBased: costBased, carrying: steps, inferring: steps, expanded: map[*Definition]bool{}, waiting: map[Op][]pushed{}}
	for _, sink := range q.Sinks {
		p.visit(q.Root, sink, pushed{})
	}
}

// giveUp notes that a limit has cost some conditions.
func (p *pusher) giveUp(in *pushed) { in.hidden, p.query.Truncated = true, true }

// afford returns the conditions, or none of them when they are many and the steps are spent.
func (p *pusher) afford(in pushed) pushed {
	if !p.carrying.spend(1+len(in.conditions)) && len(in.conditions) > fewConditions {
		in.conditions = nil
		p.giveUp(&in)
	}
	return in
}

// feed passes conditions to an input. One with several consumers waits until all have come.
func (p *pusher) feed(f *Frame, op Op, in pushed) {
	if consumers := op.Info().Consumers; consumers > 1 {
		if p.waiting[op] = append(p.waiting[op], in); len(p.waiting[op]) < consumers {
			return
		}
		in = intoSharedSource(op, p.waiting[op])
	}
	p.visit(f, op, in)
}

// intoSharedSource returns what the branches of a multi-insert push into their source. Nothing enters a join or a
// subquery. A table gets the OR of the branches' conditions, and a branch without conditions is left out of it.
func intoSharedSource(source Op, branches []pushed) pushed {
	var out pushed
	var alternatives []*Expr
	_, isTable := source.(*Scan)
	for _, branch := range branches {
		if !isTable {
			branch = branch.restrict(source, func(*Column) bool { return false })
		}
		out.hidden = out.hidden || branch.hidden && isTable
		var tests []*Expr
		for _, c := range branch.conditions {
			if c.live() {
				tests = append(tests, c.expr)
			} else {
				out.conditions = append(out.conditions, c)
			}
		}
		if len(tests) > 0 {
			alternatives = append(alternatives, joined("and", tests))
		}
	}
	if len(alternatives) > 0 {
		out.conditions = append(out.conditions, condition{expr: joined("or", alternatives)})
		out.starves = len(alternatives) < len(branches)
	}
	return out
}

func (p *pusher) visit(f *Frame, op Op, in pushed) {
	in = p.afford(in)
	switch op := op.(type) {
	case *Scan:
		p.read(f, op, in)
	case *Values:
	case *Ref:
		p.enter(f, op, in)
	case *Join, *LateralView:
		p.chain(f, op, in)
	case *SetOp:
		for i, input := range op.Inputs {
			p.feed(f, input, p.translate(in, op, func(c *Column) *Expr { return c.From[i].Value() }))
		}
	default:
		p.feed(f, op.Info().Input(), p.below(op, in))
	}
}

// below returns what passes through an operator with one input.
func (p *pusher) below(op Op, in pushed) pushed {
	older := func(c *Column) bool { return c.Op != op }
	formula := func(c *Column) *Expr {
		if isRowSetCall(c) {
			return nil
		}
		return c.Expr
	}
	switch op := op.(type) {
	case *Filter:
		return in.with(op.Conditions, op)
	case *Project:
		return p.translate(in, op, formula).restrict(op, older)
	case *Aggregate:
		in = in.restrict(op, func(c *Column) bool { return (op.isKey[c] || op.KeysUnknown && older(c)) && !op.partial[c] })
		return p.translate(in, op, formula)
	case *Window:
		return in.restrict(op, func(c *Column) bool {
			return p.costBased && slices.ContainsFunc(op.Partition, func(key *Expr) bool { return key.Column == c })
		})
	case *Limit, *Transform:
		return in.restrict(op, func(*Column) bool { return false })
	}
	return in
}

// with returns p and a clause's own conditions.
func (p pushed) with(conditions []*Expr, clause Op) pushed {
	p.conditions = slices.Grow(slices.Clip(p.conditions), len(conditions))
	for _, cond := range conditions {
		if hidesCondition(cond) {
			p.hidden = true
		} else {
			p.conditions = append(p.conditions, condition{expr: cond, written: cond, clause: clause})
		}
	}
	return p
}

// restrict keeps what the conditions imply about the columns that op lets through.
func (p pushed) restrict(op Op, passes func(*Column) bool) pushed {
	out := p.without()
	for _, c := range p.conditions {
		out.addRestricted(c, op, passes)
	}
	return out
}

func (p *pushed) addRestricted(c condition, op Op, passes func(*Column) bool) {
	if c.barrier == nil {
		if part := implied(c.expr, passes); part != nil {
			c.expr = part
			p.conditions = append(p.conditions, c)
			return
		}
		c.barrier = op
	}
	if !c.key && c.written != nil && c.expr.traits&mayPrune != 0 {
		p.conditions = append(p.conditions, c)
	}
}

// translate rewrites the conditions in terms of an input, given the value there of each of op's columns.
func (p *pusher) translate(in pushed, op Op, valueOf func(*Column) *Expr) pushed {
	out := in.without()
	if len(in.conditions) > 0 && !p.carrying.spend(len(in.conditions)) {
		p.giveUp(&out)
		return out
	}
	for _, c := range in.conditions {
		size := c.expr.size
		if c.written != nil {
			size = c.written.size
		}
		c.expr = c.expr.rewrite(func(e *Expr) *Expr {
			if e.Kind == ColumnRef && e.Column.Op == op {
				return valueOf(e.Column)
			}
			return nil
		})
		if c.expr.size-size > maxGrowth || c.written == nil && c.expr.size > baseSteps {
			p.giveUp(&out)
		} else {
			out.conditions = append(out.conditions, c)
		}
	}
	return out
}

func (p *pusher) enter(f *Frame, ref *Ref, in pushed) {
	if p.expanded[ref.Def] && !p.carrying.spend(0) {
		p.query.Truncated = true
		return
	}
	p.expanded[ref.Def] = true
	inner := &Frame{Ref: ref, Parent: f}
	if f.frames == nil {
		f.frames = map[*Ref]*Frame{}
	}
	f.frames[ref] = inner

	in = p.translate(in, ref, func(c *Column) *Expr { return c.From[0].Value() })
	for i := range in.conditions {
		in.conditions[i].foreign = in.conditions[i].foreign || len(ref.Def.Refs) > 1
	}
	p.visit(inner, ref.Def.Root, in)
}

func (p *pusher) read(f *Frame, scan *Scan, in pushed) {
	read := &Read{Scan: scan, Frame: f, Hidden: in.hidden}
	for _, c := range in.conditions {
		read.add(c)
	}
	if in.starves {
		read.Starves, read.Empty = len(read.Partition) > 0 && !read.Hidden, false
	}
	if len(scan.Reads) > 0 { // Frame.Read finds the first without a map
		if f.reads == nil {
			f.reads = map[*Scan]*Read{}
		}
		f.reads[scan] = read
	}
	p.query.Reads, scan.Reads = append(p.query.Reads, read), append(scan.Reads, read)
}

func (r *Read) add(c condition) {
	isPartition := func(c *Column) bool { return c.Partition && c.Op == r.Scan }
	switch {
	case c.key:
		r.Joined = r.Joined || c.expr.anyColumn(func(c *Column) bool { return c.prunes && c.Op == r.Scan })
		return
	case c.barrier != nil:
	case c.expr.Constant():
		r.Empty = r.Empty || neverHolds(c.expr)
		return
	case c.expr.traits&usesUnplaced != 0 && !c.expr.anyColumn(isPartition):
		r.Unplaced = r.Unplaced || r.Scan.Open && c.expr.OnlyColumn() != nil
		return
	default:
		r.Conditions = append(r.Conditions, c.expr)
		part := implied(c.expr, isPartition)
		r.RowFilter = r.RowFilter || part != c.expr
		if part != nil && !part.Constant() {
			r.Partition = append(r.Partition, part)
			return
		}
	}
	if c.written != nil && c.expr.anyColumn(isPartition) {
		r.Missed = append(r.Missed, Missed{Written: c.written, Pushed: c.expr, Clause: c.clause, Barrier: c.barrier})
	}
}
