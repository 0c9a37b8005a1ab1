package change

import (
	"hadvise/advisor/analysis"
	"hadvise/advisor/hive"
	"hadvise/advisor/hive/dates"
	"hadvise/advisor/query"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

// text returns the value of a string that is written out in full.
func text(e *query.Expr) (string, bool) {
	e = e.Source()
	return e.Text, e.Kind == query.Literal && e.Type.IsString() && !e.HasHole()
}

// patternOf returns the date pattern in a call's second argument, or the one that Hive takes without it.
func patternOf(call *query.Expr) (dates.Pattern, bool) {
	pattern, known := "yyyy-MM-dd HH:mm:ss", true
	if len(call.Args) > 1 {
		pattern, known = text(call.Args[1])
	}
	return dates.ParsePattern(pattern), known
}

// sampleOf returns a text that has the form of all the expression's values, if the statement shows that form.
func sampleOf(e *query.Expr) (string, bool) {
	switch e = e.Source(); {
	case e.Kind != query.Call:
		return text(e)
	case e.Func == "from_unixtime" || e.Func == "date_format":
		pattern, known := patternOf(e)
		sample, modelled := pattern.Sample()
		return sample, known && modelled
	case e.Func == "last_day" || e.Func == "next_day" || e.Func == "add_months" && len(e.Args) == 2:
		return plainDate, true
	case isPrefix(e):
		sample, known := sampleOf(e.Args[0])
		letters := []rune(sample)
		return string(letters[:min(len(letters), number(e.Args[2].Text))]), known
	case e.Func == "cast" && e.Type.IsString() && e.Args[0].Type.Kind == hive.Date:
		return plainDate, true
	}
	return "", false
}

// isPrefix reports substr(x, 1, n) with a number for n.
func isPrefix(e *query.Expr) bool {
	return named(e, "substr", "substring") && len(e.Args) == 3 && (e.Args[1].Text == "1" || e.Args[1].Text == "0") && number(e.Args[2].Text) > 0
}

const plainDate = "2024-03-15"

// branches returns the operands of which a conditional gives one, or nil for any other expression.
func branches(e *query.Expr) (results []*query.Expr) {
	switch e.Func {
	case "coalesce", "nvl", "greatest", "least":
		return e.Args
	case "if":
		return e.Args[min(1, len(e.Args)):]
	case "case":
		results = e.Thens()
		if node, ok := e.Node.(*ast.Case); ok && node.Else != nil {
			results = append(results, e.Args[len(e.Args)-1])
		}
	}
	return results
}

// compared returns the two sides of each test that a comparison, BETWEEN or IN makes.
func compared(e *query.Expr) (left *query.Expr, right []*query.Expr) {
	switch e.Func {
	case "=", "<>", "<=>", "<", "<=", ">", ">=", "between":
		return e.Args[0], e.Args[1:]
	case "in":
		return e.Args[0], e.Args[1].Args
	}
	return nil, nil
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

// eachStored visits each value that an INSERT writes, with the type of its column and a finding that says what that rests on.
func (s sides) eachStored(visit func(value *query.Expr, column hive.Type, at source.Span, f analysis.Finding)) {
	for op := range s.ownOps() {
		sink, ok := op.(*query.Sink)
		if !ok || sink.Kind != query.ToTable || sink.Change != query.Insert || sink.Table == nil || sink.Columns != nil || query.HasStar(sink.Fields) {
			continue
		}
		for i, column := range sink.Table.Columns[:min(len(sink.Table.Columns), len(sink.Fields))] {
			if field := sink.Fields[i]; s.isOwn(field.Node) {
				visit(field.Column.Value(), hive.ParseType(column.Type), field.Node.Span(), restingOn(sink.Table, analysis.Finding{Subject: column.Name}))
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
