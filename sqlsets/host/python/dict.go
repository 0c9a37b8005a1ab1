package python

import (
	"slices"
	"strconv"

	"hadvise/sqlsets/host/python/syntax"
)

type dict struct {
	keys, values []value
	index        map[string]int
}

// keyOf returns a string that is the same for equal constants, and only for those.
func keyOf(v value) (string, bool) {
	switch v := v.(type) {
	case int:
		return "#" + strconv.Itoa(v), true
	case bool:
		return "#" + strconv.FormatBool(v), true
	case none:
		return "#None", true
	}
	s, known := knownString(v)
	return "'" + s, known
}

func (d *dict) set(key, v value) {
	spelt, known := keyOf(key)
	if i, exists := d.index[spelt]; known && exists {
		d.values[i] = v
		return
	}
	if d.index == nil {
		d.index = map[string]int{}
	}
	if known {
		d.index[spelt] = len(d.keys)
	}
	d.keys, d.values = append(d.keys, key), append(d.values, v)
}

// get returns nil for a key that is unknown or missing.
func (d *dict) get(key value) value {
	if spelt, known := keyOf(key); known {
		if i, exists := d.index[spelt]; exists {
			return d.values[i]
		}
	}
	return nil
}

// field returns the value under the first of the names that is a key, or nil.
func (d *dict) field(names ...string) value {
	for _, name := range names {
		if i, exists := d.index["'"+name]; exists {
			return d.values[i]
		}
	}
	return nil
}

func (in *interpreter) dictOf(x *syntax.Dict) *dict {
	d := &dict{}
	for i, key := range x.Keys {
		if key == nil {
			in.merge(d, in.eval(x.Values[i]))
		} else {
			in.setItem(d, in.eval(key), in.eval(x.Values[i]), x.Values[i])
		}
	}
	return d
}

func (in *interpreter) merge(into *dict, v value) {
	if from, ok := v.(*dict); ok && in.spend(len(from.keys)) {
		for i, key := range from.keys {
			into.set(key, from.values[i])
		}
	}
}

func (in *interpreter) newDict(args arguments) value {
	d := &dict{}
	switch from := args.find(0).(type) {
	case nil, *dict:
		in.merge(d, from)
	case *list:
		for _, item := range from.items {
			pair, ok := item.(*list)
			if !ok || len(pair.items) != 2 || !in.spend(1) {
				return nil
			}
			d.set(pair.items[0], pair.items[1])
		}
	}
	in.merge(d, args.keywords)
	return d
}

func (in *interpreter) dictMethod(d *dict, name string, args arguments) value {
	switch name {
	case "get", "pop":
		return in.item(d, args.value(0), args.node)
	case "setdefault":
		if d.get(args.value(0)) == nil {
			d.set(args.value(0), args.value(1))
		}
		return d.get(args.value(0))
	case "update":
		in.merge(d, args.value(0))
		in.merge(d, args.keywords)
	case "copy":
		copied := &dict{}
		in.merge(copied, d)
		return copied
	case "keys", "iterkeys":
		return &list{items: slices.Clip(d.keys), open: len(d.keys) == 0}
	case "values", "itervalues":
		return &list{items: slices.Clip(d.values), open: len(d.keys) == 0}
	case "items", "iteritems":
		return in.zip(d, &list{items: d.values})
	}
	return nil
}
