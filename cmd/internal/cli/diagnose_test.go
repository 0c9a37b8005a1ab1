package cli_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"hadvise/sqlsets"
	"hadvise/sqlsets/fixture"
)

// job writes a MapReduce job as the Hive CLI logs it. Each step is "MM:SS MAP% REDUCE%".
func job(stage, mappers, reducers int, steps ...string) string {
	text := fmt.Sprintf("Launching Job %d out of 2\nStarting Job = job_1700000000000_000%[1]d, Tracking URL = http://rm.example.com:8088/\n"+
		"Hadoop job information for Stage-%[1]d: number of mappers: %d; number of reducers: %d\n", stage, mappers, reducers)
	for _, step := range steps {
		parts := strings.Fields(step)
		text += fmt.Sprintf("2024-01-31 02:%s,000 Stage-%d map = %s%%,  reduce = %s%%\n", parts[0], stage, parts[1], parts[2])
	}
	return text + fmt.Sprintf("Ended Job = job_1700000000000_000%d\n", stage)
}

const (
	joinThenGroup = "INSERT OVERWRITE TABLE totals\nSELECT u.city, count(DISTINCT o.item)\nFROM orders o\nLEFT JOIN users u ON coalesce(o.user_id, 0) = u.id\n" +
		"WHERE o.day = '${day}'\nGROUP BY u.city;\n"
	twoTables = "version: 1\ntables:\n  # the big one\n  orders: {size: %s}\n  users: {size: 10GiB}\n"
)

// skewedRun is a run of joinThenGroup whose join waits 40 minutes for one reducer, and writes 20 GB.
var skewedRun = "Query ID = etl_20240131020000_1\nTotal jobs = 2\n" +
	job(1, 440, 462, "00:10 0 0", "04:00 100 0", "06:00 100 67", "08:00 100 99", "48:00 100 100") +
	job(2, 80, 79, "48:20 0 0", "49:00 100 0", "50:00 100 100") +
	"MapReduce Jobs Launched: \n" +
	"Stage-Stage-1: Map: 440  Reduce: 462   Cumulative CPU: 90000.0 sec   HDFS Read: 118111600640 HDFS Write: 20000000000 SUCCESS\n" +
	"Stage-Stage-2: Map: 80  Reduce: 79   Cumulative CPU: 9000.0 sec   HDFS Read: 20000000000 HDFS Write: 4000 SUCCESS\n" +
	"OK\nTime taken: 3005.5 seconds\n"

func TestDiagnosePutsTheTailOnItsClause(t *testing.T) {
	inFolder(t, "run.log", skewedRun, "daily.hql", joinThenGroup, "tables.yaml", fmt.Sprintf(twoTables, "100GiB"))
	invoke(t, "diagnose", "run.log").is(0, "long-tail", "40 min 0 s", "462 reducers", "1 warning in 1 statement", "!line 4")
	invoke(t, "diagnose", "run.log", "--fail-on", "warning").is(1)
	invoke(t, "diagnose", "run.log", "--script", "daily.hql", "--catalog", "tables.yaml", "--profile", "hive-2.3").
		is(0, "line 4: a join on coalesce(o.user_id, 0); predicted", "It comes from daily.hql:4", "fix: join on o.user_id", "line 6: grouping on u.city")
}

func TestAJobThatRanDidNotFailToCompile(t *testing.T) {
	inFolder(t, "a.hql", "INSERT OVERWRITE TABLE totals PARTITION (day)\nSELECT count(*), day FROM orders GROUP BY day;")
	invoke(t, "a.hql", "--profile", "hive-3.1", "--engine", "tez").is(1, "strict-dynamic-partition")
	invoke(t, "diagnose", fixture.Path("examples/diagnose/failed.log"), "--script", "a.hql", "--profile", "hive-3.1", "--engine", "tez").
		is(1, "It comes from a.hql:2", "ran out of Java heap", "!nonstrict")
}

func TestDiagnoseSaysThatItHidesFindings(t *testing.T) {
	inFolder(t, "run.log", skewedRun)
	invoke(t, "diagnose", "run.log").is(0, "!hidden")
	invoke(t, "diagnose", "run.log", "--min-severity", "error").
		is(0, "!long-tail", "no errors in 1 statement of 1 log; 1 warning hidden (--min-severity info shows all)")
}

