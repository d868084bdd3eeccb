package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// A trial makes the same random operands for each set, and collects the results.
type trial struct {
	*rand.Rand
	Set
	results [][]float32
}

// floats returns random floats between two guards, which count as results so
// that a write out of bounds shows.
func (t *trial) floats(n int) []float32 {
	all := make([]float32, n+2*Block)
	for i := range all {
		all[i] = float32(t.NormFloat64())
	}
	t.results = append(t.results, all)
	return all[Block:][:n:n]
}

func (t *trial) matrix(rows, cols int) Matrix {
	stride := cols + t.IntN(5)
	return Matrix{t.floats((rows-1)*stride + cols), rows, cols, stride}
}

// size is odd half of the time, and otherwise one that the assembly takes whole.
func (t *trial) size() int {
	if t.IntN(2) == 0 {
		return Block * (1 + t.IntN(7))
	}
	return 1 + t.IntN(110)
}

func (t *trial) product(pairs bool) {
	m, n, k := 1+t.IntN(20), t.size(), 1+t.IntN(40)
	p := Product{C: t.matrix(m, n), B: t.matrix(k, n), TransA: t.IntN(2) == 0, Pairs: pairs}
	if p.A = t.matrix(m, k); p.TransA {
		p.A = t.matrix(k, m)
	}
	for _, operand := range [][]float32{p.A.Data, p.B.Data} {
		for i := 0; pairs && i < len(operand); i++ {
			operand[i] = pair(float32(t.NormFloat64()), operand[i])
		}
	}
	p.Init = []Matrix{{}, p.C, {Data: t.floats(n)}, t.matrix(m, n)}[t.IntN(4)]
	t.Multiply(&p)
}

// integers rounds both factors, and multiplies them. A last digit may round either way, so only the product is compared.
func (t *trial) integers(n, k int) {
	m, words := 1+t.IntN(20), (k+1)/2
	a := Integers{Dense(make([]float32, m*words), m, words), t.floats(m)}
	b := Integers{Dense(make([]float32, words*n), words, n), t.floats(n)}
	t.RoundRows(a, t.matrix(m, k))
	t.RoundColumns(b, t.matrix(k, n))
	c := t.matrix(m, n)
	t.MultiplyIntegers(c, []Matrix{{}, c, {Data: t.floats(n)}, t.matrix(m, n)}[t.IntN(4)], a, b)
}

var trials = map[string]struct {
	tolerance float64
	run       func(t *trial, rows, cols int)
}{
	"Multiply":          {2e-5, func(t *trial, _, _ int) { t.product(false) }},
	"Multiply pairs":    {2e-5, func(t *trial, _, _ int) { t.product(t.Name == "go" || t.BF16) }},
	"Multiply integers": {3e-3, func(t *trial, r, c int) { t.integers(r, c) }},
	"PairColumns":       {0, func(t *trial, r, c int) { t.PairColumns(t.matrix(r, (c+1)/2), t.matrix(r, c)) }},
	"PairRows":          {0, func(t *trial, r, c int) { t.PairRows(t.matrix((r+1)/2, c), t.matrix(r, c)) }},
	"Transpose":         {0, func(t *trial, r, c int) { t.Transpose(t.matrix(c, r), t.matrix(r, c)) }},
	"Scale":             {0, func(t *trial, r, c int) { t.Scale(t.matrix(r, c), t.matrix(r, c), 0.3) }},
	"Axpy":              {1e-6, func(t *trial, r, c int) { t.Axpy(t.matrix(r, c), t.matrix(r, c), 0.3) }},
	"Axpy to a row":     {1e-5, func(t *trial, r, c int) { t.Axpy(Matrix{Data: t.floats(c)}, t.matrix(r, c), 1) }},
	"SoftmaxBack":       {5e-5, func(t *trial, r, c int) { t.SoftmaxBack(t.floats(r*c), t.floats(r*c), c) }},
	"Dropout":           {0, func(t *trial, _, c int) { t.Dropout(t.floats(c), t.floats(c), Mask{t.Uint32(), 0.3}, t.IntN(99)) }},
	"SumSquares": {1e-6, func(t *trial, r, c int) {
		t.floats(1)[0] = float32(t.SumSquares(t.floats(r * c)))
	}},
	"Softmax": {2e-6, func(t *trial, r, c int) {
		p := t.wide(r * c)
		p[t.IntN(len(p))] = -1e30
		t.Softmax(p, c)
	}},
	"GELU":     {2e-6, func(t *trial, _, c int) { t.GELU(t.floats(c), t.wide(c)) }},
	"GELUBack": {2e-6, func(t *trial, _, c int) { t.GELUBack(t.floats(c), t.wide(c)) }},
	"Norm": {1e-5, func(t *trial, r, c int) {
		t.Norm(t.floats(r*c), t.floats(r*c), t.floats(c), t.floats(c), t.floats(2*r), 1e-5)
	}},
	"NormBack": {1e-4, func(t *trial, r, c int) {
		t.NormBack(t.floats(r*c), t.floats(r*c), t.floats(r*c), t.floats(c), t.floats(2*r), t.floats(c), t.floats(c))
	}},
	"AdamW": {1e-6, func(t *trial, _, c int) {
		square := t.floats(c)
		for i := range square {
			square[i] *= square[i]
		}
		t.AdamW(t.floats(c), t.floats(c), t.floats(c), square, Update{0.9, 0.1, 0.98, 0.02, 0.01, 1e-3, 0.99})
	}},
}

