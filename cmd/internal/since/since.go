// Package since analyses scripts before and after a change, and traces each effect to a changed line.
package since

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"hadvise/advisor"
	"hadvise/advisor/delta"
	"hadvise/cmd/internal/git"
	"hadvise/cmd/internal/workspace"
	"hadvise/sqlsets"
)

// Analyzer analyses the scripts at paths in one version of the repository.
type Analyzer func(version *workspace.Workspace, paths []string) workspace.Analysis

// Comparison is a change to a repository.
type Comparison struct {
	// Now is the repository after the change.
	Now     workspace.Tree
	Changes []git.Change
	// Before reads a file as it was, by the Old path of one of Changes.
	Before func(path string) ([]byte, error)

	present  *workspace.Workspace
	analyzer Analyzer
	workDir  string
}

// Run analyses the scripts at paths, given the workspace of Now. The results hold only their new findings.
func (c *Comparison) Run(present *workspace.Workspace, paths []string, analyzer Analyzer) (now workspace.Analysis, difference *delta.Delta, err error) {
	c.present, c.analyzer = present, analyzer
	if paths, err = c.locate(paths); err != nil {
		return now, nil, err
	}
	now = analyzer(present, paths)
	// A change to a baseline is not undone, so both revisions hide the same findings.
	c.Changes = slices.DeleteFunc(c.Changes, func(change git.Change) bool {
		return slices.ContainsFunc(now.Baselines, func(b *workspace.Baseline) bool { return c.fromRoot(b.Path) == change.New })
	})
	difference = &delta.Delta{Causes: map[*advisor.Finding]*delta.Cause{}}
	undone, before, err := c.analyzeBefore(now.Results, difference)
	if err != nil {
		return now, nil, err
	}
	var effects []*effect
	for i, result := range now.Results {
		path := c.fromRoot(result.File.Path)
		script := delta.Compare(before[path], result)
		difference.Fixed += script.Fixed
		difference.Plans = append(difference.Plans, script.Plans...)
		effects = append(effects, effectsOf(path, result, script, difference)...)
		onlyNew := *result
		onlyNew.Findings, now.Results[i] = script.Findings, &onlyNew
		if old := before[path]; old != nil && old.Failure.Kind == advisor.Unreadable && old.File.Text == result.File.Text {
			onlyNew.Failure.Old = true
		}
	}
	c.trace(undone, effects)
	return now, difference, nil
}

// analyzeBefore returns the changes that it undid, and the results without them.
//
// The earlier tree may not load: a flag can name a catalog that the change adds, or the change
// can mend a broken config. Such files are then taken as they are now, on both sides.
func (c *Comparison) analyzeBefore(now []*advisor.Result, difference *delta.Delta) (undone []git.Change, before map[string]*advisor.Result, err error) {
	var scripts []string
	for _, result := range now {
		scripts = append(scripts, c.fromRoot(result.File.Path))
	}
	for _, keep := range [...]func(git.Change) bool{
		func(git.Change) bool { return false },
		func(change git.Change) bool { return change.Old == "" },
		func(git.Change) bool { return true },
	} {
		undone, difference.Uncompared = nil, nil
		opened := c.present.Opened()
		for _, change := range c.Changes {
			if opened[change.New] && keep(change) && !workspace.MayHoldHiveQL(change.New) && !slices.Contains(scripts, change.New) {
				difference.Uncompared = append(difference.Uncompared, change.New)
			} else {
				undone = append(undone, change)
			}
		}
		if before, err = c.analyzeWith(c.undo(undone), scripts); err == nil {
			return undone, before, nil
		}
	}
	return nil, nil, fmt.Errorf("at the earlier revision: %w", err)
}

// undo returns the files that take changes back. A renamed file has its earlier text under
// both names: the new one keeps its fingerprints, and other files may refer to the old.
func (c *Comparison) undo(changes []git.Change) map[string]workspace.Text {
	files := map[string]workspace.Text{}
	for _, change := range changes {
		if change.Old == "" {
			files[change.New] = nil
		}
	}
	for _, change := range changes {
		if change.Old != "" {
			read := func() ([]byte, error) { return c.Before(change.Old) }
			files[change.Old], files[cmp.Or(change.New, change.Old)] = read, read
		}
	}
	return files
}

// analyzeWith analyses those of the scripts that exist once files are laid over the tree.
func (c *Comparison) analyzeWith(files map[string]workspace.Text, scripts []string) (map[string]*advisor.Result, error) {
	var paths []string
	for _, script := range scripts {
		if read, replaced := files[script]; !replaced || read != nil {
			paths = append(paths, c.asTyped(script))
		}
	}
	byAbsolutePath := map[string]workspace.Text{}
	for name, text := range files {
		byAbsolutePath[filepath.Join(c.Now.Root, name)] = text
	}
	analysis := c.analyzer(c.present.With(byAbsolutePath), paths)
	byPath := map[string]*advisor.Result{}
	for _, result := range analysis.Results {
		byPath[c.fromRoot(result.File.Path)] = result
	}
	return byPath, errors.Join(analysis.Problems...)
}

// textNow returns a file's text after the change. It is empty for a file that cannot be read and for a script that is
// too large, which the analysis reports.
func (c *Comparison) textNow(path string) string {
	if info, err := fs.Stat(c.Now.FS, path); err != nil || workspace.MayHoldHiveQL(path) && info.Size() > sqlsets.MaxFileSize {
		return ""
	}
	data, _ := fs.ReadFile(c.Now.FS, path)
	return string(data)
}

// locate returns the paths in a form that leads through the repository's root, since a file
// reached in another way would look the same at both revisions.
func (c *Comparison) locate(paths []string) (located []string, err error) {
	if c.workDir, err = os.Getwd(); err == nil {
		c.workDir, err = filepath.EvalSymlinks(c.workDir)
	}
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		if path == workspace.Stdin {
			return nil, errors.New("standard input has no earlier revision; name the file")
		}
		if !filepath.IsLocal(c.fromRoot(path)) {
			target, err := filepath.EvalSymlinks(path)
			if err != nil || !filepath.IsLocal(c.fromRoot(target)) {
				return nil, fmt.Errorf("%s is not in the repository %s", path, c.Now.Root)
			}
			path = target
		}
		located = append(located, path)
	}
	return located, nil
}

// fromRoot turns a path as the user would type it into a slash path from the root.
func (c *Comparison) fromRoot(path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(c.workDir, path)
	}
	if relative, err := filepath.Rel(c.Now.Root, path); err == nil {
		return filepath.ToSlash(relative)
	}
	return path
}

// asTyped is the inverse of fromRoot.
func (c *Comparison) asTyped(path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(c.Now.Root, path)
	}
	if relative, err := filepath.Rel(c.workDir, path); err == nil && relative != workspace.Stdin {
		return relative
	}
	return path
}
