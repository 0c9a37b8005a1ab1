package accuracy

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"hadvise/advisor"
	"hadvise/advisor/plan/scan"
	"hadvise/advisor/tune"
	"hadvise/rules"
	"hadvise/sqlsets/fixture"
	"hadvise/sqlsets/source"
)

var rewriteAdvice = flag.Bool("rewrite-advice", false, "write the advice suite again, to be recorded")

// advised is a statement to which hadvise's own advice is applied before real Hive runs it.
type advised struct {
	release, engine, settings, statement string
	// Either goal is set, or rule and a part of the option's title.
	goal         tune.Goal
	rule, option string
}

const (
	v2, v3, v4 = "2.3.10", "3.1.3", "4.0.1"

	splitKey   = "set mapreduce.input.fileinputformat.split."
	plainInput = "set hive.input.format=org.apache.hadoop.hive.ql.io.HiveInputFormat;\n"
	smallMaps  = splitKey + "maxsize=50000;\nset hive.merge.mapfiles=false;\n"
	smallTez   = "set tez.grouping.min-size=50000;\nset tez.grouping.max-size=60000;\n"

	copyRows  = "INSERT OVERWRITE TABLE o SELECT id, s FROM t_spread;"
	groupRows = "INSERT OVERWRITE TABLE o SELECT k1000, max(s) FROM t_spread GROUP BY k1000;"
	byKey     = "INSERT OVERWRITE TABLE p PARTITION (k) SELECT id, s, pmod(k10, 4) FROM t_spread;"
	distinct  = "SELECT count(DISTINCT if(k10 = 0, NULL, k1000)) FROM t_spread;"
)

func countOf(table string) string { return "SELECT k10, count(*) FROM " + table + " GROUP BY k10;" }

func aim(release, engine, settings, statement string, count int64, quantity tune.Quantity) advised {
	return advised{release, engine, settings, statement, tune.Goal{Quantity: quantity, Count: count}, "", ""}
}

func take(release, engine, settings, statement, rule, option string) advised {
	return advised{release, engine, settings, statement, tune.Goal{}, rule, option}
}

