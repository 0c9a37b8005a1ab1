package rules

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"hadvise/advisor"
	"hadvise/advisor/catalog"
	"hadvise/advisor/query"
	"hadvise/advisor/session"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

const timestampCheck = "hive.strict.timestamp.conversion"

var (
	orderBan      = ban{"hive.strict.checks.orderby.no.limit", "hive.strict.checks.large.query"}
	offsetBan     = ban{"hive.strict.checks.offset.no.orderby"}
	typeSafetyBan = ban{"hive.strict.checks.type.safety"}
	bucketLoadBan = ban{"hive.strict.checks.bucketing"}
)

var strictCheck = advisor.Rule{
	ID:       "strict-check",
	Summary:  "One of Hive's strict checks rejects the statement",
	Category: advisor.Fails,
	Severity: advisor.Error,
	Check:    checkStrict,
}

func checkStrict(p *advisor.Pass) {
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
func checkBucketedLoad(p *advisor.Pass, load *ast.Load) {
	table, _ := p.Catalog.Lookup(p.Session.Database(), catalog.NameOf(load.Table))
	if table.Bucketed != catalog.Yes {
		return
	}
	p.ReportWhere(func(s session.Session) bool { return s.Version() == session.Version23 && bucketLoadBan.inForce(s) }, restingOn(advisor.Finding{
		Span: load.Table.Span(), Subject: "load",
		Message: fmt.Sprintf("Hive refuses to LOAD into the bucketed table %s, because of %s. Load a plain table, and INSERT from it.",
			load.Table, bucketLoadBan.source(p.Session)),
	}, table))
}

func checkUnlimitedOrder(p *advisor.Pass) {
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
			return orderBan.inForce(s) && (!sort.Nested || s.Version() < session.Version31)
		}, advisor.Finding{
			Span: order.Span(), Subject: "order by",
			Message: "Hive refuses ORDER BY without LIMIT, because of " + orderBan.source(p.Session) + ". Add a LIMIT, or sort within each reducer.",
			Options: append([]advisor.Option{{
				Title: "SORT BY", Edits: []source.Edit{source.Replace(order.Keyword, "SORT")}, Risk: "rows are then in order only within each reducer",
			}}, orderBan.lift(p, "one reducer then sorts every row")...),
		})
	}
}

// hasClauseHole reports a variable after span that may stand for a clause.
func hasClauseHole(p *advisor.Pass, span source.Span) bool {
	return slices.ContainsFunc(p.Query.Ops, func(op query.Op) bool {
		_, hole := op.Info().Node.(*ast.Hole)
		return hole && op.Info().Span.Start >= span.End
	})
}

func checkUnorderedOffset(p *advisor.Pass) {
	for limit := range operators[*query.Limit](p) {
		if sort, ok := limit.Input().(*query.Sort); limit.Offset == 0 || ok && sort.Global {
			continue
		}
		p.ReportWhere(func(s session.Session) bool { return s.Version() >= session.Version40 && offsetBan.inForce(s) }, advisor.Finding{
			Span: limit.Span, Subject: "offset",
			Message: "Hive refuses an offset without ORDER BY, because of " + offsetBan.source(p.Session) + ". Say in which order rows are skipped.",
		})
	}
}

func isComparison(e *query.Expr) bool {
	return len(e.Args) == 2 && slices.Contains([]string{"=", "<>", "<=>", "<", "<=", ">", ">="}, e.Func)
}

// isJoinKey reports an equality in ON or of a subquery, whose sides Hive converts without the check.
func isJoinKey(op query.Op, e *query.Expr) bool {
	join, ok := op.(*query.Join)
	return ok && (join.Subquery != query.NoSubquery || join.KeysUnknown ||
		slices.ContainsFunc(join.Keys, func(key query.JoinKey) bool { return key.Condition.Equal(e) }))
}

// longNumberFirst returns a comparison's sides, with a bigint or decimal first.
func longNumberFirst(e *query.Expr) (number, other *query.Expr) {
	if first := e.Args[0].Type.Base(); first == query.BigInt || first == query.Decimal {
		return e.Args[0], e.Args[1]
	}
	return e.Args[1], e.Args[0]
}

