package wrong

import (
	"crypto/sha256"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hadvise/sqlsets/fixture"
)

// pair is a script that gives wrong rows, and the same after its fix.
type pair struct {
	rule, name    string
	before, after string
	// byOption says that the rule's own option makes the second script.
	byOption bool
	// rows are the right rows, worked out from the data.
	rows string
	// outcomes say what the first script does on each cluster: "wrong", "fails" or "right".
	outcomes map[cluster]string
}

type cluster struct{ release, engine string }

func read(t *testing.T, name string) string {
	return fixture.Read(t, fixture.Path("oracle/wrong/"+name))
}

func readPairs(t *testing.T) (pairs []pair) {
	for _, text := range strings.Split(read(t, "expressions.hql")+read(t, "bugs.hql"), "\n-- case ")[1:] {
		head, body, _ := strings.Cut(text, "\n")
		p := pair{outcomes: map[cluster]string{}}
		p.rule, p.name, _ = strings.Cut(head, ": ")
		script := &p.before
		for line := range strings.Lines(body) {
			switch words := strings.Fields(line); {
			case len(words) == 0:
			case words[0] != "--":
				*script += line
			case words[1] == "fixed" || words[1] == "rewritten":
				script, p.byOption = &p.after, words[1] == "fixed"
			case words[1] == "rows":
				p.rows = strings.Join(words[2:], " ")
			case len(words) > 3 && words[2] == "on":
				p.expect(words[1], words[3:])
			}
		}
		pairs = append(pairs, p)
	}
	return pairs
}

func (p *pair) expect(outcome string, clusters []string) {
	for _, text := range clusters {
		release, engine, named := strings.Cut(text, "/")
		if !named {
			engine = "mr"
		}
		p.outcomes[cluster{release, engine}] = outcome
	}
}

// runID names a run by its script, so that an edited script has no recording.
func runID(on cluster, script string) string {
	return fmt.Sprintf("%s %.5x", on.engine, sha256.Sum256([]byte(script)))
}

// result is what a script's last statement printed, in the form of pair.rows, unless a statement failed.
type result struct {
	rows   string
	failed bool
}

func readRecording(t *testing.T, release string) map[string]result {
	results := map[string]result{}
	type scriptAnswer struct {
		ID         string
		Statements []struct{ Status, Printed string }
	}
	for _, run := range fixture.ReadLines[scriptAnswer](t, fixture.Path("oracle/wrong/"+release+".jsonl")) {
		if len(run.Statements) == 0 {
			t.Fatalf("%s.jsonl has a line without statements", release)
		}
		var r result
		for _, statement := range run.Statements {
			rows := strings.Split(strings.ReplaceAll(strings.TrimSuffix(statement.Printed, "\n"), "\t", ","), "\n")
			slices.Sort(rows)
			r.rows, r.failed = strings.Join(rows, " / "), r.failed || statement.Status != "ran"
		}
		results[run.ID] = r
	}
	return results
}

var scriptsFolder = flag.String("scripts", "", "write the input of the recorder's bulk command for each release to this `folder`")

// writeScripts saves the runs that the pairs need.
func writeScripts(t *testing.T, pairs []pair) {
	files := map[string][]byte{}
	for _, p := range pairs {
		for on, outcome := range p.outcomes {
			scripts := []string{p.before, p.after}
			if outcome == "right" {
				scripts = scripts[:1]
			}
			for _, script := range scripts {
				statements := strings.Split(strings.TrimSuffix(script, ";\n"), ";\n")
				line, _ := json.Marshal(map[string]any{"id": runID(on, script), "engine": on.engine, "run": true, "print": true, "statements": statements})
				files[on.release] = append(append(files[on.release], line...), '\n')
			}
		}
	}
	for release, lines := range files {
		if err := os.WriteFile(filepath.Join(*scriptsFolder, release+".jsonl"), lines, 0o600); err != nil {
			t.Fatal(err)
		}
	}
}
