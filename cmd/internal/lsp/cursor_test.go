package lsp

import (
	"slices"
	"strings"
	"testing"
)

func startWithLogs(t *testing.T) *editor {
	return start(t, "ddl/logs.hql", "-- 😀\n"+logsDDL, "ddl/users.sh", "hive -e \"USE crm; "+withCity+"\"",
		".hadvise.yaml", "profile: hive-3.1\ncatalog: tables.yaml\nhiveconf: {hive.exec.reducers.max: 77}\nvariables: {db: crm}",
		"tables.yaml", "version: 1\ntables:\n  logs: {size: 120GiB, rows: 9000}")
}

func nameFor(text string) string {
	if strings.HasPrefix(text, "hive ") {
		return "a.sh"
	}
	return "a.hql"
}

func TestHover(t *testing.T) {
	e := startWithLogs(t)
	for text, want := range map[string][]string{
		"set hive.exec.redu‸cers.max=5;":                 {"Value: `5`, from `a.hql:1`", "Before this command: `77`", "Default: `1009` (Hive 3.1 default)"},
		"SET mapred.reduce.ta‸sks;":                      {"old name of `mapreduce.job.reduces`", "whole number", "!Value"},
		"SHOW PARTITIONS lo‸gs":                          {"120 GiB"},
		"set fs.s3a.access.k‸ey;":                        {"Default: empty ("},
		"set fs.s3a.secret.k‸ey=hunter2hunter2;":         {"****", "!hunter2"},
		"set my.u‸rl=jdbc:mysql://h/d?password=hunter2;": {"my.url", "!hunter2"},
		"set mapred.job.na‸me=[a](b) `<img>`;":           {"takes text", "`` [a](b) `<img>` ``"},
		"hive -e \"set hive.map‸.aggr=false\"":           {"Value: `false`", "Default: `true`"},

		"SELECT date_a‸dd(day, 1) FROM logs":      {"built-in function", "→ date`", "This call returns `date`"},
		"SELECT id, COUNT‸(url FROM":              {"aggregate"},
		"SELECT array_appe‸nd(tags, 1) FROM logs": {"Hive 3.1 lacks it"},

		"SELECT u‸rl FROM logs":                                      {"`url`: `string`", "column of `logs`"},
		"SELECT 1 FROM logs l WHERE l.‸day = ":                       {"partition column"},
		"SELECT l.who.a‸ge FROM logs l":                              {"`age`: `int`"},
		"SELECT count(*) AS n FROM logs ORDER BY ‸n":                 {"`n`: `bigint`"},
		"SELECT size(tags) AS u‸rl FROM logs":                        {"`url`: `int`"},
		"WITH r AS (SELECT id > 0 big FROM logs) SELECT b‸ig FROM r": {"`big`: `boolean`"},
		"SELECT ta‸g FROM logs LATERAL VIEW explode(tags) v AS tag":  {"`tag`: `string`"},
		"INSERT INTO logs PARTITION (d‸ay='1') SELECT 1":             {"partition column"},
		"hive -e \"SELECT \\\"😀\\\", ci‸ty FROM crm.users\"":         {"`city`: `string`"},
		"SELECT id FROM lo‸gs":                                       {"120 GiB, 9,000 rows", "`day string`", "`id bigint`"},
		"SELECT ‸l.id FROM logs l":                                   {"120 GiB"},
		"SELECT 1 FROM logs, ${db}.us‸ers":                           {"size of `crm.users` is unknown", "`city string`"},
		"SELECT 'u‸rl' FROM logs":                                    nil, "SELECT 1 -- set hive.map‸.aggr=true": nil, "SELECT abs‸ent FROM logs": nil,
	} {
		var got *hover
		if e.ask("hover", nameFor(text), text, &got); got == nil || want == nil {
			if got != nil || want != nil {
				t.Errorf("%s: got %+v, want %q", text, got, want)
			}
			continue
		}
		holds(t, text, got.Contents.Value, want...)
	}
}

