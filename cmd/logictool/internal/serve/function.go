package serve

import (
	"context"
	"fmt"

	"github.com/logictool/logictool/problog"
)

// A program is compiled as a function from its weights to the probabilities of its queries.
type program struct {
	function *problog.Function

	Weights []string  `json:"weights"`
	Initial []float64 `json:"initial"`
	Choices []int     `json:"choices"` // weights with the same number exclude each other
	Queries []string  `json:"queries"`
}

// program compiles a text, unless that was done lately.
func (s *server) program(ctx context.Context, text string) (*program, error) {
	const kept = 256
	if p, ok := s.programs[text]; ok {
		return p, nil
	}
	source := problog.New()
	if err := source.Consult(ctx, "program", text); err != nil {
		return nil, err
	}
	function, err := source.Function(ctx)
	if err != nil {
		return nil, err
	}
	p := &program{function, []string{}, []float64{}, []int{}, []string{}}
	for _, w := range function.Weights() {
		p.Weights, p.Initial = append(p.Weights, source.Format(w.Term)), append(p.Initial, w.Probability)
		p.Choices = append(p.Choices, w.Choice)
	}
	for _, query := range function.Queries() {
		p.Queries = append(p.Queries, source.Format(query))
	}
	if len(s.programs) == kept {
		clear(s.programs)
	}
	s.programs[text] = p
	return p, nil
}

func (s *server) compile(ctx context.Context, p struct{ Program string }) (any, error) {
	return s.program(ctx, p.Program)
}

type evaluateParams struct {
	Program string
	Weights [][]float64 // batch × weights
}

func (s *server) evaluations(ctx context.Context, p evaluateParams) ([]problog.Evaluation, error) {
	compiled, err := s.program(ctx, p.Program)
	if err != nil {
		return nil, err
	}
	return compiled.function.Evaluate(ctx, p.Weights)
}

// evaluate returns the probabilities, as batch × queries.
func (s *server) evaluate(ctx context.Context, p evaluateParams) (any, error) {
	evaluations, err := s.evaluations(ctx, p)
	probabilities := make([][]float64, len(evaluations))
	for i, e := range evaluations {
		probabilities[i] = append([]float64{}, e.Probabilities...)
	}
	return probabilities, err
}

type gradientParams struct {
	evaluateParams
	Upstream [][]float64 // batch × queries: the gradient of a loss by the probabilities
}

// gradient returns that of the loss by the weights, as batch × weights.
func (s *server) gradient(ctx context.Context, p gradientParams) (any, error) {
	evaluations, err := s.evaluations(ctx, p.evaluateParams)
	if err != nil {
		return nil, err
	}
	gradients := make([][]float64, len(evaluations))
	for i, e := range evaluations {
		if len(p.Upstream) != len(evaluations) || len(p.Upstream[i]) != len(e.Probabilities) {
			return nil, fmt.Errorf("upstream must have %d rows of %d numbers, one for each query", len(evaluations), len(e.Probabilities))
		}
		gradients[i] = make([]float64, len(p.Weights[i]))
		for query, byWeight := range e.Gradients {
			for w, slope := range byWeight {
				gradients[i][w] += p.Upstream[i][query] * slope
			}
		}
	}
	return gradients, nil
}
