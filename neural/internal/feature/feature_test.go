package feature

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/logictool/logictool/extract"
	"github.com/logictool/logictool/neural/internal/encoder"
	"github.com/logictool/logictool/neural/internal/tokenizer"
)

const story = "We walk unless it rains. The road is wet because it rains. We sing only if we walk. The sky is grey."

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// pairs returns a reader with a token for each word of the tests.
func pairs(maxTokens int) Pairs {
	texts := slices.Repeat([]string{story, "Which follows? If we sing, it does not rain."}, 2)
	return Pairs{Tokenizer: tokenizer.Train(slices.Values(texts), 1000), MaxTokens: maxTokens}
}

var builtinExtractor = sync.OnceValues(func() (*extract.Extractor, error) { return NewExtractor(nil) })

// written returns a path as the paper writes it, with the tokens of each variable.
func written(p Path) string {
	var parts []string
	for _, a := range p.Atoms {
		var args []string
		for _, v := range a.Variables {
			args = append(args, fmt.Sprint(v.Arg, ":", v.tokens.Start, "+", v.tokens.Len))
		}
		parts = append(parts, a.Symbol+"("+strings.Join(args, " ")+")")
	}
	return strings.Join(parts, " ")
}

func TestPathsKeepWhatTruncationLeaves(t *testing.T) {
	for _, c := range []struct {
		name, context, question, option string
		tokens                          int
		want                            string
	}{
		{"whole", "We walk unless it rains.", "Which follows?", "If we sing, it does not rain.", 200, "Unless(A:4+2 ¬B:1+2) Fact(C:8+2) If(D:12+2 ¬A:15+4)"},
		{"cut within a variable", story, "", "We walk.", 10, "Unless(A:4+1 ¬B:1+2) Fact(B:6+2)"},
		{"a variable cut off", story, "", "We walk.", 9, "Unless(¬B:1+2) Fact(B:5+2)"},
		{"no connective", "The sky is grey.", "", "We walk.", 200, "Fact(A:1+4) Fact(B:7+2)"},
		{"no words", "", "", " ", 200, "Fact(A:0+1)"},
	} {
		r := Paths{Pairs: pairs(c.tokens), Config: &encoder.PathConfig{}, Extractor: builtinExtractor}
		_, _, paths, err := r.Describe(t.Context(), Choice{c.context, c.question, []string{c.option}})
		if err != nil {
			t.Fatal(err)
		}
		if got := written(paths[0]); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestATheoryIsRefusedWithTheLengthThatItNeeds(t *testing.T) {
	const needed = 3 + 26 + 3 // the special tokens, the story and the statement
	for limit, want := range map[int]string{needed: "<nil>", needed - 1: "the theory needs 32 tokens, and MaxTokens is 31"} {
		r := pairs(limit)
		if _, outputs, _ := r.Read(story, []string{"We walk."}); !strings.HasPrefix(fmt.Sprint(outputs[0].Err), want) {
			t.Errorf("with a limit of %d: got %v, want %v", limit, outputs[0].Err, want)
		}
	}
}

func TestLoopedRefusesAHugeTheory(t *testing.T) {
	var text strings.Builder
	for i := range 64 {
		word := string([]byte{'a' + byte(i/26), 'a' + byte(i%26)})
		text.WriteString("N" + word + " is q" + word + ". ")
	}
	if _, _, err := must(NewTheories(&encoder.LoopedConfig{Vocabulary: LoopedVocabulary()}, 0)).Read(text.String(), []string{"Naa is qaa."}); err == nil || !strings.Contains(err.Error(), "4160 units, and MaxTokens is 4096") {
		t.Errorf("got %v", err)
	}
}

func TestGradedLinksHaveTheirPolarity(t *testing.T) {
	for text, want := range map[string]string{
		"The company raised its prices last year. The company raises prices.":                         "1-3 agree",
		"The company raised its prices last year. No company has raised a price.":                     "1-3 opposed",
		"Prices don't fall in winter. Prices never fall quickly.":                                     "1-3 agree",
		"Men are taller than women. Most men are shorter than women.":                                 "1-3 opposed",
		"Tom is taller than Bill. Bill is taller than Tom.":                                           "1-3 opposed",
		"Tom is taller than Bill. Bill is shorter than Tom.":                                          "1-3 agree",
		"Diesel cars are more costly than petrol cars. Petrol cars are less costly than diesel cars.": "1-3 agree",
		"The drug cures colds. The drug not only cures colds but also helps sleep.":                   "1-3 agree",
		"The drug cures colds. It is false that the drug cures bad colds.":                            "1-3 opposed",
		"The drug reduces blood pressure. The drug increased blood pressure.":                         "1-3 opposed",
		"Town shops lose customers. Town shops gain customers.":                                       "1-3 opposed",
		"Prices fall quickly unless it rains. Prices fall in winter.":                                 "2-4 opposed",
		"Prices fall in winter. Prices fall in winter.":                                               "",
		"The company raised its prices. The company hired a new manager.":                             "",
	} {
		r := Paths{Pairs: pairs(200), Config: &encoder.PathConfig{Graded: true, Attention: true, CrossAtom: true}, Extractor: builtinExtractor}
		in, _, err := r.Read(text, []string{"Yes."})
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		for _, l := range in.Sequences[0].Links {
			got += fmt.Sprintf("%d-%d %s", l.From, l.To, map[bool]string{false: "agree", true: "opposed"}[l.Opposed])
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
