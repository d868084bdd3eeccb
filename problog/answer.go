package problog

import (
	"context"

	"github.com/logictool/logictool/logic/syntax"
)

// An Answer is the probability of a query, given the evidence.
type Answer struct {
	Query       syntax.Term
	Probability float64
}

// Answers grounds, compiles and evaluates the program.
func (p *Program) Answers(ctx context.Context) ([]Answer, error) {
	g, err := p.Ground(ctx)
	if err != nil {
		return nil, err
	}
	return g.answers(ctx)
}

func (g *Ground) answers(ctx context.Context) ([]Answer, error) {
	m, err := g.Compile(ctx)
	if err != nil {
		return nil, err
	}
	if err := m.Evaluate(); err != nil {
		return nil, err
	}
	answers := make([]Answer, len(g.queries))
	for i, query := range g.queries {
		answers[i].Query = g.Term(query)
		if answers[i].Probability, err = m.Probability(query); err != nil {
			return nil, err
		}
	}
	return answers, nil
}
