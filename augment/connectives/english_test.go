package connectives

import (
	"slices"
	"strings"
	"testing"

	"github.com/logictool/logictool/augment"
	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/extract"
)

func newExtractor(t *testing.T) *extract.Extractor {
	t.Helper()
	reader, err := extract.New()
	if err != nil {
		t.Fatal(err)
	}
	return reader
}

// read returns the atoms that extract finds in each text. The claims of the topic fix the numbers
// of their variables, and any other variable gets a later one.
func read(t *testing.T, reader *extract.Extractor, about topic, texts ...string) [][]atom {
	t.Helper()
	var claims []string
	for _, c := range about {
		claims = append(claims, "If "+c.affirmed+", it rains.")
	}
	paths, err := reader.Extract(t.Context(), append(claims, texts...)...)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	number := func(arg extract.Arg) literal {
		if !slices.Contains(names, arg.Var) {
			names = append(names, arg.Var)
		}
		l := literal(slices.Index(names, arg.Var) + 1)
		if arg.Negated {
			return -l
		}
		return l
	}
	for _, path := range paths[:len(about)] {
		number(path[0].Args[0])
	}
	atoms := make([][]atom, len(texts))
	for i, path := range paths[len(about):] {
		for _, a := range path {
			atoms[i] = append(atoms[i], atom{a.Category, number(a.Args[0]), number(a.Args[len(a.Args)-1])})
		}
	}
	return atoms
}

func TestExtractReadsEveryForm(t *testing.T) {
	reader := newExtractor(t)
	for s := range splits {
		a := newAuthor(s, 1)
		for _, f := range formsOf(s) {
			for range 25 {
				about := a.vocabulary.topic(a.rng, 2)
				said := sentence{f, a.either(x), a.either(y)}
				if got := read(t, reader, about, said.text(about))[0]; !slices.Equal(got, []atom{said.atom()}) {
					t.Errorf("%s | %q is read as %v, want %v", f.pattern, said.text(about), got, said.atom())
				}
			}
		}
	}
}

// The label is found again from the words alone, by extract and truth tables.
func TestVariantsKeepTheLabel(t *testing.T) {
	const n = 40
	reader := newExtractor(t)
	augmenter, err := augment.New(reader, augment.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for s := range splits {
		changed := 0
		for _, q := range mustGenerate(t, s, n) {
			variants, err := augmenter.Question(t.Context(), q)
			if err != nil {
				t.Fatal(err)
			}
			checkLabel(t, reader, q)
			for _, v := range variants {
				q.Context = v.Text
				checkLabel(t, reader, q)
			}
			if slices.ContainsFunc(variants, augment.Variant.Changed) {
				changed++
			}
		}
		if changed <= n/2 || s == train && changed < n*9/10 {
			t.Errorf("%s: only %d of %d questions have a changed path", s, changed, n)
		}
	}
}

func checkLabel(t *testing.T, reader *extract.Extractor, q dataset.Question) {
	t.Helper()
	atoms := read(t, reader, nil, append([]string{q.Context}, q.Options...)...)
	for i, option := range atoms[1:] {
		if len(option) != 1 || entails(atoms[0], option[0]) != (i == q.Answer) {
			t.Errorf("%s: the label %d does not fit %q with %q", q.ID, q.Answer, q.Context, strings.Join(q.Options, " "))
			return
		}
	}
}
