package rules

import (
	"fmt"
	"slices"

	"hadvise/advisor/analysis"
	"hadvise/advisor/hive"
	"hadvise/advisor/query"
	"hadvise/advisor/session"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

var unprunablePartitionFilter = analysis.Rule{
	ID:         "unprunable-partition-filter",
	Summary:    "A test on a partition column is written so that Hive cannot prune by it",
	Category:   analysis.Slow,
	Harm:       analysis.Certain,
	Thresholds: []analysis.Threshold{fullScanSize},
	Check:      checkUnprunablePartitionFilter,
}

func checkUnprunablePartitionFilter(p *analysis.Pass) {
	for _, read := range unprunedReads(p) {
		if at := slices.IndexFunc(read.Missed, isUnprunable); at >= 0 && worthPruning(p, read.Scan) {
			p.Report(unprunableFinding(p, read.Scan, read.Missed[at]))
		}
	}
	if p.Query != nil && p.Session.Profile().IsAny() {
		checkClockOnOldHive(p)
	}
}

func isUnprunable(m query.Missed) bool {
	_, atJoin := m.Barrier.(*query.Join)
	return !m.Pushed.Deterministic() || m.Pushed.Func == "or" && (m.Barrier == nil || atJoin)
}

func unprunableFinding(p *analysis.Pass, scan *query.Scan, m query.Missed) analysis.Finding {
	finding := analysis.Finding{Span: spanIn(m.Clause, m.Written), Subject: scan.Name, Fault: fullScanFault(scan)}
	column, editable := firstPartitionColumn(scan), m.Clause.Info().View == nil
	switch clock := clockCalls(m.Written); {
	case len(clock) > 0:
		finding.Message = fmt.Sprintf("Hive reads %s: it assumes that unix_timestamp() changes from row to row, and so cannot prune by this test.", wholeTable(scan))
		if editable {
			finding.Options = fixedClockOption(clock)
		}
	case !m.Pushed.Deterministic():
		finding.Message = fmt.Sprintf("Hive reads %s: it cannot prune by a test that is not deterministic. Compare %s with a literal or a variable.", wholeTable(scan), column)
	default:
		finding.Message = fmt.Sprintf("Hive reads %s: one side of this OR has no test on %s, so it may hold in any partition.", wholeTable(scan), column)
		if editable {
			finding.Options = regroupOption(p, m.Written.Node)
		}
	}
	return finding
}

// checkClockOnOldHive covers an unnamed release, for which the query was resolved as the newer ones do.
func checkClockOnOldHive(p *analysis.Pass) {
	for _, read := range p.Query.Reads {
		if len(read.Partition) == 0 || read.Scan.View != nil || !worthPruning(p, read.Scan) ||
			slices.ContainsFunc(read.Partition, func(e *query.Expr) bool { return len(clockCalls(e)) == 0 }) {
			continue
		}
		finding := unprunableFinding(p, read.Scan, query.Missed{Written: read.Partition[0], Clause: read.Scan})
		if p.Span.Contains(finding.Span) {
			p.ReportWhere(func(s session.Session) bool { return s.Version() < hive.V23 }, finding)
		}
	}
}

// clockCalls returns the calls of unix_timestamp() without arguments.
func clockCalls(e *query.Expr) []*query.Expr {
	if e.Func == "unix_timestamp" && len(e.Args) == 0 {
		return []*query.Expr{e}
	}
	var calls []*query.Expr
	for _, arg := range e.Args {
		calls = append(calls, clockCalls(arg)...)
	}
	return calls
}

func fixedClockOption(calls []*query.Expr) []analysis.Option {
	option := analysis.Option{Title: "unix_timestamp(current_timestamp)", Risk: "it is the time at which the query starts"}
	for _, call := range calls {
		option.Edits = append(option.Edits, source.Replace(call.Node.Span(), option.Title))
	}
	return []analysis.Option{option}
}

// regroupOption reads `a AND b OR c` as the `a AND (b OR c)` that was probably meant.
func regroupOption(p *analysis.Pass, node ast.Expr) []analysis.Option {
	first := node
	for or, ok := first.(*ast.Binary); ok && or.Op == ast.OpOr; or, ok = first.(*ast.Binary) {
		first = or.Left
	}
	and, ok := first.(*ast.Binary)
	if !ok || and.Op != ast.OpAnd {
		return nil
	}
	span := source.Span{Start: and.Right.Span().Start, End: node.Span().End}
	return []analysis.Option{{
		Title: "AND (" + excerpt(p, span) + ")",
		Edits: []source.Edit{source.Insert(span.Start, "("), source.Insert(span.End, ")")},
		Risk:  "the earlier conditions then apply to both sides of the OR",
	}}
}
