// Package python finds the HiveQL that a Python program or an Airflow DAG runs. Nothing is ever executed.
//
// An interpreter follows the program with the values that its text shows, and leaves a hole for every other. It runs
// the code again until it has taken each branch. SQL leaves the program in a call of a library, whose name
// and arguments tell the engine. Each literal with SQL is pending until it is seen to reach an engine; at the end,
// those still pending are checked if they are plainly HiveQL, or else listed as skipped.
package python

import (
	"fmt"
	"path"
	"strings"

	"hadvise/sqlsets/host"
	"hadvise/sqlsets/source"
)

// maxFileSize bounds the memory that one syntax tree takes.
const maxFileSize = 4 << 20

// Language reads Python 2 and 3.
var Language = host.Language{Opens: isPythonName, Read: read}

func isPythonName(name string) bool { return strings.EqualFold(path.Ext(name), ".py") }

func isPython(file host.File) bool {
	if isPythonName(file.Name) {
		return true
	}
	rest, hasShebang := strings.CutPrefix(strings.TrimPrefix(file.Text, source.BOM), "#!")
	if !hasShebang {
		return false
	}
	line, _, _ := strings.Cut(rest, "\n")
	return strings.Contains(line, "python")
}

func read(file host.File) (host.Reading, bool) {
	if !isPython(file) {
		return host.Reading{}, false
	}
	if !mayHoldHiveQL(file) {
		return host.Reading{}, true
	}
	if len(file.Text) > maxFileSize {
		reason := fmt.Sprintf("the file is larger than hadvise's limit of %d MiB for Python; split it to have it checked", maxFileSize>>20)
		return host.Reading{Skipped: []host.Skip{{Reason: reason}}}, true
	}
	p := parse(file)
	found := newCollector(p)
	if !found.hints.hive && !found.hasPendingQuery() {
		return host.Reading{}, true
	}
	own := newModule(p)
	if follow(own, own, found, maxSteps) <= 0 && found.hints.hive {
		found.addSkip(source.Span{}, "the program passes hadvise's limit on steps, so only a part was read; split it to have the rest checked")
	}
	followImporters(own, found)
	found.resolveStrays()
	reading := host.Reading{Calls: found.calls, Skipped: found.skipped, Secrets: found.secrets, Foreign: found.foreign}
	for _, comment := range p.tree.Comments {
		if strings.Contains(file.Slice(comment.Span), "hadvise") {
			reading.Comments = append(reading.Comments, host.Comment(comment))
		}
	}
	return reading, true
}

// followImporters runs the files that import a module, to learn where its pending SQL goes.
func followImporters(library *module, found *collector) {
	if !found.hasPendingQuery() {
		return
	}
	steps := maxSteps
	for _, name := range importersOf(library.File) {
		if importer := parsedModule(library.Project, name); importer != nil && name != library.Name {
			if steps = follow(newModule(importer), library, found, steps); steps <= 0 || !found.hasPendingQuery() {
				return
			}
		}
	}
}
