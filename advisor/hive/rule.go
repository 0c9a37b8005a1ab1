package hive

import (
	"slices"
)

// rule gives the type of a call, or the reason to refuse it.
type rule func(call) (Type, *Mismatch)

// check finds a fault in a call that fits a signature, or returns nil.
type check func(call) *Mismatch

// checked returns a rule that applies the signatures, and then the checks.
func checked(checks ...check) rule {
	return func(c call) (Type, *Mismatch) {
		t, mismatch := c.bySignature()
		for _, check := range checks {
			if mismatch == nil {
				mismatch = check(c)
			}
		}
		if mismatch != nil {
			return Type{}, mismatch
		}
		return t, nil
	}
}

// ruleOf returns the rule of a function that its signatures do not describe in full, or nil.
func ruleOf(name string) rule {
	switch name {
	case "+", "-", "*", "/", "%", "mod", "pmod":
		return arithmetic
	case "sum":
		return decimalRule(sumType)
	case "avg":
		return decimalRule(averageType)
	case "floor", "ceil", "ceiling":
		return decimalRule(floorType)
	case "round", "bround":
		return decimalRule(roundType)
	case "coalesce", "nvl", "greatest", "least":
		return oneOfArguments
	case "if", "when", "case":
		return conditional
	case "in", "between":
		return membership
	case "and", "or", "not":
		return logical
	case "substr", "substring", "mid":
		return substring
	case "concat":
		return concatenation
	case "int":
		return toInt
	case "char", "varchar", "decimal":
		return toUnknownSize
	case "rank", "dense_rank", "percent_rank", "cume_dist":
		return ranking
	case "array":
		return newArray
	case "map":
		return newMap
	case "struct":
		return newStruct
	case "named_struct":
		return newNamedStruct
	case "index":
		return index
	case "create_union":
		return newUnion
	case "concat_ws":
		return checked(elementsAre(func(t Type) bool { return t.IsString() || t.Kind == Void }, "a string or an array of strings"))
	case "inline":
		return checked(elementsAre(isStruct, "an array of structs"))
	case "sort_array_by":
		return checked(elementsAre(isStruct, "an array of structs"), sortKeys)
	case "sort_array":
		return checked(elementsAre(func(t Type) bool { return t.Kind != Union }, "an array of values that it can compare"))
	case "array_contains", "array_append", "array_position", "array_remove", "array_union", "array_except", "array_intersect":
		return checked(sameElements)
	case "min", "max":
		return checked(withoutMap)
	case "percentile_approx":
		return checked(inRange(1, func(share float64) bool { return share > 0 && share < 1 }, "a share between 0 and 1, such as 0.5 for the median"))
	case "format_number":
		return checked(constantDecimals)
	case "stack":
		return stack
	}
	return nil
}

// positions returns first, first+step and so on, below end.
func positions(first, end, step int) []int {
	list := make([]int, 0, max(end-first, 0)/step+1)
	for at := first; at < end; at += step {
		list = append(list, at)
	}
	return list
}

// checkCount looks at nothing but the number of arguments.
func (c call) checkCount() *Mismatch {
	_, mismatch := c.with(make([]Argument, len(c.args))...).bySignature()
	return mismatch
}

// ranking is the rule of rank and its like. Their signatures list the keys of ORDER BY, which only the compiler may pass.
func ranking(c call) (Type, *Mismatch) {
	switch {
	case len(c.args) > 0:
		return Type{}, c.wrongCount("no")
	case c.Name == "rank" || c.Name == "dense_rank":
		return Int.Type(), nil
	}
	return Double.Type(), nil
}

// concatenation is the rule of concat. The result is a STRING unless every argument is binary, or every one is a
// CHAR or VARCHAR. That is rare, so an unknown first argument gives a STRING too.
func concatenation(c call) (Type, *Mismatch) {
	t, mismatch := c.bySignature()
	if mismatch == nil && (len(c.args) > 0 && !c.args[0].Type.Known() || slices.ContainsFunc(c.args, func(a Argument) bool { return a.Type.Kind == String })) {
		return String.Type(), nil
	}
	return t, mismatch
}

// substring is the rule of substr. It takes an argument of unknown type for a string, although it could be binary.
func substring(c call) (Type, *Mismatch) {
	t, mismatch := c.bySignature()
	if mismatch == nil && !t.Known() {
		t = String.Type()
	}
	return t, mismatch
}

// toInt is the rule of a cast to INT, which accepts the same types as a cast to BIGINT.
func toInt(c call) (Type, *Mismatch) {
	c.Function = &Function{Name: c.Name, signatures: LookupFunction("bigint").signatures}
	_, mismatch := c.bySignature()
	return Int.Type(), mismatch
}

// toUnknownSize is the rule of the casts to CHAR, VARCHAR and DECIMAL, whose arguments do not give the size.
func toUnknownSize(c call) (Type, *Mismatch) {
	t, mismatch := c.bySignature()
	return t.Kind.Type(), mismatch
}
