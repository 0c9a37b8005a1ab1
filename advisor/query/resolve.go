package query

import (
	"slices"

	"hadvise/advisor/catalog"
	"hadvise/advisor/hive"
	"hadvise/advisor/session"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

// maxStarColumns limits the columns that all the `*` of a statement expand to. A CTE that joins the one
// before it to itself doubles them. Past the limit a `*` stands for unknown columns.
const maxStarColumns = 500_000

// Resolve returns what a query or write does, and nil for any other statement.
func Resolve(stmt ast.Stmt, cat catalog.Catalog, s session.Session) *Query {
	q := &Query{Stmt: stmt, Root: &Frame{}}
	if explain, ok := stmt.(*ast.Explain); ok {
		q.Stmt, q.Explained = explain.Stmt, !slices.Contains(explain.Options, "analyze")
	}
	r := resolver{query: q, catalog: cat, session: s, releases: releasesOf(s.Profile()), place: place{database: s.Database()}}
	if r.statement(q.Stmt); len(q.Sinks) == 0 {
		return nil
	}
	q.obstacles = obstaclesIn(q.Ops)
	r.finishChecks()
	markUsed(q.Ops)
	pushDown(q, r.costBased())
	boundRows(q.Ops)
	return q
}

type resolver struct {
	query    *Query
	catalog  catalog.Catalog
	session  session.Session
	releases []hive.Version
	place

	views       map[catalog.Name]*definition
	starColumns int
	needs       []optimizerNeed
	// renumbered holds the names that some subquery has had twice.
	renumbered map[string]bool
	// arguments is a buffer for the call that is being typed.
	arguments []hive.Argument
	bases     typeBases
}

// place is where in the statement, or in which view, the resolver is.
type place struct {
	database  string
	ctes      *cteScope
	view      *Definition
	viewSpan  source.Span
	viewDepth int
	nested    bool
	// looseHoles are the current query's variables that stand where the grammar has no place for a value or a name.
	looseHoles []*ast.Hole
}

// output is what a query yields.
type output struct {
	op     Op
	fields []Field
	// basis is the least trusted table whose schema decides which fields there are.
	basis *catalog.Table
}

// add completes an operator and gives it the next ID.
func (r *resolver) add(op Op, node ast.Node, inputs ...Op) Op {
	base := op.Info()
	base.ID, base.Node, base.Span, base.View, base.Nested = len(r.query.Ops), node, node.Span(), r.view, r.nested
	base.Inputs = inputs
	if r.view != nil {
		base.Span = r.viewSpan
	}
	for _, input := range inputs {
		input.Info().Consumers++
	}
	r.query.Ops = append(r.query.Ops, op)
	return op
}

// report records a problem, unless it lies in a view, which Hive accepted when it was created.
func (r *resolver) report(problem Problem) {
	if r.view == nil {
		r.query.Problems = append(r.query.Problems, problem)
	}
}

func (r *resolver) newColumn(name string, typ hive.Type, op Op) *Column {
	return r.numbered(&Column{Name: name, Type: typ, Op: op})
}

func (r *resolver) numbered(c *Column) *Column {
	r.query.columnCount++
	c.id = r.query.columnCount
	return c
}

func (r *resolver) newStar(op Op) *Column {
	star := r.newColumn("*", hive.Type{}, op)
	star.Star = true
	return star
}

// computed returns the column in which op puts the value of e.
func (r *resolver) computed(name string, e *Expr, op Op) *Column {
	c := r.newColumn(name, e.Type, op)
	c.Expr, c.byRelease, c.prunes = e, e.byRelease, e.traits&mayPrune != 0
	return c
}

// derived returns op's column for one column of each of its inputs.
func (r *resolver) derived(name string, op Op, from ...*Column) *Column {
	c := r.newColumn(name, from[0].Type, op)
	c.From, c.Star, c.missing = from, from[0].Star, Field{Name: name, Column: from[0]}.misnamed()
	c.byRelease, c.prunes = from[0].byRelease, slices.ContainsFunc(from, func(other *Column) bool { return other.prunes })
	return c
}

// lessTrusted returns the table whose schema is likelier to differ from the one that the script meets.
func lessTrusted(a, b *catalog.Table) *catalog.Table {
	if a == nil || b != nil && trust(b) < trust(a) {
		return b
	}
	return a
}

func trust(t *catalog.Table) int {
	switch {
	case t.Loose:
		return 0
	case t.Origin == catalog.FromScript:
		return 2
	}
	return 1
}
