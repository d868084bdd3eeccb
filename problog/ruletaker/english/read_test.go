package english

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/logictool/logictool/problog/ruletaker/proof"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// formal writes a sentence as "0.9 kind(?Thing) <- big(?Thing) negred(?Thing)".
func formal(s theory.Sentence) string {
	text := Atom(s.Conclusion)
	if s.IsRule() {
		text = fmt.Sprint(s.Probability, " ", text, " <-")
	}
	for _, l := range s.Premises {
		text += " " + Atom(l)
	}
	return strings.ReplaceAll(text, theory.Something, "X")
}

var readable = map[string]string{
	"Anne is big.":                                             "big(Anne)",
	"The bald eagle does not chase the cat.":                   "negchases(the bald eagle,the cat)",
	"Mary Jane watches Zoë":                                    "watches(Mary Jane,Zoë)",
	"The current runs through the circuit.":                    "runs through(the current,the circuit)",
	"Anne does not talk to Bob.":                               "negtalks to(Anne,Bob)",
	"Arthur can't fly.":                                        "negable to fly(Arthur)",
	"If someone is a bird and not abnormal then they can fly.": "1 able to fly(X) <- a bird(X) negabnormal(X)",
	"The wug isn't blicket.":                                   "negblicket(the wug)",

	"Usually, if someone is big then they are green.":                     "0.9 green(X) <- big(X)",
	"seldom , If something is big and not red then it is kind.":           "0.15 kind(X) <- big(X) negred(X)",
	"With the probability of 15%, if someone is green, then they are sad": "0.15 sad(X) <- green(X)",
	"With a probability of 15.00 percent , All big, red things are kind.": "0.15 kind(X) <- big(X) red(X)",
	"Never, furry animals are not cute.":                                  "0 negcute(X) <- furry(X)",

	"If someone sees the cat and they do not need the dog then the cat carries the cow.": "1 carries(the cat,the cow) <- sees(X,the cat) negneeds(X,the dog)",
	"If the cat sees something then the cat chases it.":                                  "1 chases(the cat,X) <- sees(the cat,X)",
	"If Anne is big and Bob is not red then Anne is kind.":                               "1 kind(Anne) <- big(Anne) negred(Bob)",

	"The child of Anne is not Bob.":                                                         "negchild(Anne,Bob)",
	"If the parent of B is A then the child of A is B.":                                     "1 child(?A,?B) <- parent(?B,?A)",
	"If A is a spouse of B and C is a child of B, then C is a child of A.":                  "1 child(?A,?C) <- spouse(?B,?A) child(?B,?C)",
	"If the first person is the parent of the second person, then the first person is old.": "1 old(?First) <- parent(?Second,?First)",
	"If B is big then B is red. B is big.":                                                  "1 red(B) <- big(B)",
}

func TestRead(t *testing.T) {
	for text, want := range readable {
		if th, err := Parse(text); err != nil {
			t.Error(err)
		} else if got := formal(th.Sentences[0]); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range readable {
		f.Add(someFacts + text)
	}
	f.Fuzz(checkText)
}

// Changing whole words reaches more of the grammar than changing bytes.
func TestSentencesWithWordsChanged(t *testing.T) {
	texts := slices.Sorted(maps.Keys(readable))
	all := strings.Fields(strings.Join(texts, " ") + " , . % it them can do able")
	rng := rand.New(rand.NewPCG(1, 2))
	for range 400 {
		w := strings.Fields(texts[rng.IntN(len(texts))])
		for range 1 + rng.IntN(2) {
			at := rng.IntN(len(w))
			from := rng.IntN(len(all))
			w = slices.Replace(w, at, at+rng.IntN(2), all[from:from+rng.IntN(2)]...)
		}
		checkText(t, strings.Join(w, " "))
		checkText(t, someFacts+strings.Join(w, " "))
	}
}

const someFacts = "Anne is big. The cat sees Anne. "

// checkText requires that whatever is read can be solved, and that the two readers agree.
func checkText(t *testing.T, text string) {
	_, _ = ParseQuestion(text)
	WithoutHedges(text)
	reading, err := Reader{}.Read(text)
	if err != nil {
		return
	}
	th := &reading.Theory
	if slow, err := (Reader{}).readFreely(text); reading.InTemplates && err == nil && slow.Program() != th.Program() {
		t.Errorf("%q: the templates give\n%s\nand the grammar\n%s", text, th.Program(), slow.Program())
	}
	s, err := proof.Solve(t.Context(), th, proof.Limits{})
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	for _, sentence := range th.Sentences {
		l := sentence.Conclusion
		if !l.IsGround() || sentence.Hedged {
			continue
		}
		s.Proof(l)
		if a, _ := s.Answer(l); !sentence.IsRule() && !l.Negated && a.Probability != 1 {
			t.Fatalf("%q: %q is stated, and has %+v", text, l, a)
		}
		if back, err := reading.Question(l.String()); reading.InTemplates && back.Literal != l {
			t.Errorf("%q: %#v is written %q, and read back as %#v, %v", text, l, l, back, err)
		}
	}
}
