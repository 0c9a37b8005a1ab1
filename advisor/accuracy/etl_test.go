package accuracy

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hadvise/advisor/estimate"
	"hadvise/advisor/plan"
)

// The estimator was tuned on the first suite only.
const tunedSuite, heldOutSuite = "etl", "etl-held-out"

// etlWarehouse gives each table its files, rows and raw size, and with withColumns its column statistics.
func etlWarehouse(t *testing.T, release string, withColumns bool) warehouse {
	tables := readWarehouse(t, release, true)
	for _, table := range tables {
		if table.TrueRows > 0 {
			table.Facts["rows"] = json.RawMessage(fmt.Sprint(table.TrueRows))
		}
		if withColumns && table.ColumnStats != nil {
			table.Facts["column_stats"] = table.ColumnStats
		}
	}
	return tables
}

// unit is a job or vertex that we planned.
type unit struct {
	stage *plan.Stage
	// reads names the tables that a job reads itself, or all that lie behind a vertex.
	reads             string
	reducer           bool
	mappers, reducers estimate.Estimate
	// later reports that the size of its input is no stored table's.
	later bool
}

func tableSet(names ...[]string) string {
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(bare(slices.Concat(names...)...)))), " ")
}

func isLater(stage *plan.Stage, shared warehouse) bool {
	return slices.ContainsFunc(stage.Inputs, func(e plan.Edge) bool { return e.Kind != plan.ByBroadcast }) ||
		slices.ContainsFunc(bare(stage.Tables...), func(name string) bool { return shared[name].Name == "" })
}

func unitsOf(p *plan.Plan, shared warehouse) []unit {
	var units []unit
	if p.Engine == "mr" {
		for _, s := range p.Stages {
			units = append(units, unit{s, tableSet(s.Tables, s.SideTables), s.Reduce, s.Mappers, s.Reducers, isLater(s, shared)})
		}
	}
	behind := map[*plan.Vertex][]string{}
	for _, v := range p.Vertices {
		behind[v] = strings.Fields(v.Table)
		for _, e := range v.Inputs {
			behind[v] = append(behind[v], behind[e.From]...)
		}
		u := unit{v.Stage, tableSet(behind[v]), v.Reducer, v.Tasks, v.Tasks, isLater(v.Stage, shared)}
		if !v.Reducer {
			u.reads, u.later = tableSet(strings.Fields(v.Table)), v.Table != "" && shared[bare(v.Table)[0]].Name == ""
		}
		units = append(units, u)
	}
	return units
}

// match is a job or vertex that ran, with ours. Either is nil when the other has no partner.
type match struct {
	ran  *ranStage
	ours *unit
}

// matches pairs what reads the same tables, and then the rest, each in order.
func (s replayed) matches(shared warehouse) []match {
	units, stages, tez := unitsOf(s.Plan, shared), s.rowStages(), s.Plan.Engine == "tez"
	all, reads, behind := make([]match, len(stages)), make([]string, len(stages)), map[string][]string{}
	for i, stage := range stages {
		behind[stage.Name] = slices.Concat(stage.Tables, stage.SideTables)
		all[i].ran, reads[i] = &stages[i], tableSet(behind[stage.Name])
		for _, input := range stage.Inputs {
			behind[stage.Name] = append(behind[stage.Name], behind[input.From]...)
		}
		if tez && stage.Reduce {
			reads[i] = tableSet(behind[stage.Name])
		}
	}
	for _, sameTables := range []bool{true, false} {
		for i := range all {
			at := slices.IndexFunc(units, func(u unit) bool {
				return (!tez || u.reducer == stages[i].Reduce) && (!sameTables || u.reads == reads[i])
			})
			if all[i].ours == nil && at >= 0 {
				all[i].ours = new(units[at])
				units = slices.Delete(units, at, at+1)
			}
		}
	}
	for i := range units {
		all = append(all, match{ours: &units[i]})
	}
	return all
}

func (m match) String() string {
	if m.ours == nil {
		return "not planned: "
	}
	return fmt.Sprintf("stage %d (%s): ", m.ours.stage.Number, m.ours.reads)
}

// counts takes a stage that did not run to have had no tasks, and one that we did not plan to be unknown.
func (m match) counts(engine string) []count {
	ran, ours := ranStage{}, unit{}
	if m.ran != nil {
		ran = *m.ran
	}
	if m.ours != nil {
		ours = *m.ours
	}
	var counts []count
	reduce := ran.Reduce || ours.reducer
	if engine == "mr" || !reduce {
		counts = append(counts, count{"mappers", exactly(ran.Mappers).Expected, ours.mappers})
	}
	if reduce {
		counts = append(counts, count{"reducers", exactly(ran.Reducers).Expected, ours.reducers})
	}
	return counts
}

func (s *ranStage) busiestBytes() int64 {
	if s == nil {
		return 0
	}
	return max(s.MapInput.BusiestBytes, s.ReduceInput.BusiestBytes)
}

// calibration sums up predicted counts. A count of 0 is taken as 1 in a ratio.
type calibration struct {
	near, held ratio
	widths     []float64
}

