package rules

import (
	"fmt"
	"slices"
	"strings"

	"hadvise/advisor/analysis"
	"hadvise/advisor/estimate"
	"hadvise/advisor/plan"
	"hadvise/advisor/query"
	"hadvise/advisor/recipe"
	"hadvise/advisor/session/key"
)

var (
	// Below this, even one reducer with all the rows is soon done.
	skewedInput = analysis.Threshold{Name: "input", Default: 1 << 30, Bytes: true}
	// One reducer takes most of an hour over this much.
	hugePartition = analysis.Threshold{Name: "partition", Default: 16 << 30, Bytes: true}
)

var skewedKey = analysis.Rule{
	ID: "skewed-key", Category: analysis.Slow, Harm: analysis.Certain,
	Summary:    "A shuffle key that sends much of a large input to one reducer",
	Thresholds: []analysis.Threshold{skewedInput, hugePartition},
	Check: func(p *analysis.Pass) {
		for _, stage := range plannedStages(p) {
			if task, runs := busiestReducer(p, stage); runs && stage.Shuffle.Op != nil {
				checkSkew(p, stage, task)
			}
		}
	},
}

func checkSkew(p *analysis.Pass, stage *plan.Stage, task plan.Task) {
	op := stage.Shuffle.Op
	if join, ok := op.(*query.Join); ok && overloads(p, task, skewedInput) && constantKey(join) != nil {
		task.Cause, task.Keys = plan.ConstantKey, []plan.Key{{Expr: constantKey(join), Span: spanIn(op, constantKey(join))}}
	}
	switch write := partitionedWrite(stage); {
	case write != nil:
		checkHugePartition(p, stage, task, write)
	case len(task.Keys) > 0 && overloads(p, task, skewedInput):
		reportSkew(p, stage, task)
	case stage.InputBytes.Known && stage.InputBytes.Expected >= p.Threshold(skewedInput):
		checkDeclaredSkew(p, stage)
	}
}

// constantKey returns a key of a join whose keys are all constants on one side. Hive may fold those
// away, and the plan then shows a join with no key.
func constantKey(join *query.Join) *query.Expr {
	for _, keys := range joinKeys(join) {
		if len(keys) > 0 && !slices.ContainsFunc(keys, func(k *query.Expr) bool { return !k.Source().Constant() }) {
			return keys[0]
		}
	}
	return nil
}

func reportSkew(p *analysis.Pass, stage *plan.Stage, task plan.Task) {
	op, names := stage.Shuffle.Op, keyNames(p, task.Keys)
	finding := analysis.Finding{Span: op.Info().Span, Subject: skewSubject(task.Keys[0]), Saves: serialWork(task)}
	if span := task.Keys[0].Span; op.Info().View == nil && span.End > span.Start {
		finding.Span = span
	}
	switch task.Cause {
	case plan.ConstantKey:
		if !isWrittenAsKey(op) {
			return // single-reducer reports that
		}
		finding.Message = names + " has the same value in every row, so one reducer gets them all."
	case plan.FewKeys:
		finding.Message = fmt.Sprintf("%s has only %s, and each goes to one reducer.", names, task.Values.Expect("value"))
		if assumesFewKeys(stage, task) {
			if aggregate, ok := op.(*query.Aggregate); !ok || !aggregate.HasDistinctCall() {
				return // only a report's groups are few as a rule
			}
			finding.Message = fmt.Sprintf("If %s has few values, few reducers share the work (%s assumed).", names, estimate.Count(task.Values.Expected, "value"))
			finding.Assumes = analysis.Size
		}
	case plan.OuterJoinNulls:
		if finding.Subject == "row__id" || strings.HasSuffix(finding.Subject, ".row__id") {
			return // MERGE shuffles only matched rows by their id
		}
		finding.Message = names + " is NULL in each row that an earlier outer join leaves unmatched, and all those rows go to one reducer."
	case plan.NullKeys:
		finding.Message = names + " is often NULL, and all those rows go to one reducer."
	case plan.DefaultKey:
		finding.Message = names + " gives every NULL key the same value, and all those rows go to one reducer."
	default:
		finding.Message = "One value of " + names + " is far more frequent than the others, and all its rows go to one reducer."
	}
	finding.Message += busiestReducerNote(stage, task)
	if task.Cause != plan.ConstantKey && task.Cause != plan.FewKeys && task.Bytes.Basis == estimate.Assumed {
		finding.Harm = analysis.Possible
	}
	p.Report(inView(withRemedy(p, finding, stage, task), op))
}

// isWrittenAsKey is false for work that has no key at all, or only one that is spelt as a constant.
func isWrittenAsKey(op query.Op) bool {
	switch op := op.(type) {
	case *query.Join:
		return len(op.Keys) > 0
	case *query.Window:
		return !isUnpartitioned(op)
	case *query.Aggregate:
		return len(op.Keys) > 0
	case *query.Sort:
		return len(op.Distribute) > 0
	}
	return false
}

// keyNames spells a shuffle's key for any place in a sentence, such as "id" or "(id, day)".
func keyNames(p *analysis.Pass, keys []plan.Key) string {
	const most = 3
	var names []string
	for _, k := range keys[:min(len(keys), most)] {
		if k.Span.End > k.Span.Start {
			names = append(names, excerpt(p, k.Span))
		} else {
			names = append(names, k.Name())
		}
	}
	if len(keys) == 1 {
		return names[0]
	}
	if len(keys) > most {
		names = append(names, "...")
	}
	return "(" + strings.Join(names, ", ") + ")"
}

