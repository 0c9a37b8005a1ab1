package query_test

import (
	"testing"

	"hadvise/advisor/catalog"
	"hadvise/advisor/query"
	"hadvise/advisor/session"
	"hadvise/sqlsets"
	"hadvise/sqlsets/source"
)

func FuzzResolve(f *testing.F) {
	f.Add("with c as (select *, rank() over (partition by dt order by id) r from p2) select c.*, x from c left join b using (id) where dt between '2024-01-01' and '${day}' and hr in (1, 2)")
	f.Add("from p t lateral view explode(split(s, ',')) e as w insert into p2 partition (dt = 'x', hr) select id, w, count(*) group by id, w with rollup having count(*) > 1 insert overwrite directory '/o' select transform(*) using 'cat'")
	f.Add("select (select max(n) from a where a.id = u.id), ${x} from u where exists (select 1 from b) or s not in (select day from recent) union select * from nest order by 1 limit 2")
	f.Add("merge into p using (select * from a) s on p.id = s.id when matched and n > 1 then update set s = s.s when not matched then insert values (1, 'a', substr(s.s, -1))")
	f.Add("select * from p where `in`(dt) and `=`(dt) and `not`() and like(dt)")
	f.Fuzz(func(t *testing.T, script string) {
		file := source.NewFile("fuzz.hql", schema+script)
		reader, cat, s := sqlsets.NewReader(file), catalog.New(), session.New(session.Any)
		for stmt, ok := reader.Next(nil); ok; stmt, ok = reader.Next(nil) {
			if q := query.Resolve(stmt.Node, cat, s); q != nil {
				checkGraph(t, q, stmt.Span)
			}
			cat = cat.Apply(s.Database(), stmt.Node)
		}
	})
}

// checkGraph checks what the planner relies on.
func checkGraph(t *testing.T, q *query.Query, statement source.Span) {
	t.Helper()
	read := map[*query.Scan]bool{}
	for _, r := range q.Reads {
		read[r.Scan] = true
		r.Matcher()("dt=2024-01-31/hr=9")
		if n := r.PartitionCount(); n.Min > n.Expected || n.Expected > n.Max {
			t.Errorf("partition count %+v", n)
		}
	}
	for id, op := range q.Ops {
		info := op.Info()
		if info.ID != id || !statement.Contains(info.Span) {
			t.Errorf("%T number %d has ID %d and span %v", op, id, info.ID, info.Span)
		}
		for _, input := range info.Inputs {
			if input.Info().ID >= id {
				t.Errorf("%T comes before its input", op)
			}
		}
		if scan, ok := op.(*query.Scan); ok && !read[scan] && !q.Truncated {
			t.Errorf("no sink reads %s", scan.Name)
		}
		query.MaxRows(op)
	}
}
