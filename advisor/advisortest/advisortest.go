// Package advisortest analyses a script given as a string. Only tests import it.
package advisortest

import (
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"hadvise/advisor"
	"hadvise/advisor/analysis"
	"hadvise/advisor/catalog"
	"hadvise/advisor/policy"
	"hadvise/advisor/session"
	"hadvise/advisor/session/key"
	"hadvise/sqlsets/fixture"
	"hadvise/sqlsets/source"
)

// Config reads flags as the command does: --profile, --engine, --hiveconf, --hivevar, --size, and
// --catalog and --site with paths in testdata; and --from, --to and --time-zone. Every rule is switched on.
func Config(tb testing.TB, rules []*analysis.Rule, flags string) advisor.Config {
	tb.Helper()
	must := func(err error) {
		tb.Helper()
		if err != nil {
			tb.Fatal(err)
		}
	}
	set := pflag.NewFlagSet("", pflag.ContinueOnError)
	profileName, engine := set.String("profile", "any", ""), set.String("engine", "", "")
	hiveconf, hivevar := set.StringArray("hiveconf", nil, ""), set.StringArray("hivevar", nil, "")
	sizes, catalogPath, sitePath := set.StringArray("size", nil, ""), set.String("catalog", "", ""), set.String("site", "", "")
	to, zone := set.String("to", "", ""), set.String("time-zone", "", "")
	set.StringVar(profileName, "from", "any", "")
	must(set.Parse(strings.Fields(flags)))

	profile, err := session.LookupProfile(*profileName)
	must(err)
	config := advisor.Config{Session: session.New(profile), Rules: rules, Settings: policy.Config{}, Detail: advisor.WholePlans}
	for _, rule := range rules {
		config.Settings[rule.ID] = policy.RuleSetting{Enabled: new(true)}
	}
	if *to != "" {
		target, err := session.LookupProfile(*to)
		must(err)
		config.Move = &analysis.Move{To: target, Zone: *zone}
	}
	if *sitePath != "" {
		site, err := session.ReadSite(*sitePath, []byte(fixture.Read(tb, fixture.Path(*sitePath))), func(path string) ([]byte, error) {
			return []byte(fixture.Read(tb, fixture.Path(path))), nil
		})
		must(err)
		config.Session = config.Session.WithSite(site)
	}
	if *engine != "" {
		config.Session = config.Session.WithHiveconf(key.Engine, *engine)
	}
	for _, pair := range *hiveconf {
		name, value, _ := strings.Cut(pair, "=")
		config.Session = config.Session.WithHiveconf(name, value)
	}
	for _, pair := range *hivevar {
		name, value, _ := strings.Cut(pair, "=")
		config.Session = config.Session.WithHivevar(name, value)
	}
	if *catalogPath != "" {
		config.Catalog, err = catalog.Read(*catalogPath, []byte(fixture.Read(tb, fixture.Path(*catalogPath))))
		must(err)
	}
	for _, text := range *sizes {
		fact, err := catalog.ParseFact(text)
		must(err)
		config.Catalog = config.Catalog.WithFact(fact)
	}
	return config
}

// Analyze analyses text under the flags that Config takes, and fails the test on an internal error.
func Analyze(tb testing.TB, rules []*analysis.Rule, text, flags string) *advisor.Result {
	tb.Helper()
	result := advisor.New(Config(tb, rules, flags)).Analyze(source.NewFile("test.hql", text), "test.hql")
	if result.Failure.Happened() && result.Failure.Kind != advisor.Unreadable {
		tb.Fatal(result.Failure)
	}
	return result
}

// Planned returns the script's own statements with their queries and plans.
func Planned(result *advisor.Result) (own []*analysis.Planned) {
	for s := range result.Script().Planned() {
		if s.Via == nil {
			own = append(own, s)
		}
	}
	return own
}
