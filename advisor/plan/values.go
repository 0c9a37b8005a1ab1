package plan

import (
	"slices"
	"strconv"

	"hadvise/advisor/query"
	"hadvise/advisor/stats"
)

// value numbers an expression, so that two keys are equal exactly when Hive can trace one to the
// other through select lists, subqueries and CTEs.
type value int32

type valueInfo struct {
	// first and last are the least and greatest ids of the nodes that make the columns in the value.
	// They are -1 when it has no column, or one that no schema places.
	first, last int
	constant    bool
	// name is the column's or function's, which is the same in each expansion of a CTE.
	name string
	// united reports a column of a union.
	united bool
	// column is set when the value is a table's column as it is stored, at position.
	column   *query.Column
	position int
	// term is the latest spelling of the value. It is empty for one that Hive makes up.
	term stats.Term
}

type values struct {
	columns query.InFrames[*query.Column, value]
	calls   map[string]value
	info    []*valueInfo
}

func newValues(q *query.Query) values {
	return values{columns: query.ByColumn[value](q), calls: map[string]value{}}
}

func (v *values) add(info valueInfo) value {
	v.info = append(v.info, &info)
	return value(len(v.info) - 1)
}

// unique returns a value that equals no other, such as rand().
func (p *planner) unique() value { return p.values.add(valueInfo{first: -1, last: -1}) }

// uniqueJoinKey returns the key that all the inputs of a UNIQUEJOIN share.
func (p *planner) uniqueJoinKey(frame *query.Frame) value {
	if _, seen := p.values.columns.Find(frame, nil); !seen {
		p.values.columns.Set(frame, nil, p.unique())
	}
	return p.values.columns.Get(frame, nil)
}

func (p *planner) info(v value) *valueInfo { return p.values.info[v] }

func (p *planner) valuesOf(frame *query.Frame, exprs []*query.Expr) []value {
	list := make([]value, len(exprs))
	for i, e := range exprs {
		list[i] = p.valueOf(frame, e)
	}
	return list
}

// valueOf numbers an expression whose columns have been lowered.
func (p *planner) valueOf(frame *query.Frame, e *query.Expr) value {
	v := p.numberOf(frame, e)
	p.values.info[v].term = stats.Term{Frame: frame, Expr: e}
	return v
}

func (p *planner) terms(list []value) []stats.Term {
	terms := make([]stats.Term, len(list))
	for i, v := range list {
		terms[i] = p.info(v).term
	}
	return terms
}

func (p *planner) numberOf(frame *query.Frame, e *query.Expr) value {
	if e.Kind == query.ColumnRef {
		return p.columnValue(frame, e.Column)
	}
	if !e.Deterministic() {
		return p.unique()
	}
	info := valueInfo{first: -1, last: -1, constant: e.Kind != query.Hole, name: e.Func}
	call := append(append(append(append(make([]byte, 0, 64), e.Func...), 0), e.Type.String()...), e.Text...)
	for _, operand := range e.Args {
		arg := p.numberOf(frame, operand)
		call = strconv.AppendInt(append(call, 0), int64(arg), 36)
		part := p.info(arg)
		if part.first >= 0 && (info.first < 0 || part.first < info.first) {
			info.first = part.first
		}
		info.last, info.constant = max(info.last, part.last), info.constant && part.constant
	}
	v, seen := p.values.calls[string(call)]
	if !seen {
		v = p.values.add(info)
		p.values.calls[string(call)] = v
	}
	return v
}

func (p *planner) columnValue(frame *query.Frame, c *query.Column) value {
	v, seen := p.values.columns.Find(frame, c)
	if !seen {
		v = p.traceColumn(frame, c)
		p.values.columns.Set(frame, c, v)
	}
	return v
}

// traceColumn returns the value that a column passes on, or a new one.
func (p *planner) traceColumn(frame *query.Frame, c *query.Column) value {
	info := valueInfo{first: -1, last: -1, name: c.Name}
	switch op := c.Op.(type) {
	case *query.Ref:
		if inner := frame.Enter(op); inner != nil && p.materialized[op.Def] == nil {
			return p.columnValue(inner, c.From[0])
		}
	case *query.Project:
		if c.Expr != nil && c.Expr.Deterministic() {
			return p.valueOf(frame, c.Expr)
		}
	case *query.Aggregate:
		if c.Expr != nil && c.Expr.Deterministic() && !slices.Contains(op.Calls, c.Expr) {
			return p.valueOf(frame, c.Expr)
		}
	case *query.SetOp:
		info.united = true
	case *query.Scan:
		info.column, info.position = c, op.Position(c)
	}
	if n := p.lowered.Get(frame, c.Op); n != nil {
		info.first, info.last = n.id, n.id
	}
	return p.values.add(info)
}

func (p *planner) isConstant(v value) bool { return p.info(v).constant }

func (p *planner) isPartitionColumn(v value) bool {
	return p.info(v).column != nil && p.info(v).column.Partition
}

func (p *planner) allConstant(list []value) bool {
	return !slices.ContainsFunc(list, func(v value) bool { return !p.isConstant(v) })
}

// pinned reports a table's column that a condition leaves one value, in all the rows of n.
func (p *planner) pinned(n *node, v value) bool {
	info := p.info(v)
	if info.column == nil || info.first < 0 || p.nodes[info.first].source == nil {
		return false
	}
	from := p.nodes[info.first]
	return slices.ContainsFunc(from.source.read.Conditions, func(e *query.Expr) bool {
		return e.Func == "=" && (e.Args[0].Column == info.column && e.Args[1].Constant() || e.Args[1].Column == info.column && e.Args[0].Constant())
	}) && n.keepsValuesOf(from)
}

// columnNames returns the names of keys that are all stored columns of one scan.
func (p *planner) columnNames(keys []value, of *node) ([]string, bool) {
	names := make([]string, len(keys))
	for i, k := range keys {
		info := p.info(k)
		if info.column == nil || info.column.Op != of.op {
			return nil, false
		}
		names[i] = info.column.Name
	}
	return names, true
}
