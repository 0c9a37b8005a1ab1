package rules

import (
	"fmt"
	"slices"

	"hadvise/advisor/analysis"
	"hadvise/advisor/query"
	"hadvise/advisor/recipe"
	"hadvise/advisor/session/key"
	"hadvise/sqlsets/ast"
)

var nondeterministicShuffle = analysis.Rule{
	ID: "nondeterministic-shuffle", Category: analysis.Wrong, Harm: analysis.Possible,
	Summary: "A shuffle on random keys, where a retried task loses or repeats rows",
	Check:   checkNondeterministicShuffle,
}

const retryLoss = "If a task is retried it sends rows to other reducers, and some are lost or repeated with no error."

func checkNondeterministicShuffle(p *analysis.Pass) {
	if p.Query == nil {
		return
	}
	checkSkewInData(p)
	if !slices.ContainsFunc(p.InnerNodes(), isRandomCall) {
		return
	}
	sampled := map[query.Op]bool{}
	for limit := range ownOps[*query.Limit](p) {
		sampled[limit.Input()] = true
	}
	finder := randomFinder{}
	for sort := range ownOps[*query.Sort](p) {
		if !sampled[sort] {
			finder.report(p, "DISTRIBUTE BY", sort, sort.Distribute...)
		}
	}
	for aggregate := range ownOps[*query.Aggregate](p) {
		finder.report(p, "group", nil, aggregate.Keys...)
	}
	for join := range ownOps[*query.Join](p) {
		for _, k := range join.Keys {
			finder.report(p, "join", nil, k.Left, k.Right)
		}
	}
}

// checkSkewInData leaves out DISTINCT aggregates, whose first shuffle is by their argument.
func checkSkewInData(p *analysis.Pass) {
	for aggregate := range ownOps[*query.Aggregate](p) {
		if len(aggregate.Keys) == 0 || aggregate.HasDistinctCall() {
			continue
		}
		if p.Session.On(key.SkewInData) {
			span, inFile := p.SetSpan(key.SkewInData)
			if !inFile {
				span = aggregate.Span
			}
			p.Report(analysis.Finding{
				Span: span, Subject: key.SkewInData, Cause: key.SkewInData,
				Message: "With " + key.SkewInData + " on, grouping first spreads the rows at random. " + retryLoss,
				Options: []analysis.Option{p.Correct(analysis.Assignment{Key: key.SkewInData, Value: "false"})},
			})
		}
		return
	}
}

func isRandomCall(node ast.Node) bool {
	call, ok := node.(*ast.Call)
	return ok && (call.Name == "rand" || call.Name == "uuid")
}

// randomFinder remembers, for each column, the call of rand or uuid that its value rests on.
type randomFinder map[*query.Column]*query.Expr

func (f randomFinder) find(e *query.Expr) *query.Expr {
	if e.Kind == query.ColumnRef {
		origin := e.Column.Origin()
		if _, projected := origin.Op.(*query.Project); !projected || origin.Expr == nil {
			return nil
		}
		if _, known := f[origin]; !known {
			f[origin] = f.find(origin.Expr)
		}
		return f[origin]
	}
	switch e.UsualFunc() {
	case "rand", "uuid":
		return e
	case "case", "if", "coalesce": // a salt for keys that match nothing anyway
		return nil
	}
	for _, arg := range e.Args {
		if call := f.find(arg); call != nil {
			return call
		}
	}
	return nil
}

// report flags each random key. sort is the DISTRIBUTE BY that they belong to, if they do.
func (f randomFinder) report(p *analysis.Pass, use string, sort *query.Sort, keys ...*query.Expr) {
	for _, k := range keys {
		call := f.find(k)
		if call == nil || k.Node == nil || !p.Span.Contains(k.Node.Span()) {
			continue
		}
		finding := analysis.Finding{
			Span: k.Node.Span(), Subject: use,
			Message: fmt.Sprintf("This %s key comes from %s(). %s Use a hash of the row's columns.", use, call.Func, retryLoss),
		}
		if len(call.Args) > 0 {
			if len(plannedStages(p)) <= 1 {
				finding.Harm = analysis.Harmless // a mapper reads its split in the same order each time
			}
			finding.Message = fmt.Sprintf("This %s key comes from a seeded rand(), which repeats only if the rows come in the same order. "+
				"A hash of the row's columns is the same on every retry.", use)
		}
		if sort != nil {
			finding.Options = hashInstead(p, sort, k)
		}
		p.Report(finding)
	}
}

// hashInstead offers a hash of the selected columns, with as many values as the random key had.
func hashInstead(p *analysis.Pass, sort *query.Sort, random *query.Expr) []analysis.Option {
	i := slices.IndexFunc(p.Query.Sinks, func(sink *query.Sink) bool { return sink.Input() == query.Op(sort) })
	if i < 0 || p.HasVariableIn(random.Node.Span()) {
		return nil
	}
	var ways int64
	ast.Inspect(random.Node, func(node ast.Node) bool {
		if product, ok := node.(*ast.Binary); ok && ways == 0 && product.Op == ast.OpMul && node != random.Node {
			ways = intBetween(product.Left, 2, 1<<30) + intBetween(product.Right, 2, 1<<30)
		}
		return ways == 0
	})
	option, ok := recipe.HashInstead(p.Planned, p.Query.Sinks[i], random.Node.Span(), ways)
	if !ok {
		return nil
	}
	random.EachColumn(func(*query.Column) { option = option.Doubted("the old key also kept rows together by a column") })
	return []analysis.Option{option}
}
