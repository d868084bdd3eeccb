// Package compare holds a device to the CPU: every operation, forward and backward and
// at odd sizes, and then whole training steps. The command doctor runs it on a user's
// card, and the tests on a stand-in for one.
package compare

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/logictool/logictool/neural/internal/device"
)

// A Check is one comparison.
type Check struct {
	Name      string
	Tolerance float64
	// Run returns the largest difference, as a share of the size of the numbers.
	Run func(dev, cpu device.Device) (float64, error)
}

// tolerance is some five to ten times the largest difference that the stand-in shows in one
// operation, when the factors of its products are rounded to e.
func tolerance(e device.Element) float64 {
	return [...]float64{device.Float32: 2e-5, device.TF32: 1e-2, device.BFloat16: 6e-2}[e]
}

// A rig makes the same random buffers on any device, and remembers them.
type rig struct {
	device.Device
	random  *rand.Rand
	buffers []device.Buffer // with their margins

	factors device.Element // of products; the CPU stays in Float32
	fresh   bool           // gradients start at zero, and otherwise at random
	copies  bool           // every buffer has been a factor in BFloat16 before
}

// margin is how many NaNs lie on each side of a buffer, to show reads and writes beyond it.
const margin = 64

// numbers returns a buffer of f(x), for x drawn from the normal distribution.
func (r *rig) numbers(n int, f func(x float64) float64) device.Buffer {
	values, whole := slices.Repeat([]float32{float32(math.NaN())}, n+2*margin), r.Alloc(n+2*margin)
	for i := range n {
		values[margin+i] = float32(f(r.random.NormFloat64()))
	}
	if r.Write(whole, values); r.copies {
		r.asFactor(whole.Slice(margin, n))
	}
	r.buffers = append(r.buffers, whole)
	return whole.Slice(margin, n)
}

func (r *rig) buffer(n int) device.Buffer { return r.numbers(n, func(x float64) float64 { return x }) }

func (r *rig) matrix(rows, cols int) device.Matrix {
	return device.Matrix{Buffer: r.buffer(rows * cols), Rows: rows, Cols: cols}
}

func (r *rig) gradient(rows, cols int) device.Matrix {
	m := r.matrix(rows, cols)
	if r.fresh {
		r.Zero(m.Buffer)
	}
	return m
}

func read(dev device.Device, b device.Buffer) []float32 {
	values := make([]float32, b.Len)
	dev.Read(values, b)
	return values
}

// asFactor returns b as a product in BFloat16 sees it.
func (r *rig) asFactor(b device.Buffer) device.Buffer {
	row := func(b device.Buffer) device.Matrix { return device.Matrix{Buffer: b, Rows: 1, Cols: b.Len} }
	one, seen := r.Alloc(1), r.Alloc(b.Len)
	r.Write(one, []float32{1})
	r.MatMul(device.Product{C: row(seen), A: row(one), B: row(b), Factors: device.BFloat16})
	return seen
}

// difference returns the largest one, as a share of the largest number wanted.
func difference(got, want []float32) float64 {
	worst, size := 0.0, 1e-3
	for i, w := range want {
		g := got[i]
		bothNaN, bothPadded := g != g && w != w, max(g, w) < device.Padded/10
		if !bothNaN && !bothPadded {
			worst, size = max(worst, math.Abs(float64(g-w))), max(size, math.Abs(float64(w))) // max keeps a NaN
		}
	}
	return worst / size
}

// operation makes a check of some calls. They run twice, because a device may treat zeros and factors in ways of its own.
func operation(name string, factors device.Element, calls func(*rig)) Check {
	return Check{name, tolerance(factors), func(dev, cpu device.Device) (worst float64, _ error) {
		for _, second := range []bool{false, true} {
			got := &rig{Device: dev, random: rand.New(rand.NewPCG(1, 2)), factors: factors, fresh: second, copies: second}
			want := &rig{Device: cpu, random: rand.New(rand.NewPCG(1, 2)), fresh: second}
			calls(got)
			calls(want)
			for i, whole := range got.buffers {
				values := read(dev, whole)
				worst = max(worst, difference(values, read(cpu, want.buffers[i])))
				if !got.copies {
					continue
				}
				n := whole.Len - 2*margin
				if off := difference(read(dev, got.asFactor(whole.Slice(margin, n))), values[margin:][:n]); off > 1.0/256 && dev.Err() == nil {
					return off, fmt.Errorf("a product in bfloat16 does not see what buffer %d holds", i)
				}
			}
		}
		return worst, dev.Err()
	}}
}
