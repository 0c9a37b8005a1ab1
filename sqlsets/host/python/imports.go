package python

import (
	"iter"
	"path"
	"slices"
	"strings"

	"hadvise/sqlsets/host"
	"hadvise/sqlsets/source"
)

// libraries are never looked for in the project, which may hold a copy or a file of the same name.
var libraries = strings.Fields(`os sys re io time datetime subprocess commands shlex pipes string textwrap inspect logging json copy
	collections argparse tempfile typing math random pathlib airflow luigi pyhive pyhs2 impala hive_service pandas sqlalchemy jinja2 pyspark`)

// resolve returns the Name of the file that an import means. A run's sys.path is unknown, so it takes the nearest
// file that fits.
func resolve(from host.File, dotted string) (string, bool) {
	relative := strings.TrimLeft(dotted, ".")
	dots := len(dotted) - len(relative)
	if top, _, _ := strings.Cut(dotted, "."); slices.Contains(libraries, top) {
		return "", false
	}
	stem := strings.ReplaceAll(relative, ".", "/")
	if dots > 0 {
		stem = path.Join(path.Dir(from.Name), strings.Repeat("../", dots-1), stem)
	}
	found, nearness, isTied := "", -1, false
	for _, name := range modulesNamed(from.Project, path.Base(stem)) {
		folder, fits := strings.CutSuffix(stemOf(name), stem)
		if !fits || folder != "" && !strings.HasSuffix(folder, "/") || name == from.Name {
			continue
		}
		if near := nearnessOf(folder, from.Name); near >= nearness {
			found, nearness, isTied = name, near, near == nearness
		}
	}
	return found, found != "" && !isTied
}

// nearnessOf scores a folder by the leading folders that it shares with a file. In a tie, a folder that holds the
// file wins.
func nearnessOf(folder, file string) int {
	same := 0
	for same < min(len(folder), len(file)) && folder[same] == file[same] {
		same++
	}
	nearness := 2 * strings.Count(folder[:same], "/")
	if same == len(folder) {
		nearness++
	}
	return nearness
}

// stemOf returns the path by which a file is imported.
func stemOf(name string) string {
	return strings.TrimSuffix(strings.TrimSuffix(name, ".py"), "/__init__")
}

// modulesNamed returns the modules and packages of the project whose last name is given.
func modulesNamed(project *host.Project, last string) []string {
	type modules struct{}
	return host.Memo(project, modules{}, func() map[string][]string {
		byName := map[string][]string{}
		for _, name := range project.Below(".") {
			if isPythonName(name) {
				last := path.Base(stemOf(name))
				byName[last] = append(byName[last], name)
			}
		}
		return byName
	})[last]
}

// importersOf returns the first few files that name a module on a line of imports. In a large project it looks only nearby.
func importersOf(file host.File) []string {
	const mostFiles = 2000
	folder := path.Dir(file.Name)
	for folder != path.Dir(folder) && len(file.Project.Below(path.Dir(folder))) <= mostFiles {
		folder = path.Dir(folder)
	}
	type importersIn string
	byWord := host.Memo(file.Project, importersIn(folder), func() map[string][]string {
		byWord := map[string][]string{}
		for _, name := range file.Project.Below(folder) {
			if !isPythonName(name) {
				continue
			}
			if other, ok := file.Project.Open(name); ok {
				for dotted := range importedNames(other.Text) {
					word := dotted[strings.LastIndexByte(dotted, '.')+1:]
					if names := byWord[word]; len(names) < maxModules && !slices.Contains(names, name) {
						byWord[word] = append(names, name)
					}
				}
			}
		}
		return byWord
	})
	return byWord[path.Base(stemOf(file.Name))]
}

// importedNames yields what may be a module on each line of imports, without parsing the file.
func importedNames(code string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.Lines(strings.TrimPrefix(code, source.BOM)) {
			if line = strings.TrimLeft(line, " \t"); !strings.HasPrefix(line, "import ") && !strings.HasPrefix(line, "from ") {
				continue
			}
			for _, dotted := range modulesOn(line) {
				if !yield(dotted) {
					return
				}
			}
		}
	}
}

func modulesOn(line string) (modules []string) {
	line, _, _ = strings.Cut(line, "#")
	from, names, isImport := strings.Cut(line, "import ")
	if from = strings.TrimSpace(strings.TrimPrefix(from, "from ")); !isImport {
		return nil
	}
	if from != "" {
		if modules = append(modules, from); !strings.HasSuffix(from, ".") {
			from += "."
		}
	}
	for name := range strings.SplitSeq(names, ",") {
		if name, _, _ = strings.Cut(strings.Trim(name, " ()\\*\r\n"), " "); name != "" {
			modules = append(modules, from+name)
		}
	}
	return modules
}
