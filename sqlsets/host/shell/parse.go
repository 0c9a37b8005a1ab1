package shell

import (
	"errors"
	"io"
	"runtime"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hadvise/sqlsets/host"
	"hadvise/sqlsets/source"
)

// The limits on parsing one script.
const (
	// maxRepairs is how many syntax errors repair may mend.
	maxRepairs = 30
	// maxParserFrames keeps the parser, which has no limit on nesting, from running out of stack.
	maxParserFrames = 8000
)

// script is a file, or the text of an eval, that has been parsed.
type script struct {
	text host.Text
	// masked is the text with underscores for its holes. The tree's places are offsets in both.
	masked string
	// name is the Name of the project's file in which it is written.
	name string
	tree *syntax.File
	// stop is the offset of the first command that does not parse, or -1. A shell too runs only the commands before
	// it.
	stop int
}

func parse(text host.Text, name string) *script {
	s := &script{text: text, masked: text.Masked(), name: name, tree: &syntax.File{}}
	if text.Len() > host.MaxText || text.TooLong() {
		return s
	}
	input := forParser(s.masked)
	parser := syntax.NewParser(syntax.KeepComments(true))
	for repairs := 0; ; repairs++ {
		tree, err := parser.Parse(&shallowReader{rest: input}, "")
		if err == nil {
			s.tree, s.stop = tree, -1
			return s
		}
		var mended bool
		if input, mended = repair(input, err); !mended || repairs == maxRepairs {
			break
		}
	}
	for stmt, err := range parser.StmtsSeq(&shallowReader{rest: input}) {
		if err == nil {
			s.tree.Stmts, s.stop = append(s.tree.Stmts, stmt), s.offset(stmt.End())
		}
	}
	s.stop = len(s.masked) - len(strings.TrimLeft(s.masked[s.stop:], blanks))
	return s
}

// shallowReader feeds the parser, and fails once the parser's stack is too deep.
type shallowReader struct {
	rest  []byte
	begun bool
}

func (r *shallowReader) Read(into []byte) (int, error) {
	if len(r.rest) == 0 {
		return 0, io.EOF
	}
	if r.begun && runtime.Callers(maxParserFrames, make([]uintptr, 1)) > 0 {
		return 0, errors.New("nested too deeply")
	}
	n := copy(into, r.rest)
	r.rest, r.begun = r.rest[n:], true
	return n, nil
}

func (s *script) offset(at syntax.Pos) int { return min(int(at.Offset()), len(s.masked)) }

func (s *script) spanOf(node syntax.Node) source.Span {
	start := s.offset(node.Pos())
	if short, ok := node.(*syntax.ParamExp); ok && short.Short && short.Param != nil {
		// The parser's own end takes in a carriage return or an escaped line end.
		return source.Span{Start: start, End: min(start+1+len(short.Param.Value), len(s.masked))}
	}
	return source.Span{Start: start, End: max(start, s.offset(node.End()))}
}

// at returns where a node is written.
func (s *script) at(node syntax.Node) source.Location { return s.text.Where(s.spanOf(node)) }

func (s *script) written(node syntax.Node) string {
	span := s.spanOf(node)
	return s.masked[span.Start:span.End]
}
