package encoder_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/logictool/logictool/neural/internal/cpu"
	"github.com/logictool/logictool/neural/internal/device"
	"github.com/logictool/logictool/neural/internal/encoder"
	"github.com/logictool/logictool/neural/internal/feature"
	"github.com/logictool/logictool/neural/internal/op"
	"github.com/logictool/logictool/neural/internal/run"
)

const (
	story = "We walk unless it rains. The road is wet because it rains. We sing only if we walk. The sky is grey."
	ask   = "Which follows?"
)

var options = []string{"If we sing, it does not rain.", "The road is not very wet.", "The sky is often grey. Therefore, we sing."}

func paperPath() encoder.PathConfig {
	return encoder.PathConfig{
		Layers: 2, Heads: 4, Order: 2, Alpha1: 0.2, Leak: 0.02, Attention: true, InAtom: true, CrossAtom: true, Roles: true, Graded: true,
		Positions: 16, Symbols: []string{"If", "Fact", "Unless"},
	}
}

func pathModel(t *testing.T, c encoder.PathConfig) *run.Network {
	m := must(run.Tiny(slices.Values(slices.Repeat(append([]string{story, ask}, options...), 2))))
	m.MaxTokens, m.Path, m.Config.Dropout, m.Config.AttentionDropout = 200, &c, 0, 0
	m.Config.Width, m.Config.Inner, m.Config.Deviation = 16, 24, 0.3
	e := must(m.New(must(cpu.New())))
	if err := m.Fill(t.Context(), e, 1); err != nil {
		t.Fatal(err)
	}
	return e
}

func choose(t *testing.T, e *run.Network, context, question string, options []string) *encoder.Input {
	in, _, err := e.ReadChoice(t.Context(), feature.Choice{Context: context, Question: question, Options: options})
	if err != nil {
		t.Fatal(err)
	}
	return in
}

func read(dev device.Device, b device.Buffer) []float64 {
	values, wide := make([]float32, b.Len), make([]float64, b.Len)
	dev.Read(values, b)
	for i, x := range values {
		wide[i] = float64(x)
	}
	return wide
}

// hiddenStates returns those of each sequence's tokens.
func hiddenStates(t *testing.T, m *encoder.Path, in *encoder.Input) (all []vectors) {
	g := op.NewGraph(m.Weights().Device, device.Float32, false)
	if err := g.Compile(m.BERT().Hidden(g, in), nil); err != nil {
		t.Fatal(err)
	}
	flat := must(g.Run(0))
	width := len(flat) / in.Tokens
	for _, s := range in.Sequences {
		var tokens vectors
		for range s.IDs {
			tokens, flat = append(tokens, each(make([]float64, width), func(i int, _ float64) float64 { return float64(flat[i]) })), flat[width:]
		}
		all = append(all, tokens)
	}
	return all
}

func TestPathFollowsTheEquations(t *testing.T) {
	for name, change := range map[string]func(*encoder.PathConfig){
		"ReClor's settings": func(*encoder.PathConfig) {},
		"third order":       func(c *encoder.PathConfig) { c.Order, c.Beta1, c.Heads, c.Leak = 3, 0.1, 2, 0.3 },
		"no diffusion":      func(c *encoder.PathConfig) { c.Order, c.Graded = 1, false },
		"no in-atom":        func(c *encoder.PathConfig) { c.InAtom = false },
		"no cross-atom":     func(c *encoder.PathConfig) { c.CrossAtom = false },
		"neither":           func(c *encoder.PathConfig) { c.InAtom, c.CrossAtom, c.Roles = false, false, false },
		"no path attention": func(c *encoder.PathConfig) { c.Attention = false },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := paperPath()
			change(&c)
			compareWithReference(t, pathModel(t, c), c)
		})
	}
}

