package python

import (
	"hadvise/sqlsets/host/python/syntax"
	"hadvise/sqlsets/source"
)

// value is an int, a bool, or one of the types below.
type value any

type none struct{}

// list is also a tuple or a set. An open one has more items than are known.
type list struct {
	items         []value
	open, isTuple bool
	// startedIn is the frame's openLoops when the list was made. It becomes open if a further such loop adds to it.
	startedIn int
}

type function struct {
	*syntax.Function
	outer *scope
	// owner is the class that defines a method, and self the object that it is bound to.
	owner *class
	self  value
}

type class struct {
	name  *syntax.Name
	bases []value
	body  *scope
}

type instance struct {
	class  *class
	fields map[string]value
	// synthetic marks an object that the interpreter made in order to call its methods. A subclass may fill its empty
	// fields.
	synthetic bool
}

// parent is what super() returns.
type parent struct {
	of   *class
	self value
}

// template is a Template of the string module or of Jinja.
type template struct{ text }

// lazyImport is a name from another module, which is read only if the name is used.
type lazyImport struct {
	module *unknown
	member string
}

// unknown is what only a run knows, or a library that is not in the project.
type unknown struct {
	// name is that of its hole. It is the expression that made the unknown, until a variable or a hole fixes the name.
	name         string
	hasFinalName bool
	at           source.Location
	// path is how it is reached, such as subprocess.Popen.communicate.
	path string
	// importer is set while the path may still name a module of the project.
	importer *module
	members  map[string]*unknown
	// engine is the database that it belongs to, and session the connection, process or file that it came from.
	engine           engine
	session          *session
	checkedElsewhere bool
	// script is the path of the script file that it was read from, or nil.
	script value
	// question is set for the result of a comparison.
	question *question
}

// isEmpty reports a value that stands for "not set yet".
func isEmpty(v value) bool {
	t, isText := v.(text)
	_, isNone := v.(none)
	return isNone || isText && t.Len() == 0
}

// textsIn visits the strings in a value, down to a few levels of lists and dictionaries.
func (in *interpreter) textsIn(v value, visit func(text)) {
	in.walk(v, 0, func(v value) bool {
		if t, ok := v.(text); ok {
			visit(t)
		}
		return true
	})
}

// walk visits a value, and what it holds if visit reports true.
func (in *interpreter) walk(v value, depth int, visit func(value) bool) {
	const deepest = 6
	if depth > deepest || !in.spend(1) || !visit(v) {
		return
	}
	var inner []value
	switch v := v.(type) {
	case *list:
		inner = v.items
	case *dict:
		inner = v.values
	case template:
		inner = []value{v.text}
	}
	for _, item := range inner {
		in.walk(item, depth+1, visit)
	}
}

func (in *interpreter) holdsSQL(v value) (found bool) {
	in.textsIn(v, func(t text) { found = found || t.holdsSQL() })
	return found
}

// truth is bool(), where that is known.
func truth(v value) (isTrue, known bool) {
	switch v := v.(type) {
	case bool:
		return v, true
	case int:
		return v != 0, true
	case none:
		return false, true
	case text:
		return v.Len() > 0, v.Known() || v.Masked()[0] != '_' || v.holdsSQL()
	case *list:
		return len(v.items) > 0, len(v.items) > 0 || !v.open
	case *dict:
		return true, len(v.keys) > 0
	case *unknown:
		return false, false
	}
	return true, true
}
