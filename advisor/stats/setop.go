package stats

import (
	"cmp"

	"hadvise/advisor/hive"
	"hadvise/advisor/query"
)

func (e *Estimator) setOp(s *step, op *query.SetOp) *Relation {
	branches := make([]*Relation, len(s.inputs))
	for i, input := range s.inputs {
		branches[i] = input.output()
	}
	if op.Kind != query.Union {
		branches = branches[:1]
	}
	out := Union(branches...)
	out.columns = nil
	made := e.define(s.made, func(id ID) *column {
		parts := make([]*column, len(branches))
		for i, from := range e.uses[id].column.From[:min(len(parts), len(e.uses[id].column.From))] {
			parts[i] = e.column(branches[i], s.frame, from)
		}
		c := united(parts, branches, out)
		c.typ, c.source = e.uses[id].column.Type, s.made[0]
		return c
	})
	if out = out.with(made); op.Kind == query.Union {
		return out
	}
	rows := out.rows
	if !op.All && len(s.made) > 0 {
		rows, out.unique = out.combinations(columnsOf(out.columns)), [][]ID{s.made}
	}
	if op.Kind == query.Intersect {
		rows = rows.AtMost(s.inputs[len(s.inputs)-1].output().rows)
	}
	return out.reduced(rows.Times(otherShare))
}

// Union returns the rows of all the branches, with the columns of the first.
func Union(branches ...*Relation) *Relation {
	out := *branches[0]
	for _, b := range branches[1:] {
		out.rows, out.most, out.inferred = out.rows.Plus(b.rows), out.most+b.most, cmp.Or(out.inferred, b.inferred)
		out.Whole, out.Pruned, out.some, out.unique = out.Whole && b.Whole, out.Pruned || b.Pruned, out.some || b.HasRows(), nil
	}
	return &out
}

// united describes a column that takes each branch's values. Constants differ from branch to branch, and other
// values are expected to overlap.
func united(parts []*column, branches []*Relation, out *Relation) *column {
	c := &column{population: out.rows.Mid, slice: 1, nulls: zero, plain: zero, packed: zero, domain: zero}
	constants, most, all := zero, zero, zero
	for i, part := range parts {
		if part == nil {
			part = unknownColumn(hive.Type{}, branches[i])
		}
		weight := 1 / float64(len(parts))
		if out.rows.Mid > 0 {
			weight = branches[i].rows.Mid / out.rows.Mid
		}
		if values := branches[i].distinct(part); part.values == one {
			constants = constants.Plus(one)
		} else {
			most, all = most.AtLeast(values), all.Plus(values)
		}
		c.nulls, c.plain = c.nulls.Plus(part.nulls.Scaled(weight)), c.plain.Plus(part.plain.Scaled(weight))
		c.packed, c.domain = c.packed.Plus(part.packed.Scaled(weight)), c.domain.AtLeast(part.domain)
		c.origin, c.stored = max(c.origin, part.origin), cmp.Or(c.stored, part.stored)
		if top := part.top.Scaled(weight); top.Mid > c.top.Mid {
			c.top, c.defaulted = top, part.defaulted
		}
	}
	c.values = all.AtMost(c.domain).AtLeast(most).Or(all).Plus(constants)
	c.domain = c.domain.AtLeast(c.values)
	return c
}
