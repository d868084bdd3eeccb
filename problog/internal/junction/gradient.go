package junction

import (
	"context"
	"math"
)

// EvidenceGradient sets out to the gradient of the logarithm of the evidence's
// probability. It follows [Tree.Evaluate] with the same weights, as does [Tree.Gradient].
func (t *Tree) EvidenceGradient(w, out Weights) {
	clear(out.Taken)
	clear(out.Rest)
	t.addGradient(t.parts[0], w, out, 1, func(place) bool { return true })
}

// Gradient sets out to the gradient of the marginal P of query i. That is
// ((1 - P) ∇P(query, evidence) - P ∇P(not query, evidence)) / P(evidence).
func (t *Tree) Gradient(i int, w, out Weights) {
	clear(out.Taken)
	clear(out.Rest)
	l, marginal := t.queries[i], t.Marginal(i)
	at := t.places[l.Atom()]
	holds := func(p place) bool { return (p == at) != l.Negated() }
	t.addGradient(t.owners[at.variable], w, out, 1-marginal, func(p place) bool { return p.variable != at.variable || holds(p) })
	t.addGradient(t.owners[at.variable], w, out, -marginal, func(p place) bool { return p.variable != at.variable || !holds(p) })
}

// addGradient adds factor times the gradient of the probability that all the
// variables are in states that count, over that of the evidence.
func (t *Tree) addGradient(p *part, w, out Weights, factor float64, counts func(place) bool) {
	t.enter(p, w)
	counted := func(v, entry int32) bool { return counts(place{v, entry % t.variables[v].states}) }
	for i, v := range p.variables {
		values := p.tables[i+1].of(t.values)
		for entry := range values {
			if !counted(v, int32(entry)) {
				values[entry] = 0
			}
		}
	}
	joint, _ := t.forward(context.Background(), p) // only its context can fail
	t.backward(p, math.Ldexp(factor/t.evidence.value, joint.power-t.evidence.power), false)
	for i, v := range p.variables {
		table := &p.tables[i+1]
		slopes := table.of(t.slopes)
		t.visit(v, out, func(entry int32, slope *float64) {
			if slope != nil && counted(v, entry) {
				*slope += slopes[entry] * table.scale
			}
		})
	}
}
