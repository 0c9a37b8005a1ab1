package dbt_test

import (
	"maps"
	"strings"
	"testing"

	"hadvise/sqlsets/host"
	"hadvise/sqlsets/host/dbt"
	"hadvise/sqlsets/host/hosttest"
	"hadvise/sqlsets/source"
)

type files = map[string]string

const (
	settings = "name: p\nprofile: p\n"
	onHive   = "p: {target: dev, outputs: {dev: {type: hive, schema: dw, password: hunter2}}}"
)

// model returns models/m.sql in a project on Hive, which more adds to or overrides.
func model(text string, more files) host.File {
	texts := files{"dbt_project.yml": settings, "profiles.yml": onHive, "models/m.sql": text}
	maps.Copy(texts, more)
	return hosttest.File("models/m.sql", texts)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func describe(file host.File) string {
	reading, _ := dbt.Language.Read(file)
	var parts []string
	for _, call := range reading.Calls {
		parts = append(parts, strings.TrimSpace(strings.TrimSuffix(oneLine(call.Text.String()), ";")))
	}
	for _, skip := range reading.Skipped {
		parts = append(parts, "skipped: "+skip.Reason)
	}
	return strings.ReplaceAll(strings.Join(parts, " | "), "create or replace view", "view")
}

func TestModels(t *testing.T) {
	const bySchema = "{% macro generate_schema_name(custom, node) %}\n{% if target.name == 'dev' %} {{ custom | trim }} {% else %} x {% endif %}{% endmacro %}"
	for _, test := range []struct {
		text string
		more files
		want string
	}{
		{"\uFEFFselect a\r\nfrom {{ source('raw', 't') }};", nil, "view dw.m as select a from raw.t;"},
		{"select '{{ env_var('DAY', 'x') }}', {{ var('n') }}, '{{ target.password }}'", nil, "view dw.m as select '{{ DAY }}', {{ n }}, '{{ target.password }}'"},
		{"select 1 from {{ ref('m') }}", files{"profiles.yml": ""}, "view {{ target.schema }}.m as select 1 from {{ target.schema }}.m"},
		{"select 1 from {{ ref('pkg', 'other') }}", nil, "view dw.m as select 1 from {{ package_schema }}.other"},
		{"select 1 from {{ ref('o') }}", files{"models/o.sql": "{{ config(alias='b', schema='s') }}"}, "view dw.m as select 1 from dw_s.b"},
		{"{{ config(schema='s') }}select 1", files{"macros/n.sql": bySchema}, "view s.m as select 1"},
		{"{{ config(schema='s') }}select 1", files{"macros/n.sql": bySchema, "profiles.yml": ""}, "view {{ schema_name_s }}.m as select 1"},
		{"select {{ var('a') }}", files{"dbt_project.yml": settings + `vars: {a: "{{ var('a') }}"}`}, "view dw.m as select {{ var('a') }}"},
		{"select 1 {% if var('f', '') %}where {{ var('f', '') }}{% endif %}", nil, "view dw.m as select 1 | view dw.m as select 1 {% if f %}where {{ f }}{% endif %}"},
		{"{% do run_query('msck repair table t') %}select 1", nil, "view dw.m as select 1 | msck repair table t"},
		{"{{ config(materialized='custom') }}select {{ dbt_utils.star(ref('m')) }}", nil, "select {{ dbt_utils.star(ref('m')) }}"},
		{"{{ config(materialized='incremental') }}select * from t", nil,
			"create table dw.m__dbt_tmp as select * from t ; insert into dw.m ({{ columns }}) (select {{ columns }} from dw.m__dbt_tmp)"},

		{"{{ config(enabled=false) }}select 1", nil, "skipped: this dbt model is disabled"},
		{"select {% if a %} 1", nil, "skipped: a Jinja block is never closed; add its end tag"},
		{"select 1", files{"profiles.yml": strings.Replace(onHive, "hive", "spark", 1)}, "skipped: its dbt project runs on spark, not on Hive"},
		{"select 1", files{"profiles.yml": "", "requirements.txt": "dbt-snowflake==1.8"}, "skipped: its dbt project runs on snowflake, not on Hive"},
		{"{{ config(partition_by={'field': 'd'}) }}select 1", files{"profiles.yml": ""}, "skipped: its partition_by is written for a dbt adapter other than dbt-hive"},
	} {
		if got := describe(model(test.text, test.more)); got != test.want {
			t.Errorf("%s\n got %s\nwant %s", test.text, got, test.want)
		}
	}
}

func TestOnlyDbtsFoldersAreRead(t *testing.T) {
	texts := files{"a/dbt_project.yml": "model-paths: [sql/]", "a/sql/m.sql": "select 1", "a/models/m.sql": "select 1", "b/sql/m.sql": "select 1"}
	for name := range texts {
		if _, got := dbt.Language.Read(hosttest.File(name, texts)); got != (name == "a/sql/m.sql") {
			t.Errorf("%s is read: %v", name, got)
		}
	}
}

func TestDefinitionsHoldOnlyWhatEveryRunGives(t *testing.T) {
	const table, open = "{{ config(materialized='table') }}", "create table dw.m ({{ columns }})"
	for text, want := range map[string]string{
		"{{ config(materialized='table', partition_by='d') }}with f as (select d, t.a, 1 as b from t) select * from f": "create table dw.m (`a` {{ type }}, `b` {{ type }}) partitioned by (`d` {{ type }})",

		table + "select * from t":                                        open,
		table + "select a, a + 1 from t":                                 open,
		table + "select a, {{ more() }} as b from t":                     open,
		table + "select a {% if var('v', false) %}, b{% endif %} from t": open,
		table + "select a {% for c in unknown %}, b{% endfor %} from t":  open,
		"select a from t": "create or replace view dw.m as select a from t",
		"select a {% if var('v', false) %}, b{% endif %} from t":            ";",
		"{{ config(post_hook='ALTER VIEW v AS SELECT b') }}select a from t": ";",
	} {
		if reading, _ := dbt.Language.Read(model(text, nil)); oneLine(reading.Defines) != want {
			t.Errorf("%s\n got %s\nwant %s", text, oneLine(reading.Defines), want)
		}
	}
}

func TestPlacesAreInTheModel(t *testing.T) {
	file := model("{{ config(materialized='table', pre_hook='set a = 1') }}\nselect {{ f() }} from {{ ref('e') }} order by b", files{
		"macros/f.sql": "{% macro f() %}max(x) as y{% endmacro %}", "models/e.sql": "{{ config(materialized='ephemeral') }}select inside from t",
	})
	reading, _ := dbt.Language.Read(file)
	text := reading.Calls[0].Text
	spanOf := func(word string) source.Span {
		start := strings.Index(text.String(), word)
		return source.Span{Start: start, End: start + len(word)}
	}
	for word, want := range map[string]string{
		"a = 1": "a = 1", "create": "config(materialized='table', pre_hook='set a = 1')", "max": "{{ f() }}", "inside": "ref('e')", "order": "order",
	} {
		if at := text.Where(spanOf(word)); at.File != file.File || file.Slice(at.Span) != want {
			t.Errorf("%s is at %q, want %q", word, at.File.Slice(at.Span), want)
		}
	}
	for replacement, want := range map[string]bool{"sort": true, "; order": false, "{{ x }}": false} {
		if _, got := text.Edit(file.File, source.Replace(spanOf("order"), replacement)); got != want {
			t.Errorf("writing %q is allowed: %v", replacement, got)
		}
	}
}

func FuzzRead(f *testing.F) {
	texts := shop(f)
	for _, name := range []string{"daily", "buyers", "by_country", "archive", "latest"} {
		f.Add(texts["models/marts/"+name+".sql"], texts["dbt_project.yml"])
	}
	f.Add("{{ var('a') }}", "vars: &v {a: [*v, *v]}")
	f.Fuzz(func(t *testing.T, text, settings string) {
		changed := maps.Clone(texts)
		changed["models/marts/m.sql"], changed["dbt_project.yml"] = text, settings
		file := hosttest.File("models/marts/m.sql", changed)
		reading, _ := dbt.Language.Read(file)
		for _, call := range reading.Calls {
			script := host.Script(call, file.File, file.File)
			if at := script.Written(script.Whole()); at.Span.Start > at.Span.End || at.Span.End > len(text) {
				t.Errorf("a call is placed at %v", at.Span)
			}
		}
	})
}
