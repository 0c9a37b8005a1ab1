// Package stats estimates how many rows, bytes and distinct values really pass each operator of a query.
//
// It uses what the query proves, then the catalog's statistics, then the defaults of defaults.go. What
// Hive's own compiler expects of the same rows is another matter, which package plan models.
package stats

import (
	"math"
	"slices"

	"hadvise/advisor/catalog"
	"hadvise/advisor/query"
	"hadvise/advisor/session"
)

// Estimator holds the estimates of one statement.
type Estimator struct {
	query *query.Query
	// steps holds each operator once for each expansion of its CTE or view.
	steps query.InFrames[query.Op, *step]
	// ids numbers the columns, and uses says where each is read.
	ids    query.InFrames[*query.Column, ID]
	uses   []usage
	tables map[*query.Read]*table
	// roles holds what the statement shows about stored columns.
	roles map[storedColumn]*role
	// repeated holds the columns that rows are grouped or ranked by.
	repeated map[columnAt]bool
	// boundings counts the calls of query.MaxRows.
	boundings int
}

// place is an operator in one expansion of its CTE or view.
type place struct {
	frame *query.Frame
	op    query.Op
}

// step is the work at a place.
type step struct {
	place
	inputs []*step
	// number counts the steps, inputs first. Those from start up to number lead to this one.
	start, number int
	// tests are the conditions that are applied to the operator's output.
	tests []Term
	// residual holds the conditions of a join that are neither keys nor tests on one input.
	residual []*query.Expr
	// made lists the operator's own columns that are read.
	made []ID
	out  *Relation
	// backlog bounds the depth of the calls that describing a column of out may take.
	backlog int
}

// Term is an expression in one expansion of its CTE or view. Without an Expr it is a value that differs in each row.
type Term struct {
	Frame *query.Frame
	Expr  *query.Expr
}

// Terms pairs each expression with the frame.
func Terms(frame *query.Frame, exprs []*query.Expr) []Term {
	list := make([]Term, len(exprs))
	for i, e := range exprs {
		list[i] = Term{frame, e}
	}
	return list
}

// New estimates a statement. facts returns what a read leaves of its table, as (*query.Read).Facts does.
func New(q *query.Query, s session.Session, facts func(*query.Read) *catalog.Facts) *Estimator {
	e := &Estimator{
		query: q, steps: query.ByOp[*step](q), ids: query.ByColumn[ID](q),
		tables: map[*query.Read]*table{}, roles: map[storedColumn]*role{}, repeated: map[columnAt]bool{},
	}
	order, fields := make([]*step, 0, len(q.Ops)), 0
	for _, sink := range q.Sinks {
		e.expand(place{q.Root, sink}, &order)
		fields += len(sink.Fields)
	}
	e.uses = make([]usage, 0, 2*fields+len(order))
	for _, read := range q.Reads {
		e.tables[read] = newTable(read, facts(read), s)
	}
	e.placeTests(order)
	for _, s := range order {
		e.noteReads(s)
		e.noteRoles(s)
	}
	for _, s := range order {
		s.out = e.filter(e.apply(s), s.tests).keeping(func(id ID) bool { return e.uses[id].last > s.number })
		e.limitBacklog(s)
	}
	return e
}

// expand returns nil where the query is truncated.
func (e *Estimator) expand(at place, order *[]*step) *step {
	if s := e.steps.Get(at.frame, at.op); s != nil || at.frame == nil {
		return s
	}
	s, inner := &step{place: at, start: len(*order)}, at.frame
	if ref, ok := at.op.(*query.Ref); ok {
		inner = at.frame.Enter(ref)
	}
	for _, input := range at.op.Info().Inputs {
		s.inputs = append(s.inputs, e.expand(place{inner, input}, order))
	}
	s.number, *order = len(*order), append(*order, s)
	e.steps.Set(at.frame, at.op, s)
	return s
}

func (s *step) output() *Relation {
	if s == nil {
		return Unknown()
	}
	return s.out
}

// At returns the rows that leave op, once every condition that Hive can apply there has been applied. In a
// CTE or view that is used several times, they are those of the first use. For a Sink they are the rows written.
func (e *Estimator) At(op query.Op) *Relation {
	if sink, ok := op.(*query.Sink); ok {
		return e.written(sink)
	}
	return e.steps.First(op).output()
}

