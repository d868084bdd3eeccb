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
	norm       float64 // of the gradient, before clipping
	tokens     int
	violations pct.Violations
}

func newOptimizer(e encoder.Encoder, devices []device.Device, s *Settings, o *objective, factors device.Element, passTokens int) (*optimizer, error) {
	l := &optimizer{settings: s, dev: e.Weights().Device, objective: o, passTokens: passTokens}
	for _, dev := range devices {
		ln := &lane{graph: op.NewGraph(dev, factors, true), totals: dev.Alloc(lossTotals)}
		var logits *op.Tensor
		logits, ln.load = e.Build(ln.graph)
		if err := ln.graph.CompileLoss(logits, &ln.loss, ln.totals); err != nil {
			return nil, err
		}
		l.lanes = append(l.lanes, ln)
	}
	for _, p := range e.Weights().Params {
		if !p.Frozen {
			l.trained = append(l.trained, moments{p, l.dev.Alloc(p.Len), l.dev.Alloc(p.Len)})
		}
	}
	return l, l.dev.Err()
}

// setLoss lays out the loss of one pass: task + Σ λⱼ·Cᵢ, each a mean over the whole batch.
func (l *optimizer) setLoss(ln *lane, pass []*example) {
	ln.loss.Reset()
	first := 0
	for _, ex := range pass {
		l.objective.add(&ln.loss, ex, first, l.taskScale)
		l.lambda.Penalize(&ln.loss, ex.constraints, first, l.pctScale, &ln.seen)
		first += ex.input.Logits
	}
}

// gradient leaves the gradient of a batch in the first lane. The seed chooses the dropout.
func (l *optimizer) gradient(ctx context.Context, batch []*example, lambda *pct.Multipliers, seed uint64) (outcome, error) {
	weight, constraints := 0.0, 0
	for _, ex := range batch {
		weight, constraints = weight+l.objective.total(ex), constraints+len(ex.constraints)
	}
	l.lambda, l.taskScale, l.pctScale = lambda, 1/weight, 1/float64(max(constraints, 1))
	l.share(batch)
	err := run.OnEach(len(l.lanes), func(i int) error { return l.runLane(ctx, l.lanes[i], seed+uint64(i)<<20) })
	if err != nil {
		return outcome{}, err
	}
	l.gradients = l.gradients[:0]
	for _, p := range l.trained {
		sum := l.lanes[0].graph.Gradient(&p.Param.Param)
		for _, ln := range l.lanes[1:] {
			l.dev.Add(sum, sum, ln.graph.Gradient(&p.Param.Param))
		}
		l.gradients = append(l.gradients, sum)
	}
	// Only now does the step wait for the device.
	total := outcome{norm: math.Sqrt(l.dev.SumSquares(l.gradients...))}
	for _, ln := range l.lanes {
		var sums [lossTotals]float32
		l.dev.Read(sums[:], ln.totals)
		total.loss += float64(sums[taskTotal])
		total.tokens += ln.tokens
		for j, n := range ln.seen.Count {
			total.violations.Sum[j] += float64(sums[j])
			total.violations.Count[j] += n
		}
	}
	return total, l.dev.Err()
}

// share deals the examples, largest first, to the lane with the fewest tokens.
// Timing plays no part, so the sums come out the same in every run.
func (l *optimizer) share(batch []*example) {
	for _, ln := range l.lanes {
		ln.examples, ln.inputs, ln.tokens, ln.seen = ln.examples[:0], ln.inputs[:0], 0, pct.Violations{}
		l.dev.Zero(ln.totals)
	}
	l.sorted = append(l.sorted[:0], batch...)
	slices.SortStableFunc(l.sorted, bySize)
	for _, ex := range l.sorted {
		ln := slices.MinFunc(l.lanes, func(a, b *lane) int { return cmp.Compare(a.tokens, b.tokens) })
		ln.examples, ln.inputs = append(ln.examples, ex), append(ln.inputs, ex.input)
		ln.tokens += ex.input.Tokens
	}
}

func bySize(a, b *example) int { return cmp.Compare(b.input.Tokens, a.input.Tokens) }

func (l *optimizer) runLane(ctx context.Context, ln *lane, seed uint64) error {
	ln.graph.ClearGradients()
	for done := 0; done < len(ln.examples); seed++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		n := min(l.settings.Batch, run.Pass(ln.inputs[done:], l.passTokens))
		l.setLoss(ln, ln.examples[done:][:n])
		ln.load(ln.inputs[done:][:n])
		if _, err := ln.graph.Run(seed); err != nil {
			return err
		}
		done += n
	}
	return nil
}

// update applies the gradient as step t, counted from 1, of AdamW with clipping, as PyTorch does them.
func (l *optimizer) update(t int, rate, norm float64) {
	s, clip := l.settings, 1.0
	if s.Clip > 0 {
		clip = min(1, s.Clip/(norm+1e-6))
	}
	unbias1, unbias2 := 1-math.Pow(s.Beta1, float64(t)), math.Sqrt(1-math.Pow(s.Beta2, float64(t)))
	u := device.Update{
		Keep1: float32(s.Beta1), Take1: float32((1 - s.Beta1) * clip),
		Keep2: float32(s.Beta2), Take2: float32((1 - s.Beta2) * clip * clip),
		Rate: float32(rate * unbias2 / unbias1), Epsilon: float32(1e-8 * unbias2),
	}
	for _, p := range l.trained {
		if u.Shrink = 1; p.Decay {
			u.Shrink = float32(1 - rate*s.WeightDecay)
		}
		l.dev.AdamW(p.Buffer, l.lanes[0].graph.Gradient(&p.Param.Param), p.mean, p.square, u)
	}
}
