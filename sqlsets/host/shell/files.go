package shell

import (
	"path"
	"slices"
	"strings"

	"hadvise/sqlsets/dialect"
	"hadvise/sqlsets/host"
)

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
