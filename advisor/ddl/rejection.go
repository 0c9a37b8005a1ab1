package ddl

import (
	"fmt"

	"hadvise/advisor/catalog"
	"hadvise/advisor/hive"
	"hadvise/advisor/query"
	"hadvise/advisor/session"
	"hadvise/sqlsets/ast"
)

// reject records a rejection that holds on every release. The methods of the result narrow it.
func (c *checker) reject(at ast.Node, subject, format string, args ...any) rejection {
	c.found = append(c.found, query.Rejection{Span: at.Span(), Subject: subject, Message: fmt.Sprintf(format, args...)})
	return rejection{&c.found[len(c.found)-1], c.runs}
}

// rejection points at the one that was recorded last, and is valid until the next call of reject.
type rejection struct {
	*query.Rejection
	runs bool
}

// on names the table whose definition the rejection relies on.
func (r rejection) on(table *catalog.Table) rejection {
	r.Basis = table
	return r
}

// where limits the rejection to the sessions that pass a test, as well as any earlier tests.
func (r rejection) where(holds func(session.Session) bool) rejection {
	if earlier := r.Where; earlier != nil {
		r.Where = func(s session.Session) bool { return earlier(s) && holds(s) }
	} else {
		r.Where = holds
	}
	return r
}

func (r rejection) since(release hive.Version) rejection {
	return r.where(func(s session.Session) bool { return s.Version() >= release })
}

func (r rejection) before(release hive.Version) {
	r.where(func(s session.Session) bool { return predates(s, release) })
}

// backportedDDL is accepted by the vendors' builds that took over an unknown part of Hive 4's definitions and commands.
const backportedDDL session.Construct = "some DDL that came after its Apache release"

// predates reports a build that surely lacks the DDL that came with a release.
func predates(s session.Session, release hive.Version) bool {
	return s.Version() < release && !s.Profile().Allows(backportedDDL, false)
}

// whileOff limits the rejection to the sessions in which a setting is false.
func (r rejection) whileOff(setting string) rejection {
	r.Setting = setting
	return r.where(func(s session.Session) bool { return s.Off(setting) })
}

// whenRun marks a statement that compiles and then fails, mostly in the metastore. EXPLAIN of it succeeds.
func (r rejection) whenRun() rejection {
	if r.runs {
		return r
	}
	return r.where(func(session.Session) bool { return false })
}
