// Package live checks hadvise against the HiveServer2 and HDFS that the recorder's serve command starts.
// The script check, beside this file, runs it.
package live

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const script = `SELECT k10, count(*) FROM t_spread GROUP BY k10;
SELECT k10, count(*) FROM t_seven GROUP BY k10;
set mapreduce.input.fileinputformat.split.maxsize=150000;
SELECT k10, count(*) FROM t_spread GROUP BY k10;
SELECT k10, count(*) FROM t_replicas GROUP BY k10;
SELECT k10, count(*) FROM t_small GROUP BY k10;
set mapreduce.input.fileinputformat.split.maxsize=60000;
SELECT k10, count(*) FROM t_days WHERE dt >= '2024-01-04' GROUP BY k10;
`

// replicated holds the tables whose count depends on the order of host names, which fsck does not print.
var replicated = map[string]bool{"t_seven": true, "t_replicas": true}

type predictedStage struct {
	Tables  []string
	Mappers *struct{ Expected, Min, Max int }
}

func TestPullAdviseAndRun(t *testing.T) {
	url, profile := os.Getenv("ORACLE_URL"), os.Getenv("ORACLE_PROFILE")
	if url == "" {
		t.Skip("no HiveServer2: run testdata/oracle/live/check")
	}
	dir := t.TempDir()
	hadvise := filepath.Join(dir, "hadvise")
	run(t, ".", "go", "build", "-o", hadvise, "hadvise/cmd/hadvise")
	write(t, filepath.Join(dir, "job.hql"), script)
	write(t, filepath.Join(dir, "stale.hql"), "SELECT * FROM dropped_long_ago;\n")

	run(t, dir, hadvise, "catalog", "pull", "job.hql", "stale.hql", "--catalog", "catalog.yaml", "--url", url)
	predicted := firstStages(t, run(t, dir, hadvise, "job.hql", "--catalog", "catalog.yaml",
		"--profile", profile, "--engine", "mr", "--format", "json", "--fail-on", "never"))
	run(t, dir, "beeline", "-u", url, "-f", "job.hql")
	ran := realMappers(t)

	if want := strings.Count(script, "SELECT"); len(predicted) != want || len(ran) != want {
		t.Fatalf("%d queries, but %d plans and %d jobs", want, len(predicted), len(ran))
	}
	for i, stage := range predicted {
		table, count := stage.Tables[0], stage.Mappers
		if count == nil {
			t.Errorf("%s: no prediction", table)
			continue
		}
		t.Logf("%s: ran %d mappers, predicted %+v", table, ran[i], *count)
		if ran[i] < count.Min || ran[i] > count.Max {
			t.Errorf("%s: outside the range", table)
		}
		if !replicated[table] && ran[i] != count.Expected {
			t.Errorf("%s: has one replica, so should be exact", table)
		}
	}
}

func firstStages(t *testing.T, report []byte) (stages []predictedStage) {
	t.Helper()
	var parsed struct {
		Files []struct {
			Statements []struct {
				Plan struct{ Stages []predictedStage }
			}
		}
	}
	if err := json.Unmarshal(report, &parsed); err != nil {
		t.Fatal(err)
	}
	for _, statement := range parsed.Files[0].Statements {
		if len(statement.Plan.Stages) > 0 {
			stages = append(stages, statement.Plan.Stages[0])
		}
	}
	return stages
}

func realMappers(t *testing.T) (counts []int) {
	t.Helper()
	journal, err := os.ReadFile(os.Getenv("ORACLE_JOURNAL"))
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(journal) {
		var outcome struct{ Stages []struct{ Mappers int } }
		if err := json.Unmarshal(line, &outcome); err != nil {
			t.Fatal(err)
		}
		if len(outcome.Stages) > 0 {
			counts = append(counts, outcome.Stages[0].Mappers)
		}
	}
	return counts
}

func run(t *testing.T, dir, program string, args ...string) []byte {
	t.Helper()
	var messages bytes.Buffer
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Stderr = dir, &messages
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, &messages)
	}
	return out
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}
