package cuda_test

import (
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/logictool/logictool/neural/internal/compare"
	"github.com/logictool/logictool/neural/internal/cpu"
	"github.com/logictool/logictool/neural/internal/cuda"
	"github.com/logictool/logictool/neural/internal/device"
	"github.com/logictool/logictool/neural/internal/encoder"
	"github.com/logictool/logictool/neural/internal/feature"
	"github.com/logictool/logictool/neural/internal/op"
	"github.com/logictool/logictool/neural/internal/run"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestTheChecksLaunchEveryKernel(t *testing.T) {
	t.Parallel()
	dev, seen := cuda.OpenDry()
	for _, c := range compare.Operations() {
		_, _ = c.Run(dev, must(cpu.New())) // the numbers are wrong, since nothing computes them
		if err := dev.Err(); err != nil {
			t.Fatalf("%s: %v", c.Name, err)
		}
	}
	for name, n := range seen.Launched {
		if n == 0 {
			t.Errorf("no check launches %s", name)
		}
	}
}

func TestTheTimedStepFillsItsSequences(t *testing.T) {
	dev, _ := cuda.OpenDry()
	if got, err := compare.Time(t.Context(), dev); err != nil || got.Tokens != 32*got.Sequences {
		t.Errorf("got %+v and the error %v", got, err)
	}
}

// A stepper finds an encoder's gradients.
type stepper struct {
	encoder.Encoder
	graph *op.Graph
	lay   func(text string, copies int)
}

func newStepper(t *testing.T, m *run.Model, dev device.Device) stepper {
	e := must(m.New(dev))
	var loss device.Loss
	loss.Add(device.Term{Target: 1, Weight: 1})
	loss.Over(0, device.Literal{})
	g := op.NewGraph(dev, device.BFloat16, true)
	logits, load := e.Build(g)
	if err := g.CompileLoss(logits, &loss, dev.Alloc(1)); err != nil {
		t.Fatal(err)
	}
	return stepper{e, g, func(text string, copies int) {
		in, _, err := e.ReadChoice(t.Context(), feature.Choice{Context: text, Options: []string{"We walk."}})
		if err != nil || in.Logits != 1 {
			t.Fatal(in, err)
		}
		load(slices.Repeat([]*encoder.Input{in}, copies))
	}}
}

// gradients takes the batch that lay was given.
func (s stepper) gradients() (all []device.Buffer) {
	s.graph.ClearGradients()
	must(s.graph.Run(1))
	for _, p := range s.Weights().Params {
		all = append(all, s.graph.Gradient(&p.Param))
	}
	return all
}

const sentence = "If it rains, we stay. We walk. " // ten tokens

func robertaLarge() *run.Model {
	m := must(run.Tiny(slices.Values([]string{sentence, sentence})))
	c := &m.Config
	c.Width, c.Inner, c.Heads, c.Layers, c.Vocabulary, m.MaxTokens = 1024, 4096, 16, 24, 50265, 256
	return m
}

func TestALargeModelKeepsToItsEstimate(t *testing.T) {
	t.Parallel()
	m := robertaLarge()
	m.Path = &encoder.PathConfig{Layers: 3, Heads: 4, Order: 2, Attention: true, InAtom: true, CrossAtom: true, Positions: 256}
	dev, seen := cuda.OpenDry()
	text, copies, tally := strings.Repeat(sentence, 30), m.PassTokens(dev)/m.MaxTokens, &device.Tally{For: dev}

	counted := newStepper(t, m, tally)
	counted.lay(text, copies)
	counted.gradients()
	_, trained := counted.Weights().Count()
	estimate := dev.Footprint(tally.Bytes-4*int64(trained), device.BFloat16) + 4*int64(trained)

	s := newStepper(t, m, dev)
	s.lay(text, copies)
	for range 10 {
		dev.SumSquares(s.gradients()...)
	}
	const aside = 1 << 30 // that Memory leaves
	if seen.Peak > estimate+aside/2 || seen.Peak < estimate/2 {
		t.Errorf("the steps took %d MB, and the estimate is %d", seen.Peak>>20, estimate>>20)
	}
}

// Each longer batch outgrows all the buffers of the one before.
func TestMemoryStaysNearWhatIsLive(t *testing.T) {
	t.Parallel()
	dev, seen := cuda.OpenDry()
	s := newStepper(t, robertaLarge(), dev)
	for _, sentences := range []int{12, 9, 15, 17, 10, 20, 22, 16, 25} {
		s.lay(strings.Repeat(sentence, sentences), 64)
		dev.SumSquares(s.gradients()...)
	}
	live := dev.Live()
	if t.Logf("at most %d MB for %d that are live", seen.Peak>>20, live>>20); seen.Peak > live*5/4 {
		t.Error("that is over a quarter more")
	}
	runtime.KeepAlive(s)
}

func TestAStepTakesFewLaunches(t *testing.T) {
	t.Parallel()
	dev, seen := cuda.OpenDry()
	m := robertaLarge()
	s := newStepper(t, m, dev)
	s.lay(strings.Repeat(sentence, 30), 32)
	var params []device.Parameter
	for _, p := range s.Weights().Params {
		params = append(params, device.Parameter{Weight: p.Buffer, Mean: dev.Alloc(p.Len), Square: dev.Alloc(p.Len)})
	}
	for range 10 { // until every buffer that needs one has its copy in bfloat16
		clear(seen.Launched)
		seen.Products = 0
		gradients := s.gradients()
		dev.SumSquares(gradients...)
		for i, g := range gradients {
			params[i].Grad = g
		}
		dev.Optimize(params, device.Update{})
	}
	launches := 0
	for _, n := range seen.Launched {
		launches += n
	}
	if t.Logf("%d launches and %d products: %v", launches, seen.Products, seen.Launched); launches > 22*m.Config.Layers {
		t.Error("that is over 22 launches a layer")
	}
}
