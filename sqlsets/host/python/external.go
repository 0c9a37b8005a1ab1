package python

import (
	"slices"
	"strings"

	"hadvise/sqlsets/dialect"
	"hadvise/sqlsets/host"
)

// cursorMethods run one statement in their connection's session.
var cursorMethods = []string{"execute", "executemany", "execute_async", "exec_driver_sql", "read_sql", "read_sql_query"}

// hookMethods run their first argument in a session of its own. Only run_cli and Luigi's function take a whole script.
var hookMethods = []string{"run_cli", "run_hive_cmd", "run", "get_records", "get_first", "get_pandas_df", "get_results", "to_csv"}

// scriptKeywords name the argument with the statements.
var scriptKeywords = []string{"hql", "sql", "query", "operation", "statement", "query_uri"}

// proseKeywords name arguments that are written for people.
var proseKeywords = []string{"doc", "doc_md", "description", "help", "usage", "epilog", "message", "subject", "html_content"}

func (u *unknown) lastName() string { return u.path[strings.LastIndexByte(u.path, '.')+1:] }

// callExternal reads a call of code that is not in the project, which is where SQL leaves a program.
func (in *interpreter) callExternal(callee *unknown, args arguments) value {
	result := in.unknownAt(args.node)
	result.path, result.origin, result.borrowed = callee.path, callee.origin, callee.borrowed
	if isMessage(callee.path) {
		in.logged(callee.lastName(), args)
		return result
	}
	if args.keywords != nil {
		in.leaveAlone(args.keyword(proseKeywords...))
		args.keywords = args.keywordsBut(proseKeywords)
	}
	result.engine, result.script = in.engineOfCall(callee, args), callee.script
	for _, v := range args.all().items {
		if u, ok := v.(*unknown); ok {
			if result.borrowed = result.borrowed || u.borrowed; result.origin == nil && u.engine == result.engine {
				result.origin = u.origin
			}
		}
	}
	if result.origin == nil || callee.lastName() == "connect" {
		result.origin = &session{database: args.keyword("database", "schema"), settings: args.keyword("configuration")}
	}
	in.callBack(callee.lastName(), args)
	switch {
	case in.followFile(callee, args, result):
	case callee.engine != hiveEngine && in.runCommands(callee, args, result), in.runDataprocJobs(args):
	default:
		in.runSQL(callee, args, result)
	}
	return result
}

func (in *interpreter) engineOfCall(callee *unknown, args arguments) engine {
	chosen, _ := knownString(args.keyword("engine", "exec_engine"))
	switch {
	case callee.path == "impala.dbapi.connect":
		return in.engineOfImpyla(args)
	case callee.lastName() == "sql" || engineNamed(chosen) == otherEngine:
		return otherEngine // only Spark's sessions have a method of that name
	case callee.engine == anyEngine:
		return in.engineAmong(args)
	}
	return callee.engine
}

// isScriptName tells the path of a script from statements that happen to end in one.
func isScriptName(s string) bool { return !strings.ContainsAny(s, "\n;") && host.IsScriptName(s) }

// runSQL hands the statements among the arguments to the engine that the call reaches.
func (in *interpreter) runSQL(callee *unknown, args arguments, result *unknown) {
	name := callee.lastName()
	usesCursor := slices.Contains(cursorMethods, name)
	script := args.keyword(scriptKeywords...)
	if script == nil && (usesCursor || slices.Contains(hookMethods, name)) {
		script = args.find(0)
	}
	isCertain := result.engine == hiveEngine && script != nil
	switch {
	case result.engine == otherEngine:
		in.textsIn(args.all(), in.noteForeign)
		return
	case result.engine == anyEngine && !usesCursor:
		in.offer(args.all(), anyEngine)
		return
	case !isCertain && !in.holdsSQL(script):
		script = args.all()
	}
	if u, ok := script.(*unknown); ok && u.script != nil && !usesCursor {
		script = u.script
	}
	statements := in.statementsIn(script, args, isCertain, result.engine)
	if usesCursor {
		for _, statement := range statements {
			in.execute(result.origin, in.withParameters(statement, args), args)
		}
	} else if len(statements) > 0 {
		in.runTask(name, statements, args, result.origin, isCertain)
	}
}

// statementsIn returns the texts in an argument that Hive runs.
func (in *interpreter) statementsIn(script value, args arguments, isCertain bool, reached engine) (found []text) {
	if u, ok := script.(*unknown); ok && isCertain {
		return []text{in.toText(u, args.node)}
	}
	in.textsIn(script, func(t text) {
		switch {
		case isCertain:
			found = append(found, t)
		case !t.holdsSQL() || !in.spendOn(t):
		case in.isHiveQL(t, reached):
			// A client that we cannot see into may hand the text to a shell, which would take backslashes away.
			t.doubtful = t.doubtful || containsAny(t.String(), "\\`", `\"`)
			found = append(found, t.with(t.Quoted(refusing(`"`, "`", "$", `\`))))
		default:
			in.offer(t, reached)
		}
	})
	return found
}

// isHiveQL judges a text whose way to Hive is not certain, by its syntax and the company that it keeps.
func (in *interpreter) isHiveQL(t text, reached engine) bool {
	s := t.String()
	if reached == likelyHive || in.company.onlyHive() {
		return dialect.LooksLikeSQL(s) && !isOtherDialect(s)
	}
	return !in.company.hadoop && dialect.LooksLikeHiveQL(s)
}
