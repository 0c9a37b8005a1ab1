package hive

import "strconv"

// leastScale is how many digits after the point a result keeps when it needs more than 38 in all, since Hive 2.2.
const leastScale = 6

// digits is the size of a decimal: whole is the number of digits before the point.
type digits struct{ whole, scale int }

// digitsOf returns the size of the decimal that holds every value of a type, if that is known.
func digitsOf(t Type) (digits, bool) {
	switch t.Kind {
	case TinyInt:
		return digits{whole: 3}, true
	case SmallInt:
		return digits{whole: 5}, true
	case Int:
		return digits{whole: 10}, true
	case BigInt:
		return digits{whole: 19}, true
	}
	return digits{int(t.Precision - t.Scale), int(t.Scale)}, t.Precision > 0
}

// capped fits the size into MaxPrecision by giving up digits before the point.
func (d digits) capped() Type {
	return DecimalOf(min(d.whole+d.scale, MaxPrecision), min(d.scale, MaxPrecision))
}

// adjusted fits the size into MaxPrecision by giving up digits after the point, of which it keeps at least least.
func (d digits) adjusted(least int) Type {
	d.scale = min(d.scale, max(MaxPrecision-d.whole, least))
	return d.capped()
}

// commonDecimal returns the decimal for a CASE or UNION of two exact numbers.
func commonDecimal(a, b Type) Type {
	x, okA := digitsOf(a)
	y, okB := digitsOf(b)
	if !okA || !okB {
		return Decimal.Type()
	}
	return digits{max(x.whole, y.whole), max(x.scale, y.scale)}.adjusted(0)
}

// exactDecimal returns the decimal that holds every result of an arithmetic operator.
func exactDecimal(operator string, x, y digits) digits {
	scale := max(x.scale, y.scale)
	switch operator {
	case "+", "-":
		return digits{max(x.whole, y.whole) + 1, scale}
	case "*":
		return digits{x.whole + y.whole + 1, x.scale + y.scale}
	case "/":
		return digits{x.whole + y.scale, max(leastScale, x.scale+y.whole+y.scale+1)}
	case "pmod":
		return digits{max(x.whole, y.whole), scale}
	}
	return digits{min(x.whole, y.whole), scale}
}

// LosesScale reports arithmetic whose exact result needs more than MaxPrecision digits, so that from Hive 2.2
// it has fewer digits after the point than before. It is false unless both operands are exact numbers of known size.
func LosesScale(operator string, a, b Type) bool {
	x, okX := digitsOf(a)
	y, okY := digitsOf(b)
	exact := exactDecimal(operator, x, y)
	return okX && okY && operator != "pmod" && exact.whole+exact.scale > MaxPrecision && exact.scale > leastScale
}

// arithmetic is the rule of +, -, *, /, % and pmod.
func arithmetic(c call) (Type, *Mismatch) {
	t, mismatch := c.bySignature()
	if t.Kind != Decimal || len(c.args) != 2 {
		return t, mismatch
	}
	x, okX := c.operandDigits(0)
	y, okY := c.operandDigits(1)
	switch exact := exactDecimal(c.Name, x, y); {
	case !okX || !okY:
		return Decimal.Type(), nil
	case c.version < V22 && c.Name == "/" && exact.whole+exact.scale > MaxPrecision: // both sides give up digits
		exact.scale -= (exact.whole+exact.scale-MaxPrecision)/2 + 1
		return DecimalOf(MaxPrecision, exact.scale), nil
	case c.version < V22 || c.Name == "pmod":
		return exact.capped(), nil
	default:
		return exact.adjusted(leastScale), nil
	}
}

// operandDigits sizes an integer literal by its value, as the cost-based optimizer does.
func (c call) operandDigits(at int) (digits, bool) {
	if n, ok := c.args[at].integer(); ok {
		return digits{whole: len(strconv.FormatInt(max(n, -n), 10))}, true
	}
	return digitsOf(c.args[at].Type)
}

func (a Argument) integer() (int64, bool) {
	if !a.Literal || !a.Type.IsInteger() {
		return 0, false
	}
	n, err := strconv.ParseInt(a.Text, 10, 64)
	return n, err == nil
}

// decimalRule returns the rule of a function whose decimal result is sized by its first argument.
func decimalRule(result func(call, digits) (Type, *Mismatch)) rule {
	return func(c call) (Type, *Mismatch) {
		t, mismatch := c.bySignature()
		if t.Kind != Decimal || c.args[0].Type.Precision == 0 {
			return t.Kind.Type(), mismatch
		}
		size, _ := digitsOf(c.args[0].Type)
		return result(c, size)
	}
}

// sumType adds ten digits, which leave room for ten billion rows.
func sumType(_ call, d digits) (Type, *Mismatch) { return digits{d.whole + 10, d.scale}.capped(), nil }

func averageType(_ call, d digits) (Type, *Mismatch) {
	return digits{d.whole, d.scale + 4}.adjusted(0), nil
}

// floorType serves floor and ceil. Hive adds a digit for the carry, and fails when that is one too many.
func floorType(c call, d digits) (Type, *Mismatch) {
	if d.whole == MaxPrecision {
		return Type{}, mismatchAt(0, "%s of a decimal(38,0) would need 39 digits, so Hive rejects it. The value has no fraction; leave out the %s.", c.Name, c.Name)
	}
	return DecimalOf(d.whole+1, 0), nil
}

func roundType(c call, d digits) (Type, *Mismatch) {
	var scale int64
	if len(c.args) > 1 {
		var known bool
		if scale, known = c.args[1].integer(); !known {
			return Decimal.Type(), nil
		}
	}
	if scale < int64(d.scale) {
		d.whole++
	}
	return digits{d.whole, int(min(max(scale, 0), MaxPrecision))}.capped(), nil
}
