package hive

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// rule gives the type of a call, or the reason to refuse it.
type rule func(call) (Type, *Mismatch)

// check looks further at a call that fits a signature.
type check func(call) *Mismatch

// checked returns the rule that goes by the signatures, and then by some checks.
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

// ruleOf returns the rule of a function for which the kinds of its arguments are not enough, or nil.
func ruleOf(name string) rule {
	switch name {
	case "+", "-", "*", "/", "%", "mod", "pmod":
		return arithmetic
	case "sum":
		return ofDecimal(summed)
	case "avg":
		return ofDecimal(averaged)
	case "floor", "ceil", "ceiling":
		return ofDecimal(floored)
	case "round", "bround":
		return ofDecimal(rounded)
	case "coalesce", "nvl", "greatest", "least":
		return oneOfArguments
	case "if", "when", "case":
		return choice
	case "in", "between":
		return membership
	case "and", "or", "not":
		return eachOperand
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
	}
	return collectionRuleOf(name)
}

// commonOf folds the types of some arguments into one, by a rule for pairs. things names them in a message.
func (c call) commonOf(places []int, common func(Version, Type, Type) (Type, bool), things string) (Type, *Mismatch) {
	result, first, complete := Void.Type(), 0, true
	for _, at := range places {
		switch t := c.args[at].Type; {
		case !t.Known():
			complete = false
		case result.Kind == Void:
			result, first = t, at
		case t != result:
			next, ok := common(c.version, result, t)
			if !ok {
				return Type{}, &Mismatch{[]int{first, at}, fmt.Sprintf("%s are %s and %s, which have no common type in Hive. Convert one to the other's type.",
					things, result.WithArticle(), t.WithArticle())}
			}
			result = next
		}
	}
	if !complete {
		return Type{}, nil
	}
	return result, nil
}

// places returns every step-th place of an argument, from first up to end.
func places(first, end, step int) []int {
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

// oneOfArguments is the rule of the functions that return one of their arguments.
func oneOfArguments(c call) (Type, *Mismatch) {
	if mismatch := c.checkCount(); mismatch != nil {
		return Type{}, mismatch
	}
	return c.commonOf(places(0, len(c.args), 1), c.common, "Two arguments of "+c.Name)
}

// choice is the rule of if(test, a, b), of when(test, a, ..., b) and of case(x, value, a, ..., b).
func choice(c call) (Type, *Mismatch) {
	first, name := 0, "CASE"
	switch c.Name {
	case "case":
		if first = 1; len(c.args) == 0 {
			return Type{}, c.wrongCount("at least 3")
		}
	case "if":
		if name = "if"; len(c.args) != 3 {
			return Type{}, c.wrongCount("3")
		}
	}
	tests := places(first, len(c.args)-1, 2)
	results := places(first+1, len(c.args), 2)
	if (len(c.args)-first)%2 == 1 {
		results = append(results, len(c.args)-1)
	}
	if c.Name == "case" {
		if _, mismatch := c.commonOf(append([]int{0}, tests...), branches.common, "The value after CASE and one after WHEN"); mismatch != nil {
			return Type{}, mismatch
		}
	} else if at := slices.IndexFunc(tests, func(at int) bool { return !c.args[at].mayBeBoolean() }); at >= 0 {
		return Type{}, mismatchAt(tests[at], "A condition of %s is %s, and Hive takes only a boolean there. Compare it with a value.",
			name, c.args[tests[at]].Type.WithArticle())
	}
	return c.commonOf(results, branches.common, "Two results of "+name)
}

func (a Argument) mayBeBoolean() bool { return a.Type.Kind <= Boolean }

// membership is the rule of in(x, a, b, ...) and of between(x, low, high).
func membership(c call) (Type, *Mismatch) {
	pairs := c.Function
	if c.Name == "between" {
		pairs = between()
	}
	for at := 1; at < len(c.args); at++ {
		x, item := c.args[0].Type, c.args[at].Type
		if at > 1 && item == c.args[at-1].Type {
			continue
		}
		if _, ok := pairs.common(c.version, x, item); !ok {
			// A string among the items may still bring all to a common type.
			if _, mismatch := c.commonOf(places(0, len(c.args), 1), branches.common, ""); mismatch == nil && c.Name == "in" && at > 1 {
				break
			}
			return Type{}, &Mismatch{[]int{0, at}, fmt.Sprintf("%s cannot compare %s with %s in Hive. Convert one to the other's type.",
				strings.ToUpper(c.Name), x.WithArticle(), item.WithArticle())}
		}
	}
	return Boolean.Type(), nil
}

// eachOperand is the rule of NOT, and of AND and OR for a chain of any length. Hive 4 casts a primitive
// operand to boolean, and tests any other for NULL.
func eachOperand(c call) (Type, *Mismatch) {
	for at, arg := range c.args {
		if arg.mayBeBoolean() {
			continue
		}
		if c.version < V40 || !arg.Type.IsComplex() && !CanCast(c.version, arg.Type, Boolean.Type()) {
			return Type{}, mismatchAt(at, "Hive cannot apply %s to %s; it takes a boolean. Compare the value with another.", strings.ToUpper(c.Name), arg.Type.WithArticle())
		}
	}
	return Boolean.Type(), nil
}

// ranking is the rule of rank and its like, to which the compiler itself passes the keys of ORDER BY.
func ranking(c call) (Type, *Mismatch) {
	switch {
	case len(c.args) > 0:
		return Type{}, c.wrongCount("no")
	case c.Name == "rank" || c.Name == "dense_rank":
		return Int.Type(), nil
	}
	return Double.Type(), nil
}

// concatenation gives a string, unless all the arguments are binary or have a length. Unknown ones seldom are.
func concatenation(c call) (Type, *Mismatch) {
	t, mismatch := c.bySignature()
	if mismatch == nil && (len(c.args) > 0 && !c.args[0].Type.Known() || slices.ContainsFunc(c.args, func(a Argument) bool { return a.Type.Kind == String })) {
		return String.Type(), nil
	}
	return t, mismatch
}

// substring takes a value of unknown type for a string, though a piece of a binary is one too.
func substring(c call) (Type, *Mismatch) {
	t, mismatch := c.bySignature()
	if mismatch == nil && !t.Known() {
		t = String.Type()
	}
	return t, mismatch
}

// toInt takes what the cast to bigint takes.
func toInt(c call) (Type, *Mismatch) {
	c.Function = &Function{Name: c.Name, signatures: LookupFunction("bigint").signatures}
	_, mismatch := c.bySignature()
	return Int.Type(), mismatch
}

// toUnknownSize is the rule of the casts whose size is no argument.
func toUnknownSize(c call) (Type, *Mismatch) {
	t, mismatch := c.bySignature()
	return t.Kind.Type(), mismatch
}

// columnName is the name that struct gives a field.
func columnName(at int) string { return "col" + strconv.Itoa(at+1) }
