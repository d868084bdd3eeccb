// Package op builds a model as a graph of fused operations on a device.
//
// Gorgonia orders the graph, differentiates it and runs it. The operations are
// ours: see tape.go. The number of rows of each tensor is settled as the graph
// runs, so one graph serves batches of every size, and nothing is padded.
package op

import (
	"cmp"
	"slices"

	"github.com/logictool/logictool/neural/internal/device"
)

// A Param is a matrix of weights. Graphs on devices that share memory may share it.
type Param struct {
	device.Matrix
	Frozen bool // set before any graph uses it
}

// A Tensor is a matrix that an operation computes, or a Param within a graph.
type Tensor struct {
	rows, cols  int
	value, grad device.Buffer
	shelf       *shelf // where its buffers come from; nil for a Param, which keeps its own
	needsGrad   bool
	hasGrad     bool // grad holds a sum to add to
	readers     int  // the passes that read value, forward and backward
	pending     int  // those still to come in this run
}

// A step is one use of an operation.
type step struct {
	inputs            []*Tensor
	out               *Tensor
	kept              []*Tensor // what backward reads
	forward, backward func()
}

// A Graph is built once, by calling operations and then Compile, and run for each batch.
type Graph struct {
	dev      device.Device
	training bool
	factors  device.Element

	params  map[*Param]*Tensor
	leaves  []*Tensor
	steps   []*step
	shelves map[shelfKey]*shelf
	run     func() error

	masks uint64 // how many dropout masks the graph has
	seed  uint64

	read, written []float32 // the host's copies of the output and its gradient
}

// NewGraph starts a graph whose matrix products round their factors to an
// element type. Only a graph for training has dropout and a backward pass.
func NewGraph(dev device.Device, factors device.Element, training bool) *Graph {
	return &Graph{dev: dev, factors: factors, training: training, params: map[*Param]*Tensor{}, shelves: map[shelfKey]*shelf{}}
}

// Param returns the tensor of p, or nil if p is.
func (g *Graph) Param(p *Param) *Tensor {
	if p == nil {
		return nil
	}
	if g.params[p] == nil {
		t := &Tensor{rows: p.Rows, cols: p.Cols, value: p.Buffer, needsGrad: g.training && !p.Frozen}
		if t.needsGrad {
			t.grad = g.dev.Alloc(p.Len)
		}
		g.params[p], g.leaves = t, append(g.leaves, t)
	}
	return g.params[p]
}

// apply adds a step, whose forward and backward the caller then sets. Its output
// has cols columns, and shares buffers with tensors that have the same rows. An optional input may be nil.
func (g *Graph) apply(rows any, cols int, inputs ...*Tensor) (*step, *Tensor) {
	inputs = slices.DeleteFunc(slices.Clone(inputs), func(t *Tensor) bool { return t == nil })
	s := &step{inputs: inputs, out: g.tensor(rows, cols)}
	for _, in := range inputs {
		in.readers++
		s.out.needsGrad = s.out.needsGrad || in.needsGrad
	}
	g.steps = append(g.steps, s)
	return s, s.out
}

// keep holds tensors until the backward pass of s, if it has one.
func (s *step) keep(tensors ...*Tensor) {
	if s.out.needsGrad {
		for _, t := range tensors {
			t.readers++
		}
		s.kept = append(s.kept, tensors...)
	}
}

// A Loss is given the output of a batch, and adds its gradient to grad, which starts as zeros.
type Loss func(output, grad []float32)

// Run computes the output for the batch that the graph's layouts now describe.
// A graph for training then adds to the gradients of the parameters, with the
// dropout that seed chooses. The result is valid until the next run, and is
// empty after CompileLoss.
func (g *Graph) Run(seed uint64) ([]float32, error) {
	g.seed = seed
	err := g.run()
	return g.read, cmp.Or(g.dev.Err(), err)
}

// ClearGradients makes the next run start the gradients anew.
func (g *Graph) ClearGradients() {
	for _, t := range g.leaves {
		t.hasGrad = false
	}
}

// Gradient returns the gradient of p, summed over the runs since ClearGradients.
// It does not exist if p is frozen or not in the graph.
func (g *Graph) Gradient(p *Param) device.Buffer {
	if t := g.params[p]; t != nil && t.needsGrad {
		return g.sum(t).Buffer
	}
	return device.Buffer{}
}

// mask returns a function that gives the dropout mask of one place in the graph.
func (g *Graph) mask(rate float32) func() device.Mask {
	if !g.training {
		rate = 0
	}
	g.masks++
	place := g.masks
	return func() device.Mask {
		h := (g.seed + place*0x9e3779b97f4a7c15) * 0xbf58476d1ce4e5b9
		h = (h ^ h>>31) * 0x94d049bb133111eb
		return device.Mask{Key: uint32(h >> 32), Rate: rate}
	}
}
