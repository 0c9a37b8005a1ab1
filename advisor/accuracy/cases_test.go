package accuracy

import (
	"slices"
	"strings"
	"testing"

	"hadvise/advisor"
	"hadvise/advisor/plan/scan"
	"hadvise/advisor/policy"
	"hadvise/rules"
	"hadvise/sqlsets/fixture"
	"hadvise/sqlsets/source"
)

func suitePath(suite string) string { return fixture.Path("oracle/cases/" + suite + ".hql") }

// casesOf cuts a suite as the recorder does, into a script for each release and engine that a case names.
func casesOf(suite, text string) []recording {
	var all []recording
	for _, part := range strings.Split(text, "\n-- case ")[1:] {
		header, script, _ := strings.Cut(part, "\n")
		words := strings.Fields(header)
		anyEngine := !slices.Contains(words, "mr") && !slices.Contains(words, "tez")
		for _, release := range allReleases {
			for _, engine := range engines {
				if slices.Contains(words, release[:len("3.1")]) && (anyEngine || slices.Contains(words, engine)) {
					all = append(all, recording{Case: suite + "/" + words[0], Hive: release, Engine: engine, Script: strings.Replace(strings.TrimRight(script, "\n"), "-ENGINE.xml", "-"+engine+".xml", 1) + "\n"})
				}
			}
		}
	}
	return all
}

func (r recording) id() string { return r.Hive + "/" + r.Engine + "/" + r.Case }

// recordingsOf returns a suite's recordings, and fails unless each is of the script that the suite now holds.
func recordingsOf(t *testing.T, suite string) []recording {
	t.Helper()
	cases := casesOf(suite, fixture.Read(t, suitePath(suite)))
	recorded := map[string][]recording{}
	for i, c := range cases {
		if recorded[c.Hive] == nil {
			recorded[c.Hive] = readSuites(t, c.Hive, suite)
		}
		at := slices.IndexFunc(recorded[c.Hive], func(r recording) bool { return r.id() == c.id() && r.Script == c.Script })
		if at < 0 {
			t.Fatalf("%s is new or has changed: record the suite again", c.id())
		}
		cases[i] = recorded[c.Hive][at]
	}
	return cases
}

// analyze checks a recording's script with every rule, on the recorder's cluster.
func analyze(t *testing.T, r recording, settings policy.Config) *advisor.Result {
	t.Helper()
	config := readWarehouse(t, r.Hive, true).config(t, r)
	config.Session = config.Session.WithHiveconf(scan.SlotsKey, "4")
	config.Rules, config.Settings = rules.All(), settings
	result := advisor.New(config).Analyze(source.NewFile(r.Case, r.Script), r.Case)
	if result.Failure.Happened() {
		t.Fatalf("%s: %s", r.id(), result.Failure)
	}
	return result
}