// In is At for one expansion of a CTE or view.
func (e *Estimator) In(frame *query.Frame, op query.Op) *Relation {
	return e.steps.Get(frame, op).output()
}

// Keys describes the values that the expressions take together in the rows that leave op. For the keys of a
// join, grouping or window, pass its input.
func (e *Estimator) Keys(op query.Op, exprs ...*query.Expr) Spread {
	s := e.steps.First(op)
	if s == nil {
		return Spread{}
	}
	return e.Spread(s.out, Terms(s.frame, exprs))
}

// Counted is the Values of Keys if statistics count the values of each expression, and is otherwise unknown.
func (e *Estimator) Counted(op query.Op, exprs ...*query.Expr) Amount {
	s := e.steps.First(op)
	if s == nil {
		return Amount{}
	}
	columns := e.values(s.out, Terms(s.frame, exprs))
	if slices.ContainsFunc(columns, func(c *column) bool { return !c.counted() || c.stored == nil }) {
		return Amount{}
	}
	return s.out.combinations(columns)
}

func (e *Estimator) apply(s *step) *Relation {
	switch op := s.op.(type) {
	case *query.Scan:
		return e.scan(s.frame, op)
	case *query.Values:
		return Literal(int64(op.Rows))
	case *query.Join:
		return e.joinStep(s, op)
	case *query.SetOp:
		return e.setOp(s, op)
	}
	in := s.inputs[0].output()
	switch op := s.op.(type) {
	case *query.Project:
		return e.project(s.frame, op, in)
	case *query.Aggregate:
		return e.aggregate(s, op, in)
	case *query.Window:
		return e.window(s, op, in)
	case *query.Limit:
		return limit(op, in)
	case *query.LateralView:
		return e.multiply(s, in, rowsPerCall(op.Call))
	case *query.Transform:
		return e.multiply(s, in, scriptRows)
	}
	return in
}

func (e *Estimator) project(frame *query.Frame, op *query.Project, in *Relation) *Relation {
	made := make([]ID, 0, len(op.Fields))
	var restored []*cell
	for _, field := range op.Fields {
		switch id, read := e.IDOf(frame, field.Column); {
		case !read || in.has(id):
		case e.uses[id].born != nil:
			restored = append(restored, e.uses[id].born)
		default:
			made = append(made, id)
		}
	}
	return in.with(restored).with(e.define(made, func(id ID) *column {
		use := e.uses[id]
		if use.column.Expr == nil {
			return unknownColumn(use.column.Type, in)
		}
		c := e.value(in, Term{use.frame, use.column.Expr})
		if use.column.Expr.Kind == query.ColumnRef {
			return new(*c)
		}
		return c
	}))
}

func limit(op *query.Limit, in *Relation) *Relation {
	if op.Count < 0 {
		return in.reduced(in.rows.Times(otherShare))
	}
	if op.Offset > 0 {
		in = in.reduced(in.rows)
	}
	return in.AtMost(float64(op.Count))
}

func rowsPerCall(call *query.Expr) Amount {
	switch {
	case call.Func == "json_tuple", call.Func == "parse_url_tuple":
		return one
	case len(call.Args) == 0:
	case call.Func == "stack":
		if n, ok := number(call.Args[0]); ok && n > 0 {
			return Exactly(n)
		}
	case call.Args[0].Func == "array":
		return Exactly(float64(len(call.Args[0].Args)))
	case call.Args[0].Func == "map":
		return Exactly(float64(len(call.Args[0].Args) / 2))
	}
	return explodedRows
}

// multiply makes several rows of each, with new columns of which nothing is known.
func (e *Estimator) multiply(s *step, in *Relation, each Amount) *Relation {
	out := in.reduced(in.rows.Times(each))
	if each != one {
		out.most, out.unique = math.Inf(1), nil
	}
	return e.withUnknown(out, s.made)
}

// withUnknown adds columns that are described by their types alone.
func (e *Estimator) withUnknown(in *Relation, ids []ID) *Relation {
	return in.with(e.define(ids, func(id ID) *column { return unknownColumn(e.uses[id].column.Type, in) }))
}
