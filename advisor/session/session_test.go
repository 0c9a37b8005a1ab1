package session_test

import (
	"fmt"
	"strings"
	"testing"

	"hadvise/advisor/session"
	"hadvise/advisor/session/key"
	"hadvise/sqlsets"
	"hadvise/sqlsets/source"
)

// run returns s after a script.
func run(tb testing.TB, s session.Session, script string) session.Session {
	tb.Helper()
	file := source.NewFile("job.hql", script)
	for reader := sqlsets.NewReader(file); ; {
		statement, ok := reader.Next(s.Variable)
		switch {
		case !ok:
			return s
		case statement.Err != nil:
			tb.Fatalf("%q: %v", script, statement.Err)
		case statement.Conditional:
			s = s.ApplyConditional(file, statement.Node)
		default:
			s = s.Apply(file, statement.Node)
		}
	}
}

// shown writes a setting as "value (origin)", with ? for an unknown value.
func shown(setting session.Setting) string {
	if !setting.Known {
		setting.Value = "?"
	}
	return fmt.Sprintf("%s (%s)", setting.Value, setting.Origin)
}

func TestValueInForce(t *testing.T) {
	for _, c := range []struct {
		name              string
		profile           session.Profile
		script, key, want string
	}{
		{"default", session.Any, "", key.MaxReducers, "1009 (Hive 3.1 default)"},
		{"vendor default", session.CDH5, "", key.MaxReducers, "1099 (CDH 5 default, unconfirmed)"},
		{"absent key", session.Hive23, "", key.SortPartitionsThreshold, "? (not set)"},
		{"removed key", session.Hive23, "", key.EnforceBucketing, "? (not set)"},
		{"no default", session.Hive31, "", key.MapredMode, " (Hive 3.1 default)"},
		{"last wins", session.Any, "set hive.exec.reducers.max=1;\nSET hive.exec.reducers.max = 2;", key.MaxReducers, "2 (job.hql:2)"},
		{"old name", session.Any, "set mapred.max.split.size=5;", key.SplitMax, "5 (job.hql:1)"},
		{"read by old name", session.Any, "set mapreduce.job.reduces=5;", "mapred.reduce.tasks", "5 (job.hql:1)"},
		{"hiveconf prefix", session.Any, "set hiveconf:hive.exec.reducers.max=3;", key.MaxReducers, "3 (job.hql:1)"},
		{"hivevar is no setting", session.Any, "set hivevar:hive.exec.reducers.max=3;", key.MaxReducers, "1009 (Hive 3.1 default)"},
		{"keys are case-sensitive", session.Any, "set HIVE.exec.reducers.max=3;", key.MaxReducers, "1009 (Hive 3.1 default)"},
		{"printing", session.Any, "set hive.exec.reducers.max;", key.MaxReducers, "1009 (Hive 3.1 default)"},
		{"rejected value", session.Any, "set hive.exec.reducers.max=3;\nset hive.exec.reducers.max=1e3;", key.MaxReducers, "3 (job.hql:1)"},
		{"validation off", session.Any, "set hive.conf.validation=false; set hive.exec.reducers.max=1e3;", key.MaxReducers, "? (job.hql:1)"},
		{"bad number by old name", session.Any, "set mapred.max.split.size=256MB;", key.SplitMax, "? (job.hql:1)"},
		{"boolean in capitals", session.Any, "set hive.merge.mapredfiles=TRUE;", key.MergeMapRedFiles, "true (job.hql:1)"},
		{"mistyped boolean skips the vendor's value", session.CDH6, "set hive.cbo.enable=flase;", key.CBO, "true (job.hql:1)"},
		{"key of another version", session.Hive31, "set hive.optimize.sort.dynamic.partition.threshold=1;", key.SortPartitionsThreshold, "? (not set)"},
		{"key of some version", session.Any, "set hive.optimize.sort.dynamic.partition.threshold=1;", key.SortPartitionsThreshold, "1 (job.hql:1)"},
		{"known variable", session.Any, "set hivevar:n=7; set mapreduce.job.reduces=${n};", key.Reduces, "7 (job.hql:1)"},
		{"unknown variable", session.Any, "set mapreduce.job.reduces=${n};", key.Reduces, "? (job.hql:1)"},
		{"shell variable", session.Any, "set mapreduce.job.reduces=$N;", key.Reduces, "? (job.hql:1)"},
		{"Hadoop expands on reading", session.Any, "set n=7; set mapred.reduce.tasks=${n};", key.Reduces, "7 (job.hql:1)"},
		{"reference to itself", session.Any, "set a.b=${a.b}${a.b};", "a.b", "? (job.hql:1)"},
		{"in a Jinja branch", session.Any, "{% if big %}set mapreduce.job.reduces=9;{% endif %}", key.Reduces, "? (job.hql:1)"},
		{"secret", session.Any, "set fs.s3a.secret.key=hunter2;", "fs.s3a.secret.key", "? (job.hql:1)"},

		{"reset", session.Hive23, "set mapreduce.job.reduces=9; reset;", key.Reduces, "-1 (Hive 2.3 default)"},
		{"set after reset", session.Hive23, "reset; set mapreduce.job.reduces=9;", key.Reduces, "9 (job.hql:1)"},
		{"reset a key", session.Hive23, "set mapred.reduce.tasks=9; reset mapred.reduce.tasks;", key.Reduces, "-1 (Hive 2.3 default)"},
		{"reset needs the same spelling", session.Hive23, "set mapred.reduce.tasks=9; reset mapreduce.job.reduces;", key.Reduces, "9 (job.hql:1)"},
		{"reset another key", session.Hive23, "set mapreduce.job.reduces=9; reset hive.map.aggr;", key.Reduces, "9 (job.hql:1)"},
		{"1.2 resets every key", session.Hive12, "set mapreduce.job.reduces=9; reset hive.map.aggr;", key.Reduces, "-1 (Hive 1.2 default)"},
		{"reset misses hiveconf:", session.Hive23, "set hiveconf:mapreduce.job.reduces=9; reset;", key.Reduces, "9 (job.hql:1)"},
		{"reset leaves a key with no start-up value", session.Hive31, "set tez.grouping.min-size=9; reset;", key.TezGroupingMin, "9 (job.hql:1)"},
		{"reset -d skips the vendor's value", session.CDH6, "reset -d hive.exec.reducers.max;", key.MaxReducers, "1009 (job.hql:1)"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := shown(run(t, session.New(c.profile), c.script).Get(c.key)); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
			if got := shown(run(t, session.New(session.Hive40), c.script).As(c.profile).Get(c.key)); got != c.want {
				t.Errorf("through As: got %s, want %s", got, c.want)
			}
		})
	}
}

