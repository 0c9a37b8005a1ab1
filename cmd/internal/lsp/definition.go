package lsp

import (
	"slices"

	"hadvise/advisor/catalog"
	"hadvise/cmd/internal/workspace"
	"hadvise/sqlsets/source"
	"hadvise/sqlsets/token"
)

// definition finds the DDL of the table at a position: in the statement's WITH clause, earlier in the session, or in the project.
func (s *server) definition(params positionParams) []location {
	d, result := s.resultFor(params.TextDocument)
	if result == nil {
		return nil
	}
	c := cursorAt(result, d.Text, d.offsetOf(params.Position))
	if c == nil || c.tokens[c.at].Kind == token.Raw {
		return nil
	}
	name, isTable := c.tableName()
	if !isTable {
		return nil
	}
	if e, isCTE := c.cteNamed(name); isCTE {
		return []location{s.locationOf(c.File.Written(c.tokens[e.from].Span))}
	}
	name = c.substituted(name).In(c.Session.Database())
	if at, found := c.createdEarlier(name); found {
		return []location{s.locationOf(at)}
	}
	var locations []location
	for _, definition := range closestDefinitions(s.editor.Definitions(d.path, name.Table), name) {
		if at := s.locationOf(definition.At); !slices.Contains(locations, at) {
			locations = append(locations, at)
		}
	}
	return locations
}

func (c *cursor) createdEarlier(name catalog.Name) (source.Location, bool) {
	for s := c.Statement; s != nil; s = s.Prev {
		if s.Node == nil {
			continue
		}
		if created := catalog.Creates(s.Node); created != nil && inSameDatabase(catalog.NameOf(created).In(s.Session.Database()), name) && created.Name == name.Table {
			return s.File.Written(created.Span()), true
		}
	}
	return source.Location{}, false
}

func inSameDatabase(a, b catalog.Name) bool { return a.In("default").DB == b.In("default").DB }

// closestDefinitions returns the definitions in a name's own database. If there are none, it returns those whose
// database may be the same.
func closestDefinitions(all []workspace.Definition, name catalog.Name) []workspace.Definition {
	isOwn := func(d workspace.Definition) bool { return inSameDatabase(d.Name, name) }
	hasOwn := slices.ContainsFunc(all, isOwn)
	return slices.DeleteFunc(all, func(d workspace.Definition) bool {
		mayBe := d.Name.DB == "" || name.DB == "" || d.Name.HasVariable() || name.HasVariable()
		return !isOwn(d) && (hasOwn || !mayBe)
	})
}
