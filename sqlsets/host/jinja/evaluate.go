package jinja

import (
	"strconv"
	"strings"

	"hadvise/sqlsets/host"
)

const unknown = Unknown("")

// evaluate returns an expression's value. An Unknown that it returns is never empty.
func (r *renderer) evaluate(e *expression) Value {
	if !r.spend(1) {
		return unknown
	}
	value := r.compute(e)
	switch v := value.(type) {
	case Unknown:
		if v == "" {
			return r.unknownFor(e)
		}
	case *List:
		if v.isUnknown {
			return r.unknownFor(e)
		}
	case *Dict:
		if v.isUnknown {
			return r.unknownFor(e)
		}
	}
	return value
}

// unknownFor returns the Unknown for an expression, with the values of its local variables filled in. So two calls
// of a macro leave different holes, and {{ day }} reads as {{ ds }} after {% set day = ds %}.
func (r *renderer) unknownFor(whole *expression) Unknown {
	var text strings.Builder
	copied := whole.span.Start
	var visit func(*expression)
	visit = func(e *expression) {
		r.spend(1)
		if value, isLocal := r.scope.lookup(e.text); e.form == variable && isLocal && hasSpelling(value) {
			text.WriteString(r.file.Text[copied:e.span.Start] + spell(value))
			copied = e.span.End
		}
		for _, operand := range e.operands {
			visit(operand)
		}
	}
	visit(whole)
	r.spend((whole.span.End - whole.span.Start) / bytesInStep)
	return Unknown(fitForTag(text.String() + r.file.Text[copied:whole.span.End]))
}

func hasSpelling(v Value) bool {
	switch v := v.(type) {
	case *macro, Function:
		return false
	case *Dict:
		return v.Shown != nil
	}
	return true
}

func (r *renderer) compute(e *expression) Value {
	switch e.form {
	case variable:
		return r.lookup(e.text)
	case literal:
		return r.literal(e)
	case list:
		return r.newList(r.arguments(e, 0).Positional)
	case dict:
		return r.newDict(r.arguments(e, 0).Positional)
	case operation:
		return r.operate(e)
	case choice:
		return r.evaluateChoice(e)
	case index:
		return r.element(r.evaluate(e.operands[0]), r.evaluate(e.operands[1]))
	case call:
		return r.call(e, nil)
	case filter:
		return r.filter(e.text, r.evaluate(e.operands[0]), r.arguments(e, 1))
	case test:
		return r.test(e.text, r.evaluate(e.operands[0]))
	}
	return unknown
}

func (r *renderer) lookup(name string) Value {
	if value, ok := r.scope.lookup(name); ok {
		return value
	}
	switch name {
	case "true", "True", "false", "False":
		return name[0]|0x20 == 't'
	case "none", "None":
		return nil
	}
	if value, ok := r.globals(name); ok {
		return value
	}
	return r.builtin(name)
}

func (r *renderer) literal(e *expression) Value {
	if !isQuote(e.text[0]) {
		if number, err := strconv.Atoi(e.text); err == nil {
			return number
		}
		return Decimal(e.text)
	}
	at, inside := r.at(e.span), e.text[1:len(e.text)-1]
	r.spend(len(inside) / bytesInStep)
	switch {
	case strings.Contains(inside, `\`):
		inside = strings.NewReplacer(`\n`, "\n", `\t`, "\t", `\r`, "\r", `\\`, `\`, `\'`, `'`, `\"`, `"`, "\\\n", "", "\\\r\n", "").Replace(inside)
	case e.span.End-e.span.Start == len(e.text): // A real string has its quotes in the file; the name after a dot does not.
		return String{Text: host.Copy(r.file.At(e.span.Start+1, e.span.End-1), nil)}
	}
	return String{Text: host.Made(inside, at)}
}

func (r *renderer) newList(items []Value) *List {
	r.spend(len(items))
	return &List{items, mutable{uncertainty: r.uncertainty}}
}

// newDict takes keys and values in turn.
func (r *renderer) newDict(pairs []Value) Value {
	d := &Dict{mutable: mutable{uncertainty: r.uncertainty}}
	for i := 0; i+1 < len(pairs); i += 2 {
		key, ok := r.knownText(pairs[i])
		if !ok {
			return unknown
		}
		d.Set(key, pairs[i+1])
	}
	return d
}

// knownText is Known, and counts the steps for reading the text.
func (r *renderer) knownText(v Value) (string, bool) {
	text, ok := Known(v)
	return text, ok && r.spend(len(text)/bytesInStep)
}

// arguments evaluates the operands from an index on.
func (r *renderer) arguments(e *expression, from int) Call {
	c := Call{At: r.at(e.span)}
	for _, operand := range e.operands[from:] {
		if value := r.evaluate(operand); operand.keyword != "" {
			c.Named.Set(operand.keyword, value)
		} else {
			c.Positional = append(c.Positional, value)
		}
	}
	return c
}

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

func ifKnown(v Value, known bool) Value {
	if !known {
		return unknown
	}
	return v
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
		return r.newList(append(append([]Value{}, first.Items...), second.Items...))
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

func (r *renderer) element(container, key Value) Value {
	switch container := container.(type) {
	case *List:
		if i, ok := key.(int); ok && -len(container.Items) <= i && i < len(container.Items) {
			return container.Items[(i+len(container.Items))%len(container.Items)]
		}
	case *Dict:
		name, known := r.knownText(key)
		if value, ok := container.Values[name]; ok && known {
			return value
		}
		return ifKnown(undefined{}, known && !container.Open)
	}
	return unknown
}
