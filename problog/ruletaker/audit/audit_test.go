package audit

import (
	"strings"
	"testing"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/problog/ruletaker"
)

func TestAuditFindsEachSpoiltColumn(t *testing.T) {
	good, err := new(ruletaker.Labeller).Label(t.Context(), dataset.Row{Context: "Al is big. Often, big things are red.", Question: "Al is red."})
	if err != nil {
		t.Fatal(err)
	}
	for want, spoil := range map[string]func(*dataset.Row){
		"":               func(*dataset.Row) {},
		faultLabel:       func(r *dataset.Row) { r.Label = !r.Label },
		faultProbability: func(r *dataset.Row) { r.Proba += 0.02 },
		faultBoth:        func(r *dataset.Row) { r.Proba, r.Label = r.Proba+0.02, !r.Label },
		faultDepth:       func(r *dataset.Row) { r.Depth++ },
		faultComplex:     func(r *dataset.Row) { r.Complex = !r.Complex },
		faultDerivable:   func(r *dataset.Row) { r.Derivable = false },
		faultSteps:       func(r *dataset.Row) { r.Steps = []dataset.Step{{Fact: r.Steps[0].Fact, Proba: 2}} },
	} {
		row := good
		spoil(&row)
		f := Audit{Tolerance: 0.01}.check(t.Context(), new(ruletaker.Labeller), row)
		if got := f.wrong + strings.Join(f.details, ""); got != want || f.err != nil {
			t.Errorf("got %q, %v; want %q", got, f.err, want)
		}
	}
}
