package python

import (
	"cmp"
	"strings"

	"hadvise/sqlsets/host/python/syntax"
)

func (in *interpreter) unary(x *syntax.Unary) value {
	v := in.eval(x.X)
	switch x.Op {
	case "not":
		return in.not(v, x)
	case "-":
		if number, ok := v.(int); ok {
			return -number
		}
	case "await":
		return v
	case "with":
		if self, ok := v.(*instance); ok {
			if enter, ok := bindMethod(self.class.find("__enter__"), self).(*function); ok {
				return in.invoke(enter, arguments{node: x})
			}
		}
		return v
	case "yield":
		in.frame.yielded = cmp.Or(in.frame.yielded, &list{})
		in.appendItem(in.frame.yielded, v)
	}
	return nil
}

func (in *interpreter) not(v value, x syntax.Expr) value {
	if isTrue, known := truth(v); known {
		return !isTrue
	}
	asked, negated := questionOf(v)
	asked.negated = !negated
	result := in.unknownAt(x)
	result.question = &asked
	return result
}

func (in *interpreter) binary(x *syntax.Binary) value {
	if x.Op == ":=" {
		v := in.eval(x.Y)
		in.assign(x.X, v)
		return v
	}
	left := in.eval(x.X)
	if x.Op != "and" && x.Op != "or" {
		return in.operate(x, left, in.eval(x.Y))
	}
	isTrue, known := truth(left)
	if known && isTrue == (x.Op == "or") {
		return left
	}
	right := in.eval(x.Y)
	if rightIsTrue, rightIsKnown := truth(right); known || in.holdsSQL(right) || x.Op == "and" && rightIsKnown && !rightIsTrue {
		return right
	}
	// "conn or connect()" is a connection either way.
	if u, ok := right.(*unknown); ok && u.engine != anyEngine {
		return right
	}
	return in.derivedUnknown(left, x)
}

func (in *interpreter) operate(x *syntax.Binary, left, right value) value {
	var result value
	switch x.Op {
	case "+":
		result = in.sum(x, left, right)
	case "%":
		if format, ok := left.(text); ok {
			result = in.percent(format, right, x.Y)
		}
	case "==", "is":
		result = in.equal(x, left, right)
	case "!=", "<>":
		result = in.not(in.equal(x, left, right), x)
	case "in":
		result = contains(right, left)
	case "<", ">":
		result = in.order(x, x.Op, left, right)
	case ">=":
		result = in.not(in.order(x, "<", left, right), x)
	case "<=":
		result = in.not(in.order(x, ">", left, right), x)
	default:
		result = arithmetic(x.Op, left, right)
	}
	if result == nil {
		return in.derivedUnknown(left, x)
	}
	return result
}

func (in *interpreter) sum(x *syntax.Binary, left, right value) value {
	_, leftIsText := left.(text)
	_, rightIsText := right.(text)
	_, leftIsList := left.(*list)
	_, rightIsList := right.(*list)
	switch {
	case leftIsText || rightIsText:
		return in.join(in.toText(left, x.X), in.toText(right, x.Y))
	case leftIsList || rightIsList:
		both := &list{isTuple: leftIsList && left.(*list).isTuple}
		if u, isUnknown := left.(*unknown); isUnknown {
			both.items = []value{u} // It may be the program that an argument list starts with.
		}
		in.spread(both, left)
		in.spread(both, right)
		return both
	}
	return arithmetic("+", left, right)
}

func arithmetic(operator string, left, right value) value {
	a, leftIsNumber := left.(int)
	b, rightIsNumber := right.(int)
	if !leftIsNumber || !rightIsNumber {
		return nil
	}
	switch operator {
	case "+":
		return a + b
	case "-":
		return a - b
	case "*":
		return a * b
	case "<":
		return a < b
	case ">":
		return a > b
	}
	return nil
}

func (in *interpreter) order(x *syntax.Binary, operator string, left, right value) value {
	if known := arithmetic(operator, left, right); known != nil {
		return known
	}
	result := in.unknownAt(x)
	subject, isUnknown := left.(*unknown)
	if operand, known := keyOf(right); known && isUnknown {
		result.question = &question{subject: subject, operator: operator, operand: operand}
	}
	return result
}

func (in *interpreter) equal(x *syntax.Binary, left, right value) value {
	a, leftIsKnown := keyOf(left)
	b, rightIsKnown := keyOf(right)
	subject, isUnknown := left.(*unknown)
	result := in.unknownAt(x)
	switch {
	case leftIsKnown && rightIsKnown:
		return a == b
	case isUnknown && rightIsKnown:
		result.question = &question{subject: subject, operator: "==", operand: b}
	case !isUnknown && isEmpty(right):
		// A string with a known part is not empty, and an object is not None.
		if isTrue, known := truth(left); known && isTrue || right == value(none{}) {
			return false
		}
	}
	return result
}

func contains(container, item value) value {
	key, known := keyOf(item)
	if !known {
		return nil
	}
	if t, ok := container.(text); ok {
		if found := strings.Contains(t.searchable(), key[1:]); found || t.Known() {
			return found
		}
		return nil
	}
	items, open := itemsOf(container)
	for _, other := range items[:min(len(items), maxRounds)] {
		otherKey, known := keyOf(other)
		if open = open || !known; known && otherKey == key {
			return true
		}
	}
	if open || len(items) > maxRounds {
		return nil
	}
	return false
}
