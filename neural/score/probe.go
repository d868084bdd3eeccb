package score

import (
	"context"
	"slices"

	"github.com/logictool/logictool/dataset"
)

// A ProbeReport measures the answers to edited questions. Each question has at most one edit.
type ProbeReport[S any] struct {
	Total      S            `json:"total"`
	ByEdit     map[string]S `json:"by_edit"`
	Unanswered int          `json:"unanswered"` // questions that got an error, or whose edit did; they count against the scorer
}

type probeTallies[T any] struct {
	total      T
	byEdit     groups[string, T]
	unanswered int
}

// of returns the tallies that an edit with some results counts in.
func (t *probeTallies[T]) of(kind string, results ...Result) []*T {
	if slices.ContainsFunc(results, func(r Result) bool { return r.Err != nil }) {
		t.unanswered++
	}
	return []*T{&t.total, t.byEdit.of(kind)}
}

func probeReport[T, S any](t *probeTallies[T], summary func(*T) S) *ProbeReport[S] {
	return &ProbeReport[S]{summary(&t.total), summaries(t.byEdit, summary), t.unanswered}
}

// addProbes asks the edits of the questions of the current batch.
func (e *evaluator) addProbes(ctx context.Context, batch []item, analyses []analysis) error {
	var queries []Query
	var counts []func(results []Result)
	for i, a := range analyses {
		q, cluster, original := batch[i].choice, batch[i].cluster, e.latest[i]
		before := original.Answer()
		add := func(context string) int {
			queries = append(queries, Query{Context: context, Question: q.Text, Options: q.Options, filed: q})
			return len(queries) - 1
		}
		if edit := a.kept; edit != nil {
			after := add(edit.Context)
			counts = append(counts, func(r []Result) {
				for _, t := range e.choices.consistency.of(edit.Kind, original, r[after]) {
					t.Add(cluster, before, r[after].Answer(), q.Answer)
				}
			})
		}
		if edit := a.changed; edit != nil {
			after, control := add(edit.Context), add(edit.Control)
			counts = append(counts, func(r []Result) {
				for _, t := range e.choices.perception.of(edit.Kind, original, r[after], r[control]) {
					if t.Add(cluster, before, r[after].Answer(), r[control].Answer()); edit.Answer != dataset.NoAnswer {
						t.AddDecided(cluster, before == q.Answer && r[after].Answer() == edit.Answer, len(q.Options))
					}
				}
			})
		}
	}
	if queries == nil {
		return nil
	}
	results, err := ask(ctx, e.scorer, queries)
	if err != nil {
		return err
	}
	for _, count := range counts {
		count(results)
	}
	return nil
}
