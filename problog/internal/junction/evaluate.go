package junction

import (
	"context"
	"errors"
	"math"

	"github.com/logictool/logictool/problog/internal/prop"
)

// ErrUnderflow says that the entries of one table lie too far apart for floats.
var ErrUnderflow = errors.New("a table underflows")

// A scaled number is value × 2^power.
type scaled struct {
	value float64
	power int
}

// An offset is a place in the larger table of a step, and one in its result.
type offset struct{ large, out int32 }

// A workspace holds the tables of one part at a time.
type workspace struct {
	values, slopes       []float64
	shared, outer, inner []offset
	faint                bool // some entry was so small that a product may have underflowed
}

// Evaluate computes the probability of the evidence, and every marginal.
func (t *Tree) Evaluate(ctx context.Context, w Weights) error {
	const harmless = -400 // nothing that underflows matters beside evidence with this logarithm
	t.faint = false
	for _, p := range t.parts {
		t.enter(p, w)
		evidence, err := t.forward(ctx, p)
		if err != nil {
			return err
		}
		t.evidence, t.logEvidence = evidence, math.Log(evidence.value)+float64(evidence.power)*math.Ln2
		switch {
		case t.faint && t.logEvidence < harmless:
			return ErrUnderflow
		case evidence.value == 0 || len(p.answers) == 0:
			continue
		}
		t.backward(p, 1/evidence.value, true)
		for _, i := range p.answers {
			table, marginals := &p.tables[i+1], t.marginals[p.variables[i]]
			clear(marginals)
			slopes := table.of(t.slopes)
			for entry, value := range table.of(t.values) {
				if value != 0 {
					marginals[entry%len(marginals)] += value * slopes[entry]
				}
			}
		}
	}
	return nil
}

// LogEvidence returns the natural logarithm of the probability of the evidence.
func (t *Tree) LogEvidence() float64 { return t.logEvidence }

// Marginal returns the probability of query i given the evidence, which must be possible.
func (t *Tree) Marginal(i int) float64 {
	l := t.queries[i]
	at := t.places[l.Atom()]
	marginals := t.marginals[at.variable]
	holds := 0.0
	switch {
	case l.Negated():
		for state, p := range marginals {
			if int32(state) != at.state {
				holds += p
			}
		}
	case at.state != impossible:
		holds = marginals[at.state]
	}
	if len(marginals) == 1 {
		return math.Round(holds)
	}
	return min(holds, 1)
}

func (x *table) of(all []float64) []float64 { return all[x.start : x.start+x.size] }

// visit calls f with each entry of a variable's table that can be above zero, and
// the weight in w that adds to it. That is nil if the entry is just 1.
func (n *network) visit(v int32, w Weights, f func(entry int32, weight *float64)) {
	x := &n.variables[v]
	for row, t := range x.rows {
		give := func(state int32, weight *float64) {
			if state != impossible {
				f(int32(row)*x.states+state, weight)
			}
		}
		switch {
		case t == nil:
			give(x.none, nil)
		case t.coin == prop.Always:
			give(n.places[t.heads[0]].state, nil)
		default:
			for i, head := range t.heads {
				give(n.places[head].state, &w.Taken[int(t.coin)+i])
			}
			if !t.sure {
				give(x.none, &w.Rest[t.coin])
			}
		}
	}
}

// enter fills in the tables of the variables, and clears the others.
func (t *Tree) enter(p *part, w Weights) {
	if t.values == nil {
		t.values, t.slopes = make([]float64, t.largest()), make([]float64, t.largest())
	} else {
		clear(t.values[:p.entries])
	}
	t.values[0] = 1
	for i, v := range p.variables {
		values := p.tables[i+1].of(t.values)
		t.visit(v, w, func(entry int32, weight *float64) {
			if weight == nil {
				values[entry] = 1
			} else {
				values[entry] += *weight
			}
		})
	}
}

