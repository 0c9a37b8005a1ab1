package catalog

import (
	"slices"
	"sync"

	"hadvise/sqlsets/ast"
)

// Definition is one statement of a project's file for which Defines or DefinesFunction is true.
// NewDefinition makes one.
type Definition struct {
	Path      string
	CurrentDB string
	Stmt      ast.Stmt
	schema    *Schema
}

// NewDefinition keeps only the name and the schema of a table that a statement spells out. Trees take
// far more memory, and a project has thousands.
func NewDefinition(path, currentDB string, stmt ast.Stmt) Definition {
	d := Definition{Path: path, CurrentDB: currentDB, Stmt: stmt}
	if create, ok := stmt.(*ast.CreateTable); ok && create.Like == nil {
		d.Stmt, d.schema = &ast.CreateTable{Base: create.Base, Name: create.Name, Temporary: create.Temporary}, new(Declared(create))
	}
	return d
}

// Definitions returns the project's statements about the tables and functions, in any database, that have
// this lower-case name. Each file's come together and in order. It must be safe for concurrent use.
type Definitions func(table string) []Definition

// Defines returns the lasting table or view whose schema a statement creates or changes.
func Defines(stmt ast.Stmt) (Name, bool) {
	switch stmt := stmt.(type) {
	case *ast.CreateTable:
		return NameOf(stmt.Name), !stmt.Temporary
	case *ast.CreateView:
		return NameOf(stmt.Name), true
	case *ast.AlterTable:
		if stmt.Action == ast.RenameTable {
			return NameOf(stmt.NewName), true
		}
		return NameOf(stmt.Table), changesSchema(stmt)
	}
	return Name{}, false
}

// Creates returns the name that a statement gives to a new or renamed table or view, or nil.
func Creates(stmt ast.Stmt) *ast.TableName {
	switch stmt := stmt.(type) {
	case *ast.CreateTable:
		return stmt.Name
	case *ast.CreateView:
		return stmt.Name
	case *ast.AlterTable:
		if stmt.Action == ast.RenameTable {
			return stmt.NewName
		}
	}
	return nil
}

// WithDefinitions returns a catalog that asks source about a table when it is first looked up.
// Where definitions disagree, the disputed fact is unknown.
func (c Catalog) WithDefinitions(source Definitions) Catalog {
	c.project = &project{source: source}
	return c
}

type project struct {
	source Definitions
	tables sync.Map // Name to *Table, which is nil when nothing defines it
}

// table returns what the project's DDL says about a table, or nil.
func (p *project) table(name Name) *Table {
	if p == nil {
		return nil
	}
	if cached, ok := p.tables.Load(name); ok {
		return cached.(*Table)
	}
	var t *Table
	if merged := p.merge(name, nil); merged != nil {
		t = &Table{Name: name}
		t.fill(merged)
	}
	p.tables.Store(name, t)
	return t
}

// maxCopies bounds a chain of LIKE and RENAME across files.
const maxCopies = 4

// merge merges the definitions of a table. copying holds the tables that wait for this one.
func (p *project) merge(name Name, copying []Name) *Schema {
	if len(copying) > maxCopies {
		return nil
	}
	definitions, loose := p.definitionsOf(name)
	var versions []Schema
	var strayChanges []*ast.AlterTable // nothing says whether these have run
	for _, d := range definitions {
		last := len(versions) - 1
		if alter, ok := d.Stmt.(*ast.AlterTable); ok && alter.Action != ast.RenameTable {
			if last >= 0 && versions[last].DefinedIn == d.Path {
				versions[last] = versions[last].altered(alter)
			} else {
				strayChanges = append(strayChanges, alter)
			}
		} else if s, ok := p.created(d, append(slices.Clip(copying), name)); ok {
			s.Origin, s.DefinedIn, s.Loose = FromProject, d.Path, s.Loose || loose
			versions = append(versions, s)
		}
	}
	if versions == nil {
		return nil
	}
	merged := versions[0]
	for _, version := range versions[1:] {
		merged = agreed(merged, version)
	}
	for _, alter := range strayChanges {
		merged = agreed(merged, merged.altered(alter))
	}
	return &merged
}

// definitionsOf returns the definitions in the database closest to name's, and whether that is another.
func (p *project) definitionsOf(name Name) (definitions []Definition, loose bool) {
	byDB := map[string][]Definition{}
	var databases []string
	for _, d := range p.source(name.Table) {
		if defined, ok := Defines(d.Stmt); ok && defined.Table == name.Table {
			db := defined.In(d.CurrentDB).home()
			if byDB[db] == nil {
				databases = append(databases, db)
			}
			byDB[db] = append(byDB[db], d)
		}
	}
	db, ok := closest(name.home(), databases)
	if !ok {
		return nil, false
	}
	return byDB[db], db != name.home()
}

// created returns the schema that a statement gives a table. A copy of the table itself,
// as when a script fills a twin and swaps the two, says nothing new.
func (p *project) created(d Definition, copying []Name) (Schema, bool) {
	original := func(from *ast.TableName) (s Schema, saysSomething bool) {
		name := NameOf(from).In(d.CurrentDB)
		if slices.Contains(copying, name) {
			return Schema{}, false
		}
		if merged := p.merge(name, copying); merged != nil {
			return *merged, true
		}
		return Schema{}, len(p.source(name.Table)) == 0
	}
	switch stmt := d.Stmt.(type) {
	case *ast.CreateView:
		return viewSchema(d.CurrentDB, stmt), true
	case *ast.AlterTable:
		return original(stmt.Table)
	case *ast.CreateTable:
		if stmt.Like == nil {
			return *d.schema, true
		}
		like, ok := original(stmt.Like)
		return tableSchema(stmt, &like), ok
	}
	return Schema{}, false
}
