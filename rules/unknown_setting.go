package rules

import (
	"fmt"
	"strings"

	"hadvise/advisor/analysis"
	"hadvise/advisor/secret"
	"hadvise/advisor/session"
	"hadvise/advisor/session/key"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
	"hadvise/sqlsets/token"
)

var unknownSetting = analysis.Rule{
	ID:       "unknown-setting",
	Summary:  "A set command names a setting that this Hive does not have",
	Category: analysis.Fails,
	Harm:     analysis.Certain,
	Check:    checkUnknownSetting,
}

const riskOfTakingEffect = "a setting that never applied takes effect"

func checkUnknownSetting(p *analysis.Pass) {
	if set, ok := p.Node.(*ast.Set); ok && set.HasValue && strings.ContainsFunc(set.Key, isInvisible) {
		p.Report(keyWithInvisible(p, set))
		return
	}
	c, ok := asSetCommand(p.Statement)
	if !ok || p.Session.InSite(c.name) {
		return
	}
	rejecting, knowing := c.releasesWhere(session.RejectedKey), session.Knowing(c.name)
	var finding analysis.Finding
	switch {
	case len(rejecting) > 0 && len(knowing) > 0:
		finding = settingOfOtherRelease(c, rejecting, knowing)
	case len(rejecting) > 0:
		finding = settingOfNoRelease(c)
	case len(knowing) == 0 && c.verdict() == session.Unrecognised:
		meant, near := p.Session.Profile().NearMiss(c.name)
		if !near {
			return
		}
		finding = misspeltKey(c, meant, "Nothing reads "+c.name+", so Hive accepts this and it has no effect.")
		finding.Harm, finding.Category = analysis.Certain, analysis.Noop
	default:
		return
	}
	finding.Span, finding.Subject = c.nameSpan(), c.name
	if secret.IsName(c.name) {
		finding.Subject = token.Fields(c.name)[0] // without its =, the key takes in the secret
	}
	p.Report(finding)
}

// settingOfNoRelease checks a hive.* setting that no Apache release has.
func settingOfNoRelease(c setCommand) analysis.Finding {
	profile := c.Session.Profile()
	aborts := "Hive has no setting " + c.name + ", and stops the script here."
	if meant, near := profile.NearMiss(c.name); near {
		return misspeltKey(c, meant, aborts)
	}
	if words := token.Fields(c.name); len(words) > 1 {
		return analysis.Finding{Message: "Hive reads everything from " + words[0] + " to the next = as the name of one setting, and stops the script here. A value or a semicolon may be missing."}
	}
	finding := analysis.Finding{
		Message: profile.Title() + " has no setting " + c.name + ", and stops the script here. Remove it, or for a variable use set hivevar:NAME.",
		Options: []analysis.Option{c.deleted("a build of Hive that has this setting then runs without it")},
	}
	if !profile.KnowsEveryKey() {
		finding.Assumes = analysis.Release
		finding.Message = "No Apache Hive from 1.2 to 4.2 has " + c.name + ". Unless your vendor's build adds it, Hive stops the script here."
	}
	return finding
}

func misspeltKey(c setCommand, meant, effect string) analysis.Finding {
	question := " Did you mean " + meant + "?"
	if newest := session.Canonical(meant); newest != meant {
		question = " Did you mean " + meant + ", now called " + newest + "?"
	}
	if strings.EqualFold(meant, c.name) {
		question = " Setting names are case-sensitive: write " + meant + "."
	}
	return analysis.Finding{Message: effect + question, Options: []analysis.Option{withRisk(c.renamed(meant), riskOfTakingEffect)}}
}

// settingOfOtherRelease checks a setting that only some releases have.
func settingOfOtherRelease(c setCommand, rejecting, knowing []session.Profile) analysis.Finding {
	profile := c.Session.Profile()
	finding := analysis.Finding{Message: fmt.Sprintf("%s is a setting of %s. On %s it stops the script.", c.name, session.Describe(knowing), session.Describe(rejecting))}
	name, value, replaced := counterpartKey(c)
	switch {
	case profile.IsAny():
		if replaced {
			finding.Message += " On those releases the setting is called " + name + "."
		}
		finding.Message += " Name your release with --profile."
		return finding.On(rejecting)
	case replaced && profile.Accepts(name):
		finding.Message += " Use " + name + "."
		if !session.Templated(c.Set) {
			option := c.renamed(name)
			option.Title, option.Edits = "set "+name+"="+value+";", append(option.Edits, source.Replace(c.ValueSpan, value))
			finding.Options = append(finding.Options, withRisk(option, riskOfTakingEffect))
		}
	case !profile.KnowsEveryKey() && knowing[0].Version() > profile.Version():
		finding.Assumes = analysis.Release
		finding.Message = fmt.Sprintf("%s is a setting of %s. Unless your build of %s has it too, it stops the script.", c.name, session.Describe(knowing), profile.Title())
	default:
		finding.Message += " Remove it."
	}
	finding.Options = append(finding.Options, c.deleted("the script runs without what the setting asked for"))
	return finding
}

// counterpartKey returns the setting that does the same job on the releases that lack c's.
func counterpartKey(c setCommand) (name, value string, ok bool) {
	switch c.name {
	case key.SortPartitions:
		if strings.EqualFold(c.Value, "true") {
			return key.SortPartitionsThreshold, "1", true
		}
		return key.SortPartitionsThreshold, "-1", true
	case key.SortPartitionsThreshold:
		return key.SortPartitions, fmt.Sprint(!strings.HasPrefix(c.Value, "-")), true
	case key.StrictLargeQuery:
		return key.StrictPartitionFilter, c.Value, true
	case key.StrictPartitionFilter, key.StrictOrderBy:
		return key.StrictLargeQuery, c.Value, true
	case key.GroupByPositionAlias, key.OrderByPositionAlias:
		return key.PositionAlias, c.Value, true
	}
	return "", "", false
}
