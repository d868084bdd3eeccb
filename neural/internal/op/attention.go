package op

import (
	"math"

	"github.com/logictool/logictool/neural/internal/device"
)

// Attend returns multi-head attention within groups, as [device.Attention]
// describes. The bias is nil, or comes from Match or Diffuse. Fill groups before each run.
func (g *Graph) Attend(qkv *Tensor, heads int, groups *device.Groups, bias *Tensor, dropout float32) *Tensor {
	return g.attend(qkv, bias, g.attention(qkv, heads, groups), dropout)
}

// AttendNearby is Attend where a query sees only the keys within window rows of it, unless window is 0.
func (g *Graph) AttendNearby(qkv *Tensor, heads int, groups *device.Groups, window int, dropout float32) *Tensor {
	a := g.attention(qkv, heads, groups)
	a.Window = window
	return g.attend(qkv, nil, a, dropout)
}

// AttendRelative is Attend with the bias that [device.Relative] describes.
func (g *Graph) AttendRelative(qkv, positions *Tensor, heads int, groups *device.Groups, dropout float32) *Tensor {
	a := g.attention(qkv, heads, groups)
	a.Scale /= float32(math.Sqrt(3)) // a score is now the sum of three products
	s, bias := g.apply(groups, heads, qkv, positions)
	s.keep(qkv, positions)
	relative := func() device.Relative {
		return device.Relative{QKV: qkv.matrix(), Positions: positions.matrix(), Heads: heads, Groups: groups, Scale: a.Scale}
	}
	s.forward = func() { g.dev.RelativeBias(g.fill(bias, groups.Scores).Buffer, relative()) }
	s.backward = func() { g.dev.RelativeBiasBack(g.sum(qkv), g.sum(positions), bias.gradient().Buffer, relative()) }
	return g.attend(qkv, bias, a, dropout)
}

// attention describes the usual kind, whose scores are divided by the root of a head's width.
func (g *Graph) attention(qkv *Tensor, heads int, groups *device.Groups) device.Attention {
	return device.Attention{Heads: heads, Groups: groups, Scale: float32(1 / math.Sqrt(float64(qkv.cols/3/heads))), Factors: g.factors}
}

func (g *Graph) attend(qkv, bias *Tensor, a device.Attention, dropout float32) *Tensor {
	s, out := g.apply(rowsOf(qkv), qkv.cols/3, qkv, bias)
	kept, mask := g.tensor(keptRows{a.Groups}, a.Heads), g.mask(dropout)
	s.keep(s.inputs...)
	s.keep(kept, out)
	s.forward = func() {
		a.QKV, a.Bias, a.Mask = qkv.matrix(), optional(bias), mask()
		if out.needsGrad {
			a.Kept = g.fill(kept, g.dev.Kept(a.Groups)).Buffer
		}
		g.dev.Attend(g.fill(out, qkv.rows), a)
	}
	s.backward = func() {
		var dBias device.Buffer
		if bias != nil && bias.needsGrad {
			dBias = g.sum(bias).Buffer
		}
		g.dev.AttendBack(g.sum(qkv), out.gradient(), out.matrix(), dBias, a)
	}
	return out
}

// keptRows decides the rows of what Attend keeps, which may be fewer than those of a bias.
type keptRows struct{ *device.Groups }

// AttentionWeights returns the softmax within Attend, in the blocks of
// [device.Group.Block]. It is for showing, and has no gradient.
func (g *Graph) AttentionWeights(qkv *Tensor, heads int, groups *device.Groups, bias *Tensor) *Tensor {
	s, out := g.apply(groups, heads, qkv, bias)
	out.needsGrad = false
	attended := g.tensor(rowsOf(qkv), qkv.cols/3)
	s.forward = func() {
		a := g.attention(qkv, heads, groups)
		a.QKV, a.Bias, a.Weights = qkv.matrix(), optional(bias), g.fill(out, groups.Scores).Buffer
		g.dev.Attend(g.fill(attended, qkv.rows), a)
		done(attended)
	}
	return out
}

// Rotary returns an operation that gives queries and keys their [device.Rotation], in heads of dim
// columns. From one row to the next, pair c turns by base^(−2c/dim). Fill groups before each run.
func (g *Graph) Rotary(groups *device.Groups, dim int, base float64) func(qkv *Tensor) *Tensor {
	r := device.Rotation{Groups: groups}
	return func(qkv *Tensor) *Tensor {
		s, out := g.apply(rowsOf(qkv), qkv.cols, qkv)
		s.forward = func() {
			if places := groups.Longest(); places > r.Angles.Rows {
				r.Angles = g.angles(places, dim, base)
			}
			if dst, src := g.overwrite(out, qkv); dst != src {
				g.dev.Copy(dst, src)
			}
			g.dev.Rotate(out.matrix(), r)
		}
		s.backward = func() {
			g.dev.Rotate(out.gradient(), device.Rotation{Groups: groups, Angles: r.Angles, Back: true})
			g.pass(qkv, out, true)
		}
		return out
	}
}

func (g *Graph) angles(places, dim int, base float64) device.Matrix {
	values := make([]float32, places*dim)
	for c := range dim / 2 {
		step := math.Pow(base, -2*float64(c)/float64(dim))
		for place := range places {
			sin, cos := math.Sincos(float64(place) * step)
			values[place*dim+c], values[place*dim+dim/2+c] = float32(cos), float32(sin)
		}
	}
	m := device.Matrix{Buffer: g.dev.Alloc(len(values)), Rows: places, Cols: dim}
	g.dev.Write(m.Buffer, values)
	return m
}

// Match returns the attention bias that [device.Match] describes. Fill m, but
// for its Groups and Heads, before each run.
func (g *Graph) Match(gates, pairs *Tensor, m *device.Match) *Tensor {
	s, out := g.apply(m.Groups, m.Heads, gates, pairs)
	s.keep(gates)
	s.forward = func() { g.dev.Match(g.fill(out, m.Groups.Scores).Buffer, gates.matrix(), pairs.value, m) }
	s.backward = func() { g.dev.MatchBack(g.sum(gates), g.sum(pairs).Buffer, out.gradient().Buffer, gates.matrix(), m) }
	return out
}

// Diffuse returns the attention bias that [device.Diffusion] describes. Fill its
// groups and links before each run.
func (g *Graph) Diffuse(scores *Tensor, d *device.Diffusion) *Tensor {
	s, out := g.apply(d.Groups, scores.cols, scores)
	s.keep(scores)
	s.forward = func() { g.dev.Diffuse(g.fill(out, d.Groups.Scores).Buffer, scores.matrix(), d) }
	s.backward = func() { g.dev.DiffuseBack(g.sum(scores), out.gradient().Buffer, scores.matrix(), d) }
	return out
}
