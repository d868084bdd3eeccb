package encoder_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/logictool/logictool/neural/internal/cpu"
	"github.com/logictool/logictool/neural/internal/device"
	"github.com/logictool/logictool/neural/internal/encoder"
	"github.com/logictool/logictool/neural/internal/op"
	"github.com/logictool/logictool/neural/internal/pct"
	"github.com/logictool/logictool/neural/internal/run"
)

const theory = "The bald eagle chases the cat. The cat is big. " +
	"Usually, if something is big and it does not chase the cat then it likes the bald eagle. " +
	"With the probability of 15%, all big things are red."

var questions = []string{"The cat is red.", "The cat does not like the bald eagle.", "The cat is green.", "Zoe is big."}

func models(t *testing.T) map[string]*run.Network {
	tiny := must(run.Tiny(slices.Values(append([]string{theory}, questions...))))
	tiny.MaxTokens, tiny.Config.Width, tiny.Config.Inner = 200, 16, 32
	all, path, head := map[string]*run.Network{}, *tiny, paperPath()
	path.Path = &head
	sentences := *tiny
	sentences.Sentences = &encoder.SentencesConfig{Layers: 1, Loops: 2}
	for name, m := range map[string]*run.Model{"looped": run.Looped(3), "tiny": tiny, "path": &path, "sentences": &sentences} {
		all[name] = must(m.New(must(cpu.New())))
		if err := m.Fill(t.Context(), all[name], 1); err != nil {
			t.Fatal(err)
		}
	}
	return all
}

// answers returns the probability of each statement, with other inputs before it in the batch.
func answers(t *testing.T, e *run.Network, context string, statements []string, before ...*encoder.Input) []float64 {
	t.Helper()
	in, outputs, err := e.Read(context, statements)
	if err != nil {
		t.Fatal(err)
	}
	logits := must(must(run.NewPredictor(e, device.Float32, 1<<20)).Logits(t.Context(), append(before, in)))
	var all []float64
	for _, o := range outputs {
		if o.Err != nil {
			t.Fatal(o.Err)
		}
		all = append(all, pct.Literal{Logit: int32(o.Logit), Negated: o.Negated}.P(logits[len(before)]))
	}
	return all
}

func TestAnAnswerDependsOnItsOwnTextAlone(t *testing.T) {
	for name, e := range models(t) {
		other, _, _ := e.Read("Anne is kind. Bob is not cold. Seldom, kind people are cold.", []string{"Anne is cold."})
		for i, got := range answers(t, e, theory, questions, other) {
			if alone := answers(t, e, theory, questions[i:i+1])[0]; got != alone {
				t.Errorf("%s: %q gets %v in company, and %v alone", name, questions[i], got, alone)
			}
		}
	}
}

func TestLoopedReadsStructure(t *testing.T) {
	e := models(t)["looped"]
	want := answers(t, e, theory, questions[:2])
	for _, c := range []struct {
		change []string
		same   bool
	}{
		{[]string{"bald eagle", "otter", "cat", "sea lion", "big", "plaid", "chases", "carries", "chase", "carry"}, true},
		{[]string{"Usually, if", "usually , If", "the probability of 15%,", "a probability of 15.00 percent ,"}, true},
		{[]string{"Usually", "Seldom"}, false},
		{[]string{"15%", "16%"}, false},
		{[]string{"bald eagle chases the cat", "cat chases the bald eagle"}, false},
		{[]string{"does not chase", "chases"}, false},
	} {
		r := strings.NewReplacer(c.change...)
		if got := answers(t, e, r.Replace(theory), []string{r.Replace(questions[0]), r.Replace(questions[1])}); slices.Equal(got, want) != c.same {
			t.Errorf("after %q the answers are %v, and were %v", c.change, got, want)
		}
	}
	if p := answers(t, e, theory, []string{"The cat is red.", "The cat is not red."}); math.Abs(p[0]+p[1]-1) > 1e-12 {
		t.Errorf("a fact and its denial get %v", p)
	}
}

// TestWholeModelGradients steps each parameter along its own gradient.
func TestWholeModelGradients(t *testing.T) {
	for name, e := range models(t) {
		dev := e.Weights().Device
		g := op.NewGraph(dev, device.Float32, true)
		logits, load := e.Build(g)
		if err := g.Compile(logits, cosineLoss); err != nil {
			t.Fatal(err)
		}
		in, _, _ := e.Read(theory, questions)
		load([]*encoder.Input{in})
		loss := func() (sum float64) {
			g.ClearGradients()
			for i, z := range must(g.Run(7)) {
				sum += math.Cos(float64(i)) * float64(z)
			}
			return sum
		}
		for _, p := range e.Weights().Params {
			if p.Frozen {
				continue
			}
			loss()
			values, grad, moved := make([]float32, p.Len), make([]float32, p.Len), make([]float32, p.Len)
			dev.Read(values, p.Buffer)
			dev.Read(grad, g.Gradient(&p.Param))
			const h = 5e-3
			norm := math.Sqrt(dev.SumSquares(g.Gradient(&p.Param)))
			at := func(step float64) float64 {
				for i := range moved {
					moved[i] = values[i] + float32(step/norm)*grad[i]
				}
				dev.Write(p.Buffer, moved)
				return loss()
			}
			if slope := (at(h) - at(-h)) / (2 * h); !(math.Abs(slope-norm) < 0.02*norm+4e-4) {
				t.Errorf("%s, %s: the gradient has length %.5f, and the slope along it is %.5f", name, p.Parts[0].Name, norm, slope)
			}
			dev.Write(p.Buffer, values)
		}
	}
}
