package problog

import (
	"context"
	"fmt"
	"slices"

	"github.com/logictool/logictool/logic/syntax"
	"github.com/logictool/logictool/problog/internal/compile"
	"github.com/logictool/logictool/problog/internal/ground"
)

// A Function is a compiled program as a differentiable function from weights to
// the probabilities of its queries. It belongs to one goroutine at a time.
type Function struct {
	ground   *Ground
	compiled *compile.Model
	weights  []Weight
	outcomes []int32   // by weight
	given    []float64 // by outcome: the program's probabilities
	slopes   []float64 // likewise
}

// A Weight is the probability of one ground head.
type Weight struct {
	Term syntax.Term
	// Choice numbers the ground clause. The weights of one are adjacent, and sum to at most 1.
	Choice int
	// Probability is what the program gives it, or an equal share if it gives none.
	Probability float64

	// For a head annotated with nn(Network, Inputs, ...).
	Network string
	Inputs  []syntax.Term
}

// An Evaluation is the value of a [Function] for one row of weights. A derivative
// holds the other weights fixed, so the chance that no head is chosen takes up the change.
type Evaluation struct {
	Probabilities []float64   // by query, given the evidence
	Gradients     [][]float64 // by query and weight

	LogEvidence         float64
	LogEvidenceGradient []float64 // by weight
}

// Function grounds and compiles the program. Its weights are the ground heads
// annotated with t(...) or nn(...), or every probabilistic ground head if the
// program has no such annotation. [Program.Networks] need not be set.
func (p *Program) Function(ctx context.Context) (*Function, error) {
	limits := p.configure()
	p.db.Respond = func(ctx context.Context, requests []ground.Request) error {
		if err := p.askScorer(ctx, requests); err != nil {
			return err
		}
		return p.askNetworks(ctx, requests, false)
	}
	g, err := p.ground(ctx, limits, ground.Tunable)
	if err != nil {
		return nil, err
	}
	f, r := &Function{ground: g}, g.result
	marked := p.db.Has(ground.Tunable) || p.db.Has(ground.Neural)
	varying := make([]bool, len(r.Program.Choices))
	for o, outcome := range r.Program.Outcomes {
		if kind := r.Annotation(int32(o)); !marked || kind == ground.Tunable || kind == ground.Neural {
			if err := f.addWeight(int32(o)); err != nil {
				return nil, err
			}
			varying[outcome.Choice] = true
		}
	}
	if f.compiled, err = compile.NewDifferentiable(ctx, r.Program, r.Queries, r.Evidence, varying, g.maxBytes); err != nil {
		return nil, compileError(err, g.maxBytes)
	}
	f.given, f.slopes = slices.Clone(f.compiled.Probabilities), make([]float64, len(r.Program.Outcomes))
	return f, nil
}

func (f *Function) addWeight(o int32) error {
	r := f.ground.result
	head, annotation, err := r.Head(o)
	if err != nil {
		return public(err)
	}
	w := Weight{Term: head, Choice: int(r.Program.Outcomes[o].Choice), Probability: r.Program.Outcomes[o].Probability}
	if r.Annotation(o) == ground.Neural {
		args := annotation.(*syntax.Compound).Args
		w.Network, w.Inputs = plainText(args[0]), inputsOf(args[1])
	}
	f.weights, f.outcomes = append(f.weights, w), append(f.outcomes, o)
	return nil
}

// Weights returns the weights, in the order of a row. The slice must not be changed.
func (f *Function) Weights() []Weight { return f.weights }

// Queries returns the queries, in the order of an [Evaluation].
func (f *Function) Queries() []syntax.Term {
	queries := make([]syntax.Term, len(f.ground.queries))
	for i, a := range f.ground.queries {
		queries[i] = f.ground.Term(a)
	}
	return queries
}

// Evaluate returns the probabilities and their gradients for each row of weights.
func (f *Function) Evaluate(ctx context.Context, batch [][]float64) ([]Evaluation, error) {
	evaluations := make([]Evaluation, len(batch))
	for i, row := range batch {
		var err error
		if evaluations[i], err = f.evaluate(ctx, row); err != nil {
			return nil, fmt.Errorf("row %d: %w", i, err)
		}
	}
	return evaluations, nil
}

func (f *Function) evaluate(ctx context.Context, row []float64) (e Evaluation, err error) {
	if err := f.set(row); err != nil {
		return e, err
	}
	if err := f.ground.evaluate(ctx, f.compiled); err != nil {
		return e, err
	}
	queries := len(f.ground.queries)
	e = Evaluation{Probabilities: make([]float64, queries), Gradients: make([][]float64, queries), LogEvidence: f.compiled.LogEvidence()}
	for i := 0; i < queries && ctx.Err() == nil; i++ {
		if e.Probabilities[i], err = f.ground.marginal(f.compiled, i); err != nil {
			return e, err
		}
		f.compiled.Gradient(i, f.slopes)
		e.Gradients[i] = f.byWeight()
	}
	f.compiled.EvidenceGradient(f.slopes)
	e.LogEvidenceGradient = f.byWeight()
	return e, ctx.Err()
}

func (f *Function) set(row []float64) error {
	if len(row) != len(f.weights) {
		return invalid("The program has %d weights, and got %d", len(f.weights), len(row))
	}
	probabilities, choices := f.compiled.Probabilities, f.ground.result.Program.Choices
	copy(probabilities, f.given)
	for i, o := range f.outcomes {
		probabilities[o] = row[i]
	}
	for i, w := range f.weights {
		if i > 0 && w.Choice == f.weights[i-1].Choice {
			continue
		}
		c := choices[w.Choice]
		if !isDistribution(probabilities[c.First:c.End]) {
			return errorAt(f.ground.db.Pos(c.Clause), "InvalidValue", "Not valid probabilities for the choice of %v: %v", w.Term, probabilities[c.First:c.End])
		}
		normalize(probabilities[c.First:c.End])
	}
	return nil
}

func (f *Function) byWeight() []float64 {
	gradient := make([]float64, len(f.outcomes))
	for i, o := range f.outcomes {
		gradient[i] = f.slopes[o]
	}
	return gradient
}
