package report

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"hadvise/advisor"
	"hadvise/advisor/estimate"
	"hadvise/advisor/plan"
	"hadvise/advisor/policy"
)

// overviewRows is how many folders and statements an overview lists.
const overviewRows = 10

// overview says where to start in a run over many files.
type overview struct {
	// rules and folders count the findings that are shown, gravest first.
	rules, folders []tally
	// heaviest are the statements with the most work.
	heaviest []load
}

// tally counts the findings of one rule or folder.
type tally struct {
	name   string
	counts severityCounts
	files  int64
	places []placed
}

// placed is a finding with its file.
type placed struct {
	file *advisor.Result
	*advisor.Finding
}

// load is what a statement costs.
type load struct {
	file *advisor.Result
	*advisor.Statement
	class sizeClass
	// largest and weight are those of its Totals, and 0 when the class is unsized.
	largest int64
	weight  float64
}

// sizeClass puts a statement of unknown size below those that are known to be large, and above those that are not.
type sizeClass int

const (
	small sizeClass = iota
	unsized
	large
)

func (r *Report) overview() overview {
	depth := r.folderDepth()
	o := overview{
		rules:    r.tallies(func(_ *advisor.Result, f *advisor.Finding) string { return f.Rule }),
		folders:  r.tallies(func(file *advisor.Result, _ *advisor.Finding) string { return folderOf(file, depth) }),
		heaviest: r.heaviest(),
	}
	if len(o.folders) > overviewRows {
		rest := tally{name: estimate.Count(int64(len(o.folders)-overviewRows+1), "other folder")}
		for _, folder := range o.folders[overviewRows-1:] {
			rest.add(folder)
		}
		o.folders = append(o.folders[:overviewRows-1], rest)
	}
	return o
}

func (t *tally) add(other tally) {
	t.files, t.places = t.files+other.files, append(t.places, other.places...)
	for severity, n := range other.counts {
		t.counts[severity] += n
	}
}

func (r *Report) tallies(nameOf func(*advisor.Result, *advisor.Finding) string) []tally {
	byName := map[string]tally{}
	for file, f := range r.Shown() {
		name := nameOf(file, f)
		t := byName[name]
		if t.counts[f.Severity]++; len(t.places) == 0 || t.places[len(t.places)-1].file != file {
			t.files++
		}
		t.name, t.places = name, append(t.places, placed{file, f})
		byName[name] = t
	}
	return slices.SortedFunc(maps.Values(byName), func(a, b tally) int {
		return cmp.Or(
			cmp.Compare(b.counts[policy.Error], a.counts[policy.Error]),
			cmp.Compare(b.counts[policy.Warning], a.counts[policy.Warning]),
			cmp.Compare(b.counts[policy.Info], a.counts[policy.Info]),
			cmp.Compare(a.name, b.name),
		)
	})
}

// folderDepth returns how many parts of a path name its folder in the overview: as many as keep the list
// short, but enough to tell some folders apart.
func (r *Report) folderDepth() int {
	for depth, before := 1, 1; ; depth++ {
		folders, deeper := map[string]bool{}, false
		for file := range r.Shown() {
			folder := folderOf(file, depth)
			folders[folder], deeper = true, deeper || folder != folderOf(file, depth+1)
		}
		switch {
		case len(folders) > overviewRows && before > 2:
			return depth - 1
		case len(folders) > overviewRows || !deeper:
			return depth
		}
		before = len(folders)
	}
}

func folderOf(file *advisor.Result, depth int) string {
	parts := strings.SplitAfter(path.Dir(filepath.ToSlash(file.File.Path))+"/", "/")
	return strings.Join(parts[:min(depth, len(parts))], "")
}

// heaviest ranks by the measure of work, and statements of unknown size by their stages.
func (r *Report) heaviest() []load {
	var loads []load
	for _, file := range r.Files {
		for _, s := range file.Statements {
			if s.Totals.Stages > 0 {
				loads = append(loads, loadOf(file, s))
			}
		}
	}
	slices.SortStableFunc(loads, func(a, b load) int {
		return cmp.Or(cmp.Compare(b.class, a.class), cmp.Compare(b.weight, a.weight),
			cmp.Compare(b.Totals.Stages, a.Totals.Stages), cmp.Compare(b.Totals.Reads, a.Totals.Reads), cmp.Compare(b.largest, a.largest))
	})
	return loads[:min(len(loads), overviewRows)]
}

func loadOf(file *advisor.Result, s *advisor.Statement) load {
	switch {
	case s.Totals.Largest >= plan.UsualScale.UsualTask:
		return load{file, s, large, s.Totals.Largest, s.Totals.Weight}
	case s.Totals.Sized:
		return load{file, s, small, s.Totals.Largest, s.Totals.Weight}
	}
	return load{file: file, Statement: s, class: unsized}
}

// work says in a few words what makes a statement heavy.
func (l load) work() string {
	stages := estimate.Count(int64(l.Totals.Stages), "stage")
	switch {
	case l.class == unsized:
		return stages + ", size unknown"
	case l.Totals.LacksSizes:
		return stages + ", largest known input " + estimate.Exactly(l.largest).Roughly()
	}
	return stages + ", about " + estimate.Count(l.Totals.Tasks, "task") + ", largest input " + estimate.Exactly(l.largest).Roughly()
}

func (o overview) heaviestTitle() string {
	if o.heaviest[0].class == unsized {
		return "statements with the most stages"
	}
	return "statements with the most work"
}
