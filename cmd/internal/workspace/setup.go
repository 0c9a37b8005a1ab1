package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"

	"hadvise/advisor"
	"hadvise/advisor/analysis"
	"hadvise/advisor/catalog"
	"hadvise/advisor/session"
	"hadvise/advisor/session/key"
	"hadvise/cmd/internal/config"
	"hadvise/sqlsets"
	"hadvise/sqlsets/source"
)

// setupKey is equal for scripts that run under the same settings.
type setupKey struct{ top, overrides string }

// input is a file that a flag or a config names.
type input struct {
	tree Tree
	path string
}

// settings returns the settings that a script's config gives it.
func (s Script) settings() (setupKey, func() config.Settings) {
	name, _ := within(s.place.configDir, s.abs)
	overrides := s.place.config.Matching(name)
	return setupKey{s.place.top(), fmt.Sprint(overrides)}, func() config.Settings { return s.place.config.With(overrides) }
}

// startOf returns the session that a script starts with, before any init script.
func (w *Workspace) startOf(script Script) (session.Session, error) {
	w = w.saved()
	setup, settings := script.settings()
	return w.starts.get(setup, func() (session.Session, error) { return w.startSession(script.place.configDir, settings()) })
}

// advisorFor returns the advisor that holds a script's settings, catalog and init scripts.
func (w *Workspace) advisorFor(script Script) (*advisor.Advisor, error) {
	at, top := script.place, script.place.top()
	setup, settingsOf := script.settings()
	return w.setups.get(setup, func() (*advisor.Advisor, error) {
		settings := settingsOf()
		start, err := w.startOf(script)
		if err != nil {
			return nil, err
		}
		tables, err := w.startCatalog(at.configDir, settings)
		if err != nil {
			return nil, err
		}
		var inits []*source.File
		for _, in := range w.inputs(at.configDir, settings.Init, w.flags.Init) {
			file, err := w.readScript(in.tree, in.path)
			if err != nil {
				return nil, fmt.Errorf("cannot read the init script %s: %w", w.display(in.path), err)
			}
			inits = append(inits, file)
		}
		var hosts advisor.Hosts
		if at.config.ReadsHosts() {
			hosts = hostsAt{w, at}
		}
		return advisor.New(advisor.Config{
			Hosts:   hosts,
			Session: start, Catalog: tables.WithDefinitions(w.definitions(top, start)), Init: inits,
			Open:       func(from *source.File, name string) (*source.File, error) { return w.openSourced(top, from, name) },
			HasCallers: func(file *source.File) bool { return w.hasCallers(at, top, file) },
			Included:   func(file *source.File) bool { return w.script(resolve(w.workDir, file.Path), at).Included },
			Rules:      w.rules, Settings: settings.Rules, Detail: w.flags.Detail, Move: w.flags.Move,
		}), nil
	})
}

// inputs lists a config's files and then the flags', so that the flags' have the last word.
func (w *Workspace) inputs(configDir string, configured, flagged []string) (all []input) {
	for _, path := range configured {
		all = append(all, input{w.tree, resolve(configDir, path)})
	}
	for _, path := range flagged {
		all = append(all, w.flagged(path))
	}
	return all
}

func (w *Workspace) flagged(path string) input {
	return input{w.tree.forFlags(), resolve(w.workDir, path)}
}

func (w *Workspace) startSession(configDir string, settings config.Settings) (session.Session, error) {
	profile, err := session.LookupProfile(cmp.Or(w.flags.Profile, string(settings.Profile), session.Any.String()))
	if err != nil {
		return session.Session{}, err
	}
	s := session.New(profile)
	for _, in := range w.inputs(configDir, settings.Site, w.flags.Site) {
		data, err := in.tree.read(in.path, maxSiteSize)
		if err != nil {
			return s, fmt.Errorf("cannot read the site file %s: %w", w.display(in.path), err)
		}
		site, err := session.ReadSite(w.display(in.path), data, func(name string) ([]byte, error) {
			path := resolve(w.workDir, name)
			if info, err := in.tree.stat(path); err == nil && !info.Mode().IsRegular() {
				return nil, errors.New("it is not a regular file")
			}
			return in.tree.read(path, maxSiteSize)
		})
		if err != nil {
			return s, err
		}
		s = s.WithSite(site)
	}
	for _, a := range slices.Concat(sorted(settings.Hiveconf), engine(string(settings.Engine)), w.flags.hiveconf, engine(w.flags.Engine)) {
		s = s.WithHiveconf(a.Key, a.Value)
	}
	for _, a := range slices.Concat(sorted(settings.Variables), w.flags.hivevar) {
		s = s.WithHivevar(a.Key, a.Value)
	}
	return s, nil
}

func sorted(values map[string]string) (assignments []analysis.Assignment) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		assignments = append(assignments, analysis.Assignment{Key: name, Value: values[name]})
	}
	return assignments
}

func engine(name string) []analysis.Assignment {
	if name == "" {
		return nil
	}
	return []analysis.Assignment{{Key: key.Engine, Value: name}}
}

func (w *Workspace) startCatalog(configDir string, settings config.Settings) (tables catalog.Catalog, err error) {
	switch {
	case w.flags.Catalog != "":
		tables, err = w.readCatalog(w.flagged(w.flags.Catalog))
	case settings.Catalog != "":
		tables, err = w.readCatalog(input{w.tree, resolve(configDir, settings.Catalog)})
	}
	if errors.Is(err, fs.ErrNotExist) && w.flags.CatalogMayBeMissing {
		err = nil
	}
	for _, fact := range w.flags.columnFacts {
		tables = tables.WithColumnFact(fact)
	}
	for _, fact := range w.flags.facts {
		tables = tables.WithFact(fact)
	}
	return tables, err
}

// keeperOf returns the workspace that keeps what is read from a file, and makes it follow that file on the disk. The
// editor's layer that reads the file may be gone before the file changes.
func (w *Workspace) keeperOf(in input) *Workspace {
	keeper := w.keeper(in.path)
	keeper.tree.stamps.note(in.path)
	return keeper
}

func (w *Workspace) readCatalog(in input) (catalog.Catalog, error) {
	return w.keeperOf(in).catalogs.get(in.path, func() (catalog.Catalog, error) {
		data, err := in.tree.read(in.path, maxCatalogSize)
		if err != nil {
			return catalog.Catalog{}, fmt.Errorf("cannot read the catalog %s: %w", w.display(in.path), err)
		}
		return catalog.Read(w.display(in.path), data)
	})
}

// readScript reads an init or sourced script once. One that is too large comes back cut, for the advisor to refuse.
func (w *Workspace) readScript(tree Tree, path string) (*source.File, error) {
	return w.sourced.get(path, func() (*source.File, error) {
		data, err := tree.readHead(path, sqlsets.MaxFileSize)
		return source.NewFile(w.display(path), string(data)), err
	})
}

// openSourced looks beside the script, at the project's top and in the working folder. Hive looks
// only in its own working folder, which could be any of those.
func (w *Workspace) openSourced(top string, from *source.File, name string) (*source.File, error) {
	problem := fs.ErrNotExist
	for _, dir := range []string{filepath.Dir(resolve(w.workDir, from.Path)), cmp.Or(top, w.workDir), w.workDir} {
		path := resolve(dir, name)
		switch info, err := w.tree.stat(path); {
		case err == nil && info.Mode().IsRegular():
			return w.readScript(w.tree, path)
		case err == nil:
			problem = errors.New("it is not a regular file")
		case !errors.Is(err, fs.ErrNotExist):
			problem = err
		}
	}
	return nil, problem
}
