package advisor

import (
	"cmp"
	"slices"

	"hadvise/advisor/analysis"
	"hadvise/advisor/catalog"
	"hadvise/advisor/plan"
	"hadvise/advisor/query"
	"hadvise/advisor/session"
	"hadvise/sqlsets"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

// Statement is what a Result keeps of a statement: its place and its plan, without its tree.
type Statement struct {
	File *source.File
	Span source.Span
	Kind analysis.Kind
	// Err says why it could not be parsed.
	Err *sqlsets.Error
	// Verb says what a statement with a query does, such as "INSERT into", and Targets to what.
	Verb    string
	Targets []string
	// Profile and Engine are those that the Plan is for.
	Profile       session.Profile
	Engine        session.Engine
	EngineAssumed bool
	// Plan is set for each statement of KindQuery or KindInsert. The Config's Detail says how much of it, and Bare
	// may keep none.
	Plan *plan.Plan
	// Totals sums up the plan at any Detail.
	Totals plan.Totals
	// Before is the statement on the cluster that a move leaves, and FailsBefore says that it fails there already.
	Before      *Statement
	FailsBefore bool

	extent     source.Span
	normalized func() string
	// oldest is the table with the oldest facts of those that it reads.
	oldest *catalog.Table
	// unread marks text that was not checked, and crashed an internal error.
	unread, crashed bool
}

// HasQuery reports whether the statement is a query or writes one's rows.
func (s *Statement) HasQuery() bool { return s.Verb != "" }

// Analysed reports whether the statement was read and checked in full.
func (s *Statement) Analysed() bool { return !s.unread && !s.crashed }

// Line returns the number of the statement's first line.
func (s *Statement) Line() int { return s.File.LineNumber(s.Span.Start) }

// Extent covers the statement, its semicolon and its comments.
func (s *Statement) Extent() source.Span { return s.extent }

// Normalized returns the statement's tokens, whatever their layout, with a mask for each recognised secret.
func (s *Statement) Normalized() string { return s.normalized() }

// Locate readies a statement's plan for a report: each stage gets its line, and each key its text with any
// secret masked. The plans of a Result and of an Option are located already, and those from Resolve are not.
func Locate(planned *analysis.Planned) {
	if secrets := planned.Secrets; planned.Plan != nil {
		planned.Plan.Locate(planned.File, func(key string) string { return secrets().QuoteExpression(key) })
	}
}

func (s *Statement) describe(planned *analysis.Planned, detail Detail) {
	Locate(planned)
	s.Profile, s.Plan, s.unread = planned.Session.Profile(), detail.keep(planned.Plan), planned.Unread()
	s.Totals = planned.Plan.Totals()
	s.Engine, s.EngineAssumed = planned.Session.Engine()
	if q := planned.Query; q != nil {
		s.Verb, s.Targets = Action(q)
		for _, read := range q.Reads {
			s.oldest = older(s.oldest, read.Scan.Table)
		}
	}
}

func (d Detail) keep(p *plan.Plan) *plan.Plan {
	if d == WholePlans {
		return p
	}
	return p.Outline()
}

// Action says what a query does, such as "INSERT into", and to which tables.
func Action(q *query.Query) (verb string, targets []string) {
	for _, sink := range q.Sinks {
		if target := cmp.Or(sink.Name, "a directory"); sink.Kind != query.ToClient && !slices.Contains(targets, target) {
			targets = append(targets, target)
		}
	}
	switch q.Stmt.(type) {
	case *ast.Query:
		verb = "SELECT"
	case *ast.CreateTable, *ast.CreateView:
		verb = "CREATE"
	case *ast.Update:
		verb = "UPDATE"
	case *ast.Delete:
		verb = "DELETE from"
	case *ast.Merge:
		verb = "MERGE into"
	default:
		verb = "INSERT into"
	}
	if q.Explained {
		verb = "EXPLAIN " + verb
	}
	return verb, targets
}

// older returns the table whose facts have the earlier date, or nil when neither has one.
func older(oldest, other *catalog.Table) *catalog.Table {
	if other != nil && !other.AsOf.IsZero() && (oldest == nil || other.AsOf.Before(oldest.AsOf)) {
		return other
	}
	return oldest
}