func TestEarlierSessionsDoNotChange(t *testing.T) {
	first := run(t, session.New(session.Any), "set mapreduce.job.reduces=1; set hivevar:x=a; use One;")
	second := run(t, first, "set mapreduce.job.reduces=2; set hivevar:x=b; use two; reset;")
	x, _ := first.Variable("x")
	if got := fmt.Sprint(first.Get(key.Reduces).Value, x, first.Database(), second.Database()); got != "1aonetwo" {
		t.Errorf("got %s", got)
	}
}

func TestOriginPointsAtTheText(t *testing.T) {
	origin := run(t, session.New(session.Any), "\nset  mapred.max.split.size = 12 ;").Get(key.SplitMax).Origin
	file := origin.Location.File
	if origin.Written != "mapred.max.split.size" || file.Slice(origin.KeySpan) != origin.Written || file.Slice(origin.ValueSpan) != "12" {
		t.Errorf("got %+v", origin)
	}
}

func TestTypedReads(t *testing.T) {
	s := run(t, session.New(session.Any), "set dfs.block.size=256m; set mapred.map.tasks=0x10; set tez.grouping.split-waves=2.5f; set a.b=9223372036854775807k;")
	got := fmt.Sprintln(s.Size(key.BlockSize)) + fmt.Sprintln(s.Int(key.Maps)) + fmt.Sprintln(s.Float(key.TezGroupingWaves)) +
		fmt.Sprintln(s.Size("a.b")) + fmt.Sprintln(s.Bool(key.MapredMode))
	if want := "268435456 true\n16 true\n2.5 true\n0 false\nfalse false\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestVariables(t *testing.T) {
	t.Setenv("HADVISE_TEST", "real")
	s := session.New(session.Any).WithHivevar("day", "1").WithHivevar("db_password", "hunter2").WithHiveconf("conf", "2")
	s = run(t, s, `set plain=3; set system:prop=4; set hivevar:late=${later}; set hivevar:own=${own};
		set hivevar:url=jdbc:mysql://u:hunter2@db/x; set fs.s3a.secret.key=hunter2; set hivevar:copy=${hiveconf:fs.s3a.secret.key};`)
	for name, want := range map[string]string{
		"day": "1", "hivevar:day": "1", "hiveconf:conf": "2", "hiveconf:plain": "3", "system:prop": "4", "late": "${later}",
		"copy":         "${hiveconf:fs.s3a.secret.key}",
		"hiveconf:day": "", "plain": "", "hivevar:plain": "", "prop": "", "env:HADVISE_TEST": "", "own": "",
		"db_password": "", "url": "", "hiveconf:fs.s3a.secret.key": "", "hiveconf:hive.metastore.warehouse.dir": "",
	} {
		if got, ok := s.Variable(name); got != want || ok != (want != "") {
			t.Errorf("${%s} = %q, %v; want %q", name, got, ok, want)
		}
	}
	if _, ok := s.Defines("db_password"); !ok {
		t.Error("a secret variable should still count as defined")
	}
	if _, ok := run(t, s, "set hive.variable.substitute=false;").Variable("day"); ok {
		t.Error("substituted although substitution is off")
	}
}

