package safety

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"hadvise/advisor/analysis"
	"hadvise/advisor/catalog"
	"hadvise/advisor/hive"
	"hadvise/advisor/plan"
	"hadvise/advisor/query"
	"hadvise/advisor/session/key"
	"hadvise/sqlsets"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

// Traits are what a query costs, and what its rows depend on. Each reason is a clause, or empty.
type Traits struct {
	load load
	// unclear says why the query may be another than the one that was read.
	unclear string
	// tasksMatter says why other splits or reducers may give other rows, and filesMatter why other output files may.
	tasksMatter, filesMatter string
	// writes reports a query that leaves files, and exports one that leaves them in a plain directory.
	writes, exports bool
}

// Costs returns the traits that a plan alone shows, which is all that is asked of an edited query.
func Costs(p *plan.Plan) *Traits { return &Traits{load: loadOf(p)} }

// Describe returns a statement's traits.
func Describe(s *analysis.Planned) *Traits {
	t := Costs(s.Plan)
	switch {
	case s.Unread():
		t.unclear = "the change also reaches a statement that could not be read"
	case s.Conditional:
		t.unclear = "a template's logic decides the statement's text"
	case shapedByVariable(s):
		t.unclear = "a variable supplies part of the statement, and another value may not suit the change"
	}
	if s.Query == nil {
		return t
	}
	for _, op := range s.Query.Ops {
		t.tasksMatter = cmp.Or(t.tasksMatter, taskDependence(s, op), callDependence(op))
	}
	if readsRowPlace(s) {
		t.tasksMatter = cmp.Or(t.tasksMatter, "a virtual column's value may depend on how the files are split")
	}
	for _, sink := range s.Query.Sinks {
		t.writes, t.exports = t.writes || sink.Kind != query.ToClient, t.exports || sink.Kind == query.ToDirectory
		if handler := catalog.SchemaOf(sink.Table).StorageHandler; handler != "" && !strings.Contains(strings.ToLower(handler), "iceberg") {
			t.filesMatter = "the storage handler of " + sink.Name + " may keep only the last row that it gets for a key"
		}
	}
	if writesHeaderTable(s) {
		t.filesMatter = "the target skips header or footer lines in each file, so other files give other rows"
	}
	return t
}

// readsRowPlace reports a virtual column that says where a row lies, in the statement or in one of its views.
func readsRowPlace(s *analysis.Planned) (found bool) {
	look := func(node ast.Node) bool {
		column, ok := node.(*ast.Column)
		found = found || ok && rowPlace(column.Parts[len(column.Parts)-1].Name)
		return !found
	}
	ast.Inspect(s.Node, look)
	for _, op := range s.Query.Ops {
		if list, ok := op.(*query.Project); ok && list.View != nil && list.Node != nil {
			ast.Inspect(list.Node, look)
		}
	}
	return found
}

// shapedByVariable reports a variable that stands anywhere but in a string, a table's name, a
// partition or a comparison. Those hold values; elsewhere a variable holds SQL.
func shapedByVariable(s *analysis.Planned) bool {
	if len(s.Variables) == 0 || s.Node == nil {
		return false
	}
	uses := slices.SortedFunc(slices.Values(s.Variables), func(a, b sqlsets.VariableUse) int { return a.Span.Start - b.Span.Start })
	isValue := make([]bool, len(uses))
	mark := func(span source.Span, mayBeWhole bool) {
		first := sort.Search(len(uses), func(i int) bool { return uses[i].Span.Start >= span.Start })
		for i := first; i < len(uses) && span.Contains(uses[i].Span); i++ {
			isValue[i] = isValue[i] || mayBeWhole || uses[i].Span != span
		}
	}
	for _, node := range s.Nodes() {
		switch node := node.(type) {
		case *ast.TableName:
			mark(node.Span(), true)
		case *ast.Literal, *ast.PartitionValue, *ast.Between:
			mark(node.Span(), false)
		case *ast.In:
			if node.Query == nil {
				mark(node.Span(), false)
			}
		case *ast.Binary:
			if node.Op.IsComparison() {
				mark(node.Span(), false)
			}
		}
	}
	return slices.Contains(isValue, false)
}

