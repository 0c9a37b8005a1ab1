package query

import (
	"cmp"
	"slices"

	"hadvise/advisor/hive"
	"hadvise/advisor/session"
	"hadvise/sqlsets/ast"
)

// The check_*.go files reject a query whose parts do not fit together. The binder calls them as it goes.
// Real Hive's verdict on each case is in testdata/compiler/queries.

// clause is the part of a block that is being bound, as a message names it. It is empty where no check applies.
type clause string

const (
	inSelect      clause = "the select list"
	inOn          clause = "ON"
	inLateralView clause = "LATERAL VIEW"
	inWhere       clause = "WHERE"
	inGroupBy     clause = "GROUP BY"
	inHaving      clause = "HAVING"
	inQualify     clause = "QUALIFY"
	inOrderBy     clause = "ORDER BY"
	inSortBy      clause = "SORT BY, DISTRIBUTE BY or CLUSTER BY"
)

// checkState is what the checks need to know of the block that is being bound.
type checkState struct {
	// sel is nil for a block that is no SELECT, such as the scope of ON.
	sel *ast.Select
	at  clause
	// item is the select item that is being bound.
	item   ast.Expr
	inside enclosing
	// joining is the kind of join whose ON is being bound.
	joining JoinKind
	// keysSure reports that the keys of GROUP BY are all known, so that a missing one can be reported.
	keysSure bool
	// subqueryCount counts those of the clause so far.
	subqueryCount int
	havingAliases []aliasUse
	groupingCalls []*Expr
	// keySpellings holds the ways in which GROUP BY writes each computed key.
	keySpellings map[*Column][]ast.Expr
	itemAliases  map[string]bool
}

// aliasUse is a select alias in HAVING, and the value that it stands for.
type aliasUse struct {
	node  *ast.Column
	value *Expr
}

func (b *block) enter(at clause) { b.at, b.subqueryCount = at, 0 }

// sessionTest reports whether a rejection holds under a release and its settings.
type sessionTest = func(session.Session) bool

func before(v hive.Version) sessionTest {
	return func(s session.Session) bool { return s.Version() < v }
}

func since(v hive.Version) sessionTest {
	return func(s session.Session) bool { return s.Version() >= v }
}

// refuse rejects a query's structure on every release.
func (r *resolver) refuse(node ast.Node, subject, message string) {
	r.refuseOn(nil, node, subject, message)
}

func (r *resolver) refuseOn(where sessionTest, node ast.Node, subject, message string) {
	r.reject(Rejection{Topic: Structure, Span: node.Span(), Subject: subject, Message: message, Where: where})
}

// grammar is a construct that some builds cannot parse. On those, unsupported-syntax reports it instead.
type grammar struct {
	construct session.Construct
	since     hive.Version
}

func (g grammar) parsedBy(s session.Session) bool {
	return s.Profile().Allows(g.construct, s.Version() >= g.since)
}

// optimizerNeed is something that only the cost-based optimizer can compile. Whether that runs is known
// only once the whole statement is bound.
type optimizerNeed struct {
	Rejection
	// what names it in a sentence, and advice is the next step.
	what, advice string
	// since is the first release whose optimizer can, if some cannot.
	since   hive.Version
	grammar grammar
	// where, if set, limits the need to some sessions.
	where sessionTest
	// nested marks a need below the outermost block. Of a multi-insert, the optimizer compiles only those.
	nested bool
}

func (r *resolver) needOptimizer(topic Topic, node ast.Node, need optimizerNeed) {
	if r.view == nil {
		need.Topic, need.Span, need.Subject, need.nested = topic, node.Span(), need.what, need.nested || r.nested
		r.needs = append(r.needs, need)
	}
}

// finishChecks states the rejections that depend on the whole statement.
func (r *resolver) finishChecks() {
	q := r.query
	switch q.Stmt.(type) {
	case *ast.Update, *ast.Delete, *ast.Merge:
		// Hive rewrites these into another statement, and compiles that.
		r.needs = nil
	}
	if len(r.needs) > 0 {
		// A name that a subquery repeats has a finding of its own.
		repeated := q.confusingName()
		if r.renumbered[repeated] {
			repeated = ""
		}
		for _, need := range r.needs {
			r.reject(need.rejection(q, r.session, repeated))
		}
	}
	if slices.ContainsFunc(q.Problems, func(p Problem) bool { return p.RepeatedAlias }) {
		q.Rejections = slices.DeleteFunc(q.Rejections, func(r Rejection) bool { return r.Subject == repeatedAlias })
	}
}

// rejection returns the rejection for the sessions in which the optimizer does not run. repeated is a name that a select list has twice, or "".
func (need optimizerNeed) rejection(q *Query, s session.Session, repeated string) Rejection {
	obstacle := func(s session.Session) string {
		if !need.nested && len(q.Sinks) > 1 {
			return "a multi-insert"
		}
		if repeated != "" && s.Version() < hive.V40 {
			return cmp.Or(q.obstacle(s), "selecting "+repeated+" twice")
		}
		return q.obstacle(s)
	}
	need.Where = func(s session.Session) bool {
		return (need.where == nil || need.where(s)) && need.grammar.parsedBy(s) && (s.Version() < max(need.since, hive.V20) || obstacle(s) != "")
	}
	need.Message = "Hive accepts " + need.what + " only with its cost-based optimizer"
	switch {
	case s.Version() < need.since || obstacle(s) == "" && need.since > 0:
		need.Message = "Hive accepts " + need.what + " only from release " + need.since.String() + ", and with its cost-based optimizer"
	case obstacle(s) != "":
		need.Message += ", which " + obstacle(s) + " switches off"
	}
	need.Message += ". " + need.advice
	return need.Rejection
}
