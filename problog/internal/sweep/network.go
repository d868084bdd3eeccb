package sweep

import (
	"slices"

	"github.com/logictool/logictool/problog/internal/circuit"
	"github.com/logictool/logictool/problog/internal/prop"
	"github.com/logictool/logictool/problog/internal/tuple"
)

// A role says how the sweep follows an atom.
type role uint8

const (
	// A plain atom is in no loop. It is read only after all its rules have run.
	plain role = iota
	// A derived atom is in a loop, and is read only after the whole loop has run.
	derived
	// A guessed atom is in a loop that has many atoms to be read. Its value is
	// guessed when it is first met, and rows that do not bear it out are dropped.
	guessed
	// A refuted atom is false by the evidence, so a rule for it must not fire.
	refuted
)

type atom struct {
	role     role
	observed bool // true by the evidence
	read     bool // something other than a link needs its value
	loop     *loop
	bits     float64 // about what its value adds to the logarithm of the rows
	queries  []int32

	// The units that have it as a head, in a body, and as the link of a body.
	defs, uses, links []int32
}

// A loop is a component in which each rule has at most one atom of the
// component in its body, called its link. Its rules are then edges of a graph,
// and an atom holds if a path leads to it from a rule with no link.
type loop struct {
	atoms   []prop.Atom
	outputs []prop.Atom // those that are read
	units   []int32
}

// A trial is one rule, or all the rules of one annotated disjunction.
type trial struct {
	body   []prop.Lit
	link   prop.Atom           // or 0
	guards [][2]circuit.Weight // coins that only this body uses: to pass, and to fail
	coin   int32               // of the first head, or prop.Always
	heads  []prop.Atom
}

// A unit is the trials over one set of atoms, such as the rows of a table of
// conditional probabilities. The sweep's order is an order of units.
type unit struct {
	trials []trial
	atoms  []prop.Atom // each once
}

type network struct {
	atoms []atom
	units []unit
	slots int

	scopes tuple.Set[prop.Atom] // by unit
	scope  []prop.Atom
}

// newNetwork returns the network for some of the queries of p, and false if it
// has a loop through negation, or a rule with two atoms of its own loop in its body.
func newNetwork(p *prop.Reduced, queries []int32) (*network, bool) {
	rules := p.Needed(queries)
	for _, r := range rules {
		links := 0
		for _, l := range r.Body {
			if p.Group(r.Head).Has(l.Atom()) {
				if links++; l.Negated() || links > 1 {
					return nil, false
				}
			}
		}
	}
	n := &network{atoms: make([]atom, p.Atoms()), slots: wideSlots}
	for _, l := range p.Evidence {
		if a := &n.atoms[l.Atom()]; l.Negated() {
			a.role = refuted
		} else {
			a.observed, a.read = true, true
		}
	}
	for _, i := range queries {
		a := &n.atoms[p.Queries[i].Atom()]
		a.queries, a.read = append(a.queries, i), true
	}
	trials := n.trials(p, rules)
	n.findLoops(p, trials)
	for _, t := range n.inlineCoins(trials) {
		n.add(t)
	}
	return n, true
}

// trials returns the rules of p as trials, simplified by the evidence.
func (n *network) trials(p *prop.Reduced, rules []prop.Rule) []trial {
	trials := make([]trial, 0, len(rules))
	add := func(r *prop.Rule, coin int32, heads []prop.Atom, more ...prop.Lit) {
		t := trial{coin: coin, heads: heads, body: r.Body}
		if more != nil || slices.ContainsFunc(r.Body, func(l prop.Lit) bool { return n.known(l) || p.Group(r.Head).Has(l.Atom()) }) {
			t.body = more
			for _, l := range r.Body {
				switch a := &n.atoms[l.Atom()]; {
				case a.role != refuted && n.atoms[r.Head].role != refuted && p.Group(r.Head).Has(l.Atom()):
					t.link = l.Atom()
				case !n.known(l):
					t.body = append(t.body, l)
				case a.observed == l.Negated():
					return
				}
			}
		}
		trials = append(trials, t)
	}

	heads := make([]prop.Atom, len(rules))
	byChain := make([][]*prop.Rule, len(p.Coins))
	for i := range rules {
		r := &rules[i]
		if heads[i] = r.Head; r.Outcome == prop.Always {
			add(r, prop.Always, heads[i:i+1])
		} else {
			first := p.Coins[r.Outcome].First
			byChain[first] = append(byChain[first], r)
		}
	}
	for first, chain := range byChain {
		if len(chain) == 0 {
			continue
		}
		slices.SortFunc(chain, func(a, b *prop.Rule) int { return int(a.Outcome - b.Outcome) })
		heads := make([]prop.Atom, chain[len(chain)-1].Outcome+1-int32(first))
		together := len(chain) == len(heads)
		for _, r := range chain {
			together = together && slices.Equal(r.Body, chain[0].Body) && (len(chain) == 1 || !p.Group(r.Head).Cyclic())
		}
		for i := range heads {
			if together {
				heads[i] = chain[i].Head
			} else { // each outcome becomes an atom that the rules test
				heads[i], n.atoms = prop.Atom(len(n.atoms)), append(n.atoms, atom{})
			}
		}
		if together {
			add(chain[0], int32(first), heads)
			continue
		}
		trials = append(trials, trial{coin: int32(first), heads: heads})
		for _, r := range chain {
			add(r, prop.Always, []prop.Atom{r.Head}, prop.Pos(heads[r.Outcome-int32(first)]))
		}
	}
	return trials
}

