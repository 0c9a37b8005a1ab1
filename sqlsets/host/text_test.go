package host_test

import (
	"strings"
	"testing"

	"hadvise/sqlsets/host"
	"hadvise/sqlsets/host/hosttest"
	"hadvise/sqlsets/source"
)

func TestEditsMapBackOnlyWhereTextIsWritten(t *testing.T) {
	file := hosttest.File("f", map[string]string{"f": `"a \"b\" $c d" "e"`})
	quote := func(text string) (string, bool) { return strings.ReplaceAll(text, `"`, `\"`), true }
	text := host.Join(
		host.Copy(file.At(1, 3), quote), host.Decoded(`"`, file.At(3, 5), quote), host.Copy(file.At(5, 6), quote), host.Decoded(`"`, file.At(6, 8), quote),
		host.Copy(file.At(8, 9), quote), host.Hole("c", file.At(9, 11)), host.Copy(file.At(11, 13), quote), host.Copy(file.At(16, 17), quote),
	)
	if want := `a "b" ${c} de`; text.String() != want {
		t.Fatalf("the text is %s, want %s", text, want)
	}
	for _, c := range []struct{ old, replacement, want string }{
		{`"b"`, `"x"`, `"a \"x\" $c d" "e"`},
		{`a `, `a "z" `, `"a \"z\" \"b\" $c d" "e"`},
		{`"b" ${c}`, `x ${c}`, `"a x $c d" "e"`},
		{`de`, `de f`, `"a \"b\" $c d" "e f"`},
		{`${c}`, `x`, ""},
		{`de`, `x`, ""},
		{`a `, `a ${c} `, ""},
	} {
		start := strings.Index(text.String(), c.old)
		got := ""
		if edit, ok := text.Edit(file.File, source.Replace(source.Span{Start: start, End: start + len(c.old)}, c.replacement)); ok {
			got = file.Apply(file.Whole(), []source.Edit{edit})
		}
		if got != c.want {
			t.Errorf("%s to %s gives %q, want %q", c.old, c.replacement, got, c.want)
		}
	}
}

func TestFindTakesTheLongestEndingAndThenTheNearest(t *testing.T) {
	project := hosttest.File("a/run.sh", map[string]string{"a/run.sh": "", "a/x.hql": "", "a/sql/x.hql": "", "b/sql/x.hql": "", "b/y.hql": "", "c/y.hql": ""}).Project
	for written, want := range map[string]string{
		"x.hql": "a/x.hql", "../b/y.hql": "b/y.hql", "${dir}/sql/x.hql": "a/sql/x.hql", "/opt/b/sql/x.hql": "b/sql/x.hql", "${dir}/y.hql": "", "z.hql": "",
	} {
		if got, _ := project.Find("a/run.sh", written); got != want {
			t.Errorf("%s is %q, want %q", written, got, want)
		}
	}
}

func TestMentionsOfHive(t *testing.T) {
	for text, want := range map[string]bool{
		"hive": true, "run_HIVE_job": true, "Archive it, then call Hive": true, "BeeLine": true, "load.HQL": true, "chive": true,
		"": false, "h": false, "hiv": false, "ARCHIVE the archive": false, "GraphQL": false,
	} {
		if got := host.MentionsHive(text) || host.MentionsHQL(text); got != want {
			t.Errorf("%q mentions Hive: %v", text, got)
		}
	}
}
