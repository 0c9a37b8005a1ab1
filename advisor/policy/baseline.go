package policy

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"hadvise/sqlsets/source"
)

// baselineVersion stands for both the layout and the recipe for fingerprints.
const baselineVersion = 1

// Entries map the fingerprints of a script's findings to their rules. The rules are only for people who read the file.
type Entries map[string]string

// Baseline is the findings that a project has accepted for now. The zero value is empty.
type Baseline struct {
	// files is keyed by the scripts' names.
	files map[string]Entries
}

type document struct {
	Version int                `json:"version"`
	Files   map[string]Entries `json:"files"`
}

// ParseBaseline reads a baseline. path is for messages.
func ParseBaseline(path string, data []byte) (*Baseline, error) {
	const again = "delete it and run `hadvise baseline` again"
	var read document
	data = bytes.TrimPrefix(data, []byte(source.BOM))
	if err := json.Unmarshal(data, &read); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			path = fmt.Sprintf("%s:%d", path, 1+bytes.Count(data[:syntax.Offset], []byte("\n")))
		}
		return nil, fmt.Errorf("%s: not a baseline (%w); correct it, or %s", path, err, again)
	}
	switch {
	case read.Files == nil:
		return nil, fmt.Errorf("%s: not a baseline, since it has no \"files\"; name another file", path)
	case read.Version != baselineVersion:
		return nil, fmt.Errorf("%s: the baseline has version %d, and this hadvise reads version %d; %s", path, read.Version, baselineVersion, again)
	}
	return &Baseline{read.Files}, nil
}

// Marshal returns the file's text: sorted, with one finding a line and no line numbers.
func (b *Baseline) Marshal() ([]byte, error) {
	written := document{baselineVersion, map[string]Entries{}}
	maps.Copy(written.Files, b.files)
	data, err := json.MarshalIndent(written, "", "  ")
	return append(data, '\n'), err
}

// Record replaces one script's entries.
func (b *Baseline) Record(name string, entries Entries) {
	if len(entries) == 0 {
		delete(b.files, name)
		return
	}
	if b.files == nil {
		b.files = map[string]Entries{}
	}
	b.files[name] = entries
}

// Forget drops the entries of the scripts for which gone holds.
func (b *Baseline) Forget(gone func(name string) bool) {
	maps.DeleteFunc(b.files, func(name string, _ Entries) bool { return gone(name) })
}

// Len returns the number of entries.
func (b *Baseline) Len() (n int) {
	for _, entries := range b.files {
		n += len(entries)
	}
	return n
}

// Names returns the names of the scripts that have entries.
func (b *Baseline) Names() []string { return slices.Sorted(maps.Keys(b.files)) }

// Entries returns a script's entries. A nil baseline has none.
func (b *Baseline) Entries(name string) Entries {
	if b == nil {
		return nil
	}
	return b.files[name]
}
