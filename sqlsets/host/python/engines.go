package python

import (
	"slices"
	"strings"
)

// engine is what is known of the database that a value belongs to. Of two clues, the greater holds.
type engine uint8

const (
	anyEngine engine = iota
	// likelyHive rests on a name that somebody chose.
	likelyHive
	// hiveEngine is reached through a library's client for Hive.
	hiveEngine
	otherEngine
)

// hadoopEngines also take much of HiveQL, so that its clauses say nothing in a file that uses one.
var hadoopEngines = []string{"spark", "impala", "presto", "trino", "athena", "odps", "flink", "databricks", "sqlcontext",
	"hivecontext", "hivectx", "enablehivesupport", "hivewarehouse", "doris", "starrocks", "snowflake"}

var otherDatabases = []string{"mysql", "mariadb", "postgres", "psycopg", "pg8000", "asyncpg", "sqlite", "mssql", "sqlserver", "oracle",
	"redshift", "bigquery", "clickhouse", "vertica", "teradata", "duckdb", "cassandra", "phoenix", "kylin", "greenplum", "druid",
	"metastore", "django", "sqoop"}

// hiveLibraries have clients whose names can be trusted.
var hiveLibraries = []string{"airflow", "luigi", "pyhive", "pyhs2", "hive_service"}

func squeezed(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

// engineNamed reads the name of a variable, function, class, module or connection.
func engineNamed(name string) engine {
	const shortest, longest = len("hql"), 300
	if len(name) < shortest || len(name) > longest {
		return anyEngine
	}
	switch name = squeezed(name); {
	case strings.HasPrefix(name, "hiveto"):
		return likelyHive // a transfer, whose query runs on its source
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

// engineAmong reads a call's arguments: a connection, a URL, a driver's class or the name of a connection.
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

// engineOfImpyla tells which of its two servers impyla connects to.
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

// isMessage reports a function that shows, logs or tests its arguments.
func isMessage(path string) bool {
	path = strings.ToLower(path)
	name := path[strings.LastIndexByte(path, '.')+1:]
	switch name {
	case "debug", "info", "warn", "warning", "critical", "fatal", "log", "echo", "pprint", "add_argument", "add_option":
		return true
	}
	return strings.HasPrefix(name, "print") || strings.HasPrefix(name, "assert") || strings.HasSuffix(name, "error") ||
		strings.HasSuffix(name, "exception") || containsAny(path, "logg", "stdout.", "stderr.", "mail", "alert", "notif")
}

// company is what the names in a file say about the engines that it uses.
type company struct{ hive, hadoop, database bool }

func (c company) onlyHive() bool { return c.hive && !c.hadoop && !c.database }

func companyOf(p *program) company {
	c := company{hadoop: p.tree.Called["sql"]}
	note := func(name string) {
		name = squeezed(name)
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
