package shell

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"hadvise/sqlsets/host"
	"hadvise/sqlsets/host/hosttest"
	"hadvise/sqlsets/source"
)

// describe gives a line for each call and skip.
func describe(file host.File, reading host.Reading) (lines []string) {
	for _, call := range reading.Calls {
		line := strings.TrimSpace(call.Text.String()) + call.Script
		for _, a := range call.Hivevar {
			line += fmt.Sprintf(" [var %s=%s]", a.Name, a.Value)
		}
		for _, a := range call.Hiveconf {
			line += fmt.Sprintf(" [conf %s=%s]", a.Name, a.Value)
		}
		if call.Database.Len() > 0 {
			line += " [in " + call.Database.String() + "]"
		}
		if len(call.Init) > 0 {
			line += fmt.Sprint(" ", call.Init)
		}
		if call.Guessed {
			line += " [guessed]"
		}
		lines = append(lines, line)
	}
	for _, skip := range reading.Skipped {
		lines = append(lines, fmt.Sprintf("line %d: %s", file.LineOf(skip.Span.Start), skip.Reason))
	}
	return lines
}

const insert = "insert overwrite table t select 1"

var withManyRuns = []struct {
	name, script string
	want         []string
}{
	{"a date is a hole", `if [ -n "$1" ]; then day=$1; else day=$(date +%F); fi; hive -e "select '$day', '${day:0:4}'"`, []string{"select '${day}', '${day_0_4}'"}},
	{"words from branches are holes", `if x; then t=a; else t=b; fi; hive -e "drop table $t"`, []string{"drop table ${t}"}},
	{"texts from branches are each read", `if x; then s="select 1"; elif y; then s="select 2"; else exit 1; fi; hive -e "$s limit 1"`, []string{"select 1 limit 1", "select 2 limit 1"}},
	{"case dispatch", `a="select 1;"; b="select 2;"; case $1 in a) hive -e "$a";; all) hive -e "$a$b";; esac`, []string{"select 1;", "select 1;select 2;"}},
	{"an optional clause", `s="select a from t"; [ -n "$1" ] && s="$s where b"; hive -e "$s"`, []string{"select a from t where b [guessed]"}},
	{"a list that a run builds", `c=a; for x in $(cat f); do c="$c, $x"; done; hive -e "select $c from t"`, []string{"select ${c} from t"}},
	{"arguments that only a run has", `f() { shift; hive -e "select $1, $2"; }; g() { f "${@:2}"; }; g "$@"`, []string{"select ${1}, ${2}"}},
	{"an eval that has lost its quotes", `job="hive -e select sum(a) from t"; eval $job`, []string{"select sum(a) from t [guessed]"}},
	{"a counter", `i=0; while x; do ((i++)); hive -e "select $i"; done`, []string{"select ${i}"}},
	{"a branch that is not taken", `mode=a; if [ $mode = b ]; then hive -e "select 1"; fi`, []string{"select 1"}},
	{"a function that is not called", `f() { hive -e "drop table $db.$1"; }; g() { hive -e "$1"; }; db=dw`, []string{"drop table dw.${1}"}},
	{"a client from the environment", `$HIVE_CMD -e "select 1"; ${BEELINE} "select 2"; $HIVE_HOME/bin/hive -e "select 3"`, []string{"select 1", "select 2", "select 3"}},
	{"another user", `runuser -u etl -- hive -e "select 1"; runuser -l etl -c 'hive -e "select 2"'; su etl --command='hive -e "select 3"'`, []string{"select 1", "select 2", "select 3"}},
	{"a coprocess", `coproc hive -e "select 1"`, []string{"select 1"}},
	{"a container", `docker exec -i hive beeline -e "select 1"`, []string{"select 1"}},
	{"a command that has lost its quotes", `job="hive -e select a from t"; $job`, []string{"select a from t [guessed]"}},
	{"a scheduler's variable", "hive -e \"select '${system.biz.date}', `(a)?+.+` from t\"", []string{"select '${system.biz.date}', ${a} from t"}},
	{"other engines", `s="` + insert + `"; spark-sql -e "$s"; mysql -u hive -e "select 1"; impala-shell -q "$s"; beeline -u jdbc:hive2://h:21050 -e "$s"`, nil},
	{"other uses of the word", `docker run --name hive -e A=b image; ./hive_job.sh -e prod; echo pw | passwd hive --stdin; hive --service metastore`, nil},
	{"Beeline's prompts", "beeline <<E\n!connect jdbc:hive2://h\netl\nletmein\nselect 1;\nE\n", []string{"!connect jdbc:hive2://h\nselect 1;"}},
	{"calls inside expressions", `[[ a && ( $(hive -e "select 1") ) ]]; n=$(( $(hive -e "select 2") + 1 )); trap 'hive -e "select 3"' EXIT`, []string{"select 1", "select 2", "select 3"}},
	{"a message", `echo "insert into t failed"; echo "hive -e 'select 1'"`, nil},
	{"printed SQL", `s="` + insert + `"; echo "$s"`, []string{insert + " [guessed]"}},
	{"statements printed one by one", `echo "set a=b;"; echo "load the table"; echo "` + insert + `;"`, []string{"set a=b;\n;\n" + insert + ";"}},
	{"optional statements", `x && s="$s select 1;"; if y; then s="$s select 2;"; fi; hive -e "$s"`, []string{"select 1; select 2;"}},
	{"an unknown wrapper", `. /opt/lib.sh; run "` + insert + `"`, []string{insert + " [guessed]"}},
	{"options", `hive -i sql/init.hql --database dw -hiveconf a=b --hivevar=c=$1 -d e=f -f $HOME/app/sql/load.hql`, []string{"sql/load.hql [var c=${1}] [var e=f] [conf a=b] [in dw] [sql/init.hql]"}},
	{"a URL", `beeline -u "jdbc:hive2://$h:10000/dw;ssl=true?a=b;c=d#e=f" -e "select 1"`, []string{"select 1 [var e=f] [conf a=b] [conf c=d] [in dw]"}},
	{"a script that is pasted in", "hive -e \"$(cat sql/load.hql)\"\nsed s/a/b/ sql/init.hql | hive", []string{"sql/load.hql", "sql/init.hql [guessed]"}},
	{"unknown text", "\nhive -e \"$1\"", []string{"line 2: " + host.ReasonUnknownText}},
	{"a missing file", "hive -f gone.hql; hive -f $1", []string{"line 1: it runs a script that is not in the project; add that script to have it checked"}},
	{"unused text", "hive -e 'select 1'\ns=\"" + insert + `"`, []string{"select 1", "line 2: this text looks like HiveQL, but hadvise saw no call that hands it to Hive; put it in a script to have it checked"}},
	{"a fault", "hive -e 'select 1'\nif x; then\nhive -e 'select 2'\n", []string{"select 1", "line 2: hadvise cannot parse the shell script from this line on; look for the fault with bash -n"}},
}

