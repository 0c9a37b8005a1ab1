// Package dbt turns a dbt model into the statements that dbt-hive sends for it.
package dbt

import (
	"path"
	"strings"

	"hadvise/sqlsets/host"
	"hadvise/sqlsets/host/jinja"
	"hadvise/sqlsets/source"
)

// Language reads the .sql files in the folders that a dbt_project.yml names.
var Language = host.Language{Read: read}

func read(file host.File) (host.Reading, bool) {
	if !strings.EqualFold(path.Ext(file.Name), ".sql") {
		return host.Reading{}, false
	}
	p := projectAt(file.Project, path.Dir(file.Name))
	if p == nil {
		return host.Reading{}, false
	}
	n, isNode := p.nodeOf(file.Name)
	switch parent := path.Base(path.Dir(p.root)); {
	case !isNode:
		return host.Reading{}, false
	case parent == "dbt_packages" || parent == "dbt_modules":
		return skipped(source.Span{}, "it belongs to an installed dbt package"), true
	case p.adapter != "" && p.adapter != hiveAdapter:
		return skipped(source.Span{}, "its dbt project runs on "+p.adapter+", not on Hive"), true
	case n.kind == macros || n.kind == tests && n.path[0] == "generic":
		return skipped(source.Span{}, "it holds dbt macros, which are checked in the models that call them"), true
	}
	template, err := jinja.Parse(file)
	if err != nil {
		return skipped(err.Span, err.Reason), true
	}
	return newModel(p, n, file, template).read(), true
}

func skipped(at source.Span, reason string) host.Reading {
	return host.Reading{Skipped: []host.Skip{{Span: at, Reason: reason}}, Template: true}
}
