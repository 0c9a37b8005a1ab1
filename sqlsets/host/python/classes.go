package python

import (
	"slices"
	"strings"

	"hadvise/sqlsets/host/python/syntax"
)

// lineage returns a class and its ancestors, nearest first.
func (c *class) lineage() []value {
	const most = 32
	found := []value{c}
	for i := 0; i < len(found) && len(found) < most; i++ {
		if ancestor, ok := found[i].(*class); ok {
			found = append(found, ancestor.bases...)
		}
	}
	return found
}

func (c *class) find(name string) value { return findIn(c.lineage(), name) }

func (c *class) inherited(name string) value { return findIn(c.lineage()[1:], name) }

func findIn(classes []value, name string) value {
	for _, ancestor := range classes {
		if c, ok := ancestor.(*class); ok && c.body.vars[name] != nil {
			return c.body.vars[name]
		}
	}
	return nil
}

// external returns the base class outside the project that says the most about an engine, or nil.
func (c *class) external() (base *unknown) {
	for _, ancestor := range c.lineage() {
		if u, ok := ancestor.(*unknown); ok && (base == nil || u.engine > base.engine) {
			base = u
		}
	}
	return base
}

func (c *class) engine() engine {
	if base := c.external(); base != nil {
		return max(base.engine, engineNamed(c.name.Text))
	}
	return engineNamed(c.name.Text)
}

// bindMethod binds a method to the object or class that it is looked up on. It returns any other value as it is.
func bindMethod(member, self value) value {
	f, ok := member.(*function)
	if !ok || f.owner == nil || f.isDecorated("staticmethod") {
		return member
	}
	object, isInstance := self.(*instance)
	method := *f
	switch isClassMethod := f.isDecorated("classmethod"); {
	case isClassMethod && isInstance:
		method.self = object.class
	case isClassMethod || isInstance:
		method.self = self
	}
	return &method
}

func (in *interpreter) construct(self *instance, args arguments) {
	if constructor, ok := bindMethod(self.class.find("__init__"), self).(*function); ok {
		in.callFunction(constructor, args)
	} else if base := self.class.external(); base != nil {
		in.callExternal(base, args)
	} else if args.keywords != nil {
		// A dataclass keeps its arguments as fields.
		for i, key := range args.keywords.keys {
			name, _ := knownString(key)
			self.fields[name] = args.keywords.values[i]
		}
	}
}

func (in *interpreter) field(self *instance, x *syntax.Attribute) value {
	found := self.fields[x.Name]
	if found == nil {
		found = bindMethod(self.class.find(x.Name), self)
	}
	if f, ok := found.(*function); ok && f.isDecorated("property") {
		return in.callFunction(f, arguments{node: x})
	}
	if found != nil && (!self.synthetic || !isEmpty(found)) {
		return found
	}
	u := &unknown{name: x.Name, hasFinalName: true, path: "self." + x.Name, at: in.at(x.Span()), engine: engineNamed(x.Name)}
	if u.engine == anyEngine && slices.Contains(clientFields, x.Name) {
		u.engine = self.class.engine()
	}
	self.fields[x.Name] = u
	return u
}

// clientFields are the fields in which a class such as HiveClient keeps its connection.
var clientFields = []string{"conn", "connection", "cursor", "cur", "client", "hook", "execute", "query", "run"}

func (in *interpreter) defineClass(s *syntax.Class) {
	outer := in.frame
	c := &class{name: s.Name, body: newScope(outer.scope, outer.module)}
	for _, base := range s.Bases {
		if base.Name == "" && !strings.EqualFold(syntax.LastName(base.Value), "object") {
			c.bases = append(c.bases, in.eval(base.Value))
		}
	}
	in.frame = &frame{scope: c.body, caller: outer, call: in.at(s.Name.Span()), depth: outer.depth}
	in.block(s.Body)
	in.frame = outer
	for _, member := range c.body.vars {
		if f, ok := member.(*function); ok && f.outer == c.body {
			f.owner, f.outer = c, outer.scope
		}
	}
	if in.setVariable(s.Name.Text, c); c.engine() != otherEngine {
		in.noteStrayVariables(c.body)
	}
}
