package dbt

import (
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"hadvise/sqlsets/host"
	"hadvise/sqlsets/host/jinja"
)

const projectFile = "dbt_project.yml"

// The kinds of file, as dbt_project.yml names them.
const (
	models    = "models"
	seeds     = "seeds"
	snapshots = "snapshots"
	macros    = "macros"
	tests     = "tests"
	analyses  = "analyses"
)

// folderKeys lists the keys of dbt_project.yml that say where each kind of file lies. The default is the folder of
// that name.
var folderKeys = []struct{ kind, key, oldKey string }{
	{models, "model-paths", "source-paths"}, {seeds, "seed-paths", "data-paths"}, {snapshots, "snapshot-paths", ""},
	{macros, "macro-paths", ""}, {tests, "test-paths", ""}, {analyses, "analysis-paths", ""},
}

// project is a folder with a dbt_project.yml. It is safe for concurrent use.
type project struct {
	files       *host.Project
	root        string
	projectYAML *jinja.Dict
	// target is the profile's output, with its name. It is empty when the repository holds no profile.
	target *jinja.Dict
	// adapter is empty when nothing names one.
	adapter string
	index   func() *index
}

// node is a file in one of a project's folders.
type node struct {
	file, kind string
	// path holds the folders below that of its kind, and then its name.
	path []string
}

func (n node) name() string { return n.path[len(n.path)-1] }

// index is what a project's files define.
type index struct {
	nodes  map[string]node
	macros map[string]jinja.Value
	// properties holds what the .yml files say of each node, and sources the same for each source.
	properties map[string]jinja.Value
	sources    map[[2]string]sourceTable
}

type sourceTable struct{ source, table jinja.Value }

// projectAt returns the project that a folder lies in, or nil.
func projectAt(files *host.Project, folder string) *project {
	type key string
	return host.Memo(files, key(folder), func() *project {
		if _, isRoot := files.Open(path.Join(folder, projectFile)); isRoot {
			p := &project{files: files, root: folder, projectYAML: readYAML(files, path.Join(folder, projectFile))}
			p.index = sync.OnceValue(p.buildIndex)
			p.target, p.adapter = p.findTarget()
			return p
		}
		if above := path.Dir(folder); above != folder {
			return projectAt(files, above)
		}
		return nil
	})
}

// nodeOf reports false for a file that dbt does not read.
func (p *project) nodeOf(file string) (node, bool) {
	for _, k := range folderKeys {
		folders := slices.Concat(asList(valueAt(p.projectYAML, k.key)), asList(valueAt(p.projectYAML, k.oldKey)))
		if len(folders) == 0 {
			folders = append(folders, jinja.NewString(k.kind))
		}
		for _, folder := range folders {
			if below, ok := strings.CutPrefix(file, path.Join(p.root, textAt(folder))+"/"); ok {
				return node{file, k.kind, strings.Split(strings.TrimSuffix(below, path.Ext(below)), "/")}, true
			}
		}
	}
	return node{}, false
}

func (p *project) buildIndex() *index {
	x := &index{map[string]node{}, map[string]jinja.Value{}, map[string]jinja.Value{}, map[[2]string]sourceTable{}}
	for _, file := range p.files.Below(p.root) {
		n, ok := p.nodeOf(file)
		switch extension := strings.ToLower(path.Ext(file)); {
		case !ok:
		case extension == ".yml" || extension == ".yaml":
			x.addProperties(readYAML(p.files, file))
		case n.kind == macros && extension == ".sql":
			if template := jinja.Open(p.files, file); template != nil {
				maps.Copy(x.macros, template.Macros())
			}
		case n.kind == seeds && extension == ".csv", (n.kind == models || n.kind == snapshots) && extension == ".sql":
			x.nodes[n.name()] = n
		}
	}
	return x
}

func (x *index) addProperties(file *jinja.Dict) {
	for _, kind := range []string{models, seeds, snapshots} {
		for _, entry := range asList(valueAt(file, kind)) {
			x.properties[textAt(entry, "name")] = entry
		}
	}
	for _, source := range asList(valueAt(file, "sources")) {
		for _, table := range asList(valueAt(source, "tables")) {
			x.sources[[2]string{textAt(source, "name"), textAt(table, "name")}] = sourceTable{source, table}
		}
	}
}
