package problog_test

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/logictool/logictool/problog"
)

func TestGradientsAgreeWithFiniteDifferences(t *testing.T) {
	t.Parallel()
	texts := []string{
		// The evidence is too improbable for a float64.
		`t(_)::q. t(_)::e(0) :- q. 0.25::e(0) :- \+q. 0.1::e(X) :- between(1, 400, X). evidence(e(X)) :- between(0, 400, X). query(q).`,
		`t(_)::q. t(_)::e(0) :- q. 0.25::e(0). 1e-200::e(1). 1e-200::e(2). evidence(e(X)) :- between(0, 2, X). query(q).`,
		// The heads are tossed as a tree.
		"nn(net, [x], Y, [" + strings.Repeat("1, 2, 3, ", 110) + "4])::d(Y). query(d(2)). evidence(d(3), false).",
	}
	for seed := range uint64(60) {
		if p := newRandomProgram(seed); p.want() != nil {
			texts = append(texts, p.text.String())
		}
	}
	for i, text := range texts {
		f, err := consult(t, text).Function(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if fault := checkGradients(t, f, rand.New(rand.NewPCG(uint64(i), 9))); fault != "" {
			t.Errorf("%s, in\n%s", fault, text)
		}
	}
}

// checkGradients compares the slope along a random direction, from a random point.
func checkGradients(t *testing.T, f *problog.Function, r *rand.Rand) (fault string) {
	const step = 1e-7
	heads := map[int]float64{}
	for _, w := range f.Weights() {
		heads[w.Choice]++
	}
	var direction []float64
	batch := make([][]float64, 3)
	for _, w := range f.Weights() {
		weight, slope := (0.1+0.8*r.Float64())/heads[w.Choice], r.NormFloat64()
		direction = append(direction, slope)
		for i := range batch {
			batch[i] = append(batch[i], weight+float64(i-1)*step*slope)
		}
	}
	e, err := f.Evaluate(t.Context(), batch)
	if err != nil {
		return err.Error()
	}
	agrees := func(gradient []float64, before, after float64) bool {
		slope := 0.0
		for i, g := range gradient {
			slope += g * direction[i]
		}
		return math.Abs(slope-(after-before)/(2*step)) < 1e-5*(1+math.Abs(slope))
	}
	for q, query := range f.Queries() {
		if !agrees(e[1].Gradients[q], e[0].Probabilities[q], e[2].Probabilities[q]) {
			return "the gradient of " + query.String() + " is wrong"
		}
	}
	if !agrees(e[1].LogEvidenceGradient, e[0].LogEvidence, e[2].LogEvidence) {
		return "the gradient of the evidence is wrong"
	}
	return ""
}

func TestFunctionChecksItsWeights(t *testing.T) {
	t.Parallel()
	f, err := consult(t, "0.5::a; 0.5::b. query(a).").Function(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range [][]float64{{0.5}, {0.7, 0.7}, {-0.1, 0.5}, {math.NaN(), 0}} {
		if _, err := f.Evaluate(t.Context(), [][]float64{row}); classOf(err) != "InvalidValue" {
			t.Errorf("%v got %v", row, err)
		}
	}
	if _, err := f.Evaluate(t.Context(), [][]float64{{0.5, 0.500001}}); err != nil {
		t.Errorf("a softmax in float32 got %v", err)
	}
}

// A recorder gives each statement 0.5, and the first option 0.75.
type recorder struct{ calls [][]problog.Question }

func (r *recorder) Score(_ context.Context, questions []problog.Question) (rows [][]float64, err error) {
	r.calls = append(r.calls, questions)
	for _, q := range questions {
		rows = append(rows, map[bool][]float64{true: {0.5}, false: {0.75, 0.25}}[q.Options == nil])
	}
	return rows, nil
}

func TestScoredFacts(t *testing.T) {
	t.Parallel()
	const text = `note(1, "It broke."). note(2, 'It broke.'). note(3, "It broke."). note(4, "Unread.").
		scored(T, ["It is ", A, "."])::is(N, A, note) :- note(N, T).
		scored(T, "Who?", W, [ann, "Bo"])::by(N, W) :- note(N, T).
		both :- is(1, bad, note), is(3, bad, note), by(1, ann).
		query(both).`
	p, scorer := consult(t, text), &recorder{}
	if _, err := p.Answers(t.Context()); classOf(err) != "MissingScorer" {
		t.Errorf("with no scorer, got %v", err)
	}
	p.Scorer = scorer
	got, err := p.Answers(t.Context())
	if err != nil || got[0].Probability != 0.5*0.5*0.75 {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := p.Sample(t.Context(), rand.New(rand.NewPCG(1, 1)), 1); err != nil {
		t.Error(err)
	}
	want := []problog.Question{{Context: "It broke.", Text: "It is bad."}, {Context: "It broke.", Text: "Who?", Options: []string{"ann", "Bo"}}}
	same := func(a, b problog.Question) bool {
		return a.Context == b.Context && a.Text == b.Text && slices.Equal(a.Options, b.Options)
	}
	if len(scorer.calls) != 1 || !slices.EqualFunc(scorer.calls[0], want, same) {
		t.Errorf("the scorer was asked %v, want %v once", scorer.calls, want)
	}

	p = consult(t, `scored(a, b)::s. p(P) :- subquery(s, P). query(p(_)). scored(a, b, X, [x, y, z])::t(X).`)
	p.Scorer = scorer
	if got, err := p.Answers(t.Context()); err != nil || got[0].Query.String() != "p(0.5)" {
		t.Errorf("a subquery got %v, %v", got, err)
	}
	if err := p.Consult(t.Context(), "more.pl", "query(t(x))."); err != nil {
		t.Fatal(err)
	}
	if _, err := p.Answers(t.Context()); classOf(err) != "ModelError" {
		t.Errorf("two probabilities for three options got %v", err)
	}
}
