package since

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"sync"
	"testing/fstest"

	"hadvise/cmd/internal/links"
)

// text reads a file's text. It is nil for a file that does not exist.
type text func() ([]byte, error)

// overlay is the tree as it is now, with other texts for some of its files.
type overlay struct {
	now   fs.FS
	files map[string]text
	// listed holds, for each folder, the names that files adds to it, and whether each is a folder.
	listed map[string]map[string]bool
	// opened collects the paths that were asked for.
	opened *sync.Map
}

func newOverlay(now fs.FS, files map[string]text, opened *sync.Map) *overlay {
	o := &overlay{now, files, map[string]map[string]bool{}, opened}
	for name, read := range files {
		for at := name; read != nil && at != "."; at = path.Dir(at) {
			folder := path.Dir(at)
			if o.listed[folder] == nil {
				o.listed[folder] = map[string]bool{}
			}
			o.listed[folder][path.Base(at)] = at != name
		}
	}
	return o
}

func (o *overlay) Open(name string) (fs.File, error) {
	target := o.resolve(name)
	o.opened.Store(target, true)
	read, replaced := o.files[target]
	switch {
	case !replaced:
		file, err := o.now.Open(name)
		if errors.Is(err, fs.ErrNotExist) && o.listed[target] != nil {
			return standIn(name, &fstest.MapFile{Mode: fs.ModeDir})
		}
		return file, err
	case read == nil:
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	data, err := read()
	if err != nil {
		return nil, err
	}
	return standIn(name, &fstest.MapFile{Data: data})
}

func (o *overlay) ReadDir(name string) ([]fs.DirEntry, error) {
	folder := o.resolve(name)
	present, err := fs.ReadDir(o.now, name)
	if err != nil && o.listed[folder] == nil {
		return nil, err
	}
	entries := map[string]fs.DirEntry{}
	for child, isFolder := range o.listed[folder] {
		entries[child] = listing{o, path.Join(name, child), isFolder}
	}
	for _, entry := range present {
		if _, replaced := o.files[path.Join(folder, entry.Name())]; !replaced {
			entries[entry.Name()] = entry
		}
	}
	sorted := make([]fs.DirEntry, 0, len(entries))
	for _, child := range slices.Sorted(maps.Keys(entries)) {
		sorted = append(sorted, entries[child])
	}
	return sorted, nil
}

// resolve lets a link that did not change show the other text of a file that did.
func (o *overlay) resolve(name string) string {
	resolved, err := links.Resolve(name, func(at string) (string, error) {
		if _, replaced := o.files[at]; replaced {
			return "", nil
		}
		target, _ := fs.ReadLink(o.now, at) // It fails for all but a link.
		return target, nil
	})
	if err != nil {
		return name
	}
	return resolved
}

func standIn(name string, file *fstest.MapFile) (fs.File, error) {
	return fstest.MapFS{path.Base(name): file}.Open(path.Base(name))
}

// listing is a folder's entry for a file of the overlay, whose text is not read until it is wanted.
type listing struct {
	tree   fs.FS
	path   string
	folder bool
}

func (l listing) Name() string               { return path.Base(l.path) }
func (l listing) IsDir() bool                { return l.folder }
func (l listing) Info() (fs.FileInfo, error) { return fs.Stat(l.tree, l.path) }

func (l listing) Type() fs.FileMode {
	if l.folder {
		return fs.ModeDir
	}
	return 0
}
