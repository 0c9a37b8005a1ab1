package hive

import (
	"strings"
	"sync"
)

// FunctionKind says what a function makes of its rows.
type FunctionKind string

// The kinds of function, as the table spells them.
const (
	Scalar    FunctionKind = "scalar"
	Aggregate FunctionKind = "aggregate"
	// Window functions, such as rank, need an OVER clause. Aggregates may have one.
	Window FunctionKind = "window"
	// Table functions, such as explode, make any number of rows from each row.
	Table FunctionKind = "table"
	// Partitioned functions, such as matchpath, stand in FROM and take a table.
	Partitioned FunctionKind = "partitioned"
)

// Function is a built-in function or operator, in all the releases that have it. Where releases
// differ, Usual and Kind are the newest one's. The methods that return a bool are false for a nil Function.
type Function struct {
	Name string
	// Usual is the name that all the synonyms of a function share: substr for substr, substring and mid.
	Usual string
	Kind  FunctionKind

	releases, varies releaseSet
	signatures       []signature
	// rule checks what the signatures cannot say. It is nil for most functions.
	rule rule
}

// functions holds each *Function that has been looked up, by name.
var functions sync.Map

// LookupFunction returns the function with a name in lower case, or nil if no release has one.
func LookupFunction(name string) *Function {
	if f, ok := functions.Load(name); ok {
		return f.(*Function)
	}
	f := &Function{Name: name}
	var newest releaseSet
	for cells := range rowsNamed(functionTable, name) {
		releases := parseReleases(cells[0])
		if f.releases |= releases; cells[2] == "varies" {
			f.varies |= releases
		}
		if releases > newest {
			newest, f.Kind, f.Usual = releases, FunctionKind(cells[1]), cells[3]
		}
	}
	if f.releases == 0 {
		return nil
	}
	f.signatures = signaturesOf(name)
	f.Name, f.rule = strings.Clone(name), ruleOf(name) // a piece of a script would keep all its text in memory
	functions.Store(f.Name, f)
	return f
}

// FunctionNames returns the names by which a script can call the functions of a release, sorted.
func FunctionNames(v Version) (names []string) {
	for line := range strings.Lines(functionTable) {
		name, rest, _ := strings.Cut(line, "\t")
		releases, _, _ := strings.Cut(rest, "\t")
		if name[0] >= 'a' && name[0] <= 'z' && parseReleases(releases).has(v) {
			names = append(names, name)
		}
	}
	return names
}

// In reports whether a release has the function.
func (f *Function) In(v Version) bool { return f != nil && f.releases.has(v) }

// InEveryRelease reports whether no release lacks the function.
func (f *Function) InEveryRelease() bool { return f != nil && f.releases == allReleases }

// Is reports whether the function is of a kind.
func (f *Function) Is(kind FunctionKind) bool { return f != nil && f.Kind == kind }

// Releases returns the oldest and the newest of the recorded releases that have the function.
func (f *Function) Releases() (first, last Version) {
	for _, v := range recordedReleases {
		if f.In(v) {
			if last = v; first == 0 {
				first = v
			}
		}
	}
	return first, last
}

// Argument is what the compiler knows of a value that is passed to a function.
type Argument struct {
	Type Type
	// FromRows marks a value that comes from a table, and so cannot be a constant.
	FromRows bool
	// Literal marks a value that is written out, with Text as its value.
	Literal bool
	Text    string
}

// Call returns the type of a call's result on a release, or why its compiler refuses the call.
// An argument of unknown type fits anywhere.
func (f *Function) Call(v Version, args []Argument) (Type, *Mismatch) {
	c := call{f, v, args}
	if f.rule != nil {
		return f.rule(c)
	}
	return c.bySignature()
}

// call is one call of a function on one release.
type call struct {
	*Function
	version Version
	args    []Argument
}

// bySignature returns the result type on which all the fitting signatures agree. Several may fit when an
// argument is unknown. A function that has no signatures on the release accepts any arguments.
func (c call) bySignature() (result Type, mismatch *Mismatch) {
	described, fits, release := false, false, releaseSetOf(c.version)
	for i := range c.signatures {
		s := &c.signatures[i]
		if s.releases&release == 0 {
			continue
		}
		if described = true; !s.takesCount(len(c.args)) || s.firstMisfit(c.args) < len(c.args) {
			continue
		}
		if t := s.result(c.args); fits {
			result = Agreed(result, t)
		} else {
			result, fits = t, true
		}
		if result == (Type{}) {
			break // no further signature can make it known
		}
	}
	if described && !fits {
		return Type{}, c.explain()
	}
	return result, nil
}

// with returns the same call with other arguments.
func (c call) with(args ...Argument) call {
	c.args = args
	return c
}
