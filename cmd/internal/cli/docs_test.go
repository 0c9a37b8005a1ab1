package cli_test

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"hadvise/rules"
	"hadvise/sqlsets/fixture"
)

var update = flag.Bool("update", false, "rewrite the output in the docs' console blocks")

var consoleBlock = regexp.MustCompile("(?ms)^```console\n.*?^```$")

func manualPages(t *testing.T) []string {
	t.Chdir(fixture.Root())
	pages, err := filepath.Glob("docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	return append(pages, "README.md")
}

func TestDocs(t *testing.T) {
	for _, page := range manualPages(t) {
		written := fixture.Read(t, page)
		actual := consoleBlock.ReplaceAllStringFunc(written, func(block string) string { return replay(t, block) })
		if *update {
			if err := os.WriteFile(page, []byte(actual), 0o644); err != nil {
				t.Fatal(err)
			}
		} else if diff := cmp.Diff(strings.Split(written, "\n"), strings.Split(actual, "\n")); diff != "" {
			t.Errorf("%s (-page +actual):\n%s\nif intended, rerun with -update", page, diff)
		}
	}
}

// replay runs a console block's commands, and returns the block with their output.
func replay(t *testing.T, block string) string {
	out := "```console\n"
	for line := range strings.Lines(block) {
		command, ok := strings.CutPrefix(line, "$ ")
		if !ok {
			continue
		}
		switch words := strings.Fields(strings.Replace(command, "go run ./cmd/hadvise", "hadvise", 1)); words[0] {
		case "cat":
			out += line + fixture.Read(t, words[1])
		case "hadvise":
			result := invoke(t, words[1:]...)
			out += line + result.stdout + result.stderr
		default:
			t.Errorf("cannot run %q; use an sh block", command)
		}
	}
	return out + "```"
}

func TestDocsLinkToFilesThatExist(t *testing.T) {
	link := regexp.MustCompile(`\]\(([^):#]+)(?:#[^)]*)?\)`)
	for _, page := range manualPages(t) {
		for _, match := range link.FindAllStringSubmatch(fixture.Read(t, page), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), match[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}

func TestDocsListEveryRule(t *testing.T) {
	path := filepath.Join(fixture.Root(), "docs", "rules.md")
	intro, table, _ := strings.Cut(fixture.Read(t, path), "|---|---|---|\n")
	var want string
	for _, rule := range rules.All() {
		want += "| [" + rule.ID + "](rules/" + rule.ID + ".md) | " + rule.Category.String() + " | " + rule.Summary + " |\n"
	}
	if *update {
		if err := os.WriteFile(path, []byte(intro+"|---|---|---|\n"+want), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if diff := cmp.Diff(table, want); diff != "" {
		t.Errorf("docs/rules.md (-page +rules):\n%s\nrerun with -update", diff)
	}
}
