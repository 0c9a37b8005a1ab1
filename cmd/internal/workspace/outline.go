package workspace

import (
	"bytes"
	"path/filepath"

	"hadvise/advisor"
	"hadvise/sqlsets"
	"hadvise/sqlsets/host"
	"hadvise/sqlsets/host/languages"
	"hadvise/sqlsets/source"
)

// outline is what a quick look at one file shows.
type outline struct {
	definers []*definer
	// sources are the base names of the files that it may source.
	sources []string
	// hosted is set for a host that holds or runs HiveQL, and runs has the absolute paths of the scripts that it runs.
	hosted *advisor.Hosted
	runs   []string
	// foreign marks a file in another language than HiveQL, with or without any in it.
	foreign bool
}

// definer is a script, or the text of a host's call, that may define tables.
type definer struct {
	file  *source.File
	names []string
	// call is set for the text of a host.
	call *host.Call
}

// outlineOf passes over a file that it cannot read: its tables stay unknown, and naming it reports that.
// What a host holds depends on other files, so each version of the workspace but an editor's layer reads it anew.
func (w *Workspace) outlineOf(path string, at place) outline {
	if keeper := w.keeper(path); keeper != w && at.config.ReadsHosts() == keeper.placeOf(filepath.Dir(path)).config.ReadsHosts() {
		if found := keeper.outlineOf(path, at); found.hosted == nil || w.layer != nil {
			return found
		}
	}
	found, _ := w.outlines.get(path, func() (outline, error) { return w.readOutline(path, at), nil })
	return found
}

func (w *Workspace) readOutline(path string, at place) (found outline) {
	if filepath.Ext(path) == "" && !w.script(path, at).Included {
		if head, _ := w.tree.readHead(path, 1); !bytes.HasPrefix(head, []byte("#!")) {
			return found // most likely a program or data, and too large to read for nothing
		}
	}
	file, err := w.fileAt(path)
	if err != nil || len(file.Text) > sqlsets.MaxFileSize {
		return found
	}
	hosted := source.Once(file, func() *advisor.Hosted { return w.readHost(path, at, file) })
	found.foreign = hosted != nil || filepath.Ext(path) != "" && languages.Opens(filepath.Base(path)) && !w.script(path, at).Included
	switch {
	case !found.foreign:
		found.add(file, nil)
	case hosted != nil && len(hosted.Calls)+len(hosted.Skipped)+len(hosted.Defines) > 0:
		found.addHost(hosted)
	}
	return found
}

// fileAt reads a file, unless it is one of the scripts under analysis.
func (w *Workspace) fileAt(path string) (*source.File, error) {
	if file, ok := w.loaded.Load(path); ok {
		return file.(*source.File).Renamed(w.display(path)), nil
	}
	text, err := w.tree.readText(path, sqlsets.MaxFileSize)
	return source.NewFile(w.display(path), text), err
}

func (o *outline) addHost(hosted *advisor.Hosted) {
	o.hosted = hosted
	for _, call := range hosted.Calls {
		for _, name := range call.Init {
			o.sources = append(o.sources, filepath.Base(name))
		}
		if call.Script != "" {
			o.runs = append(o.runs, call.Script)
		} else {
			o.add(source.NewFile(hosted.File.Path, call.Text.String()), &call)
		}
	}
	if hosted.Defines != "" {
		o.definers = nil
		o.add(source.NewFile(hosted.File.Path, hosted.Defines), &host.Call{})
	}
}

func (o *outline) add(text *source.File, call *host.Call) {
	o.sources = append(o.sources, sourcedNames(text.Text)...)
	if call != nil && call.Guessed {
		return // its columns may not be the real ones
	}
	if names := definedNames(text.Text); len(names) > 0 || mayNameByVariable(text.Text) {
		o.definers = append(o.definers, &definer{text, names, call})
	}
}
