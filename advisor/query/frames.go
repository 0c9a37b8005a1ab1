package query

// InFrames maps columns, or operators, to a value in each expansion of their CTE or view. It finds the
// first expansion by the key's number, which is quicker than a map, and most keys have no other.
type InFrames[K comparable, V any] struct {
	number func(K) int
	first  []framedValue[K, V]
	others map[framed[K]]V
}

type framed[K comparable] struct {
	frame *Frame
	key   K
}

type framedValue[K comparable, V any] struct {
	framed[K]
	value V
	taken bool
}

// ByColumn returns an empty map for the columns of q.
func ByColumn[V any](q *Query) InFrames[*Column, V] {
	return InFrames[*Column, V]{first: make([]framedValue[*Column, V], q.columnCount+1), number: func(c *Column) int {
		if c == nil {
			return 0
		}
		return int(c.id)
	}}
}

// ByOp returns an empty map for the operators of q.
func ByOp[V any](q *Query) InFrames[Op, V] {
	return InFrames[Op, V]{first: make([]framedValue[Op, V], len(q.Ops)+1), number: func(op Op) int {
		if op == nil {
			return 0
		}
		return op.Info().ID + 1
	}}
}

// Find returns the value of a key in a frame, and whether it has one.
func (m *InFrames[K, V]) Find(frame *Frame, key K) (V, bool) {
	at := framed[K]{frame, key}
	if first := &m.first[m.number(key)]; !first.taken || first.framed == at {
		return first.value, first.taken
	}
	value, found := m.others[at]
	return value, found
}

// Get is Find with the zero value for a missing key.
func (m *InFrames[K, V]) Get(frame *Frame, key K) V {
	value, _ := m.Find(frame, key)
	return value
}

// First returns the value of a key in the frame that was set first.
func (m *InFrames[K, V]) First(key K) (value V) {
	if first := &m.first[m.number(key)]; first.key == key {
		return first.value
	}
	return value
}

// Set gives a key its value in a frame.
func (m *InFrames[K, V]) Set(frame *Frame, key K, value V) {
	at := framed[K]{frame, key}
	if first := &m.first[m.number(key)]; !first.taken || first.framed == at {
		*first = framedValue[K, V]{at, value, true}
		return
	}
	if m.others == nil {
		m.others = map[framed[K]]V{}
	}
	m.others[at] = value
}
