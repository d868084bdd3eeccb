package cpu

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/logictool/logictool/neural/internal/device"
	"github.com/logictool/logictool/neural/internal/kernel"
)

// uneven returns a factor with a vector for each of n rows or columns of the product, and their lengths, which
// differ a billion times. The first is 0, the second has one number alone, and the third is all the same.
func uneven(dev device.Device, r *rand.Rand, n, depth int, transposed bool) (device.Matrix, []float64) {
	m, lengths := random(dev, r, n, depth, transposed), make([]float64, n)
	for i := range n {
		size := math.Pow(10, 3-9*r.Float64())
		for k := range depth {
			x, at := size*r.NormFloat64(), i*depth+k
			switch {
			case i == 0, i == 1 && k > 0:
				x = 0
			case i == 2:
				x = size
			}
			if transposed {
				at = k*n + i
			}
			floats(m.Buffer)[at], lengths[i] = float32(x), math.Hypot(lengths[i], x)
		}
	}
	return m, lengths
}

func TestIntegersKeepThreeDigitsAtAnyScale(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	for i := range 8 {
		dev, m, n, depth := With(kernel.Sets()[0], 1+i%3), 128+r.IntN(20), 128+r.IntN(200), 128+r.IntN(900)
		p := device.Product{TransA: i&1 > 0, TransB: i&2 > 0, Accumulate: i&4 > 0, C: random(dev, r, m, n, false)}
		var rows, columns []float64
		p.A, rows = uneven(dev, r, m, depth, p.TransA)
		p.B, columns = uneven(dev, r, n, depth, !p.TransB)
		if !p.Accumulate && i < 2 {
			p.Bias = random(dev, r, 1, n, false).Buffer
		}
		c := floats(p.C.Buffer)
		before := slices.Clone(c)
		dev.MatMul(p)
		want := slices.Clone(c)
		copy(c, before)
		p.Factors = device.Int16
		dev.MatMul(p)
		if slices.Equal(c, want) {
			t.Fatal("nothing was rounded")
		}
		for at, got := range c {
			// Each number is at most half a unit out, which is √768 / 2 in a length of 32,000, for each factor.
			allowed := 9e-4*rows[at/n]*columns[at%n] + 2e-5*math.Abs(float64(want[at]))
			if !(math.Abs(float64(got-want[at])) <= allowed) {
				t.Fatalf("product %d: C[%d,%d] is %v, want %v", i, at/n, at%n, got, want[at])
			}
		}
	}
}

func TestIntegersPassOnWhatIsNotFinite(t *testing.T) {
	const n = 128
	dev, r := With(kernel.Sets()[0], 1), rand.New(rand.NewPCG(9, 10))
	p := device.Product{C: random(dev, r, n, n, false), A: random(dev, r, n, n, false), B: random(dev, r, n, n, false), Factors: device.Int16}
	floats(p.A.Buffer)[n], floats(p.B.Buffer)[2] = float32(math.NaN()), float32(math.Inf(1))
	dev.MatMul(p)
	for at, x := range floats(p.C.Buffer) {
		if finite := x-x == 0; finite == (at/n == 1 || at%n == 2) {
			t.Fatalf("C[%d,%d] is %v", at/n, at%n, x)
		}
	}
}
