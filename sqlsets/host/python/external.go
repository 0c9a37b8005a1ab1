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
	result.path, result.session, result.checkedElsewhere = callee.path, callee.session, callee.checkedElsewhere
	if onlyShowsArguments(callee.path) {
		in.noteMessage(callee.lastName(), args)
		return result
	}
	if args.keywords != nil {
		in.markAllHandled(args.keyword(proseKeywords...))
		args.keywords = args.keywordsBut(proseKeywords)
	}
	result.engine, result.script = in.engineOfCall(callee, args), callee.script
	for _, v := range args.all().items {
		if u, ok := v.(*unknown); ok {
			if result.checkedElsewhere = result.checkedElsewhere || u.checkedElsewhere; result.session == nil && u.engine == result.engine {
				result.session = u.session
			}
		}
	}
	if result.session == nil || callee.lastName() == "connect" {
		result.session = &session{database: args.keyword("database", "schema"), settings: args.keyword("configuration")}
	}
	in.runCallback(callee.lastName(), args)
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
		return otherEngine // Only Spark's sessions have a method called sql.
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
		in.noteStray(args.all(), anyEngine)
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
			in.execute(result.session, in.withParameters(statement, args), args)
		}
	} else if len(statements) > 0 {
		in.runTask(name, statements, args, result.session, isCertain)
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
			// An unknown client may hand the text to a shell, which would take backslashes away.
			t.guessed = t.guessed || containsAny(t.String(), "\\`", `\"`)
			found = append(found, t.with(t.Quoted(refusing(`"`, "`", "$", `\`))))
		default:
			in.noteStray(t, reached)
		}
	})
	return found
}

// isHiveQL judges a text that may not reach Hive, by its syntax and by the engines that the file names.
func (in *interpreter) isHiveQL(t text, reached engine) bool {
	s := t.String()
	if reached == likelyHive || in.hints.onlyHive() {
		return dialect.LooksLikeSQL(s) && !isOtherDialect(s)
	}
	return !in.hints.hadoop && dialect.LooksLikeHiveQL(s)
}
