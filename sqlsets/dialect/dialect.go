// Package dialect decides whether a file is HiveQL, from its extension, its tokens and its statements.
package dialect

import (
	"path/filepath"
	"slices"
	"strings"

	"hadvise/sqlsets"
	"hadvise/sqlsets/internal/tidb"
	"hadvise/sqlsets/source"
	"hadvise/sqlsets/token"
)

var hiveExtensions = []string{".hql", ".q", ".hive"}

// NotHiveQL ends the reason for a file that is in some other language.
const NotHiveQL = ", not HiveQL"

// slipsForDialect is how many slips make a file another engine's. Two are enough if they differ. A slip is
// another engine's syntax that people also write for Hive by mistake, such as ::.
const slipsForDialect = 3

// Skip returns the reason why a file is not analysed, or "" if it is HiveQL.
// included says that the project's config lists the file as HiveQL.
func Skip(file *source.File, included bool) string {
	if kind := hostOrLog(file); kind == aLog {
		return kind
	} else if kind != "" {
		return kind + NotHiveQL
	}
	if included || slices.Contains(hiveExtensions, strings.ToLower(filepath.Ext(file.Path))) {
		return ""
	}
	return string(source.Once(file, func() reason { return reason(skipByContent(file)) }))
}

// reason is why the statements of a file get it skipped, or "".
type reason string

func skipByContent(file *source.File) string {
	seen := survey(file)
	if seen.showsHive() {
		return ""
	}
	engine, anyAccepted := otherEngine(file, seen.hadoop, seen.names)
	switch {
	case engine != "":
		return engine + NotHiveQL
	case !anyAccepted && !seen.sql:
		return "no SQL"
	}
	return ""
}

// Engine names the engine whose syntax a statement has, when Hive rejects it. For any other, it returns "".
func Engine(file *source.File, s *sqlsets.Statement) string {
	if found := syntaxIn(file, s, false); len(found) > 0 && found[0].slip == "" {
		return found[0].engine.name
	}
	return ""
}

// evidence is what a file's tokens show, before any statement is parsed.
type evidence struct {
	// hive is a sign of Hive itself, and hadoop a clause that Spark or Impala took over from Hive.
	hive, hadoop bool
	// hadoopEngine is syntax that may be such an engine's own, if Hive rejects it.
	hadoopEngine bool
	sql          bool
	// names are the first few uses of other engines' functions and tables.
	names []syntax
}

// showsHive reports a sign of Hive, or a Hadoop clause with nothing that points to Spark or Impala.
func (e *evidence) showsHive() bool { return e.hive || e.hadoop && !e.hadoopEngine }

// note adds what one statement's words show.
func (e *evidence) note(words []word) {
	for sign := range signs().find(words) {
		e.hive, e.hadoop = e.hive || !sign.shared, true
	}
	for found := range syntaxes().find(words) {
		e.hadoopEngine = e.hadoopEngine || found.engine.hadoop
	}
	for found := range foreignNames().find(words) {
		if len(e.names) < slipsForDialect {
			e.names = append(e.names, found)
		}
	}
}

func survey(file *source.File) (seen evidence) {
	var words []word
	last, firstLineEnd := token.Token{}, -1
	for t := range sqlsets.Tokens(file) {
		if firstLineEnd < 0 {
			firstLineEnd = t.Span.Start + len(lineAt(file.Text, t.Span.Start))
		}
		w := wordOf(file, &t, len(words) == 0)
		w.marks |= fails // for all we know yet
		seen.sql = seen.sql || w.marks&(startsLine|startsStatement) != 0 && isVerb(t.Word) ||
			t.Span.Start < firstLineEnd && (t.Word == "from" || t.Word == "table")
		if last = t; t.Kind != token.Semicolon {
			words = append(words, w)
		}
		if t.Kind == token.Semicolon || len(words) == mostWords {
			if seen.note(words); seen.hive {
				return seen
			}
			words = words[:0]
		}
	}
	seen.note(words)
	seen.sql = seen.sql || last.Kind == token.Semicolon || last.Kind == token.EOF
	return seen
}

// otherEngine parses a file until the statements that Hive rejects show its engine. It adds their slips to those given.
func otherEngine(file *source.File, onlyHadoop bool, slips []syntax) (engine string, anyAccepted bool) {
	reader := sqlsets.NewReader(file)
	for s, ok := reader.Next(nil); ok; s, ok = reader.Next(nil) {
		anyAccepted = anyAccepted || s.Err == nil
		for _, found := range syntaxIn(file, s, onlyHadoop) {
			if found.slip == "" {
				return found.engine.name, anyAccepted
			}
			slips = append(slips, found)
		}
	}
	if !onlyHadoop && (len(slips) >= slipsForDialect || len(slips) == 2 && slips[0] != slips[1]) {
		return slips[0].engine.name, anyAccepted
	}
	return "", anyAccepted
}

// syntaxIn returns the first certain syntax of another engine in a statement that Hive rejects, or else all its slips.
func syntaxIn(file *source.File, s *sqlsets.Statement, onlyHadoop bool) (slips []syntax) {
	if s.Err == nil || s.Err.PastLimit {
		return nil
	}
	words := wordsOf(file, s)
	for found := range syntaxes().find(words) {
		if found.slip != "" {
			slips = append(slips, found)
		} else if found.engine.hadoop || !onlyHadoop {
			return []syntax{found}
		}
	}
	if !onlyHadoop && len(words) > 0 && len(words) < mostWords && words[0].text == "create" && tidb.DefinesMySQLTable(file.Slice(s.Span)) {
		return []syntax{{engine: mySQL}}
	}
	return slips
}

// isVerb reports a word that starts a statement of most kinds of SQL.
func isVerb(word string) bool {
	switch word {
	case "select", "with", "insert", "from", "create", "drop", "alter", "truncate", "load", "analyze", "msck", "use",
		"set", "add", "explain", "show", "describe", "desc", "merge", "update", "delete", "grant", "revoke":
		return true
	}
	return false
}
