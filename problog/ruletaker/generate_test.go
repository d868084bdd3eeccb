package ruletaker

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/problog/ruletaker/english"
	"github.com/logictool/logictool/problog/ruletaker/generate"
	"github.com/logictool/logictool/problog/ruletaker/proof"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

func TestBalance(t *testing.T) {
	for _, o := range []Options{{Depth: 5}, {Depth: 5, Wording: english.Numbers}, {Depth: 1}, {Depth: 2}, {Depth: 3}, {Depth: 8}} {
		o.Theories = 480
		t.Run(fmt.Sprint(o.Depth, o.Wording), func(t *testing.T) {
			t.Parallel()
			rows := rowsOf(samplesOf(t, o))
			all, trues := make([]int, o.Depth+1), make([]int, o.Depth+1)
			complex, negated, underivable := 0, 0, 0
			for _, r := range rows {
				all[r.Depth]++
				trues[r.Depth] += count(r.Label)
				complex += count(r.Complex)
				negated += count(strings.Contains(r.Question, " not "))
				underivable += count(!r.Derivable)
			}
			within := func(what string, part, whole int, low, high float64) {
				if share := float64(part) / float64(whole); !(low <= share && share <= high) {
					t.Errorf("%s: %.3f, want %.3f to %.3f", what, share, low, high)
				}
			}
			even := 1 / float64(o.Depth+1)
			for d := range all {
				within(fmt.Sprint("true at depth ", d), trues[d], all[d], 0.5, 0.5)
				within(fmt.Sprint("rows at depth ", d), all[d], len(rows), 0.7*even, 1.4*even)
			}
			within("rows a theory", len(rows), o.Theories, 7.5, 10)
			within("complex", complex, len(rows), 0.15, 0.25)
			within("negated", negated, len(rows), 0.4, 0.6)
			within("underivable", underivable, len(rows), 0.3*even, 0.7*even)
		})
	}
}

// The classifier is logistic regression on the depth, the question's words and
// their pairs, each also joined with the depth and with the presence of "not".
func TestQuestionAloneGivesNothingAway(t *testing.T) {
	train := rowsOf(samplesOf(t, Options{Theories: 2000, Depth: 5, Seed: 1}))
	test := rowsOf(samplesOf(t, Options{Theories: 1000, Depth: 5, Seed: 2}))
	if got := blindAccuracy(train, test); got > 0.55 {
		t.Errorf("accuracy %.3f without the context", got)
	} else {
		t.Logf("accuracy %.3f without the context", got)
	}
	// It does find a shortcut where there is one: here, every fact of depth 0 is stated.
	unfair := func(r dataset.Row) bool { return !r.Derivable }
	if got := blindAccuracy(slices.DeleteFunc(train, unfair), slices.DeleteFunc(test, unfair)); got < 0.53 {
		t.Errorf("accuracy %.3f with a shortcut planted", got)
	}
}

func blindAccuracy(train, test []dataset.Row) float64 {
	features := func(r dataset.Row) (list []string) {
		words := strings.Fields(r.Question)
		parts := append([]string{"", fmt.Sprint(len(words))}, words...)
		for i := 1; i < len(words); i++ {
			parts = append(parts, words[i-1]+" "+words[i])
		}
		negated := slices.Contains(words, "not")
		for _, part := range parts {
			list = append(list, fmt.Sprint(negated, "|", part), fmt.Sprint(r.Depth, negated, "|", part))
		}
		return list
	}
	weights := map[string]float64{}
	score := func(list []string) (sum float64) {
		for _, f := range list {
			sum += weights[f]
		}
		return sum
	}
	for _, r := range train {
		list := features(r)
		gradient := float64(count(r.Label)) - 1/(1+math.Exp(-score(list)))
		for _, f := range list {
			weights[f] += 0.01 * gradient
		}
	}
	right := 0
	for _, r := range test {
		right += count(score(features(r)) > 0 == r.Label)
	}
	return float64(right) / float64(len(test))
}

var otherWords = &generate.Vocabulary{
	Names:      []string{"Zoë", "Mary Jane", "O'Neil", "kwame"},
	Nouns:      []string{"polar bear", "the robot", "fox", "bus"},
	Attributes: strings.Fields("brave sleepy well-read odd polite shy tall wise"),
	Verbs:      []string{"watch", "carries", "talk to", "has"},
}