// taskDependence says how an operator's output depends on which task gets which rows.
func taskDependence(s *analysis.Planned, op query.Op) string {
	switch op := op.(type) {
	case *query.Scan:
		return scanDependence(op)
	case *query.Transform:
		return "the TRANSFORM script then sees other rows together"
	case *query.Limit:
		if rows, bounded := query.MaxRows(op.Input()); !bounded || rows > op.Count || op.Offset > 0 {
			return "LIMIT may then keep other rows"
		}
	case *query.Sort:
		if !op.Global && len(op.Order) > 0 && (len(op.Distribute) == 0 || inOneReducer(s, op)) {
			return "SORT BY orders the rows only within each reducer"
		}
	case *query.Window:
		for _, call := range op.Calls {
			if !ignoresTies(s, op, call) {
				return call.Func + "() may then take rows that tie in another order"
			}
		}
	}
	return ""
}

// inOneReducer reports a sort that gives a total order only because the settings or sizes leave it one reducer.
func inOneReducer(s *analysis.Planned, sort *query.Sort) bool {
	reducers, _ := s.Session.Int(key.Reduces)
	most, _ := s.Session.Int(key.MaxReducers)
	return reducers == 1 || most == 1 || s.Plan != nil && slices.ContainsFunc(s.Plan.Stages, func(stage *plan.Stage) bool {
		return stage.Reduce && stage.Shuffle.Op == query.Op(sort) && stage.Reducers.Known && stage.Reducers.Expected == 1
	})
}

func scanDependence(scan *query.Scan) string {
	if sample := scan.Ref.Sample; sample != nil {
		byColumns := !slices.ContainsFunc(sample.On, func(e ast.Expr) bool { _, plain := e.(*ast.Column); return !plain })
		if sample.Kind != ast.SampleBucket || !byColumns {
			return "TABLESAMPLE takes its rows split by split"
		}
	}
	if skipsLines(scan.Table) {
		return scan.Name + " skips header or footer lines, which depends on how its files are split"
	}
	if schema := catalog.SchemaOf(scan.Table); schema.Format == catalog.OtherFormat && schema.StorageHandler == "" {
		return scan.Name + " has an input format of its own, which may read other splits differently"
	}
	return ""
}

// ignoresTies reports a window call that gives rows with equal keys the same value.
func ignoresTies(s *analysis.Planned, window *query.Window, call *query.Expr) bool {
	if call.BuiltIn.Ranks() {
		return true
	}
	node, _ := call.Node.(*ast.Call)
	if !ignoresOrder(call) || node == nil || node.Over == nil || node.Over.Name != nil {
		return false
	}
	frame := node.Over.Frame
	return frame.Start == frame.End || window.View == nil && strings.HasPrefix(strings.ToLower(s.File.Slice(frame)), "range")
}

// callDependence finds a function that may keep state from row to row, or mind the rows' order.
func callDependence(op query.Op) (why string) {
	if sort, ok := op.(*query.Sort); ok && len(sort.Order) == 0 {
		return "" // the keys of DISTRIBUTE BY choose a reducer, and no value
	}
	query.EachCall(op, func(call *query.Expr) {
		switch {
		case why != "":
		case query.IsAggregate(call.Func):
			if !ignoresOrder(call) {
				why = call.Func + "() depends on the order in which it gets the rows"
			}
		case call.IsUserCode(), call.Func == "rand" && len(call.Args) > 0, call.Func == "surrogate_key":
			why = call.Func + "() may keep state within a task"
		}
	})
	return why
}

// ignoresOrder reports a built-in aggregate whose result does not depend on the order of its rows,
// but for the rounding of floating-point numbers.
func ignoresOrder(call *query.Expr) bool {
	return call.BuiltIn.Is(hive.Aggregate) && call.BuiltIn.Repeatable()
}

// skipsLines also holds when a variable gives the count.
func skipsLines(table *catalog.Table) bool {
	s := catalog.SchemaOf(table)
	return s.HeaderLines+s.FooterLines > 0 || ast.MayHoldHole(s.Properties["skip.header.line.count"]+s.Properties["skip.footer.line.count"])
}

func writesHeaderTable(s *analysis.Planned) bool {
	if create, ok := s.Query.Stmt.(*ast.CreateTable); ok {
		return slices.ContainsFunc(create.Properties, func(p *ast.Property) bool {
			return skippedLines(p.Key.Value)
		})
	}
	return slices.ContainsFunc(s.Query.Sinks, func(sink *query.Sink) bool { return skipsLines(sink.Table) })
}
