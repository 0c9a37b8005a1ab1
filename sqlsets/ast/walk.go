package ast

// Inspect calls f on node and, if f returns true, on all below it, parents first. A nil node,
// such as an absent clause, is skipped.
func Inspect[N interface {
	comparable
	Node
}](node N, f func(Node) bool) {
	var visit func(Node)
	visit = func(n Node) {
		if f(n) {
			n.children(visit)
		}
	}
	one(visit, node)
}

// Any reports whether test holds for node or for any node below it. It is false for a nil node.
func Any[N interface {
	comparable
	Node
}](node N, test func(Node) bool) (found bool) {
	Inspect(node, func(n Node) bool {
		found = found || test(n)
		return !found
	})
	return found
}

// Children calls visit on each node directly below node.
func Children(node Node, visit func(Node)) { node.children(visit) }

func one[N interface {
	comparable
	Node
}](visit func(Node), node N) {
	var absent N
	if node != absent {
		visit(node)
	}
}

func each[N Node](visit func(Node), nodes []N) {
	for _, node := range nodes {
		visit(node)
	}
}

// Leaves inherit this method.
func (*Base) children(func(Node)) {}

func (n *Case) children(visit func(Node)) {
	one(visit, n.Operand)
	for _, when := range n.Whens {
		visit(when.Cond)
		visit(when.Result)
	}
	one(visit, n.Else)
}

func (n *Skew) children(visit func(Node)) {
	each(visit, n.Columns)
	for _, value := range n.Values {
		each(visit, value)
	}
}

func (f *Format) each(visit func(Node)) {
	one(visit, f.LineEnd)
	one(visit, f.StoredAs)
	one(visit, f.InputFormat)
	one(visit, f.OutputFormat)
	one(visit, f.StoredBy)
	one(visit, f.SerDe)
	each(visit, f.SerDeProperties)
}

func (n *PartitionSpec) children(visit func(Node)) { each(visit, n.Values) }
func (n *Column) children(visit func(Node))        { each(visit, n.Parts) }
func (n *Star) children(visit func(Node))          { each(visit, n.Qualifier) }
func (n *Unary) children(visit func(Node))         { one(visit, n.X) }
func (n *Is) children(visit func(Node))            { one(visit, n.X) }
func (n *Exists) children(visit func(Node))        { one(visit, n.Query) }
func (n *Subquery) children(visit func(Node))      { one(visit, n.Query) }
func (n *Paren) children(visit func(Node))         { one(visit, n.X) }
func (n *Tuple) children(visit func(Node))         { each(visit, n.Items) }
func (n *Interval) children(visit func(Node))      { one(visit, n.Value) }
func (n *With) children(visit func(Node))          { each(visit, n.CTEs) }
func (n *SetOp) children(visit func(Node))         { each(visit, n.Operands) }
func (n *Values) children(visit func(Node)) {
	each(visit, n.Rows)
	each(visit, n.Names)
}
func (n *Filter) children(visit func(Node))    { one(visit, n.Cond) }
func (n *Keys) children(visit func(Node))      { each(visit, n.Exprs) }
func (n *Ordering) children(visit func(Node))  { each(visit, n.Items) }
func (n *OrderItem) children(visit func(Node)) { one(visit, n.Expr) }
func (n *Sample) children(visit func(Node))    { each(visit, n.On) }
func (n *Explain) children(visit func(Node))   { one(visit, n.Stmt) }
func (n *Use) children(visit func(Node))       { one(visit, n.Database) }
func (n *Admin) children(visit func(Node))     { each(visit, n.Parts) }
func (n *Drop) children(visit func(Node))      { one(visit, n.Name) }

func (n *PartitionValue) children(visit func(Node)) {
	one(visit, n.Column)
	one(visit, n.Value)
}

func (n *Property) children(visit func(Node)) {
	one(visit, n.Key)
	one(visit, n.Value)
}

func (n *Binary) children(visit func(Node)) {
	one(visit, n.Left)
	one(visit, n.Right)
}

