package shell

import (
	"path"
	"slices"
	"strings"

	"hadvise/sqlsets/host"
)

// invocation is a command line of hive or beeline.
type invocation struct {
	host.Call
	// inline are the texts of -e, and files the names after -f.
	inline, files, inits []host.Text
	// foreign marks a connection to another engine, or a service that runs no SQL.
	foreign bool
}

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

// cutOption returns an option's name without its dashes, and the value that is written in the same word.
func cutOption(word host.Text) (name string, value host.Text, hasValue bool) {
	written := word.Masked()
	if !strings.HasPrefix(written, "-") {
		return "", word, false
	}
	long, _, assigns := strings.Cut(written, "=")
	name = strings.TrimLeft(long, "-")
	isLong := strings.HasPrefix(written, "--") || slices.Contains([]string{"hiveconf", "hivevar", "database", "define"}, name)
	if !isLong && len(written) > 2 {
		return written[1:2], word.Slice(2, word.Len()), true
	}
	return name, word.Slice(min(len(long)+1, word.Len()), word.Len()), assigns
}

var optionsWithValues = []string{"e", "f", "i", "d", "u", "p", "n", "w", "h", "execute", "file", "define", "hivevar", "hiveconf", "database", "service", "password"}

// isClientOption reports a word such as -e, which is never the value of the option before it. Beeline's -p may stand alone.
func isClientOption(word host.Text) bool {
	written := word.Masked()
	return strings.HasPrefix(written, "-") && slices.Contains(optionsWithValues, strings.TrimLeft(written, "-"))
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

func (c *invocation) takeOption(option string, value host.Text) {
	switch option {
	case "f", "file":
		c.files = append(c.files, value)
	case "i":
		c.inits = append(c.inits, value)
	case "d", "define", "hivevar":
		c.Hivevar = withAssignment(c.Hivevar, value)
	case "hiveconf":
		c.Hiveconf = withAssignment(c.Hiveconf, value)
	case "database":
		c.Database = value
	case "u", "":
		c.readURL(value)
	case "service":
		c.foreign = c.foreign || value.String() != "cli" && value.String() != "beeline"
	}
}

func withAssignment(list []host.Assignment, text host.Text) []host.Assignment {
	name, _, ok := strings.Cut(text.Masked(), "=")
	if !ok || !text.Slice(0, len(name)).Known() {
		return list
	}
	return append(list, host.Assignment{Name: strings.TrimSpace(name), Value: text.Slice(len(name)+1, text.Len())})
}

// readURL reads jdbc:hive2://host:port/database;options?settings#variables.
func (c *invocation) readURL(url host.Text) {
	url = url.Trim(`'"`, `'"`)
	written := url.Masked()
	if !strings.HasPrefix(written, "jdbc:") {
		return
	}
	// Impala and Kyuubi speak Hive's protocol, on ports of their own.
	c.foreign = c.foreign || !strings.HasPrefix(written, "jdbc:hive") || strings.Contains(written, ":21050") || strings.Contains(written, ":10009")
	for _, part := range [...]struct {
		mark string
		into *[]host.Assignment
	}{{"#", &c.Hivevar}, {"?", &c.Hiveconf}} {
		before, list, _ := strings.Cut(written, part.mark)
		at := len(before) + 1
		for item := range strings.SplitSeq(list, ";") {
			if item != "" {
				*part.into = withAssignment(*part.into, url.Slice(at, at+len(item)))
			}
			at += len(item) + 1
		}
		written = before
	}
	written, _, _ = strings.Cut(written, ";")
	if strings.Count(written, "/") == 3 {
		c.Database = url.Slice(strings.LastIndexByte(written, '/')+1, len(written))
	}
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
