package score

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/internal/option"
)

// DefaultThreshold is the confidence that PathReasoner asks of a variant (Table 9).
const DefaultThreshold = 0.9

// A Filter is PathReasoner's path filter (section 4.1.2), in the form that package augment takes.
// It is safe for concurrent use.
type Filter struct {
	scorer    Scorer
	threshold float64

	// Strict has the filter fail if its scorer gives no probabilities to hold against the threshold.
	// Otherwise it keeps the right answers of such a scorer. Set it before the first use.
	Strict bool

	queueing sync.Mutex
	queue    []*call

	scoring sync.Mutex
	report  FilterReport
	err     error // the scorer cannot go on
}

// A FilterReport counts the questions that a [Filter] has seen, by their fate.
type FilterReport struct {
	Kept       int
	Wrong      int   // another option has the best score
	Unsure     int   // the answer has the best score, but not one above the threshold
	Unanswered int   // the scorer gave an error
	FirstError error // of those
	Truncated  int   // of all these, the questions of which the scorer did not see the whole context

	bare, graded int // results
}

// NoProbabilities reports whether the scorer has answered, but only ever named its answer.
func (r FilterReport) NoProbabilities() bool { return r.graded == 0 && r.Kept+r.Wrong+r.Unsure > 0 }

// ErrNoProbabilities is the error of a strict [Filter] whose scorer only names its answers.
var ErrNoProbabilities = option.Errorf("the scorer gives no probabilities, so {Threshold} cannot apply; leave it out to keep the variants that are answered correctly")

// A call is one call of Keep.
type call struct {
	questions []dataset.Question
	keep      []bool
}

// NewFilter returns a filter that keeps a question if s gives the best score to its answer, and that score is above threshold.
func NewFilter(s Scorer, threshold float64) *Filter {
	return &Filter{scorer: s, threshold: threshold}
}

// Keep says of each question, which must have an answer, whether it passes.
// The calls that come while the scorer is busy reach it as one batch.
func (f *Filter) Keep(ctx context.Context, questions []dataset.Question) ([]bool, error) {
	for _, q := range questions {
		if q.Answer < 0 || q.Answer >= len(q.Options) {
			return nil, errors.New("a question has no answer to compare with")
		}
	}
	c := &call{questions: questions}
	f.queueing.Lock()
	f.queue = append(f.queue, c)
	f.queueing.Unlock()

	f.scoring.Lock()
	defer f.scoring.Unlock()
	if f.err == nil && len(c.keep) < len(questions) {
		f.err = f.scoreQueue(ctx)
	}
	return c.keep, f.err
}

func (f *Filter) scoreQueue(ctx context.Context) error {
	f.queueing.Lock()
	calls := f.queue
	f.queue = nil
	f.queueing.Unlock()

	var queries []Query
	for _, c := range calls {
		for _, q := range c.questions {
			queries = append(queries, ChoiceQuery(q))
		}
	}
	results, err := ask(ctx, f.scorer, queries)
	if err != nil {
		return err
	}
	for _, c := range calls {
		for _, q := range c.questions {
			c.keep, results = append(c.keep, f.judge(q, results[0])), results[1:]
		}
	}
	// A scorer that rounds its probabilities may be sure of a few questions, but not of so many.
	const many = 32
	if r := f.report; f.Strict && r.NoProbabilities() && (r.bare > 0 || r.Kept+r.Wrong >= many) {
		return ErrNoProbabilities
	}
	return nil
}

func (f *Filter) judge(q dataset.Question, r Result) bool {
	if r.Truncated {
		f.report.Truncated++
	}
	if r.Bare {
		f.report.bare++
	} else if r.graded() || r.Err == nil && r.Samples != nil {
		f.report.graded++
	}
	switch {
	case r.Err != nil:
		f.report.Unanswered++
		f.report.FirstError = cmp.Or(f.report.FirstError, fmt.Errorf("a variant of question %s: %w", q.ID, r.Err))
	case r.Answer() != q.Answer:
		f.report.Wrong++
	case r.Scores[q.Answer] > f.threshold && !(r.Bare && f.Strict):
		f.report.Kept++
		return true
	default:
		f.report.Unsure++
	}
	return false
}

// Report returns the counts so far.
func (f *Filter) Report() FilterReport {
	f.scoring.Lock()
	defer f.scoring.Unlock()
	return f.report
}
