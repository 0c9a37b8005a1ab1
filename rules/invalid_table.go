package rules

import (
	"slices"

	"hadvise/advisor/analysis"
	"hadvise/advisor/ddl"
	"hadvise/sqlsets"
)

var invalidTable = analysis.Rule{
	ID:       "invalid-table",
	Summary:  "A table is gone, already exists, or cannot be named in this way",
	Category: analysis.Fails,
	Harm:     analysis.Certain,
	Check:    func(p *analysis.Pass) { reportRejections(p, ddl.References(p.Planned)) },
	Track: func() func(*analysis.Pass) {
		var history ddl.History
		return func(p *analysis.Pass) {
			reportRejections(p, history.Check(p.Planned))
			if slices.ContainsFunc(p.Features, func(f sqlsets.Feature) bool { return !accepts(p.Session, f) }) {
				history = ddl.History{} // Hive does not parse the statement, so which tables exist is in doubt
			}
		}
	},
}
