package jinja

import (
	"slices"
	"strings"

	"hadvise/sqlsets/host"
	"hadvise/sqlsets/source"
)

// The limit on the work of one rendering. A step is one operation, or the copying of some bytes.
const (
	maxSteps    = 1_000_000
	bytesInStep = 8
)

// Globals gives the values of the names that a template does not define. Any other name is unknown.
type Globals func(name string) (Value, bool)

// Rendering is a template with all that is known filled in.
type Rendering struct {
	Output String
	// Expanded reports that a macro, an include or a block of text has been expanded.
	Expanded bool
	// Reached holds the offsets of the template's own text and tags that were not passed over.
	Reached map[int]bool
}

// Render renders a template. Text from other files is placed at the tag that brings it in. escape is applied to
// what a fix writes. Fixes never write inside macros, loops and strings.
func (t *Template) Render(globals Globals, escape host.Escape) (Rendering, *Error) {
	r := &renderer{main: t.file.File, globals: globals, steps: maxSteps, reached: map[int]bool{}}
	r.position = position{file: t.file, scope: r.scope.child(), escape: escape}
	r.run(t.body)
	text := r.concat(r.output...)
	if r.steps < 0 {
		return Rendering{}, &Error{r.lastTag, "its Jinja expands past hadvise's limit; check the rendered SQL instead"}
	}
	return Rendering{text, r.expanded, r.reached}, nil
}

// RenderString renders the Jinja in a value, as dbt does with a hook. If that fails, the result is unknown.
func RenderString(s String, project *host.Project, globals Globals) String {
	text := s.String()
	if !hasMark(text) {
		return s
	}
	template, err := Parse(host.File{File: source.NewFile("", text), Project: project})
	var rendered Rendering
	if err == nil {
		rendered, err = template.Render(globals, nil)
	}
	if err != nil {
		return Print(Unknown("unreadable()"), s.Place())
	}
	return String{rendered.Output.UsedAt(s.Place()), rendered.Output.Partial}
}

// Verbatim is the Escape of a template's own text. It rejects text that would start a tag.
func Verbatim(text string) (string, bool) { return text, !hasMark(text) }

type scope struct {
	values map[string]Value
	parent *scope
}

func (s *scope) child() *scope { return &scope{map[string]Value{}, s} }

func (s *scope) lookup(name string) (Value, bool) {
	for ; s != nil; s = s.parent {
		if value, ok := s.values[name]; ok {
			return value, true
		}
	}
	return nil, false
}

// position is where the renderer is. A block, a call or an include restores it afterwards.
type position struct {
	file   host.File
	scope  *scope
	frame  *frame
	calls  int
	escape host.Escape
}

// jump says whether a continue, break or return is under way.
type jump uint8

const (
	running jump = iota
	continuing
	breaking
	returning
)

type renderer struct {
	position
	main    *source.File
	globals Globals
	output  []String
	jump    jump
	// uncertainty counts the branches and loops around the current statement that a real rendering may skip.
	uncertainty int
	steps       int
	lastTag     source.Span
	expanded    bool
	reached     map[int]bool
}

// spend reports whether the rendering can afford some more steps.
func (r *renderer) spend(steps int) bool {
	r.steps -= steps
	return r.steps >= 0
}

func (r *renderer) at(span source.Span) source.Location { return r.file.At(span.Start, span.End) }

func (r *renderer) concat(parts ...String) String {
	for _, part := range parts {
		if !r.spend(1 + part.Len()/bytesInStep) {
			return String{}
		}
	}
	joined := Concat(slices.DeleteFunc(slices.Clone(parts), func(s String) bool { return s.Len() == 0 })...)
	if joined.TooLong() {
		r.steps = -1
	}
	return joined
}

// write adds what a tag gives to the output.
func (r *renderer) write(text String, tag source.Span) {
	if r.spend(text.Len()/bytesInStep) && r.file.File == r.main {
		text.Text = text.UsedAt(r.at(tag))
	}
	r.output = append(r.output, text)
}

// writeTag writes a tag that stays Jinja.
func (r *renderer) writeTag(tag string, at source.Span) {
	r.output = append(r.output, String{host.Made("{% "+tag+" %}", r.at(at)), true})
}

// capture returns what some statements write.
func (r *renderer) capture(body []*statement) String {
	output, escape := r.output, r.escape
	r.output, r.escape = nil, nil
	r.run(body)
	text := r.concat(r.output...)
	r.output, r.escape = output, escape
	return text
}

func (r *renderer) run(body []*statement) {
	for _, s := range body {
		if r.jump != running || !r.spend(1) {
			return
		}
		if r.file.File == r.main {
			r.lastTag, r.reached[s.span.Start] = s.span, true
		}
		switch s.kind {
		case textChunk:
			r.output = append(r.output, String{Text: host.Copy(r.at(s.span), r.escape)})
		case commentChunk:
			if r.file.File == r.main && r.calls == 0 && strings.Contains(r.file.Slice(s.span), "hadvise") {
				r.output = append(r.output, String{Text: host.Copy(r.at(s.span), nil)})
			}
		case outputChunk:
			r.write(Print(r.evaluate(s.value), r.at(s.span)), s.span)
		default:
			r.runTag(s)
		}
	}
}
