package catalog

import (
	"cmp"
	"path"
	"slices"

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

	partitions map[Spec]*Partition
	folder     string     // of the last file
	current    *Partition // the partition of that folder, if any
	stray      bool       // a file lies outside every partition
}

// Add counts one file.
func (t *Tally) Add(file File) {
	if folder, _ := path.Split(file.Path); folder != t.folder {
		t.folder, t.current = folder, t.AddPartition(SpecOf(file.Path))
	}
	t.Size, t.FileCount = estimate.Add(t.Size, file.Size), t.FileCount+1
	if t.current == nil {
		t.stray = true
		return
	}
	t.current.Size = t.current.Size.Plus(estimate.Exactly(file.Size))
	t.current.FileCount = t.current.FileCount.Plus(estimate.Exactly(1))
}

// AddPartition returns the totals of a partition, which start at zero. The empty spec has none.
func (t *Tally) AddPartition(spec Spec) *Partition {
	if spec != "" && t.partitions[spec] == nil {
		if t.partitions == nil {
			t.partitions = map[Spec]*Partition{}
		}
		t.partitions[spec] = &Partition{Spec: spec, Count: 1, Size: estimate.Exactly(0), FileCount: estimate.Exactly(0)}
	}
	return t.partitions[spec]
}

// Partitions returns the partitions in order, or nil when some file lies in none.
func (t *Tally) Partitions() []Partition {
	if t.stray {
		return nil
	}
	var partitions []Partition
	for _, p := range t.partitions {
		partitions = append(partitions, *p)
	}
	SortPartitions(partitions)
	return partitions
}

// SortPartitions puts partitions in the order that Facts.PerPartition has.
func SortPartitions(partitions []Partition) {
	slices.SortFunc(partitions, func(a, b Partition) int { return cmp.Compare(a.Spec, b.Spec) })
}
