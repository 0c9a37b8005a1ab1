package rules

import (
	"hadvise/advisor/analysis"
	"hadvise/advisor/ddl"
)

var invalidWrite = analysis.Rule{
	ID:       "invalid-write",
	Summary:  "Hive refuses the target or the values of an INSERT, UPDATE, DELETE, MERGE or LOAD",
	Category: analysis.Fails,
	Harm:     analysis.Certain,
	Check:    func(p *analysis.Pass) { reportRejections(p, ddl.Write(p.Planned)) },
}
