package split

import (
	"slices"
	"testing"

	"hadvise/advisor/estimate"
)

const mib = 1 << 20

func TestORCStrategies(t *testing.T) {
	files := []File{{Path: "/t/a", Size: 130 * mib}, {Path: "/t/b", Size: 10 * mib}, {Path: "/t/empty"}}
	for name, c := range map[string]struct {
		orc  ORC
		want estimate.Estimate
	}{
		"BI cuts at blocks":         {ORC{Strategy: BI}, estimate.Exactly(3)},
		"Hive 1.2 BI keeps files":   {ORC{Strategy: BI, WholeFiles: true}, estimate.Exactly(2)},
		"ETL may end in block one":  {ORC{Strategy: ETL, MinSize: 1, MaxSize: 256e6}, estimate.Between(2, 3, 3)},
		"ETL runs on below minsize": {ORC{Strategy: ETL, MinSize: 200e6, MaxSize: 512e6}, estimate.Exactly(2)},
		"HYBRID is BI for many":     {ORC{MinSize: 200e6, MaxSize: 512e6, FewFiles: 2}, estimate.Exactly(3)},
		"HYBRID is ETL for few":     {ORC{MinSize: 200e6, MaxSize: 512e6, FewFiles: 3}, estimate.Exactly(2)},
	} {
		if got := c.orc.Cut(files).Count; got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

func TestLiveFiles(t *testing.T) {
	var files []File
	for _, name := range []string{
		"p=1/000000_0", "p=1/base_0000002/bucket_00000", "p=1/base_0000004_v0000031/bucket_00000",
		"p=1/delete_delta_0000007_0000007_0000/bucket_00000", "p=1/delta_0000003_0000003_0000/bucket_00000",
		"p=1/delta_0000005_0000005_0000/bucket_00000", "p=1/delta_0000005_0000006/bucket_00000",
		"p=1/delta_0000008_0000008_0000/bucket_00001", "p=1/delta_0000008_0000008_0001/bucket_00001",
		"p=2/000000_0", "p=2/delta_0000009_0000009_0000/bucket_00000", "p=3/000000_0",
	} {
		files = append(files, File{Path: name, Size: 1})
	}
	live, transactional := LiveFiles(files)
	var got []string
	for _, f := range live.Files() {
		got = append(got, f.Path)
	}
	want := []string{files[2].Path, files[6].Path, files[7].Path, files[8].Path, files[9].Path, files[10].Path, files[11].Path}
	if !transactional || !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := live.BucketSplits(4).Count; got != estimate.Exactly(6) {
		t.Errorf("two partitions that each lack three buckets give %+v", got)
	}
	if _, transactional := LiveFiles([]File{{Path: "/delta_air/base_camp/f"}}); transactional {
		t.Error("a folder without a write id was taken for a base")
	}
}

func TestTezGrouping(t *testing.T) {
	on := func(hosts ...string) []File {
		var files []File
		for _, host := range hosts {
			files = append(files, File{Size: 10, Blocks: []Block{{10, []string{host}}}})
		}
		return files
	}
	twelve := on(slices.Repeat([]string{"a"}, 12)...)
	for name, c := range map[string]struct {
		grouper Grouper
		files   []File
		want    int64
	}{
		"waves decide":          {Grouper{Min: 1, Max: 999, Wanted: 4}, twelve, 4},
		"min-size lowers":       {Grouper{Min: 50, Max: 999, Wanted: 9}, twelve, 3},
		"max-size raises":       {Grouper{Min: 1, Max: 40, Wanted: 1}, twelve, 4},
		"groups stay in target": {Grouper{Min: 1, Max: 999, Wanted: 5}, twelve, 6},
		"split-count wins":      {Grouper{Count: 2, Wanted: 9}, twelve, 2},
		"never cuts":            {Grouper{Count: 99}, twelve, 12},
		// No host holds half of 40, so the rack takes over with a target of 30.
		"racks shrink groups": {Grouper{Count: 1}, on("a", "b", "c", "d"), 2},
	} {
		if got := c.grouper.Tasks(PerFile(c.files), c.files, Cluster{}); got != estimate.Exactly(c.want) {
			t.Errorf("%s: got %+v, want %d", name, got, c.want)
		}
	}
	if (Grouper{Min: 2, Max: 1}).Conflict() == nil || (Grouper{Max: 1}).Conflict() == nil || (Grouper{Min: 2, Max: 1, Count: 1}).Conflict() != nil {
		t.Error("Tez checks its sizes only when there is no split-count")
	}
}
