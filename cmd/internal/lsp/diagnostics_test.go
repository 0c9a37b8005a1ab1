package lsp

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	logsDDL = "CREATE TABLE logs (id BIGINT, url STRING, tags ARRAY<STRING>, who STRUCT<name:STRING,age:INT>, `user` INT) PARTITIONED BY (day STRING) STORED AS ORC;"
	// readsCity has a finding as long as the table is known, and lacks the column.
	readsCity             = "SELECT city FROM users;"
	withCity, withoutCity = "CREATE TABLE users (id INT, city STRING);", "CREATE TABLE users (id INT);"
)

func TestFindingsLieWhereTheEditorCounts(t *testing.T) {
	e := start(t)
	for name, text := range map[string]string{
		"emoji.hql":  "SELECT '😀é日本', a FROM t WHERE a = NULL;",
		"crlf.hql":   "-- 😀\r\nSELECT a\r\nFROM t WHERE a = NULL\r\n",
		"bom.hql":    "\uFEFFSELECT a FROM t WHERE a = NULL;",
		"a b/%é.sql": "SELECT a FROM t WHERE a = NULL;",
		"untitled:1": "SELECT a FROM t WHERE a = NULL;",
		"job.sh":     "echo 😀; hive -e \"SELECT \\\"x\\\" FROM t WHERE a = NULL\"\n",
		"job.py":     "from pyhive import hive\nhive.connect().cursor().execute('SELECT \"😀\" FROM t WHERE a = NULL')\n",
	} {
		found := e.open(name, text)
		if e.expect(found, "null-comparison"); found[0].Range != placeOf(text, "a = NULL") {
			t.Errorf("%s: at %v, want %v", name, found[0].Range, placeOf(text, "a = NULL"))
		}
	}
}

func TestSilentWithoutHiveQL(t *testing.T) {
	e := start(t, ".hadvise.yaml", "exclude: [old/]\ncatalog: missing.yaml\n")
	for name, text := range map[string]string{"a.py": "print('select from')", "a.sh": "ls -l", "pom.xml": "<project/>", "a.yaml": "select: a", "old/a.hql": "SELECT FROM"} {
		e.expect(e.open(name, text))
	}
}

func TestIncrementalEditsKeepTheText(t *testing.T) {
	e, random := start(t), rand.New(rand.NewPCG(3, 4))
	const query = "\nSELECT '😀', a FROM t WHERE a = NULL;"
	comment := []rune{}
	e.open("a.hql", "/**/"+query)
	for range 100 {
		var changes []object
		for range 3 {
			from := random.IntN(len(comment) + 1)
			to := min(from+random.IntN(3), len(comment))
			typed := []string{"", "😀", "é", "\n", "ab\n日"}[random.IntN(5)]
			changes = append(changes, object{"text": typed, "range": textRange{endOf("/*" + string(comment[:from])), endOf("/*" + string(comment[:to]))}})
			comment = []rune(string(comment[:from]) + typed + string(comment[to:]))
		}
		e.sendChanges("a.hql", changes...)
		found, want := e.diagnostics("a.hql"), placeOf("/*"+string(comment)+"*/"+query, "a = NULL")
		if len(found) == 0 || found[len(found)-1].Range != want {
			t.Fatalf("after %q: got %+v, want one at %v", string(comment), found, want)
		}
	}
}

func TestFollowsTheDDLOfOtherBuffers(t *testing.T) {
	e := start(t, ".hadvise.yaml", "", "ddl/users.hql", withoutCity)
	e.expect(e.open("a.hql", readsCity), "unknown-column")
	e.open("ddl/users.hql", withCity)
	e.expect(e.diagnostics("a.hql"))
	e.change("ddl/users.hql", withoutCity)
	e.expect(e.diagnostics("a.hql"), "unknown-column")
	e.change("ddl/users.hql", "")
	e.expect(e.diagnostics("a.hql"))

	e.open("untitled:1", withoutCity)
	e.expect(e.change("a.hql", readsCity))
	e.open("new/unsaved.sh", "hive -e '"+withoutCity+"'")
	e.expect(e.diagnostics("a.hql"), "unknown-column")
	e.notify("textDocument/didClose", e.about("new/unsaved.sh"))
	e.expect(e.diagnostics("a.hql"))
	e.notify("textDocument/didClose", e.about("ddl/users.hql"))
	e.expect(e.diagnostics("a.hql"), "unknown-column")
}

