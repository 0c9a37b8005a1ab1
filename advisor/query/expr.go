package query

import (
	"math"
	"slices"

	"hadvise/advisor/hive"
	"hadvise/sqlsets/ast"
)

// ExprKind is the form of an Expr.
type ExprKind uint8

// The forms of expression.
const (
	ColumnRef ExprKind = iota
	Literal
	Hole
	Call
)

// Expr is a resolved expression. It is never changed once Resolve returns.
//
// Operators are calls. Func is "and" or "or" with any number of Args; "not", which also stands for the
// NOT in NOT IN, NOT LIKE and the like; "=", "<>", "<=>", "<", "<=", ">", ">=", "like", "rlike", "+",
// "-", "*", "/", "%", "div", "|", "&", "^", "~"; "between"; "in", whose second argument is a "list";
// "isnull", "isnotnull", "istrue", "isfalse"; "cast" to Type; "case"; "index"; "field"; "struct";
// "interval"; or a function's name. Aggregates, window calls and subqueries are references to columns of
// the operators that compute them.
type Expr struct {
	Kind ExprKind
	// Distinct marks an aggregate call on distinct values.
	Distinct bool
	// own marks a call of a user's function, which may be an aggregate or a table function too.
	own    bool
	traits traits
	size   int32
	hash   uint64
	// Node is the syntax, without parentheses around it. It is nil for what Hive adds by itself.
	Node ast.Expr
	// Type is what the releases that the session may stand for agree on. Where they differ, byRelease has each one's.
	Type      hive.Type
	byRelease *releaseTypes
	Column    *Column
	Func      string
	// BuiltIn is the function that a call by name means, and nil for a user's own and for an operator.
	BuiltIn *hive.Function
	Args    []*Expr
	// Text is a literal's value, a hole's reference, a field's name or an interval's unit.
	Text string
}

// traits are true of an expression when they are true of any part.
type traits uint8

const (
	usesColumn traits = 1 << iota
	usesUnplaced
	usesOuter
	usesVariable
	usesBareHole
	varies
	// mayVary marks a call that is not surely deterministic.
	mayVary
	mayPrune
)

// Constant reports whether the value is the same for every row, though a variable may hide it.
func (e *Expr) Constant() bool { return e.traits&(usesColumn|varies) == 0 }

// Deterministic reports that e itself calls no function such as rand(). Its columns' values may.
func (e *Expr) Deterministic() bool { return e.traits&varies == 0 }

// HasHole reports whether an unknown variable stands in e, or in one of its strings.
func (e *Expr) HasHole() bool { return e.traits&usesVariable != 0 }

// Size returns the number of operators, calls and operands in e, or 0 for nil.
func (e *Expr) Size() int {
	if e == nil {
		return 0
	}
	return int(e.size)
}

// IsNull reports whether e is the literal NULL.
func (e *Expr) IsNull() bool { return e.Kind == Literal && e.Type.Kind == hive.Void }

// EachColumn calls visit for each reference to a column.
func (e *Expr) EachColumn(visit func(*Column)) {
	e.anyColumn(func(c *Column) bool { visit(c); return false })
}

func (e *Expr) anyColumn(test func(*Column) bool) bool {
	if e.Kind == ColumnRef {
		return test(e.Column)
	}
	if e.traits&usesColumn != 0 {
		for _, arg := range e.Args {
			if arg.anyColumn(test) {
				return true
			}
		}
	}
	return false
}

func (e *Expr) allColumns(test func(*Column) bool) bool {
	return !e.anyColumn(func(c *Column) bool { return !test(c) })
}

// OnlyColumn returns the column that e uses, or nil when it uses none or several.
func (e *Expr) OnlyColumn() *Column {
	var only *Column
	if e.anyColumn(func(c *Column) bool {
		if only == nil {
			only = c
		}
		return c != only
	}) {
		return nil
	}
	return only
}

// Equal reports whether two expressions do the same to the same columns.
func (e *Expr) Equal(other *Expr) bool {
	return e == other || e.hash == other.hash && e.Kind == other.Kind && e.Column == other.Column &&
		e.Func == other.Func && e.Text == other.Text && e.Distinct == other.Distinct && e.Type == other.Type &&
		slices.EqualFunc(e.Args, other.Args, (*Expr).Equal)
}

