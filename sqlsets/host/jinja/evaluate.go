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

func ifKnown(v Value, known bool) Value {
	if !known {
		return unknown
	}
	return v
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
