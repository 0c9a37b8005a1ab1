package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"hadvise/advisor/policy"
	"hadvise/cmd/internal/config"
	"hadvise/sqlsets/host/languages"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

var scriptExtensions = []string{".hql", ".q", ".sql", ".hive"}

// IsScript reports whether a file has the extension of a script.
func IsScript(path string) bool {
	return slices.Contains(scriptExtensions, strings.ToLower(filepath.Ext(path)))
}

// ErrNoScripts is the error for a folder that holds no script.
var ErrNoScripts = errors.New("it holds no *.hql, *.q, *.sql or *.hive file, and no other file with HiveQL in it")

// Script is a file to analyse.
type Script struct {
	// Path is as the user wrote it, or as it follows from the folder that they wrote.
	Path string
	// Name is the slash-separated path from the top of the repository or project.
	Name string
	// Included reports that the config declares it HiveQL, whatever it holds.
	Included bool

	abs      string
	place    place
	excluded bool
	// asked marks a file that the user named. brought marks one that is checked only because a host runs it.
	asked, brought bool
	// ignored marks a file that was found in a folder, and that git ignores.
	ignored bool
	// baseline, if not nil, knows the script as recordedAs.
	baseline   *policy.Baseline
	recordedAs string
}

func (w *Workspace) script(abs string, at place) Script {
	script := Script{abs: abs, place: at}
	script.Name, _ = within(w.namesFrom(at), abs)
	if name, inside := within(at.configDir, abs); inside {
		script.Included, script.excluded = at.config.Include.Match(name), at.config.Exclude.Match(name)
	}
	return script
}

func (w *Workspace) scriptAt(path string) Script {
	return w.script(path, w.placeOf(filepath.Dir(path)))
}

// namesFrom returns the folder at which the names of a place's scripts start.
func (w *Workspace) namesFrom(at place) string { return cmp.Or(at.repository, at.configDir, w.workDir) }

// find lists the scripts at the given files and folders, each once, without those that the config
// excludes. It goes on past a path that it cannot read, and returns an error for each.
func (w *Workspace) find(paths []string) (scripts, ignored []Script, problems []error) {
	seen := map[string]bool{}
	var all []Script
	for _, path := range paths {
		found, errs := w.expand(path)
		all, problems = append(all, found...), append(problems, errs...)
	}
	asked := map[string]bool{}
	for _, script := range all {
		asked[script.abs] = asked[script.abs] || script.asked
	}
	for _, script := range broughtLast(all) {
		switch script.asked = asked[script.abs]; {
		case seen[script.abs] || script.excluded && script.Path != Stdin:
		case script.ignored:
			ignored = append(ignored, script)
		case script.place.fault != nil:
			problems = appendOnce(problems, script.place.fault)
		default:
			seen[script.abs], scripts = true, append(scripts, script)
		}
	}
	return scripts, slices.DeleteFunc(ignored, func(script Script) (listed bool) {
		listed, seen[script.abs] = seen[script.abs], true
		return listed
	}), problems
}

func broughtLast(scripts []Script) []Script {
	brought := slices.DeleteFunc(slices.Clone(scripts), func(s Script) bool { return !s.brought })
	return append(slices.DeleteFunc(scripts, func(s Script) bool { return s.brought }), brought...)
}

// appendOnce keeps a broken config from being reported for each of its scripts.
func appendOnce(problems []error, errs ...error) []error {
	for _, err := range errs {
		if err != nil && !slices.Contains(problems, err) {
			problems = append(problems, err)
		}
	}
	return problems
}

