package split

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"testing"

	"hadvise/advisor/estimate"
	"hadvise/sqlsets/fixture"
)

type vector struct {
	Name, Format string
	Settings     map[string]string
	Files        []struct {
		Path       string
		Size       int64
		Splittable bool
		BlockSize  int64 `json:"block_size"`
		Blocks     []Block
	}
	Splits     []int64
	CountRange [2]int64 `json:"count_range"`
	Rejected   bool
}

func readVectors(t *testing.T, name string) []vector {
	t.Helper()
	var vectors []vector
	for line := range strings.Lines(fixture.Read(t, fixture.Path("vectors/"+name))) {
		var v vector
		if err := json.Unmarshal([]byte(line), &v); err != nil {
			t.Fatal(err)
		}
		vectors = append(vectors, v)
	}
	return vectors
}

func (v vector) setting(key string) int64 {
	n, _ := strconv.ParseInt(v.Settings["mapreduce."+key], 10, 64)
	return n
}

func (v vector) size(name string) int64 { return v.setting("input.fileinputformat.split." + name) }

func (v vector) combiner() Combiner {
	return NewCombiner(v.size("maxsize"), v.size("minsize"), v.size("minsize.per.node"), v.size("minsize.per.rack"))
}

func (v vector) files() []File {
	var files []File
	for _, f := range v.Files {
		files = append(files, File{Path: f.Path, Size: f.Size, Whole: !f.Splittable, BlockSize: f.BlockSize, Blocks: f.Blocks})
	}
	return files
}

func (v vector) plan() (estimate.Estimate, []Split) {
	if v.Format == "plain" {
		cuts := Plain(v.files(), v.size("minsize"), v.setting("job.maps"))
		return cuts.Count, cuts.Splits(1 << 20)
	}
	return v.combiner().Count(v.files(), Cluster{}), v.combiner().Splits(v.files())
}

func TestRecordedSplits(t *testing.T) {
	var recordedWidth, width int64
	for _, v := range readVectors(t, "splits.jsonl") {
		count, splits := v.plan()
		var sizes []int64
		for _, s := range splits {
			sizes = append(sizes, s.Size())
		}
		slices.Sort(sizes)
		slices.Reverse(sizes)
		if !slices.Equal(sizes, v.Splits) || count.Expected != int64(len(v.Splits)) {
			t.Errorf("%s: %d splits of %v, Hadoop made %v", v.Name, count.Expected, sizes, v.Splits)
		}
		least, greatest := v.CountRange[0], v.CountRange[1]
		if count.Min > least || count.Max < greatest || count.Min < least-2 || count.Max > greatest+2 {
			t.Errorf("%s: range %d to %d, Hadoop's sample is %v", v.Name, count.Min, count.Max, v.CountRange)
		}
		recordedWidth, width = recordedWidth+greatest-least, width+count.Max-count.Min
	}
	t.Logf("total width %d, recorded %d", width, recordedWidth)
}

func TestRecordedRejections(t *testing.T) {
	for _, v := range readVectors(t, "splits-rejected.jsonl") {
		if rejected := v.Format == "combine" && v.combiner().Conflict() != nil; rejected != v.Rejected {
			t.Errorf("%s: rejected is %v, want %v", v.Name, rejected, v.Rejected)
		}
	}
}

// With the hosts withheld, and then the single files too, the range should still hold what Hadoop did.
func TestRangesHoldRecordedCountsGivenLess(t *testing.T) {
	for name, withhold := range map[string]func([]File) []File{
		"hosts": func(files []File) []File {
			for i := range files {
				files[i].Blocks = nil
			}
			return files
		},
		"files": func(files []File) []File {
			n := int64(len(files))
			if slices.ContainsFunc(files, func(f File) bool { return f.Whole != files[0].Whole || f.Size == 0 }) {
				return nil
			}
			return []File{{Size: totalSize(files) / n, Copies: n, Uneven: true, Whole: files[0].Whole, BlockSize: files[0].BlockSize}}
		},
	} {
		var cases, held int
		for _, v := range readVectors(t, "splits.jsonl") {
			files := withhold(v.files())
			if files == nil {
				continue
			}
			count := v.combiner().Count(files, Cluster{})
			if v.Format == "plain" {
				count = Plain(files, v.size("minsize"), v.setting("job.maps")).Count
			}
			if cases++; count.Contains(int64(len(v.Splits))) {
				held++
			} else {
				t.Logf("without %s, %s: %+v misses %d", name, v.Name, count, len(v.Splits))
			}
		}
		if held*100 < cases*97 {
			t.Errorf("without %s the range holds in %d of %d cases", name, held, cases)
		}
	}
}

func TestAddressesGroupByFirstReplica(t *testing.T) {
	v := readVectors(t, "splits.jsonl")[0]
	files := v.files()
	for _, f := range files {
		for i := range f.Blocks[0].Hosts {
			f.Blocks[0].Hosts[i] += ":1019"
		}
	}
	if got, want := v.combiner().Count(files, Cluster{}), estimate.Between(2, 4, 4); got != want {
		t.Errorf("%s: got %+v, want %+v", v.Name, got, want)
	}
}
