package ast

import (
	"math"
	"strconv"
	"strings"

	"hadvise/sqlsets/source"
)

// Op is an operator. Its spellings are merged: == is OpEq, != is OpNe, REGEXP is OpRLike.
type Op uint8

// The operators.
const (
	OpOr Op = iota + 1
	OpAnd
	OpNot
	OpEq
	OpNe
	OpNullSafeEq // <=> and IS NOT DISTINCT FROM
	OpDistinct   // IS DISTINCT FROM
	OpLt
	OpLe
	OpGt
	OpGe
	OpLike
	OpNotLike
	OpRLike
	OpNotRLike
	OpBitOr
	OpBitAnd
	OpConcat
	OpAdd // also the unary plus
	OpSub // also the unary minus
	OpMul
	OpDiv
	OpMod
	OpIntDiv
	OpBitXor
	OpBitNot
)

var opTexts = [...]string{"", "OR", "AND", "NOT", "=", "<>", "<=>", "IS DISTINCT FROM", "<", "<=", ">", ">=",
	"LIKE", "NOT LIKE", "RLIKE", "NOT RLIKE", "|", "&", "||", "+", "-", "*", "/", "%", "DIV", "^", "~"}

// String returns the operator's usual spelling.
func (op Op) String() string { return opTexts[op] }

// IsComparison reports whether op tests equality or order.
func (op Op) IsComparison() bool { return OpEq <= op && op <= OpGe }

// LiteralKind says what a Literal is.
type LiteralKind uint8

// The kinds of literal.
const (
	Null      LiteralKind = iota
	Boolean               // Value is "true" or "false"
	Integer               // digits only; Suffix is "", "y", "s" or "l"
	Decimal               // with a point, an exponent or a Suffix of "bd", "d" or "f"
	String                // adjacent strings are joined and escapes are read
	Date                  // DATE '2024-01-31'
	Timestamp             // TIMESTAMP '...'; Suffix is "localtz" for TIMESTAMPLOCALTZ
	Parameter             // the ? of a prepared statement
)

// Literal is a constant. A negative number is a Unary around one.
type Literal struct {
	Base
	Kind   LiteralKind
	Value  string
	Suffix string
	// Hole is set when Value holds an unknown variable, whose reference it keeps: '${day}-01'.
	Hole bool
}

// Int returns the value of an integer literal that fits in an int64.
func (l *Literal) Int() (int64, bool) {
	if l.Kind != Integer {
		return 0, false
	}
	n, err := strconv.ParseInt(l.Value, 10, 64)
	return n, err == nil
}

// Column is a dotted name: col, t.col, t.col.field or col.field. Only the tables in scope can
// tell which. A quoted last part may be a regular expression over column names.
type Column struct {
	Base
	Parts []*Ident
}

// BareName returns the last part of the name.
func (c *Column) BareName() string { return c.Parts[len(c.Parts)-1].Name }

// Dotted returns the whole name, with a dot between its parts.
func (c *Column) Dotted() string {
	names := make([]string, len(c.Parts))
	for i, part := range c.Parts {
		names[i] = part.Name
	}
	return strings.Join(names, ".")
}

// Star is * or t.*.
type Star struct {
	Base
	Qualifier []*Ident
}

// Unary is NOT x, -x, +x or ~x.
type Unary struct {
	Base
	Op     Op
	OpSpan source.Span
	X      Expr
}

// Binary is Left Op Right. Chains lean left and may be many thousands deep; see Operands.
type Binary struct {
	Base
	Op          Op
	OpSpan      source.Span
	Left, Right Expr
}

// Quantified is Left Op ANY|SOME|ALL (query), or Left LIKE ANY|ALL (list).
type Quantified struct {
	Base
	Op    Op
	All   bool
	Left  Expr
	List  []Expr
	Query *Query
}

// Is is X IS [NOT] NULL, TRUE, FALSE or UNKNOWN.
type Is struct {
	Base
	X   Expr
	Not bool
	// What is "null", "true" or "false"; UNKNOWN is read as "null".
	What   string
	OpSpan source.Span
}

// Between is X [NOT] BETWEEN Low AND High.
type Between struct {
	Base
	Not          bool
	OpSpan       source.Span
	X, Low, High Expr
}

// In is X [NOT] IN (List) or (Query). A hole in List may stand for several items.
type In struct {
	Base
	Not    bool
	OpSpan source.Span
	X      Expr
	List   []Expr
	Query  *Query
}

