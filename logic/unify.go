package logic

import "slices"

func (m *machine) bind(variable, value word) {
	at := variable.addr()
	m.heap[at] = value
	if at < m.trailBelow {
		m.trail = append(m.trail, at)
	}
}

// undo unbinds the variables that were bound since the trail had that length.
func (m *machine) undo(length int) {
	if m.hasDifs() {
		m.difs.rewind(m.trail, length)
	}
	h := m.heap
	for _, at := range m.trail[length:] {
		h[at] = pointer(tagRef, at)
	}
	m.trail = m.trail[:length]
}

// A span is the n arguments that remain of two compounds, at addresses a and b.
type span struct{ a, b, n int }

// unify settles the common cases, and leaves two compounds to unifyCompounds.
func (m *machine) unify(a, b word) bool {
	switch a, b = m.heap.deref(a), m.heap.deref(b); {
	case a == b:
	case a.isVar() && (!b.isVar() || a > b): // the younger variable points at the older
		m.bind(a, b)
	case b.isVar():
		m.bind(b, a)
	default:
		return a.tag() == b.tag() && a.isPointer() && m.unifyCompounds(a, b)
	}
	return true
}

// unifyCompounds takes two compounds or boxes that have the same tag.
func (m *machine) unifyCompounds(a, b word) bool {
	h := m.heap
	todo, walk := m.spans[:0], m.newWalk()
	for {
		i, j, n := a.addr(), b.addr(), 2
		switch {
		case a.tag() == tagBox:
			if n = 0; !slices.Equal(h.box(a), h.box(b)) {
				return false
			}
		case walk.again(a, b):
			n = 0
		case a.tag() == tagStruct:
			if h[i] != h[j] {
				return false
			}
			i, j, n = i+1, j+1, h[i].arity()
		}
	arguments:
		for ; ; i, j, n = i+1, j+1, n-1 {
			if n == 0 {
				if len(todo) == 0 {
					return true
				}
				rest := todo[len(todo)-1]
				i, j, n, todo = rest.a, rest.b, rest.n, todo[:len(todo)-1]
			}
			switch a, b = h.deref(h[i]), h.deref(h[j]); {
			case a == b:
			case a.isVar() && (!b.isVar() || a > b):
				m.bind(a, b)
			case b.isVar():
				m.bind(b, a)
			case a.tag() != b.tag() || !a.isPointer():
				return false
			default:
				break arguments
			}
		}
		if n > 1 {
			todo = m.pushSpan(todo, span{i + 1, j + 1, n - 1})
		}
	}
}

func (m *machine) pushSpan(todo []span, s span) []span {
	if len(todo) == cap(todo) {
		m.spans = slices.Grow(todo, len(todo)+16)
		todo = m.spans
	}
	return append(todo, s)
}

func (m *machine) unifyAll(a, b []word) bool {
	for i := range a {
		if !m.unify(a[i], b[i]) {
			return false
		}
	}
	return true
}

// unifyOrUndo is unify that binds nothing if it fails, and trails all that it binds.
func (m *machine) unifyOrUndo(a, b word) bool {
	if m.breaksDif() {
		return false
	}
	below, mark := m.trailBelow, len(m.trail)
	m.trailOlder(len(m.heap))
	ok := m.unify(a, b) && !m.breaksDif()
	if m.trailBelow = below; !ok {
		m.undo(mark)
	}
	return ok
}

func (m *machine) unifiable(a, b word) bool {
	mark := len(m.trail)
	ok := m.unifyOrUndo(a, b)
	m.undo(mark)
	return ok
}
