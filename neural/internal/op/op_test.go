package op

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/logictool/logictool/neural/internal/cpu"
	"github.com/logictool/logictool/neural/internal/device"
	"github.com/logictool/logictool/neural/internal/kernel"
)

// A rig is a graph over random parameters, whose loss is a random weighting of its output.
type rig struct {
	*Graph
	random *rand.Rand
	all    []*Param
	width  int // 16 takes the assembly, and 6 the odd ends
}

func (r *rig) param(rows, cols int, frozen bool) *Tensor {
	p := &Param{Matrix: device.Matrix{Buffer: r.dev.Alloc(rows * cols), Rows: rows, Cols: cols}, Frozen: frozen}
	values := make([]float32, p.Len)
	for i := range values {
		values[i] = float32(r.random.NormFloat64() / 2)
	}
	r.dev.Write(p.Buffer, values)
	r.all = append(r.all, p)
	return r.Param(p)
}

func (r *rig) any(rows, cols int) *Tensor { return r.param(rows, cols, false) }
func (r *rig) input() *Tensor             { return r.any(7, r.width) }

func (r *rig) linear(x *Tensor, cols int, frozen bool) *Tensor {
	return r.Linear(x, r.param(cols, x.cols, frozen), r.param(1, cols, frozen))
}

// sevenRows is two groups.
func sevenRows() *device.Groups {
	var groups device.Groups
	groups.Add(device.Span{Start: 0, Len: 4})
	groups.Add(device.Span{Start: 4, Len: 3})
	return &groups
}

func sevenUnits() *device.Match {
	return &device.Match{Groups: sevenRows(), Heads: 2, Words: 4, Units: []device.Unit{
		{Gates: 0, Words: []uint16{0, 1, 0}}, {Gates: 3, Words: []uint16{2, 3}},
		{Gates: 3, Words: []uint16{0, 1}, Candidate: true}, {Gates: 3, Words: []uint16{0, 3}, Candidate: true},
		{Gates: 0, Words: []uint16{0, 1, 0}},
		{Gates: 3, Words: []uint16{2, 1}, Candidate: true}, {Gates: 3, Words: []uint16{2, 3}, Candidate: true},
	}}
}

