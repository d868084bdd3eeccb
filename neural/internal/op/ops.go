package op

import "github.com/logictool/logictool/neural/internal/device"

// Linear returns x·weightᵀ + bias. The weight has a row for each output, as in PyTorch. The bias may be nil.
func (g *Graph) Linear(x, weight, bias *Tensor) *Tensor {
	s, out := g.apply(rowsOf(x), weight.rows, x, weight, bias)
	if weight.needsGrad {
		s.keep(x)
	}
	s.forward = func() {
		g.dev.MatMul(device.Product{
			C: g.fill(out, x.rows), A: x.matrix(), B: weight.matrix(), TransB: true, Bias: optional(bias), Factors: g.factors,
		})
	}
	s.backward = func() {
		if x.needsGrad {
			d, had := g.grad(x)
			g.dev.MatMul(device.Product{C: d, A: out.gradient(), B: weight.matrix(), Accumulate: had, Factors: g.factors})
		}
		if weight.needsGrad {
			d, had := g.grad(weight)
			g.dev.MatMul(device.Product{C: d, A: out.gradient(), TransA: true, B: x.matrix(), Accumulate: had, Factors: g.factors})
		}
		if bias != nil && bias.needsGrad {
			g.dev.SumRows(g.sum(bias).Buffer, out.gradient())
		}
	}
	return out
}

// Mix returns m·x: rows of x looked up, repeated or averaged. Fill m before each run.
func (g *Graph) Mix(x *Tensor, m *device.Sparse) *Tensor {
	s, out := g.apply(m, x.cols, x)
	s.forward = func() { g.dev.Mix(g.fill(out, len(m.Rows)), x.matrix(), m) }
	s.backward = func() { g.dev.MixBack(g.sum(x), out.gradient(), m) }
	return out
}

// Add returns x + y.
func (g *Graph) Add(x, y *Tensor) *Tensor {
	s, out := g.apply(rowsOf(y), y.cols, x, y)
	s.forward = func() {
		other := x.matrix().Buffer
		dst, src := g.overwrite(out, y)
		g.dev.Add(dst, src, other)
	}
	s.backward = func() {
		g.pass(y, out, false)
		g.pass(x, out, true)
	}
	return out
}

// Norm returns each row of x with mean 0 and variance 1, times gain, plus bias unless that is nil.
func (g *Graph) Norm(x, gain, bias *Tensor, epsilon float32) *Tensor {
	if bias == nil {
		bias = g.Param(&Param{Matrix: device.Matrix{Buffer: g.dev.Alloc(x.cols), Rows: 1, Cols: x.cols}, Frozen: true})
	}
	s, out := g.apply(rowsOf(x), x.cols, x, gain, bias)
	stats := g.tensor(rowsOf(x), 2)
	stats.readers++
	s.keep(x, stats)
	s.forward = func() {
		g.dev.Norm(g.fill(out, x.rows), x.matrix(), gain.value, bias.value, g.fill(stats, x.rows).Buffer, epsilon)
		done(stats)
	}
	s.backward = func() {
		g.dev.NormBack(g.sum(x), out.gradient(), x.matrix(), gain.value, stats.matrix().Buffer, g.sum(gain).Buffer, g.sum(bias).Buffer)
	}
	return out
}

// Activate returns f of each number in x.
func (g *Graph) Activate(x *Tensor, f device.Activation) *Tensor {
	s, out := g.apply(rowsOf(x), x.cols, x)
	s.keep(x)
	s.forward = func() {
		dst, src := g.overwrite(out, x)
		g.dev.Activate(dst, src, f)
	}
	s.backward = func() {
		g.dev.ActivateBack(out.gradient().Buffer, x.matrix().Buffer, f)
		g.pass(x, out, true)
	}
	return out
}

// GeGLU returns the GELU of the left half of x, times its right half.
func (g *Graph) GeGLU(x *Tensor) *Tensor {
	s, out := g.apply(rowsOf(x), x.cols/2, x)
	s.keep(x)
	s.forward = func() { g.dev.GeGLU(g.fill(out, x.rows), x.matrix()) }
	s.backward = func() { g.dev.GeGLUBack(g.sum(x), out.gradient(), x.matrix()) }
	return out
}

// Gate returns each row of x times the sigmoid of the same row of gates, which has one column.
func (g *Graph) Gate(x, gates *Tensor) *Tensor {
	s, out := g.apply(rowsOf(x), x.cols, x, gates)
	s.keep(x, gates)
	s.forward = func() { g.dev.Gate(g.fill(out, x.rows), x.matrix(), gates.matrix().Buffer) }
	s.backward = func() {
		g.dev.GateBack(g.sum(x), g.sum(gates).Buffer, out.gradient(), x.matrix(), gates.matrix().Buffer)
	}
	return out
}

// Dropout returns x with a share of its numbers set to 0, in training.
func (g *Graph) Dropout(x *Tensor, rate float32) *Tensor {
	if !g.training || rate == 0 {
		return x
	}
	s, out := g.apply(rowsOf(x), x.cols, x)
	mask := g.mask(rate)
	s.forward = func() {
		dst, src := g.overwrite(out, x)
		g.dev.Dropout(dst, src, mask())
	}
	s.backward = func() {
		d := out.gradient().Buffer
		g.dev.Dropout(d, d, mask())
		g.pass(x, out, true)
	}
	return out
}

// Concat returns tensors with the same rows side by side.
func (g *Graph) Concat(parts ...*Tensor) *Tensor {
	starts, cols := make([]int, len(parts)), 0
	for i, x := range parts {
		starts[i], cols = cols, cols+x.cols
	}
	s, out := g.apply(rowsOf(parts[0]), cols, parts...)
	s.forward = func() {
		dst := g.fill(out, parts[0].rows)
		for i, x := range parts {
			g.dev.Paste(dst, x.matrix(), starts[i])
		}
	}
	s.backward = func() {
		for i, x := range parts {
			if x.needsGrad {
				g.dev.PasteBack(g.sum(x), out.gradient(), starts[i])
			}
		}
	}
	return out
}
