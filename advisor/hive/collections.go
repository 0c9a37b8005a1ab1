package hive

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// This file has the rules of the functions that make or take apart an array, a map, a struct or a union.

func newArray(c call) (Type, *Mismatch) {
	element, mismatch := c.commonOf(positions(0, len(c.args), 1), branches.common, "Two elements of the array")
	return ArrayOf(stringIfNull(element)), mismatch
}

// stringIfNull follows Hive, which takes the members of an empty or all-NULL collection for strings.
func stringIfNull(t Type) Type {
	if t.Kind == Void {
		return String.Type()
	}
	return t
}

func newMap(c call) (Type, *Mismatch) {
	if len(c.args)%2 == 1 {
		return Type{}, c.wrongCount("an even number of")
	}
	keys := positions(0, len(c.args), 2)
	if at := slices.IndexFunc(keys, func(at int) bool { return c.args[at].Type.IsComplex() }); at >= 0 {
		return Type{}, c.wrongType(keys[at], "a primitive value")
	}
	key, mismatch := c.commonOf(keys, branches.common, "Two keys of the map")
	if mismatch != nil {
		return Type{}, mismatch
	}
	value, mismatch := c.commonOf(positions(1, len(c.args), 2), branches.common, "Two values of the map")
	return MapOf(stringIfNull(key), stringIfNull(value)), mismatch
}

func newStruct(c call) (Type, *Mismatch) {
	fields := make([]Field, len(c.args))
	for at, arg := range c.args {
		fields[at] = Field{defaultFieldName(at), arg.Type}
	}
	return StructOf(fields...), nil
}

func newNamedStruct(c call) (Type, *Mismatch) {
	if len(c.args)%2 == 1 {
		return Type{}, c.wrongCount("an even number of")
	}
	var fields []Field
	for at := 0; at < len(c.args); at += 2 {
		switch name := c.args[at]; {
		case name.FromRows:
			return Type{}, c.notConstant(at)
		case name.Literal:
			fields = append(fields, Field{strings.ToLower(name.Text), c.args[at+1].Type})
		}
	}
	if 2*len(fields) < len(c.args) {
		return Struct.Type(), nil
	}
	return StructOf(fields...), nil
}

// newUnion is the rule of create_union(tag, a, b, ...).
func newUnion(c call) (Type, *Mismatch) {
	if len(c.args) == 0 {
		return Type{}, c.wrongCount("at least 1")
	}
	fields := make([]Field, len(c.args)-1)
	for at := range fields {
		fields[at].Type = c.args[at+1].Type
	}
	return complexOf(Union, fields), nil
}

// index is the rule of x[i].
func index(c call) (Type, *Mismatch) {
	if len(c.args) != 2 {
		return Type{}, c.wrongCount("2")
	}
	x, key := c.args[0].Type, Int.Type()
	switch x.Kind {
	case Unknown, Array:
	case Map:
		key = x.Key()
	default:
		return Type{}, mismatchAt(0, "Hive takes [ ] only after an array or a map, and this is %s.", x.WithArticle()).
			advising("For a part of a string, use substr or split.")
	}
	if given := c.args[1].Type; x.Known() && !converts.holds(c.version, given, key) {
		return Type{}, &Mismatch{Arguments: []int{0, 1}, Message: fmt.Sprintf("The index of this %s is %s, which Hive does not convert to %s. Cast it.",
			x.Kind, given.WithArticle(), key.WithArticle())}
	}
	return x.Element(), nil
}

// FieldOf returns the type of x.name. On an array of structs it gives an array of that field.
func FieldOf(x Type, name string) (Type, *Mismatch) {
	holder := x
	if x.Kind == Array {
		holder = x.Element()
	}
	t, found := holder.Field(name)
	switch {
	case found && x.Kind == Array:
		return ArrayOf(t), nil
	case found || !holder.Known() || holder.Kind == Struct && holder.Fields() == nil:
		return t, nil
	case holder.Kind == Struct:
		return Type{}, mismatchAt(0, "The struct has no field %s, so Hive rejects the statement.", name).
			advising("Check the name against the struct's type.")
	case x.Kind == Map:
		return Type{}, mismatchAt(0, "Hive takes a field only from a struct, and this is a map. Write ['%s'] to look up a key.", name)
	}
	return Type{}, mismatchAt(0, "Hive takes the field %s only from a struct or an array of structs, and this is %s.", name, x.WithArticle()).
		advising("Check the name before the dot, or use get_json_object for JSON text.")
}

// defaultFieldName is the name that struct() gives the field at a position.
func defaultFieldName(at int) string { return "col" + strconv.Itoa(at+1) }
