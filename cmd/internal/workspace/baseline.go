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
)

// Baseline is a baseline file that some of the analysed scripts have.
type Baseline struct {
	*policy.Baseline
	// Path is as the user would type it.
	Path string

	workspace *Workspace
	// layouts holds, for each project's top, how the file names the project's scripts.
	layouts map[string]layout
}

// layout says that a baseline names the files below dir by prefix and their path from dir.
type layout struct{ dir, prefix string }

// path returns where the script of a recorded name would lie.
func (l layout) path(name string) (string, bool) {
	if rest, ok := strings.CutPrefix(name, l.prefix); ok {
		return filepath.Join(l.dir, rest), true
	}
	return "", false
}

// attachBaselines gives each script the baseline that the flags or its config name. It leaves out
// the scripts whose baseline cannot be read.
func (w *Workspace) attachBaselines(scripts []Script) (usable []Script, baselines []*Baseline, problems []error) {
	opened := map[*policy.Baseline]*Baseline{}
	for _, script := range scripts {
		script.recordedAs = script.Name
		if in, named := w.baselineInput(script.place); named {
			recorded, err := w.readBaseline(in)
			if err != nil {
				problems = appendOnce(problems, err)
				continue
			}
			if opened[recorded] == nil {
				opened[recorded] = &Baseline{recorded, w.display(in.path), w, map[string]layout{}}
				baselines = append(baselines, opened[recorded])
			}
			script.baseline, script.recordedAs = recorded, opened[recorded].nameOf(script)
		}
		usable = append(usable, script)
	}
	return usable, baselines, problems
}

func (w *Workspace) baselineInput(at place) (in input, named bool) {
	flag := w.flags.Baseline
	if flag.Path != nil {
		return w.flagged(*flag.Path), *flag.Path != ""
	}
	return input{w.tree, resolve(at.configDir, at.config.Baseline)}, flag.Wanted && at.config.Baseline != ""
}

func (w *Workspace) readBaseline(in input) (*policy.Baseline, error) {
	return w.keeperOf(in).baselines.get(in.path, func() (*policy.Baseline, error) {
		data, err := in.tree.read(in.path, maxCatalogSize)
		if errors.Is(err, fs.ErrNotExist) && w.flags.Baseline.MayBeMissing {
			return &policy.Baseline{}, nil
		}
		if err != nil {
			return nil, fmt.Errorf("cannot read the baseline %s, which `hadvise baseline` writes: %w", w.display(in.path), err)
		}
		return policy.ParseBaseline(w.display(in.path), data)
	})
}

// nameOf returns the name under which the baseline knows a script, or would record it.
func (b *Baseline) nameOf(script Script) string {
	top := script.place.top()
	l, known := b.layouts[top]
	if !known {
		l = b.layoutAt(script.place)
		b.layouts[top] = l
	}
	if name, inside := within(l.dir, script.abs); inside {
		return l.prefix + name
	}
	return script.Name
}

// layoutAt finds where the recorded names start. They start at the top of the repository in which
// they were recorded, but the project may since have been copied out of it, or into one. The
// layout under which most of them are files is then taken.
func (b *Baseline) layoutAt(at place) layout {
	w, names := b.workspace, b.Names()
	found := func(l layout) (n int) {
		for _, name := range names {
			if path, ok := l.path(name); ok && w.tree.exists(path) {
				n++
			}
		}
		return n
	}
	best := layout{dir: w.namesFrom(at)}
	most := found(best)
	// Within a repository, another project with files of the same names must not take this one's entries.
	if most == len(names) || most > 0 && at.repository != "" {
		return best
	}
	for _, prefix := range foldersOf(names) {
		for _, dir := range [...]string{cmp.Or(at.top(), w.workDir), filepath.Dir(resolve(w.workDir, b.Path))} {
			if n := found(layout{dir, prefix}); n > most {
				best, most = layout{dir, prefix}, n
			}
		}
	}
	return best
}

// foldersOf returns "" and each folder that leads to one of the names, with its slash, outermost first.
func foldersOf(names []string) []string {
	folders := []string{""}
	for _, name := range names {
		for i, c := range []byte(name) {
			if c == '/' {
				folders = append(folders, name[:i+1])
			}
		}
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}

// ForgetGone drops the entries of the scripts that lay in one of the folders, and no longer do.
func (b *Baseline) ForgetGone(folders []string) {
	w := b.workspace
	b.Forget(func(name string) (gone bool) {
		for _, l := range b.layouts {
			path, ok := l.path(name)
			if !ok {
				continue
			}
			if _, err := w.tree.stat(path); !errors.Is(err, fs.ErrNotExist) {
				return false
			}
			gone = gone || slices.ContainsFunc(folders, func(folder string) bool {
				_, inside := within(resolve(w.workDir, folder), path)
				return inside
			})
		}
		return gone
	})
}
