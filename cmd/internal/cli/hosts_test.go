package cli_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hadvise/sqlsets/fixture"
)

const (
	nullComparison = "select a from t where b = null"
	fanOut         = "set hive.exec.dynamic.partition.mode=nonstrict;\ninsert overwrite table o partition (day)\nselect a, b as \\`day\\` from logs where c = '$c';\n"
)

func TestHostFindingsLieInTheHost(t *testing.T) {
	inFolder(t, ".hadvise.yaml", "", "run.sh", "#!/bin/bash\nt=orders\nsql=\"\nselect \\\"x\\\" from $t where b = null;\"\ncase $1 in\n a) hive -e \"$sql\";;\n all) hive -e \"$sql select 1;\";;\nesac\n",
		"build.sh", "make\n", "tool", "#!/bin/sh\nhive -e 'select from'\n", "data", "hive -e 'select from'\n", "old.sql", "hive <<EOF\nselect from;\nEOF\n")
	invoke(t, "run.sh").is(0, "run.sh:4:28", `4 | select \"x\" from $t where b = null;"`, "1 warning in 1 file; 2 of 2 statements")
	invoke(t, ".").is(1, "tool:2:", "old.sql:2:", "2 errors, 1 warning in 3 files", "!build.sh", "!skipped")
	if out := invoke(t, "--quiet", "build.sh").is(0); out.stdout+out.stderr != "" {
		t.Errorf("a host with no HiveQL is not silent: %s", out.stdout+out.stderr)
	}
}

func TestHostsCanBeSwitchedOff(t *testing.T) {
	inFolder(t, ".hadvise.yaml", "hosts: false\n", "run.sh", "hive -e 'select from'\nhive --hivevar n=x -f a.hql\n", "a.hql", "select a from t limit ${n};")
	invoke(t, ".").is(0, "no findings in 1 file", "!run.sh")
}

func TestWhatAHostHidesIsListed(t *testing.T) {
	inFolder(t, "run.sh", "hive -e 'select 1'\nhive -e \"$1\"\n")
	invoke(t, "run.sh").is(0, "Skipped 1 block (only a run knows the text that Hive gets; put it in a script to have it checked): run.sh:2", "1 block skipped")
	invoke(t, "run.sh", "--format", "json").is(0, `"line": 2`, `"reason": "only a run knows`)
}

func TestIgnoreCommentsInAHost(t *testing.T) {
	rule := "null-comparison"
	for script, want := range map[string]string{
		"# hadvise: ignore RULE\nhive -e 'Q'\nhive -e 'Q '":                                           "run.sh:3:",
		"# hadvise: ignore RULE\nsql='Q'\nhive -e \"$sql\"":                                           "no findings",
		"sql='Q'\nhive -e \"$sql\" # hadvise: ignore RULE":                                            "no findings",
		"# hadvise: ignore RULE\nhive <<E\nQ;\nE":                                                     "no findings",
		"hive -e 'Q'\n# hadvise: ignore-file RULE":                                                    "no findings",
		"hive -e '-- hadvise: ignore-file RULE\nselect 1'\nhive -e 'Q'":                               "no findings",
		"for c in null 1; do hive -e \"-- hadvise: ignore RULE\nselect a from t where b = $c\"; done": "no findings",
		"# hadvise: ignore RULE\nhive -e 'select 1'":                                                  "run.sh:1:1  warning  unused-ignore",
		"hive -e 'select 1'\n# hadvise: ignore RULE":                                                  "invalid-directive",
	} {
		inFolder(t, "run.sh", strings.NewReplacer("RULE", rule, "Q", nullComparison).Replace(script)+"\n")
		holds(t, invoke(t, "run.sh").stdout, want)
	}
}

