package python

import (
	"strings"

	"hadvise/sqlsets/host"
	"hadvise/sqlsets/host/jinja"
	"hadvise/sqlsets/host/python/syntax"
)

// runTask reads a call of an operator, a hook or a home-made client. Each such call is a session of its own.
func (in *interpreter) runTask(name string, statements []text, args arguments, connection *session, isCertain bool) {
	database := args.keyword("schema", "schema_name", "database")
	if database == nil && name == "run_cli" {
		database = args.find(1)
	}
	if database == nil {
		database = connection.database
	}
	call := host.Call{
		Database: databaseName(database),
		Hiveconf: in.assignments("", args.keyword("hiveconfs", "hive_conf", "dataproc_hive_properties", "dataproc_properties")),
		Hivevar:  append(in.assignments("", args.keyword("variables")), in.assignments("params.", args.keyword("params"))...),
	}
	// HiveServer2 takes one statement at a time, and an unknown client may well use it.
	takesScripts := isCertain && (name == "run_cli" || name == "run_hive_cmd" || args.keyword("hql", "query") != nil && isConstructor(name))
	for i, statement := range statements {
		if !takesScripts && !strings.Contains(statement.String(), ";") {
			statement = statement.with(statement.Quoted(refusing(";")))
		}
		if isConstructor(name) {
			statement = statement.with(statement.Quoted(jinja.Verbatim))
		}
		statements[i] = statement
	}
	in.runScript(in.joinStatements(statements), args.node, call)
}

func isConstructor(name string) bool {
	return name == "__init__" || strings.HasSuffix(name, "Operator")
}

// runScript adds a session that runs some text, or the file that the text names.
func (in *interpreter) runScript(script text, x syntax.Expr, call host.Call) {
	site := in.placementOf(script, x)
	if script.holdsSQL() || !isScriptName(script.String()) {
		if in.isReadable(script, site) {
			in.addCall(script, site, call)
		}
		return
	}
	if name, ok := in.host.Project.Find(in.host.Name, script.String()); ok {
		call.Script = name
		in.addCall(text{}, site, call)
	} else if !script.checkedElsewhere {
		in.skip(site, "the script that this task runs is not in the project, or several files fit its path; add it, or give a longer path")
	}
}

func databaseName(v value) host.Text {
	t, _ := v.(text)
	return t.Text
}

// assignments reads a dictionary of settings or variables.
func (in *interpreter) assignments(prefix string, v value) (found []host.Assignment) {
	d, ok := v.(*dict)
	if !ok || !in.spend(len(d.keys)) {
		return nil
	}
	for i, key := range d.keys {
		name, known := knownString(key)
		if !known {
			continue
		}
		at := key.(text).Place()
		given := host.Hole(name, at)
		switch v := d.values[i].(type) {
		case text:
			given = v.Text
		case *unknown:
			given = host.Hole(in.holeName(v), at)
		case int, bool:
			given = host.Made(spellConstant(v), at)
		}
		found = append(found, host.Assignment{Name: prefix + name, Value: given})
	}
	return found
}

// runDataprocJobs reads the jobs of Dataproc's API among the arguments, and reports whether there was any.
func (in *interpreter) runDataprocJobs(args arguments) (found bool) {
	in.walk(args.all(), 0, func(v value) bool {
		d, isDict := v.(*dict)
		if !isDict {
			return true
		}
		in.markAllHandled(d.field("spark_sql_job", "sparkSqlJob", "presto_job", "prestoJob", "trino_job", "pig_job"))
		job, isJob := d.field("hive_job", "hiveJob").(*dict)
		if !isJob {
			return true
		}
		var queries []text
		in.textsIn(job.field("query_list", "queryList", "query_file_uri", "queryFileUri"), func(t text) {
			queries = append(queries, t.with(t.Quoted(jinja.Verbatim)))
		})
		call := host.Call{Hiveconf: in.assignments("", job.field("properties")), Hivevar: in.assignments("", job.field("script_variables", "scriptVariables"))}
		in.runScript(in.joinStatements(queries), args.node, call)
		found = true
		return false
	})
	return found
}

// runCallback calls the function that a PythonOperator, a thread or a pool is given, with its arguments.
func (in *interpreter) runCallback(name string, args arguments) {
	f, ok := args.find(0, "python_callable", "target").(*function)
	if !ok {
		return
	}
	keywords := &dict{}
	in.merge(keywords, args.keyword("op_kwargs", "kwargs"))
	for i, v := range keywords.values {
		// Airflow renders these before the function sees them.
		if t, ok := v.(text); ok && args.keyword("op_kwargs") != nil {
			keywords.values[i] = in.fillJinja(t, args, true)
		}
	}
	run := func(positional ...value) {
		in.runAndRewind(func() {
			in.noteStray(in.callFunction(f, arguments{node: args.node, positional: positional, keywords: keywords}), anyEngine)
		})
	}
	switch name {
	case "map", "imap", "map_async", "imap_unordered":
		in.iterate(args.node, args.value(1), args.node, func(item value) bool { run(item); return true })
	case "submit":
		run(args.positional[min(len(args.positional), 1):]...)
	case "partial":
	default:
		positional, _ := itemsOf(args.find(1, "op_args", "args"))
		if len(positional) > 0 || args.keyword("python_callable", "target") != nil {
			run(positional...)
		}
	}
}

// luigiTask runs what the query method of a HiveQueryTask returns.
func (in *interpreter) luigiTask(self *instance, query value, args arguments) {
	result := func(method string) value {
		if f, ok := bindMethod(self.class.find(method), self).(*function); ok {
			return in.invoke(f, args)
		}
		return nil
	}
	if script, ok := query.(text); ok {
		in.runScript(script, args.node, host.Call{Hiveconf: in.assignments("", result("hiveconfs")), Hivevar: in.assignments("", result("hivevars"))})
	}
}
