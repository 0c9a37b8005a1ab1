package upgrade_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"hadvise/advisor"
	"hadvise/advisor/fix"
	"hadvise/advisor/policy"
	"hadvise/sqlsets/fixture"
)

var listMended = flag.Bool("list-mended", false, "write mended.jsonl, for the recorder")

// mending is a case that a move changes, and that --fix leaves without a finding.
type mending struct {
	recorded
	from, to, fixed string
}

func mendings(t *testing.T) (all []mending) {
	t.Helper()
	cases := readSuite(t, "cases")
	wanted := func(f *advisor.Finding) bool { return f.Severity > policy.Info }
	for i, from := range releases {
		for _, to := range releases[i+1:] {
			analyze := mover(t, from.profile, to.profile, "UTC")
			for _, c := range cases {
				// A set has no rows to compare.
				if before := c.outcomes[from.version]; before == "" || before == failure || before == c.outcomes[to.version] || len(c.statements) > 1 {
					continue
				}
				if after, n := fix.Apply(analyze(c), fix.Policy{Wanted: wanted}); n > 0 && len(after.Findings) == 0 {
					all = append(all, mending{c, from.version, to.version, after.File.Text})
				}
			}
		}
	}
	return all
}

func TestMendedCasesGiveTheOldRowsOnBothSides(t *testing.T) {
	t.Parallel()
	all := mendings(t)
	if *listMended {
		writeMended(t, all)
		return
	}
	outcomes := map[string]map[string]string{}
	for _, c := range readSuite(t, "mended") {
		outcomes[c.text()] = c.outcomes
	}
	checked := 0
	for _, m := range all {
		before, ranBefore := outcomes[m.fixed][m.from]
		after, ranAfter := outcomes[m.fixed][m.to]
		if !ranBefore || !ranAfter {
			continue
		}
		if checked++; before != m.outcomes[m.from] || after != before {
			t.Errorf("%s gives %q on %s, but as %s it gives %q there and %q on %s", m.text(), m.outcomes[m.from], m.from, m.fixed, before, after, m.to)
		}
	}
	t.Logf("%d of %d mended cases are recorded", checked, len(all))
	if checked < len(all)*3/4 || checked == 0 {
		t.Error("too few are recorded; see testdata/upgrade/README.md")
	}
}

func writeMended(t *testing.T, all []mending) {
	t.Helper()
	const perScript = 40
	texts := map[string]bool{}
	for _, m := range all {
		texts[strings.TrimSuffix(m.fixed, ";\n")] = true
	}
	var out bytes.Buffer
	n := 0
	for statements := range slices.Chunk(slices.Sorted(maps.Keys(texts)), perScript) {
		n++
		if err := json.NewEncoder(&out).Encode(script{fmt.Sprint("mended/each/", n), true, true, statements}); err != nil {
			t.Fatal(err)
		}
	}
	fixture.Write(t, fixture.Path("upgrade/mended.jsonl"), out.String())
}
