package logic

// These methods return the value of a built-in's argument, or throw the error
// that ISO asks for.

func (m *machine) isUnbound(w word) bool { return m.heap.deref(w).isVar() }

func (m *machine) callable(w word) word {
	if w = m.heap.deref(w); !w.isCallable() {
		panic(m.typeError("callable", w))
	}
	return w
}

func (m *machine) atomName(w word) string {
	if w = m.heap.deref(w); !w.isAtom() {
		panic(m.typeError("atom", w))
	}
	return m.name(w)
}

func (m *machine) integer(w word) int {
	switch w = m.heap.deref(w); {
	case w.isInt():
		return w.int()
	case m.heap.isInteger(w):
		panic(m.errorTerm("representation_error", m.atom("max_tagged_integer")))
	}
	panic(m.typeError("integer", w))
}

func (m *machine) natural(w word) int {
	n := m.integer(w)
	if n < 0 {
		panic(m.domainError("not_less_than_zero", w))
	}
	return n
}

func (m *machine) mustBeNumberOrVariable(w word) {
	if w = m.heap.deref(w); !w.isVar() && !m.heap.isNumber(w) {
		panic(m.typeError("number", w))
	}
}

func (m *machine) mustBeListOrPartial(w word) {
	if _, tail := m.skipList(w); !tail.isVar() && tail != atomNil {
		panic(m.typeError("list", w))
	}
}

// indicator returns the functor of Name/Arity or Name//Arity.
func (m *machine) indicator(w word) word {
	w = m.heap.deref(w)
	extra := 0
	if f := m.heap.functorOf(w); f == functorIntDivide {
		extra = 2
	} else if f != functorIndicator {
		panic(m.typeError("predicate_indicator", w))
	}
	m.atomName(m.heap.arg(w, 0))
	arity := m.natural(m.heap.arg(w, 1)) + extra
	if arity > maxCallArity {
		panic(m.errorTerm("representation_error", m.atom("max_procedure_arity")))
	}
	return functor(m.heap.arg(w, 0), arity)
}

// skipList returns how many list cells a term starts with, and what follows
// them, which is a list cell if the list is cyclic.
func (m *machine) skipList(w word) (length int, tail word) {
	h := m.heap
	for w = h.deref(w); w.isList() && length <= len(h); length++ {
		w = h.deref(h[w.addr()+1])
	}
	m.fuel -= length / cellsPerStep
	return length, w
}

// items returns the values of a proper list's items.
func (m *machine) items(list word) []word {
	h := m.heap
	length, tail := m.skipList(list)
	if tail.isVar() {
		panic(m.instantiationError())
	} else if tail != atomNil {
		panic(m.typeError("list", list))
	}
	items := make([]word, length)
	for i := range items {
		at := h.deref(list).addr()
		items[i], list = h.deref(h[at]), h[at+1]
	}
	return items
}
