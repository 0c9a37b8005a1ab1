package stats

import "sort"

// cell holds a column of a relation, and describes it when it is first asked for. Most columns only travel
// to the select list, and nothing asks for those while the number of rows is unknown.
type cell struct {
	id       ID
	known    *column
	describe func(ID) *column
}

func (c *cell) column() *column {
	if c.known == nil {
		c.known, c.describe = c.describe(c.id), nil
	}
	return c.known
}

// newCells returns n cells, which are allocated together.
func newCells(n int, at func(i int) cell) []*cell {
	cells, list := make([]cell, n), make([]*cell, n)
	for i := range cells {
		cells[i], list[i] = at(i), &cells[i]
	}
	return list
}

// cellsFor returns a cell for each ID, which the function fills in.
func cellsFor(ids []ID, describe func(ID) *column) []*cell {
	return newCells(len(ids), func(i int) cell { return cell{id: ids[i], describe: describe} })
}

// cellsOf returns cells for columns that are described already.
func cellsOf(columns ...*column) []*cell {
	return newCells(len(columns), func(i int) cell { return cell{id: columns[i].id, known: columns[i]} })
}

// changed returns cells for what a function makes of some others, which are in the order of their IDs.
func changed(from []*cell, change func(*column) *column) []*cell {
	describe := func(id ID) *column { return change(cellIn(from, id).column()) }
	return newCells(len(from), func(i int) cell { return cell{id: from[i].id, describe: describe} })
}

// cellIn searches cells that are in the order of their IDs, and returns nil if none has this one.
func cellIn(cells []*cell, id ID) *cell {
	if at := sort.Search(len(cells), func(i int) bool { return cells[i].id >= id }); at < len(cells) && cells[at].id == id {
		return cells[at]
	}
	return nil
}

func columnsOf(cells []*cell) []*column {
	columns := make([]*column, len(cells))
	for i, c := range cells {
		columns[i] = c.column()
	}
	return columns
}

// define returns the cells of columns that an operator makes. describe returns a column that nothing else holds.
func (e *Estimator) define(ids []ID, describe func(ID) *column) []*cell {
	cells := cellsFor(ids, func(id ID) *column {
		c := describe(id)
		c.id = id
		return c
	})
	for _, c := range cells {
		e.uses[c.id].born = c
	}
	return cells
}

// maxBacklog is how many operators and parts of expressions may lie between a cell and described columns.
// A cell asks those that it is made of, so a long chain of views would otherwise overflow the stack.
const maxBacklog = 2000

// limitBacklog describes a step's columns at once if too much would wait for the first question.
func (e *Estimator) limitBacklog(s *step) {
	own := 1
	for _, id := range s.made {
		own = max(own, e.uses[id].column.Expr.Size())
	}
	s.backlog = own
	for _, input := range s.inputs {
		if input != nil {
			s.backlog = max(s.backlog, input.backlog+own)
		}
	}
	if s.backlog > maxBacklog {
		for _, c := range s.out.columns {
			c.column()
		}
		s.backlog = 0
	}
}
