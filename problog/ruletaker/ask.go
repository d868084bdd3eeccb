package ruletaker

import (
	"context"

	"github.com/logictool/logictool/dataset"
)

// A Result answers a question about a theory.
type Result struct {
	Question    string  `json:"question"`
	Probability float64 `json:"probability"`
	Proof       string  `json:"proof"` // a tree, a line for each fact and rule
}

// Ask answers one question about a theory.
func (l *Labeller) Ask(ctx context.Context, context, question string) (Result, error) {
	s, q, err := l.Solve(ctx, dataset.Row{Context: context, Question: question})
	if err != nil {
		return Result{}, err
	}
	a, err := s.Answer(q.Literal)
	return Result{question, a.Probability, s.Proof(q.Literal)}, err
}
