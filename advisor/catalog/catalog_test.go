package catalog

import (
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"hadvise/advisor/estimate"
	"hadvise/sqlsets"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

var (
	exactly = estimate.Exactly
	unknown estimate.Estimate
)

func check[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func statements(t *testing.T, script string) (all []ast.Stmt) {
	t.Helper()
	reader := sqlsets.NewReader(source.NewFile("test", script))
	for s, ok := reader.Next(nil); ok; s, ok = reader.Next(nil) {
		if s.Err != nil {
			t.Fatalf("%s: %v", script, s.Err)
		}
		all = append(all, s.Node)
	}
	return all
}

func run(t *testing.T, c Catalog, script string) Catalog {
	t.Helper()
	for _, stmt := range statements(t, script) {
		c = c.Apply("", stmt)
	}
	return c
}

func withFacts(t *testing.T, c Catalog, facts string) Catalog {
	t.Helper()
	for text := range strings.FieldsSeq(facts) {
		fact, err := ParseFact(text)
		if err != nil {
			t.Fatal(err)
		}
		c = c.WithFact(fact)
	}
	return c
}

func mustRead(t testing.TB, text string) Catalog {
	t.Helper()
	c, err := Read("c.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func table(c Catalog, name string) *Table {
	t, _ := c.Lookup("", ParseName(name))
	return t
}

func TestParseSize(t *testing.T) {
	for text, want := range map[string]int64{
		"200000": 200000, "64MB": 64 << 20, "1.5G": 3 << 29, "1GiB": 1 << 30, "2 tb": 2 << 40, "1_000b": 1000, "0": 0,
		"9223372036854775807": math.MaxInt64, "7E": 7 << 60,
	} {
		if got, err := ParseSize(text); got != want || err != nil {
			t.Errorf("ParseSize(%q) = %d, %v; want %d", text, got, err, want)
		}
	}
	for _, text := range []string{"", "-1", "G", "1e9", "1.2.3M", "8E", "9223372036854775808", "1GX", "1,000"} {
		if got, err := ParseSize(text); err == nil {
			t.Errorf("ParseSize(%q) = %d; want an error", text, got)
		}
	}
}

func TestParseFact(t *testing.T) {
	got, err := ParseFact("${Conf.db}.Logs=120GiB, FILES=4000,partitions=365,rows=9,format=ORC")
	check(t, "error", err, nil)
	check(t, "fact", got, Fact{Name{"${conf.db}", "logs"}, exactly(120 << 30), exactly(4000), exactly(9), exactly(365), ORC})
	for _, text := range []string{"logs", "=1", "t=1,file=2", "t=1,files=-1", "t=1,files=4,000", "t=1,files=0", "t=1,format=x"} {
		if _, err := ParseFact(text); err == nil {
			t.Errorf("ParseFact(%q) gave no error", text)
		}
	}
}

func TestLookupFindsTheClosestName(t *testing.T) {
	c := mustRead(t, "tables: {web.logs: {size: 1}, a.two: {size: 2}, b.two: {size: 3}, bare: {size: 4}, x.bare: {size: 5}, 'raw_${d}': {size: 6}}")
	for _, test := range []struct {
		db, name string
		want     estimate.Estimate
	}{
		{"", "WEB.Logs", exactly(1)}, {"web", "logs", exactly(1)}, {"", "logs", exactly(1)}, {"", "${db}.logs", exactly(1)},
		{"other", "logs", unknown}, {"", "other.logs", unknown}, {"", "two", unknown}, {"b", "two", exactly(3)},
		{"", "bare", exactly(4)}, {"", "y.bare", exactly(4)}, {"", "${db}.bare", exactly(4)}, {"", "x.bare", exactly(5)},
		{"", "raw_${d}", exactly(6)}, {"", "raw_${e}", unknown},
	} {
		got, found := c.Lookup(test.db, ParseName(test.name))
		check(t, test.db+" "+test.name, got.Size, test.want)
		check(t, "found", found, test.want.Known)
	}
}

func TestStatedFactsOutrankTheFile(t *testing.T) {
	c := withFacts(t, mustRead(t, "tables: {web.logs: {format: orc, partitions: 7, files: [{size: 1}]}}"), "logs=9")
	check(t, "facts", table(c, "logs").Facts, Facts{Size: exactly(9), Partitions: exactly(7)})
	check(t, "format", table(c, "logs").Format, ORC)
	check(t, "the more exact name", table(c, "web.logs").Size, exactly(1))
}

func TestSizeAfterDDL(t *testing.T) {
	for _, test := range []struct {
		facts, script string
		want          estimate.Estimate
	}{
		{"", "create table t (a int)", exactly(0)},
		{"", "create table if not exists t (a int)", unknown},
		{"", "drop table t; create table if not exists t (a int)", exactly(0)},
		{"", "create external table t (a int)", unknown},
		{"", "create table t (a int) location '/x'", unknown},
		{"", "create table t as select 1", unknown},
		{"", "create table t (a int); load data inpath '/x' into table t", unknown},
		{"", "create table t (a int) partitioned by (d int); alter table t add partition (d=1) location '/x'", unknown},
		{"", "create table t (a int) partitioned by (d int); msck repair table t", unknown},
		{"t=5", "create table t (a int)", exactly(5)},
		{"t=5", "drop table t; create table t (a int); load data inpath '/x' into table t", exactly(5)},
		{"t=5", "load data inpath '/x' into table t", exactly(5)},
		{"t=5", "truncate table t", exactly(0)},
		{"t=5", "truncate table t partition (d=1)", exactly(5)},
		{"s=5", "alter table s rename to t", exactly(5)},
	} {
		check(t, test.facts+" "+test.script, table(run(t, withFacts(t, Catalog{}, test.facts), test.script), "t").Size, test.want)
	}
}

func TestSchemaFromDDL(t *testing.T) {
	empty := Catalog{}
	c := run(t, empty, `create table T (ID bigint, m map<string,int>) partitioned by (dt string)
		clustered by (id) sorted by (id desc) into 8 buckets skewed by (id) on (1, 2) stored as orc
		tblproperties ('transactional'='TRUE', 'orc.compress'='ZLIB');
		alter table t add columns (n int); alter table t change m m2 string first;
		create external table copy like t; create temporary table t (x int); drop table t`)
	got := table(c, "default.t").Schema
	got.Properties = nil
	check(t, "schema", got, Schema{
		Origin: FromScript, Columns: []Column{{"m2", "string"}, {"id", "bigint"}, {"n", "int"}},
		Partitioned: Yes, PartitionColumns: []Column{{"dt", "string"}},
		Bucketed: Yes, Buckets: 8, BucketColumns: []string{"id"}, SortColumns: []SortColumn{{"id", true}},
		Skew:   Skew{Columns: []string{"id"}, Values: [][]string{{"1"}, {"2"}}},
		Format: ORC, Compression: "zlib", External: No, ACID: FullACID,
	})
	check(t, "copy", table(c, "copy").Columns, got.Columns)
	check(t, "copy's transactions", table(c, "copy").ACID, NotACID)
	check(t, "another database", table(c, "ods.t").Columns, nil)
	check(t, "the earlier value", table(empty, "t").Columns, nil)
}

func TestColumnsThatTheSerDeDecides(t *testing.T) {
	for script, want := range map[string][]Column{
		"create table t (a int) stored as avro":                                                                 {{"a", "int"}},
		"create table t (a int) stored as avro tblproperties ('avro.schema.url'='/s')":                          nil,
		"create table t (a int) stored as avro; alter table t set serdeproperties ('avro.schema.literal'='{}')": nil,
		"create table t (a int) row format serde 'org.apache.hadoop.hive.serde2.OpenCSVSerde'":                  {{"a", "string"}},
	} {
		check(t, script, table(run(t, Catalog{}, script), "t").Columns, want)
	}
}

func TestDDLThatMayNotRun(t *testing.T) {
	c := Catalog{}
	for _, stmt := range statements(t, "create table t (a int) stored as orc; create table t (a int, b int) stored as orc") {
		c = c.ApplyMaybe("", stmt)
	}
	check(t, "columns", table(c, "t").Columns, nil)
	check(t, "format", table(c, "t").Format, ORC)
}

func TestSizeAfterWrite(t *testing.T) {
	written := estimate.Between(10, 20, 30)
	for _, test := range []struct {
		facts, script string
		out           Output
		want          estimate.Estimate
	}{
		{"", "", Output{Overwrite: true, Size: written}, written},
		{"", "", Output{Size: written}, unknown},
		{"", "create table t (a int)", Output{Size: written}, written},
		{"", "create table t (a int)", Output{}, unknown},
		{"t=0", "create table t (a int)", Output{Size: written}, written},
		{"t=100", "create table t as select 1", Output{Overwrite: true, Size: written}, exactly(100)},
		{"t=100", "", Output{Size: written}, estimate.Between(110, 120, 130)},
		{"t=100", "", Output{Overwrite: true, Size: written}, written},
		{"t=100", "", Output{Overwrite: true}, exactly(100)},
		{"t=100,partitions=4", "", Output{Overwrite: true, Size: written}, estimate.Between(10, 100, 130).On(estimate.Assumed)},
	} {
		c := run(t, withFacts(t, Catalog{}, test.facts), test.script).WithOutput("", Name{Table: "t"}, test.out)
		check(t, test.facts+" "+test.script, table(c, "t").Size, test.want)
		check(t, "a later hint", table(withFacts(t, c, "t=7"), "t").Size, exactly(7))
	}
}

func TestStatedPartitionsOutliveWrites(t *testing.T) {
	c := withFacts(t, Catalog{}, "t=0,partitions=76")
	for range 2 {
		c = c.WithOutput("", Name{Table: "t"}, Output{Overwrite: true, Size: exactly(5)})
		check(t, "partitions", table(c, "t").Partitions.Expected, 76)
	}
}

func TestWrittenPartition(t *testing.T) {
	name, day := Name{Table: "t"}, Spec("").With("dt", "${day}")
	c := Catalog{}.WithOutput("", name, Output{Overwrite: true, Slice: day, Size: exactly(5)})
	c = c.WithOutput("", name, Output{Slice: day, Size: exactly(2)})
	facts := c.Find("", name).Writes.Partition(day)
	check(t, "the partition", facts.Size, exactly(7))
	check(t, "the table", table(c, "t").Size, unknown)
}

func TestResultColumns(t *testing.T) {
	c := run(t, Catalog{}, "create table t partitioned by (d) as select a, d from s")
	got := table(c.WithOutput("", Name{Table: "t"}, Output{Columns: []Column{{"a", "int"}, {"d", "date"}}}), "t")
	check(t, "columns", [][]Column{got.Columns, got.PartitionColumns}, [][]Column{{{"a", "int"}}, {{"d", "date"}}})
}

func TestSelectAndShare(t *testing.T) {
	logs := table(mustRead(t, `tables: {t: {rows: 600, files: [{path: /t/dt=1/h=a%3Ab/f, size: 10},
		{path: /t/dt=2/h=c/f, size: 15}, {path: /t/dt=2/h=c/g, size: 5}, {path: /t/dt=3/h=c/f, size: 30}]}}`), "t")
	check(t, "columns", logs.PartitionColumns, []Column{{Name: "dt"}, {Name: "h"}})
	where := func(column string, answers map[string]Truth) Facts {
		facts, _ := logs.Select(func(s Spec) Truth {
			value, _ := s.Value(column)
			if answer, ok := answers[value]; ok {
				return answer
			}
			return No
		})
		return facts
	}
	two := where("DT", map[string]Truth{"2": Yes})
	check(t, "files", two.Files, logs.Files[1:3])
	check(t, "rows", two.Rows, estimate.Between(0, 200, 600))
	check(t, "escaping", Spec("").With("DT", "1").With("h", "a:b"), logs.PerPartition[0].Spec)
	check(t, "escaped value", where("h", map[string]Truth{"a:b": Yes}).Size, exactly(10))
	check(t, "undecided", where("dt", map[string]Truth{"1": Yes, "3": Unknown}).Size, estimate.Between(10, 40, 40))
	check(t, "one of unknown value", logs.Share(exactly(1)).Size, estimate.Between(10, 20, 30))
	undecided := where("dt", map[string]Truth{"1": Unknown, "2": Unknown, "3": Unknown})
	check(t, "one of the undecided", undecided.Share(exactly(1)).Size, estimate.Between(10, 20, 30))
	check(t, "more than there are", logs.Share(exactly(9)).Size, exactly(60))

	huge := Facts{Size: exactly(math.MaxInt64), Partitions: exactly(7)}
	check(t, "near the limit", huge.Share(exactly(3)).Size, exactly(math.MaxInt64/7*3))
	sampled := table(mustRead(t, "tables: {t: {some_partitions: {dt=1: {size: 10}, dt=2: {size: 30}}}}"), "t")
	check(t, "a sample is no total", sampled.Size, unknown)
	check(t, "like the sample", sampled.Share(exactly(3)).Size, estimate.Between(30, 60, 90))
}

func TestProjectDefinitions(t *testing.T) {
	byTable := map[string][]Definition{}
	for i, script := range []string{
		"create table web.t (a int, b int) partitioned by (d string) stored as orc; alter table web.t add columns (c int)",
		"create table web.t (a int, b bigint, c int) partitioned by (d string) stored as parquet",
		"create table moved (a int) stored as orc; create view v as select a from moved; create view w as select 1",
		"alter table moved add columns (b int); create view v as\n SELECT a FROM moved; create view w as select 2",
		"create table swapped (a int); create temporary table scratch (a int); create table twin like web.t",
		"create table next like swapped; alter table next rename to swapped",
	} {
		for _, stmt := range statements(t, script) {
			if name, ok := Defines(stmt); ok {
				byTable[name.Table] = append(byTable[name.Table], NewDefinition(string(rune('a'+i)), "", stmt))
			}
		}
	}
	asked := map[string]int{}
	c := Catalog{}.WithDefinitions(func(name string) []Definition {
		asked[name]++
		return byTable[name]
	})
	check(t, "disputed type", table(c, "web.t").Columns, []Column{{"a", "int"}, {"b", ""}, {"c", "int"}})
	check(t, "disputed format", table(c, "web.t").Format, "")
	check(t, "asked once, for one table", asked, map[string]int{"t": 1})
	check(t, "loose", []bool{table(c, "web.t").Loose, table(c, "t").Loose}, []bool{false, true})
	check(t, "copied", table(c, "twin").Partitioned, Yes)
	check(t, "altered elsewhere", table(c, "moved").Columns, nil)
	check(t, "its format", table(c, "moved").Format, ORC)
	check(t, "views", []bool{table(c, "v").View != nil, table(c, "w").View != nil}, []bool{true, false})
	check(t, "swapped", table(c, "swapped").Columns, []Column{{"a", "int"}})
	check(t, "temporary", table(c, "scratch").Origin, NoSchema)
	check(t, "the script's own", table(run(t, c, "create table moved (z int)"), "moved").Columns, []Column{{"z", "int"}})
}
