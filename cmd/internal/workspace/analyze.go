package workspace

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"sync/atomic"

	"hadvise/advisor"
	"hadvise/advisor/parallel"
	"hadvise/cmd/internal/heap"
	"hadvise/sqlsets"
	"hadvise/sqlsets/source"
)

// Analysis is the outcome of analysing some paths.
type Analysis struct {
	// Results follow the order of the paths. Init scripts that fail come last.
	Results []*advisor.Result
	// Ignored are the scripts in the named folders that were passed over because git ignores them.
	Ignored []Script
	// Baselines are those that the results have.
	Baselines []*Baseline
	// Problems are the paths, configs and other inputs that could not be used.
	Problems []error
}

// Analyze finds and analyses the scripts at paths, on every core. progress, if not nil, is called
// from any goroutine after each script. Call it once for a workspace.
func (w *Workspace) Analyze(paths []string, stdin io.Reader, progress func(done, total int)) Analysis {
	scripts, ignored, problems := w.find(paths)
	scripts, baselines, unreadable := w.attachBaselines(scripts)
	results, errs := make([]*advisor.Result, len(scripts)), make([]error, len(scripts))
	advisors := make([]*advisor.Advisor, len(scripts))
	// All are read first, so that the project's index need not read them again.
	files, unread := make([]*source.File, len(scripts)), make([]error, len(scripts))
	parallel.For(len(scripts), func(i int) { files[i], unread[i] = w.load(scripts[i], stdin) })
	usable := 0
	for i, script := range scripts {
		advisors[i], errs[i] = w.advisorFor(script)
		if errs[i] = cmp.Or(errs[i], unread[i]); errs[i] == nil {
			usable++
		}
	}
	detail := w.flags.Detail
	if usable == 1 || len(baselines) > 0 {
		detail = max(detail, advisor.Usual)
	}
	var done atomic.Int64
	batch := heap.NewBatch()
	parallel.For(len(scripts), func(i int) {
		if errs[i] == nil {
			results[i] = scripts[i].analyze(advisors[i].At(detail), files[i])
		}
		if files[i] != nil {
			files[i].Forget()
			w.ahead.release(scripts[i].abs)
		}
		finished := int(done.Add(1))
		if progress != nil {
			progress(finished, len(scripts))
		}
		if finished < len(scripts) {
			batch.JobDone()
		}
	})
	results = slices.DeleteFunc(results, func(r *advisor.Result) bool { return r == nil })
	return Analysis{append(results, w.initProblems(scripts, advisors)...), ignored, baselines, appendOnce(append(problems, unreadable...), errs...)}
}

func (s Script) analyze(a *advisor.Advisor, file *source.File) *advisor.Result {
	result := a.Analyze(file, s.recordedAs)
	result.Name, result.Baseline = s.Name, s.baseline
	result.ReadOnly = !s.Included && (s.brought || result.Host && !s.asked)
	return result
}

// load reads a script. One that is too large comes back cut, for the advisor to refuse.
func (w *Workspace) load(script Script, stdin io.Reader) (*source.File, error) {
	if script.Path == Stdin {
		data, err := io.ReadAll(io.LimitReader(stdin, sqlsets.MaxFileSize+1))
		if err != nil {
			return nil, fmt.Errorf("cannot read %s: %w", script.Path, err)
		}
		return source.NewFile(script.Path, string(data)), nil
	}
	text, err := w.tree.readText(script.abs, sqlsets.MaxFileSize)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", script.Path, err)
	}
	file := source.NewSharedFile(script.Path, text)
	w.loaded.Store(script.abs, file)
	return file, nil
}

// initProblems returns each failing init script once, unless it is among the scripts anyway.
func (w *Workspace) initProblems(scripts []Script, advisors []*advisor.Advisor) (results []*advisor.Result) {
	reported := map[string]bool{}
	for _, script := range scripts {
		reported[script.abs] = true
	}
	for i, a := range advisors {
		if a == nil {
			continue
		}
		for _, result := range a.InitProblems() {
			if path := resolve(w.workDir, result.File.Path); !reported[path] {
				reported[path] = true
				own := *result
				own.Baseline = scripts[i].baseline
				results = append(results, &own)
			}
		}
	}
	return results
}
