package rules

import (
	"fmt"
	"slices"
	"strings"

	"hadvise/advisor/analysis"
	"hadvise/advisor/session"
	"hadvise/advisor/session/key"
	"hadvise/sqlsets/ast"
)

var invalidSettingValue = analysis.Rule{
	ID:       "invalid-setting-value",
	Summary:  "A set command gives a value that Hive rejects or misreads",
	Category: analysis.Fails,
	Harm:     analysis.Certain,
	Check:    checkInvalidSettingValue,
}

func checkInvalidSettingValue(p *analysis.Pass) {
	set, ok := p.Node.(*ast.Set)
	if !ok {
		return
	}
	if !set.HasValue {
		checkMissingEquals(p, set)
		return
	}
	if swallowed := swallowedStatements(p.Statement, set); len(swallowed) > 0 {
		p.Report(missingSemicolon(p.Statement, set, swallowed))
		return
	}
	c, ok := asSetCommand(p.Statement)
	if !ok || session.Templated(set) {
		checkInvisibleEdge(p, set)
		return
	}
	finding, onEngine := badValue(c)
	finding.Span, finding.Subject = c.ValueSpan, c.name
	switch {
	case finding.Message == "":
		checkInvisibleEdge(p, set)
	case onEngine:
		p.ReportOnEngine(finding)
	default:
		p.Report(finding)
	}
}

// badValue returns a finding without a message when the value is good. It also reports whether
// the finding depends on the engine.
func badValue(c setCommand) (finding analysis.Finding, onEngine bool) {
	if rejecting := c.releasesWhere(session.RejectedValue); len(rejecting) > 0 {
		return rejectedValue(c, rejecting), false
	}
	d, _ := c.Session.Profile().Lookup(session.Canonical(c.name))
	switch c.verdict() {
	case session.FallsBack:
		return mistypedSwitch(c, d), false
	case session.FailsWhenRead:
		return unreadableNumber(c, d)
	case session.Accepted:
		return uncheckedValue(c)
	}
	return analysis.Finding{}, false
}

func rejectedValue(c setCommand, rejecting []session.Profile) analysis.Finding {
	d, _ := rejecting[0].Lookup(c.name)
	if planned := plannedRelease(c.Session.Profile()); slices.Contains(rejecting, planned) {
		d, _ = planned.Lookup(c.name)
	}
	finding := analysis.Finding{Message: fmt.Sprintf("%s takes %s, not %s%s.", c.name, d.Expects(), c.shownValue(), quoteHint(c.Value))}
	meant, guessed := meantValue(d, c.Value)
	if guessed {
		finding.Options = correction(c, d, meant)
	}
	if c.verdict().Aborts() {
		finding.Message += " Hive stops the script here."
		return finding
	}
	finding.Message += " On " + session.Describe(rejecting) + " that stops the script. Name your release with --profile."
	return finding.On(rejecting)
}

func mistypedSwitch(c setCommand, d session.Definition) analysis.Finding {
	finding := analysis.Finding{
		Harm: analysis.Certain, Category: analysis.Noop,
		Message: fmt.Sprintf("%s takes true or false, not %s%s. Hive ignores the value and uses the built-in default, %s", c.name, c.shownValue(), quoteHint(c.Value), d.Default),
	}
	meant, guessed := meantValue(d, c.Value)
	if !guessed {
		finding.Message += "."
		return finding
	}
	finding.Options = correction(c, d, meant)
	if meant != d.Default {
		finding.Message += ". Did you mean " + meant + "?"
		return finding
	}
	finding.Message += ", which happens to be what was meant."
	if strings.EqualFold(strings.Trim(c.Value, `'"`), meant) {
		finding.Harm = analysis.Harmless
	}
	for i, option := range finding.Options {
		finding.Options[i] = withRisk(option, "")
	}
	return finding
}

