package azkaban_test

import (
	"strings"
	"testing"

	"hadvise/sqlsets/host"
	"hadvise/sqlsets/host/azkaban"
	"hadvise/sqlsets/host/hosttest"
	"hadvise/sqlsets/source"
)

func read(name, text string) (host.File, host.Reading) {
	file := hosttest.File("etl/daily/"+name, map[string]string{
		"etl/daily/" + name: text, "etl/daily/load.hql": "", "etl/all.properties": "db=above\nt=${db}.t\nday=2020-01-01",
		"etl/daily/own.properties": "db=dw", "etl/daily/below/other.properties": "db=below",
	})
	reading, _ := azkaban.Language.Read(file)
	return file, reading
}

func TestJobs(t *testing.T) {
	for text, want := range map[string]string{
		"type=hive\nhive.script=load.hql\nhivevar.t=${t}\nhivevar.d=${day}\nhiveconf.a.b=1":                     "etl/daily/load.hql a.b=1 d=${day} t=dw.t",
		"type=hive\r\nhive.query.02=from ${t}\r\nhive.query.01=select \\\r\n  a":                                "select a\nfrom dw.t\n",
		"type=hive\nhive.query.url=http://example.com/q":                                                        "skipped",
		"type=command\ncommand=echo a\ncommand.1=hive  -e \"select '$a' from ${t}\"\ncommand.3=hive -e 'use b'": "select '$a' from dw.t",
		"type=command\ncommand=hive --hivevar 'a=b c' -f load.hql":                                              "etl/daily/load.hql a=b c",
		"type=spark\ncommand=hive -e 'select 1'":                                                                "",
	} {
		if _, reading := read("a.job", text); hosttest.Describe(reading) != want {
			t.Errorf("%s\n got %q\nwant %q", text, hosttest.Describe(reading), want)
		}
	}
}

const flow = `config: {db: outer, n: 1}
nodes:
  - name: inner
    type: flow
    config: {db: dw}
    nodes:
      - &load {name: a, type: hive, config: {hive.script: load.hql, hivevar.t: "${db}.t${n}"}}
  - <<: *load
  - name: é
    type: command
    config:
      command: >
        hive -e "select a
        from ${db}.u order by b"
`

func TestFlows(t *testing.T) {
	file, reading := read("a.flow", flow)
	if got, want := hosttest.Describe(reading), "etl/daily/load.hql t=dw.t1 | etl/daily/load.hql t=outer.t1 | select a from outer.u order by b"; got != want {
		t.Fatalf("got %q, want %q", got, want)
	}
	text := reading.Calls[2].Text
	start := strings.Index(text.String(), "order by")
	if at := text.Where(source.Span{Start: start, End: start + len("order by")}); file.Slice(at.Span) != "order by" {
		t.Errorf("ORDER BY is at %q", file.Slice(at.Span))
	}
}

func FuzzRead(f *testing.F) {
	f.Add(flow)
	f.Add("nodes: &n [{type: flow, nodes: *n}, {type: flow, nodes: *n}]")
	f.Add("type=command\ncommand=hive -e 'select ${t}'")
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"a.job", "a.flow"} {
			_, reading := read(name, text)
			for _, call := range reading.Calls {
				if call.At.End > len(text) {
					t.Errorf("a call is placed at %v", call.At)
				}
			}
		}
	})
}
