package score

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/internal/option"
	"github.com/logictool/logictool/neural/metric"
)

// An item is one question of a file.
type item struct {
	id     string
	record *dataset.Record
	query  Query
	row    *dataset.Row      // of rule data
	choice *dataset.Question // of multiple choice

	cluster metric.Cluster // once an evaluation has found it
}

func itemsOf(rec *dataset.Record) (items []item) {
	for _, row := range rec.Rows {
		query := RowQuery(row)
		query.Prose = rec.IsEntailment()
		items = append(items, item{id: row.ID, record: rec, query: query, row: &row})
	}
	for _, q := range rec.Questions {
		items = append(items, item{id: q.ID, record: rec, query: ChoiceQuery(q), choice: &q})
	}
	return items
}

func (it item) labelled() bool {
	if it.choice != nil {
		return it.choice.Answer != dataset.NoAnswer
	}
	return it.row.Has(dataset.Proba) || it.row.Has(dataset.Label)
}

// labelOf returns the probability of a row, or else its truth value as 1 or 0.
func labelOf(row *dataset.Row) float64 {
	if !row.Has(dataset.Proba) && row.Label {
		return 1
	}
	return row.Proba
}

// batches yields the questions of records, a few at a time. A batch is large enough
// to keep all cores busy, and small enough that results and progress keep coming.
func batches(records iter.Seq2[*dataset.Record, error]) iter.Seq2[[]item, error] {
	const rows, choices, bytes = 512, 32, 8 << 20
	return func(yield func([]item, error) bool) {
		var batch []item
		size := 0
		for rec, err := range records {
			if err == nil && len(rec.Rows)+len(rec.Questions) == 0 {
				err = rec.Errorf("%w", option.Errorf("this is neither rule data nor a multiple-choice question; name the file's fields with {Map}"))
			}
			if err != nil {
				yield(nil, err)
				return
			}
			for _, it := range itemsOf(rec) {
				batch, size = append(batch, it), size+it.query.size()
			}
			if len(batch) >= rows || len(batch) >= choices && rec.Questions != nil || size >= bytes {
				if !yield(batch, nil) {
					return
				}
				batch, size = nil, 0
			}
		}
		if batch != nil {
			yield(batch, nil)
		}
	}
}

// size returns the bytes of a query's text.
func (q Query) size() int {
	n := len(q.Context) + len(q.Question)
	for _, text := range q.Options {
		n += len(text)
	}
	return n
}

func queriesOf(batch []item) []Query {
	queries := make([]Query, len(batch))
	for i := range batch {
		queries[i] = batch[i].query
	}
	return queries
}

// ask holds a scorer to its contract.
func ask(ctx context.Context, s Scorer, queries []Query) ([]Result, error) {
	results, err := s.Score(ctx, queries)
	if err != nil {
		return nil, err
	}
	if len(results) != len(queries) {
		return nil, fmt.Errorf("the scorer gave %d results for %d queries", len(results), len(queries))
	}
	for i, r := range results {
		if err := cmp.Or(r.Err, r.check(queries[i])); err != nil {
			results[i] = Result{Truncated: r.Truncated, Samples: r.Samples, Err: err}
		}
	}
	return results, nil
}

func (r Result) check(q Query) error {
	switch {
	case len(r.Scores) != len(q.Options):
		return fmt.Errorf("the scorer gave %d scores for %d options", len(r.Scores), len(q.Options))
	case slices.ContainsFunc(r.Scores, math.IsNaN):
		return fmt.Errorf("the scorer gave the scores %v", r.Scores)
	case !(r.Probability >= 0 && r.Probability <= 1):
		return fmt.Errorf("the scorer gave the probability %v", r.Probability)
	}
	return nil
}

// Probabilities asks how likely each statement is, given an ordinary text.
func Probabilities(ctx context.Context, s Scorer, text string, statements []string) ([]float64, error) {
	queries := make([]Query, len(statements))
	for i, statement := range statements {
		queries[i] = Query{Context: text, Question: statement, Prose: true}
	}
	results, err := ask(ctx, s, queries)
	if err != nil {
		return nil, err
	}
	probabilities := make([]float64, len(results))
	for i, r := range results {
		if r.Err != nil {
			return nil, fmt.Errorf("no probability for %.120q: %w", statements[i], r.Err)
		}
		probabilities[i] = r.Probability
	}
	return probabilities, nil
}

// A Prediction is the answer to one question of a file.
type Prediction struct {
	ID string
	Result
}

// Predict answers the questions of records, in their order and in bounded memory. It needs no labels.
func Predict(ctx context.Context, s Scorer, records iter.Seq2[*dataset.Record, error], emit func(Prediction) error) error {
	for batch, err := range batches(records) {
		if err != nil {
			return err
		}
		results, err := ask(ctx, s, queriesOf(batch))
		if err != nil {
			return err
		}
		for i, r := range results {
			if err := emit(Prediction{batch[i].id, r}); err != nil {
				return err
			}
		}
	}
	return nil
}
