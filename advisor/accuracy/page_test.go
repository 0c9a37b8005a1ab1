package accuracy

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

var engineTitles = map[string]string{"mr": "MapReduce", "tez": "Tez"}

func (r *ratio) String() string {
	if r == nil || r.whole == 0 {
		return "none"
	}
	return fmt.Sprintf("%d/%d (%.1f%%)", r.part, r.whole, 100*float64(r.part)/float64(r.whole))
}

func (a agreement) cells(first ...any) []any {
	var skipped []string
	for _, reason := range slices.Sorted(maps.Keys(a.skipped)) {
		skipped = append(skipped, fmt.Sprintf("%d: %s", a.skipped[reason], reason))
	}
	if len(skipped) == 0 {
		skipped = []string{"0"}
	}
	return append(first, &ratio{a.outlines, a.compared}, &ratio{a.shapes, a.compared}, strings.Join(skipped, "; "))
}

func runsTable(t *testing.T, suites ...string) *table {
	out := newTable("Hive", "engine", "statements in range", "first stage exact", "mappers", "reducers", "files", "merged files", "median width", "90th percentile")
	for _, release := range releases {
		for _, engine := range engines {
			sc := runs(t, release, engine, true, suites...)
			out.row(release, engineTitles[engine], &sc.statements, &sc.first, sc.inRange["mappers"], sc.inRange["reducers"],
				sc.inRange["files"], sc.inRange["merged files"], fmt.Sprintf("%.1f", sc.width(50)), fmt.Sprintf("%.1f", sc.width(90)))
		}
	}
	return out
}

func fewerFactsTable(t *testing.T) *table {
	out := newTable("Hive", "statements in range", "median width", "90th percentile")
	for _, release := range releases {
		sc := runs(t, release, "tez", false, blindSuites...)
		out.row(release, &sc.statements, fmt.Sprintf("%.1f", sc.width(50)), fmt.Sprintf("%.1f", sc.width(90)))
	}
	return out
}

// recipeRow gathers a recipe's statements: the counts on the last release that ran it, and the hits on all.
type recipeRow struct {
	release        string
	real, expected []string
	inRange        ratio
}

func (row *recipeRow) add(release string, counts []count) {
	if row.release != release {
		row.release, row.real, row.expected = release, nil, nil
	}
	var ran, expected []string
	for _, c := range counts {
		if c.what != "merged files" {
			ran, expected = append(ran, fmt.Sprint(c.real, c.what[:1])), append(expected, fmt.Sprint(c.predicted.Expected, c.what[:1]))
		}
	}
	row.real, row.expected = append(row.real, strings.Join(ran, " ")), append(row.expected, strings.Join(expected, " "))
	row.inRange.add(!slices.ContainsFunc(counts, func(c count) bool { return !c.predicted.Contains(c.real) }))
}

func recipesTable(t *testing.T) *table {
	rows := map[[2]string]*recipeRow{}
	for _, engine := range engines {
		// Hive 3.1 comes last, so that its counts are shown where it has the recipe.
		for _, release := range []string{releases[0], releases[2], releases[1]} {
			eachRun(t, release, engine, true, []string{"recipes"}, func(r recording, s replayed) {
				name := [2]string{strings.TrimPrefix(r.Case, "recipes/"), engineTitles[engine]}
				if rows[name] == nil {
					rows[name] = &recipeRow{}
				}
				if len(s.Outputs) > 0 || !strings.Contains(r.Script, "INSERT") {
					rows[name].add(release, s.counts())
				}
			})
		}
	}
	out := newTable("recipe", "engine", "Hive ran", "hadvise expected", "in range on all releases")
	for _, name := range slices.SortedFunc(maps.Keys(rows), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) }) {
		row := rows[name]
		out.row(name[0], name[1], strings.Join(row.real, " → "), strings.Join(row.expected, " → "), fmt.Sprintf("%d/%d", row.inRange.part, row.inRange.whole))
	}
	return out
}

func probesTable(t *testing.T) *table {
	out := newTable("Hive", "engine", "same stages", "same tables too", "not compared")
	for _, release := range releases {
		for _, engine := range engines {
			out.row(probes(t, release, engine).cells(release, engineTitles[engine])...)
		}
	}
	return out
}

func goldenTable(t *testing.T) *table {
	out := newTable("plans", "same stages", "same tables too", "not compared")
	for _, set := range goldenSets {
		out.row(set.agreement(t).cells(set.title)...)
	}
	return out
}

func tpcdsTable(t *testing.T) *table {
	out := newTable("Hive", "engine", "map joins", "same stages", "same tables too", "not compared")
	eachTPCDS(t, func(release, engine string, defaults bool) {
		out.row(tpcds(t, release, engine, defaults).cells(release, engineTitles[engine], map[bool]string{true: "on", false: "off"}[defaults])...)
	})
	return out
}

func TestAccuracyPage(t *testing.T) {
	checkTables(t, "accuracy.md", map[string]func(*testing.T) *table{
		"runs":         func(t *testing.T) *table { return runsTable(t, blindSuites...) },
		"held-out":     func(t *testing.T) *table { return runsTable(t, "random") },
		"etl":          func(t *testing.T) *table { return etlTable(t, tunedSuite) },
		"etl-held-out": func(t *testing.T) *table { return etlTable(t, heldOutSuite) },
		"etl-runs":     etlRunsTable,
		"fewer-facts":  fewerFactsTable, "recipes": recipesTable,
		"probes": probesTable, "golden": goldenTable, "tpcds": tpcdsTable,
	})
}
