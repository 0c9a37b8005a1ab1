// Package importer reads what HDFS, S3 and Hive print about tables, and merges it into a catalog.
package importer

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"

	"hadvise/advisor/catalog"
)

// ErrUnnamed is wrapped by the error for an export that does not say which table it is about.
var ErrUnnamed = errors.New("name the table with --table")

// Options say what an export does not.
type Options struct {
	// Table names the export's one table, or picks one among several.
	Table catalog.Name
	// Only limits a listing to these tables, whose locations are known and were all listed in full.
	Only []catalog.Name
	// Listing says that the export comes from hdfs dfs -ls -R, which prints nothing for an empty folder.
	Listing bool
}

// Importer merges exports into a catalog's tables.
type Importer struct {
	// Notes tell the user what was skipped or assumed.
	Notes []string

	today  time.Time
	tables map[string][]*merged // by table name
}

// New returns an importer that starts from the old catalog, and dates facts that carry no date today.
func New(old catalog.Catalog, today time.Time) *Importer {
	year, month, day := today.Date()
	im := &Importer{today: time.Date(year, month, day, 0, 0, 0, 0, time.UTC), tables: map[string][]*merged{}}
	for _, t := range old.Tables() {
		im.tables[t.Name.Table] = append(im.tables[t.Name.Table], &merged{Table: *t})
	}
	return im
}

// Add reads one export, whose kind it tells by content. After an error, nothing has changed.
func (im *Importer) Add(path string, r io.Reader, options Options) error {
	in := newLines(path, r)
	read := readLs
	if !options.Listing {
		var err error
		if read, err = recognise(in); err != nil {
			return err
		}
	}
	x := &export{lines: in, options: options, places: im.places(options.Only)}
	if err := read(x); err != nil || in.err != nil {
		return cmp.Or(in.err, err)
	}
	if err := x.applyTableOption(); err != nil {
		return err
	}
	for _, u := range x.updates {
		u.facts.AsOf = cmp.Or(x.date, im.today)
		im.table(u).merge(u, x)
	}
	im.Notes = append(im.Notes, x.notes...)
	return nil
}

// Tables returns the tables that the exports were about, sorted by name.
func (im *Importer) Tables() []catalog.Table {
	var tables []catalog.Table
	for _, name := range slices.Sorted(maps.Keys(im.tables)) {
		for _, t := range im.tables[name] {
			if t.touched {
				tables = append(tables, t.Table)
			}
		}
	}
	slices.SortFunc(tables, func(a, b catalog.Table) int { return cmp.Compare(a.Name.String(), b.Name.String()) })
	summarise(tables)
	return tables
}

// table returns the entry for an update. An entry whose name differs only by lacking a
// database, or by having one, is the same table unless its location is another.
func (im *Importer) table(u *update) *merged {
	var alike []*merged
	for _, t := range im.tables[u.name.Table] {
		if t.Name == u.name {
			return t
		}
		elsewhere := t.Location != "" && u.location != "" && Folder(t.Location) != Folder(u.location)
		if (t.Name.DB == "" && (t.as == "" || t.as == u.name.DB) || u.name.DB == "") && !elsewhere {
			alike = append(alike, t)
		}
	}
	if len(alike) == 1 {
		alike[0].as = cmp.Or(alike[0].as, u.name.DB)
		return alike[0]
	}
	t := &merged{Table: catalog.Table{Name: u.name}}
	im.tables[u.name.Table] = append(im.tables[u.name.Table], t)
	return t
}

// export is one input while it is read.
type export struct {
	*lines
	options Options
	places  *places
	updates []*update
	notes   []string
	date    time.Time // when the export says that it was made
}

// update is what one export says about one table.
type update struct {
	name       catalog.Name // empty when the export does not say
	line       int
	location   string
	schema     *catalog.Schema
	facts      catalog.Facts
	source     source
	layout     layout
	partial    bool // the facts cover only some partitions
	maybeWhole bool // the export looks the same for one partition and for a table that has one
}

// source ranks where facts come from: the file system is right, and the metastore may be behind.
type source uint8

const (
	noFacts source = iota
	metastore
	folderTotals
	fileListing
)

func (x *export) notef(format string, args ...any) {
	x.notes = append(x.notes, x.path+": "+fmt.Sprintf(format, args...))
}

func (x *export) applyTableOption() error {
	wanted := x.options.Table
	names := map[catalog.Name]bool{}
	for _, u := range x.updates {
		if names[u.name] = true; u.name.Table == "" && wanted.Table == "" {
			return x.errorAt(u.line, "the export does not say which table this is; %w", ErrUnnamed)
		}
	}
	if wanted.Table == "" {
		return nil
	}
	if len(names) > 1 {
		x.updates = slices.DeleteFunc(x.updates, func(u *update) bool {
			return u.name.Table != wanted.Table || wanted.DB != "" && u.name.DB != "" && u.name.DB != wanted.DB
		})
		if len(x.updates) == 0 {
			return x.errorAt(1, "the export holds %d tables, and none is named %s; leave --table out to import them all", len(names), wanted)
		}
		if wanted.DB == "" {
			return nil
		}
	}
	for _, u := range x.updates {
		u.name = wanted
	}
	return nil
}
