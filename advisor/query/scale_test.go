package query_test

import (
	"fmt"
	"strings"
	"testing"

	"hadvise/advisor/catalog"
	"hadvise/advisor/query"
	"hadvise/advisor/session"
	"hadvise/sqlsets"
	"hadvise/sqlsets/source"
)

// repeat joins n copies of a format, each given its number and the one before.
func repeat(n int, format, separator string) string {
	parts := make([]string, n)
	for i := range parts {
		parts[i] = strings.NewReplacer("#", fmt.Sprint(i+1), "@", fmt.Sprint(i)).Replace(format)
	}
	return strings.Join(parts, separator)
}

func chain(n int, step string) string {
	return fmt.Sprintf("with c0 as (select * from p), %s select * from c%d where id = 1", repeat(n, "c# as ("+step+")", ", "), n)
}

func TestDoublingIsCutShort(t *testing.T) {
	for name, step := range map[string]string{
		"uses":        "select l.id, r.dt from c@ l join c@ r on l.id = r.id",
		"columns":     "select l.*, r.* from c@ l join c@ r on 1 = 1",
		"expressions": "select id + id as id from c@",
	} {
		q := resolve(t, chain(60, step))
		if !q.Truncated || len(q.Reads) == 0 || len(q.Ops) > 60*5 {
			t.Errorf("%s: truncated %v, with %d reads and %d operators", name, q.Truncated, len(q.Reads), len(q.Ops))
		}
	}
}

func BenchmarkResolve(b *testing.B) {
	shapes := map[string]func(n int) string{
		"columns": func(n int) string {
			return "select " + repeat(n, "f(c#)", ",") + " from t group by " + repeat(n, "f(c#)", ",")
		},
		"branches": func(n int) string {
			return "select * from (" + repeat(n, "select a, # b from t", " union all ") + ") u where a = 1"
		},
		"items": func(n int) string { return "select * from t where a in (" + repeat(n, "#", ",") + ")" },
		"ctes":  func(n int) string { return chain(n, "select id, s from c@ where s <> '#'") },
	}
	for name, build := range shapes {
		for _, n := range []int{1000, 10000} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				stmt, _ := sqlsets.NewReader(source.NewFile("bench.hql", build(n))).Next(nil)
				cat, s := catalog.New(), session.New(session.Any)
				b.ReportAllocs()
				for b.Loop() {
					query.Resolve(stmt.Node, cat, s)
				}
			})
		}
	}
}