var graphs = map[string]func(r *rig) *Tensor{
	"Linear": func(r *rig) *Tensor { return r.linear(r.input(), 2*r.width+1, false) },
	"Add":    func(r *rig) *Tensor { return r.Add(r.input(), r.input()) },
	"Norm":   func(r *rig) *Tensor { return r.Norm(r.input(), r.any(1, r.width), r.any(1, r.width), 1e-5) },
	"GELU":   func(r *rig) *Tensor { return r.Activate(r.input(), device.GELU) },
	"Tanh":   func(r *rig) *Tensor { return r.Activate(r.input(), device.Tanh) },
	"ReLU":   func(r *rig) *Tensor { return r.Activate(r.input(), device.ReLU) },
	"GeGLU":  func(r *rig) *Tensor { return r.GeGLU(r.any(7, 2*r.width)) },
	"Gate":   func(r *rig) *Tensor { return r.Gate(r.input(), r.any(7, 1)) },
	"no biases": func(r *rig) *Tensor {
		return r.Linear(r.Norm(r.input(), r.any(1, r.width), nil, 1e-5), r.any(3, r.width), nil)
	},
	"Rotary":       func(r *rig) *Tensor { return r.Rotary(sevenRows(), r.width, 100)(r.any(7, 6*r.width)) },
	"AttendNearby": func(r *rig) *Tensor { return r.AttendNearby(r.any(7, 6*r.width), 2, sevenRows(), 1, 0.2) },
	"AttendRelative": func(r *rig) *Tensor {
		return r.AttendRelative(r.any(7, 6*r.width), r.any(7, 6*r.width), 2, sevenRows(), 0.2)
	},
	"Dropout": func(r *rig) *Tensor { return r.Dropout(r.input(), 0.3) },
	"Mix": func(r *rig) *Tensor {
		var m device.Sparse
		m.Pick(2)
		m.Mean(device.Span{Start: 1, Len: 4})
		m.Pick(2)
		return r.Mix(r.input(), &m)
	},
	"Attend": func(r *rig) *Tensor { return r.Attend(r.any(7, 6*r.width), 2, sevenRows(), nil, 0.2) },
	"Match": func(r *rig) *Tensor {
		m := sevenUnits()
		return r.Attend(r.any(7, 6*r.width), 2, m.Groups, r.Match(r.any(5, 4), r.any(2, device.PairKinds), m), 0)
	},
	"Concat": func(r *rig) *Tensor {
		x := r.input()
		return r.Concat(x, r.any(7, 3), x)
	},
	"Diffuse": func(r *rig) *Tensor {
		d := &device.Diffusion{Groups: &device.Groups{}, Slope: 0.2, Orders: []float32{0.2, 0.5, 0.3}}
		d.Groups.Add(device.Span{Start: 0, Len: 4})
		d.Add(device.Link{From: 0, To: 1, Scores: [2]int{0, 0}}, device.Link{From: 3, To: 1, Scores: [2]int{0, 1}}, device.Link{From: 3, To: 3, Scores: [2]int{2, 2}})
		d.Groups.Add(device.Span{Start: 4, Len: 1})
		d.Add()
		d.Groups.Add(device.Span{Start: 5, Len: 2})
		d.Add(device.Link{From: 0, To: 1, Scores: [2]int{3, 4}})
		return r.Attend(r.any(7, 6*r.width), 2, d.Groups, r.Diffuse(r.any(5, 2), d), 0)
	},
	"a tensor added to itself": func(r *rig) *Tensor {
		x := r.linear(r.input(), r.width, false)
		return r.Add(x, x)
	},
	"a loop with shared weights": func(r *rig) *Tensor {
		x, w, b, gain := r.input(), r.any(r.width, r.width), r.any(1, r.width), r.any(1, r.width)
		for range 3 {
			x = r.Add(x, r.Dropout(r.Activate(r.Linear(r.Norm(x, gain, b, 1e-5), w, b), device.GELU), 0.1))
		}
		return x
	},
	"frozen layers": func(r *rig) *Tensor {
		x := r.linear(r.param(7, r.width, true), r.width, true)
		x = r.Add(x, r.linear(r.Norm(x, r.any(1, r.width), r.param(1, r.width, true), 1e-5), r.width, false))
		return r.linear(x, 3, true)
	},
}

func weight(i int) float32 { return float32(math.Sin(float64(i*i + 1))) }

