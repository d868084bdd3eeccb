package score

import (
	"cmp"
	"math"
	"slices"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/neural/metric"
)

// RuleGroups measures answers to rule data against one set of labels.
type RuleGroups struct {
	Total   metric.RuleSummary         `json:"total"`
	ByDepth map[int]metric.RuleSummary `json:"by_depth"`

	// Inferred is the derivable questions of depth 1 and more: the paper's "Total".
	// Simple and Complex divide them by whether some fact has several derivations.
	Inferred metric.RuleSummary `json:"inferred"`
	Simple   metric.RuleSummary `json:"simple"`
	Complex  metric.RuleSummary `json:"complex"`

	Derivable   metric.RuleSummary `json:"derivable"`
	Underivable metric.RuleSummary `json:"underivable"`

	Unseen    *metric.RuleSummary               `json:"unseen,omitempty"` // the questions that a run did not train on, if it trained on some
	Samples   *SampleReport[metric.RuleSummary] `json:"samples,omitempty"`
	OverFirst *metric.Measures[metric.Lead]     `json:"over_first,omitempty"` // on all the questions, for each scorer after the first

	Calibration *metric.Calibration `json:"calibration,omitempty"` // if the scorer gives probabilities
	Errors      metric.ErrorTally   `json:"-"`
}

type groupTallies struct {
	total, unseen, derivable, underivable metric.RuleTally
	inferred, simple, complex             metric.RuleTally
	byDepth                               groups[int, metric.RuleTally]
	samples                               sampleTallies[metric.RuleTally]
	lead                                  metric.RuleLeadTally
	calibration                           calibrator
	errors                                metric.ErrorTally
}

// A ruleAnswer is a row with a scorer's result for it.
type ruleAnswer struct {
	item
	Result
	first  *Result // of the first scorer, if this is another
	unseen bool
}

// add measures an answer against a label, and returns the tallies that it counts in.
func (t *groupTallies) add(a ruleAnswer, label float64) []*metric.RuleTally {
	tallies, samples := t.of(a.row), probabilitiesOf(a.draws()...)
	if a.unseen {
		tallies = append(tallies, &t.unseen)
	}
	for _, tally := range tallies {
		tally.AddSamples(a.cluster, label, samples...)
	}
	t.calibration.add(a.Result, a.Probability, label)
	for _, p := range samples {
		t.errors.Add(p, label)
	}
	if a.first != nil {
		t.lead.Add(a.cluster, metric.Measure(label, samples...), metric.Measure(label, probabilitiesOf(a.first.draws()...)...))
	}
	if a.Samples != nil {
		nearer := func(p, q float64) int { return cmp.Compare(metric.Measure(label, p).L1, metric.Measure(label, q).L1) }
		t.samples.count(a.Samples)
		t.samples.vote.AddSamples(a.cluster, label, probabilitiesOf(a.Result)...)
		t.samples.best.AddSamples(a.cluster, label, slices.MinFunc(samples, nearer))
	}
	return tallies
}

// probabilitiesOf gives NaN for a result without an answer.
func probabilitiesOf(results ...Result) []float64 {
	probabilities := make([]float64, len(results))
	for i, r := range results {
		if probabilities[i] = r.Probability; r.Err != nil {
			probabilities[i] = math.NaN()
		}
	}
	return probabilities
}

func (t *groupTallies) of(row *dataset.Row) []*metric.RuleTally {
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

func (t *groupTallies) report(e *evaluator, skipSteps bool) RuleGroups {
	withoutSteps := func(tally *metric.RuleTally) metric.RuleSummary {
		s := tally.Summary()
		s.StepsSkipped = true
		return s
	}
	summary := (*metric.RuleTally).Summary
	if skipSteps {
		summary = withoutSteps
	}
	g := RuleGroups{
		Total: summary(&t.total), ByDepth: summaries(t.byDepth, summary),
		Inferred: summary(&t.inferred), Simple: summary(&t.simple), Complex: summary(&t.complex),
		Derivable: summary(&t.derivable), Underivable: summary(&t.underivable),
		Samples: sampleReport(&t.samples, withoutSteps), Calibration: t.calibration.summary(), Errors: t.errors,
	}
	if e.overlaps() {
		g.Unseen = new(summary(&t.unseen))
	}
	if e.first != nil {
		g.OverFirst = new(t.lead.Summary())
	}
	return g
}
