package score

import (
	"slices"
	"strings"
	"testing"

	"github.com/logictool/logictool/dataset"
)

func prompterOf(t *testing.T, examples string) *prompter {
	t.Helper()
	in, err := dataset.NewReader("examples.jsonl", strings.NewReader(examples), dataset.Options{})
	if err != nil {
		t.Fatal(err)
	}
	p, err := newPrompter(t.Context(), ServerOptions{Shots: 1, Examples: in.Records()})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestNoShotGivesItsQuestionAway(t *testing.T) {
	rules := prompterOf(t, `{"context": "Ann is big. Usually, big people are red.", "question": "Ann is red.", "proba": 0.9}
{"context": "Ann is big. Usually, big people are red.", "question": "Ann is not red.", "proba": 0.1}
{"context": "Bob is big. Normally, big people are red.", "question": "Bob is red.", "proba": 0.8}`)
	choices := prompterOf(t, `{"id": "1", "context": "If it rains, we stay.", "question": "Which?", "options": ["x", "y"], "answer": "A"}
{"id": "2", "context": "", "question": "Who?", "options": ["x", "y"], "answer": "B"}`)
	options := []string{"x", "y"}
	for name, c := range map[string]struct {
		*prompter
		Query
		want string
	}{
		"the same question":     {rules, Query{Context: "Ann is big. Usually, big people are red.", Question: "Ann is red."}, "0.80"},
		"the theory, reordered": {rules, Query{Context: "usually, big people are red.\nAnn is big.", Question: "Ann is big."}, "0.80"},
		"another theory":        {rules, Query{Context: "Ann is big.", Question: "Ann is red."}, "0.90"},
		"the same passage":      {choices, Query{Context: "If it rains, we stay.", Question: "Why?", Options: options}, "B"},
		"a variant":             {choices, ChoiceQuery(dataset.Question{Source: "1", Context: "We stay if it rains.", Text: "Which?", Options: options}), "B"},
		"the same options":      {choices, Query{Context: "It snows.", Question: "Which?", Options: options}, "A"},
	} {
		if shots, err := c.shotsFor(c.Query); err != nil || len(shots) != 1 || shots[0].answer != c.want {
			t.Errorf("%s: got %+v, %v; want the shot with the answer %s", name, shots, err, c.want)
		}
	}
}

func TestAShotIsKnownThoughTheRulesAreOmitted(t *testing.T) {
	const theory = "Ann is big. Usually, big people are red."
	p := prompterOf(t, `{"context": "`+theory+`", "question": "Ann is red.", "proba": 0.9}`)
	s := ruleless{&server{prompter: p}}
	if _, err := s.Score(t.Context(), []Query{{Context: theory, Question: "Ann is red."}}); err == nil || !strings.Contains(err.Error(), "share their context") {
		t.Errorf("got %v", err)
	}
}

func TestAShotHasTheExactLabelOfPublishedText(t *testing.T) {
	p := prompterOf(t, `{"context": "Ann is big. usually , If someone is big then they are red.", "question": "Ann is red.", "proba": 0.3}`)
	if shots, err := p.shotsFor(Query{Context: "Bob is big."}); err != nil || !slices.ContainsFunc(shots, func(s shot) bool { return s.answer == "0.90" }) {
		t.Errorf("got %+v, %v", shots, err)
	}
}
