package dbt

import (
	"path"
	"slices"
	"strings"

	"hadvise/sqlsets/dialect"
	"hadvise/sqlsets/host/jinja"
	"hadvise/sqlsets/source"
)

const hiveAdapter = "hive"

// findTarget returns the Hive output of the project's dbt profile, which is empty if there is none, and the
// project's adapter.
func (p *project) findTarget() (target *jinja.Dict, adapter string) {
	for _, file := range append([]string{path.Join(p.root, "profiles.yml")}, p.files.Named("profiles.yml")...) {
		profile := valueAt(readYAML(p.files, file), textAt(p.projectYAML, "profile"))
		outputs := asDict(valueAt(profile, "outputs"))
		for _, name := range append([]string{textAt(profile, "target")}, outputs.Keys...) {
			switch kind := textAt(outputs, name, "type"); {
			case kind == hiveAdapter:
				// Only these keys are taken, so that no template can print a password.
				return &jinja.Dict{Values: map[string]jinja.Value{"name": jinja.NewString(name), "schema": valueAt(outputs, name, "schema")}}, hiveAdapter
			case adapter == "" && slices.Contains(otherAdapters, kind):
				adapter = kind
			}
		}
		if adapter != "" {
			return &jinja.Dict{}, adapter
		}
	}
	return &jinja.Dict{}, p.requiredAdapter()
}

var otherAdapters = []string{
	"athena", "bigquery", "clickhouse", "databricks", "doris", "dremio", "duckdb", "exasol", "fabric", "glue", "greenplum", "impala",
	"materialize", "maxcompute", "mysql", "oracle", "postgres", "presto", "redshift", "snowflake", "spark", "sqlite", "sqlserver",
	"starrocks", "synapse", "teradata", "trino", "vertica",
}

// requiredAdapter returns the adapter in the nearest list of Python packages that has one.
func (p *project) requiredAdapter() string {
	for folder := p.root; ; folder = path.Dir(folder) {
		var text string
		for _, list := range []string{"requirements.txt", "pyproject.toml", "Pipfile", "setup.py", "Dockerfile"} {
			if file, ok := p.files.Open(path.Join(folder, list)); ok {
				text += file.Text
			}
		}
		for _, adapter := range append([]string{hiveAdapter}, otherAdapters...) {
			if strings.Contains(text, "dbt-"+adapter) {
				return adapter
			}
		}
		if folder == path.Dir(folder) {
			return ""
		}
	}
}

// otherAdapterKey returns a key of a model's config whose use or value only other adapters accept, or "".
func otherAdapterKey(c *config) string {
	for _, key := range []string{"cluster_by", "dist", "indexes", "transient", "snowflake_warehouse", "query_tag", "engine", "s3_data_dir"} {
		if c.get(key) != nil {
			return key
		}
	}
	if _, isDict := c.get("partition_by").(*jinja.Dict); isDict {
		return "partition_by"
	}
	if format := textAt(c.get("file_format")); format == "delta" || format == "hudi" || format == "iceberg" {
		return "file_format"
	}
	if textAt(c.get("incremental_strategy")) == "delete+insert" {
		return "incremental_strategy"
	}
	return ""
}

// otherAdapter returns the reason to take a model for another engine's, in a project that names no adapter, or "".
func (m *model) otherAdapter(c compilation) string {
	if m.adapter == hiveAdapter {
		return ""
	}
	if key := otherAdapterKey(m.config); key != "" {
		return "its " + key + " is written for a dbt adapter other than dbt-hive"
	}
	return dialect.Skip(source.NewFile("", c.Output.String()), false)
}
