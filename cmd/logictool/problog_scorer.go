package main

import (
	"context"
	"fmt"

	"github.com/logictool/logictool/neural/score"
	"github.com/logictool/logictool/problog"
)

// A factScorer puts the questions of a program's scored facts to a scorer.
type factScorer struct{ scorer score.Scorer }

func (s factScorer) Score(ctx context.Context, questions []problog.Question) ([][]float64, error) {
	queries := make([]score.Query, len(questions))
	for i, q := range questions {
		queries[i] = score.Query{Context: q.Context, Question: q.Text, Options: q.Options, Prose: true}
	}
	results, err := s.scorer.Score(ctx, queries)
	if err != nil {
		return nil, err
	}
	rows := make([][]float64, len(results))
	for i, r := range results {
		switch rows[i] = r.Scores; {
		case r.Err != nil:
			return nil, fmt.Errorf("the scorer has no answer to %.120q: %w", questions[i].Text, r.Err)
		case r.Truncated:
			return nil, fmt.Errorf("the scorer could not read all of %.60q...; shorten it, or raise --max-tokens", questions[i].Context)
		case questions[i].Options == nil:
			rows[i] = []float64{r.Probability}
		}
	}
	return rows, nil
}
