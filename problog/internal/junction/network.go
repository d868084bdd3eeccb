package junction

import (
	"cmp"
	"slices"

	"github.com/logictool/logictool/problog/internal/prop"
)

// impossible is the state of an atom that no rule derives, or that the evidence rules out.
const impossible = -1

// A variable stands for atoms of which at most one holds. It has a state for
// each that can, and one more if it may be that none does.
type variable struct {
	parents  []int32
	rows     []*trial // by the parents' states, the last changing fastest: the one trial that fires, or nil
	states   int32
	none     int32
	observed bool
}

// A place is the state of a variable that an atom stands for.
type place struct{ variable, state int32 }

// A network is a Bayesian network, with each variable after its parents.
type network struct {
	variables []variable
	places    []place   // by atom
	equal     prop.Sets // of atoms
}

type builder struct {
	network
	evidence []observation // by atom
	room     float64       // for entries of tables
	found    []int32       // by rowsOf
}

type observation struct{ isTrue, isFalse bool }

// newNetwork fails if p has a loop, or tables out of proportion to its rules.
func newNetwork(p *prop.Reduced, complete func(prop.Coin) bool) (*network, bool) {
	const entriesPerRule, spare = 128, 1 << 18
	b := builder{
		network:  network{places: make([]place, p.Atoms())},
		evidence: make([]observation, p.Atoms()),
		room:     float64(entriesPerRule*len(p.All()) + spare),
	}
	rules := b.equate(p)
	for _, l := range p.Evidence {
		if o := &b.evidence[b.representative(l).Atom()]; l.Negated() {
			o.isFalse = true
		} else {
			o.isTrue = true
		}
	}
	groups, ok := b.groups(b.trials(rules, p.Coins, complete))
	if !ok {
		return nil, false
	}
	slices.SortStableFunc(groups, func(g, h *group) int { return cmp.Compare(g.level, h.level) })
	for len(groups) > 0 && b.room > 0 {
		n := 1
		for n < len(groups) && groups[n].level == groups[0].level {
			n++
		}
		b.addLevel(groups[:n])
		groups = groups[n:]
	}
	return &b.network, b.room > 0
}

func (b *builder) newAtom() prop.Atom {
	b.places, b.evidence = append(b.places, place{}), append(b.evidence, observation{})
	return prop.Atom(len(b.places) - 1)
}

// addLevel makes variables of groups whose parents are known. Groups that fill
// different rows over the same parents become one variable: that is how a table
// comes together when some of its rows have only one head.
func (b *builder) addLevel(groups []*group) {
	for _, g := range groups {
		b.findParents(g)
	}
	slices.SortStableFunc(groups, func(g, h *group) int {
		return cmp.Or(slices.Compare(g.parents, h.parents), cmp.Compare(g.firstClause(), h.firstClause()))
	})
	var open group
	var rows []*trial
	for _, g := range groups {
		if rows != nil && slices.Equal(g.parents, open.parents) && b.fill(rows, g) {
			open.atoms = append(open.atoms, g.atoms...)
			continue
		}
		b.addVariable(&open, rows)
		if open, rows = *g, b.tabulate(g); rows == nil {
			b.split(g)
		}
	}
	b.addVariable(&open, rows)
}

func (g *group) firstClause() int32 {
	if len(g.trials) == 0 {
		return 0
	}
	return g.trials[0].clause
}

// constant reports whether a literal has the same value in every world that
// agrees with the evidence, and which.
func (b *builder) constant(l prop.Lit) (value, ok bool) {
	at := b.places[l.Atom()]
	return (at.state != impossible) != l.Negated(), at.state == impossible || b.variables[at.variable].states == 1
}

// findParents also drops the trials that cannot fire.
func (b *builder) findParents(g *group) {
	g.trials = slices.DeleteFunc(g.trials, func(t *trial) bool {
		return slices.ContainsFunc(t.body, func(l prop.Lit) bool {
			value, ok := b.constant(l)
			return ok && !value
		})
	})
	for _, t := range g.trials {
		for _, l := range t.body {
			if _, ok := b.constant(l); !ok {
				g.parents = append(g.parents, b.places[l.Atom()].variable)
			}
		}
	}
	slices.Sort(g.parents)
	g.parents = slices.Compact(g.parents)
}

func (n *network) size(variables []int32) float64 {
	size := 1.0
	for _, v := range variables {
		size *= float64(n.variables[v].states)
	}
	return size
}

// tabulate returns the rows of a group. It returns nil if two trials fire in one
// row, or if the table is far larger than any one trial needs.
func (b *builder) tabulate(g *group) []*trial {
	const small, waste = 256, 8
	size := b.size(g.parents)
	needs := func(t *trial) bool {
		alone := group{trials: []*trial{t}}
		b.findParents(&alone)
		return size <= waste*b.size(alone.parents)
	}
	if size > b.room || size > small && !slices.ContainsFunc(g.trials, needs) {
		return nil
	}
	b.room -= size
	if rows := make([]*trial, int(size)); b.fill(rows, g) {
		return rows
	}
	return nil
}

