package survey

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// includePatterns returns patterns for the HiveQL in files that a run would not open.
// If all the files of an extension hold HiveQL, one pattern stands for them.
func includePatterns(files []file) (patterns []string) {
	total, scripts := map[string]int{}, map[string][]string{}
	for _, f := range files {
		if f.result != nil {
			continue
		}
		extension := path.Ext(f.name)
		if total[extension]++; f.isHive {
			scripts[extension] = append(scripts[extension], f.name)
		}
	}
	for _, extension := range slices.Sorted(maps.Keys(scripts)) {
		if extension != "" && len(scripts[extension]) == total[extension] {
			patterns = append(patterns, "*"+literalPattern(extension))
			continue
		}
		for _, name := range scripts[extension] {
			patterns = append(patterns, "/"+literalPattern(name))
		}
	}
	return patterns
}

// engineFolders are the names that people give the folders of other databases' SQL.
var engineFolders = []string{"mysql", "mariadb", "postgres", "postgresql", "oracle", "sqlserver", "mssql", "sqlite", "clickhouse", "impala", "presto", "trino", "drill"}

// contents sums up the files at any depth in a folder.
type contents struct {
	hasHive, hasOtherSQL bool
	checked, skipped     int
}

// excludePatterns returns patterns for the topmost folders that belong to another database.
// The plain SQL in such a folder is most likely that database's too, and would get false errors.
func excludePatterns(files []file) (patterns []string) {
	folders := map[string]contents{}
	for _, f := range files {
		for folder := path.Dir(f.name); folder != "." && (f.result != nil || f.isHive); folder = path.Dir(folder) {
			folders[folder] = folders[folder].with(f)
		}
	}
	covered := map[string]bool{}
	for _, folder := range slices.Sorted(maps.Keys(folders)) { // A folder sorts before those inside it.
		if covered[folder] = covered[path.Dir(folder)]; !covered[folder] && folders[folder].isOtherDatabase(path.Base(folder)) {
			covered[folder], patterns = true, append(patterns, "/"+literalPattern(folder)+"/")
		}
	}
	return patterns
}

func (c contents) with(f file) contents {
	if f.isOtherSQL() {
		c.hasOtherSQL = true
	} else if f.isHive {
		c.hasHive = true
	}
	if f.result != nil && f.result.Skipped != "" {
		c.skipped++
	} else if f.result != nil {
		c.checked++
	}
	return c
}

// isOtherDatabase reports a folder with no sure HiveQL that bears another database's name or holds its SQL.
// In the second case at least half its scripts must be skipped, so that one stray file does not exclude the rest.
func (c contents) isOtherDatabase(name string) bool {
	return !c.hasHive && (slices.Contains(engineFolders, strings.ToLower(name)) || c.hasOtherSQL && c.skipped >= c.checked)
}

var wildcards = strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`)

// literalPattern returns the pattern that matches only the given name.
func literalPattern(name string) string { return wildcards.Replace(name) }