// wide returns floats that reach far into the tails of exp and Φ.
func (t *trial) wide(n int) []float32 {
	x := t.floats(n)
	for i := range x {
		x[i] *= x[i] * x[i]
	}
	return x
}

func TestAssemblyMatchesGo(t *testing.T) {
	for _, set := range native() {
		for name, tr := range trials {
			if name == "Multiply pairs" && !set.BF16 {
				continue
			}
			t.Run(set.Name+"/"+name, func(t *testing.T) {
				for seed := range uint64(150) {
					results := func(s Set) []float32 {
						x := &trial{Rand: rand.New(rand.NewPCG(seed, 1)), Set: s}
						tr.run(x, x.size()/2+1, x.size())
						return slices.Concat(x.results...)
					}
					got, want := results(set), results(Set{Name: "go"})
					for i := range want {
						same := math.Float32bits(got[i]) == math.Float32bits(want[i])
						if !same && !(math.Abs(float64(got[i]-want[i])) <= tr.tolerance*max(1, math.Abs(float64(want[i])))) {
							t.Fatalf("seed %d: float %d is %v, want %v", seed, i, got[i], want[i])
						}
					}
				}
			})
		}
	}
}

func TestDropoutIsFair(t *testing.T) {
	const n = 1 << 16
	ones := slices.Repeat([]float32{1}, n)
	a, b := make([]float32, n), make([]float32, n)
	Sets()[0].Dropout(a, ones, Mask{Key: 1, Rate: 0.25}, 0)
	Sets()[0].Dropout(b, ones, Mask{Key: 2, Rate: 0.25}, 0)
	var mean, acrossKeys, acrossPlaces float64
	for i := range n {
		mean += float64(a[i]) / n
		acrossKeys += float64(a[i]*b[i]) / n
		acrossPlaces += float64(a[i]*a[(i+1)%n]) / n
	}
	for _, x := range []float64{mean, acrossKeys, acrossPlaces} {
		if math.Abs(x-1) > 0.015 {
			t.Errorf("means %.3f, %.3f, %.3f; independent masks give 1", mean, acrossKeys, acrossPlaces)
		}
	}
}

func TestBestObeysTheEnvironment(t *testing.T) {
	t.Setenv("LOGICTOOL_KERNELS", "go")
	if s, err := Best(); err != nil || s.asm != nil {
		t.Errorf("got %q, %v; want plain Go", s.Name, err)
	}
	t.Setenv("LOGICTOOL_KERNELS", "mmx")
	if _, err := Best(); err == nil {
		t.Error("an unknown set was accepted")
	}
}
