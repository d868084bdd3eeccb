package score

import (
	"context"
	"fmt"

	"github.com/logictool/logictool/problog/ruletaker"
)

// A ruleless scorer sees only the facts of rule data, as in section 4.1 of the PCT paper.
type ruleless struct{ Scorer }

func (r ruleless) Score(ctx context.Context, queries []Query) ([]Result, error) {
	results := make([]Result, len(queries))
	var asked []Query
	var places []int
	var facts string
	var err error
	for i, q := range queries {
		if q.Options == nil {
			if i == 0 || !q.sharesContext(queries[i-1]) {
				facts, err = ruletaker.WithoutRules(q.row())
			}
			if err != nil {
				results[i].Err = fmt.Errorf("cannot tell the rules from the facts: %w", err)
				continue
			}
			q = Query{Context: facts, Question: q.Question, filed: new(q.asFiled())}
		}
		asked, places = append(asked, q), append(places, i)
	}
	answers, err := r.Scorer.Score(ctx, asked)
	if err != nil {
		return nil, err
	}
	for n, answer := range answers {
		results[places[n]] = answer
	}
	return results, nil
}