func TestDiagnoseJSON(t *testing.T) {
	packed := gzipped(t, strings.ReplaceAll(skewedRun, "\n", "\r\n"))
	var got struct {
		Logs []struct {
			Statements []struct {
				Failed  bool
				Seconds float64
				Stages  []struct {
					Name                       string
					Mappers, Reducers, Seconds float64
				}
			}
			Findings []struct{ Rule, Severity string }
		}
	}
	if err := json.Unmarshal([]byte(pipe(t, packed, "diagnose", "-", "--format", "json").is(0).stdout), &got); err != nil {
		t.Fatal(err)
	}
	if text, want := fmt.Sprint(got.Logs), "[{[{false 3005.5 [{Stage-1 440 462 2870} {Stage-2 80 79 100}]}] [{long-tail warning}]}]"; text != want {
		t.Errorf("got %s, want %s", text, want)
	}
}

func TestDiagnoseRefusesOtherFiles(t *testing.T) {
	inFolder(t, "run.log", skewedRun, "daily.hql", joinThenGroup, "cut.gz", "\x1f\x8b\x08")
	invoke(t, "diagnose", "daily.hql").is(2, "daily.hql", "not the output of the Hive CLI")
	invoke(t, "diagnose", "cut.gz", "run.log").is(2, "cut.gz", "long-tail")
	invoke(t, "diagnose", "run.log", "--script", "run.log").is(2, "a log of a Hive session")
	invoke(t, "run.log").is(0, "`hadvise diagnose`", "!syntax-error")
}

func TestDiagnosePrintsNoSecretOfAnEchoedStatement(t *testing.T) {
	echo := "hive> SELECT aes_encrypt(a, 'ZZ14abc456789012'), count(*) FROM t WHERE b = 'ZZprivate' GROUP BY aes_encrypt(a, 'ZZ14abc456789012');\n"
	inFolder(t, "run.log", echo+"Query ID = a_1\nTotal jobs = 1\n"+job(1, 9, 9, "00:10 0 0", "01:00 100 0", "02:00 100 99", "30:00 100 100")+"OK\nZZrow\nTime taken: 1801 seconds\n")
	invoke(t, "diagnose", "run.log").is(0, "grouping on aes_encrypt(a", "!ZZ")
	invoke(t, "diagnose", "run.log", "--format", "json").is(0, "!ZZ")
}

// The join wrote 20 GB from 100 GiB of orders. Twice the orders give 40 GB, which is 157 reducers of 256 MB.
func TestAPlanRestsOnAnImportedRun(t *testing.T) {
	inFolder(t, "run.log", skewedRun, "daily.hql", joinThenGroup, "tables.yaml", fmt.Sprintf(twoTables, "100GiB"), ".hadvise.yaml", "profile: hive-2.3\ncatalog: tables.yaml\n")
	invoke(t, "catalog", "import", "run.log", "--script", "daily.hql").is(0, "learnt sizes from 1 of its 1 statement")
	stored := fixture.Read(t, "tables.yaml")
	holds(t, stored, "# the big one", "runs:", "written: ", "!SELECT", "!user_id", "!example.com", "!etl_", "!job_")
	if invoke(t, "catalog", "import", "run.log", "--script", "daily.hql").is(0); fixture.Read(t, "tables.yaml") != stored {
		t.Error("the same log changed the catalog again")
	}
	secondStage := func(script string, flags ...string) string {
		var got struct {
			Files []struct {
				Statements []struct {
					Plan struct {
						Stages []struct {
							Reducers struct {
								Expected int
								Basis    string
							}
						}
					}
				}
			}
		}
		if err := json.Unmarshal([]byte(pipe(t, script, append(flags, "-", "--format", "json")...).stdout), &got); err != nil {
			t.Fatal(err)
		}
		return fmt.Sprint(got.Files[0].Statements[0].Plan.Stages[1].Reducers)
	}
	holds(t, secondStage(joinThenGroup), "{79 run}")
	holds(t, secondStage(joinThenGroup, "--size", "orders=200GiB", "--hivevar", "day=2024-02-01"), "{157 run}")
	holds(t, secondStage("-- reformatted\n"+strings.ToLower(strings.ReplaceAll(joinThenGroup, " ", "\n  "))), "{79 run}")
	holds(t, secondStage(strings.Replace(joinThenGroup, "o.item", "o.brand", 1)), "assumed")
	holds(t, secondStage(joinThenGroup, "--engine", "tez"), "!run")
}

func TestNothingIsLearntFromAnotherScriptsLog(t *testing.T) {
	inFolder(t, "run.log", "hive> SELECT a, count(*) FROM t GROUP BY a;\n"+skewedRun, "daily.hql", joinThenGroup)
	invoke(t, "catalog", "import", "run.log", "--script", "daily.hql", "--catalog", "tables.yaml").is(2, "nothing was learnt")
	invoke(t, "diagnose", "run.log", "--script", "daily.hql").is(0, "not found in daily.hql")
}

func gzipped(t *testing.T, text string) string {
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	fmt.Fprint(zipper, text)
	if err := zipper.Close(); err != nil {
		t.Fatal(err)
	}
	return packed.String()
}

