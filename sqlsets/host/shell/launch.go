package shell

import (
	"slices"
	"strings"

	"hadvise/sqlsets/host"
)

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
