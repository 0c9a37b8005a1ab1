package python

import (
	"iter"
	"slices"
	"strings"
	"sync"

	"hadvise/sqlsets/clue"
	"hadvise/sqlsets/host"
	"hadvise/sqlsets/source"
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

// openings maps the first word of each statement to the second words that may follow it. Nil allows any.
var openings = map[string][]string{
	"select": nil, "from": nil, "with": nil, "use": nil, "set": nil, "msck": nil, "describe": nil, "desc": nil, "explain": nil, "update": nil,
	"insert": {"into", "overwrite"}, "merge": {"into"}, "delete": {"from"}, "load": {"data"}, "analyze": {"table"}, "truncate": {"table"},
	"create": {"table", "external", "temporary", "view", "database", "schema", "or", "function", "materialized", "transactional"},
	"drop":   {"table", "view", "database", "schema", "function", "temporary"}, "alter": {"table", "view", "database"},
	"add": {"jar", "file", "jars", "files", "archive"}, "show": {"tables", "partitions", "databases", "create", "columns"},
}

// statementStarts yields the code from each place where the first words of a statement follow a quote, a semicolon or a line end.
func statementStarts(code string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := range len(code) {
			rest, mayBeProse := code[at+1:], true
			switch code[at] {
			case '"', '\'', ';':
				mayBeProse = false
			case '\\':
				rest = code[at:]
			case '}', '\n':
			default:
				continue
			}
			if startsStatement(rest, mayBeProse) && !yield(rest) {
				return
			}
		}
	}
}

func holdsStatement(code string) bool {
	for range statementStarts(code) {
		return true
	}
	return false
}

// holdsQuery is stricter than holdsStatement, since a whole file has many sentences that start with "use" or
// "select".
func holdsQuery(code string) bool {
	const reach = 2000
	for start := range statementStarts(code) {
		first, rest := nextWord(start)
		if first = strings.ToLower(first); openings[first] != nil {
			return true
		}
		if first == "select" && containsAny(rest[:min(len(rest), reach)], "from ", "from\n", "from\r", "from\t", "FROM", "From ") {
			return true
		}
	}
	return false
}

// startsStatement reports whether code, with its escape sequences as written, starts with a statement. Where prose
// is likely, the first word alone is not enough.
func startsStatement(code string, mayBeProse bool) bool {
	const longest = 300
	first, rest := nextWord(code[:min(len(code), longest)])
	if len(first) < len("set") || len(first) > len("describe") || rest == "" || !strings.ContainsAny(rest[:1], " \t\r\n\\*") {
		return false
	}
	first = strings.ToLower(first)
	seconds, isOpening := openings[first]
	if !isOpening {
		return false
	}
	second, after := nextWord(rest)
	switch first {
	case "select":
		return true
	case "set":
		return strings.HasPrefix(after, ".") && strings.Contains(after, "=") || strings.HasPrefix(after, ":") && strings.HasPrefix(second, "hive")
	case "with":
		third, _ := nextWord(after)
		return strings.EqualFold(third, "as") && !mayBeProse
	case "from":
		return !mayBeProse && containsAny(strings.ToLower(rest), "insert", "select")
	}
	return seconds == nil && !mayBeProse || slices.Contains(seconds, strings.ToLower(second))
}

// nextWord skips white space, also where it is written as \n or \t, and returns the word after it.
func nextWord(code string) (word, rest string) {
	start := 0
	for start < len(code) && (code[start] <= ' ' || code[start] == '\\' || code[start] == '(') {
		if start++; code[start-1] == '\\' && start < len(code) && (code[start] == 'n' || code[start] == 't') {
			start++
		}
	}
	end := start
	for end < len(code) && host.IsNameByte(code[end]) {
		end++
	}
	return code[start:end], code[end:]
}
