// Package ddl finds what Hive refuses in a statement besides its query: definitions, commands, the targets of
// writes and the names of tables. A check stays quiet when the catalog lacks a fact that it needs.
package ddl

import (
	"hadvise/advisor/analysis"
	"hadvise/advisor/query"
	"hadvise/sqlsets/ast"
)

// checker collects the rejections of one statement.
type checker struct {
	*analysis.Planned
	// stmt is the statement, or the one inside an EXPLAIN.
	stmt ast.Stmt
	// runs is false under an EXPLAIN, which meets only the compiler's checks and not the metastore's.
	runs  bool
	found []query.Rejection
}

func newChecker(p *analysis.Planned) checker {
	if explain, ok := p.Node.(*ast.Explain); ok {
		return checker{Planned: p, stmt: explain.Stmt}
	}
	return checker{Planned: p, stmt: p.Node, runs: true}
}
