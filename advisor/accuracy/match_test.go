package accuracy

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hadvise/advisor/diagnose"
	"hadvise/advisor/observed"
)

// asLogged returns what any log tells of a recorded statement: the names and counts of its stages. It leaves
// out the tables, the edges and the roles, by which the right answer is known.
func (o outcome) asLogged(engine string) *observed.Statement {
	logged := &observed.Statement{Engine: engine}
	for _, stage := range o.Stages {
		s := &observed.Stage{Name: stage.Name}
		if stage.Mappers != nil && (engine == "mr" || !stage.Reduce) {
			s.Mappers = observed.Count(*stage.Mappers)
		}
		if engine == "mr" || stage.Reduce {
			s.Reducers = observed.Count(max(exactly(stage.Reducers).Expected, stage.StatsReducers))
		}
		logged.Stages = append(logged.Stages, s)
	}
	return logged
}

type matchScore struct{ right, rightOfSure ratio }

func (sc *matchScore) add(t *testing.T, s, sized replayed, shared warehouse, logs bool) {
	pairs := diagnose.PairStages(s.asLogged(s.Plan.Engine), s.Planned)
	byName := map[string]diagnose.Pair{}
	for _, pair := range pairs {
		byName[pair.Ran.Name] = pair
	}
	for _, m := range sized.matches(shared) {
		if m.ran == nil || m.ours == nil { // the right clause is not known
			continue
		}
		got, right := byName[m.ran.Name], false
		switch {
		case got.Planned == nil:
		case got.Planned.Vertex != nil && !m.ran.Reduce:
			right = tableSet([]string{got.Planned.Vertex.Table}) == m.ours.reads || got.Planned.Vertex.Table == "" && m.ours.reads == ""
		default:
			right = got.Planned.Stage.Span == m.ours.stage.Span
		}
		if sc.right.add(right); !got.Doubtful {
			sc.rightOfSure.add(right)
		}
		if logs && !right {
			t.Log(s.name[:50], m.ran.Name, m.ran.Tables, m, got.Doubtful, got.Planned == nil)
		}
	}
}

func matchesOn(t *testing.T, suite, engine string, withSizes bool) *matchScore {
	sc := &matchScore{}
	for _, release := range releases {
		if _, err := os.Stat(filepath.Join(recordings, release, suite+".jsonl")); err != nil {
			continue
		}
		tables, given := etlWarehouse(t, release, false), etlWarehouse(t, release, false)
		for name, table := range given {
			if !withSizes {
				table.Facts, table.DDL = map[string]json.RawMessage{}, strings.Replace(table.DDL, "CREATE TABLE", "CREATE TABLE IF NOT EXISTS", 1)
				given[name] = table
			}
		}
		for _, r := range readSuites(t, release, suite) {
			if r.Engine != engine {
				continue
			}
			sized := tables.replay(t, r, true)
			for i, s := range given.replay(t, r, true) {
				sc.add(t, s, sized[i], tables, suite == tunedSuite && withSizes)
			}
		}
	}
	return sc
}

func matchTable(t *testing.T) *table {
	out := newTable("given", "engine", "matched to the right clause", "of those not marked uncertain")
	for _, withSizes := range []bool{true, false} {
		for _, engine := range engines {
			sc := matchesOn(t, "etl-held-out", engine, withSizes)
			out.row(map[bool]string{true: "sizes and rows", false: "only the DDL"}[withSizes], engineTitles[engine], &sc.right, &sc.rightOfSure)
		}
	}
	return out
}

func TestStagesOfALogFindTheirClauses(t *testing.T) {
	for _, engine := range engines {
		for withSizes, least := range map[bool]int{true: 85, false: 60} {
			sc := matchesOn(t, tunedSuite, engine, withSizes)
			t.Log(engine, withSizes, &sc.right, &sc.rightOfSure)
			requireShare(t, engine+": stages matched", sc.right.part, sc.right.whole, least)
		}
	}
}
