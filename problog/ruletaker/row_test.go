package ruletaker

import (
	"testing"

	"github.com/logictool/logictool/dataset"
)

var ruleBERT = dataset.Row{
	Context: "Al was born with Bo.", Question: "Al is not married to Bo.", Atoms: []string{"twin(Al,Bo)"}, Hypothesis: "negspouse(Al,Bo)",
	Rules: []string{"spouse(A,B) :- twin(A,B)."}, Support: []float64{0.8},
}

func TestSources(t *testing.T) {
	var labeller Labeller
	for context, want := range map[string]Source{
		"Ann is tall. usually , If someone is tall then they are happy.":           Published,
		"Ann is tall. With a probability of 5.00 percent , Tall things are happy.": Published,
		"Anne is big. always , seldom , Big things are red.":                       Published,
		"Anne is big. Usually, big things are red.":                                Published,
		"Ann is tall. Usually, tall things are happy.":                             OtherText,
		"Anne is big. Big things are red.":                                         OtherText,
		"Anne is big or red.":                                                      OtherText,
	} {
		if got := labeller.Source(dataset.Row{Context: context}); got != want {
			t.Errorf("%s: source %d, want %d", context, got, want)
		}
	}
	if got := labeller.Source(ruleBERT); got != OtherSemantics {
		t.Errorf("RuleBERT has source %d", got)
	}
}

func TestRuleBERTIsReadFromItsSymbols(t *testing.T) {
	restated, err := Restate(ruleBERT)
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range []dataset.Row{ruleBERT, {Context: restated.Context, Question: restated.Question}} {
		if got, err := new(Labeller).Label(t.Context(), row); err != nil || got.Proba != 0.2 {
			t.Errorf("%s %s: %v, %v", row.Context, row.Question, got.Proba, err)
		}
	}
}
