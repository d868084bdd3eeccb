package logic

import "unicode/utf8"

// A function is one that is/2 knows. It ignores the operands that it lacks.
type function struct {
	functor word
	apply   func(m *machine, a, b number) number
}

var (
	functorPlus      = functor(known("+"), 2)
	functorTimes     = functor(known("*"), 2)
	functorIntDivide = functor(known("//"), 2)

	comparisons = map[word]uint16{
		functor(known("<"), 2):   orderLess,
		functor(known("=<"), 2):  orderLess | orderEqual,
		functor(known("=:="), 2): orderEqual,
		functor(known(`=\=`), 2): orderLess | orderGreater | orderNone,
		functor(known(">="), 2):  orderGreater | orderEqual,
		functor(known(">"), 2):   orderGreater,
	}
)

func arithmeticBuiltins(m *machine) []builtin {
	builtins := []builtin{
		{"is", 2, core, func(m *machine, a []word) bool { return m.unify(a[0], m.newNumber(m.evaluate(a[1]))) }},
		{"succ", 2, 0, successor},
		{"between", 3, nondet, between},
	}
	for f, orders := range comparisons {
		builtins = append(builtins, builtin{m.name(f), 2, core | test, func(m *machine, a []word) bool {
			return m.evaluate(a[0]).order(m.evaluate(a[1]))&orders != 0
		}})
	}
	return builtins
}

// apply evaluates a function of one or two expressions, for compiled code.
func (m *machine) apply(fn *function, a, b word) word {
	m.culprit = functorIs
	x, y := m.evaluate(a), number{}
	if fn.functor.arity() == 2 {
		y = m.evaluate(b)
	}
	m.culprit = fn.functor
	return m.newNumber(fn.apply(m, x, y))
}

func (m *machine) evaluate(w word) number {
	if w = m.heap.deref(w); w.isInt() {
		return intNumber(int64(w) >> 3)
	} else if m.heap.isFloat(w) {
		return floatNumber(m.heap.float(w))
	}
	return m.evaluateTree(w)
}

// evaluateTree keeps on one stack the expressions to evaluate and, under them,
// the functors to apply to their values.
func (m *machine) evaluateTree(root word) number {
	todo, values := append(m.pending[:0], root), m.operands[:0]
	for len(todo) > 0 {
		h := m.heap
		w := h.deref(todo[len(todo)-1])
		todo = todo[:len(todo)-1]
		switch f := h.functorOf(w); {
		case w.tag() == tagFunctor:
			var operands [2]number
			rest := len(values) - w.arity()
			copy(operands[:], values[rest:])
			m.culprit = w
			values = append(values[:rest], functions[w].apply(m, operands[0], operands[1]))
			m.tick()
		case h.isNumber(w):
			values = append(values, h.number(w))
		case functions[f] == nil:
			values = append(values, m.evaluateCharacter(w))
		case len(todo) > 2*len(h): // deeper than the heap is large
			panic(m.cycleError())
		default:
			todo = append(todo, f)
			for i := f.arity() - 1; i >= 0; i-- {
				todo = append(todo, h.args(w)[i])
			}
		}
	}
	m.pending, m.operands = todo, values
	return values[0]
}

// evaluateCharacter gives "a" and [97] their value, and throws for other terms.
func (m *machine) evaluateCharacter(w word) number {
	switch h := m.heap; {
	case w.isList() && h.arg(w, 1) == atomNil && h.arg(w, 0).isInt():
		return h.number(h.arg(w, 0))
	case h.isString(w) && utf8.RuneCount(h.bytes(w)) == 1:
		r, _ := utf8.DecodeRune(h.bytes(w))
		return intNumber(int64(r))
	case w.isCallable():
		w = m.newIndicator(h.functorOf(w))
	}
	panic(m.typeError("evaluable", w))
}

func successor(m *machine, a []word) bool {
	for _, w := range a {
		if w = m.heap.deref(w); w.isVar() {
			continue
		}
		if !m.heap.isInteger(w) {
			panic(m.typeError("integer", w))
		} else if m.heap.number(w).sign() < 0 {
			panic(m.domainError("not_less_than_zero", w))
		}
	}
	from, to, step := m.heap.deref(a[0]), a[1], int64(1)
	if from.isVar() {
		from, to, step = m.heap.deref(a[1]), a[0], -1
	}
	if from.isVar() {
		panic(m.instantiationError())
	}
	n := add(m, m.heap.number(from), intNumber(step))
	return n.sign() >= 0 && m.unify(to, m.newNumber(n))
}

var atomInf, atomInfinite = known("inf"), known("infinite")

func between(m *machine, a []word) bool {
	next, high := m.integer(a[0]), maxSmallInt
	if w := m.heap.deref(a[1]); w != atomInf && w != atomInfinite {
		high = m.integer(w)
	}
	if !m.isUnbound(a[2]) {
		n := m.integer(a[2])
		return next <= n && n <= high
	}
	return next <= high && m.alternatives(a, func(m *machine, a []word) bool {
		if next++; next > high {
			m.pop()
		}
		m.bind(m.heap.deref(a[2]), smallInt(next-1))
		return true
	})
}
