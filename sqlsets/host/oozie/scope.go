package oozie

import (
	"path"
	"strings"

	"hadvise/sqlsets/host"
	"hadvise/sqlsets/host/properties"
	"hadvise/sqlsets/source"
)

// scope evaluates the expressions of one application under the properties of one job.
type scope struct {
	*properties.Resolver
	file host.File
	// values are the job's, over the application's defaults.
	values properties.Set
}

func newScope(file host.File, root *element, job properties.Set) scope {
	defaults := properties.Merge(root.child("parameters").properties(),
		readConfiguration(file.Project, path.Join(path.Dir(file.Name), applicationKinds[root.name].defaults)))
	s := scope{file: file, values: properties.Merge(defaults.WithoutSamples(), job)}
	s.Resolver = properties.NewResolver(s.values)
	s.Evaluate = s.evaluate
	return s
}

// evaluate knows the expressions that only pass a value on: a string, a property, conf() and concat().
func (s scope) evaluate(expression string, at source.Location) (host.Text, bool) {
	const longest = 1000 // This bounds the recursion.
	if expression = strings.TrimSpace(expression); len(expression) > longest {
		return host.Text{}, false
	}
	if text, ok := unquote(expression); ok {
		return host.Made(text, at), true
	}
	function, arguments, _ := strings.Cut(strings.TrimSuffix(expression, ")"), "(")
	switch function {
	case "wf:conf", "coord:conf", "bundle:conf":
		name, _ := unquote(strings.TrimSpace(arguments))
		return s.Get(name)
	case "concat":
		first, second, _ := strings.Cut(arguments, ",")
		left, knowsLeft := s.evaluate(first, at)
		right, knowsRight := s.evaluate(second, at)
		return host.Join(left, right), knowsLeft && knowsRight
	}
	return s.Get(expression)
}

func unquote(literal string) (string, bool) {
	if len(literal) < 2 || literal[0] != '\'' && literal[0] != '"' {
		return "", false
	}
	text, closed := strings.CutSuffix(literal[1:], literal[:1])
	return text, closed && !strings.ContainsAny(text, literal[:1]+`\`)
}

// value returns an element's text with its expressions evaluated.
func (s scope) value(e *element) host.Text {
	if e == nil {
		return host.Text{}
	}
	return s.Expand(e.name, e.text())
}

// evaluated returns a set with its expressions evaluated.
func (s scope) evaluated(set properties.Set) properties.Set {
	values := properties.Set{}
	for name, written := range set {
		values[name] = s.Expand(name, written)
	}
	return values
}

// readConfiguration returns the properties of a file in Hadoop's format, or none.
func readConfiguration(project *host.Project, name string) properties.Set {
	type key string
	return host.Memo(project, key(name), func() properties.Set {
		file, ok := project.Open(name)
		if !ok {
			return nil
		}
		doc, _, _ := parseXML(file)
		return doc.root.properties()
	})
}

// findOwn is Project.Find with more care for a name that many unrelated files have, such as hive-site.xml. Such a
// file must lie in the application's own folder, or in a folder with the name that the path gives.
func findOwn(from host.File, written string) (string, bool) {
	name, ok := from.Project.Find(from.Name, written)
	isOwn := path.Dir(name) == path.Dir(from.Name) || name == path.Join(path.Dir(from.Name), written) ||
		path.Base(path.Dir(name)) == path.Base(path.Dir(written))
	return name, ok && name != from.Name && (isOwn || !isCommonName(path.Base(name)))
}

func isCommonName(base string) bool {
	return base == applicationKinds[workflow].file || strings.HasSuffix(base, "-site.xml") || strings.HasSuffix(base, "-default.xml")
}