func TestCompletion(t *testing.T) {
	e := startWithLogs(t)
	for text, want := range map[string]string{
		"set hive.exec.par‸":                                                            "hive.exec.parallel !hive.map.aggr",
		"SELECT 1;\nset ‸\nSELECT 2;":                                                   "hive.map.aggr tez.grouping.min-size !count",
		"set hiveconf:hive.exec.‸":                                                      "hive.exec.parallel",
		"set hive.execution.engine=‸":                                                   "mr tez !true",
		"set hive.map.aggr = f‸;":                                                       "false !true",
		"hive -e \"set hive.map.ag‸\"":                                                  "hive.map.aggr",
		"SELECT regexp_‸":                                                               "regexp_replace !count",
		"SELECT array_‸":                                                                "array_contains !array_append",
		"SELECT ‸ FROM logs":                                                            "id url day `user` count !city",
		"SELECT l.‸ FROM logs l JOIN crm.users u":                                       "id url !city !count",
		"SELECT id, count(u.‸ FROM logs l JOIN ${db}.users AS u ON":                     "city !url",
		"SELECT 1 FROM logs, crm.users WHERE id = 1 AND CI‸":                            "city !url",
		"SELECT url, count(*) hits FROM logs GROUP BY url ORDER BY ‸":                   "hits url",
		"SELECT id + 1 next FROM logs WHERE ‸":                                          "id !next",
		"SELECT who.‸ FROM logs":                                                        "name age !id",
		"SELECT extract(year FROM d‸) FROM logs":                                        "day",
		"SELECT 1 FROM logs UNION ALL SELECT ‸ FROM crm.users":                          "city !url",
		"SELECT x.‸ FROM (SELECT url AS page FROM logs) x WHERE":                        "page !url",
		"SELECT 1 FROM (SELECT ‸ FROM crm.users) x JOIN logs":                           "city !url",
		"SELECT 1 FROM logs l WHERE EXISTS (SELECT 1 FROM crm.users WHERE l.‸":          "url !city",
		"WITH a AS (SELECT url page FROM logs), b AS (SELECT * FROM a) SELECT ‸ FROM b": "page !url",
		"SELECT ‸ FROM logs LATERAL VIEW explode(tags) v AS tag":                        "tag url",
		"CREATE TABLE own (mine INT);\nFROM own INSERT INTO logs SELECT m‸":             "mine max",
		"UPDATE crm.users SET c‸":                                                       "city !hive.cbo.enable",
		"hive -e \"SELECT us‸ FROM logs\"":                                              "\\`user\\`",
		"SELECT 1 FROM ‸":                                                               "!count",
		"SELECT 'u‸' FROM logs":                                                         "!url",
		"SELECT 1 -- ‸\nFROM logs":                                                      "!url",
	} {
		var list completionList
		e.ask("completion", nameFor(text), text, &list)
		for wanted := range strings.FieldsSeq(want) {
			wanted, unwanted := strings.CutPrefix(wanted, "!")
			if slices.ContainsFunc(list.Items, func(item completionItem) bool { return item.TextEdit.NewText == wanted }) == unwanted {
				t.Errorf("%s: offers %s: %t, among %d", text, wanted, unwanted, len(list.Items))
			}
		}
	}
	var list completionList
	e.ask("completion", "a.hql", "SELECT '😀'; set hive.exec.paral‸=true", &list)
	if got := applied("SELECT '😀'; set hive.exec.paral=true", []textEdit{list.Items[0].TextEdit}); got != "SELECT '😀'; set hive.exec.parallel=true" {
		t.Errorf("the first item gives %s", got)
	}
}

func TestDefinition(t *testing.T) {
	e := startWithLogs(t)
	const own, cte = "CREATE TABLE logs (a INT);\nINSERT INTO lo‸gs SELECT 1", "WITH logs AS (SELECT 1) SELECT * FROM lo‸gs"
	inDDL := []location{{e.uri("ddl/logs.hql"), placeOf("-- 😀\n"+logsDDL, "logs")}}
	for text, want := range map[string][]location{
		"SELECT * FROM LO‸GS WHERE":          inDDL,
		"hive -e 'SELECT ‸l.id FROM logs l'": inDDL,
		"SELECT * FROM ${db}.‸users":         {{e.uri("ddl/users.sh"), placeOf("hive -e \"USE crm; "+withCity, "users")}},
		own:                                  {{e.uri("a.hql"), placeOf(own, "logs")}},
		cte:                                  {{e.uri("a.hql"), placeOf(cte, "logs")}},
		"SELECT * FROM other.us‸ers":         nil,
		"SELECT lo‸gs FROM crm.users":        nil,
	} {
		var got []location
		if e.ask("definition", nameFor(text), text, &got); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
		e.notify("textDocument/didClose", e.about(nameFor(text)))
	}
}
