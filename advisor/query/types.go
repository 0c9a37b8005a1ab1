package query

import (
	"slices"
	"strings"

	"hadvise/advisor/catalog"
	"hadvise/advisor/hive"
	"hadvise/advisor/session"
	"hadvise/sqlsets/ast"
)

// releasesOf returns the releases whose rules for types a profile may follow, the likeliest first.
func releasesOf(profile session.Profile) []hive.Version {
	later, borrows := profile.Borrows()
	switch {
	case profile.IsAny():
		return []hive.Version{hive.V31, hive.V42, hive.V41, hive.V40, hive.V23, hive.V12}
	case borrows:
		return []hive.Version{profile.Version(), later.Version()}
	case profile.ForkedFrom() == hive.V21: // which lies between two recorded releases
		return []hive.Version{hive.V23, hive.V12}
	}
	return []hive.Version{profile.Version()}
}

// mostReleases bounds what releasesOf returns.
const mostReleases = 6

// releaseTypes has a type for each of the resolver's releases.
type releaseTypes [mostReleases]hive.Type

// typeRule gives the type of a value on the resolver's nth release, or the reason why that refuses it.
type typeRule func(nth int, v hive.Version) (hive.Type, *hive.Mismatch)

// typeOn returns e's type on the resolver's nth release.
func (e *Expr) typeOn(nth int) hive.Type {
	if e.byRelease != nil {
		return e.byRelease[nth]
	}
	return e.Type
}

// setType gives e the type on which the releases that accept it agree, and records the rejection of the others.
// A value that all refuse has no type, so that one mistake gives one finding.
func (r *resolver) setType(e *Expr, operands []*Expr, rule typeRule) *Expr {
	return r.setTypeAt(e, e.Node, operands, rule)
}

func (r *resolver) setTypeAt(e *Expr, node ast.Node, operands []*Expr, rule typeRule) *Expr {
	var types releaseTypes
	var failure typeFailure
	accepted, agreed := false, true
	for nth, v := range r.releases {
		t, mismatch := rule(nth, v)
		switch types[nth] = t; {
		case mismatch != nil:
			failure.add(v, mismatch)
		case !accepted:
			e.Type, accepted = t, true
		case t != e.Type:
			e.Type, agreed = hive.Agreed(e.Type, t), false
		}
	}
	if !agreed || accepted && failure.mismatch != nil {
		e.byRelease = new(types)
	}
	if failure.mismatch != nil {
		r.rejectTypes(failure, node, operands)
	}
	return e
}

// typeFailure is the likeliest release's reason to refuse a value, and all the releases that do.
type typeFailure struct {
	mismatch *hive.Mismatch
	releases []hive.Version
}

func (f *typeFailure) add(v hive.Version, mismatch *hive.Mismatch) {
	if f.releases = append(f.releases, v); f.mismatch == nil {
		f.mismatch = mismatch
	}
}

// rejectTypes points at the operand at fault, or at the whole node when that is not a single one.
func (r *resolver) rejectTypes(f typeFailure, node ast.Node, operands []*Expr) {
	rejection := Rejection{
		Topic: Arguments, Span: node.Span(), Subject: f.mismatch.Message, Message: strings.TrimSpace(f.mismatch.Message + " " + f.mismatch.Advice),
		Where:    func(s session.Session) bool { return slices.Contains(f.releases, s.Version()) },
		Possible: !r.session.Profile().IsAny() && len(f.releases) < len(r.releases),
	}
	for _, at := range f.mismatch.Arguments {
		operand := operands[at]
		rejection.Basis = lessTrusted(rejection.Basis, r.typeBasis(operand))
		if len(f.mismatch.Arguments) == 1 && operand.Node != nil {
			rejection.Span = operand.Node.Span()
		}
		if lacksKeyword(operand.Node) {
			rejection.Message = "Hive reads a constant before DAYS, MINUTES or the like as an interval, and rejects one here. To name the column, put AS before the alias."
		}
	}
	r.reject(rejection)
}

// typeBases finds the least trusted table on whose schema a type rests, and remembers it for each column.
type typeBases map[*Column]*catalog.Table

func (r *resolver) typeBasis(e *Expr) *catalog.Table {
	if r.bases == nil {
		r.bases = typeBases{}
	}
	return r.bases.of(e)
}

// TypesFrom returns that table for the types of Columns, or nil.
func (q *Query) TypesFrom() (basis *catalog.Table) {
	bases := typeBases{}
	for _, field := range q.Sinks[0].Fields {
		basis = lessTrusted(basis, bases.ofColumn(field.Column))
	}
	return basis
}

func (bases typeBases) of(e *Expr) (basis *catalog.Table) {
	if e.Kind == ColumnRef {
		return bases.ofColumn(e.Column)
	}
	if e.Func != "cast" && e.Type.Kind != hive.Boolean {
		for _, arg := range e.Args {
			basis = lessTrusted(basis, bases.of(arg))
		}
	}
	return basis
}

func (bases typeBases) ofColumn(c *Column) *catalog.Table {
	basis, seen := bases[c]
	if seen || !c.Type.Known() && c.byRelease == nil {
		return basis
	}
	switch op := c.Op.(type) {
	case *Scan:
		basis = lessTrusted(op.Table, catalog.SchemaOf(op.Table).TypesFrom)
	case *LateralView:
		basis = bases.of(op.Call)
	case *Ref:
		basis = op.Def.view
	}
	if c.Expr != nil {
		basis = bases.of(c.Expr)
	}
	for _, from := range c.From {
		basis = lessTrusted(basis, bases.ofColumn(from))
	}
	bases[c] = basis
	return basis
}

// typeText returns a type as a catalog holds it, where an unknown one is empty.
func typeText(t hive.Type) string {
	switch {
	case !t.Known():
		return ""
	case t.Kind == hive.Decimal && t.Precision == 0:
		return "decimal(?)" // a bare "decimal" is decimal(10,0)
	case !t.Exact():
		return t.Kind.String()
	}
	return t.String()
}
