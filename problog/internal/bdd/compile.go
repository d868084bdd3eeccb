package bdd

import (
	"context"

	"github.com/logictool/logictool/problog/internal/circuit"
	"github.com/logictool/logictool/problog/internal/prop"
)

// The two bounds on an atom: the worlds in which it is true, and those in which
// it is not false. They differ only at or above a loop through negation.
const (
	lower = iota
	upper
)

type compiler struct {
	*forest
	p       *prop.Reduced
	bounds  [][2]ref // by atom
	changed []int32  // by atom, the last round of a fixpoint in which it grew
	coins   []int32  // by level
	levels  []int32  // by coin
}

// Compile returns the circuit of p, or [circuit.ErrTooLarge] if it would take
// more than about maxBytes to find.
func Compile(ctx context.Context, p *prop.Reduced, maxBytes int) (result *circuit.Circuit, err error) {
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case halt:
			err = fault.err
		default:
			panic(fault)
		}
	}()
	c := compiler{
		forest:  newForest(ctx, min(maxBytes/nodeBytes, 1<<30)),
		p:       p,
		bounds:  make([][2]ref, p.Atoms()),
		changed: make([]int32, p.Atoms()),
	}
	c.orderCoins()
	for a := prop.Atom(1); a < p.Atoms(); a = p.Group(a).End {
		c.solve(p.Group(a))
	}
	return c.circuit(maxBytes)
}

// orderCoins keeps the order of the choices. Within one, a coin stands above
// those that are tossed after it.
func (c *compiler) orderCoins() {
	n := len(c.p.Coins)
	both := make([]int32, 2*n)
	c.coins, c.levels = both[:n], both[n:]
	for end := int32(n); end > 0; end = c.p.Coins[end-1].First {
		c.stack(c.p.Coins[end-1].First, end, end-1)
	}
}

// stack gives the coins low to high-1 of one choice the levels from top down.
func (c *compiler) stack(low, high, top int32) {
	if low < high {
		coin := c.p.Coins[low].Pivot(low, high)
		c.coins[top], c.levels[coin] = coin, top
		c.stack(low, coin, top-1)
		c.stack(coin+1, high, top-1-(coin-low))
	}
}

// solve finds the bounds of a component by the alternating fixpoint, in all
// worlds at once.
func (c *compiler) solve(g prop.Group) {
	rules := c.p.RulesOf(g)
	negativeLoop, threeValued := false, false
	for _, r := range rules {
		for _, l := range r.Body {
			b := c.bounds[l.Atom()]
			negativeLoop = negativeLoop || l.Negated() && g.Has(l.Atom())
			threeValued = threeValued || b[lower] != b[upper]
		}
	}
	if !negativeLoop && !threeValued {
		c.derive(g, lower)
		for a := g.First; a < g.End; a++ {
			c.bounds[a][upper] = c.bounds[a][lower]
		}
		return
	}
	for again := true; again; {
		for a := g.First; a < g.End; a++ {
			c.bounds[a][upper] = c.bounds[a][lower]
		}
		c.derive(g, upper)
		again = c.derive(g, lower) && negativeLoop
	}
}

// derive raises one bound of a component to its least fixpoint, judging
// negation by the other. It reports whether anything grew.
func (c *compiler) derive(g prop.Group, side int) bool {
	clear(c.changed[g.First:g.End])
	rules := c.p.RulesOf(g)
	for round := int32(1); ; round++ {
		grew := false
		for i := range rules {
			r := &rules[i]
			if round > 1 && !c.stale(r, g, round) {
				continue
			}
			head := &c.bounds[r.Head][side]
			if worlds := c.or(*head, c.fires(r, side)); worlds != *head {
				*head, c.changed[r.Head], grew = worlds, round, true
			}
		}
		if !grew || !g.Cyclic() {
			return grew || round > 1
		}
	}
}

// stale reports whether a rule's body may have grown since it was last tried.
func (c *compiler) stale(r *prop.Rule, g prop.Group, round int32) bool {
	for _, l := range r.Body {
		if a := l.Atom(); g.Has(a) && (c.changed[a] == round || c.changed[a] == round-1 && a > r.Head) {
			return true
		}
	}
	return false
}

// fires returns the worlds in which a rule derives its head.
func (c *compiler) fires(r *prop.Rule, side int) ref {
	worlds := always
	for _, l := range r.Body {
		if worlds = c.and(worlds, c.holds(l, side)); worlds == never {
			return never
		}
	}
	if r.Outcome == prop.Always {
		return worlds
	}
	coin := c.p.Coins[r.Outcome]
	return c.and(worlds, c.chosen(r.Outcome, coin.First, coin.End))
}

// chosen returns the tosses that single out one of the outcomes low to high.
func (c *compiler) chosen(outcome, low, high int32) ref {
	if low == high {
		return always
	}
	coin := c.p.Coins[low].Pivot(low, high)
	if outcome <= coin {
		return c.node(c.levels[coin], never, c.chosen(outcome, low, coin))
	}
	return c.node(c.levels[coin], c.chosen(outcome, coin+1, high), never)
}

func (c *compiler) holds(l prop.Lit, side int) ref {
	if l.Negated() {
		return c.not(c.bounds[l.Atom()][upper-side])
	}
	return c.bounds[l.Atom()][side]
}

func (c *compiler) undefined(l prop.Lit) ref {
	b := c.bounds[l.Atom()]
	if b[lower] == b[upper] {
		return never
	}
	return c.and(b[upper], c.not(b[lower]))
}

// conjoin returns the worlds in which all the literals hold. Halving keeps a
// long list from rebuilding one large diagram for each.
func (c *compiler) conjoin(lits []prop.Lit) ref {
	switch len(lits) {
	case 0:
		return always
	case 1:
		return c.holds(lits[0], lower)
	}
	return c.and(c.conjoin(lits[:len(lits)/2]), c.conjoin(lits[len(lits)/2:]))
}

// circuit copies the nodes that the queries and the evidence reach.
func (c *compiler) circuit(maxBytes int) (*circuit.Circuit, error) {
	evidence, unsound := c.conjoin(c.p.Evidence), never
	for _, l := range c.p.Evidence {
		unsound = c.or(unsound, c.undefined(l))
	}
	roots := make([][2]ref, len(c.p.Queries))
	for i, l := range c.p.Queries {
		roots[i] = [2]ref{c.and(evidence, c.holds(l, lower)), c.and(evidence, c.undefined(l))}
	}

	out := circuit.New(len(c.nodes))
	gates := c.buckets // no node is made from here on
	clear(gates)
	c.memos = nil
	var gate func(ref) circuit.Gate
	gate = func(r ref) circuit.Gate {
		if r <= always {
			return circuit.Gate(r)
		}
		if gates[r] == 0 {
			n := c.nodes[r]
			coin := c.coins[n.level]
			gates[r] = ref(out.Add(
				circuit.Wire{Gate: gate(n.tails), Weight: circuit.Tails(coin)},
				circuit.Wire{Gate: gate(n.heads), Weight: circuit.Heads(coin)}))
		}
		return circuit.Gate(gates[r])
	}
	out.Evidence, out.Unsound = gate(evidence), gate(unsound)
	out.Total = out.Evidence
	out.Outputs = make([]circuit.Output, len(roots))
	for i, r := range roots {
		out.Outputs[i] = circuit.Output{Gate: gate(r[0]), Undefined: gate(r[1])}
	}
	if out.Len()*circuit.GateBytes > maxBytes {
		return nil, circuit.ErrTooLarge
	}
	return out, nil
}
