package split

import (
	"hadvise/advisor/estimate"
)

// Cuts holds the splits of an input format that never combines files.
type Cuts struct {
	Count estimate.Estimate
	runs  []run
}

// run is count consecutive splits of one length, in each copy of a file.
type run struct {
	file                  *File
	offset, length, count int64
	// projected marks ORC stripes, which Tez weighs by the columns that are read.
	projected bool
}

func (r run) total() int64 { return estimate.Mul(r.count, r.file.copies()) }

func noCuts(files int) Cuts { return Cuts{estimate.Exactly(0), make([]run, 0, 2*files)} }

// Hint returns how many splits HiveInputFormat asks of a table that has dirs of a job's allDirs folders.
func Hint(wanted, dirs, allDirs int64) int64 {
	return estimate.Mul(dirs, max(wanted, 0)/max(allDirs, 1))
}

// PlainSize returns the split size of Hadoop's FileInputFormat for bytes in all.
func PlainSize(bytes, hint, minSize, blockSize int64) int64 {
	return max(minSize, min(bytes/max(hint, 1), blockSize), 1)
}

// Plain models FileInputFormat.getSplits, which serves text, Parquet and most other formats under
// HiveInputFormat. It never reads maxsize, and an empty file is a split too.
func Plain(files []File, minSize, hint int64) Cuts {
	const slop = 1.1
	cuts, total := noCuts(len(files)), totalSize(files)
	for i := range files {
		f := &files[i]
		if f.Whole || f.Size == 0 {
			cuts.cut(f, f.Size, 1, false)
			continue
		}
		size := PlainSize(total, hint, minSize, f.blockSize())
		count := estimate.CeilDiv(f.Size, size)
		if count > 1 && float64(f.Size-(count-2)*size)/float64(size) <= slop {
			count--
		}
		cuts.cut(f, size, count, false)
	}
	return cuts
}

// PerFile gives each file one split, as BucketizedHiveInputFormat does.
func PerFile(files []File) Cuts {
	cuts := noCuts(len(files))
	for i := range files {
		cuts.add(run{file: &files[i], length: files[i].Size, count: 1})
		cuts.Count = cuts.Count.Plus(estimate.Exactly(files[i].copies()))
	}
	return cuts
}

// cut adds count splits of f: the last takes what the others, of the given size, leave.
func (c *Cuts) cut(f *File, size, count int64, projected bool) {
	last := (count - 1) * size
	c.add(run{f, 0, size, count - 1, projected})
	c.add(run{f, last, f.Size - last, 1, projected})
	n := estimate.Exactly(estimate.Mul(count, f.copies()))
	if f.Uneven && f.Copies > 1 && !f.Whole {
		// Each file ends in a short split, or at best in one that is a tenth too long.
		filled := estimate.Mul(f.Size, f.Copies) / max(size, 1)
		least, greatest := max(f.Copies, filled-f.Copies/10), estimate.Add(filled, f.Copies)
		n = n.Or(estimate.Between(least, least, greatest))
	}
	c.Count = c.Count.Plus(n)
}

// Append adds the splits of other.
func (c *Cuts) Append(other Cuts) {
	c.Count, c.runs = c.Count.Plus(other.Count), append(c.runs, other.runs...)
}

func (c *Cuts) add(r run) {
	if r.count > 0 {
		c.runs = append(c.runs, r)
	}
}

// Splits lists the first splits of the listed files, up to limit.
func (c Cuts) Splits(limit int) []Split {
	var splits []Split
	for _, r := range c.runs {
		for i := int64(0); i < r.count && r.file.Copies == 0 && len(splits) < limit; i++ {
			split := Split{Pieces: []Piece{{r.file.Path, r.offset + i*r.length, r.length}}}
			if hosts := r.hosts(i); len(hosts) > 0 {
				split.Location = hostName(hosts[0])
			}
			splits = append(splits, split)
		}
	}
	return splits
}

// hosts returns the replicas of the block that holds most of the run's i-th split, the first if several do.
func (r run) hosts(i int64) []string {
	blocks, size := r.file.Blocks, r.file.blockSize()
	if len(blocks) == 0 {
		return nil
	}
	start := r.offset + i*r.length
	index, inFirst := start/size, size-start%size
	if inFirst < min(r.length-inFirst, size) {
		index++
	}
	return blocks[min(index, int64(len(blocks)-1))].Hosts
}
