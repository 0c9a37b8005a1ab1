// Package change holds the rules that compare what a statement does on both sides of an upgrade.
// Each difference was found by running Hive, unless a comment names another source.
package change

import (
	"hadvise/advisor/analysis"
	"hadvise/advisor/catalog"
	"hadvise/advisor/session"
	"hadvise/sqlsets/ast"
)

// sides is a statement with the sessions that it runs under before and after the move.
type sides struct {
	*analysis.Pass
	from, to session.Session
	// own holds the statement's nodes, once isOwn has asked.
	own map[ast.Node]bool
}

func sidesOf(p *analysis.Pass) sides {
	return sides{p, p.Move.Before(p.Session), p.Session, map[ast.Node]bool{}}
}

// onBothSides makes a rule's Check.
func onBothSides(check func(sides)) func(*analysis.Pass) {
	return func(p *analysis.Pass) { check(sidesOf(p)) }
}

// gains reports whether something holds after the move and not before it.
func (s sides) gains(holds func(session.Session) bool) bool { return holds(s.to) && !holds(s.from) }

// differs reports whether something holds on exactly one side of the move.
func (s sides) differs(holds func(session.Session) bool) bool { return holds(s.to) != holds(s.from) }

func (s sides) oldName() string { return s.from.Profile().Title() }
func (s sides) newName() string { return s.to.Profile().Title() }

func (s sides) findTable(name *ast.TableName) *catalog.Table {
	return s.Catalog.Find(s.to.Database(), catalog.NameOf(name))
}

// relyingOn notes that a finding assumes a definition which the script did not give itself.
func relyingOn(table *catalog.Table, f analysis.Finding) analysis.Finding {
	if table.Origin != catalog.FromScript || table.Loose {
		f.Assumes |= analysis.Schema
	}
	return f
}