func (n *network) known(l prop.Lit) bool {
	a := &n.atoms[l.Atom()]
	return a.observed || a.role == refuted
}

// findLoops gives the atoms of each loop their role.
func (n *network) findLoops(p *prop.Reduced, trials []trial) {
	const fewOutputs = 3
	for _, t := range trials {
		for _, l := range t.body {
			n.atoms[l.Atom()].read = true
		}
	}
	for first := prop.Atom(1); first < p.Atoms(); first = p.Group(first).End {
		g := p.Group(first)
		if !g.Cyclic() {
			continue
		}
		// A refuted atom's rules read the loop. They never lead back into it.
		lp := &loop{}
		for a := g.First; a < g.End; a++ {
			if n.atoms[a].role == refuted {
				continue
			}
			if lp.atoms = append(lp.atoms, a); n.atoms[a].read {
				lp.outputs = append(lp.outputs, a)
			}
		}
		n.slots = slots
		for _, a := range lp.atoms {
			if n.atoms[a].loop, n.atoms[a].role = lp, derived; len(lp.outputs) > fewOutputs {
				n.atoms[a].role = guessed
			}
		}
	}
}

// target returns the one atom of a loop that is read, or 0.
func (lp *loop) target() prop.Atom {
	if len(lp.outputs) != 1 {
		return 0
	}
	return lp.outputs[0]
}

// inlineCoins turns each probabilistic fact that just one body uses into a
// guard of that body, so that it needs no place in the rows.
func (n *network) inlineCoins(trials []trial) []trial {
	type count struct{ defs, uses, coin int32 }
	counts := make([]count, len(n.atoms))
	for _, t := range trials {
		for _, l := range t.body {
			counts[l.Atom()].uses++
		}
		for _, h := range t.heads {
			counts[h].defs++
			if counts[h].coin = t.coin; len(t.heads) > 1 || len(t.body) > 0 || t.link != 0 {
				counts[h].coin = prop.Always
			}
		}
	}
	inlined := func(l prop.Lit) bool {
		c, a := counts[l.Atom()], &n.atoms[l.Atom()]
		isFact := c.defs == 1 && c.coin != prop.Always
		isHidden := a.role == plain && !a.observed && a.queries == nil
		return isFact && isHidden && c.uses == 1
	}
	kept := trials[:0]
	for _, t := range trials {
		if inlined(prop.Pos(t.heads[0])) || t.link != 0 && t.link == n.atoms[t.link].loop.target() {
			continue // and what the target leads to does not matter
		}
		for _, l := range t.body {
			if inlined(l) {
				sides := [2]circuit.Weight{circuit.Heads(counts[l.Atom()].coin), circuit.Tails(counts[l.Atom()].coin)}
				if l.Negated() {
					sides[0], sides[1] = sides[1], sides[0]
				}
				t.guards = append(t.guards, sides)
			}
		}
		if t.guards != nil {
			t.body = slices.DeleteFunc(slices.Clone(t.body), inlined)
		}
		kept = append(kept, t)
	}
	return kept
}

// add puts a trial in the unit for its atoms.
func (n *network) add(t trial) {
	n.scope = append(append(n.scope[:0], t.heads...), 0, t.link)
	for _, l := range t.body {
		n.scope = append(n.scope, l.Atom())
	}
	u, isNew := n.scopes.Add(n.scope)
	if !isNew {
		n.units[u].trials = append(n.units[u].trials, t)
		return
	}
	note := func(units *[]int32) {
		if len(*units) == 0 || (*units)[len(*units)-1] != u {
			*units = append(*units, u)
		}
	}
	for _, h := range t.heads {
		a := &n.atoms[h]
		note(&a.defs)
		a.bits = max(a.bits, exclusiveBits(len(t.heads)))
		if a.loop != nil {
			note(&a.loop.units)
		}
	}
	for _, l := range t.body {
		note(&n.atoms[l.Atom()].uses)
	}
	if t.link != 0 {
		note(&n.atoms[t.link].links)
	}
	slices.Sort(n.scope)
	atoms := slices.DeleteFunc(slices.Clone(slices.Compact(n.scope)), func(a prop.Atom) bool { return a == 0 || n.atoms[a].role == refuted })
	n.units = append(n.units, unit{[]trial{t}, atoms})
}
