package learn

import (
	"math"

	"github.com/logictool/logictool/problog/internal/compile"
	"github.com/logictool/logictool/problog/internal/prop"
	"github.com/logictool/logictool/problog/internal/tuple"
)

// A piece is a part of an example's evidence that is independent of the rest,
// with a program of its own. Observed atoms cut an example into pieces, and the
// same pieces come up again and again, so each is compiled and evaluated once.
type piece struct {
	program  prop.Program
	evidence []prop.Lit
	queries  []prop.Atom
	draws    []draw
	count    float64 // of its occurrences in the examples that are possible

	model    *compile.Model
	gradient []float64
}

// A draw is a choice of a piece whose probabilities are learned.
type draw struct {
	*Parameters
	first int32 // its first outcome
	query int   // asks whether its body holds; -1 if that is certain
}

// A cutter cuts examples into pieces.
type cutter struct {
	*Problem
	loops   []int32 // by atom: its component
	truths  []prop.Truth
	numbers map[*Parameters]int32
	keys    tuple.Set[int32]
	pieces  []*piece // by key

	// What the last walk met. An atom or a choice has its place in the list plus 1, or 0.
	atoms, choices           []int32
	atomPlaces, choicePlaces []int32
	rules                    []prop.Rule // in terms of those places
	literals                 []prop.Lit
	key                      []int32
}

func newCutter(p *Problem) *cutter {
	atoms := p.Program.Atoms()
	c := &cutter{
		Problem: p, loops: make([]int32, atoms), truths: make([]prop.Truth, atoms), numbers: map[*Parameters]int32{},
		atomPlaces: make([]int32, atoms), choicePlaces: make([]int32, len(p.Program.Choices)),
	}
	all := make([]prop.Atom, atoms)
	for a := range all {
		all[a] = prop.Atom(a)
		c.forget(all[a])
	}
	for i, component := range p.Program.Components(all) {
		for _, a := range component {
			c.loops[a] = int32(i)
		}
	}
	for _, parameters := range p.Of {
		if parameters != nil && c.numbers[parameters] == 0 {
			c.numbers[parameters] = int32(len(c.numbers) + 1)
		}
	}
	return c
}

// forget leaves an atom the truth that it has in every world, or IsUndefined.
func (c *cutter) forget(a prop.Atom) {
	switch {
	case c.Program.Certain(a):
		c.truths[a] = prop.IsTrue
	case c.Program.Derivable(a):
		c.truths[a] = prop.IsUndefined
	}
}

// cut returns the pieces of an example.
func (c *cutter) cut(evidence []prop.Lit) (pieces []*piece) {
	for _, l := range evidence {
		if a := l.Atom(); c.truths[a] == prop.IsUndefined && l.Negated() {
			c.truths[a] = prop.IsFalse
		} else if c.truths[a] == prop.IsUndefined {
			c.truths[a] = prop.IsTrue
		}
	}
	c.walk(evidence)
	linked := prop.NewSets(len(c.atoms) + len(c.choices))
	for _, r := range c.rules {
		for _, l := range r.Body {
			linked.Join(int32(r.Head), int32(l.Atom()))
		}
		if r.Outcome != prop.Always {
			linked.Join(int32(r.Head), int32(len(c.atoms))+r.Clause)
		}
	}
	parts := make([][]prop.Lit, len(evidence)) // the walk lists the observed atoms first
	for _, l := range evidence {
		first := linked.Find(c.atomPlaces[l.Atom()] - 1)
		parts[first] = append(parts[first], l)
	}
	for _, part := range parts {
		if part != nil {
			pieces = append(pieces, c.piece(part))
		}
	}
	for _, l := range evidence {
		c.forget(l.Atom())
	}
	return pieces
}

// place returns where an atom or a choice is in a list, to which it is added if it is new.
func place(list *[]int32, places []int32, item int32) int32 {
	if places[item] == 0 {
		*list = append(*list, item)
		places[item] = int32(len(*list))
	}
	return places[item] - 1
}

func (c *cutter) local(l prop.Lit) prop.Lit {
	return prop.Pos(prop.Atom(place(&c.atoms, c.atomPlaces, int32(l.Atom())))) | l&1
}

