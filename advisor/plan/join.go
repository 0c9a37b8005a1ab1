package plan

import (
	"slices"

	"hadvise/advisor/estimate"
	"hadvise/advisor/hive"
	"hadvise/advisor/query"
	"hadvise/advisor/stats"
	"hadvise/sqlsets/ast"
)

// maxOuterInputs is the most inputs that Hive merges into a join with an outer side.
const maxOuterInputs = 16

// link joins one more input to all before it.
type link struct {
	op    *query.Join
	frame *query.Frame
	kind  query.JoinKind
	input *node
	// firstNode and lastNode span the ids of the nodes that make the input's columns.
	firstNode, lastNode int
	// left and right are the two sides of the equalities.
	left, right []value
	// position counts the links of the chain as written, from 1. It is 0 for one that Hive adds or moves.
	position int
	// rows is what Calcite expected of the join when it chose its place, or 0.
	rows float64
	// where is the filter that follows the chain of joins, or nil.
	where *query.Filter
	// swapped reports that Calcite has the input on the left.
	swapped bool
	// apart keeps the link out of its neighbours' operators.
	// closes reports that a filter on the result follows, so that no later link can merge.
	apart, closes bool
}

// holds reports whether the node with that id helps to make the input's columns.
func (l *link) holds(id int) bool { return l.firstNode <= id && id <= l.lastNode }

// joining is one join operator of Hive's, with any number of inputs on the same key.
type joining struct {
	links []*link
	// keys holds the key of each input.
	keys [][]value
	// terms are the same keys as the query spells them.
	terms  [][]stats.Term
	method Method
	// guessedBytes is what Hive expects to shuffle, when it goes by column statistics.
	guessedBytes estimate.Estimate
	// streamed is the input that stays in its task, unless the method is ShuffleJoin.
	streamed int
	// uncertain reports that missing sizes leave open whether Hive makes a map join.
	uncertain bool
	// atRunTime reports a map join that Hive settles on only when the job starts.
	atRunTime bool
	// correlated reports that the join shares its reducers with the shuffles below it.
	correlated bool
}

func (j *joining) cross() bool { return len(j.keys[0]) == 0 }

func (j *joining) outer() bool {
	return slices.ContainsFunc(j.links, func(l *link) bool { return l.kind.Optional() != 0 })
}

// fillsWithNulls reports whether an outer join may put NULLs in place of an input's row.
func (j *joining) fillsWithNulls(input int) bool {
	if input > 0 && j.links[input-1].kind.Optional()&query.RightSide != 0 {
		return true
	}
	return slices.ContainsFunc(j.links[input:], func(l *link) bool { return l.kind.Optional()&query.LeftSide != 0 })
}

// streamable models getBigTableCandidates: a map join cannot hold in memory a side whose unmatched
// rows it must keep.
func (j *joining) streamable() []bool {
	can := make([]bool, len(j.keys))
	can[0] = true
	open := true
	for i, l := range j.links {
		switch l.kind {
		case query.FullOuter:
			return make([]bool, len(j.keys))
		case query.RightOuter:
			clear(can)
			can[i+1], open = true, true
		case query.Inner:
			can[i+1] = open
		default:
			open = false
		}
	}
	return can
}

// lowerJoins builds the operators for a chain of joins.
func (p *planner) lowerJoins(frame *query.Frame, top *query.Join) *node {
	first, chain := p.joinChain(frame, top)
	head, where := &link{}, p.above
	p.above = nil
	p.lowerOperands(head, first, chain)
	if where != nil && where.Input() == top && (p.tez || p.reordersJoins()) && len(chain) < maxFactors {
		p.moveConditions(frame, where, slices.Concat([]*link{head}, chain))
	}
	var links []*link
	for _, l := range chain {
		l.where = where
		links = append(links, p.linksFor(l)...)
		l.position = len(links)
	}
	if p.cbo {
		p.makeInnerJoins(links)
	}
	links, empty := withoutEmpty(head, links)
	if empty {
		return p.nothing(top)
	}
	if p.reordersJoins() {
		head, links = p.reorder(head, links)
	}
	if last := len(links) - 1; last >= 0 && links[last].input.beforeDistinct != nil && !links[last].swapped && !p.grouped[top] {
		links[last].kind, links[last].input = query.LeftSemi, links[last].input.beforeDistinct
	}
	if p.cbo {
		links = slices.DeleteFunc(links, p.applySemiJoinRule)
	}
	n := p.joinAll(head, links)
	for _, l := range chain {
		p.lowered.Set(l.frame, l.op, n)
	}
	return n
}

