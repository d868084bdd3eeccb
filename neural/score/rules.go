package score

import (
	"context"
	"math"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/neural/internal/pct"
	"github.com/logictool/logictool/neural/metric"
)

// A RuleReport measures answers to rule data.
type RuleReport struct {
	Total   metric.RuleSummary         `json:"total"`
	ByDepth map[int]metric.RuleSummary `json:"by_depth"`

	// Inferred is the derivable questions of depth 1 and more: the paper's "Total".
	// Simple and Complex divide them by whether some fact has several derivations.
	Inferred metric.RuleSummary `json:"inferred"`
	Simple   metric.RuleSummary `json:"simple"`
	Complex  metric.RuleSummary `json:"complex"`

	Derivable   metric.RuleSummary `json:"derivable"`
	Underivable metric.RuleSummary `json:"underivable"`

	TrainedDepth *int `json:"trained_depth,omitempty"` // of the deepest training row, for a run that recorded it

	StepQueries     int `json:"step_queries"`     // facts of proofs that were asked beside the questions
	UnansweredSteps int `json:"unanswered_steps"` // steps that are in no CS, because one of their facts got an error

	Calibration metric.Calibration `json:"calibration"`
	Errors      metric.ErrorTally  `json:"-"`
}

type ruleTallies struct {
	total, inferred, simple, complex, derivable, underivable metric.RuleTally
	byDepth                                                  groups[int, metric.RuleTally]

	calibration                  metric.CalibrationTally
	errors                       metric.ErrorTally
	stepQueries, unansweredSteps int
}

// of returns the tallies that a row counts in.
func (t *ruleTallies) of(row *dataset.Row) []*metric.RuleTally {
	list := []*metric.RuleTally{&t.total}
	if row.Has(dataset.Depth) {
		list = append(list, t.byDepth.of(row.Depth))
	}
	switch {
	case !row.Has(dataset.Derivable):
		return list
	case !row.Derivable:
		return append(list, &t.underivable)
	case row.Depth == 0:
		return append(list, &t.derivable)
	case row.Complex:
		return append(list, &t.derivable, &t.inferred, &t.complex)
	}
	return append(list, &t.derivable, &t.inferred, &t.simple)
}

func (t *ruleTallies) report(skipSteps bool) *RuleReport {
	summary := func(tally *metric.RuleTally) metric.RuleSummary {
		s := tally.Summary()
		s.StepsSkipped = skipSteps
		return s
	}
	return &RuleReport{
		Total: summary(&t.total), ByDepth: summaries(t.byDepth, summary),
		Inferred: summary(&t.inferred), Simple: summary(&t.simple), Complex: summary(&t.complex),
		Derivable: summary(&t.derivable), Underivable: summary(&t.underivable),
		StepQueries: t.stepQueries, UnansweredSteps: t.unansweredSteps, Calibration: t.calibration.Summary(), Errors: t.errors,
	}
}

// complete fills in, from the exact solver, what a file does not say of its
// rows. Their own labels stay. It returns how many of those are wrong.
func complete(ctx context.Context, batch []item) (wrong int, err error) {
	const details = dataset.Depth | dataset.Complex | dataset.Derivable | dataset.Steps
	solved, err := solve(ctx, queriesOf(batch))
	for i, exact := range solved {
		row := batch[i].row
		if exact.err != nil {
			continue
		}
		if pct.Mislabelled(*row, exact.Proba) {
			wrong++
		}
		if !row.Has(dataset.Proba) && row.Label == exact.Label { // "true" does not say that the probability is 1
			row.Proba, row.Missing = exact.Proba, row.Missing&^dataset.Proba
		}
		if row.Has(details) {
			continue
		}
		if !row.Has(dataset.Depth) {
			row.Depth = exact.Depth
		}
		if !row.Has(dataset.Complex) {
			row.Complex = exact.Complex
		}
		row.Derivable, row.Steps = exact.Derivable, exact.Steps
		row.Missing &^= details
	}
	return wrong, err
}

// addRows asks each row's question, and the facts of its proof, for the constraints.
func (e *evaluator) addRows(ctx context.Context, batch []item, skipSteps bool) error {
	var queries []Query
	places := make([]map[string]int, len(batch)) // of each statement among the queries; rows of one context share theirs
	questions := map[int]bool{}                  // the places that some row asks for itself
	for i, it := range batch {
		if places[i] = map[string]int{}; i > 0 && it.query.sharesContext(batch[i-1].query) {
			places[i] = places[i-1]
		}
		add := func(statement string) {
			if _, ok := places[i][statement]; !ok {
				q := it.query
				q.Question, places[i][statement] = statement, len(queries)
				queries = append(queries, q)
			}
		}
		add(it.row.Question)
		if questions[places[i][it.row.Question]] = true; skipSteps {
			continue
		}
		for _, step := range it.row.Steps {
			add(step.Fact)
			for _, p := range step.Premises {
				add(p.Fact)
			}
		}
	}
	results, err := ask(ctx, e.scorer, queries)
	if err != nil {
		return err
	}
	e.rules.stepQueries += len(queries) - len(questions)
	for i, it := range batch {
		if skipSteps {
			it.row = new(*it.row) // the record is the caller's
			it.row.Steps = nil
		}
		e.addRow(it, func(statement string) Result { return results[places[i][statement]] })
	}
	return nil
}

func (e *evaluator) addRow(it item, result func(statement string) Result) {
	row, r := it.row, result(it.row.Question)
	if !e.answered(it, r) {
		return
	}
	label := row.Proba
	if !row.Has(dataset.Proba) && row.Label {
		label = 1
	}
	e.rules.calibration.Add(r.Probability, label)
	e.rules.errors.Add(r.Probability, label)
	tallies := e.rules.of(row)
	for _, t := range tallies {
		t.Add(r.Probability, label)
	}
	for _, step := range row.Steps {
		product, ok := implied(step, result)
		conclusion := result(step.Fact)
		if !ok || conclusion.Err != nil {
			e.rules.unansweredSteps++
			continue
		}
		zero, _ := implied(step, func(string) Result { return Result{} })
		for _, t := range tallies {
			t.AddStep(math.Abs(conclusion.Probability-product), zero, step.Exact)
		}
	}
}

// implied returns Pr·∏P(pᵢ) for the scorer's own probabilities, if it gave them all.
func implied(step dataset.Step, result func(string) Result) (float64, bool) {
	product := step.RuleProba
	for _, p := range step.Premises {
		r := result(p.Fact)
		if r.Err != nil {
			return 0, false
		}
		if p.Negated {
			r.Probability = 1 - r.Probability
		}
		product *= r.Probability
	}
	return product, true
}
