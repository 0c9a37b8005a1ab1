package stats

import (
	"slices"

	"hadvise/advisor/query"
	"hadvise/sqlsets/ast"
)

// scanTests returns the conditions on rows that are applied as a table is read. What several branches of a
// multi-insert or of an OR only imply is left to the conditions themselves.
func scanTests(read *query.Read) []*query.Expr {
	if read == nil || read.Scan.Consumers > 1 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(read.Conditions), func(cond *query.Expr) bool {
		return cond.Node == nil || slices.Contains(read.Partition, cond)
	})
}

// placeTests hands each condition that is no join key, and reaches no scan, to the earliest step that can apply it.
func (e *Estimator) placeTests(order []*step) {
	done := e.appliedElsewhere()
	for _, s := range order {
		switch op := s.op.(type) {
		case *query.Filter:
			for _, cond := range op.Conditions {
				if !done[cond.Node] {
					e.pushTest(s, Term{s.frame, cond})
				}
			}
		case *query.Join:
			for _, cond := range op.On {
				isKey := slices.ContainsFunc(op.Keys, func(key query.JoinKey) bool { return key.Condition == cond })
				if !isKey && !done[cond.Node] {
					e.placeInJoin(s, op, cond)
				}
			}
		}
	}
}

// appliedElsewhere returns the conditions that scans and join keys account for.
func (e *Estimator) appliedElsewhere() map[ast.Expr]bool {
	done := map[ast.Expr]bool{}
	for _, read := range e.query.Reads {
		for _, cond := range read.Conditions {
			done[cond.Node] = done[cond.Node] || read.Scan.Consumers == 1
		}
	}
	for _, op := range e.query.Ops {
		if join, ok := op.(*query.Join); ok {
			for _, key := range join.Keys {
				done[key.Condition.Node] = true
			}
		}
	}
	delete(done, nil)
	return done
}

func (e *Estimator) placeInJoin(s *step, op *query.Join, cond *query.Expr) {
	for i, input := range s.inputs {
		if side := query.LeftSide << i; op.Sides(cond) == side && op.RunsAs.Kept()&side == 0 && input != nil {
			e.pushTest(input, Term{s.frame, cond})
			return
		}
	}
	s.residual = append(s.residual, cond)
}

// maxDescent limits the steps that a condition is moved down, which keeps a long chain of joins linear.
const maxDescent = 64

// pushTest moves a test down from s for as long as one input has all its columns.
func (e *Estimator) pushTest(s *step, test Term) {
	first, last := s.number, -1
	test.Expr.EachColumn(func(c *query.Column) {
		at := resolve(test.Frame, c)
		if maker := e.steps.Get(at.frame, at.column.Op); maker != nil {
			first, last = min(first, maker.number), max(last, maker.number)
		} else {
			last = s.number
		}
	})
	for range maxDescent {
		at := slices.IndexFunc(s.inputs, func(in *step) bool { return in != nil && in.start <= first && last <= in.number })
		if at < 0 || last < 0 || !s.lets(at) {
			break
		}
		s = s.inputs[at]
	}
	s.tests = append(s.tests, test)
}

// lets reports whether a test on an input's columns may as well be applied to that input.
func (s *step) lets(input int) bool {
	switch op := s.op.(type) {
	case *query.Ref:
		return true
	case *query.Filter, *query.Project, *query.Sort:
		return s.inputs[input].op.Info().Consumers == 1
	case *query.Join:
		return op.RunsAs.Optional()&(query.LeftSide<<input) == 0
	}
	return false
}
