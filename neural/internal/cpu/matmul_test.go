package cpu

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/logictool/logictool/neural/internal/device"
	"github.com/logictool/logictool/neural/internal/kernel"
)

func random(dev device.Device, r *rand.Rand, rows, cols int, transposed bool) device.Matrix {
	if transposed {
		rows, cols = cols, rows
	}
	m := device.Matrix{Buffer: dev.Alloc(rows * cols), Rows: rows, Cols: cols}
	data := floats(m.Buffer)
	for i := range data {
		data[i] = float32(r.IntN(17) - 8) // exact in bfloat16, and so are the sums in float32
	}
	return m
}

func TestMatMul(t *testing.T) {
	sizes := []int{1, 5, 16, 64, 97, 200, 401, 800}
	for _, set := range kernel.Sets() {
		r := rand.New(rand.NewPCG(3, 4))
		for range 60 {
			dev := With(set, 1+r.IntN(3))
			m, n, k := sizes[r.IntN(6)], sizes[r.IntN(8)], sizes[r.IntN(8)]
			p := device.Product{TransA: r.IntN(2) == 0, TransB: r.IntN(2) == 0, Accumulate: r.IntN(3) == 0}
			p.A, p.B, p.C = random(dev, r, m, k, p.TransA), random(dev, r, k, n, p.TransB), random(dev, r, m, n, false)
			if r.IntN(2) == 0 && dev.Supports(device.BFloat16) {
				p.Factors = device.BFloat16
			}
			want := make([]float32, m*n)
			if p.Accumulate {
				dev.Read(want, p.C.Buffer)
			} else if r.IntN(2) == 0 {
				p.Bias = random(dev, r, 1, n, false).Buffer
				for i := range m {
					dev.Read(want[i*n:][:n], p.Bias)
				}
			}
			dev.MatMul(p)
			at := func(x device.Matrix, i, j int, transposed bool) float32 {
				if transposed {
					i, j = j, i
				}
				return floats(x.Buffer)[i*x.Cols+j]
			}
			for place := r.IntN(2); place < m*n; place += 1 + m*n/300 {
				i, j := place/n, place%n
				for l := range k {
					want[place] += at(p.A, i, l, p.TransA) * at(p.B, l, j, p.TransB)
				}
				if got := at(p.C, i, j, false); got != want[place] {
					t.Fatalf("%v, %d×%d×%d, %v %v %v: C[%d,%d] is %v, want %v", dev, m, n, k, p.TransA, p.TransB, p.Factors, i, j, got, want[place])
				}
			}
		}
	}
}

// TestTasksCoverLargeBuffers runs the kernels that are cut into tasks on more than one task's worth.
func TestTasksCoverLargeBuffers(t *testing.T) {
	const rows, cols = 3*taskFloats/48 + 5, 48
	dev, r := With(kernel.Sets()[0], 3), rand.New(rand.NewPCG(5, 6))
	x, y := random(dev, r, rows, cols, false), random(dev, r, rows, cols, false)
	var squares float64
	columns := make([]float32, cols)
	for i, v := range floats(x.Buffer) {
		v += floats(y.Buffer)[i]
		squares += float64(v * v)
		columns[i%cols] += v
	}
	sum, got := random(dev, r, rows, cols, false), dev.Alloc(cols)
	dev.Add(sum.Buffer, x.Buffer, y.Buffer)
	dev.SumRows(got, sum)
	if s := dev.SumSquares(sum.Buffer); s != squares || fmt.Sprint(floats(got)) != fmt.Sprint(columns) {
		t.Errorf("squares %v and columns %v, want %v and %v", s, floats(got), squares, columns)
	}

	gain, stats, dGain, dBias := random(dev, r, 1, cols, false).Buffer, dev.Alloc(2*rows), dev.Alloc(cols), dev.Alloc(cols)
	dev.Norm(y, x, gain, gain, stats, 1e-5)
	dev.NormBack(y, sum, x, gain, stats, dGain, dBias)
	if last := floats(stats)[2*rows-1]; math.Abs(1/float64(last)-5) > 2 || fmt.Sprint(floats(dBias)) != fmt.Sprint(columns) {
		t.Errorf("last inverse deviation %v, and gradient of the bias %v, want %v", last, floats(dBias), columns)
	}
}

// peak returns the operations a second of all cores on a product whose operands
// never leave the first-level cache, and whose sums are long.
func peak(c *cpu, factors device.Element) float64 {
	const rows, depth = 6000, 2048
	best, width := 0.0, c.k.TileWidth()
	for range 30 {
		start := time.Now()
		c.each(len(c.workers), func(w *worker, _ int) {
			repeated := func(slot, rows, cols int) kernel.Matrix {
				m := w.scratch(slot, 1, cols)
				m.Clear()
				m.Rows, m.Stride = rows, 0
				return m
			}
			p := kernel.Product{C: repeated(0, rows, width), A: repeated(1, rows, depth), B: repeated(2, depth, width), Pairs: factors == device.BFloat16}
			if factors == device.Int16 {
				units := repeated(3, 1, rows).Data
				c.k.MultiplyIntegers(p.C, p.Init, kernel.Integers{Words: p.A, Units: units}, kernel.Integers{Words: p.B, Units: units})
			} else {
				c.k.Multiply(&p)
			}
		})
		best = max(best, 2*rows*depth*float64(width*len(c.workers))/time.Since(start).Seconds())
	}
	if factors != device.Float32 {
		return 2 * best
	}
	return best
}

// BenchmarkMatMul times the three products of a feed-forward layer of roberta-base.
func BenchmarkMatMul(b *testing.B) {
	const tokens, narrow, wide = 1920, 768, 3072
	dev, err := New()
	if err != nil {
		b.Fatal(err)
	}
	r := rand.New(rand.NewPCG(1, 1))
	x, w, y := random(dev, r, tokens, narrow, false), random(dev, r, wide, narrow, false), random(dev, r, tokens, wide, false)
	for _, factors := range []device.Element{device.Float32, device.BFloat16, device.Int16} {
		if !dev.Supports(factors) {
			continue
		}
		most := peak(dev.(*cpu), factors)
		for i, p := range []device.Product{{C: y, A: x, B: w, TransB: true}, {C: x, A: y, B: w}, {C: w, A: y, B: x, TransA: true}} {
			p.Factors, p.C = factors, random(dev, r, p.C.Rows, p.C.Cols, false)
			b.Run(fmt.Sprint(factors, "/", []string{"forward", "input", "weight"}[i]), func(b *testing.B) {
				for b.Loop() {
					dev.MatMul(p)
				}
				speed := 2 * tokens * narrow * wide * float64(b.N) / b.Elapsed().Seconds()
				b.ReportMetric(speed/1e9, "GFLOP/s")
				b.ReportMetric(100*speed/most, "%peak")
			})
		}
	}
}
