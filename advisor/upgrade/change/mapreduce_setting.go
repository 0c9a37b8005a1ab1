package change

import (
	"cmp"
	"strconv"
	"strings"

	"hadvise/advisor/analysis"
	"hadvise/advisor/session"
	"hadvise/advisor/session/key"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

// MapReduceSetting offers to add Tez's setting beside the old one, so that the script suits both engines.
var MapReduceSetting = analysis.Rule{
	ID: "mapreduce-setting", OnMove: true, Category: analysis.Noop, Harm: analysis.Certain,
	Summary:     "A setting of MapReduce or Spark that has another name on Tez",
	CheckScript: checkEngineSettings,
}

const tezQueue = "tez.queue.name"

// tezSettings gives the setting that does the same job on Tez. sameValue says that it takes the old one's value.
var tezSettings = map[string]struct {
	name      string
	sameValue bool
}{
	"mapreduce.job.queuename":           {tezQueue, true},
	"spark.yarn.queue":                  {tezQueue, true},
	"mapreduce.job.name":                {"hive.query.name", true},
	key.MapMemory:                       {key.TezContainerSize, false},
	key.ReduceMemory:                    {key.TezContainerSize, false},
	"spark.executor.memory":             {key.TezContainerSize, false},
	key.MapJavaOpts:                     {key.TezJavaOpts, false},
	key.ReduceJavaOpts:                  {key.TezJavaOpts, false},
	key.ChildJavaOpts:                   {key.TezJavaOpts, false},
	"mapreduce.map.cpu.vcores":          {"hive.tez.cpu.vcores", true},
	"mapreduce.reduce.cpu.vcores":       {"hive.tez.cpu.vcores", true},
	"yarn.app.mapreduce.am.resource.mb": {"tez.am.resource.memory.mb", true},
	key.SortBuffer:                      {key.TezSortBuffer, false},
	key.SplitMax:                        {key.TezGroupingMax, false},
	key.SplitMinPerNode:                 {key.TezGroupingMin, false},
	key.SplitMinPerRack:                 {key.TezGroupingMin, false},
	key.Maps:                            {key.TezGroupingCount, false},
	key.InputFormat:                     {key.TezGroupingMin, false},
	key.SmallTableSize:                  {key.NoConditionalTaskSize, false},
	"mapreduce.map.output.compress":     {"tez.runtime.compress", true},
	"mapreduce.map.speculative":         {"tez.am.speculation.enabled", true},
	"mapreduce.reduce.speculative":      {"tez.am.speculation.enabled", true},
	"mapreduce.task.timeout":            {"tez.task.timeout-ms", true},

	"mapreduce.job.reduce.slowstart.completedmaps": {"tez.shuffle-vertex-manager.min-src-fraction", false},
}

// usualContainer is the megabytes that clusters commonly give a Tez task. A script that asks for less
// loses nothing, and a smaller container may not hold the heap that the cluster sets.
const usualContainer = 4096

// taskMemory is the most megabytes that a script gives a task, and its first command that gives any.
type taskMemory struct {
	most  int
	first *analysis.Statement
}

func isMemory(name string) bool { return name == key.MapMemory || name == key.ReduceMemory }

func checkEngineSettings(p *analysis.ScriptPass) {
	var sets []*analysis.Statement
	var memory taskMemory
	given := map[string]bool{}
	for _, s := range p.Statements {
		if set, ok := s.Node.(*ast.Set); ok && set.HasValue {
			name := settingOf(set)
			sets, given[name] = append(sets, s), true
			if megabytes, err := strconv.Atoi(set.Value); err == nil && isMemory(name) && s.Via == nil {
				memory = taskMemory{max(memory.most, megabytes), cmp.Or(memory.first, s)}
			}
		}
	}
	for _, statement := range sets {
		tez, known := tezSettings[settingOf(statement.Node.(*ast.Set))]
		if !known || given[tez.name] || statement.Via != nil {
			continue
		}
		if s := sidesOf(p.At(statement)); s.to.Get(tez.name).Origin.Kind < session.FromFlag {
			s.checkEngineSetting(memory)
		}
	}
}

func settingOf(set *ast.Set) string {
	name, _ := session.KeyOf(set)
	return session.Canonical(name)
}

func onTez(s session.Session) bool {
	engine, _ := s.Engine()
	return engine == session.Tez
}

func (s sides) checkEngineSetting(memory taskMemory) {
	set, job := s.Node.(*ast.Set), s.to
	if s.NextJob != nil {
		job = s.NextJob.Session
	}
	if !onTez(job) || onTez(s.Move.Before(job)) {
		return
	}
	name := settingOf(set)
	tez := tezSettings[name]
	f := analysis.Finding{
		Span: set.KeySpan, Subject: name, Harm: analysis.Harmless, Cause: "tuning that has another name on Tez: " + name,
		Message: s.newName() + " runs Tez, where " + tez.name + " takes the place of " + set.Key + ". Try the script without it first.",
	}
	value, place := set.RawValue, s.Statement
	switch {
	case tez.name == tezQueue:
		f.Harm, f.Cause = analysis.Certain, "the queue, which Tez takes from another setting"
		f.Message = s.newName() + " runs Tez, which takes its queue from " + tezQueue + ", so this script would run in the default queue. Set that too."
	case isMemory(name) && (memory.most >= usualContainer || set.Hole):
		f.Harm, f.Cause = analysis.Certain, "memory, which Tez takes from another setting"
		f.Message = s.newName() + " runs Tez, which gives mappers and reducers alike the memory in " + key.TezContainerSize + ". This script would get the cluster's default. Set that too."
		tez.sameValue, value, place = !set.Hole, strconv.Itoa(memory.most), memory.first
	}
	if command := "set " + tez.name + "=" + value + ";"; tez.sameValue && !strings.ContainsAny(value, "\r\n") {
		f.Options = []analysis.Option{{Title: command, Safe: true, Edits: []source.Edit{place.InsertBefore(command)}}}
	}
	s.Report(f)
}
