package lsp

import (
	"iter"
	"slices"
	"strings"

	"hadvise/advisor"
	"hadvise/sqlsets/source"
	"hadvise/sqlsets/token"
)

const (
	// maxTriedIgnores is how many findings of one request get an ignore comment in a host file. Each costs an
	// analysis.
	maxTriedIgnores = 5
	// commandReach is how many lines above its HiveQL a host's command may start.
	commandReach = 4
)

// ignoreEdits yields an edit that adds an ignore comment for each finding, once for each rule and statement.
func ignoreEdits(result *advisor.Result, findings []*advisor.Finding) iter.Seq2[*advisor.Finding, source.Edit] {
	type ruleOn struct {
		rule      string
		statement *advisor.Statement
	}
	return func(yield func(*advisor.Finding, source.Edit) bool) {
		seen := map[ruleOn]bool{}
		for _, f := range findings {
			on := ruleOn{f.Rule, result.StatementOf(f)}
			if on.statement == nil || seen[on] || f.Rule == advisor.InternalError.ID || f.Rule == advisor.UnusedIgnore.ID {
				continue
			}
			seen[on] = true
			edit, works := sqlComment(result.File, on.statement.Span.Start, f.Rule), true
			if result.File.Embedded != nil {
				if len(seen) > maxTriedIgnores {
					return
				}
				edit, works = commentInHost(result, on.statement, f)
			}
			if works && !yield(f, edit) {
				return
			}
		}
	}
}

// sqlComment puts the comment on a line of its own, since Hive's older clients strip no other comment before a
// set.
func sqlComment(file *source.File, statementStart int, rule string) source.Edit {
	comment := "-- hadvise: ignore " + rule + file.LineEnd()
	if token.StartsLine(file.Text, statementStart) {
		return source.Insert(file.Line(file.LineOf(statementStart)).Start, comment)
	}
	return source.Insert(statementStart, file.LineEnd()+comment)
}

// commentInHost tries the likely comments in a host file or template, and returns the first that silences the
// finding and changes nothing else.
func commentInHost(result *advisor.Result, in *advisor.Statement, f *advisor.Finding) (source.Edit, bool) {
	file := result.File
	candidates := []source.Edit{sqlComment(file, in.Span.Start, f.Rule)}
	if result.Host {
		candidates = hostComments(file, in, f.Rule)
	}
	for _, edit := range candidates {
		after := result.Again(file.Apply(file.Whole(), []source.Edit{edit})).Beyond()
		if len(after.Findings) < len(result.Findings) && !after.Adds(result) && len(after.Statements) == len(result.Statements) &&
			(!result.Host || slices.Equal(hiveQLOf(after.File), hiveQLOf(file))) {
			return edit, true
		}
	}
	return source.Edit{}, false
}

// hostComments returns comments in the host's own language, on the lines where the statement's command may start.
func hostComments(file *source.File, in *advisor.Statement, rule string) (edits []source.Edit) {
	comment := "# hadvise: ignore " + rule
	if strings.HasSuffix(strings.ToLower(file.Path), ".xml") {
		comment = "<!-- hadvise: ignore " + rule + " -->"
	}
	start := in.Span.Start
	for _, text := range file.Embedded.Texts {
		if written := text.Written(text.Whole()).Span; written.Contains(in.Span) {
			start = min(start, written.Start)
		}
	}
	for line := file.LineOf(start); line > 0 && len(edits) < commandReach; line-- {
		at := file.Line(line)
		if line > 1 && strings.HasSuffix(file.Slice(file.Line(line-1)), `\`) || strings.HasPrefix(file.Slice(at), "#!") {
			continue
		}
		edits = append(edits, source.Insert(at.Start, file.Indent(at.End)+comment+file.LineEnd()))
	}
	return edits
}

func hiveQLOf(host *source.File) (texts []string) {
	if host.Embedded != nil {
		for _, text := range host.Embedded.Texts {
			texts = append(texts, text.Text)
		}
	}
	return texts
}