func TestAnyLogGivenAsAScriptPointsToDiagnose(t *testing.T) {
	logs := []string{
		"run.log.gz", gzipped(t, skewedRun), "echo.out", joinThenGroup + skewedRun, "huge.log", skewedRun + strings.Repeat("\n", sqlsets.MaxFileSize),
		"azkaban.txt", strings.ReplaceAll("\n"+skewedRun, "\n", "\n31-01-2024 02:00:00 CST daily INFO - "), "plan.txt", "OK\nSTAGE DEPENDENCIES:\n  Stage-1 is a root stage\n",
	}
	inFolder(t, logs...)
	for i := 0; i < len(logs); i += 2 {
		invoke(t, logs[i]).is(0, "`hadvise diagnose`", "!error")
	}
	pipe(t, "-- Time taken: 5 seconds\n/*\nLaunching Job 1 out of 2\n*/\nSELECT 'Time taken: 5 seconds' FROM t;", "-").is(0, "!diagnose")
}

func TestAFindingPointsIntoASourcedFile(t *testing.T) {
	inFolder(t, "run.log", skewedRun, "main.hql", "source daily.hql;\n", "daily.hql", joinThenGroup)
	invoke(t, "diagnose", "run.log", "--script", "main.hql", "--profile", "hive-2.3").is(0, "It comes from daily.hql:4")
}

func TestOptionsForAJoinOfTablesThatOnlyTheLogSizes(t *testing.T) {
	inFolder(t, "run.log", skewedRun, "daily.hql", strings.Replace(joinThenGroup, "WHERE o.day = '${day}'", "", 1))
	invoke(t, "diagnose", "run.log", "--script", "daily.hql", "--profile", "hive-2.3").is(0, "fix: join on o.user_id")
}

// The first statement writes far more than the plan assumes, so the second one's counts are far off.
func TestARunIsLearntWhereThePlanWasMostWrong(t *testing.T) {
	run := func(mappers, reducers int) string {
		return "Query ID = etl_20240131020000_1\nTotal jobs = 1\n" + job(1, mappers, reducers, "00:10 0 0", "04:00 100 0", "06:00 100 100") +
			fmt.Sprintf("Stage-Stage-1: Map: %d  Reduce: %d   HDFS Read: %d HDFS Write: 90000000000 SUCCESS\nOK\nTime taken: 365 seconds\n", mappers, reducers, mappers*256e6)
	}
	inFolder(t, "run.log", run(400, 420)+run(350, 352), "tables.yaml", fmt.Sprintf(twoTables, "100GiB"), "daily.hql",
		"CREATE TABLE days AS SELECT kind, max(item) item FROM orders GROUP BY kind;\nINSERT OVERWRITE TABLE o SELECT item, count(*) FROM days GROUP BY item;\n")
	invoke(t, "catalog", "import", "run.log", "--script", "daily.hql", "--catalog", "tables.yaml", "--profile", "hive-2.3").is(0, "learnt sizes from 2 of its 2 statements")
	holds(t, invoke(t, "daily.hql", "--catalog", "tables.yaml", "--profile", "hive-2.3", "--format", "json").stdout, `"basis": "run"`)
}

func TestASyntaxErrorIsNotPutOnAStatementThatParses(t *testing.T) {
	inFolder(t, "run.log", "FAILED: ParseException line 1:15 cannot recognize input near 'FROM' in table source\n", "daily.hql", joinThenGroup)
	invoke(t, "diagnose", "run.log", "--script", "daily.hql").is(1, "could not parse", "!daily.hql:")
}

func TestALongLogIsMatchedWhereItMatters(t *testing.T) {
	const echo = "hive> SELECT a, count(*) FROM t GROUP BY a;\nQuery ID = a_1\nTotal jobs = 1\n"
	brief := echo + job(1, 9, 9, "00:10 0 0", "01:00 100 100") + "OK\nTime taken: 61 seconds\n"
	inFolder(t, "run.log", strings.Repeat(brief, 150)+"hive> "+strings.ReplaceAll(joinThenGroup, "\n", " ")+"\n"+skewedRun)
	invoke(t, "diagnose", "run.log", "--profile", "hive-2.3").is(0, "a join on coalesce(o.user_id, 0)", "Only 100 statements are matched", "151 statements")
}

func TestAPipedScriptServesEveryLog(t *testing.T) {
	log := fixture.Path("examples/diagnose/run.log")
	out := pipe(t, fixture.Read(t, fixture.Path("examples/diagnose/buyers.hql")), "diagnose", log, log, "--script", "-").is(0).stdout
	if got := strings.Count(out, "INSERT into buyers"); got != 2 {
		t.Errorf("the script is matched in %d of 2 logs:\n%s", got, out)
	}
}
