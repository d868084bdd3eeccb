package problog

import (
	"context"

	"github.com/logictool/logictool/logic/syntax"
	"github.com/logictool/logictool/problog/internal/compile"
)

// An Answer is the probability of a query, given the evidence.
type Answer struct {
	Query       syntax.Term
	Probability float64
}

// Answers grounds, compiles and evaluates the program.
func (p *Program) Answers(ctx context.Context) ([]Answer, error) {
	g, compiled, err := p.evaluated(ctx)
	if err != nil {
		return nil, err
	}
	return g.answers(compiled)
}

func (p *Program) evaluated(ctx context.Context) (*Ground, *compile.Model, error) {
	g, err := p.Ground(ctx)
	if err != nil {
		return nil, nil, err
	}
	compiled, err := g.evaluated(ctx)
	return g, compiled, err
}

func (g *Ground) evaluated(ctx context.Context) (*compile.Model, error) {
	compiled, err := compile.New(ctx, g.result.Program, g.result.Queries, g.result.Evidence, g.maxBytes)
	if err != nil {
		return nil, compileError(err, g.maxBytes)
	}
	return compiled, g.evaluate(ctx, compiled)
}

func (g *Ground) answers(compiled *compile.Model) (answers []Answer, err error) {
	answers = make([]Answer, len(g.queries))
	for i, query := range g.queries {
		answers[i].Query = g.Term(query)
		if answers[i].Probability, err = g.marginal(compiled, i); err != nil {
			return nil, err
		}
	}
	return answers, nil
}
