package recipe

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hadvise/advisor/analysis"
	"hadvise/advisor/hive"
	"hadvise/advisor/query"
	"hadvise/advisor/session/key"
	"hadvise/sqlsets"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

// ByPartition returns the option that sends each dynamic partition's rows to one reducer or, when
// ways is above 1, to at most that many, chosen by a hash of the row.
func ByPartition(s *analysis.Planned, sink *query.Sink, ways int64) (analysis.Option, bool) {
	d, ok := newDistribution(s, sink)
	var keys []string
	for _, partition := range sink.Partitions {
		if ok && partition.Dynamic {
			var name string
			name, ok = d.partitionKey(partition)
			keys = append(keys, name)
		}
	}
	if !ok || len(keys) == 0 {
		return analysis.Option{}, false
	}
	if ways > 1 {
		hash, ok := d.rowHash()
		if !ok {
			return analysis.Option{}, false
		}
		keys = append(keys, fmt.Sprintf("pmod(%s, %d)", hash, ways))
	}
	return d.option(keys).Doubted(partitionDoubt(sink)), true
}

// ByRow returns the option that adds reducers and spreads the rows over them by a hash. Unlike
// rand(), a hash sends a row to the same reducer when a task is retried.
func ByRow(s *analysis.Planned, sink *query.Sink) (analysis.Option, bool) {
	d, ok := newDistribution(s, sink)
	if !ok {
		return analysis.Option{}, false
	}
	hash, ok := d.rowHash()
	return d.option([]string{hash}), ok
}

// HashInstead returns the option that writes a hash of a sink's columns in place of one key of its
// query's DISTRIBUTE BY. With ways above 0, the hash has that many values.
func HashInstead(s *analysis.Planned, sink *query.Sink, random source.Span, ways int64) (analysis.Option, bool) {
	d, ok := newDistribution(s, sink)
	if !ok {
		return analysis.Option{}, false
	}
	hash, ok := d.rowHash()
	if ways > 0 {
		hash = fmt.Sprintf("pmod(%s, %d)", hash, ways)
	}
	option := analysis.Option{Title: "write " + hash, Safe: true, OnlyOutput: !regroups(s), Edits: []source.Edit{source.Replace(random, hash)}}
	return option.Doubted(d.doubt), ok
}

// queryOf returns the query that feeds a sink, or nil for UPDATE, DELETE and MERGE.
func queryOf(s *analysis.Planned, sink *query.Sink) *ast.Query {
	switch stmt := s.Query.Stmt.(type) {
	case *ast.Query:
		return stmt
	case *ast.CreateTable:
		return stmt.As
	case *ast.Insert:
		return stmt.Branches[slices.Index(s.Query.Sinks, sink)].Query
	}
	return nil
}

// separator starts a new line for a clause when the query already takes several.
func separator(s *analysis.Planned, q *ast.Query) string {
	start := q.Body.Span().Start
	if s.File.LineOf(start) == s.File.LineOf(q.Span().End) {
		return " "
	}
	return s.File.LineEnd() + s.File.Indent(start)
}

// distribution builds a DISTRIBUTE BY clause, whose keys can only name what the query selects.
type distribution struct {
	*analysis.Planned
	sink  *query.Sink
	query *ast.Query
	// aliases name the selected expressions that had no name.
	aliases []source.Edit
	doubt   string
}

// newDistribution refuses a query whose rows or promised order the clause would change, and one
// that would no longer compile.
func newDistribution(s *analysis.Planned, sink *query.Sink) (*distribution, bool) {
	q := queryOf(s, sink)
	if q == nil || q.OrderBy != nil || q.ClusterBy != nil || q.Limit != nil || len(q.Holes) > 0 || sink.PartitionsUnknown || hasOp(s, groupsStar) {
		return nil, false
	}
	doubt, compiles := withoutOptimizer(s)
	d := &distribution{Planned: s, sink: sink, query: q, doubt: doubt}
	switch body := q.Body.(type) {
	case *ast.Select:
		doubt, allowed := generatorDoubt(s, body)
		d.doubt = cmp.Or(d.doubt, doubt)
		return d, compiles && allowed && body.Transform == nil
	case *ast.SetOp:
		return d, compiles && s.Session.Profile().ForkedFrom() > hive.V11 // on Hive 1.1 the clause would bind to the last branch
	}
	return nil, false
}

func (d *distribution) option(keys []string) analysis.Option {
	clause := "DISTRIBUTE BY " + strings.Join(keys, ", ")
	edit := source.Insert(d.query.Body.Span().End, separator(d.Planned, d.query)+clause)
	if old := d.query.DistributeBy; old != nil {
		edit = source.Replace(old.Span(), clause)
		if sort, ok := d.sink.Input().(*query.Sort); !ok || !slices.ContainsFunc(sort.Distribute, func(e *query.Expr) bool { return !e.Deterministic() }) {
			d.doubt = "it replaces the statement's own DISTRIBUTE BY"
		}
	}
	if strings.Contains(clause, "`") && strings.EqualFold(d.Session.Get(key.QuotedIdentifiers).Value, "none") {
		d.doubt = "Hive reads a name in backquotes as a pattern here"
	}
	if len(d.aliases) > 0 {
		clause += " (with AS to name the selected value)"
	}
	option := analysis.Option{Title: clause, Edits: append(d.aliases, edit), Safe: true, OnlyOutput: !regroups(d.Planned)}
	return option.Doubted(d.doubt).Doubted(orderDoubt(d.Planned, d.sink.Input()))
}

