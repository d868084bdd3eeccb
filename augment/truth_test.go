package augment_test

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/logictool/logictool/augment"
	"github.com/logictool/logictool/dataset"
)

// The tests here read the new sentences with patterns of their own, and compare their truth in every small world.

// A world has three things. Each has some of two properties, and a height.
type world struct {
	has    [3][2]bool
	height [3]int
}

func worlds(yield func(world) bool) {
	for n := range 64 * 27 {
		var w world
		for i, heights := 0, n/64; i < 3; i, heights = i+1, heights/3 {
			w.has[i], w.height[i] = [2]bool{n>>(2*i)&1 == 1, n>>(2*i)&2 == 2}, heights%3
		}
		if !yield(w) {
			return
		}
	}
}

var (
	property    = regexp.MustCompile(`(not )?(?:an? )?(doctor|sing|painter|smoke)`)
	determiner  = regexp.MustCompile(`^(not all|all|every|any|no|only|some|)`)
	comparative = regexp.MustCompile(`^(ann|bob) is (taller|shorter|not as tall)`)
	anyOne      = regexp.MustCompile(`student|someone`)
	connective  = regexp.MustCompile(`either|only if|unless|if`)
)

// truth returns the truth of a sentence in each world.
func truth(t *testing.T, sentence string) (table []bool) {
	text := strings.ToLower(sentence)
	said := property.FindAllStringSubmatchIndex(text, -1)
	compared := comparative.FindStringSubmatch(text)
	if len(said) != 2 && compared == nil {
		t.Fatalf("cannot read %q", sentence)
	}
	for w := range worlds {
		// is reports whether a thing has the first or the second property of the sentence.
		is := func(thing, place int) bool {
			name := text[said[place][4]:said[place][5]]
			return w.has[thing][slices.Index([]string{"doctor", "sing", "painter", "smoke"}, name)/2] != (said[place][2] >= 0)
		}
		exists := func(first, second bool) bool {
			return slices.ContainsFunc([]int{0, 1, 2}, func(thing int) bool { return is(thing, 0) == first && is(thing, 1) == second })
		}
		var holds bool
		switch at := connective.FindStringIndex(text); {
		case compared != nil:
			subject := slices.Index([]string{"ann", "bob"}, compared[1])
			difference := w.height[subject] - w.height[1-subject]
			holds = difference > 0 && compared[2] == "taller" || difference < 0 && compared[2] != "taller"
		case at != nil && anyOne.MatchString(text): // the conditional is about each thing
			holds = map[string]bool{"if": !exists(true, false), "only if": !exists(true, false), "unless": !exists(false, false)}[text[at[0]:at[1]]]
		case at != nil:
			condition, main := is(0, min(at[0], 1)), is(0, 1-min(at[0], 1))
			holds = map[string]bool{"if": !condition || main, "only if": condition || !main, "unless": condition || main, "either": condition || main}[text[at[0]:at[1]]]
		default:
			holds = map[string]bool{
				"all": !exists(true, false), "every": !exists(true, false), "any": !exists(true, false), "": !exists(true, false),
				"not all": exists(true, false), "no": !exists(true, true), "some": exists(true, true), "only": !exists(false, true),
			}[determiner.FindString(text)]
		}
		table = append(table, holds)
	}
	return table
}

var formSentences = []string{
	"All doctors are painters.", "Every doctor is a painter.", "No doctors are painters.", "No doctor smokes.", "Only doctors are painters.",
	"Only doctors smoke.", "Some doctors are painters.", "Some doctors are not painters.", "Some doctors do not smoke.", "Not all doctors smoke.",
	"Anyone who sings is a painter.", "Anyone who does not sing is not a painter.", "All students who are doctors smoke.",
	"No student who sings smokes.", "Only students who sing smoke.", "Either Ann sings or Bob smokes.", "Either Ann is not a doctor or Bob is a painter.",
	"If Ann is a doctor, Bob is a painter.", "Ann sings only if Bob smokes.", "Ann does not sing unless Bob smokes.", "Ann is taller than Bob.",
}

func TestVariantsAreTrueInTheSameWorlds(t *testing.T) {
	a := newAugmenter(t, augment.Options{Max: 100})
	laws := map[string]bool{}
	for _, sentence := range formSentences {
		variants, err := a.Text(t.Context(), sentence)
		if err != nil || !slices.ContainsFunc(variants, augment.Variant.Changed) {
			t.Errorf("%s has no changed path: %v", sentence, err)
		}
		want := truth(t, sentence)
		for _, v := range variants {
			if !slices.Equal(truth(t, v.Text), want) {
				t.Errorf("%q does not say %q", v.Text, sentence)
			}
			for _, step := range v.Steps {
				laws[step.Law] = true
			}
		}
	}
	for _, law := range []string{"implication", "contraposition", "conversion", "obversion", "instantiation", "reversal"} {
		if !laws[law] {
			t.Errorf("no variant used %s", law)
		}
	}
}

func TestPairsHaveTheirLabels(t *testing.T) {
	a := newAugmenter(t, augment.Options{})
	relations := map[string]bool{}
	for _, sentence := range formSentences {
		pairs, err := a.Pairs(t.Context(), dataset.Text, &dataset.Record{ID: "1", Texts: []string{sentence}})
		if err != nil || len(pairs) == 0 {
			t.Errorf("%s has no pairs: %v", sentence, err)
		}
		premise := truth(t, sentence)
		for _, pair := range pairs {
			hypothesis, follows := truth(t, pair.Hypothesis), true
			for i := range premise {
				follows = follows && (!premise[i] || hypothesis[i])
			}
			if pair.Premise != sentence || follows != (pair.Label == augment.Entailment) || follows != slices.Equal(premise, hypothesis) {
				t.Errorf("%+v: it follows: %v", pair, follows)
			}
			relations[pair.Relation] = true
		}
	}
	if len(relations) != 5 {
		t.Errorf("the pairs have only the relations %v", relations)
	}
}

func ExampleAugmenter_Pairs() {
	a, _ := augment.New(extractor(), augment.Options{})
	pairs, _ := a.Pairs(context.Background(), dataset.Text, &dataset.Record{Texts: []string{"Some doctors are musicians."}})
	for _, pair := range pairs {
		fmt.Println(pair.Label, pair.Hypothesis)
	}
	// Output:
	// entailment Some musicians are doctors.
	// not_entailment All doctors are musicians.
	// not_entailment Some doctors are not musicians.
}
