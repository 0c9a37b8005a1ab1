package shell

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"hadvise/sqlsets/host"
	"hadvise/sqlsets/host/hosttest"
	"hadvise/sqlsets/source"
)

// standIns are the programs that the scripts find. The client appends the text that it gets, and a NUL, to $GOT.
var standIns = map[string]string{
	"hive":    standInClient,
	"beeline": standInClient,
	"ssh":     "#!/bin/bash\nshift\nif [ $# = 0 ]; then exec bash; fi\nexec bash -c \"$*\"\n",
	"su":      "#!/bin/bash\nexec bash -c \"${@: -1}\"\n",
	"sudo":    "#!/bin/bash\nshift 2\nexec \"$@\"\n",
}

const standInClient = `#!/bin/bash
{
  while [ $# -gt 0 ]; do
    case $1 in
      -e) printf '%s\0' "$2"; exit ;;
      -e*) printf '%s\0' "${1#-e}"; exit ;;
      -f) cat "$2"; printf '\0'; exit ;;
    esac
    shift
  done
  cat; printf '\0'
} >> "$GOT"
`

// runByBash returns the texts that real bash hands to the stand-in client.
func runByBash(t *testing.T, bin string, files map[string]string) []string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	bash := exec.CommandContext(t.Context(), "bash", "run.sh")
	bash.Dir, bash.Env = dir, []string{"PATH=" + bin + ":" + os.Getenv("PATH"), "GOT=" + filepath.Join(dir, "got")}
	if output, err := bash.CombinedOutput(); err != nil {
		t.Fatalf("bash: %v\n%s\n%s", err, output, files["run.sh"])
	}
	got, err := os.ReadFile(filepath.Join(dir, "got"))
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSuffix(string(got), "\x00"), "\x00")
}

