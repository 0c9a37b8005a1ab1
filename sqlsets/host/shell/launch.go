package shell

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hadvise/sqlsets/dialect"
	"hadvise/sqlsets/host"
)

// program says which SQL engine a command belongs to.
type program uint8

const (
	otherProgram program = iota
	hiveClient
	// hiveWrapper is a variable, function or script that only its name ties to Hive.
	hiveWrapper
	otherEngine
)

var engines = []string{
	"mysql", "mariadb", "psql", "sqlplus", "spark", "impala", "presto", "trino", "sqlite", "clickhouse", "sqoop", "odps",
	"bteq", "vsql", "sqlcmd", "db2", "snowsql", "kyuubi", "flink", "hbase", "sqlline", "nzsql", "gsql", "doris",
}

func programOf(command string) program {
	command = strings.ToLower(command)
	base := path.Base(command)
	switch {
	case base == "beeline" && strings.Contains(command, "spark"), base == "bq":
		return otherEngine
	case base == "hive" || base == "beeline":
		return hiveClient
	case slices.ContainsFunc(engines, func(engine string) bool { return strings.Contains(base, engine) }):
		return otherEngine
	case host.MentionsHive(base) || host.MentionsHQL(base):
		return hiveWrapper
	}
	return otherProgram
}

func (in *interpreter) call(call *syntax.CallExpr) status {
	words := in.fields(call.Args)
	if len(call.Args) == 0 {
		for _, a := range call.Assigns {
			in.assign(a)
		}
		return unknown
	}
	// Assignments before a command hold for it alone.
	for _, a := range call.Assigns {
		if a.Name != nil {
			defer in.scope.set(a.Name.Value, in.scope.get(a.Name.Value))
			in.exported[a.Name.Value] = true
			in.assign(a)
		}
	}
	return in.execute(words)
}

// execute follows a command whose words have been expanded.
func (in *interpreter) execute(words []host.Text) status {
	if len(words) == 0 || !in.spend(len(words)*commandWork/4) {
		return unknown
	}
	command, rest := words[0].String(), words[1:]
	if f := in.functions[command]; f != nil && !in.running[f.body] {
		return in.callFunction(f, rest)
	}
	name := path.Base(command)
	if result, isBuiltin := in.builtin(name, rest); isBuiltin {
		return result
	}
	switch kind := programOf(command); {
	case in.handToShell(name, rest):
		return unknown
	case kind == hiveClient:
		in.runClient(rest)
	case kind == otherEngine:
		in.noteForeign(words)
	case in.runChildScript(words[0], rest):
		return unknown
	case kind == hiveWrapper && in.runsSQL(rest):
		in.runClient(rest)
	default:
		if at := in.innerCommand(words); at > 0 {
			return in.inFrame(func() status { return in.execute(words[at:]) })
		}
		in.noteUnknown(kind, words)
	}
	in.print(in.hole("output"))
	return unknown
}

// innerCommand returns the index of the command that sudo, nohup, docker exec or the like runs, or 0.
func (in *interpreter) innerCommand(words []host.Text) int {
	prefixes := []string{"sudo", "nohup", "time", "env", "exec", "command", "timeout", "nice", "setsid", "stdbuf", "xargs", "docker", "kubectl", "sshpass", "flock", "runuser"}
	isPrefix := slices.Contains(prefixes, path.Base(words[0].String()))
	for i := 1; i < len(words); i++ {
		if slices.Contains([]string{"-u", "-g", "-n", "-c", "--user"}, words[i-1].String()) || isPhrase(words[i]) {
			continue // A user or a container may be called hive too.
		}
		word, rest := words[i].String(), words[i+1:]
		hasOptions := len(rest) == 0 || strings.HasPrefix(rest[0].String(), "-")
		switch kind := programOf(word); {
		case kind != otherProgram && hasOptions && (kind == hiveClient || isPrefix || words[i].IsHole()) && in.runsSQL(rest),
			isPrefix && (in.functions[word] != nil || isLauncher(path.Base(word)) || strings.HasSuffix(word, ".sh")):
			return i
		}
	}
	return 0
}

func isLauncher(name string) bool {
	return slices.Contains(shells, name) || slices.Contains([]string{"ssh", "su", "runuser", "eval"}, name)
}

// handToShell follows a command that hands text or a file to a shell, and reports whether it was one.
func (in *interpreter) handToShell(name string, words []host.Text) bool {
	switch {
	case name == "eval":
		in.evaluate(in.joinWithSpaces(words))
	case name == "source" || name == ".":
		if len(words) > 0 {
			in.source(words[0], words[1:])
		}
	case name == "ssh":
		in.newShell(false, nil, func() { in.runSSH(words) })
	case slices.Contains(shells, name):
		in.runShell(words)
	case name == "su", name == "runuser" && !hasWord(words, "-u"): // With -u it takes a command, as sudo does.
		in.runSu(words)
	default:
		return false
	}
	return true
}

// parseWork is what parsing one byte counts towards maxWork.
const parseWork = 16

// evaluate runs text as a command line, as eval does.
func (in *interpreter) evaluate(line host.Text) {
	if !in.spend(parseWork*(line.Len()+commandWork)) || line.IsHole() && in.namesScript(line) {
		return
	}
	if line.IsHole() {
		in.print(in.hole("output"))
		return
	}
	in.inFrame(func() status {
		in.allGuessed = in.allGuessed || in.guessed
		s := parse(line, in.script.name)
		if command, _, _ := strings.Cut(s.masked, " "); s.stop == 0 && programOf(command) == hiveClient {
			// The SQL has lost its quotes and does not parse as shell, so it is split into words instead.
			var words splitter
			words.split(line)
			words.end()
			return in.execute(words.fields)
		}
		return in.runScript(s)
	})
}

