package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hadvise/sqlsets/host"
	"hadvise/sqlsets/source"
)

// comments returns the script's comments that hold the word "hadvise".
func (s *script) comments() (comments []host.Comment) {
	covers := map[syntax.Pos]source.Span{}
	note := func(node syntax.Node, end syntax.Pos, attached []syntax.Comment) {
		for _, c := range attached {
			covers[c.Hash] = s.spanOf(node).Join(source.Span{Start: s.offset(end), End: s.offset(end)})
		}
	}
	syntax.Walk(s.tree, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Stmt:
			note(node, node.End(), node.Comments)
			for _, redirect := range node.Redirs {
				if redirect.Hdoc != nil {
					note(node, redirect.Hdoc.End(), node.Comments)
				}
			}
		case *syntax.CaseItem:
			note(node, node.End(), node.Comments)
		case *syntax.Comment:
			if strings.Contains(node.Text, "hadvise") {
				start := s.offset(node.Hash)
				comments = append(comments, host.Comment{Span: source.Span{Start: start, End: min(start+1+len(node.Text), len(s.masked))}, Covers: covers[node.Hash]})
			}
		}
		return true
	})
	return comments
}