// compareWithReference checks logits, attention maps, and the gradient of each of the head's tensors along a random direction.
func compareWithReference(t *testing.T, network *run.Network, c encoder.PathConfig) {
	m := network.Encoder.(*encoder.Path)
	dev, random, r := m.Weights().Device, rand.New(rand.NewPCG(1, 2)), &reference{PathConfig: c, w: map[string][]float64{}}
	for _, tensor := range m.Weights().Tensors() { // no bias stays at 0, and no gain at 1
		moved := make([]float32, tensor.Len)
		for i, x := range read(dev, tensor.Buffer) {
			moved[i] = float32(x + 0.1*random.NormFloat64())
		}
		dev.Write(tensor.Buffer, moved)
		r.w[tensor.Name] = read(dev, tensor.Buffer)
	}
	in := choose(t, network, story, ask, options)
	if got := len(in.Sequences[1].Links) + len(in.Sequences[2].Links); c.UsesGradedLinks() && got != 2 {
		t.Fatalf("there are %d graded links, and not one of each polarity", got)
	}
	g := op.NewGraph(dev, device.Float32, true)
	logits, load := m.Build(g)
	if err := g.Compile(logits, cosineLoss); err != nil {
		t.Fatal(err)
	}
	load([]*encoder.Input{in})
	got, maps, hidden := must(g.Run(0)), must(m.Maps(in)), hiddenStates(t, m, in)
	for s, tokens := range hidden {
		want, attention := r.logit(tokens, in.Sequences[s])
		if !(math.Abs(float64(got[s])-want) < 1e-4) {
			t.Errorf("option %d: the logit is %v, and by the equations %v", s, got[s], want)
		}
		if c.Attention != (maps != nil) {
			t.Fatalf("there are %d maps", len(maps))
		}
		for i, row := range attention {
			if !slices.EqualFunc(maps[s][i], row, func(a, b float64) bool { return math.Abs(a-b) < 1e-4 }) {
				t.Fatalf("option %d, unit %d attends %v, and by the equations %v", s, i, maps[s][i], row)
			}
		}
	}
	for _, p := range m.Weights().Params {
		grad := read(dev, g.Gradient(&p.Param))
		for i, part := range p.Parts {
			if !encoder.IsHead(part.Name) {
				continue
			}
			weights := r.w[part.Name]
			direction := each(weights, func(int, float64) float64 { return random.NormFloat64() })
			at := func(step float64) (loss float64) {
				r.w[part.Name] = each(weights, func(j int, x float64) float64 { return x + step*direction[j] })
				for s, tokens := range hidden {
					z, _ := r.logit(tokens, in.Sequences[s])
					loss += math.Cos(float64(s)) * z
				}
				r.w[part.Name] = weights
				return loss
			}
			const h = 1e-6
			if got, want := inner(direction, grad[i*part.Len:]), (at(h)-at(-h))/(2*h); !(math.Abs(got-want) < 1e-4+1e-3*math.Abs(want)) {
				t.Errorf("%s: the slope is %v, and by the equations %v", part.Name, got, want)
			}
		}
	}
}

func cosineLoss(_, grad []float32) {
	for i := range grad {
		grad[i] = float32(math.Cos(float64(i)))
	}
}

func TestPathScoresAnOptionWhereverItStands(t *testing.T) {
	m := pathModel(t, paperPath())
	backwards := []string{options[2], options[1], options[0], "It rains.", "The road is wet."}
	logits := must(must(run.NewPredictor(m, device.Float32, 1<<20)).Logits(t.Context(),
		[]*encoder.Input{choose(t, m, story, ask, options), choose(t, m, story, ask, backwards)}))
	for i, z := range logits[0] {
		if other := logits[1][2-i]; z != other {
			t.Errorf("%q gets %v among three options, and %v among five", options[i], z, other)
		}
	}
}

func TestPathScoresAQuestionWithNoWords(t *testing.T) {
	m := pathModel(t, paperPath())
	if _, err := must(run.NewPredictor(m, device.Float32, 1)).Logits(t.Context(), []*encoder.Input{choose(t, m, "", "", []string{" "})}); err != nil {
		t.Error(err)
	}
}
