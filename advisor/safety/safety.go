// Package safety decides whether an option that has been tried may be applied unattended.
// docs/safe-fixes.md states the conditions.
package safety

import (
	"cmp"
	"slices"

	"hadvise/advisor/analysis"
)

// Change is what the trial of an option showed.
type Change struct {
	// Jobs are the queries whose text or settings change, and the one that the option serves.
	Jobs []Job
	// OnlyOutput is copied from the option, which promises that its edits only move finished rows between files.
	OnlyOutput bool
	// Text says why the edits may not suit the script's text on every run, or is empty.
	Text string
	// FilesRead says how a later statement depends on the files that the jobs write, or is empty.
	FilesRead string
	// Unseen says why there may be more jobs than were tried, or is empty.
	Unseen string
	// BringsFinding reports a finding that the script did not have.
	BringsFinding bool
	// Deletes reports edits that only delete set commands.
	Deletes bool
	// OwnKey is the key of the set command that the finding is about, if it is about one.
	OwnKey string
}

// Job is a query before and after the edits.
type Job struct {
	Before, After *Traits
	// Edited reports that its own words change.
	Edited   bool
	Settings []Setting
}

// Refused reports a value that no operator would accept. Such an option is not offered at all.
func (c Change) Refused() bool {
	return slices.ContainsFunc(c.Jobs, func(j Job) bool {
		return j.After.load.thinnerThan(j.Before.load) || slices.ContainsFunc(j.Settings, Setting.excessive)
	})
}

// RowDoubt says, in a clause, why the script may not give the same rows. It is empty when it is shown to give them.
func (c Change) RowDoubt() string {
	return cmp.Or(c.Text, c.Unseen, c.firstDoubt(func(j Job) string { return j.rowDoubt(c) }))
}

// ChoiceDoubt says, in a clause, which guard or setting of the author's the change overrules, or what it makes much
// worse in the plan. It is empty when there is no such thing.
func (c Change) ChoiceDoubt() string {
	return c.firstDoubt(func(j Job) string { return cmp.Or(j.settingDoubt("", false), j.After.load.setback(j.Before.load)) })
}

// Rewrites reports whether the words of some query change.
func (c Change) Rewrites() bool {
	return slices.ContainsFunc(c.Jobs, func(j Job) bool { return j.Edited })
}

// Doubt says, in a clause, why the option is no safe answer to a finding. It is empty for a safe one.
func (c Change) Doubt(f analysis.Finding) string {
	fails := f.Category == analysis.Fails && f.Harm == analysis.Certain
	rows := c.Text
	if !fails || f.Assumes != 0 { // a script that fails has no rows to keep
		rows = c.RowDoubt()
	}
	choices := c.firstDoubt(func(j Job) string { return j.settingDoubt(c.OwnKey, fails) })
	switch {
	case rows != "" || choices != "":
		return cmp.Or(rows, choices)
	case c.Deletes && f.Assumes&(analysis.Engine|analysis.Release) != 0:
		return "another engine or release may read the setting"
	case c.BringsFinding:
		return "it causes a new finding"
	case f.Category >= analysis.Wrong && f.Harm == analysis.Certain:
		return ""
	}
	return c.planDoubt(f.Category == analysis.Slow)
}

func (c Change) firstDoubt(doubt func(Job) string) string {
	for _, j := range c.Jobs {
		if why := doubt(j); why != "" {
			return why
		}
	}
	return ""
}

// planDoubt says why the plan is not shown to improve. Only an option that is for speed, or adds a shuffle, must improve it.
func (c Change) planDoubt(forSpeed bool) string {
	needsGain := forSpeed || slices.ContainsFunc(c.Jobs, func(j Job) bool { return j.After.load.shuffles > j.Before.load.shuffles })
	switch {
	case !needsGain:
		return ""
	case !slices.ContainsFunc(c.Jobs, func(j Job) bool { return j.Before.load.of[scanned] > 0 }),
		slices.ContainsFunc(c.Jobs, func(j Job) bool { return j.Before.load.unknown[scanned] }):
		return "no known size shows that the plan improves"
	case !slices.ContainsFunc(c.Jobs, func(j Job) bool { return j.After.load.improvesOn(j.Before.load) }):
		return "the plan is no better at the known sizes"
	}
	return c.firstDoubt(func(j Job) string { return j.After.load.setback(j.Before.load) })
}

// rowDoubt compares how far the change reaches with what the job's rows depend on.
func (j Job) rowDoubt(c Change) string {
	var widest reach
	for _, setting := range j.Settings {
		widest = max(widest, reachOf(setting.After.Key))
	}
	if j.Edited {
		if widest = max(widest, reachesFiles); !c.OnlyOutput {
			widest = reachesTasks
		}
	}
	files := j.Before.filesMatter
	if j.Before.writes {
		files = cmp.Or(files, c.FilesRead)
	}
	switch {
	case widest == reachesNothing:
		return ""
	case j.Before.unclear != "" && (j.Edited || widest == reachesTasks):
		return j.Before.unclear
	case widest == reachesTasks:
		return cmp.Or(j.Before.tasksMatter, files)
	case j.Before.exports && slices.ContainsFunc(j.Settings, Setting.changesCompression):
		return "the program that reads the directory may not expect the other compression"
	}
	return files
}

func (j Job) settingDoubt(ownKey string, fails bool) string {
	for _, s := range j.Settings {
		switch {
		case s.After.Key == ownKey:
		case s.liftsGuard():
			return "it lifts the guard " + s.After.Key
		case s.asksLargeContainer():
			return "the cluster may not grant so large a container"
		case s.reversesChoice() && !fails: // a switch under which the statement fails is no valid one
			return "it reverses " + s.Before.Origin.Written + "=" + s.Before.Value + ", which was set on purpose"
		}
	}
	return ""
}
