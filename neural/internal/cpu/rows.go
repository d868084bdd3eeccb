package cpu

import (
	"math"
	"slices"

	"github.com/logictool/logictool/neural/internal/device"
	"github.com/logictool/logictool/neural/internal/kernel"
)

// partials returns a row of zeros for each task over the rows of m. Summing
// them in order afterwards keeps the result apart from the timing.
func (c *cpu) partials(m device.Matrix, cols int) kernel.Matrix {
	tasks := ceilDiv(m.Rows, taskRows(m.Cols))
	c.partial = slices.Grow(c.partial[:0], tasks*cols)[:tasks*cols]
	clear(c.partial)
	return kernel.Dense(c.partial, tasks, cols)
}

func (c *cpu) sumRows(dst []float32, src kernel.Matrix) { c.k.Axpy(kernel.Matrix{Data: dst}, src, 1) }

func (c *cpu) SumRows(dst device.Buffer, src device.Matrix) {
	s, size, sums := matrix(src), taskRows(src.Cols), c.partials(src, src.Cols)
	c.runs(s.Rows, size, func(i, j int) { c.sumRows(sums.Row(i/size), s.Part(i, 0, j-i, s.Cols)) })
	c.sumRows(floats(dst), sums)
}

func (c *cpu) Mix(dst, src device.Matrix, m *device.Sparse) {
	d, s := matrix(dst), matrix(src)
	c.runs(d.Rows, taskRows(d.Cols), func(i, j int) {
		for ; i < j; i++ {
			r := m.Rows[i]
			clear(d.Row(i))
			c.k.Axpy(kernel.Matrix{Data: d.Row(i)}, s.Part(r.Start, 0, r.Len, s.Cols), r.Weight)
		}
	})
}

// MixBack divides the columns among the threads, because rows of dSrc repeat.
func (c *cpu) MixBack(dSrc, dDst device.Matrix, m *device.Sparse) {
	const strip = 256
	s, d := matrix(dSrc), matrix(dDst)
	c.runs(d.Cols, strip, func(from, to int) {
		for i, r := range m.Rows {
			repeated := kernel.Matrix{Data: d.Row(i)[from:to], Rows: r.Len, Cols: to - from}
			c.k.Axpy(s.Part(r.Start, from, r.Len, to-from), repeated, r.Weight)
		}
	})
}

func (c *cpu) Norm(dst, src device.Matrix, gain, bias, stats device.Buffer, epsilon float32) {
	d, s, g, b, st, n := floats(dst.Buffer), floats(src.Buffer), floats(gain), floats(bias), floats(stats), src.Cols
	c.runs(src.Rows, taskRows(n), func(i, j int) { c.k.Norm(d[i*n:], s[i*n:j*n], g, b, st[2*i:], epsilon) })
}

func (c *cpu) NormBack(dSrc, dDst, src device.Matrix, gain, stats, dGain, dBias device.Buffer) {
	dx, dy, x, g, st, n := floats(dSrc.Buffer), floats(dDst.Buffer), floats(src.Buffer), floats(gain), floats(stats), src.Cols
	size, sums := taskRows(n), c.partials(src, 2*n)
	c.runs(src.Rows, size, func(i, j int) {
		sum := sums.Row(i / size)
		c.k.NormBack(dx[i*n:], dy[i*n:], x[i*n:j*n], g, st[2*i:], sum[:n], sum[n:])
	})
	c.sumRows(floats(dGain), sums.Part(0, 0, sums.Rows, n))
	c.sumRows(floats(dBias), sums.Part(0, n, sums.Rows, n))
}

func sigmoid(x float32) float32 { return float32(1 / (1 + math.Exp(-float64(x)))) }

func (c *cpu) Gate(dst, src device.Matrix, gates device.Buffer) {
	d, s, g := matrix(dst), matrix(src), floats(gates)
	c.runs(s.Rows, taskRows(s.Cols), func(i, j int) {
		for ; i < j; i++ {
			c.k.Scale(row(d.Row(i)), row(s.Row(i)), sigmoid(g[i]))
		}
	})
}

func (c *cpu) GateBack(dSrc device.Matrix, dGates device.Buffer, dDst, src device.Matrix, gates device.Buffer) {
	grad, dg, d, s, g := matrix(dSrc), floats(dGates), matrix(dDst), matrix(src), floats(gates)
	c.runs(s.Rows, taskRows(s.Cols), func(i, j int) {
		for ; i < j; i++ {
			open := sigmoid(g[i])
			c.k.Axpy(row(grad.Row(i)), row(d.Row(i)), open)
			dg[i] += open * (1 - open) * dot(d.Row(i), s.Row(i))
		}
	})
}

func (c *cpu) Paste(dst, src device.Matrix, col int) {
	d, s := matrix(dst), matrix(src)
	c.runs(s.Rows, taskRows(s.Cols), func(i, j int) {
		for ; i < j; i++ {
			copy(d.Row(i)[col:], s.Row(i))
		}
	})
}

func (c *cpu) PasteBack(dSrc, dDst device.Matrix, col int) {
	s, d := matrix(dSrc), matrix(dDst)
	c.runs(s.Rows, taskRows(s.Cols), func(i, j int) { c.k.Axpy(s.Part(i, 0, j-i, s.Cols), d.Part(i, col, j-i, s.Cols), 1) })
}
