package stats

import (
	"math"
	"slices"

	"hadvise/advisor/estimate"
	"hadvise/advisor/query"
)

// Joining is one join of two relations.
type Joining struct {
	// Op is the join that the query spells out.
	Op   *query.Join
	Kind query.JoinKind
	// Left and Right are the two sides of the equalities.
	Left, Right []Term
}

func (e *Estimator) joinStep(s *step, op *query.Join) *Relation {
	j := Joining{Op: op, Kind: op.RunsAs}
	for _, key := range op.Keys {
		j.Left, j.Right = append(j.Left, Term{s.frame, key.Left}), append(j.Right, Term{s.frame, key.Right})
	}
	left, right := s.inputs[0].output(), s.inputs[1].output()
	if op.Subquery != query.NoSubquery && op.Kind == query.LeftOuter {
		// A subquery that stands for a value adds a column, and no row.
		return e.withUnknown(left, s.made)
	}
	return e.join(left, right, j, Terms(s.frame, s.residual))
}

// Join is for a join that Hive has moved or added. The conditions that the query applies to its result are
// applied where the columns allow.
func (e *Estimator) Join(frame *query.Frame, left, right *Relation, j Joining) *Relation {
	var residual, tests []Term
	if s := e.steps.Get(frame, j.Op); s != nil {
		missing := func(t Term) (missing bool) {
			t.Expr.EachColumn(func(c *query.Column) {
				id, _ := e.IDOf(t.Frame, c)
				missing = missing || !left.has(id) && !right.has(id)
			})
			return missing
		}
		residual, tests = slices.DeleteFunc(Terms(frame, s.residual), missing), slices.DeleteFunc(slices.Clone(s.tests), missing)
	}
	spent := map[ID]bool{}
	for _, t := range slices.Concat(j.Left, j.Right, residual, tests) {
		if t.Expr != nil {
			t.Expr.EachColumn(func(c *query.Column) {
				id, read := e.IDOf(t.Frame, c)
				spent[id] = spent[id] || read && e.uses[id].reads == 1
			})
		}
	}
	var out *Relation
	if j.Op.Subquery == query.Scalar { // that adds a value to each row, and no row
		out = left.with(right.columns)
	} else {
		out = e.join(left, right, j, residual)
	}
	return e.filter(out, tests).keeping(func(id ID) bool { return !spent[id] })
}

func (e *Estimator) join(left, right *Relation, j Joining, residual []Term) *Relation {
	if len(j.Left) == 0 && len(residual) == 0 && !j.Op.KeysUnknown && !right.OneRow() {
		right = crossed(right)
	} else if j.Kind == query.Inner {
		left, j = e.tied(left, right, j)
	}
	sides := [2]*side{e.sideOf(left, j.Left), e.sideOf(right, j.Right)}
	m := match(sides, j.Op.KeysUnknown)
	out := &Relation{Pruned: left.Pruned || right.Pruned, most: math.Inf(1), inferred: left.inferred, columns: left.columns}
	if right.rows.Mid > left.rows.Mid && j.Kind != query.LeftSemi && j.Kind != query.LeftAnti {
		out.inferred = right.inferred
	}
	if len(residual) > 0 {
		out.rows = m.pairs
		share := e.residualShare(out.with(right.columns), residual, len(j.Left) == 0, sides)
		for i := range m.matched {
			// A row with many partners keeps one more easily.
			partners := max(m.pairs.Mid/max(sides[i].rows.Mid*m.matched[i].Mid, 1), 1)
			m.matched[i] = m.matched[i].Times(share.Map(func(s float64) float64 { return 1 - math.Pow(1-s, partners) }))
		}
		m.pairs = m.pairs.Times(share)
	}
	if !left.rows.Known && !sides[0].unique || !right.rows.Known && !sides[1].unique {
		// The side of unknown size may well be the larger.
		m.pairs, m.unique = Amount{}, [2]bool{sides[0].unique, sides[1].unique || j.Kind == query.LeftOuter}
	}
	switch j.Kind {
	case query.LeftSemi:
		share := m.matched[0]
		if !sides[0].counted() || !sides[1].counted() {
			share = share.Times(keyMatches)
		}
		return left.reduced(left.rows.Times(share.AtMost(one)))
	case query.LeftAnti:
		return left.reduced(left.rows.Times(m.unmatched(0, sides).AtLeast(Exactly(unmatchedShare.Low))))
	}
	return joined(out, sides, &m, j)
}

