package augment_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/logictool/logictool/augment"
	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/extract"
)

var update = flag.Bool("update", false, "rewrite the transcripts in testdata")

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil { // the command line can still give another
		log.Fatal(err)
	}
	m.Run()
}

var extractor = sync.OnceValue(func() *extract.Extractor {
	x, err := extract.New()
	if err != nil {
		panic(err)
	}
	return x
})

func newAugmenter(t testing.TB, options augment.Options) *augment.Augmenter {
	t.Helper()
	a, err := augment.New(extractor(), options)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func Example() {
	x, err := extract.New()
	if err != nil {
		log.Fatal(err)
	}
	a, err := augment.New(x, augment.Options{Max: 100})
	if err != nil {
		log.Fatal(err)
	}
	variants, err := a.Text(context.Background(), "Paula visits the dentist only if Bill goes golfing.")
	if err != nil {
		log.Fatal(err)
	}
	for _, v := range variants {
		if v.Changed() && v.Path[0].Symbol == "If" && !strings.Contains(v.Text, "then") {
			fmt.Println(v.Path, v.Text)
		}
	}
	// Unordered output:
	// If(¬A, ¬B) If Bill does not go golfing, Paula does not visit the dentist.
	// If(¬A, ¬B) Paula does not visit the dentist if Bill does not go golfing.
	// If(B, A) If Paula visits the dentist, Bill goes golfing.
	// If(B, A) Bill goes golfing if Paula visits the dentist.
}

// TestTranscripts runs the files in testdata. A text follows "text:", "paper:" or "instruction:", after any
// "question:" and "option:" lines. Then come all its variants: "*" has a changed path, "=" is a rewording.
func TestTranscripts(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.txt")
	if len(files) == 0 {
		t.Fatal("no transcripts")
	}
	sound, paper := newAugmenter(t, augment.Options{Max: 1000}), newAugmenter(t, augment.Options{Logic: augment.Paper, Max: 1000})
	for _, file := range files {
		want, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		var got strings.Builder
		var q dataset.Question
		for line := range strings.Lines(string(want)) {
			if line[0] == '*' || line[0] == '=' {
				continue
			}
			got.WriteString(line)
			key, text, _ := strings.Cut(strings.TrimSpace(strings.ReplaceAll(line, `\n`, "\n")), ": ")
			var variants []augment.Variant
			switch q.Context = text; key {
			case "question":
				q.Text = text
				continue
			case "option":
				q.Options = append(q.Options, text)
				continue
			case "text":
				variants, err = sound.Question(t.Context(), q)
			case "paper":
				variants, err = paper.Question(t.Context(), q)
			case "instruction":
				variants, err = sound.Record(t.Context(), dataset.Instructions, instruction(t, text))
			}
			if err != nil {
				t.Fatal(err)
			}
			got.WriteString(transcribe(variants))
			q = dataset.Question{}
		}
		if *update {
			err = os.WriteFile(file, []byte(got.String()), 0o644)
		} else if diff := cmp.Diff(string(want), got.String()); diff != "" {
			err = errors.New(diff)
		}
		if err != nil {
			t.Errorf("%s: %v", file, err)
		}
	}
}

// transcribe lists each new sentence of the variants once, in alphabetical order.
func transcribe(variants []augment.Variant) string {
	var lines []string
	for _, v := range variants {
		mark := "= "
		if v.Changed() {
			mark = "* "
		}
		for _, atom := range v.Path {
			if !slices.ContainsFunc(v.Original, func(old extract.Atom) bool { return old.Sentence == atom.Sentence }) {
				lines = append(lines, mark+atom.Sentence+"\n")
			}
		}
	}
	slices.Sort(lines)
	return strings.Join(slices.Compact(lines), "")
}

func instruction(t *testing.T, text string) *dataset.Record {
	in, err := dataset.NewReader("test", strings.NewReader(fmt.Sprintf(`{"instruction": %q, "input": "", "output": "ok"}`, text)), dataset.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer in.Close()
	for record, err := range in.Records() {
		if err != nil {
			t.Fatal(err)
		}
		return record
	}
	return nil
}

func TestAnAtomGoesOnlyIfTheRestRecoversIt(t *testing.T) {
	const chain = "If the alarm rings, the gate is open. If the gate is open, Maria can swim."
	variants, err := newAugmenter(t, augment.Options{Max: 500}).Text(t.Context(), chain+" If the alarm rings, Maria can swim.")
	if err != nil {
		t.Fatal(err)
	}
	i := slices.IndexFunc(variants, func(v augment.Variant) bool { return v.Text == chain })
	if want := "[Eq. 4: SA(A, B) ∧ SA(B, C) ⇒ SA(A, C)]"; i < 0 || fmt.Sprint(variants[i].Steps) != want {
		t.Fatalf("variant %d should be the chain alone, by %s", i, want)
	}
}

type filter func([]dataset.Question) ([]bool, error)

func (f filter) Keep(_ context.Context, questions []dataset.Question) ([]bool, error) {
	return f(questions)
}

func TestMaxCountsAfterTheFilter(t *testing.T) {
	q := dataset.Question{
		Context: "If the alarm rings, the gate is open. Maria can swim only if the pool is warm.",
		Text:    "What follows?", Options: []string{"this", "that"}, Answer: 1,
	}
	variants, err := newAugmenter(t, augment.Options{Max: 4, Filter: filter(func(questions []dataset.Question) (keep []bool, _ error) {
		for _, asked := range questions {
			keep = append(keep, !strings.Contains(asked.Context, "only if") && asked.Answer == 1 && asked.Text == q.Text)
		}
		return keep, nil
	})}).Question(t.Context(), q)
	if err != nil || len(variants) != 4 || slices.ContainsFunc(variants, func(v augment.Variant) bool { return strings.Contains(v.Text, "only if") }) {
		t.Errorf("got %v, %v; want four variants without only if", variants, err)
	}

	broken := errors.New("scorer is down")
	for want, f := range map[string]filter{
		"scorer is down": func([]dataset.Question) ([]bool, error) { return nil, broken },
		"1 verdicts":     func([]dataset.Question) ([]bool, error) { return []bool{true}, nil },
	} {
		if _, err := newAugmenter(t, augment.Options{Filter: f}).Question(t.Context(), q); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTheFilterSeesNoMoreThanIsNeeded(t *testing.T) {
	q := dataset.Question{Context: "If the alarm rings, the gate is open. Maria can swim only if the pool is warm. We stay unless it rains.", Options: []string{"this", "that"}}
	var batches []int
	variants, err := newAugmenter(t, augment.Options{Max: 5, Filter: filter(func(questions []dataset.Question) (keep []bool, _ error) {
		for i := range questions {
			keep = append(keep, batches != nil || i >= 2)
		}
		batches = append(batches, len(questions))
		return keep, nil
	})}).Question(t.Context(), q)
	if err != nil || len(variants) != 5 || !slices.Equal(batches, []int{5, 2}) {
		t.Errorf("got %d variants, %v, from batches of %v", len(variants), err, batches)
	}
}

func TestALongChainIsBounded(t *testing.T) {
	var text strings.Builder
	for i := range 200 {
		fmt.Fprintf(&text, "If the lamp in room %d is lit, the lamp in room %d is lit. ", i, i+1)
	}
	for _, logic := range []augment.Logic{augment.Sound, augment.Paper} {
		variants, err := newAugmenter(t, augment.Options{Logic: logic}).Text(t.Context(), text.String())
		if err != nil || len(variants) != augment.DefaultMax {
			t.Errorf("%v: %d variants, %v", logic, len(variants), err)
		}
	}
}

func TestAQuestionAboutFormMayEndTheText(t *testing.T) {
	const premises = "If it rains, the ground is wet. "
	for question, wantChange := range map[string]bool{"Which must be true?": true, "Which argument is parallel in its reasoning?": false} {
		variants, err := newAugmenter(t, augment.Options{}).Question(t.Context(), dataset.Question{Context: premises + question, Options: []string{"x", "y"}})
		if err != nil || slices.ContainsFunc(variants, augment.Variant.Changed) != wantChange {
			t.Errorf("%s: %v, %v", question, variants, err)
		}
	}
}

// TestNoFaultyVariants runs testdata/faults.tsv, where each text once got the bad variant beside it.
func TestNoFaultyVariants(t *testing.T) {
	table, err := os.ReadFile("testdata/faults.tsv")
	if err != nil {
		t.Fatal(err)
	}
	// These keep their meaning under a changed path. The rest may only be reworded.
	changeable := []string{"rule modal should/shall moved into the condition", "future as condition", "it taken for the weather", "rule modal can moved into the condition"}
	a := newAugmenter(t, augment.Options{Max: 100})
	for _, line := range slices.Collect(strings.Lines(string(table)))[1:] {
		fields := strings.Split(line, "\t")
		kind, text, bad := fields[0], fields[1], fields[2]
		variants, err := a.Text(t.Context(), text)
		if err != nil {
			t.Fatal(err)
		}
		for _, v := range variants {
			if v.Text == bad || v.Changed() && !slices.Contains(changeable, kind) || strings.HasPrefix(text, "Write") {
				t.Errorf("%s: %q", kind, v.Text)
			}
		}
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := newAugmenter(t, augment.Options{}).Text(ctx, "If it rains, we stay."); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