// skewSubject names a key by its table and column, or by its function.
func skewSubject(k plan.Key) string {
	e := k.Expr.Source()
	switch {
	case e.Kind != query.ColumnRef:
		return e.Func
	case e.Column.Scan() != nil:
		return e.Column.Scan().Name + "." + e.Column.Origin().Name
	}
	return e.Column.Name
}

// withRemedy adds what an expert would do about the skew of this kind of shuffle.
func withRemedy(p *analysis.Pass, finding analysis.Finding, stage *plan.Stage, task plan.Task) analysis.Finding {
	if first, ok := stage.Shuffle.Op.(*query.Aggregate); ok && len(stage.Shuffle.Also) > 0 && len(task.Keys) < len(first.Keys) {
		finding.Message += " An earlier grouping by more keys would spread the rows, but Hive merges it into this shuffle."
		finding.Options = []analysis.Option{shufflesApart(p)}
		return finding
	}
	switch op := stage.Shuffle.Op.(type) {
	case *query.Aggregate:
		if op.HasDistinctCall() {
			finding.Message += " DISTINCT keeps the mappers from aggregating: group by the key and the distinct value first."
			finding.Options = distinctInTwoSteps(p, op)
			if n := distinctArguments(op); n > 1 && finding.Assumes != 0 {
				finding.Message = fmt.Sprintf("Each row is shuffled once for each of the %d DISTINCT values. ", n) + finding.Message
				finding.Assumes, finding.Harm = 0, analysis.Possible // that holds however many groups there are
			}
		} else if p.Session.Off(key.MapAggregation) {
			finding.Options = []analysis.Option{p.Set(recipe.Text("true", key.MapAggregation)...)}
		}
	case *query.Join:
		switch task.Cause {
		case plan.OuterJoinNulls, plan.NullKeys, plan.DefaultKey:
			if finding.Options = spreadNullKeys(p, stage, task.Keys[0].Expr); len(finding.Options) == 0 {
				finding.Message += " Keep those rows out of the join, and UNION ALL them with its result."
			}
		case plan.ConstantKey:
			finding.Message += " Filter the other side by that value first, so that it is small enough for a map join."
		case plan.FewKeys:
			finding.Message += " Add another equality to the join, or make one side small enough for a map join."
		default:
			finding.Message += " Join the rows of that value in a branch of their own, by a map join, and UNION ALL the results."
		}
	case *query.Window:
		finding.Message += " Leave out the rows that need no result, or add a column to PARTITION BY. A plain total can come from GROUP BY and a join."
	default:
		finding.Message += " Add a column with many values to the key."
	}
	return finding
}

// checkDeclaredSkew reports a shuffle on a table's SKEWED BY column. A query that tests that column may have left the hot rows out.
func checkDeclaredSkew(p *analysis.Pass, stage *plan.Stage) {
	for _, keys := range wholeRowKeys(p, stage.Shuffle.Op) {
		// Several keys together spread the rows, even if one of them is hot.
		if len(keys) != 1 || keys[0].Node == nil || keys[0].Source().Kind != query.ColumnRef {
			continue
		}
		column := keys[0].Source().Column.Origin()
		scan := column.Scan()
		if scan == nil || scan.Table == nil || !slices.Equal(scan.Table.Skew.Columns, []string{column.Name}) || isTested(p, column) {
			continue
		}
		p.Report(inView(analysis.Finding{
			Span: spanIn(stage.Shuffle.Op, keys[0]), Subject: scan.Name + "." + column.Name, Harm: analysis.Possible,
			Message: fmt.Sprintf("%s is declared SKEWED BY %s, and all rows with one key go to one reducer of this shuffle of %s. "+
				"Handle those rows in a separate branch and UNION ALL the results.", scan.Name, column.Name, stage.InputBytes.Roughly()),
		}, stage.Shuffle.Op))
	}
}

// isTested reports a WHERE condition on the column alone.
func isTested(p *analysis.Pass, column *query.Column) bool {
	for filter := range operators[*query.Filter](p) {
		for _, condition := range filter.Conditions {
			only := !condition.Constant()
			condition.EachColumn(func(c *query.Column) { only = only && c.Origin() == column })
			if only {
				return true
			}
		}
	}
	return false
}

// wholeRowKeys returns the keys of each input of a shuffle that no grouping in the mappers thins out.
func wholeRowKeys(p *analysis.Pass, op query.Op) [][]*query.Expr {
	switch op := op.(type) {
	case *query.Join:
		return joinKeys(op)
	case *query.Window:
		return [][]*query.Expr{op.Partition}
	case *query.Sort:
		return [][]*query.Expr{op.Distribute}
	case *query.Aggregate:
		if p.Session.Off(key.MapAggregation) && !p.Session.On(key.SkewInData) {
			return [][]*query.Expr{op.Keys}
		}
	}
	return nil
}

func joinKeys(join *query.Join) [][]*query.Expr {
	sides := make([][]*query.Expr, 2)
	for _, k := range join.Keys {
		sides[0], sides[1] = append(sides[0], k.Left), append(sides[1], k.Right)
	}
	return sides
}
