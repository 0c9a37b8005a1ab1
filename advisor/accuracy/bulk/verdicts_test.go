package bulk

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"hadvise/sqlsets/fixture"
)

// What Hive made of an edit.
const (
	same = "same"
	// mended is a script that Hive accepts only after the edit, and rejected one that it accepts neither way.
	mended, rejected = "mended", "rejected"
	// broken and otherRows are the exceptions.
	broken, otherRows = "broken", "other-rows"
)

// verdict is a line of verdicts.tsv. It holds no text of the statement.
type verdict struct {
	id, origin, release, engine, rule string
	// mode is "compile" or "run", and changes is "query" or "settings".
	mode, changes string
	// statement is a digest of the statement before the edit, without its settings.
	statement, outcome string
}

const heading = "id\torigin\trelease\tengine\trule\tmode\tchanges\tstatement\toutcome\n"

func (v verdict) isException() bool { return v.outcome == broken || v.outcome == otherRows }

func verdictsPath() string { return fixture.Path("oracle/bulk/verdicts.tsv") }

func readVerdicts(t *testing.T) map[string]verdict {
	verdicts := map[string]verdict{}
	for line := range strings.Lines(strings.TrimPrefix(fixture.Read(t, verdictsPath()), heading)) {
		f := strings.Fields(line)
		verdicts[f[0]] = verdict{f[0], f[1], f[2], f[3], f[4], f[5], f[6], f[7], f[8]}
	}
	return verdicts
}

func writeVerdicts(t *testing.T, verdicts map[string]verdict) {
	var text strings.Builder
	for _, id := range slices.Sorted(maps.Keys(verdicts)) {
		v := verdicts[id]
		text.WriteString(strings.Join([]string{v.id, v.origin, v.release, v.engine, v.rule, v.mode, v.changes, v.statement, v.outcome}, "\t") + "\n")
	}
	fixture.Write(t, verdictsPath(), heading+text.String())
}

// replay fails on a safe edit that did harm on Hive. An edit without a verdict is no failure, since a
// new rule or estimate brings any number of them.
func replay(t *testing.T, edits []edit, verdicts map[string]verdict) {
	judged := 0
	for _, e := range edits {
		v, ok := verdicts[e.id]
		if ok {
			judged++
		}
		if v.isException() {
			t.Errorf("%s: %s calls this safe, and on %v the outcome was %q:\n%s", e.origin, e.rule, e.cluster, v.outcome, e.after)
		}
	}
	if t.Logf("%d of %d safe edits have a verdict", judged, len(edits)); judged == 0 {
		t.Error("every safe edit is new to Hive, so nothing was checked; record them as docs/evidence.md says")
	}
}

func TestOurStatements(t *testing.T) {
	b := newBench(t, false)
	replay(t, b.safeEdits(b.ownSubjects(t)), readVerdicts(t))
}

// TestPublicStatements keeps to one file in ten, and those that ever had an exception.
func TestPublicStatements(t *testing.T) {
	b, verdicts, troubled := newBench(t, true), readVerdicts(t), map[string]bool{}
	for _, v := range verdicts {
		troubled[v.origin] = troubled[v.origin] || v.isException()
	}
	replay(t, b.safeEdits(b.publicSubjects(t, func(name string) bool { return troubled[name] || hashOf(name)%10 == 0 })), verdicts)
}