func (w *Workspace) expand(path string) ([]Script, []error) {
	abs := resolve(w.workDir, path)
	info, err := w.tree.stat(abs)
	if path == Stdin || err == nil && !info.IsDir() {
		script := w.scriptAt(abs)
		script.Path, script.asked = path, true
		if w.name(script); path == Stdin || !info.Mode().IsRegular() {
			return []Script{script}, nil
		}
		return w.settleHosts([]Script{script}, func(string) bool { return true }), nil
	}
	if err == nil {
		walk := folderWalk{Workspace: w, listIgnored: true}
		walk.from(abs)
		for i, script := range walk.scripts {
			walk.scripts[i].Path = filepath.Join(path, strings.TrimPrefix(script.abs, abs))
		}
		w.name(walk.scripts...)
		scripts := w.settleHosts(walk.scripts, func(run string) bool {
			_, inside := within(abs, run)
			return inside
		})
		// Programs without HiveQL have been checked too, so their folder is no slip of the user's.
		isProgram := func(s Script) bool { return languages.IsProgram(filepath.Base(s.abs)) }
		if len(scripts) > 0 || len(walk.problems) > 0 || slices.ContainsFunc(walk.scripts, isProgram) {
			return scripts, walk.problems
		}
		err = ErrNoScripts
	}
	return nil, []error{fmt.Errorf("cannot read %s: %w", path, err)}
}

// name makes scripts and hosts a part of the project of those that lie in no other.
func (w *Workspace) name(scripts ...Script) {
	for _, script := range scripts {
		if !script.excluded && !script.ignored {
			w.named = append(w.named, script)
		}
	}
}

// folderWalk lists the scripts below a folder, and the files that may be hosts.
type folderWalk struct {
	*Workspace
	listIgnored, listFiles bool

	// files has the paths of all files that git does not ignore, if listFiles asks for them.
	files    []string
	scripts  []Script
	problems []error
}

// folder is what a walk hands down to each folder.
type folder struct {
	place
	ignores ignorer
	ignored bool
}

func (w *folderWalk) from(dir string) {
	in := folder{place: w.placeOf(dir)}
	in.ignores = w.ignorerAt(dir, in.place)
	for above, top := dir, cmp.Or(in.repository, in.configDir, dir); above != top; above = filepath.Dir(above) {
		if in.ignores(above, true) {
			in.ignores = ignoreNothing // The user asked for an ignored folder by name.
		}
	}
	w.descend(dir, in)
}

func (w *folderWalk) descend(dir string, in folder) {
	entries, err := w.listings.get(dir, func() ([]fs.DirEntry, error) { return visit(w.tree, dir, fs.ReadDir) })
	if err != nil && !in.ignored {
		w.problems = append(w.problems, fmt.Errorf("cannot read %s: %w", w.display(dir), err))
	}
	if slices.ContainsFunc(entries, marksPlace) {
		if in.place = w.placeOf(dir); in.repository == dir && !in.ignored {
			in.ignores = w.ignorerAt(dir, in.place)
		}
	}
	for _, entry := range entries {
		switch {
		case isHousekeeping(entry.Name()):
		case entry.IsDir():
			path, below := filepath.Join(dir, entry.Name()), in
			if below.ignored = in.ignored || in.ignores(path, true); w.listIgnored || !below.ignored {
				w.descend(path, below)
			}
		default:
			w.add(filepath.Join(dir, entry.Name()), entry, in)
		}
	}
}

func (w *folderWalk) add(path string, entry fs.DirEntry, in folder) {
	isScript := IsScript(path)
	mayHost := in.config.ReadsHosts() && languages.Opens(entry.Name())
	if !isScript && !mayHost && !w.listFiles && in.config.Include.Empty() || !entry.Type().IsRegular() && !w.tree.isRegular(path) {
		return
	}
	ignored := in.ignored || in.ignores(path, false)
	if w.listFiles && !ignored && (entry.Type().IsRegular() || !w.leadsOutOf(in.top(), path)) {
		w.files = append(w.files, path)
	}
	if !isScript && !mayHost && in.config.Include.Empty() {
		return
	}
	script := w.script(path, in.place)
	script.ignored = ignored
	if ignored && w.listIgnored && (isScript || script.Included) || !ignored && (isScript || script.Included || mayHost) {
		w.scripts = append(w.scripts, script)
	}
}

func marksPlace(entry fs.DirEntry) bool {
	return entry.Name() == ".git" || entry.Name() == config.Name || entry.Name() == misnamedConfig
}

// isHousekeeping reports the files that are never scripts. macOS keeps a file's attributes in a
// binary twin, ._NAME, which archives carry along.
func isHousekeeping(name string) bool {
	return name == ".git" || name == ".gitignore" || name == config.Name || strings.HasPrefix(name, "._")
}