func (p *planner) joinAll(head *link, links []*link) *node {
	n, joined, latest := head.input, 0, &link{}
	for _, j := range p.mergeLinks(links) {
		n = p.joinNode(n, j)
		for _, l := range j.links {
			if joined++; l.position > latest.position {
				latest = l
			}
		}
		if latest.position == joined {
			// So far Hive has joined just what the query does.
			p.settle(n, latest.frame, latest.op)
		}
	}
	return n
}

// joinChain walks down the left inputs, and returns the last of them and the joins in written order.
// From Hive 4 on, Calcite also looks through subqueries.
func (p *planner) joinChain(frame *query.Frame, top *query.Join) (use, []*link) {
	var chain []*link
	for next := (use{frame, top}); ; {
		op := next.op.(*query.Join)
		l := &link{op: op, frame: next.frame, kind: op.Kind, apart: op.Subquery != query.NoSubquery && !p.cbo}
		if p.cbo {
			l.kind = op.RunsAs
		}
		chain = append(chain, l)
		first := use{next.frame, op.Input()}
		if next = first; p.cbo && p.since(hive.V40) {
			next = p.belowSelects(first)
		}
		if _, ok := next.op.(*query.Join); !ok || len(chain) > MaxStages || next.op.Info().Consumers > 1 && next.frame == p.q.Root {
			slices.Reverse(chain)
			return first, chain
		}
	}
}

// belowSelects skips select lists, filters and references to CTEs and views.
func (p *planner) belowSelects(at use) use {
	for at.op.Info().Consumers == 1 || at.frame != p.q.Root {
		switch op := at.op.(type) {
		case *query.Project, *query.Filter:
		case *query.Ref:
			if at.frame.Enter(op) == nil || p.materializes(op.Def) {
				return at
			}
			at.frame = at.frame.Enter(op)
		default:
			return at
		}
		at.op = at.op.Info().Input()
	}
	return at
}

// lowerOperands lowers the inputs in the order in which Hive starts their jobs: without Calcite,
// subqueries come before tables.
func (p *planner) lowerOperands(head *link, first use, chain []*link) {
	for _, tables := range [...]bool{false, true} {
		for i, l := range slices.Concat([]*link{head}, chain) {
			at := first
			if i > 0 {
				at = use{l.frame, l.op.Inputs[1]}
			}
			if _, isTable := at.op.(*query.Scan); (isTable && !p.cbo) == tables {
				if i > 0 && l.op.Subquery == query.In {
					p.noteGrouped(at.op)
				}
				l.firstNode = len(p.nodes)
				l.input = p.lower(at.frame, at.op)
				l.lastNode = len(p.nodes) - 1
			}
		}
	}
}

// linksFor reads a join's keys, and adds what Hive needs to run a subquery as a join.
func (p *planner) linksFor(l *link) []*link {
	p.readKeys(l)
	if l.op.Subquery != query.NoSubquery {
		return p.subqueryLinks(l)
	}
	return []*link{l}
}

func (p *planner) readKeys(l *link) {
	for _, k := range l.op.Keys {
		left, right := p.valueOf(l.frame, k.Left), p.valueOf(l.frame, k.Right)
		if !p.cbo || !p.isConstant(left) && !p.isConstant(right) {
			l.left, l.right = append(l.left, left), append(l.right, right)
		}
	}
	if join, ok := l.op.Node.(*ast.Join); ok && join.Kind == ast.UniqueJoin {
		// All its inputs share one key.
		l.left = []value{p.uniqueJoinKey(l.frame)}
		l.right = l.left
	}
	if l.op.KeysUnknown && len(l.left) == 0 {
		l.left, l.right = []value{p.unique()}, []value{p.unique()}
	}
}

