package jinja

import (
	"slices"
	"strconv"
)

// filter applies the filters that templates of SQL mostly use. Any other gives an unknown value.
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
		return r.newList(slices.Clone(items))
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

// test answers the common tests after "is". Any other gives an unknown value.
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