func isLossyComparison(e *query.Expr) bool {
	if !isComparison(e) {
		return false
	}
	number, other := longNumberFirst(e)
	return number.Type == query.BigInt && (other.Type.IsString() || other.Type == query.Double) ||
		number.Type.Base() == query.Decimal && other.Type.IsString()
}

// rejectsComparison holds what each release does with a lossy comparison while the check is on.
func rejectsComparison(version session.Version, number, other *query.Expr) bool {
	if version >= session.Version40 {
		return true
	}
	// A constant string that meets a column is read as a number first. Only a fraction or a blank stays a string.
	if other.Kind == query.Literal && number.Kind == query.ColumnRef && other.Type == query.String {
		if _, err := strconv.ParseFloat(other.Text, 64); other.Text != "" && (err != nil || !strings.Contains(other.Text, ".")) {
			return false
		}
	}
	if number.Kind == query.Literal && other.Type == query.Double {
		return false
	}
	return number.Type == query.BigInt && (other.Type == query.String || other.Type == query.Double && version < session.Version31)
}

func reportLossyComparison(p *advisor.Pass, op query.Op, e *query.Expr) {
	number, other := longNumberFirst(e)
	span := spanIn(op, e)
	finding := advisor.Finding{
		Span: span, Subject: strings.ToLower(excerpt(p, span)), Cause: comparisonCause(span.Start),
		Message: fmt.Sprintf("Hive refuses to compare a %s with a %s, because of %s.", number.Type, other.Type, typeSafetyBan.source(p.Session)),
	}
	if _, written := e.Node.(*ast.Binary); written && op.Info().View == nil {
		finding.Options = []advisor.Option{sameTypeOption(p, number, other)}
	}
	p.ReportWhere(func(s session.Session) bool {
		return typeSafetyBan.inForce(s) && rejectsComparison(s.Version(), number, other)
	}, restingOn(finding, tablesOf(e)...))
}

func sameTypeOption(p *advisor.Pass, number, other *query.Expr) advisor.Option {
	if other.Type == query.Double {
		return castOption(p, number, query.Double, "numbers above 2^53 lose digits")
	}
	if _, err := strconv.ParseInt(other.Text, 10, 64); err == nil && other.Kind == query.Literal && !hasVariable(p, other.Node.Span()) {
		return advisor.Option{
			Title: other.Text, Edits: []source.Edit{source.Replace(other.Node.Span(), other.Text)},
			Risk: "the comparison is then exact",
		}
	}
	return castOption(p, other, number.Type, "strings that are not such numbers become NULL")
}

// tablesOf returns the tables whose schemas give e's columns their types.
func tablesOf(e *query.Expr) (tables []*catalog.Table) {
	seen := map[*query.Column]bool{}
	var visit func(*query.Column)
	visit = func(c *query.Column) {
		if seen[c] {
			return
		}
		seen[c] = true
		if scan, ok := c.Op.(*query.Scan); ok && c.Type != "" {
			tables = append(tables, scan.Table)
		} else if c.Expr != nil {
			c.Expr.EachColumn(visit)
		}
		for _, from := range c.From {
			visit(from)
		}
	}
	e.EachColumn(visit)
	return tables
}

// isTimeAsNumber reports a cast or comparison between a number and a date or timestamp.
func isTimeAsNumber(e *query.Expr) bool {
	switch {
	case e.Func == "cast" && e.Type == query.Timestamp:
		return e.Args[0].Type.IsNumeric()
	case e.Func == "cast":
		return e.Args[0].Type.IsTime() && e.Type.IsNumeric() && e.Type.Base() != query.Decimal
	case isComparison(e):
		a, b := e.Args[0].Type, e.Args[1].Type
		return a == query.Timestamp && b.IsNumeric() || b == query.Timestamp && a.IsNumeric()
	}
	return false
}

func reportTimeAsNumber(p *advisor.Pass, op query.Op, e *query.Expr) {
	span := spanIn(op, e)
	p.ReportWhere(func(s session.Session) bool { return s.On(timestampCheck) }, restingOn(advisor.Finding{
		Span: span, Subject: strings.ToLower(excerpt(p, span)), Root: timestampCheck,
		Message: "Hive refuses to convert between numbers and dates or timestamps, because of " + timestampCheck +
			". Use unix_timestamp() or from_unixtime().",
	}, tablesOf(e)...))
}
