package metric_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/logictool/logictool/neural/metric"
)

func TestRuleSummary(t *testing.T) {
	var tally metric.RuleTally
	for _, pair := range [][2]float64{{0.005, 0}, {0.6, 0.5}, {0.45, 0.65}, {0.4, 0.9}, {1, 1}} {
		tally.Add(pair[0], pair[1])
	}
	tally.AddStep(0.005, 0, true)
	tally.AddStep(0.2, 0.5, false)
	want := metric.RuleSummary{
		Counts:       metric.Counts{N: 5, Clusters: 5},
		Scores:       metric.Scores{BA: 0.4, CA25: 0.8, CA10: 0.6, CA1: 0.4, MSE: 0.300025 / 5, L1: 0.805 / 5},
		Satisfaction: metric.Satisfaction{Steps: 2, CS25: 1, CS10: 0.5, CS1: 0.5},
		Exact:        metric.Satisfaction{Steps: 1, CS25: 1, CS10: 1, CS1: 1},
		Zero:         metric.Satisfaction{Steps: 2, CS25: 0.5, CS10: 0.5, CS1: 0.5},
		ZeroExact:    metric.Satisfaction{Steps: 1, CS25: 1, CS10: 1, CS1: 1},
		// 0.75 is within 0.25 of four labels; the mean is 0.61, and the median 0.65.
		Constant: metric.Scores{BA: 0.6, CA25: 0.8, CA10: 0.4, CA1: 0.2, MSE: 0.1244, L1: 0.28},
	}
	if diff := cmp.Diff(want, tally.Summary(), cmpopts.EquateApprox(0, 1e-9), cmpopts.IgnoreFields(want, "Intervals")); diff != "" {
		t.Error(diff)
	}
}

func Example() {
	var tally metric.RuleTally
	tally.Add(0.70, 0.72) // the prediction, and the label
	tally.Add(0.40, 0.90)
	s := tally.Summary()
	fmt.Printf("CA10 %.2f, L1 %.2f; the best constant's L1 %.2f\n", s.CA10, s.L1, s.Constant.L1)
	// Output: CA10 0.50, L1 0.26; the best constant's L1 0.09
}

func ExampleChoiceTally() {
	var tally metric.ChoiceTally
	for i := range 500 {
		tally.Add([]float64{0.5, 0.3, 0.2}, []int{0, 0, 1, 2}[i%4])
	}
	s := tally.Summary()
	fmt.Printf("accuracy %.3f, from %.3f; R@2 %.2f; MRR %.3f; constant %.2f\n", s.Accuracy, s.Interval, s.R2, s.MRR, s.Constant.Accuracy)
	// Output: accuracy 0.500, from [0.456 0.544]; R@2 0.75; MRR 0.708; constant 0.50
}
