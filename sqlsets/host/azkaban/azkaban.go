// Package azkaban finds the HiveQL that the jobs in Azkaban's .job and .flow files run.
package azkaban

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"hadvise/sqlsets/host"
	"hadvise/sqlsets/host/properties"
	"hadvise/sqlsets/host/shell"
	"hadvise/sqlsets/source"
)

// Language reads .job and .flow files.
var Language = host.Language{Opens: opens, Read: read}

func opens(name string) bool { return path.Ext(name) == ".job" || path.Ext(name) == ".flow" }

func read(file host.File) (host.Reading, bool) {
	switch {
	case !opens(file.Name):
		return host.Reading{}, false
	case !strings.Contains(file.Text, "type"):
		return host.Reading{}, true
	case path.Ext(file.Name) == ".flow":
		return readFlow(file), true
	}
	own, comments := properties.Parse(file)
	reading := newJob(file, inheritedProperties(file.Project, path.Dir(file.Name)), own).read()
	reading.Comments = append(reading.Comments, comments...)
	return reading, true
}

// inheritedProperties returns the properties of a folder's files, over those of the folders above it.
func inheritedProperties(project *host.Project, folder string) properties.Set {
	type key string
	return host.Memo(project, key(folder), func() properties.Set {
		var layers []properties.Set
		if above := path.Dir(folder); above != folder {
			layers = append(layers, inheritedProperties(project, above))
		}
		for _, name := range project.Below(folder) {
			if path.Ext(name) != ".properties" || path.Dir(name) != folder {
				continue
			}
			if file, ok := project.Open(name); ok {
				values, _ := properties.Parse(file)
				layers = append(layers, values.WithoutSamples())
			}
		}
		return properties.Merge(layers...)
	})
}

// job is one node of a flow.
type job struct {
	*properties.Resolver
	file   host.File
	values properties.Set
}

func newJob(file host.File, shared, own properties.Set) job {
	values := properties.Merge(shared, own.WithoutSamples())
	return job{properties.NewResolver(values), file, values}
}

func (j job) read() (reading host.Reading) {
	switch kind, _ := j.Get("type"); kind.String() {
	case "hive":
		return j.readHive(kind.Place())
	case "command", "hadoopShell":
		command, ok := j.Get("command")
		for i := 1; ok; i++ {
			reading.Add(shell.Exec(j.file, splitCommand(command), host.Text{}))
			command, ok = j.Get("command." + strconv.Itoa(i))
		}
	}
	return reading
}

// readHive reads a job of the type hive as the command line that Azkaban makes of it.
func (j job) readHive(at source.Location) host.Reading {
	words := []host.Text{host.Made("hive", at)}
	for _, name := range slices.Sorted(maps.Keys(j.values)) {
		if kind, key, _ := strings.Cut(name, "."); kind == "hiveconf" || kind == "hivevar" {
			value, _ := j.Get(name)
			words = append(words, host.Made("--"+kind, at), host.Join(host.Made(key+"=", at), value))
		}
	}
	for _, name := range []string{"hive.script", "hive.query.file"} {
		if script, ok := j.Get(name); ok {
			return shell.Exec(j.file, append(words, host.Made("-f", at), script), host.Text{})
		}
	}
	query, ok := j.query()
	if !ok {
		return host.Reading{Skipped: []host.Skip{{Span: at.Span, Reason: "this job names no HiveQL that hadvise can read; give it hive.script, hive.query or hive.query.file"}}}
	}
	return shell.Exec(j.file, append(words, host.Made("-e", at), query), host.Text{})
}

// query returns hive.query, or the lines from hive.query.00 to hive.query.99.
func (j job) query() (host.Text, bool) {
	if query, ok := j.Get("hive.query"); ok {
		return query, true
	}
	var lines []host.Text
	for i := range 100 {
		if line, ok := j.Get(fmt.Sprintf("hive.query.%02d", i)); ok {
			lines = append(lines, line, host.Made("\n", line.Place()))
		}
	}
	return host.Join(lines...), len(lines) > 0
}

// splitCommand cuts a command into words. Azkaban runs no shell: it knows spaces and quotes, and no escapes.
func splitCommand(command host.Text) (words []host.Text) {
	var parts []host.Text
	masked, start, quote := command.Masked()+" ", 0, byte(0)
	for i := range len(masked) {
		c := masked[i]
		endsWord := c == ' ' && quote == 0 || i == len(masked)-1
		if !endsWord && c != quote && (quote != 0 || c != '\'' && c != '"') {
			continue
		}
		parts, start = append(parts, command.Slice(start, i).Quoted(escapeIn(quote))), i+1
		if !endsWord {
			quote ^= c // This opens the quote, or closes it.
			continue
		}
		if word := host.Join(parts...); word.Len() > 0 {
			words = append(words, word)
		}
		parts = nil
	}
	return words
}

func escapeIn(quote byte) host.Escape {
	if quote == 0 {
		return nil
	}
	return func(text string) (string, bool) { return text, strings.IndexByte(text, quote) < 0 }
}