func (n *Quantified) children(visit func(Node)) {
	one(visit, n.Left)
	each(visit, n.List)
	one(visit, n.Query)
}

func (n *Between) children(visit func(Node)) {
	one(visit, n.X)
	one(visit, n.Low)
	one(visit, n.High)
}

func (n *In) children(visit func(Node)) {
	one(visit, n.X)
	each(visit, n.List)
	one(visit, n.Query)
}

func (n *Call) children(visit func(Node)) {
	each(visit, n.Args)
	one(visit, n.WithinGroup)
	one(visit, n.Over)
}

func (n *Window) children(visit func(Node)) {
	one(visit, n.Name)
	one(visit, n.Partition)
	one(visit, n.Order)
}

func (n *Cast) children(visit func(Node)) {
	one(visit, n.X)
	one(visit, n.Type)
	one(visit, n.Format)
}

func (n *Index) children(visit func(Node)) {
	one(visit, n.X)
	one(visit, n.Index)
}

func (n *Field) children(visit func(Node)) {
	one(visit, n.X)
	one(visit, n.Name)
}

func (n *Query) children(visit func(Node)) {
	one(visit, n.With)
	one(visit, n.Body)
	one(visit, n.OrderBy)
	one(visit, n.ClusterBy)
	one(visit, n.DistributeBy)
	one(visit, n.SortBy)
	one(visit, n.Limit)
	each(visit, n.Holes)
}

func (n *CTE) children(visit func(Node)) {
	one(visit, n.Name)
	each(visit, n.Columns)
	one(visit, n.Query)
}

func (n *Select) children(visit func(Node)) {
	each(visit, n.Hints)
	each(visit, n.Items)
	one(visit, n.Transform)
	one(visit, n.From)
	each(visit, n.Views)
	one(visit, n.Where)
	one(visit, n.GroupBy)
	one(visit, n.Having)
	each(visit, n.Windows)
	one(visit, n.Qualify)
}

func (n *SelectItem) children(visit func(Node)) {
	one(visit, n.Expr)
	one(visit, n.Alias)
	each(visit, n.Aliases)
}

func (n *Transform) children(visit func(Node)) {
	each(visit, n.Args)
	one(visit, n.Script)
	each(visit, n.Columns)
}

func (n *GroupBy) children(visit func(Node)) {
	each(visit, n.Keys)
	each(visit, n.Sets)
}

func (n *NamedWindow) children(visit func(Node)) {
	one(visit, n.Name)
	one(visit, n.Window)
}

func (n *Limit) children(visit func(Node)) {
	one(visit, n.Count)
	one(visit, n.Offset)
}

func (n *From) children(visit func(Node)) {
	one(visit, n.First)
	each(visit, n.Joins)
}

func (n *Join) children(visit func(Node)) {
	one(visit, n.Right)
	one(visit, n.On)
	each(visit, n.Using)
}

func (n *Table) children(visit func(Node)) {
	one(visit, n.Name)
	each(visit, n.Properties)
	one(visit, n.Sample)
	one(visit, n.AsOf)
	one(visit, n.Alias)
	each(visit, n.UniqueKeys)
}

func (n *Derived) children(visit func(Node)) {
	one(visit, n.Query)
	one(visit, n.Alias)
	each(visit, n.Columns)
}

func (n *Lateral) children(visit func(Node)) {
	one(visit, n.Input)
	each(visit, n.Views)
}

func (n *LateralView) children(visit func(Node)) {
	one(visit, n.Call)
	one(visit, n.Alias)
	each(visit, n.Columns)
}

func (n *TableFunction) children(visit func(Node)) {
	one(visit, n.Name)
	one(visit, n.Input)
	one(visit, n.Partition)
	one(visit, n.Order)
	each(visit, n.Args)
	one(visit, n.Alias)
}

func (n *Insert) children(visit func(Node)) {
	one(visit, n.With)
	one(visit, n.From)
	each(visit, n.Branches)
}

func (n *InsertBranch) children(visit func(Node)) {
	one(visit, n.Target)
	one(visit, n.Query)
}

