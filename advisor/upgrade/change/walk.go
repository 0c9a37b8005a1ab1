package change

import (
	"iter"

	"hadvise/advisor/analysis"
	"hadvise/advisor/hive"
	"hadvise/advisor/query"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

// ownOps yields the operators that are written in the statement, or in the view that it creates.
func (s sides) ownOps() iter.Seq[query.Op] {
	return func(yield func(query.Op) bool) {
		if q := s.Compiled(); q != nil {
			for _, op := range q.Ops {
				if op.Info().View == nil && !yield(op) {
					return
				}
			}
		}
	}
}

// eachCall visits each built-in call and operator in the statement's own text once, outermost first.
func (s sides) eachCall(visit func(*query.Expr)) {
	seen := map[*query.Expr]bool{}
	for _, e := range s.Calls() {
		if call, byName := e.Node.(*ast.Call); !seen[e] && (!byName || query.IsBuiltIn(call.Name, s.to)) {
			seen[e] = true
			visit(e)
		}
	}
}

// eachOutput visits the expression behind each column that the statement gives to a sink of the kinds wanted.
func (s sides) eachOutput(wanted func(*query.Sink) bool, visit func(*query.Sink, query.Field, *query.Expr)) {
	for op := range s.ownOps() {
		if sink, ok := op.(*query.Sink); ok && wanted(sink) {
			for _, field := range sink.Fields {
				visit(sink, field, field.Column.Value().Source())
			}
		}
	}
}

// eachStored visits each value that an INSERT writes, with the type of its column. f is the start of a finding about it:
// it names the column, and says whether the table's definition is only assumed.
func (s sides) eachStored(visit func(value *query.Expr, column hive.Type, at source.Span, f analysis.Finding)) {
	for op := range s.ownOps() {
		sink, ok := op.(*query.Sink)
		if !ok || sink.Kind != query.ToTable || sink.Change != query.Insert || sink.Table == nil || sink.Columns != nil || query.HasStar(sink.Fields) {
			continue
		}
		for i, column := range sink.Table.Columns[:min(len(sink.Table.Columns), len(sink.Fields))] {
			if field := sink.Fields[i]; s.isOwn(field.Node) {
				visit(field.Column.Value(), hive.ParseType(column.Type), field.Node.Span(), relyingOn(sink.Table, analysis.Finding{Subject: column.Name}))
			}
		}
	}
}

func printsRows(sink *query.Sink) bool {
	return sink.Kind == query.ToClient || sink.Kind == query.ToDirectory
}

// isOwn reports whether a node stands in the statement's own text, and not in a view's.
func (s sides) isOwn(node ast.Node) bool {
	if len(s.own) == 0 {
		for _, n := range s.Nodes() {
			s.own[n] = true
		}
	}
	return s.own[node]
}
