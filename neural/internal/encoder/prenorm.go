package encoder

import (
	"math"

	"github.com/logictool/logictool/neural/internal/device"
	"github.com/logictool/logictool/neural/internal/op"
	"github.com/logictool/logictool/neural/internal/weights"
)

// smallEpsilon is that of the norms in the models that are trained from scratch.
const smallEpsilon = 1e-5

func fanIn(in int) weights.Init { return weights.Uniform(1 / math.Sqrt(float64(in))) }

// newPreNormBlock makes a transformer layer that normalises before each branch.
func newPreNormBlock(w *weights.Set, width, heads int, name string) block {
	dense := func(in, out int, name string) linear { return newLinear(w, fanIn(in), in, out, name) }
	// What a block adds starts at a fifth of the usual size, since it may be added many times.
	branch := func(in, out int, name string) linear { return newLinear(w, fanIn(25*in), in, out, name) }
	return block{
		heads:      heads,
		attendNorm: newNorm(w, width, smallEpsilon, name+".attend_norm"),
		qkv:        dense(width, 3*width, name+".qkv"),
		out:        branch(width, width, name+".out"),
		feedNorm:   newNorm(w, width, smallEpsilon, name+".feed_norm"),
		up:         dense(width, 2*width, name+".up"),
		down:       branch(2*width, width, name+".down"),
	}
}

func (b *block) preNorm(g *op.Graph, x *op.Tensor, groups *device.Groups, bias *op.Tensor) *op.Tensor {
	x = g.Add(x, b.out.forward(g, g.Attend(b.qkv.forward(g, b.attendNorm.forward(g, x)), b.heads, groups, bias, 0)))
	return g.Add(x, b.feedForward(g, b.feedNorm.forward(g, x)))
}
