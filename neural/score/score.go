// Package score asks a model questions. A [Scorer] is a trained run, the exact
// solver, a program, a server, or anything else that can answer; [Predict] and
// [Evaluate] take a file through one.
package score

import (
	"context"
	"slices"

	"github.com/logictool/logictool/dataset"
)

// A Query is a question as text, without any label.
type Query struct {
	Context  string
	Question string   // for rule data, the statement whose probability is asked
	Options  []string // nil for rule data

	Prose  bool // Context is ordinary text, and the query is whether Question follows from it
	Sample int  // from 1, if a random answer is wanted, and another for each number

	origin *dataset.Row // for the fields of a RuleBERT record, which may keep its rules out of its text

	filed *dataset.Question // the question as its file has it, before any edit of the context
}

// asFiled returns the question that the query was made from.
func (q Query) asFiled() dataset.Question {
	if q.filed != nil {
		return *q.filed
	}
	return dataset.Question{Context: q.Context, Text: q.Question, Options: q.Options}
}

// RowQuery returns what a row asks.
func RowQuery(r dataset.Row) Query {
	return Query{Context: r.Context, Question: r.Question, origin: &r}
}

// row returns the query as a row, with what its file says of how to read it.
func (q Query) row() (row dataset.Row) {
	if q.origin != nil {
		row = *q.origin
	}
	if q.Question != row.Question { // a fact of the proof
		row.Hypothesis = ""
	}
	row.Context, row.Question = q.Context, q.Question
	return row
}

// sharesContext reports whether both queries are statements about the same facts and rules.
func (q Query) sharesContext(other Query) bool {
	if q.Options != nil || other.Options != nil || q.Context != other.Context {
		return false
	}
	a, b := q.row(), other.row()
	return slices.Equal(a.Rules, b.Rules) && slices.Equal(a.Support, b.Support)
}

// ChoiceQuery returns what a multiple-choice question asks.
func ChoiceQuery(q dataset.Question) Query {
	return Query{Context: q.Context, Question: q.Text, Options: q.Options, filed: &q}
}

// A Result answers a [Query].
type Result struct {
	Probability float64   // for rule data
	Scores      []float64 // the probability of each option
	Bare        bool      // the scorer only named its answer, so the 1 and the 0 here are no probabilities
	Truncated   bool      // the scorer did not see all of the context
	Err         error     // why this query has no answer

	// Samples are the answers of a scorer that was asked several times. The result is then
	// their vote: the share of the samples that chose each option, or their median probability.
	Samples []Result
}

// Answer returns the index of the best option, the first of equals, or dataset.NoAnswer if there is none.
func (r Result) Answer() int {
	if len(r.Scores) == 0 {
		return dataset.NoAnswer
	}
	return slices.Index(r.Scores, slices.Max(r.Scores))
}

// bareChoice is the result of a scorer that only names an option.
func bareChoice(answer, options int) Result {
	r := Result{Scores: make([]float64, options), Bare: true}
	r.Scores[answer] = 1
	return r
}

// graded reports whether a result has a probability between 0 and 1.
// A scorer whose results never do has no probabilities, though it may not say so.
func (r Result) graded() bool {
	between := func(p float64) bool { return p > 0 && p < 1 }
	return between(r.Probability) || slices.ContainsFunc(r.Scores, between)
}

// A Scorer answers queries, for one goroutine at a time.
type Scorer interface {
	// Score returns a result for each query, in order. No result depends on the
	// other queries, but those about one context cost less when they are adjacent.
	// An error means that the scorer cannot go on.
	Score(ctx context.Context, queries []Query) ([]Result, error)
}

// byContext cuts queries into runs that share a context and have no options. Any other is a run of one.
func byContext(queries []Query) (runs [][]Query) {
	for len(queries) > 0 {
		n := 1
		for n < len(queries) && queries[0].sharesContext(queries[n]) {
			n++
		}
		runs, queries = append(runs, queries[:n]), queries[n:]
	}
	return runs
}
