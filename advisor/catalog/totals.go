package catalog

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"hadvise/advisor/estimate"
)

// Completed fills in the totals from the most detailed facts at hand.
func (f Facts) Completed() Facts {
	switch {
	case f.Files != nil:
		var tally Tally
		for _, file := range f.Files {
			tally.Add(file)
		}
		f.Size, f.FileCount = estimate.Exactly(tally.Size), estimate.Exactly(tally.FileCount)
		if partitions := tally.Partitions(); partitions != nil {
			f.PerPartition = withRows(partitions, f.PerPartition)
		}
	case f.Groups != nil:
		f.Size, f.FileCount = estimate.Exactly(0), estimate.Exactly(0)
		for _, g := range f.Groups {
			f.Size, f.FileCount = f.Size.Plus(estimate.Exactly(g.Size)), f.FileCount.Plus(estimate.Exactly(g.Count))
		}
	}
	if len(f.PerPartition) > 0 {
		sum := SumPartitions("", f.PerPartition)
		f.Size, f.FileCount = cmp.Or(f.Size, sum.Size), cmp.Or(f.FileCount, sum.FileCount)
		f.Rows, f.Partitions = cmp.Or(f.Rows, sum.Rows), cmp.Or(f.Partitions, estimate.Exactly(sum.Count))
	}
	return f
}

// withRows copies the row counts, which no listing shows, from the partitions that have them.
func withRows(partitions, counted []Partition) []Partition {
	rows := make(map[Spec]estimate.Estimate, len(counted))
	for _, p := range counted {
		rows[p.Spec] = p.Rows
	}
	for i, p := range partitions {
		partitions[i].Rows = rows[p.Spec]
	}
	return partitions
}

// SumPartitions returns one entry that stands for all the given partitions.
func SumPartitions(spec Spec, partitions []Partition) Partition {
	zero := estimate.Exactly(0)
	sum := Partition{Spec: spec, Size: zero, FileCount: zero, Rows: zero}
	for _, p := range partitions {
		sum.Count = estimate.Add(sum.Count, p.Count)
		sum.Size, sum.FileCount, sum.Rows = sum.Size.Plus(p.Size), sum.FileCount.Plus(p.FileCount), sum.Rows.Plus(p.Rows)
	}
	return sum
}

// Tally adds up files, in all and by partition. Its zero value is ready to use.
type Tally struct {
	Size, FileCount int64

	runs   []fileRun
	folder string // of the last file
}

// fileRun is a stretch of files in one partition. It is small, since there may be a million.
type fileRun struct {
	spec        Spec
	size, files int64
}

// Add counts one file.
func (t *Tally) Add(file File) {
	if folder, _ := path.Split(file.Path); folder != t.folder || t.runs == nil {
		t.folder = folder
		if spec := SpecOf(file.Path); t.runs == nil || spec != t.runs[len(t.runs)-1].spec {
			t.runs = append(t.runs, fileRun{spec: Spec(strings.Clone(string(spec)))})
		}
	}
	run := &t.runs[len(t.runs)-1]
	run.size, run.files = estimate.Add(run.size, file.Size), run.files+1
	t.Size, t.FileCount = estimate.Add(t.Size, file.Size), t.FileCount+1
}

// Partitions ends the tally. It returns the partitions in order, or nil when some file lies in none.
func (t *Tally) Partitions() []Partition {
	runs := t.runs
	t.runs = nil
	slices.SortFunc(runs, func(a, b fileRun) int { return cmp.Compare(a.spec, b.spec) })
	if len(runs) == 0 || runs[0].spec == "" {
		return nil
	}
	partitions := make([]Partition, 0, len(runs))
	for i, run := range runs {
		if i == 0 || run.spec != runs[i-1].spec {
			partitions = append(partitions, Partition{Spec: run.spec, Count: 1})
		}
		p := &partitions[len(partitions)-1]
		p.Size = estimate.Exactly(estimate.Add(p.Size.Expected, run.size))
		p.FileCount = estimate.Exactly(p.FileCount.Expected + run.files)
	}
	return partitions
}

// SortPartitions puts partitions in the order that Facts.PerPartition has.
func SortPartitions(partitions []Partition) {
	slices.SortFunc(partitions, func(a, b Partition) int { return cmp.Compare(a.Spec, b.Spec) })
}
