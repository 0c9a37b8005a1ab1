package change

import (
	"hadvise/advisor/hive"
	"hadvise/advisor/session"
)

// This file says which behaviour a cluster has.

// behavesAs returns the Apache release whose functions a cluster has. CDH's builds are older than
// the releases that their profiles start from.
func behavesAs(s session.Session) hive.Version {
	if forked := s.Profile().ForkedFrom(); forked < s.Profile().Version() {
		return forked
	}
	return s.Version()
}

func since(release hive.Version) func(session.Session) bool {
	return func(s session.Session) bool { return behavesAs(s) >= release }
}

// sinceOrBackported is since for a change that Cloudera lists for CDP, which has a part of Hive 4.
func sinceOrBackported(release hive.Version) func(session.Session) bool {
	return func(s session.Session) bool { return behavesAs(withBackports(s)) >= release }
}

func withBackports(s session.Session) session.Session {
	s, _ = s.WithBackports()
	return s
}

// isClouderaHive3 reports HDP 3 and CDP 7, where a plain CREATE TABLE makes a transactional table.
func isClouderaHive3(s session.Session) bool {
	return s.Profile().Allows(session.TransactionalByDefault, false)
}
