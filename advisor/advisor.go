// Package advisor walks a script as Hive would, runs the rules that it is given, and checks
// each recommendation by planning again.
package advisor

import (
	"slices"

	"hadvise/advisor/analysis"
	"hadvise/advisor/catalog"
	"hadvise/advisor/policy"
	"hadvise/advisor/session"
	"hadvise/sqlsets/dialect"
	"hadvise/sqlsets/source"
)

// Config is the world that scripts run in.
type Config struct {
	Session session.Session
	Catalog catalog.Catalog
	// Init holds the scripts that run first, as with Hive's -i.
	Init []*source.File
	// Open returns the file that a source command in from names. The same file must always
	// come back as the same pointer. Without Open, source commands are not followed.
	Open func(from *source.File, name string) (*source.File, error)
	// HasCallers reports whether other scripts go on in the session that a file leaves, because
	// they source it or it is their init script. It may be nil.
	HasCallers func(file *source.File) bool
	// Included reports whether the project declares a file HiveQL, whatever it holds. It may be nil.
	Included func(file *source.File) bool

	// Hosts reads the files in other languages that hold or run HiveQL. Without it, they are skipped.
	Hosts Hosts

	// Rules are in rank order: of two findings about one fault, the earlier rule's is shown.
	Rules    []*analysis.Rule
	Settings policy.Config
	Detail   Detail
	// Move, if not nil, leaves Session's cluster for another. Results then hold only what that brings.
	Move *analysis.Move
}

// Detail is how much a Result holds. It changes no finding and no count.
type Detail int

const (
	// Bare is Terse for a caller that prints no plan either. Info findings then have no message, and a statement
	// keeps only the Totals of its plan, unless a finding's options are compared with it.
	Bare Detail = iota - 2
	// Terse is for a caller that prints only errors and warnings. Info findings then have no
	// options, and no finding has a fingerprint.
	Terse
	// Usual has every option, and the outline of each plan.
	Usual
	// WholePlans also keeps each plan's operators, vertices and reasons.
	WholePlans
)

// Advisor analyses scripts under one Config. It is safe for concurrent use.
type Advisor struct {
	config Config
	// start is the state that the init scripts leave.
	start state
	// guessed marks the session of a call whose text hadvise pieced together, so that Hive may get another.
	guessed bool
	// skipsOptions leaves every finding without its options.
	skipsOptions bool
	active       []*analysis.Rule
	checks       []ruleCheck
	initProblems []*Result
}

// state is what one statement hands to the next.
type state struct {
	session session.Session
	catalog catalog.Catalog
	setsTez bool
}

// New returns an advisor that has run the init scripts.
func New(config Config) *Advisor {
	if config.Move != nil {
		config.Move, config.Session = config.Move.Start(config.Session)
	}
	a := &Advisor{config: config, start: state{session: config.Session, catalog: config.Catalog}}
	a.chooseRules()
	for _, file := range config.Init {
		script := a.At(max(config.Detail, Terse)).Read(file)
		result := script.alone().result(file.Path).Only(func(f *Finding) bool { return concernsCallers(f.Finding) })
		if len(result.Findings) > 0 || result.Skipped != "" {
			a.initProblems = append(a.initProblems, result)
		}
		a.start = script.state
	}
	return a
}

// chooseRules works out which rules the config runs.
func (a *Advisor) chooseRules() {
	a.active = slices.DeleteFunc(slices.Clone(a.config.Rules), func(rule *analysis.Rule) bool {
		return !a.config.Settings.Enables(rule) || rule.OnMove && a.config.Move == nil
	})
	a.checks = checksOf(a.active, a.config.Settings)
}

// At returns the same advisor for results of another detail.
func (a *Advisor) At(detail Detail) *Advisor {
	other := *a
	other.config.Detail = detail
	return &other
}

// InitProblems returns the init scripts that fail, could not be read or were skipped, with those findings alone.
func (a *Advisor) InitProblems() []*Result { return a.initProblems }

// Analyze advises on a script. name is its slash-separated path within its project, which goes
// into the fingerprints.
func (a *Advisor) Analyze(file *source.File, name string) *Result {
	return a.sessionsOf(file).result(name)
}

// skip says why a file is not analysed as HiveQL, or is empty.
func (a *Advisor) skip(file *source.File) string {
	return dialect.Skip(file, a.config.Included != nil && a.config.Included(file))
}

// rule returns the rule with the given ID and its rank, or nil.
func (a *Advisor) rule(id string) (*analysis.Rule, int) {
	rank := slices.IndexFunc(a.config.Rules, func(rule *analysis.Rule) bool { return rule.ID == id })
	if rank < 0 {
		return nil, rank
	}
	return a.config.Rules[rank], rank
}