func TestEngine(t *testing.T) {
	unnamed := session.New(session.Any)
	for want, sessions := range map[string][]session.Session{
		"mr true":     {unnamed, run(t, unnamed.As(session.Hive31), "set hive.execution.engine=${e};")},
		"tez true":    {unnamed.AssumeEngine(session.Tez), unnamed.AssumeEngine(session.Tez).As(session.Hive23)},
		"tez false":   {unnamed.As(session.Hive41), unnamed.As(session.HDP3), unnamed.WithHiveconf(key.Engine, "tez")},
		"spark false": {run(t, unnamed, "set hive.execution.engine=spark;")},
		"mr false": {
			unnamed.As(session.Hive23),
			unnamed.AssumeEngine(session.Tez).As(session.CDH5),
			run(t, unnamed.AssumeEngine(session.Tez), "set hive.execution.engine=mr;"),
			run(t, unnamed.As(session.Hive40), "set hive.execution.engine=spark;"),
		},
	} {
		for i, s := range sessions {
			if engine, assumed := s.Engine(); fmt.Sprintf("%s %v", engine, assumed) != want {
				t.Errorf("case %d of %q: got %s %v", i, want, engine, assumed)
			}
		}
	}
}

func TestUndo(t *testing.T) {
	for _, c := range []struct {
		profile           session.Profile
		script, key, want string
	}{
		{session.Hive23, "", key.Reduces, "reset mapreduce.job.reduces;"},
		{session.Hive12, "", key.Reduces, ""},
		{session.Any, "", key.Reduces, ""},
		{session.Hive31, "", key.TezGroupingMin, ""},
		{session.Hive31, "", key.MapredMode, ""},
		{session.Any, "", key.MaxReducers, "set hive.exec.reducers.max=50;"},
		{session.Any, "set mapred.reduce.tasks=4;", key.Reduces, "set mapreduce.job.reduces=4;"},
		{session.Any, "set mapred.reduce.tasks=${n};", key.Reduces, "set mapreduce.job.reduces=${n};"},
		{session.Hive23, "set hivevar:n=1; set mapred.reduce.tasks=${n}; set hivevar:n=2;", key.Reduces, ""},
		{session.Hive23, "{% if a %}set mapred.reduce.tasks=1;{% endif %}", key.Reduces, ""},
		{session.Any, "", key.MapJavaOpts, ""},
	} {
		start := session.New(c.profile).WithHiveconf(key.MaxReducers, "50").WithHiveconf(key.MapJavaOpts, "x; drop table t")
		if got, ok := run(t, start, c.script).Undo(c.key); got != c.want || ok != (c.want != "") {
			t.Errorf("%s after %q on %s: got %q, %v; want %q", c.key, c.script, c.profile, got, ok, c.want)
		}
	}
}

func TestProfiles(t *testing.T) {
	for _, p := range session.Profiles() {
		if got, err := session.LookupProfile(strings.ToUpper(p.String())); got != p || err != nil {
			t.Errorf("%s: got %s, %v", p, got, err)
		}
	}
	if _, err := session.LookupProfile("hive-2"); err == nil || !strings.Contains(err.Error(), "hive-2.3") {
		t.Errorf("the error should list the profiles: %v", err)
	}
	for want, set := range map[string][]session.Profile{
		"Hive 1.2 to 4.2":                         session.Any.Candidates(),
		"Hive 1.2 to 3.1":                         session.Knowing(key.SortPartitions),
		"Hive 4.0 to 4.2, CDP 7, EMR 6 and EMR 7": session.Knowing(key.SortPartitionsThreshold),
		"Hive 1.2, 4.0 and HDP 3":                 {session.Hive12, session.CDH5, session.Hive40, session.HDP3},
		"CDH 6":                                   {session.CDH6},
	} {
		if got := session.Describe(set); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func BenchmarkGet(b *testing.B) {
	s := run(b, session.New(session.Any), "set mapred.max.split.size=5; set hive.map.aggr=true;")
	for b.Loop() {
		s.Get(key.SplitMax)
		s.Get(key.MaxReducers)
	}
}

func TestEachScriptsSecretsAreWithheldAndSoughtOnlyForAValue(t *testing.T) {
	searches := 0
	s := session.New(session.Any)
	for _, name := range []string{"a", "b"} {
		s = s.WithHivevar(name, "1").Withholding(func() map[string]bool {
			searches++
			return map[string]bool{name: true}
		})
	}
	s = s.WithHivevar("c", "1")
	if _, known := s.Variable("undefined"); known || searches != 0 {
		t.Errorf("a variable without a value: known is %v after %d searches", known, searches)
	}
	for name, want := range map[string]bool{"a": false, "hivevar:b": false, "c": true} {
		if _, known := s.Variable(name); known != want {
			t.Errorf("${%s}: known is %v, want %v", name, known, want)
		}
	}
	if searches != 2 {
		t.Errorf("two scripts were searched %d times", searches)
	}
}
