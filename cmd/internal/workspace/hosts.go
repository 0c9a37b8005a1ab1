package workspace

import (
	"cmp"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"hadvise/advisor"
	"hadvise/advisor/parallel"
	"hadvise/advisor/secret"
	"hadvise/cmd/internal/links"
	"hadvise/sqlsets"
	"hadvise/sqlsets/host"
	"hadvise/sqlsets/host/languages"
	"hadvise/sqlsets/source"
)

// maxLooseFiles bounds the search among files that lie in no project, since the working folder may be a whole disk.
const maxLooseFiles = 20_000

// MayHoldHiveQL reports whether a file has the name of a script or of a host.
func MayHoldHiveQL(path string) bool { return IsScript(path) || languages.Opens(filepath.Base(path)) }

// rootOf returns the folder in which a host's other files are sought.
func (w *Workspace) rootOf(abs string, at place) string {
	if _, inside := within(w.workDir, abs); inside {
		return cmp.Or(at.top(), w.workDir)
	}
	return cmp.Or(at.top(), filepath.Dir(abs))
}

// project returns the files below a root, as the readers of hosts see them.
func (w *Workspace) project(root string) *host.Project {
	if w.layer != nil && w.layer.sharesProjects {
		return w.layer.below.project(root)
	}
	project, _ := w.projects.get(root, func() (*host.Project, error) {
		return host.NewProject(func() []string { return w.namesBelow(root) }, func(name string) *source.File {
			if path := filepath.Join(root, name); !w.leadsOutOf(root, path) {
				return hostsAt{Workspace: w}.Open(path)
			}
			return nil
		}), nil
	})
	return project
}

// leadsOutOf reports a path that a link takes out of a folder. A host must not get other files printed.
func (w *Workspace) leadsOutOf(root, path string) bool {
	name, _ := within(root, path)
	_, err := links.Resolve(name, func(at string) (string, error) {
		target, _ := visit(w.tree, filepath.Join(root, at), fs.ReadLink) // It fails for all but a link.
		return filepath.ToSlash(target), nil
	})
	return err != nil
}

func (w *Workspace) namesBelow(root string) (names []string) {
	add := func(path string) {
		name, _ := within(root, path)
		names = append(names, name)
	}
	if w.placeOf(root).top() == root {
		for _, path := range w.walkOf(root).files {
			add(path)
		}
		return names
	}
	for folders, seen := []string{root}, 0; len(folders) > 0 && seen < maxLooseFiles; folders = folders[1:] {
		entries, _ := visit(w.tree, folders[0], fs.ReadDir)
		seen += len(entries)
		for _, entry := range entries {
			if path := filepath.Join(folders[0], entry.Name()); entry.Type().IsRegular() || !entry.IsDir() && !w.leadsOutOf(root, path) {
				add(path)
			} else if entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
				folders = append(folders, path)
			}
		}
	}
	return names
}

// readHost returns what a text holds if it is a host, or else nil. A script that turns out to be a host
// with nothing in it counts as none, so that it is reported as skipped.
func (w *Workspace) readHost(abs string, at place, file *source.File) *advisor.Hosted {
	if !at.config.ReadsHosts() {
		return nil
	}
	root := w.rootOf(abs, at)
	name, _ := within(root, abs)
	reading, isHost := readSafely(host.File{File: file, Name: name, Project: w.project(root)})
	if !isHost || IsScript(abs) && !reading.Template && !holdsText(reading) {
		return nil
	}
	reading.Calls = slices.Clone(reading.Calls)
	for i, call := range reading.Calls {
		reading.Calls[i] = withAbsolutePaths(call.Hiding(secret.IsName), root)
	}
	return &advisor.Hosted{File: file, Reading: reading}
}

// readSafely keeps a bug in a reader from ending the whole run.
func readSafely(file host.File) (reading host.Reading, isHost bool) {
	defer func() {
		if recover() != nil {
			reading, isHost = host.Reading{Skipped: []host.Skip{{Reason: "a bug in hadvise left the file unread"}}}, true
		}
	}()
	return languages.Read(file)
}

func withAbsolutePaths(call host.Call, root string) host.Call {
	if call.Script != "" {
		call.Script = filepath.Join(root, call.Script)
	}
	call.Init = slices.Clone(call.Init)
	for i, name := range call.Init {
		call.Init[i] = filepath.Join(root, name)
	}
	return call
}

// holdsText reports whether a host has HiveQL of its own, be it readable or not.
func holdsText(reading host.Reading) bool {
	return len(reading.Skipped) > 0 || slices.ContainsFunc(reading.Calls, func(call host.Call) bool { return call.Script == "" })
}

// hostsAt serves the advisor of the scripts at one place.
type hostsAt struct {
	*Workspace
	at place
}

func (h hostsAt) Read(file *source.File) *advisor.Hosted {
	if hosted, found := source.Shared[*advisor.Hosted](file); found {
		return hosted
	}
	abs := resolve(h.workDir, file.Path)
	if file.Path != Stdin && h.tree.isRegular(abs) {
		if known := h.outlineOf(abs, h.at).hosted; known != nil && known.File.Text == file.Text {
			return known
		}
	}
	return h.readHost(abs, h.at, file)
}

func (h hostsAt) Jobs(script *source.File) []host.Call {
	return h.index(h.at.top()).jobsOf(resolve(h.workDir, script.Path))
}

func (h hostsAt) Open(path string) *source.File {
	if h.tree.opened.Store(path, true); !h.tree.isRegular(path) {
		return nil
	}
	if file, err := h.readScript(h.tree, path); err == nil && len(file.Text) <= sqlsets.MaxFileSize {
		return file
	}
	return nil
}

// settleHosts leaves out the hosts that have no HiveQL of their own. It adds the scripts that hosts run, if
// wanted accepts their paths.
func (w *Workspace) settleHosts(scripts []Script, wanted func(abs string) bool) (settled []Script) {
	outlines := make([]outline, len(scripts))
	parallel.For(len(scripts), func(i int) {
		if !IsScript(scripts[i].abs) && !scripts[i].excluded && scripts[i].place.config.ReadsHosts() {
			outlines[i] = w.outlineOf(scripts[i].abs, scripts[i].place)
		}
	})
	var run []Script
	for i, script := range scripts {
		hosted := outlines[i].hosted
		if hosted != nil && holdsText(hosted.Reading) || IsScript(script.abs) || (script.asked || script.Included) && !outlines[i].foreign {
			settled = append(settled, script)
		}
		for _, abs := range outlines[i].runs {
			if wanted(abs) {
				job := w.scriptAt(abs)
				job.Path, job.brought = w.display(abs), true
				run = append(run, job)
			}
		}
	}
	return append(settled, run...)
}
