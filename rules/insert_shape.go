package rules

import (
	"fmt"
	"slices"
	"strings"

	"hadvise/advisor/analysis"
	"hadvise/advisor/catalog"
	"hadvise/advisor/estimate"
	"hadvise/advisor/hive"
	"hadvise/advisor/query"
	"hadvise/advisor/session"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

var insertShape = analysis.Rule{
	ID:       "insert-shape",
	Summary:  "A write does not fit its target's columns, partitions or kind",
	Category: analysis.Fails,
	Harm:     analysis.Certain,
	Check:    checkInsertShape,
}

func checkInsertShape(p *analysis.Pass) {
	for sink := range inserts(p) {
		if !sink.PartitionsUnknown && checkPartitionClause(p, sink) {
			checkColumnCount(p, sink)
		}
	}
	for sink := range operators[*query.Sink](p) {
		if sink.Change != query.Insert && sink.Table != nil && sink.Table.StorageHandler == "" && !sink.Table.Materialized {
			checkTransactional(p, sink)
			return
		}
	}
}

func checkTransactional(p *analysis.Pass, sink *query.Sink) {
	table := sink.Table
	finding := analysis.Finding{
		Span: sink.Span, Subject: sink.Name,
		Message: sink.Name + " is not a fully transactional table, so Hive refuses to update or delete its rows. Rewrite them with INSERT OVERWRITE.",
	}
	switch {
	case table.ACID == catalog.NotACID || table.ACID == catalog.InsertOnly:
	case !table.CreatedWithoutTransactions() || p.Session.SetsTableDefaults():
		return
	case table.Format != "" && table.Format != catalog.ORC:
	case p.Session.Profile().Allows(session.TransactionalByDefault, false):
		return
	case p.Session.Profile().IsAny():
		finding.Assumes = analysis.Release
		finding.Message += " HDP 3 and some other builds make it one by default. Name your release with --profile."
	}
	truncates := table.External != catalog.Yes && p.Query.DeletesAll()
	p.ReportWhere(func(s session.Session) bool { return !truncates || !query.TruncatesForDelete(s) }, mismatchWith(p, finding, table, "not transactional"))
}

// mismatchWith completes a finding about a write that does not fit a table, which later writes may share.
func mismatchWith(p *analysis.Pass, finding analysis.Finding, table *catalog.Table, how string) analysis.Finding {
	finding = assumingSchema(finding, table)
	finding.Cause = causeIn(p, table, how)
	return finding
}

// checkPartitionClause checks the PARTITION clause, and reports whether the column count is still worth checking.
func checkPartitionClause(p *analysis.Pass, sink *query.Sink) bool {
	table, clause := sink.Table, sink.Node.(*ast.Target).Partition
	if table == nil || table.StorageHandler != "" || table.Partitioned == catalog.Unknown {
		return true
	}
	if clause == nil {
		return table.Partitioned == catalog.No || checkOmittedClause(p, sink)
	}
	finding := analysis.Finding{Span: clause.Span(), Subject: sink.Name}
	unknown := slices.IndexFunc(sink.Partitions, func(v query.PartitionValue) bool { return !table.IsPartitionColumn(v.Name) })
	switch {
	case table.Partitioned == catalog.No:
		finding.Message = sink.Name + " has no partitions, so Hive rejects this PARTITION clause."
	case len(table.PartitionColumns) == 0:
		return false
	case unknown >= 0:
		finding.Message = fmt.Sprintf("%s is partitioned by %s, not by %s, so Hive rejects this PARTITION clause.",
			sink.Name, columnList(table.PartitionColumns), sink.Partitions[unknown].Name)
	case len(clause.Values) < len(table.PartitionColumns):
		finding.Message = fmt.Sprintf("%s is partitioned by %s, and Hive rejects a PARTITION clause that leaves some out.",
			sink.Name, columnList(table.PartitionColumns))
	default:
		return true
	}
	named := make([]string, len(sink.Partitions))
	for i, partition := range sink.Partitions {
		named[i] = partition.Name
	}
	p.Report(mismatchWith(p, finding, table, "partition "+strings.Join(named, ", ")))
	return false
}

func checkOmittedClause(p *analysis.Pass, sink *query.Sink) bool {
	columns, name := sink.Table.PartitionColumns, sink.Node.(*ast.Target).Table
	if len(columns) == 0 {
		return false
	}
	needsClause := func(s session.Session) bool { return s.Version() < hive.V31 }
	if _, differs := countMismatch(sink); differs && !needsClause(p.Session) {
		return true
	}
	clause := "PARTITION (" + columnList(columns) + ")"
	p.ReportWhere(needsClause, mismatchWith(p, analysis.Finding{
		Span: name.Span(), Subject: sink.Name,
		Message: sink.Name + " is partitioned, and Hive rejects an INSERT into it without a PARTITION clause.",
		Options: []analysis.Option{{
			Title: clause, Edits: []source.Edit{source.Insert(name.Span().End, " "+clause)},
			Risk: "the last columns selected then choose the partitions to write",
		}},
	}, sink.Table, "no partition clause"))
	return false
}

func columnList(columns []catalog.Column) string {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = column.Name
	}
	return strings.Join(names, ", ")
}

// countMismatch returns how many columns the write needs, and whether it is known to give another number.
func countMismatch(sink *query.Sink) (wanted int, differs bool) {
	switch table := sink.Table; {
	case query.HasStar(sink.Fields) || slices.ContainsFunc(sink.Node.(*ast.Target).Columns, func(c *ast.Ident) bool { return c.Hole }):
		return 0, false
	case len(sink.Columns) > 0:
		wanted = len(sink.Columns)
	case table == nil || len(table.Columns) == 0 || table.StorageHandler != "" || table.Partitioned == catalog.Unknown && len(sink.Partitions) == 0:
		return 0, false
	default:
		wanted = len(table.Columns) + len(dynamicColumns(sink))
	}
	return wanted, wanted != len(sink.Fields)
}

func checkColumnCount(p *analysis.Pass, sink *query.Sink) {
	wanted, differs := countMismatch(sink)
	if !differs {
		return
	}
	finding, table := analysis.Finding{Span: sink.Span, Subject: sink.Name}, sink.Table
	needs := sink.Name + " takes " + estimate.Count(int64(wanted), "column")
	if dynamic := dynamicColumns(sink); len(sink.Columns) > 0 {
		needs, table = "The column list names "+estimate.Count(int64(wanted), "column"), nil
	} else if len(dynamic) > 0 {
		needs += ", with " + strings.Join(dynamic, ", ") + " last"
	}
	finding.Message = fmt.Sprintf("%s, but the query gives %d, so Hive rejects the statement.", needs, len(sink.Fields))
	for _, partition := range sink.Partitions {
		if !partition.Dynamic && len(sink.Fields) > wanted && slices.ContainsFunc(sink.Fields, func(f query.Field) bool { return f.Name == partition.Name }) {
			finding.Message += " The PARTITION clause gives " + partition.Name + " its value, so leave that out of the select list."
		}
	}
	if finding = assumingSchema(finding, table, sink.Basis); table != nil {
		finding.Cause = causeIn(p, table, fmt.Sprint(len(sink.Fields), " columns for ", wanted))
	}
	p.Report(finding)
}
