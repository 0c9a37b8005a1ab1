package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hadvise/sqlsets/host"
)

func (in *interpreter) assign(a *syntax.Assign) {
	if a.Name == nil || a.Naked {
		return
	}
	name := a.Name.Value
	switch old := in.scope.get(name); {
	case a.Array != nil:
		array := &value{keys: []string{}}
		if a.Append && old != nil && old.keys != nil {
			array = old.clone()
		}
		in.addElements(array, a.Array)
		in.scope.set(name, array)
	case a.Index != nil:
		array := &value{keys: []string{}}
		if old != nil && old.keys != nil && in.spend(len(old.keys)*commandWork/8) {
			array = old.clone()
		}
		text := in.word(a.Value)
		array.put(in.evaluateIndex(a.Index), text)
		in.noteStray(text, assigned)
		in.scope.set(name, array)
	default:
		in.assigning = name
		text := in.word(a.Value)
		if in.assigning = ""; a.Append {
			before, known := in.textOf(old)
			if !known {
				before = in.hole(name)
			}
			text = host.Join(before, text)
		}
		if _, isSet := in.scope.lookup(name); !isSet {
			text = withoutUnsetStart(text, name)
		}
		if a.Value != nil {
			in.noteValue(name, in.script.at(a.Value))
		}
		in.setVariable(name, text)
	}
}

// withoutUnsetStart drops the hole at the start of sql="$sql ...", where the script has not set sql before. The
// author means it to be empty.
func withoutUnsetStart(text host.Text, name string) host.Text {
	if own := "${" + name + "}"; !text.Known() && strings.HasPrefix(text.String(), own) {
		if rest := text.Slice(len(own), text.Len()); startsAsSQL(rest) {
			return rest
		}
	}
	return text
}

// setVariable assigns a text. An unknown value takes the variable's name for its hole, unless the hole already
// names a script or a program such as Hive.
func (in *interpreter) setVariable(name string, text host.Text) {
	if text.IsHole() && !text.TooLong() && !in.namesScript(text) && programOf(text.String()) == otherProgram {
		text = in.hole(name)
	}
	in.noteStray(text, assigned)
	in.scope.set(name, &value{texts: []host.Text{text}, guessed: in.guessed})
}

func (in *interpreter) addElements(array *value, elements *syntax.ArrayExpr) {
	for _, element := range elements.Elems {
		if element.Value == nil || !in.spend(len(array.keys)) {
			continue
		}
		if element.Index != nil {
			array.put(in.evaluateIndex(element.Index), in.word(element.Value))
			continue
		}
		for _, text := range in.fields([]*syntax.Word{element.Value}) {
			array.keys, array.texts = append(array.keys, strconv.Itoa(len(array.keys))), append(array.texts, text)
		}
	}
	for _, text := range array.texts {
		in.noteStray(text, assigned)
	}
}

// declare follows local, export, declare, typeset and readonly.
func (in *interpreter) declare(clause *syntax.DeclClause) {
	isLocal := in.locals != nil && slices.Contains([]string{"local", "declare", "typeset"}, clause.Variant.Value)
	for _, a := range clause.Args {
		if a.Name == nil {
			isLocal = isLocal && !strings.Contains(in.word(a.Value).String(), "g")
			continue
		}
		name := a.Name.Value
		if _, saved := in.locals[name]; isLocal && !saved {
			if in.locals[name] = in.scope.get(name); a.Naked {
				in.scope.set(name, nil)
			}
		}
		in.exported[name] = in.exported[name] || clause.Variant.Value == "export"
		in.assign(a)
	}
}
