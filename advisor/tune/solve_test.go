package tune_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"hadvise/advisor"
	"hadvise/advisor/advisortest"
	"hadvise/advisor/catalog"
	"hadvise/advisor/tune"
	"hadvise/sqlsets/source"
)

func lastQuery(script *advisor.Result) (last *advisor.Statement) {
	for _, s := range script.Statements {
		if s.Query != nil {
			last = s
		}
	}
	return last
}

const (
	copyRows = "INSERT OVERWRITE TABLE o SELECT a, b FROM t;"
	group    = "INSERT OVERWRITE TABLE o SELECT a, count(*) FROM t GROUP BY a;"
	byDay    = "set hive.exec.dynamic.partition.mode=nonstrict;\nINSERT OVERWRITE TABLE o PARTITION (day) SELECT a, day FROM t;"
	plain    = "set hive.input.format=org.apache.hadoop.hive.ql.io.HiveInputFormat;\n"
)

func TestSolve(t *testing.T) {
	const gzip = "INSERT OVERWRITE TABLE o SELECT * FROM one_gzip;"
	for _, c := range []struct {
		script, flags string
		quantity      tune.Quantity
		count         int64
		// want is in the best title; for a goal out of reach, it is in the reason.
		want    string
		nearest int64
	}{
		{copyRows, "--size t=200000", tune.Mappers, 4, "split.minsize=50000; set mapreduce.input.fileinputformat.split.maxsize=50000;", 4},
		{copyRows, "--size t=200000", tune.Mappers, 1, "no change", 1},
		{copyRows, "--size t=1.5GiB", tune.Mappers, 1, "per.rack=", 1},
		{plain + copyRows, "--size t=200000,files=1", tune.Mappers, 4, "mapreduce.job.maps=4", 4},
		{plain + copyRows, "--size t=1GiB,files=1000", tune.Mappers, 4, "CombineHiveInputFormat", 4},
		{copyRows, "--engine tez --size t=100GiB", tune.Mappers, 200, "tez.grouping.", 200},
		{copyRows, "--engine tez --size t=200000,files=1", tune.Mappers, 4, "split-waves", 4},
		{gzip, "--catalog catalogs/tuning.yaml", tune.Mappers, 8, "gzip-compressed", 1},
		{copyRows, "", tune.Mappers, 8, "--size t=SIZE", 0},
		{"SELECT * FROM t LIMIT 1;", "--size t=1GiB", tune.Mappers, 8, "without a job", 0},
		{group, "", tune.Reducers, 7, "set mapreduce.job.reduces=7;", 7},
		{copyRows, "", tune.Reducers, 7, "set mapreduce.job.reduces=7; DISTRIBUTE BY hash(a, b)", 7},
		{copyRows, "", tune.Reducers, 0, "no change", 0},
		{"SELECT * FROM t ORDER BY a;", "--size t=9GiB", tune.Reducers, 7, "ORDER BY at 1 reducer", 1},
		{"CREATE TABLE o (a int, b int) CLUSTERED BY (a) INTO 8 BUCKETS;" + copyRows, "", tune.Reducers, 5, "divisor", 4},
		{group, "--size t=9GiB", tune.Files, 7, "set mapreduce.job.reduces=7;", 7},
		{copyRows, "--size t=200000", tune.Files, 4, "maxsize=50000; set hive.merge.mapfiles=false;", 4},
		{copyRows, "--engine tez", tune.Files, 1, "set mapreduce.job.reduces=1; DISTRIBUTE BY", 1},
		{byDay, "--size t=90GiB --size o=0,partitions=30", tune.Files, 30, "DISTRIBUTE BY day", 30},
		{byDay, "--size t=90GiB --size o=0,partitions=30", tune.Files, 90, "pmod(hash(a), 3)", 90},
		{byDay, "--size t=90GiB --size o=0,partitions=30", tune.Files, 7, "30 partitions", 30},
		{"SELECT a, count(*) FROM t GROUP BY a;", "", tune.Files, 7, "0 writes", 0},
	} {
		script := advisortest.Analyze(t, nil, c.script, c.flags)
		answer := tune.Solve(script, lastQuery(script), tune.Goal{Quantity: c.quantity, Count: c.count})
		var best tune.Solution
		if len(answer.Solutions) > 0 {
			best = answer.Solutions[0]
		}
		text := best.Title
		if !answer.Reached {
			text = answer.Reason
		}
		if answer.Reached != (c.nearest == c.count) || best.Count.Expected != c.nearest || !strings.Contains(text, c.want) {
			t.Errorf("%d %ss for %q with %q: got %+v by %q", c.count, c.quantity, c.script, c.flags, best.Count, text)
		}
	}
}

