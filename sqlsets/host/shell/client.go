package shell

import (
	"path"
	"slices"
	"strings"

	"hadvise/sqlsets/host"
)

// runsSQL reports whether the arguments or the input of a command are SQL or a script. Other programs have -e and
// -f too, so those options alone do not show a client.
func (in *interpreter) runsSQL(words []host.Text) bool {
	for i, word := range words {
		name, value, hasValue := cutOption(word)
		if !hasValue && i+1 < len(words) {
			value = words[i+1]
		}
		switch name {
		case "e", "execute":
			return value.IsHole() || startsAsSQL(value)
		case "f", "file":
			return !value.Known() || host.IsScriptName(value.String()) || in.scope.get(fileVariable(value)) != nil
		}
	}
	return startsAsSQL(in.stdin) || in.namesScript(in.stdin) || strings.HasPrefix(in.stdin.Masked(), "!connect")
}

// runClient follows a run of hive or beeline.
func (in *interpreter) runClient(words []host.Text) {
	var c invocation
	for len(words) > 0 {
		name, value, hasValue := cutOption(words[0])
		if words = words[1:]; !hasValue && slices.Contains(optionsWithValues, name) && len(words) > 0 && !isClientOption(words[0]) {
			value, words = words[0], words[1:]
		}
		switch name {
		case "e", "execute":
			if !isPhrase(value) && !value.IsHole() && len(words) > 0 && !strings.HasPrefix(words[0].Masked(), "-") {
				// The SQL has lost its quotes, so its words are joined again as the author meant.
				value, words, in.guessed = in.joinWithSpaces(append([]host.Text{value}, words...)), nil, true
			}
			c.inline = append(c.inline, value)
		case "p", "password":
			in.noteSecret(value)
		default:
			c.takeOption(name, value)
		}
	}
	sources := c.inline
	for _, name := range c.files {
		sources = append(sources, in.scriptAfterOption(name))
	}
	if len(sources) == 0 {
		sources = append(sources, in.withoutLogin(in.standardInput()))
	}
	if c.foreign {
		in.noteForeign(sources)
	} else {
		in.startSession(c, sources)
	}
}

// withoutLogin takes out the two lines that answer Beeline when !connect gives no user and password.
func (in *interpreter) withoutLogin(input host.Text) host.Text {
	masked := input.Masked()
	at := strings.Index(masked, "!connect")
	if at < 0 {
		return input
	}
	lines := strings.SplitAfterN(masked[at:], "\n", 4)
	isAnswer := func(line string) bool { return len(strings.Fields(line)) < 2 && !strings.Contains(line, ";") }
	if len(lines) < 4 || len(strings.Fields(lines[0])) != 2 || !isAnswer(lines[1]) || !isAnswer(lines[2]) {
		return input
	}
	end := len(masked) - len(lines[3])
	in.noteSecret(input.Slice(end-len(lines[2]), end).TrimSpace())
	return host.Join(input.Slice(0, at+len(lines[0])), input.Slice(end, input.Len()))
}

// scriptAfterOption returns the text of the file after -f. If only a run knows the file's name, nothing is listed
// as skipped, since every script of the project is also checked on its own.
func (in *interpreter) scriptAfterOption(name host.Text) host.Text {
	written := name.String()
	if _, isWritten := in.scope.lookup(fileVariable(name)); isWritten || written == "/dev/stdin" {
		return in.contents(name)
	}
	if found, ok := in.find(name); ok {
		return in.scriptHole(found)
	}
	if base := path.Base(written); !strings.Contains(base, "${") && written != "" && len(in.file.Project.Named(base)) == 0 {
		in.skip(in.site, "it runs a script that is not in the project; add that script to have it checked")
	}
	return host.Text{}
}

// startSession records a session that runs the init scripts and then the given texts.
func (in *interpreter) startSession(c invocation, sources []host.Text) {
	call := c.Call
	call.At = in.site
	var parts []host.Text
	for _, name := range c.inits {
		if _, isWritten := in.scope.lookup(fileVariable(name)); isWritten {
			parts = append(parts, in.contents(name))
		} else if found, ok := in.find(name); ok {
			call.Init = append(call.Init, found)
		}
	}
	parts = append(parts, sources...)
	text := parts[0]
	for _, next := range parts[1:] {
		text = host.Join(text, in.made("\n;\n"), next)
	}
	call.Guessed = in.guessed || in.allGuessed
	in.recordSession(call, text)
}
