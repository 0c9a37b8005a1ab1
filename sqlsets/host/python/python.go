// Package python finds the HiveQL that a Python program or an Airflow DAG runs. It follows the program
// with the values that its text shows, and leaves a hole for every other. Nothing is ever executed.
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
	found := newHarvest(p)
	if !found.company.hive && !found.hasQueryLeft() {
		return host.Reading{}, true
	}
	own := newModule(p)
	if follow(own, own, found, maxSteps) <= 0 && found.company.hive {
		found.addSkip(source.Span{}, "the program passes hadvise's limit on steps, so only a part was read; split it to have the rest checked")
	}
	followImporters(own, found)
	found.settle()
	reading := host.Reading{Calls: found.calls, Skipped: found.skipped, Secrets: found.secrets, Foreign: found.foreign}
	for _, comment := range p.tree.Comments {
		if strings.Contains(file.Slice(comment.Span), "hadvise") {
			reading.Comments = append(reading.Comments, host.Comment(comment))
		}
	}
	return reading, true
}

// followImporters learns from the files that import a module where the SQL goes that it does not run itself.
func followImporters(library *module, found *harvest) {
	if !found.hasQueryLeft() {
		return
	}
	steps := maxSteps
	for _, name := range importersOf(library.File) {
		if importer := parsed(library.Project, name); importer != nil && name != library.Name {
			if steps = follow(newModule(importer), library, found, steps); steps <= 0 || !found.hasQueryLeft() {
				return
			}
		}
	}
}
