package workspace

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"sync"
)

// layer lays an editor's buffers over a workspace. Unlike a workspace from With, it takes over all
// that was worked out from other files, so that it costs the same in a project of any size.
type layer struct {
	below *Workspace
	// buffers are keyed by absolute paths.
	buffers map[string]*Buffer
	// sharesProjects lets hosts read other files as they are below. That is right for the buffer's own
	// analysis, since a host's text may be newer than its project's.
	sharesProjects bool
}

// under returns the workspace that has a layer on top of w.
func (w *Workspace) under(buffers map[string]*Buffer, sharesProjects bool) *Workspace {
	tree := w.tree.overlaid(buffers)
	tree.opened, tree.stamps = &sync.Map{}, &stamps{}
	return &Workspace{tree: tree, flags: w.flags, rules: w.rules, workDir: w.workDir, folder: w.folder, layer: &layer{w, buffers, sharesProjects}}
}

// overlaid returns the tree in which the files of the buffers have their texts.
func (t Tree) overlaid(buffers map[string]*Buffer) Tree {
	if len(buffers) == 0 {
		return t
	}
	texts, unchanged := map[string]Text{}, newOverlay(t.FS, nil)
	for path, buffer := range buffers {
		if name, inside := within(t.Root, path); inside {
			texts[unchanged.resolve(name)] = func() ([]byte, error) { return []byte(buffer.Text), nil }
		}
	}
	t.FS = newOverlay(t.FS, texts)
	return t
}

// saved returns the workspace below all layers.
func (w *Workspace) saved() *Workspace {
	for w.layer != nil {
		w = w.layer.below
	}
	return w
}

// touchedIn returns the files of a project whose part in the index a layer may change: the buffers,
// and the scripts that they run or ran, whose variables come from them.
func (w *Workspace) touchedIn(top string) (scripts []Script) {
	below, paths := w.layer.below, map[string]bool{}
	for path, buffer := range w.layer.buffers {
		script := w.scriptAt(path)
		if buffer.Scratch || !below.index(top).has(path) && !w.joins(script, top) {
			continue
		}
		paths[path] = true
		for _, run := range slices.Concat(w.outlineOf(path, script.place).runs, below.outlineOf(path, script.place).runs) {
			if below.index(top).has(run) {
				paths[run] = true
			}
		}
	}
	for _, path := range slices.SortedFunc(maps.Keys(paths), walkOrder) {
		scripts = append(scripts, w.scriptAt(path))
	}
	return scripts
}

// joins reports whether a buffer that no walk has found is a part of a project: it is a new file there,
// or a host that lies in no project, and so is its own.
func (w *Workspace) joins(script Script, top string) bool {
	switch {
	case top == "" && script.place.top() != "":
		return false
	case top == "" && !IsScript(script.abs):
		return true
	}
	_, inside := within(cmp.Or(top, w.folder), script.abs)
	return inside && (MayHoldHiveQL(script.abs) || script.Included) && !w.saved().tree.exists(script.abs)
}

// looseScripts returns the scripts and hosts in the editor's folder that lie in no project.
func (w *Workspace) looseScripts() (scripts []Script) {
	for _, name := range w.namesBelow(w.folder) {
		path := filepath.Join(w.folder, name)
		if !MayHoldHiveQL(path) || isHousekeeping(filepath.Base(path)) || !w.tree.isRegular(path) {
			continue
		}
		if script := w.scriptAt(path); script.place.top() == "" {
			scripts = append(scripts, script)
		}
	}
	slices.SortFunc(scripts, func(a, b Script) int { return walkOrder(a.abs, b.abs) })
	return scripts
}
