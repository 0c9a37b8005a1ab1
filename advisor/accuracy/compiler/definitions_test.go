package compiler

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"hadvise/advisor"
	"hadvise/sqlsets/fixture"
	"hadvise/sqlsets/source"
)

var (
	bulkInput     = flag.String("definitions-input", "", "write the recorder's input for definitions/statements.hql to this file")
	listDisagreed = flag.Bool("definitions-missed", false, "list the statements of definitions/statements.hql that only Hive refuses")
)

// leastRefused is the share of the statements that Hive refused which must get an error.
const leastRefused = 0.85

// wronglyRefused is the one error that is false. Hive 4 takes a temporary function in a CHECK when its class is
// that of a built-in one, and hadvise knows no classes.
const wronglyRefused = "CREATE TABLE k47 (a string CHECK (my_upper(a) = a))"

// bulkScript is a line of the recorder's input.
type bulkScript struct {
	ID         string   `json:"id"`
	Run        bool     `json:"run"`
	Statements []string `json:"statements"`
}

// bulkAnswer is a line of the recorder's output.
type bulkAnswer struct {
	ID         string
	Statements []struct{ Status, Error string }
}

func definitionScripts(t *testing.T) (scripts []bulkScript) {
	for _, part := range strings.Split(fixture.Read(t, fixture.Path("compiler/definitions/statements.hql")), "\n-- case ")[1:] {
		lines := strings.Split(strings.TrimSpace(part), "\n")
		id, run := strings.CutSuffix(lines[0], " run")
		script := bulkScript{ID: id, Run: run}
		for _, line := range lines[1:] {
			script.Statements = append(script.Statements, strings.TrimSuffix(line, ";"))
		}
		scripts = append(scripts, script)
	}
	return scripts
}

func writeBulkInput(t *testing.T, scripts []bulkScript) {
	var text strings.Builder
	for _, script := range scripts {
		if err := json.NewEncoder(&text).Encode(script); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.WriteFile(*bulkInput, []byte(text.String()), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestDefinitionsGetHivesVerdict(t *testing.T) {
	scripts := definitionScripts(t)
	if *bulkInput != "" {
		writeBulkInput(t, scripts)
		return
	}
	for _, release := range []string{"1.2.2", "2.3.10", "3.1.3", "4.0.1"} {
		t.Run(release, func(t *testing.T) {
			replay := definitionReplay{T: t, adviser: newAdvisor(t, "--profile hive-"+release[:3])}
			for _, answer := range fixture.ReadLines[bulkAnswer](t, fixture.Path("compiler/definitions/"+release+".jsonl")) {
				at := slices.IndexFunc(scripts, func(s bulkScript) bool { return s.ID == answer.ID })
				if at < 0 || len(scripts[at].Statements) != len(answer.Statements) {
					t.Fatalf("the case %s has changed since it was recorded", answer.ID)
				}
				replay.script(scripts[at].Statements, answer)
			}
			t.Logf("Hive took %d statements and refused %d, of which %d get an error", replay.taken, replay.refused, replay.caught)
			if float64(replay.caught) < leastRefused*float64(replay.refused) {
				t.Error("too few get an error; -definitions-missed lists the others")
			}
		})
	}
}

type definitionReplay struct {
	*testing.T
	adviser                *advisor.Advisor
	taken, refused, caught int
}

// script judges each statement after those before it that Hive carried out.
func (r *definitionReplay) script(statements []string, answer bulkAnswer) {
	done := ""
	for i, statement := range statements {
		if strings.HasPrefix(statement, "--") {
			continue
		}
		found := errorsOf(r.adviser.Analyze(source.NewFile("a.hql", done+statement+";\n"), "a.hql"))
		found = slices.DeleteFunc(found, func(f *advisor.Finding) bool { return f.Span.Start < len(done) })
		switch hive := answer.Statements[i]; hive.Status {
		case "ran", "compiled":
			if r.taken++; len(found) > 0 && statement != wronglyRefused {
				r.Errorf("Hive takes %s\n  %s", statement, describe(found[0]))
			}
			if hive.Status == "ran" || !strings.HasPrefix(statement, "CREATE MATERIALIZED") {
				done += statement + ";\n"
			}
		case "rejected", "failed":
			if r.refused++; len(found) > 0 {
				r.caught++
			} else if *listDisagreed {
				fmt.Printf("%s: %.150s\n  %.150s\n", r.Name(), statement, hive.Error)
			}
		}
	}
}