func randomTable(random *rand.Rand) catalog.Table {
	const block = 128 << 20
	table := catalog.Table{Name: catalog.ParseName("t")}
	table.Format = [...]catalog.Format{catalog.Text, catalog.Text, catalog.ORC, catalog.Parquet}[random.IntN(4)]
	hosts, replicas, scale := 1+random.IntN(8), 1+random.IntN(3), int64(1)<<(16+random.IntN(15))
	whole := table.Format == catalog.Text && random.IntN(5) == 0
	for i := range 1 + random.IntN(12) {
		file := catalog.File{Path: fmt.Sprintf("/t/%02d", i), Size: scale/8 + random.Int64N(scale), Splittable: !whole, BlockSize: block}
		for left := file.Size; left > 0; left -= block {
			b := catalog.Block{Size: min(left, block)}
			for _, host := range random.Perm(hosts)[:min(replicas, hosts)] {
				b.Hosts = append(b.Hosts, fmt.Sprintf("/rack%d/host%d", host%2, host))
			}
			file.Blocks = append(file.Blocks, b)
		}
		table.Files = append(table.Files, file)
	}
	return table
}

// Whatever the layout, the edited script must plan as promised, and a miss must come with its reason.
func TestSolveReachesOrExplains(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 12))
	tried, reached := map[tune.Quantity]int{}, map[tune.Quantity]int{}
	for range 240 {
		flags := [...]string{"--profile hive-2.3", "--profile hive-3.1 --engine tez", "--profile hive-4.1 --hiveconf hadvise.tez.slots=20"}[random.IntN(3)]
		text := [...]string{copyRows, group, plain + group}[random.IntN(3)]
		goal := tune.Goal{Quantity: [...]tune.Quantity{tune.Mappers, tune.Mappers, tune.Reducers, tune.Files}[random.IntN(4)], Count: 1 + random.Int64N(40)}
		table := randomTable(random)
		config := advisortest.Config(t, nil, flags)
		config.Catalog = catalog.New(table)
		analyze := func(text string) *advisor.Result {
			return advisor.New(config).Analyze(source.NewFile("test.hql", text), "test.hql")
		}
		script := analyze(text)
		answer := tune.Solve(script, lastQuery(script), goal)
		if len(answer.Solutions) == 0 || answer.Reached == (answer.Reason != "") {
			t.Fatalf("%+v for %q with %s: %+v", goal, text, flags, answer)
		}
		for _, solution := range answer.Solutions {
			edited := script.File.Apply(script.File.Whole(), solution.Edits)
			got := goal.Quantity.In(lastQuery(analyze(edited)).Plan)
			if got != solution.Count || answer.Reached != (got.Expected == goal.Count) {
				t.Fatalf("%+v: promised %+v, but this plans as %+v:\n%s", goal, solution.Count, got, edited)
			}
		}
		// More mappers than files are out of reach for files that cannot be cut.
		if possible := goal.Quantity != tune.Mappers || table.Files[0].Splittable; possible {
			if tried[goal.Quantity]++; answer.Reached {
				reached[goal.Quantity]++
			} else {
				t.Logf("%+v %s %s %d files of %d %q: %+v %s", goal, flags, table.Format, len(table.Files), table.Files[0].Size, text[:9], answer.Solutions[0].Count, answer.Solutions[0].Title)
			}
		}
	}
	for quantity, n := range tried {
		if share := map[tune.Quantity]int{tune.Mappers: 95, tune.Reducers: 100, tune.Files: 100}[quantity]; reached[quantity]*100 < n*share {
			t.Errorf("reached %d of %d goals for %ss", reached[quantity], n, quantity)
		}
	}
}
