package pull

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"hadvise/advisor/catalog"
	"hadvise/advisor/catalog/importer"
)

// describeBatch is how many tables one run of Beeline describes. A run costs seconds to start.
const describeBatch = 200

// marker starts the name of a setting that does not exist. Asking for it changes nothing, and
// Hive's answer shows where each description begins, since a description lacks the table's name.
const marker = "hadvise.pull."

func (p *puller) describe(names []catalog.Name) error {
	names = slices.DeleteFunc(slices.Clone(names), func(name catalog.Name) bool {
		switch {
		case name.HasVariable():
			p.reportf("skipped %s: give its variable a value with --hivevar", name)
		case !quotable(name):
			p.reportf("skipped %q: Beeline cannot be given this name as plain text", name.String())
		default:
			return false
		}
		return true
	})
	done := 0
	for batch := range slices.Chunk(names, describeBatch) {
		p.reportf("beeline: describing %d to %d of %s", done+1, done+len(batch), countTables(len(names)))
		if err := p.describeAll(batch); err != nil {
			return err
		}
		done += len(batch)
	}
	return nil
}

// quotable reports whether backquotes keep a name text. Beeline looks for semicolons, quotes
// and comments without regard to them.
func quotable(name catalog.Name) bool {
	text := name.DB + name.Table
	return !strings.Contains(text, "--") && !strings.Contains(text, "/*") && !strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.IsPrint(r) || strings.ContainsRune("`;'\"\\.", r)
	})
}

func quoted(name catalog.Name) string {
	if name.DB == "" {
		return "`" + name.Table + "`"
	}
	return "`" + name.DB + "`.`" + name.Table + "`"
}

func writeScript(names []catalog.Name) (path string, err error) {
	var script strings.Builder
	for i, name := range names {
		fmt.Fprintf(&script, "set %s%d;\nDESCRIBE FORMATTED %s;\n", marker, i, quoted(name))
	}
	fmt.Fprintf(&script, "set %s%d;\n", marker, len(names))
	file, err := os.CreateTemp("", "hadvise-*.hql")
	if err != nil {
		return "", err
	}
	_, err = file.WriteString(script.String())
	return file.Name(), errors.Join(err, file.Close())
}

func (p *puller) describeAll(names []catalog.Name) error {
	script, err := writeScript(names)
	defer os.Remove(script)
	if err != nil {
		return err
	}
	var output []byte
	// --force goes on after a missing table.
	command := slices.Concat(p.Beeline, []string{"--force=true", "--silent=true", "--outputformat=tsv2", "--showHeader=true", "-f", script})
	out, err := p.run(command, "", func(r io.Reader) { output, _ = io.ReadAll(r) })
	if err != nil {
		return err
	}
	text, markers := withNames(string(output), names)
	err = p.importer.Add("beeline's output", strings.NewReader(text), importer.Options{})
	described := strings.Contains(text, "# Detailed")
	finished := markers == len(names)+1 || markers == 0 && (out.exit == nil && described || refusal(out.messages, "") != "")
	switch {
	case !finished:
		return p.failure(out)
	case err != nil && described:
		return err
	}
	p.reportNotes()
	found := catalog.New(p.importer.Tables()...)
	for _, name := range names {
		if _, ok := found.Lookup("", name); !ok {
			p.reportf("skipped %s: %s", name, p.excerpt(cmp.Or(refusal(out.messages, name.Table), "Hive did not describe it")))
		}
	}
	return nil
}

// withNames turns each marker into the echo of the command that follows it, and counts them.
func withNames(output string, names []catalog.Name) (text string, markers int) {
	var b strings.Builder
	for line := range strings.Lines(output) {
		_, rest, ok := strings.Cut(line, marker)
		number, _, answered := strings.Cut(rest, " is undefined")
		if i, err := strconv.Atoi(number); ok && answered && err == nil && i >= 0 && i <= len(names) {
			if markers, line = markers+1, "\n"; i < len(names) {
				line = "hive> describe formatted " + quoted(names[i]) + ";\n"
			}
		} else if strings.TrimSpace(line) == "set" { // the header of a marker
			line = "\n"
		}
		b.WriteString(line)
	}
	return b.String(), markers
}

// refusal returns Hive's reason for not describing a table, or any table when the name is empty.
func refusal(messages []string, table string) string {
	for _, line := range messages {
		_, reason, ok := strings.Cut(line, "FAILED: ")
		words := strings.FieldsFunc(strings.ToLower(reason), func(r rune) bool { return strings.ContainsRune(" .,:/[]`'", r) })
		if ok && (table == "" || slices.Contains(words, table)) {
			reason, _, _ = strings.Cut(reason, " (state=")
			return reason
		}
	}
	return ""
}
