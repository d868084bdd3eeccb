package search

import (
	"math"
	"slices"

	"github.com/logictool/logictool/problog/internal/prop"
)

// impossible is the cost of what holds in none of the worlds.
var impossible = math.Inf(1)

// A partial world has some coins' outcomes taken, some ruled out, and the others open.
type partial struct {
	*prop.Reduced
	probabilities []float64 // by coin, of its outcome
	groups        []prop.Group
	openCosts     []float64 // by coin

	// A cost is minus the logarithm of a probability.
	coinCosts []float64    // by coin
	taken     []bool       // likewise
	costs     []float64    // by atom: of its most probable proof
	proofs    []*prop.Rule // by atom: the last rule of that proof
	holds     []bool       // by atom: it is true however the open coins fall
}

func newPartial(p *prop.Reduced, probabilities []float64) *partial {
	w := &partial{
		Reduced: p, probabilities: probabilities,
		coinCosts: make([]float64, len(p.Coins)), taken: make([]bool, len(p.Coins)),
		costs: make([]float64, p.Atoms()), proofs: make([]*prop.Rule, p.Atoms()), holds: make([]bool, p.Atoms()),
	}
	for _, probability := range probabilities {
		w.openCosts = append(w.openCosts, -math.Log(probability))
	}
	for a := prop.Atom(0); a < p.Atoms(); a = p.Group(a).End {
		w.groups = append(w.groups, p.Group(a))
	}
	return w
}

func (w *partial) reset() {
	copy(w.coinCosts, w.openCosts)
	clear(w.taken)
}

func (w *partial) decide(coin int32, taken bool) {
	if c := w.Coins[coin]; taken {
		for other := c.First; other < c.End; other++ {
			w.coinCosts[other] = impossible
		}
		w.coinCosts[coin], w.taken[coin] = 0, true
	} else if !w.taken[coin] {
		w.coinCosts[coin] = impossible
	}
}

func (w *partial) isOpen(coin int32) bool {
	return coin != prop.Always && !w.taken[coin] && w.coinCosts[coin] != impossible
}

// chance returns the probability of an open outcome, given those of its choice that are ruled out.
func (w *partial) chance(coin int32) float64 {
	c, left := w.Coins[coin], 1.0
	for other := c.First; other < c.End; other++ {
		if w.coinCosts[other] == impossible {
			left -= w.probabilities[other]
		}
	}
	if left-w.probabilities[coin] < 1e-15*float64(c.End-c.First-1) {
		return 1 // the rest is a rounding error
	}
	return min(w.probabilities[coin]/left, 1)
}

// truth is IsUndefined unless the open coins cannot change a literal.
func (w *partial) truth(l prop.Lit) prop.Truth {
	value := prop.IsUndefined
	switch {
	case w.holds[l.Atom()]:
		value = prop.IsTrue
	case w.costs[l.Atom()] == impossible:
		value = prop.IsFalse
	}
	if l.Negated() {
		return prop.IsTrue - value
	}
	return value
}

// evaluate finds what must hold and what may, by the alternating fixpoint in each component.
func (w *partial) evaluate() {
	clear(w.holds)
	for _, g := range w.groups {
		rules := w.RulesOf(g)
		for again := true; again; {
			for a := g.First; a < g.End; a++ {
				w.costs[a] = impossible
			}
			for w.cheapen(rules) && g.Cyclic() {
			}
			again = false
			for w.establish(rules) {
				again = negatesItself(g, rules)
			}
		}
	}
}

func negatesItself(g prop.Group, rules []prop.Rule) bool {
	return slices.ContainsFunc(rules, func(r prop.Rule) bool {
		return slices.ContainsFunc(r.Body, func(l prop.Lit) bool { return l.Negated() && g.Has(l.Atom()) })
	})
}

// cheapen tries each rule as the end of a proof, and reports whether one is the best so far.
func (w *partial) cheapen(rules []prop.Rule) (changed bool) {
	for i := range rules {
		r, cost := &rules[i], 0.0
		if r.Outcome != prop.Always {
			cost = w.coinCosts[r.Outcome]
		}
		for _, l := range r.Body {
			switch a := l.Atom(); {
			case !l.Negated():
				cost += w.costs[a]
			case w.holds[a]:
				cost = impossible
			case w.costs[a] != impossible:
				cost += math.Ln2 // a guess, which only guides the search
			}
		}
		if cost != impossible {
			cost = min(cost, 1e200) // a proof that uses its lemmas twice must not overflow
		}
		if cost < w.costs[r.Head] {
			w.costs[r.Head], w.proofs[r.Head], changed = cost, r, true
		}
	}
	return changed
}

// establish reports whether some rule must fire whose head was not known to hold.
func (w *partial) establish(rules []prop.Rule) (changed bool) {
	isUnsure := func(l prop.Lit) bool { return w.truth(l) != prop.IsTrue }
	for i := range rules {
		r := &rules[i]
		chosen := r.Outcome == prop.Always || w.taken[r.Outcome]
		if chosen && !w.holds[r.Head] && !slices.ContainsFunc(r.Body, isUnsure) {
			w.holds[r.Head], changed = true, true
		}
	}
	return changed
}

// nextCoin returns an open coin of the most probable proof of an undecided atom:
// the nearest to that atom, or with bodyFirst one whose rule's body holds.
// Without any it returns prop.Always.
func (w *partial) nextCoin(a prop.Atom, bodyFirst bool) int32 {
	isUndecided := func(l prop.Lit) bool { return w.truth(l) == prop.IsUndefined }
	for range w.Atoms() {
		r := w.proofs[a]
		i := slices.IndexFunc(r.Body, isUndecided)
		if w.isOpen(r.Outcome) && (i < 0 || !bodyFirst) {
			return r.Outcome
		}
		a = r.Body[i].Atom()
	}
	// The proof runs in a loop through negation, which any coin may break.
	for coin := range int32(len(w.Coins)) {
		if w.isOpen(coin) {
			return coin
		}
	}
	return prop.Always
}
