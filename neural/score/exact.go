package score

import (
	"context"
	"errors"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/internal/parallel"
	"github.com/logictool/logictool/problog/ruletaker"
)

type exact struct{}

func (exact) Score(ctx context.Context, queries []Query) ([]Result, error) {
	for _, q := range queries {
		if q.Options != nil && !ruletaker.AreVerdicts(q.Options) {
			return nil, errors.New("the exact scorer answers rule data, and multiple choice only among True, False and Unknown; name a run")
		}
	}
	return eachWithLabeller(ctx, queries, func(l *ruletaker.Labeller, q Query) Result {
		if q.Options != nil {
			scores, err := l.Choose(ctx, q.Context, q.Question, q.Options)
			return Result{Scores: scores, Err: err}
		}
		row, err := l.Answer(ctx, q.row())
		if err != nil {
			return Result{Err: err}
		}
		return Result{Probability: row.Proba}
	})
}

// A solution is a query with its exact labels, or why it has none.
type solution struct {
	dataset.Row
	Source ruletaker.Source
	Theory uint64 // equal for the queries about one theory
	err    error
}

func solve(ctx context.Context, queries []Query) ([]solution, error) {
	return eachWithLabeller(ctx, queries, func(l *ruletaker.Labeller, q Query) solution {
		row, err := l.Label(ctx, q.row())
		return solution{row, l.Source(q.row()), l.TheoryKey(q.row()), err}
	})
}

// eachWithLabeller works on all cores, and gives the queries of one context one labeller.
func eachWithLabeller[T any](ctx context.Context, queries []Query, work func(*ruletaker.Labeller, Query) T) ([]T, error) {
	runs, all := byContext(queries), make([]T, 0, len(queries))
	err := parallel.Map(ctx, parallel.Range(len(runs)), func(i int) (part []T, _ error) {
		var labeller ruletaker.Labeller
		for _, q := range runs[i] {
			part = append(part, work(&labeller, q))
		}
		return part, ctx.Err()
	}, func(part []T) error {
		all = append(all, part...)
		return nil
	})
	return all, err
}
