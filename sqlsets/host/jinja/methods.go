package jinja

import (
	"strconv"
	"strings"

	"hadvise/sqlsets/host"
)

// method calls the Python methods that templates of SQL mostly use. Any other gives an unknown value.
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
