package cli

import (
	"strings"
	"unicode"

	"hadvise/advisor/secret"
	"hadvise/cmd/internal/workspace"
)

// checkCommand returns the command line that checks a script with the same project flags, and with secrets masked.
func checkCommand(path, script string, f workspace.Flags) string {
	words := []string{"hadvise", shellWord(path)}
	add := func(flag string, values ...string) {
		for _, value := range values {
			if value != "" {
				words = append(words, flag, shellWord(value))
			}
		}
	}
	add("--profile", f.Profile)
	add("--engine", f.Engine)
	for _, assignment := range f.Hiveconf {
		add("--hiveconf", maskedAssignment("", assignment, script))
	}
	for _, assignment := range f.Hivevar {
		add("--hivevar", maskedAssignment("hivevar:", assignment, script))
	}
	add("--init", f.Init...)
	add("--site", f.Site...)
	add("--catalog", f.Catalog)
	add("--size", f.Sizes...)
	add("--stats", f.Stats...)
	return strings.Join(words, " ")
}

// maskedAssignment returns NAME=VALUE with the value masked if it is a secret. It reads the assignment as a set command
// above the script, since only the script may show that a variable holds a password.
func maskedAssignment(namespace, assignment, script string) string {
	command := "set " + namespace + assignment + ";\n"
	if secrets := secret.Spans(command + script); len(secrets) > 0 && secrets[0].Start < len(command) {
		name, _, _ := strings.Cut(assignment, "=")
		return name + "=" + secret.Mask
	}
	return assignment
}

// shellWord quotes text if a shell would change it.
func shellWord(text string) string {
	special := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.,/:=@%+", r)
	}
	if !strings.ContainsFunc(text, special) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
