package plan_test

import (
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"hadvise/advisor/plan"
	"hadvise/sqlsets/fixture"
)

type compiled struct {
	Name, Script string
	Jobs         []compiledJob
	Merge        bool `json:"merge_stage"`
}

type compiledJob struct {
	Reduce      bool
	Forced      int64 `json:"forced_reducers"`
	Tables      []string
	SideTables  []string `json:"side_tables"`
	Conditional bool
}

// vectorSchema returns the schema's DDL, after hints that state the sizes in its comments.
func vectorSchema(t *testing.T) string {
	ddl := fixture.Read(t, fixture.Path("vectors/plans-schema.hql"))
	files, bytes, folders := map[string]int{}, map[string]int{}, map[string]int{}
	for _, m := range regexp.MustCompile(`-- files: (\w+)\S* (\d+) (\d+)`).FindAllStringSubmatch(ddl, -1) {
		count, _ := strconv.Atoi(m[2])
		size, _ := strconv.Atoi(m[3])
		files[m[1]], bytes[m[1]], folders[m[1]] = files[m[1]]+count, bytes[m[1]]+count*size, folders[m[1]]+1
	}
	var hints strings.Builder
	for table := range files {
		hints.WriteString("-- hadvise: size " + table + "=" + strconv.Itoa(bytes[table]) + ",files=" + strconv.Itoa(files[table]))
		if folders[table] > 1 {
			hints.WriteString(",partitions=" + strconv.Itoa(folders[table]))
		}
		hints.WriteString("\n")
	}
	return ddl + hints.String()
}

func TestPlansCompiledByHive23(t *testing.T) {
	schema := vectorSchema(t)
	for line := range strings.Lines(fixture.Read(t, fixture.Path("vectors/plans-mr-2.3.jsonl"))) {
		var want compiled
		if err := json.Unmarshal([]byte(line), &want); err != nil {
			t.Fatal(err)
		}
		p := lastPlan(t, schema+want.Script, "--profile hive-2.3 --hiveconf hive.cbo.enable=false")
		got := compiled{Name: want.Name, Script: want.Script, Merge: p.Merge}
		for _, stage := range p.Stages {
			job := compiledJob{Reduce: stage.Reduce, Tables: stage.Tables, SideTables: stage.SideTables, Conditional: stage.Conditional}
			if stage.Reduce && stage.Shuffle.Decision == plan.Forced {
				job.Forced = stage.Reducers.Expected
			}
			got.Jobs = append(got.Jobs, job)
		}
		if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("%s (-Hive +ours):\n%s", want.Name, diff)
		}
	}
}
