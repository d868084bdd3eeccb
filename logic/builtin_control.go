package logic

import "slices"

var controlBuiltins = []builtin{
	{"true", 0, core, func(*machine, []word) bool { return true }},
	{"fail", 0, core, func(*machine, []word) bool { return false }},
	{"false", 0, core, func(*machine, []word) bool { return false }},
	{"halt", 0, core, func(*machine, []word) bool { panic(abort{&Halt{}}) }},
	{"halt", 1, core, func(m *machine, a []word) bool { panic(abort{&Halt{m.integer(a[0])}}) }},
	{"$catch", 2, nondet, enterCatch},
	{"$exit_catch", 0, 0, exitCatch},
	{"$open_bag", 0, 0, openBag},
	{"$add_to_bag", 1, 0, addToBag},
	{"$close_bag", 2, 0, closeBag},
	{"$increment", 2, 0, increment},
	{"abolish_all_tables", 0, 0, abolishAllTables},
}

// increment adds one to the integer in a term, for good: backtracking leaves it.
func increment(m *machine, a []word) bool {
	count := &m.heap.args(m.heap.deref(a[0]))[0]
	*count = smallInt(count.int() + 1)
	return m.unify(a[1], *count)
}

// A bag collects the solutions of findall/3. Its goal runs to the end before
// the bag is closed, so the bags that are open form a stack.
func openBag(m *machine, _ []word) bool {
	if n := len(m.bags); n < cap(m.bags) {
		m.bags = m.bags[:n+1] // with the space of an earlier bag
	} else {
		m.bags = append(m.bags, termList{})
	}
	return true
}

func addToBag(m *machine, a []word) bool {
	m.scratch = m.store(m.scratch[:0], asGraph, a[0])
	m.bags[len(m.bags)-1].add(m.scratch)
	m.held += 8 * (1 + len(m.scratch))
	return true
}

// closeBag unifies its first argument with the solutions, followed by its second.
func closeBag(m *machine, a []word) bool {
	list := m.loadList(&m.bags[len(m.bags)-1], a[1])
	m.dropBags(len(m.bags) - 1)
	return m.unify(a[0], list)
}

// loadList returns the list of some stored terms, followed by rest.
func (m *machine) loadList(terms *termList, rest word) word {
	m.reserve(len(terms.cells) + terms.count)
	m.heap = slices.Grow(m.heap, len(terms.cells)+terms.count+1)
	list := m.newVar()
	tail := list.addr()
	for offset := 0; offset < len(terms.cells); {
		var stored cells
		if stored, offset = terms.at(offset); stored[0].isPointer() {
			stored = m.load(stored)
		}
		m.heap[tail], tail = pointer(tagList, len(m.heap)), len(m.heap)+1
		m.heap = append(m.heap, stored[0], atomNil)
	}
	m.heap[tail] = rest
	return list
}

// dropBags leaves the oldest n bags open.
func (m *machine) dropBags(n int) {
	const keptCells = 1 << 12
	for i := n; i < len(m.bags); i++ {
		bag := &m.bags[i]
		m.held -= bag.bytes()
		if *bag = (termList{cells: bag.cells[:0]}); cap(bag.cells) > keptCells {
			*bag = termList{}
		}
	}
	m.bags = m.bags[:n]
}
