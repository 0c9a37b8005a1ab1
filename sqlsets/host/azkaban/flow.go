package azkaban

import (
	"strings"

	"go.yaml.in/yaml/v3"

	"hadvise/sqlsets/host"
	"hadvise/sqlsets/host/properties"
)

// maxNodes bounds the jobs of one file, which YAML's aliases can multiply.
const maxNodes = 10_000

// flowReader reads the YAML of Azkaban's Flow 2.0.
type flowReader struct {
	file    host.File
	nodes   int
	reading host.Reading
}

func readFlow(file host.File) host.Reading {
	if !strings.Contains(file.Text, "nodes") {
		return host.Reading{}
	}
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(strings.ToValidUTF8(file.Text, "?")), &document); err != nil || len(document.Content) == 0 {
		if !strings.Contains(file.Text, "hive") && !strings.Contains(file.Text, "beeline") {
			return host.Reading{}
		}
		return host.Reading{Skipped: []host.Skip{{Reason: "it is not valid YAML; mend it to have its jobs checked"}}}
	}
	r := flowReader{file: file}
	if r.readNode(document.Content[0], nil); r.nodes > maxNodes {
		r.reading.Skipped = append(r.reading.Skipped, host.Skip{Reason: "the flow passes hadvise's limit on jobs, so only a part was read; split it to have the rest checked"})
	}
	return r.reading
}

// readNode reads a job, or a flow with its jobs. shared is the config of the flows around it.
func (r *flowReader) readNode(node *yaml.Node, shared properties.Set) {
	if r.nodes++; r.nodes > maxNodes {
		return
	}
	entries, own := fields(node), properties.Set{}
	for name, value := range fields(entries["config"]) {
		own[name] = r.text(value)
	}
	if jobs := entries["nodes"]; jobs != nil {
		shared = properties.Merge(shared, own.WithoutSamples())
		for _, job := range jobs.Content {
			r.readNode(job, shared)
		}
	} else if kind := entries["type"]; kind != nil {
		own["type"] = r.text(kind)
		r.reading.Add(newJob(r.file, shared, own).read())
	}
}

// fields returns the entries of a mapping, with those of one that it merges in.
func fields(mapping *yaml.Node) map[string]*yaml.Node {
	entries := map[string]*yaml.Node{}
	add := func(mapping *yaml.Node) {
		for i := 0; mapping != nil && mapping.Kind == yaml.MappingNode && i < len(mapping.Content); i += 2 {
			if key := mapping.Content[i].Value; entries[key] == nil {
				entries[key] = aliased(mapping.Content[i+1])
			}
		}
	}
	add(aliased(mapping))
	add(entries["<<"])
	return entries
}

func aliased(node *yaml.Node) *yaml.Node {
	if node != nil && node.Alias != nil {
		return node.Alias
	}
	return node
}

// text returns a scalar with its place. The YAML library gives only the place where it starts, so each word is
// searched for just after the one before. That is good enough to show a finding, but not to apply a fix.
func (r *flowReader) text(scalar *yaml.Node) host.Text {
	const reach = 200 // This is enough for the indent of the next line.
	text, pos := r.file.Text, r.offsetOf(scalar)
	var parts []host.Text
	for rest := scalar.Value; rest != ""; {
		length := strings.IndexAny(rest, " \n'\"\\")
		if length < 0 {
			length = len(rest)
		}
		word := rest[:max(length, 1)]
		rest = rest[len(word):]
		if gap := strings.Index(text[pos:min(len(text), pos+len(word)+reach)], word); gap == 0 || gap > 0 && length > 0 {
			pos += gap + len(word)
			parts = append(parts, host.Copy(r.file.At(pos-len(word), pos), nil))
		} else {
			parts = append(parts, host.Made(word, r.file.At(pos, pos)))
		}
	}
	return host.Join(append(parts, host.Made("", r.file.At(pos, pos)))...).TrimSpace()
}

func (r *flowReader) offsetOf(node *yaml.Node) int {
	line := r.file.Line(min(node.Line, r.file.LineOf(len(r.file.Text))))
	column := node.Column
	for offset := range r.file.Slice(line) {
		if column--; column == 0 {
			return line.Start + offset
		}
	}
	return line.End
}
