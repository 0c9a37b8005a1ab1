package rules

import (
	"fmt"
	"slices"
	"strings"

	"hadvise/advisor/analysis"
	"hadvise/advisor/catalog"
	"hadvise/advisor/hive"
	"hadvise/advisor/query"
	"hadvise/advisor/session"
	"hadvise/advisor/typo"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

var unknownColumn = analysis.Rule{
	ID:       "unknown-column",
	Summary:  "A column is in none of the tables, or in several",
	Category: analysis.Fails,
	Harm:     analysis.Certain,
	Check:    checkUnknownColumn,
}

func checkUnknownColumn(p *analysis.Pass) {
	q := p.Compiled()
	if q == nil {
		return
	}
	// Each name is reported once, at its first use, with an option that mends them all.
	type key struct {
		kind query.ProblemKind
		name string
	}
	uses := map[key][]*ast.Column{}
	var firsts []query.Problem
	for _, problem := range q.Problems {
		switch problem.Kind {
		case query.UnknownColumn, query.AmbiguousColumn:
			k := key{problem.Kind, problem.Name}
			if uses[k] = append(uses[k], problem.Node.(*ast.Column)); len(uses[k]) == 1 {
				firsts = append(firsts, problem)
			}
		case query.UnselectedKey:
			p.Report(analysis.Finding{
				Span: problem.Node.Span(), Subject: problem.Name,
				Message: "The select list has no column " + problem.Name + ", so Hive rejects it as a key to sort or distribute by. Select it, or use its alias.",
			})
		}
	}
	for i, problem := range firsts {
		finding := ambiguousFinding
		if problem.Kind == query.UnknownColumn {
			finding = unknownNameFinding
		}
		named := uses[key{problem.Kind, problem.Name}]
		found := finding(problem, named)
		var interval *ast.Interval
		if problem.Kind == query.UnknownColumn && i < maxRewrites {
			explainAlias(p, &found, named[0])
			if interval = intervalEndingIn(p, problem.Name); interval != nil {
				explainInterval(p, &found, interval)
			}
		}
		found = assumingSchema(found, problem.Basis)
		if problem.Kind == query.UnknownColumn && problem.Basis != nil {
			found.Cause = causeIn(p, problem.Basis, problem.Name)
		}
		if found.Assumes&analysis.Schema != 0 {
			// Several names that another file's DDL lacks have one cause: it is out of date.
			found.Fault = "schema of " + problem.Basis.Name.String()
		}
		if interval != nil {
			p.ReportWhere(hasBareIntervals, found)
		} else {
			p.Report(found)
		}
	}
	for sink := range inserts(p) {
		checkColumnList(p, sink)
	}
}

func unknownNameFinding(problem query.Problem, uses []*ast.Column) analysis.Finding {
	finding := analysis.Finding{Span: uses[0].Span(), Subject: problem.Name}
	switch parts := uses[0].Parts; {
	case problem.RepeatedAlias && len(parts) > 1:
		finding.Message = "Two sources in FROM are called " + parts[0].Name + ", so Hive rejects the statement. Give each its own alias."
		return finding
	case len(parts) == 1:
		finding.Message = "Nothing in FROM has a column " + problem.Name
	case parts[0].Name == problem.Name:
		finding.Message = "Nothing in FROM is called " + problem.Name
	default:
		finding.Message = parts[0].Name + " has no column " + problem.Name
	}
	finding.Message += ", so Hive rejects the statement."
	if near := typo.Nearest(problem.Name, slices.Values(problem.Candidates), typo.AllowedSlips(problem.Name)); near != nil {
		nearest := near[0]
		finding.Message += " Did you mean " + nearest + "?"
		option := analysis.Option{Title: nearest, Risk: "it may not be the column that was meant"}
		for _, use := range uses {
			part := use.Parts[slices.IndexFunc(use.Parts, func(part *ast.Ident) bool { return part.Name == problem.Name })]
			text := nearest
			if part.Quoted {
				text = "`" + nearest + "`"
			}
			option.Edits = append(option.Edits, source.Replace(part.Span(), text))
		}
		finding.Options = []analysis.Option{option}
	}
	return finding
}

// explainAlias rewrites the finding about a name that is an alias of its own block's select list.
func explainAlias(p *analysis.Pass, finding *analysis.Finding, use *ast.Column) {
	sel := selectAround(p, use.Span())
	if sel == nil || len(use.Parts) > 1 {
		return
	}
	name := use.Parts[0].Name
	at := slices.IndexFunc(sel.Items, func(item *ast.SelectItem) bool {
		return item.Alias != nil && item.Alias.Name == name && !item.Span().Contains(use.Span())
	})
	var clause string
	switch {
	case at < 0, usesName(sel.Items[at].Expr, name): // the column is missing there too
		return
	case sel.GroupBy != nil && sel.GroupBy.Span().Contains(use.Span()):
		clause = "GROUP BY"
	case sel.Where != nil && sel.Where.Span().Contains(use.Span()):
		clause = "WHERE"
	case sel.List.Contains(use.Span()):
		clause = "the same select list"
	default:
		return
	}
	finding.Options = nil
	finding.Message = fmt.Sprintf("Hive does not allow the select alias %s in %s, and rejects the statement. Repeat its expression, or compute it in a subquery.", name, clause)
	if value := sel.Items[at].Expr; clause == "GROUP BY" && !hasAggregate(value) && slices.Contains(sel.GroupBy.Keys, ast.Expr(use)) {
		finding.Options = []analysis.Option{{
			Title: "write " + excerpt(p, value.Span()), Edits: []source.Edit{source.Replace(use.Span(), p.File.Slice(value.Span()))},
			Risk: "the expression becomes the key",
		}}
	}
}

func usesName(e ast.Expr, name string) bool {
	return ast.Any(e, func(node ast.Node) bool {
		column, ok := node.(*ast.Column)
		return ok && len(column.Parts) == 1 && column.BareName() == name
	})
}

// intervalEndingIn returns the end of a select item such as sum(s)/60 minutes, whose last word was meant as its alias.
func intervalEndingIn(p *analysis.Pass, name string) *ast.Interval {
	ends := map[int]bool{}
	for _, node := range p.Nodes() {
		switch node := node.(type) {
		case *ast.SelectItem:
			ends[node.Span().End] = node.Alias == nil
		case *ast.Interval:
			text := strings.ToLower(p.File.Slice(node.Span()))
			if ends[node.Span().End] && strings.TrimSuffix(name, "s") == node.Unit && strings.HasSuffix(text, name) && !strings.HasPrefix(text, "interval") {
				return node
			}
		}
	}
	return nil
}

func explainInterval(p *analysis.Pass, finding *analysis.Finding, interval *ast.Interval) {
	unit := source.Span{Start: interval.Span().End - len(finding.Subject), End: interval.Span().End}
	finding.Message = fmt.Sprintf("Hive reads %s on line %d as an interval, not as a value and its alias, so there is no column %s. Put AS before the alias.",
		excerpt(p, interval.Span()), p.File.LineNumber(unit.Start), finding.Subject)
	finding.Options = []analysis.Option{{
		Title: "AS " + p.File.Slice(unit), Edits: []source.Edit{source.Insert(unit.Start, "AS ")}, Risk: "the value is then no longer an interval",
	}}
}

// hasBareIntervals reports a release in which an interval needs no INTERVAL.
func hasBareIntervals(s session.Session) bool {
	return s.Version() >= hive.V23
}

func ambiguousFinding(problem query.Problem, uses []*ast.Column) analysis.Finding {
	finding := analysis.Finding{
		Span: uses[0].Span(), Subject: problem.Name,
		Message: fmt.Sprintf("%s is a column of %s, so Hive rejects the statement. Put the table's alias before it.", problem.Name, strings.Join(problem.Candidates, " and of ")),
	}
	for _, alias := range problem.Candidates[:min(len(problem.Candidates), 2)] {
		option := analysis.Option{Title: alias + "." + problem.Name, Risk: "it may not be the column that was meant"}
		for _, use := range uses {
			option.Edits = append(option.Edits, source.Insert(use.Span().Start, alias+"."))
		}
		finding.Options = append(finding.Options, option)
	}
	return finding
}

func checkColumnList(p *analysis.Pass, sink *query.Sink) {
	table := sink.Table
	if len(sink.Columns) == 0 || table == nil || len(table.Columns) == 0 || table.Partitioned == catalog.Unknown {
		return
	}
	known := map[string]bool{}
	for _, column := range slices.Concat(table.Columns, table.PartitionColumns) {
		known[column.Name] = true
	}
	for _, name := range sink.Node.(*ast.Target).Columns {
		if !known[name.Name] && !name.Hole {
			finding := assumingSchema(analysis.Finding{
				Span: name.Span(), Subject: name.Name,
				Message: sink.Name + " has no column " + name.Name + ", so Hive rejects the statement.",
			}, table)
			finding.Cause = causeIn(p, table, name.Name)
			p.Report(finding)
		}
	}
}