// fill enters the trials of a group in rows that are free, or changes nothing and fails.
func (b *builder) fill(rows []*trial, g *group) bool {
	for i, t := range g.trials {
		found := b.rowsOf(t, g.parents)
		if slices.ContainsFunc(found, func(row int32) bool { return rows[row] != nil }) {
			for _, entered := range g.trials[:i] {
				for _, row := range b.rowsOf(entered, g.parents) {
					rows[row] = nil
				}
			}
			return false
		}
		for _, row := range found {
			rows[row] = t
		}
	}
	return true
}

// rowsOf returns the rows in which a body holds. They are good until the next call.
func (b *builder) rowsOf(t *trial, parents []int32) []int32 {
	b.found = append(b.found[:0], 0)
	for _, v := range parents {
		low, high, earlier := int32(0), b.variables[v].states, len(b.found)
		for _, l := range t.body {
			if at := b.places[l.Atom()]; at.variable == v && !l.Negated() {
				low, high = at.state, at.state+1
			}
		}
		for state := low; state < high; state++ {
			if !b.allows(t.body, place{v, state}) {
				continue
			}
			for _, row := range b.found[:earlier] {
				b.found = append(b.found, row*b.variables[v].states+state)
			}
		}
		b.found = slices.Delete(b.found, 0, earlier)
	}
	return b.found
}

func (b *builder) allows(body []prop.Lit, p place) bool {
	for _, l := range body {
		if at := b.places[l.Atom()]; at.variable == p.variable && (at == p) == l.Negated() {
			return false
		}
	}
	return true
}

// addVariable adds the variable of a group, unless it has no rows. The variable
// gets only the states that some row gives and the evidence allows.
func (b *builder) addVariable(g *group, rows []*trial) {
	if rows == nil {
		return
	}
	v := variable{parents: g.parents, rows: rows, none: impossible}
	observedTrue := 0
	for _, a := range g.atoms {
		b.places[a] = place{int32(len(b.variables)), impossible}
		v.observed = v.observed || b.evidence[a] != observation{}
		if b.evidence[a].isTrue {
			observedTrue++
		}
	}
	allowed := func(a prop.Atom) bool {
		return !b.evidence[a].isFalse && (observedTrue == 0 || observedTrue == 1 && b.evidence[a].isTrue)
	}
	for _, t := range rows {
		if mayFail := t == nil || !t.sure; mayFail && v.none == impossible && observedTrue == 0 {
			v.none, v.states = v.states, v.states+1
		}
		if t == nil {
			continue
		}
		for _, a := range t.heads {
			if b.places[a].state == impossible && allowed(a) {
				b.places[a].state, v.states = v.states, v.states+1
			}
		}
	}
	v.states = max(v.states, 1) // with no state allowed, its table is all zeros
	b.room -= float64(len(rows)) * float64(v.states)
	b.variables = append(b.variables, v)
}

// split adds a group that no one table suits. Each atom becomes a chain of
// variables that say whether one of its trials so far has derived it.
func (b *builder) split(g *group) {
	ways := map[prop.Atom][]*trial{}
	for _, t := range g.trials {
		if len(t.heads) == 1 {
			ways[t.heads[0]] = append(ways[t.heads[0]], t)
			continue
		}
		for i, head := range t.heads {
			t.heads[i] = b.newAtom()
			ways[head] = append(ways[head], certainly(head, prop.Pos(t.heads[i])))
		}
		b.addWhole(&group{atoms: t.heads, trials: []*trial{t}})
	}
	for _, a := range g.atoms {
		link := &group{atoms: []prop.Atom{a}}
		for i, t := range ways[a] {
			if i > 0 {
				derived := b.newAtom()
				link.rename(derived)
				b.addWhole(link)
				t.body = append(slices.Clip(t.body), prop.Neg(derived))
				link = &group{atoms: []prop.Atom{a}, trials: []*trial{certainly(a, prop.Pos(derived))}}
			}
			link.trials = append(link.trials, t)
		}
		b.addWhole(link)
	}
}

// rename changes the one atom of a group.
func (g *group) rename(a prop.Atom) {
	g.atoms[0] = a
	for _, t := range g.trials {
		t.heads[0] = a
	}
}

// addWhole adds a group whose trials exclude one another.
func (b *builder) addWhole(g *group) {
	if b.room <= 0 {
		return
	}
	b.findParents(g)
	rows := b.tabulate(g)
	if b.addVariable(g, rows); rows == nil {
		b.room = 0
	}
}
