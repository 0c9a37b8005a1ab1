package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hadvise/sqlsets/host"
)

// parameter returns the value of $name or ${...}, or the elements of an array.
func (in *interpreter) parameter(p *syntax.ParamExp) []host.Text {
	unknownValue := []host.Text{in.hole(in.script.written(p))}
	if p.Param == nil || p.Names != 0 {
		return unknownValue
	}
	name, index := p.Param.Value, ""
	if _, err := strconv.Atoi(name); err == nil || name == "@" || name == "*" {
		name, index = argumentsVariable, name
	} else if p.Index != nil {
		index = in.evaluateIndex(p.Index)
	}
	if index == "@" || index == "*" || name == "#" {
		if elements, known := in.elements(p, name, index); known {
			return elements
		}
		return unknownValue
	}
	text, known := in.element(name, index)
	if p.Excl && known {
		text, known = in.element(text.String(), "")
	}
	if text, known = in.applyOperator(p, text, known); known {
		// A variable that seems empty may be set out of sight, such as in a file on the server.
		in.guessed = in.guessed || text.Len() == 0 && name != in.assigning
		return []host.Text{text}
	}
	return unknownValue
}

// anyIndex stands for an index that only a run knows.
const anyIndex = "?"

func (in *interpreter) evaluateIndex(expression syntax.ArithmExpr) string {
	word, ok := expression.(*syntax.Word)
	if !ok {
		return anyIndex
	}
	text := in.word(word)
	if counter, isSet := in.scope.lookup(word.Lit()); isSet { // ${list[i]}
		if text, ok = in.textOf(counter); !ok {
			return anyIndex
		}
	}
	if !text.Known() {
		return anyIndex
	}
	return text.String()
}

// element returns a variable's text, or one element of an array.
func (in *interpreter) element(name, index string) (host.Text, bool) {
	v := in.scope.get(name)
	if v == nil || v.keys == nil || index == "" {
		return in.textOf(v)
	}
	if at := slices.Index(v.keys, index); at >= 0 {
		return in.textOf(&value{texts: v.texts[at : at+1], guessed: v.guessed})
	}
	if index == anyIndex && slices.ContainsFunc(v.texts, isCode) {
		return in.textOf(&value{texts: v.texts[:min(len(v.texts), maxVariants)], guessed: true})
	}
	return host.Text{}, name == argumentsVariable && index != "0" && !v.open
}

// elements expands a whole array, its keys or its length.
func (in *interpreter) elements(p *syntax.ParamExp, name, index string) ([]host.Text, bool) {
	if name == "#" {
		name = argumentsVariable
	}
	v := in.scope.get(name)
	if v == nil || v.keys == nil || p.Repl != nil || p.Exp != nil {
		return nil, false
	}
	texts := v.texts
	in.guessed = in.guessed || v.guessed
	switch {
	case p.Length || index == "":
		return []host.Text{in.made(strconv.Itoa(len(texts)))}, !v.guessed && !v.open && !slices.ContainsFunc(texts, host.Text.IsHole)
	case p.Excl:
		texts = nil
		for _, key := range v.keys {
			texts = append(texts, in.made(key))
		}
	case p.Slice != nil:
		first, ok := in.number(p.Slice.Offset)
		if name == argumentsVariable {
			first--
		}
		if !ok || first < 0 || p.Slice.Length != nil {
			return nil, false
		}
		texts = texts[min(first, len(texts)):]
	}
	if v.open && !slices.ContainsFunc(texts, host.Text.IsHole) {
		texts = append(slices.Clip(texts), in.hole("arguments"))
	}
	for _, text := range texts {
		in.spend(text.Cost())
	}
	if index == "*" {
		texts = []host.Text{in.joinWithSpaces(texts)}
	}
	return texts, in.spend(0)
}

func (in *interpreter) number(expression syntax.ArithmExpr) (int, bool) {
	if expression == nil {
		return 0, true
	}
	n, err := strconv.Atoi(strings.Trim(in.script.written(expression), " ()"))
	return n, err == nil
}

// applyOperator applies what follows the name in ${...}.
func (in *interpreter) applyOperator(p *syntax.ParamExp, text host.Text, known bool) (host.Text, bool) {
	if p.Exp != nil && p.Exp.Op <= syntax.AssignUnsetOrNull {
		return in.withDefault(p, text, known)
	}
	if !known || p.Exp == nil && p.Repl == nil && p.Slice == nil && !p.Length {
		return text, known
	}
	if !text.Known() {
		if p.Length || !isPhrase(text) {
			return text, false
		}
		in.guessed = true
	}
	switch {
	case p.Length:
		return in.made(strconv.Itoa(len([]rune(text.String())))), true
	case p.Slice != nil:
		return in.substring(p.Slice, text)
	case p.Repl != nil:
		return in.replace(p.Repl, text)
	case p.Exp.Op == syntax.LowerAll && text.Known():
		return in.made(strings.ToLower(text.String())), true
	case p.Exp.Op == syntax.UpperAll && text.Known():
		return in.made(strings.ToUpper(text.String())), true
	}
	return in.strip(p.Exp, text)
}

// withDefault follows ${name:-word} and the other forms with -, =, + and ?. A variable that the script does not
// set may come from the environment, so the default is taken only if it is code.
func (in *interpreter) withDefault(p *syntax.ParamExp, text host.Text, known bool) (host.Text, bool) {
	op := p.Exp.Op
	if op == syntax.ErrorUnset || op == syntax.ErrorUnsetOrNull {
		return text, known
	}
	isAlternate := op == syntax.AlternateUnset || op == syntax.AlternateUnsetOrNull
	takesEmpty := op == syntax.AlternateUnset || op == syntax.DefaultUnset || op == syntax.AssignUnset // It has no colon.
	isSet := text.Len() > 0 || takesEmpty && p.Index == nil && in.scope.get(p.Param.Value) != nil
	if known && !text.IsHole() && isSet != isAlternate {
		return text, true
	}
	word := in.word(p.Exp.Word)
	if !known || text.IsHole() {
		if !isCode(word) {
			return text, known
		}
		in.guessed = true
	}
	if op == syntax.AssignUnset || op == syntax.AssignUnsetOrNull {
		in.scope.set(p.Param.Value, scalar(word))
	}
	return word, true
}

func (in *interpreter) substring(slice *syntax.Slice, text host.Text) (host.Text, bool) {
	start, startKnown := in.number(slice.Offset)
	length, lengthKnown := in.number(slice.Length)
	if start < 0 {
		start += text.Len()
	}
	end := text.Len()
	if length < 0 {
		end += length
	} else if slice.Length != nil {
		end = min(end, start+length)
	}
	isASCII := !strings.ContainsFunc(text.Masked(), func(r rune) bool { return r > 0x7f })
	if !startKnown || !lengthKnown || !isASCII || start < 0 || start > end {
		in.guessed = true // Scripts cut SQL only at its ends, so most of it stands.
		return text, isPhrase(text) && startsAsSQL(text)
	}
	return text.Slice(start, end), true
}