// Exists is EXISTS (Query). NOT EXISTS is a Unary around it.
type Exists struct {
	Base
	Query *Query
}

// Subquery is a scalar subquery with its parentheses.
type Subquery struct {
	Base
	Query *Query
}

// Paren is (X).
type Paren struct {
	Base
	X Expr
}

// Tuple is (a, b), or () in a grouping set.
type Tuple struct {
	Base
	Items []Expr
}

// Call is a function call. count(*) has Star and no Args; CURRENT_DATE and CURRENT_TIMESTAMP are
// calls without parentheses. Keyword forms are calls of the function that Hive makes of them:
// EXTRACT(YEAR FROM x) is year(x), FLOOR(x TO DAY) is floor_day(x), TRIM(LEADING ...) is ltrim.
type Call struct {
	Base
	// Name is in lower case, with its database if it has one.
	Name        string
	NameSpan    source.Span
	Hole        bool // the name holds an unknown variable
	Distinct    bool
	Star        bool
	Args        []Expr
	WithinGroup *Ordering
	IgnoreNulls bool
	Over        *Window
}

// Window is what follows OVER, or WINDOW name AS.
type Window struct {
	Base
	// Name is the named window that it is, or extends.
	Name *Ident
	// Partition is PARTITION BY, DISTRIBUTE BY or CLUSTER BY; Order is ORDER BY or SORT BY.
	Partition *Keys
	Order     *Ordering
	// Frame is the span of ROWS ... or RANGE ..., and Bounds is what it says.
	Frame  source.Span
	Bounds Bounds
}

// HasFrame reports whether the window itself says ROWS or RANGE.
func (w *Window) HasFrame() bool { return w.Frame.End > w.Frame.Start }

// Bounds are the ends of a window's frame. They count from the current row, and are negative before it.
type Bounds struct {
	// ByRows tells ROWS from RANGE.
	ByRows     bool
	Start, End int64
	// WritesZero is set for 0 PRECEDING or 0 FOLLOWING.
	WritesZero bool
	// Hidden is set when a variable, or a number that is no int, gives one of them.
	Hidden bool
}

// Unbounded is the distance to either end of a window's partition.
const Unbounded = math.MaxInt32

// Case is CASE [Operand] WHEN ... [ELSE Else] END.
type Case struct {
	Base
	Operand Expr
	Whens   []When
	Else    Expr
}

// When is one branch of a Case.
type When struct{ Cond, Result Expr }

// Cast is CAST(X AS Type [FORMAT '...']).
type Cast struct {
	Base
	X      Expr
	Type   *Type
	Format *Literal
}

// Index is X[Index].
type Index struct {
	Base
	X, Index Expr
}

// Field is X.Name, where X is not a plain name.
type Field struct {
	Base
	X    Expr
	Name *Ident
}

// Interval is [INTERVAL] Value Unit.
type Interval struct {
	Base
	Value Expr
	// Unit is singular and in lower case: "day", "year to month".
	Unit string
}

// Unparen returns e without the parentheses around it.
func Unparen(e Expr) Expr {
	for {
		paren, ok := e.(*Paren)
		if !ok {
			return e
		}
		e = paren.X
	}
}

// Operands returns, in order, the operands that op joins in e, looking through parentheses:
// Operands(e, OpAnd) are the conjuncts. A nil e has none.
func Operands(e Expr, op Op) []Expr {
	if e == nil {
		return nil
	}
	var operands []Expr
	for pending := append(make([]Expr, 0, 8), e); len(pending) > 0; {
		last := len(pending) - 1
		next := Unparen(pending[last])
		pending = pending[:last]
		if binary, ok := next.(*Binary); ok && binary.Op == op {
			pending = append(pending, binary.Right, binary.Left)
		} else {
			operands = append(operands, next)
		}
	}
	return operands
}

func (*Literal) expr()    {}
func (*Column) expr()     {}
func (*Star) expr()       {}
func (*Unary) expr()      {}
func (*Binary) expr()     {}
func (*Quantified) expr() {}
func (*Is) expr()         {}
func (*Between) expr()    {}
func (*In) expr()         {}
func (*Exists) expr()     {}
func (*Subquery) expr()   {}
func (*Paren) expr()      {}
func (*Tuple) expr()      {}
func (*Call) expr()       {}
func (*Case) expr()       {}
func (*Cast) expr()       {}
func (*Index) expr()      {}
func (*Field) expr()      {}
func (*Interval) expr()   {}
