package shell

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hadvise/sqlsets/dialect"
	"hadvise/sqlsets/host"
)

// program is the kind of a command, as far as SQL goes.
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

func kindOf(command string) program {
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
	switch kind := kindOf(command); {
	case in.launch(name, rest):
		return unknown
	case kind == hiveClient:
		in.client(rest)
	case kind == otherEngine:
		in.noteForeign(words)
	case in.child(words[0], rest):
		return unknown
	case kind == hiveWrapper && in.runsSQL(rest):
		in.client(rest)
	default:
		if at := in.innerCommand(words); at > 0 {
			return in.within(func() status { return in.execute(words[at:]) })
		}
		in.noteUnknown(kind, words)
	}
	in.print(in.hole("output"))
	return unknown
}

// innerCommand finds the command that one such as sudo, nohup or docker exec runs, or returns 0.
func (in *interpreter) innerCommand(words []host.Text) int {
	prefixes := []string{"sudo", "nohup", "time", "env", "exec", "command", "timeout", "nice", "setsid", "stdbuf", "xargs", "docker", "kubectl", "sshpass", "flock", "runuser"}
	isPrefix := slices.Contains(prefixes, path.Base(words[0].String()))
	for i := 1; i < len(words); i++ {
		if slices.Contains([]string{"-u", "-g", "-n", "-c", "--user"}, words[i-1].String()) || isPhrase(words[i]) {
			continue // a user or a container may be called hive too
		}
		word, rest := words[i].String(), words[i+1:]
		hasOptions := len(rest) == 0 || strings.HasPrefix(rest[0].String(), "-")
		switch kind := kindOf(word); {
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

// launch follows the commands that hand text or a file to a shell.
func (in *interpreter) launch(name string, words []host.Text) bool {
	switch {
	case name == "eval":
		in.evaluate(in.spaced(words))
	case name == "source" || name == ".":
		if len(words) > 0 {
			in.source(words[0], words[1:])
		}
	case name == "ssh":
		in.newShell(false, nil, func() { in.remote(words) })
	case slices.Contains(shells, name):
		in.shell(words)
	case name == "su", name == "runuser" && !hasWord(words, "-u"): // With -u it takes a command, as sudo does.
		in.runSu(words)
	default:
		return false
	}
	return true
}

// parseWork is what a byte costs to parse.
const parseWork = 16

func (in *interpreter) evaluate(line host.Text) {
	if !in.spend(parseWork*(line.Len()+commandWork)) || line.IsHole() && in.namesScript(line) {
		return
	}
	if line.IsHole() {
		in.print(in.hole("output"))
		return
	}
	in.within(func() status {
		in.allGuessed = in.allGuessed || in.guessed
		s := parse(line, in.script.name)
		if command, _, _ := strings.Cut(s.masked, " "); s.stop == 0 && kindOf(command) == hiveClient {
			// Its SQL has lost its quotes, and is read as its author meant it.
			var words splitter
			words.split(line)
			words.end()
			return in.execute(words.fields)
		}
		return in.runScript(s)
	})
}

// newShell runs something in a shell that has at most the exported variables.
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
		in.scope.set(arguments, argumentsOf(words))
		run()
		return unknown
	})
}

func (in *interpreter) remote(words []host.Text) {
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
		in.evaluate(in.spaced(words))
	} else {
		in.evaluateInput()
	}
}

func (in *interpreter) evaluateInput() {
	line := in.standardInput()
	in.stdin = host.Text{}
	in.evaluate(line)
}

// shell follows sh and its kin, which run the text after -c, a file or their standard input.
func (in *interpreter) shell(words []host.Text) {
	switch flags, rest := shellOptions(words); {
	case strings.Contains(flags, "c"):
		if len(rest) > 0 { // The word after the text becomes $0.
			in.newShell(true, rest[min(2, len(rest)):], func() { in.evaluate(rest[0]) })
		}
	case strings.Contains(flags, "s") || len(rest) == 0:
		in.newShell(true, rest, in.evaluateInput)
	case !in.child(rest[0], rest[1:]):
		in.noteUnknown(kindOf(rest[0].String()), rest)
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
		defer in.scope.set(arguments, in.scope.get(arguments))
		in.scope.set(arguments, argumentsOf(words))
	}
	in.runFile(s)
}

// child follows another shell script of the project, if it is handed SQL or a script, or its output is used.
func (in *interpreter) child(name host.Text, words []host.Text) bool {
	if written, isSet := in.scope.lookup(fileVariable(name)); isSet && written != nil {
		in.newShell(true, words, func() { in.evaluate(in.contents(name)) })
		return true
	}
	isCaptured := strings.HasPrefix(in.stdout, capturePrefix)
	if !slices.Contains(extensions, path.Ext(name.String())) || !isCaptured && !slices.ContainsFunc(words, matters) {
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
	if isCaptured && !output.HasPhraseOf(in.file.File) && dialect.LooksLikeHiveQL(output.String()) {
		output = host.Text{} // a script that prints its SQL is checked on its own
	}
	if in.stdout != terminal {
		in.print(output)
	}
	return true
}
