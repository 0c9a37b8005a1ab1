package jinja

import (
	"strings"
)

func (r *renderer) runTag(s *statement) {
	switch s.name() {
	case "if":
		r.runIf(s)
	case "for":
		r.runFor(s)
	case "break":
		r.jump = breaking
	case "continue":
		r.jump = continuing
	case "do":
		r.evaluate(s.value)
	case "set":
		if s.value != nil {
			r.assign(s.names, r.evaluate(s.value))
		} else {
			r.expanded = true
			r.assign(s.names, r.capture(s.parts[0].body))
		}
	case "macro":
		r.scope.values[s.names[0]] = &macro{s, r.file, r.scope}
	case "call":
		r.runCall(s)
	case "block", "snapshot", "with":
		r.scope = r.scope.child()
		for _, parameter := range s.parameters {
			r.scope.values[parameter.keyword] = r.evaluate(parameter)
		}
		r.run(s.parts[0].body)
		r.scope = r.scope.parent
	case "include", "import", "from":
		r.runImport(s)
	}
}

func (r *renderer) assign(names []string, value Value) {
	if object, attribute, isAttribute := strings.Cut(names[0], "."); isAttribute {
		if namespace, ok := r.lookup(object).(*Dict); ok && !namespace.Open {
			namespace.Set(attribute, ifKnown(value, r.uncertainty == namespace.uncertainty))
		}
		return
	}
	if len(names) == 1 {
		r.scope.values[names[0]] = value
		return
	}
	for i, name := range names {
		if tuple, ok := value.(*List); ok && len(tuple.Items) == len(names) {
			r.scope.values[name] = tuple.Items[i]
		} else {
			r.scope.values[name] = Unknown(name)
		}
	}
}

func (r *renderer) runCall(s *statement) {
	here := r.position
	body := func() String {
		inside := r.position
		defer func() { r.position = inside }()
		r.position, r.calls = here, inside.calls
		return r.capture(s.parts[0].body)
	}
	var result Value = unknown
	if s.value.form == call {
		result = r.call(s.value, body)
	}
	if _, isUnknown := result.(Unknown); !isUnknown {
		r.write(Print(result, r.at(s.span)), s.span)
		return
	}
	r.writeTag("call "+string(r.unknownFor(s.value)), s.span)
	r.writeTag("endcall", s.end)
}

func (r *renderer) runImport(s *statement) {
	written, known := r.knownText(r.evaluate(s.value))
	var template *Template
	if known && r.calls < maxCalls {
		if name, found := r.file.Project.Find(r.file.Name, written); found && name != r.file.Name {
			template = Open(r.file.Project, name)
		}
	}
	if template == nil {
		r.writeTag(fitForTag(strings.Trim(r.file.Slice(s.span), "{%}-+"+space)), s.span)
		return
	}
	outside, module := r.position, r.scope.child()
	r.position, r.expanded = position{file: template.file, scope: module, calls: r.calls + 1}, true
	text := r.capture(template.body)
	r.position = outside
	switch {
	case s.name() == "include":
		// Jinja drops the last line end of every template.
		text.Text = text.Slice(0, len(strings.TrimSuffix(strings.TrimSuffix(text.String(), "\n"), "\r")))
		r.write(text, s.span)
	case len(s.names) > 0:
		r.scope.values[s.names[0]] = &Dict{Values: module.values, Open: true}
	}
	for _, imported := range s.parameters {
		if value, ok := module.values[imported.text]; ok {
			r.scope.values[imported.keyword] = value
		}
	}
}
