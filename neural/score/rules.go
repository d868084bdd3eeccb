package score

import (
	"context"
	"math"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/neural/internal/pct"
	"github.com/logictool/logictool/neural/metric"
	"github.com/logictool/logictool/problog/ruletaker"
)

// A RuleReport measures answers to rule data.
type RuleReport struct {
	RuleGroups // against the file's labels

	// ExactLabels measures the same answers against the solver's labels, over the rows that have one.
	// It is nil where those are the file's.
	ExactLabels *RuleGroups `json:"exact_labels,omitempty"`
	Published   bool        `json:"-"` // the labels differ only in RuleTaker-pro's own templates, where the file's are wrong

	TrainedDepth *int `json:"trained_depth,omitempty"` // of the deepest training row, for a run that recorded it

	StepQueries     int `json:"step_queries"`     // facts of proofs that were asked beside the questions
	UnansweredSteps int `json:"unanswered_steps"` // steps that count as violated, because one of their facts got an error
}

type ruleTallies struct {
	file, exact                  groupTallies
	stepQueries, unansweredSteps int
}

type ruleTask struct {
	skipSteps   bool
	exact       []float64 // the solver's label for each row of the current batch, or NaN
	mislabelled int
	doubtful    bool // some of those rows are in other words, which the solver may have misread
}

// prepare fills in, from the exact solver, what a file does not say of its rows. Their own labels stay.
func (t *ruleTask) prepare(ctx context.Context, batch []item) error {
	solved, err := solve(ctx, queriesOf(batch))
	t.exact = make([]float64, len(solved))
	for i, s := range solved {
		row := batch[i].row
		batch[i].cluster, t.exact[i] = metric.Cluster(s.Theory), math.NaN()
		if s.err != nil || batch[i].query.Prose {
			continue
		}
		if addDetails(row, s.Row); s.Source == ruletaker.OtherSemantics {
			continue
		}
		if t.exact[i] = s.Proba; pct.Mislabelled(*row, s.Proba) {
			t.mislabelled, t.doubtful = t.mislabelled+1, t.doubtful || s.Source != ruletaker.Published
		}
		if !row.Has(dataset.Proba) && row.Label == s.Label { // "true" does not say that the probability is 1
			row.Proba, row.Missing = s.Proba, row.Missing&^dataset.Proba
		}
	}
	return err
}

// addDetails gives a row the description of its proof that it lacks.
func addDetails(row *dataset.Row, exact dataset.Row) {
	const details = dataset.Depth | dataset.Complex | dataset.Derivable | dataset.Steps
	if row.Has(details) {
		return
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

func (t *ruleTask) stepsOf(it item) []dataset.Step {
	if t.skipSteps {
		return nil
	}
	return it.row.Steps
}

// queries returns each row's question and the facts of its proof, and for each row
// the place of each statement among them. Rows of one context share theirs.
func (t *ruleTask) queries(batch []item) (queries []Query, places []map[string]int) {
	places = make([]map[string]int, len(batch))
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
		for _, step := range t.stepsOf(it) {
			add(step.Fact)
			for _, p := range step.Premises {
				add(p.Fact)
			}
		}
	}
	return queries, places
}

func (t *ruleTask) add(ctx context.Context, e *evaluator, batch []item) error {
	queries, places := t.queries(batch)
	results, err := ask(ctx, e.scorer, queries)
	if err != nil {
		return err
	}
	e.latest = make([]Result, len(batch))
	questions := map[int]bool{} // the places that some row asks for itself
	for i, it := range batch {
		place := places[i][it.row.Question]
		e.latest[i], questions[place] = results[place], true
		tallies := e.addRow(i, it, t.exact[i])
		for _, step := range t.stepsOf(it) {
			e.addStep(tallies, step, func(statement string) Result { return results[places[i][statement]] })
		}
	}
	e.rules.stepQueries += len(queries) - len(questions)
	return nil
}

// addRow counts row i of the current batch, and returns the tallies that its steps count in.
func (e *evaluator) addRow(i int, it item, exact float64) []*metric.RuleTally {
	a := ruleAnswer{item: it, Result: e.latest[i], unseen: e.isUnseen(it)}
	if e.first != nil {
		a.first = &e.first.latest[i]
	}
	e.note(it, a.Result)
	if !math.IsNaN(exact) {
		e.rules.exact.add(a, exact)
	}
	return e.rules.file.add(a, labelOf(it.row))
}

func (e *evaluator) addStep(tallies []*metric.RuleTally, step dataset.Step, result func(statement string) Result) {
	product, ok := implied(step, result)
	conclusion := result(step.Fact)
	violation := math.Abs(conclusion.Probability - product)
	if !ok || conclusion.Err != nil {
		e.rules.unansweredSteps++
		violation = 1
	}
	zero, _ := implied(step, func(string) Result { return Result{} })
	for _, t := range tallies {
		t.AddStep(violation, zero, step.Exact)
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

func (t *ruleTask) finish(e *evaluator) {
	r := &e.rules
	e.Mislabelled, e.Rules = t.mislabelled, &RuleReport{
		RuleGroups: r.file.report(e, t.skipSteps), TrainedDepth: e.training.Depth,
		StepQueries: r.stepQueries, UnansweredSteps: r.unansweredSteps,
	}
	if t.mislabelled > 0 {
		e.Rules.Published = !t.doubtful
		e.Rules.ExactLabels = new(r.exact.report(e, true)) // satisfaction does not depend on the labels
	}
}
