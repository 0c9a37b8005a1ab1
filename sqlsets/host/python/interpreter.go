package python

import (
	"slices"

	"hadvise/sqlsets/host/python/syntax"
	"hadvise/sqlsets/source"
)

// The limits on following one program. A step is about one expression.
const (
	maxSteps = 1_000_000
	// maxLibrarySteps bounds the top level of an imported module, and a call into one that is given no SQL.
	maxLibrarySteps = 20_000
	bytesPerStep    = 32
	maxCallDepth    = 16
	// maxRounds is the longest loop whose rounds are followed one by one.
	maxRounds = 200
)

// interpreter follows a program with what its text shows, and collects what it hands to Hive.
type interpreter struct {
	// host is the module whose HiveQL is wanted. main is the module that is run, which is host or imports it.
	host, main *module
	modules    map[string]*module
	frame      *frame
	steps      int
	// holes numbers the unknowns that share a name, by their places.
	holes map[string]map[source.Location]int
	// defined are the functions of main, and entered those that have run.
	defined []*function
	entered map[*syntax.Function]bool
	// importing is set while an imported module's top level runs. Its calls belong to that module.
	importing bool
	sessions  []*session
	// written are the files that this run has filled with SQL.
	written []*writtenFile
	paths
	*collector
}

type scope struct {
	vars   map[string]value
	outer  *scope
	module *module
	// shared are the names that a global or nonlocal statement gives to an outer scope.
	shared []string
}

// frame is a running function, class body or module.
type frame struct {
	*scope
	function *function
	caller   *frame
	call     source.Location
	depth    int
	result   value
	yielded  *list
	// openLoops counts the enclosing loops whose rounds are unknown.
	openLoops int
	// startedIn has, for each variable that got a fresh value inside such a loop, the openLoops at that time.
	startedIn map[string]int
}

// noteFreshAssignment notes that a variable gets a value which does not build on its old one.
func (f *frame) noteFreshAssignment(variable string) {
	if f.openLoops == 0 {
		delete(f.startedIn, variable)
		return
	}
	if f.startedIn == nil {
		f.startedIn = map[string]int{}
	}
	f.startedIn[variable] = f.openLoops
}

func newScope(outer *scope, m *module) *scope {
	return &scope{vars: map[string]value{}, outer: outer, module: m}
}

func (in *interpreter) at(span source.Span) source.Location {
	return source.Location{File: in.frame.module.File.File, Span: span}
}

// spend counts some steps, and reports whether any are left.
func (in *interpreter) spend(steps int) bool {
	in.steps -= steps
	return in.steps > 0
}

func (in *interpreter) spendOn(t text) bool { return in.spend(1 + t.Len()/bytesPerStep) }

// runOnSmallBudget runs code that probably holds no SQL along one path, and reports whether maxLibrarySteps were
// enough.
func (in *interpreter) runOnSmallBudget(run func()) bool {
	kept := max(in.steps-maxLibrarySteps, 0)
	in.steps -= kept
	before := in.onePathOnly
	in.onePathOnly = true
	run()
	finished := in.steps > 0
	in.steps, in.onePathOnly = in.steps+kept, before
	return finished
}

// follow runs a module as a program. Then it runs each function that was not called, since other files may call
// it. It returns the steps that are left.
func follow(main, hostModule *module, found *collector, steps int) int {
	in := &interpreter{host: hostModule, main: main, steps: steps, entered: map[*syntax.Function]bool{}, collector: found, paths: newPaths()}
	in.modules = map[string]*module{hostModule.Name: hostModule, main.Name: main}
	hostModule.globals = nil
	in.explore(func() {
		main.globals, main.stars = newScope(nil, main), nil
		in.frame = &frame{scope: main.globals}
		in.block(main.tree.Body)
		in.noteStrayVariables(main.globals)
		in.frame = nil
	})
	in.frame = &frame{scope: main.globals}
	// Callers go first, so that a helper is read with the values that it is given.
	for _, isCalled := range []bool{false, true} {
		for i := 0; i < len(in.defined); i++ {
			if f := in.defined[i]; !in.entered[f.Function] && (isCalled || !main.tree.Called[f.Name]) {
				in.explore(func() { in.enterFromOutside(f) })
			}
		}
	}
	return in.steps
}

// enterFromOutside calls a function with unknown arguments.
func (in *interpreter) enterFromOutside(f *function) {
	globals := f.outer
	for globals.outer != nil {
		globals = globals.outer
	}
	in.frame = &frame{scope: globals}
	for name := range in.main.tree.Globals {
		if v, exists := globals.vars[name]; exists && isEmpty(v) {
			globals.vars[name] = &unknown{name: name, hasFinalName: true, engine: engineNamed(name)}
		}
	}
	call := arguments{node: f.Function, fromOutside: true}
	if f.owner == nil {
		in.noteStray(in.invoke(f, call), engineNamed(f.Name))
		return
	}
	self := &instance{class: f.owner, fields: map[string]value{}, synthetic: true}
	if f.Name != "__init__" {
		in.construct(self, call)
	}
	result := in.invoke(bindMethod(f, self).(*function), call)
	if base := f.owner.external(); f.Name == "query" && base != nil && base.engine == hiveEngine {
		in.luigiTask(self, result, call)
	} else {
		in.noteStray(result, f.owner.engine())
	}
}

// lookup returns the value of a variable, or nil.
func (in *interpreter) lookup(s *scope, name string) value {
	for ; s != nil; s = s.outer {
		if v, exists := s.vars[name]; exists {
			if lazy, ok := v.(lazyImport); ok {
				// The placeholder ends the search if modules import the name from each other.
				s.vars[name] = &unknown{name: name}
				s.vars[name] = in.memberOfUnknown(lazy.module, lazy.member)
			}
			return s.vars[name]
		}
	}
	return nil
}

func (in *interpreter) setVariable(name string, v value) {
	s := in.frame.scope
	if slices.Contains(s.shared, name) {
		for s = s.outer; s.outer != nil && s.vars[name] == nil; {
			s = s.outer
		}
	}
	s.vars[name] = v
}

// site returns the innermost of the running calls that is written in the host file.
func (in *interpreter) site(call syntax.Expr) (source.Span, bool) {
	at := in.at(call.Span())
	for f := in.frame; at.File != in.host.File.File && f != nil; f = f.caller {
		at = f.call
	}
	return at.Span, at.File == in.host.File.File
}
