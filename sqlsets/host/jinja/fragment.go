package jinja

import (
	"slices"
	"strings"

	"hadvise/sqlsets"
	"hadvise/sqlsets/host"
	"hadvise/sqlsets/source"
	"hadvise/sqlsets/token"
)

// isIncludedFragment reports a file that starts in the middle of a statement, and that another file includes.
func isIncludedFragment(file host.File) bool {
	if !host.IsScriptName(file.Name) || !startsMidway(file) {
		return false
	}
	type key struct{}
	return host.Memo(file.Project, key{}, func() map[string]bool { return includedFiles(file.Project) })[file.Name]
}

// startsMidway reports a file that starts with a clause, a list of columns or a condition.
func startsMidway(file host.File) bool {
	const enough = 1000 // The first two words decide, so the lexer needs only the start.
	isFirst := true
	for t := range sqlsets.Tokens(source.NewFile("", file.Text[:min(len(file.Text), enough)])) {
		switch {
		case t.Kind == token.Tag:
		case !isFirst:
			return t.Text == "," || t.Text == "." || t.Text == "=" || t.Word == "as"
		case t.Text == "," || slices.Contains(clauseWords, t.Word):
			return true
		default:
			isFirst = false
		}
	}
	return false
}

var clauseWords = []string{
	"where", "and", "or", "on", "join", "left", "right", "full", "inner", "cross", "lateral", "group", "having", "order", "sort",
	"distribute", "cluster", "limit", "union", "case", "when", "partition", "partitioned", "row", "stored", "tblproperties",
}

func includedFiles(project *host.Project) map[string]bool {
	included := map[string]bool{}
	for _, name := range project.Below(".") {
		if !host.IsScriptName(name) {
			continue
		}
		file, ok := project.Open(name)
		if !ok || !strings.Contains(file.Text, "include") {
			continue
		}
		chunks, _ := scan(file.Text)
		for _, c := range chunks {
			if c.name() == "include" && len(c.words) > 1 {
				found, _ := project.Find(name, strings.Trim(c.words[1].text, `'"`))
				included[found] = true
			}
		}
	}
	return included
}
