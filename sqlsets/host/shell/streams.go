package shell

import (
	"path"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hadvise/sqlsets/host"
)

func (in *interpreter) redirect(stmt *syntax.Stmt) {
	for _, r := range stmt.Redirs {
		if r.N != nil && r.N.Value != "0" && r.N.Value != "1" {
			continue
		}
		switch r.Op {
		case syntax.Hdoc, syntax.DashHdoc:
			in.stdin = in.hereDocument(r)
		case syntax.WordHdoc:
			in.stdin = host.Join(in.word(r.Word), in.made("\n"))
		case syntax.RdrIn:
			in.stdin = in.contents(in.word(r.Word))
		case syntax.DplOut:
			if r.Word.Lit() != "1" {
				in.stdout = nowhere
			}
		case syntax.RdrOut, syntax.RdrClob, syntax.RdrAll:
			in.stdout = in.openForWriting(in.word(r.Word), true)
		case syntax.AppOut, syntax.AppAll:
			in.stdout = in.openForWriting(in.word(r.Word), false)
		}
	}
}

func fileVariable(name host.Text) string { return filePrefix + path.Clean(name.String()) }

// openForWriting returns the variable that stands for a file which the script writes. Logs are not kept, since
// they are never run.
func (in *interpreter) openForWriting(name host.Text, truncate bool) string {
	variable := fileVariable(name)
	base := strings.ToLower(path.Base(name.String()))
	if !host.IsScriptName(base) && (strings.HasPrefix(variable, filePrefix+"/dev/") || strings.Contains(base, "log") && !mentionsSQL(base)) {
		return nowhere
	}
	if truncate || in.scope.get(variable) == nil {
		in.scope.set(variable, scalar(host.Text{}))
	}
	return variable
}

func mentionsSQL(name string) bool {
	return strings.Contains(name, "sql") || strings.Contains(name, "hql")
}

func (in *interpreter) print(text host.Text) { in.write(in.stdout, text) }

func (in *interpreter) write(variable string, text host.Text) {
	switch variable {
	case nowhere:
	case terminal:
		in.noteStray(text, printed)
	default:
		before := in.scope.get(variable)
		if before == nil {
			before = scalar(in.hole("output"))
		}
		after := &value{guessed: before.guessed || in.guessed}
		for _, old := range before.texts {
			if in.spend(old.Cost()) {
				after.texts = append(after.texts, host.Join(old, text))
			}
		}
		in.scope.set(variable, after)
	}
}

// input returns the files that a command names, or else its standard input.
func (in *interpreter) input(words []host.Text) host.Text {
	var parts []host.Text
	for _, word := range words {
		if name := word.String(); name == "-" || !strings.HasPrefix(name, "-") {
			parts = append(parts, in.contents(word))
		}
	}
	if len(parts) == 0 {
		return in.standardInput()
	}
	return host.Join(parts...)
}

func (in *interpreter) standardInput() host.Text {
	in.guessed = in.guessed || in.stdinGuessed
	return in.stdin
}

// contents returns the text of a file. A script of the project is checked on its own, so it gives a scriptHole.
func (in *interpreter) contents(name host.Text) host.Text {
	if s := name.String(); s == "-" || s == "/dev/stdin" {
		return in.standardInput()
	}
	if written, isSet := in.scope.lookup(fileVariable(name)); isSet {
		if text, known := in.textOf(written); known {
			return text
		}
	} else if host.IsScriptName(name.String()) {
		if found, ok := in.find(name); ok {
			return in.scriptHole(found)
		}
	}
	return in.hole("output")
}

func (in *interpreter) tee(words []host.Text) {
	flags, files := cutFlags(words, "a")
	for _, file := range files {
		in.write(in.openForWriting(file, flags == ""), in.standardInput())
	}
	in.print(in.stdin)
}

// filter follows a command such as sed, and assumes that the statements stay much as they are. It forbids fixes,
// since the command might change what a fix writes.
func (in *interpreter) filter(words []host.Text) {
	text := in.stdin
	if n := len(words); n > 1 && (host.IsScriptName(words[n-1].String()) || in.scope.get(fileVariable(words[n-1])) != nil) {
		text = in.contents(words[n-1])
	}
	if in.guessed, text = true, text.ReadOnly(); !in.namesScript(text) && !startsAsSQL(text) {
		text = in.hole("output")
	}
	if hasWord(words, "-i") {
		if name := fileVariable(words[len(words)-1]); in.scope.get(name) != nil {
			in.scope.set(name, &value{texts: []host.Text{text}, guessed: true})
		}
		return
	}
	in.print(text)
}
