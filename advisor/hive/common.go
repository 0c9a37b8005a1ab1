package hive

import (
	"fmt"
	"slices"
	"strings"
)

// This file has the rules of the functions and operators whose operands need a common type.

// commonOf returns the common type of the arguments at some positions. common decides each pair, and things
// is the subject of the message, such as "Two results of CASE".
func (c call) commonOf(positions []int, common func(Version, Type, Type) (Type, bool), things string) (Type, *Mismatch) {
	result, first, complete := Void.Type(), 0, true
	for _, at := range positions {
		switch t := c.args[at].Type; {
		case !t.Known():
			complete = false
		case result.Kind == Void:
			result, first = t, at
		case t != result:
			next, ok := common(c.version, result, t)
			if !ok {
				return Type{}, &Mismatch{Arguments: []int{first, at}, Message: fmt.Sprintf("%s are %s and %s, which have no common type in Hive. Convert one to the other's type.",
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

// oneOfArguments is the rule of the functions that return one of their arguments.
func oneOfArguments(c call) (Type, *Mismatch) {
	if mismatch := c.checkCount(); mismatch != nil {
		return Type{}, mismatch
	}
	return c.commonOf(positions(0, len(c.args), 1), c.common, "Two arguments of "+c.Name)
}

// conditional is the rule of if(test, a, b), of when(test, a, ..., b) and of case(x, value, a, ..., b).
func conditional(c call) (Type, *Mismatch) {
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
	tests := positions(first, len(c.args)-1, 2)
	results := positions(first+1, len(c.args), 2)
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
			if _, mismatch := c.commonOf(positions(0, len(c.args), 1), branches.common, ""); mismatch == nil && c.Name == "in" && at > 1 {
				break
			}
			return Type{}, &Mismatch{Arguments: []int{0, at}, Message: fmt.Sprintf("%s cannot compare %s with %s in Hive. Convert one to the other's type.",
				strings.ToUpper(c.Name), x.WithArticle(), item.WithArticle())}
		}
	}
	return Boolean.Type(), nil
}

// logical is the rule of NOT, and of AND and OR for a chain of any length. Hive 4 casts a primitive
// operand to boolean, and tests any other for NULL.
func logical(c call) (Type, *Mismatch) {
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
