package rules

import (
	"fmt"

	"hadvise/advisor/analysis"
	"hadvise/advisor/catalog"
	"hadvise/advisor/ddl"
	"hadvise/advisor/query"
	"hadvise/sqlsets/ast"
)

var invalidDDL = analysis.Rule{
	ID:       "invalid-ddl",
	Summary:  "Hive refuses a CREATE, ALTER, DROP, TRUNCATE or other command",
	Category: analysis.Fails,
	Harm:     analysis.Certain,
	Check: func(p *analysis.Pass) {
		reportRejections(p, ddl.Definition(p.Planned))
		if alter, ok := p.Node.(*ast.AlterTable); ok && alter.View && alter.Action == ast.AddPartitions {
			checkViewPartition(p, alter)
		}
	},
}

// checkViewPartition follows Hive, which tests a view's new partition by compiling a query of it, under the strict checks.
func checkViewPartition(p *analysis.Pass, alter *ast.AlterTable) {
	view := p.Catalog.Find(p.Session.Database(), catalog.NameOf(alter.Table))
	if view == nil || view.View == nil || view.ViewDB != p.Session.Database() || !noPartitionFilterBan.inForce(p.Session) {
		return
	}
	q := query.Resolve(view.View, p.Catalog, p.Session)
	fields := q.Sinks[0].Fields
	for _, field := range fields[max(len(fields)-len(view.ViewPartitions), 0):] {
		if origin := field.Column.Origin(); origin.Scan() == nil || origin.Partition || origin.Star {
			return // its value may select partitions
		}
	}
	for _, read := range q.Reads {
		if scan := read.Scan; query.IsPartitioned(scan.Table) && !read.MayPrune() && !read.Joined && len(read.Missed) == 0 {
			reportRejection(p, query.Rejection{
				Span: alter.Partitions[0].Span(), Subject: "strict", Basis: scan.Table,
				Message: fmt.Sprintf("To add this partition Hive compiles a query of the view, and refuses to read %s with no filter on %s, because of %s. Switch that check off for this statement.",
					scan.Name, firstPartitionColumn(scan), noPartitionFilterBan.source(p.Session)),
			})
			return
		}
	}
}
