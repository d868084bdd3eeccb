package prompt_test

import (
	"fmt"
	"log"
	"regexp"
	"strings"
	"testing"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/neural/prompt"
	"github.com/logictool/logictool/problog/ruletaker"
)

func Example() {
	text, err := prompt.Default().Text(prompt.Question{
		Kind: prompt.Choice, Context: "If it rains, we stay. It rains.", Text: "What follows?", Options: []string{"We go.", "We stay."},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(text)
	fmt.Println(prompt.ReadProbability("Both rules must work: 0.9 × 0.8.\n<answer>0.72</answer>"))
	// Output:
	// Read the passage, and choose the option that best answers the question. Think step by step, and end with the letter of that option between <answer> and </answer>.
	//
	// Passage: If it rains, we stay. It rains.
	// Question: What follows?
	// A. We go.
	// B. We stay.
	// Which letter is the answer?
	// 0.72 true
}

func TestThePromptGivesTheValuesThatTheSolverUses(t *testing.T) {
	values := regexp.MustCompile(`(\w+) ([01](?:\.\d+)?)[,.]`).FindAllStringSubmatch(prompt.Semantics, -1)
	if len(values) != 8 {
		t.Fatalf("the prompt has the values %q", values)
	}
	for _, m := range values {
		row := dataset.Row{Context: "Dave is big. " + m[1] + ", if someone is big then they are green.", Question: "Dave is green."}
		if row, err := new(ruletaker.Labeller).Label(t.Context(), row); err != nil || fmt.Sprintf("%.6g", row.Proba) != m[2] {
			t.Errorf("%s: the solver gives %v, %v", m[0], row.Proba, err)
		}
	}
}

func TestACopiedPromptHoldsNoAnswer(t *testing.T) {
	for _, name := range prompt.Names() {
		for _, kind := range []prompt.Kind{prompt.Probability, prompt.Verdict, prompt.Choice, prompt.Belief, prompt.Entailment} {
			text, err := prompt.Named(name).Text(prompt.Question{Kind: kind, Context: "Dave is big.", Text: "Dave is big.", Options: options})
			_, probability := prompt.ReadProbability(text)
			_, _, option := prompt.ReadOption(text, options)
			if _, _, verdict := prompt.ReadVerdict(text); err != nil || probability || option || verdict {
				t.Errorf("an answer was read in %q; %v", text, err)
			}
		}
	}
}

func TestAChoiceSaysWhatIsAsked(t *testing.T) {
	for want, q := range map[string]prompt.Question{
		"Question: Which option best answers or continues": {Context: "What is 1+1?", Options: []string{"1", "2"}},
		"contradict it, or neither? It is wet.":            {Context: "It rains.", Text: "It is wet.", Options: []string{"entailment", "neutral", "contradiction"}},
	} {
		q.Kind = prompt.Choice
		if got, err := prompt.Default().Text(q); err != nil || !strings.Contains(got, want) {
			t.Errorf("got %q, %v; want %q in it", got, err, want)
		}
	}
}

func TestAUsersTemplate(t *testing.T) {
	own, err := prompt.Parse("{context} | {{ question }} | \\boxed{answer}\n")
	if err != nil {
		t.Fatal(err)
	}
	if got, err := own.Text(prompt.Question{Context: "{question} $1", Text: "So?"}); err != nil || got != `{question} $1 | So? | \boxed{answer}` {
		t.Errorf("got %q, %v", got, err)
	}
	if _, err := own.Text(prompt.Question{Kind: prompt.Choice, Options: options}); !strings.Contains(fmt.Sprint(err), "no {options}") {
		t.Errorf("without the options: got %v", err)
	}
	if _, err := prompt.Parse("{contxt} {question}"); !strings.Contains(fmt.Sprint(err), "no {context}") {
		t.Errorf("without the context: got %v", err)
	}
}
