package bulk

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"hadvise/advisor"
	"hadvise/advisor/advisortest"
	"hadvise/advisor/analysis"
	"hadvise/rules"
	"hadvise/sqlsets/source"
)

// bench advises on subjects.
type bench struct {
	t        *testing.T
	tables   *warehouse
	schemas  *analysis.Statement
	advisors map[string]*advisor.Advisor
}

func newBench(t *testing.T, public bool) *bench {
	b := &bench{t: t, tables: newWarehouse(t, public), advisors: map[string]*advisor.Advisor{}}
	b.schemas = schemasOf(b)
	return b
}

func (b *bench) advisorFor(on cluster, size string) *advisor.Advisor {
	flags := fmt.Sprintf("--profile hive-%.3s --engine %s", on.release, on.engine)
	if b.advisors[flags+size] == nil {
		config := advisortest.Config(b.t, rules.All(), flags)
		config.Detail = advisor.Usual
		// A run's target is created anew each time, with as many columns as it needs.
		config.Init = []*source.File{source.NewFile("tables.hql", b.tables.forAdvisor(size)+"-- hadvise: size result=0,partitions=76\n")}
		b.advisors[flags+size] = advisor.New(config)
	}
	return b.advisors[flags+size]
}

// edit is a subject's script before and after a safe option.
type edit struct {
	subject
	rule          string
	before, after string
	// id leaves out the numbers that the option writes, so that it outlasts a change in an estimate.
	id string
}

var number = regexp.MustCompile(`[0-9]+`)

func digest(parts ...any) string { return fmt.Sprintf("%016x", hashOf(parts...))[:10] }

// safeEdits applies each safe option of each subject by itself.
func (b *bench) safeEdits(subjects []subject) (edits []edit) {
	seen := map[string]bool{}
	for _, s := range subjects {
		before := "set " + strings.Join(s.setup.settings(s.cluster, s.run), ";\nset ") + ";\n" + s.sql + ";\n"
		result := b.advisorFor(s.cluster, s.setup.size).Analyze(source.NewFile(s.origin, before), s.origin)
		if result.Failure.Happened() {
			b.t.Errorf("%s: %s", s.origin, result.Failure)
		}
		for _, f := range result.Findings {
			for _, option := range f.Options {
				e := edit{subject: s, rule: f.Rule, before: before, after: result.File.Apply(result.File.Whole(), option.Edits)}
				e.id = digest(s.cluster, s.run, before, number.ReplaceAllString(e.after, "0"))
				if option.Safe && !seen[e.id] {
					edits, seen[e.id] = append(edits, e), true
				}
			}
		}
	}
	return edits
}
