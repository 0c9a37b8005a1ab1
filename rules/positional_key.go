package rules

import (
	"fmt"
	"slices"

	"hadvise/advisor/analysis"
	"hadvise/advisor/hive"
	"hadvise/advisor/session"
	"hadvise/advisor/session/key"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

var positionalKey = analysis.Rule{
	ID: "positional-key", Category: analysis.Wrong, Harm: analysis.Possible,
	Summary: "GROUP BY 1 or ORDER BY 1, where Hive reads the number as a constant",
	Check: func(p *analysis.Pass) {
		var groupings []analysis.Finding
		inspectQueries(p, func(node ast.Node) {
			switch node := node.(type) {
			case *ast.Select:
				if node.GroupBy != nil {
					groupings = append(groupings, groupedByPosition(p, node)...)
				}
			case *ast.Query:
				if sel, ok := node.Body.(*ast.Select); ok && node.OrderBy != nil {
					checkOrderPositions(p, sel, node.OrderBy)
				}
			}
		})
		if len(groupings) > 0 {
			finding := assumingDefault(asOne(groupings, "GROUP BY clause"), p.Session, key.PositionAlias)
			p.ReportWhere(func(s session.Session) bool { return positionsOff(s, key.GroupByPositionAlias) }, finding)
		}
	},
}

// positionsOff reports whether neither a clause's own switch nor the older one for both may be on.
func positionsOff(s session.Session, own string) bool {
	return !slices.ContainsFunc([]string{own, key.PositionAlias}, func(name string) bool {
		setting := s.Get(name)
		on, known := setting.Bool()
		return on || !known && setting.IsSet()
	})
}

// position is a number among a clause's keys, and the select item that it stands for.
type position struct {
	number *ast.Literal
	item   *ast.SelectItem
}

// positionsIn leaves out numbers that point at a constant, where the meaning is the same either way.
func positionsIn(keys []ast.Expr, sel *ast.Select) (positions []position) {
	for _, k := range keys {
		literal, ok := k.(*ast.Literal)
		if !ok {
			continue
		}
		if n, ok := literal.Int(); ok && n >= 1 && n <= int64(len(sel.Items)) && ast.Any(sel.Items[n-1].Expr, usesRows) {
			positions = append(positions, position{literal, sel.Items[n-1]})
		}
	}
	return positions
}

func groupedByPosition(p *analysis.Pass, sel *ast.Select) []analysis.Finding {
	// A number for an aggregate, or beside the same key by name, is meant as a constant.
	positions := slices.DeleteFunc(positionsIn(sel.GroupBy.Keys, sel), func(at position) bool {
		return hasAggregate(at.item.Expr) || slices.ContainsFunc(sel.GroupBy.Keys, func(k ast.Expr) bool { return sameColumn(k, at.item.Expr) })
	})
	if len(positions) == 0 {
		return nil
	}
	return []analysis.Finding{{
		Span: positions[0].number.Span(), Subject: "GROUP BY", Category: analysis.Fails, Harm: analysis.Certain,
		Message: fmt.Sprintf("Hive groups by the constant %s, not by a column, and then rejects the select list (error 10025), "+
			"unless your cluster switches position aliases on. Name the keys.", positions[0].number.Value),
		Options: nameKeys(p, positions, func(item *ast.SelectItem) ast.Node { return item.Expr }),
	}}
}

func checkOrderPositions(p *analysis.Pass, sel *ast.Select, order *ast.Ordering) {
	var keys []ast.Expr
	for _, item := range order.Items {
		keys = append(keys, item.Expr)
	}
	positions := positionsIn(keys, sel)
	if len(positions) == 0 {
		return
	}
	finding := analysis.Finding{
		Span: positions[0].number.Span(), Subject: "ORDER BY", Harm: analysis.Certain,
		Message: fmt.Sprintf("Hive does not read %s as a position here, so the rows do not come in the order meant. Name the keys.", positions[0].number.Value),
		Options: nameKeys(p, positions, func(item *ast.SelectItem) ast.Node {
			if item.Alias != nil {
				return item.Alias
			}
			if column, ok := item.Expr.(*ast.Column); ok {
				return column
			}
			return nil
		}),
	}
	onlyFirst := !slices.ContainsFunc(positions, func(at position) bool { return at.item != sel.Items[0] })
	p.ReportWhere(func(s session.Session) bool {
		return positionsOff(s, key.OrderByPositionAlias) && (!onlyFirst || !numbersMeanFirstColumn(s))
	}, finding)
}

// numbersMeanFirstColumn reports whether the cost-based optimizer sorts by the first column for any
// number that is not a position.
func numbersMeanFirstColumn(s session.Session) bool {
	return s.Version() >= hive.V31 && s.On(key.CBO)
}

// nameKeys offers to write, for each number, the text of the node that spell picks from its item.
func nameKeys(p *analysis.Pass, positions []position, spell func(*ast.SelectItem) ast.Node) []analysis.Option {
	option := analysis.Option{Title: "name the keys", Risk: "the columns become keys"}
	for _, at := range positions {
		node := spell(at.item)
		if _, star := at.item.Expr.(*ast.Star); node == nil || star || p.HasVariableIn(at.item.Span()) {
			return nil
		}
		option.Edits = append(option.Edits, source.Replace(at.number.Span(), p.File.Slice(node.Span())))
	}
	return []analysis.Option{option}
}

func usesRows(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.Column, *ast.Star:
		return true
	case *ast.Call:
		return node.Star
	}
	return false
}