func (c *calibration) add(n count) {
	expected, ran := float64(max(n.predicted.Expected, 1)), float64(max(n.real, 1))
	c.near.add(n.predicted.Known && max(expected/ran, ran/expected) <= 2)
	if c.held.add(n.predicted.Contains(n.real)); n.predicted.Known {
		c.widths = append(c.widths, float64(max(n.predicted.Max, 1))/float64(max(n.predicted.Min, 1)))
	}
}

func (c *calibration) medianWidth() float64 { return (&score{widths: c.widths}).width(50) }

// etlScore sums up the statements of one suite on one engine, over all releases.
type etlScore struct {
	first, later calibration
	// shuffled compares the bytes that reached the reducers of later stages.
	shuffled   calibration
	bottleneck ratio
}

func (sc *etlScore) add(s replayed, shared warehouse) (report string) {
	matches := s.matches(shared)
	for _, m := range matches {
		phase := &sc.later
		if m.ours != nil && !m.ours.later {
			phase = &sc.first
		}
		counts := m.counts(s.Plan.Engine)
		for _, c := range counts {
			phase.add(c)
		}
		if m.ran != nil && m.ran.Reduce && m.ours != nil && m.ours.reducer {
			counts = append(counts, count{"bytes shuffled", m.ran.ReduceInput.Bytes, m.ours.stage.Shuffle.Sent})
			if m.ours.later {
				sc.shuffled.add(counts[len(counts)-1])
			}
		}
		report += fmt.Sprintf("\n\t%s%v", m, counts)
	}
	busiest := slices.MaxFunc(matches, func(a, b match) int { return int(a.ran.busiestBytes() - b.ran.busiestBytes()) })
	if named := s.Plan.Bottleneck; named != nil && busiest.ours != nil && busiest.ours.stage != named {
		report += fmt.Sprintf("\n\tbottleneck: stage %d with %d bytes, predicted %d there and %d in stage %d", busiest.ours.stage.Number,
			busiest.ran.busiestBytes(), busiest.ours.stage.Busiest.Bytes.Expected, named.Busiest.Bytes.Expected, named.Number)
	}
	sc.bottleneck.add(slices.ContainsFunc(matches, func(m match) bool {
		return m.ours != nil && m.ours.stage == s.Plan.Bottleneck && m.ran.busiestBytes() == busiest.ran.busiestBytes()
	}))
	return report
}

func isRecorded(release, suite string) bool {
	_, err := os.Stat(filepath.Join(recordings, release, suite+".jsonl"))
	return err == nil
}

// etlRunsTable says how many scripts each release ran, since not all have run every one.
func etlRunsTable(t *testing.T) *table {
	out := newTable("Hive", "runs held out", "runs fitted to")
	for _, release := range releases {
		count := func(suite string) int {
			if !isRecorded(release, suite) {
				return 0
			}
			return len(readSuites(t, release, suite))
		}
		out.row(release, count(heldOutSuite), count(tunedSuite))
	}
	return out
}

func etlRuns(t *testing.T, suite, engine string, withColumns bool) *etlScore {
	sc := &etlScore{}
	for _, release := range releases {
		if !isRecorded(release, suite) {
			continue
		}
		tables := etlWarehouse(t, release, withColumns)
		for _, r := range readSuites(t, release, suite) {
			if r.Engine != engine {
				continue
			}
			for _, s := range tables.replay(t, r, true) {
				if len(s.rowStages()) == 0 {
					continue
				}
				// Nobody should be tempted to tune on the others.
				if report := sc.add(s, tables); suite == tunedSuite {
					t.Log(s.name, report)
				}
			}
		}
	}
	return sc
}

var givenFacts = map[bool]string{false: "sizes and rows", true: "`column_stats` too"}

func etlTable(t *testing.T, suite string) *table {
	out := newTable("given", "engine", "stages", "expected within 2 times", "range holds", "median width", "bottleneck named")
	for _, withColumns := range []bool{false, true} {
		for _, engine := range engines {
			sc := etlRuns(t, suite, engine, withColumns)
			row := func(stages string, c *calibration, bottleneck any) {
				out.row(givenFacts[withColumns], engineTitles[engine], stages, &c.near, &c.held, fmt.Sprintf("%.1f", c.medianWidth()), bottleneck)
			}
			row("first", &sc.first, "")
			row("later", &sc.later, &sc.bottleneck)
			row("later, bytes shuffled", &sc.shuffled, "")
		}
	}
	return out
}

// The page's tables hold the figures. These floors stop a change from lowering them unnoticed.
func TestLaterStagesOfETL(t *testing.T) {
	for _, engine := range engines {
		for _, withColumns := range []bool{false, true} {
			sc, name := etlRuns(t, tunedSuite, engine, withColumns), engine+", "+givenFacts[withColumns]
			requireShare(t, name+": counts within 2 times", sc.later.near.part, sc.later.near.whole, 85)
			requireShare(t, name+": counts in range", sc.later.held.part, sc.later.held.whole, 85)
			requireShare(t, name+": bottlenecks", sc.bottleneck.part, sc.bottleneck.whole, map[bool]int{false: 70, true: 80}[withColumns])
			if width := sc.later.medianWidth(); width > 4 {
				t.Errorf("%s: the median range is %.1f times wide", name, width)
			}
		}
	}
}
