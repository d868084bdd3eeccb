package logic

import "slices"

var termBuiltins = []builtin{
	{"var", 1, core | test, typeTest(func(_ cells, w word) bool { return w.isVar() })},
	{"nonvar", 1, core | test, typeTest(func(_ cells, w word) bool { return !w.isVar() })},
	{"atom", 1, core | test, typeTest(func(_ cells, w word) bool { return w.isAtom() })},
	{"number", 1, core | test, typeTest(cells.isNumber)},
	{"integer", 1, core | test, typeTest(cells.isInteger)},
	{"float", 1, core | test, typeTest(cells.isFloat)},
	{"string", 1, test, typeTest(cells.isString)},
	{"atomic", 1, core | test, typeTest(func(_ cells, w word) bool { return !w.isVar() && !w.isCompound() })},
	{"compound", 1, core | test, typeTest(func(_ cells, w word) bool { return w.isCompound() })},
	{"callable", 1, core | test, typeTest(func(_ cells, w word) bool { return w.isCallable() })},
	{"is_list", 1, test, func(m *machine, a []word) bool { _, tail := m.skipList(a[0]); return tail == atomNil }},
	{"ground", 1, core | test, func(m *machine, a []word) bool { return m.isGround(a[0]) }},
	{"acyclic_term", 1, core | test, func(m *machine, a []word) bool { return m.isAcyclic(a[0]) }},

	{"=", 2, core, func(m *machine, a []word) bool { return m.unify(a[0], a[1]) }},
	{`\=`, 2, core | test, func(m *machine, a []word) bool { return !m.unifiable(a[0], a[1]) }},
	{"dif", 2, 0, dif},
	{"unify_with_occurs_check", 2, core, func(m *machine, a []word) bool { return m.unify(a[0], a[1]) && m.isAcyclic(a[0]) }},
	{"==", 2, core | test, func(m *machine, a []word) bool { return m.identical(a[0], a[1]) }},
	{`\==`, 2, core | test, func(m *machine, a []word) bool { return !m.identical(a[0], a[1]) }},
	{"@<", 2, core | test, func(m *machine, a []word) bool { return m.compare(a[0], a[1]) < 0 }},
	{"@>", 2, core | test, func(m *machine, a []word) bool { return m.compare(a[0], a[1]) > 0 }},
	{"@=<", 2, core | test, func(m *machine, a []word) bool { return m.compare(a[0], a[1]) <= 0 }},
	{"@>=", 2, core | test, func(m *machine, a []word) bool { return m.compare(a[0], a[1]) >= 0 }},
	{"=@=", 2, core | test, areVariants},
	{`\=@=`, 2, core | test, func(m *machine, a []word) bool { return !areVariants(m, a) }},
	{"compare", 3, core, compareTerms},

	{"functor", 3, core, functorOfTerm},
	{"arg", 3, core | nondet, argOfTerm},
	{"=..", 2, core, univ},
	{"copy_term", 2, core, func(m *machine, a []word) bool { return m.unify(a[1], m.copyTerm(a[0])) }},
	{"term_variables", 2, core, func(m *machine, a []word) bool { return m.unify(a[1], m.newList(m.variables(a[0]))) }},
	{"numbervars", 3, 0, numberVars},
}

func typeTest(is func(cells, word) bool) builtinFunc {
	return func(m *machine, a []word) bool { return is(m.heap, m.heap.deref(a[0])) }
}

func (m *machine) identical(a, b word) bool {
	a, b = m.heap.deref(a), m.heap.deref(b)
	return a == b || a.tag() == b.tag() && a.isPointer() && m.compare(a, b) == 0
}

func areVariants(m *machine, a []word) bool {
	m.scratch = m.store(m.scratch[:0], asTree, a[0])
	first := len(m.scratch)
	m.scratch = m.store(m.scratch, asTree, a[1])
	return slices.Equal(m.scratch[:first], m.scratch[first:])
}

var (
	orderAtoms = []word{known("<"), known("="), known(">")}
	atomVar    = known("$VAR")
)

func compareTerms(m *machine, a []word) bool {
	if w := m.heap.deref(a[0]); !w.isVar() && !slices.Contains(orderAtoms, w) {
		m.atomName(w)
		panic(m.domainError("order", w))
	}
	return m.unify(a[0], orderAtoms[1+max(-1, min(1, m.compare(a[1], a[2])))])
}

func functorOfTerm(m *machine, a []word) bool {
	switch term := m.heap.deref(a[0]); {
	case term.isCompound():
		f := m.heap.functorOf(term)
		return m.unify(a[1], f.name()) && m.unify(a[2], smallInt(f.arity()))
	case !term.isVar():
		return m.unify(a[1], term) && m.unify(a[2], smallInt(0))
	}
	name := m.heap.deref(a[1])
	if name.isVar() || name.isCompound() {
		panic(m.typeError("atomic", name))
	}
	arity := m.natural(a[2])
	if arity > maxArity {
		panic(m.errorTerm("representation_error", m.atom("max_arity")))
	} else if arity > 0 {
		m.atomName(name)
	}
	return m.unify(a[0], m.newSkeleton(name, arity))
}

func argOfTerm(m *machine, a []word) bool {
	args := m.heap.args(m.heap.deref(a[1]))
	if args == nil {
		panic(m.typeError("compound", a[1]))
	}
	if !m.isUnbound(a[0]) {
		n := m.natural(a[0])
		return 1 <= n && n <= len(args) && m.unify(a[2], args[n-1])
	}
	return m.each(a, len(args), func(a []word, i int) bool {
		return m.unify(a[0], smallInt(i+1)) && m.unify(a[2], m.heap.arg(m.heap.deref(a[1]), i))
	})
}

func univ(m *machine, a []word) bool {
	m.mustBeListOrPartial(a[1])
	if term := m.heap.deref(a[0]); term.isCompound() {
		return m.unify(a[1], m.prepend([]word{m.heap.functorOf(term).name()}, m.newList(m.heap.args(term))))
	} else if !term.isVar() {
		return m.unify(a[1], m.newList([]word{term}))
	}
	items := m.items(a[1])
	switch {
	case len(items) == 0:
		panic(m.domainError("non_empty_list", atomNil))
	case len(items) > 1:
		m.atomName(items[0])
	case items[0].isVar() || items[0].isCompound():
		panic(m.typeError("atomic", items[0]))
	}
	return m.unify(a[0], m.newCompound(items[0], items[1:]...))
}

func numberVars(m *machine, a []word) bool {
	n := m.integer(a[1])
	for _, v := range m.variables(a[0]) {
		m.bind(v, m.newCompound(atomVar, m.newInt(int64(n))))
		n++
	}
	return m.unify(a[2], m.newInt(int64(n)))
}
