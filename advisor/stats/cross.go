package stats

import "slices"

// A FROM list may name tables in an order in which some have no key to those before. Their rows then multiply,
// until a later table brings keys to both. Those keys are independent, unlike the parts of a compound key.

// crossed gives the columns of a table that a cross join brings a factor of their own; see column.factor.
func crossed(r *Relation) *Relation {
	return r.regrouped(func(*column) ID { return r.columns[0].id + 1 })
}

// regrouped returns r with each column in the factor that the function gives it.
func (r *Relation) regrouped(factor func(*column) ID) *Relation {
	out := *r
	out.columns = changed(r.columns, func(c *column) *column {
		if f := factor(c); f != c.factor {
			c = new(*c)
			c.factor = f
		}
		return c
	})
	return &out
}

// tied prepares a join whose left side is a cross product, with keys in several of its tables. The keys of the
// first table stay join keys, and the others are applied as filters. It returns the filtered side and the join.
func (e *Estimator) tied(left, right *Relation, j Joining) (*Relation, Joining) {
	keys := e.values(left, j.Left)
	if !slices.ContainsFunc(keys, func(c *column) bool { return c.factor != keys[0].factor }) {
		return left, j
	}
	main, rest := slices.MinFunc(keys, func(a, b *column) int { return int(a.factor - b.factor) }).factor, Joining{Op: j.Op, Kind: j.Kind}
	rows, done := left.rows, map[ID]bool{}
	for i, key := range keys {
		if key.factor == main {
			rest.Left, rest.Right = append(rest.Left, j.Left[i]), append(rest.Right, j.Right[i])
		} else if !done[key.factor] {
			values := key.domain.AtLeast(e.value(right, j.Right[i]).domain).OrElse(key.domain).OrElse(one)
			rows, done[key.factor] = rows.Over(values.AtLeast(one)), true
		}
	}
	return left.reduced(rows).regrouped(func(c *column) ID {
		if done[c.factor] {
			return main
		}
		return c.factor
	}), rest
}