func TestJobsGiveAScriptItsVariables(t *testing.T) {
	inFolder(t, ".hadvise.yaml", "",
		"ddl.sh", "for t in a b; do hive --database dw -e \"create table $t (k int, only_$t int)\"; done\n",
		"bin/run.sh", "for t in a b a; do hive --hivevar table=dw.$t --hivevar day=$1 -f $(dirname $0)/../sql/load.hql; done\n",
		"sql/load.hql", "select only_a from ${table} where k = null and k > ${day};\n")
	for _, paths := range [][]string{{"sql/load.hql"}, {"sql"}, {"bin/run.sh"}, {"bin/run.sh", "sql/load.hql"}} {
		invoke(t, paths...).is(0, "sql/load.hql:1:8", "dw.b", "2 warnings in 1 file; 1 of 1 statement")
	}
	invoke(t, "sql", "--hivevar", "table=dw.a").is(0, "!dw.b")
}

func TestABaselineOutlivesAChangeToAJob(t *testing.T) {
	inFolder(t, ".hadvise.yaml", "baseline: accepted.json\n", "a.hql", "create table ${t} (k int);\nselect nope from ${t};\n",
		"run.sh", "hive -e '"+nullComparison+"'\nhive -e '"+nullComparison+"'\n")
	invoke(t, "baseline", ".").is(0)
	write(t, "run.sh", "\nhive -d t=x -f a.hql\n"+strings.Repeat("hive -e '"+nullComparison+"'\n", 3))
	invoke(t, ".").is(0, "run.sh:5:", "1 new warning in", "!a.hql:2:")
}

