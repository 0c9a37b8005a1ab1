package cli_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"hadvise/sqlsets/fixture"
)

func TestFixKeepsHivesTestsReadable(t *testing.T) {
	corpus := fixture.Shared(t, "corpus/hive-tests")
	for _, flags := range []string{"--fix", "--fix --unsafe --min-severity info"} {
		t.Run(flags, func(t *testing.T) {
			inFolder(t)
			if err := os.CopyFS(".", os.DirFS(corpus)); err != nil {
				t.Fatal(err)
			}
			before := reportedFiles(t, ".")
			fix := append(strings.Fields(flags), ".", "--fail-on", "never")
			invoke(t, fix...).is(0, "!fixed 0 findings")
			for i, file := range reportedFiles(t, ".") {
				if was, now := unreadCount(before[i]), unreadCount(file); now != was {
					t.Errorf("%s: %d statements cannot be read, and %d could not before", file.Path, now, was)
				}
			}
			invoke(t, fix...).is(0, "fixed 0 findings")
		})
	}
}

func unreadCount(file jsonFile) int {
	return len(slices.DeleteFunc(parsedFlags(file), func(parsed bool) bool { return parsed }))
}
