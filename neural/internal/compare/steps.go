package compare

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/logictool/logictool/neural/internal/device"
	"github.com/logictool/logictool/neural/internal/encoder"
	"github.com/logictool/logictool/neural/internal/op"
)

// A learner takes training steps on one batch, by the calls that the trainer makes.
type learner struct {
	encoder.Encoder
	graph  *op.Graph
	totals device.Buffer
	tokens int

	trained []*op.Param
	params  []device.Parameter // of each of those
}

// newLearner takes several copies of a sample's text as its batch.
func newLearner(ctx context.Context, s sample, dev device.Device, factors device.Element, copies int) (*learner, error) {
	m, err := s.model()
	if err != nil {
		return nil, err
	}
	e, err := m.New(dev)
	if err != nil {
		return nil, err
	}
	in, err := s.read(ctx, e)
	if err = cmp.Or(err, m.Fill(ctx, e, 1)); err != nil {
		return nil, err
	}
	l := &learner{Encoder: e, graph: op.NewGraph(dev, factors, true), totals: dev.Alloc(1), tokens: copies * in.Tokens}
	logits, load := e.Build(l.graph)
	load(slices.Repeat([]*encoder.Input{in}, copies))
	for _, p := range e.Weights().Params {
		if !p.Frozen {
			l.trained = append(l.trained, &p.Param)
			l.params = append(l.params, device.Parameter{Weight: p.Buffer, Mean: dev.Alloc(p.Len), Square: dev.Alloc(p.Len), Decay: p.Decay})
		}
	}
	loss := randomLoss(&rig{random: rand.New(rand.NewPCG(3, 4))}, 12, copies*in.Logits, 1)
	for i := range loss.Terms {
		// With its targets on one side, the gradient is no small difference of large sums.
		if t := &loss.Terms[i]; t.Formula == device.CrossEntropy {
			t.Target, t.Weight, loss.Literals[t.Start].Negated = 1, 3, false
		}
	}
	return l, l.graph.CompileLoss(logits, loss, l.totals)
}

// step returns the loss and the norm of its gradient.
func (l *learner) step(seed uint64) (loss, norm float64, err error) {
	w := l.Weights()
	w.Device.Zero(l.totals)
	l.graph.ClearGradients()
	if _, err := l.graph.Run(seed); err != nil {
		return 0, 0, err
	}
	var grads []device.Buffer
	for i, p := range l.trained {
		l.params[i].Grad = l.graph.Gradient(p)
		grads = append(grads, l.params[i].Grad)
	}
	norm, loss = math.Sqrt(w.Device.SumSquares(grads...)), float64(read(w.Device, l.totals)[0])
	u := device.Update{Keep1: 0.9, Take1: 0.1, Keep2: 0.999, Take2: 0.001, Rate: 1e-5, Epsilon: 1e-3, Shrink: 0.99}
	w.Device.Optimize(l.params, u)
	return loss, norm, w.Device.Err()
}

// Steps returns checks of two training steps of each model, with dropout and every kind of loss.
func Steps() []Check {
	return []Check{
		steps("looped", device.Float32, looped()),
		steps("BERT", device.TF32, bert()),
		steps("DeBERTa-v3", device.Float32, deberta()),
		steps("DeBERTa-v3", device.BFloat16, deberta()),
		steps("ModernBERT", device.Float32, modernBERT()),
		steps("ModernBERT", device.BFloat16, modernBERT()),
		steps("the sentence reader", device.TF32, sentenceReader()),
		steps("path attention", device.Float32, pathHead()),
		steps("path attention", device.BFloat16, pathHead()),
	}
}

// Large returns checks of one layer of roberta-large, if dev is a card with room for it. cuBLAS chooses
// its kernels by size, so the other checks are too small to try those that a real model gets.
func Large(dev device.Device) []Check {
	card, ok := dev.(device.Card)
	if !ok {
		return nil
	}
	if free, _ := card.Memory(); free < 1<<30 {
		return nil
	}
	layer := roberta(1024, 1, 1000, 251)
	return []Check{
		steps("a layer of roberta-large", device.Float32, layer),
		steps("a layer of roberta-large", device.BFloat16, layer),
	}
}

// steps compares the loss, the norm, and each parameter's average of the gradients. Rounding adds up over the layers.
func steps(name string, factors device.Element, s sample) Check {
	allowed := [...]float64{device.Float32: 2e-4, device.TF32: 4e-2, device.BFloat16: 6e-2}[factors]
	return Check{"training steps of " + name + " in " + factors.String(), allowed, func(dev, cpu device.Device) (worst float64, _ error) {
		got, errGot := newLearner(context.Background(), s, dev, factors, 1)
		want, errWant := newLearner(context.Background(), s, cpu, device.Float32, 1)
		if err := cmp.Or(errGot, errWant); err != nil {
			return 0, err
		}
		for seed := range uint64(2) {
			loss, norm, errGot := got.step(seed)
			wantLoss, wantNorm, errWant := want.step(seed)
			if err := cmp.Or(errGot, errWant); err != nil {
				return 0, err
			}
			worst = max(worst, math.Abs(loss/wantLoss-1), math.Abs(norm/wantNorm-1))
		}
		return max(worst, got.distance(want)), dev.Err()
	}}
}

// distance returns the largest difference between the averages of a parameter's gradients, as a share of their size.
func (l *learner) distance(want *learner) (worst float64) {
	dev, cpu := l.Weights().Device, want.Weights().Device
	var all float64
	for _, p := range want.params {
		all += cpu.SumSquares(p.Mean)
	}
	least := 1e-6 * all // some gradients are 0 but for rounding, such as that of the keys' bias
	for i, p := range want.params {
		var squares float64
		got := read(dev, l.params[i].Mean)
		for j, x := range read(cpu, p.Mean) {
			squares += float64(got[j]-x) * float64(got[j]-x)
		}
		worst = max(worst, math.Sqrt(squares/max(least, cpu.SumSquares(p.Mean))))
	}
	return worst
}
