package accuracy

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"hadvise/advisor"
	"hadvise/advisor/analysis"
	"hadvise/advisor/plan/scan"
	"hadvise/advisor/policy"
	"hadvise/advisor/session"
	"hadvise/advisor/session/key"
	"hadvise/rules"
	"hadvise/sqlsets/source"
)

// judgedRun is a statement that ran, with the sizes that its session holds to be right.
type judgedRun struct {
	outcome
	// perReducer is what a reducer should get, and smallFile the size below which Hive would merge files.
	perReducer, smallFile int64
}

func judged(o outcome, s session.Session) judgedRun {
	run := judgedRun{outcome: o}
	run.perReducer, _ = s.Int(key.BytesPerReducer)
	run.smallFile, _ = s.Int(key.MergeAverageSize)
	return run
}

// isOverloaded reports a reducer that read so many times its intended input, and was alone or had twice an even share.
func (r judgedRun) isOverloaded(stage ranStage, times int64) bool {
	in, reducers := stage.ReduceInput, exactly(stage.Reducers).Expected
	return in.BusiestBytes >= times*r.perReducer && (reducers == 1 || in.BusiestBytes*reducers >= 2*in.Bytes)
}

func (r judgedRun) had(test func(ranStage) bool) bool {
	return slices.ContainsFunc(r.rowStages(), test)
}

// bearsOut says whether the run shows what a rule warned of. It is false for a rule that no counter can confirm.
func (r judgedRun) bearsOut(f *advisor.Finding) bool {
	const manyFiles = 10
	switch f.Rule {
	case "skewed-key", "single-reducer":
		return r.had(func(s ranStage) bool { return r.isOverloaded(s, 2) })
	case "reducer-count":
		return r.had(func(s ranStage) bool { return s.ReduceInput.BusiestBytes >= 2*r.perReducer })
	case "subquery-cross-join":
		return r.had(func(s ranStage) bool { return r.isOverloaded(s, 2) || !s.Reduce && s.MapInput.Bytes >= 2*r.perReducer })
	case "map-join-size":
		return r.had(func(s ranStage) bool { return len(s.Inputs) != 1 && s.ReduceInput.Bytes >= 2*r.perReducer })
	case "reduce-small-files", "map-only-small-files", "dynamic-partition-fanout":
		return slices.ContainsFunc(r.Outputs, func(out output) bool {
			files := max(out.Files, exactly(out.FilesBeforeMerge).Expected)
			return files >= manyFiles && out.Bytes/files < r.smallFile
		})
	}
	return false
}

// warningScore compares the slow warnings on a suite with its runs.
type warningScore struct{ borneOut, overloadsFound ratio }

func (sc *warningScore) add(t *testing.T, s replayed, findings []*advisor.Finding, logs bool) {
	run, blamed := judged(s.outcome, s.Session), false
	for _, f := range findings {
		if f.Category != analysis.Slow || f.Severity < policy.Warning || f.Statement.Line() != run.Line {
			continue
		}
		if sc.borneOut.add(run.bearsOut(f)); logs && !run.bearsOut(f) {
			t.Log("not borne out:", s.name[:60], f.Rule, f.Message)
		}
		blamed = blamed || slices.Contains([]string{"skewed-key", "single-reducer", "subquery-cross-join", "reducer-count"}, f.Rule)
	}
	for _, stage := range s.rowStages() {
		if !run.isOverloaded(stage, 3) {
			continue
		}
		if sc.overloadsFound.add(blamed); logs && !blamed {
			t.Log("no warning:", s.name[:60], stage.Name, stage.ReduceInput, exactly(stage.Reducers).Expected, run.perReducer)
		}
	}
}

func warningsOn(t *testing.T, suite string, withColumns bool) *warningScore {
	sc := &warningScore{}
	for _, release := range releases {
		if _, err := os.Stat(filepath.Join(recordings, release, suite+".jsonl")); err != nil {
			continue
		}
		tables := etlWarehouse(t, release, withColumns)
		for _, r := range readSuites(t, release, suite) {
			config := tables.config(t, r)
			config.Rules, config.Session = rules.All(), config.Session.WithHiveconf(scan.SlotsKey, "4")
			findings := advisor.New(config).Analyze(source.NewFile(r.Case, r.Script), r.Case).Findings
			for _, s := range tables.replay(t, r, true) {
				sc.add(t, s, findings, suite == tunedSuite)
			}
		}
	}
	return sc
}

func warningsTable(t *testing.T) *table {
	out := newTable("jobs", "given", "`slow` warnings borne out", "overloaded stages with a warning")
	for _, suite := range [][2]string{{"held out", "etl-held-out"}, {"fitted to", tunedSuite}} {
		for _, withColumns := range []bool{false, true} {
			sc := warningsOn(t, suite[1], withColumns)
			out.row(suite[0], givenFacts[withColumns], &sc.borneOut, &sc.overloadsFound)
		}
	}
	return out
}

func TestSlowWarningsAreBorneOut(t *testing.T) {
	for _, withColumns := range []bool{false, true} {
		sc := warningsOn(t, tunedSuite, withColumns)
		t.Log(givenFacts[withColumns], &sc.borneOut, &sc.overloadsFound)
		requireShare(t, givenFacts[withColumns]+": warnings borne out", sc.borneOut.part, sc.borneOut.whole, 85)
		if withColumns {
			requireShare(t, "overloaded stages with a warning", sc.overloadsFound.part, sc.overloadsFound.whole, 70)
		}
	}
}

func TestWarningsPage(t *testing.T) {
	checkTables(t, "evidence.md", map[string]func(*testing.T) *table{"warnings": warningsTable})
}
