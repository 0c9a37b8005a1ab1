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
		cells = rejoined(cells)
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

// rejoined undoes the cuts at commas that belong to a cell, as in decimal(12,2) or a comment,
// which Beeline does not quote by default.
func rejoined(parts []string) (cells []string) {
	if last := len(parts) - 1; last >= len(row{}) && parts[last] == "NULL" {
		return []string{parts[0], strings.Join(parts[1:last], ",")}
	}
	start, depth := 0, 0
	for i, part := range parts {
		for _, c := range part {
			switch c {
			case '(', '<', '[':
				depth++
			case ')', '>', ']':
				depth--
			}
		}
		if depth <= 0 && len(cells) < len(row{})-1 || i == len(parts)-1 {
			cells, start, depth = append(cells, strings.Join(parts[start:i+1], ",")), i+1, 0
		}
	}
	return cells
}
