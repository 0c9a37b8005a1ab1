package hive

import (
	"slices"
	"strconv"
	"strings"
)

// Kind is a type without its parameters.
type Kind uint8

// The kinds. Each number converts implicitly to those after it.
const (
	Unknown Kind = iota
	// Void is the type of a bare NULL.
	Void
	Boolean
	TinyInt
	SmallInt
	Int
	BigInt
	Decimal
	Float
	Double
	String
	Varchar
	Char
	Binary
	Date
	Timestamp
	TimestampLocalTZ
	IntervalYearMonth
	IntervalDayTime
	Array
	Map
	Struct
	Union
	kindCount
)

var kindNames = [kindCount]string{
	"unknown", "void", "boolean", "tinyint", "smallint", "int", "bigint", "decimal", "float", "double", "string", "varchar",
	"char", "binary", "date", "timestamp", "timestamp with local time zone", "interval_year_month", "interval_day_time",
	"array", "map", "struct", "uniontype",
}

// String returns the name that Hive prints.
func (k Kind) String() string { return kindNames[k] }

// Type returns the type of this kind whose parameters, if it takes any, are unknown.
func (k Kind) Type() Type { return Type{Kind: k} }

// Type is the type of a value. The zero value is unknown, and so may be any parameter of a known kind.
// Equal types compare equal with ==.
type Type struct {
	Kind Kind
	// Precision and Scale belong to a decimal. A Precision of zero means that both are unknown.
	Precision, Scale uint8
	// Length belongs to a CHAR or VARCHAR. Zero is unknown.
	Length  uint16
	members *members
}

// Field is a member of a complex type. Only a struct's have names.
type Field struct {
	Name string
	Type Type
}

// members are the parameters of a complex type.
type members struct {
	fields []Field
	// text is what stands between the angle brackets.
	text  string
	exact bool
}

// longestTypeText bounds the text of a complex type, which a chain of queries could double at each step.
const longestTypeText = 1 << 16

func complexOf(kind Kind, fields []Field) Type {
	var text strings.Builder
	for i, field := range fields {
		if i > 0 {
			text.WriteByte(',')
		}
		if kind == Struct {
			text.WriteString(field.Name + ":")
		}
		if text.WriteString(field.Type.String()); text.Len() > longestTypeText {
			return kind.Type()
		}
	}
	exact := !slices.ContainsFunc(fields, func(f Field) bool { return !f.Type.Exact() })
	return Type{Kind: kind, members: intern(&members{slices.Clone(fields), text.String(), exact})}
}

// ArrayOf returns array<element>.
func ArrayOf(element Type) Type { return complexOf(Array, []Field{{Type: element}}) }

// MapOf returns map<key,value>.
func MapOf(key, value Type) Type { return complexOf(Map, []Field{{Type: key}, {Type: value}}) }

// StructOf returns a struct of the fields, whose names are in lower case.
func StructOf(fields ...Field) Type { return complexOf(Struct, fields) }

// DecimalOf returns decimal(precision,scale). Both are unknown if Hive has no such type.
func DecimalOf(precision, scale int) Type {
	if precision < 1 || precision > MaxPrecision || scale < 0 || scale > precision {
		return Decimal.Type()
	}
	return Type{Kind: Decimal, Precision: uint8(precision), Scale: uint8(scale)}
}

// The limits of the types' parameters.
const (
	MaxPrecision     = 38
	MaxCharLength    = 255
	MaxVarcharLength = 65535
)

// String returns the type as Hive prints it, without the parameters that are unknown.
func (t Type) String() string {
	switch {
	case t.members != nil:
		return t.Kind.String() + "<" + t.members.text + ">"
	case t.Precision > 0:
		return "decimal(" + strconv.Itoa(int(t.Precision)) + "," + strconv.Itoa(int(t.Scale)) + ")"
	case t.Length > 0:
		return t.Kind.String() + "(" + strconv.Itoa(int(t.Length)) + ")"
	}
	return t.Kind.String()
}

// Known reports whether at least the kind is known.
func (t Type) Known() bool { return t.Kind != Unknown }

// Exact reports whether the kind and all its parameters are known.
func (t Type) Exact() bool {
	switch t.Kind {
	case Decimal:
		return t.Precision > 0
	case Char, Varchar:
		return t.Length > 0
	case Array, Map, Struct, Union:
		return t.members != nil && t.members.exact
	}
	return t.Known()
}

// IsString reports whether t is STRING, VARCHAR or CHAR.
func (t Type) IsString() bool { return t.Kind >= String && t.Kind <= Char }

// IsNumeric reports whether t is a number type.
func (t Type) IsNumeric() bool { return t.Kind >= TinyInt && t.Kind <= Double }

// IsInteger reports whether t is one of the four integer types.
func (t Type) IsInteger() bool { return t.Kind >= TinyInt && t.Kind <= BigInt }

// IsTime reports whether t is DATE or a TIMESTAMP.
func (t Type) IsTime() bool { return t.Kind >= Date && t.Kind <= TimestampLocalTZ }

// IsInterval reports whether t is one of the two interval types.
func (t Type) IsInterval() bool { return t.Kind == IntervalYearMonth || t.Kind == IntervalDayTime }

// IsComplex reports whether t is an array, map, struct or union.
func (t Type) IsComplex() bool { return t.Kind >= Array }

// Fields returns the members of a complex type, which the caller must not change, or nil if they are unknown.
func (t Type) Fields() []Field {
	if t.members == nil {
		return nil
	}
	return t.members.fields
}

// Element returns the type of t[i]: an array's element or a map's value.
func (t Type) Element() Type {
	if fields := t.Fields(); len(fields) > 0 && (t.Kind == Array || t.Kind == Map) {
		return fields[len(fields)-1].Type
	}
	return Type{}
}

// Key returns the type of a map's keys.
func (t Type) Key() Type {
	if fields := t.Fields(); len(fields) > 0 && t.Kind == Map {
		return fields[0].Type
	}
	return Type{}
}

// Field returns the type of the struct's field with a name in lower case.
func (t Type) Field(name string) (Type, bool) {
	for _, field := range t.Fields() {
		if t.Kind == Struct && field.Name == name {
			return field.Type, true
		}
	}
	return Type{}, false
}
