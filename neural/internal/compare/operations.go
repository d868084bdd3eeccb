package compare

import (
	"math"

	"github.com/logictool/logictool/neural/internal/device"
)

// shapes has rows and columns below, at and beyond a vector, a warp and a block.
var shapes = [][2]int{{1, 1}, {7, 5}, {9, 128}, {131, 33}, {3, 1030}}

func eachShape(calls func(r *rig, rows, cols int)) func(*rig) {
	return func(r *rig) {
		for _, s := range shapes {
			calls(r, s[0], s[1])
		}
	}
}

var dropout = device.Mask{Key: 0x9e3779b9, Rate: 0.3}

// Operations returns a check for every operation of a device.
func Operations() []Check {
	return append([]Check{
		operation("copies and sums", device.Float32, eachShape(copiesAndSums)),
		operation("products in float32", device.Float32, products),
		operation("products in tf32", device.TF32, products),
		operation("products in bfloat16", device.BFloat16, products),
		operation("what follows a product or a copy", device.Float32, afterProducts),
		operation("embedding and pooling", device.Float32, eachShape(mixes)),
		operation("concatenation", device.Float32, eachShape(pastes)),
		operation("layer norm", device.Float32, eachShape(norms)),
		operation("activations and dropout", device.Float32, eachShape(activations)),
		operation("gates", device.Float32, eachShape(gates)),
		operation("losses", device.Float32, losses),
		operation("gradient norm and AdamW", device.Float32, updates),
	}, attentionChecks()...)
}

func copiesAndSums(r *rig, rows, cols int) {
	a, b := r.matrix(rows, cols), r.gradient(rows, cols)
	r.Copy(r.buffer(a.Len), a.Buffer)
	r.Add(r.buffer(a.Len), a.Buffer, b.Buffer)
	r.Add(b.Buffer, b.Buffer, a.Buffer)
	sum := r.gradient(1, cols).Buffer
	r.SumRows(sum, a)
	r.SumRows(sum, b)
	r.Zero(a.Slice(a.Len/3, a.Len/2))
	r.Write(a.Slice(a.Len/2, 1), []float32{7})
}

func products(r *rig) {
	factor := func(rows, cols int, transposed bool) device.Matrix {
		if transposed {
			return r.matrix(cols, rows)
		}
		return r.matrix(rows, cols)
	}
	for _, size := range [][3]int{{5, 1, 7}, {33, 19, 70}, {16, 64, 8}} {
		m, n, k := size[0], size[1], size[2]
		for form := range 12 {
			p := device.Product{C: r.gradient(m, n), TransA: form&1 > 0, TransB: form&2 > 0, Accumulate: form&4 > 0, Factors: r.factors}
			if p.A, p.B = factor(m, k, p.TransA), factor(k, n, p.TransB); form&8 > 0 {
				p.Bias = r.buffer(n)
			}
			r.MatMul(p)
		}
	}
}

// afterProducts tries every pair of operations after a product or a copy, since a device may fuse some.
func afterProducts(r *rig) {
	const rows, cols, depth = 5, 7, 3
	followers := []func(c, other device.Buffer){
		func(c, _ device.Buffer) { r.Dropout(c, c, device.Mask{Key: r.random.Uint32(), Rate: 0.3}) },
		func(c, other device.Buffer) { r.Dropout(other, c, dropout) },
		func(c, other device.Buffer) { r.Add(c, c, other) },
		func(c, other device.Buffer) { r.Add(other, other, c) },
		func(c, _ device.Buffer) { r.Add(c, c, c) },
		func(c, _ device.Buffer) { r.Activate(c, c, device.GELU) },
		func(c, other device.Buffer) { r.Activate(other, c, device.GELU) },
		func(_, other device.Buffer) { r.Zero(other) },
	}
	p := device.Product{A: r.matrix(rows, depth), B: r.matrix(depth, cols), Bias: r.buffer(cols)}
	for _, copied := range []bool{false, true} {
		for _, first := range followers {
			for _, second := range followers {
				other := r.buffer(rows * cols)
				if p.C = r.matrix(rows, cols); copied {
					r.Copy(p.C.Buffer, other)
				} else {
					r.MatMul(p)
				}
				first(p.C.Buffer, other)
				second(p.C.Buffer, other)
			}
		}
	}
}

