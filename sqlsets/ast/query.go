package ast

import "hadvise/sqlsets/source"

// Query is a body with the clauses that apply to all of it. It is also the SELECT statement.
// The span of a query in parentheses leaves them out. Every clause's span starts at its keyword.
type Query struct {
	Base
	With         *With
	Body         QueryBody
	OrderBy      *Ordering
	ClusterBy    *Keys
	DistributeBy *Keys
	SortBy       *Ordering
	Limit        *Limit
	// Holes stand where clauses could: any of the query's clauses may be incomplete or hidden.
	Holes []*Hole
}

// With is the list of common table expressions.
type With struct {
	Base
	CTEs []*CTE
}

// CTE is Name [(Columns)] AS (Query).
type CTE struct {
	Base
	Name    *Ident
	Columns []*Ident
	Query   *Query
}

// SetKind is UNION, INTERSECT or EXCEPT (also spelt MINUS).
type SetKind uint8

// The set operations.
const (
	Union SetKind = iota
	Intersect
	Except
)

// SetOperator joins two operands of a SetOp.
type SetOperator struct {
	At   source.Span
	Kind SetKind
	All  bool
}

// SetOp is a flat chain of set operations. Hive gives them one strength and applies them from
// the left: Ops[i] joins all that precedes it with Operands[i+1].
type SetOp struct {
	Base
	Operands []QueryBody
	Ops      []SetOperator
}

// Values is VALUES (...), (...).
type Values struct {
	Base
	Rows []*Tuple
	// Names are the aliases in the first row, if it has any.
	Names []*Ident
}

// Select is one SELECT block, up to but without ORDER BY. FROM t SELECT ... is one too.
type Select struct {
	Base
	// Keyword is SELECT, MAP or REDUCE, and List runs from there to the last item.
	Keyword, List source.Span
	Hints         []*Hint
	Distinct      bool
	DistinctSpan  source.Span
	// Items is empty when there is a Transform.
	Items     []*SelectItem
	Transform *Transform
	// From is nil without a FROM clause, and in the branches of an Insert that has its own.
	From *From
	// Views follow the select list in a branch of FROM ... INSERT.
	Views   []*LateralView
	Where   *Filter
	GroupBy *GroupBy
	Having  *Filter
	Windows []*NamedWindow
	Qualify *Filter
}

// SelectItem is Expr [AS Alias], or a table function with AS (Aliases). When Expr is a *Hole
// without an alias, it may stand for any number of columns.
type SelectItem struct {
	Base
	Expr    Expr
	Alias   *Ident
	Aliases []*Ident
}

// Hint is one item of /*+ ... */, such as mapjoin(a, b), in lower case. It has the whole comment's span.
type Hint struct {
	Base
	Name string
	Args []string
}

// Transform is TRANSFORM (Args) USING Script [AS Columns], or MAP or REDUCE.
type Transform struct {
	Base
	Args   []Expr
	Script *Literal
	// Columns have a nil Type where none is written.
	Columns []*ColumnDef
}

// Filter is a WHERE, HAVING, QUALIFY or ON clause.
type Filter struct {
	Base
	Keyword source.Span
	Cond    Expr
}

// Grouping is the form of a GROUP BY.
type Grouping uint8

// The forms of GROUP BY.
const (
	Plain Grouping = iota
	Rollup
	Cube
	GroupingSets
)

// GroupBy is the GROUP BY clause. Keys is empty in GROUP BY () and GROUP BY GROUPING SETS (...).
type GroupBy struct {
	Base
	Kind Grouping
	Keys []Expr
	Sets []*Tuple
}

// NamedWindow is one item of the WINDOW clause.
type NamedWindow struct {
	Base
	Name   *Ident
	Window *Window
}

// Keys is DISTRIBUTE BY, CLUSTER BY or PARTITION BY. Keyword is the first word alone.
type Keys struct {
	Base
	Keyword source.Span
	Exprs   []Expr
}

// Ordering is ORDER BY, SORT BY or SORTED BY. Keyword is the first word alone.
type Ordering struct {
	Base
	Keyword source.Span
	Items   []*OrderItem
}

// OrderItem is Expr [ASC|DESC] [NULLS FIRST|LAST].
type OrderItem struct {
	Base
	Expr Expr
	Desc bool
	// Nulls is "", "first" or "last".
	Nulls string
}

// Limit is LIMIT [Offset,] Count or LIMIT Count OFFSET Offset. Each is a *Literal or a *Hole.
type Limit struct {
	Base
	Count, Offset Expr
}

// From is a flat chain of joins, applied from the left. Its span starts at FROM or, as a
// Relation, at the opening parenthesis.
type From struct {
	Base
	First Relation
	Joins []*Join
}

// JoinKind says which rows a join keeps.
type JoinKind uint8

// The kinds of join.
const (
	InnerJoin JoinKind = iota
	CrossJoin
	CommaJoin
	LeftJoin
	RightJoin
	FullJoin
	SemiJoin
	UniqueJoin // FROM UNIQUEJOIN a (k), b (k), whose keys are in Table.UniqueKeys
)

var joinTexts = [...]string{"JOIN", "CROSS JOIN", ",", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN",
	"LEFT SEMI JOIN", "UNIQUEJOIN"}

// String returns the join's keywords.
func (k JoinKind) String() string { return joinTexts[k] }

// Join joins all that precedes it in a From with Right.
type Join struct {
	Base
	Kind    JoinKind
	Keyword source.Span
	Right   Relation
	On      *Filter
	Using   []*Ident
}

// Table reads a table, view or CTE.
type Table struct {
	Base
	Name       *TableName
	Properties []*Property
	Sample     *Sample
	// AsOf is the value in FOR SYSTEM_TIME or SYSTEM_VERSION AS OF.
	AsOf       Expr
	Alias      *Ident
	UniqueKeys []Expr
}

// SampleKind is the form of a TABLESAMPLE.
type SampleKind uint8

// The forms of TABLESAMPLE.
const (
	SampleBucket SampleKind = iota
	SamplePercent
	SampleRows
	SampleBytes
)

// Sample is TABLESAMPLE (...). A number given by a hole is zero.
type Sample struct {
	Base
	Kind SampleKind
	// Bucket, OutOf and On are BUCKET x OUT OF y ON ....
	Bucket, OutOf int64
	On            []Expr
	// Amount is the percentage, or the number of rows or bytes.
	Amount float64
}

// Derived is (Query) Alias [(Columns)]. TABLE(VALUES ...) is one whose body is *Values.
type Derived struct {
	Base
	Query   *Query
	Alias   *Ident
	Columns []*Ident
}

// Lateral is Input followed by one or more lateral views.
type Lateral struct {
	Base
	Input Relation
	Views []*LateralView
}

// LateralView is LATERAL VIEW [OUTER] Call Alias [AS Columns]. LATERAL TABLE(VALUES ...) is a
// call of inline on an array of tuples.
type LateralView struct {
	Base
	Outer   bool
	Call    *Call
	Alias   *Ident
	Columns []*Ident
}

// TableFunction is a partitioned table function: Name(ON Input PARTITION BY ... ORDER BY ...).
type TableFunction struct {
	Base
	Name      *Ident
	Input     Relation
	Partition *Keys
	Order     *Ordering
	Args      []Expr
	Alias     *Ident
}

func (*Query) stmt() {}

func (*Query) queryBody()  {}
func (*Select) queryBody() {}
func (*SetOp) queryBody()  {}
func (*Values) queryBody() {}

func (*From) relation()          {}
func (*Table) relation()         {}
func (*Derived) relation()       {}
func (*Lateral) relation()       {}
func (*TableFunction) relation() {}