// newShell runs something in a new shell with the given arguments. It has the exported variables if it inherits,
// and else none.
func (in *interpreter) newShell(inherits bool, words []host.Text, run func()) {
	in.subshell(func() status {
		for outer := in.scope.outer; outer != nil; outer = outer.outer {
			in.spend(len(outer.own))
			for name := range outer.own {
				if !strings.HasPrefix(name, filePrefix) && (!inherits || !in.exported[name]) {
					in.scope.set(name, nil)
				}
			}
		}
		in.scope.set(argumentsVariable, argumentsOf(words))
		run()
		return unknown
	})
}

// runSSH runs the command after ssh's options and host, or else the standard input.
func (in *interpreter) runSSH(words []host.Text) {
	sawHost := false
	for ; len(words) > 0; words = words[1:] {
		word := words[0].String()
		if len(word) == 2 && word[0] == '-' && strings.ContainsAny(word, "bcDEeFIiJLlmOopRSWw") && len(words) > 1 {
			words = words[1:]
		} else if !strings.HasPrefix(word, "-") {
			if sawHost {
				break
			}
			sawHost = true
		}
	}
	if len(words) > 0 {
		in.evaluate(in.joinWithSpaces(words))
	} else {
		in.evaluateInput()
	}
}

func (in *interpreter) evaluateInput() {
	line := in.standardInput()
	in.stdin = host.Text{}
	in.evaluate(line)
}

// runShell follows a shell such as bash, which runs the text after -c, a file or its standard input.
func (in *interpreter) runShell(words []host.Text) {
	switch flags, rest := shellOptions(words); {
	case strings.Contains(flags, "c"):
		if len(rest) > 0 { // The word after the text becomes $0.
			in.newShell(true, rest[min(2, len(rest)):], func() { in.evaluate(rest[0]) })
		}
	case strings.Contains(flags, "s") || len(rest) == 0:
		in.newShell(true, rest, in.evaluateInput)
	case !in.runChildScript(rest[0], rest[1:]):
		in.noteUnknown(programOf(rest[0].String()), rest)
		in.print(in.hole("output"))
	}
}

// shellOptions returns the letters of a shell's short options, and the words after all its options.
func shellOptions(words []host.Text) (flags string, rest []host.Text) {
	for ; len(words) > 0; words = words[1:] {
		option := words[0].Masked()
		if !strings.HasPrefix(option, "-") && !strings.HasPrefix(option, "+") {
			break
		}
		if strings.HasPrefix(option, "--") {
			continue
		}
		flags += option[1:]
		if strings.ContainsAny(option, "oO") && len(words) > 1 { // as in -o pipefail
			words = words[1:]
		}
	}
	return flags, words
}

// runSu follows su and runuser, which run the text after -c or else their standard input.
func (in *interpreter) runSu(words []host.Text) {
	for i, word := range words {
		switch option := word.Masked(); {
		case strings.HasPrefix(option, "--command="):
			in.newShell(false, nil, func() { in.evaluate(word.Slice(len("--command="), word.Len())) })
			return
		case i+1 < len(words) && (option == "--command" || strings.HasPrefix(option, "-") && strings.HasSuffix(option, "c")):
			in.newShell(false, words[min(i+3, len(words)):], func() { in.evaluate(words[i+1]) })
			return
		}
	}
	in.newShell(false, nil, in.evaluateInput)
}

// find returns the project's file that a path means.
func (in *interpreter) find(name host.Text) (string, bool) {
	written := name.String()
	if strings.Contains(path.Base(written), "${") {
		return "", false
	}
	found, ok := in.file.Project.Find(in.script.name, written)
	return found, ok && found != in.file.Name
}

// load returns a file of the project as a shell script, unless it is running already.
func (in *interpreter) load(name host.Text) (*script, bool) {
	type parsed string
	found, ok := in.find(name)
	if !ok {
		return nil, false
	}
	file, ok := in.file.Project.Open(found)
	if !ok {
		return nil, false
	}
	s := host.Memo(in.file.Project, parsed(found), func() *script { return parse(wholeText(file), found) })
	return s, !in.running[s]
}

func (in *interpreter) runFile(s *script) {
	in.running[s] = true
	in.runScript(s)
	delete(in.running, s)
	in.leaving = staying
}

func (in *interpreter) source(name host.Text, words []host.Text) {
	s, ok := in.load(name)
	if !ok {
		return
	}
	if len(words) > 0 {
		defer in.scope.set(argumentsVariable, in.scope.get(argumentsVariable))
		in.scope.set(argumentsVariable, argumentsOf(words))
	}
	in.runFile(s)
}

// runChildScript follows a shell script that this one runs, and reports whether it did. A script of the project is
// followed only if it is handed SQL or a script, or if its output is used.
func (in *interpreter) runChildScript(name host.Text, words []host.Text) bool {
	if written, isSet := in.scope.lookup(fileVariable(name)); isSet && written != nil {
		in.newShell(true, words, func() { in.evaluate(in.contents(name)) })
		return true
	}
	isCaptured := strings.HasPrefix(in.stdout, capturePrefix)
	if !slices.Contains(extensions, path.Ext(name.String())) || !isCaptured && !slices.ContainsFunc(words, isCode) {
		return false
	}
	s, ok := in.load(name)
	if !ok {
		return false
	}
	output := in.capture(func() status {
		in.newShell(true, words, func() { in.runFile(s) })
		return unknown
	})
	if isCaptured && !output.HasWordsIn(in.file.File) && dialect.LooksLikeHiveQL(output.String()) {
		output = host.Text{} // A script that prints its SQL is checked on its own.
	}
	if in.stdout != terminal {
		in.print(output)
	}
	return true
}
