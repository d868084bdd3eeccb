package metric_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/logictool/logictool/neural/metric"
)

func TestAQuestionWithoutAnAnswerIsAMiss(t *testing.T) {
	var rules metric.RuleTally
	var choices metric.ChoiceTally
	rules.Add(0.5, 0.5)
	choices.Add([]float64{1, 0}, 0)
	for range 3 {
		rules.Add(math.NaN(), 0.5)
		choices.AddSamples(metric.Alone, 0, 2, nil)
	}
	if s := rules.Summary(); s.N != 4 || s.Unanswered != 3 || s.Scores != (metric.Scores{BA: 0.25, CA25: 0.25, CA10: 0.25, CA1: 0.25, MSE: 0.1875, L1: 0.375}) {
		t.Errorf("got %+v", s)
	}
	if s := choices.Summary(); s.N != 4 || s.Unanswered != 3 || [3]float64{s.Accuracy, s.R2, s.MRR} != [3]float64{0.25, 0.25, 0.25} {
		t.Errorf("got %+v", s)
	}
}

// Each theory has its own chance of a right answer, far from that of the others, and their mean is 0.5 for both scorers.
func TestIntervalsAndTestsHoldTheirLevelWhereQuestionsShareATheory(t *testing.T) {
	const trials, theories, questions = 1000, 30, 10
	rng := rand.New(rand.NewPCG(1, 2))
	var accuracy, l1, naive, alarms, naiveAlarms float64
	count := func(share *float64, yes bool) {
		if yes {
			*share += 1.0 / trials
		}
	}
	covers := func(i [2]float64) bool { return i[0] <= 0.5 && 0.5 <= i[1] }
	for range trials {
		var clustered, alone metric.RuleTally
		var lead, leadAlone metric.RuleLeadTally
		for theory := range metric.Cluster(theories) {
			chances := [2]float64{0.1 + 0.8*float64(rng.IntN(2)), 0.1 + 0.8*float64(rng.IntN(2))}
			for range questions {
				this, other := math.Floor(rng.Float64()+chances[0]), math.Floor(rng.Float64()+chances[1])
				clustered.AddSamples(1+theory, 1, this)
				alone.Add(this, 1)
				lead.Add(1+theory, metric.Measure(1, this), metric.Measure(1, other))
				leadAlone.Add(metric.Alone, metric.Measure(1, this), metric.Measure(1, other))
			}
		}
		intervals := clustered.Summary().Intervals
		count(&accuracy, covers(intervals.CA1))
		count(&l1, covers(intervals.L1))
		count(&naive, covers(alone.Summary().Intervals.CA1))
		count(&alarms, lead.Summary().CA1.P < 0.05)
		count(&naiveAlarms, leadAlone.Summary().CA1.P < 0.05)
	}
	t.Logf("coverage %.3f and %.3f, or %.3f without clusters; false alarms %.3f, or %.3f", accuracy, l1, naive, alarms, naiveAlarms)
	if max(math.Abs(accuracy-0.95), math.Abs(l1-0.95), math.Abs(alarms-0.05)) > 0.025 || naive > 0.7 || naiveAlarms < 0.3 {
		t.Fail()
	}
}

func TestCopiesOfAQuestionNarrowNoInterval(t *testing.T) {
	var once, copied, sampled metric.ChoiceTally
	scores := []float64{1, 0}
	for i := range 40 {
		once.Add(scores, i%2)
		sampled.AddSamples(metric.Alone, i%2, 2, scores, scores, scores)
		for range 5 {
			copied.AddSamples(metric.Cluster(1+i), i%2, 2, scores)
		}
	}
	if want := once.Summary().Interval; copied.Summary().Interval != want || sampled.Summary().Interval != want {
		t.Errorf("got %v and %v, want %v", copied.Summary().Interval, sampled.Summary().Interval, want)
	}
}

func TestThreeTheoriesProveNoLead(t *testing.T) {
	var lead metric.LeadTally
	for i := range 300 {
		lead.AddShares(metric.Cluster(1+i%3), 1, 0)
	}
	if got := lead.Summary(); got.Value != 1 || got.P < 0.1 || got.Interval[0] > 0 {
		t.Errorf("got %+v", got)
	}
}

func TestThePairedTestOfAnErrorIsStudents(t *testing.T) {
	var lead metric.RuleLeadTally
	for _, miss := range []float64{0.1, 0.2, 0.3} { // t = 2√3 with 2 degrees of freedom, where p = 1 − t/√(2 + t²)
		lead.Add(metric.Alone, metric.Measure(0, miss), metric.Measure(0, 0))
	}
	if got, want := lead.Summary().L1.P, 1-math.Sqrt(12.0/14); math.Abs(got-want) > 1e-6 {
		t.Errorf("got %v, want %v", got, want)
	}
}
