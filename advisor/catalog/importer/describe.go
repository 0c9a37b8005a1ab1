package importer

import (
	"cmp"
	"slices"
	"strings"

	"hadvise/advisor/catalog"
)

func startsDescription(line string) bool {
	r, _ := parseRow(line, separator(line))
	first := strings.ToLower(r[0])
	return (first == "# col_name" || first == "col_name") && strings.EqualFold(r[1], "data_type") ||
		first == "# detailed table information" || first == "# detailed partition information" || first == "# partition information"
}

// section is a part of a description, in the order in which Hive prints them.
type section uint8

const (
	inColumns section = iota
	inPartitionColumns
	inTransforms
	inDetails
	inStorage
	inView
	inOther
)

// description gathers what DESCRIBE FORMATTED prints for one table or partition.
type description struct {
	name                catalog.Name // from the echoed command
	line                int
	section             section
	columns, partitions []catalog.Column
	transformed         bool
	labels              map[string]string // by lower-case label, without its colon
	label               string            // the last one
	parameters          map[string]string
	storageParameters   map[string]string
	view                strings.Builder
}

type describeReader struct {
	*export
	separator string
	echoed    catalog.Name
	current   *description
}

func readDescriptions(x *export) error {
	// The line that showed the export's kind is the last to be replayed.
	r := &describeReader{export: x, separator: separator(x.replay[len(x.replay)-1])}
	for r.next() {
		if err := r.line(r.text); err != nil {
			return err
		}
	}
	if err := r.end(); err != nil || r.updates != nil {
		return err
	}
	return r.errorf("the export is truncated: it ends before the first column")
}

func (r *describeReader) line(line string) error {
	cells, isRow := parseRow(line, r.separator)
	d := r.current
	if name, ok := echoedName(line); ok && (!isRow || isNoise(line) || r.separator == "  " && cells[0] != "") {
		r.echoed = name
		return r.end()
	}
	first := strings.ToLower(cells[0])
	switch {
	case isRule(line) || strings.HasPrefix(first, "####") || first == "col_name" || (!isRow || r.separator == "  ") && isNoise(line):
		return nil
	case d != nil && d.section == inView && d.continuesView(cells, isRow):
		d.view.WriteString("\n" + strings.TrimSpace(strings.Join(cells[:], " ")))
		return nil
	case first == "# col_name" && (d == nil || d.section != inPartitionColumns && d.section != inTransforms),
		isRow && isColumn(cells) && (d == nil || d.section >= inStorage):
		if d != nil && d.section == inColumns {
			r.current = nil // a banner's line looked like a column
		}
		if err := r.end(); err != nil {
			return err
		}
		d = &description{
			name: r.echoed, line: r.number,
			labels: map[string]string{}, parameters: map[string]string{}, storageParameters: map[string]string{},
		}
		r.current, r.echoed = d, catalog.Name{}
	}
	if d != nil && (isRow || strings.HasPrefix(first, "# ") || strings.HasSuffix(first, ":")) {
		d.add(cells)
	} else if d == nil && strings.HasPrefix(first, "# detailed ") {
		return r.errorf("the export is truncated: the columns above this line are missing")
	}
	return nil
}

// echoedName finds the table in a command that the client has echoed.
func echoedName(line string) (catalog.Name, bool) {
	before, rest, ok := cutFold(line, " formatted ")
	if before = strings.ToLower(strings.TrimSpace(before)); !ok || !strings.HasSuffix(before, "describe") && !strings.HasSuffix(before, "desc") {
		return catalog.Name{}, false
	}
	rest, _, _ = cutFold(rest, " partition")
	rest, _, _ = strings.Cut(rest, ";")
	return catalog.ParseName(strings.Trim(rest, `"' `)), true
}

func isColumn(r row) bool {
	kind := strings.ToLower(r[1])
	if end := strings.IndexAny(kind, "<( "); end >= 0 {
		kind = kind[:end]
	}
	return r[0] != "" && r[0][0] != '#' && !strings.HasSuffix(r[0], ":") && slices.Contains([]string{
		"tinyint", "smallint", "int", "bigint", "boolean", "float", "double", "decimal", "string", "varchar", "char",
		"binary", "date", "timestamp", "array", "map", "struct", "uniontype", "void",
	}, kind)
}

func (d *description) continuesView(r row, isRow bool) bool {
	isLabel := strings.HasSuffix(r[0], ":") || strings.HasPrefix(r[0], "#") || isRow && isColumn(r)
	return !isLabel && (d.label == "expanded query" || d.label == "view expanded text")
}

func (d *description) add(r row) {
	first := strings.ToLower(r[0])
	switch {
	case first == "# col_name":
	case strings.HasPrefix(first, "#"):
		d.enter(first)
	case d.section < inDetails:
		if column := (catalog.Column{Name: first, Type: strings.ToLower(r[1])}); first == "" || r[1] == "" {
			return // a blank row, or more of a comment
		} else if d.section == inColumns {
			d.columns = append(d.columns, column)
		} else if d.section == inPartitionColumns {
			d.partitions = append(d.partitions, column)
		}
	case strings.HasSuffix(first, ":"):
		d.label = strings.TrimSuffix(first, ":")
		d.labels[d.label] = cmp.Or(d.labels[d.label], r[1])
		if d.label == "expanded query" || d.label == "view expanded text" {
			d.view.WriteString(r[1] + " " + r[2])
		}
	case first == "" && strings.HasSuffix(d.label, " parameters"):
		d.parameters[strings.ToLower(r[1])] = r[2]
	case first == "" && d.label == "storage desc params":
		d.storageParameters[strings.ToLower(r[1])] = r[2]
	}
}

func (d *description) enter(heading string) {
	switch {
	case heading == "# partition information":
		d.section = inPartitionColumns
	case heading == "# partition transform information":
		d.section, d.transformed = inTransforms, true
	case strings.HasPrefix(heading, "# detailed "):
		d.section = inDetails
	case heading == "# storage information":
		d.section = inStorage
	case heading == "# view information":
		d.section = inView
	case d.section >= inStorage:
		d.section, d.label = inOther, ""
	}
}

// missing returns the first part that a whole description has and this one lacks.
func (d *description) missing() string {
	has := func(label string) bool {
		_, ok := d.labels[label]
		return ok
	}
	switch {
	case d.section < inDetails:
		return "its detailed information; plain DESCRIBE lacks that too, so use DESCRIBE FORMATTED"
	case d.section == inDetails && has("partition parameters") && !has("location") && d.parameters["totalsize"] != "":
		return "" // a view's partition has no storage
	case d.labels["sort columns"] == "" || !strings.HasSuffix(d.labels["sort columns"], "]"):
		return "the end of its storage information"
	}
	return ""
}

func (r *describeReader) end() error {
	d := r.current
	if r.current = nil; d == nil {
		return nil
	}
	if missing := d.missing(); missing != "" {
		return r.errorf("the export is truncated: the description that starts on line %d ends before %s", d.line, missing)
	}
	r.updates = append(r.updates, d.update(r.export))
	return nil
}
