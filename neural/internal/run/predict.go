package run

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"sync"

	"github.com/logictool/logictool/neural/internal/device"
	"github.com/logictool/logictool/neural/internal/encoder"
	"github.com/logictool/logictool/neural/internal/feature"
	"github.com/logictool/logictool/neural/internal/op"
)

// Pass returns how many of inputs go into the next pass: those that fit, and at least one.
func Pass(inputs []*encoder.Input, tokens int) int {
	for i, in := range inputs {
		if tokens -= in.Tokens; tokens < 0 {
			return max(i, 1)
		}
	}
	return len(inputs)
}

// OnEach runs work for each of n lanes at once, and returns the first lane's error that has one.
func OnEach(n int, work func(lane int) error) error {
	errs := make([]error, n)
	var others sync.WaitGroup
	for lane := 1; lane < n; lane++ {
		others.Go(func() { errs[lane] = work(lane) })
	}
	errs[0] = work(0)
	others.Wait()
	return cmp.Or(errs...)
}

// A Predictor runs an encoder forward, for one goroutine at a time.
type Predictor struct {
	graphs []*op.Graph
	loads  []func([]*encoder.Input)
	tokens int
}

// NewPredictor returns a predictor that follows the encoder's weights as they change.
func NewPredictor(e encoder.Encoder, factors device.Element, passTokens int) (*Predictor, error) {
	p := &Predictor{tokens: passTokens}
	for _, dev := range Lanes(e.Weights().Device, e, math.MaxInt) {
		g := op.NewGraph(dev, factors, false)
		logits, load := e.Build(g)
		if err := g.Compile(logits, nil); err != nil {
			return nil, err
		}
		p.graphs, p.loads = append(p.graphs, g), append(p.loads, load)
	}
	return p, nil
}

// Need returns the bytes that the CPU takes, beside the weights, to predict one part of an input on every lane.
func (m *Model) Need(ctx context.Context, dev device.Device, part *encoder.Input) (int64, error) {
	tally := &device.Tally{For: dev}
	e, err := m.New(tally)
	if err != nil {
		return 0, err
	}
	p, err := NewPredictor(e, device.Float32, part.Tokens)
	if err != nil {
		return 0, err
	}
	tally.Bytes = 5 * int64(part.Tokens) * int64(part.Tokens) // the scratch memory of attention
	_, err = p.Logits(ctx, []*encoder.Input{part})
	return tally.Bytes * int64(len(Lanes(dev, e, math.MaxInt))), err
}

// ErrNotFinite says that a model's weights have become useless.
var ErrNotFinite = errors.New("the model's output is not a finite number")

// Logits returns the logits of each input. If the model has several classes, each statement has one for each.
func (p *Predictor) Logits(ctx context.Context, inputs []*encoder.Input) ([][]float32, error) {
	all := make([][]float32, len(inputs))
	var turn sync.Mutex
	next := 0
	err := OnEach(len(p.graphs), func(lane int) error {
		for ctx.Err() == nil {
			turn.Lock()
			from := next
			next += Pass(inputs[from:], p.tokens)
			batch := inputs[from:next]
			turn.Unlock()
			if len(batch) == 0 {
				break
			}
			rows := 0
			for _, in := range batch {
				rows += in.Logits
			}
			if rows == 0 {
				continue
			}
			p.loads[lane](batch)
			logits, err := p.graphs[lane].Run(0)
			if err != nil {
				return err
			}
			if slices.ContainsFunc(logits, func(z float32) bool { return z-z != 0 }) {
				return ErrNotFinite
			}
			classes := len(logits) / rows
			logits = slices.Clone(logits)
			for i, in := range batch {
				all[from+i], logits = logits[:classes*in.Logits], logits[classes*in.Logits:]
			}
		}
		return ctx.Err()
	})
	return all, err
}

// Softmax returns the probability of each option.
func Softmax(dst []float64, logits []float32, options []feature.Output) []float64 {
	top, sum := math.Inf(-1), 0.0
	for _, o := range options {
		top = max(top, float64(logits[o.Logit]))
	}
	for _, o := range options {
		dst = append(dst, math.Exp(float64(logits[o.Logit])-top))
		sum += dst[len(dst)-1]
	}
	for i := range dst {
		dst[i] /= sum
	}
	return dst
}
