package english_test

import (
	"errors"
	"flag"
	"slices"
	"testing"

	"github.com/logictool/logictool/problog/ruletaker/english"
	"github.com/logictool/logictool/problog/ruletaker/generate"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// theories returns generated theories.
func theories(t *testing.T, s generate.Settings, n int) (list []*theory.Theory) {
	t.Helper()
	s, err := s.Checked()
	if err != nil {
		t.Fatal(err)
	}
	for g := generate.New(s, 0); len(list) < n; {
		p, err := g.Invent(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		list = append(list, p.Theory)
	}
	return list
}

func TestTheGrammarReadsTheTemplatesAsTheFastReaderDoes(t *testing.T) {
	t.Parallel()
	for _, want := range slices.Concat(theories(t, generate.Settings{Depth: 5}, 40), theories(t, generate.Settings{Depth: 2, Wording: english.Numbers}, 20)) {
		fast, err1 := english.Reader{}.Read(want.String())
		slow, err2 := english.ReadFreely(want.String())
		if err := errors.Join(err1, err2); err != nil || !fast.InTemplates {
			t.Fatalf("%v: %v", want, err)
		}
		if fast.Program() != want.Program() || slow.Program() != want.Program() {
			t.Fatalf("%v\nthe templates give\n%s\nand the grammar\n%s", want, fast.Program(), slow.Program())
		}
	}
}

func TestEveryNaturalWordingReadsBack(t *testing.T) {
	t.Parallel()
	for _, s := range []generate.Settings{{Depth: 5}, {Depth: 2, UncertainFacts: 0.5}, {Depth: 2, Variables: 3}} {
		s.Wording = english.Natural
		for _, th := range theories(t, s, *readBack) {
			if english.Means(th) {
				continue
			}
			_, err := english.Parse(th.String())
			t.Errorf("%v: %v", th, err)
			for _, sentence := range th.Sentences {
				if one := (&theory.Theory{Sentences: []theory.Sentence{sentence}}); !english.Means(one) {
					t.Log(one)
				}
			}
		}
	}
}

var readBack = flag.Int("theories", 40, "of each kind, to read back")
