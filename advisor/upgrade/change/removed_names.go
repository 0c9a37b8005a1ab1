package change

import (
	"slices"
	"strings"

	"hadvise/advisor/analysis"
	"hadvise/advisor/hive"
	"hadvise/advisor/session"
	"hadvise/advisor/session/key"
	"hadvise/sqlsets"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
	"hadvise/sqlsets/token"
)

// reserves reports whether a cluster rejects a word as a bare name.
func reserves(s session.Session, word string) bool {
	release := behavesAs(s)
	if release == hive.V12 && s.Off("hive.support.sql11.reserved.keywords") {
		release = hive.V11
	}
	return sqlsets.ReservedIn(release, word)
}

func (s sides) checkReservedWords() {
	var words []string
	uses := map[string][]source.Span{}
	for t := range s.Tokens() {
		if t.Kind == token.Word && reserves(s.to, t.Word) && !reserves(s.from, t.Word) {
			uses[t.Word] = append(uses[t.Word], t.Span)
			if len(uses[t.Word]) == 1 {
				words = append(words, t.Word)
			}
		}
	}
	if len(words) == 0 {
		return
	}
	// The same word may also stand as a keyword, such as DATE in a cast.
	edges := map[int]bool{}
	ast.Inspect(s.Node, func(node ast.Node) bool {
		switch node.(type) {
		case *ast.Ident, *ast.TableName:
			edges[node.Span().Start], edges[node.Span().End] = true, true
		}
		return true
	})
	for _, word := range words {
		if names := slices.DeleteFunc(uses[word], func(at source.Span) bool { return !edges[at.Start] && !edges[at.End] }); len(names) > 0 {
			s.reportReserved(strings.ToUpper(word), names)
		}
	}
}

func (s sides) reportReserved(word string, names []source.Span) {
	option := analysis.Option{Title: "put backquotes around each " + s.File.Slice(names[0]), Safe: true}
	for _, name := range names {
		option.Edits = append(option.Edits, source.Replace(name, "`"+s.File.Slice(name)+"`"))
	}
	if strings.EqualFold(s.to.Get(key.QuotedIdentifiers).Value, "none") {
		option = option.Doubted("backquotes mark a regular expression while " + key.QuotedIdentifiers + " is none")
	}
	s.Report(analysis.Finding{
		Span: names[0], Subject: word, Cause: "a name that is now a reserved word: " + word, Options: []analysis.Option{option},
		Message: s.newName() + " reserves " + word + ", and rejects it as a name without backquotes. Quote it, or rename it.",
	})
}

// rejectsDottedNames holds for Cloudera's builds by its page "Handling table reference syntax".
func rejectsDottedNames(s session.Session) bool { return s.Version() >= hive.V40 || isClouderaHive3(s) }

func (s sides) checkDottedNames() {
	if !s.gains(rejectsDottedNames) {
		return
	}
	for _, node := range s.Nodes() {
		name, ok := node.(*ast.TableName)
		if !ok {
			continue
		}
		text := s.File.Slice(name.Span())
		dot := s.firstDot(name.Span())
		if dot < 0 || strings.Count(text, "`") != 2 || !strings.HasPrefix(text, "`") || !strings.HasSuffix(text, "`") {
			continue
		}
		at := name.Span().Start + dot
		s.Report(analysis.Finding{
			Span: name.Span(), Subject: name.String(), Cause: "a database and a table in one pair of backquotes",
			Message: s.newName() + " takes all that stands between backquotes for the table's name, and rejects the dot. Quote the two names apart.",
			Options: []analysis.Option{{
				Title: text[:dot] + "`.`" + text[dot+1:], Safe: true,
				Edits: []source.Edit{source.Replace(source.Span{Start: at, End: at + 1}, "`.`")},
			}},
		})
	}
}

// firstDot returns the offset in a span of the first dot that is not part of a variable's name, or -1.
func (s sides) firstDot(span source.Span) int {
	for offset, r := range s.File.Slice(span) {
		if at := span.Start + offset; r == '.' && !s.HasVariableIn(source.Span{Start: at, End: at + 1}) {
			return offset
		}
	}
	return -1
}
