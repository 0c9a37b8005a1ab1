// Package shell finds the HiveQL that a shell script runs. It follows the script as a shell would, but
// takes every branch and runs no program. What only a run knows becomes a hole.
package shell

import (
	"path"
	"slices"
	"strings"

	"hadvise/sqlsets/dialect"
	"hadvise/sqlsets/host"
	"hadvise/sqlsets/source"
)

// Language reads the files that have a shell's extension or #! line, and scripts that start as a shell's do.
var Language = host.Language{Opens: opens, Read: read}

var (
	extensions = []string{".sh", ".bash", ".ksh", ".zsh"}
	shells     = []string{"sh", "bash", "ksh", "zsh", "dash", "ash"}
)

func opens(base string) bool {
	extension := strings.ToLower(path.Ext(base))
	return extension == "" || slices.Contains(extensions, extension)
}

func isShell(file host.File) bool {
	extension := strings.ToLower(path.Ext(file.Name))
	first, _, _ := strings.Cut(strings.TrimPrefix(file.Text, source.BOM), "\n")
	if interpreter, ok := strings.CutPrefix(first, "#!"); ok {
		if slices.ContainsFunc(strings.Fields(interpreter), func(word string) bool { return slices.Contains(shells, path.Base(word)) }) {
			return true
		}
		if strings.Contains(interpreter, "python") || strings.Contains(interpreter, "perl") {
			return false
		}
	}
	return slices.Contains(extensions, extension) || (extension == "" || host.IsScriptName(file.Name)) && dialect.IsShell(file.File)
}

func read(file host.File) (host.Reading, bool) {
	if !isShell(file) {
		return host.Reading{}, false
	}
	if !mayRunHive(file.Text) {
		return host.Reading{}, true
	}
	in := newInterpreter(file)
	script := parse(wholeText(file), file.Name)
	in.runScript(script)
	reading := in.finish()
	if strings.Contains(file.Text, "hadvise") {
		reading.Comments = script.comments()
	}
	return reading, true
}

func wholeText(file host.File) host.Text { return host.Copy(file.At(0, len(file.Text)), host.Verbatim) }

// Command reads a command line that a host in another language hands to a shell.
func Command(file host.File, line host.Text) host.Reading {
	if !mayRunHive(line.String()) {
		return host.Reading{}
	}
	in := newInterpreter(file)
	in.site = in.placeOf(line)
	in.runScript(parse(line, file.Name))
	return in.finish()
}

// Exec reads a command that a host in another language runs without a shell. input is its standard input.
func Exec(file host.File, arguments []host.Text, input host.Text) host.Reading {
	in := newInterpreter(file)
	in.site, in.stdin = in.placeOf(host.Join(arguments...)), input
	in.eachVariant(func() status { return in.execute(arguments) })
	return in.finish()
}