// residualShare returns the share of the pairs that meet a join's other conditions. Without a key, a test
// for a range is taken to look each row up in the smaller side.
func (e *Estimator) residualShare(pairs *Relation, residual []Term, cross bool, sides [2]*side) Amount {
	shares := make([]Amount, len(residual))
	for i, test := range residual {
		shares[i] = e.share(pairs, test)
	}
	share := allOf(shares)
	if smaller := min(sides[0].rows.Mid, sides[1].rows.Mid); cross && smaller > 1 && (len(residual) > 1 || residual[0].Expr.Func == "between" || residual[0].Expr.Func == "or") {
		return share.AtMost(Assume(0.3/smaller, 1/smaller, 10/smaller))
	}
	return share
}

// joined completes the result of an inner or outer join.
func joined(out *Relation, sides [2]*side, m *matching, j Joining) *Relation {
	out.rows = m.pairs
	var padding [2]Amount
	for i, s := range sides {
		if j.Kind.Kept()&(query.LeftSide<<i) == 0 {
			continue
		}
		padding[1-i] = s.rows.Times(m.unmatched(i, sides))
		if m.unique[1-i] && j.Kind != query.FullOuter {
			out.rows = s.rows
			if !sides[1-i].unique {
				out.rows = s.rows.Times(keyMatches.Within(1, keyMatches.High))
			}
		} else {
			out.rows = out.rows.Plus(s.rows.Times(m.matched[i].Rest())).AtLeast(s.rows)
		}
		out.Whole, out.some = out.Whole || i == 0 && s.Whole, out.some || s.some
	}
	for i, s := range sides {
		if m.unique[1-i] && j.Kind != query.FullOuter {
			out.unique = slices.Concat(out.unique, s.Relation.unique)
			out.unique = out.unique[:min(len(out.unique), maxDeciders)]
		}
		if sides[1-i].OneRow() && j.Kind != query.FullOuter {
			out.most = min(out.most, max(s.most, 1))
		}
	}
	out.columns = carried(sides, 1, out, padding[1], m, j)
	return out.with(carried(sides, 0, out, padding[0], m, j))
}

// maxCarried limits the columns that are followed through a join, which keeps a long chain of joins linear.
const maxCarried, maxDeciders = 500, 12

// carried describes one side's columns in the result. padding counts the rows in which they are NULL.
func carried(sides [2]*side, i int, out *Relation, padding Amount, m *matching, j Joining) []*cell {
	s, other := sides[i], sides[1-i]
	padded := padding.Scaled(1 / max(out.rows.Mid, 1)).AtMost(one)
	var deciders []ID
	if m.unique[i] && len(s.keys) == 1 && s.find(s.keys[0].id) == s.keys[0] && other.find(other.keys[0].id) == other.keys[0] {
		deciders = append([]ID{s.keys[0].id, other.keys[0].id}, other.keys[0].decidedBy...)
	}
	change := func(c *column) *column {
		key := slices.Index(s.keys, c)
		repeated := out.rows.Mid > s.rows.Mid && s.rows.Mid != c.population
		if key < 0 && !repeated && !padded.Known && deciders == nil {
			return c
		}
		after := *c
		after.decidedBy = slices.Concat(deciders, c.decidedBy)
		after.decidedBy = after.decidedBy[:min(len(after.decidedBy), maxDeciders)]
		if repeated {
			after.values, after.population = s.distinct(c), s.rows.Mid
		}
		if key >= 0 && j.Kind.Kept()&(query.LeftSide<<i) == 0 {
			after.matchTo(other.keys[key], s, other)
		}
		if padded.Known {
			after.pad(padded, j.Op)
		}
		return &after
	}
	followed := &Relation{columns: s.columns[:min(len(s.columns), maxCarried)]}
	if out.rows.Mid > s.rows.Mid || padded.Known || deciders != nil {
		return changed(followed.columns, change)
	}
	// Only the keys change, so the other columns need no new cells.
	var keys []*column
	for _, key := range s.keys {
		if followed.find(key.id) == key {
			keys = append(keys, change(key))
		}
	}
	return followed.with(cellsOf(keys...)).columns
}

// matchTo leaves a key the values that the other side has too.
func (c *column) matchTo(partner *column, s, other *side) {
	if values := other.distinct(partner); values.Known && values.Mid < s.distinct(c).Mid {
		c.values, c.population = values, min(c.population, other.rows.Mid)
	}
	if c.nulls, c.paddedBy = zero, nil; partner.top.Mid > c.top.Mid && s.unique {
		c.top, c.defaulted = partner.top, partner.defaulted
	}
}

// pad adds the NULLs of an outer join to a share of the rows.
func (c *column) pad(share Amount, by *query.Join) {
	if share.Mid > c.nulls.Mid {
		c.paddedBy = by
	}
	kept := 1 - share.Mid
	c.nulls = c.nulls.OrElse(zero).Scaled(kept).Plus(share).AtMost(one)
	c.top, c.plain, c.packed = c.top.Scaled(kept), c.plain.Scaled(kept), c.packed.Scaled(kept)
	if c.values == one {
		c.top = c.top.On(estimate.Statistics)
	}
}