func TestRowsReadBack(t *testing.T) {
	for _, o := range []Options{
		{Depth: 5}, {Depth: 0}, {Depth: 2, Wording: english.Numbers}, {Depth: 14}, {Depth: 4, Vocabulary: otherWords},
		{Depth: 5, Rules: familyRules(t)}, {Depth: 3, Rules: familyRules(t), Wording: english.Unstated},
		{Depth: 3, Wording: english.Natural}, {Depth: 2, Wording: english.Natural, Vocabulary: otherWords, UncertainFacts: 0.3},
		{Depth: 5, Variables: 2, UncertainFacts: 0.3, Evidence: 0.5}, {Depth: 2, Variables: 3, Wording: english.Numbers, UncertainFacts: 0.5}, {Depth: 3, Evidence: 1},
	} {
		o.Theories = 32
		var labeller Labeller
		for _, want := range rowsOf(samplesOf(t, o)) {
			text := dataset.Row{Context: want.Context, Question: want.Question}
			if o.Wording == english.Unstated {
				text.Rules, text.Support = want.Rules, want.Support
			}
			got, err := labeller.Label(t.Context(), text)
			if err != nil {
				t.Fatal(err)
			}
			got.ID, got.Facts, got.Rules, got.Support = want.ID, want.Facts, want.Rules, want.Support
			if o.Wording == english.Unstated { // the rules come in another order, and so may the proofs
				got.Steps = want.Steps
			}
			if fmt.Sprint(got) != fmt.Sprint(want) {
				t.Fatalf("%s\n%s", want.Context, cmp.Diff(want, got))
			}
		}
	}
}

func TestTextAndLabelsNeverSeemToDisagree(t *testing.T) {
	underivable, near := 0, 0
	for _, sample := range samplesOf(t, Options{Theories: 400, Depth: 5}) {
		th, s := solve(t, sample.Rows[0].Context)
		for _, sentence := range th.Sentences {
			for _, subject := range th.Subjects() {
				denied := theory.Binding{}.With(theory.Something, subject).Apply(sentence.Conclusion)
				asked := sentence.IsRule() && slices.ContainsFunc(sample.questions, func(l theory.Question) bool { return l.Fact == denied.Fact })
				if denied.Negated && (s.Derives(denied.Fact) || asked) {
					t.Fatalf("%v is denied in %v", denied.Fact, th)
				}
			}
		}
		for _, q := range sample.questions {
			if s.Derives(q.Fact) {
				continue
			}
			underivable++
			near += count(slices.ContainsFunc(groundRules(th), func(r groundRule) bool {
				return r.head == q.Fact && len(slices.DeleteFunc(slices.Clone(r.body), s.CanHold)) == 1
			}))
		}
	}
	if near < underivable*3/4 || near == underivable {
		t.Errorf("%d of %d underivable questions are near misses", near, underivable)
	}
}

func TestSameRowsOnAnyCoresAndShards(t *testing.T) {
	o := Options{Theories: 100, Depth: 3, Seed: 9}
	want := rowsOf(samplesOf(t, o))
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(5))
	var joined []dataset.Row
	for o.Shards = 7; o.Shard < o.Shards; o.Shard++ {
		joined = append(joined, rowsOf(samplesOf(t, o))...)
	}
	if diff := cmp.Diff(want, joined, cmpopts.EquateEmpty()); diff != "" {
		t.Error(diff)
	}
	if other := rowsOf(samplesOf(t, Options{Theories: 1, Depth: 3, Seed: 10})); other[0].Context == want[0].Context {
		t.Error("two seeds gave one theory")
	}
}

func TestSplitDependsOnFactsAndRulesAlone(t *testing.T) {
	hash := func(context string) uint64 {
		th, _ := solve(t, context)
		return th.Hash()
	}
	const pinned = 0x1f647dd8d70f9131 // a change would move theories between the splits of old and new data
	for _, context := range []string{
		"Anne is big. Usually, if something is big and red then it is kind.",
		"seldom , Red, big people are kind. Anne is big. Anne is big.",
	} {
		if got := hash(context); got != pinned {
			t.Errorf("%s: hash %#x", context, got)
		}
	}
	if hash("Anne is big. Big, kind things are red.") == pinned {
		t.Error("two theories have one hash")
	}
	sizes := map[string]int{}
	for _, s := range samplesOf(t, Options{Theories: 1000, Depth: 1}) {
		sizes[s.Split]++
	}
	if min(sizes["dev"], sizes["test"]) < 70 || max(sizes["dev"], sizes["test"]) > 130 {
		t.Errorf("splits of %v", sizes)
	}
}

func TestANamedSplitHoldsOnlyItsOwnTheories(t *testing.T) {
	seen := map[uint64]string{}
	for name, want := range map[string]string{"train": "train", "dev": "dev", "test": "test", "validation": "dev", "train-2": "train", "heldout": "test", "extra": "test"} {
		for _, o := range []Options{{Depth: 3}, {Depth: 2, Rules: familyRules(t)}} {
			o.Theories, o.Split = 12, name
			for _, s := range samplesOf(t, o) {
				th, _ := solve(t, s.Rows[0].Context)
				if got := generate.SplitOf(th); got != want || s.Split != name {
					t.Fatalf("%s of split %s hashes to %s", s.ID, name, got)
				}
				if other, ok := seen[th.Hash()]; ok {
					t.Fatalf("%s and %s share a theory", name, other)
				}
				seen[th.Hash()] = name
			}
		}
	}
}

