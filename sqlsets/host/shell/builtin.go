package shell

import (
	"slices"
	"strings"

	"hadvise/sqlsets/host"
)

// builtin follows the shell's own commands, and the few programs that only pass text on.
func (in *interpreter) builtin(name string, words []host.Text) (_ status, isBuiltin bool) {
	switch name {
	case "echo", "print":
		in.echo(words)
	case "printf":
		in.printf(words)
	case "cat":
		in.print(in.input(words))
	case "tee":
		in.tee(words)
	case "sed", "tr", "envsubst", "grep", "awk", "perl", "iconv":
		in.filter(words)
	case "read", "getopts", "unset", "mapfile", "readarray":
		in.read(name, words)
	case "shift", "set":
		in.changeArguments(name, words)
	case "[":
		return evaluateTest(words[:max(len(words)-1, 0)]), true
	case "test":
		return evaluateTest(words), true
	case "true", "false", ":":
		return statusOf(name != "false"), true
	case "continue", "break", "return", "exit":
		in.leaving = map[string]leaving{"continue": leavesRound, "break": leavesLoop, "return": leavesFunction, "exit": leavesScript}[name]
	case "trap":
		in.subshell(func() status {
			in.evaluate(in.joinWithSpaces(words[:min(len(words), 1)]))
			return unknown
		})
	case "alias":
		in.alias(words)
	case "cd", "rm", "mkdir", "touch", "chmod", "sleep", "wait", "shopt", "logger": // They print nothing.
	default:
		return unknown, false
	}
	return unknown, true
}

// cutFlags returns the letters of a command's leading options, as long as they are among those given, and the
// words after them.
func cutFlags(words []host.Text, letters string) (found string, rest []host.Text) {
	for ; len(words) > 0; words = words[1:] {
		option, ok := strings.CutPrefix(words[0].String(), "-")
		if !ok || option == "" || strings.Trim(option, letters) != "" {
			break
		}
		found += option
	}
	return found, words
}

func hasWord(words []host.Text, wanted string) bool {
	return slices.ContainsFunc(words, func(word host.Text) bool { return word.String() == wanted })
}

func (in *interpreter) echo(words []host.Text) {
	flags, words := cutFlags(words, "neE")
	text := in.joinWithSpaces(words)
	if strings.Contains(flags, "e") {
		text = echoed.decodeAll(text)
	}
	if !strings.Contains(flags, "n") {
		text = host.Join(text, in.made("\n"))
	}
	in.print(text)
}

func (in *interpreter) printf(words []host.Text) {
	variable := ""
	if len(words) > 2 && words[0].String() == "-v" {
		variable, words = words[1].String(), words[2:]
	}
	if _, words = cutFlags(words, "-"); len(words) == 0 {
		return
	}
	format, values := echoed.decodeAll(words[0]), words[1:]
	var parts []host.Text
	for left := -1; left != len(values) && (left < 0 || len(values) > 0) && in.spend(format.Cost()); {
		left = len(values)
		parts, values = in.format(format, parts, values)
	}
	if variable != "" {
		in.setVariable(variable, host.Join(parts...))
	} else {
		in.print(host.Join(parts...))
	}
}

func escapeFormat(text string) (string, bool) { return strings.ReplaceAll(text, "%", "%%"), true }

// format applies a printf format once. It adds the output to parts, and returns the values that are left.
func (in *interpreter) format(format host.Text, parts, values []host.Text) (_, left []host.Text) {
	masked, at := format.Masked(), 0
	for {
		start := at + strings.IndexByte(masked[at:], '%')
		length := strings.IndexFunc(masked[min(start+1, len(masked)):], func(r rune) bool { return !strings.ContainsRune("-+#.0123456789", r) })
		if start < at || length < 0 {
			return append(parts, format.Slice(at, len(masked)).Quoted(escapeFormat)), values
		}
		end := start + length + 2
		verb := format.Slice(start, end)
		parts, at = append(parts, format.Slice(at, start).Quoted(escapeFormat)), end
		switch spelt := masked[start:end]; {
		case spelt == "%%":
			parts = append(parts, verb.Decode("%", escapeFormat))
		case len(values) == 0:
		case spelt == "%s" || spelt == "%d" || spelt == "%b":
			parts, values = append(parts, values[0].UsedAt(verb.Place())), values[1:]
		default:
			parts, values = append(parts, in.hole("number")), values[1:]
		}
	}
}

// read follows the commands that give variables unknown values. It knows the value for one form, `read -d ”`,
// which takes a whole here-document.
func (in *interpreter) read(command string, words []host.Text) {
	flags, rest := cutFlags(words, "rd")
	if command == "read" && strings.HasSuffix(flags, "d") && len(rest) > 1 && rest[0].Len() == 0 {
		var more string
		if more, rest = cutFlags(rest[1:], "r"); len(rest) == 1 && in.stdin.Len() > 0 {
			text := in.standardInput()
			if !strings.Contains(flags+more, "r") {
				text = unquoted.decodeAll(text).ReadOnly()
			}
			if separators, known := in.textOf(in.scope.get("IFS")); !known || separators.Len() > 0 {
				text = text.TrimSpace()
			}
			in.setVariable(rest[0].String(), text)
			return
		}
	}
	for _, word := range append(words, in.made("OPTARG")) {
		in.scope.set(word.String(), nil)
	}
}
