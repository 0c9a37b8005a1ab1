package split

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
)

// acidFolder is base_LAST, delta_FIRST_LAST or delete_delta_FIRST_LAST. Write ids start at 1.
type acidFolder struct {
	base, deletes bool
	first, last   int64
}

// parseAcidFolder reads the last element of dir, which ends in a slash.
func parseAcidFolder(dir string) (parent string, folder acidFolder, ok bool) {
	parent, name := path.Split(strings.TrimSuffix(dir, "/"))
	name, folder.deletes = strings.CutPrefix(name, "delete_")
	kind, ids, _ := strings.Cut(name, "_")
	if folder.base = kind == "base"; !folder.base && kind != "delta" {
		return "", folder, false
	}
	if !folder.base {
		var first string
		first, ids, _ = strings.Cut(ids, "_")
		folder.first, _ = strconv.ParseInt(first, 10, 64)
	}
	last, _, _ := strings.Cut(ids, "_")
	var err error
	folder.last, err = strconv.ParseInt(last, 10, 64)
	return parent, folder, err == nil
}

// Acid is the live part of a transactional table.
type Acid struct {
	// Base holds the files of each partition's newest base, or those from before it had one.
	Base []File
	// Deltas holds the inserted rows that no base or wider delta covers. Delete deltas are never split.
	Deltas []File
}

// LiveFiles drops the files that a compaction has replaced, and reports whether any lies in a base
// or delta folder. It takes every transaction to be committed.
func LiveFiles(files []File) (live Acid, transactional bool) {
	folders := map[string][]acidFolder{}
	var previous string
	for i := range files {
		if dir, _ := path.Split(files[i].Path); dir != previous {
			if parent, folder, ok := parseAcidFolder(dir); ok {
				folders[parent] = append(folders[parent], folder)
			}
			previous = dir
		}
	}
	if len(folders) == 0 {
		return Acid{Base: files}, false
	}
	current := map[string]map[acidFolder]bool{}
	for parent, list := range folders {
		current[parent] = currentFolders(list)
	}
	for _, f := range files {
		dir, _ := path.Split(f.Path)
		switch parent, folder, ok := parseAcidFolder(dir); {
		case !ok && (current[dir] == nil || current[dir][originals]), ok && folder.base && current[parent][folder]:
			live.Base = append(live.Base, f)
		case ok && current[parent][folder]:
			live.Deltas = append(live.Deltas, f)
		}
	}
	return live, true
}

// originals stands for the files that a table had before it became transactional.
var originals = acidFolder{base: true, last: -1}

func currentFolders(folders []acidFolder) map[acidFolder]bool {
	base := originals
	for _, f := range folders {
		if f.base && f.last > base.last {
			base = f
		}
	}
	slices.SortFunc(folders, func(a, b acidFolder) int {
		return cmp.Or(cmp.Compare(a.first, b.first), cmp.Compare(b.last, a.last))
	})
	current, covered := map[acidFolder]bool{base: true}, base.last
	for _, f := range folders {
		if !f.base && !f.deletes && f.last > covered {
			current[f], covered = true, f.last
		}
	}
	return current
}

// Files returns the base and the deltas, folder by folder. From Hive 3 on, all are split alike.
func (a Acid) Files() []File {
	if len(a.Deltas) == 0 {
		return a.Base
	}
	files := slices.Concat(a.Base, a.Deltas)
	slices.SortStableFunc(files, func(a, b File) int { return cmp.Compare(Folder(a.Path), Folder(b.Path)) })
	return files
}

// BucketSplits returns the splits that Hive 1 and 2 add to those of the base: in each partition that has
// deltas, one for each bucket that the base lacks. They have no length.
func (a Acid) BucketSplits(buckets int64) Cuts {
	missing := map[string]int64{}
	for i := range a.Deltas {
		missing[Folder(a.Deltas[i].Path)] = buckets
	}
	for i := range a.Base {
		if folder := Folder(a.Base[i].Path); missing[folder] > 0 {
			missing[folder]--
		}
	}
	var count int64
	for _, n := range missing {
		count += n
	}
	if count == 0 {
		return noCuts(0)
	}
	return PerFile([]File{{Copies: count}})
}
