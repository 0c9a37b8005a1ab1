package plan

import (
	"cmp"
	"math"
	"slices"

	"hadvise/advisor/estimate"
	"hadvise/advisor/plan/split"
	"hadvise/advisor/query"
	"hadvise/advisor/stats"
)

// traffic is what one input sends to a stage's reducers.
type traffic struct {
	rows, bytes stats.Amount
	keys        []stats.Term
	spread      stats.Spread
}

// trafficTo returns what each input of a shuffle sends. tasks gives the number of tasks that run an input.
func (p *planner) trafficTo(n *node, tasks func(input *node) estimate.Estimate) []traffic {
	all := make([]traffic, len(n.inputs))
	for i, input := range n.inputs {
		rows, keys := p.leaving(input, tasks(input)), n.exchange.keys
		if n.kind == joinNode {
			if keys = n.join.terms[i]; n.join.dropsNullKeys(i) {
				rows = p.est.WithoutNulls(rows, keys)
			}
		} else if n.exchange.topRows > 0 {
			rows = stats.InEachTask(rows, n.exchange.topRows, tasks(input))
		}
		all[i] = traffic{rows: rows.Rows(), bytes: p.shuffled(n, i, rows), keys: keys}
		if n.kind != joinNode && (n.exchange.oneKey || n.exchange.reducers == 1) {
			keys = nil
		} else if len(keys) == 0 && n.kind != joinNode {
			keys = []stats.Term{{}} // Hive deals the rows out at random
		}
		if plain := withoutScatter(keys); len(plain) < len(keys) {
			rows, keys = p.est.WithoutNulls(rows, plain), plain
		}
		if all[i].spread = p.est.Spread(rows, keys); input.kind == partialNode && len(input.grouping.distincts) == 0 {
			// Each task sends one row for a key, however frequent that is.
			if all[i].spread.Skew != stats.Constant {
				all[i].spread.Skew, all[i].spread.Top = stats.NoSkew, stats.Amount{}
			}
		}
	}
	return all
}

// withoutScatter leaves out a key such as if(k IS NULL, hash(other), 0), which only spreads the rows where
// another key is NULL.
func withoutScatter(keys []stats.Term) []stats.Term {
	return slices.DeleteFunc(slices.Clone(keys), func(t stats.Term) bool {
		e := t.Expr
		if e == nil || e.Func != "if" && e.Func != "case" || len(e.Args) < 2 || e.Args[0].Func != "isnull" || e.Args[1].Constant() {
			return false
		}
		return slices.ContainsFunc(keys, func(k stats.Term) bool { return k.Expr != nil && k.Expr.Equal(e.Args[0].Args[0]) })
	})
}

// dropsNullKeys reports whether Hive filters out an input's rows with a NULL key, which can match nothing.
func (j *joining) dropsNullKeys(input int) bool {
	if slices.ContainsFunc(j.links, func(l *link) bool {
		return slices.ContainsFunc(l.op.Keys, func(k query.JoinKey) bool { return k.NullSafe })
	}) {
		return false
	}
	if input > 0 {
		return j.links[input-1].kind.Optional() == 0
	}
	return slices.ContainsFunc(j.links, func(l *link) bool { return l.kind == query.Inner || l.kind == query.LeftSemi })
}

var causes = map[stats.Skew]Cause{
	stats.Constant: ConstantKey, stats.StoredNulls: NullKeys, stats.JoinNulls: OuterJoinNulls,
	stats.DefaultValue: DefaultKey, stats.HotValue: HotKey,
}

// standsOut is how many times its even share a task must get for the key to count as the cause.
const standsOut = 2

// busiestReducer finds the reducer that gets most. One input's most frequent key goes to it, and an even share of the rest.
func busiestReducer(inputs []traffic, reducers estimate.Estimate) Task {
	count := stats.Of(reducers).AtLeast(stats.Exactly(1))
	task := Task{Reducer: true}
	bytes, rows, total := stats.Exactly(0), stats.Exactly(0), stats.Exactly(0)
	worst := slices.MaxFunc(inputs, func(a, b traffic) int {
		weight := func(t traffic) float64 { return max(t.bytes.Mid, 1) * max(t.share(count).Mid, t.spread.Top.Mid) }
		return cmp.Compare(weight(a), weight(b))
	})
	counted := false
	for _, in := range inputs {
		if counted || in.bytes != worst.bytes || in.spread != worst.spread {
			in.spread.Top = in.spread.Top.Scaled(math.Floor(in.spread.Top.Mid)) // its frequent key may go elsewhere
		} else {
			counted = true
		}
		share := in.share(count)
		bytes, rows, total = bytes.Plus(in.bytes.Times(share)), rows.Plus(in.rows.Times(share)), total.Plus(in.bytes)
	}
	if task.Bytes, task.Rows = bytes.Estimate(), rows.Estimate(); total.Mid > 0 {
		task.Share = bytes.Mid / total.Mid
	}
	task.Values = worst.spread.Values.Estimate()
	if task.Cause = worst.cause(reducers, task.Share); task.Cause != EvenShare && task.Cause != OneReducer {
		task.Keys, task.Join = keysOf(worst.keys), worst.spread.Join
	}
	return task
}

