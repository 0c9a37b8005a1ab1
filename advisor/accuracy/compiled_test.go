package accuracy

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hadvise/advisor"
	"hadvise/sqlsets/fixture"
	"hadvise/sqlsets/source"
)

// probes compares the shapes of the statements that were written to probe Hive's compiler.
func probes(t *testing.T, release, engine string) agreement {
	var a agreement
	tables := readWarehouse(t, release, true)
	for _, r := range readSuites(t, release, "structure") {
		if r.Engine != engine {
			continue
		}
		statements := tables.replay(t, r, true)
		for range len(r.Statements) - len(statements) {
			a.skip("this release rejects it")
		}
		for _, s := range statements {
			a.compare(t, s.name, s.shape(engine), shapeOf(s.Plan))
		}
	}
	return a
}

func TestCompiledProbes(t *testing.T) {
	eachEngine(t, func(t *testing.T, release, engine string) {
		a := probes(t, release, engine)
		t.Logf("%+v", a)
		requireShare(t, "plans with Hive's structure", a.shapes, a.compared, 90)
	})
}

// compiledQuery is a TPC-DS query as one Hive compiled it. Its text is among the public test files.
type compiledQuery struct {
	Query      string
	Settings   map[string]string
	Statements []outcome
}

// tpcds compares the queries that were compiled with Hive's defaults, or those with map joins off.
func tpcds(t *testing.T, release, engine string, defaults bool) agreement {
	folder := fixture.Shared(t, "corpus/tpcds")
	tables := readWarehouseFile(t, filepath.Join(recordings, "tpcds", "tables.jsonl"), true)
	config := tables.config(t, recording{Hive: release, Engine: engine, Tables: slices.Collect(maps.Keys(tables))})
	ours := advisor.New(config)
	var a agreement
	for _, q := range fixture.ReadLines[compiledQuery](t, filepath.Join(recordings, "tpcds", release+"-"+engine+".jsonl")) {
		if (len(q.Settings) == 0) != defaults {
			continue
		}
		text := fixture.Read(t, filepath.Join(folder, q.Query+".q"))
		for name, value := range q.Settings {
			text = "set " + name + "=" + value + ";\n" + text
		}
		statements := ours.Analyze(source.NewFile(q.Query, text), q.Query).Statements
		statements = slices.DeleteFunc(statements, func(s *advisor.Statement) bool { return !s.HasQuery() })
		hive := q.Statements[len(q.Statements)-1]
		if hive.Error != "" {
			a.skip("this release rejects it")
			continue
		}
		a.compare(t, q.Query, hive.shape(engine), shapeOf(statements[len(statements)-1].Plan))
	}
	return a
}

// eachTPCDS visits the recorded compilations of TPC-DS.
func eachTPCDS(t *testing.T, visit func(release, engine string, defaults bool)) {
	paths, err := filepath.Glob(filepath.Join(recordings, "tpcds", "*-*.jsonl"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no recordings of TPC-DS: %v", err)
	}
	for _, path := range paths {
		release, engine, _ := strings.Cut(strings.TrimSuffix(filepath.Base(path), ".jsonl"), "-")
		visit(release, engine, true)
		visit(release, engine, false)
	}
}

func TestTPCDS(t *testing.T) {
	eachTPCDS(t, func(release, engine string, defaults bool) {
		t.Run(release+"/"+engine, func(t *testing.T) {
			a := tpcds(t, release, engine, defaults)
			t.Logf("%+v", a)
			requireShare(t, "plans with Hive's stages", a.outlines, a.compared, 90)
		})
	})
}
