package ruletaker

import (
	"testing"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/problog/ruletaker/proof"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

func solve(t testing.TB, context string) (*theory.Theory, *proof.Solution) {
	t.Helper()
	th, err := Parse(context)
	if err != nil {
		t.Fatal(err)
	}
	s, err := th.Solve(t.Context())
	if err != nil {
		t.Fatalf("%s: %v", context, err)
	}
	return &th.Theory, s
}

func samplesOf(t testing.TB, o Options) (samples []*Sample) {
	t.Helper()
	err := Generate(t.Context(), o, func(s *Sample) error {
		samples = append(samples, s)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return samples
}

func rowsOf(samples []*Sample) (rows []dataset.Row) {
	for _, s := range samples {
		rows = append(rows, s.Rows...)
	}
	return rows
}

// product is the right side of the paper's constraint.
func product(step dataset.Step) float64 {
	p := step.RuleProba
	for _, premise := range step.Premises {
		if premise.Negated {
			p *= 1 - premise.Proba
		} else {
			p *= premise.Proba
		}
	}
	return p
}
