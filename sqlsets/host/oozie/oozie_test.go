package oozie_test

import (
	"fmt"
	"strings"
	"testing"

	"hadvise/sqlsets/host/hosttest"
	"hadvise/sqlsets/host/oozie"
	"hadvise/sqlsets/source"
)

type files = map[string]string

func workflow(body string) string {
	return `<workflow-app xmlns="uri:oozie:workflow:0.5" name="w">` + body + `</workflow-app>`
}

func action(kind, body string) string {
	return fmt.Sprintf(`<action name="a"><%s xmlns="uri:oozie:%[1]s-action:0.2">%s</%[1]s></action>`, kind, body)
}

// with returns an element of properties, which are given as name=value.
func with(element string, pairs ...string) string {
	text := "<" + element + ">"
	for _, pair := range pairs {
		name, value, _ := strings.Cut(pair, "=")
		text += "<property><name>" + name + "</name><value>" + value + "</value></property>"
	}
	return text + "</" + element + ">"
}

// describe lists the calls of app/workflow.xml.
func describe(texts files) string {
	texts["app/load.hql"] = ""
	reading, _ := oozie.Language.Read(hosttest.File("app/workflow.xml", texts))
	return hosttest.Describe(reading)
}

func TestJobsReachTheScript(t *testing.T) {
	load := action("hive", "<script>load.hql</script><param>t=${table}</param><param>d=${day}</param>")
	coordinator := `<coordinator-app xmlns="uri:oozie:coordinator:0.4"><action><workflow><app-path>${base}/app</app-path>` +
		with("configuration", "table=${db}.${site}", "day=${coord:formatTime(coord:nominalTime(), 'yyyy')}") + `</workflow></action></coordinator-app>`
	site := func(name string) string {
		return "<coordinator><app-path>${base}/daily/coordinator.xml</app-path>" + with("configuration", "site="+name) + "</coordinator>"
	}
	parent := func(more string) string {
		return workflow("<action><sub-workflow><app-path>${wf:appPath()}/../app</app-path>" + more + with("configuration", "day=${wf:conf('a.b')}") + "</sub-workflow></action>")
	}
	for want, texts := range map[string]files{
		"app/load.hql t=${table} d=${day}": {"other/job.properties": "table=x"},
		"app/load.hql t=dw.t d=${day}":     {"conf/job.properties": "db=dw\ntable=${db}.t\nday=2015-01-01\noozie.wf.application.path=hdfs://nn/user/${user.name}/app"},
		"app/load.hql t=beside d=${day}":   {"app/job.properties": "table=beside", "app/log4j.properties": "level=INFO"},
		"app/load.hql t=job d=default": {
			"app/workflow.xml":       workflow(with("parameters", "table=parameter", "day=parameter") + load),
			"app/config-default.xml": with("configuration", "table=default", "day=default"), "app/job.properties": "table=job",
		},
		"app/load.hql t=dw.a d=${day} | app/load.hql t=dw.b d=${day}": {
			"daily/coordinator.xml": coordinator, "daily/all.xml": `<bundle-app xmlns="uri:oozie:bundle:0.2">` + site("a") + site("b") + "</bundle-app>",
			"daily/job.properties": "base=wasb://c@a/x\ndb=dw\noozie.bundle.application.path=${base}/daily/all.xml",
		},
		"app/load.hql t=t d=1":        {"top/workflow.xml": parent("<propagate-configuration/>"), "top/job.properties": "table=t\na.b=1\noozie.wf.application.path=/top"},
		"app/load.hql t=${table} d=1": {"top/workflow.xml": parent(""), "top/job.properties": "table=t\na.b=1\noozie.wf.application.path=/top"},
	} {
		if texts["app/workflow.xml"] == "" {
			texts["app/workflow.xml"] = workflow(load)
		}
		if got := describe(texts); got != want {
			t.Errorf("got %s\nwant %s", got, want)
		}
	}
}

func TestActions(t *testing.T) {
	const script = "<script>load.hql</script>"
	global := "<global>" + with("configuration", "a=global", "b=global") + "</global>"
	for body, want := range map[string]string{
		global + action("hive", "<job-xml>own.xml</job-xml>"+with("configuration", "a=own", "oozie.launcher.x=1")+script): "app/load.hql a=own b=global c=file",
		action("hive", "<job-xml>/etc/hive/hive-site.xml</job-xml>"+script):                                               "app/load.hql",

		global + action("hive2", "<jdbc-url>jdbc:hive2://h:10000/dw</jdbc-url>"+script+"<argument>--hiveconf</argument><argument>q=1</argument>"): "app/load.hql q=1 in dw",

		action("hive", "<script>${nameNode}/apps/load.hql</script><param>a=${concat('x', 'y')}</param>"): "app/load.hql a=xy",
		action("hive", "<script>x</script><file>/apps/load.hql#x</file>"):                                "app/load.hql",
		action("hive2", "<query>\n select a &lt; ${n}, <![CDATA[b < '\xd6\xd0']]><!-- c -->\n</query>"):  "select a < ${n}, b < '\xd6\xd0'",
		action("shell", "<exec>hive</exec><argument>-f</argument><argument>load.hql</argument>"):         "app/load.hql",
		action("sqoop", script):                        "",
		action("hive", "<script>${unknown}</script>"):  "",
		action("hive", "<script>missing.hql</script>"): "skipped",
		action("hive", "<script>"):                     "skipped",
	} {
		got := describe(files{
			"app/workflow.xml": "\uFEFF<?xml version='1.0' encoding='GBK'?>" + workflow(body),
			"app/own.xml":      with("configuration", "b=file", "c=file"), "test/hive-site.xml": with("configuration", "d=test"),
		})
		if got != want {
			t.Errorf("%s\n got %s\nwant %s", body, got, want)
		}
	}
}

func TestAFixIsEscaped(t *testing.T) {
	file := hosttest.File("workflow.xml", files{"workflow.xml": workflow(action("hive", "<query>select a &gt; 1, b from t</query>"))})
	reading, _ := oozie.Language.Read(file)
	start := len("select a > 1, ")
	edit, ok := reading.Calls[0].Text.Edit(file.File, source.Replace(source.Span{Start: start, End: start + 1}, "c < 2"))
	if !ok || file.Slice(edit.Span) != "b" || edit.Text != "c &lt; 2" {
		t.Errorf("got %+v, %v", edit, ok)
	}
}

func FuzzRead(f *testing.F) {
	again := "<action><sub-workflow><app-path>/app</app-path></sub-workflow></action>"
	f.Add(workflow(with("parameters", "a=${b}")+action("hive2", "<query>select &#65;${a}</query><param>a=${b}</param>")+again), "b=${a}\noozie.wf.application.path=/app")
	f.Fuzz(func(t *testing.T, text, job string) {
		reading, _ := oozie.Language.Read(hosttest.File("app/workflow.xml", files{"app/workflow.xml": text, "app/job.properties": job}))
		for _, call := range reading.Calls {
			if call.At.End > len(text) {
				t.Errorf("a call is placed at %v", call.At)
			}
		}
	})
}
