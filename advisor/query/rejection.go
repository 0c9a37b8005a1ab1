package query

import (
	"slices"

	"hadvise/advisor/catalog"
	"hadvise/advisor/session"
	"hadvise/sqlsets/source"
)

// Topic is the part of the language that a Rejection concerns. Each has one rule.
type Topic uint8

// The topics.
const (
	// Structure is how clauses, names, aggregates and windows fit together.
	Structure Topic = iota + 1
	// Subqueries are those inside an expression.
	Subqueries
	// Arguments are the counts and types of values.
	Arguments
)

// Rejection is a reason for Hive's compiler to refuse a statement, and the releases on which it does.
type Rejection struct {
	Topic Topic
	Span  source.Span
	// Subject tells apart the mistakes of one statement. Only the first with each subject is shown.
	// It is part of the finding's fingerprint.
	Subject string
	// Message gives the cause and the next step, in whole sentences.
	Message string
	// Where reports whether a session's release and settings refuse it. Nil means that all do.
	Where func(session.Session) bool
	// Basis is the least trusted table on whose schema it rests, or nil when the statement alone shows it.
	Basis *catalog.Table
	// Setting names the setting that would lift it, if there is one. The cluster may have changed its default.
	Setting string
	// Possible marks one that something we cannot see may lift, such as a function of the cluster's.
	Possible bool
}

// reject records a rejection, unless it lies in a view, which Hive accepted when it was created.
func (r *resolver) reject(rejection Rejection) {
	if r.view == nil {
		r.query.Rejections = append(r.query.Rejections, rejection)
	}
}

// MayHold reports whether any release that the session may stand for refuses the statement.
func (r Rejection) MayHold(s session.Session) bool {
	return r.Where == nil || slices.ContainsFunc(s.Profile().Candidates(), func(p session.Profile) bool { return r.Where(s.As(p)) })
}
