// Package workspace finds scripts, and gathers what each runs under: the flags, the nearest
// .hadvise.yaml, and the DDL of its project's other files. It reads the disk, a git revision, or
// either with some files changed, all through one fs.FS.
package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"sync"

	"hadvise/advisor"
	"hadvise/advisor/analysis"
	"hadvise/advisor/catalog"
	"hadvise/advisor/policy"
	"hadvise/advisor/session"
	"hadvise/cmd/internal/config"
	"hadvise/sqlsets/host"
	"hadvise/sqlsets/source"
)

// Limits on the files that a run reads besides scripts, well above real use.
const (
	maxConfigSize  = 1 << 20
	maxSiteSize    = 16 << 20
	maxCatalogSize = 256 << 20
)

// misnamedConfig is a slip that would otherwise leave a config unread.
const misnamedConfig = ".hadvise.yml"

// Workspace is one version of the files. It reads each when first needed, and takes it never to
// change; With gives the workspace after a change.
type Workspace struct {
	tree    Tree
	flags   parsedFlags
	rules   []*analysis.Rule
	workDir string
	// parent is the workspace that changes were laid over, or nil.
	parent  *Workspace
	changes *overlay
	// layer is set for a workspace of an editor's buffers, and folder to the one that the editor has open.
	layer  *layer
	folder string

	// What comes from one file alone is kept by its keeper, and so outlives changes to the others.
	outlines  memo[string, outline]
	catalogs  memo[string, catalog.Catalog]
	baselines memo[string, *policy.Baseline]

	// listings spare the walk of a project the folders that the search for the named scripts has read.
	listings memo[string, []fs.DirEntry]
	ignorers memo[string, ignorer]
	places   memo[string, place]
	indexes  memo[string, *index]
	starts   memo[setupKey, session.Session]
	setups   memo[setupKey, *advisor.Advisor]
	sourced  memo[string, *source.File]
	walks    memo[string, *folderWalk]
	projects memo[string, *host.Project]
	// named are the scripts under analysis. They are the project of those that lie in no other.
	named []Script
	// loaded holds their files, by absolute path.
	loaded sync.Map
	ahead  parsedAhead
}

// Open checks the flags, and returns the workspace that they and tree describe.
func Open(tree Tree, flags Flags, rules []*analysis.Rule) (*Workspace, error) {
	parsed, err := flags.parse()
	if err != nil {
		return nil, err
	}
	tree, workDir, err := tree.mount()
	if err != nil {
		return nil, err
	}
	return &Workspace{tree: tree, flags: parsed, rules: rules, workDir: workDir}, nil
}

// With returns the workspace in which some files, given by absolute paths, have other texts or are
// gone. What depends on them is worked out anew. w and its results stay as they are.
func (w *Workspace) With(files map[string]Text) *Workspace {
	named := map[string]Text{}
	for path, text := range files {
		if name, inside := within(w.tree.Root, path); inside {
			named[name] = text
		}
	}
	changed := &Workspace{tree: w.tree, flags: w.flags, rules: w.rules, workDir: w.workDir, parent: w, changes: newOverlay(w.tree.FS, named)}
	changed.tree.FS = changed.changes
	return changed
}

// keeper returns the earliest workspace in which a file is as in w.
func (w *Workspace) keeper(path string) *Workspace {
	if w.layer != nil && w.layer.buffers[path] == nil {
		return w.layer.below.keeper(path)
	}
	if w.parent == nil {
		return w
	}
	if name, inside := within(w.tree.Root, path); inside && w.changes.replaces(w.changes.resolve(name)) {
		return w
	}
	return w.parent.keeper(path)
}

// Opened returns the files that any version of the workspace has read or tried to, by slash paths
// from the tree's root. A link counts as its target.
func (w *Workspace) Opened() map[string]bool {
	names, unchanged := map[string]bool{}, newOverlay(w.tree.FS, nil)
	for path := range w.tree.opened.Range {
		if name, inside := within(w.tree.Root, path.(string)); inside {
			names[name], names[unchanged.resolve(name)] = true, true
		}
	}
	return names
}

// place is what a folder lies in.
type place struct {
	// config is that of configDir. It is empty, never nil, when there is no file.
	config    *config.File
	configDir string
	// fault is why the config could not be read.
	fault error
	// repository is the top of the git work tree, or "".
	repository string
}

// top returns the project's folder, or "" when nothing marks one.
func (at place) top() string { return cmp.Or(at.configDir, at.repository) }

// placeOf walks up from an absolute folder.
func (w *Workspace) placeOf(dir string) place {
	w = w.saved()
	at, _ := w.places.get(dir, func() (place, error) {
		at := place{config: &config.File{}}
		switch _, err := w.tree.stat(filepath.Join(dir, ".git")); {
		case errors.Is(err, errOutside):
			return at, nil
		case err == nil || w.tree.Committed && dir == w.tree.Root:
			at.repository = dir
		case filepath.Dir(dir) != dir:
			at = w.placeOf(filepath.Dir(dir))
		}
		if file, err := w.readConfig(dir); file != nil || err != nil {
			at.config, at.configDir, at.fault = cmp.Or(file, &config.File{}), dir, err
		}
		return at, nil
	})
	return at
}

// readConfig returns nil when dir has no config file.
func (w *Workspace) readConfig(dir string) (*config.File, error) {
	path := filepath.Join(dir, config.Name)
	data, err := w.tree.read(path, maxConfigSize)
	if errors.Is(err, fs.ErrNotExist) {
		if misnamed := filepath.Join(dir, misnamedConfig); w.tree.exists(misnamed) {
			return nil, fmt.Errorf("%s would not be read; rename it to %s", w.display(misnamed), config.Name)
		}
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", w.display(path), err)
	}
	return config.Read(w.display(path), data, w.rules)
}

// CatalogPath returns the catalog file that the flags or the working folder's config name, or "".
func (w *Workspace) CatalogPath() (string, error) {
	if w.flags.Catalog != "" {
		return w.flags.Catalog, nil
	}
	here := w.placeOf(w.workDir)
	if here.config.Catalog == "" {
		return "", here.fault
	}
	return w.display(resolve(here.configDir, here.config.Catalog)), nil
}

// resolve returns the absolute form of a path written in dir.
func resolve(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// display returns an absolute path as the user would type it.
func (w *Workspace) display(path string) string {
	if relative, err := filepath.Rel(w.workDir, path); err == nil && len(relative) < len(path) {
		return relative
	}
	return path
}

// memo computes the value of each key once.
type memo[K comparable, V any] struct{ calls sync.Map }

func (m *memo[K, V]) get(key K, compute func() (V, error)) (V, error) {
	call, ok := m.calls.Load(key)
	if !ok {
		call, _ = m.calls.LoadOrStore(key, sync.OnceValues(compute))
	}
	return call.(func() (V, error))()
}

// adopt takes over the chosen values that another memo has computed without an error.
func (m *memo[K, V]) adopt(other *memo[K, V], chosen func(K, V) bool) {
	for key, call := range other.calls.Range {
		if value, err := call.(func() (V, error))(); err == nil && chosen(key.(K), value) {
			m.calls.Store(key, func() (V, error) { return value, nil })
		}
	}
}
