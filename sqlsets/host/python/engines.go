package python

import (
	"slices"
	"strings"
)

// engine is what is known of the database that a value belongs to. Where two clues disagree, the greater wins.
type engine uint8

const (
	anyEngine engine = iota
	// likelyHive rests only on a name, such as that of a variable.
	likelyHive
	// hiveEngine is reached through a library's client for Hive.
	hiveEngine
	otherEngine
)

// hadoopEngines accept much of Hive's syntax, so that syntax proves nothing in a file that uses one.
var hadoopEngines = []string{"spark", "impala", "presto", "trino", "athena", "odps", "flink", "databricks", "sqlcontext",
	"hivecontext", "hivectx", "enablehivesupport", "hivewarehouse", "doris", "starrocks", "snowflake"}

var otherDatabases = []string{"mysql", "mariadb", "postgres", "psycopg", "pg8000", "asyncpg", "sqlite", "mssql", "sqlserver", "oracle",
	"redshift", "bigquery", "clickhouse", "vertica", "teradata", "duckdb", "cassandra", "phoenix", "kylin", "greenplum", "druid",
	"metastore", "django", "sqoop"}

// hiveLibraries are those in which a name with "hive" surely means a client for Hive.
var hiveLibraries = []string{"airflow", "luigi", "pyhive", "pyhs2", "hive_service"}

func normalized(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

// engineNamed returns the engine that the name of a variable, function, class, module or connection suggests.
func engineNamed(name string) engine {
	const shortest, longest = len("hql"), 300
	if len(name) < shortest || len(name) > longest {
		return anyEngine
	}
	switch name = normalized(name); {
	case strings.HasPrefix(name, "hiveto"):
		return likelyHive // It is a transfer, whose query runs on Hive.
	case containsAny(name, hadoopEngines...) || containsAny(name, otherDatabases...):
		return otherEngine
	case mentionsHive(name, clues().Find(name)):
		return likelyHive
	}
	return anyEngine
}

// engineOfMember returns the engine of owner.name, whose whole path is given.
func engineOfMember(owner engine, path, name string) engine {
	found := max(owner, engineNamed(name))
	if top, _, _ := strings.Cut(path, "."); found == likelyHive && slices.Contains(hiveLibraries, top) && !strings.Contains(path, "Variable") {
		return hiveEngine
	}
	return found
}

// engineAmong returns the engine that a call's arguments suggest: a connection or its name, a URL or a driver's
// class.
func (in *interpreter) engineAmong(args arguments) (found engine) {
	for _, v := range args.all().items {
		switch v := v.(type) {
		case *unknown:
			found = max(found, v.engine)
		case text:
			if !v.holdsSQL() && in.spendOn(v) {
				found = max(found, engineOfAddress(v.String()))
			}
		}
	}
	return found
}

func engineOfAddress(s string) engine {
	scheme, _, isURL := strings.Cut(s, "://")
	switch {
	case isURL && strings.Contains(s, ":"+impalaPort):
		return otherEngine
	case isURL && (scheme == "jdbc:hive2" || scheme == "hive" || strings.HasPrefix(scheme, "hive+")):
		return hiveEngine
	case isURL:
		return engineNamed(scheme)
	case strings.Contains(s, "/") || strings.Contains(s, " ") && !strings.Contains(s, "="):
		return anyEngine
	}
	return engineNamed(s)
}

const impalaPort = "21050"

// engineOfImpyla tells whether impyla connects to Hive or to Impala.
func (in *interpreter) engineOfImpyla(args arguments) engine {
	port := args.find(1, "port")
	spelt := in.toText(port, args.node).String()
	mechanism, _ := knownString(args.keyword("auth_mechanism"))
	switch {
	case spelt == "10000" || spelt == "10001" || spelt == "10500":
		return hiveEngine
	case spelt == impalaPort || port == nil && !args.open:
		return otherEngine
	case mechanism == "PLAIN":
		return likelyHive
	}
	return in.engineAmong(args)
}

// onlyShowsArguments reports a function that shows, logs or tests its arguments.
func onlyShowsArguments(path string) bool {
	path = strings.ToLower(path)
	name := path[strings.LastIndexByte(path, '.')+1:]
	switch name {
	case "debug", "info", "warn", "warning", "critical", "fatal", "log", "echo", "pprint", "add_argument", "add_option":
		return true
	}
	return strings.HasPrefix(name, "print") || strings.HasPrefix(name, "assert") || strings.HasSuffix(name, "error") ||
		strings.HasSuffix(name, "exception") || containsAny(path, "logg", "stdout.", "stderr.", "mail", "alert", "notif")
}

// engineHints says which kinds of engine a file names: Hive, one of hadoopEngines, or one of otherDatabases.
type engineHints struct{ hive, hadoop, database bool }

func (c engineHints) onlyHive() bool { return c.hive && !c.hadoop && !c.database }

func hintsOf(p *program) engineHints {
	c := engineHints{hadoop: p.tree.Called["sql"]}
	note := func(name string) {
		name = normalized(name)
		c.hive = c.hive || engineNamed(name) == likelyHive
		c.hadoop, c.database = c.hadoop || containsAny(name, hadoopEngines...), c.database || containsAny(name, otherDatabases...)
	}
	for name := range p.tree.Called {
		note(name)
	}
	for _, imported := range p.tree.Imports {
		note(imported.Module + "." + imported.Member)
	}
	for _, s := range p.tree.Literals {
		written := p.Slice(s.Span())
		c.hive = c.hive || containsAny(written, "hive -", "beeline", "jdbc:hive2", "hive://") || isClient(strings.Trim(written, `"' `))
		c.hadoop = c.hadoop || containsAny(written, "spark-sql", "impala-shell", "presto -")
		c.database = c.database || containsAny(written, "mysql -", "psql ")
	}
	return c
}
