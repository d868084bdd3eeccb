package logic

import "slices"

// A memo holds terms that backtracking does not take away, for distinct/2 and
// findnsols/4. Their goals stay open while others run, so memos do not nest as
// bags do. Each lives as long as its handle, which is a term on the heap.
type memo struct {
	handle word
	serial int // the handle's argument, since a later term may get its address
	terms  termSet
}

var memoBuiltins = []builtin{
	{"$new_memo", 1, 0, newMemo},
	{"$add_if_new", 2, 0, addIfNew},
	{"$add_to_memo", 3, 0, addToMemo},
	{"$empty_memo", 3, 0, emptyMemo},
	{"$choices", 1, 0, func(m *machine, a []word) bool { return m.unify(a[0], smallInt(len(m.choices))) }},
}

func newMemo(m *machine, a []word) bool {
	m.memoSerial++
	handle := m.newCompound(atomTuple, smallInt(m.memoSerial))
	for n := len(m.memos); n > 0 && m.memos[n-1].handle >= handle; n-- { // backtracking has dropped it
		m.held -= m.memos[n-1].terms.bytes()
		m.memos = m.memos[:n-1]
	}
	m.memos = append(m.memos, &memo{handle: handle, serial: m.memoSerial})
	return m.unify(a[0], handle)
}

// memoOf refuses the copy of a handle that a table has made by suspending the goal.
func (m *machine) memoOf(handle word) *termSet {
	handle = m.heap.deref(handle)
	i, found := slices.BinarySearchFunc(m.memos, handle, func(s *memo, w word) int { return s.handle.addr() - w.addr() })
	if !found || m.memos[i].serial != m.heap.arg(handle, 0).int() {
		panic(m.permissionError("gather", "incomplete_table", m.atom("solutions")))
	}
	return &m.memos[i].terms
}

// addIfNew fails if the memo has a variant of the term.
func addIfNew(m *machine, a []word) bool {
	set := m.memoOf(a[0])
	before := set.bytes()
	m.scratch = m.store(m.scratch[:0], asTree, a[1])
	_, added := set.intern(m.scratch)
	m.held += set.bytes() - before
	return added
}

// addToMemo gives the number of terms that the memo then holds.
func addToMemo(m *machine, a []word) bool {
	set := m.memoOf(a[0])
	m.scratch = m.store(m.scratch[:0], asGraph, a[1])
	set.add(m.scratch)
	m.held += 8 * (1 + len(m.scratch))
	return m.unify(a[2], smallInt(set.count))
}

// emptyMemo takes out the terms, as a list and its tail.
func emptyMemo(m *machine, a []word) bool {
	set := m.memoOf(a[0])
	list := m.loadList(&set.termList, a[2])
	m.held -= set.bytes()
	*set = termSet{}
	return m.unify(a[1], list)
}

// forwardMemos drops the memos whose handles are garbage.
func (m *machine) forwardMemos(g *collector) {
	m.memos = slices.DeleteFunc(m.memos, func(s *memo) bool {
		if at := s.handle.addr(); at < len(g.heap) && g.marks.has(at) {
			s.handle = g.forward(s.handle)
			return false
		}
		m.held -= s.terms.bytes()
		return true
	})
}
