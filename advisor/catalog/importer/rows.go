package importer

import (
	"encoding/csv"
	"strings"
)

// isRule reports a line such as +-----+---+ of Beeline's table.
func isRule(line string) bool {
	return strings.HasPrefix(line, "+-") && strings.Trim(line, "+- ") == ""
}

// unboxed returns the line without the bars that Beeline puts round it.
func unboxed(line string) string {
	if inner, ok := strings.CutPrefix(line, "| "); ok {
		return strings.TrimSuffix(strings.TrimRight(inner, " "), "|")
	}
	return line
}

// row is a line of DESCRIBE FORMATTED: its three cells, trimmed, with "" for NULL.
type row [3]string

// separator tells Beeline's table and CSV from the tabs of the CLI, which a terminal may have made spaces.
func separator(line string) string {
	switch {
	case strings.HasPrefix(line, "|"):
		return "|"
	case strings.Contains(line, "\t"):
		return "\t"
	case strings.Contains(line, ","):
		return ","
	}
	return "  "
}

// parseRow also reports whether the line has several cells.
func parseRow(line, separator string) (r row, ok bool) {
	var cells []string
	switch separator {
	case "|":
		cells = strings.SplitN(unboxed(line), "|", len(r))
	case ",":
		reader := csv.NewReader(strings.NewReader(line))
		reader.LazyQuotes = true
		cells, _ = reader.Read() // lazy quotes leave no fault but an empty line
	case "  ":
		for rest := line; len(cells) < len(r); rest = strings.TrimLeft(rest, " ") {
			var cell string
			cell, rest, _ = strings.Cut(rest, separator)
			cells = append(cells, cell)
		}
	default:
		cells = strings.SplitN(line, separator, len(r))
	}
	for i, cell := range cells[:min(len(cells), len(r))] {
		if r[i] = strings.TrimSpace(cell); r[i] == "NULL" {
			r[i] = ""
		}
	}
	return r, len(cells) > 1
}
