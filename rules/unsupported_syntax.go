package rules

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"hadvise/advisor/analysis"
	"hadvise/advisor/hive"
	"hadvise/advisor/query"
	"hadvise/advisor/session"
	"hadvise/sqlsets"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

var unsupportedSyntax = analysis.Rule{
	ID:       "unsupported-syntax",
	Summary:  "The statement is valid SQL elsewhere, but this Hive rejects it",
	Category: analysis.Fails,
	Harm:     analysis.Certain,
	Check:    checkUnsupportedSyntax,
}

func checkUnsupportedSyntax(p *analysis.Pass) {
	reported := map[string]bool{}
	for _, feature := range p.Features {
		if !reported[feature.Name] {
			reported[feature.Name] = true
			reportFeature(p, feature)
		}
	}
	inspectQueries(p, func(node ast.Node) {
		switch node := node.(type) {
		case *ast.Query:
			checkSortClauses(p, node)
		case *ast.Select:
			checkDistinctGroups(p, node)
		}
	})
	if p.Query == nil {
		return
	}
	for _, problem := range p.Query.Problems {
		if finding, ok := problemFinding(problem); ok && !reported[finding.Subject] {
			reported[finding.Subject] = true
			if problem.Kind == query.UngroupedColumn || problem.Kind == query.GroupedByAlias {
				finding.Fault = "GROUP BY"
			}
			p.Report(assumingSchema(finding, problem.Basis))
		}
	}
	count := 0
	for join := range ownOps[*query.Join](p) {
		if rejected := beyondEquiJoin(join); len(rejected) > 0 {
			// Only a release that rejects the join needs the rewrite.
			count++
			reportNonEquiJoin(p, join, rejected, count <= maxRewrites && needsEquiJoins(p.Session))
		}
	}
}

func reportFeature(p *analysis.Pass, feature sqlsets.Feature) {
	finding := analysis.Finding{Span: feature.Span, Subject: feature.Name, Cause: feature.Name, Message: "Hive does not accept " + feature.Name + "."}
	if profile := p.Session.Profile(); profile.IsVendor() {
		finding.Message = profile.Title() + " does not accept " + feature.Name + "."
	}
	if p.Session.Profile().IsAny() && namesCatalog(p, feature.Span) {
		finding.Message = "Hive has no catalog.database.table names: from 4.0, a third part is an Iceberg table's metadata, branch or tag."
		finding.Assumes = analysis.Release
		p.Report(finding)
		return
	}
	if p.Session.Profile().IsAny() && feature.AcceptedBy(hive.V11) && !feature.AcceptedBy(hive.V12) {
		finding.Message += " CDH 5 does."
	}
	p.ReportWhere(func(s session.Session) bool { return !accepts(s, feature) }, finding)
}

