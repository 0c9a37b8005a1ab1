package markup

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

func parse(markdown string) ast.Node {
	return goldmark.New(goldmark.WithExtensions(extension.GFM)).Parser().Parse(text.NewReader([]byte(markdown)))
}

func awkward(random *rand.Rand) string {
	pieces := []string{
		"`", "```", "@name", "#1", "<b>", "<!--", "-->", "\n", "\r", " ", " ", " ", "*", "_", "a", "b_c", "~~", "\\", "|", ".", ",",
		"[x](y)", "![x]", "&amp;", "https://example.com", "www.example.com", "::error::", ":smile:", "/merge", "$x$", "é", "5%",
	}
	var text strings.Builder
	for range random.IntN(12) {
		text.WriteString(pieces[random.IntN(len(pieces))])
	}
	return text.String()
}

func TestTextRendersAsItself(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		prose := awkward(random)
		markdown := "Note " + Text(prose)
		var shown strings.Builder
		_ = ast.Walk(parse(markdown), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
			switch node := node.(type) {
			case *ast.Document, *ast.Paragraph, *ast.CodeSpan:
			case *ast.Text:
				part := string(node.Value([]byte(markdown)))
				if node.Parent().Kind() != ast.KindCodeSpan && strings.ContainsAny(part, "@#<&$\\/") {
					t.Fatalf("%q leaves %q outside code", markdown, part)
				}
				if entering {
					shown.WriteString(part)
				}
			default:
				t.Fatalf("%q holds a %s", markdown, node.Kind())
			}
			return ast.WalkContinue, nil
		})
		if want := strings.Join(strings.Fields("Note "+prose), " "); strings.TrimSpace(shown.String()) != want {
			t.Fatalf("%q shows as %q, want %q", markdown, shown.String(), want)
		}
	}
}

func TestOrdinaryProseIsUnchanged(t *testing.T) {
	prose := "Each of 2,280 mappers (90%) writes to by_day: set hive.merge.mapfiles=true; it's cheap."
	if got := Text(prose); got != prose {
		t.Errorf("got %q", got)
	}
}

func TestFenceCannotBeClosed(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		lines := awkward(random) + "\n"
		if !Inert(lines) {
			continue
		}
		markdown := Fence("suggestion", lines) + "after"
		document := parse(markdown)
		if got := string(document.FirstChild().Lines().Value([]byte(markdown))); got != lines || document.ChildCount() != 2 {
			t.Fatalf("%q holds %q", markdown, got)
		}
	}
}

func TestInert(t *testing.T) {
	for lines, want := range map[string]bool{
		"SELECT a\n\t/ b;\n/* c */\n": true, "a::int\n": true,
		"a\n/merge\n": false, "a\n  ::error::x\n": false, "a ##[error]x\n": false, "\xe9\n": false, "a\x1b[0m\n": false,
	} {
		if Inert(lines) != want {
			t.Errorf("Inert(%q) = %t", lines, !want)
		}
	}
}