func TestFollowsTheJobsOfAnUnsavedHost(t *testing.T) {
	const job = "hive --hivevar name=NAME -f ddl.hql"
	e := start(t, ".hadvise.yaml", "", "ddl.hql", "CREATE TABLE ${name} (id INT);", "job.sh", strings.Replace(job, "NAME", "users", 1))
	e.expect(e.open("a.hql", readsCity), "unknown-column")
	e.open("job.sh", strings.Replace(job, "NAME", "others", 1))
	e.expect(e.diagnostics("a.hql"))
	e.change("job.sh", strings.Replace(job, "NAME", "users", 1))
	e.expect(e.diagnostics("a.hql"), "unknown-column")
}

func TestFollowsTheDisk(t *testing.T) {
	e := start(t, ".hadvise.yaml", "", "users.hql", withCity)
	changed := func(name string) []diagnostic {
		e.notify("workspace/didChangeWatchedFiles", object{"changes": []object{{"uri": e.uri(name), "type": 2}}})
		return e.diagnostics("a.hql")
	}
	saved := func(name, text string) []diagnostic {
		e.write(name, text)
		return changed(name)
	}
	e.expect(e.open("a.hql", readsCity))
	e.expect(saved("users.hql", withoutCity), "unknown-column")
	if err := os.Remove(filepath.Join(e.folder, "users.hql")); err != nil {
		t.Fatal(err)
	}
	e.expect(changed("users.hql"))
	e.expect(saved("new/users.sql", withoutCity), "unknown-column")
	e.expect(saved(".hadvise.yaml", "rules: {unknown-column: off}"))

	found := saved(".hadvise.yaml", "\nprofil: any")
	e.expect(found, "")
	holds(t, "a broken config", found[0].Message, ".hadvise.yaml:2", `"profile"`)
	e.await(func(m received) bool { return m.Method == "window/showMessage" })
	holds(t, "a missing catalog", saved(".hadvise.yaml", "catalog: tables.yaml")[0].Message, "tables.yaml")
	e.expect(saved("tables.yaml", "version: 1\ntables: {}"), "unknown-column")

	e.open(".hadvise.yaml", "rules: {unknown-column: off}")
	e.expect(e.diagnostics("a.hql"))
}

func TestFollowsTheCatalogAfterOtherChanges(t *testing.T) {
	catalog := func(columns string) string { return "version: 1\ntables:\n  users: {columns: [" + columns + "]}" }
	e := start(t, ".hadvise.yaml", "catalog: tables.yaml", "tables.yaml", catalog("id int"))
	e.expect(e.open("a.hql", readsCity), "unknown-column")
	e.open("b.hql", "")
	e.change("b.hql", "SELECT 1")
	e.expect(e.change("a.hql", readsCity), "unknown-column")
	e.write("tables.yaml", catalog("id int, city string"))
	e.notify("workspace/didChangeWatchedFiles", object{"changes": []object{{"uri": e.uri("tables.yaml"), "type": 2}}})
	e.expect(e.change("a.hql", readsCity))
}

func TestFollowsInitAndSourcedScripts(t *testing.T) {
	e := start(t, ".hadvise.yaml", "init: [init.hql]", "init.hql", "SELECT FROM;", "vars.inc", "set hivevar:v=1;")
	found := e.open("a.hql", "source vars.inc;\nSELECT ${v} FROM (SELECT 1 a) t;")
	e.expect(found, "")
	holds(t, "a broken init script", found[0].Message, "init.hql:1")
	e.open("init.hql", "")
	e.expect(e.diagnostics("a.hql"))
	e.open("vars.inc", "set hivevar:v=b;")
	e.expect(e.diagnostics("a.hql"), "unknown-column")
}

func TestFollowsTheDiskWithoutBeingTold(t *testing.T) {
	e := start(t, "users.hql", withCity) // There is no config, so the editor's folder is the project.
	e.expect(e.open("a.hql", readsCity))
	e.write("users.hql", withoutCity)
	e.expect(e.diagnostics("a.hql"), "unknown-column")
}

func TestFollowsDbtMacrosInBuffers(t *testing.T) {
	const macro = "{% macro known(c) %}{{ c }} IS NOT NULL{% endmacro %}"
	e := start(t, ".hadvise.yaml", "", "dbt_project.yml", "name: shop", "macros/known.sql", macro, "models/m.sql", "")
	e.expect(e.open("models/m.sql", "SELECT a FROM t WHERE {{ known('a') }}"))
	e.open("macros/known.sql", macro)
	e.change("macros/known.sql", strings.Replace(macro, "IS NOT", "<>", 1))
	e.expect(e.diagnostics("models/m.sql"), "null-comparison")
}
