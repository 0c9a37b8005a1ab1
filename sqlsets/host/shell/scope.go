package shell

import (
	"maps"
)

// scope holds the variables that a branch or a command has set, over those of the scope around it. The arguments,
// the files that the script writes and captured output are kept as variables too.
type scope struct {
	outer *scope
	own   map[string]*value
}

// These names, which no real variable can have, hold the arguments, the written files and captured output.
const (
	argumentsVariable = "@"
	filePrefix        = ">"
	capturePrefix     = ">>"
)

func (s *scope) get(name string) *value {
	v, _ := s.lookup(name)
	return v
}

// lookup is get, and also reports whether the script has set the variable, even if to an unknown value.
func (s *scope) lookup(name string) (_ *value, isSet bool) {
	for ; s != nil; s = s.outer {
		if v, ok := s.own[name]; ok {
			return v, true
		}
	}
	return nil, false
}

func (s *scope) set(name string, v *value) {
	if s.own == nil {
		s.own = map[string]*value{}
	}
	s.own[name] = v
}

// mergeBranches gives each variable the values that the branches may have left. The branches lie directly in the
// scope.
func (s *scope) mergeBranches(branches []*scope) {
	if len(branches) == 1 {
		for name, v := range branches[0].own {
			s.set(name, v)
		}
		return
	}
	changed := map[string]*value{}
	for _, branch := range branches {
		maps.Copy(changed, branch.own)
	}
	for name := range changed {
		values := make([]*value, len(branches))
		for i, branch := range branches {
			values[i] = branch.get(name)
		}
		s.set(name, mergeValues(s.get(name), values))
	}
}
