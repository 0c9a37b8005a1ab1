package accuracy

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hadvise/advisor"
	"hadvise/advisor/advisortest"
	"hadvise/advisor/analysis"
	"hadvise/advisor/catalog"
	"hadvise/advisor/plan/scan"
	"hadvise/sqlsets/fixture"
	"hadvise/sqlsets/source"
)

// releases are the versions of Hive that run every suite. Hive 1.2 runs only the cases that name it.
var (
	releases    = []string{"2.3.10", "3.1.3", "4.0.1"}
	allReleases = append([]string{"1.2.2"}, releases...)
	engines     = []string{"mr", "tez"}
)

var recordings = fixture.Path("oracle/recordings")

// siteMark starts a script that runs under a site file.
const siteMark = "-- site: "

// recording is one script as one Hive ran it. testdata/oracle/README.md describes the fields.
type recording struct {
	Case, Hive, Engine, Script string
	Tables                     []string
	Statements                 []outcome
}

type outcome struct {
	Line, Rows    int
	Digest, Error string
	Cause         string
	Slots         int
	Merge         bool `json:"conditional_merge"`
	Stages        []ranStage
	Outputs       []output
}

type ranStage struct {
	Name, Role        string
	Tables            []string
	Reduce            bool
	Mappers, Reducers *int64
	Inputs            []struct{ From, Edge string }
	StatsReducers     int64     `json:"stats_reducers"`
	SideTables        []string  `json:"side_tables"`
	MapInput          taskInput `json:"map_input"`
	ReduceInput       taskInput `json:"reduce_input"`
}

type taskInput struct {
	Bytes, Records int64
	BusiestBytes   int64 `json:"busiest_bytes"`
	BusiestRecords int64 `json:"busiest_records"`
}

type output struct {
	Table            string
	FilesBeforeMerge *int64 `json:"files_before_merge"`
	Files, Bytes     int64
	Directories      int64
}

type sharedTable struct {
	Name, DDL   string
	Facts       map[string]json.RawMessage
	RawSize     int64           `json:"raw_data_size"`
	TrueRows    int64           `json:"true_rows"`
	ColumnStats json.RawMessage `json:"column_stats"`
}

// warehouse holds the tables that one release's recordings share.
type warehouse map[string]sharedTable

// readWarehouse gives the tables their files and rows, and with withRawSize also the rawDataSize that an
// import of DESCRIBE FORMATTED adds.
func readWarehouse(t *testing.T, release string, withRawSize bool) warehouse {
	return readWarehouseFile(t, filepath.Join(recordings, release+".tables.jsonl"), withRawSize)
}

func readWarehouseFile(t *testing.T, path string, withRawSize bool) warehouse {
	tables := warehouse{}
	for _, table := range fixture.ReadLines[sharedTable](t, path) {
		if withRawSize {
			table.Facts["raw_size"] = fmt.Append(nil, table.RawSize)
		}
		tables[table.Name] = table
	}
	return tables
}

// readSuites returns the recordings of the suites that match a pattern each.
func readSuites(t *testing.T, release string, patterns ...string) []recording {
	var all []recording
	for _, pattern := range patterns {
		paths, err := filepath.Glob(filepath.Join(recordings, release, pattern+".jsonl"))
		if err != nil {
			t.Fatal(err)
		}
		for _, path := range paths {
			all = append(all, fixture.ReadLines[recording](t, path)...)
		}
	}
	if len(all) == 0 {
		t.Fatalf("no recordings of %s match %v", release, patterns)
	}
	return all
}

// replayed is a statement as Hive ran it, and as we planned it.
type replayed struct {
	outcome
	*analysis.Planned
	name string
}

// config returns the world in which a recording ran: its release, engine, site file and tables.
func (w warehouse) config(t *testing.T, r recording) advisor.Config {
	flags := "--profile hive-" + r.Hive[:len("3.1")] + " --engine " + r.Engine
	if site, ok := strings.CutPrefix(r.Script, siteMark); ok {
		flags += " --site oracle/sites/" + strings.Fields(site)[0]
	}
	config := advisortest.Config(t, nil, flags)
	facts, ddl := map[string]any{}, ""
	for _, name := range r.Tables {
		facts[name], ddl = w[name].Facts, ddl+w[name].DDL+";\n"
	}
	text, err := json.Marshal(map[string]any{"version": 1, "tables": facts})
	if err == nil {
		config.Catalog, err = catalog.Read("tables.json", text)
	}
	if err != nil {
		t.Fatal(err)
	}
	config.Init = []*source.File{source.NewFile("tables.hql", ddl)}
	return config
}

// replay plans a recording's script, with the cluster's slots if withSlots is set.
func (w warehouse) replay(t *testing.T, r recording, withSlots bool) []replayed {
	config := w.config(t, r)
	var all []replayed
	planned := map[int]map[int]*analysis.Planned{}
	for _, o := range r.Statements {
		if planned[o.Slots] == nil {
			if withSlots && o.Slots > 0 {
				config.Session = config.Session.WithHiveconf(scan.SlotsKey, fmt.Sprint(o.Slots))
			}
			planned[o.Slots] = statementsByLine(t, config, r)
		}
		if s := planned[o.Slots][o.Line]; s != nil && s.Plan != nil && o.Error == "" {
			words := strings.Join(strings.Fields(s.File.Text[s.Span.Start:s.Span.End]), " ")
			all = append(all, replayed{o, s, fmt.Sprintf("%s %s %s:%d %.150s", r.Hive, r.Engine, r.Case, o.Line, words)})
		}
	}
	return all
}

func statementsByLine(t *testing.T, config advisor.Config, r recording) map[int]*analysis.Planned {
	script := advisor.New(config).Read(source.NewFile(r.Case, r.Script))
	if script.Failure.Happened() {
		t.Fatalf("%s: %s", r.Case, script.Failure)
	}
	statements := map[int]*analysis.Planned{}
	for s := range script.Planned() {
		statements[s.Line()] = s
	}
	return statements
}

// rowStages leaves out the jobs and vertices that merge files or gather statistics.
func (o outcome) rowStages() []ranStage {
	var stages []ranStage
	for _, stage := range o.Stages {
		if stage.Role == "" {
			stages = append(stages, stage)
		}
	}
	return stages
}

// steps returns the row stages, each reducer vertex with the tables that are shuffled into it.
func (o outcome) steps(engine string) []ranStage {
	stages := o.rowStages()
	scanned := map[string][]string{}
	for _, stage := range stages {
		scanned[stage.Name] = stage.Tables
	}
	for i, stage := range stages {
		for _, input := range stage.Inputs {
			if engine == "tez" && stage.Reduce && input.Edge != "BROADCAST_EDGE" && input.Edge != "CUSTOM_EDGE" {
				stages[i].Tables = slices.Concat(stages[i].Tables, scanned[input.From])
			}
		}
	}
	return stages
}

func (o outcome) shape(engine string) shape {
	var s shape
	stages := o.steps(engine)
	for _, stage := range stages {
		if engine == "mr" || stage.Reduce {
			s = append(s, step{stage.Reduce, bare(stage.Tables...)})
		}
	}
	if len(s) == 0 && len(stages) > 0 {
		return shape{{}}
	}
	return s
}

func eachEngine(t *testing.T, test func(t *testing.T, release, engine string)) {
	for _, release := range releases {
		for _, engine := range engines {
			t.Run(release+"/"+engine, func(t *testing.T) { test(t, release, engine) })
		}
	}
}
