package python

import (
	"strconv"
	"strings"

	"hadvise/sqlsets/host/python/syntax"
)

func (in *interpreter) eval(x syntax.Expr) value {
	if !in.spend(1) {
		return in.unknownAt(x)
	}
	if v := in.evalKnown(x); v != nil {
		return v
	}
	return in.unknownAt(x)
}

// evalKnown returns nil for a value of which nothing is known, as most of the functions that it calls do.
func (in *interpreter) evalKnown(x syntax.Expr) value {
	switch x := x.(type) {
	case *syntax.Name:
		return in.variable(x)
	case *syntax.Number:
		written := in.frame.module.Slice(x.Span())
		if number, err := strconv.Atoi(written); err == nil {
			return number
		}
	case *syntax.String:
		return in.stringOf(x)
	case *syntax.Attribute:
		return in.member(in.eval(x.X), x)
	case *syntax.Index:
		return in.item(in.eval(x.X), in.eval(x.Key), x)
	case *syntax.Slice:
		return in.slice(x)
	case *syntax.Call:
		return in.call(x)
	case *syntax.Binary:
		return in.binary(x)
	case *syntax.Unary:
		return in.unary(x)
	case *syntax.Conditional:
		var v value
		in.decide(x, in.eval(x.Test), 2, func(index int) { v = in.eval([]syntax.Expr{x.Then, x.Else}[index]) })
		return v
	case *syntax.List:
		return in.listOf(x)
	case *syntax.Dict:
		return in.dictOf(x)
	case *syntax.Comprehension:
		return in.comprehension(x)
	case *syntax.Function:
		return in.define(x)
	}
	return nil
}

func (in *interpreter) variable(x *syntax.Name) value {
	switch x.Text {
	case "None":
		return none{}
	case "True", "False":
		return x.Text == "True"
	case "__name__":
		if in.frame.module == in.main {
			return in.made("__main__", x)
		}
		return in.made(in.frame.module.Name, x)
	}
	v := in.lookup(in.frame.scope, x.Text)
	if v == nil {
		v = in.undefined(x)
	}
	return in.usedAt(v, x)
}

// usedAt moves a one-word string to the place that uses it, where no fix edits it. It returns any other value as
// it is.
func (in *interpreter) usedAt(v value, x syntax.Expr) value {
	const longestWord = 200
	t, ok := v.(text)
	if ok && in.frame.module == in.host && t.Len() < longestWord && !strings.ContainsAny(t.String(), " \t\n") {
		return t.with(t.UsedAt(in.at(x.Span())))
	}
	return v
}

// derivedUnknown returns the unknown that an expression computes from a value.
func (in *interpreter) derivedUnknown(from value, x syntax.Expr) *unknown {
	u := in.unknownAt(x)
	switch from := from.(type) {
	case *unknown:
		u.checkedElsewhere = from.checkedElsewhere
	case text:
		u.checkedElsewhere = from.checkedElsewhere
	}
	return u
}

func (in *interpreter) member(owner value, x *syntax.Attribute) value {
	var found value
	switch owner := owner.(type) {
	case *unknown:
		found = in.memberOfUnknown(owner, x.Name)
	case *instance:
		found = in.field(owner, x)
	case *class:
		if found = bindMethod(owner.find(x.Name), owner); found == nil && owner.external() != nil {
			found = owner.external().member(x.Name)
		}
	case parent:
		if found = bindMethod(owner.of.inherited(x.Name), owner.self); found == nil && owner.of.external() != nil {
			found = owner.of.external().member(x.Name)
		}
	}
	return in.usedAt(found, x)
}

// member returns an attribute of an unknown. It is the same each time, so that conditions on it agree.
func (u *unknown) member(name string) *unknown {
	if found := u.members[name]; found != nil {
		return found
	}
	if u.session == nil && u.importer == nil {
		u.session = &session{} // It may be a cursor that was opened out of sight.
	}
	const longestPath = 200
	path := u.path[max(len(u.path)-longestPath, 0):]
	if !strings.HasSuffix(path, ".") {
		path += "."
	}
	found := &unknown{name: name, at: u.at, path: path + name, importer: u.importer, session: u.session, checkedElsewhere: u.checkedElsewhere, script: u.script}
	found.engine = engineOfMember(u.engine, found.path, name)
	if u.members == nil {
		u.members = map[string]*unknown{}
	}
	u.members[name] = found
	return found
}

// unknownAt returns a new unknown for an expression.
func (in *interpreter) unknownAt(x syntax.Expr) *unknown {
	at := in.at(x.Span())
	return &unknown{name: at.File.Slice(at.Span), at: at}
}
