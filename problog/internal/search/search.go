// Package search splits the worlds of a ground program by one outcome at a time,
// always the most probable set of worlds that leaves a query undecided. The sets
// in which it is decided are proofs that exclude one another, and their
// probabilities bound the query's at every moment. Nothing is compiled.
package search

import (
	"cmp"
	"container/heap"
	"errors"
	"slices"

	"github.com/logictool/logictool/problog/internal/prop"
)

// ErrUndefined says that the query or the evidence is neither true nor false in some world.
var ErrUndefined = errors.New("the query is undefined")

// A Step says whether an outcome of the whole program is taken.
type Step struct {
	Outcome int32
	Taken   bool
}

// A Proof is a set of worlds in which the query and the evidence hold.
type Proof struct {
	Steps       []Step
	Probability float64
}

// A node is the worlds of its parent in which one outcome is taken, or is not.
type node struct {
	parent, coin int32
	taken        bool
	query        prop.Truth // as far as the parent knew
	probability  float64
}

// A Search is for one query.
type Search struct {
	// BodyFirst splits on a rule's choice only where its body holds. Then no proof
	// mentions a rule that does not apply, but the bounds tighten more slowly.
	BodyFirst bool

	world    *partial
	nodes    []node
	frontier frontier

	// The probabilities of the decided sets that agree with the evidence.
	holds, fails float64
}

// New returns a search that has yet to take a step.
func New(p *prop.Program, query prop.Atom, evidence []prop.Lit) *Search {
	reduced := p.Reduce([]prop.Atom{query}, evidence)
	probabilities := make([]float64, len(reduced.Coins))
	for i, c := range reduced.Coins {
		probabilities[i] = p.Outcomes[c.Outcome].Probability
	}
	s := &Search{world: newPartial(reduced, probabilities)}
	s.push(node{parent: -1, query: prop.IsUndefined, probability: 1})
	return s
}

// Done reports whether every world is decided.
func (s *Search) Done() bool { return len(s.frontier) == 0 }

// Bytes returns roughly the memory that the search holds.
func (s *Search) Bytes() int {
	return 24*cap(s.nodes) + 16*cap(s.frontier) + 128*len(s.world.All())
}

func (s *Search) push(n node) {
	s.nodes = append(s.nodes, n)
	s.frontier = append(s.frontier, entry{n.probability, int32(len(s.nodes) - 1)})
	heap.Fix(&s.frontier, len(s.frontier)-1)
}

// Step decides or splits the most probable undecided set. If that proves the
// query, it returns a number for [Search.Proof], and otherwise -1.
func (s *Search) Step() (proof int32, err error) {
	i, w := s.frontier[0].node, s.world
	heap.Pop(&s.frontier)
	w.reset()
	for at := i; at > 0; at = s.nodes[at].parent {
		w.decide(s.nodes[at].coin, s.nodes[at].taken)
	}
	w.evaluate()
	probability, undecided := s.nodes[i].probability, w.Queries[0]
	query, evidence := w.truth(undecided), prop.IsTrue
	for _, l := range w.Evidence {
		if w.truth(l) < evidence {
			evidence, undecided = w.truth(l), l
		}
	}
	switch {
	case evidence == prop.IsFalse:
		return -1, nil
	case evidence == prop.IsTrue && query == prop.IsTrue:
		s.holds += probability
		return i, nil
	case evidence == prop.IsTrue && query == prop.IsFalse:
		s.fails += probability
		return -1, nil
	}
	coin := w.nextCoin(undecided.Atom(), s.BodyFirst)
	if coin == prop.Always {
		return -1, ErrUndefined
	}
	chance := w.chance(coin)
	if s.push(node{i, coin, true, query, probability * chance}); chance < 1 {
		s.push(node{i, coin, false, query, probability * (1 - chance)})
	}
	return -1, nil
}

// Bounds returns the least and the most that the query's probability can be,
// given the evidence. It reports false if no world agrees with the evidence.
func (s *Search) Bounds() (lower, upper float64, consistent bool) {
	const underflow = 1e-290 // a sum above this has lost nothing that shows
	var mayHold, mayFail float64
	for _, e := range s.frontier {
		if s.nodes[e.node].query != prop.IsFalse {
			mayHold += e.probability
		}
		if s.nodes[e.node].query != prop.IsTrue {
			mayFail += e.probability
		}
	}
	if s.holds > underflow {
		lower = s.holds / (s.holds + s.fails + mayFail)
	}
	if upper = 1; s.fails > underflow {
		upper = (s.holds + mayHold) / (s.holds + mayHold + s.fails)
	}
	return lower, upper, !s.Done() || s.holds+s.fails > 0
}

// Proof returns the steps of a proof in the order of the program. It leaves out
// the outcomes that taking another rules out.
func (s *Search) Proof(number int32) Proof {
	proof, settled := Proof{Probability: s.nodes[number].probability}, map[int32]bool{}
	for at := number; at > 0; at = s.nodes[at].parent {
		n := s.nodes[at]
		if c := s.world.Coins[n.coin]; !settled[c.First] {
			proof.Steps, settled[c.First] = append(proof.Steps, Step{c.Outcome, n.taken}), n.taken
		}
	}
	slices.SortFunc(proof.Steps, func(a, b Step) int { return cmp.Compare(a.Outcome, b.Outcome) })
	return proof
}

type entry struct {
	probability float64
	node        int32
}

// A frontier is a heap of the undecided sets, the most probable first.
type frontier []entry

func (f frontier) Len() int           { return len(f) }
func (f frontier) Less(i, j int) bool { return f[i].probability > f[j].probability }
func (f frontier) Swap(i, j int)      { f[i], f[j] = f[j], f[i] }
func (f *frontier) Push(e any)        { *f = append(*f, e.(entry)) }

func (f *frontier) Pop() any {
	*f = (*f)[:len(*f)-1]
	return nil
}
