package plan

import (
	"slices"
	"sync"

	"hadvise/advisor/catalog"
	"hadvise/advisor/estimate"
	"hadvise/advisor/query"
	"hadvise/advisor/session"
	"hadvise/advisor/session/key"
	"hadvise/advisor/stats"
)

// planner holds the state of one Build.
type planner struct {
	q    *query.Query
	s    session.Session
	plan *Plan
	run  Run

	tez bool
	// optimized reports that Hive's cost-based optimizer, Calcite, runs, and cbo that it rewrites the part
	// being lowered. Of a multi-insert it rewrites only the FROM clause.
	optimized, cbo bool
	// allAnalysed reports that the metastore has column statistics for every table that is read.
	allAnalysed bool

	// est says what really passes each operator, given the facts of each read.
	est   *stats.Estimator
	facts map[*query.Read]*catalog.Facts
	// cluster is where the files that the statement writes will lie.
	cluster catalog.Placement
	// doubtful is the size, among those that a stage reads, that is least sure.
	doubtful stats.Amount

	// nodes holds every node, inputs first, and lowered the node that each operator became.
	nodes, sinks []*node
	lowered      query.InFrames[query.Op, *node]
	values       values
	// breaks counts the nodes that may each start a stage.
	breaks int
	// unions counts those around the part being lowered.
	unions int

	// The rest is filled in when first needed.
	used *uses
	// above is the filter on the join that is about to be lowered, and moved holds the conditions that
	// have gone from such a filter to an input.
	above *query.Filter
	moved map[*query.Expr]bool
	// grouped holds the joins that an aggregation reads directly.
	grouped map[*query.Join]bool
	// outermost holds the LIMITs that Calcite merges into the query's own.
	outermost map[*query.Limit]bool
	// groupings holds the shuffles that several branches of a multi-insert share.
	groupings    map[*query.Aggregate]*sharedGrouping
	materialized map[*query.Definition]*node
}

// Build plans q under the settings of s. What an earlier run showed, which may be nil, outranks the estimates.
func Build(q *query.Query, s session.Session, run Run) *Plan {
	engine, _ := s.Engine()
	plan := &Plan{Engine: string(engine), Truncated: q.Truncated, query: q}
	plan.estimates = sync.OnceValue(func() *stats.Estimator { return (&planner{q: q, s: s}).estimator() })
	if engine == session.Spark {
		plan.Unsupported = true
		plan.say("There is no plan for Hive on Spark.")
		return plan
	}
	p := &planner{q: q, s: s, plan: plan, run: run, tez: engine == session.Tez, lowered: query.ByOp[*node](q), values: newValues(q)}
	p.est, p.cluster, p.optimized = p.estimator(), p.placement(), q.Optimized(s)
	p.allAnalysed = !slices.ContainsFunc(q.Reads, func(r *query.Read) bool { return !p.hasColumnStats(r.Scan.Table) })
	p.cbo = p.optimized && len(q.Sinks) == 1
	for _, sink := range p.sinkOrder() {
		p.lowerSink(sink)
	}
	if !p.needsNoJob() {
		nodes := p.live()
		if p.tez {
			p.planTez(nodes)
		} else {
			p.planMapReduce(nodes)
		}
		plan.Unsized, plan.Uncounted = unsized(nodes)
	}
	p.finish()
	// The plan's reasons keep p alive, and need only its settings.
	*p = planner{q: q, s: s, tez: p.tez, optimized: p.optimized}
	return plan
}

// sinkOrder returns the branches of a multi-insert as Hive's task compiler meets them. Predicate
// pushdown moves those with a WHERE to the end, and the order decides which one keeps the first job.
func (p *planner) sinkOrder() []*query.Sink {
	if len(p.q.Sinks) == 1 {
		return p.q.Sinks
	}
	var plain, filtered []*query.Sink
	for _, sink := range p.q.Sinks {
		var first query.Op = sink
		for len(first.Info().Inputs) > 0 && first.Info().Input().Info().Consumers == 1 {
			first = first.Info().Input()
		}
		if _, ok := first.(*query.Filter); ok {
			filtered = append(filtered, sink)
		} else {
			plain = append(plain, sink)
		}
	}
	return append(plain, filtered...)
}

func (p *planner) finish() {
	plan := p.plan
	if len(plan.Stages) > MaxStages {
		plan.Stages, plan.Truncated = plan.Stages[:MaxStages], true
	}
	if plan.Truncated {
		plan.say("The statement is too large to plan in full, so some stages are left out.")
	}
	p.sumUp()
	slices.SortStableFunc(plan.Writes, func(a, b *Write) int { return a.Sink.ID - b.Sink.ID })
	plan.OutputFiles = estimate.Exactly(0)
	for _, w := range plan.Writes {
		plan.Merge = plan.Merge || w.Merge
		plan.OutputFiles = plan.OutputFiles.Plus(inexact(p.filesWithinLimits(w)))
		plan.GathersStats = plan.GathersStats || p.gathersStats(w.Sink)
	}
	if plan.GathersStats {
		plan.explain(func() string {
			return "A further reducer or job gathers column statistics, and no output row passes through it: " +
				p.setting(key.GatherColumnStats) + "."
		})
	}
}

// unsized returns Plan.Unsized and Plan.Uncounted. It leaves out the tables that the script has written itself.
func unsized(nodes []*node) (names, uncounted []string) {
	for _, n := range nodes {
		if src := n.source; src != nil && !src.facts.Size.Known && !src.facts.Written {
			names = append(names, src.scan.Name)
			if table := src.scan.Table; table != nil && table.Size.Known && !table.Partitions.Known {
				uncounted = append(uncounted, src.scan.Name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names), uncounted
}
