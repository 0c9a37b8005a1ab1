package stats

import (
	"hadvise/advisor/query"
)

// columnAt is a column in one expansion of its CTE or view.
type columnAt struct {
	frame  *query.Frame
	column *query.Column
}

// usage says where a column is read.
type usage struct {
	columnAt
	// last is the number of the last step that reads the column, and reads counts all the readers.
	last, reads int
	// born is the column as its operator makes it.
	born *cell
}

// resolve follows a column into the CTEs and views that it comes from.
func resolve(frame *query.Frame, c *query.Column) columnAt {
	for {
		ref, ok := c.Op.(*query.Ref)
		if !ok || len(c.From) == 0 || frame.Enter(ref) == nil {
			return columnAt{frame, c}
		}
		frame, c = frame.Enter(ref), c.From[0]
	}
}

// IDOf returns a column's ID, and whether anything reads the column.
func (e *Estimator) IDOf(frame *query.Frame, c *query.Column) (ID, bool) {
	at := resolve(frame, c)
	return e.ids.Find(at.frame, at.column)
}

// ColumnOf is the reverse of IDOf.
func (e *Estimator) ColumnOf(id ID) (*query.Frame, *query.Column) {
	return e.uses[id].frame, e.uses[id].column
}

// read notes that the step with the given number needs a column, and so all that the column is made of.
func (e *Estimator) read(frame *query.Frame, c *query.Column, number int) {
	at := resolve(frame, c)
	id, seen := e.ids.Find(at.frame, at.column)
	if !seen {
		id = ID(len(e.uses))
		e.ids.Set(at.frame, at.column, id)
		e.uses = append(e.uses, usage{columnAt: at})
	}
	e.uses[id].last = max(e.uses[id].last, number)
	e.uses[id].reads++
	maker := e.steps.Get(at.frame, at.column.Op)
	if seen || maker == nil {
		return
	}
	maker.made = append(maker.made, id)
	if at.column.Expr != nil {
		e.readAll(at.frame, maker.number, at.column.Expr)
	}
	if _, cut := maker.op.(*query.Ref); !cut {
		for _, from := range at.column.From {
			e.read(at.frame, from, maker.number)
		}
	}
}

func (e *Estimator) readAll(frame *query.Frame, number int, exprs ...*query.Expr) {
	for _, expr := range exprs {
		expr.EachColumn(func(c *query.Column) { e.read(frame, c, number) })
	}
}

func (e *Estimator) noteReads(s *step) {
	for _, test := range s.tests {
		e.readAll(test.Frame, s.number, test.Expr)
	}
	var exprs []*query.Expr
	var order []query.SortKey
	var fields []query.Field
	switch op := s.op.(type) {
	case *query.Scan:
		exprs = scanTests(s.frame.Read(op))
	case *query.Join:
		for _, key := range op.Keys {
			exprs = append(exprs, key.Left, key.Right)
		}
		exprs = append(exprs, s.residual...)
	case *query.Aggregate:
		exprs = op.Keys
	case *query.Window:
		exprs, order = op.Partition, op.Order
	case *query.Sort:
		exprs, order = op.Distribute, op.Order
	case *query.LateralView:
		exprs = []*query.Expr{op.Call}
	case *query.Transform:
		exprs = op.Args
	case *query.SetOp:
		if op.Kind != query.Union {
			fields = op.Fields
		}
	case *query.Sink:
		fields = op.Fields
	}
	e.readAll(s.frame, s.number, exprs...)
	for _, key := range order {
		e.readAll(s.frame, s.number, key.Expr)
	}
	for _, field := range fields {
		e.read(s.frame, field.Column, s.number)
	}
}
