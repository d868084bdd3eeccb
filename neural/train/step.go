package train

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/logictool/logictool/neural/internal/device"
	"github.com/logictool/logictool/neural/internal/encoder"
	"github.com/logictool/logictool/neural/internal/op"
	"github.com/logictool/logictool/neural/internal/pct"
	"github.com/logictool/logictool/neural/internal/run"
	"github.com/logictool/logictool/neural/internal/weights"
)

// An optimizer computes gradients and applies AdamW.
type optimizer struct {
	settings   *Settings
	dev        device.Device
	objective  *objective
	passTokens int
	lanes      []*lane
	trained    []moments
	sorted     []*example
	gradients  []device.Buffer
	parameters []device.Parameter

	// Of the step under way:
	lambda              *pct.Multipliers
	taskScale, pctScale float64
}

type moments struct {
	*weights.Param
	mean, square device.Buffer
}

// A lane takes its share of each batch through a graph of its own.
type lane struct {
	graph  *op.Graph
	load   func([]*encoder.Input)
	loss   device.Loss   // of the pass under way
	totals device.Buffer // of the losses of a step

	examples []*example // its share
	inputs   []*encoder.Input
	tokens   int
	seen     pct.Violations // their counts alone
}

// An outcome is what a step saw.
type outcome struct {
	loss       float64
	linkLoss   float64
	norm       float64 // of the gradient, before clipping
	tokens     int
	violations pct.Violations
}

func newOptimizer(e encoder.Encoder, devices []device.Device, s *Settings, task *objective, factors device.Element, passTokens int) (*optimizer, error) {
	o := &optimizer{settings: s, dev: e.Weights().Device, objective: task, passTokens: passTokens}
	for _, dev := range devices {
		ln := &lane{graph: op.NewGraph(dev, factors, true), totals: dev.Alloc(lossTotals)}
		var logits *op.Tensor
		logits, ln.load = e.Build(ln.graph)
		if err := ln.graph.CompileLoss(logits, &ln.loss, ln.totals); err != nil {
			return nil, err
		}
		o.lanes = append(o.lanes, ln)
	}
	for _, p := range e.Weights().Params {
		if !p.Frozen {
			o.trained = append(o.trained, moments{p, o.dev.Alloc(p.Len), o.dev.Alloc(p.Len)})
		}
	}
	return o, o.dev.Err()
}

// setLoss lays out the loss of one pass: task + Σ λⱼ·Cᵢ, each a mean over the whole batch.
func (o *optimizer) setLoss(ln *lane, pass []*example) {
	ln.loss.Reset()
	first := 0
	for _, ex := range pass {
		o.objective.add(&ln.loss, ex, first, o.taskScale)
		o.lambda.Penalize(&ln.loss, ex.constraints, first, o.pctScale, &ln.seen)
		if ex.supervision != nil {
			addSupervision(&ln.loss, ex.supervision, first, o.taskScale)
		}
		first += ex.input.Logits
	}
}

// gradient leaves the gradient of a batch in the first lane. The seed chooses the dropout.
func (o *optimizer) gradient(ctx context.Context, batch []*example, lambda *pct.Multipliers, seed uint64) (outcome, error) {
	weight, constraints := 0.0, 0
	for _, ex := range batch {
		weight, constraints = weight+o.objective.total(ex), constraints+len(ex.constraints)
	}
	o.lambda, o.taskScale, o.pctScale = lambda, 1/weight, 1/float64(max(constraints, 1))
	o.share(batch)
	err := run.OnEach(len(o.lanes), func(i int) error { return o.runLane(ctx, o.lanes[i], seed+uint64(i)<<20) })
	if err != nil {
		return outcome{}, err
	}
	o.gradients = o.gradients[:0]
	for _, p := range o.trained {
		sum := o.lanes[0].graph.Gradient(&p.Param.Param)
		for _, ln := range o.lanes[1:] {
			o.dev.Add(sum, sum, ln.graph.Gradient(&p.Param.Param))
		}
		o.gradients = append(o.gradients, sum)
	}
	// Only now does the step wait for the device.
	total := outcome{norm: math.Sqrt(o.dev.SumSquares(o.gradients...))}
	for _, ln := range o.lanes {
		var sums [lossTotals]float32
		o.dev.Read(sums[:], ln.totals)
		total.loss += float64(sums[taskTotal])
		total.linkLoss += float64(sums[linksTotal])
		total.tokens += ln.tokens
		for j, n := range ln.seen.Count {
			total.violations.Sum[j] += float64(sums[j])
			total.violations.Count[j] += n
		}
	}
	return total, o.dev.Err()
}

// share deals the examples, largest first, to the lane with the fewest tokens.
// Timing plays no part, so the sums come out the same in every run.
func (o *optimizer) share(batch []*example) {
	for _, ln := range o.lanes {
		ln.examples, ln.inputs, ln.tokens, ln.seen = ln.examples[:0], ln.inputs[:0], 0, pct.Violations{}
		o.dev.Zero(ln.totals)
	}
	o.sorted = append(o.sorted[:0], batch...)
	slices.SortStableFunc(o.sorted, bySize)
	for _, ex := range o.sorted {
		ln := slices.MinFunc(o.lanes, func(a, b *lane) int { return cmp.Compare(a.tokens, b.tokens) })
		ln.examples, ln.inputs = append(ln.examples, ex), append(ln.inputs, ex.input)
		ln.tokens += ex.input.Tokens
	}
}

func bySize(a, b *example) int { return cmp.Compare(b.input.Tokens, a.input.Tokens) }

func (o *optimizer) runLane(ctx context.Context, ln *lane, seed uint64) error {
	ln.graph.ClearGradients()
	for done := 0; done < len(ln.examples); seed++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		n := min(o.settings.Batch, run.Pass(ln.inputs[done:], o.passTokens))
		o.setLoss(ln, ln.examples[done:][:n])
		ln.load(ln.inputs[done:][:n])
		if _, err := ln.graph.Run(seed); err != nil {
			return err
		}
		done += n
	}
	return nil
}

// update applies the gradient as step t, counted from 1, of AdamW with clipping, as PyTorch does them.
func (o *optimizer) update(t int, rate, norm float64) {
	s, clip := o.settings, 1.0
	if s.Clip > 0 {
		clip = min(1, s.Clip/(norm+1e-6))
	}
	unbias1, unbias2 := 1-math.Pow(s.Beta1, float64(t)), math.Sqrt(1-math.Pow(s.Beta2, float64(t)))
	u := device.Update{
		Keep1: float32(s.Beta1), Take1: float32((1 - s.Beta1) * clip),
		Keep2: float32(s.Beta2), Take2: float32((1 - s.Beta2) * clip * clip),
		Rate: float32(rate * unbias2 / unbias1), Epsilon: float32(1e-8 * unbias2), Shrink: float32(1 - rate*s.WeightDecay),
	}
	o.parameters = o.parameters[:0]
	for _, p := range o.trained {
		grad := o.lanes[0].graph.Gradient(&p.Param.Param)
		o.parameters = append(o.parameters, device.Parameter{Weight: p.Buffer, Grad: grad, Mean: p.mean, Square: p.square, Decay: p.Decay})
	}
	o.dev.Optimize(o.parameters, u)
}
