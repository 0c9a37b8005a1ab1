package analysis

import (
	"strings"

	"hadvise/advisor/catalog"
	"hadvise/advisor/secret"
	"hadvise/advisor/session"
	"hadvise/sqlsets"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

// Kind is a statement's broad class.
type Kind string

// The kinds.
const (
	KindSet     Kind = "set"
	KindQuery   Kind = "query"
	KindInsert  Kind = "insert"
	KindDDL     Kind = "ddl"
	KindCommand Kind = "command"
	KindUnknown Kind = "unknown"
)

// Statement is a statement with the state that it runs under. Treat it as read-only.
type Statement struct {
	*sqlsets.Statement
	File *source.File
	// Secrets returns those of File.
	Secrets func() *secret.Script
	Kind    Kind
	// Session and Catalog are as they stand before the statement runs.
	Session session.Session
	Catalog catalog.Catalog

	// Index is its place in run order, from 0.
	Index int
	// Prev and Next are the neighbours in run order, which may lie in a sourced file.
	Prev, Next *Statement
	// NextJob is the next statement for which MayRunJob holds.
	NextJob *Statement
	// Via is the script's source command that brought this statement in; nil for the script's own.
	Via *Statement

	// HasCallers reports whether other scripts go on in the session that a file leaves. It may be nil.
	HasCallers func(*source.File) bool
	// Unfollowed marks a source command whose file was not read.
	Unfollowed bool
	// AfterUnseenFunctions reports that text which was not read may have created functions before this statement.
	AfterUnseenFunctions bool
	// ReadsUncombined marks a query with a table that its own input format splits.
	ReadsUncombined bool

	// reread is set when Node only stands in for a query that was shelved.
	reread func(sqlsets.Variables) *sqlsets.Statement
	// judged marks that verdicts is filled in.
	judged   bool
	verdicts session.Verdicts
	// lastUnder remembers lastJobUnder, by key.
	lastUnder map[string]*Statement
}

// MayRunJob reports whether the statement runs a query, or might for all we know.
func (s *Statement) MayRunJob() bool {
	_, analyzes := s.Node.(*ast.Analyze)
	return s.Kind == KindQuery || s.Kind == KindInsert || s.Kind == KindUnknown || analyzes || s.Unfollowed
}

// Unread reports a statement of which some or all could not be checked.
func (s *Statement) Unread() bool { return s.Kind == KindUnknown || s.Unfollowed || s.Gap != nil }

// MayHideFunctions reports a statement that was not read, and that may create a function for all we know.
func (s *Statement) MayHideFunctions() bool {
	if s.Kind != KindUnknown {
		return s.Unfollowed
	}
	text := strings.ToLower(s.File.Slice(s.Span))
	return strings.Contains(text, "function") || strings.Contains(text, "macro") || strings.ContainsAny(text, "${")
}

// Line returns the number of the statement's first line.
func (s *Statement) Line() int { return s.File.LineNumber(s.Span.Start) }

// Extent covers the statement, its semicolon and its comments.
func (s *Statement) Extent() source.Span {
	extent := source.Span{Start: s.Span.Start, End: s.End}
	if n := len(s.Comments); n > 0 {
		extent = extent.Join(s.Comments[0].Span).Join(s.Comments[n-1].Span)
	}
	return extent
}

// Masked returns a statement's tokens, whatever their layout, with a mask for each recognised secret.
func Masked(words sqlsets.Words, secrets *secret.Script) string {
	return words.NormalizedWithout(secrets.Recognised, secret.Mask)
}

// Verdicts returns what each release does with the statement, which must be a set command.
func (s *Statement) Verdicts() session.Verdicts {
	if !s.judged {
		s.verdicts, s.judged = s.Session.Judge(s.Node.(*ast.Set)), true
	}
	return s.verdicts
}

// SessionAfter returns what the statement makes of a session.
func (s *Statement) SessionAfter(before session.Session) session.Session {
	switch {
	case s.Node == nil:
		return before
	case s.Conditional:
		return before.ApplyConditional(s.File, s.Node)
	}
	return before.Apply(s.File, s.Node)
}

// KindOf returns the class of a parsed statement.
func KindOf(node ast.Stmt) Kind {
	switch node := node.(type) {
	case nil, *ast.Hole:
		return KindUnknown
	case *ast.Set, *ast.Reset:
		return KindSet
	case *ast.Query, *ast.Explain:
		return KindQuery
	case *ast.Insert, *ast.Update, *ast.Delete, *ast.Merge, *ast.Load:
		return KindInsert
	case *ast.CreateTable:
		if node.As != nil {
			return KindInsert
		}
	case *ast.Use, *ast.Source, *ast.Resource, *ast.Command, *ast.Analyze:
		return KindCommand
	case *ast.Admin:
		if verb, _, _ := strings.Cut(node.Kind, " "); verb != "create" && verb != "alter" && verb != "drop" {
			return KindCommand
		}
	}
	return KindDDL
}

// Link chains the statements to each other, and to their neighbours on either side.
func Link(prev *Statement, statements []*Statement, next *Statement) {
	for _, s := range statements {
		s.Prev, prev = prev, s
	}
	for i := len(statements) - 1; i >= 0; i-- {
		s := statements[i]
		s.Next, s.NextJob = next, next
		if next != nil && !next.MayRunJob() {
			s.NextJob = next.NextJob
		}
		next = s
	}
}
