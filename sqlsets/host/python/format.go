package python

import (
	"fmt"
	"strconv"
	"strings"

	"hadvise/sqlsets/host"
	"hadvise/sqlsets/host/python/syntax"
)

// formatted writes a value as "!r:spec" asks.
func (in *interpreter) formatted(v value, format string, x syntax.Expr) text {
	conversion, spec, _ := strings.Cut(format, ":")
	number, isNumber := v.(int)
	t, isText := v.(text)
	width, err := strconv.Atoi(strings.TrimSuffix(spec, "d"))
	switch _, isUnknown := v.(*unknown); {
	case isText && conversion == "!r" && !strings.ContainsAny(t.String(), "'\\\n\t"):
		quote := in.made("'", x)
		return in.join(quote, t.with(t.ReadOnly()), quote)
	case isNumber && err == nil && spec[0] == '0' && width < bytesPerStep:
		return in.made(fmt.Sprintf("%0*d", width, number), x)
	case isUnknown || conversion != "!r" && (spec == "" || spec == "s" || spec == "d"):
		return in.toText(v, x)
	}
	return in.toText(nil, x)
}

// orHole returns the value, or for nil an unknown that is named after the field of a format.
func orHole(v value, name string, field host.Text) value {
	if v != nil {
		return v
	}
	return &unknown{name: name, hasFinalName: true, at: field.Place()}
}

// fieldText returns the text that replaces a field. A single word is shown at the field, where no fix edits it.
func (in *interpreter) fieldText(v value, format string, field host.Text, x syntax.Expr) text {
	t := in.formatted(v, format, x)
	if at := field.Place(); in.spendOn(t) && at.File == in.host.File.File && !strings.ContainsAny(t.String(), blanks) {
		return t.with(t.UsedAt(at))
	}
	return t
}

// percent follows format % operand.
func (in *interpreter) percent(format text, operand value, x syntax.Expr) text {
	positional := []value{operand}
	if l, ok := operand.(*list); ok && l.isTuple {
		positional = l.items
	}
	r, s := newRewriter(format, escapeByDoubling("%")), format.searchable()
	for count, at := 0, strings.IndexByte(s, '%'); at >= 0 && in.spend(1); {
		key, spec, length := percentField(s[at:])
		field := format.Slice(at, at+length)
		switch {
		case length == 0:
			length = 1
		case spec == "%":
			r.decode(at, at+length, "%")
		case key != "":
			r.fill(at, at+length, in.fieldText(orHole(in.lookupKey(operand, key, x), key, field), spec, field, x))
		default:
			var v value
			if count++; count <= len(positional) {
				v = positional[count-1]
			}
			r.fill(at, at+length, in.fieldText(orHole(v, "value", field), spec, field, x))
		}
		next := strings.IndexByte(s[at+length:], '%')
		if at += length + next; next < 0 {
			break
		}
	}
	return in.finish(r)
}

// percentField reads %(key)05d, and returns its format as a field of str.format would have it. The length is 0 for no field.
func percentField(s string) (key, format string, length int) {
	const longest = 100
	rest := s[1:min(len(s), longest)]
	if inner, isKeyed := strings.CutPrefix(rest, "("); isKeyed {
		key, rest, _ = strings.Cut(inner, ")")
		length = len(key) + len("()")
	}
	flags := len(rest) - len(strings.TrimLeft(rest, "0123456789.-+#l"))
	if flags == len(rest) || !strings.ContainsAny(rest[flags:flags+1], "sdifrgex%") {
		return "", "", 0
	}
	switch format = rest[:flags+1]; format {
	case "%":
	case "r":
		format = "!r"
	case "i":
		format = ":d"
	default:
		format = ":" + format
	}
	return key, format, length + flags + 2
}

// lookupKey returns mapping[key], or nil.
func (in *interpreter) lookupKey(mapping value, key string, x syntax.Expr) value {
	switch mapping := mapping.(type) {
	case *dict:
		return mapping.field(key)
	case *unknown, *instance:
		return in.member(mapping, syntax.AttributeOf(x, key))
	}
	return nil
}

// format follows str.format.
func (in *interpreter) format(format text, args arguments) text {
	r, s := newRewriter(format, escapeByDoubling("{}")), format.searchable()
	for at, count := 0, 0; at < len(s); at++ {
		if s[at] != '{' && s[at] != '}' {
			continue
		}
		if at+1 < len(s) && s[at+1] == s[at] {
			r.decode(at, at+2, s[at:at+1])
			at++
			continue
		}
		end := at + 1 + strings.IndexAny(s[at+1:], "{}")
		if s[at] != '{' || s[end] != '}' || !in.spend(1) {
			continue
		}
		name, spec := s[at+1:end], ""
		if cut := strings.IndexAny(name, "!:"); cut >= 0 {
			name, spec = name[:cut], name[cut:]
		}
		if name == "" || name[0] == '.' || name[0] == '[' {
			name = strconv.Itoa(count) + name
			count++
		}
		field := format.Slice(at, end+1)
		r.fill(at, end+1, in.fieldText(orHole(in.fieldValue(name, args), name, field), spec, field, args.node))
		at = end
	}
	return in.finish(r)
}

// fieldValue returns the argument that a.b[0] names, or nil.
func (in *interpreter) fieldValue(name string, args arguments) (v value) {
	for i, step := range strings.FieldsFunc(name, func(r rune) bool { return r == '.' || r == '[' || r == ']' }) {
		index, err := strconv.Atoi(step)
		switch {
		case i == 0 && err == nil:
			v = args.find(index)
		case i == 0:
			if v = args.keyword(step); v != nil {
				v = in.assignedTo(v, step, args.node)
			}
		case err == nil:
			v = in.item(v, index, args.node)
		default:
			v = in.lookupKey(v, step, args.node)
		}
	}
	return v
}
