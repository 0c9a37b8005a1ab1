package delta_test

import (
	"strings"
	"testing"

	"hadvise/advisor/advisortest"
	"hadvise/advisor/delta"
)

func TestPlanChanges(t *testing.T) {
	const (
		sized    = "--profile hive-2.3 --size logs=200000,files=1"
		copyRows = "INSERT OVERWRITE TABLE t SELECT a FROM logs"
		group    = "SELECT a FROM logs GROUP BY a;"
	)
	splits := func(size string) string {
		return "set mapred.min.split.size=" + size + "; set mapred.max.split.size=" + size + ";"
	}
	for name, c := range map[string]struct {
		flags, before, after, want string
		edited, reshaped           bool
	}{
		"reformatted":  {flags: sized, before: group, after: "set a=1;\n" + strings.ToLower(group)},
		"reordered":    {flags: sized, before: group + copyRows, after: copyRows + ";" + group},
		"same plan":    {flags: sized, before: copyRows, after: copyRows + " WHERE b > 0"},
		"split size":   {sized, splits("100000") + group, splits("50000") + group, "from 2 to 4 mappers", false, false},
		"reducers":     {sized, group, "set mapreduce.job.reduces=7;" + group, "from 1 to 7 reducers", false, false},
		"rate":         {"", splits("268435456") + group, splits("1048576") + group, "from 1 mapper per 256 MiB to 1 mapper per 1 MiB", false, false},
		"added stage":  {sized, group, "SELECT a FROM logs GROUP BY a ORDER BY a;", "from 1 to 2 stages", true, true},
		"added reduce": {sized, copyRows, copyRows + " DISTRIBUTE BY a", "from 0 to 1 reducer", true, true},
		"engine":       {sized, group, "set hive.execution.engine=tez;" + group, "from the engine mr to tez", false, true},
		"new":          {sized, "", group, "1 stage, 1 mapper, 1 reducer", true, false},
	} {
		t.Run(name, func(t *testing.T) {
			plans := delta.Compare(advisortest.Analyze(t, nil, c.before, c.flags), advisortest.Analyze(t, nil, c.after, c.flags)).Plans
			if want := min(len(c.want), 1); len(plans) != want {
				t.Fatalf("got %d changes, want %d", len(plans), want)
			}
			for _, got := range plans {
				if !strings.HasPrefix(got.Describe(), c.want) || got.Edited != c.edited || got.Reshaped() != c.reshaped {
					t.Errorf("got %q, edited %t, reshaped %t; want %+v", got.Describe(), got.Edited, got.Reshaped(), c)
				}
			}
		})
	}
}
