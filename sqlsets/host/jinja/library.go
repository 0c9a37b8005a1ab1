package jinja

import (
	"strconv"
	"strings"

	"hadvise/sqlsets/host"
)

// These are the filters, tests and Python methods that templates of SQL mostly use. Any other gives an unknown value.

func (r *renderer) filter(name string, input Value, c Call) Value {
	first, _ := c.Argument(0, "d")
	switch name {
	case "safe", "indent", "as_text", "as_number", "as_native": // None of these changes what SQL means.
		return input
	case "default", "d":
		return withDefault(input, c)
	case "string":
		return Print(input, c.At)
	case "trim":
		return r.method(Print(input, c.At), "strip", c)
	case "lower", "upper", "replace":
		return r.method(Print(input, c.At), name, c)
	case "int":
		if text, ok := r.knownText(Print(input, c.At)); ok {
			number, err := strconv.Atoi(text)
			return ifKnown(number, err == nil)
		}
	}
	items, ok := r.items(input)
	switch {
	case !ok:
	case name == "list":
		return r.newList(append([]Value{}, items...))
	case name == "length" || name == "count":
		return len(items)
	case name == "first" && len(items) > 0:
		return items[0]
	case name == "last" && len(items) > 0:
		return items[len(items)-1]
	case name == "join" && len(c.Positional) < 2 && c.Named.Values["attribute"] == nil:
		separator, _ := first.(String)
		return r.join(separator, items, c)
	}
	return unknown
}

func withDefault(input Value, c Call) Value {
	fallback, given := c.Argument(0, "default_value")
	if !given {
		fallback = String{}
	}
	_, isUndefined := input.(undefined)
	if alsoIfFalse, _ := c.Argument(1, "boolean"); alsoIfFalse == true {
		truth, known := Truth(input)
		isUndefined = known && !truth
	}
	if isUndefined {
		return fallback
	}
	return input
}

// items returns what a loop over a value would get.
func (r *renderer) items(v Value) (items []Value, known bool) {
	switch v := v.(type) {
	case undefined:
		return nil, true
	case *List:
		return v.Items, true
	case *Dict:
		for _, key := range v.Keys {
			items = append(items, NewString(key))
		}
		return items, !v.Open && r.spend(len(items))
	}
	return nil, false
}

func (r *renderer) join(separator String, items []Value, c Call) Value {
	var parts []String
	for i, item := range items {
		if i > 0 {
			parts = append(parts, separator)
		}
		parts = append(parts, Print(item, c.At))
	}
	return r.concat(parts...)
}

func (r *renderer) test(name string, input Value) Value {
	_, isUndefined := input.(undefined)
	_, isString := input.(String)
	_, isList := input.(*List)
	_, isDict := input.(*Dict)
	if _, isUnknown := input.(Unknown); isUnknown {
		return unknown
	}
	switch name {
	case "defined", "undefined":
		return isUndefined == (name == "undefined")
	case "none":
		return input == nil
	case "true", "false":
		return input == (name == "true")
	case "string":
		return isString
	case "mapping":
		return isDict
	case "sequence", "iterable":
		return isString || isList || isDict
	}
	return unknown
}

func (r *renderer) method(receiver Value, name string, c Call) Value {
	switch receiver := receiver.(type) {
	case String:
		return r.stringMethod(receiver, name, c)
	case *List:
		return r.listMethod(receiver, name, c)
	case *Dict:
		return r.dictMethod(receiver, name, c)
	}
	return unknown
}

func (r *renderer) stringMethod(s String, name string, c Call) Value {
	if name == "strip" && len(c.Positional) == 0 && r.spend(s.Len()/bytesInStep) {
		return s.Trimmed()
	}
	if name == "join" && len(c.Positional) == 1 {
		items, ok := r.items(c.Positional[0])
		return ifKnown(r.join(s, items, c), ok)
	}
	var texts []string
	for _, v := range append([]Value{s}, c.Positional...) {
		text, ok := r.knownText(v)
		if !ok {
			return unknown
		}
		texts = append(texts, text)
	}
	made := func(text string) Value { return String{Text: host.Made(text, c.At)} }
	switch name + "/" + strconv.Itoa(len(c.Positional)) {
	case "lower/0":
		return made(strings.ToLower(texts[0]))
	case "upper/0":
		return made(strings.ToUpper(texts[0]))
	case "startswith/1":
		return strings.HasPrefix(texts[0], texts[1])
	case "endswith/1":
		return strings.HasSuffix(texts[0], texts[1])
	case "replace/2":
		if r.spend(strings.Count(texts[0], texts[1]) * len(texts[2]) / bytesInStep) {
			return made(strings.ReplaceAll(texts[0], texts[1], texts[2]))
		}
	case "split/1":
		var items []Value
		for item := range strings.SplitSeq(texts[0], texts[1]) {
			if !r.spend(1) {
				break
			}
			items = append(items, made(item))
		}
		return r.newList(items)
	}
	return unknown
}

func (r *renderer) listMethod(l *List, name string, c Call) Value {
	added, known := c.Positional, name == "append"
	if name == "extend" && len(added) == 1 {
		added, known = r.items(added[0])
	}
	if l.isUnknown = !known || r.uncertainty > l.uncertainty || !r.spend(len(added)); !l.isUnknown {
		l.Items = append(l.Items, added...)
	}
	return ifKnown(nil, known)
}

func (r *renderer) dictMethod(d *Dict, name string, c Call) Value {
	key, _ := c.Argument(0, "key")
	switch name {
	case "get":
		value := r.element(d, key)
		if _, isMissing := value.(undefined); isMissing {
			value, _ = c.Argument(1, "default")
		}
		return value
	case "keys", "values", "items":
		items, known := r.items(d)
		for i, key := range d.Keys {
			switch name {
			case "values":
				items[i] = d.Values[key]
			case "items":
				items[i] = r.newList([]Value{items[i], d.Values[key]})
			}
		}
		return ifKnown(r.newList(items), known)
	case "update":
		other, ok := key.(*Dict)
		if d.isUnknown = !ok || d.Open || r.uncertainty > d.uncertainty || !r.spend(len(other.Keys)); !d.isUnknown {
			for _, key := range other.Keys {
				d.Set(key, other.Values[key])
			}
		}
		return nil
	}
	d.isUnknown = !d.Open
	return unknown
}
