package hive

import (
	"slices"
	"sync"
)

// Agreed returns the most that is known of a type that is either a or b. STRING, VARCHAR and CHAR agree on STRING.
func Agreed(a, b Type) Type {
	switch {
	case a == b:
		return a
	case a.Kind == b.Kind:
		return a.Kind.Type()
	case a.IsString() && b.IsString():
		return String.Type()
	}
	return Type{}
}

// relation says which pairs of types the compiler accepts in one place, such as the branches of a CASE.
// signatures.tsv lists each as a function of two arguments whose name starts with a colon.
type relation func() *Function

func relationNamed(name string) relation {
	return sync.OnceValue(func() *Function { return &Function{Name: name, signatures: signaturesOf(name)} })
}

var (
	branches = relationNamed(":branches")
	between  = relationNamed(":between")
	union    = relationNamed(":union")
	converts = relationNamed(":converts")
)

func (r relation) holds(v Version, a, b Type) bool {
	_, ok := r.common(v, a, b)
	return ok
}

func (r relation) common(v Version, a, b Type) (Type, bool) { return r().common(v, a, b) }

// common returns the type to which a function of two arguments converts them both, if it takes them.
func (f *Function) common(v Version, a, b Type) (Type, bool) {
	t, mismatch := call{f, v, []Argument{{Type: a}, {Type: b}}}.bySignature()
	switch {
	case mismatch != nil:
		return Type{}, false
	case !a.Known() || !b.Known():
		return Type{}, true
	case a == b || b.Kind == Void:
		return a, true
	case a.Kind == Void:
		return b, true
	case t.Kind == Decimal:
		return commonDecimal(a, b), true
	case t.Kind == Char || t.Kind == Varchar:
		if t.Length = max(a.Length, b.Length); a.Length == 0 || b.Length == 0 {
			t.Length = 0
		}
	case t.IsComplex():
		return t.Kind.Type(), mayHaveCommonType(v, a, b)
	}
	return t, true
}

// mayHaveCommonType judges two different complex types of one kind. Up to Hive 4.0 only structs with the same
// field names have a common type. No statement was compiled on a later release, so there every pair passes.
func mayHaveCommonType(v Version, a, b Type) bool {
	switch {
	case !a.Exact() || !b.Exact():
		return true
	case a.Kind == Struct:
		return v >= V41 || slices.EqualFunc(a.Fields(), b.Fields(), func(x, y Field) bool { return x.Name == y.Name })
	}
	return v >= V41
}

// UnionType returns the type of a column of a set operation, and whether its branches may have these types.
func UnionType(v Version, a, b Type) (Type, bool) { return union.common(v, a, b) }

// CanCast reports whether CAST takes a value to a type. It leaves aside hive.strict.timestamp.conversion.
func CanCast(v Version, from, to Type) bool {
	if from.Kind == to.Kind || to.IsComplex() {
		return true
	}
	cast := LookupFunction(to.Kind.String())
	if !cast.In(v) {
		return true
	}
	_, mismatch := cast.Call(v, []Argument{{Type: from}})
	return mismatch == nil
}

// CanInsert reports whether INSERT takes a value for a column. Hive casts a primitive value, but a complex one must match exactly.
func CanInsert(v Version, from, to Type) bool {
	switch {
	case !from.Known() || !to.Known():
		return true
	case !to.IsComplex():
		return CanCast(v, from, to)
	case from.Kind == Void:
		return v >= V41
	}
	return from.Kind == to.Kind && (from == to || !from.Exact() || !to.Exact())
}