func (n *Target) children(visit func(Node)) {
	one(visit, n.Table)
	one(visit, n.Partition)
	each(visit, n.Columns)
	one(visit, n.Directory)
	n.Format.each(visit)
	one(visit, n.Hole)
}

func (n *Assignment) children(visit func(Node)) {
	one(visit, n.Column)
	one(visit, n.Value)
}

func (n *Update) children(visit func(Node)) {
	one(visit, n.Table)
	each(visit, n.Set)
	one(visit, n.Where)
}

func (n *Delete) children(visit func(Node)) {
	one(visit, n.Table)
	one(visit, n.Where)
}

func (n *Merge) children(visit func(Node)) {
	one(visit, n.Target)
	one(visit, n.Source)
	one(visit, n.On)
	each(visit, n.Clauses)
}

func (n *MergeClause) children(visit func(Node)) {
	one(visit, n.Cond)
	each(visit, n.Set)
	each(visit, n.Columns)
	each(visit, n.Values)
}

func (n *Load) children(visit func(Node)) {
	one(visit, n.Path)
	one(visit, n.Table)
	one(visit, n.Partition)
}

func (n *Type) children(visit func(Node)) {
	each(visit, n.Elems)
	each(visit, n.Fields)
}

func (n *ColumnDef) children(visit func(Node)) {
	one(visit, n.Name)
	one(visit, n.Type)
	one(visit, n.Constraint)
}

func (n *Constraint) children(visit func(Node)) {
	one(visit, n.Name)
	each(visit, n.Columns)
	one(visit, n.Parent)
	each(visit, n.ParentColumns)
	one(visit, n.Value)
}

func (n *Buckets) children(visit func(Node)) {
	each(visit, n.Columns)
	each(visit, n.Sort)
}

func (n *CreateTable) children(visit func(Node)) {
	one(visit, n.Name)
	one(visit, n.Like)
	one(visit, n.LikeFile)
	each(visit, n.Columns)
	each(visit, n.Constraints)
	each(visit, n.PartitionBy)
	each(visit, n.PartitionTransforms)
	one(visit, n.Buckets)
	one(visit, n.Skew)
	n.Format.each(visit)
	one(visit, n.Location)
	each(visit, n.Properties)
	one(visit, n.As)
	each(visit, n.Holes)
}

func (n *CreateView) children(visit func(Node)) {
	one(visit, n.Name)
	each(visit, n.Columns)
	each(visit, n.PartitionOn)
	each(visit, n.ClusterOn)
	n.Format.each(visit)
	one(visit, n.Location)
	each(visit, n.Properties)
	one(visit, n.As)
}

func (n *CreateDatabase) children(visit func(Node)) {
	one(visit, n.Name)
	one(visit, n.Location)
}

func (n *CreateFunction) children(visit func(Node)) {
	one(visit, n.Name)
	one(visit, n.Class)
}

func (n *CreateMacro) children(visit func(Node)) {
	one(visit, n.Name)
	each(visit, n.Params)
	one(visit, n.Body)
}

func (n *Truncate) children(visit func(Node)) {
	one(visit, n.Table)
	one(visit, n.Partition)
	each(visit, n.Columns)
}

func (n *Analyze) children(visit func(Node)) {
	one(visit, n.Table)
	one(visit, n.Partition)
	each(visit, n.Columns)
}

func (n *AlterTable) children(visit func(Node)) {
	one(visit, n.Table)
	one(visit, n.Partition)
	one(visit, n.NewName)
	each(visit, n.Partitions)
	one(visit, n.OldColumn)
	each(visit, n.Columns)
	one(visit, n.After)
	n.Format.each(visit)
	one(visit, n.Location)
	each(visit, n.Properties)
	one(visit, n.Buckets)
	one(visit, n.Skew)
	one(visit, n.Constraint)
	one(visit, n.Compaction)
}

func (n *Partition) children(visit func(Node)) {
	one(visit, n.Spec)
	one(visit, n.Location)
}
