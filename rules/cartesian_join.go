package rules

import (
	"fmt"
	"slices"

	"hadvise/advisor/analysis"
	"hadvise/advisor/hive"
	"hadvise/advisor/query"
	"hadvise/advisor/session"
	"hadvise/advisor/session/key"
	"hadvise/sqlsets/ast"
)

// A side of this many rows is a list of parameters or dates, and the product is what the author wants.
var smallSideRows = analysis.Threshold{Name: "max-rows", Default: 100}

var cartesianBan = ban{key.StrictCartesian}

var cartesianJoin = analysis.Rule{
	ID:         "cartesian-join",
	Summary:    "No equality links the two sides of a join",
	Category:   analysis.Slow,
	Harm:       analysis.Certain,
	Thresholds: []analysis.Threshold{smallSideRows},
	Check:      checkCartesianJoin,
}

func checkCartesianJoin(p *analysis.Pass) {
	if p.Query == nil {
		return
	}
	done := map[*query.Join]bool{}
	for _, op := range slices.Backward(p.Query.Ops) {
		top, ok := op.(*query.Join)
		if !ok || done[top] {
			continue
		}
		if top.Subquery != query.NoSubquery {
			checkNotIn(p, top)
			continue
		}
		run := innerRun(top)
		for _, join := range run {
			done[join] = true
		}
		joins := unlinkedJoins(run)
		for _, join := range joins {
			reportCartesian(p, join)
		}
		if len(joins) == 0 {
			checkWrittenOrder(p, run)
		}
	}
}

// checkNotIn covers the cross join by which Hive looks for a NULL in the subquery.
func checkNotIn(p *analysis.Pass, join *query.Join) {
	if join.Subquery == query.NotIn && len(join.On) == 1 && onEveryRelease(p.Session, cartesianBan.inForce) {
		finding := analysis.Finding{
			Span: join.Span, Subject: "not in", Harm: analysis.Possible, Category: analysis.Fails,
			Message: "Hive runs NOT IN with a cross join, and refuses that because of " + cartesianBan.source(p.Session) + ". Write NOT EXISTS.",
			Options: cartesianBan.lift(p, "it allows any other cross product in the statement too"),
		}
		p.Report(finding)
	}
}

// checkWrittenOrder reports a table that is linked to the others only through a later one, if Hive
// joins the tables in the order written.
func checkWrittenOrder(p *analysis.Pass, run []*query.Join) {
	at := slices.IndexFunc(run, func(j *query.Join) bool { return len(j.Keys) == 0 && !j.KeysUnknown && j.Subquery == query.NoSubquery })
	if at < 0 || run[at].View != nil || !onEveryRelease(p.Session, func(s session.Session) bool {
		return s.Version() < hive.V31 && cartesianBan.inForce(s) || !s.On(key.CBO) && !hasSmallSide(p, run[at])
	}) {
		return
	}
	right := run[at].Node.(*ast.Join).Right
	p.Report(analysis.Finding{
		Span: right.Span(), Subject: relationName(right),
		Message: "No equality links " + relationName(right) + " to the tables before it, and Hive may join them in the order written, " +
			"as a cross product. List it after the table that it joins to.",
	})
}

// innerRun returns the inner joins that end in top, in the order written. Hive may reorder them, so a
// condition of any one can link the tables of another.
func innerRun(top *query.Join) []*query.Join {
	run := []*query.Join{top}
	for join := top; join.RunsAs == query.Inner; {
		next, ok := join.Input().(*query.Join)
		if !ok || next.RunsAs != query.Inner {
			break
		}
		run, join = append(run, next), next
	}
	slices.Reverse(run)
	return run
}

// unlinkedJoins returns the joins that bring in a table which no chain of equalities ties to those before it.
func unlinkedJoins(run []*query.Join) []*query.Join {
	if !slices.ContainsFunc(run, func(j *query.Join) bool { return len(j.Keys) == 0 }) ||
		slices.ContainsFunc(run, func(j *query.Join) bool { return j.KeysUnknown }) {
		return nil
	}
	// Table 0 is the first join's left input, and table i+1 is join i's right one. Each points to an earlier
	// table of its group, or to itself.
	group := make([]int, len(run)+1)
	for i := range group {
		group[i] = i
	}
	first := func(i int) int {
		for group[i] != i {
			i = group[i]
		}
		return i
	}
	for i, join := range run {
		for _, key := range join.Keys {
			key.Left.EachColumn(func(c *query.Column) {
				a, b := first(i+1), first(tableOf(run[:i], c))
				group[max(a, b)] = min(a, b)
			})
		}
	}
	var joins []*query.Join
	for i, join := range run {
		if group[i+1] == i+1 {
			joins = append(joins, join)
		}
	}
	return joins
}

// tableOf returns the number of the table that a column comes from, as unlinkedJoins counts them.
func tableOf(run []*query.Join, c *query.Column) int {
	value := c.Value()
	return 1 + slices.IndexFunc(run, func(j *query.Join) bool { return c.Op != nil && j.Sides(value) == query.RightSide })
}