// Source looks through select lists, group keys, CTEs and views for the expression that computes e's
// value. Two keys on one path of the plan are the same when their sources are Equal.
func (e *Expr) Source() *Expr {
	for e.Kind == ColumnRef {
		origin := e.Column.Origin()
		if origin.Expr == nil || !origin.Expr.Deterministic() || isRowSetCall(origin) {
			if origin == e.Column {
				return e
			}
			return origin.Value()
		}
		e = origin.Expr
	}
	return e
}

// isRowSetCall reports whether an aggregate or window call computes the column.
func isRowSetCall(c *Column) bool {
	switch op := c.Op.(type) {
	case *Window:
		return true
	case *Aggregate:
		return !op.isKey[c]
	}
	return false
}

func refer(c *Column, node ast.Expr) *Expr {
	e := &Expr{Kind: ColumnRef, Column: c, Type: c.Type, byRelease: c.byRelease, Node: node, traits: usesColumn, size: 1, hash: mix(0, uint64(c.id))}
	if c.Op == nil {
		e.traits |= usesUnplaced
	}
	if c.prunes {
		e.traits |= mayPrune
	}
	return e
}

// seal sums up the arguments in the size, hash and traits.
func (e *Expr) seal() *Expr {
	size := int64(1)
	e.hash = mixText(mixText(uint64(e.Kind), e.Func), e.Text)
	for _, arg := range e.Args {
		e.traits |= arg.traits
		e.hash = mix(e.hash, arg.hash)
		if arg.traits&usesColumn != 0 {
			size += int64(arg.size)
		}
	}
	e.size = int32(min(size, math.MaxInt32))
	return e
}

// mix is a step of the FNV-1a hash.
func mix(hash, value uint64) uint64 { return (hash ^ value) * 1099511628211 }

func mixText(hash uint64, text string) uint64 {
	for i := range len(text) {
		hash = mix(hash, uint64(text[i]))
	}
	return hash
}

func callAt(node ast.Expr, name string, typ hive.Type, args ...*Expr) *Expr {
	return (&Expr{Kind: Call, Node: node, Func: name, Type: typ, Args: args}).seal()
}

// newCall returns a test that Hive adds by itself.
func newCall(name string, args ...*Expr) *Expr {
	return callAt(nil, name, hive.Boolean.Type(), args...)
}

// joined returns the AND or OR of the operands.
func joined(name string, operands []*Expr) *Expr {
	if len(operands) == 1 {
		return operands[0]
	}
	return newCall(name, operands...)
}

// rewrite returns e with each part that replace answers for replaced. Parts without columns are shared,
// so a long IN list costs nothing.
func (e *Expr) rewrite(replace func(*Expr) *Expr) *Expr {
	if e.traits&usesColumn == 0 {
		return e
	}
	if replacement := replace(e); replacement != nil {
		return replacement
	}
	var args []*Expr
	for i, arg := range e.Args {
		if changed := arg.rewrite(replace); changed != arg {
			if args == nil {
				args = slices.Clone(e.Args)
			}
			args[i] = changed
		}
	}
	if args == nil {
		return e
	}
	changed := *e
	changed.Args, changed.traits = args, e.traits&(varies|mayVary)
	return changed.seal()
}

// exprSet finds equal expressions in constant time.
type exprSet[V any] map[uint64][]exprEntry[V]

type exprEntry[V any] struct {
	expr  *Expr
	value V
}

func (s exprSet[V]) find(e *Expr) (value V, ok bool) {
	for _, entry := range s[e.hash] {
		if entry.expr.Equal(e) {
			return entry.value, true
		}
	}
	return value, false
}

// addNew adds e unless the set has its equal, and reports whether it did.
func (s *exprSet[V]) addNew(e *Expr, value V) bool {
	_, found := s.find(e)
	if !found {
		s.add(e, value)
	}
	return !found
}

func (s *exprSet[V]) add(e *Expr, value V) {
	if *s == nil {
		*s = exprSet[V]{}
	}
	(*s)[e.hash] = append((*s)[e.hash], exprEntry[V]{e, value})
}

// Thens returns the result of each WHEN of a CASE, without its ELSE, and nil for any other expression.
func (e *Expr) Thens() (results []*Expr) {
	node, isCase := e.Node.(*ast.Case)
	if e.Func != "case" || !isCase {
		return nil
	}
	first := 1
	if node.Operand != nil {
		first++
	}
	for at := first; at < len(e.Args); at += 2 {
		results = append(results, e.Args[at])
	}
	return results
}