// walk lists the rules that some evidence depends on, given all of the example.
// In those rules, Clause is the place of the choice, and Outcome the number of its head.
func (c *cutter) walk(evidence []prop.Lit) {
	for _, a := range c.atoms {
		c.atomPlaces[a] = 0
	}
	for _, choice := range c.choices {
		c.choicePlaces[choice] = 0
	}
	c.atoms, c.choices, c.rules, c.literals = c.atoms[:0], c.choices[:0], c.rules[:0], c.literals[:0]
	for _, l := range evidence {
		c.local(l)
	}
	for head := prop.Atom(0); int(head) < len(c.atoms); head++ {
		a := prop.Atom(c.atoms[head])
		if c.Program.Certain(a) {
			c.rules = append(c.rules, prop.Rule{Head: head, Outcome: prop.Always})
			continue
		}
		for r := range c.Program.Rules(a) {
			c.addRule(head, r)
		}
	}
}

// addRule leaves out the goals whose truth is known. An atom that is observed
// to hold stays in the rules of its own loop, since it must not support itself.
func (c *cutter) addRule(head prop.Atom, r prop.Rule) {
	for _, l := range r.Body {
		if l.Of(c.truths) == prop.IsFalse && (!l.Negated() || c.loops[l.Atom()] != c.loops[r.Head]) {
			return
		}
	}
	start := len(c.literals)
	for _, l := range r.Body {
		if l.Of(c.truths) == prop.IsUndefined || c.loops[l.Atom()] == c.loops[r.Head] {
			c.literals = append(c.literals, c.local(l))
		}
	}
	rule := prop.Rule{Head: head, Outcome: r.Outcome, Body: c.literals[start:]}
	if r.Outcome != prop.Always {
		choice := c.Program.Outcomes[r.Outcome].Choice
		rule.Clause, rule.Outcome = place(&c.choices, c.choicePlaces, choice), r.Outcome-c.Program.Choices[choice].First
	}
	c.rules = append(c.rules, rule)
}

// piece returns the piece for some evidence, which it makes unless there is an equal one.
func (c *cutter) piece(evidence []prop.Lit) *piece {
	c.walk(evidence)
	key := append(c.key[:0], int32(len(evidence)), int32(len(c.rules)))
	for _, l := range evidence {
		key = append(key, int32(c.local(l)))
	}
	for _, r := range c.rules {
		key = append(key, int32(r.Head), r.Clause, r.Outcome, int32(len(r.Body)))
		for _, l := range r.Body {
			key = append(key, int32(l))
		}
	}
	for _, choice := range c.choices {
		outcomes := c.outcomes(choice)
		key = append(key, c.numbers[c.Of[choice]], int32(len(outcomes)))
		for _, o := range outcomes {
			bits := math.Float64bits(o.Probability)
			key = append(key, int32(bits), int32(bits>>32))
		}
	}
	c.key = key
	i, isNew := c.keys.Add(key)
	if isNew {
		c.pieces = append(c.pieces, c.newPiece(evidence))
	}
	return c.pieces[i]
}

func (c *cutter) outcomes(choice int32) []prop.Outcome {
	return c.Program.Outcomes[c.Program.Choices[choice].First:c.Program.Choices[choice].End]
}

// newPiece makes a program of the last walk.
func (c *cutter) newPiece(evidence []prop.Lit) *piece {
	p := &piece{}
	for range c.atoms {
		p.program.NewAtom()
	}
	for _, l := range evidence {
		p.evidence = append(p.evidence, c.local(l))
	}
	for _, choice := range c.choices {
		var probabilities []float64
		for _, o := range c.outcomes(choice) {
			probabilities = append(probabilities, o.Probability)
		}
		p.program.NewChoice(-1, probabilities)
	}
	bodies := make([][][]prop.Lit, len(c.choices))
	for _, r := range c.rules {
		if r.Outcome != prop.Always {
			bodies[r.Clause] = append(bodies[r.Clause], r.Body)
			r.Outcome += p.program.Choices[r.Clause].First
		}
		p.program.Add(r)
	}
	for i, choice := range c.choices {
		if parameters := c.Of[choice]; parameters != nil {
			p.draws = append(p.draws, draw{parameters, p.program.Choices[i].First, p.askAny(bodies[i])})
		}
	}
	return p
}

// askAny returns a query for whether one of some bodies holds, or -1 if that is certain.
func (p *piece) askAny(bodies [][]prop.Lit) int {
	holds := p.program.NewAtom()
	for _, body := range bodies {
		if len(body) == 0 {
			return -1
		}
		p.program.Add(prop.Rule{Head: holds, Outcome: prop.Always, Body: body})
	}
	p.queries = append(p.queries, holds)
	return len(p.queries) - 1
}
