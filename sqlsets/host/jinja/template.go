// Package jinja renders as much of a template as its project's files decide: includes, macros, and
// logic on known values. What only a run knows stays in the output as Jinja, and package sqlsets then follows
// its branches. Existing Jinja libraries can neither leave parts unrendered nor say where their output was written.
package jinja

import (
	"slices"

	"hadvise/sqlsets/host"
	"hadvise/sqlsets/source"
)

// Template is a parsed file. It is immutable.
type Template struct {
	file host.File
	body []*statement
}

// statement is a chunk, or a block with all its parts.
type statement struct {
	chunk
	// names are those that it binds: a loop's variables, a macro's name, or the target of a set.
	names []string
	// value is what it prints, assigns, calls, loops over or includes.
	value *expression
	// parameters are a macro's, or the imported names. A keyword is the name that gets the expression's value.
	parameters []*expression
	// parts are the bodies of a block: one, and one more for each elif and else.
	parts []part
	// end is the tag that closes a block.
	end source.Span
}

type part struct {
	tag source.Span
	// condition is that of an if or an elif, or the filter of a loop. It may be nil.
	condition *expression
	body      []*statement
}

// Parse reads a template. An expression that it cannot read is no error, and has an unknown value.
func Parse(file host.File) (*Template, *Error) {
	chunks, err := scan(file.Text)
	if err != nil {
		return nil, err
	}
	p := parser{rest: chunks}
	body := p.body(0)
	if p.err == nil && len(p.rest) > 0 {
		p.fail(p.rest[0], reasonUnknownTag)
	}
	if p.err != nil {
		return nil, p.err
	}
	return &Template{file, body}, nil
}

// Open returns the template in a file of the project, or nil if there is none that can be read.
func Open(project *host.Project, name string) *Template {
	type key string
	return host.Memo(project, key(name), func() *Template {
		file, ok := project.Open(name)
		if !ok {
			return nil
		}
		template, _ := Parse(file)
		return template
	})
}

// Macros returns the macros that a template defines outside any block.
func (t *Template) Macros() map[string]Value {
	macros := map[string]Value{}
	for _, s := range t.body {
		if s.name() == "macro" {
			macros[s.names[0]] = &macro{s, t.file, nil}
		}
	}
	return macros
}

// The tags that hadvise knows. snapshot, test, materialization and docs are dbt's.
var (
	blockTags  = []string{"if", "for", "macro", "call", "block", "with", "snapshot", "test", "materialization", "docs"}
	simpleTags = []string{"set", "do", "include", "import", "from", "break", "continue"}
)

type parser struct {
	rest []chunk
	err  *Error
}

const reasonUnknownTag = "hadvise does not know this Jinja tag, or it closes no block; check its name and the blocks above it"

func (p *parser) fail(at chunk, reason string) {
	if p.err == nil {
		p.err = &Error{at.span, reason}
	}
}

// body reads up to a tag that starts no statement.
func (p *parser) body(depth int) (body []*statement) {
	for len(p.rest) > 0 && p.err == nil {
		s := &statement{chunk: p.rest[0]}
		isBlock := slices.Contains(blockTags, s.name())
		if s.kind == tagChunk && !isBlock && !slices.Contains(simpleTags, s.name()) {
			break
		}
		p.rest, body = p.rest[1:], append(body, s)
		condition := s.readHead()
		if isBlock || s.name() == "set" && s.value == nil {
			p.readParts(s, condition, depth)
		}
	}
	return body
}

func (p *parser) readParts(s *statement, condition *expression, depth int) {
	if depth == maxNesting {
		p.fail(s.chunk, "its Jinja blocks nest deeper than hadvise's limit; check the rendered SQL instead")
	}
	for tag := s.chunk; p.err == nil; {
		s.parts = append(s.parts, part{tag.span, condition, p.body(depth + 1)})
		if len(p.rest) == 0 {
			p.fail(s.chunk, "a Jinja block is never closed; add its end tag")
			return
		}
		tag, p.rest, condition = p.rest[0], p.rest[1:], nil
		switch name := tag.name(); {
		case name == "end"+s.name():
			s.end = tag.span
			return
		case name == "elif" && s.name() == "if":
			condition = tag.arguments().parseAll()
		case name != "else" || s.name() != "if" && s.name() != "for":
			p.fail(tag, reasonUnknownTag)
		}
	}
}

// arguments returns the words after a tag's name.
func (c chunk) arguments() *tagParser { return &tagParser{rest: c.words[1:], end: c.words[0].span.End} }

// readHead reads the statement's first tag, and returns the condition in it.
func (s *statement) readHead() (condition *expression) {
	switch s.kind {
	case textChunk, commentChunk:
		return nil
	case outputChunk:
		s.value = (&tagParser{rest: s.words, end: s.span.Start}).parseAll()
		return nil
	}
	switch w := s.arguments(); s.name() {
	case "if":
		return w.parseAll()
	case "for":
		s.names = w.namesUntil("in")
		if s.value = w.binary(0); w.take("if") {
			return w.parseAll()
		}
		if w.failed {
			s.value = s.arguments().parseAll()
		}
	case "set":
		isAssignment := slices.ContainsFunc(s.words, func(w word) bool { return w.text == "=" })
		if s.names = w.namesUntil("="); isAssignment {
			s.value = w.parseAll()
		}
	case "macro":
		s.names = []string{w.next().text}
		w.expect("(")
		s.parameters = w.items(")")
	case "with":
		s.parameters = w.items("")
	case "include", "import", "from":
		s.readImport(w)
	default:
		s.value = w.parseAll()
	}
	return nil
}

// namesUntil reads the targets of a set or a for. An attribute stays in its name: "ns.total".
func (p *tagParser) namesUntil(end string) []string {
	names := []string{""}
	for p.peek() != "" && p.peek() != "|" && !p.take(end) {
		switch text := p.next().text; text {
		case ",":
			names = append(names, "")
		case "(", ")":
		default:
			names[len(names)-1] += text
		}
	}
	return names
}

func (s *statement) readImport(w *tagParser) {
	if s.value = w.expression(); w.failed {
		s.value = s.arguments().parseAll()
	}
	if w.take("as") {
		s.names = []string{w.next().text}
	}
	for more := w.take("import"); more; more = w.take(",") {
		name := w.primary()
		if name.keyword = name.text; w.take("as") {
			name.keyword = w.next().text
		}
		s.parameters = append(s.parameters, name)
	}
}
