package importer

import (
	"cmp"
	"slices"
	"strings"

	"hadvise/advisor/catalog"
)

// These limits keep the catalog file small enough to commit. A block costs about 120 bytes in it.
const (
	// MaxListed is how many blocks a table may have and still be listed. A file counts as at least one.
	MaxListed = 2_500
	// maxListedInAll is the same for all the tables of one import.
	maxListedInAll = 10_000
	// Partitions are added up by their leading columns until maxPartitions are left. With only
	// the first column, maxTopPartitions may be, which is over ten years of days.
	maxPartitions, maxTopPartitions = 1_000, 5_000
)

func weight(files ...catalog.File) int {
	total := 0
	for _, file := range files {
		total += max(1, len(file.Blocks))
	}
	return total
}

// summariseLargest replaces listings by histograms, largest first, until the rest fit.
func summariseLargest(tables []catalog.Table) {
	weights := map[*catalog.Table]int{}
	var bySize []*catalog.Table
	for i := range tables {
		t := &tables[i]
		weights[t], bySize = weight(t.Files...), append(bySize, t)
	}
	slices.SortStableFunc(bySize, func(a, b *catalog.Table) int { return cmp.Compare(weights[a], weights[b]) })
	total := 0
	for _, t := range bySize {
		const alwaysListed = 8 // a histogram of so few is no shorter
		if total += weights[t]; weights[t] > MaxListed || total > maxListedInAll && weights[t] > alwaysListed {
			var h catalog.Histogram
			for _, file := range t.Files {
				h.Add(file)
			}
			t.Files, t.Groups = nil, h.Groups()
		}
		if t.Files == nil {
			t.PerPartition = rolledUp(t.PerPartition)
		}
	}
}

func rolledUp(partitions []catalog.Partition) []catalog.Partition {
	if len(partitions) <= maxPartitions {
		return partitions
	}
	for depth := len(partitions[0].Spec.Columns()) - 1; depth > 0 && len(partitions) > maxPartitions; depth-- {
		groups := map[catalog.Spec][]catalog.Partition{}
		for _, p := range partitions {
			groups[leading(p.Spec, depth)] = append(groups[leading(p.Spec, depth)], p)
		}
		partitions = nil
		for spec, group := range groups {
			partitions = append(partitions, catalog.SumPartitions(spec, group))
		}
	}
	if len(partitions) > maxTopPartitions {
		return nil
	}
	catalog.SortPartitions(partitions)
	return partitions
}

// leading returns the first columns of a partition.
func leading(spec catalog.Spec, columns int) catalog.Spec {
	folders := strings.SplitN(string(spec), "/", columns+1)
	return catalog.Spec(strings.Join(folders[:min(columns, len(folders))], "/"))
}
