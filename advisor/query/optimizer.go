package query

import (
	"hadvise/advisor/hive"
	"hadvise/advisor/session"
	"hadvise/advisor/session/key"
	"hadvise/sqlsets/ast"
)

// obstacles are the parts of a statement for which some release of Hive skips its cost-based optimizer.
type obstacles struct {
	// always names a clause for which every release does.
	always              string
	lateralView, sortBy bool
	limit               bool
	joins               int
}

func obstaclesIn(ops []Op) (found obstacles) {
	for _, op := range ops {
		switch op := op.(type) {
		case *Transform:
			found.always = "TRANSFORM"
		case *LateralView:
			if found.lateralView = found.lateralView || !op.InSelect; op.Outer {
				found.always = "LATERAL VIEW OUTER"
			}
		case *Scan:
			if op.Ref != nil && op.Ref.Sample != nil {
				found.always = "TABLESAMPLE"
			}
		case *Window:
			if _, ok := op.Node.(*ast.TableFunction); ok {
				found.always = "a partitioned table function"
			}
		case *Sort:
			if found.sortBy = found.sortBy || !op.Global; len(op.Distribute) > 0 {
				found.always = "DISTRIBUTE BY or CLUSTER BY"
			}
		case *Limit:
			found.limit = true
		case *Join:
			found.joins++
		}
	}
	return found
}

// Joins counts the statement's joins, with those that its subqueries become.
func (q *Query) Joins() int { return q.obstacles.joins }

// Optimized reports whether the cost-based optimizer, Calcite, compiles the statement in a session.
func (q *Query) Optimized(s session.Session) bool { return q.obstacle(s) == "" }

// obstacle names what makes Hive compile the whole statement without Calcite, or is empty. It models
// CalcitePlanner.canCBOHandleAst. An unknown value of the setting counts as the usual one.
func (q *Query) obstacle(s session.Session) string {
	switch found, version := q.obstacles, s.Version(); {
	case optimizerOff(s):
		return key.CBO + "=false"
	case found.always != "":
		return found.always
	case found.lateralView && version < hive.V40:
		return "LATERAL VIEW"
	case found.sortBy && (version < hive.V40 || found.limit):
		return "SORT BY"
	case version < hive.V20 && (found.joins < 2 || len(q.Sinks) > 1):
		return "a statement this simple"
	}
	return ""
}
