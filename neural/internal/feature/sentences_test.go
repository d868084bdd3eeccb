package feature

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/logictool/logictool/neural/internal/encoder"
)

func sentenceReader() *Sentences { return &Sentences{Tokenizer: pairs(0).Tokenizer, MaxTokens: 200} }

func keyOf(numbers map[string]int, n int) string {
	for key, number := range numbers {
		if number == n {
			return key
		}
	}
	return "anyone"
}

func TestSubjectsAreFoundInAnyWording(t *testing.T) {
	for text, want := range map[string]string{
		"The bald eagle chases the cat. Things that chase the cat need the bald eagle.":    "the bald eagle, the cat",
		"The cat is big. Things that like the cat tend to be red, most of the time.":       "the cat",
		"usually , Big people are kind. Anne often sings. Suppose Bob is big.":             "anne, bob",
		"Mary Ann is tall. On the assumption that she is tall, the risk of a fall is 0.5.": "mary ann",
	} {
		o := must(sentenceReader().outline(text))
		if got := strings.Join(slices.Sorted(maps.Keys(o.subjects)), ", "); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestTheWordsOfAConnectiveAreNoPredicates(t *testing.T) {
	o := must(sentenceReader().outline("Assuming the cat is big, Bob is red. Bob is big provided Anne chases the cat. As soon as Bob is red, he is big. On the assumption that Bob is big, he is red."))
	if got := slices.Sorted(maps.Keys(o.predicates)); !slices.Equal(got, []string{"big", "chase the cat", "red"}) {
		t.Errorf("got %q", got)
	}
}

func TestPredicatesAreOneOnlyIfTheySayTheSame(t *testing.T) {
	for text, want := range map[string]int{
		"Ann chases Bob. Bob does not chase Bob.":             1,
		"Ann blorfes. Bob does not blorfe.":                   1,
		"Ann is a nurse. Nurses are nurses.":                  1,
		"Ann is strong. Strong winds blow.":                   3,
		"Ann is bored. Bob is boring.":                        2,
		"Ann is a car. Bob is caring. Cy cares.":              3,
		"Ann has a dog. Bob is a dog. Cy does not have dogs.": 2,
		"Ann works for Bob. Ann works with Bob.":              2,
	} {
		if o := must(sentenceReader().outline(text)); o.Predicates != want {
			t.Errorf("%s: got %v", text, o.predicates)
		}
	}
}

func TestATheoryBeyondTheReadersReachIsRefused(t *testing.T) {
	for text, refused := range map[string]bool{
		"Ann likes Bob. If X likes Y then Y likes X.":                               true,
		"Dave is big. Usually, if someone is big or red then they are strong.":      true,
		"Dave and Erin are big.":                                                    true,
		"Dave is often big. Big people are strong. We observe that Dave is strong.": true,
		"Ann has a fever. Whoever has a fever is usually tired.":                    false,
		"Dave is big. Being big usually makes a person strong, by and large.":       false,
	} {
		if _, _, err := sentenceReader().Ask(text, nil); errors.Is(err, ErrNoLinks) != refused {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestAQuestionIsReadAsItsStatement(t *testing.T) {
	_, o, _ := sentenceReader().Read("Ann is big. Ann wins.", []string{"Ann is big.", "Is Ann big?", "How likely is it that Ann is big?", "Ann wins.", "Does Ann win?"})
	if FirstError(o) != nil || o[0] != o[1] || o[0] != o[2] || o[3] != o[4] || o[0] == o[3] {
		t.Errorf("got %v", o)
	}
}

func TestSupervisionLinksEachLiteralToItsCandidate(t *testing.T) {
	const text = "The cat is big. The dog is not big. Usually, if something is big and it does not chase the dog then the cat is big."
	r := sentenceReader()
	o, s := must(r.outline(text)), must(r.Supervise(text))
	var got []string
	links := s.Links
	for i, sentence := range o.Sentences {
		for _, p := range sentence.Pairs {
			for kind, name := range []string{"needs", "needs no", "gives", "always gives"} {
				if links[kind] {
					got = append(got, fmt.Sprint(i, " ", name, " ", keyOf(o.subjects, int(p.Subject)), " ", keyOf(o.predicates, int(p.Predicate))))
				}
			}
			links = links[encoder.LinkKinds:]
		}
	}
	want := []string{"0 gives the cat big", "2 needs anyone big", "2 needs no anyone chase the dog", "2 gives the cat big", "2 always gives the cat big"}
	if !slices.Equal(got, want) || !slices.Equal(s.Probabilities, []float32{1, 1, 0.9}) {
		t.Errorf("got %q and %v", got, s.Probabilities)
	}
}

func TestAStatementIsOneClaimOrIsRefused(t *testing.T) {
	statements := []string{
		"Anne is big.", "Anne isn't big", "Anne likes Bob.", "Anne does not like Bob.", "Anne is blue.", "Zoe is big.",
		"Anne is big and red.", "Anne is never big.", "Someone is big.", "If Anne is big, Bob is.", "Anne is big, or not.", "",
	}
	_, o, err := sentenceReader().Read("Anne is big. Whoever is big likes Bob.", statements)
	if err != nil {
		t.Fatal(err)
	}
	denial := func(of Output) Output { return Output{Logit: of.Logit, Negated: true} }
	distinct := map[int]bool{o[0].Logit: true, o[2].Logit: true, o[4].Logit: true, o[5].Logit: true}
	if FirstError(o[:6]) != nil || o[1] != denial(o[0]) || o[3] != denial(o[2]) || len(distinct) != 4 {
		t.Errorf("got %v", o[:6])
	}
	for i := 6; i < len(o); i++ {
		if o[i].Err == nil {
			t.Errorf("%q is not refused", statements[i])
		}
	}
}
