package worked

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
)

// An assumption fixes the value of a node.
type assumption struct {
	node  int
	holds bool
	// unused sets a fact aside while it is being derived, since no fact can support itself.
	unused bool
}

type truth int8

const (
	open truth = iota // it depends on coins that are not fixed
	yes
	no
)

// A scenario is a graph under some assumptions, and what they settle.
type scenario struct {
	graph
	assumed []assumption
	key     string
	truths  []truth // by node
	proofs  []int   // by node: a way that makes it true without going in a circle
}

func keyOf(assumed []assumption) string { return fmt.Sprint(assumed) }

// newScenario finds the well-founded model by the alternating fixpoint, with the free coins left open.
func newScenario(g graph, assumed []assumption) *scenario {
	s := &scenario{graph: g, assumed: assumed, key: keyOf(assumed), truths: make([]truth, len(g)), proofs: make([]int, len(g))}
	sure := s.leaves(func(p float64) bool { return p == 1 })
	var possible []bool
	for more := true; more; {
		possible = s.leaves(func(p float64) bool { return p > 0 })
		s.derive(possible, sure, make([]int, len(g)))
		more = s.derive(sure, possible, s.proofs)
	}
	for i := range g {
		if sure[i] {
			s.truths[i] = yes
		} else if !possible[i] {
			s.truths[i] = no
		}
	}
	return s
}

// leaves marks the nodes that are assumed to hold, and the free coins that count as heads.
func (s *scenario) leaves(heads func(probability float64) bool) []bool {
	holds := make([]bool, len(s.graph))
	for i, n := range s.graph {
		holds[i] = n.kind == coinNode && heads(n.probability)
	}
	for _, a := range s.assumed {
		holds[a.node] = a.holds
	}
	return holds
}

// derive adds to holds all that follows, where a negated premise fails if blocking has its fact.
// It notes the way to each new fact in proofs, and reports whether there was one.
func (s *scenario) derive(holds, blocking []bool, proofs []int) (grew bool) {
	fails := func(l literal) bool { return l.negated && blocking[l.node] || !l.negated && !holds[l.node] }
	fires := func(w way) bool { return !w.blocked && !slices.ContainsFunc(w.factors, fails) }
	for changed := true; changed; grew = grew || changed {
		changed = false
		for i, n := range slices.Backward(s.graph) { // premises mostly come after their conclusions
			if holds[i] || s.fixes(i) {
				continue
			}
			if proof := slices.IndexFunc(n.ways, fires); proof >= 0 {
				holds[i], proofs[i], changed = true, proof, true
			}
		}
	}
	return grew
}

func (s *scenario) fixes(node int) bool {
	return slices.ContainsFunc(s.assumed, func(a assumption) bool { return a.node == node })
}

func (s *scenario) holds(l literal) bool { return s.truths[l.node] != open && !s.fails(l) }

func (s *scenario) fails(l literal) bool {
	if l.negated {
		return s.truths[l.node] == yes
	}
	return s.truths[l.node] == no
}

func (s *scenario) isClosed(w way) bool { return w.blocked || slices.ContainsFunc(w.factors, s.fails) }

// liveWays returns the ways to a node that can still fire, or just one if that is sure to.
func (s *scenario) liveWays(node int) []way {
	ways := s.graph[node].ways
	if s.truths[node] == yes {
		return []way{ways[s.proofs[node]]}
	}
	live := slices.DeleteFunc(slices.Clone(ways), s.isClosed)
	for _, w := range live {
		if !slices.ContainsFunc(w.factors, func(l literal) bool { return !s.holds(l) }) {
			return []way{w}
		}
	}
	return live
}

// A nodeSet has true for its members.
type nodeSet map[int]bool

// support returns the open nodes on which the factors depend, themselves included. It does not look under stop.
func (s *scenario) support(factors []literal, stop int) nodeSet {
	found := nodeSet{}
	var visit func([]literal)
	visit = func(factors []literal) {
		for _, l := range factors {
			if found[l.node] || s.truths[l.node] != open {
				continue
			}
			if found[l.node] = true; l.node != stop {
				visit(factorsOf(s.liveWays(l.node)))
			}
		}
	}
	visit(factors)
	return found
}

// nowhere is no node.
const nowhere = -1

func factorsOf(ways []way) (factors []literal) {
	for _, w := range ways {
		factors = append(factors, w.factors...)
	}
	return factors
}

// under returns the open nodes on which the ways to a node depend.
func (s *scenario) under(node int) nodeSet { return s.support(factorsOf(s.liveWays(node)), nowhere) }

// deniesItself reports whether a node depends on itself by a path through a negated premise.
func (s *scenario) deniesItself(node int) bool {
	var negated []literal
	for n := range s.under(node) {
		negated = append(negated, slices.DeleteFunc(factorsOf(s.liveWays(n)), func(l literal) bool { return !l.negated })...)
	}
	return s.support(negated, nowhere)[node]
}

// freeCoin returns an open coin under a node, or nowhere.
func (s *scenario) freeCoin(node int) int {
	under := s.under(node)
	for i, n := range s.graph {
		if n.kind == coinNode && under[i] {
			return i
		}
	}
	return nowhere
}

// pivots returns the nodes on which to split so that the factors come nearer to independence, or nil if they have it.
// A fact may be a pivot only if all that is under it reaches the factors through it alone: fixing its value
// is then the same as conditioning on it. A coin always may. What is under a pivot is left out.
func (s *scenario) pivots(factors []literal) (pivots []int) {
	users := make([]int, len(s.graph))
	for i := range factors {
		for n := range s.support(factors[i:i+1], nowhere) {
			users[n]++
		}
	}
	covered := nodeSet{}
	for n := range s.graph {
		if users[n] < 2 || covered[n] {
			continue
		}
		under := s.under(n)
		if delete(under, n); len(under) == 0 || !under.meets(s.support(factors, n)) {
			pivots = append(pivots, n)
			maps.Copy(covered, under)
		}
	}
	return slices.DeleteFunc(pivots, func(n int) bool { return covered[n] })
}

// residue describes what the assumptions leave of the ways to a node. Equal residues have equal probabilities.
func (s *scenario) residue(node int) string {
	var b []byte
	for _, n := range append(slices.Sorted(maps.Keys(s.under(node))), node) {
		b = strconv.AppendInt(append(b, ';'), int64(n), 10)
		for _, w := range s.liveWays(n) {
			b = append(b, ':')
			for _, l := range w.factors {
				if s.truths[l.node] == open {
					b = strconv.AppendInt(strconv.AppendBool(b, l.negated), int64(l.node), 10)
				}
			}
		}
	}
	return string(b)
}

func (a nodeSet) meets(b nodeSet) bool {
	for n := range a {
		if b[n] {
			return true
		}
	}
	return false
}
