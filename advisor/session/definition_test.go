package session_test

import (
	"regexp"
	"strings"
	"testing"

	"hadvise/advisor/session"
	"hadvise/sqlsets/fixture"
)

func rows(text string) (cells [][]string) {
	for line := range strings.Lines(text) {
		cells = append(cells, strings.Split(strings.TrimRight(line, "\r\n"), "\t"))
	}
	return cells
}

func TestSearchFindsEveryLine(t *testing.T) {
	for _, cell := range rows(fixture.Read(t, "settings.tsv")) {
		for version := range strings.SplitSeq(cell[1], ",") {
			profile, _ := session.LookupProfile("hive-" + version)
			if d, ok := profile.Lookup(cell[0]); !ok || d.Default != cell[4] {
				t.Errorf("%s on %s: got %+v, %v", cell[0], version, d, ok)
			}
		}
	}
	for _, name := range []string{"", "hive", "hive.map.agg", "zzz", "hive.map.aggr\t1.2"} {
		if _, ok := session.Any.Lookup(name); ok {
			t.Errorf("found %q", name)
		}
	}
}

// Hive checks values but not defaults, so agreement here tests our reading of its validators.
func TestDefaultsAreValid(t *testing.T) {
	for _, cell := range rows(fixture.Read(t, "settings.tsv")) {
		if d, ok := session.Hive31.Lookup(cell[0]); ok && d.Default != "" && !d.Valid(d.Default) {
			t.Errorf("%s: default %q is not %s", d.Name, d.Default, d.Expects())
		}
	}
}

func TestKeyConstantsAreKnownAndNewest(t *testing.T) {
	for _, match := range regexp.MustCompile(`= "(.*)"`).FindAllStringSubmatch(fixture.Read(t, "key/key.go"), -1) {
		if name := match[1]; len(session.Knowing(name)) == 0 || session.Canonical(name) != name {
			t.Errorf("%s is unknown or an old name", name)
		}
	}
}

// The vectors were recorded separately, from Hive 2.3.9 and Hadoop 3.3.4.
func TestTableAgreesWithVectors(t *testing.T) {
	for _, cell := range rows(fixture.Read(t, fixture.Shared(t, "vectors/settings-hive-2.3.tsv")))[1:] {
		d, ok := session.Hive23.Lookup(cell[0])
		fixedDefault := cell[3] != "" && !strings.HasSuffix(cell[0], ".bin.path")
		if !ok || !strings.HasPrefix(cell[2], string(d.Type)) || fixedDefault && d.Default != strings.TrimSpace(cell[3]) {
			t.Errorf("%v: got %+v", cell, d)
		}
	}
	successors := map[string]string{}
	for _, cell := range rows(fixture.Read(t, fixture.Shared(t, "vectors/deprecated-keys.tsv")))[1:] {
		successors[strings.TrimPrefix(cell[0], "org.apache.hadoop.shaded.")] += " " + cell[1]
	}
	for old, names := range successors {
		if d, _ := session.Hive40.Lookup(old); d.Successor == "" && names != " "+old || !strings.Contains(names, d.Successor) {
			t.Errorf("%s: got successor %q, want one of%s", old, d.Successor, names)
		}
	}
}

func TestNearMiss(t *testing.T) {
	for name, want := range map[string]string{
		"hive.exec.dynamici.partition":  "hive.exec.dynamic.partition",
		"map.reduce.tasks":              "mapred.reduce.tasks",
		"mapred.redcue.tasks":           "mapred.reduce.tasks",
		"mapreduce.job.queue.name":      "mapreduce.job.queuename",
		"mapred.map.memory.mb":          "mapreduce.map.memory.mb",
		"HIVE.EXEC.PARALLEL":            "hive.exec.parallel",
		"hive.exec.parallel.thread.num": "hive.exec.parallel.thread.number",
		"tez.grouping.max.size":         "tez.grouping.max-size",
		"tez.container.size":            "hive.tez.container.size",
		"hive.tez.grouping.min-size":    "tez.grouping.min-size",
		"hive.mr3.container.size":       "",
		"hive.optimize.s3.query":        "",
		"spark.executor.memory":         "",
		"metastore.try.direct.sql":      "",
		"start.date":                    "",
		"day":                           "",
	} {
		if got, _ := session.Any.NearMiss(name); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func BenchmarkNearMiss(b *testing.B) {
	for b.Loop() {
		session.Any.NearMiss("hive.exec.dynamici.partition.mode")
	}
}
