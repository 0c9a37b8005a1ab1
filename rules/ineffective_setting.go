package rules

import (
	"fmt"
	"slices"

	"hadvise/advisor/analysis"
	"hadvise/advisor/session"
	"hadvise/advisor/session/key"
	"hadvise/sqlsets/source"
)

var ineffectiveSetting = analysis.Rule{
	ID:          "ineffective-setting",
	Summary:     "A setting that the script's engine or input format never reads",
	Category:    analysis.Noop,
	Harm:        analysis.Certain,
	CheckScript: checkIneffectiveSettings,
}

// setBeforeJobs is a set command with the jobs that run after it.
type setBeforeJobs struct {
	setCommand
	laterJobs
	// scriptSets holds the name of every setting that the script changes.
	scriptSets map[string]bool
}

func checkIneffectiveSettings(p *analysis.ScriptPass) {
	mergeReported := false
	for _, c := range setsBeforeJobs(p.Statements) {
		finding := c.ineffective()
		// One switch replaces both of MapReduce's.
		wantsMerge := finding.Subject == mergeSwitchOf(c.engine)
		if finding.Message == "" || wantsMerge && mergeReported {
			continue
		}
		mergeReported = mergeReported || wantsMerge
		finding.Span, finding.Subject = c.nameSpan(), session.Canonical(c.name)
		if c.assumed && c.engine == session.Tez {
			finding.Assumes |= analysis.Engine
			finding.Message += " Tez is assumed because the script has Tez settings. Name your engine with --engine."
		}
		p.At(c.Statement).Report(finding)
	}
}

// ineffective returns a finding without a message when the setting may have an effect.
func (c setBeforeJobs) ineffective() analysis.Finding {
	name := session.Canonical(c.name)
	switch {
	case name == key.Maps && !c.heedsMapCount:
		return c.ignoredMapCount()
	case c.assumed && c.engine != session.Tez:
	case (name == key.MergeMapFiles || name == key.MergeMapRedFiles) && c.engine != session.MR:
		return c.ignoredMerge()
	case c.engine == session.Tez:
		return c.ignoredByTez(name)
	case session.IsTezKey(name):
		return c.onlyForTez(name)
	}
	return analysis.Finding{}
}

func (c setBeforeJobs) ignoredMapCount() analysis.Finding {
	ignoredBy, sizedBy := "CombineHiveInputFormat", key.SplitMax
	if c.engine == session.Tez {
		ignoredBy, sizedBy = "Tez", key.TezGroupingMin+" and "+key.TezGroupingMax
	}
	return analysis.Finding{
		Message: fmt.Sprintf("%s ignores %s. The mapper count follows %s; hadvise tune --mappers N works out what to set.", ignoredBy, c.name, sizedBy),
		Options: []analysis.Option{c.deleted("")},
	}
}

func (c setBeforeJobs) ignoredMerge() analysis.Finding {
	working := mergeSwitchOf(c.engine)
	if c.merges || c.after().Value != "true" {
		return analysis.Finding{}
	}
	// A later set of the switch would undo an inserted one.
	option := analysis.Option{Title: "set " + working + "=true;", Safe: true}
	option.Edits = []source.Edit{c.InsertBefore(option.Title)}
	if job := c.NextJob; job != nil && job.File == c.File && job.Session.Get(working).InScript() {
		option = job.Correct(analysis.Assignment{Key: working, Value: "true"})
	}
	harm := analysis.Certain
	// Hive on Spark mostly means CDH, which has the switch on.
	if c.engine == session.Spark && c.Session.Profile().IsAny() && !c.Session.IsSet(working) {
		harm = analysis.Harmless
	}
	return analysis.Finding{
		Subject: working, Harm: harm,
		Message: fmt.Sprintf("%s reads neither %s nor %s, so this merges no small files. It reads %s.", c.engine.Title(), key.MergeMapFiles, key.MergeMapRedFiles, working),
		Options: []analysis.Option{option},
	}
}

func (c setBeforeJobs) ignoredByTez(name string) analysis.Finding {
	finding := analysis.Finding{Options: []analysis.Option{c.deleted("")}}
	on := c.after().Value == "true"
	switch {
	case name == key.InputFormat && !c.scriptSets[key.TezInputFormat]:
		finding.Message = fmt.Sprintf("Tez ignores %s and reads %s. It combines small files by itself, up to the size in %s.", name, key.TezInputFormat, key.TezGroupingMin)
		if c.Value == c.Session.Get(key.TezInputFormat).Value {
			finding.Harm = analysis.Harmless
		}
	case name == key.SkewJoin && on:
		finding.Message = "Tez ignores " + name + ", so a hot key still goes to one reducer. Use a map join, or join the hot keys separately."
	case name == key.LocalMode && on:
		finding.Harm, finding.Message = analysis.Harmless, "Tez ignores "+name+": only MapReduce runs small jobs locally."
	case name == key.SmallTableSize && !c.scriptSets[key.NoConditionalTaskSize]:
		finding.Message = "Tez ignores " + name + ". It makes a map join when the small sides fit in " + key.NoConditionalTaskSize + "."
	case name == key.TezJavaOpts && !c.sizedContainer:
		finding.Message = fmt.Sprintf("Tez ignores %s unless %s is set, here or on the cluster. Set that too, about a quarter above the heap.", name, key.TezContainerSize)
		finding = assumingDefault(finding, c.Session, key.TezContainerSize)
		finding.Options = nil
		if heap, ok := maxHeapOf(c.Value); ok {
			command := fmt.Sprintf("set %s=%d;", key.TezContainerSize, containerFor(heap.megabytes))
			finding.Options = []analysis.Option{{Title: command, Safe: true, Edits: []source.Edit{c.InsertBefore(command)}}}
		}
	}
	return finding
}

func (c setBeforeJobs) onlyForTez(name string) analysis.Finding {
	finding := analysis.Finding{
		Message: fmt.Sprintf("Only Tez reads %s, and this script runs on %s.", name, c.engine.Title()),
		Options: []analysis.Option{c.deleted("")},
	}
	working := mapReduceCounterpart(name)
	if name == key.MergeTezFiles {
		if working = mergeSwitchOf(c.engine); c.merges || c.after().Value != "true" {
			return analysis.Finding{}
		}
	} else if working == "" || c.engine != session.MR {
		return finding
	}
	if c.scriptSets[working] { // the script is written for both engines
		return analysis.Finding{}
	}
	finding.Message += " The equivalent setting is " + working + "."
	// A size or a heap has to agree with other settings, so it is not simply moved over.
	if name == key.MergeTezFiles || name == tezQueue {
		finding.Options = slices.Insert(finding.Options, 0, withRisk(c.renamed(working), ""))
	}
	return finding
}

const tezQueue = "tez.queue.name"

func mapReduceCounterpart(name string) string {
	switch name {
	case tezQueue:
		return "mapreduce.job.queuename"
	case key.TezGroupingMin, key.TezGroupingMax, key.TezGroupingCount:
		return key.SplitMax
	case key.TezContainerSize:
		return key.MapMemory
	case key.TezJavaOpts:
		return key.MapJavaOpts
	case key.TezSortBuffer:
		return key.SortBuffer
	case key.TezInputFormat:
		return key.InputFormat
	}
	return ""
}
