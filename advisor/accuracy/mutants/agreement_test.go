package mutants

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"hadvise/advisor"
	"hadvise/advisor/advisortest"
	"hadvise/advisor/analysis"
	"hadvise/advisor/catalog"
	"hadvise/advisor/policy"
	"hadvise/rules"
	"hadvise/sqlsets/fixture"
	"hadvise/sqlsets/source"
)

var listMisses = flag.Bool("misses", false, "list the missed mutants that are not held out")

var openWorld = flag.Bool("open", false, "give no list of functions, and count a warning about an unknown one")

// leastAgreement is the share of the mutants on which our verdict must be Hive's.
const leastAgreement = 0.93

// readRecording returns, for each mutant's digest, whether each release compiled it.
func readRecording(t *testing.T) map[string][]string {
	statuses := map[string][]string{}
	for line := range strings.Lines(fixture.Read(t, fixture.Path(recording))) {
		cells := strings.Fields(line)
		statuses[cells[0]] = cells[1:]
	}
	return statuses
}

func (s suite) definitions() string {
	var tables strings.Builder
	for _, table := range s.tables {
		tables.WriteString(table.text() + ";\n")
	}
	return tables.String()
}

// failures returns our first finding that each mutant fails, or nil.
func (s suite) failures(t *testing.T, profile string, requests []request) map[string]*advisor.Finding {
	failing := slices.DeleteFunc(rules.All(), func(rule *analysis.Rule) bool { return rule.Category != analysis.Fails })
	config := advisortest.Config(t, failing, "--profile "+profile)
	if !*openWorld {
		// The recorder has no functions but Hive's own.
		var err error
		if config.Catalog, err = catalog.Read("catalog.yaml", []byte("version: 1\nfunctions: []\n")); err != nil {
			t.Fatal(err)
		}
	}
	config.Settings, config.Detail = policy.Config{}, advisor.Terse
	adviser, tables, found := advisor.New(config), s.definitions(), map[string]*advisor.Finding{}
	for _, r := range requests {
		result := adviser.Analyze(source.NewFile("test.hql", tables+strings.Join(r.Statements, ";\n")), "test.hql")
		if len(result.Statements) != len(s.tables)+len(r.Statements) {
			t.Fatalf("the script %s has %d statements: %s", r.ID, len(result.Statements), result.Incomplete().Reason)
		}
		own := result.Statements[len(result.Statements)-len(r.mutants):]
		for _, f := range result.Findings {
			at := slices.Index(own, result.StatementOf(f))
			if at >= 0 && f.Category == analysis.Fails && (f.Severity == policy.Error || *openWorld && f.Rule == "unknown-function") && found[r.mutants[at].id] == nil {
				found[r.mutants[at].id] = f
			}
		}
	}
	return found
}

type tally struct{ agreed, total, rejected int }

func (c tally) String() string {
	return fmt.Sprintf("%d of %d (%.1f%%; Hive rejects %d)", c.agreed, c.total, 100*float64(c.agreed)/float64(c.total), c.rejected)
}

func TestVerdictsAgreeWithHive(t *testing.T) {
	statuses := readRecording(t)
	for name, read := range suites {
		for i, release := range releases {
			t.Run(name+"/"+release.version, func(t *testing.T) {
				t.Parallel()
				s := read(t)
				requests := slices.DeleteFunc(s.requests(), func(r request) bool {
					recorded := statuses[r.mutants[0].id]
					return recorded == nil || recorded[i] == unasked
				})
				failures, tallies := s.failures(t, release.profile, requests), map[bool]*tally{false: {}, true: {}}
				for _, r := range requests {
					for _, m := range r.mutants {
						tallies[m.heldOut].judge(t, m, statuses[m.id][i] == "rejected", failures[m.id])
					}
				}
				t.Logf("tuned on: %v; held out: %v", tallies[false], tallies[true])
				for _, c := range tallies {
					if c.total == 0 || !*openWorld && float64(c.agreed) < leastAgreement*float64(c.total) {
						t.Errorf("we agree on %v, want %.0f%%", c, 100*leastAgreement)
					}
				}
			})
		}
	}
}

func (c *tally) judge(t *testing.T, m mutant, rejected bool, ours *advisor.Finding) {
	if c.total++; rejected {
		c.rejected++
	}
	switch {
	case rejected == (ours != nil):
		c.agreed++
	case ours != nil:
		// Unlike a miss, a false error is never left to stand, even among the held-out mutants.
		t.Errorf("%s: Hive compiles this mutant (%s), but %s says: %s", m.id, m.kind, ours.Rule, ours.Message)
	case *listMisses && !m.heldOut:
		t.Logf("%s: missed (%s)", m.id, m.kind)
	}
}
