package mutants

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/fixture"
)

var folder = flag.String("record", "", "write the recorder's input to this folder, and take its answers from there")

// release is a Hive that has compiled the mutants.
type release struct{ version, profile string }

var releases = []release{{"3.1.3", "hive-3.1"}, {"4.0.1", "hive-4.0"}}

// settings let the ETL jobs write dynamic partitions, and spare Hive work that decides no verdict.
var settings = []string{
	"hive.exec.dynamic.partition.mode=nonstrict", "hive.stats.column.autogather=false", "hive.auto.convert.join=false",
}

const recording = "oracle/recordings/mutants.tsv"

// request is a line of the recorder's input: one subject's setup and mutants.
type request struct {
	ID         string   `json:"id"`
	Statements []string `json:"statements"`
	mutants    []mutant
}

func (s suite) requests() []request {
	requests := make([]request, len(s.subjects))
	for i, subject := range s.subjects {
		for _, setting := range settings {
			requests[i].Statements = append(requests[i].Statements, "set "+setting)
		}
		requests[i].Statements = append(requests[i].Statements, subject.setup...)
	}
	for _, m := range s.generate() {
		r := &requests[m.subject]
		r.ID, r.Statements, r.mutants = digest(r.ID+m.id), append(r.Statements, m.sql), append(r.mutants, m)
	}
	return slices.DeleteFunc(requests, func(r request) bool { return len(r.mutants) == 0 })
}

// TestRecord writes in.jsonl and tables.hql. Once the recorder's answers lie beside them as VERSION.jsonl,
// it writes the recording.
func TestRecord(t *testing.T) {
	if *folder == "" {
		t.Skip("skipped: -record names no folder")
	}
	var requests []request
	var in, tables strings.Builder
	for _, name := range slices.Sorted(maps.Keys(suites)) {
		s := suites[name](t)
		requests = append(requests, s.requests()...)
		for _, table := range s.tables {
			fmt.Fprintf(&tables, "-- case %s\n%s;\n\n", table.Node.(*ast.CreateTable).Name.Name, table.text())
		}
	}
	slices.SortFunc(requests, func(a, b request) int { return strings.Compare(a.ID, b.ID) })
	for _, r := range requests {
		line, _ := json.Marshal(r)
		fmt.Fprintf(&in, "%s\n", line)
	}
	fixture.Write(t, filepath.Join(*folder, "in.jsonl"), in.String())
	fixture.Write(t, filepath.Join(*folder, "tables.hql"), tables.String())
	if verdicts := collect(t, requests); len(verdicts) > 0 {
		fixture.Write(t, fixture.Path(recording), "# The digest of a mutant, and what Hive 3.1.3 and 4.0.1 made of it; - if it was not asked.\n"+strings.Join(verdicts, ""))
	}
}

// unasked stands in the recording for a release that has not seen a mutant.
const unasked = "-"

// collect returns the recording's line for each mutant that some release has answered for.
func collect(t *testing.T, requests []request) (lines []string) {
	statuses := map[string][]string{}
	for column, release := range releases {
		answers := readAnswers(t, filepath.Join(*folder, release.version+".jsonl"))
		for _, r := range requests {
			answer := answers[r.ID]
			for i := 0; len(answer) == len(r.Statements) && i < len(r.mutants); i++ {
				id := r.mutants[i].id
				if statuses[id] == nil {
					statuses[id] = slices.Repeat([]string{unasked}, len(releases))
				}
				statuses[id][column] = answer[len(answer)-len(r.mutants)+i].Status
			}
		}
	}
	for _, id := range slices.Sorted(maps.Keys(statuses)) {
		lines = append(lines, id+"\t"+strings.Join(statuses[id], "\t")+"\n")
	}
	return lines
}

type answer []struct{ Status string }

func readAnswers(t *testing.T, path string) map[string]answer {
	answers := map[string]answer{}
	if _, err := os.Stat(path); err != nil {
		return answers
	}
	type scriptAnswer struct {
		ID         string
		Statements answer
	}
	for _, response := range fixture.ReadLines[scriptAnswer](t, path) {
		answers[response.ID] = response.Statements
	}
	return answers
}
