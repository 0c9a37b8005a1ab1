package split

import (
	"iter"
	"path"

	"hadvise/advisor/estimate"
)

// Strategy is a value of hive.exec.orc.split.strategy, in upper case. Any other is HYBRID.
type Strategy string

// The strategies that do not depend on the files.
const (
	BI  Strategy = "BI"
	ETL Strategy = "ETL"
)

// ORC models OrcInputFormat's splits.
type ORC struct {
	Strategy         Strategy
	MinSize, MaxSize int64
	// FewFiles is the file count up to which HYBRID reads the stripes of small files too.
	FewFiles int64
	// WholeFiles makes BI give one split a file, as in Hive 1.2, and not one a block.
	WholeFiles bool
}

// Stripes are not in any listing, so they are assumed to lie between these sizes.
// The larger is the writer's default.
const (
	smallStripe = 1 << 20
	largeStripe = 64 << 20
)

// Cut returns the splits. Empty files have none.
func (o ORC) Cut(files []File) Cuts {
	cuts := noCuts(len(files))
	var seen int64
	for folder := range ByFolder(files) {
		var count int64
		for i := range folder {
			count = estimate.Add(count, folder[i].copies())
		}
		seen = estimate.Add(seen, count)
		stripes := o.Strategy == ETL || o.Strategy != BI && (totalSize(folder)/count > o.MaxSize || seen <= o.FewFiles)
		for i := range folder {
			switch f := &folder[i]; {
			case f.Size == 0:
			case stripes:
				o.cutStripes(&cuts, f)
			case o.WholeFiles:
				cuts.Append(PerFile(folder[i : i+1]))
			default:
				cuts.cut(f, f.blockSize(), estimate.CeilDiv(f.Size, f.blockSize()), false)
			}
		}
	}
	return cuts
}

// cutStripes ends a run of stripes at MaxSize, or at the first block boundary past MinSize.
func (o ORC) cutStripes(cuts *Cuts, f *File) {
	block := f.blockSize()
	stripe := max(min(largeStripe, block/2), 1)
	blocks := estimate.Mul(max(o.MinSize, 0)/block+1, block)
	size := min(blocks, max(o.MaxSize, stripe))
	if size > block-stripe && size < block {
		size = block // the stripe that passes MaxSize is the block's last
	}
	before := cuts.Count
	cuts.cut(f, size, estimate.CeilDiv(f.Size, size), true)

	// A stripe may run on into the next block, and MaxSize may leave a short run at a block's end.
	least := max(estimate.CeilDiv(f.Size-stripe, estimate.Add(size, stripe)), 1)
	if size == blocks {
		least = max(estimate.CeilDiv(f.Size-stripe, size), 1)
	}
	greatest := estimate.CeilDiv(f.Size, blocks)
	if limit := max(o.MaxSize, min(smallStripe, block/4), 1); limit < blocks {
		greatest = f.Size/blocks*estimate.CeilDiv(blocks, limit) + estimate.CeilDiv(f.Size%blocks, limit)
	}
	perFile := estimate.Between(least, least, greatest)
	cuts.Count = cuts.Count.Or(before.Plus(perFile.Times(estimate.Exactly(f.copies()))))
}

// ByFolder yields each run of files that belong to one table or partition folder.
func ByFolder(files []File) iter.Seq[[]File] {
	return func(yield func([]File) bool) {
		for start, end := 0, 0; start < len(files); start = end {
			for first := Folder(files[start].Path); end < len(files) && Folder(files[end].Path) == first; {
				end++
			}
			if !yield(files[start:end]) {
				return
			}
		}
	}
}

// Folder returns the table or partition folder of a file, above any base or delta folder.
func Folder(file string) string {
	dir, _ := path.Split(file)
	if parent, _, ok := parseAcidFolder(dir); ok {
		return parent
	}
	return dir
}
