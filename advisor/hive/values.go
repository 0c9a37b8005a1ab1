package hive

import "strconv"

// This file has the checks of the values of literal arguments.

// inRange returns a check of the argument at a position, which applies only if that is a literal number.
func inRange(at int, fits func(float64) bool, wanted string) check {
	return func(c call) *Mismatch {
		if at >= len(c.args) || !c.args[at].Literal || !c.args[at].Type.IsNumeric() {
			return nil
		}
		if n, err := strconv.ParseFloat(c.args[at].Text, 64); err != nil || fits(n) {
			return nil
		}
		return mismatchAt(at, "Argument %d of %s is %.40s, and Hive takes only %s there.", at+1, c.Name, c.args[at].Text, wanted).
			advising("Change the value.")
	}
}

// constantDecimals checks format_number. A negative number of decimals fails at compile time only if the
// value is a constant too, because the compiler then computes the call.
func constantDecimals(c call) *Mismatch {
	if !c.args[0].Literal || !c.args[0].Type.IsNumeric() {
		return nil
	}
	return inRange(1, func(decimals float64) bool { return decimals >= 0 }, "a number of decimals that is not negative")(c)
}

// stack is the rule of stack(rows, a, b, ...), which deals the values into rows and converts none of them.
func stack(c call) (Type, *Mismatch) {
	if len(c.args) < 2 {
		return Type{}, c.wrongCount("at least 2")
	}
	rows, known := c.args[0].integer()
	switch first := c.args[0]; {
	case first.FromRows:
		return Type{}, c.notConstant(0)
	case first.Type.Known() && first.Type.Kind != Int:
		return Type{}, c.wrongType(0, "an int")
	case !known:
		return Type{}, nil
	case rows < 1:
		return Type{}, inRange(0, func(float64) bool { return false }, "a number of rows from 1 up")(c)
	}
	columns := (len(c.args) - 2 + int(rows)) / int(rows)
	sameKind := func(_ Version, a, b Type) (Type, bool) {
		return a, a.Kind == b.Kind || b.Kind == Void || a.IsString() && b.IsString()
	}
	for column := range columns {
		if _, mismatch := c.commonOf(positions(column+1, len(c.args), columns), sameKind, "Two values in one column of stack"); mismatch != nil {
			return Type{}, mismatch
		}
	}
	return Type{}, nil
}