func standInFolder(t *testing.T) string {
	t.Helper()
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("there is no bash")
	}
	bin := t.TempDir()
	for name, text := range standIns {
		if err := os.WriteFile(filepath.Join(bin, name), []byte(text), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	return bin
}

func readScript(files map[string]string) (host.File, host.Reading) {
	file := hosttest.File("run.sh", files)
	reading, _ := read(file)
	return file, reading
}

func textsOf(reading host.Reading) (texts []string) {
	for _, call := range reading.Calls {
		texts = append(texts, call.Text.String())
	}
	return texts
}

// The scripts take no input, so each has one run. The first MARK in a script is where an edit goes.
var withOneRun = map[string]string{
	"escapes":             `db=dw; hive -e "select split(x,'\\\\|'), \"a\", \` + "`d\\`" + `, '\$.id', '\d' MARK from $db.t"`,
	"no blank after -e":   `hive -S -e"select MARK from t"`,
	"quotes reopened":     `DB=dw; sql="insert into table "$DB".t select 'a' "'MARK from '"${DB}"_x.u; hive -e "$sql"`,
	"single quotes":       `hive -e 'select "$a", '\''b'\'', \n MARK from t'`,
	"dollar quotes":       `hive -e $'select \'a\'\n\tMARK from t'`,
	"continued lines":     "hive \\\n -e \"select a, \\\n  b MARK \\\nfrom t\" \\\n >/dev/null",
	"command in variable": `h="hive -S"; X=1 $h -e "select MARK from t"`,
	"built in steps":      `s="select MARK from a"; s=${s}" union all select 2"; s+=" from b"; hive -e "$s"`,
	"here-document":       "t=x\nhive <<EOF\nselect \"a\", '\\$b', \\`c\\`, '\\\\', \\\" MARK \\\nfrom $t;\nEOF\n",
	"quoted delimiter":    "hive <<'E'\nselect `a`, '$b\\\\' MARK from t;\nE\n",
	"tabs":                "if true; then\n\thive <<-E\n\t\tselect MARK\n\t  from t;\n\tE\nfi\n",
	"unclosed document":   "hive <<EOF\nselect MARK from t;\n",
	"here-string":         `hive <<< "select MARK from t;"`,
	"block comment":       ":<<!\nhive -e \"select 1 from gone\"\n!\nhive -e \"select MARK from t\"",
	"echo":                `echo "use a;" "select MARK from t;" | hive`,
	"echo -e":             `echo -e "use a;\nselect '\\\\\\\\' MARK from t;" | beeline -u jdbc:hive2://h`,
	"printf":              `printf 'select 5 %% 2 MARK from %s;\n' t | hive; printf -v s "select %s from %s" a b; hive -e "$s"`,
	"cat into pipe":       "cat <<E | hive\nselect MARK from t;\nE\n",
	"cat captured":        "sql=$(cat <<E\nselect (a) MARK from t;\n\nE\n)\nhive -e \"$sql\"",
	"read -d":             "read -r -d '' sql <<'E'\n  select '\\n' MARK from t;\nE\nhive -e \"$sql\"",
	"temporary file":      "f=q.tmp\necho 'use a;' > $f\ncat >> $f <<E\nselect MARK from t;\nE\n{ echo 'select 2;'; echo 'select 3;'; } >> $f\nhive -f $f",
	"process":             `hive -f <(echo "select MARK from t")`,
	"wrapper":             `run() { local q=$1; shift; [ -z "$q" ] && return; hive -e "use $1; $q"; }; q=x; run "select MARK from t" dw; run "select 2 from $q" ods`,
	"wrapper of options":  `bl() { beeline -u x "$@"; }; bl -e "select MARK from t"`,
	"function prints":     `columns() { echo "a, MARK b"; }; hive -e "select ` + "`columns`" + ` from t"`,
	"known case":          `f() { case $1 in a|b) s="select MARK from a";; c*) s="select 1 from c";; esac; hive -e "$s"; }; f b; f cd`,
	"loop":                `s=; for t in a b; do if [ -z "$s" ]; then s="select MARK from $t"; else s="$s union all select 1 from $t"; fi; done; hive -e "$s"`,
	"loop of calls":       `ts="a b c"; for t in $ts; do [[ $t == b ]] && continue; hive -e "drop table $t"; done`,
	"arrays":              `q=("select MARK from a" "select 2 from b"); q+=("select 3 from c"); for s in "${q[@]}"; do hive -e "$s"; done; hive -e "${q[1]} limit ${#q[@]}"`,
	"array of words":      `c=(hive -S --hivevar "a=b c"); "${c[@]}" -e "select MARK from t"`,
	"keys":                `declare -A m; m[a]="select MARK from a"; for k in "${!m[@]}"; do hive -e "${m[$k]} $k"; done`,
	"indirection":         `a_sql="select MARK from a"; n=a_sql; hive -e "${!n}"; eval "s=\$$n"; hive -e "$s limit 1"`,
	"expansions":          `d=2024-01-31; t=a.b.c; hive -e "select ${d:0:4}, ${d//-/}, ${t#*.}, ${t##*.}, ${t%.*}, ${t%%.*}, ${t^^}, ${d: -2} MARK from t"`,
	"empty but set":       `x=; hive -e "select ${x-a}${x:-b}${x+c}${x:+d} MARK from t"`,
	"password asked for":  `beeline -n etl -p -e "select MARK from t"`,
	"placeholder":         `s="select MARK from @T@"; hive -e "${s/@T@/orders}"`,
	"captured":            "n=$(hive -e \"select MARK from t\" | tail -1); m=`hive -e \"select \\\\\\`a\\\\\\` from u\"`",
	"eval":                `c="hive -e \"select '\\\$a' MARK from t\""; eval "$c"`,
	"sh -c":               `export t=orders; bash -c 'hive -e "select MARK from $t"'`,
	"options before -c":   `bash -euo pipefail -c 'hive -e "select MARK from t"'; bash --norc -cx 'hive -e "select 2 from $1"' name u`,
	"sh -s":               "bash -s orders <<'E'\nhive -e \"select MARK from $1\"\nE\n",
	"ssh":                 `t=orders; ssh edge "hive -e \"select '\\\\d' MARK from $t\""`,
	"ssh with input":      "ssh edge <<E\nhive -e \"select \\\\\\$a MARK from t\"\nE\n",
	"su":                  `su - etl -c "hive -e 'select MARK from t'"`,
	"sudo":                `sudo -u hive hive -e "select MARK from t"; nohup timeout 9 hive -e "select 2" >/dev/null 2>&1`,
	"library":             `. ./lib.sh; run_sql "select MARK from $ORDERS"`,
	"other script":        `bash ./hql.sh "select MARK from t"`,
	"other encoding":      "# \xd6\xd0\xce\xc4\nt=a; hive -e \"select '$t\xd6\xd0' MARK from t\"",
}

func withLibraries(script string) map[string]string {
	return map[string]string{
		"run.sh": script + "\n",
		"lib.sh": "ORDERS=dw.orders\nrun_sql() { hive -e \"set a=b; $1\"; }\n",
		"hql.sh": "hive -e \"$1\"\n",
	}
}

func TestTextsAreThoseThatBashHandsOver(t *testing.T) {
	bin := standInFolder(t)
	const awkward = "`k`, \"a\\b\", '$x %s!'\n"
	for name, script := range withOneRun {
		t.Run(name, func(t *testing.T) {
			files := withLibraries(script)
			file, reading := readScript(files)
			before := runByBash(t, bin, files)
			if diff := cmp.Diff(before, textsOf(reading)); diff != "" || len(reading.Skipped) > 0 {
				t.Fatalf("skipped %v; -bash +ours:\n%s", reading.Skipped, diff)
			}
			at := strings.Index(before[0], "MARK")
			if at < 0 {
				return
			}
			edit, ok := reading.Calls[0].Text.Edit(file.File, source.Replace(source.Span{Start: at, End: at + len("MARK")}, awkward))
			if !ok {
				t.Fatal("the edit does not map back")
			}
			files["run.sh"] = file.Apply(file.Whole(), []source.Edit{edit})
			after := runByBash(t, bin, files)
			if want := strings.Replace(before[0], "MARK", awkward, 1); after[0] != want {
				t.Errorf("after the edit bash hands over\n%s\nwant\n%s", after[0], want)
			}
			if _, again := readScript(files); !cmp.Equal(after, textsOf(again)) {
				t.Errorf("after the edit, -bash +ours:\n%s", cmp.Diff(after, textsOf(again)))
			}
		})
	}
}

func TestLineEndsAndByteOrderMarksChangeNoText(t *testing.T) {
	for name, script := range withOneRun {
		_, plain := readScript(withLibraries(script))
		_, saved := readScript(withLibraries(source.BOM + strings.ReplaceAll(script+"\n", "\n", "\r\n")))
		words := func(reading host.Reading) []string { return strings.Fields(strings.Join(textsOf(reading), " | ")) }
		if diff := cmp.Diff(words(plain), words(saved)); diff != "" {
			t.Errorf("%s, -LF +CRLF:\n%s", name, diff)
		}
	}
}
