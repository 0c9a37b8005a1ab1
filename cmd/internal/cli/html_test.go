package cli_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"hadvise/sqlsets/fixture"
)

// webPage is what a browser would make of a report.
type webPage struct {
	elements []*html.Node
	byID     map[string]*html.Node
}

// readPage parses a page, and checks that it stands alone and that each of its links leads somewhere.
func readPage(t *testing.T, source string) webPage {
	t.Helper()
	root, err := html.Parse(strings.NewReader(source))
	if err != nil {
		t.Fatal(err)
	}
	p := webPage{byID: map[string]*html.Node{}}
	for node := range root.Descendants() {
		if node.Type != html.ElementNode {
			continue
		}
		if id := attribute(node, "id"); p.byID[id] != nil {
			t.Errorf("two elements have the id %s", id)
		} else if id != "" {
			p.byID[id] = node
		}
		if p.elements = append(p.elements, node); slices.Contains([]string{"script", "img", "iframe", "object", "base", "form"}, node.Data) {
			t.Errorf("the page has a <%s>", node.Data)
		}
	}
	for _, node := range p.elements {
		for _, a := range node.Attr {
			id, local := strings.CutPrefix(a.Val, "#")
			if strings.HasPrefix(a.Key, "on") || a.Key == "src" || a.Key == "href" && a.Val != "data:," && (!local || p.byID[id] == nil) {
				t.Errorf("<%s %s=%q> leads nowhere, or off the page", node.Data, a.Key, a.Val)
			}
		}
	}
	return p
}