func TestWhatOnlyARunKnows(t *testing.T) {
	for _, c := range withManyRuns {
		file, reading := readScript(map[string]string{"run.sh": c.script, "sql/load.hql": "", "sql/init.hql": "", "old/load.hql": ""})
		if diff := cmp.Diff(c.want, describe(file, reading)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", c.name, diff)
		}
	}
}

func TestCommandLineOfAnotherLanguage(t *testing.T) {
	file := hosttest.File("job.py", map[string]string{"job.py": `su etl -c "hive -e \"select a from t\""`})
	cut := strings.Index(file.Text, `t\"`)
	line := host.Join(host.Copy(file.At(0, cut), host.Verbatim), host.Hole("table", file.At(cut, cut+1)), host.Copy(file.At(cut+1, len(file.Text)), host.Verbatim))
	reading := Command(file, line)
	if diff := cmp.Diff([]string{"select a from ${table}"}, textsOf(reading)); diff != "" {
		t.Fatal(diff)
	}
	edit, ok := reading.Calls[0].Text.Edit(file.File, source.Replace(source.Span{Start: len("select "), End: len("select a")}, "`a`"))
	if want := "\\\\\\`a\\\\\\`"; !ok || edit.Text != want || file.Slice(edit.Span) != "a" {
		t.Errorf("got %v, want a to become %s", edit, want)
	}
}

func TestLimitsAreReported(t *testing.T) {
	var calls strings.Builder
	for i := range 40 {
		fmt.Fprintf(&calls, "f%d() { f%d; f%d; }\n", i, i+1, i+1)
	}
	for name, script := range map[string]string{
		"doubling": `s="select a "` + strings.Repeat("\ns=$s$s", 60),
		"calls":    calls.String() + "f0",
		"nesting":  "s=" + strings.Repeat("$(", 50_000),
		"eval":     `s='eval "$s"; eval "$s"'; eval "$s"`,
	} {
		t.Run(name, func(t *testing.T) {
			if _, reading := readScript(map[string]string{"run.sh": script + "\nhive -e \"$s\""}); len(reading.Skipped) == 0 {
				t.Error("nothing is listed as skipped")
			}
		})
	}
}

func FuzzRead(f *testing.F) {
	for _, script := range withOneRun {
		f.Add(script)
	}
	for _, c := range withManyRuns {
		f.Add(c.script)
	}
	f.Fuzz(func(t *testing.T, script string) {
		file, reading := readScript(withLibraries("# hadvise hive\n" + script))
		spans := reading.Secrets
		for _, call := range reading.Calls {
			spans = append(spans, call.At)
			if text := host.Script(call, file.File, file.File); call.Script == "" {
				spans = append(spans, text.Written(text.Whole()).Span)
				text.WrittenEdit(source.Replace(source.Span{End: len(text.Text) / 2}, "x"))
			}
		}
		for _, skip := range reading.Skipped {
			spans = append(spans, skip.Span)
		}
		for _, comment := range reading.Comments {
			spans = append(spans, comment.Span, comment.Covers)
		}
		for _, span := range spans {
			if !file.Whole().Contains(span) || span.Start > span.End {
				t.Errorf("%v lies outside the file", span)
			}
		}
	})
}
