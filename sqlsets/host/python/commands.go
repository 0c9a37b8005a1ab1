package python

import (
	"path"
	"slices"
	"strings"

	"hadvise/sqlsets/host"
	"hadvise/sqlsets/host/python/syntax"
	"hadvise/sqlsets/host/shell"
)

// runCommands reads the command lines and argument lists that a call is given, and reports whether there was any.
// Any function that gets one is assumed to run it, since every project has its own way to start a process.
func (in *interpreter) runCommands(callee *unknown, args arguments, result *unknown) (found bool) {
	input, _ := args.keyword("input").(text)
	if process := callee.session; process != nil && process.command != nil && (callee.lastName() == "communicate" || callee.lastName() == "write") {
		if input, found = args.find(0, "input").(text); found {
			in.runWords(process.command, input, args)
		}
		return found
	}
	visit := func(v value) bool {
		words, isCommand := in.commandIn(v, args.node)
		if !isCommand {
			return true
		}
		if isConstructor(callee.lastName()) {
			words[0] = in.fillJinja(words[0], arguments{node: args.node, keywords: args.keywords}, true)
		}
		result.session = &session{command: words}
		in.runWords(words, input, args)
		found = true
		return false
	}
	for _, v := range args.all().items {
		in.walk(v, 0, visit)
	}
	return found
}

// commandIn returns the words of an argument list that starts a client. It returns a command line as one word.
func (in *interpreter) commandIn(v value, x syntax.Expr) (words []text, isCommand bool) {
	switch v := v.(type) {
	case text:
		return []text{v}, in.spendOn(v) && isCommandLine(v)
	case *list:
		hasOption, hasClient := false, false
		for _, item := range v.items {
			if t, ok := item.(text); ok && in.spendOn(t) {
				word := t.String()
				hasOption, hasClient = hasOption || word == "-e" || word == "-f" || word == "-c", hasClient || isClient(word)
			}
		}
		if !hasClient && (!hasOption || !in.holdsSQL(v)) || v.isTuple && !hasOption || len(v.items) > 1 && !slices.ContainsFunc(v.items, isOption) {
			return nil, false
		}
		for _, item := range v.items {
			words = append(words, in.toText(item, x))
		}
		return words, true
	}
	return nil, false
}

func isOption(v value) bool {
	t, ok := v.(text)
	return ok && strings.HasPrefix(t.String(), "-")
}

func isClient(word string) bool {
	word = path.Base(word)
	return word == "hive" || word == "beeline"
}

// isCommandLine reports text that does not start as SQL, and that hands SQL or a file to a program.
func isCommandLine(t text) bool {
	s := t.searchable()
	if first := strings.TrimLeft(s, blanks); startsStatement(first, false) || strings.HasPrefix(first, "--") {
		return false
	}
	namesClient := containsAny(s, "hive", "beeline")
	if t.holdsSQL() {
		return containsAny(s, " -e", " -q ", " -c ", "<<") || namesClient && containsAny(s, "| hive", "|hive", "| beeline")
	}
	return namesClient && (containsAny(s, " -f") || strings.Contains(s, " -e") && containsAny(s, `"`, "'", "\x00"))
}

// runWords hands a command to the reader of shell scripts.
func (in *interpreter) runWords(words []text, input text, args arguments) {
	words, written := in.withWrittenScript(words, args)
	whole := in.join(append(slices.Clip(words), input, written)...)
	site := in.placementOf(whole, args.node)
	if in.importing || !in.isReadable(whole, site) {
		return
	}
	if !site.isInHost {
		in.markAllHandled(whole)
		return
	}
	var reading host.Reading
	if len(words) == 1 && input.Len() == 0 {
		reading = shell.Command(in.host.File, words[0].Text)
	} else {
		reading = shell.Exec(in.host.File, hostTexts(words), input.Text)
	}
	if len(reading.Calls) == 0 {
		in.noteForeign(whole)
	}
	in.secrets, in.foreign = append(in.secrets, reading.Secrets...), append(in.foreign, reading.Foreign...)
	for _, call := range reading.Calls {
		if written.Len() > 0 && call.Text.String() == standIn {
			call.Text = written.Text
		}
		if call.Script != "" || whole.holdsSQL() || in.isReadable(whole.with(call.Text), site) {
			in.addCall(whole.with(call.Text), site, call)
		}
	}
	for _, skipped := range reading.Skipped {
		if whole.holdsSQL() || !whole.checkedElsewhere {
			in.skip(site, skipped.Reason)
		}
	}
	if len(reading.Calls)+len(reading.Skipped) == 0 && whole.holdsSQL() && engineNamed(firstLine(whole.String())) != otherEngine && in.hints.hive {
		in.skip(site, "this command holds SQL, but hadvise cannot tell which program runs it; name hive or beeline in it to have it checked")
	}
}

// firstLine returns the start of a command, which names its program.
func firstLine(s string) string {
	const longest = 200
	line, _, _ := strings.Cut(strings.TrimLeft(s, blanks), "\n")
	return line[:min(len(line), longest)]
}
