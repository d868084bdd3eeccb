package logic

import "slices"

var listBuiltins = []builtin{
	{"length", 2, nondet, length},
	{"memberchk", 2, 0, memberCheck},
	{"sort", 2, core, func(m *machine, a []word) bool { return m.unify(a[1], m.sorted(m.items(a[0]), 0, 1, true)) }},
	{"msort", 2, 0, func(m *machine, a []word) bool { return m.unify(a[1], m.sorted(m.items(a[0]), 0, 1, false)) }},
	{"keysort", 2, core, keySort},
	{"sort", 4, 0, sortOnKey},
}

func length(m *machine, a []word) bool {
	known, tail := m.skipList(a[0])
	wanted := m.heap.deref(a[1])
	if !wanted.isVar() {
		m.natural(wanted)
	}
	switch {
	case tail == atomNil:
		return m.unify(wanted, smallInt(known))
	case !tail.isVar():
		panic(m.typeError("list", a[0]))
	case !wanted.isVar():
		return wanted.int() >= known && m.unify(tail, m.newVarList(wanted.int()-known))
	}
	extra := -1
	return m.alternatives(a, func(m *machine, a []word) bool {
		extra++
		_, tail := m.skipList(a[0])
		return m.unify(tail, m.newVarList(extra)) && m.unify(a[1], smallInt(known+extra))
	})
}

func (m *machine) newVarList(n int) word {
	m.reserve(2 * n)
	list := atomNil
	for range n {
		head := m.newVar()
		m.heap, list = append(m.heap, list), head|tagList
	}
	return list
}

func memberCheck(m *machine, a []word) bool {
	h := m.heap
	item, list := h.deref(a[0]), h.deref(a[1])
	key := h.key(item)
	for count := 0; list.isList() && count <= len(h); count++ {
		other := h.deref(h[list.addr()])
		if other == item {
			return true
		}
		if (key == 0 || other.isVar() || h.key(other) == key) && m.unifyOrUndo(item, other) {
			return true
		}
		if list = h.deref(h[list.addr()+1]); count%cellsPerStep == 0 {
			m.fuel--
		}
	}
	if !list.isVar() && list != atomNil {
		panic(m.typeError("list", list))
	}
	return list.isVar() && m.unify(list, m.prepend([]word{item}, m.newVar()))
}

// sorted returns the list of the items, sorted stably by their argument number
// key, or whole if that is 0. The direction is 1 or -1.
func (m *machine) sorted(items []word, key, direction int, unique bool) word {
	compare := func(a, b word) int {
		if key > 0 {
			a, b = m.heap.arg(a, key-1), m.heap.arg(b, key-1)
		}
		if m.tick(); a.isInt() && b.isInt() {
			return direction * m.compareRoots(a, b)
		}
		return direction * m.compare(a, b)
	}
	mergeSort(items, compare)
	if unique {
		items = slices.CompactFunc(items, func(a, b word) bool { return compare(a, b) == 0 })
	}
	return m.newList(items)
}

// mergeSort compares far less often than slices.SortStableFunc, which works in place.
func mergeSort(items []word, compare func(a, b word) int) {
	const run = 8
	for chunk := range slices.Chunk(items, run) {
		slices.SortStableFunc(chunk, compare)
	}
	var left []word
	for width := run; width < len(items); width *= 2 {
		for both := range slices.Chunk(items, 2*width) {
			if len(both) <= width || compare(both[width-1], both[width]) <= 0 {
				continue
			}
			left = append(left[:0], both[:width]...)
			for i, j := 0, width; i < width; {
				if j < len(both) && compare(both[j], left[i]) < 0 {
					both[i+j-width] = both[j]
					j++
				} else {
					both[i+j-width] = left[i]
					i++
				}
			}
		}
	}
}

func keySort(m *machine, a []word) bool {
	items := m.items(a[0])
	for _, item := range items {
		if m.heap.functorOf(item) != functorPair {
			panic(m.typeError("pair", item))
		}
	}
	return m.unify(a[1], m.sorted(items, 1, 1, false))
}

func sortOnKey(m *machine, a []word) bool {
	key, order, items := m.natural(a[0]), slices.Index([]string{"@<", "@=<", "@>", "@>="}, m.atomName(a[1])), m.items(a[2])
	if order < 0 {
		panic(m.domainError("order", a[1]))
	}
	for _, item := range items {
		if key > 0 && !item.isCompound() {
			panic(m.typeError("compound", item))
		} else if key > len(m.heap.args(item)) {
			panic(m.errorTerm("existence_error", m.atom("argument"), a[0], item))
		}
	}
	return m.unify(a[3], m.sorted(items, key, 1-order/2*2, order%2 == 0))
}