// icebergParts matches Iceberg's MetadataTableType, and Hive's names for its branches and tags.
var icebergParts = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^((all_)?(entries|manifests|(data_|delete_)?files)|history|metadata_log_entries|` +
		`snapshots|refs|partitions|position_deletes|(branch|tag)_.*)$`)
})

// namesCatalog reports a table name in three parts that is meant as Spark and Trino read it.
func namesCatalog(p *analysis.Pass, span source.Span) bool {
	return slices.ContainsFunc(p.Nodes(), func(node ast.Node) bool {
		name, ok := node.(*ast.TableName)
		return ok && name.Span() == span && name.Meta != "" && !name.Hole && !icebergParts().MatchString(name.Meta)
	})
}

// accepts reports whether a release parses a construct. CDH 5 still takes all that Hive 1.1 did.
func accepts(s session.Session, feature sqlsets.Feature) bool {
	accepted := feature.AcceptedBy(s.Version())
	if s.Profile().ForkedFrom() == hive.V11 || s.Version() == hive.V12 && s.Off("hive.support.sql11.reserved.keywords") {
		accepted = accepted || feature.AcceptedBy(hive.V11)
	}
	return s.Profile().Allows(session.Construct(feature.Name), accepted)
}

func problemFinding(problem query.Problem) (analysis.Finding, bool) {
	finding, name := analysis.Finding{Span: problem.Node.Span(), Subject: problem.Name}, problem.Name
	switch problem.Kind {
	case query.UngroupedColumn:
		if written, ok := problem.Node.(*ast.Column); ok {
			name = written.BareName() // a subquery's alias, where it has one
		}
		finding.Message = "Hive rejects " + name + " here, because it is not in GROUP BY. Group by it, or put it in an aggregate such as max()."
	case query.GroupedByAlias:
		finding.Message = "Hive does not allow the select alias " + name + " in GROUP BY, and rejects the statement. Repeat the expression there."
	case query.MisplacedCall:
		finding.Message = "Hive rejects " + name + "() in WHERE. Compute it in a subquery, and filter outside."
	case query.UnevenBranches:
		finding.Message = "Hive rejects this branch, because it has " + name + "."
	case query.Cycle:
		finding.Message = "Hive takes " + name + " here for the CTE itself, and rejects the cycle. Rename the CTE, or name the table's database."
	}
	return finding, finding.Message != ""
}

// beyondEquiJoin returns the conditions of ON that Hive rejects before 2.2: those that mix the sides, and any OR.
func beyondEquiJoin(join *query.Join) []*query.Expr {
	if _, written := join.Node.(*ast.Join); !written {
		return nil
	}
	rejected := slices.Clone(join.Residual)
	for _, cond := range join.On {
		if or, ok := cond.Node.(*ast.Binary); ok && or.Op == ast.OpOr && !slices.Contains(join.Residual, cond) {
			rejected = append(rejected, cond)
		}
	}
	return rejected
}

func reportNonEquiJoin(p *analysis.Pass, join *query.Join, rejected []*query.Expr, withOption bool) {
	node := join.Node.(*ast.Join)
	finding := analysis.Finding{
		Span: spanIn(join, rejected[0]), Subject: "on " + relationName(node.Right), Fault: joinFault(join),
		Message: "Hive accepts only equalities between the two sides in ON, joined by AND.",
	}
	if len(join.Residual) == 0 {
		finding.Message, finding.Fault = "Hive rejects OR in ON. Use IN, or filter that table in a subquery.", ""
	}
	if sel := selectToEdit(p, join, withOption); join.Kind == query.Inner && sel != nil && node.On != nil && onlyInnerJoins(sel) {
		if edits, text, ok := takeConditions(p, node.On, rejected); ok {
			finding.Options = []analysis.Option{{
				Title: "move " + excerpt(p, finding.Span) + " to WHERE", Edits: append(edits, addWhere(sel, text)...),
				Risk: "without another key, the join becomes a cross product",
			}}
		}
	}
	p.ReportWhere(needsEquiJoins, finding)
}

func needsEquiJoins(s session.Session) bool {
	return !s.Profile().Allows(session.NonEquiJoin, s.Version() >= hive.V23)
}

// onlyInnerJoins reports a SELECT in which no later join brings back rows that WHERE would drop.
func onlyInnerJoins(sel *ast.Select) bool {
	return sel.From != nil && !slices.ContainsFunc(sel.From.Joins, func(join *ast.Join) bool { return join.Kind == ast.RightJoin || join.Kind == ast.FullJoin })
}

func checkSortClauses(p *analysis.Pass, q *ast.Query) {
	first, second := "ORDER BY", "SORT BY"
	var span source.Span
	switch {
	case q.OrderBy == nil && q.ClusterBy == nil:
		return
	case q.SortBy != nil:
		span = q.SortBy.Span()
	case q.DistributeBy != nil:
		second, span = "DISTRIBUTE BY", q.DistributeBy.Span()
	default:
		return
	}
	if q.OrderBy == nil {
		first = "CLUSTER BY"
	}
	p.Report(analysis.Finding{
		Span: span, Subject: strings.ToLower(second),
		Message: "Hive rejects " + second + " together with " + first + ". For order within each reducer, write DISTRIBUTE BY with SORT BY.",
	})
}

func checkDistinctGroups(p *analysis.Pass, sel *ast.Select) {
	if !sel.Distinct || sel.GroupBy == nil {
		return
	}
	p.ReportWhere(func(s session.Session) bool { return s.Version() < hive.V40 }, analysis.Finding{
		Span: sel.DistinctSpan, Subject: "distinct", Message: "Hive rejects SELECT DISTINCT together with GROUP BY.",
		Options: []analysis.Option{{
			Title: "remove DISTINCT", Edits: []source.Edit{source.Replace(source.Span{Start: sel.Keyword.End, End: sel.DistinctSpan.End}, "")},
			Risk: "rows may repeat unless every group key is selected",
		}},
	})
}