func adviceCases() []advised {
	return []advised{
		aim(v2, "mr", "", countOf("t_one"), 4, tune.Mappers),
		aim(v2, "mr", "", countOf("t_spread"), 1, tune.Mappers),
		aim(v2, "mr", "", countOf("t_spread"), 3, tune.Mappers),
		aim(v2, "mr", plainInput, countOf("t_one"), 5, tune.Mappers),
		aim(v2, "mr", "", copyRows, 2, tune.Files),
		aim(v2, "tez", "", countOf("t_one"), 3, tune.Mappers),
		aim(v2, "tez", "", groupRows, 3, tune.Reducers),
		aim(v2, "tez", "", byKey, 4, tune.Files),
		aim(v3, "mr", "", countOf("t_local"), 6, tune.Mappers),
		aim(v3, "mr", "", countOf("t_seven"), 2, tune.Mappers),
		aim(v3, "mr", plainInput, countOf("t_seven"), 1, tune.Mappers),
		aim(v3, "mr", "", copyRows, 3, tune.Reducers),
		aim(v3, "mr", "", byKey, 8, tune.Files),
		aim(v3, "tez", "", countOf("t_spread"), 6, tune.Mappers),
		aim(v3, "tez", "", countOf("t_spread"), 1, tune.Mappers),
		aim(v3, "tez", "", groupRows, 4, tune.Files),
		aim(v3, "tez", "", byKey, 8, tune.Files),
		aim(v4, "mr", "", countOf("t_one"), 3, tune.Mappers),
		aim(v4, "mr", "", groupRows, 2, tune.Files),
		aim(v4, "tez", "", countOf("t_local"), 4, tune.Mappers),
		aim(v4, "tez", "", countOf("t_one"), 7, tune.Mappers),
		aim(v4, "tez", "", countOf("t_seven"), 7, tune.Mappers),
		aim(v4, "tez", "", copyRows, 5, tune.Files),
		aim(v4, "tez", "", copyRows, 2, tune.Reducers),

		take(v2, "mr", splitKey+"minsize.per.node=200000;\n", countOf("t_spread"), "split-size-mismatch", "per.rack"),
		take(v2, "mr", splitKey+"minsize=50000;\n", countOf("t_one"), "split-size-mismatch", "maxsize"),
		take(v2, "mr", plainInput+splitKey+"maxsize=50000;\n", countOf("t_one"), "split-size-mismatch", "job.maps"),
		take(v2, "tez", "set tez.grouping.max-size=300000;\n", countOf("t_spread"), "split-size-mismatch", "min-size"),
		take(v2, "tez", splitKey+"maxsize=50000;\n", countOf("t_one"), "split-size-mismatch", "split-waves"),
		take(v2, "mr", smallMaps, copyRows, "map-only-small-files", "merge"),
		take(v2, "mr", smallMaps, copyRows, "map-only-small-files", "DISTRIBUTE"),
		take(v2, "mr", "", byKey, "dynamic-partition-fanout", "sort.dynamic"),
		take(v2, "tez", "", distinct, "single-reducer", "SELECT DISTINCT"),
		take(v3, "mr", smallMaps, countOf("t_local"), "too-many-mappers", "maxsize"),
		take(v3, "tez", smallTez, countOf("t_spread"), "too-many-mappers", "min-size"),
		take(v3, "mr", plainInput, countOf("t_seven"), "uncombined-small-files", "Combine"),
		take(v3, "mr", splitKey+"maxsize=2147483648;\n", countOf("t_spread"), "single-mapper-incomplete", "per.rack"),
		take(v3, "mr", "set mapreduce.job.reduces=8;\n", groupRows, "reduce-small-files", "merge"),
		take(v3, "mr", "", byKey, "dynamic-partition-fanout", "DISTRIBUTE"),
		take(v3, "tez", smallTez, byKey, "dynamic-partition-fanout", "sort.dynamic"),
		take(v3, "mr", "", distinct, "single-reducer", "SELECT DISTINCT"),
		take(v4, "tez", splitKey+"maxsize=2147483648;\n", countOf("t_spread"), "single-mapper-incomplete", "Combine"),
		take(v4, "tez", smallTez, copyRows, "map-only-small-files", "merge"),
		take(v4, "tez", smallTez, copyRows, "map-only-small-files", "DISTRIBUTE"),
		take(v4, "tez", "set mapreduce.job.reduces=8;\n", groupRows, "reduce-small-files", "reduces=-1"),
		take(v4, "mr", "set hive.exec.reducers.bytes.per.reducer=20000;\n", countOf("t_spread"), "reducer-count", "bytes.per.reducer"),
		take(v4, "tez", smallTez+"set hive.optimize.sort.dynamic.partition.threshold=-1;\n", byKey, "dynamic-partition-fanout", "threshold=1"),
		take(v4, "tez", smallTez+"set hive.optimize.sort.dynamic.partition.threshold=-1;\n", byKey, "dynamic-partition-fanout", "DISTRIBUTE"),
	}
}

// scaledThresholds make the rules fire on tables of under a megabyte.
func scaledThresholds(rule string) map[string]advisor.RuleSetting {
	thresholds := map[string]int64{"mappers": 8, "files": 2, "bytes": 100_000}
	if rule == "uncombined-small-files" {
		delete(thresholds, "mappers")
	}
	return map[string]advisor.RuleSetting{rule: {Thresholds: thresholds}}
}

// script surrounds the statement with its target, and with a query that shows what it wrote.
func (a advised) script() string {
	switch a.statement {
	case copyRows, groupRows:
		return "set hive.stats.autogather=false;\nCREATE TABLE o (id bigint, s string);\n" + a.settings + a.statement + "\nSELECT * FROM o;\n"
	case byKey:
		return "set hive.stats.autogather=false;\nset hive.exec.dynamic.partition.mode=nonstrict;\n" +
			"CREATE TABLE p (id bigint, s string) PARTITIONED BY (k int);\n" + a.settings + a.statement + "\nSELECT * FROM p;\n"
	}
	return a.settings + a.statement + "\n"
}