// mergeLinks models mergeJoinTree: joins on the same key become one operator. Unless Calcite has ordered them,
// a join may move ahead of others of its kind to do so.
func (p *planner) mergeLinks(links []*link) []*joining {
	var joins []*joining
	// Only the joins from here on are of one kind, so that a link may pass them.
	passable := 0
	for i, l := range links {
		if i > 0 && (p.reordersJoins() || l.apart || l.kind != links[i-1].kind) {
			passable = len(joins) - 1
		}
		candidates := joins[max(passable, len(joins)-maxOuterInputs):]
		if p.s.Off(keyMergeJoins) || !slices.ContainsFunc(candidates, func(j *joining) bool { return j.absorb(l, p.reordersJoins()) }) {
			joins = append(joins, &joining{links: []*link{l}, keys: [][]value{l.left, l.right}, method: ShuffleJoin})
		}
	}
	return joins
}

// absorb adds the link's input to j if it joins on the key of one of j's inputs.
func (j *joining) absorb(l *link, reordered bool) bool {
	outer := l.kind.Optional() != 0 || len(j.keys) <= maxOuterInputs && j.outer()
	if l.apart || j.links[0].apart || j.links[len(j.links)-1].closes || l.filtersAfter() || j.links[0].filtersAfter() ||
		outer && (len(j.keys) >= maxOuterInputs || len(l.left) == 0) {
		return false
	}
	if reordered && l.kind != query.FullOuter && j.links[len(j.links)-1].kind == query.FullOuter {
		return false // Calcite orders the joins on either side of a full one apart
	}
	at := slices.IndexFunc(j.keys, func(keys []value) bool { return len(keys) == len(l.left) && sameSet(keys, l.left) })
	if at < 0 {
		return false
	}
	keys := make([]value, len(l.right))
	for i, k := range j.keys[at] {
		keys[i] = l.right[slices.Index(l.left, k)]
	}
	j.links, j.keys = append(j.links, l), append(j.keys, keys)
	return true
}

// filtersAfter reports an outer or semi join with a condition on both sides that is no key.
func (l *link) filtersAfter() bool { return l.kind != query.Inner && len(l.op.Residual) > 0 }

func (p *planner) joinNode(first *node, j *joining) *node {
	inputs := []*node{first}
	for _, l := range j.links {
		inputs = append(inputs, l.input)
	}
	p.chooseMethod(inputs, j)
	n := p.joinOf(inputs, j)
	if p.splitsSkew(inputs, j) {
		// Hive joins the rows with skewed keys apart from the others.
		for i := range inputs {
			inputs[i] = p.copyScan(inputs[i])
		}
		whole := n.data
		n = p.union(j.links[0].frame, n.op, []*node{n, p.joinOf(inputs, new(*j))})
		n.data = whole
	}
	return n
}

func (p *planner) joinOf(inputs []*node, j *joining) *node {
	n := p.add(joinNode, j.links[0].op, inputs...)
	n.join, n.hive, n.calcite = j, p.guessJoin(inputs, j), p.calciteJoin(inputs[0], j)
	j.terms = nil
	for _, keys := range j.keys {
		j.terms = append(j.terms, p.terms(keys))
	}
	for _, l := range j.links {
		n.data = p.est.Join(l.frame, n.data, l.input.data, stats.Joining{Op: l.op, Kind: l.kind, Left: p.terms(l.left), Right: p.terms(l.right)})
	}
	n.hive = p.withColumns(n.hive, n.data)
	n.exchange = &exchange{Use: Use{ForJoin, n.op}, sort: j.keys[0], partition: j.keys[0], keys: j.terms[0], oneKey: p.allConstant(j.keys[0])}
	if j.cross() && (!p.tez || !p.s.On(keyCartesianEdge) || j.outer()) {
		n.exchange.reducers = 1
	}
	return n
}
