package stats

import (
	"slices"

	"hadvise/advisor/query"
)

// ranking is what row_number() and its like count within.
type ranking struct {
	partitions Amount
	// keys is nil when some key is no plain column, or rows may share a rank.
	keys []ID
}

func (e *Estimator) window(s *step, op *query.Window, in *Relation) *Relation {
	return in.with(e.define(s.made, func(id ID) *column {
		call := e.uses[id].column.Expr
		c := e.result(in, in, Term{s.frame, call})
		if call != nil && slices.Contains([]string{"row_number", "rank", "dense_rank"}, call.Func) {
			c.rank, c.plain = e.rankingOf(s.frame, op, in, call.Func == "row_number"), Exactly(2)
		}
		return c
	}))
}

func (e *Estimator) rankingOf(frame *query.Frame, op *query.Window, in *Relation, strict bool) *ranking {
	r := &ranking{partitions: e.Group(in, Terms(frame, op.Partition), 0).rows}
	for _, key := range op.Partition {
		if key.Kind != query.ColumnRef || !strict {
			r.keys = nil
			break
		}
		id, _ := e.IDOf(frame, key.Column)
		r.keys = append(r.keys, id)
	}
	return r
}

// topRanks applies a test such as rn = 1 or rn <= 10, which leaves so many rows of each partition.
func (e *Estimator) topRanks(in *Relation, t Term) (*Relation, bool) {
	test := t.Expr
	if len(test.Args) != 2 || subjectOf(test).Kind != query.ColumnRef {
		return nil, false
	}
	rank, comparison, bound := e.value(in, Term{t.Frame, subjectOf(test)}).rank, test.Func, test.Args[1]
	if test.Args[0].Constant() {
		comparison, bound = map[string]string{"=": "=", ">": "<", ">=": "<="}[comparison], test.Args[0]
	}
	each, ok := number(bound)
	switch {
	case rank == nil || !ok:
		return nil, false
	case comparison == "=":
		each = 1
	case comparison == "<":
		each--
	case comparison != "<=":
		return nil, false
	}
	kept := rank.partitions.Scaled(max(each, 0))
	out := in.reduced(kept.AtMost(in.rows.OrElse(kept)))
	var keys []*column
	for _, id := range rank.keys {
		if c := in.find(id); c != nil {
			keys = append(keys, asKey(id, c, in, out))
		}
	}
	if each == 1 && rank.keys != nil {
		out.unique = append(slices.Clip(out.unique), rank.keys)
	}
	return out.with(cellsOf(keys...)), true
}