func attribute(node *html.Node, name string) string {
	for _, a := range node.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

func textOf(node *html.Node) (text string) {
	for inner := range node.Descendants() {
		if inner.Type == html.TextNode {
			text += inner.Data
		}
	}
	return text
}

func (p webPage) withClass(class string) []*html.Node {
	return slices.DeleteFunc(slices.Clone(p.elements), func(node *html.Node) bool { return attribute(node, "class") != class })
}

func TestAPageLinksTheBottleneckToItsClause(t *testing.T) {
	inFolder(t, "a.hql", "SELECT 1; SELECT 2;\nINSERT OVERWRITE TABLE sorted\nSELECT k, count(*) n FROM logs\nGROUP BY k, v\nORDER BY n;\nSELECT k FROM logs\nORDER BY k;")
	out := invoke(t, "a.hql", "--format", "html", "--size", "logs=1TiB", "--profile", "hive-3.1").is(0).stdout
	p := readPage(t, out)
	marked := p.withClass("stage bottleneck")
	if len(marked) != 2 || len(p.withClass("stage")) != 1 {
		t.Fatalf("want 3 stages, of which one in each plan is marked:\n%s", out)
	}
	holds(t, textOf(p.byID[attribute(marked[1], "href")[1:]]), "ORDER BY k;")
	if strings.Index(out, "Findings by rule") > strings.Index(out, "<svg") {
		t.Error("the overview does not come first")
	}
	only := invoke(t, "a.hql", "--format", "html", "--size", "logs=1TiB", "--summary").is(0, "Findings by rule", "!<svg")
	readPage(t, only.stdout)
}

func TestAPageKeepsTextAsTextAndSecretsMasked(t *testing.T) {
	const hostile = `</code></style><script>alert(1)</script><img src=x onerror=alert(1)>`
	inFolder(t,
		"etl/<b onclick=x>\"a.hql", "set fs.s3a.secret.key=Zx81hunter; set hive.exec.paralel=true;\nSELECT aes_decrypt(v, 'k3y-0f-the-day'), -- "+hostile+"\n"+
			"`<script>`, '\xb5\xb5' FROM `</svg><script>` WHERE a = NULL GROUP BY `<script>`, v;",
		"etl/binary.hql", "\x00\x01password=Zx81hunter",
		"etl/skipped<i>.sql", mysqlTable)
	out := invoke(t, "etl", "--format", "html", "--min-severity", "info").is(2, "!Zx81hunter", "!k3y-0f-the-day", "!\xb5", "****")
	holds(t, textOf(readPage(t, out.stdout).elements[0]), hostile, `<b onclick=x>"a.hql`, "skipped<i>.sql", "hive.exec.paralel")
}

func TestADiagnosisAsAPage(t *testing.T) {
	log, script := fixture.Path("examples/diagnose/run.log"), fixture.Path("examples/diagnose/buyers.hql")
	p := readPage(t, invoke(t, "diagnose", log, log, "--script", script, "--format", "html").is(0, "long-tail", "a join on coalesce(o.user_id, 0)").stdout)
	if bars := len(p.withClass("bar")); bars != 4 {
		t.Errorf("got %d bars for two logs of two stages", bars)
	}
	if page := textOf(p.elements[0]); strings.Index(page, "Logs") > strings.Index(page, "Stages") || !strings.Contains(page, "Logs") {
		t.Error("the list of logs does not come first")
	}
}

func TestAPageDrawsEveryStatementOfANight(t *testing.T) {
	inFolder(t, "night.log", strings.Repeat(skewedRun, 25))
	p := readPage(t, invoke(t, "diagnose", "night.log", "--format", "html").is(0).stdout)
	if rows := strings.Count(textOf(p.withClass("timeline statements")[0]), "log line"); rows != 25 {
		t.Errorf("the timeline has %d of 25 statements", rows)
	}
}

func TestAPageMarksEachFindingOfALine(t *testing.T) {
	const line = "SELECT a FROM t WHERE a = NULL AND aes_decrypt(v, 'k3y-0f-the-day') > 0 AND b <> NULL;"
	inFolder(t, "a.hql", line)
	out := invoke(t, "a.hql", "--format", "html").is(0, ">a = NULL</mark>", ">b &lt;&gt; NULL</mark>").stdout
	holds(t, textOf(readPage(t, out).elements[0]), strings.Replace(line, "k3y-0f-the-day", "****", 1))
}

func TestAPageCountsTheStagesOfACrowdedLine(t *testing.T) {
	inFolder(t, "a.hql", "SELECT 1 FROM a JOIN b ON a.b = b.k JOIN c ON a.c = c.k JOIN d ON a.d = d.k JOIN e ON a.e = e.k;")
	invoke(t, "a.hql", "--format", "html", "--profile", "hive-3.1").is(0, "<b>4 stages</b>", "!<b>stage 1</b>")
}

func TestAWidePlanFitsThePage(t *testing.T) {
	var branches []string
	for i := range 13 {
		branches = append(branches, fmt.Sprintf("SELECT k, count(*) n FROM t%d GROUP BY k", i))
	}
	inFolder(t, "a.hql", "SELECT k, sum(n) FROM ("+strings.Join(branches, " UNION ALL ")+") u GROUP BY k;")
	places := map[string]bool{}
	for _, stage := range readPage(t, invoke(t, "a.hql", "--format", "html").is(0).stdout).withClass("stage") {
		place, x := attribute(stage.LastChild, "transform"), 0
		if _, err := fmt.Sscanf(place, "translate(%d", &x); err != nil || x > 1000 {
			t.Errorf("a stage lies at %q, beyond the window", place)
		}
		places[place] = true
	}
	if len(places) != 14 {
		t.Errorf("14 stages lie in %d places", len(places))
	}
}

func TestAPageFoldsManyScriptsIntoTheirFolders(t *testing.T) {
	var files []string
	for i := range 60 {
		files = append(files, fmt.Sprintf("etl/team%d/%d.hql", i%3, i), "SELECT a FROM t WHERE a = NULL;")
	}
	inFolder(t, append(files, "etl/top.hql", "SELECT a FROM t WHERE a = NULL;")...)
	p := readPage(t, invoke(t, "etl", "--format", "html").is(0).stdout)
	folders := p.withClass("folder")
	if len(folders) != 3 || len(p.withClass("script")) != 61 {
		t.Fatalf("got %d folders and %d scripts, want 3 and 61", len(folders), len(p.withClass("script")))
	}
	holds(t, textOf(folders[1].FirstChild), "etl/team1/", "20 scripts", "20 warnings")
}

func TestAnUpgradePageLeadsFromACauseToItsScripts(t *testing.T) {
	inFolder(t, "mended.hql", "SELECT time FROM t;", "person.hql", "ADD JAR /tmp/udf.jar;")
	p := readPage(t, upgrade(t, ".", "--format", "html").is(1).stdout)
	causes := p.withClass("places")
	holds(t, textOf(causes[0].Parent), "a name that is now a reserved word", "mended.hql:1", "!person.hql")
	holds(t, textOf(p.withClass("script")[1].FirstChild), "person.hql", "needs a person")
}
