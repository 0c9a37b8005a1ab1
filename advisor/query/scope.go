package query

import (
	"slices"

	"hadvise/advisor/catalog"
	"hadvise/sqlsets/ast"
)

// A map pays for itself in a relation of so many fields, once that has been searched so often.
const indexedFields, searchesBeforeIndex = 48, 24

// relation is one item of a FROM clause, or a select list as ORDER BY sees it.
type relation struct {
	alias    string
	fields   []Field
	basis    *catalog.Table
	stars    []*Column
	index    map[string]*Column
	searches int
	// stored marks a table, and generated a lateral view.
	stored, generated bool
	// repeated holds the names that several of its columns have.
	repeated map[string]bool
}

func newRelation(alias string, fields []Field, basis *catalog.Table) *relation {
	rel := &relation{alias: alias, fields: fields, basis: basis}
	for _, field := range fields {
		if field.Column.Star || field.misnamed() || ast.MayHoldHole(field.Name) {
			rel.stars = append(rel.stars, field.Column)
		}
	}
	return rel
}

// isOpen reports a relation that may have more columns than are known.
func (rel *relation) isOpen() bool { return len(rel.stars) > 0 }

// named returns the first column of that name, without asking the stars.
func (rel *relation) named(name string) *Column {
	if rel.searches++; len(rel.fields) < indexedFields || rel.searches <= searchesBeforeIndex {
		for i := range rel.fields {
			if rel.fields[i].Name == name {
				return rel.fields[i].Column
			}
		}
		return nil
	}
	if rel.index == nil {
		rel.index = make(map[string]*Column, len(rel.fields))
		for _, field := range slices.Backward(rel.fields) {
			rel.index[field.Name] = field.Column
		}
	}
	return rel.index[name]
}

// scope holds the names that a query block's FROM clause offers.
type scope struct {
	relations []*relation
	// using holds the columns of USING clauses, which both sides have and `*` lists once.
	using []Field
	joins []joinSides
	// outer is the enclosing block's scope, for a subquery in an expression.
	outer *scope
	// correlated gathers the conditions that tie such a subquery to the outer block.
	correlated []*Expr
	nesting    nesting
	// aggregates and callsWindow report what the block computes.
	aggregates, callsWindow bool
	// repeats reports a relation with two columns of one name.
	repeats bool
	// sharedAlias reports a lateral view that adds its columns to an earlier alias.
	sharedAlias bool
	// withdrawn holds the aliases that are taken but out of sight, as after a semi join.
	withdrawn map[string]bool
	// hidden reports a hole that may add relations.
	hidden   bool
	unplaced map[string]*Column
	index    relationIndex
}

// searchedRelations is the number of relations up to which a search finds a name as fast as a map does.
const searchedRelations = 16

// relationIndex finds names in the first size relations of a long FROM clause.
type relationIndex struct {
	size    int
	byAlias map[string]*relation
	// byColumn holds the first two relations that have a column, which is enough to call it ambiguous.
	byColumn map[string][]*relation
	stars    []*Column
}

func (ix *relationIndex) add(rel *relation) {
	if ix.size++; ix.byAlias == nil {
		ix.byAlias, ix.byColumn = map[string]*relation{}, map[string][]*relation{}
	}
	if ix.byAlias[rel.alias] == nil {
		ix.byAlias[rel.alias] = rel
	}
	for _, field := range rel.fields {
		if holders := ix.byColumn[field.Name]; len(holders) < 2 && !slices.Contains(holders, rel) {
			ix.byColumn[field.Name] = append(holders, rel)
		}
	}
	ix.stars = append(ix.stars, rel.stars...)
}

// add offers a relation's names. The latest relations stay out of the index, since a semi join takes them back.
func (s *scope) add(alias string, fields []Field, basis *catalog.Table) *relation {
	rel := newRelation(alias, fields, basis)
	s.relations = append(s.relations, rel)
	for len(s.unindexed()) > searchedRelations {
		s.index.add(s.unindexed()[0])
	}
	return rel
}

func (s *scope) unindexed() []*relation { return s.relations[s.index.size:] }

func (s *scope) withdraw(relations []*relation) {
	if s.withdrawn == nil {
		s.withdrawn = map[string]bool{}
	}
	for _, rel := range relations {
		s.withdrawn[rel.alias] = true
	}
}

// keep takes back the names of all but the first n relations.
func (s *scope) keep(n int) {
	s.withdraw(s.relations[n:])
	if s.relations = s.relations[:n]; s.index.size > n {
		s.index = relationIndex{}
	}
}

// joinSides is a join with the aliases by which a hint can name its inputs. The left one is empty when
// that input is itself a join.
type joinSides struct {
	join    *Join
	aliases [2]string
}

func (s *scope) relation(alias string) *relation {
	if rel := s.index.byAlias[alias]; rel != nil {
		return rel
	}
	for _, rel := range s.unindexed() {
		if rel.alias == alias {
			return rel
		}
	}
	return nil
}

// named finds an unqualified name among the known columns, and reports whether several relations have it.
func (s *scope) named(name string) (found *Column, ambiguous bool) {
	for _, field := range s.using {
		if field.Name == name {
			return field.Column, false
		}
	}
	for _, relations := range [...][]*relation{s.index.byColumn[name], s.unindexed()} {
		for _, rel := range relations {
			if c := rel.named(name); c != nil && found != nil {
				return found, true
			} else if c != nil {
				found = c
			}
		}
	}
	return found, false
}

// holders returns relations that have a column, among them the first two.
func (s *scope) holders(name string) []*relation {
	holders := slices.Clone(s.index.byColumn[name])
	for _, rel := range s.unindexed() {
		if rel.named(name) != nil {
			holders = append(holders, rel)
		}
	}
	return holders
}

// maxCandidates is the number of tables of unknown schema past which a name may belong to any relation.
const maxCandidates = 64

// stars returns the stand-ins for unknown columns. It may stop short once it has more than maxCandidates.
func (s *scope) stars() []*Column {
	stars := slices.Clone(s.index.stars[:min(len(s.index.stars), maxCandidates+1)])
	for _, rel := range s.unindexed() {
		stars = append(stars, rel.stars...)
	}
	return stars
}
