package cuda

import "github.com/logictool/logictool/neural/internal/device"

// A gemm is C = op(A)·op(B), or with keep C += op(A)·op(B), in cuBLAS's terms: matrices are
// stored by columns, ld apart, and op(A) is m × k. C is float32, and so are its sums.
type gemm struct {
	transA, transB bool
	m, n, k        int
	a, b, c        address
	lda, ldb, ldc  int
	keep           bool
	factors        device.Element // A and B hold BFloat16, or else Float32, which cuBLAS rounds if this is TF32
}

func (d *GPU) MatMul(p device.Product) {
	d.begin()
	defer d.end()
	if p.C.Len == 0 {
		return
	}
	// To cuBLAS each of our matrices is its transpose, so it computes Cᵀ = Bᵀ·Aᵀ.
	g := gemm{
		transA: p.TransB, transB: p.TransA, m: p.C.Cols, n: p.C.Rows, k: p.A.Cols,
		lda: p.B.Cols, ldb: p.A.Cols, ldc: p.C.Cols, factors: p.Factors,
	}
	if p.TransA {
		g.k = p.A.Rows
	}
	if p.Factors == device.BFloat16 {
		g.a, g.b = d.rounded(p.B.Buffer), d.rounded(p.A.Buffer)
	} else {
		g.a, g.b = d.in(p.B.Buffer), d.in(p.A.Buffer)
	}
	g.c, g.keep = d.sum(p.C.Buffer)
	if g.keep = g.keep && p.Accumulate; g.k > 0 {
		d.retry(func(v driver) error { return v.multiply(g) })
	} else if !g.keep {
		d.hold(p.C.Buffer).zeros = span(p.C.Buffer)
	}
	if p.Bias.Exists() && !p.Accumulate {
		d.deferred = &pointwise{dst: p.C.Buffer, src: p.C.Buffer, bias: p.Bias}
	}
}
