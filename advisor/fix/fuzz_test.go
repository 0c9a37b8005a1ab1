package fix_test

import (
	"path/filepath"
	"strings"
	"testing"

	"hadvise/advisor"
	"hadvise/advisor/advisortest"
	"hadvise/advisor/fix"
	"hadvise/rules"
	"hadvise/sqlsets/fixture"
)

// FuzzFix runs the whole analysis and every option, seeded with the rules' test cases.
func FuzzFix(f *testing.F) {
	scripts, err := filepath.Glob(fixture.Path("rules/*.hql"))
	if err != nil {
		f.Fatal(err)
	}
	for _, path := range scripts {
		for i, part := range strings.Split(fixture.Read(f, path), "-- case ")[1:] {
			script, _, _ := strings.Cut("-- "+part, "-- fixed\n")
			f.Add(script, uint8(i))
		}
	}
	const sizes = " --size t=300GiB,files=90000 --size u=2MiB --size logs=570GiB,partitions=76"
	setups := []string{"", "--profile hive-2.3" + sizes, "--profile hive-4.1" + sizes, "--profile cdh-5", "--engine tez" + sizes}
	f.Fuzz(func(t *testing.T, text string, setup uint8) {
		before := advisortest.Analyze(t, rules.All(), text, setups[int(setup)%len(setups)])
		for _, finding := range before.Findings {
			if finding.Span.Start > finding.Span.End || !before.File.Whole().Contains(finding.Span) {
				t.Errorf("%s has the span %v", finding.Rule, finding.Span)
			}
		}
		policy := fix.Policy{Unsafe: true, Wanted: everything}
		after, _ := fix.Apply(before, policy)
		if unread(after) > unread(before) {
			t.Errorf("the fixed script does not parse:\n%s", after.File.Text)
		}
		if again, _ := fix.Apply(after, policy); again.File.Text != after.File.Text {
			t.Errorf("a second run turns\n%s\ninto\n%s", after.File.Text, again.File.Text)
		}
	})
}

func unread(result *advisor.Result) (n int) {
	for _, s := range result.Statements {
		if s.Err != nil {
			n++
		}
	}
	return n
}
