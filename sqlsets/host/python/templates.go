package python

import (
	"strings"

	"hadvise/sqlsets/host"
	"hadvise/sqlsets/host/jinja"
)

// render fills a Template.
func (in *interpreter) render(t text, method string, args arguments) value {
	values := &dict{}
	in.merge(values, args.find(0))
	in.merge(values, args.keywords)
	args.keywords, args.positional = values, nil
	switch method {
	case "substitute", "safe_substitute":
		return in.substitute(t, args)
	case "render":
		return in.fillJinja(t, args, false)
	}
	return nil
}

// substitute follows string.Template. A $name without a value stays, and Hive takes it for a variable.
func (in *interpreter) substitute(t text, args arguments) text {
	r, s := newRewriter(t, escapeByDoubling("$")), t.searchable()
	for at := 0; at+1 < len(s); at++ {
		if s[at] != '$' {
			continue
		}
		if s[at+1] == '$' {
			r.decode(at, at+2, "$")
			at++
			continue
		}
		braces := 0
		if s[at+1] == '{' {
			braces = 1
		}
		end := at + 1 + braces
		for end < len(s) && host.IsNameByte(s[end]) {
			end++
		}
		if v := args.keyword(s[at+1+braces : end]); v != nil && (braces == 0 || strings.HasPrefix(s[end:], "}")) {
			r.fill(at, end+braces, in.fieldText(v, "", t.Slice(at, end+braces), args.node))
		}
	}
	return in.finish(r)
}

// fillJinja fills each {{ name }} that has a value. The others become holes if makesHoles is set, and else stay as
// Jinja.
func (in *interpreter) fillJinja(t text, args arguments, makesHoles bool) text {
	r, s := newRewriter(t, jinja.Verbatim), t.searchable()
	for from := 0; ; {
		_, after, _ := strings.Cut(s[from:], "{{")
		inner, rest, closed := strings.Cut(after, "}}")
		if !closed || !in.spend(1) {
			return in.finish(r)
		}
		start, name := len(s)-len(after)-len("{{"), strings.TrimSpace(inner)
		from = len(s) - len(rest)
		v := in.fieldValue(name, args)
		if _, known := keyOf(v); known || makesHoles || in.holdsSQL(v) {
			field := t.Slice(start, from)
			r.fill(start, from, in.fieldText(orHole(v, name, field), "", field, args.node))
		}
	}
}
