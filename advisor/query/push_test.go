package query_test

import (
	"fmt"
	"strings"
	"testing"

	"hadvise/advisor/catalog"
	"hadvise/advisor/estimate"
	"hadvise/advisor/query"
)

func TestPartitionPredicates(t *testing.T) {
	const x, none = "=(dt,x)", "-"
	for _, c := range []struct{ sql, want string }{
		{"select * from p where dt = 'x' and id = 1", x},
		{"select * from p where dt = 'x' or id = 1", none},
		{"select * from p where (dt = 'x' and id = 1) or dt = 'y'", "or(=(dt,x),=(dt,y))"},
		{"select * from p where dt > rand()", none},
		{"select * from recent where day = 'x'", x},
		{"with c as (select substr(dt, 1, 4) y from p) select * from c where y = 'x'", "=(substr(dt,1,4),x)"},
		{"with c as (select * from p) select * from c l join c r on l.id = r.id where l.dt = 'x'", x + " " + none},
		{"select * from (select dt from p union all select dt from p2) t where dt = 'x'", x + " " + x},
		{"select dt from p group by dt having dt = 'x'", x},
		{"select * from (select max(dt) dt from p) t where dt = 'x'", none},
		{"select * from (select dt from p group by dt with rollup) t where dt = 'x'", none},
		{"select * from (select * from p limit 5) t where dt = 'x'", none},
		{"select * from (select dt, rank() over (partition by dt order by id) r from p) t where dt = 'x'", x},
		{"select * from (select dt, rank() over (partition by id order by s) r from p) t where dt = 'x'", none},
		{"select * from p lateral view explode(array(1)) e as c where dt = 'x' and c = 1", x},
		{"select * from a left join p on a.id = p.id and dt = 'x'", x},
		{"select * from p left join a on a.id = p.id and dt = 'x'", none},
		{"select * from a left join p on a.id = p.id where dt = 'x'", x},
		{"set hive.cbo.enable=false; select * from a left join p on a.id = p.id where dt = 'x'", none},
		{"select * from a left join p on a.id = p.id where dt is null", none},
		{"select * from a join p on a.s = dt where a.s = 'x'", x},
		{"select * from a, p where a.s = dt and a.s = 'x'", x},
		{"select * from (select * from a where s = 'x') t left join p on t.s = dt", x},
		{"select * from p left join (select * from a where s = 'x') t on t.s = dt", none},
		{"select * from a join b on a.s = b.s join p on b.s = dt where a.s = 'x'", x},
		{"select * from p where dt in (select s from a where s = 'x')", x},
		{"from p insert into a select id, s, 1 where dt = 'x' insert into b select id, s, s where dt = 'y'", "or(=(dt,x),=(dt,y))"},
		{"from p insert into a select id, s, 1 where dt = 'x' insert into b select id, s, s", x},
		{"from p insert into a select id, s, 1 where dt = 'x' insert into b select id, s, s where id > 0", none},
		{"from (select * from p) t insert into a select id, s, 1 where dt = 'x' insert into b select id, s, s where dt = 'y'", none},
	} {
		var got []string
		for _, read := range resolve(t, c.sql).Reads {
			if text := showAll(read.Partition); query.IsPartitioned(read.Scan.Table) && text == "" {
				got = append(got, none)
			} else if text != "" {
				got = append(got, text)
			}
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.sql, got, c.want)
		}
	}
}

func TestMatcher(t *testing.T) {
	for condition, want := range map[string]catalog.Truth{
		"dt = '2024-01-31' and id = 1":               catalog.Yes,
		"dt <> '2024-01-31'":                         catalog.No,
		"hr = '09'":                                  catalog.Yes,
		"hr in (8, 9)":                               catalog.Yes,
		"hr not in (8, null)":                        catalog.No,
		"hr between 10 and 23":                       catalog.No,
		"dt like '2024-0_-%'":                        catalog.Yes,
		"substr(dt, -2) = '31'":                      catalog.Yes,
		"concat(dt, ' ', hr) > '2024-02'":            catalog.No,
		"dt = date_sub('2024-03-01', 30)":            catalog.Yes,
		"regexp_replace(dt, '-', '') >= 20240201":    catalog.No,
		"month(dt) = 1 and not hr < 9":               catalog.Yes,
		"dt = '${day}'":                              catalog.Unknown,
		"dt = '${day}' and hr = 10":                  catalog.No,
		"dt = current_date or hr = 9":                catalog.Yes,
		"my_udf(dt)":                                 catalog.Unknown,
		"dt = '2024-01-31' and ${more}":              catalog.Unknown,
		"dt is null":                                 catalog.No,
		"1 = 0":                                      catalog.No,
		"cast(dt as date) >= date '2024-01-31'":      catalog.Yes,
		"date_format(dt, 'yyyyMM') in ('202402', 1)": catalog.No,
	} {
		if got := resolve(t, "select * from p2 where "+condition).Reads[0].Matcher()("dt=2024-01-31/hr=9"); got != want {
			t.Errorf("%s: got %d, want %d", condition, got, want)
		}
	}
}

func TestPartitionCount(t *testing.T) {
	year := catalog.Facts{Partitions: estimate.Exactly(365)}
	tables := []catalog.Table{{Name: catalog.ParseName("p"), Facts: year}, {Name: catalog.ParseName("no_ddl"), Facts: year}, {Name: catalog.ParseName("p2"), Facts: year}}
	for sql, want := range map[string]estimate.Estimate{
		"p":                             estimate.Exactly(365),
		"p where dt = '${day}'":         estimate.Exactly(1),
		"p where dt in ('a', 'b', 'c')": estimate.Exactly(3),
		"p where dt in (${days})":       estimate.Between(1, 365, 365),
		"p where dt >= '2024-02-01' and dt < '2024-03-01'":      estimate.Exactly(29),
		"p where dt between '20231230' and '20240102'":          estimate.Exactly(4),
		"p where dt > date_sub('${day}', 7) and dt <= '${day}'": estimate.Exactly(7),
		"p where dt >= '2024-01-01'":                            estimate.Between(1, 365, 365),
		"p2 where dt = '${day}' and hr between 0 and 11":        estimate.Exactly(12),
		"no_ddl where dt = '${day}'":                            estimate.Between(1, 1, 365),
		"no_ddl where country = 'fr'":                           estimate.Between(1, 365, 365),
	} {
		if got := resolve(t, "select * from "+sql, tables...).Reads[0].PartitionCount(); got != want {
			t.Errorf("%s: got %+v, want %+v", sql, got, want)
		}
	}
}

func TestFactsOfListedPartitions(t *testing.T) {
	table := catalog.Table{Name: catalog.ParseName("p2"), Facts: catalog.Facts{Size: estimate.Exactly(2000), Partitions: estimate.Exactly(20)}}
	for day := range 10 {
		for hour := range 2 {
			spec := catalog.Spec(fmt.Sprintf("dt=2024-01-1%d/hr=%d", day, hour))
			table.PerPartition = append(table.PerPartition, catalog.Partition{Spec: spec, Count: 1, Size: estimate.Exactly(100)})
		}
	}
	for condition, want := range map[string]int64{
		"dt < '2024-01-13'":        600,
		"dt = '${day}'":            200,
		"dt = '${day}' and hr = 1": 100,
		"dt = '2030-01-01'":        200,
		"id = 1":                   2000,
	} {
		if got := resolve(t, "select * from p2 where "+condition, table).Reads[0].Facts().Size.Expected; got != want {
			t.Errorf("%s: got %d bytes, want %d", condition, got, want)
		}
	}
}
