// Package survey looks at a repository that has no config yet, and drafts one.
package survey

import (
	"path"
	"slices"
	"strings"

	"hadvise/advisor"
	"hadvise/sqlsets/source"
)

// Project is what a survey looks at. Its names are slash paths from the folder that gets the config.
type Project struct {
	// Names lists every file that git does not ignore.
	Names []string
	// Head returns the start of a file, or nil if it is no text.
	Head func(name string) *source.File
	// Results are those of a run with no config, by name.
	Results map[string]*advisor.Result
}

// Draft is the config that suits a project.
type Draft struct {
	Profile          Guess
	Include, Exclude []string
	// Site is a hive-site.xml in the project, or "".
	Site string
}

// Take surveys a project.
func Take(p Project) Draft {
	files := p.readFiles()
	draft := Draft{Profile: guessProfile(files), Include: includePatterns(files), Exclude: excludePatterns(files)}
	if i := slices.IndexFunc(p.Names, func(name string) bool { return strings.EqualFold(path.Base(name), "hive-site.xml") }); i >= 0 {
		draft.Site = p.Names[i]
	}
	return draft
}
