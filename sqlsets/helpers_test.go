package sqlsets_test

import (
	"path/filepath"
	"strings"
	"testing"

	"hadvise/sqlsets"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/fixture"
	"hadvise/sqlsets/source"
)

type values map[string]string

func readFile(file *source.File, known values) []*sqlsets.Statement {
	lookup := func(name string) (string, bool) {
		value, ok := known[name]
		return value, ok
	}
	var statements []*sqlsets.Statement
	reader := sqlsets.NewReader(file)
	for s, ok := reader.Next(lookup); ok; s, ok = reader.Next(lookup) {
		statements = append(statements, s)
	}
	return statements
}

func read(text string, known values) []*sqlsets.Statement {
	return readFile(source.NewFile("script.hql", text), known)
}

// only reads a script of one valid statement.
func only(t *testing.T, text string, known values) *sqlsets.Statement {
	t.Helper()
	statements := read(text, known)
	if len(statements) != 1 {
		t.Fatalf("%.200q has %d statements, want 1", text, len(statements))
	}
	if err := statements[0].Err; err != nil {
		t.Fatalf("%.200q: %s, at %.20q", text, err.Message, text[err.Span.Start:])
	}
	checkSpans(t, text, statements)
	return statements[0]
}

// all returns the nodes of one type in a tree, parents first.
func all[N ast.Node](root ast.Node) []N {
	var found []N
	ast.Inspect(root, func(node ast.Node) bool {
		if n, ok := node.(N); ok {
			found = append(found, n)
		}
		return true
	})
	return found
}

func slice(text string, span source.Span) string { return text[span.Start:span.End] }

func corpusFiles(tb testing.TB, folders ...string) []string {
	var paths []string
	for _, folder := range folders {
		matches, err := filepath.Glob(filepath.Join(fixture.Shared(tb, "corpus/"+folder), "*.q"))
		if err != nil || len(matches) == 0 {
			tb.Fatalf("no scripts in %s: %v", folder, err)
		}
		paths = append(paths, matches...)
	}
	return paths
}

// edgeCases returns the statements of syntax.hql, which has one on each line.
func edgeCases(tb testing.TB) []string {
	var statements []string
	for line := range strings.Lines(fixture.Read(tb, fixture.Path("oracle/parser/syntax.hql"))) {
		if sql, ok := strings.CutSuffix(strings.TrimSpace(line), ";"); ok {
			statements = append(statements, sql)
		}
	}
	return statements
}

// checkSpans checks that statements follow each other, and that every span lies in its parent's.
func checkSpans(t *testing.T, text string, statements []*sqlsets.Statement) {
	t.Helper()
	inside := func(outer, inner source.Span, what any) {
		if inner.Start > inner.End || !outer.Contains(inner) {
			t.Fatalf("%T at %v is outside %v in %.400q", what, inner, outer, text[min(outer.Start, len(text)):])
		}
	}
	var check func(outer source.Span, node ast.Node)
	check = func(outer source.Span, node ast.Node) {
		inside(outer, node.Span(), node)
		ast.Children(node, func(child ast.Node) { check(node.Span(), child) })
	}
	whole, end := source.Span{End: len(text)}, 0
	for _, s := range statements {
		inside(source.Span{Start: end, End: len(text)}, source.Span{Start: s.Span.Start, End: s.End}, s)
		inside(source.Span{End: s.End}, s.Span, s)
		end = s.End
		switch {
		case (s.Node == nil) == (s.Err == nil):
			t.Fatalf("node %v with error %v in %.400q", s.Node, s.Err, text)
		case s.Err != nil:
			inside(s.Span, s.Err.Span, s.Err)
		default:
			check(s.Span, s.Node)
		}
		for _, comment := range s.Comments {
			inside(whole, comment.Span, comment)
		}
		for _, use := range s.Variables {
			inside(s.Span, use.Span, use)
		}
		for _, feature := range s.Features {
			inside(whole, feature.Span, feature)
		}
	}
}