func TestHarderData(t *testing.T) {
	samples := samplesOf(t, Options{Theories: 64, Depth: 3, Variables: 3, UncertainFacts: 0.4, Evidence: 0.5})
	facts, uncertain, trues, observed, moved := 0, 0, 0, 0, 0
	for _, s := range samples {
		if !strings.Contains(s.Rows[0].Context, " Z") {
			t.Fatalf("no rule has three variables in %v", s.Theory)
		}
		for _, sentence := range s.Theory.Sentences {
			facts += count(!sentence.IsRule() && !sentence.Conclusion.Negated)
			uncertain += count(!sentence.IsRule() && sentence.Hedged)
		}
		prior, err := proof.Solve(t.Context(), s.Theory, proof.Limits{})
		if err != nil {
			t.Fatal(err)
		}
		for i, row := range s.Rows {
			a, _ := prior.Answer(s.questions[i].Literal)
			trues, observed, moved = trues+count(row.Label), observed+count(strings.Contains(row.Question, "given")), moved+count(a.Probability != row.Proba)
		}
	}
	rows := len(rowsOf(samples))
	for what, share := range map[string][2]int{"uncertain facts": {uncertain, facts}, "questions with evidence": {observed, rows}, "of those, moved": {moved, observed}} {
		if percent := 100 * share[0] / share[1]; percent < 33 || percent > 80 {
			t.Errorf("%s: %d%%", what, percent)
		}
	}
	if 2*trues != rows {
		t.Errorf("%d of %d rows are true", trues, rows)
	}
}

func TestWordingsAreKeptBackForTheTestSplit(t *testing.T) {
	natural := samplesOf(t, Options{Theories: 96, Depth: 2, Wording: english.Natural, UnseenWordings: true})
	plain := samplesOf(t, Options{Theories: 96, Depth: 2})
	texts := map[bool]string{}
	for i, s := range natural {
		if texts[s.Split == "test"] += strings.ToLower(s.Rows[0].Context); s.Theory.Program() != plain[i].Theory.Program() {
			t.Fatalf("%v is not %v", s.Theory, plain[i].Theory)
		}
	}
	for phrase, inTest := range map[string]bool{"provided": true, "in the event": true, "whenever": false, "with probability": false} {
		if !strings.Contains(texts[inTest], phrase) || strings.Contains(texts[!inTest], phrase) {
			t.Errorf("%q is on the wrong side", phrase)
		}
	}
}

func TestInvalidOptions(t *testing.T) {
	for _, o := range []Options{
		{},
		{Theories: 1, Depth: -1},
		{Theories: 1, Depth: generate.MaxDepth + 1},
		{Theories: 1, Wording: english.Unstated},
		{Theories: 1, Split: "../up"},
		{Theories: 1, Variables: 4},
		{Theories: 1, Evidence: 30},
		{Theories: 1, UnseenWordings: true},
		{Theories: 1, Shard: 2, Shards: 2},
		{Theories: 1, Depth: 25, Vocabulary: otherWords},
		{Theories: 1, Vocabulary: &generate.Vocabulary{Names: []string{"Anne"}, Attributes: []string{"big", "red", "not"}}},
		{Theories: 1, Depth: 1, Rules: familyRules(t), Wording: english.Adverbs},
	} {
		if err := Generate(t.Context(), o, nil); !errors.Is(err, ErrOptions) {
			t.Errorf("%+v: %v", o, err)
		}
	}
}

func BenchmarkGenerate(b *testing.B) {
	o, err := Options{Theories: 1, Depth: 5}.checked()
	if err != nil {
		b.Fatal(err)
	}
	var text []byte
	for n := 0; b.Loop(); n++ {
		err := o.generate(b.Context(), block{number: n, end: blockSize}, func(s *Sample) error {
			for i := range s.Rows {
				text = s.Rows[i].AppendJSON(text[:0])
			}
			return nil
		})
		if err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*blockSize), "µs/theory")
}

func BenchmarkLabel(b *testing.B) {
	for _, wording := range []english.Wording{english.Adverbs, english.Natural} {
		rows := rowsOf(samplesOf(b, Options{Theories: 64, Depth: 5, Wording: wording}))
		b.Run(string(wording), func(b *testing.B) {
			var labeller Labeller
			for i := 0; b.Loop(); i++ {
				if _, err := labeller.Label(b.Context(), rows[i%len(rows)]); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
