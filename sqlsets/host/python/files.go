package python

import (
	"slices"
	"strings"

	"hadvise/sqlsets/host"
)

// writtenFile is a file that the program opens, and may fill with a script for "hive -f".
type writtenFile struct {
	path   value
	script text
}

// standIn takes the place of a written script in a command line, so that the reader of shell scripts does not
// unquote the script.
const standIn = "the_script_that_is_written"

// followFile notes the opening of a file and what is written to it, and reports whether a call is either.
func (in *interpreter) followFile(callee *unknown, args arguments, result *unknown) bool {
	switch name := callee.lastName(); name {
	case "open", "Path", "NamedTemporaryFile":
		file := &writtenFile{path: args.value(0)}
		if name == "NamedTemporaryFile" {
			file.path = result.member("name")
		}
		if path, ok := file.path.(text); ok && isScriptName(path.String()) {
			// If it is read, it is a script of the project, which is checked as a file of its own.
			result.checkedElsewhere, result.script = true, path
		}
		result.session = &session{file: file}
		return !in.holdsSQL(args.all())
	case "write", "write_text", "writelines":
		if callee.session == nil || callee.session.file == nil {
			return false
		}
		file := callee.session.file
		parts, isList := args.value(0).(*list)
		if !isList {
			parts = &list{items: []value{args.value(0)}}
		}
		for _, part := range parts.items {
			file.script = in.join(file.script, in.toText(part, args.node))
		}
		if in.noteStray(parts, anyEngine); file.script.holdsSQL() && !slices.Contains(in.written, file) {
			in.written = append(in.written, file)
		}
		return true
	}
	return false
}

// withWrittenScript replaces "-f PATH" with "-e" and standIn, if the program wrote that file. It also returns the
// file's text.
func (in *interpreter) withWrittenScript(words []text, args arguments) ([]text, text) {
	for _, file := range slices.Backward(in.written) {
		path := in.toText(file.path, args.node).String()
		for i, word := range words {
			if !in.spendOn(word) {
				break
			}
			before, _, found := strings.Cut(word.String(), path)
			option := strings.TrimRight(before, ` "'\`)
			if !found || path == "" {
				continue
			}
			switch changed := slices.Clone(words); {
			case before == "" && i > 0 && words[i-1].String() == "-f":
				changed[i-1], changed[i] = in.made("-e", args.node), in.made(standIn, args.node)
				return changed, file.script
			case strings.HasSuffix(option, " -f"):
				r := newRewriter(word, host.Verbatim)
				r.fill(len(option)-len("-f"), len(option), in.made("-e", args.node))
				r.fill(len(before), len(before)+len(path), in.made(standIn, args.node))
				changed[i] = in.finish(r)
				return changed, file.script
			}
		}
	}
	return words, text{}
}
