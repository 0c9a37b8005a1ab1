package python

import (
	"slices"
	"strings"
	"sync"

	"hadvise/sqlsets/clue"
	"hadvise/sqlsets/host"
)

// The groups of clues.
const (
	// clientClue names a client for Hive. hiveClue may also be the end of "archive" or "graphql".
	clientClue = 1 << iota
	hiveClue
	hiveQLClue
	sqlClue
)

var clues = sync.OnceValue(func() *clue.Set {
	return clue.NewSet(
		[]string{"beeline", "pyhs2", "impala.dbapi"},
		[]string{"hive", "hql"},
		[]string{"overwrite table", "overwrite directory", "overwrite local", "insert overwrite", "into table", "stored as", "partitioned by",
			"lateral view", "row format", "external table", "distribute by", "msck repair", "set mapred"},
		[]string{"select ", "select\n", "select\r", "insert into", "create table", "alter table", "drop table"})
})

// mayHoldHiveQL is the quick test that spares nearly every file from being parsed.
func mayHoldHiveQL(file host.File) bool {
	found := clues().Find(file.Text)
	switch {
	case mentionsHive(file.Text, found):
		return true
	case found&(hiveQLClue|sqlClue) == 0 || !holdsQuery(file.Text):
		return false
	}
	return found&hiveQLClue != 0 || importsHive(file, 2) || importedByHive(file)
}

// mentionsHive reports whether text names Hive or one of its clients. found holds the text's groups of clues.
func mentionsHive(text string, found uint64) bool {
	return found&clientClue != 0 || found&hiveClue != 0 && (host.MentionsHive(text) || host.MentionsHQL(text))
}

func containsAny(s string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(s, part) })
}

// usesHive reports a file whose code names Hive. Comments and docstrings do not count.
func usesHive(project *host.Project, name string) bool {
	type mentions string
	return host.Memo(project, mentions(name), func() bool {
		file, ok := project.Open(name)
		if !ok || !mentionsHive(file.Text, clues().Find(file.Text)) {
			return false
		}
		p := parsedModule(project, name)
		return p != nil && hintsOf(p).hive
	})
}

// importsHive reports whether a file imports a module of the project that uses Hive, through at most some steps.
func importsHive(file host.File, steps int) bool {
	type reach struct {
		name  string
		steps int
	}
	for dotted := range importedNames(file.Text) {
		name, ok := resolve(file, dotted)
		if ok && (usesHive(file.Project, name) || steps > 1 && host.Memo(file.Project, reach{name, steps}, func() bool {
			imported, ok := file.Project.Open(name)
			return ok && importsHive(imported, steps-1)
		})) {
			return true
		}
	}
	return false
}

// importedByHive reports whether a file that uses Hive imports this one. The search is costly, so it is made only
// for a file without imports, as a module of queries is.
func importedByHive(file host.File) bool {
	for range importedNames(file.Text) {
		return false
	}
	return slices.ContainsFunc(importersOf(file), func(name string) bool { return usesHive(file.Project, name) })
}