func write(t *testing.T, name, text string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestFixEditsAHostOnlyWhenAsked(t *testing.T) {
	const before = "hive -e \"" + fanOut + "\"\n"
	fix := func(path string) string {
		invoke(t, "--fix", "--unsafe", "--size", "logs=500GiB", "--profile", "hive-2.3", path)
		return fixture.Read(t, "run.sh")
	}
	inFolder(t, "run.sh", before)
	if after := fix("."); after != before {
		t.Errorf("a folder run edited the host:\n%s", after)
	}
	invoke(t, "--fix", "--unsafe", "--size", "logs=500GiB", "--profile", "hive-2.3", ".").is(0, "left 1 file alone")
	holds(t, fix("run.sh"), ";\nset hive.optimize.sort.dynamic.partition=true;\ninsert", "\\`day\\` from logs where c = '$c';")
	inFolder(t, "run.sh", before, ".hadvise.yaml", "include: ['*.sh']\n")
	holds(t, fix("."), "sort.dynamic.partition=true")
}

func TestAFixMustSuitEveryCallThatSharesItsText(t *testing.T) {
	const script = "c='b = null and c = 1'\nhive -e \"select a from t where $c\"\nhive -e \"select '$c'\"\n"
	inFolder(t, "run.sh", script)
	invoke(t, "--fix", "--unsafe", "run.sh").is(0, "other runs share this text")
	holds(t, fixture.Read(t, "run.sh"), script)
	write(t, "run.sh", strings.Replace(script, "'$c'", "b from u where $c", 1))
	invoke(t, "--fix", "--unsafe", "run.sh").is(0)
	holds(t, strings.ToLower(fixture.Read(t, "run.sh")), "c='b is null and c = 1'")
}

func TestAHostsSecretsAreNotPrinted(t *testing.T) {
	inFolder(t, "run.sh", "f() {\n  local w=opensesame; $B -p $w -e \""+nullComparison+"\"\n}\nB=beeline; f\n"+
		"beeline -u 'jdbc:hive2://h/d;password=letmein' -p swordfish --hivevar token=abcdefgh -e \""+nullComparison+" and c = '\\${token}'\"\n")
	for _, args := range [][]string{{}, {"--format", "sarif"}, {"--format", "rdjsonl"}, {"--format", "markdown"}, {"--format", "json"}, {"--diff", "--unsafe"}} {
		invoke(t, append(args, "run.sh")...).is(0, "run.sh", "!opensesame", "!letmein", "!swordfish", "!abcdefgh")
	}
}

func TestSinceThroughAHost(t *testing.T) {
	const call = "hive --hiveconf mapreduce.input.fileinputformat.split.maxsize=%d -f daily.hql\n"
	repo := newHistory(t, ".hadvise.yaml", "profile: hive-2.3\n", "daily.hql", dailyQuery, "run.sh", fmt.Sprintf(call, 1<<28), "own.sh", "hive -e '"+nullComparison+"'\n")
	repo.Write("run.sh", "\n"+fmt.Sprintf(call, 1<<18), "own.sh", "\nhive -e 'select z, a from t where b = null'\nhive -e 'select from'\n")
	invoke(t, "--since", "HEAD", ".", "--size", "logs=570GiB").is(1, "own.sh:3:", "!own.sh:2:", "too-many-mappers", "run.sh:2")
	repo.Write("own.sh", "if\nhive -e '"+nullComparison+"'\n")
	invoke(t, "--since", "HEAD", "own.sh").is(1, "is now skipped")
}

func TestReviewThroughAHost(t *testing.T) {
	const (
		script  = "db=dw\nhive -e \"\nselect \\\"x\\\" from $db.t where b = null;\n\"\n"
		ignored = "# hadvise: ignore null-comparison\nhive -e '" + nullComparison + "'\n"
		program = "from pyhive import hive\nhive.connect('h').cursor().execute('select a,, b from t')\n"
	)
	onEachService(t, func(t *testing.T, r *request) {
		r.push("run.sh", "beeline -p swordfish -e 'select from'\n"+script+ignored, "job.py", program, "build.sh", "make\n")
		r.review(1)
		bodies := r.wantThreads("job.py:2", "run.sh:1")
		for _, thread := range r.Own(true) {
			bodies += thread.Body
		}
		holds(t, bodies, "2 new errors", "!swordfish", "!null-comparison", "!build.sh")
	}, "run.sh", script)
}

func TestAFaultAwayFromAHoleIsAWarning(t *testing.T) {
	for script, want := range map[string]string{
		`hive -e "insert overwrite table $t partition (d=$d) select a, from u"`:                       "warning  unparsed-statement",
		`hive -e "select a, from $t"`:                                                                 "warning  unparsed-statement",
		`hive -e "select a, $columns from t where a in ($list) group a"`:                              "warning  unparsed-statement",
		`s="select a,, b from t"; while read t; do s="$s union select 1"; done; hive -e "$s"`:         "warning  unparsed-statement",
		`su etl -c 'hive -e "select concat($x, a, '-', b) from t"'`:                                   "The shell removes the single quotes",
		`hive -e "select a from t left join u $on and u.k = 1 where a = 1"`:                           "info  unparsed-statement",
		`hive -e "select a from $joined on t.k = u.k"`:                                                "info  unparsed-statement",
		`s="select a,"; while read c; do s="$s b,"; done; hive -e "$(echo "$s" | sed s/,$//) from t"`: "info  unparsed-statement",
	} {
		inFolder(t, "run.sh", script+"\n")
		invoke(t, "run.sh", "--min-severity", "info").is(0, want)
	}
}

func TestAFolderOfProgramsWithoutHiveQLIsClean(t *testing.T) {
	inFolder(t, "tools/build.sh", "make\n", "tools/main.py", "print(1)\n", "java/pom.xml", "<project/>", "java/LICENSE", "none")
	invoke(t, "tools").is(0, "no findings in 0 files")
	invoke(t, "java").is(2)
}

func TestAHostReadsNothingOutsideItsProject(t *testing.T) {
	outside := t.TempDir()
	write(t, filepath.Join(outside, "private"), "sql='private,, text'\n")
	for _, marker := range []string{".hadvise.yaml", "no-project"} {
		inFolder(t, marker, "", "run.sh", "source ./vars.conf\nhive -e \"select 1; $sql\"\nhive -f load.txt\n",
			"a.hql", `{% include "load.txt" %}; {% include "linked/private" %};`)
		for link, target := range map[string]string{"vars.conf": "private", "load.txt": "private", "linked": ""} {
			if err := os.Symlink(filepath.Join(outside, target), link); err != nil {
				t.Skip(err)
			}
		}
		invoke(t, ".").is(0, "it runs a script that is not in the project", "!syntax-error")
	}
}

func TestFixLeavesTextThatOtherProgramsGet(t *testing.T) {
	for _, host := range [][2]string{
		{"run.sh", "q='Q'\nhive -e \"$q\"\nimpala-shell -q \"$q\"\n"},
		{"run.sh", "echo 'Q' | sed s/null/0/ | hive\n"},
		{"run.sh", "submit 'insert overwrite table o Q'\n"},
		{"job.py", "import os\nq = 'Q'\nos.system('hive -e \"%s\"' % q)\ndef other(spark): spark.sql(q)\n"},
	} {
		text := strings.Replace(host[1], "Q", nullComparison, 1)
		inFolder(t, host[0], text)
		invoke(t, "--fix", "--unsafe", host[0]).is(0, "not applied by --fix")
		if after := fixture.Read(t, host[0]); after != text {
			t.Errorf("--fix wrote:\n%s", after)
		}
	}
}

func TestPasswordsThatOnlyTheirPlaceGivesAwayAreMasked(t *testing.T) {
	const call = "hive -e '" + nullComparison + "'\n"
	inFolder(t, "run.sh", "echo opensesame | kinit etl\nkinit etl <<< letmein\n"+call+"beeline -u jdbc:hive2://h scott swordfish -e 'select 1'\n",
		"job.py", "import os\nmy = MySQLdb.connect('h', 'root', 'opensesame', 'db')\nftp.login(user, 'letmein')\n"+
			"os.system(\""+strings.TrimSpace(call)+"\")\njaydebeapi.connect(DRIVER, url, ['etl', 'swordfish'])\n")
	invoke(t, "--diff", "--unsafe", "run.sh", "job.py").is(0, "kinit etl", "scott", "'root'", "!opensesame", "!letmein", "!swordfish")
}

func TestAHostsSecretIsNotQuotedWhereItIsPasted(t *testing.T) {
	inFolder(t, ".hadvise.yaml", "", "vars.sh", "API_TOKEN=opensesame\n", "a.hql", "set hive.exec.parallel=${flag};",
		"run.sh", ". ./vars.sh\nhive -e \"select a b $API_TOKEN c d from t\"\nhive -d flag=${API_TOKEN} -f a.hql\n",
		"job.py", "import os\ntoken = 'opensesame'\nos.system(f'hive -e \"set hive.exec.parallel={token}\"')\n")
	invoke(t, ".", "--min-severity", "info").is(0, "in 3 files", "!opensesame")
}

func TestAHostWithOldLineEnds(t *testing.T) {
	inFolder(t, "run.sh", "#!/bin/sh\r# load\rhive -e '"+nullComparison+"'\r")
	invoke(t, "run.sh").is(0, "null-comparison")
}

func TestTuneThroughAHost(t *testing.T) {
	inFolder(t, "run.sh", "hive -e 'select 1'\n\nhive -e \"\n"+dailyQuery+"\"\n")
	invoke(t, "tune", "run.sh", "--line", "4", "--size", "logs=570GiB", "--profile", "hive-2.3", "--mappers", "500").is(0, "run.sh:4", "before line 4")
}

// BenchmarkHostsWithoutHiveQL checks one script among 20,000 shell and Python files, with hosts on and off.
func BenchmarkHostsWithoutHiveQL(b *testing.B) {
	b.Chdir(b.TempDir())
	files := map[string]string{"a.hql": dailyQuery}
	for i := range 10_000 {
		files[fmt.Sprintf("%d/%d.sh", i/100, i)] = "#!/bin/bash\n" + repeat(30, `tar czf "archive#.tgz" "$dir/#" && echo "saved #"`, "\n")
		files[fmt.Sprintf("%d/%d.py", i/100, i)] = "import os\n" + repeat(30, "def f#(a):\n    return os.path.join(a, '#')", "\n")
	}
	for name, text := range files {
		if os.MkdirAll(filepath.Dir(name), 0o755) != nil || os.WriteFile(name, []byte(text), 0o644) != nil {
			b.Fatal("cannot write ", name)
		}
	}
	for _, config := range []string{"hosts: true", "hosts: false"} {
		if err := os.WriteFile(".hadvise.yaml", []byte(config), 0o644); err != nil {
			b.Fatal(err)
		}
		b.Run(config, func(b *testing.B) { benchmark(b, "", ".") })
	}
}
