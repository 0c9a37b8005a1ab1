package stats

import "hadvise/advisor/query"

// Skew is why many rows share one key.
type Skew uint8

// The kinds of skew.
const (
	NoSkew Skew = iota
	// Constant is a key with one value.
	Constant
	// StoredNulls are NULLs that statistics count, and JoinNulls those that an outer join adds.
	StoredNulls
	JoinNulls
	// DefaultValue is the constant that stands in for NULL, as in coalesce(k, 0).
	DefaultValue
	// HotValue is the most frequent value by the statistics.
	HotValue
)

// Spread says how rows are spread over the values of a key.
type Spread struct {
	// Values counts the different keys, with NULL as one.
	Values Amount
	// Nulls is the share of rows with a NULL in the key. It is unknown without statistics or an outer join.
	Nulls Amount
	// Top is the share of rows that have the most frequent key, where Skew knows of one.
	Top  Amount
	Skew Skew
	// Join is the outer join that makes the NULLs behind JoinNulls or DefaultValue, or nil.
	Join *query.Join
	// Unique reports that no two rows have the same key.
	Unique bool
}

// Spread describes the values that the keys take together among the rows of in.
func (e *Estimator) Spread(in *Relation, keys []Term) Spread {
	columns := e.values(in, keys)
	s := Spread{Values: in.combinations(columns), Top: one, Skew: Constant, Unique: in.isUnique(columns)}
	for _, c := range columns {
		if c.nulls.Known {
			s.Nulls = c.nulls.AtLeast(s.Nulls.OrElse(zero))
		}
		switch top, skew := c.mostFrequent(); {
		case skew == NoSkew, s.Skew == NoSkew:
			s.Top, s.Skew, s.Join = Amount{}, NoSkew, nil
		case skew == Constant:
		case skew == JoinNulls && c.paddedBy == s.Join:
			// One join empties all its columns in the same rows.
		default:
			if s.Top, s.Skew, s.Join = s.Top.Times(top), skew, nil; skew == JoinNulls || skew == DefaultValue {
				s.Join = c.paddedBy
			}
		}
	}
	return s
}

func (c *column) mostFrequent() (Amount, Skew) {
	switch {
	case c.top.Low == 1, c.nulls.Low == 1:
		return one, Constant
	case c.nulls.Mid > c.top.Mid && c.paddedBy != nil:
		return c.nulls, JoinNulls
	case c.nulls.Mid > c.top.Mid:
		return c.nulls, StoredNulls
	case c.top.Mid > 0 && c.defaulted:
		return c.top, DefaultValue
	case c.top.Mid > 0:
		return c.top, HotValue
	case c.values.Known && c.values.High <= 1:
		return one, Constant
	}
	return Amount{}, NoSkew
}

// WithoutNulls drops the rows that have a NULL in a key, as Hive does before a join that cannot match them.
func (e *Estimator) WithoutNulls(in *Relation, keys []Term) *Relation {
	s := e.sideOf(in, keys)
	if s.keyed.Mid == 1 {
		return in
	}
	var columns []*column
	for _, key := range s.keys {
		if in.find(key.id) == key && key.nulls.Mid < 1 {
			c := *key
			c.top, c.nulls, c.paddedBy = c.top.Scaled(1/(1-c.nulls.Mid)).AtMost(one), zero, nil
			columns = append(columns, &c)
		}
	}
	return in.reduced(in.rows.Times(s.keyed)).with(cellsOf(columns...))
}
