package rules

import (
	"fmt"
	"slices"

	"hadvise/advisor/analysis"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

var andOrMixup = analysis.Rule{
	ID: "and-or-mixup", Category: analysis.Wrong, Harm: analysis.Possible,
	Summary: "Two tests of one value joined by OR where AND was meant, or the other way round",
	Check:   checkAndOrMixup,
}

func checkAndOrMixup(p *analysis.Pass) {
	var found findingGroup
	// covered holds the operators that suspect-predicate checks, so that one mistake is not reported twice.
	covered := map[*ast.Binary]bool{}
	inspectQueries(p, func(node ast.Node) {
		switch node := node.(type) {
		case *ast.Filter:
			markCovered(node, covered)
		case *ast.Binary:
			if node.Op != ast.OpAnd && node.Op != ast.OpOr {
				return
			}
			left, right := testOf(lastInChain(node.Left)), testOf(firstInChain(node.Right))
			if left.kind == noTest || right.kind == noTest || covered[node] && left.isPlainComparison() && right.isPlainComparison() {
				return
			}
			if finding, mixed := mixup(p, node, left, right); mixed && !p.HasVariableIn(finding.Span) {
				found.add(finding)
			}
		}
	})
	found.report(p)
}

// markCovered marks the ANDs at the top of a clause, and each OR among their operands that always holds.
func markCovered(clause *ast.Filter, covered map[*ast.Binary]bool) {
	mark := func(e ast.Expr, op ast.Op) {
		for chain, ok := e.(*ast.Binary); ok && chain.Op == op; chain, ok = chain.Left.(*ast.Binary) {
			covered[chain] = true
		}
	}
	for pending := []ast.Expr{clause.Cond}; len(pending) > 0; pending = pending[1:] {
		chain, ok := ast.Unparen(pending[0]).(*ast.Binary)
		if ok && chain.Op == ast.OpAnd {
			covered[chain], pending = true, append(pending, chain.Left, chain.Right)
		} else if ok && chain.Op == ast.OpOr {
			if _, always := excludesTwoValues(chain); always {
				mark(chain, ast.OpOr)
			}
		}
	}
}

// lastInChain returns the last test of a chain of ANDs and ORs without parentheses.
func lastInChain(e ast.Expr) ast.Expr {
	for isAndOrOr(e) {
		e = e.(*ast.Binary).Right
	}
	return e
}

// firstInChain returns the first test of such a chain.
func firstInChain(e ast.Expr) ast.Expr {
	for isAndOrOr(e) {
		e = e.(*ast.Binary).Left
	}
	return e
}

func isAndOrOr(e ast.Expr) bool {
	chain, ok := e.(*ast.Binary)
	return ok && (chain.Op == ast.OpAnd || chain.Op == ast.OpOr)
}

type testKind uint8

const (
	noTest testKind = iota
	testsNull
	testsValues
	testsPattern
)

// valueTest is a test of one value against constants.
type valueTest struct {
	kind    testKind
	negated bool
	node    ast.Expr
	subject ast.Expr
	values  []*ast.Literal
}

func (t valueTest) isPlainComparison() bool {
	_, compares := ast.Unparen(t.node).(*ast.Binary)
	return compares && t.kind == testsValues && columnText(t.subject) != ""
}

func testOf(e ast.Expr) valueTest {
	test := valueTest{node: e}
	var values []ast.Expr
	switch e := ast.Unparen(e).(type) {
	case *ast.Is:
		if e.What == "null" {
			return valueTest{kind: testsNull, negated: e.Not, node: test.node, subject: e.X}
		}
	case *ast.In:
		test.kind, test.negated, test.subject, values = testsValues, e.Not, e.X, e.List
	case *ast.Binary:
		test.negated, test.subject, values = e.Op == ast.OpNe || e.Op == ast.OpNotLike, e.Left, []ast.Expr{e.Right}
		switch e.Op {
		case ast.OpEq, ast.OpNe:
			test.kind = testsValues
		case ast.OpLike, ast.OpNotLike:
			test.kind = testsPattern
		}
	}
	if test.kind == noTest || len(values) == 0 || slices.ContainsFunc(values, func(v ast.Expr) bool { return plainLiteral(v) == nil }) {
		return valueTest{}
	}
	for _, value := range values {
		test.values = append(test.values, plainLiteral(value))
	}
	return test
}

func mixup(p *analysis.Pass, operator *ast.Binary, left, right valueTest) (finding analysis.Finding, mixed bool) {
	isOr := operator.Op == ast.OpOr
	withNull := (left.kind == testsNull) != (right.kind == testsNull)
	nameSpan := left.subject.Span()
	if withNull { // trim(x) and the like are NULL exactly when x is
		left.subject, right.subject = withoutCleaning(left.subject), withoutCleaning(right.subject)
	}
	if left.negated != isOr || right.negated != isOr || !writtenAlike(left.subject, right.subject) {
		return finding, false
	}
	// In t = 1 AND x <> 'a' OR x <> 'b' AND t = 2, the two tests belong to different cases.
	alone := !isOr || !isAnd(operator.Right) && !isAnd(lastOperand(operator.Left))
	finding.Span = left.node.Span().Join(right.node.Span())
	name := excerpt(p, nameSpan)
	switch {
	case withNull && isOr:
		finding.Message = fmt.Sprintf("With OR, every %s that is not NULL passes, even the value that the other test is meant to exclude. Write AND.", name)
	case withNull:
		finding.Message = fmt.Sprintf("%s cannot be NULL and have a value at once, so this never holds. Write OR.", name)
	case left.kind == testsValues && right.kind == testsValues && alone && disjoint(left.values, right.values):
		finding.Message = fmt.Sprintf("%s cannot equal values from both tests at once, so this never holds. Write OR, or one IN.", name)
		if isOr {
			finding.Message = fmt.Sprintf("No value fails both tests, so this holds for every %s that is not NULL. Write AND, or one NOT IN.", name)
		}
	case isOr && alone && left.kind != testsNull && (left.kind == testsPattern || right.kind == testsPattern) && disjoint(left.values, right.values):
		finding.Message = fmt.Sprintf("With OR, a row is excluded only if its %s matches both patterns at once. Write AND to exclude a row that matches either.", name)
	default:
		return finding, false
	}
	finding.Subject, finding.Options = operator.Op.String(), []analysis.Option{swapOperator(operator, finding.Span)}
	return finding, true
}

func isAnd(e ast.Expr) bool {
	and, ok := e.(*ast.Binary)
	return ok && and.Op == ast.OpAnd
}

func lastOperand(e ast.Expr) ast.Expr {
	if or, ok := e.(*ast.Binary); ok && or.Op == ast.OpOr {
		return or.Right
	}
	return e
}

func swapOperator(operator *ast.Binary, tests source.Span) analysis.Option {
	if operator.Op == ast.OpOr {
		return analysis.Option{Title: "write AND", Edits: []source.Edit{source.Replace(operator.OpSpan, "AND")}, Risk: "the test starts to drop rows"}
	}
	return analysis.Option{
		Title: "write OR", Risk: newRowsRisk,
		Edits: []source.Edit{source.Insert(tests.Start, "("), source.Replace(operator.OpSpan, "OR"), source.Insert(tests.End, ")")},
	}
}

// disjoint reports whether two short lists surely have no value in common.
func disjoint(a, b []*ast.Literal) bool {
	const mostPairs = 10_000
	return len(a)*len(b) <= mostPairs && !slices.ContainsFunc(a, func(x *ast.Literal) bool {
		return slices.ContainsFunc(b, func(y *ast.Literal) bool {
			order, ordered := compareLiterals(x, y)
			// A number and a string have no order, but may be equal once Hive has converted them.
			return ordered && order == 0 || !ordered && x.Value != "" && y.Value != "" && isDigits(x.Value[:1]) && isDigits(y.Value[:1])
		})
	})
}

// writtenAlike reports whether two expressions are written alike.
func writtenAlike(a, b ast.Expr) bool {
	switch a := ast.Unparen(a).(type) {
	case *ast.Literal:
		b, ok := ast.Unparen(b).(*ast.Literal)
		return ok && a.Value == b.Value
	case *ast.Index:
		b, ok := ast.Unparen(b).(*ast.Index)
		return ok && writtenAlike(a.X, b.X) && writtenAlike(a.Index, b.Index)
	case *ast.Call:
		b, ok := ast.Unparen(b).(*ast.Call)
		return ok && a.Name == b.Name && a.Over == nil && b.Over == nil && a.Distinct == b.Distinct && len(a.Args) > 0 &&
			slices.EqualFunc(a.Args, b.Args, writtenAlike)
	}
	return sameColumn(a, b)
}

// withoutCleaning returns the value inside any calls of trim, lower and the like.
func withoutCleaning(e ast.Expr) ast.Expr {
	for {
		call, ok := ast.Unparen(e).(*ast.Call)
		if !ok || len(call.Args) != 1 || !slices.Contains([]string{"trim", "ltrim", "rtrim", "lower", "upper", "length"}, call.Name) {
			return e
		}
		e = call.Args[0]
	}
}
