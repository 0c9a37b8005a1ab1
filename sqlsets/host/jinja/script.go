package jinja

import (
	"path"
	"slices"
	"strings"

	"hadvise/sqlsets/dialect"
	"hadvise/sqlsets/host"
	"hadvise/sqlsets/source"
)

// Language reads the scripts, such as Airflow's, in which an include or a macro can be expanded. Package sqlsets
// reads any other template as it stands.
var Language = host.Language{Read: readScript}

func readScript(file host.File) (host.Reading, bool) {
	if isIncludedFragment(file) {
		return host.Reading{Template: true, Skipped: []host.Skip{{Reason: "it holds only a part of a statement, and is checked in the templates that include it"}}}, true
	}
	if !strings.Contains(file.Text, "{%") || !mayExpand(file.Text) {
		return host.Reading{}, false
	}
	template, err := Parse(file)
	if err != nil {
		return host.Reading{}, false
	}
	rendered, err := template.Render(func(string) (Value, bool) { return nil, false }, Verbatim)
	if err != nil || !rendered.Expanded || dialect.Skip(source.NewFile(path.Base(file.Name), rendered.Output.String()), false) != "" {
		return host.Reading{}, false
	}
	return host.Reading{Calls: []host.Call{{Text: rendered.Output.Text}}, Template: true}, true
}

func mayExpand(text string) bool {
	return slices.ContainsFunc([]string{"include", "import", "endmacro", "endset"}, func(tag string) bool { return strings.Contains(text, tag) })
}
