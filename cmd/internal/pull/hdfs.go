package pull

import (
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"hadvise/advisor/catalog"
	"hadvise/advisor/catalog/importer"
)

const (
	// listBatch is how many folders one command lists, which keeps within every system's limit on arguments.
	listBatch = 50
	// maxChecked bounds the files in one fsck, which weighs more on the name node than a listing does.
	maxChecked = 100_000
)

// listFiles lists every table's files, and then asks where their blocks lie.
func (p *puller) listFiles() error {
	tables := slices.DeleteFunc(p.importer.Tables(), func(t catalog.Table) bool {
		isPath := strings.HasPrefix(t.Location, "/") || strings.Contains(t.Location, ":/") && !strings.HasPrefix(t.Location, "-")
		return t.IsView || t.StorageHandler != "" || !isPath
	})
	done := 0
	for batch := range slices.Chunk(tables, listBatch) {
		p.reportf("hdfs: listing the files of %d to %d of %s", done+1, done+len(batch), countTables(len(tables)))
		if err := p.list(batch); err != nil {
			return err
		}
		done += len(batch)
	}
	return p.locateBlocks()
}

func (p *puller) list(tables []catalog.Table) error {
	var folders []string
	for _, t := range tables {
		folders = append(folders, withoutGlobs(t.Location))
	}
	// A folder inside another would be listed, and counted, twice.
	all := slices.Clone(folders)
	folders = slices.DeleteFunc(folders, func(folder string) bool {
		return slices.ContainsFunc(all, func(outer string) bool { return strings.HasPrefix(folder, outer+"/") })
	})
	slices.Sort(folders)
	var problem error
	out, err := p.run(slices.Concat(p.HDFS, []string{"dfs", "-ls", "-R"}, slices.Compact(folders)), "ls: ", func(r io.Reader) {
		problem = p.importer.Add("hdfs dfs -ls", r, importer.Options{Only: namesOf(tables), Listing: true})
	})
	if err != nil {
		return err
	}
	// The importer has judged each "ls:" line: a missing or forbidden folder costs only its table.
	explained := slices.ContainsFunc(out.messages, func(line string) bool { return strings.HasPrefix(line, "ls: ") })
	if out.exit != nil && (problem != nil || !explained) {
		return fmt.Errorf("%w; --no-files pulls only what the metastore knows", p.failure(out))
	}
	p.reportNotes()
	return problem
}

// withoutGlobs escapes what Hadoop would expand in a path.
func withoutGlobs(folder string) string {
	return strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`).Replace(folder)
}

func namesOf(tables []catalog.Table) []catalog.Name {
	names := make([]catalog.Name, len(tables))
	for i, t := range tables {
		names[i] = t.Name
	}
	return names
}

// locateBlocks runs fsck, which takes one path. Tables share a run on their parent when that is small enough.
func (p *puller) locateBlocks() error {
	byParent := map[string][]catalog.Table{}
	for _, t := range p.importer.Tables() {
		onHDFS := strings.HasPrefix(t.Location, "hdfs:") || strings.HasPrefix(t.Location, "viewfs:") || strings.HasPrefix(t.Location, "/")
		if onHDFS && t.StorageHandler == "" && (len(t.Files) > 0 || t.Groups != nil) && t.FileCount.Expected <= maxChecked {
			parent, _ := path.Split(t.Location)
			byParent[parent] = append(byParent[parent], t)
		}
	}
	runs, err := p.fsckRuns(byParent)
	if err != nil {
		return err
	}
	for i, folder := range slices.Sorted(maps.Keys(runs)) {
		p.reportf("hdfs: locating blocks, %d of %d: %s", i+1, len(runs), folder)
		if err := p.fsck(folder, runs[folder]); err != nil {
			return err
		}
	}
	return nil
}

// fsckRuns returns the tables by the folder to check.
func (p *puller) fsckRuns(byParent map[string][]catalog.Table) (map[string][]catalog.Table, error) {
	const worthSharing = 3 // counting a parent's files costs a run too
	var crowded []string
	for _, parent := range slices.Sorted(maps.Keys(byParent)) {
		if len(byParent[parent]) >= worthSharing {
			crowded = append(crowded, withoutGlobs(strings.TrimSuffix(parent, "/")))
		}
	}
	small := map[string]bool{}
	for batch := range slices.Chunk(crowded, listBatch) {
		if _, err := p.run(slices.Concat(p.HDFS, []string{"dfs", "-count"}, batch), "", func(r io.Reader) {
			output, _ := io.ReadAll(r)
			for line := range strings.Lines(string(output)) {
				if folder, files, ok := importer.Count(line); ok {
					small[folder] = files <= maxChecked
				}
			}
		}); err != nil {
			return nil, err
		}
	}
	runs := map[string][]catalog.Table{}
	for parent, tables := range byParent {
		for _, t := range tables {
			folder := t.Location
			if small[importer.Folder(parent)] {
				folder = strings.TrimSuffix(parent, "/")
			}
			runs[folder] = append(runs[folder], t)
		}
	}
	return runs, nil
}

// fsck only sharpens the listing, and many clusters keep it for administrators, so it may fail.
func (p *puller) fsck(folder string, tables []catalog.Table) error {
	var problem error
	out, err := p.run(slices.Concat(p.HDFS, []string{"fsck", folder, "-files", "-blocks", "-locations", "-racks"}), "", func(r io.Reader) {
		problem = p.importer.Add("hdfs fsck", r, importer.Options{Only: namesOf(tables)})
	})
	if err != nil {
		return err
	}
	if problem != nil && out.exit != nil {
		problem = p.failure(out)
	}
	if problem != nil {
		p.reportf("the blocks of %s stay unlocated: %v", folder, problem)
	}
	p.reportNotes()
	return nil
}
