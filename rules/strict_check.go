package rules

import (
	"fmt"
	"slices"

	"hadvise/advisor/analysis"
	"hadvise/advisor/catalog"
	"hadvise/advisor/hive"
	"hadvise/advisor/query"
	"hadvise/advisor/session"
	"hadvise/advisor/session/key"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

var (
	orderBan      = ban{key.StrictOrderBy, key.StrictLargeQuery}
	offsetBan     = ban{key.StrictOffset}
	typeSafetyBan = ban{key.StrictTypeSafety}
	bucketLoadBan = ban{key.StrictBucketing}
)

var strictCheck = analysis.Rule{
	ID:       "strict-check",
	Summary:  "One of Hive's strict checks rejects the statement",
	Category: analysis.Fails,
	Harm:     analysis.Certain,
	Check:    checkStrict,
}

func checkStrict(p *analysis.Pass) {
	compiled := p.Node
	if explain, ok := compiled.(*ast.Explain); ok {
		compiled = explain.Stmt
	}
	if load, ok := compiled.(*ast.Load); ok {
		checkBucketedLoad(p, load)
	}
	if p.Query == nil {
		return
	}
	checkUnlimitedOrder(p)
	checkUnorderedOffset(p)
	// HAVING shares expressions with the select list.
	seen := map[ast.Expr]bool{}
	for _, op := range p.Query.Ops {
		query.EachCall(op, func(e *query.Expr) {
			if isTimeAsNumber(e) && !seen[e.Node] {
				seen[e.Node] = true
				reportTimeAsNumber(p, op, e)
			} else if isLossyComparison(e) && !seen[e.Node] && !isJoinKey(op, e) {
				seen[e.Node] = true
				reportLossyComparison(p, op, e)
			}
		})
	}
}

// checkBucketedLoad stops at Hive 3, which turns such a LOAD into an INSERT.
func checkBucketedLoad(p *analysis.Pass, load *ast.Load) {
	table, _ := p.Catalog.Lookup(p.Session.Database(), catalog.NameOf(load.Table))
	if table.Bucketed != catalog.Yes {
		return
	}
	p.ReportWhere(func(s session.Session) bool { return s.Version() == hive.V23 && bucketLoadBan.inForce(s) }, assumingSchema(analysis.Finding{
		Span: load.Table.Span(), Subject: "load",
		Message: fmt.Sprintf("Hive refuses to LOAD into the bucketed table %s, because of %s. Load a plain table, and INSERT from it.",
			load.Table, bucketLoadBan.source(p.Session)),
	}, table))
}

func checkUnlimitedOrder(p *analysis.Pass) {
	for sort := range ownOps[*query.Sort](p) {
		if !sort.Global || !orderBan.inForce(p.Session) {
			continue
		}
		// A query's LIMIT comes straight after its ORDER BY.
		if _, limited := p.Query.Ops[sort.ID+1].(*query.Limit); limited || hasClauseHole(p, sort.Span) {
			continue
		}
		order := sort.Node.(*ast.Ordering)
		p.ReportWhere(func(s session.Session) bool {
			// From Hive 3, such an ORDER BY in a subquery is dropped first.
			return orderBan.inForce(s) && (!sort.Nested || s.Version() < hive.V31)
		}, analysis.Finding{
			Span: order.Span(), Subject: "order by",
			Message: "Hive refuses ORDER BY without LIMIT, because of " + orderBan.source(p.Session) + ". Add a LIMIT, or sort within each reducer.",
			Options: append([]analysis.Option{{
				Title: "SORT BY", Edits: []source.Edit{source.Replace(order.Keyword, "SORT")}, Risk: "rows are then in order only within each reducer",
			}}, orderBan.lift(p, "one reducer then sorts every row")...),
		})
	}
}

// hasClauseHole reports a variable after span that may stand for a clause.
func hasClauseHole(p *analysis.Pass, span source.Span) bool {
	return slices.ContainsFunc(p.Query.Ops, func(op query.Op) bool {
		_, hole := op.Info().Node.(*ast.Hole)
		return hole && op.Info().Span.Start >= span.End
	})
}

func checkUnorderedOffset(p *analysis.Pass) {
	for limit := range operators[*query.Limit](p) {
		if sort, ok := limit.Input().(*query.Sort); limit.Offset == 0 || ok && sort.Global {
			continue
		}
		p.ReportWhere(func(s session.Session) bool { return s.Version() >= hive.V40 && offsetBan.inForce(s) }, analysis.Finding{
			Span: limit.Span, Subject: "offset",
			Message: "Hive refuses an offset without ORDER BY, because of " + offsetBan.source(p.Session) + ". Add an ORDER BY that decides which rows are skipped.",
		})
	}
}
