package python

import (
	"slices"
	"strings"

	"hadvise/sqlsets/host"
	"hadvise/sqlsets/host/python/syntax"
)

// maxModules bounds the files of the project that are read for one program.
const maxModules = 40

// program is a parsed file. It is immutable, so hosts share those that they import.
type program struct {
	host.File
	tree *syntax.File
	// statements are its literals that hold SQL of any engine.
	statements map[*syntax.String]bool
}

// module is a program as one interpreter runs it.
type module struct {
	*program
	// globals is nil until it has run.
	globals *scope
	// stars are the modules that it takes all names from with "import *".
	stars     []*unknown
	undefined map[string]*unknown
	// searching is set while its stars are searched, since modules may import each other.
	searching bool
}

func parse(file host.File) *program {
	p := &program{File: file, tree: syntax.Parse(file.Text), statements: map[*syntax.String]bool{}}
	for _, s := range p.tree.Literals {
		if holdsStatement(file.Slice(s.Span())) {
			p.statements[s] = true
		}
	}
	return p
}

// parsedModule returns a file of the project, or nil.
func parsedModule(project *host.Project, name string) *program {
	type parsedFile string
	return host.Memo(project, parsedFile(name), func() *program {
		if file, ok := project.Open(name); ok && len(file.Text) <= maxFileSize {
			return parse(file)
		}
		return nil
	})
}

func newModule(p *program) *module { return &module{program: p, undefined: map[string]*unknown{}} }

func (in *interpreter) importName(s *syntax.Import) {
	m := in.frame.module
	top, rest, _ := strings.Cut(s.Module, ".")
	if top == "" {
		rest = strings.TrimLeft(s.Module, ".")
		top = strings.TrimSuffix(s.Module, rest)
	}
	root := &unknown{name: top, path: top, importer: m, engine: engineOfMember(anyEngine, top, top)}
	imported := root
	for name := range strings.FieldsFuncSeq(rest, func(r rune) bool { return r == '.' }) {
		imported = imported.member(name)
	}
	switch {
	case s.Member == "*":
		m.stars = append(m.stars, imported)
	case s.Member != "":
		in.setVariable(s.As, lazyImport{imported, s.Member})
	case s.As != "":
		in.setVariable(s.As, imported)
	default:
		in.setVariable(top, root)
	}
}

// memberOfUnknown looks into a module of the project, where the unknown names one.
func (in *interpreter) memberOfUnknown(u *unknown, name string) value {
	if v := in.exported(in.load(u), name); v != nil {
		return v
	}
	return u.member(name)
}

// exported returns the value of a name in a module, or nil.
func (in *interpreter) exported(m *module, name string) value {
	if m == nil {
		return nil
	}
	if v := in.lookup(m.globals, name); v != nil {
		return v
	}
	return in.starred(m, name)
}

// starred returns the value that one of a module's "import *" gives a name, or nil.
func (in *interpreter) starred(m *module, name string) value {
	if m.searching || !in.spend(len(m.stars)) {
		return nil
	}
	m.searching = true
	defer func() { m.searching = false }()
	for _, star := range slices.Backward(m.stars) {
		if v := in.exported(in.load(star), name); v != nil {
			return v
		}
		if slices.Contains(starredNames, star.path+"."+name) {
			return star.member(name)
		}
	}
	return nil
}

// starredNames are the names that people take from libraries with "import *".
var starredNames = []string{"pyhive.hive", "pyhive.hive.connect", "pyhive.hive.Connection", "pyhs2.connect", "string.Template", "textwrap.dedent"}

// load returns the module of the project that an unknown names, or nil. It runs the module's top level once.
func (in *interpreter) load(u *unknown) *module {
	if u.importer == nil {
		return nil
	}
	name, ok := resolve(u.importer.File, u.path)
	if !ok {
		return nil
	}
	m := in.modules[name]
	if m == nil {
		p := parsedModule(in.host.Project, name)
		if p == nil || len(in.modules) >= maxModules {
			return nil
		}
		m = newModule(p)
		in.modules[name] = m
	}
	if m.globals == nil {
		m.globals = newScope(nil, m)
		outer, wasImporting := in.frame, in.importing
		in.frame, in.importing = &frame{scope: m.globals}, true
		in.runOnSmallBudget(func() { in.block(m.tree.Body) })
		in.frame, in.importing = outer, wasImporting
	}
	return m
}