// share returns the part of the rows that the busiest of so many reducers gets.
func (t traffic) share(reducers stats.Amount) stats.Amount {
	one := stats.Exactly(1)
	if t.spread.Skew == stats.Constant {
		return one
	}
	even := one.Over(reducers)
	if values := t.spread.Values; values.Known {
		even = one.Over(values.Combine(reducers, func(values, reducers float64) float64 { return values / split.Fullest(values, reducers) }))
	}
	if top := t.spread.Top; top.Mid > 0 {
		return top.Plus(one.Over(reducers).Scaled(1 - top.Mid)).AtLeast(even).AtMost(one)
	}
	return even.AtMost(one)
}

func (t traffic) cause(reducers estimate.Estimate, share float64) Cause {
	skewed := !reducers.Known || share == 0 || share*float64(reducers.Expected) >= standsOut || share > 0.9
	switch values := t.spread.Values; {
	case reducers.Is(1):
		return OneReducer
	case t.spread.Skew == stats.Constant:
		return ConstantKey
	case !skewed || reducers.Expected == 1:
		return EvenShare
	case t.spread.Skew != stats.NoSkew && (!values.Known || t.spread.Top.Mid*values.Mid >= standsOut):
		return causes[t.spread.Skew]
	case values.Known && reducers.Known && (values.Mid < float64(reducers.Expected) || share > 0):
		return FewKeys
	}
	return EvenShare
}

// keysOf leaves out the keys that Hive makes up, such as a grouping set's number.
func keysOf(terms []stats.Term) []Key {
	var keys []Key
	for _, t := range terms {
		if t.Expr == nil {
			continue
		}
		k := Key{Expr: t.Expr, name: cmp.Or(t.Expr.Func, t.Expr.Text)}
		if t.Expr.Column != nil {
			k.name = t.Expr.Column.Name
		}
		if t.Expr.Node != nil && !insideView(t.Frame) {
			k.Span = t.Expr.Node.Span()
		}
		keys = append(keys, k)
	}
	return keys
}

func insideView(frame *query.Frame) bool {
	return frame != nil && frame.Ref != nil && (frame.Ref.Def.IsView || frame.Ref.View != nil)
}

// noteTask keeps the busier of a stage's task so far and another.
func (s *Stage) noteTask(task Task) {
	switch {
	case !s.hasTask:
		s.Busiest, s.hasTask = task, true
	case !task.Bytes.Known || !s.Busiest.Bytes.Known:
		if task.Cause != EvenShare {
			s.Busiest = task
		}
		s.Busiest.Bytes, s.Busiest.Rows = estimate.Estimate{}, estimate.Estimate{}
	case task.Bytes.Expected > s.Busiest.Bytes.Expected:
		s.Busiest = task
	}
}

// noteInput keeps the input whose size is most in doubt, since its missing fact would sharpen the plan most.
func (p *planner) noteInput(bytes stats.Amount) {
	if bytes.Lacks != nil && bytes.High-bytes.Low > p.doubtful.High-p.doubtful.Low {
		p.doubtful = bytes
	}
}

// sumUp names the plan's bottleneck and the fact that it lacks most.
func (p *planner) sumUp() {
	plan := p.plan
	if plan.Missing = p.doubtful.Lacks; len(plan.Unsized) > 0 {
		plan.Missing = &stats.Fact{Kind: stats.Size, Table: plan.Unsized[0]}
	}
	if len(plan.Stages) > 0 && !slices.ContainsFunc(plan.Stages, func(s *Stage) bool { return !s.Busiest.Bytes.Known }) {
		plan.Bottleneck = slices.MaxFunc(plan.Stages, func(a, b *Stage) int { return cmp.Compare(a.Busiest.Bytes.Expected, b.Busiest.Bytes.Expected) })
	}
}