// apply returns the script as hadvise would have it, and the plan that it promises.
func (a advised) apply(t *testing.T, tables warehouse) (string, advisor.Option) {
	r := recording{Hive: a.release, Engine: a.engine, Tables: []string{"t_local", "t_one", "t_seven", "t_spread"}}
	config := tables.config(t, r)
	config.Session = config.Session.WithHiveconf(scan.SlotsKey, "4")
	config.Rules = slices.DeleteFunc(rules.All(), func(rule *advisor.Rule) bool { return rule.ID != a.rule })
	config.Settings = scaledThresholds(a.rule)
	file := source.NewFile("advice.hql", a.script())
	result := advisor.New(config).Analyze(file, file.Path)
	var options []advisor.Option
	if a.rule == "" {
		at := slices.IndexFunc(result.Statements, func(s *advisor.Statement) bool { return s.Query != nil })
		if answer := tune.Solve(result, result.Statements[at], a.goal); answer.Reached {
			options = append(options, answer.Solutions[0].Option)
		}
	}
	for _, f := range result.Findings {
		options = append(options, f.Options...)
	}
	at := slices.IndexFunc(options, func(o advisor.Option) bool { return o.Safe && strings.Contains(o.Title, a.option) })
	if at < 0 {
		t.Errorf("no advice for %+v", a)
		return "", advisor.Option{}
	}
	return file.Apply(file.Whole(), options[at].Edits), options[at]
}

func (a advised) name(index int) string {
	if a.rule == "" {
		return fmt.Sprintf("%d-%d-%ss", index+1, a.goal.Count, a.goal.Quantity)
	}
	return fmt.Sprintf("%d-%s", index+1, a.rule)
}

// baseline names the run of the same statement without any setting. Its rows do not depend on the release.
func (a advised) baseline() string {
	at := slices.IndexFunc(adviceCases(), func(other advised) bool { return other.statement == a.statement })
	return fmt.Sprint("before-", at+1)
}

func TestAdviceSuiteHoldsTodaysAdvice(t *testing.T) {
	suite := "-- Written by `go test ./advisor/accuracy -run AdviceSuite -rewrite-advice`: hadvise's own edits,\n" +
		"-- from tune and from the rules' safe options, and each statement as it was before.\n"
	tables := readWarehouse(t, v4, true)
	for i, a := range adviceCases() {
		if before := "\n-- case " + a.baseline() + " "; !strings.Contains(suite, before) {
			suite += before + "mr 2.3\n" + advised{statement: a.statement}.script()
		}
		edited, _ := a.apply(t, tables)
		suite += fmt.Sprintf("\n-- case %s %s %.3s\n%s", a.name(i), a.engine, a.release, edited)
	}
	path := fixture.Path("oracle/cases/advice.hql")
	if *rewriteAdvice {
		if err := os.WriteFile(path, []byte(suite), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if diff := cmp.Diff(fixture.Read(t, path), suite); diff != "" {
		t.Errorf("the advice has changed; use -rewrite-advice and record the suite again (-recorded +now):\n%s", diff)
	}
}

func TestAdviceDidWhatItPromised(t *testing.T) {
	ran := map[string]recording{}
	for _, release := range releases {
		for _, r := range readSuites(t, release, "advice") {
			ran[strings.TrimPrefix(r.Case, "advice/")] = r
		}
	}
	tables := readWarehouse(t, v4, true)
	for i, a := range adviceCases() {
		t.Run(a.name(i), func(t *testing.T) {
			after, before := ran[a.name(i)].Statements, ran[a.baseline()].Statements
			if len(after) != len(before) || len(after) == 0 || after[0].Error != "" {
				t.Fatalf("it ran as %+v", after)
			}
			if last := len(after) - 1; after[last].Digest == "" || after[last].Digest != before[last].Digest {
				t.Errorf("the rows changed from %q to %q", before[last].Digest, after[last].Digest)
			}
			_, option := a.apply(t, tables)
			for quantity, count := range after[0].tuned() {
				if promised := quantity.In(option.Plan); !promised.Contains(count) || quantity == a.goal.Quantity && count != a.goal.Count {
					t.Errorf("%d %ss, but %q promised %+v", count, quantity, option.Title, promised)
				}
			}
		})
	}
}

// tuned returns what tune counts: the first mappers and reducers, and the files that are left.
func (o outcome) tuned() map[tune.Quantity]int64 {
	counts := map[tune.Quantity]int64{tune.Mappers: 0, tune.Reducers: 0, tune.Files: 0}
	for _, stage := range slices.Backward(o.rowStages()) {
		if len(stage.Tables) > 0 {
			counts[tune.Mappers] = *stage.Mappers
		}
		if stage.Reduce {
			counts[tune.Reducers] = *stage.Reducers
		}
	}
	for _, out := range o.Outputs {
		counts[tune.Files] += out.Files
	}
	return counts
}
