package sqlsets

import (
	"slices"
	"strings"
	"sync"

	"hadvise/sqlsets/source"
)

// maxSharedText is the size of the largest file whose readers share trees, which take some 40 times as much memory.
const maxSharedText = 1 << 19

// parsed holds the statements that readers of a shared file have read, by where each began. A script is
// read for its dialect, for the project's DDL and for its own checks, and this lets it be parsed once.
type parsed struct {
	mu   sync.Mutex
	from map[bookmark]parsedStatement
}

type parsedStatement struct {
	*Statement
	end bookmark
}

// parsedOf returns nil where a statement's reading depends on more than its bookmark and its variables.
func parsedOf(file *source.File, r *Reader) *parsed {
	if len(file.Text) > maxSharedText || r.asMeant != nil || r.template.branchAt != nil {
		return nil
	}
	if p, found := source.Shared[*parsed](file); found {
		return p
	}
	if p := new(parsed); file.Share(p) {
		return p
	}
	return nil
}

// find returns the statement at a bookmark, unless vars would change its text.
func (p *parsed) find(start bookmark, vars Variables) (parsedStatement, bool) {
	if p == nil {
		return parsedStatement{}, false
	}
	p.mu.Lock()
	s, found := p.from[start]
	p.mu.Unlock()
	return s, found && (vars == nil || !slices.ContainsFunc(s.Variables, func(use VariableUse) bool {
		_, known := vars(use.Name)
		return known
	}))
}

// add keeps a statement that was read in full, and that no variable's value has shaped. One that was
// shortened after an error no longer lists all the variables on which that error may depend.
func (p *parsed) add(start bookmark, s parsedStatement) {
	mayHaveValue := func(use VariableUse) bool { return use.Resolved || strings.Contains(use.Name, "${") }
	skipped, shortened := s.Node == nil && s.Err == nil, s.end.rereadBudget != start.rereadBudget
	if p == nil || skipped || shortened || slices.ContainsFunc(s.Variables, mayHaveValue) {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.from == nil {
		p.from = map[bookmark]parsedStatement{}
	}
	p.from[start] = s
}
