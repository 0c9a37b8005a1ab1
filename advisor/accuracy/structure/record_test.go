package structure

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hadvise/sqlsets/fixture"
)

var folder = flag.String("record", "", "write the recorder's input to this folder, and take its answers from there")

// TestRecord writes VERSION.in for the recorder's bulk. Once its answers lie beside them as VERSION.out, it
// writes the verdicts into the statements' file.
func TestRecord(t *testing.T) {
	if *folder == "" {
		t.Skip("skipped: -record names no folder")
	}
	sections, inputs, verdicts := readSections(t), map[string]string{}, map[*statement]string{}
	for i, m := range modes {
		answers := readAnswers(t, filepath.Join(*folder, m.version+".out"))
		for j, section := range sections {
			id, script := fmt.Sprint(i, "-", j), section.script(m)
			line, _ := json.Marshal(map[string]any{"id": id, "statements": script})
			inputs[m.version] += string(line) + "\n"
			if answer := answers[id]; len(answer) == len(script) {
				for at, s := range section.statements {
					verdicts[s] += answer[len(script)-len(section.statements)+at:][:1]
				}
			}
		}
	}
	for version, text := range inputs {
		fixture.Write(t, filepath.Join(*folder, version+".in"), text)
	}
	lines := strings.Split(fixture.Read(t, fixture.Path(statementsFile)), "\n")
	for s, letters := range verdicts {
		if len(letters) == len(modes) {
			if lines[s.line-1] = s.sql + "; -- " + letters; s.missed {
				lines[s.line-1] += " missed"
			}
		}
	}
	fixture.Write(t, fixture.Path(statementsFile), strings.Join(lines, "\n"))
}

// readAnswers returns a letter for each statement of each script.
func readAnswers(t *testing.T, path string) map[string]string {
	answers := map[string]string{}
	if _, err := os.Stat(path); err != nil {
		return answers
	}
	type scriptAnswer struct {
		ID         string
		Statements []struct{ Status string }
	}
	for _, response := range fixture.ReadLines[scriptAnswer](t, path) {
		for _, result := range response.Statements {
			letter := compiled
			if result.Status == "rejected" {
				letter = rejected
			}
			answers[response.ID] += string(letter)
		}
	}
	return answers
}