func newRig(t *testing.T, dev device.Device, width int, build func(*rig) *Tensor) *rig {
	r := &rig{Graph: NewGraph(dev, device.Float32, true), random: rand.New(rand.NewPCG(1, 2)), width: width}
	err := r.Compile(build(r), func(_, grad []float32) {
		for i := range grad {
			grad[i] += weight(i)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func (r *rig) loss(t *testing.T) (sum float64) {
	out, err := r.Run(5)
	if err != nil {
		t.Fatal(err)
	}
	for i, x := range out {
		sum += float64(weight(i)) * float64(x)
	}
	return sum
}

func (r *rig) floats(b device.Buffer) []float32 {
	values := make([]float32, b.Len)
	r.dev.Read(values, b)
	return values
}

func TestGradientsMatchFiniteDifferences(t *testing.T) {
	for name, build := range graphs {
		for _, set := range kernel.Sets() {
			for _, width := range []int{6, 16} {
				t.Run(fmt.Sprint(name, "/", set.Name, "/", width), func(t *testing.T) {
					checkGradients(t, newRig(t, cpu.With(set, 2), width, build))
				})
			}
		}
	}
}

func checkGradients(t *testing.T, r *rig) {
	r.loss(t) // leaves stale numbers in every buffer
	r.ClearGradients()
	r.loss(t)
	r.loss(t) // gradients add up over runs
	var twice [][]float32
	for _, p := range r.all {
		twice = append(twice, nil)
		if grad := r.Gradient(p); grad.Exists() == p.Frozen {
			t.Fatalf("frozen is %v, and so is having a gradient", p.Frozen)
		} else if !p.Frozen {
			twice[len(twice)-1] = r.floats(grad)
		}
	}
	for n, p := range r.all {
		values := r.floats(p.Buffer)
		for i := 0; i < len(twice[n]); i += 1 + p.Len/40 {
			const h = 4e-3
			at := func(x float32) float64 {
				r.dev.Write(p.Slice(i, 1), []float32{x})
				return r.loss(t)
			}
			want := (at(values[i]+h) - at(values[i]-h)) / (2 * h)
			at(values[i])
			if got := float64(twice[n][i]) / 2; !(math.Abs(got-want) < 2e-3+5e-3*math.Abs(want)) {
				t.Fatalf("parameter %d, place %d: gradient %.5f, finite difference %.5f", n, i, got, want)
			}
		}
	}
}

// TestAttentionByTheFormula computes the word match and attention loop by loop.
func TestAttentionByTheFormula(t *testing.T) {
	const dim = 16
	r := newRig(t, cpu.With(kernel.Sets()[0], 2), dim, graphs["Match"])
	got, err := r.Run(0)
	if err != nil {
		t.Fatal(err)
	}
	qkv, gates, pairs, m := r.floats(r.all[0].Buffer), r.floats(r.all[1].Buffer), r.floats(r.all[2].Buffer), sevenUnits()
	sees := [][]int{{0, 1, 2, 3}, {4, 5, 6}}
	for i, u := range m.Units {
		for h := range 2 {
			var total float64
			want := make([]float64, dim)
			for _, j := range sees[i/4] {
				biases, kind := pairs[h*device.PairKinds:], device.ContextKey
				if u.Candidate {
					biases = biases[device.KeyKinds:]
				}
				if m.Units[j].Candidate {
					kind = device.CandidateKey
				}
				score := biases[kind]
				if i == j {
					score += biases[device.SelfKey]
				}
				for a, x := range u.Words {
					for b, y := range m.Units[j].Words {
						if x == y {
							score += gates[(u.Gates+a)*4+h] * gates[(m.Units[j].Gates+b)*4+2+h]
						}
					}
				}
				for d := range dim {
					score += qkv[(6*i+h)*dim+d] * qkv[(6*j+2+h)*dim+d] / 4
				}
				total += math.Exp(float64(score))
				for d := range dim {
					want[d] += math.Exp(float64(score)) * float64(qkv[(6*j+4+h)*dim+d])
				}
			}
			for d := range dim {
				if x := float64(got[(2*i+h)*dim+d]); !(math.Abs(x-want[d]/total) < 1e-5) {
					t.Fatalf("unit %d, head %d: got %v, want %v", i, h, x, want[d]/total)
				}
			}
		}
	}
}

func TestRunsRepeatExactly(t *testing.T) {
	var first []float32
	for range 10 {
		r := newRig(t, cpu.With(kernel.Sets()[0], 2), 16, graphs["a loop with shared weights"])
		r.loss(t)
		if got := r.floats(r.Gradient(r.all[2])); first == nil {
			first = got
		} else if !slices.Equal(got, first) {
			t.Fatal("the same graph summed its gradients in another order")
		}
	}
}

func TestBuffersAreReused(t *testing.T) {
	for name, build := range graphs {
		r := newRig(t, cpu.With(kernel.Sets()[0], 1), 16, build)
		idle := func() (n int) {
			r.loss(t)
			for _, s := range r.shelves {
				n += len(s.idle)
			}
			return n
		}
		if before, after := idle(), idle(); before == 0 || after != before {
			t.Errorf("%s: %d idle buffers after one run, and %d after two", name, before, after)
		}
	}
}

func TestPanicBecomesError(t *testing.T) {
	var outside device.Sparse
	outside.Pick(99)
	r := newRig(t, cpu.With(kernel.Sets()[0], 1), 16, func(r *rig) *Tensor { return r.Mix(r.input(), &outside) })
	if _, err := r.Run(0); err == nil {
		t.Error("a row out of range gave no error")
	}
}
