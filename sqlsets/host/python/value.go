package python

import (
	"slices"
	"strconv"

	"hadvise/sqlsets/host"
	"hadvise/sqlsets/host/python/syntax"
	"hadvise/sqlsets/source"
)

// value is an int, a bool, or one of the types below.
type value any

type none struct{}

// text is a string, which may have holes.
type text struct {
	host.Text
	// literals are the places of the literals with SQL that the text was made from.
	literals []source.Location
	// guessed marks text that may differ from what any real run builds.
	guessed bool
	// checkedElsewhere marks text with a hole whose value is checked where it comes from: in a caller, or in a script.
	checkedElsewhere bool
}

// list is also a tuple or a set. An open one has more items than are known.
type list struct {
	items         []value
	open, isTuple bool
	// startedIn is the frame's openLoops when the list was made. It becomes open if a further such loop adds to it.
	startedIn int
}

type dict struct {
	keys, values []value
	index        map[string]int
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

func (t text) with(changed host.Text) text {
	t.Text = changed
	return t
}

func (t text) holdsSQL() bool { return len(t.literals) > 0 }

// absorb takes over the literals and marks of a text that went into this one.
func (t *text) absorb(part text) {
	t.guessed, t.checkedElsewhere = t.guessed || part.guessed, t.checkedElsewhere || part.checkedElsewhere
	if len(t.literals) == 0 {
		t.literals = part.literals
		return
	}
	for _, at := range part.literals {
		if !slices.Contains(t.literals, at) {
			t.literals = append(slices.Clip(t.literals), at)
		}
	}
}

// searchable is String with a zero byte for each byte of a hole, so that no search matches a part of one.
func (t text) searchable() string {
	if t.Known() {
		return t.String()
	}
	spelt, mask := t.String(), []byte(t.Masked())
	for i := 0; i < len(mask); i++ {
		if spelt[i] == '$' && mask[i] == '_' {
			for ; spelt[i] != '}'; i++ {
				mask[i] = 0
			}
			mask[i] = 0
		}
	}
	return string(mask)
}

// knownString returns the value of a string without holes.
func knownString(v value) (string, bool) {
	if t, ok := v.(text); ok && t.Known() {
		return t.String(), true
	}
	return "", false
}

// keyOf returns a string that is the same for equal constants, and only for those.
func keyOf(v value) (string, bool) {
	switch v := v.(type) {
	case int:
		return "#" + strconv.Itoa(v), true
	case bool:
		return "#" + strconv.FormatBool(v), true
	case none:
		return "#None", true
	}
	s, known := knownString(v)
	return "'" + s, known
}

func (d *dict) set(key, v value) {
	spelt, known := keyOf(key)
	if i, exists := d.index[spelt]; known && exists {
		d.values[i] = v
		return
	}
	if d.index == nil {
		d.index = map[string]int{}
	}
	if known {
		d.index[spelt] = len(d.keys)
	}
	d.keys, d.values = append(d.keys, key), append(d.values, v)
}

// get returns nil for a key that is unknown or missing.
func (d *dict) get(key value) value {
	if spelt, known := keyOf(key); known {
		if i, exists := d.index[spelt]; exists {
			return d.values[i]
		}
	}
	return nil
}

// field returns the value under the first of the names that is a key, or nil.
func (d *dict) field(names ...string) value {
	for _, name := range names {
		if i, exists := d.index["'"+name]; exists {
			return d.values[i]
		}
	}
	return nil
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
