package query

import (
	"slices"
	"strings"

	"hadvise/advisor/catalog"
	"hadvise/advisor/hive"
	"hadvise/advisor/session"
	"hadvise/advisor/session/key"
	"hadvise/sqlsets/ast"
)

func isLateral(node ast.Relation) bool {
	_, ok := node.(*ast.Lateral)
	return ok
}

// checkJoins checks a FROM clause that has joins.
func (r *resolver) checkJoins(from *ast.From) {
	r.checkJoined(from.First)
	for _, join := range from.Joins {
		r.checkJoined(join.Right)
		if len(join.Using) > 0 {
			r.needOptimizer(Structure, join.Using[0], optimizerNeed{what: "JOIN with USING", advice: "Write the condition with ON.", nested: true,
				grammar: grammar{"JOIN with USING", hive.V22}})
		}
		first, _ := from.First.(*ast.Table)
		if table, ok := join.Right.(*ast.Table); ok && first != nil && len(table.UniqueKeys) != len(first.UniqueKeys) {
			r.refuse(table, "unique join", "Hive rejects UNIQUEJOIN over tables with different numbers of keys. Give each the same number.")
		}
	}
}

func (r *resolver) checkJoined(node ast.Relation) {
	switch node := node.(type) {
	case *ast.Lateral:
		r.refuse(node.Views[0], "joined lateral view", "Hive rejects a LATERAL VIEW in a FROM clause that has a join. Move the table and its view to a subquery, and join that.")
	case *ast.TableFunction:
		if node.Alias == nil {
			r.refuse(node.Name, "joined "+node.Name.Name, "Hive rejects a partitioned table function without an alias in a join. Give it one.")
		}
	}
}

func (r *resolver) checkLateralCall(call *ast.Call) {
	if kind := kindOf(call.Name, r.session); kind != "" && kind != hive.Table {
		r.refuse(call, call.Name, "LATERAL VIEW needs a table function, so Hive rejects "+call.Name+"(). To get a row for each element of an array, put it in explode().")
	}
}

func (r *resolver) checkTableFunction(name *ast.Ident) {
	if !strings.HasPrefix(name.Name, "noop") && name.Name != "matchpath" && !name.Hole && !r.session.Registers(name.Name) && !IsBuiltIn(name.Name, r.session) {
		r.refuse(name, name.Name, "Hive has no partitioned table function "+name.Name+"(), and rejects the statement. Register it with CREATE FUNCTION.")
	}
}

// checkSemiJoin rejects what Hive 2.3 allows in every other join.
func (r *resolver) checkSemiJoin(join *Join) {
	if join.Kind == LeftSemi && len(join.Residual) > 0 && join.Residual[0].Node != nil {
		r.refuseOn(func(s session.Session) bool {
			return s.Version() < hive.V30 && s.Profile().Allows(session.NonEquiJoin, s.Version() >= hive.V22)
		},
			join.Residual[0].Node, "semi join", "Hive accepts only equalities between the two sides of a LEFT SEMI JOIN. Write EXISTS with a subquery.")
	}
}

// maxSampleKeys is the number of expressions by which Hive can sample buckets.
const maxSampleKeys = 2

func (r *resolver) checkSample(sample *ast.Sample, table *catalog.Table) {
	switch {
	case sample.Kind == ast.SamplePercent && sample.Amount > 100:
		r.refuse(sample, "sample", "Hive rejects a sample of more than 100 percent. Ask for 100 percent or less.")
	case sample.Kind == ast.SamplePercent, sample.Kind == ast.SampleBytes:
		r.refuseOn(splitsPlainly, sample, "sample", "Hive rejects a sample by percent or bytes while "+key.InputFormat+" is HiveInputFormat. Use CombineHiveInputFormat, or sample ROWS.")
	case sample.Kind != ast.SampleBucket:
	case sample.Bucket > sample.OutOf && sample.OutOf > 0:
		r.refuse(sample, "sample", "Hive rejects a bucket's number that is greater than the number after OUT OF. Choose one of those buckets.")
	case len(sample.On) > maxSampleKeys:
		r.refuse(sample, "sample", "Hive rejects a sample ON more than two columns. Combine them with hash().")
	case len(sample.On) == 0 && table != nil && table.Bucketed == catalog.No && !table.IsView:
		r.reject(Rejection{Topic: Structure, Span: sample.Span(), Subject: "sample", Basis: table,
			Message: table.Name.String() + " has no buckets, so Hive rejects a bucket sample without ON. Add ON rand(), or ON a column."})
	}
}

func splitsPlainly(s session.Session) bool {
	return strings.HasSuffix(s.Get(key.InputFormat).Value, ".HiveInputFormat")
}

// checkHints rejects a hint that Hive's grammar for them lacks, such as one of Spark's.
func (r *resolver) checkHints(hints []*ast.Hint) {
	for _, hint := range hints {
		if !slices.Contains([]string{"mapjoin", "streamtable", "semi", "pkfk_join", "hold_ddltime"}, hint.Name) && !ast.MayHoldHole(hint.Name) {
			r.refuse(hint, "hint "+hint.Name, "Hive has no hint "+strings.ToUpper(hint.Name)+", and rejects the statement. Remove it, or write MAPJOIN or STREAMTABLE.")
		}
	}
}

func (r *resolver) checkSetOperator(operator ast.SetOperator) {
	need := optimizerNeed{what: "INTERSECT", advice: "Write it as a join, or select into a table first.", grammar: grammar{"INTERSECT", hive.V23}}
	switch operator.Kind {
	case ast.Union:
		return
	case ast.Except:
		need.what, need.grammar.construct = "EXCEPT", "EXCEPT or MINUS"
	}
	r.needOptimizer(Structure, &ast.Base{At: operator.At}, need)
}
