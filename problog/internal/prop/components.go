package prop

import (
	"slices"

	"github.com/logictool/logictool/problog/internal/deep"
)

// Components returns the strongly connected components of the atoms that some
// roots depend on, each after those that it uses. A certain atom depends on nothing.
func (p *Program) Components(roots []Atom) (components [][]Atom) {
	const emitted = int32(1<<31 - 1)
	places := make([]int32, p.Atoms()) // on the stack, from 1
	var stack []Atom
	var visit func(a Atom) int32
	explore := func(a Atom) int32 {
		low := places[a]
		for i := p.atoms[a].first; i >= 0 && !p.Certain(a); i = p.next[i] {
			for _, l := range p.rule(i).Body {
				low = min(low, visit(l.Atom()))
			}
		}
		if low < places[a] {
			return low
		}
		component := slices.Clone(stack[low-1:])
		slices.Reverse(component)
		for _, member := range component {
			places[member] = emitted
		}
		components, stack = append(components, component), stack[:low-1]
		return emitted
	}
	visit = func(a Atom) (low int32) {
		if places[a] != 0 {
			return places[a]
		}
		stack = append(stack, a)
		if places[a] = int32(len(stack)); !deep.Due(len(stack)) {
			return explore(a)
		}
		deep.Run(func() { low = explore(a) })
		return low
	}
	for _, a := range roots {
		visit(a)
	}
	return components
}
