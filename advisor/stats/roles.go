package stats

import (
	"slices"

	"hadvise/advisor/catalog"
	"hadvise/advisor/estimate"
	"hadvise/advisor/hive"
	"hadvise/advisor/query"
)

// This file infers from a statement's use of a stored column whether it is a foreign key, an identifier or a short code.

type storedColumn struct {
	table catalog.Name
	name  string
}

// role is what the statement shows about a stored column.
type role struct {
	// domain is the number of values of the key that the column is joined to, if it is.
	domain Amount
	// identifier reports a column that rows are joined or ranked by, or whose values are counted.
	identifier bool
	// ranked reports that rows are ranked within the column's values, as they are to drop duplicates, and
	// foreign that it refers to a smaller table.
	ranked, foreign bool
	// length is that of the longest text that the column is tested to equal, or 0.
	length float64
}

// origin is a stored column that a value comes from.
type origin struct {
	storedColumn
	read *table
	// repeats reports that the query groups or ranks by the column, so that it is no key of its table.
	repeats bool
}

// maxOrigins limits the search through unions and select lists.
const maxOrigins = 32

// origins follows an expression of one column down to the stored columns.
func (e *Estimator) origins(frame *query.Frame, expr *query.Expr) []origin {
	var found []origin
	pending := []columnAt{{frame, expr.OnlyColumn()}}
	for i := 0; i < len(pending) && i < maxOrigins; i++ {
		if pending[i].column == nil {
			continue
		}
		at := resolve(pending[i].frame, pending[i].column)
		switch op := at.column.Op.(type) {
		case *query.Scan:
			if read := e.tables[at.frame.Read(op)]; read != nil && !at.column.Partition {
				found = append(found, origin{storedColumn{op.Key, at.column.Name}, read, e.repeated[at]})
			}
		case *query.SetOp:
			for _, from := range at.column.From {
				pending = append(pending, columnAt{at.frame, from})
			}
		case *query.Project, *query.Aggregate:
			if at.column.Expr != nil && keepsValues(at.column.Expr) {
				pending = append(pending, columnAt{at.frame, at.column.Expr.OnlyColumn()})
			}
		}
	}
	return found
}

func (e *Estimator) roleOf(c storedColumn) *role {
	if e.roles[c] == nil {
		e.roles[c] = &role{}
	}
	return e.roles[c]
}

func (e *Estimator) noteRoles(s *step) {
	for _, test := range s.tests {
		e.noteCodes(test.Frame, test.Expr)
	}
	switch op := s.op.(type) {
	case *query.Scan:
		for _, test := range scanTests(s.frame.Read(op)) {
			e.noteCodes(s.frame, test)
		}
	case *query.Join:
		e.noteJoin(s.frame, op)
	case *query.Window:
		e.noteRepeats(s.frame, op.Partition)
		if len(op.Partition) > 0 && len(op.Order) > 0 {
			for _, o := range e.origins(s.frame, op.Partition[0]) {
				r := e.roleOf(o.storedColumn)
				r.identifier, r.ranked = true, r.ranked || slices.ContainsFunc(op.Calls, func(call *query.Expr) bool { return call.Func == "row_number" })
			}
		}
	case *query.Aggregate:
		e.noteRepeats(s.frame, op.Keys)
		for _, call := range op.Calls {
			if call.Distinct && len(call.Args) == 1 {
				e.noteIdentifier(s.frame, call.Args[0])
			}
		}
	}
}

// noteCodes takes a column's values to be about as long as those that it is compared with.
func (e *Estimator) noteCodes(frame *query.Frame, test *query.Expr) {
	if test.Func != "=" && test.Func != "in" || len(test.Args) != 2 || test.Args[0].Kind != query.ColumnRef {
		return
	}
	for _, value := range append(slices.Clip(test.Args[1].Args), test.Args[1]) {
		if value.Kind != query.Literal || test.Func == "=" && value != test.Args[1] {
			continue
		}
		for _, o := range e.origins(frame, test.Args[0]) {
			r := e.roleOf(o.storedColumn)
			r.length = max(r.length, float64(len(value.Text)))
		}
	}
}

func (e *Estimator) noteIdentifier(frame *query.Frame, expr *query.Expr) {
	for _, o := range e.origins(frame, expr) {
		e.roleOf(o.storedColumn).identifier = true
	}
}

// noteRepeats marks the columns that rows are grouped or ranked by, whose values must therefore repeat.
// Steps come inputs first, so the joins above see the marks.
func (e *Estimator) noteRepeats(frame *query.Frame, keys []*query.Expr) {
	for _, key := range keys {
		if key.Kind != query.ColumnRef {
			continue
		}
		at := resolve(frame, key.Column)
		e.repeated[at] = true
		for _, from := range at.column.From {
			e.repeated[resolve(at.frame, from)] = true
		}
	}
}

// noteJoin takes a join of two tables on one column to follow a foreign key into the smaller. One join
// may tie several pairs of tables.
func (e *Estimator) noteJoin(frame *query.Frame, op *query.Join) {
	var ties [][]origin
	keys := map[[2]*table]int{}
	pair := func(tie []origin) [2]*table { return [2]*table{tie[0].read, tie[len(tie)-1].read} }
	for _, key := range op.Keys {
		left, right := e.origins(frame, key.Left), e.origins(frame, key.Right)
		if len(left) > 0 && len(right) > 0 && keepsValues(key.Left) && keepsValues(key.Right) {
			tie := slices.Concat(left, right)
			ties, keys[pair(tie)] = append(ties, tie), keys[pair(tie)]+1
		}
	}
	for _, tie := range ties {
		if keys[pair(tie)] == 1 {
			e.noteForeignKey(tie)
		}
	}
}

func (e *Estimator) noteForeignKey(sides []origin) {
	domain, owner := e.keyDomain(sides)
	for _, o := range sides {
		r := e.roleOf(o.storedColumn)
		if r.identifier = true; domain.Known && (!r.domain.Known || domain.Mid < r.domain.Mid) {
			r.domain, r.foreign = domain, o.storedColumn != owner
		}
	}
}

// keyDomain returns the number of values in columns that are joined to each other, and the column that has them all.
func (e *Estimator) keyDomain(sides []origin) (Amount, storedColumn) {
	var smallest origin
	var rows float64
	alone := true
	for _, o := range sides {
		if !o.read.rows.Known {
			return Amount{}, storedColumn{}
		}
		if n := o.read.originRows(o.name); smallest.read == nil || n < rows {
			smallest, rows = o, n
		}
		alone = alone && o.storedColumn == sides[0].storedColumn
	}
	stats := smallest.read.stats.Of(smallest.name)
	switch {
	case stats.Distinct.Known && !stats.Assumed:
		return Of(stats.Distinct).On(estimate.Assumed), smallest.storedColumn
	case e.roleOf(smallest.storedColumn).ranked:
		return rankedShare.Scaled(rows), smallest.storedColumn
	case alone, smallest.repeats, stats.OriginRows > 0:
		return defaultValues(hive.Type{}, true, rows), smallest.storedColumn
	}
	return Assume(rows/2, rows, rows), smallest.storedColumn
}
