package jinja

import (
	"slices"
	"strings"
)

func (r *renderer) evaluateChoice(e *expression) Value {
	switch truth, known := Truth(r.evaluate(e.operands[1])); {
	case !known:
		r.runUncertain(func() { r.evaluate(e.operands[0]) })
		return unknown
	case truth:
		return r.evaluate(e.operands[0])
	case len(e.operands) > 2:
		return r.evaluate(e.operands[2])
	}
	return undefined{}
}

func (r *renderer) operate(e *expression) Value {
	left := r.evaluate(e.operands[0])
	truth, known := Truth(left)
	switch e.text {
	case "(":
		return left
	case "not":
		return ifKnown(!truth, known)
	case "and", "or":
		decisive := e.text == "or"
		if known && truth == decisive {
			return left
		}
		if known {
			return r.evaluate(e.operands[1])
		}
		var right Value
		r.runUncertain(func() { right = r.evaluate(e.operands[1]) })
		return ifKnown(false, !decisive && right == false)
	}
	return r.applyOperator(e, left, r.evaluate(e.operands[1]))
}

func (r *renderer) applyOperator(e *expression, left, right Value) Value {
	switch e.text {
	case "~":
		return r.concat(Print(left, r.at(e.span)), Print(right, r.at(e.span)))
	case "==", "!=":
		same, known := r.equal(left, right)
		return ifKnown(same == (e.text == "=="), known)
	case "in":
		return ifKnown(r.contains(right, left))
	}
	a, leftIsInt := left.(int)
	b, rightIsInt := right.(int)
	_, leftIsString := left.(String)
	_, rightIsString := right.(String)
	first, leftIsList := left.(*List)
	second, rightIsList := right.(*List)
	switch {
	case leftIsInt && rightIsInt:
		return arithmetic(e.text, a, b)
	case e.text == "+" && (leftIsString || rightIsString):
		return r.concat(Print(left, r.at(e.span)), Print(right, r.at(e.span)))
	case e.text == "+" && leftIsList && rightIsList:
		return r.newList(slices.Concat(first.Items, second.Items))
	}
	return unknown
}

func arithmetic(operator string, a, b int) Value {
	const largest = 1 << 31 // Python's integers do not overflow
	if max(a, -a, b, -b) >= largest {
		return unknown
	}
	switch operator {
	case "+":
		return a + b
	case "-":
		return a - b
	case "*":
		return a * b
	case "//":
		return ifKnown(a/max(b, 1), a >= 0 && b > 0)
	case "%":
		return ifKnown(a%max(b, 1), a >= 0 && b > 0)
	case "<", ">=":
		return a < b == (operator == "<")
	case ">", "<=":
		return a > b == (operator == ">")
	}
	return unknown
}

// equal compares scalars, and knows nothing of two containers.
func (r *renderer) equal(a, b Value) (same, known bool) {
	scalar := func(v Value) (Value, bool) {
		switch v.(type) {
		case nil, bool, int, undefined:
			return v, true
		}
		return r.knownText(v)
	}
	left, knowsLeft := scalar(a)
	right, knowsRight := scalar(b)
	return left == right, knowsLeft && knowsRight
}

func (r *renderer) contains(container, item Value) (found, known bool) {
	text, isText := r.knownText(item)
	switch container := container.(type) {
	case String:
		whole, ok := r.knownText(container)
		return strings.Contains(whole, text), ok && isText
	case *Dict:
		_, found = container.Values[text]
		return found, isText && (found || !container.Open)
	case *List:
		known = r.spend(len(container.Items))
		for _, other := range container.Items {
			same, sure := r.equal(item, other)
			if same && sure {
				return true, true
			}
			known = known && sure
		}
	}
	return false, known
}
