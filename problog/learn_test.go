package problog_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/logictool/logictool/problog"
)

// logLikelihood conditions a program on one example at a time, with none of learning's shortcuts.
func logLikelihood(t *testing.T, text string, examples []problog.Interpretation) (sum float64) {
	for _, example := range examples {
		p := consult(t, text)
		for _, o := range example {
			p.Observe(o.Goal, o.Holds)
		}
		_, m := compile(t, p)
		logEvidence, err := m.LogEvidence()
		if err != nil {
			t.Fatal(err)
		}
		sum += logEvidence
	}
	return sum
}

// sampleExamples draws worlds, and hides a third of each.
func sampleExamples(t *testing.T, text string, r *rand.Rand, n int) (examples []problog.Interpretation) {
	p := consult(t, text)
	for range n {
		w, err := p.Sample(t.Context(), r, 1)
		if err != nil {
			t.Fatal(err)
		}
		var example problog.Interpretation
		for _, f := range w.Queries {
			if r.IntN(3) > 0 {
				example = append(example, problog.Observation{Goal: f.Term, Holds: f.Holds})
			}
		}
		examples = append(examples, example)
	}
	return examples
}

func TestLearningFindsAMaximum(t *testing.T) {
	t.Parallel()
	annotation, evidence := regexp.MustCompile(`[\d.e-]+::`), regexp.MustCompile(`evidence.*\n`)
	for seed := range uint64(25) {
		truth := evidence.ReplaceAllString(newRandomProgram(seed).text.String(), "")
		examples := sampleExamples(t, truth, rand.New(rand.NewPCG(seed, 10)), 15)
		learned, err := consult(t, annotation.ReplaceAllString(truth, "t(_)::")).
			Learn(t.Context(), examples, problog.LearnOptions{NoNormalize: true, MinImprovement: 1e-6})
		if err != nil || learned.Impossible != nil {
			t.Fatalf("seed %d: %v, %v", seed, learned, err)
		}
		lines, err := learned.Listing()
		if err != nil {
			t.Fatal(err)
		}
		got := logLikelihood(t, strings.Join(lines, "\n"), examples)
		if math.Abs(got-learned.LogLikelihood) > 1e-9 {
			t.Errorf("seed %d: the learned program has the log-likelihood %v, not %v", seed, got, learned.LogLikelihood)
		}
		if want := logLikelihood(t, truth, examples); got < want-1e-3 {
			t.Errorf("seed %d: the log-likelihood is %v, and the true probabilities give %v", seed, got, want)
		}
	}
}

// Each strategy of a small program is tried as a program of its own.
func TestDecisionsAgreeWithEnumeration(t *testing.T) {
	t.Parallel()
	const decisions = 3
	for seed := range uint64(30) {
		r, utilities := rand.New(rand.NewPCG(seed, 11)), map[string]float64{}
		text := newRandomProgram(seed).text.String()
		for i := range decisions {
			goal := fmt.Sprintf("p%d(%d)", 2*i+r.IntN(2), r.IntN(values))
			utilities[goal] = float64(r.IntN(21) - 10)
			text += fmt.Sprintf("p%d(%d) :- d(%d). utility(%s, %v).\n", r.IntN(predicates), r.IntN(values), i, goal, utilities[goal])
		}
		want := math.Inf(-1)
		for strategy := range 1 << decisions {
			got, _, err := answers(t, text+fmt.Sprintf("d(I) :- %d >> I /\\ 1 =:= 1.", strategy))
			score := 0.0
			for goal, utility := range utilities {
				score += utility * got[goal]
			}
			if err == nil {
				want = max(want, score)
			}
		}
		got, err := consult(t, text+"?::d(_).").Decide(t.Context(), problog.Exhaustive)
		switch {
		case err != nil && math.IsInf(want, -1), err == nil && got.Decisions == nil:
		case err != nil || math.Abs(got.Score-want) > 1e-9:
			t.Errorf("seed %d: got %v, %v; want the score %v", seed, got, err, want)
		}
	}
}

// Each of three causes is more likely absent, but one of them must be there.
func TestMAPAgreesWithTheEvidence(t *testing.T) {
	t.Parallel()
	got, err := consult(t, "0.1::c(1). 0.12::c(2). 0.1::c(3). e :- c(_). evidence(e). query(c(_)).").MAP(t.Context())
	if err != nil || got.Decisions[0].Holds || !got.Decisions[1].Holds || got.Decisions[2].Holds {
		t.Errorf("got %v, %v", got, err)
	}
}
