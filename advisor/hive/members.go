package hive

import (
	"slices"
	"strings"
)

// This file has the checks of what an array or another complex argument holds.

func isStruct(t Type) bool { return t.Kind == Struct }

// elementsAre returns a check that the elements of every array argument fit. wanted names what would, for the message.
func elementsAre(fits func(Type) bool, wanted string) check {
	return func(c call) *Mismatch {
		for at, arg := range c.args {
			if element := arg.Type.Element(); element.Known() && !fits(element) {
				return c.wrongType(at, wanted)
			}
		}
		return nil
	}
}

// sameElements checks the functions that compare an array's elements with a value or with another array's elements.
// Hive converts neither side, so the types must match.
func sameElements(c call) *Mismatch {
	wanted, given := c.args[0].Type.Element(), c.args[1].Type
	expected := wanted
	if c.Name == "array_union" || c.Name == "array_except" || c.Name == "array_intersect" {
		expected, given = c.args[0].Type, given.Element()
	}
	differ := wanted.Kind != given.Kind || wanted.Kind == Decimal && wanted != given && wanted.Exact() && given.Exact()
	if !differ || wanted.Kind <= Void || given.Kind <= Void {
		return nil
	}
	mismatch := c.wrongType(1, expected.WithArticle())
	mismatch.Arguments = []int{0, 1}
	return mismatch
}

// sortKeys checks the names of fields that follow the array in sort_array_by. The last may be a direction.
func sortKeys(c call) *Mismatch {
	element := c.args[0].Type.Element()
	for at, key := range c.args {
		name := strings.ToLower(key.Text)
		if _, found := element.Field(name); key.Literal && element.Fields() != nil && !found && name != "asc" && name != "desc" {
			mismatch := mismatchAt(at, "The structs have no field %.40s to sort by, so Hive rejects the call.", name).
				advising("Name one of their fields.")
			mismatch.Arguments = []int{0, at}
			return mismatch
		}
	}
	return nil
}

// withoutMap checks min and max, which cannot order a map.
func withoutMap(c call) *Mismatch {
	if c.args[0].Type.holdsMap() {
		return c.wrongType(0, "a value without a map in it")
	}
	return nil
}

func (t Type) holdsMap() bool {
	return t.Kind == Map || slices.ContainsFunc(t.Fields(), func(f Field) bool { return f.Type.holdsMap() })
}
