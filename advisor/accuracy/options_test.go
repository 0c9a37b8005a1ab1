package accuracy

import (
	"flag"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"hadvise/advisor"
	"hadvise/advisor/tune"
	"hadvise/sqlsets/fixture"
	"hadvise/sqlsets/source"
)

var rewriteOptions = flag.Bool("rewrite-options", false, "write options-after.hql again, to be recorded")

// edit is a script of options-before.hql with the advice to apply to it.
type edit struct {
	before recording
	name   string
	option advisor.Option
	// promised is the count that tune gave, which is the nearest one for a goal out of reach.
	promised tune.Goal
}

// script returns the edited script, without the lines that asked for the edit.
func (e edit) script() string {
	file := source.NewFile(e.name, e.before.Script)
	text := file.Apply(file.Whole(), source.SortEdits(e.option.Edits))
	for strings.HasPrefix(text, "--") {
		_, text, _ = strings.Cut(text, "\n")
	}
	return text
}

// editsOf follows the lines at the top of a case.
func editsOf(t *testing.T, before recording) []edit {
	var edits []edit
	thresholds := map[string]int64{}
	for line := range strings.Lines(before.Script) {
		verb, request, _ := strings.Cut(strings.TrimPrefix(strings.TrimSpace(line), "-- "), " ")
		subject, detail, _ := strings.Cut(request, ": ")
		e := edit{before: before, name: fmt.Sprint(path.Base(before.Case), "-", len(edits)+1)}
		switch verb {
		case "with":
			name, value, _ := strings.Cut(request, "=")
			thresholds[name] = number(t, value)
		case "take":
			e.option = safeOption(t, before, subject, detail, thresholds)
			edits = append(edits, e)
		case "and":
			last, more := &edits[len(edits)-1].option, safeOption(t, before, subject, detail, thresholds)
			*last = advisor.Option{Title: last.Title + " and " + more.Title, Edits: slices.Concat(last.Edits, more.Edits)}
		case "tune":
			count, unit, _ := strings.Cut(subject, " ")
			e.tune(t, tune.Goal{Quantity: tune.Quantity(strings.TrimSuffix(unit, "s")), Count: number(t, count)}, detail == "")
			edits = append(edits, e)
		default:
			return edits
		}
	}
	return edits
}

func number(t *testing.T, text string) (n int64) {
	if _, err := fmt.Sscan(text, &n); err != nil {
		t.Fatal(err)
	}
	return n
}

func safeOption(t *testing.T, r recording, rule, title string, thresholds map[string]int64) advisor.Option {
	var offered []string
	for _, f := range analyze(t, r, map[string]advisor.RuleSetting{rule: {Thresholds: thresholds}}).Findings {
		for _, option := range f.Options {
			if f.Rule == rule && option.Safe && strings.Contains(option.Title, title) {
				return option
			}
			offered = append(offered, f.Rule+": "+option.Title)
		}
	}
	t.Errorf("%s: %s has no safe option with %q among %q", r.id(), rule, title, offered)
	return advisor.Option{}
}

func (e *edit) tune(t *testing.T, goal tune.Goal, reachable bool) {
	result := analyze(t, e.before, nil)
	at := slices.IndexFunc(result.Statements, func(s *advisor.Statement) bool { return s.Query != nil })
	answer := tune.Solve(result, result.Statements[at], goal)
	if answer.Reached != reachable || len(answer.Solutions) == 0 || !reachable && answer.Reason == "" {
		t.Errorf("%s: tune answers %+v", e.before.id(), answer)
		return
	}
	e.option, e.promised = answer.Solutions[0].Option, tune.Goal{Quantity: goal.Quantity, Count: answer.Solutions[0].Count.Expected}
}

func todaysEdits(t *testing.T) []edit {
	var edits []edit
	for _, before := range recordingsOf(t, "options-before") {
		edits = append(edits, editsOf(t, before)...)
	}
	return edits
}

