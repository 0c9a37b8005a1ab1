package python

import (
	"strings"
	"unicode/utf8"

	"hadvise/sqlsets/host"
	"hadvise/sqlsets/host/python/syntax"
)

const blanks = " \t\n\r\f\v"

func (in *interpreter) stringMethod(t text, name string, args arguments) value {
	operand, known := knownString(args.find(0))
	if !in.spendOn(t) {
		return nil
	}
	switch name {
	case "format":
		return in.format(t, args)
	case "format_map":
		keywords, _ := args.find(0).(*dict)
		return in.format(t, arguments{node: args.node, keywords: keywords})
	case "encode", "decode":
		return t
	case "join":
		return in.joinItems(t, args.value(0), args.node)
	case "strip", "lstrip", "rstrip":
		if !known {
			operand = blanks
		}
		return in.strip(t, name, operand)
	case "replace":
		return in.replace(t, args)
	case "splitlines":
		return in.split(in.strip(t, "rstrip", "\n"), "\n")
	case "split":
		if known && operand != "" && len(args.positional) == 1 {
			return in.split(t, operand)
		} else if len(args.positional) == 0 {
			return in.words(t)
		}
	case "lower", "upper":
		return in.recase(t, name == "upper")
	case "startswith", "endswith":
		return hasAffix(t, operand, name == "startswith", known)
	}
	return in.derivedUnknown(t, args.node)
}

func hasAffix(t text, affix string, atStart, known bool) value {
	s := t.searchable()
	end := s[max(len(s)-len(affix), 0):]
	if atStart {
		end = s[:min(len(s), len(affix))]
	}
	if !known || strings.Contains(end, "\x00") {
		return nil
	}
	return end == affix
}

func (in *interpreter) joinItems(separator text, v value, x syntax.Expr) value {
	items, open := itemsOf(v)
	if open && !in.holdsSQL(v) {
		return in.derivedUnknown(v, x)
	}
	var parts []text
	for i, item := range items {
		if i > 0 {
			parts = append(parts, separator.with(separator.ReadOnly()))
		}
		parts = append(parts, in.toText(item, x))
	}
	return in.join(append(parts, text{guessed: open})...)
}

func (in *interpreter) strip(t text, method, characters string) text {
	s := t.searchable()
	start, end := 0, len(s)
	if method != "lstrip" {
		end = len(strings.TrimRight(s, characters))
	}
	if method != "rstrip" {
		start = end - len(strings.TrimLeft(s[:end], characters))
	}
	return t.with(t.Slice(start, end))
}

// substring follows t[from:to]. It reports false if it would have to count characters across a hole.
func (in *interpreter) substring(t text, from, to int) (text, bool) {
	in.spendOn(t)
	s := t.searchable()
	var offsets []int
	for offset := range s {
		offsets = append(offsets, offset)
	}
	start, end := clamp(from, to, len(offsets))
	offsets = append(offsets, len(s))
	counted := func(index, offset int) string {
		if index < 0 {
			return s[offset:]
		} else if index >= maxSteps {
			return ""
		}
		return s[:offset]
	}
	start, end = offsets[start], offsets[end]
	return t.with(t.Slice(start, end)), !strings.Contains(counted(from, start)+counted(to, end), "\x00")
}

func (in *interpreter) replace(t text, args arguments) value {
	old, known := knownString(args.find(0))
	if !known || old == "" {
		if !t.holdsSQL() {
			return nil
		}
		t.guessed = true
		return t.with(t.ReadOnly())
	}
	count, limited := args.find(2).(int)
	r, s, with := newRewriter(t, refusing(old)), t.searchable(), in.toText(args.value(1), args.node)
	if !t.Known() && !t.holdsSQL() && !strings.ContainsAny(s, blanks) {
		return in.derivedUnknown(t, args.node) // The replaced part may lie in the hole.
	}
	for ; (!limited || count != 0) && in.spendOn(with); count-- {
		at := strings.Index(s[r.copied:], old)
		if at < 0 {
			break
		}
		if at += r.copied; with.Known() && !with.holdsSQL() {
			r.put(at, at+len(old), t.Slice(at, at+len(old)).Decode(with.String(), nil))
		} else {
			r.fill(at, at+len(old), with)
		}
	}
	return in.finish(r)
}

func (in *interpreter) split(t text, separator string) *list {
	parts := &list{open: !t.Known() && !t.holdsSQL()}
	whole, start := t.Quoted(refusing(separator)), 0
	for part := range strings.SplitSeq(t.searchable(), separator) {
		if !in.spend(1) {
			break
		}
		parts.items = append(parts.items, t.with(whole.Slice(start, start+len(part))))
		start += len(part) + len(separator)
	}
	return parts
}

// words is split() without a separator.
func (in *interpreter) words(t text) *list {
	words, s, whole := &list{open: !t.Known() && !t.holdsSQL()}, t.searchable(), t.Quoted(refusing(" ", "\t", "\n"))
	for rest := strings.TrimLeft(s, blanks); rest != "" && in.spend(1); {
		start, length := len(s)-len(rest), strings.IndexAny(rest, blanks)
		if length < 0 {
			length = len(rest)
		}
		words.items, rest = append(words.items, t.with(whole.Slice(start, start+length))), strings.TrimLeft(rest[length:], blanks)
	}
	return words
}

func (in *interpreter) recase(t text, upper bool) text {
	change := strings.ToLower
	if upper {
		change = strings.ToUpper
	}
	r, s := newRewriter(t, nil), t.searchable()
	for start := 0; start < len(s); start++ {
		end := start
		for end < len(s) && s[end] < utf8.RuneSelf && host.IsNameByte(s[end]) {
			end++
		}
		if changed := change(s[start:end]); changed != s[start:end] {
			r.decode(start, end, changed)
		}
		start = end
	}
	return in.finish(r)
}

// dedent removes the indent that all lines share.
func (in *interpreter) dedent(t text) text {
	s := t.searchable()
	margin, found := "", false
	for line := range strings.Lines(s) {
		if strings.Trim(line, " \t\n") == "" {
			continue
		}
		indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
		if !found {
			margin, found = indent, true
		}
		for !strings.HasPrefix(indent, margin) {
			margin = margin[:len(margin)-1]
		}
	}
	r, start := newRewriter(t, func(s string) (string, bool) { return strings.ReplaceAll(s, "\n", "\n"+margin), true }), 0
	for line := range strings.Lines(s) {
		cut := len(margin)
		if strings.Trim(line, " \t\n") == "" {
			cut = len(strings.TrimSuffix(line, "\n"))
		}
		if cut > 0 {
			r.decode(start, start+cut, "")
		}
		start += len(line)
	}
	return in.finish(r)
}
