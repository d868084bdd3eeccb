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
