package proof

import (
	"errors"
	"fmt"
	"slices"

	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// A graph is a theory's ground rules, and what follows from their structure
// alone. It holds for any probabilities.
type graph struct {
	facts  factTable
	nodes  []node // one for each of facts
	visits int    // the number of the latest walk

	maxMemory int64
	stepsLeft int64 // for sweeps and searches, which stop short once it is negative
}

var errSteps = errors.New("finding the proofs passes the limit on steps")

// A node is what the graph knows of a fact.
type node struct {
	// derivations are the ground rules that can prove the fact without assuming
	// it. One of the shallowest is first.
	derivations []derivation

	depth   int  // of the shallowest proof, or underivable
	uses    int  // as a premise
	visit   int  // the latest walk that met it
	cyclic  bool // it is on a cycle of ground rules
	certain bool // it follows without any sentence that states a probability
	complex bool // it, or a fact under it, has several derivations
	random  bool // it depends on a coin
	shared  bool // it depends on a coin that can be reached along two paths
}

const underivable = -1

// A derivation is a ground rule, or a stated fact.
type derivation struct {
	sentence int
	hedged   bool
	choice   int
	premises []premise // in the order of the sentence
}

type premise struct {
	node    int
	negated bool
}

func (d derivation) isStatement() bool { return len(d.premises) == 0 && !d.hedged }

func (n *node) derivable() bool { return n.depth != underivable }

// premises yields the node of each premise of each derivation.
func (n *node) premises(yield func(int) bool) {
	for i := range n.derivations {
		for _, p := range n.derivations[i].premises {
			if !yield(p.node) {
				return
			}
		}
	}
}

// lookup returns the node of a fact, or nil if no ground rule mentions it.
func (g *graph) lookup(f theory.Fact) *node {
	if i := g.facts.find(f); i >= 0 {
		return &g.nodes[i]
	}
	return nil
}

// analyse fills in the nodes from their derivations, and drops those that prove
// nothing. It takes a component at a time, so that only cycles are swept again.
func (g *graph) analyse() error {
	for i := range g.nodes {
		for p := range g.nodes[i].premises {
			g.nodes[p].uses++
		}
	}
	for _, component := range g.components() {
		// The alternating fixpoint: what is certain blocks the rules that negate it,
		// and what is then underivable makes more facts certain.
		g.findDepths(component)
		for g.stepsLeft >= 0 && g.findCertain(component) {
			g.findDepths(component)
		}
		if err := g.dropCircular(component); err != nil {
			return err
		}
		g.findComplex(component)
		g.findCoins(component)
		if g.stepsLeft < 0 {
			return errSteps
		}
	}
	return nil
}

// height returns the depth of the shallowest proof that ends in d.
func (g *graph) height(d *derivation) int {
	height := 0
	for _, p := range d.premises {
		switch n := &g.nodes[p.node]; {
		case p.negated && n.certain, !p.negated && !n.derivable():
			return underivable
		case p.negated:
			height = max(height, 1)
		default:
			height = max(height, n.depth+1)
		}
	}
	return height
}

func (g *graph) findDepths(component []int) {
	for _, i := range component {
		g.nodes[i].depth = underivable
	}
	g.untilStable(component, func(_ int, n *node) (changed bool) {
		for i := range n.derivations {
			if h := g.height(&n.derivations[i]); h != underivable && (!n.derivable() || h < n.depth) {
				n.depth, changed = h, true
			}
		}
		return changed
	})
	if len(component) > 1 { // a sweep from the shallowest up does the work of many
		slices.SortFunc(component, func(i, j int) int { return g.nodes[i].depth - g.nodes[j].depth })
	}
}

// findCertain reports whether a newly certain fact blocks a rule.
func (g *graph) findCertain(component []int) (blocks bool) {
	inDoubt := func(p premise) bool {
		n := &g.nodes[p.node]
		return p.negated && n.derivable() || !p.negated && !n.certain
	}
	g.untilStable(component, func(_ int, n *node) bool {
		if n.certain {
			return false
		}
		for _, d := range n.derivations {
			n.certain = n.certain || !d.hedged && !slices.ContainsFunc(d.premises, inDoubt)
		}
		return n.certain
	})
	for _, i := range component {
		n := &g.nodes[i]
		before := len(n.derivations)
		n.derivations = slices.DeleteFunc(n.derivations, func(d derivation) bool { return g.height(&d) == underivable })
		blocks = blocks || len(n.derivations) < before
	}
	return blocks
}

// dropCircular drops the derivations that need their own conclusion. Only a
// fact on a cycle that has several derivations can have one.
func (g *graph) dropCircular(component []int) error {
	if !g.nodes[component[0]].cyclic {
		return nil
	}
	rows, columns := map[int]int{}, map[int]int{}
	for _, i := range component {
		if rows[i] = len(rows); len(g.nodes[i].derivations) > 1 {
			columns[i] = len(columns)
		}
	}
	if int64(len(rows))*int64(len(columns))/8 > g.maxMemory {
		return fmt.Errorf("the proofs of %d facts on one cycle %w of %d MiB", len(rows), errMemory, g.maxMemory>>20)
	}
	// A row of needs is the facts that are in every proof of its own.
	needs := newMatrix(len(rows)+2, len(columns))
	needs.bits.fill()
	all, one := needs.row(len(rows)), needs.row(len(rows)+1)
	assumed := func(d derivation) bitset {
		clear(one)
		for _, p := range d.premises {
			if row, inside := rows[p.node]; inside && !p.negated {
				one.join(needs.row(row))
			}
		}
		return one
	}
	g.untilStable(component, func(i int, n *node) bool {
		all.fill()
		for _, d := range n.derivations {
			all.meet(assumed(d))
		}
		if column, ok := columns[i]; ok {
			all.add(column)
		}
		return needs.row(rows[i]).meet(all)
	})
	for i, column := range columns {
		g.nodes[i].derivations = slices.DeleteFunc(g.nodes[i].derivations, func(d derivation) bool { return assumed(d).has(column) })
	}
	return nil
}

// findComplex also puts a shallowest derivation first.
func (g *graph) findComplex(component []int) {
	for _, i := range component {
		slices.SortStableFunc(g.nodes[i].derivations, func(a, b derivation) int {
			if c := g.height(&a) - g.height(&b); c != 0 {
				return c
			}
			return a.sentence - b.sentence
		})
	}
	g.untilStable(component, func(_ int, n *node) bool {
		if n.complex || len(n.derivations) == 0 {
			return false
		}
		n.complex = len(n.derivations) > 1 ||
			slices.ContainsFunc(n.derivations[0].premises, func(p premise) bool { return g.nodes[p.node].complex })
		return n.complex
	})
}

// untilStable updates every node of a component, again and again, until none changes.
func (g *graph) untilStable(component []int, update func(i int, n *node) (changed bool)) {
	for changed := true; changed && g.stepsLeft >= 0; {
		changed = false
		g.stepsLeft -= int64(len(component))
		for _, i := range component {
			changed = update(i, &g.nodes[i]) && g.nodes[i].cyclic || changed
		}
	}
}
