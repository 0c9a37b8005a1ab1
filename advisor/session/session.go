// Package session models a Hive session: the settings and variables in force at a point in a
// script, and where each value came from.
package session

import (
	"maps"
	"regexp"
	"strings"
	"sync"

	"github.com/benbjohnson/immutable"

	"hadvise/advisor/hive"
	"hadvise/advisor/secret"
	"hadvise/advisor/session/key"
	"hadvise/sqlsets/token"
)

// Session is an immutable value: each change returns a new one. Make the first with New.
type Session struct {
	profile Profile
	version hive.Version
	*state
}

// state is what does not depend on the profile. Where releases differ, it keeps each one's.
type state struct {
	sites map[string]*siteEntry
	// allowed matches the keys that the site lets a script set. It is nil when any may be.
	allowed *regexp.Regexp
	flags   *immutable.Map[string, *assignment]
	// script holds, for each key, the last set command that each profile accepted.
	script *immutable.Map[string, *[profileCount]*assignment]
	// assigned holds the keys of sites, flags and script, so that most lookups need not search them.
	assigned keyFilter
	// variables are keyed with their namespace: hivevar:x or system:x.
	variables *immutable.Map[string, *assignment]
	// clock counts set commands, and resetAt is its reading at the last reset of all keys.
	clock   int
	resetAt [profileCount]int

	// functions holds the script's temporary functions and macros, each with its number of parameters.
	functions *immutable.Map[string, int]
	// withheld returns the variables that the scripts use for secrets, without their namespaces. It may be nil.
	withheld func() map[string]bool

	database string
	assumed  Engine
}

// assignment is one value given to a key or variable. It never holds a secret.
type assignment struct {
	value string
	// unknown marks a value that is secret or conditional, and templated one with a hole in it.
	unknown, templated bool
	origin             Origin

	// The rest is for set commands. raw is the value as written, under the variables in scope.
	raw   string
	scope *immutable.Map[string, *assignment]
	// at is the clock's reading, or 0 once the key has been reset.
	at int
	// permanent marks "set hiveconf:key", which reset does not see.
	permanent bool
}

func newAssignment(name, value string, origin Origin) *assignment {
	if secret.IsName(name) || len(secret.Spans(value)) > 0 {
		return &assignment{unknown: true, origin: origin}
	}
	return &assignment{value: value, templated: strings.Contains(value, "${"), origin: origin}
}

// New returns the session that a client starts with under a profile.
func New(profile Profile) Session {
	return Session{profile, profile.Version(), &state{
		flags:     immutable.NewMap[string, *assignment](nameHasher{}),
		script:    immutable.NewMap[string, *[profileCount]*assignment](nameHasher{}),
		variables: immutable.NewMap[string, *assignment](nameHasher{}),
		functions: immutable.NewMap[string, int](nameHasher{}),
	}}
}

// edit returns a session whose state the caller may change.
func (s Session) edit() Session {
	copied := *s.state
	s.state = &copied
	return s
}

// Profile returns the release whose defaults apply.
func (s Session) Profile() Profile { return s.profile }

// Version returns the Apache release that the session behaves as.
func (s Session) Version() hive.Version { return s.version }

// As returns the session that the same files, flags and commands give on another release.
func (s Session) As(profile Profile) Session { return Session{profile, profile.Version(), s.state} }

// WithBackports returns the session of a vendor's build that has taken all of the release from which it borrows.
func (s Session) WithBackports() (_ Session, borrows bool) {
	later, borrows := s.profile.Borrows()
	if borrows {
		s.version = later.Version()
	}
	return s, borrows
}

// Database returns the database of the last USE, in lower case. It may hold an unknown variable.
// Before any USE it is "", since the connection may have chosen one.
func (s Session) Database() string { return s.database }

// WithHiveconf returns s after --hiveconf name=value. Hive does not check these.
func (s Session) WithHiveconf(name, value string) Session {
	s = s.edit()
	s.assigned.add(resolve(name))
	s.flags = s.flags.Set(Canonical(name), newAssignment(name, token.Trim(value), Origin{Kind: FromFlag, Written: name}))
	if strings.HasPrefix(name, key.AllowList) || name == key.Authorization {
		s.allowed = s.compileAllowList()
	}
	return s
}

// WithHivevar returns s after --hivevar name=value.
func (s Session) WithHivevar(name, value string) Session {
	s = s.edit()
	s.variables = s.variables.Set(hivevarPrefix+name, newAssignment(name, value, Origin{Kind: FromFlag, Written: name}))
	return s
}

// Withholding returns s without the values of some variables, which a script is going to use for
// secrets. They stay holes in all its statements, so that none can print them. The search for
// secrets is slow, so names is called only when a variable has a value.
func (s Session) Withholding(names func() map[string]bool) Session {
	earlier := s.withheld
	s = s.edit()
	s.withheld = sync.OnceValue(func() map[string]bool {
		all := map[string]bool{}
		if earlier != nil {
			maps.Copy(all, earlier())
		}
		maps.Copy(all, names())
		return all
	})
	return s
}

func (s Session) withholds(name string) bool {
	return s.withheld != nil && s.withheld()[name[strings.IndexByte(name, ':')+1:]]
}

// Variable returns the text that ${name} stands for; it suits sqlsets.Variables. The environment
// of the real run is unknown, and so are secrets and the defaults that a cluster may have changed.
func (s Session) Variable(name string) (string, bool) {
	given := s.variable(name)
	if given == nil || given.unknown || s.withholds(name) || given.templated && !substitutable(name, given.value) {
		return "", false
	}
	if s.Off(key.SubstituteVariable) {
		return "", false
	}
	if given.templated && strings.HasPrefix(name, hiveconfPrefix) {
		if value, ok := s.expand(given.value); ok {
			return value, true
		}
	}
	return given.value, true
}

// Defines reports where ${name} was given a value, even one that Variable withholds.
func (s Session) Defines(name string) (Origin, bool) {
	if given := s.variable(name); given != nil {
		return given.origin, true
	}
	return Origin{}, false
}

func (s Session) variable(name string) *assignment {
	if setting, ok := strings.CutPrefix(name, hiveconfPrefix); ok {
		return s.given(resolve(setting))
	}
	if !isVariable(name) {
		name = hivevarPrefix + name
	}
	given, _ := s.variables.Get(name)
	return given
}

// substitutable reports whether a value with holes can stand in for ${name}. One that refers to
// itself, as in "set hivevar:day=${day}", was filled in by the caller before Hive saw it. One that
// does so twice would double until Hive ran out of memory, so it is left for the reader to refuse.
func substitutable(name, value string) bool {
	bare := strings.TrimPrefix(name, hivevarPrefix)
	toItself := strings.Count(value, "${"+bare+"}") + strings.Count(value, "${"+hivevarPrefix+bare+"}")
	return !strings.Contains(value, "{{") && !strings.Contains(value, "{%") && toItself != 1
}
