package circuit

import "math"

// An Evaluator evaluates a circuit under changing weights, without allocating.
type Evaluator struct {
	// Weights holds the value of each [Weight]. The two sides of a coin sum to 1.
	Weights []float64

	c      *Circuit
	first  Gate      // the earliest gate of any cut
	values []float64 // by gate
	slopes []float64 // ∂total/∂gate, from first on

	// When the evidence is too improbable for a float64, a value or a slope is
	// its entry above times 2 to the power of its entry here.
	scaled                   bool
	valuePowers, slopePowers []int32
}

// NewEvaluator returns an evaluator for a circuit over that many coins.
func NewEvaluator(c *Circuit, coins int) *Evaluator {
	e := &Evaluator{c: c, first: Gate(c.gates)}
	for _, out := range c.Outputs {
		if len(out.Cut) > 0 {
			e.first = min(e.first, out.Cut[0])
		}
	}
	weights := 2*coins + 1
	all := make([]float64, weights+2*c.gates-int(e.first))
	e.Weights, e.values, e.slopes = all[:weights], all[weights:weights+c.gates], all[weights+c.gates:]
	e.Weights[Unit] = 1
	return e
}

// Evaluate computes every gate. It allocates only the first time that the
// evidence is too improbable for a float64.
func (e *Evaluator) Evaluate() {
	// Values and slopes are at most 1, so what underflows at 1e-308 is lost
	// in the rounding of anything above this.
	const tiny = 1e-200
	e.forward()
	e.scaled = e.values[e.c.Total] < tiny
	switch {
	case e.scaled:
		e.forwardScaled()
		e.backwardScaled()
	case e.c.Total >= e.first:
		e.backward()
	}
}

func (e *Evaluator) forward() {
	v, w := e.values, e.Weights
	v[Zero], v[One] = 0, 1
	g := int(One) + 1
	for _, block := range e.c.blocks {
		for _, in := range block[g%blockSize:] {
			v[g] = w[in[0].Weight]*v[in[0].Gate] + w[in[1].Weight]*v[in[1].Gate]
			g++
		}
	}
}

func (e *Evaluator) backward() {
	slopes, w, first := e.slopes, e.Weights, e.first
	clear(slopes)
	slopes[e.c.Total-first] = 1
	for g := e.c.Total; g >= first; g-- {
		slope := slopes[g-first]
		for _, in := range e.c.inputs(g) {
			if in.Gate >= first {
				slopes[in.Gate-first] += slope * w[in.Weight]
			}
		}
	}
}

func (e *Evaluator) value(g Gate) wide {
	if e.scaled {
		return wide{e.values[g], e.valuePowers[g]}
	}
	return wide{e.values[g], 0}
}

func (e *Evaluator) forwardScaled() {
	if e.valuePowers == nil {
		e.valuePowers, e.slopePowers = make([]int32, len(e.values)), make([]int32, len(e.slopes))
	}
	for g := One + 1; int(g) < e.c.gates; g++ {
		in := e.c.inputs(g)
		sum := e.value(in[0].Gate).times(e.Weights[in[0].Weight]).plus(e.value(in[1].Gate).times(e.Weights[in[1].Weight]))
		e.values[g], e.valuePowers[g] = sum.fraction, sum.power
	}
}

func (e *Evaluator) backwardScaled() {
	clear(e.slopes)
	clear(e.slopePowers)
	if e.c.Total < e.first {
		return
	}
	e.slopes[e.c.Total-e.first] = 1
	for g := e.c.Total; g >= e.first; g-- {
		slope := wide{e.slopes[g-e.first], e.slopePowers[g-e.first]}
		for _, in := range e.c.inputs(g) {
			if i := in.Gate - e.first; i >= 0 {
				sum := wide{e.slopes[i], e.slopePowers[i]}.plus(slope.times(e.Weights[in.Weight]))
				e.slopes[i], e.slopePowers[i] = sum.fraction, sum.power
			}
		}
	}
}

// Possible reports whether the worlds of a gate have a probability above 0.
func (e *Evaluator) Possible(g Gate) bool { return e.values[g] > 0 }

// LogEvidence returns the natural logarithm of the probability of the evidence.
func (e *Evaluator) LogEvidence() float64 {
	z := e.value(e.c.Evidence)
	return math.Log(z.fraction) + float64(z.power)*math.Ln2
}

// Marginal returns the probability of output i given the evidence, which must
// be possible.
func (e *Evaluator) Marginal(i int) float64 {
	out, z := &e.c.Outputs[i], e.value(e.c.Total)
	joint := e.value(out.Gate)
	if !e.scaled {
		for _, g := range out.Cut {
			joint.fraction += e.values[g] * e.slopes[g-e.first]
		}
		return min(joint.fraction/z.fraction, 1)
	}
	for _, g := range out.Cut {
		joint = joint.plus(e.value(g).timesWide(wide{e.slopes[g-e.first], e.slopePowers[g-e.first]}))
	}
	return min(joint.over(z), 1)
}

// Best returns the weights on the path into g whose scores have the greatest
// sum, and that sum. Scores are indexed by weight.
func (c *Circuit) Best(g Gate, scores []float64) (path []Weight, sum float64) {
	best := make([]float64, max(g, One)+1)
	best[Zero] = math.Inf(-1)
	better := func(g Gate) (Wire, float64) {
		in := c.inputs(g)
		a, b := best[in[0].Gate]+scores[in[0].Weight], best[in[1].Gate]+scores[in[1].Weight]
		if a >= b {
			return in[0], a
		}
		return in[1], b
	}
	for h := One + 1; h <= g; h++ {
		_, best[h] = better(h)
	}
	for at := g; at > One; {
		in, _ := better(at)
		if in.Weight != Unit {
			path = append(path, in.Weight)
		}
		at = in.Gate
	}
	return path, best[g]
}