// rescale keeps the greatest entry of a table near 1, and returns the power of two that it took out.
func (w *workspace) rescale(x *table) (power int) {
	const near, faint = 0x1p16, 1e-140
	values, least, most := x.of(w.values), math.Inf(1), 0.0
	for _, value := range values {
		if value > most {
			most = value
		}
		if value < least && value > 0 {
			least = value
		}
	}
	if x.scale = 1; most > near || most < 1/near && most > 0 {
		_, power = math.Frexp(max(most, 1e-300))
		x.scale = math.Ldexp(1, -power)
		for i := range values {
			values[i] *= x.scale
		}
	}
	w.faint = w.faint || least*x.scale < faint
	return power
}

// offsets lists the places that some axes go through, the last changing fastest.
func offsets(list []offset, axes []axis) []offset {
	list = append(list[:0], offset{})
	for i := len(axes) - 1; i >= 0; i-- {
		a, faster := axes[i], len(list)
		for state := int32(1); state < a.states; state++ {
			for _, o := range list[:faster] {
				list = append(list, offset{o.large + state*a.large, o.out + state*a.out})
			}
		}
	}
	return list
}

func (w *workspace) prepare(s *step) {
	w.shared, w.outer, w.inner = offsets(w.shared, s.shared), offsets(w.outer, s.outer), offsets(w.inner, s.inner)
}

// forward runs the steps, and returns the number in the last table.
func (w *workspace) forward(ctx context.Context, p *part) (result scaled, err error) {
	const long = 1 << 16 // entries of a table, before which the context is checked
	for i := range p.variables {
		result.power += w.rescale(&p.tables[i+1])
	}
	for i := range p.steps {
		s := &p.steps[i]
		small, large, out := p.tables[s.small].of(w.values), p.tables[s.large].of(w.values), p.tables[s.out].of(w.values)
		if len(large) > long && ctx.Err() != nil {
			return result, ctx.Err()
		}
		w.prepare(s)
		for _, base := range w.outer {
			for j, x := range small {
				if at := w.shared[j]; x != 0 {
					addProducts(out[base.out+at.out:], large[base.large+at.large:], x, w.inner)
				}
			}
		}
		result.power += w.rescale(&p.tables[s.out])
	}
	result.value = w.values[p.entries-1]
	return result, nil
}

func addProducts(out, large []float64, x float64, inner []offset) {
	for _, o := range inner {
		out[o.out] += x * large[o.large]
	}
}

// backward gives each entry its slope, from that of the last table. If sparse
// is set, it leaves out the entries that are zero, which no marginal needs.
func (w *workspace) backward(p *part, slope float64, sparse bool) {
	clear(w.slopes[:p.entries])
	w.slopes[p.entries-1] = slope
	for i := len(p.steps) - 1; i >= 0; i-- {
		s := &p.steps[i]
		small, large, out := &p.tables[s.small], &p.tables[s.large], &p.tables[s.out]
		outSlopes, smallSlopes, largeSlopes, largeValues := out.of(w.slopes), small.of(w.slopes), large.of(w.slopes), large.of(w.values)
		if out.scale != 1 {
			for j, value := range out.of(w.values) {
				if outSlopes[j] *= out.scale; sparse && value == 0 {
					outSlopes[j] = 0 // it could grow without bound
				}
			}
		}
		w.prepare(s)
		for _, base := range w.outer {
			for j, x := range small.of(w.values) {
				if at := w.shared[j]; x != 0 || !sparse {
					from := base.large + at.large
					smallSlopes[j] += passSlopes(outSlopes[base.out+at.out:], largeValues[from:], largeSlopes[from:], x, w.inner)
				}
			}
		}
	}
}

// passSlopes is the derivative of [addProducts]. It returns the slope of x.
func passSlopes(outSlopes, large, largeSlopes []float64, x float64, inner []offset) (slope float64) {
	largeSlopes = largeSlopes[:len(large)]
	for _, o := range inner {
		s := outSlopes[o.out]
		slope += s * large[o.large]
		largeSlopes[o.large] += s * x
	}
	return slope
}
