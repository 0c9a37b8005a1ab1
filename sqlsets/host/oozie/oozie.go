// Package oozie finds the HiveQL that an Oozie workflow runs, with the values that its jobs give it.
package oozie

import (
	"maps"
	"path"
	"slices"
	"strings"

	"hadvise/sqlsets/host"
	"hadvise/sqlsets/host/properties"
	"hadvise/sqlsets/host/shell"
	"hadvise/sqlsets/source"
)

// Language reads workflows. Coordinators, bundles and properties only give them values.
var Language = host.Language{Opens: isXML, Read: read}

func isXML(name string) bool { return strings.EqualFold(path.Ext(name), ".xml") }

func read(file host.File) (reading host.Reading, ok bool) {
	if !isXML(file.Name) || !strings.Contains(file.Text, "uri:oozie:") {
		return reading, false
	}
	if !strings.Contains(file.Text, "<hive") && !strings.Contains(file.Text, "uri:oozie:hive") && !strings.Contains(file.Text, "uri:oozie:shell") {
		return reading, true
	}
	doc, faultAt, err := parseXML(file)
	if err != nil {
		return host.Reading{Skipped: []host.Skip{{Span: source.Span{Start: faultAt, End: faultAt}, Reason: err.Error()}}}, true
	}
	reading.Comments = doc.comments
	for _, job := range jobsOf(file) {
		s := newScope(file, doc.root, job)
		for _, action := range doc.root.all("action") {
			for _, step := range action.children {
				reading.Add(s.readAction(step, doc.root.child("global")))
			}
		}
	}
	return reading, true
}

// readAction reads an action as the command line that Oozie's launcher makes of it.
func (s scope) readAction(action, global *element) host.Reading {
	line := commandLine{at: s.file.At(action.span.Start, action.span.End)}
	switch action.name {
	case "hive":
		line.add("hive")
		settings := s.settings(global, action)
		for _, key := range slices.Sorted(maps.Keys(settings)) {
			line.add("--hiveconf", host.Join(host.Made(key+"=", line.at), settings[key]))
		}
		s.addScript(&line, action)
	case "hive2":
		// Its <configuration> stays with the launcher, and never reaches the server's session.
		line.add("beeline")
		line.add("-u", s.value(action.child("jdbc-url")))
		s.addScript(&line, action)
	case "shell":
		line.words = append(line.words, s.value(action.child("exec")))
	default:
		return host.Reading{}
	}
	for _, argument := range action.all("argument") {
		line.words = append(line.words, s.value(argument))
	}
	reading := shell.Exec(s.file, line.words, host.Text{})
	for i := range reading.Calls {
		reading.Calls[i].At = action.span
	}
	if password := action.child("password"); password != nil {
		reading.Secrets = append(reading.Secrets, password.text().Place().Span)
	}
	return reading
}

type commandLine struct {
	words []host.Text
	at    source.Location
}

func (l *commandLine) add(word string, values ...host.Text) {
	l.words = append(append(l.words, host.Made(word, l.at)), values...)
}

func (s scope) addScript(line *commandLine, action *element) {
	for _, param := range action.all("param") {
		written := param.text()
		if name, _, found := strings.Cut(written.Masked(), "="); found {
			key, value := written.Slice(0, len(name)+1), written.Slice(len(name)+1, written.Len())
			line.add("--hivevar", host.Join(s.Expand(name, key), s.Expand(name, value)))
		} else {
			line.add("--hivevar", s.value(param))
		}
	}
	if query := action.child("query"); query != nil {
		line.add("-e", s.value(query))
		return
	}
	script := s.value(action.child("script"))
	for _, shipped := range action.all("file") {
		file := s.value(shipped)
		if stored, link, _ := strings.Cut(file.Masked(), "#"); link != "" && link == script.String() {
			script = file.Slice(0, len(stored))
		}
	}
	if stored, _, isLinked := strings.Cut(script.Masked(), "#"); isLinked {
		script = script.Slice(0, len(stored))
	}
	line.add("-f", script)
}

// settings returns what Oozie writes to the hive-site.xml of a hive action.
func (s scope) settings(global, action *element) properties.Set {
	var layers []properties.Set
	for _, jobXML := range append(global.all("job-xml"), action.all("job-xml")...) {
		if name, ok := findOwn(s.file, s.value(jobXML).String()); ok {
			layers = append(layers, readConfiguration(s.file.Project, name))
		}
	}
	// Oozie copies the global properties into the action's own, so they too override every file.
	settings := properties.Merge(append(layers, global.child("configuration").properties(), action.child("configuration").properties())...)
	maps.DeleteFunc(settings, func(key string, _ host.Text) bool { return strings.HasPrefix(key, "oozie.") })
	return s.evaluated(settings)
}
