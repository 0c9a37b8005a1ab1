package rules

import (
	"fmt"
	"slices"

	"hadvise/advisor/analysis"
	"hadvise/advisor/query"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

var nullComparison = analysis.Rule{
	ID: "null-comparison", Category: analysis.Wrong, Harm: analysis.Possible,
	Summary: "A comparison with NULL, which is never true",
	Check: func(p *analysis.Pass) {
		inspectQueries(p, func(node ast.Node) {
			switch node := node.(type) {
			case *ast.Binary:
				checkNullOperand(p, node)
			case *ast.In:
				checkNullInList(p, node)
			case *ast.Case:
				checkNullWhen(p, node)
			}
		})
		for join := range ownOps[*query.Join](p) {
			if join.Subquery == query.NotIn {
				checkNullableSubquery(p, join)
			}
		}
	},
}

const newRowsRisk = "the test starts to match rows"

func isNull(e ast.Expr) bool {
	literal, ok := ast.Unparen(e).(*ast.Literal)
	return ok && literal.Kind == ast.Null
}

func checkNullOperand(p *analysis.Pass, test *ast.Binary) {
	nullSafe := test.Op == ast.OpNullSafeEq || test.Op == ast.OpDistinct
	if !test.Op.IsComparison() || nullSafe || !isNull(test.Left) && !isNull(test.Right) || p.HasVariableIn(test.Span()) {
		return
	}
	finding := analysis.Finding{
		Span: test.Span(), Subject: test.Op.String(),
		Message: fmt.Sprintf("%s NULL is never true, even for a NULL value. Use IS NULL or IS NOT NULL.", test.Op),
	}
	if (test.Op == ast.OpEq || test.Op == ast.OpNe) && isNull(test.Right) {
		meant := "IS NULL"
		if test.Op == ast.OpNe {
			meant = "IS NOT NULL"
		}
		edit := source.Replace(source.Span{Start: test.OpSpan.Start, End: test.Right.Span().End}, meant)
		if test.OpSpan.Start == test.Left.Span().End {
			edit.Text = " " + meant
		}
		finding.Options = []analysis.Option{{Title: "write " + meant, Edits: []source.Edit{edit}, Risk: newRowsRisk}}
	}
	p.Report(finding)
}

func checkNullInList(p *analysis.Pass, in *ast.In) {
	i := slices.IndexFunc(in.List, isNull)
	if i < 0 || p.HasVariableIn(in.List[i].Span()) {
		return
	}
	finding := analysis.Finding{
		Span: in.List[i].Span(), Subject: "IN", Harm: analysis.Harmless, // the other values still match
		Message: "IN never matches the NULL in its list. To keep rows with a NULL value, add OR ... IS NULL.",
	}
	if in.Not {
		finding.Subject, finding.Harm = "NOT IN", analysis.Possible
		finding.Message = "With NULL in its list, NOT IN is true for no row. Remove the NULL."
	}
	if in.Not && len(in.List) > 1 {
		finding.Options = []analysis.Option{{Title: "remove the NULL", Edits: []source.Edit{removeItem(in.List, i)}, Risk: newRowsRisk}}
	}
	p.Report(finding)
}

func removeItem(list []ast.Expr, i int) source.Edit {
	if i == 0 {
		return source.Replace(source.Span{Start: list[0].Span().Start, End: list[1].Span().Start}, "")
	}
	return source.Replace(source.Span{Start: list[i-1].Span().End, End: list[i].Span().End}, "")
}

func checkNullWhen(p *analysis.Pass, c *ast.Case) {
	for _, when := range c.Whens {
		if c.Operand != nil && isNull(when.Cond) && !p.HasVariableIn(when.Cond.Span()) {
			p.Report(analysis.Finding{
				Span: when.Cond.Span(), Subject: "CASE",
				Message: "CASE x WHEN NULL compares with =, so this branch is never taken. Write CASE WHEN x IS NULL.",
			})
		}
	}
}

// checkNullableSubquery covers a stored column that nothing tests. Hive's columns are nullable by default.
func checkNullableSubquery(p *analysis.Pass, join *query.Join) {
	in, ok := join.Node.(*ast.In)
	if !ok || len(in.Query.Holes) > 0 {
		return
	}
	sel, ok := in.Query.Body.(*ast.Select)
	if !ok || len(sel.Items) != 1 || sel.From == nil {
		return
	}
	column, ok := sel.Items[0].Expr.(*ast.Column)
	if _, stored := sel.From.First.(*ast.Table); !ok || !stored || readsPartitionOrRef(join.Inputs[1]) {
		return
	}
	name := column.BareName()
	if sel.Where != nil && mayTest(sel.Where.Cond, name) {
		return
	}
	if len(sel.From.Joins) > 0 && !isOuterJoined(sel, column) {
		return
	}
	test := p.File.Slice(column.Span()) + " IS NOT NULL"
	p.Report(analysis.Finding{
		Span: in.OpSpan, Subject: name,
		Message: fmt.Sprintf("If the subquery yields one NULL %s, NOT IN is true for no row. Filter NULL out, or use NOT EXISTS.", name),
		Options: []analysis.Option{{Title: "add " + test + " to the subquery", Edits: addWhere(sel, test), Risk: newRowsRisk}},
	})
}

// isOuterJoined reports a column of the table that an unfiltered block's last join may leave unmatched.
func isOuterJoined(sel *ast.Select, column *ast.Column) bool {
	if len(sel.From.Joins) == 0 || sel.Where != nil || len(column.Parts) != 2 {
		return false
	}
	last := sel.From.Joins[len(sel.From.Joins)-1]
	name := relationName(last.Right)
	if table, ok := last.Right.(*ast.Table); ok && table.Alias != nil {
		name = table.Alias.Name
	}
	return (last.Kind == ast.LeftJoin || last.Kind == ast.FullJoin) && name == column.Parts[0].Name
}

// readsPartitionOrRef reports whether a one-column subquery yields a partition column, which is
// not NULL, or reads a CTE or view, which may have filtered it.
func readsPartitionOrRef(op query.Op) bool {
	for ; len(op.Info().Inputs) > 0; op = op.Info().Input() {
		switch op := op.(type) {
		case *query.Ref:
			return true
		case *query.Project:
			if op.Fields[0].Column.Partition {
				return true
			}
		}
	}
	return false
}

// mayTest reports whether a condition uses the column, or has a hole that might.
func mayTest(condition ast.Expr, name string) bool {
	return ast.Any(condition, func(node ast.Node) bool {
		_, isHole := node.(*ast.Hole)
		column, ok := node.(*ast.Column)
		return isHole || ok && column.BareName() == name
	})
}
