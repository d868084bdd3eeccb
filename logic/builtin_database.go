package logic

var databaseBuiltins = []builtin{
	{"assertz", 1, core, adder(assertedLast)},
	{"asserta", 1, core, adder(assertedFirst)},
	{"assert", 1, 0, adder(assertedLast)},
	{"$add_clause", 1, 0, adder(consulted)},
	{"clause", 2, core | nondet, findClause},
	{"retract", 1, core | nondet, retract},
	{"retractall", 1, core, retractAll},
	{"abolish", 1, core, abolish},
	{"dynamic", 1, core, declarer(kindDynamic)},
	{"thread_local", 1, 0, declarer(kindLocal)},
	{"$table", 1, 0, declarer(kindTabled)},
	{"discontiguous", 1, core, declarer(kindStatic)},
	{"multifile", 1, core, declarer(kindStatic)},
	{"$predicates", 3, 0, ownPredicates},
	{"$properties", 2, 0, properties},
	{"nb_setval", 2, 0, setGlobal},
	{"nb_getval", 2, 0, getGlobal},
}

func adder(from origin) builtinFunc {
	return func(m *machine, a []word) bool {
		m.addClause(a[0], from)
		return true
	}
}

// declarer takes indicators, in lists or between commas.
func declarer(kind procedureKind) builtinFunc {
	return func(m *machine, a []word) bool {
		m.mustBeAcyclic(a[0])
		for todo := []word{a[0]}; len(todo) > 0; m.tick() {
			w := m.unqualified(todo[len(todo)-1])
			todo = todo[:len(todo)-1]
			switch f := m.heap.functorOf(w); {
			case f == functorAnd, f == functorList:
				todo = append(todo, m.heap.args(w)...)
			case w == atomNil:
			case kind == kindStatic:
				m.definable(m.indicator(w)).define(kind)
			case kind == kindTabled && w.isCompound() && f != functorIndicator && f != functorIntDivide:
				m.declare(f, kind, m.tableModeOf(w))
			default:
				m.declare(m.indicator(w), kind, nil)
			}
		}
		return true
	}
}

func findClause(m *machine, a []word) bool {
	head := m.callable(m.unqualified(a[0]))
	if !m.isUnbound(a[1]) {
		m.callable(a[1])
	}
	return m.matchClauses(head, a[1], false)
}

func retract(m *machine, a []word) bool {
	head, body := m.splitClause(a[0])
	return m.matchClauses(head, body, true)
}

// accessibleClauses returns the clauses of a head's predicate, or nil if it has
// no definition.
func (m *machine) accessibleClauses(head word, toChange bool) *clauseList {
	f := m.heap.functorOf(head)
	pred := m.p.lookup(f)
	if pred == nil || pred.procedure.Load() == undefined {
		return nil
	}
	switch proc := pred.procedure.Load(); {
	case !proc.isOwn() && proc.traits&core == 0:
		return nil // the program may yet define its own
	case !proc.isOwn() || proc.kind == kindBuiltin || toChange && !proc.isDynamic():
		panic(m.permissionError("access", "private_procedure", m.newIndicator(f)))
	default:
		return m.clausesOf(proc)
	}
}

// matchClauses is clause/2, and retract/1 if erase is set.
func (m *machine) matchClauses(head, body word, erase bool) bool {
	list := m.accessibleClauses(head, erase)
	if list == nil {
		return false
	}
	next, key, generation := list.candidates(m.heap, m.heap.args(head))
	if next == nil {
		return false
	}
	pattern := []word{head, body}
	if next.next.Load().visible(key, generation) == nil {
		return m.matchClause(list, next.clause, pattern, erase)
	}
	return m.alternatives(pattern, func(m *machine, pattern []word) bool {
		c := next.clause
		if next = next.next.Load().visible(key, generation); next == nil {
			m.pop()
		}
		return m.matchClause(list, c, pattern, erase)
	})
}

func (m *machine) matchClause(list *clauseList, c *clause, pattern []word, erase bool) bool {
	return m.unifyAll(pattern, m.load(c.term)) && (!erase || m.erase(list, c))
}

func (m *machine) erase(list *clauseList, c *clause) bool {
	erased := list.erase(c)
	if erased {
		m.held = max(0, m.held-c.bytes())
	}
	return erased
}

func retractAll(m *machine, a []word) bool {
	head := m.callable(m.unqualified(a[0]))
	f := m.heap.functorOf(head)
	proc := m.definable(f).define(kindDynamic)
	if !proc.isDynamic() {
		panic(m.staticError(f))
	}
	list, top := m.clausesOf(proc), len(m.heap)
	for l, key, generation := list.candidates(m.heap, m.heap.args(head)); l != nil; l = l.next.Load().visible(key, generation) {
		if m.unifiable(head, m.load(l.term)[0]) {
			m.erase(list, l.clause)
		}
		m.heap = m.heap[:top]
		m.tick()
	}
	return true
}

func abolish(m *machine, a []word) bool {
	f := m.indicator(a[0])
	retractAll(m, []word{m.newSkeleton(f.name(), f.arity())})
	if pred := m.definable(f); pred.procedure.Load().kind == kindDynamic {
		pred.procedure.Store(undefined)
	}
	return true
}

// ownPredicates lists the program's predicates that may have a name and arity.
func ownPredicates(m *machine, a []word) bool {
	name, arity := m.heap.deref(a[0]), m.heap.deref(a[1])
	var found []word
	add := func(pred *predicate) {
		if pred != nil && pred.procedure.Load().isOwn() {
			found = append(found, m.newIndicator(pred.functor))
		}
	}
	if name.isAtom() && arity.isInt() && 0 <= arity.int() && arity.int() <= maxCallArity {
		add(m.p.lookup(functor(name, arity.int())))
	} else {
		for f, pred := range m.p.predicates.all() {
			if name.isVar() || name == f.name() {
				add(pred)
			}
		}
	}
	return m.unify(a[2], m.sorted(found, 0, 1, false))
}

func properties(m *machine, a []word) bool {
	pred := m.p.lookup(m.heap.functorOf(m.callable(a[0])))
	if pred == nil || pred.procedure.Load() == undefined {
		return false
	}
	proc := pred.procedure.Load()
	var found []word
	for _, p := range []struct {
		name  string
		holds bool
	}{
		{"defined", true}, {"dynamic", proc.isDynamic()}, {"static", !proc.isDynamic()}, {"built_in", !proc.isOwn()},
		{"foreign", proc.kind == kindBuiltin}, {"tabled", proc.kind == kindTabled}, {"thread_local", proc.kind == kindLocal},
	} {
		if p.holds {
			found = append(found, m.atom(p.name))
		}
	}
	if proc.clauses != nil {
		found = append(found, m.newCompound(m.atom("number_of_clauses"), smallInt(int(m.clausesOf(proc).all.live.Load()))))
	}
	return m.unify(a[1], m.newList(found))
}

func setGlobal(m *machine, a []word) bool {
	m.atomName(a[0])
	if m.globals == nil {
		m.globals = map[word]cells{}
	}
	key := m.heap.deref(a[0])
	old := m.globals[key]
	value := m.store(old[:0], asGraph, a[1])
	m.globals[key], m.held = value, m.held+8*(cap(value)-cap(old))
	return true
}

func getGlobal(m *machine, a []word) bool {
	m.atomName(a[0])
	value, ok := m.globals[m.heap.deref(a[0])]
	if !ok {
		panic(m.errorTerm("existence_error", m.atom("variable"), a[0]))
	}
	return m.unify(a[1], m.load(value)[0])
}
