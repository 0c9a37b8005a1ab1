package cli_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

const twoQueries = "set mapred.max.split.size=9;\nSELECT a, count(*)\nFROM t GROUP BY a;\nSELECT a FROM t ORDER BY a;\n"

const oneDayOfT = "CREATE EXTERNAL TABLE t (a int) PARTITIONED BY (day string);\nSELECT a FROM t WHERE day = '1' GROUP BY a;"

func TestAReportAsksForThePartitionsOfASizedTable(t *testing.T) {
	pipe(t, oneDayOfT, "-").is(0, "No size is known for t.", "!partitions=N")
	pipe(t, oneDayOfT, "-", "--size", "t=1TiB").is(0, "Add ,partitions=N to its size", "!No size is known")
}

func TestTuneCommand(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, c := range []struct {
		script, args string
		status       int
		want         string
	}{
		{twoQueries, "--line 3 --reducers 7", 0, "  -- before line 2\n  set mapreduce.job.reduces=7;\n"},
		{twoQueries, "--line 4 --reducers 7", 1, "7 reducers cannot be reached"},
		{twoQueries, "--line 2 --mappers 7", 1, "--size t=SIZE"},
		{"set mapred.reduce.tasks=3;\nSELECT a FROM t GROUP BY a;", "--reducers 7", 0, "in place of what is there\n  set mapred.reduce.tasks=7;\n"},
		{twoQueries, "--reducers 7", 2, "use --line with one of: 2, 4"},
		{twoQueries, "--line 1 --reducers 7", 2, "no query on line 1"},
		{twoQueries, "--line 2", 1, "The work cannot be measured. The size of t is not known"},
		{oneDayOfT, "--size t=1TiB", 1, "Add ,partitions=N to its size"},
		{oneDayOfT, "--size t=1TiB,partitions=100", 0, "t 10.2 GiB"},
		{twoQueries, "--line 4 --size t=1MiB", 0, "Before:"},
		{"SELECT a FROM t GROUP BY a;", "--size t=1MiB", 0, "found no better plan"},
		{"SELECT * FROM t LIMIT 3;", "--size t=1MiB", 0, "without a job"},
		{twoQueries, "--line 2 --size t=200000 --reducers 3 --mappers 4", 0, "For 4 mappers and 3 reducers:"},
		{twoQueries, "--line 2 --stage 2", 2, "there is no stage 2; the statement has 1 stage"},
		{twoQueries, "--line 2 --stage 0", 2, "--stage counts from 1"},
		{twoQueries, "--line 2 --table u", 2, "use --table with one of: t"},
		{twoQueries, "--line 2 --table t --stage 1", 2, "not both"},
		{twoQueries, "--line 2 --mappers 0", 2, "--mappers must be from 1"},
		{"SELECT FROM WHERE;", "--mappers 2", 2, "line 1 cannot be read"},
		{twoQueries, "other.hql --mappers 2", 2, "name one script"},
		{"use db;", "--mappers 2", 2, "no query or insert"},
	} {
		pipe(t, c.script, strings.Fields("tune - "+c.args)...).is(c.status, c.want)
	}
}

func TestTuneRepeatsNoFlagsValue(t *testing.T) {
	inFolder(t, "job.hql", "source keys.hql;\nSELECT a, row_number() OVER (ORDER BY a) FROM t;", "keys.hql", "set fs.s3a.secret.key=${k};")
	invoke(t, "tune", "job.hql", "--size", "t=1TiB", "--hivevar", "k=opensesame").is(0, "with the same sizes and settings", "!opensesame")
}

func TestTuneJSONHoldsThePlan(t *testing.T) {
	t.Chdir(t.TempDir())
	out := pipe(t, twoQueries, strings.Fields("tune - --line 2 --size t=200000 --mappers 4 --format json")...).is(0)
	var answer struct {
		Reached bool
		Options []struct {
			Edits []struct{ Text string }
			Plan  struct {
				Stages []struct{ Mappers struct{ Expected int } }
			}
		}
	}
	if err := json.Unmarshal([]byte(out.stdout), &answer); err != nil || !answer.Reached {
		t.Fatalf("%v:\n%s", err, out.stdout)
	}
	if best := answer.Options[0]; len(best.Edits) == 0 || best.Plan.Stages[0].Mappers.Expected != 4 {
		t.Errorf("got %+v", best)
	}
}

func TestTuneJSONGivesTheLinesAndKeysOfThePresentPlan(t *testing.T) {
	inFolder(t, "a.hql", "\nSELECT count(*) FROM t GROUP BY upper(k);")
	out := invoke(t, strings.Fields("tune a.hql --size t=100GiB --reducers 7 --format json")...).is(0)
	var answer struct {
		Plan struct {
			Stages []struct {
				Line int
				Keys []string
			}
		}
	}
	if err := json.Unmarshal([]byte(out.stdout), &answer); err != nil {
		t.Fatal(err)
	}
	if got, want := fmt.Sprint(answer.Plan.Stages), "[{2 [upper(k)]}]"; got != want {
		t.Errorf("got the stages %s, want %s", got, want)
	}
}

func TestTuneReachesACountBetweenWholeBlocksFromASizeAlone(t *testing.T) {
	inFolder(t, "a.hql", grouping)
	invoke(t, "tune", "a.hql", "--size", "logs=10G", "--mappers", "100").is(0, "For 100 mappers", "assumes few, large files")
	invoke(t, "tune", "a.hql", "--size", "logs=10G", "--mappers", "7").is(0, "For 7 mappers", "!assumes")
}

func TestTunePrintsNoSecret(t *testing.T) {
	const badly = "set mapreduce.job.reduces=1;\nset mapred.max.split.size=2000000;\n"
	for _, script := range []string{
		badly + "INSERT OVERWRITE TABLE o SELECT aes_decrypt(a, 'Zq81abc'), count(*) FROM u GROUP BY aes_decrypt(a, 'Zq81abc');",
		badly + "SELECT count(DISTINCT aes_decrypt(a, 'Zq81abc')) FROM u;",
		"INSERT OVERWRITE TABLE o PARTITION (d) SELECT a, aes_decrypt(b, 'Zq81abc') FROM u;",
		"set hivevar:k=Zq81abc;\nset fs.s3a.secret.key=${k};\nset hive.exec.reducers.max=${k};\nINSERT OVERWRITE TABLE o SELECT a, '${k}' FROM u;",
		"set fs.s3a.secret.key=Zq81abc; set mapreduce.job.reduces=1; INSERT OVERWRITE DIRECTORY 's3a://id:Zq81abc@b/d' SELECT a FROM u GROUP BY a;\nSELECT 1;",
		"SELECT u.a FROM u JOIN u v ON aes_decrypt(u.a, 'Zq81abc') = v.b;",
	} {
		inFolder(t, "a.hql", script)
		line := fmt.Sprint(strings.Count(strings.TrimSuffix(script, "\nSELECT 1;"), "\n") + 1)
		for _, goals := range []string{"", "--reducers 9", "--mappers 64 --files 10", "--table none"} {
			for _, format := range []string{"text", "json"} {
				got := invoke(t, strings.Fields("tune a.hql --profile hive-3.1 --size u=1TiB --size o=0,partitions=10 --line "+line+" --format "+format+" "+goals)...)
				if all := got.stdout + got.stderr; all == "" || strings.Contains(all, "no query") || strings.Contains(strings.ToLower(all), "zq81") {
					t.Errorf("%s with %q prints:\n%s", script, goals, all)
				}
			}
		}
	}
}
