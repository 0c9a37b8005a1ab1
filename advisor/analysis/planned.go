package analysis

import (
	"hadvise/advisor/plan"
	"hadvise/advisor/query"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

// Planned is a statement with its query and plan. Those take far more memory than the statement,
// so they are worked out for whoever needs them, and a script does not hold on to them.
type Planned struct {
	*Statement
	// Query is nil unless the statement is a query or writes one's rows.
	Query *query.Query
	// Plan is set for each statement of KindQuery or KindInsert.
	Plan *plan.Plan

	nodes, inner []ast.Node
	calls        []*query.Expr
	emptied      *bool
	view         *query.Query
}

// Resolve binds and plans the statement. LOAD, and EXPLAIN of anything but a query, get a plan with no job.
func (s *Statement) Resolve() *Planned {
	s = s.Whole()
	planned := &Planned{Statement: s}
	if s.Kind != KindQuery && s.Kind != KindInsert {
		return planned
	}
	if planned.Query = query.Resolve(s.Node, s.Catalog, s.Session); planned.Query != nil {
		planned.Plan = plan.Build(planned.Query, s.Session, s.earlierRun())
	} else {
		engine, _ := s.Session.Engine()
		planned.Plan = &plan.Plan{Engine: string(engine)}
	}
	return planned
}

// Compiled returns the query that Hive compiles for the statement, or nil. Besides Query that is the body of a
// new view, whose mistakes are reported once and not in each statement that reads it.
func (p *Planned) Compiled() *query.Query {
	stmt := p.Node
	if explain, ok := stmt.(*ast.Explain); ok {
		stmt = explain.Stmt
	}
	view, ok := stmt.(*ast.CreateView)
	if !ok || view.As == nil {
		return p.Query
	}
	if p.view == nil {
		p.view = query.Resolve(view.As, p.Catalog, p.Session)
	}
	return p.view
}

// Nodes returns the nodes of the statement, parents first, without the parts of columns' names.
// The rules share one walk of the tree.
func (p *Planned) Nodes() []ast.Node {
	if p.nodes == nil {
		p.nodes = appendNodes(make([]ast.Node, 0, p.TokenCount()*2/3+1), p.Node, true)
	}
	return p.nodes
}

// InnerNodes is Nodes without the columns, names, literals and items of select lists, which are most of a tree.
func (p *Planned) InnerNodes() []ast.Node {
	if p.inner == nil {
		p.inner = appendNodes(make([]ast.Node, 0, p.TokenCount()/5+4), p.Node, false)
	}
	return p.inner
}

func appendNodes(nodes []ast.Node, root ast.Node, all bool) []ast.Node {
	var visit func(ast.Node)
	visit = func(node ast.Node) {
		switch node.(type) {
		case *ast.Column, *ast.Ident, *ast.Literal:
			if all {
				nodes = append(nodes, node)
			}
			return
		case *ast.SelectItem:
			if all {
				nodes = append(nodes, node)
			}
		default:
			nodes = append(nodes, node)
		}
		ast.Children(node, visit)
	}
	visit(root)
	return nodes
}

// Calls returns the resolved calls and operators that are written in the statement, outermost first.
// The rules share one walk of the query.
func (p *Planned) Calls() []*query.Expr {
	if q := p.Compiled(); q != nil && p.calls == nil {
		p.calls = []*query.Expr{}
		for _, op := range q.Ops {
			if op.Info().View != nil {
				continue
			}
			query.EachCall(op, func(call *query.Expr) {
				if call.Node != nil {
					p.calls = append(p.calls, call)
				}
			})
		}
	}
	return p.calls
}

// Emptied reports a query that WHERE 1 = 0 or the like leaves no rows, as when it only copies a schema.
// A condition with a variable in it is a switch, which other runs turn on.
func (p *Planned) Emptied() bool {
	if p.emptied == nil {
		p.emptied = new(p.Query != nil && p.Query.Emptied(func(condition source.Span) bool { return !p.HasVariableIn(condition) }))
	}
	return *p.emptied
}
