package workspace

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"hadvise/advisor"
	"hadvise/advisor/catalog"
	"hadvise/sqlsets/source"
)

// Buffer is a file's text in an editor. It is never changed.
type Buffer struct {
	Text string
	// Scratch marks one that is no file, such as an untitled buffer. Other files do not see its DDL.
	Scratch bool
}

// Editor follows the files while someone edits them. It serves one goroutine, and takes absolute paths.
//
// It keeps three workspaces: the saved files, a layer with every open buffer, and on that a layer with
// the buffer that is being typed in. A keystroke replaces only the last.
type Editor struct {
	// blank has the flags and folders, and reads nothing.
	blank *Workspace
	// settings are the buffers of configs and catalogs, and buffers all others.
	settings, buffers map[string]*Buffer

	// Each of the three is nil until it is needed.
	saved, open, typed *Workspace
	// typedIn is the only buffer that has changed since open was made, or "".
	typedIn string
	// analysed holds what is kept of each buffer's last analysis.
	analysed map[string]*analysed
}

type analysed struct {
	script Script
	// stamps are those of the layers that it was analysed in.
	stamps []*stamps
}

// Editor returns an editor of the files on the disk. folder is the one that the user has open, or "".
// Relative paths start there, and it stands in for the project of the scripts that lie in none.
func (w *Workspace) Editor(folder string) *Editor {
	workDir := cmp.Or(folder, w.workDir)
	return &Editor{
		blank:    &Workspace{tree: w.tree.onDiskOf(workDir), flags: w.flags, rules: w.rules, workDir: workDir, folder: folder},
		settings: map[string]*Buffer{}, buffers: map[string]*Buffer{}, analysed: map[string]*analysed{},
	}
}

// Abs returns the absolute form of a path in a result.
func (e *Editor) Abs(path string) string { return resolve(e.blank.workDir, path) }

// HoldsSettings reports whether a file has the name of a config, a catalog or a baseline. Such a buffer is read, and not analysed.
func HoldsSettings(path string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(path)))
}

// Set gives a file the text of a buffer or, for nil, that on the disk again.
func (e *Editor) Set(path string, buffer *Buffer) {
	kept := e.buffers
	switch {
	case HoldsSettings(path):
		kept = e.settings
		e.startOver(nil)
	case buffer != nil && e.buffers[path] != nil && cmp.Or(e.typedIn, path) == path:
		e.typedIn, e.typed = path, nil
	default:
		e.dropLayers()
	}
	if kept[path] = buffer; buffer == nil {
		delete(kept, path)
		delete(e.analysed, path)
	}
}

func (e *Editor) dropLayers() { e.open, e.typed, e.typedIn = nil, nil, "" }

func (e *Editor) startOver(saved *Workspace) {
	e.saved = saved
	e.dropLayers()
	clear(e.analysed)
}

// workspaceFor returns the workspace in which to analyse a buffer.
func (e *Editor) workspaceFor(path string) *Workspace {
	if e.saved == nil {
		e.saved = e.readAnew(&stamps{})
	}
	if e.open == nil || cmp.Or(e.typedIn, path) != path {
		e.dropLayers()
		e.open = e.saved.under(maps.Clone(e.buffers), false)
	}
	if e.typedIn != "" && e.typed == nil {
		e.typed = e.open.under(map[string]*Buffer{path: e.buffers[path]}, true)
	}
	return cmp.Or(e.typed, e.open)
}

// Analyze analyses a buffer as the command line would a file that is named. There is no result for one
// that is excluded, or that is in another language and holds no HiveQL. The result is the first, and init
// scripts that fail follow it. Trying the options takes time, so a finding has them only withOptions.
func (e *Editor) Analyze(path string, withOptions bool) Analysis {
	if e.buffers[path] == nil {
		return Analysis{}
	}
	w := e.workspaceFor(path)
	script := w.scriptAt(path)
	if script.excluded || w.lacksHiveQL(script) {
		return Analysis{}
	}
	script, problems := e.prepare(w, script)
	if problems != nil {
		return Analysis{Problems: problems}
	}
	a, err := w.advisorFor(script)
	if err != nil {
		return Analysis{Problems: []error{err}}
	}
	detailed := a.At(advisor.Usual)
	if !withOptions {
		if script.baseline == nil { // Only a baseline needs the fingerprints.
			detailed = a.At(advisor.Terse)
		}
		detailed = detailed.WithoutOptions()
	}
	result := script.analyze(detailed, source.NewFile(script.Path, e.buffers[path].Text)).Beyond()
	return Analysis{Results: append([]*advisor.Result{result}, w.initProblems([]Script{script}, []*advisor.Advisor{a})...)}
}

func (w *Workspace) lacksHiveQL(script Script) bool {
	if IsScript(script.abs) {
		return false
	}
	found := w.outlineOf(script.abs, script.place)
	return found.foreign && (found.hosted == nil || !holdsText(found.hosted.Reading))
}

// prepare gives a script its baseline, which takes a look at every file in that, and so is done once.
func (e *Editor) prepare(w *Workspace, script Script) (Script, []error) {
	if script.place.fault != nil {
		return script, []error{script.place.fault}
	}
	last := e.analysed[script.abs]
	if last == nil {
		script.Path, script.asked = w.display(script.abs), true
		usable, _, problems := e.saved.attachBaselines([]Script{script})
		if problems != nil {
			return script, problems
		}
		last = &analysed{script: usable[0]}
		e.analysed[script.abs] = last
	}
	last.stamps = []*stamps{e.open.tree.stamps, w.tree.stamps}
	return last.script, nil
}

// Definition is a statement in the project that creates a table or view.
type Definition struct {
	Name catalog.Name
	// At is the name in the statement or, for a table that no text spells out, the start of the file.
	At source.Location
}

// Definitions returns the statements in a buffer's project that create a table of this name, in any database.
func (e *Editor) Definitions(path, table string) (all []Definition) {
	w := e.workspaceFor(path)
	script := w.scriptAt(path)
	start, err := w.startOf(script)
	if err != nil {
		return nil
	}
	index := w.index(script.place.top())
	for _, text := range index.definersOf(table) {
		for _, d := range w.parse(text, index, start)[table] {
			if name := catalog.Creates(d.Stmt); name != nil {
				all = append(all, Definition{catalog.NameOf(name).In(d.CurrentDB), text.value.written(name.Span())})
			}
		}
	}
	return all
}

// written returns where people see a span of the text.
func (d *definer) written(span source.Span) source.Location {
	if d.call == nil {
		return source.Location{File: d.file, Span: span}
	}
	at := d.call.Text.Where(span)
	at.File = cmp.Or(at.File, d.file)
	return at
}
