package plan

import (
	"slices"

	"hadvise/advisor/query"
)

// maxReordered limits the inputs of one run of inner joins that are put in order, which takes
// quadratic time.
const maxReordered = 64

// equality ties two inputs of a run of inner joins.
type equality struct {
	values [2]value
	inputs [2]int
}

// reorder models what Calcite does to the inner joins that open a chain: it never takes a cross product
// while an input with a key is left.
func (p *planner) reorder(head *link, links []*link) (*link, []*link) {
	end := slices.IndexFunc(links, func(l *link) bool { return l.kind != query.Inner || l.op.KeysUnknown })
	if end < 0 {
		end = len(links)
	}
	if end < 2 || end > maxReordered {
		return head, links
	}
	run := slices.Concat([]*link{head}, links[:end])
	equalities, ok := p.equalities(run)
	if !ok {
		return head, links
	}
	placed := make([]bool, len(run))
	placed[0] = true
	var ordered []*link
	for range end {
		next := slices.Index(placed, false)
		for i := range run {
			if left, _ := keysTo(i, placed, equalities); !placed[i] && len(left) > 0 {
				next = i
				break
			}
		}
		run[next].left, run[next].right = keysTo(next, placed, equalities)
		placed[next], ordered = true, append(ordered, run[next])
	}
	return head, append(ordered, links[end:]...)
}

// equalities returns the keys of a run, and false when one does not tie exactly two inputs.
func (p *planner) equalities(run []*link) ([]equality, bool) {
	var all []equality
	for i, l := range run {
		for k, left := range l.left {
			info := p.info(left)
			from := slices.IndexFunc(run[:i], func(l *link) bool { return l.firstNode <= info.first && info.last <= l.input.id })
			if from < 0 {
				return nil, false
			}
			all = append(all, equality{[2]value{left, l.right[k]}, [2]int{from, i}})
		}
	}
	return all, true
}

// keysTo returns the equalities between the placed inputs and one more.
func keysTo(input int, placed []bool, equalities []equality) (left, right []value) {
	for _, e := range equalities {
		for side := range 2 {
			if e.inputs[side] == input && placed[e.inputs[1-side]] {
				left, right = append(left, e.values[1-side]), append(right, e.values[side])
			}
		}
	}
	return left, right
}
