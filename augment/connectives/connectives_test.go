package connectives

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/logictool/logictool/dataset"
)

func mustGenerate(t *testing.T, s split, n int) []dataset.Question {
	t.Helper()
	questions, err := generate(t.Context(), s, n, 1)
	if err != nil {
		t.Fatal(err)
	}
	return questions
}

func mustFit(t *testing.T, fit, score []dataset.Question) Baselines {
	t.Helper()
	b, err := fitBaselines(t.Context(), fit, score)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestBaselinesStayAtChance(t *testing.T) {
	t.Parallel()
	questions := mustGenerate(t, train, 4000+heldOut)
	for name, score := range map[string][]dataset.Question{"test": mustGenerate(t, test, heldOut), "more of train": questions[4000:]} {
		b := mustFit(t, questions[:4000], score)
		t.Logf("%s: %+v", name, b)
		if math.Abs(b.BagOfWords-0.25) > 0.05 || math.Abs(b.OptionOnly-0.25) > 0.05 {
			t.Errorf("%s: a baseline is not within five points of chance", name)
		}
	}
}

func TestBaselinesLearnPlantedShortcuts(t *testing.T) {
	t.Parallel()
	planted := func(plant func(*dataset.Question)) Baselines {
		fit, score := mustGenerate(t, train, 1000), mustGenerate(t, test, 400)
		for _, questions := range [][]dataset.Question{fit, score} {
			for i := range questions {
				plant(&questions[i])
			}
		}
		return mustFit(t, fit, score)
	}
	if b := planted(func(q *dataset.Question) { q.Options[q.Answer] += " Surely." }); min(b.BagOfWords, b.OptionOnly) < 0.9 {
		t.Errorf("with a word that marks the answer: %+v", b)
	}
	if b := planted(func(q *dataset.Question) { q.Context = q.Options[q.Answer] }); b.BagOfWords < 0.5 || b.OptionOnly > 0.32 {
		t.Errorf("with the answer as the context: %+v", b)
	}
}

func TestNoSurfaceMeasureFindsTheAnswer(t *testing.T) {
	t.Parallel()
	shared := func(q dataset.Question, i int) (n float64) {
		known := words(q.Context)
		for _, w := range words(q.Options[i]) {
			if slices.Contains(known, w) {
				n++
			}
		}
		return n
	}
	length := func(q dataset.Question, i int) float64 { return float64(len(words(q.Options[i]))) }
	measures := map[string]func(dataset.Question, int) float64{
		"place":        func(_ dataset.Question, i int) float64 { return float64(i) },
		"negations":    func(q dataset.Question, i int) float64 { return float64(strings.Count(q.Options[i], " not ")) },
		"length":       length,
		"shared words": shared,
		"their share":  func(q dataset.Question, i int) float64 { return shared(q, i) / length(q, i) },
	}
	for s := range splits {
		questions := mustGenerate(t, s, 4000)
		for name, measure := range measures {
			var most, least float64
			for _, q := range questions {
				values := []float64{measure(q, 0), measure(q, 1), measure(q, 2), measure(q, 3)}
				if slices.Index(values, slices.Max(values)) == q.Answer {
					most++
				}
				if slices.Index(values, slices.Min(values)) == q.Answer {
					least++
				}
			}
			most, least = most/float64(len(questions)), least/float64(len(questions))
			if math.Abs(most-0.25) > 0.04 || math.Abs(least-0.25) > 0.04 {
				t.Errorf("%s: by %s, the most is right in %.3f and the least in %.3f", s, name, most, least)
			}
		}
	}
}

func TestSplitsShareNoTopicAndNoRareForm(t *testing.T) {
	owners := map[string]split{}
	for s := range splits {
		v := vocabularyOf(s)
		own := slices.Concat(v.people, v.verbs, v.things, v.adjectives)
		for _, f := range formsOf(s)[len(commonForms):] {
			own = append(own, f.pattern)
		}
		for _, item := range own {
			if other, ok := owners[item]; ok {
				t.Errorf("%q is in %s and %s", item, other, s)
			}
			owners[item] = s
		}
	}
	for s := range splits {
		questions, err := generate(t.Context(), s, 200, uint64(s)+1) // as if each came from another folder
		if err != nil {
			t.Fatal(err)
		}
		for _, q := range questions {
			for _, w := range words(q.Context + " " + strings.Join(q.Options, " ")) {
				if owner, ok := owners[w]; ok && owner != s {
					t.Fatalf("%s has %q, a word of %s", q.ID, w, owner)
				}
			}
		}
	}
}

// The folder was written in version 1 of the format, and dev and test were then
// compressed. Never generate it again.
func TestAFolderOfAnEarlierRelease(t *testing.T) {
	in, err := dataset.Open("testdata/v1", dataset.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer in.Close()
	var byAnswer [4]int
	for q, err := range in.Questions() {
		if err != nil || len(q.Options) != len(byAnswer) || q.Type == "" {
			t.Fatalf("%+v, %v", q, err)
		}
		byAnswer[q.Answer]++
	}
	if want := [4]int{518, 492, 512, 486}; byAnswer != want {
		t.Errorf("the answers are %v, want %v", byAnswer, want)
	}
}
