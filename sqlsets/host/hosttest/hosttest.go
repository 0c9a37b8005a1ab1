// Package hosttest builds projects in memory and describes readings, for the tests of the readers of hosts.
package hosttest

import (
	"maps"
	"slices"
	"strings"

	"hadvise/sqlsets/host"
	"hadvise/sqlsets/source"
)

// File returns one file of the project that has the given texts, by name.
func File(name string, texts map[string]string) host.File {
	project := host.NewProject(func() []string { return slices.Collect(maps.Keys(texts)) }, func(name string) *source.File {
		if text, exists := texts[name]; exists {
			return source.NewFile(name, text)
		}
		return nil
	})
	file, _ := project.Open(name)
	return file
}

// Describe lists a reading in one line: each call as its script or text with its settings, variables and database,
// and then the word "skipped" for each skip.
func Describe(reading host.Reading) string {
	var all []string
	for _, call := range reading.Calls {
		text := call.Script + call.Text.String()
		for _, a := range slices.Concat(call.Hiveconf, call.Hivevar) {
			text += " " + a.Name + "=" + a.Value.String()
		}
		if call.Database.Len() > 0 {
			text += " in " + call.Database.String()
		}
		all = append(all, text)
	}
	for range reading.Skipped {
		all = append(all, "skipped")
	}
	return strings.Join(all, " | ")
}
