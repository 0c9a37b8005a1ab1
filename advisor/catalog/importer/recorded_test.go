package importer

import (
	"encoding/json"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"hadvise/advisor/catalog"
	"hadvise/sqlsets/fixture"
)

// recording is what one version's real clients printed, and what HDFS's own API said of the same tables.
type recording struct {
	dir   string
	truth map[string]*catalog.Table
}

func eachRecording(t *testing.T, test func(*testing.T, recording)) {
	dirs, _ := filepath.Glob(fixture.Path("exports/recorded/*.*.*"))
	if len(dirs) == 0 {
		t.Fatal("no recorded exports")
	}
	for _, dir := range dirs {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			r := recording{dir, map[string]*catalog.Table{}}
			for line := range strings.Lines(fixture.Read(t, filepath.Join(r.dir, "truth.jsonl"))) {
				var table struct {
					Name  string
					Facts json.RawMessage
				}
				if err := json.Unmarshal([]byte(line), &table); err != nil {
					t.Fatal(err)
				}
				r.truth[table.Name] = tablesIn(t, fmt.Sprintf(`{"version": 1, "tables": {%q: %s}}`, table.Name, table.Facts))[0]
			}
			test(t, r)
		})
	}
}

// after imports the exports for one table, in order.
func (r recording) after(t *testing.T, table string, names ...string) *catalog.Table {
	t.Helper()
	var exports []string
	for _, name := range names {
		exports = append(exports, fixture.Read(t, filepath.Join(r.dir, name+".txt")))
	}
	return tablesIn(t, mustMerge(t, "", table, exports...))[0]
}

func TestRecordedSchemas(t *testing.T) {
	const columns = "[{id bigint} {k10 int} {k1000 int} {v double} {s string}]"
	want := map[string]string{
		"t_replicas":   "text [] 0 []",
		"t_hours":      "text [{dt string} {hr string}] 0 []",
		"buckets_left": "orc [] 4 [id]",
		"acid_deltas":  "orc [] 2 [id]",
	}
	definition := regexp.MustCompile(`^.*-(?:describe|show-create)-(\w+)`)
	eachRecording(t, func(t *testing.T, r recording) {
		files, _ := filepath.Glob(filepath.Join(r.dir, "*.txt"))
		seen := 0
		for _, file := range files {
			if match := definition.FindStringSubmatch(filepath.Base(file)); match != nil {
				seen++
				got := r.after(t, match[1], strings.TrimSuffix(filepath.Base(file), ".txt"))
				check(t, file, fmt.Sprintf("%v %v %v %v %v", got.Columns, got.Format, got.PartitionColumns, got.Buckets, got.BucketColumns),
					columns+" "+want[match[1]])
			}
		}
		check(t, "definitions", seen, 16)
	})
}

func TestRecordedSizes(t *testing.T) {
	eachRecording(t, func(t *testing.T, r recording) {
		for _, table := range []string{"t_replicas", "t_hours", "buckets_left", "acid_deltas"} {
			want := r.truth[table]
			for _, export := range []string{"fsck", "ls-R", "du", "du-h", "count", "count-q-v"} {
				got, what := r.after(t, table, "beeline-describe-"+table, export), table+" from "+export
				// -h keeps one decimal of a KiB. -du and -count include the hidden markers beside ACID data.
				if export == "du-h" || table == "acid_deltas" && export != "fsck" && export != "ls-R" {
					check(t, what, max(got.Size.Expected-want.Size.Expected, want.Size.Expected-got.Size.Expected) < 103, true)
					continue
				}
				check(t, what+": size", got.Size, want.Size)
				if export != "du" {
					check(t, what+": files", got.FileCount, want.FileCount)
				}
			}
		}
	})
}

func TestRecordedBlocksAndRacks(t *testing.T) {
	layout := func(table *catalog.Table) (lines []string) {
		for _, file := range table.Files {
			for _, block := range file.Blocks {
				var racks []string
				for _, host := range block.Hosts {
					racks = append(racks, path.Dir(host))
				}
				slices.Sort(racks)
				lines = append(lines, fmt.Sprint(file.Path, block.Size, racks))
			}
		}
		return lines
	}
	eachRecording(t, func(t *testing.T, r recording) {
		check(t, "blocks", layout(r.after(t, "t_replicas", "fsck-racks")), layout(r.truth["t_replicas"]))
	})
}
