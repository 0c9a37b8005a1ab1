package host

import (
	"path"
	"slices"
	"strings"
	"sync"

	"hadvise/sqlsets/source"
)

// Project gives a reader the other files of its project, by their slash-separated paths from the top.
// It is safe for concurrent use.
type Project struct {
	names  func() []string
	byBase func() map[string][]string
	read   func(name string) *source.File
	memos  sync.Map
}

// NewProject returns the project whose files list names. read returns nil for a file that it cannot read.
// Neither is called before a reader asks.
func NewProject(list func() []string, read func(name string) *source.File) *Project {
	p := &Project{read: read, names: sync.OnceValue(func() []string { return slices.Sorted(slices.Values(list())) })}
	p.byBase = sync.OnceValue(func() map[string][]string {
		byBase := map[string][]string{}
		for _, name := range p.names() {
			byBase[path.Base(name)] = append(byBase[path.Base(name)], name)
		}
		return byBase
	})
	return p
}

// Memo computes the value of each key once for a project. Give keys a type of their own, as with
// context.WithValue.
func Memo[V any](p *Project, key any, compute func() V) V {
	call, ok := p.memos.Load(key)
	if !ok {
		call, _ = p.memos.LoadOrStore(key, sync.OnceValue(compute))
	}
	return call.(func() V)()
}

// Open returns a file of the project. It reports false for one that is missing, too large or outside.
func (p *Project) Open(name string) (File, bool) {
	type opened string
	if name = path.Clean(name); name == ".." || strings.HasPrefix(name, "../") || path.IsAbs(name) {
		return File{}, false
	}
	file := Memo(p, opened(name), func() *source.File { return p.read(name) })
	return File{file, name, p}, file != nil
}

// Named returns the files that have a base name, in order. Treat the list as read-only.
func (p *Project) Named(base string) []string { return p.byBase()[base] }

// Below returns the files at any depth in a folder, in order. The top is ".". Treat the list as read-only.
func (p *Project) Below(folder string) []string {
	names := p.names()
	if folder == "." {
		return names
	}
	from, _ := slices.BinarySearch(names, folder+"/")
	to, _ := slices.BinarySearch(names, folder+"0") // the character after the slash
	return names[from:to]
}

// Find returns the Name of the file that a path means, as it is written in the host file from. Hosts name files by
// where they lie on a server, or through variables. So Find takes the file that shares the longest ending with the
// path, and of those the nearest to the host. It reports false if that leaves none or several.
func (p *Project) Find(from, written string) (string, bool) {
	written = path.Clean(written)
	candidates := p.Named(path.Base(written))
	if beside := path.Join(path.Dir(from), written); slices.Contains(candidates, beside) && !path.IsAbs(written) {
		return beside, true
	}
	var best []string
	bestScore := [2]int{}
	for _, name := range candidates {
		score := [2]int{commonPrefixLength(reversedParts(name), reversedParts(written)), commonPrefixLength(strings.Split(name, "/"), strings.Split(path.Dir(from), "/"))}
		switch order := slices.Compare(score[:], bestScore[:]); {
		case order > 0:
			best, bestScore = []string{name}, score
		case order == 0:
			best = append(best, name)
		}
	}
	if len(best) != 1 {
		return "", false
	}
	return best[0], true
}

func reversedParts(name string) []string {
	parts := strings.Split(name, "/")
	slices.Reverse(parts)
	return parts
}

// commonPrefixLength counts the elements with which both lists start.
func commonPrefixLength(a, b []string) (count int) {
	for count < min(len(a), len(b)) && a[count] == b[count] {
		count++
	}
	return count
}
