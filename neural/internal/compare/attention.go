package compare

import (
	"fmt"
	"math"

	"github.com/logictool/logictool/neural/internal/device"
)

// An attentionCase is one way to call attention.
type attentionCase struct {
	name               string
	factors            device.Element
	lengths            []int
	heads, dim, window int
	biased             bool
}

var attentionCases = []attentionCase{
	{"heads of 5", device.TF32, []int{1, 67, 9}, 3, 5, 0, false},
	{"heads of 32", device.TF32, []int{1, 67, 9}, 2, 32, 0, false},
	{"heads of 64", device.TF32, []int{1, 67, 9}, 1, 64, 0, false},
	{"heads of 130 and a bias", device.TF32, []int{35, 3}, 1, 130, 0, true},
	{"heads of 16 and a bias", device.Float32, []int{35, 35, 2}, 2, 16, 0, true},
	{"heads of 64", device.Float32, []int{1, 67}, 1, 64, 0, false},
	{"a window", device.Float32, []int{133, 4}, 1, 8, 37, false},
}

func attentionChecks() []Check {
	var checks []Check
	for _, c := range attentionCases {
		checks = append(checks, operation(fmt.Sprintf("attention in %v with %s", c.factors, c.name), c.factors, c.run))
	}
	return append(checks,
		operation("rotary positions", device.Float32, rotations),
		operation("relative positions", device.Float32, relativeBiases),
		operation("word match", device.Float32, wordMatch),
		operation("path diffusion", device.Float32, diffusion),
	)
}

func sequences(lengths ...int) *device.Groups {
	var g device.Groups
	start := 0
	for _, n := range lengths {
		g.Add(device.Span{Start: start, Len: n})
		start += n
	}
	return &g
}

func rowsOf(g *device.Groups) int { return g.List[len(g.List)-1].End() }

// scores returns random scores, with those of padded keys set to padding.
func (r *rig) scores(g *device.Groups, heads int, padding float64) device.Buffer {
	var padded []bool
	for _, group := range g.List {
		for i := range heads * group.Len * group.Width {
			padded = append(padded, i%group.Width >= group.Len)
		}
	}
	return r.numbers(len(padded), func(x float64) float64 {
		if padded[0] {
			x = padding
		}
		padded = padded[1:]
		return x
	})
}

func (c attentionCase) run(r *rig) {
	g, heads := sequences(c.lengths...), c.heads
	rows, width := rowsOf(g), heads*c.dim
	a := device.Attention{QKV: r.matrix(rows, 3*width), Heads: heads, Groups: g, Window: c.window, Factors: r.factors, Mask: dropout}
	a.Scale = float32(1 / math.Sqrt(float64(c.dim)))
	dst := r.matrix(rows, width)
	var dBias device.Buffer
	if c.biased {
		a.Bias, dBias = r.scores(g, heads, device.Padded), r.gradient(heads, g.Scores).Buffer
		shown := a
		shown.Weights = r.buffer(heads * g.Scores)
		r.Attend(r.matrix(rows, width), shown)
	}
	a.Kept = r.Alloc(heads * r.Kept(g)) // each device's own affair
	r.Attend(dst, a)
	r.AttendBack(r.gradient(rows, 3*width), r.matrix(rows, width), dst, dBias, a)
}

func rotations(r *rig) {
	g := sequences(3, 41, 1)
	for _, dim := range []int{2, 64} {
		for _, back := range []bool{false, true} {
			r.Rotate(r.matrix(rowsOf(g), 3*2*dim), device.Rotation{Groups: g, Angles: r.matrix(g.Longest(), dim), Back: back})
		}
	}
}

func relativeBiases(r *rig) {
	const heads = 2
	g := sequences(35, 1, 16)
	for _, dim := range []int{5, 48} {
		cols := 3 * heads * dim
		of := device.Relative{QKV: r.matrix(rowsOf(g), cols), Positions: r.matrix(2*g.Longest()-1, cols), Heads: heads, Groups: g, Scale: 0.3}
		r.RelativeBias(r.buffer(heads*g.Scores), of)
		r.RelativeBiasBack(r.gradient(of.QKV.Rows, cols), r.gradient(of.Positions.Rows, cols), r.scores(g, heads, 0), of)
	}
}

func wordMatch(r *rig) {
	const heads, tokens = 3, 29
	m := &device.Match{Groups: sequences(11, 130, 2), Heads: heads, Words: 6}
	for range rowsOf(m.Groups) {
		u := device.Unit{Gates: r.random.IntN(tokens - 5), Words: make([]uint16, r.random.IntN(5)), Candidate: r.random.IntN(2) == 0}
		for i := range u.Words {
			u.Words[i] = uint16(r.random.IntN(m.Words))
		}
		m.Units = append(m.Units, u)
	}
	gates := r.matrix(tokens, 2*heads)
	r.Match(r.buffer(heads*m.Groups.Scores), gates, r.buffer(heads*device.PairKinds), m)
	r.MatchBack(r.gradient(tokens, 2*heads), r.gradient(heads, device.PairKinds).Buffer, r.scores(m.Groups, heads, 0), gates, m)
}

func diffusion(r *rig) {
	const heads, rowsOfGroup = 3, 7
	for _, orders := range [][]float32{{1}, {0.2, 0.8}, {0.1, 0.4, 0.3, 0.2}} {
		d := &device.Diffusion{Groups: sequences(19, 1, 4), Orders: orders, Slope: 0.2}
		for i, g := range d.Groups.List {
			var links []device.Link
			for from := range g.Len {
				for to := range from + 1 {
					if g.Len > 1 && r.random.IntN(3) == 0 {
						rows := [2]int{i*rowsOfGroup + r.random.IntN(rowsOfGroup), i*rowsOfGroup + r.random.IntN(rowsOfGroup)}
						links = append(links, device.Link{From: from, To: to, Scores: rows})
					}
				}
			}
			d.Add(links...)
		}
		scores := r.matrix(len(d.Of)*rowsOfGroup, heads)
		r.Diffuse(r.buffer(heads*d.Groups.Scores), scores, d)
		r.DiffuseBack(r.gradient(scores.Rows, heads), r.scores(d.Groups, heads, 0), scores, d)
	}
}
