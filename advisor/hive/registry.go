package hive

import (
	_ "embed"
	"iter"
	"sort"
	"strings"
)

// The tables are sorted by name, and searched as text so that start-up parses nothing.
//
//go:generate sh ../../testdata/oracle/functions/generate.sh
var (
	// functionTable has the columns name, releases, kind, determinism and usual name.
	//
	//go:embed functions.tsv
	functionTable string
	// signatureTable has the columns name, releases, arguments and result.
	//
	//go:embed signatures.tsv
	signatureTable string
)

// rowsNamed yields the other cells of each line that starts with a name.
func rowsNamed(table, name string) iter.Seq[[]string] {
	start := sort.Search(len(table), func(at int) bool {
		found, _, _ := strings.Cut(table[strings.LastIndexByte(table[:at], '\n')+1:], "\t")
		return found >= name
	})
	return func(yield func([]string) bool) {
		for line := range strings.Lines(table[start:]) {
			found, rest, _ := strings.Cut(strings.TrimRight(line, "\r\n"), "\t")
			if found != name || !yield(strings.Split(rest, "\t")) {
				return
			}
		}
	}
}
