package cli_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// scriptParts are statements whose findings could lean on other scripts: through DDL, a setting that
// others make, a repeated cause, a source command, or the look of another release or engine.
var scriptParts = []string{
	"CREATE TABLE visits (id bigint, page string) PARTITIONED BY (day string);",
	"CREATE TABLE visits (id bigint, page string, agent string) PARTITIONED BY (day string);",
	"CREATE TABLE pages (id string, title string);",
	"ALTER TABLE pages ADD COLUMNS (owner string);",
	"CREATE VIEW recent AS SELECT id, page FROM visits WHERE day > '2024';",
	"SELECT page, count(*) FROM visits GROUP BY page;",
	"SELECT agent, owner FROM recent r JOIN pages p ON r.id = p.id;",
	"SELECT titel FROM pages WHERE title = NULL ORDER BY 1;",
	"INSERT OVERWRITE TABLE visits PARTITION (day) SELECT id, page, day FROM logs;",
	"SELECT a FROM logs INTERSECT SELECT a FROM other;",
	"SELECT a FROM ${db}.logs l, other o WHERE l.day = '${hiveconf:day}';",
	"set hive.exec.dynamic.partition.mode=nonstrict;",
	"set hive.optimize.sort.dynamic.partition=true;",
	"set hive.exec.paralel=true;",
	"set hive.execution.engine=tez;",
	"set hivevar:day=2024-01-31;",
	tinySplits, fixable, brokenQuery,
	"source lib/common.hql;",
	"-- run with impala-shell",
	"COMPUTE STATS visits;",
	mysqlTable,
}

// verdicts returns, for each script that a run reports, its findings or why it was skipped.
func verdicts(t *testing.T, paths ...string) map[string][]string {
	t.Helper()
	var report struct {
		Files []struct {
			Path     string
			Findings []struct {
				Line, Column                         int
				Rule, Severity, Message, Fingerprint string
			}
		}
		Skipped []struct{ Path, Reason string }
	}
	out := invoke(t, append([]string{"--format", "json", "--min-severity", "info", "--fail-on", "never"}, paths...)...).is(0)
	if err := json.Unmarshal([]byte(out.stdout), &report); err != nil {
		t.Fatal(err)
	}
	byPath := map[string][]string{}
	for _, file := range report.Files {
		byPath[filepath.Clean(file.Path)] = []string{}
		for _, f := range file.Findings {
			byPath[filepath.Clean(file.Path)] = append(byPath[filepath.Clean(file.Path)], fmt.Sprint(f))
		}
	}
	for _, skip := range report.Skipped {
		byPath[filepath.Clean(skip.Path)] = append(byPath[filepath.Clean(skip.Path)], skip.Reason)
	}
	return byPath
}

// inRandomProject makes a project the working folder, and returns its scripts.
func inRandomProject(t *testing.T, random *rand.Rand) (scripts []string) {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	files := []string{"tables.yaml", catalogOf("3GiB"), "lib/common.hql", "set hive.exec.parallel=true;\n"}
	if config := pick("none", "", "catalog: tables.yaml", "profile: hive-3.1\ncatalog: tables.yaml\noverrides: [{paths: b/, engine: tez}]"); config == "none" {
		files = append(files, ".git/HEAD", "")
	} else {
		files = append(files, ".hadvise.yaml", config)
	}
	scripts = []string{filepath.Join("lib", "common.hql")}
	for i := range 9 {
		var text strings.Builder
		for range 1 + random.IntN(5) {
			text.WriteString(pick(scriptParts...) + "\n")
		}
		path := filepath.Join(pick("a", "b", "b/c"), fmt.Sprint(pick("job", "load_spark_", "mysql_"), i, pick(".hql", ".sql", ".q")))
		files, scripts = append(files, path, text.String()), append(scripts, path)
	}
	inFolder(t, files...)
	return scripts
}

func TestFindingsAreTheSameAloneInAFolderAndInAnyBatch(t *testing.T) {
	findings := 0
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 0))
		scripts := inRandomProject(t, random)
		whole := verdicts(t, ".")
		if got := slices.Sorted(maps.Keys(whole)); !slices.Equal(got, slices.Sorted(slices.Values(scripts))) {
			t.Fatalf("seed %d: the report names %q, of %q", seed, got, scripts)
		}
		var batches [][]string
		for _, script := range scripts {
			findings += len(whole[script])
			batches = append(batches, []string{script})
		}
		for range 4 {
			batch := slices.Clone(scripts)
			random.Shuffle(len(batch), func(i, j int) { batch[i], batch[j] = batch[j], batch[i] })
			batches = append(batches, batch[:2+random.IntN(len(batch)-1)], []string{"./" + batch[0], filepath.Dir(batch[1])})
		}
		for _, batch := range batches {
			reported := verdicts(t, batch...)
			if _, named := reported[filepath.Clean(batch[0])]; !named {
				t.Errorf("seed %d: %q does not report its first script", seed, batch)
			}
			for script, got := range reported {
				if diff := cmp.Diff(whole[script], got); diff != "" {
					t.Errorf("seed %d: %s in %q (-whole project +batch):\n%s", seed, script, batch, diff)
				}
			}
		}
	}
	if findings < 100 {
		t.Errorf("the projects gave only %d findings to compare", findings)
	}
}

// A text report keeps and works out less than JSON does. A baseline makes it keep as much.
func TestATextReportLosesNothingByKeepingLess(t *testing.T) {
	for seed := range uint64(12) {
		inRandomProject(t, rand.New(rand.NewPCG(seed, 1)))
		empty := filepath.Join(t.TempDir(), "baseline.json")
		pipe(t, "SELECT 1;", "baseline", "--baseline", empty, "-").is(0)
		if diff := cmp.Diff(invoke(t, "--baseline", empty, ".").stdout, invoke(t, ".").is(1, "statements with the most").stdout); diff != "" {
			t.Errorf("seed %d (-with a baseline +without):\n%s", seed, diff)
		}
	}
}