func reportCartesian(p *analysis.Pass, join *query.Join) {
	node, written := join.Node.(*ast.Join)
	if !written {
		return
	}
	finding := analysis.Finding{Span: join.Span, Subject: "view", Cause: fmt.Sprint("products in ", p.File.Path, " at ", p.Span.Start)}
	name := "a table in this view"
	if join.View == nil {
		name = relationName(node.Right)
		finding.Subject, finding.Fault = name, joinFault(join)
		if finding.Span = node.Keyword; node.Kind == ast.CommaJoin {
			finding.Span = node.Right.Span()
		}
	}
	finding.Message = fmt.Sprintf("No equality links %s to the tables before it, so each of its rows is paired with each of theirs.", name)
	tests := pairTests(p, join)
	switch {
	case onEveryRelease(p.Session, cartesianBan.inForce):
		finding.Harm, finding.Category = analysis.Certain, analysis.Fails
		finding.Message += " Hive refuses that, because of " + cartesianBan.source(p.Session) + "."
		finding.Options = cartesianBan.lift(p, "the product may be huge")
	case hasSmallSide(p, join):
		return
	case slices.ContainsFunc(tests, func(e *query.Expr) bool { return isMatch(join, e) }):
		finding.Message += " A match by a function or LIKE is not a join key, so keep one side small."
		finding = meantProduct(p, finding, join)
	case len(join.Residual) > 0:
		finding = withoutKey(p, finding, join.Residual)
	case node.Kind == ast.CrossJoin || node.On != nil && !hasSelfComparison(join):
		// CROSS JOIN says that the product is meant, and so does ON 1=1.
		finding = meantProduct(p, finding, join)
	case hasSelfComparison(join):
		finding.Message += " Both sides of the = in ON come from one side of the join: one was probably meant to be the other table's."
	case len(tests) > 0:
		finding = withoutKey(p, finding, tests)
	default:
		finding.Message += " Add the join condition, or write CROSS JOIN if the product is meant."
	}
	p.Report(inView(finding, join))
}

// meantProduct completes the finding about a product that the statement asks for, which harms only between two large tables.
func meantProduct(p *analysis.Pass, finding analysis.Finding, join *query.Join) analysis.Finding {
	switch {
	case !slices.ContainsFunc(join.Inputs, func(side query.Op) bool { return !isLarge(p, side) }):
	case len(p.Plan.Unsized) > 0:
		finding.Assumes |= analysis.Size
	default:
		finding.Harm = analysis.Harmless
	}
	return finding
}

// withoutKey completes the finding about a join that has a condition, and so the right rows. Only its cost is at stake.
func withoutKey(p *analysis.Pass, finding analysis.Finding, tests []*query.Expr) analysis.Finding {
	finding.Message += keyAdvice(tests)
	if len(p.Plan.Unsized) > 0 {
		finding.Assumes |= analysis.Size
	}
	return finding
}

// keyAdvice returns a sentence for a join whose conditions are not keys.
func keyAdvice(tests []*query.Expr) string {
	if slices.ContainsFunc(tests, func(e *query.Expr) bool { return e.Func == "or" }) {
		return " An OR is not a join key: join once for each side of it, and combine the results."
	}
	return " Only = is a join key: add an equality that narrows the pairs, for example on the day or on a prefix."
}

func joinFault(join *query.Join) string { return fmt.Sprint("join at ", join.Span.Start) }

func hasSmallSide(p *analysis.Pass, join *query.Join) bool {
	return slices.ContainsFunc(join.Inputs, func(side query.Op) bool {
		rows, known := query.MaxRows(side)
		if known && rows <= p.Threshold(smallSideRows) {
			return true
		}
		scan, ok := belowProjections(side).(*query.Scan)
		return ok && scan.Table != nil && !scan.Table.Empty() && scan.Table.Rows.Known && scan.Table.Rows.Max <= p.Threshold(smallSideRows)
	})
}

// belowProjections skips the operators that can add no rows.
func belowProjections(op query.Op) query.Op {
	for {
		switch op.(type) {
		case *query.Project, *query.Filter, *query.Aggregate, *query.Sort:
			op = op.Info().Input()
		default:
			return op
		}
	}
}

// hasSelfComparison reports an equality of two columns in ON that is not a key, as a mistyped alias gives.
func hasSelfComparison(join *query.Join) bool {
	return slices.ContainsFunc(join.On, func(e *query.Expr) bool { return e.Func == "=" && !e.Args[0].Constant() && !e.Args[1].Constant() })
}

// isLarge reports a stored table that is too large for a map join.
func isLarge(p *analysis.Pass, op query.Op) bool {
	scan, ok := op.(*query.Scan)
	limit, known := p.Session.Int(key.SmallTableSize)
	return ok && known && scan.Table != nil && scan.Table.Size.Min > limit
}
