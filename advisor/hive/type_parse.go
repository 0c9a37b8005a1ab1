package hive

import (
	"strconv"
	"strings"
)

// deepestType bounds the nesting that ParseType follows.
const deepestType = 100

// ParseType reads a type as DDL or DESCRIBE spells it, in any letter case. Text that is no type, such as
// one with a variable in it, gives the unknown type.
func ParseType(text string) Type {
	switch text { // nearly all columns
	case "string":
		return String.Type()
	case "int":
		return Int.Type()
	case "bigint":
		return BigInt.Type()
	case "double":
		return Double.Type()
	}
	r := typeReader{rest: strings.ToLower(text)}
	if t := r.anyType(0); !r.failed && strings.TrimSpace(r.rest) == "" {
		return t
	}
	return Type{}
}

type typeReader struct {
	rest   string
	failed bool
}

func (r *typeReader) anyType(depth int) Type {
	kind := kindNamed(strings.Join(strings.Fields(r.until("(<>,'\"")), ""))
	switch {
	case kind == Unknown || depth > deepestType:
		r.failed = true
	case kind == Decimal:
		return r.decimal()
	case kind == Char || kind == Varchar:
		if length := r.numbers(); len(length) == 1 && length[0] <= MaxVarcharLength {
			return Type{Kind: kind, Length: uint16(length[0])}
		}
	case kind >= Array:
		return r.complex(kind, depth)
	}
	return kind.Type()
}

// kindNamed returns the kind of a name without spaces. A field's COMMENT may follow the name.
func kindNamed(name string) Kind {
	switch name = strings.TrimSuffix(name, "comment"); name {
	case "integer":
		return Int
	case "real":
		return Float
	case "doubleprecision":
		return Double
	case "numeric", "dec":
		return Decimal
	case "timestampwithlocaltimezone", "timestamplocaltz":
		return TimestampLocalTZ
	}
	for kind := Void; kind < kindCount; kind++ {
		if kindNames[kind] == name {
			return kind
		}
	}
	return Unknown
}

func (r *typeReader) decimal() Type {
	switch n := r.numbers(); len(n) {
	case 0:
		return DecimalOf(10, 0)
	case 1:
		return DecimalOf(n[0], 0)
	default:
		return DecimalOf(n[0], n[1])
	}
}

// numbers reads a list in parentheses, if one comes next. A list with a variable in it gives a single zero.
func (r *typeReader) numbers() []int {
	if !r.accept("(") {
		return nil
	}
	var list []int
	for text := range strings.SplitSeq(r.until(")"), ",") {
		n, err := strconv.Atoi(strings.TrimSpace(text))
		if err != nil || n < 0 {
			r.expect(")")
			return []int{0}
		}
		list = append(list, n)
	}
	r.expect(")")
	return list
}

func (r *typeReader) complex(kind Kind, depth int) Type {
	if !r.accept("<") {
		return kind.Type()
	}
	var fields []Field
	for more := true; more && !r.failed; more = r.accept(",") {
		var field Field
		if kind == Struct {
			field.Name = r.fieldName()
		}
		field.Type = r.anyType(depth + 1)
		r.skipComment()
		fields = append(fields, field)
	}
	r.expect(">")
	if r.failed = r.failed || kind == Array && len(fields) != 1 || kind == Map && len(fields) != 2; r.failed {
		return Type{}
	}
	return complexOf(kind, fields)
}

func (r *typeReader) fieldName() string {
	var name string
	if r.accept("`") {
		name = r.until("`")
		r.expect("`")
	} else {
		name = strings.TrimSpace(r.until(":<>,"))
	}
	r.expect(":")
	return name
}

func (r *typeReader) skipComment() {
	r.accept("comment")
	for _, quote := range []string{"'", `"`} {
		if !r.accept(quote) {
			continue
		}
		for r.until(quote + `\`); len(r.rest) > 1 && r.rest[0] == '\\'; r.until(quote + `\`) {
			r.rest = r.rest[2:]
		}
		r.expect(quote)
	}
}

// until reads up to the first of some bytes, or to the end.
func (r *typeReader) until(stops string) string {
	end := strings.IndexAny(r.rest, stops)
	if end < 0 {
		end = len(r.rest)
	}
	text := r.rest[:end]
	r.rest = r.rest[end:]
	return text
}

func (r *typeReader) accept(prefix string) (found bool) {
	r.rest, found = strings.CutPrefix(strings.TrimSpace(r.rest), prefix)
	return found
}

func (r *typeReader) expect(prefix string) { r.failed = !r.accept(prefix) || r.failed }
