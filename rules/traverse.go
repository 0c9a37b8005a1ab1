package rules

import (
	"iter"
	"slices"

	"hadvise/advisor/analysis"
	"hadvise/advisor/query"
	"hadvise/sqlsets/ast"
)

// inspectQueries calls visit on each node of a statement that holds a query, parents first.
func inspectQueries(p *analysis.Pass, visit func(ast.Node)) {
	if _, isView := p.Node.(*ast.CreateView); p.Query != nil || isView {
		for _, node := range p.InnerNodes() {
			visit(node)
		}
	}
}

// operators yields the statement's operators of one type.
func operators[T query.Op](p *analysis.Pass) iter.Seq[T] {
	return func(yield func(T) bool) {
		if p.Query == nil {
			return
		}
		for _, op := range p.Query.Ops {
			if op, ok := op.(T); ok && !yield(op) {
				return
			}
		}
	}
}

// inserts yields the sinks of INSERT INTO and INSERT OVERWRITE TABLE.
func inserts(p *analysis.Pass) iter.Seq[*query.Sink] {
	return func(yield func(*query.Sink) bool) {
		for sink := range operators[*query.Sink](p) {
			if _, written := sink.Node.(*ast.Target); written && sink.Kind == query.ToTable && !yield(sink) {
				return
			}
		}
	}
}

// ownOps yields the operators of one type that are written in the statement, not in a view that it reads.
func ownOps[T query.Op](p *analysis.Pass) iter.Seq[T] { return opsOutsideViews[T](p.Query) }

// compiledOps is like ownOps, but also covers the query of a CREATE VIEW, which Hive compiles and does not run.
func compiledOps[T query.Op](p *analysis.Pass) iter.Seq[T] { return opsOutsideViews[T](p.Compiled()) }

func opsOutsideViews[T query.Op](q *query.Query) iter.Seq[T] {
	return func(yield func(T) bool) {
		if q == nil {
			return
		}
		for _, op := range q.Ops {
			if op, ok := op.(T); ok && op.Info().View == nil && !yield(op) {
				return
			}
		}
	}
}

// opsAfter returns the nearest operators that may read op's rows.
func opsAfter(p *analysis.Pass, op query.Op) []query.Op {
	const furthest = 100 // keeps a huge statement linear
	id := op.Info().ID
	return p.Query.Ops[id+1 : min(id+furthest, len(p.Query.Ops))]
}

// eachBuiltInCall visits the calls in a query's text, except those of a function that the script registers.
func eachBuiltInCall(p *analysis.Pass, visit func(*ast.Call)) {
	inspectQueries(p, func(node ast.Node) {
		if call, ok := node.(*ast.Call); ok && !p.Session.Registers(call.Name) {
			visit(call)
		}
	})
}

// eachComparison visits the pairs of values that a call compares, each with its operator: BETWEEN is >= and <=, and IN is =.
func eachComparison(call *query.Expr, visit func(op string, left, right *query.Expr)) {
	switch call.Func {
	case "=", "<>", "<", "<=", ">", ">=", "<=>":
		visit(call.Func, call.Args[0], call.Args[1])
	case "between":
		visit(">=", call.Args[0], call.Args[1])
		visit("<=", call.Args[0], call.Args[2])
	case "in":
		for _, item := range call.Args[1].Args {
			visit("=", call.Args[0], item)
		}
	}
}

// conditionalCalls returns the calls that stand inside a CASE, an OR or the like. Those may be meant for only some
// rows, as when a column holds dates in two formats.
func conditionalCalls(p *analysis.Pass) map[*query.Expr]bool {
	inside := map[*query.Expr]bool{}
	for _, call := range p.Calls() { // outermost first
		if inside[call] || slices.Contains([]string{"case", "if", "coalesce", "nvl", "or"}, call.Func) {
			for _, arg := range call.Args {
				inside[arg] = true
			}
		}
	}
	return inside
}
