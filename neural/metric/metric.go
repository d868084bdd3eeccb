// Package metric measures predictions as the two papers do, and sets the best
// constant prediction beside each figure. A question without an answer counts
// as if it had got the worst one, so leaving questions out improves no figure.
package metric

import (
	"encoding/json"
	"maps"
	"math"
	"slices"
)

// Measures holds something for each measure of predicted probabilities.
type Measures[T any] struct {
	BA   T `json:"ba"`   // on the same side of 0.5 as the label
	CA25 T `json:"ca25"` // within 0.25 of it
	CA10 T `json:"ca10"`
	CA1  T `json:"ca1"`
	MSE  T `json:"mse"`
	L1   T `json:"l1"`
}

// Scores measures predicted probabilities. All but the errors are shares from 0 to 1.
type Scores = Measures[float64]

// List returns the fields in their order.
func (m Measures[T]) List() []T { return []T{m.BA, m.CA25, m.CA10, m.CA1, m.MSE, m.L1} }

// eachMeasure fills in the shares and the errors, by their places in [Measures.List].
func eachMeasure[T any](ofShare, ofError func(place int) T) Measures[T] {
	return Measures[T]{ofShare(0), ofShare(1), ofShare(2), ofShare(3), ofError(4), ofError(5)}
}

// orWorst gives a missing answer the probability that is furthest from its label.
func orWorst(predicted, label float64) float64 {
	if math.IsNaN(predicted) {
		return one(label <= 0.5)
	}
	return predicted
}

// Measure returns the scores of one question, as means over the samples of its answer. NaN is no answer.
func Measure(label float64, samples ...float64) Scores {
	var sum Scores
	for _, predicted := range samples {
		predicted = orWorst(predicted, label)
		miss := math.Abs(predicted - label)
		sum.BA += one(predicted > 0.5 == (label > 0.5))
		sum.CA25 += one(miss <= windows[0])
		sum.CA10 += one(miss <= windows[1])
		sum.CA1 += one(miss <= windows[2])
		sum.MSE += miss * miss
		sum.L1 += miss
	}
	sums := sum.List()
	mean := func(i int) float64 { return sums[i] / float64(len(samples)) }
	return eachMeasure(mean, mean)
}

// Counts says how many questions a figure is of.
type Counts struct {
	N          int `json:"n"`
	Unanswered int `json:"unanswered"` // of them, those without any answer
	Clusters   int `json:"clusters"`   // that they fall into
}

// Satisfaction is the shares of proof steps where |P(q) − Pr·∏P(pᵢ)| is below
// 0.25, 0.1 and 0.01. With no steps, none is violated, and each share is 1.
type Satisfaction struct {
	Steps int     `json:"steps"`
	CS25  float64 `json:"cs25"`
	CS10  float64 `json:"cs10"`
	CS1   float64 `json:"cs1"`
}

// A RuleSummary measures answers to rule data.
type RuleSummary struct {
	Counts
	Scores
	Intervals Measures[[2]float64] `json:"intervals"` // at 95%
	Satisfaction
	Exact    Satisfaction `json:"exact_steps"` // over the steps where the true probabilities satisfy the constraint
	Constant Scores       `json:"constant"`    // each by the constant that is best for it

	// Zero and ZeroExact are the satisfaction of a scorer that answers 0 to everything.
	Zero      Satisfaction `json:"constant_steps"`
	ZeroExact Satisfaction `json:"constant_exact_steps"`

	// StepsSkipped says that satisfaction was not measured. JSON then leaves it out.
	StepsSkipped bool `json:"-"`
}

// MarshalJSON implements [json.Marshaler].
func (s RuleSummary) MarshalJSON() ([]byte, error) {
	type fields RuleSummary
	if !s.StepsSkipped {
		return json.Marshal(fields(s))
	}
	return json.Marshal(struct {
		Counts
		Scores
		Intervals Measures[[2]float64] `json:"intervals"`
		Constant  Scores               `json:"constant"`
	}{s.Counts, s.Scores, s.Intervals, s.Constant})
}

