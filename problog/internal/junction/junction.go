// Package junction answers the queries of a ground program that is a Bayesian
// network, by a junction tree.
//
// Atoms that exclude one another, such as the heads of annotated disjunctions
// whose bodies cannot hold together, become the states of one variable. One pass
// up the tree gives the probability of the evidence. One pass down gives its
// derivative by every entry of every table, and an entry times its derivative
// is a marginal (Darwiche, "A differential approach to inference in Bayesian
// networks").
package junction

import (
	"context"
	"slices"

	"github.com/logictool/logictool/problog/internal/prop"
)

// Weights holds a number for each outcome of each choice.
type Weights struct {
	Taken []float64 // by coin, for its outcome
	Rest  []float64 // by the first coin of a choice, for its taking none of those
}

// NewWeights returns zeros for that many coins.
func NewWeights(coins int) Weights {
	return Weights{make([]float64, coins), make([]float64, coins)}
}

// A Tree is a compiled network. It belongs to one goroutine at a time.
type Tree struct {
	*network
	queries []prop.Lit
	parts   []*part
	owners  []*part // by variable: the part that gives its marginals, or nil

	marginals   [][]float64 // by variable and state
	logEvidence float64
	evidence    scaled
	workspace
}

// New returns the tree of p, or nil if p is not a network or would take more than
// about maxBytes. The tree relies on complete, which reports whether a choice
// will always take one of the outcomes that have coins.
func New(ctx context.Context, p *prop.Reduced, complete func(prop.Coin) bool, maxBytes int) *Tree {
	n, ok := newNetwork(p, complete)
	if !ok {
		return nil
	}
	t := &Tree{network: n, owners: make([]*part, len(n.variables)), marginals: make([][]float64, len(n.variables))}
	var asked []int32
	for _, l := range p.Queries {
		l = n.representative(l)
		t.queries, asked = append(t.queries, l), append(asked, n.places[l.Atom()].variable)
	}
	slices.Sort(asked)
	asked = slices.Compact(asked)
	if t.parts = n.plan(ctx, asked, maxBytes); t.parts == nil {
		return nil
	}
	for _, v := range asked {
		for _, part := range t.parts {
			if i, has := slices.BinarySearch(part.variables, v); has {
				t.owners[v], t.marginals[v] = part, make([]float64, n.variables[v].states)
				part.answers = append(part.answers, int32(i))
				break
			}
		}
	}
	return t
}

// Cost returns about how many products an evaluation takes.
func (t *Tree) Cost() (cost float64) {
	for _, p := range t.parts {
		cost += p.cost
	}
	return cost
}

// Bytes returns roughly the memory that an evaluation takes.
func (t *Tree) Bytes() int { return entryBytes*t.largest() + 512*len(t.variables) }

// entryBytes is the memory of an entry with its slope.
const entryBytes = 16

// largest returns the entries of the part that has the most.
func (t *Tree) largest() (entries int) {
	for _, p := range t.parts {
		entries = max(entries, p.entries)
	}
	return entries
}

// plan returns one part for all that is asked or, if that is cheaper, one for
// each asked variable that is no ancestor of another. A marginal depends only on
// the ancestors of its variable and of the evidence, and those of one variable
// are often far less tangled than the whole network.
func (n *network) plan(ctx context.Context, asked []int32, maxBytes int) []*part {
	const planningCost = 2500 // for each variable
	var observed []int32
	for v, x := range n.variables {
		if x.observed {
			observed = append(observed, int32(v))
		}
	}
	newPart := func(variables []int32, limit float64) *part {
		if p := n.newPart(variables, limit); p != nil && p.entries <= maxBytes/entryBytes {
			return p
		}
		return nil
	}
	var best []*part
	budget := float64(maxBytes)
	if whole := newPart(n.ancestors(slices.Concat(asked, observed)), budget); whole != nil {
		best, budget = []*part{whole}, whole.cost
	}
	if budget < 4*planningCost*float64(len(n.variables)) {
		return best
	}
	families := n.families(asked, observed)
	for _, family := range families {
		budget -= planningCost * float64(len(family))
	}
	if len(families) < 2 || budget < 0 {
		return best
	}
	var parts []*part
	for _, family := range families {
		p := newPart(family, budget)
		if p == nil || p.cost > budget || ctx.Err() != nil {
			return best
		}
		parts, budget = append(parts, p), budget-p.cost
	}
	return parts
}

// families returns the ancestors of the evidence with those of one asked
// variable, as often as it takes to cover them all, or nil if that is too often.
func (n *network) families(asked, observed []int32) (families [][]int32) {
	const most = 1024
	covered := make([]bool, len(n.variables))
	for _, v := range slices.Backward(asked) {
		if covered[v] || n.variables[v].observed && families != nil {
			continue
		}
		if len(families) == most {
			return nil
		}
		family := n.ancestors(append(slices.Clip(observed), v))
		for _, u := range family {
			covered[u] = true
		}
		families = append(families, family)
	}
	return families
}

// ancestors returns some variables with all that they depend on, in order.
func (n *network) ancestors(of []int32) (variables []int32) {
	needed := make([]bool, len(n.variables))
	for _, v := range of {
		needed[v] = true
	}
	for v, x := range slices.Backward(n.variables) {
		if needed[v] {
			variables = append(variables, int32(v))
			for _, parent := range x.parents {
				needed[parent] = true
			}
		}
	}
	slices.Reverse(variables)
	return variables
}
