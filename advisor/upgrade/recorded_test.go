package upgrade_test

import (
	"flag"
	"regexp"
	"slices"
	"strings"
	"testing"

	"hadvise/advisor"
	"hadvise/advisor/advisortest"
	"hadvise/advisor/analysis"
	"hadvise/rules"
	"hadvise/sqlsets/fixture"
	"hadvise/sqlsets/source"
)

var misses = flag.String("misses", "", "list the wrong verdicts among the cases whose ids start with this")

var releases = []struct{ version, profile string }{{"1.2.2", "hive-1.2"}, {"2.3.10", "hive-2.3"}, {"3.1.3", "hive-3.1"}, {"4.0.1", "hive-4.0"}}

// script is a line of the recorder's input, and answer one of its output.
type script struct {
	ID         string   `json:"id"`
	Run        bool     `json:"run"`
	Print      bool     `json:"print"`
	Statements []string `json:"statements"`
}

type answer struct {
	ID         string
	Statements []struct{ Status, Printed string }
}

// recorded is a statement or a short script, with what each release did.
type recorded struct {
	id         string
	statements []string
	// ran is false for a case that was only compiled.
	ran bool
	// outcomes has the rows printed or failure, by version. A release that gave no answer is absent.
	outcomes map[string]string
}

const failure = "fails"

func (c recorded) text() string { return strings.Join(c.statements, ";\n") + ";\n" }

// readSuite cuts the scripts whose id has "/each/" into their statements.
func readSuite(t *testing.T, suite string) (cases []recorded) {
	t.Helper()
	answers := map[[2]string]answer{}
	for _, release := range releases {
		for _, a := range fixture.ReadLines[answer](t, fixture.Path("upgrade/"+suite+"."+release.version+".jsonl.gz")) {
			answers[[2]string{a.ID, release.version}] = a
		}
	}
	for _, s := range fixture.ReadLines[script](t, fixture.Path("upgrade/"+suite+".jsonl")) {
		size := len(s.Statements)
		if strings.Contains(s.ID, "/each/") {
			size = 1
		}
		for first := 0; first < len(s.Statements); first += size {
			c := recorded{s.ID, s.Statements[first : first+size], s.Run, map[string]string{}}
			for _, release := range releases {
				if outcome, known := outcomeOf(c, answers[[2]string{s.ID, release.version}], first); known {
					c.outcomes[release.version] = outcome
				}
			}
			cases = append(cases, c)
		}
	}
	return cases
}

var sortsRows = regexp.MustCompile(`\w (ORDER|SORT) BY|SHOW COLUMNS`)

// outcomeOf minds the order of rows only if the case sorts some.
func outcomeOf(c recorded, a answer, first int) (outcome string, known bool) {
	if len(a.Statements) < first+len(c.statements) {
		return "", false
	}
	for _, s := range a.Statements[first : first+len(c.statements)] {
		switch s.Status {
		case "rejected", "failed":
			return failure, true
		case "skipped", "timed_out":
			return "", false
		}
		rows := strings.Split(s.Printed, "\n")
		if !sortsRows.MatchString(c.text()) {
			slices.Sort(rows)
		}
		outcome += strings.Join(rows, "\n")
	}
	return outcome, true
}

// mover analyses cases for one move, over the recorded tables.
func mover(t *testing.T, from, to, zone string) func(recorded) *advisor.Result {
	t.Helper()
	config := advisortest.Config(t, rules.All(), "--from "+from+" --to "+to+" --time-zone "+zone)
	config.Settings, config.Detail = nil, advisor.Usual
	config.Init = []*source.File{source.NewFile("tables.hql", fixture.Read(t, fixture.Path("upgrade/tables.hql")))}
	a := advisor.New(config)
	return func(c recorded) *advisor.Result {
		result := a.Analyze(source.NewFile("case.hql", c.text()), "case.hql")
		if result.Failure.Happened() {
			t.Errorf("%s: %s", c.text(), result.Failure)
		}
		return result
	}
}

// score counts the cases that run before a move, and how many of them have a finding.
type score struct{ differing, caught, alike, alarms int }

func (s *score) add(differs, reported bool) {
	all, found := &s.alike, &s.alarms
	if differs {
		all, found = &s.differing, &s.caught
	}
	if *all++; reported {
		*found++
	}
}

func (s score) shares() (caught, alarms float64) {
	return 100 * float64(s.caught) / float64(s.differing), 100 * float64(s.alarms) / float64(s.alike)
}

func (s score) log(t *testing.T, what string) {
	t.Helper()
	if s.differing == 0 {
		return
	}
	caught, alarms := s.shares()
	t.Logf("%s: %d of %d that differ (%.1f%%), %d of %d that do not (%.1f%%)", what, s.caught, s.differing, caught, s.alarms, s.alike, alarms)
}

// measure scores every move to a later release.
func measure(t *testing.T, cases []recorded, zone string) (total score) {
	t.Helper()
	for i, from := range releases {
		for _, to := range releases[i+1:] {
			var pair score
			analyze := mover(t, from.profile, to.profile, zone)
			for _, c := range cases {
				before, ranBefore := c.outcomes[from.version]
				after, ranAfter := c.outcomes[to.version]
				if !ranBefore || !ranAfter || before == failure {
					continue
				}
				findings := analyze(c).Only(func(f *advisor.Finding) bool { return c.ran || f.Category == analysis.Fails }).Findings
				pair.add(before != after, len(findings) > 0)
				total.add(before != after, len(findings) > 0)
				if *misses != "" && strings.HasPrefix(c.id, *misses) && before != after != (len(findings) > 0) {
					t.Logf("%s>%s\t%q\t%q\t%q\t%q", from.version[:1], to.version[:1], c.text(), before, after, messages(findings))
				}
			}
			pair.log(t, from.version+" to "+to.version)
		}
	}
	total.log(t, "all moves")
	return total
}

func messages(findings []*advisor.Finding) (texts []string) {
	for _, f := range findings {
		texts = append(texts, f.Rule+": "+f.Message)
	}
	return texts
}

// The floors guard against a relapse. docs/upgrade-checks.md has the figures.
func TestAgainstHive(t *testing.T) {
	for _, part := range []struct {
		suite, name, zone       string
		leastCaught, mostAlarms float64
	}{
		{"cases", "tuning", "UTC", 90, 2},
		{"cases", "held-out", "UTC", 89, 2},
		{"later", "later", "UTC", 90, 5},
		{"types", "types", "UTC", 90, 2},
		{"study", "study", "UTC", 90, 2},
		{"zone", "zone", "Asia/Shanghai", 100, 6},
	} {
		t.Run(part.name, func(t *testing.T) {
			if part.name == "tuning" && *misses == "" {
				t.Skip("the largest part runs only under -misses")
			}
			t.Parallel()
			cases := slices.DeleteFunc(readSuite(t, part.suite), func(c recorded) bool { return !strings.HasPrefix(c.id, part.name) })
			total := measure(t, cases, part.zone)
			if caught, alarms := total.shares(); total.differing == 0 || caught < part.leastCaught || alarms > part.mostAlarms {
				t.Errorf("want at least %v%% of the differences, and at most %v%% of the others", part.leastCaught, part.mostAlarms)
			}
		})
	}
}