func mixes(r *rig, rows, cols int) {
	var m device.Sparse
	for i := range 40 {
		m.Pick(i % 8 / 7 * r.random.IntN(rows)) // mostly the same row
	}
	m.Mean(device.Span{Start: rows / 3, Len: rows - rows/3})
	m.Rows = append(m.Rows, device.SparseRow{})
	for _, m := range []*device.Sparse{&m, {Rows: m.Rows[36:]}} {
		r.Mix(r.matrix(len(m.Rows), cols), r.matrix(rows, cols), m)
		r.MixBack(r.gradient(rows, cols), r.matrix(len(m.Rows), cols), m)
	}
}

func pastes(r *rig, rows, cols int) {
	for _, col := range []int{0, 3} {
		r.Paste(r.matrix(rows, cols+4), r.matrix(rows, cols), col)
		r.PasteBack(r.gradient(rows, cols), r.matrix(rows, cols+4), col)
	}
}

func norms(r *rig, rows, cols int) {
	cols += 4 * (1 / cols) // a row of one number has no variance
	src, gain, stats := r.matrix(rows, cols), r.buffer(cols), r.buffer(2*rows)
	r.Norm(r.matrix(rows, cols), src, gain, r.buffer(cols), stats, 1e-5)
	r.NormBack(r.gradient(rows, cols), r.matrix(rows, cols), src, gain, stats, r.gradient(1, cols).Buffer, r.gradient(1, cols).Buffer)
}

func activations(r *rig, rows, cols int) {
	n := rows * cols
	for _, f := range []device.Activation{device.GELU, device.Tanh, device.ReLU} {
		src := r.numbers(n, func(x float64) float64 { return 2 * x })
		r.Activate(r.buffer(n), src, f)
		r.ActivateBack(r.buffer(n), src, f)
		r.Activate(src, src, f)
	}
	src := r.buffer(n)
	r.Dropout(r.buffer(n), src, dropout)
	r.Dropout(src, src, dropout)
}

func gates(r *rig, rows, cols int) {
	halves := r.matrix(rows, 2*cols)
	r.GeGLU(r.matrix(rows, cols), halves)
	r.GeGLUBack(r.gradient(rows, 2*cols), r.matrix(rows, cols), halves)

	src, ofRows := r.matrix(rows, cols), r.buffer(rows)
	r.Gate(r.matrix(rows, cols), src, ofRows)
	r.GateBack(r.gradient(rows, cols), r.gradient(rows, 1).Buffer, r.matrix(rows, cols), src, ofRows)
}

// randomLoss has terms of every formula, with logits that recur.
func randomLoss(r *rig, terms, logits, totals int) *device.Loss {
	var l device.Loss
	for i := range terms {
		t, n := device.Term{Formula: device.Formula(i % 4), Total: int32(i % totals), Target: r.random.Float64(), Weight: r.random.Float64()}, 1
		switch t.Formula {
		case device.Choice:
			n = 2 + r.random.IntN(4)
			t.Target = float64(r.random.IntN(n))
		case device.Violation:
			n = 1 + r.random.IntN(4)
		}
		l.Add(t)
		for range n {
			l.Over(0, device.Literal{Logit: r.random.Int32N(int32(logits)), Negated: r.random.IntN(3) == 0})
		}
	}
	return &l
}

func losses(r *rig) {
	for _, c := range []struct {
		terms, logits int
		spread        float64
	}{{1, 3, 1}, {301, 270, 2}, {40, 9, 100}} {
		logits := r.numbers(c.logits, func(x float64) float64 { return c.spread * x })
		r.Differentiate(r.buffer(c.logits), r.gradient(1, 5).Buffer, logits, randomLoss(r, c.terms, c.logits, 3))
	}
}

func updates(r *rig) {
	var all []device.Parameter
	var grads []device.Buffer
	for i, n := range []int{1, 20011, 1027} {
		p := device.Parameter{Weight: r.buffer(n), Grad: r.buffer(n), Mean: r.gradient(1, n).Buffer, Square: r.numbers(n, math.Exp), Decay: i > 1}
		all, grads = append(all, p), append(grads, p.Grad)
		r.Write(r.buffer(1), []float32{float32(r.SumSquares(grads...))})
	}
	r.Optimize(all, device.Update{Keep1: 0.9, Take1: 0.05, Keep2: 0.99, Take2: 0.0025, Rate: 0.3, Epsilon: 0.01, Shrink: 0.97})
}
