package score

import (
	"cmp"
	"context"
	"iter"
	"maps"
	"slices"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/extract"
	"github.com/logictool/logictool/neural/metric"
)

// An Evaluation is how one scorer did on a file. It has Rules or Choice.
type Evaluation struct {
	Rules  *RuleReport
	Choice *ChoiceReport

	Unanswered  int   // questions that got an error; each is a miss in every measure
	FirstError  error // with its place
	Truncated   int   // questions of which the scorer did not see the whole context
	Mislabelled int   // rows whose probability is more than 0.01 from the exact one or, if they have none, whose label is wrong

	Failures []Failure // the first 100 of the unanswered
	Overlap  *Overlap  // nil unless the scorer is a run
}

// Counts returns those of all the questions.
func (e Evaluation) Counts() metric.Counts {
	if e.Rules != nil {
		return e.Rules.Total.Counts
	}
	return e.Choice.Total.Counts
}

// A Failure is a question that a scorer did not answer.
type Failure struct {
	ID     string `json:"id"`
	File   string `json:"file"`
	Line   int    `json:"line"`
	Reason string `json:"reason"`
	Err    error  `json:"-"` // whose text Reason is
}

const maxFailures = 100

// EvalOptions say what [Evaluate] measures. The zero value is everything but the probes.
type EvalOptions struct {
	// Consistency and Perception are the probes of PathReasoner's Appendix A, for multiple choice.
	// They ask each question again after an edit that keeps its meaning, or one that changes it.
	Consistency, Perception bool
	Seed                    uint64 // chooses the edits

	// SeenTypes are the question types of training, for Test-Unseen. If it is nil, a run has its own.
	SeenTypes []string

	// SkipSteps asks only the questions of rule data, and not the facts of their proofs, which CS needs.
	SkipSteps bool

	// Extract adds the user's rules to those that find the atoms of the groups and the probes.
	// If a scorer is a run, the atoms are those of the first: see [Options.Extract].
	Extract []extract.Option
}

// An evaluator collects the answers of one scorer.
type evaluator struct {
	Evaluation
	scorer   Scorer
	training training
	first    *evaluator // nil for the first itself
	latest   []Result   // of the current batch
	rules    ruleTallies
	choices  choiceTallies
}

// A task is one kind of question, with what all scorers share of the work on it.
type task interface {
	// prepare works out what the text of a batch tells.
	prepare(ctx context.Context, batch []item) error
	// add has an evaluator ask the batch that was prepared last.
	add(ctx context.Context, e *evaluator, batch []item) error
	// finish fills in an evaluator's report.
	finish(e *evaluator)
}

// Evaluate compares the answers of each scorer with the labels of records, in one pass over them.
func Evaluate(ctx context.Context, records iter.Seq2[*dataset.Record, error], o EvalOptions, scorers ...Scorer) (evaluations []Evaluation, err error) {
	evaluators := make([]evaluator, len(scorers))
	for i, s := range scorers {
		e := &evaluators[i]
		if e.scorer = s; i > 0 {
			e.first = &evaluators[0]
		}
		if e.training, e.Overlap, err = trainingOf(s); err != nil {
			return nil, err
		}
	}
	rules := &ruleTask{skipSteps: o.SkipSteps}
	var t task = rules
	for batch, err := range batches(records) {
		if err = cmp.Or(err, o.check(batch)); err != nil {
			return nil, err
		}
		if t == rules && batch[0].choice != nil {
			if t, err = newChoiceTask(o, scorers); err != nil {
				return nil, err
			}
		}
		if err := t.prepare(ctx, batch); err != nil {
			return nil, err
		}
		for i := range evaluators {
			if err := t.add(ctx, &evaluators[i], batch); err != nil {
				return nil, err
			}
		}
	}
	for i := range evaluators {
		t.finish(&evaluators[i])
		evaluations = append(evaluations, evaluators[i].Evaluation)
	}
	return evaluations, nil
}

func (o *EvalOptions) check(batch []item) error {
	for _, it := range batch {
		if !it.labelled() {
			return it.record.Errorf("this question has no label to compare with; use predict")
		}
		if it.row != nil && (o.Consistency || o.Perception) {
			return it.record.Errorf("this is rule data, and the probes are for multiple choice")
		}
	}
	return nil
}

// Types returns the types of some questions, sorted, for [EvalOptions.SeenTypes].
func Types(questions iter.Seq2[dataset.Question, error]) ([]string, error) {
	types := map[string]bool{}
	for q, err := range questions {
		if err != nil {
			return nil, err
		}
		types[q.Type] = true
	}
	delete(types, "")
	return slices.Sorted(maps.Keys(types)), nil
}

// note counts what went wrong with a result.
func (e *evaluator) note(it item, r Result) {
	if r.Truncated {
		e.Truncated++
	}
	if r.Err == nil {
		return
	}
	if e.Unanswered++; e.FirstError == nil {
		e.FirstError = it.record.Errorf("%w", r.Err)
	}
	if len(e.Failures) < maxFailures {
		e.Failures = append(e.Failures, Failure{it.id, it.record.File, it.record.Line, r.Err.Error(), r.Err})
	}
}

// A calibrator measures the calibration of a scorer that gives probabilities.
type calibrator struct {
	tally  metric.CalibrationTally
	graded bool
}

// add counts the probability that a result gives to an outcome, if it has one.
func (c *calibrator) add(r Result, predicted, outcome float64) {
	if r.Err == nil && !r.Bare {
		c.tally.Add(predicted, outcome)
		c.graded = c.graded || r.graded()
	}
}

// summary returns nil for a scorer that gives none.
func (c *calibrator) summary() *metric.Calibration {
	if !c.graded {
		return nil
	}
	return new(c.tally.Summary())
}

// A groups has a tally for each key.
type groups[K comparable, T any] map[K]*T

func (g *groups[K, T]) of(key K) *T {
	if *g == nil {
		*g = groups[K, T]{}
	}
	if (*g)[key] == nil {
		(*g)[key] = new(T)
	}
	return (*g)[key]
}

func summaries[K comparable, T, S any](tallies groups[K, T], summary func(*T) S) map[K]S {
	all := map[K]S{}
	for key, t := range tallies {
		all[key] = summary(t)
	}
	return all
}
