package advisor

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync"

	"hadvise/advisor/analysis"
	"hadvise/advisor/estimate"
	"hadvise/advisor/plan"
	"hadvise/advisor/policy"
	"hadvise/advisor/safety"
	"hadvise/advisor/secret"
	"hadvise/advisor/session"
	"hadvise/advisor/session/key"
	"hadvise/sqlsets"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/dialect"
	"hadvise/sqlsets/source"
)

// MaxStatements is how many statements a script may run, those of sourced files included.
const MaxStatements = 100_000

// maxTreeText is how many bytes of a script keep their queries' trees, which take some 40 times as
// much memory. Later queries are parsed again when they are needed.
const maxTreeText = 1 << 19

// Script is a script, or an edited part of one, that has been read, planned and checked. It holds
// every statement's tree and state, so that edits can be tried on it.
type Script struct {
	File *source.File
	// Failure is that of the whole file, or a bug.
	Failure Failure
	// Skipped, when set, says why the file was not analysed: it is no HiveQL.
	Skipped string

	advisor *Advisor
	state
	// steps are in run order, with those of sourced files among them; own holds the others.
	steps, own []*step
	trailing   []sqlsets.Comment
	sourcing   sourcing
	// treeText counts the bytes of the statements read.
	treeText int
	// wholeFile holds the findings and ignore comments that belong to no statement.
	wholeFile notes
	// around returns the ignores that other sessions of the file, and its host, have for a finding. It may be nil.
	around func(*draft) policy.Ignores
	// uses is worked out when an option first asks.
	uses    *settingUses
	weights map[*plan.Plan]float64
	// before is the same script on the cluster that a move leaves.
	before *Script
}

// step is a statement with what the advisor has learnt of it.
type step struct {
	*analysis.Statement
	notes
	summary *Statement
	// traits are worked out only for the trial of an option.
	traits *safety.Traits
}

type notes struct {
	// reported holds the findings before any is merged or silenced.
	reported []*draft
	ignores  policy.Ignores
}

// Read takes a script through reading, planning and checking.
func (a *Advisor) Read(file *source.File) *Script {
	sc := &Script{File: file, advisor: a, state: a.start}
	if file.Origin == nil && !sc.admit() { // what a host hands to Hive is HiveQL
		return sc
	}
	tooLong := sc.hasTooManyStatements()
	if !tooLong {
		sc.read(file, nil)
	}
	if tooLong || len(sc.steps) > MaxStatements {
		sc.refuse("the script has more than " + estimate.Count(MaxStatements, "statement") + ", which is the limit; split it")
		return sc
	}
	sc.assumeEngine()
	statements := sc.Statements()
	analysis.Link(nil, statements, nil)
	sc.check(a.newTrackers())
	sc.checkScript(statements)
	return sc
}

// admit reports whether the file is HiveQL, and notes why not.
func (sc *Script) admit() bool {
	if sc.Skipped = dialect.Log(sc.File); sc.Skipped != "" {
		return false
	}
	if refusal := sqlsets.Refusal(sc.File); refusal != "" {
		sc.refuse(refusal)
		return false
	}
	sc.Skipped = sc.advisor.skip(sc.File)
	return sc.Skipped == ""
}

// Planned yields each statement in run order, those of sourced files too, with its query and plan.
func (sc *Script) Planned() iter.Seq[*analysis.Planned] {
	return func(yield func(*analysis.Planned) bool) {
		for _, s := range sc.steps {
			if !s.summary.crashed && !yield(s.Resolve()) {
				return
			}
		}
	}
}

// Statements returns the statements in run order, those of sourced files too. Unlike Planned, it resolves none.
func (sc *Script) Statements() []*analysis.Statement {
	statements := make([]*analysis.Statement, len(sc.steps))
	for i, s := range sc.steps {
		statements[i] = s.Statement
	}
	return statements
}

// hasTooManyStatements counts them without keeping them, so that the refusal needs little memory.
func (sc *Script) hasTooManyStatements() bool {
	if strings.Count(sc.File.Text, ";") < MaxStatements {
		return false
	}
	defer sc.survive(nil, "reading "+sc.File.Path)
	reader := sqlsets.NewReader(sc.File)
	for range MaxStatements + 1 {
		if _, ok := reader.Next(nil); !ok {
			return false
		}
	}
	return true
}