// windows are those of CA and CS. A miss that is a window's own width, but for rounding, is within it.
var windows = [...]float64{0.25 + slack, 0.1 + slack, 0.01 + slack}

const slack = 1e-9

// A hits counts the misses within each window.
type hits struct {
	n      int
	within [len(windows)]int
}

func (h *hits) add(miss float64) {
	h.n++
	for i, w := range windows {
		if miss <= w {
			h.within[i]++
		}
	}
}

func (h *hits) share(window int) float64 {
	if h.n == 0 {
		return 1
	}
	return float64(h.within[window]) / float64(h.n)
}

func (h *hits) satisfaction() Satisfaction {
	return Satisfaction{h.n, h.share(0), h.share(1), h.share(2)}
}

// A RuleTally collects answers to rule data. The zero value is empty.
type RuleTally struct {
	scores          sample
	unanswered      int
	steps, exact    hits
	zero, zeroExact hits
	labels          map[int]int // counts, by the label in units of 1/grain
	above           int         // labels above 0.5
}

const grain = 100_000

// Add counts the one answer to a question that stands alone.
func (t *RuleTally) Add(predicted, label float64) { t.AddSamples(Alone, label, predicted) }

// AddSamples counts a question of a cluster, by the samples of its answer. NaN is no answer.
func (t *RuleTally) AddSamples(c Cluster, label float64, samples ...float64) {
	t.scores.add(c, len(samples), Measure(label, samples...).List()...)
	if !slices.ContainsFunc(samples, func(p float64) bool { return !math.IsNaN(p) }) {
		t.unanswered++
	}
	if label > 0.5 {
		t.above++
	}
	if t.labels == nil {
		t.labels = map[int]int{}
	}
	t.labels[int(math.Round(label*grain))]++
}

// AddStep counts one step of a proof, by the violation of its constraint, and by that of
// a scorer that answers 0 to everything. In an exact step the true probabilities have none.
func (t *RuleTally) AddStep(violation, ofZero float64, exact bool) {
	t.steps.add(violation)
	t.zero.add(ofZero)
	if exact {
		t.exact.add(violation)
		t.zeroExact.add(ofZero)
	}
}

// Summary returns the measures so far.
func (t *RuleTally) Summary() RuleSummary {
	s := RuleSummary{Counts: Counts{t.scores.n, t.unanswered, len(t.scores.sizes)}, Satisfaction: t.steps.satisfaction(), Exact: t.exact.satisfaction()}
	if t.zero.n > 0 {
		s.Zero, s.ZeroExact = t.zero.satisfaction(), t.zeroExact.satisfaction()
	}
	if s.N > 0 {
		s.Scores = eachMeasure(t.scores.mean, t.scores.mean)
		s.Intervals = eachMeasure(
			func(i int) [2]float64 { return t.scores.share(i).Interval },
			func(i int) [2]float64 { return t.scores.average(i, 0).Interval })
		s.Constant = t.constant()
	}
	return s
}

// constant scores the majority for BA, the fullest window for CA, the mean for MSE and the median for L1.
func (t *RuleTally) constant() Scores {
	values, n := slices.Sorted(maps.Keys(t.labels)), float64(t.scores.n)
	fullest := func(window float64) float64 {
		best, inside, low := 0, 0, 0
		for _, v := range values {
			for inside += t.labels[v]; float64(v-values[low]) > 2*window*grain; low++ {
				inside -= t.labels[values[low]]
			}
			best = max(best, inside)
		}
		return float64(best) / n
	}
	s := Scores{BA: float64(max(t.above, t.scores.n-t.above)) / n, CA25: fullest(windows[0]), CA10: fullest(windows[1]), CA1: fullest(windows[2])}
	var mean, median, below float64
	for _, v := range values {
		x, share := float64(v)/grain, float64(t.labels[v])/n
		if below < 0.5 {
			median = x
		}
		mean, below = mean+share*x, below+share
	}
	for _, v := range values {
		x, share := float64(v)/grain, float64(t.labels[v])/n
		s.MSE += share * (x - mean) * (x - mean)
		s.L1 += share * math.Abs(x-median)
	}
	return s
}
