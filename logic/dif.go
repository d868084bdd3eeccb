package logic

import (
	"math"
	"slices"
)

// dif/2 marks no variable, so a query that does not use it pays nothing when it
// binds one. A query that does trails every binding, and the machine reads the new
// part of the trail before anything that backtracking could not take back: a call,
// a choice, a cut, a built-in, an error or an answer.
//
// A pair that may yet become identical is kept as the equations of its unifier.
// dif(f(X, Y), f(1, Z)) is "not both X = 1 and Y = Z". That cannot be broken while
// the first equation is open, so only its variables are watched.
type difStore struct {
	equations []equation     // a stack, with an entry of difMark on the trail for each
	watchers  map[word][]int // the first equations that wait for a variable
	checked   int            // the trail has been read up to here
	trailAll  int            // 0, or the largest address once the query has used dif/2
}

// An equation says that a variable, which was unbound when it was made, has a value.
type equation struct {
	variable, value word
	next            int  // the next equation of the pair, or noEquation
	replaces        int  // of a first equation: the one that was first before, or noEquation
	isFirst         bool // it is watched
	isReplaced      bool
}

const (
	noEquation    = -1
	equationCells = 16 // with its watchers

	// difMark is the address of a variable that is never bound or moved.
	difMark = 1
)

func (m *machine) hasDifs() bool { return m.difs.trailAll != 0 }

// trailOlder has the machine trail the variables below an address.
func (m *machine) trailOlder(address int) { m.trailBelow = address | m.difs.trailAll }

func dif(m *machine, a []word) bool {
	if !m.hasDifs() {
		m.difs = difStore{watchers: map[word][]int{}, checked: len(m.trail), trailAll: math.MaxInt}
		m.trailOlder(0)
	}
	return m.keepApart(equation{variable: a[0], value: a[1], next: noEquation}, noEquation)
}

// keepApart watches the first open equation from e on. It returns false if they all hold.
func (m *machine) keepApart(e equation, replaces int) bool {
	for {
		open, unifies := m.unifier(e.variable, e.value)
		switch {
		case !unifies:
			return true
		case len(open) > 0:
			m.watch(open, e.next, replaces)
			return true
		case e.next == noEquation:
			return false
		}
		e = m.difs.equations[e.next]
	}
}

// unifier returns the bindings that would make two terms identical.
func (m *machine) unifier(a, b word) (bindings []equation, unifies bool) {
	mark := len(m.trail)
	if m.fuel--; m.unify(a, b) {
		unifies = true
		for _, at := range m.trail[mark:] {
			bindings = append(bindings, equation{variable: pointer(tagRef, at), value: m.heap[at], replaces: noEquation})
		}
	}
	m.undo(mark)
	return bindings, unifies
}

// watch puts equations in front of next, and waits for the first.
func (m *machine) watch(open []equation, next, replaces int) {
	d := &m.difs
	open[0].isFirst, open[0].replaces = true, replaces
	for _, e := range slices.Backward(open) {
		e.next, next = next, len(d.equations)
		d.equations, m.trail = append(d.equations, e), append(m.trail, difMark)
	}
	d.addWatchers(next)
	if replaces != noEquation {
		d.equations[replaces].isReplaced = true
	}
}

// watched returns the variables whose binding could make an equation hold.
func (e equation) watched() []word {
	switch {
	case !e.isFirst:
		return nil
	case e.value.isVar():
		return []word{e.variable, e.value}
	}
	return []word{e.variable}
}

func (d *difStore) addWatchers(index int) {
	for _, v := range d.equations[index].watched() {
		d.watchers[v] = append(d.watchers[v], index)
	}
}

// breaksDif reports whether the terms of some pair have become identical.
func (m *machine) breaksDif() bool { return m.hasDifs() && m.wakeDifs() }

// wakeDifs looks at the pairs that wait for a newly bound variable. If one is
// broken, the same bindings are read again until backtracking takes them back.
//
//go:noinline
func (m *machine) wakeDifs() (broken bool) {
	d, mark := &m.difs, len(m.trail)
	for _, at := range m.trail[d.checked:] {
		for _, index := range d.watchers[pointer(tagRef, at)] {
			if e := d.equations[index]; !e.isReplaced && !m.keepApart(e, index) {
				m.undo(mark)
				return true
			}
		}
	}
	d.checked = len(m.trail)
	return false
}

// rewind takes back the equations that were made since the trail had that length.
func (d *difStore) rewind(trail []int, length int) {
	d.checked = min(d.checked, length)
	for _, at := range trail[length:] {
		if at == difMark {
			d.pop()
		}
	}
}

func (d *difStore) pop() {
	e := d.equations[len(d.equations)-1]
	d.equations = d.equations[:len(d.equations)-1]
	for _, v := range e.watched() {
		if others := d.watchers[v]; len(others) > 1 {
			d.watchers[v] = others[:len(others)-1]
		} else {
			delete(d.watchers, v)
		}
	}
	if e.replaces != noEquation {
		d.equations[e.replaces].isReplaced = false
	}
}

func (d *difStore) mark(g *collector) {
	g.mark(pointer(tagRef, difMark))
	for _, e := range d.equations {
		g.mark(e.variable, e.value)
	}
}

// forward follows the collector's moves. The trail has been read, and has that length now.
func (d *difStore) forward(g *collector, trail int) {
	clear(d.watchers)
	for i := range d.equations {
		e := &d.equations[i]
		e.variable, e.value = g.forward(e.variable), g.forward(e.value)
		d.addWatchers(i)
	}
	d.checked = trail
}

// mustBeFreeOfDifs is for the variables of what goes into a table, which keeps no constraints.
func (m *machine) mustBeFreeOfDifs(vars []word) {
	if len(vars) == 0 {
		return
	}
	for _, e := range m.difs.equations {
		if e.isFirst && !e.isReplaced && m.constrains(e, vars) {
			m.culprit = 0
			panic(m.permissionError("table", "constrained_variable", m.atom("dif")))
		}
	}
}

// constrains reports whether the pair that starts with e has one of the variables, and may still be broken.
func (m *machine) constrains(e equation, vars []word) bool {
	var left, right []word
	for ; ; e = m.difs.equations[e.next] {
		if left, right = append(left, e.variable), append(right, e.value); e.next == noEquation {
			break
		}
	}
	mentions := func(term word) bool {
		return slices.ContainsFunc(m.variables(term), func(v word) bool { return slices.Contains(vars, v) })
	}
	if !slices.ContainsFunc(left, mentions) && !slices.ContainsFunc(right, mentions) {
		return false
	}
	defer m.undo(len(m.trail))
	return m.unifyAll(left, right)
}
