package score

import (
	"bytes"
	"math"
	"testing"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/neural/internal/chat"
)

func TestConfidenceIsThatOfTheAnswersToken(t *testing.T) {
	token := func(text string, p float64) chat.Token { return chat.Token{Text: text, Logprob: math.Log(p)} }
	reply := chat.Reply{Text: "A fine answer: A", Tokens: []chat.Token{
		{Text: "A", Top: []chat.Token{token("A", 1)}}, {Text: " fine answer:"},
		{Text: " A", Top: []chat.Token{token(" A", 0.4), token(" B", 0.2), token(" (A", 0.2), token(" The", 0.2)}}, {Text: "<end>"},
	}}
	r, _ := readChoice(reply, []string{"x", "y", "z"})
	if got := r.Scores; r.Bare || math.Abs(got[0]-0.75)+math.Abs(got[1]-0.25)+got[2] > 1e-9 {
		t.Errorf("got %+v", r)
	}
	reply.Tokens[2].Top = []chat.Token{token(" B", 0.6), token(" A", 0.4)}
	if r, _ := readChoice(reply, []string{"x", "y", "z"}); !r.Bare || r.Answer() != 0 {
		t.Errorf("where the model wrote the less likely letter: got %+v", r)
	}
}

func TestOurShotsHaveExactLabels(t *testing.T) {
	in, err := dataset.NewReader("shots", bytes.NewReader(ruleShots), dataset.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for rec, err := range in.Records() {
		if err != nil {
			t.Fatal(err)
		}
		row := rec.Rows[0]
		if got, err := (exact{}).Score(t.Context(), []Query{RowQuery(row)}); err != nil || got[0].Err != nil || math.Abs(got[0].Probability-row.Proba) > 1e-9 {
			t.Errorf("%s: got %v, %v", row.Question, got, err)
		}
	}
}