// read parses a file, and moves the session along because each set can change the next statement's text.
func (sc *Script) read(file *source.File, via *step) {
	defer sc.survive(via, "reading "+file.Path)
	secrets := secretsOf(file)
	if strings.ContainsAny(file.Text, "${") {
		sc.session = sc.session.Withholding(func() map[string]bool { return secrets().Carriers })
	}
	reader := sqlsets.NewReader(file)
	variable := func(name string) (string, bool) { return sc.session.Variable(name) }
	for len(sc.steps) <= MaxStatements {
		parsed, ok := reader.Next(variable)
		if !ok {
			break
		}
		s := sc.add(file, secrets, parsed, via)
		if sc.treeText += s.Span.End - s.Span.Start; sc.treeText > maxTreeText {
			s.Shelve(reader.Again())
		}
		sc.session = s.SessionAfter(sc.session)
		sc.reportUnread(s)
		switch node := s.Node.(type) {
		case *ast.Source:
			sc.follow(s, node)
		case *ast.Set:
			name, assigns := session.KeyOf(node)
			sc.setsTez = sc.setsTez || assigns && session.IsTezKey(name)
		}
	}
	if via == nil {
		sc.trailing = reader.TrailingComments()
	}
}

// secretsOf puts off the search, which is slow and which most scripts never need.
func secretsOf(file *source.File) func() *secret.Script {
	return sync.OnceValue(func() *secret.Script { return secret.ScanFile(file) })
}

func (sc *Script) add(file *source.File, secrets func() *secret.Script, parsed *sqlsets.Statement, via *step) *step {
	s := &step{Statement: &analysis.Statement{
		Statement: parsed, File: file, Secrets: secrets, Index: len(sc.steps), Kind: analysis.KindOf(parsed.Node),
		Session: sc.session, HasCallers: sc.advisor.config.HasCallers,
	}}
	if last := len(sc.steps) - 1; last >= 0 {
		s.AfterUnseenFunctions = sc.steps[last].AfterUnseenFunctions || sc.steps[last].MayHideFunctions()
	}
	s.summary = &Statement{File: file, Span: s.Span, Kind: s.Kind, Err: s.Err, extent: s.Extent()}
	words := s.Words // so that the summary holds no tree
	s.summary.normalized = sync.OnceValue(func() string { return analysis.Masked(words, secrets()) })
	if sc.steps = append(sc.steps, s); via == nil {
		sc.own = append(sc.own, s)
	} else {
		s.Via = via.Statement
	}
	return s
}

// assumeEngine plans for Tez a script that sets Tez keys and never names an engine.
func (sc *Script) assumeEngine() {
	namesEngine := func(s *step) bool { return s.Session.IsSet(key.Engine) }
	if !sc.setsTez || sc.session.IsSet(key.Engine) || slices.ContainsFunc(sc.steps, namesEngine) {
		return
	}
	for _, s := range sc.steps {
		s.Session = s.Session.AssumeEngine(session.Tez)
	}
}

// report records one of the advisor's own findings on s, or on the whole file when s is nil.
func (sc *Script) report(s *step, rule *analysis.Rule, finding analysis.Finding) *draft {
	return sc.record(s, rule.Complete(finding))
}

func (sc *Script) record(s *step, finding analysis.Finding) *draft {
	d, into := &draft{Finding: finding, on: s}, &sc.wholeFile
	if s != nil {
		into = &s.notes
	}
	into.reported = append(into.reported, d)
	return d
}

// survive, when deferred, turns a bug of ours into a finding, so that the rest is still analysed.
func (sc *Script) survive(s *step, doing string) {
	cause := recover()
	if cause == nil {
		return
	}
	sc.Failure = Failure{Kind: Bug, Reason: fmt.Sprintf("internal error (%s: %v)", doing, cause)}
	finding := analysis.Finding{
		Subject: doing,
		Message: "An " + sc.Failure.Reason + " left the advice incomplete. This is a bug in hadvise, not in the script.",
	}
	if s != nil {
		finding.Span, s.summary.crashed = s.Span, true
	}
	sc.report(s, &InternalError, finding)
}
