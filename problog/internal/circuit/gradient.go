package circuit

// A Differentiator finds the derivatives of a circuit's results by its weights.
type Differentiator struct {
	c       *Circuit
	weights []float64

	// By gate. A path to the total passes at most one gate of a query's cut, so
	// the part of a gate's value or slope that does is all that a query needs.
	values, slopes       []wide
	cutValues, cutSlopes []wide

	total []float64 // by weight: the derivative of the total's logarithm
}

// NewDifferentiator returns a differentiator that reads the given weights.
func NewDifferentiator(c *Circuit, weights []float64) *Differentiator {
	gates := func() []wide { return make([]wide, c.gates) }
	return &Differentiator{c, weights, gates(), gates(), gates(), gates(), make([]float64, len(weights))}
}

// Prepare must follow each change of the weights. The evidence must be possible.
func (d *Differentiator) Prepare() {
	d.values[One] = wide{fraction: 1}
	for g := One + 1; int(g) < d.c.gates; g++ {
		d.values[g] = d.sum(d.values, g)
	}
	d.logGradient(d.c.Total, d.slopes, d.total)
}

func (d *Differentiator) sum(values []wide, g Gate) wide {
	in := d.c.inputs(g)
	return values[in[0].Gate].times(d.weights[in[0].Weight]).plus(values[in[1].Gate].times(d.weights[in[1].Weight]))
}

func (d *Differentiator) logGradient(g Gate, slopes []wide, out []float64) {
	clear(slopes)
	clear(out)
	slopes[g] = wide{fraction: 1}
	d.backward(slopes, g, d.values[g], out)
}

// backward passes slopes down from a gate, and adds those of the weights, over a divisor, to out.
func (d *Differentiator) backward(slopes []wide, from Gate, divisor wide, out []float64) {
	for g := from; g > One; g-- {
		if slope := slopes[g]; slope.fraction != 0 {
			for _, in := range d.c.inputs(g) {
				slopes[in.Gate] = slopes[in.Gate].plus(slope.times(d.weights[in.Weight]))
				out[in.Weight] += slope.timesWide(d.values[in.Gate]).over(divisor)
			}
		}
	}
}

// Evidence sets out to the derivative of the logarithm of the evidence's probability by each weight.
func (d *Differentiator) Evidence(out []float64) {
	if d.c.Evidence == d.c.Total {
		copy(out, d.total)
		return
	}
	d.logGradient(d.c.Evidence, d.cutSlopes, out)
}

// Marginal sets out to the derivative of the marginal of output i by each weight.
func (d *Differentiator) Marginal(i int, out []float64) {
	output, total := &d.c.Outputs[i], d.values[d.c.Total]
	joint, top := d.values[output.Gate], output.Gate
	clear(d.cutSlopes)
	clear(out)
	d.cutSlopes[output.Gate] = wide{fraction: 1}
	for _, g := range output.Cut {
		d.cutSlopes[g], top = d.slopes[g], g
		joint = joint.plus(d.values[g].timesWide(d.slopes[g]))
	}
	d.backward(d.cutSlopes, top, total, out)
	if len(output.Cut) > 0 {
		d.afterCut(output.Cut, out)
	}
	marginal := joint.over(total)
	for w, slope := range d.total {
		out[w] -= marginal * slope
	}
}

// afterCut adds the derivatives by the weights that paths meet after a cut, whose gates are in order.
func (d *Differentiator) afterCut(cut []Gate, out []float64) {
	clear(d.cutValues)
	total := d.values[d.c.Total]
	for g := cut[0]; g <= d.c.Total; g++ {
		if len(cut) > 0 && cut[0] == g {
			d.cutValues[g], cut = d.values[g], cut[1:]
			continue
		}
		d.cutValues[g] = d.sum(d.cutValues, g)
		for _, in := range d.c.inputs(g) {
			out[in.Weight] += d.slopes[g].timesWide(d.cutValues[in.Gate]).over(total)
		}
	}
}
