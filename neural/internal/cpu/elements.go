package cpu

import (
	"math"
	"slices"

	"github.com/logictool/logictool/neural/internal/device"
	"github.com/logictool/logictool/neural/internal/kernel"
)

func (c *cpu) Zero(dst device.Buffer) {
	d := floats(dst)
	c.runs(len(d), taskFloats, func(i, j int) { clear(d[i:j]) })
}

func (c *cpu) Copy(dst, src device.Buffer) {
	d, s := floats(dst), floats(src)
	c.runs(len(s), taskFloats, func(i, j int) { copy(d[i:j], s[i:j]) })
}

func (c *cpu) Add(dst, a, b device.Buffer) {
	d, x, y := floats(dst), floats(a), floats(b)
	c.runs(len(d), taskFloats, func(i, j int) {
		if &d[0] != &x[0] {
			copy(d[i:j], x[i:j])
		}
		c.k.Axpy(row(d[i:j]), row(y[i:j]), 1)
	})
}

func (c *cpu) Activate(dst, src device.Buffer, f device.Activation) {
	d, s := floats(dst), floats(src)
	c.runs(len(s), taskFloats, func(i, j int) {
		switch f {
		case device.GELU:
			c.k.GELU(d[i:j], s[i:j])
		case device.Tanh:
			for ; i < j; i++ {
				d[i] = float32(math.Tanh(float64(s[i])))
			}
		case device.ReLU:
			for ; i < j; i++ {
				d[i] = max(s[i], 0)
			}
		}
	})
}

func (c *cpu) ActivateBack(grad, src device.Buffer, f device.Activation) {
	d, s := floats(grad), floats(src)
	c.runs(len(s), taskFloats, func(i, j int) {
		switch f {
		case device.GELU:
			c.k.GELUBack(d[i:j], s[i:j])
		case device.Tanh:
			for ; i < j; i++ {
				y := math.Tanh(float64(s[i]))
				d[i] *= float32(1 - y*y)
			}
		case device.ReLU:
			for ; i < j; i++ {
				if s[i] <= 0 {
					d[i] = 0
				}
			}
		}
	})
}

func (c *cpu) GeGLU(dst, src device.Matrix) {
	d, s, n := matrix(dst), matrix(src), dst.Cols
	c.runs(d.Rows, taskRows(n), func(i, j int) {
		for ; i < j; i++ {
			out := d.Row(i)
			c.k.GELU(out, s.Row(i)[:n])
			for k, gate := range s.Row(i)[n:][:len(out)] {
				out[k] *= gate
			}
		}
	})
}

func (c *cpu) GeGLUBack(dSrc, dDst, src device.Matrix) {
	grad, dOut, s, n, size := matrix(dSrc), matrix(dDst), matrix(src), dDst.Cols, taskRows(dDst.Cols)
	c.each(ceilDiv(s.Rows, size), func(w *worker, task int) {
		both := w.scratch(slotGradient, 1, 2*n)
		dInput, dGate := both.Data[:n], both.Data[n:][:n]
		for i := task * size; i < min(s.Rows, (task+1)*size); i++ {
			input, gate := s.Row(i)[:n], s.Row(i)[n:][:n]
			c.k.GELU(dGate, input)
			for k, d := range dOut.Row(i)[:n] {
				dInput[k], dGate[k] = d*gate[k], d*dGate[k]
			}
			c.k.GELUBack(dInput, input)
			c.k.Axpy(row(grad.Row(i)), both, 1)
		}
	})
}

func (c *cpu) Dropout(dst, src device.Buffer, m device.Mask) {
	d, s := floats(dst), floats(src)
	c.runs(len(s), taskFloats, func(i, j int) { c.k.Dropout(d[i:j], s[i:j], kernel.Mask(m), i) })
}

func (c *cpu) SumSquares(all ...device.Buffer) (total float64) {
	for _, src := range all {
		total += c.sumSquares(floats(src))
	}
	return total
}

func (c *cpu) sumSquares(s []float32) float64 {
	tasks := ceilDiv(len(s), taskFloats)
	c.sums = slices.Grow(c.sums[:0], tasks)[:tasks]
	c.runs(len(s), taskFloats, func(i, j int) { c.sums[i/taskFloats] = c.k.SumSquares(s[i:j]) })
	var total float64
	for _, sum := range c.sums {
		total += sum
	}
	return total
}

func (c *cpu) Optimize(all []device.Parameter, u device.Update) {
	for _, p := range all {
		w, g, m, v := floats(p.Weight), floats(p.Grad), floats(p.Mean), floats(p.Square)
		c.runs(len(w), taskFloats, func(i, j int) { c.k.AdamW(w[i:j], g[i:j], m[i:j], v[i:j], kernel.Update(u.For(p))) })
	}
}