func (d *distribution) partitionKey(partition query.PartitionValue) (string, bool) {
	if partition.Value == nil || d.losesNames() {
		return "", false
	}
	fields := d.sink.Fields
	for _, field := range slices.Backward(fields) {
		if field.Column != partition.Value.Column {
			continue
		}
		if name, ok := d.nameOf(field); ok {
			return name, true
		}
		item, _ := field.Node.(*ast.SelectItem)
		if item == nil || item.Alias != nil || !d.nameable(item) {
			return "", false
		}
		name := partition.Name
		if d.mentions(name) || query.HasStar(fields) || slices.ContainsFunc(fields, func(f query.Field) bool { return f.Name == name }) {
			name += "_key"
		}
		d.aliases = append(d.aliases, source.Insert(item.Span().End, " AS "+Quoted(name)))
		return Quoted(name), !d.mentions(name)
	}
	d.doubt = "the columns behind * are not known; check that the last is named " + partition.Name
	return Quoted(partition.Name), query.HasStar(fields)
}

// nameable reports whether an alias can follow the item. In a union it would have to go on every branch.
func (d *distribution) nameable(item *ast.SelectItem) bool {
	_, plain := d.query.Body.(*ast.Select)
	switch item.Expr.(type) {
	case *ast.Star, *ast.Hole:
		return false
	}
	return plain && len(item.Aliases) == 0 && !d.MayBeList(item.Span())
}

// losesNames reports an insert with a column list, for which Hive renames the selected columns
// before it reads the clause.
func (d *distribution) losesNames() bool { return len(d.sink.Columns) > 0 }

// nameOf returns how the clause can refer to a selected column, and to no other.
func (d *distribution) nameOf(field query.Field) (string, bool) {
	if d.losesNames() {
		return "", false
	}
	unique := !slices.ContainsFunc(d.sink.Fields, func(other query.Field) bool {
		return other.Column != field.Column && (other.Column.Star || other.Name == field.Name || selects(other, field.Name))
	})
	if item, ok := field.Node.(*ast.SelectItem); ok {
		name := item.Span()
		if item.Alias != nil {
			name = item.Alias.Span()
		}
		column, isColumn := item.Expr.(*ast.Column)
		_, isStar := item.Expr.(*ast.Star)
		_, plain := d.query.Body.(*ast.Select)
		switch {
		case d.HasVariableIn(name), item.Alias == nil && !isColumn && !isStar:
			return "", false
		case item.Alias == nil && isColumn && plain && !unique:
			return d.File.Slice(column.Span()), len(column.Parts) > 1
		}
	}
	return Quoted(field.Name), unique && !field.Column.Star && field.Name != "" && !strings.ContainsAny(field.Name, "${`")
}

// selects reports whether a field is an input column of that name, by which Hive still knows it.
func selects(field query.Field, name string) bool {
	item, ok := field.Node.(*ast.SelectItem)
	if !ok {
		return false
	}
	column, ok := item.Expr.(*ast.Column)
	return ok && column.Parts[len(column.Parts)-1].Name == name
}

// mentions reports whether the statement refers to a column of that name.
func (d *distribution) mentions(name string) bool {
	return ast.Any(d.Query.Stmt, func(n ast.Node) bool {
		column, ok := n.(*ast.Column)
		return ok && column.BareName() == name
	})
}

// rowHash hashes the first few data columns, or all of them when none has a known name.
func (d *distribution) rowHash() (string, bool) {
	const enough = 4
	var names []string
	repeatable := true
	for _, field := range d.sink.Fields {
		column := field.Column
		isPartition := slices.ContainsFunc(d.sink.Partitions, func(p query.PartitionValue) bool { return p.Value != nil && p.Value.Column == column })
		fit := column.Value().SurelyDeterministic() && !roundsByOrder(column, map[*query.Column]bool{})
		repeatable = repeatable && fit
		if isPartition || column.Star || column.Value().Source().Constant() || !fit || column.Type.IsComplex() || column.Type.Kind == hive.Boolean {
			continue
		}
		if name, ok := d.nameOf(field); ok {
			if names = append(names, name); len(names) == enough {
				break
			}
		}
	}
	if len(names) == 0 {
		if query.HasStar(d.sink.Fields) && len(d.Query.Reads) > 1 {
			d.doubt = cmp.Or(d.doubt, "the columns behind * are not known, and two may share a name")
		}
		return "hash(*)", repeatable
	}
	return "hash(" + strings.Join(names, ", ") + ")", true
}

// Quoted puts a name in backquotes unless Hive reads it as a name without them.
func Quoted(name string) string {
	plain := name[:min(len(name), 1)] >= "a" && !sqlsets.Reserved(name) && !strings.ContainsFunc(name, func(c rune) bool {
		return c != '_' && (c < 'a' || c > 'z') && (c < '0' || c > '9')
	})
	if plain {
		return name
	}
	return "`" + name + "`"
}
