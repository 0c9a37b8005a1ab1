package rules

import (
	"fmt"
	"slices"

	"hadvise/advisor/analysis"
	"hadvise/advisor/query"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

var suspectWindow = analysis.Rule{
	ID: "suspect-window", Category: analysis.Wrong, Harm: analysis.Possible,
	Summary: "A window function that needs an order and has none, or last_value that stops at the current row",
	Check: func(p *analysis.Pass) {
		var found findingGroup
		for window := range compiledOps[*query.Window](p) {
			for _, call := range window.Calls {
				node, written := call.Node.(*ast.Call)
				if !written || node.Over == nil || p.HasVariableIn(node.Over.Span()) {
					continue
				}
				if ordersRows(window) {
					checkLastValue(node, &found)
				} else {
					checkUnordered(p, window, node, &found)
				}
			}
		}
		found.report(p)
	},
}

// ordersRows reports whether ORDER BY has a key that can differ within a partition.
func ordersRows(window *query.Window) bool {
	return slices.ContainsFunc(window.Order, func(key query.SortKey) bool {
		return !key.Expr.Constant() && !slices.ContainsFunc(window.Partition, key.Expr.Equal)
	})
}

func checkUnordered(p *analysis.Pass, window *query.Window, call *ast.Call, found *findingGroup) {
	finding := analysis.Finding{Span: call.Span(), Subject: "no order: " + call.Name}
	var harm string
	switch call.Name {
	case "lead", "lag":
		harm = "takes its value from an arbitrary row"
	case "rank", "dense_rank", "percent_rank", "cume_dist":
		harm = "ties every row with every other"
	case "first_value", "last_value": // people use these on purpose to pick any one value
		harm, finding.Harm = "takes its value from an arbitrary row", analysis.Harmless
	case "row_number", "ntile":
		if len(window.Partition) == 0 {
			return // numbering all the rows is a way to make IDs, for which any order will do
		}
		harm, finding.Harm = "numbers the rows differently from run to run", analysis.Harmless
	default:
		if f, known := frameOf(p, call.Over, len(window.Order) > 0); !known || !f.byRows || !f.grows() && !f.fixed() {
			return
		}
		harm = "has arbitrary rows in its frame"
	}
	lack := "has no ORDER BY"
	if len(window.Order) > 0 {
		lack = "is ordered only by what all rows of a partition share"
	}
	finding.Message = fmt.Sprintf("This window %s, so %s %s. Order it by the column that says which row comes first.", lack, call.Name, harm)
	found.add(finding)
}

// checkLastValue reports last_value in a window that ends at the current row. It allows a call that skips NULLs,
// which is how gaps are filled from earlier rows.
func checkLastValue(call *ast.Call, found *findingGroup) {
	over := call.Over
	if call.Name != "last_value" || len(call.Args) != 1 || call.IgnoreNulls || over.Name != nil || over.Frame != (source.Span{}) {
		return
	}
	const whole = "ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING"
	found.add(analysis.Finding{
		Span: call.Span(), Subject: "last_value",
		Message: "With ORDER BY and no frame the window ends at the current row, so last_value gives that row's own value, or that of a tie. " +
			"Give it the whole partition as its frame.",
		Options: []analysis.Option{{Title: "add " + whole, Edits: []source.Edit{source.Insert(over.Order.Span().End, " "+whole)}, Risk: newValuesRisk}},
	})
}