// unreadableNumber describes a number that set accepts and a job cannot parse. The failure is certain only
// for a setting that every job on the engine reads.
func unreadableNumber(c setCommand, d session.Definition) (finding analysis.Finding, onEngine bool) {
	engine, _ := c.Session.Engine()
	expects := d.Expects()
	if d.Owner == session.OwnerHadoop && strings.HasSuffix(d.Name, ".mb") {
		expects = "a plain number of megabytes"
	}
	finding.Message = fmt.Sprintf("%s takes %s, not %s%s. Hive accepts the command, but a query that reads the setting fails.", c.name, expects, c.shownValue(), quoteHint(c.Value))
	if meant, ok := meantValue(d, c.Value); ok {
		finding.Options = correction(c, d, meant)
	}
	switch d.Name {
	case key.Reduces:
	case key.SplitMax, key.SplitMin, key.SplitMinPerNode, key.SplitMinPerRack, key.MapMemory:
		if onEngine = engine == session.MR; !onEngine {
			finding.Harm = analysis.Possible
		}
	case key.TezGroupingMin, key.TezGroupingMax:
		if onEngine = engine == session.Tez; !onEngine {
			finding.Harm = analysis.Possible
		}
	default:
		finding.Harm = analysis.Possible
	}
	return finding, onEngine
}

// uncheckedValue judges the words and class names that "set" lets through.
func uncheckedValue(c setCommand) (finding analysis.Finding, onEngine bool) {
	engine, _ := c.Session.Engine()
	switch {
	case c.name == key.Engine && c.Value != strings.ToLower(c.Value) && !strings.EqualFold(c.Value, string(session.MR)):
		finding.Harm, finding.Category = analysis.Certain, analysis.Noop
		finding.Message = "Hive accepts " + c.shownValue() + ", but knows an engine only in lower case, so it runs MapReduce."
		finding.Options = correction(c, session.Definition{Name: c.name}, strings.ToLower(c.Value))
	case c.name == key.Engine && c.Value == string(session.MR) && !c.Session.Profile().Allows(session.MapReduceEngine, true):
		if !c.Session.Profile().Confirms(session.MapReduceEngine) {
			finding.Harm = analysis.Possible
		}
		finding.Message = c.Session.Profile().Title() + " refuses the MapReduce engine. Remove this to run on Tez."
	case c.name == key.InputFormat && engine != session.Tez, c.name == key.TezInputFormat && engine == session.Tez:
		if meant, ok := meantInputFormat(c.Value); ok {
			finding.Message = fmt.Sprintf("There is no class %s%s, so the next job fails. Did you mean %s?", c.shownValue(), quoteHint(c.Value), meant)
			finding.Options = correction(c, session.Definition{Name: c.name}, meant)
			onEngine = true
		}
	}
	return finding, onEngine
}

func quoteHint(value string) string {
	if char, found := firstInvisible(value); found {
		return fmt.Sprintf(" (the invisible character %U is part of the value)", char)
	}
	if strings.Trim(value, `'"`) != value {
		return " (quotes are part of the value)"
	}
	return ""
}

// correction offers the value that was meant, unless the bad one came from a variable.
func correction(c setCommand, d session.Definition, meant string) []analysis.Option {
	if c.RawValue != c.Value {
		return nil
	}
	risk := ""
	// A script that Hive stopped has no rows to keep. One that ran did so under another value.
	if d.Type == session.TypeBool && !onlyTunes(d.Name) || !c.verdict().Aborts() && d.Choices() != nil {
		risk = riskOfTakingEffect
	}
	return []analysis.Option{withRisk(c.withValue(meant), risk)}
}

// onlyTunes reports whether a switch changes how a query runs, and never its rows.
func onlyTunes(name string) bool {
	return slices.ContainsFunc([]string{
		"hive.merge.", "hive.exec.parallel", "hive.exec.compress.", "hive.auto.convert.", "hive.vectorized.",
		key.MapAggregation, key.SortPartitions, key.TezAutoParallelism, "tez.", "mapreduce.map.", "mapreduce.reduce.",
	}, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}
