package encoder

import (
	"github.com/logictool/logictool/neural/internal/device"
	"github.com/logictool/logictool/neural/internal/op"
	"github.com/logictool/logictool/neural/internal/weights"
)

// A linear layer, and a norm too, may have no bias.
type linear struct{ weight, bias *op.Param }

// newLinear stacks a layer for each name, so that one product computes them all.
func newLinear(w *weights.Set, init weights.Init, in, out int, names ...string) linear {
	var matrices, biases []string
	for _, name := range names {
		matrices, biases = append(matrices, name+".weight"), append(biases, name+".bias")
	}
	return linear{w.Matrix(init, out, in, matrices...), w.Vector(weights.Constant(0), out, biases...)}
}

func (l linear) forward(g *op.Graph, x *op.Tensor) *op.Tensor {
	return g.Linear(x, g.Param(l.weight), g.Param(l.bias))
}

type norm struct {
	gain, bias *op.Param
	epsilon    float32
}

func newNorm(w *weights.Set, width int, epsilon float32, name string) norm {
	return norm{w.Vector(weights.Constant(1), width, name+".weight"), w.Vector(weights.Constant(0), width, name+".bias"), epsilon}
}

func (n norm) forward(g *op.Graph, x *op.Tensor) *op.Tensor {
	return g.Norm(x, g.Param(n.gain), g.Param(n.bias), n.epsilon)
}

// A block is the weights of a transformer layer.
type block struct {
	heads                int
	qkv, out, up, down   linear
	attendNorm, feedNorm norm
}

func (b *block) feedForward(g *op.Graph, x *op.Tensor) *op.Tensor {
	return b.down.forward(g, g.Activate(b.up.forward(g, x), device.GELU))
}

// afterAttention is the rest of a layer that normalises after each residual sum, as BERT's does.
func (b *block) afterAttention(g *op.Graph, x, attended *op.Tensor, attendedDropout, dropout float32) *op.Tensor {
	x = b.attendNorm.forward(g, g.Add(x, g.Dropout(b.out.forward(g, attended), attendedDropout)))
	return b.feedNorm.forward(g, g.Add(x, g.Dropout(b.feedForward(g, x), dropout)))
}

// embed sums a row of each table for each token.
func embed(g *op.Graph, tables []*op.Param, rows []device.Sparse) *op.Tensor {
	x := g.Mix(g.Param(tables[0]), &rows[0])
	for i, table := range tables[1:] {
		x = g.Add(g.Mix(g.Param(table), &rows[i+1]), x)
	}
	return x
}

// zeroRow makes a row of zeros.
var zeroRow = device.SparseRow{Span: device.Span{Len: 1}}

// row picks a row of a table, or with !wanted none.
func row(i int, wanted bool) device.SparseRow {
	if !wanted {
		return zeroRow
	}
	return device.SparseRow{Span: device.Span{Start: i, Len: 1}, Weight: 1}
}
