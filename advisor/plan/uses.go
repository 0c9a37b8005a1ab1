package plan

import "hadvise/advisor/query"

// uses says where a statement reads its columns, so that work whose result nobody reads can be dropped.
type uses struct {
	// readers counts the expressions that read each column.
	readers map[*query.Column]int
	read    map[reading]bool
}

// reading is an operator of which some column is read: through a reference to its CTE or view, or with
// a nil ref in its own query.
type reading struct {
	op  query.Op
	ref *query.Ref
}

// needs reports whether anything reads a column of op in one expansion of its query.
func (u *uses) needs(frame *query.Frame, op query.Op) bool {
	return u.read[reading{op, nil}] || u.read[reading{op, frame.Ref}]
}

func (p *planner) uses() *uses {
	if p.used == nil {
		p.used = &uses{readers: map[*query.Column]int{}, read: map[reading]bool{}}
		for _, op := range p.q.Ops {
			p.used.addOp(op)
		}
	}
	return p.used
}

func (u *uses) addOp(op query.Op) {
	switch op := op.(type) {
	case *query.Filter:
		u.add(op.Conditions...)
	case *query.Join:
		u.add(op.On...)
	case *query.Project:
		for _, field := range op.Fields {
			if c := field.Column; c.Op == op && c.Used && c.Expr != nil {
				u.add(c.Expr)
			}
		}
	case *query.Aggregate:
		u.add(op.Keys...)
		u.add(op.Calls...)
	case *query.Window:
		u.add(op.Partition...)
		u.add(op.Calls...)
		u.addOrder(op.Order)
	case *query.Sort:
		u.add(op.Distribute...)
		u.addOrder(op.Order)
	case *query.LateralView:
		u.add(op.Call)
	case *query.Transform:
		u.add(op.Args...)
	case *query.SetOp:
		for _, branch := range op.Branches {
			u.addFields(branch)
		}
	case *query.Sink:
		u.addFields(op.Fields)
	}
}

func (u *uses) add(exprs ...*query.Expr) {
	for _, e := range exprs {
		e.EachColumn(u.addColumn)
	}
}

func (u *uses) addOrder(keys []query.SortKey) {
	for _, k := range keys {
		u.add(k.Expr)
	}
}

func (u *uses) addFields(fields []query.Field) {
	for _, field := range fields {
		u.addColumn(field.Column)
	}
}

func (u *uses) addColumn(c *query.Column) { u.addThrough(c, nil) }

// addThrough also counts a read of what the column stands for: a CTE's column, or any of an unknown name.
func (u *uses) addThrough(c *query.Column, through *query.Ref) {
	u.readers[c]++
	u.read[reading{c.Op, through}] = true
	if ref, isRef := c.Op.(*query.Ref); u.readers[c] == 1 && (isRef || c.Op == nil) {
		for _, from := range c.From {
			u.addThrough(from, ref)
		}
	}
}