func TestOptionsAfterHoldsTodaysEdits(t *testing.T) {
	suite := "-- Written from options-before.hql by `go test ./advisor/accuracy -run OptionsAfter -rewrite-options`.\n"
	for _, e := range todaysEdits(t) {
		if len(e.option.Edits) > 0 {
			suite += fmt.Sprintf("\n-- case %s %s %.3s\n%s", e.name, e.before.Engine, e.before.Hive, e.script())
		}
	}
	file := suitePath("options-after")
	if *rewriteOptions {
		if err := os.WriteFile(file, []byte(suite), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if diff := cmp.Diff(fixture.Read(t, file), suite); diff != "" {
		t.Errorf("the edits have changed; use -rewrite-options and record the suite again (-recorded +now):\n%s", diff)
	}
}

func TestOptionsKeepRowsAndCounts(t *testing.T) {
	befores, afters := recordingsOf(t, "options-before"), recordingsOf(t, "options-after")
	edits := todaysEdits(t)
	var inRange, expected ratio
	for _, e := range edits {
		t.Run(e.before.Engine+"/"+e.name, func(t *testing.T) {
			after := e.ran(t, afters)
			if at := slices.IndexFunc(after.Statements, outcome.failed); at >= 0 {
				t.Fatalf("%q fails: %+v", e.option.Title, after.Statements[at])
			}
			if want, got := rowsBefore(t, e.before, befores), after.digests(); len(got) == 0 || !slices.Equal(want, got) {
				t.Errorf("%q changed the rows from %v to %v", e.option.Title, want, got)
			}
			for _, c := range e.counts(t, after) {
				inRange.add(c.predicted.Contains(c.real))
				if expected.add(c.predicted.Expected == c.real); !c.predicted.Contains(c.real) {
					t.Errorf("%q: %s", e.option.Title, c)
				}
			}
			if quantity := e.promised.Quantity; quantity != "" && after.Statements[0].tuned()[quantity] != e.promised.Count {
				t.Errorf("%q gave %v, but tune promised %+v", e.option.Title, after.Statements[0].tuned(), e.promised)
			}
		})
	}
	t.Logf("%d edits; counts in range %v, as expected %v", len(edits), inRange, expected)
}

// ran returns the recording of the edited script. Where tune advises no change, that is the first run.
func (e edit) ran(t *testing.T, afters []recording) recording {
	if len(e.option.Edits) == 0 {
		return e.before
	}
	at := slices.IndexFunc(afters, func(r recording) bool {
		return r.Hive == e.before.Hive && r.Engine == e.before.Engine && r.Script == e.script()
	})
	if at < 0 {
		t.Fatalf("Hive has not run:\n%s", e.script())
	}
	return afters[at]
}

// counts compares the first statement that ran with the plan shown beside the option. An option
// on a set shows none, and then the edited script is planned.
func (e edit) counts(t *testing.T, after recording) []count {
	s := readWarehouse(t, after.Hive, true).replay(t, after, true)[0]
	// Hive names a materialized CTE as a table, where our plan has an intermediate result.
	s.Stages = slices.Clone(s.Stages)
	for i, stage := range s.Stages {
		s.Stages[i].Tables = slices.DeleteFunc(slices.Clone(stage.Tables), func(name string) bool { return !slices.Contains(after.Tables, name) })
	}
	if e.option.Plan != nil {
		s.Statement = &advisor.Statement{Plan: e.option.Plan}
	}
	return s.counts()
}

func (o outcome) failed() bool { return o.Error != "" }

func (r recording) digests() (digests []string) {
	for _, o := range r.Statements {
		if o.Digest != "" {
			digests = append(digests, o.Digest)
		}
	}
	return digests
}

// rowsBefore returns the digests of a script's results. A script that fails has none, so another
// stands in that has the same statements under other settings or on another release.
func rowsBefore(t *testing.T, before recording, all []recording) []string {
	for _, r := range slices.Concat([]recording{before}, all) {
		if slices.Equal(r.sql(), before.sql()) && !slices.ContainsFunc(r.Statements, outcome.failed) {
			return r.digests()
		}
	}
	t.Fatalf("%s fails, and no case runs its statements", before.id())
	return nil
}

// sql returns the words of a script, without its settings and comments.
func (r recording) sql() (words []string) {
	for line := range strings.Lines(r.Script) {
		if code, _, _ := strings.Cut(line, "--"); !strings.HasPrefix(code, "set ") {
			words = append(words, strings.Fields(code)...)
		}
	}
	return words
}
