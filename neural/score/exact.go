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
		if q.Options != nil {
			return nil, errors.New("the exact scorer answers rule data, not multiple choice; name a run")
		}
	}
	solved, err := solveWith(ctx, queries, (*ruletaker.Labeller).Answer)
	results := make([]Result, len(solved))
	for i, s := range solved {
		results[i] = Result{Probability: s.Proba, Err: s.err}
	}
	return results, err
}

// A solution is a query with its exact labels, or why it has none.
type solution struct {
	dataset.Row
	Source ruletaker.Source
	err    error
}

// solve gives each query its labels, its steps and its source.
func solve(ctx context.Context, queries []Query) ([]solution, error) {
	return solveWith(ctx, queries, (*ruletaker.Labeller).Label)
}

type labelFunc func(*ruletaker.Labeller, context.Context, dataset.Row) (dataset.Row, error)

func solveWith(ctx context.Context, queries []Query, label labelFunc) ([]solution, error) {
	runs, all := byContext(queries), make([]solution, 0, len(queries))
	err := parallel.Map(ctx, parallel.Range(len(runs)), func(i int) (part []solution, _ error) {
		var solver ruletaker.Labeller
		for _, q := range runs[i] {
			row, err := label(&solver, ctx, q.row())
			part = append(part, solution{row, solver.Source(q.row()), err})
		}
		return part, ctx.Err()
	}, func(part []solution) error {
		all = append(all, part...)
		return nil
	})
	return all, err
}
